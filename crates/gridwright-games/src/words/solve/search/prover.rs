//! The proof of a shortest win: A*, in rounds that all threads share.
//!
//! Each state belongs to one worker, by its fingerprint. In the first half of a round every worker expands some of its
//! states and only reads the tables; in the second it takes in the children that are its own. So there are no locks.
//! A state that has been expanded leaves only its fingerprint, its cost and its way.

use std::hint::black_box;
use std::ops::Range;

use super::frontier::{Frontier, Way};
use super::seen::{Seen, owner};
use super::{Allowance, Plan, Progress};
use crate::games::words::solve::engine::{Graph, Outlook, Work};
use crate::parallel;
use crate::search::Meter;

/// A worker's half of a round ends after about this many children or bytes of keys.
const ROUND_CHILDREN: usize = 4096;
const ROUND_BYTES: usize = 1 << 18;
/// Threads are not woken while the search has fewer states than this.
const MIN_SHARED: usize = 2000;
/// How many expansions pass between readings of the clock.
const CLOCK_PERIOD: usize = 16;
/// A full trail grows by one part in this many.
const TRAIL_GROWTH: usize = 8;
/// The parent of the start.
const NO_PARENT: u32 = u32::MAX;

struct Letter {
    print: u128,
    way: Way,
    cost: u32,
    bound: u32,
    key: Range<u32>,
}

/// The children that one worker has found in a round.
#[derive(Default)]
struct Outbox {
    /// By owner.
    letters: Vec<Vec<Letter>>,
    keys: Vec<u8>,
}

// Workers write their own fields all the time, so no two share a cache line.
#[repr(align(128))]
struct Worker<'a> {
    graph: Box<dyn Graph + 'a>,
    number: usize,
    frontier: Frontier,
    /// The way to each state expanded. Its number is its place here times the count of workers, plus `number`.
    trail: Vec<Way>,
    /// The last way of the cheapest win seen in this round, and the win's cost.
    win: Option<(Way, u32)>,
}

pub(in super::super) struct Prover<'a> {
    workers: Vec<Worker<'a>>,
    tables: Vec<Seen>,
    outboxes: Vec<Outbox>,
    /// No win is cheaper than this.
    floor: u32,
}

impl<'a> Prover<'a> {
    pub(in super::super) fn new(graph: &'a dyn Graph, threads: usize) -> Self {
        let worker = |number| Worker {
            graph: graph.fork(),
            number,
            frontier: Frontier::default(),
            trail: Vec::new(),
            win: None,
        };
        let outbox = |_| Outbox { letters: (0..threads).map(|_| Vec::new()).collect(), keys: Vec::new() };
        let mut prover = Self {
            workers: (0..threads).map(worker).collect(),
            tables: (0..threads).map(|_| Seen::default()).collect(),
            outboxes: (0..threads).map(outbox).collect(),
            floor: 1,
        };
        prover.tables[0].improve(0, 0);
        prover.workers[0].frontier.push(1, &[], Way { parent: NO_PARENT, ..Way::default() }, 0);
        prover
    }

    /// Searches for a win that is cheaper than `best`, and puts it there.
    pub(in super::super) fn run(&mut self, best: &mut Option<Plan>, allowance: Allowance, meter: &Meter) -> Progress {
        let pause_at = self.work().turns.saturating_add(allowance.turns);
        loop {
            let lowest = self.workers.iter_mut().filter_map(|worker| worker.frontier.lowest()).min();
            self.floor = lowest.unwrap_or(u32::MAX);
            if self.floor >= Plan::cost_of(best) {
                return Progress::Proved;
            } else if self.work().turns >= pause_at || meter.is_stopped() {
                return Progress::Paused;
            }
            self.expand(best, meter);
            if self.floor >= Plan::cost_of(best) {
                return Progress::Proved;
            } else if !self.deliver(allowance) {
                return Progress::Full;
            }
        }
    }

    fn expand(&mut self, best: &mut Option<Plan>, meter: &Meter) {
        let (is_shared, tables, floor, ceiling) = (self.is_shared(), &self.tables, self.floor, Plan::cost_of(best));
        let jobs = self.workers.iter_mut().zip(&mut self.outboxes).collect();
        each(jobs, is_shared, |(worker, outbox)| worker.expand(tables, floor, ceiling, outbox, meter));
        let wins = self.workers.iter_mut().filter_map(|worker| worker.win.take());
        if let Some((last, cost)) = wins.min_by_key(|&(_, cost)| cost) {
            let count = self.workers.len();
            let before = |way: &Way| Some(self.workers[way.parent as usize % count].trail[way.parent as usize / count]);
            let ways = std::iter::successors(Some(last), |way| before(way).filter(|way| way.parent != NO_PARENT));
            let mut edges: Vec<_> = ways.map(|way| way.edge).collect();
            edges.reverse();
            *best = Some(Plan { edges, cost });
        }
    }

    /// Gives whether there was room for all the children.
    fn deliver(&mut self, allowance: Allowance) -> bool {
        let mail = |number: usize| self.outboxes.iter().map(|outbox| outbox.letters[number].len()).sum::<usize>();
        let growth: usize =
            (0..).zip(&self.tables).map(|(number, table)| table.bytes_with(mail(number)) - table.bytes()).sum();
        let (letters, states) = ((0..self.tables.len()).map(mail).sum::<usize>(), self.states());
        let longest_trail = self.workers.iter().map(|worker| worker.trail.len()).max().unwrap_or(0);
        let has_numbers = (longest_trail + ROUND_CHILDREN) * self.workers.len() < NO_PARENT as usize;
        if !has_numbers || self.bytes() + growth + self.outbox_bytes() > allowance.bytes {
            return false;
        }
        let (is_shared, outboxes) = (self.is_shared(), &self.outboxes);
        let jobs = self.workers.iter_mut().zip(&mut self.tables);
        if (states + letters) as u64 <= allowance.states {
            each(jobs.collect(), is_shared, |(worker, table)| _ = worker.take_in(outboxes, table, &mut { u64::MAX }));
            return true;
        }
        let mut room = allowance.states.saturating_sub(states as u64);
        { jobs }.all(|(worker, table)| worker.take_in(outboxes, table, &mut room))
    }

    fn is_shared(&self) -> bool {
        self.states() >= MIN_SHARED
    }

    pub(in super::super) fn floor(&self) -> u32 {
        self.floor
    }

    pub(in super::super) fn states(&self) -> usize {
        self.tables.iter().map(Seen::len).sum()
    }

    pub(in super::super) fn work(&self) -> Work {
        self.workers.iter().map(|worker| worker.graph.work()).sum()
    }

    /// What the states would take if all had been expanded.
    pub(in super::super) fn record_bytes(&self) -> usize {
        let trail = self.states() * size_of::<Way>();
        self.tables.iter().map(Seen::bytes).sum::<usize>() + trail + trail / TRAIL_GROWTH
    }

    fn outbox_bytes(&self) -> usize {
        let letters = self
            .outboxes
            .iter()
            .flat_map(|outbox| &outbox.letters)
            .map(|letters| letters.capacity() * size_of::<Letter>());
        letters.chain(self.outboxes.iter().map(|outbox| outbox.keys.capacity())).sum()
    }

    pub(in super::super) fn bytes(&self) -> usize {
        let held = |worker: &Worker| {
            worker.trail.capacity() * size_of::<Way>() + worker.frontier.bytes() + worker.graph.bytes()
        };
        self.workers.iter().map(held).chain(self.tables.iter().map(Seen::bytes)).sum::<usize>() + self.outbox_bytes()
    }
}

fn each<T: Send>(jobs: Vec<T>, is_shared: bool, work: impl Fn(T) + Send + Sync) {
    if is_shared { drop(parallel::map(jobs, work)) } else { jobs.into_iter().for_each(work) }
}

impl Worker<'_> {
    /// Expands some states whose bound is `floor`, looking for wins that cost less than `ceiling`.
    fn expand(&mut self, tables: &[Seen], floor: u32, mut ceiling: u32, outbox: &mut Outbox, meter: &Meter) {
        outbox.keys.clear();
        outbox.letters.iter_mut().for_each(Vec::clear);
        let table = |print: u128| &tables[owner(print, tables.len())];
        let (mut key, mut spent) = (Vec::new(), 0);
        for expansions in 1.. {
            let is_done = spent >= ROUND_CHILDREN || outbox.keys.len() >= ROUND_BYTES || ceiling <= floor;
            if is_done || (expansions % CLOCK_PERIOD == 0 && meter.is_stopped()) {
                return;
            }
            let Some((way, so_far)) = self.frontier.pop(floor, &mut key) else { return };
            let print = self.graph.load(&key);
            spent += 1;
            if so_far > 0 && table(print).has_within(print, so_far - 1) {
                continue;
            }
            let parent = (self.trail.len() * tables.len() + self.number) as u32;
            if self.trail.len() == self.trail.capacity() {
                self.trail.reserve_exact(self.trail.len() / TRAIL_GROWTH + 256);
            }
            self.trail.push(way);
            self.graph.expand(ceiling - 1 - so_far);
            black_box(self.graph.children().iter().fold(0, |all, child| all ^ table(child.print).touch(child.print)));
            for index in 0..self.graph.children().len() {
                let child = self.graph.children()[index];
                let (way, cost, start) = (Way { parent, edge: child.edge }, so_far + child.cost, outbox.keys.len());
                spent += 1;
                if cost >= ceiling {
                    continue;
                } else if child.is_won {
                    (self.win, ceiling) = (Some((way, cost)), cost);
                } else if !table(child.print).has_within(child.print, cost)
                    && let Some(rest) =
                        self.graph.inspect(index, Outlook::SharpBound, ceiling - 1 - cost, &mut outbox.keys)
                {
                    let (bound, key) = (floor.max(cost + rest), start as u32..outbox.keys.len() as u32);
                    outbox.letters[owner(child.print, tables.len())].push(Letter {
                        print: child.print,
                        way,
                        cost,
                        bound,
                        key,
                    });
                }
            }
        }
    }

    /// Stores this worker's letters, and no more new states than `room`. Gives whether all fitted.
    fn take_in(&mut self, outboxes: &[Outbox], table: &mut Seen, room: &mut u64) -> bool {
        for outbox in outboxes {
            for letter in &outbox.letters[self.number] {
                if *room == 0 && !table.has_within(letter.print, u32::MAX) {
                    return false;
                }
                let known = table.len();
                if table.improve(letter.print, letter.cost) {
                    let key = &outbox.keys[letter.key.start as usize..letter.key.end as usize];
                    self.frontier.push(letter.bound, key, letter.way, letter.cost);
                    *room -= (table.len() - known) as u64;
                }
            }
        }
        true
    }
}
