//! The proof of a shortest win: hash-distributed A*, in synchronous rounds.
//!
//! Each state belongs to one worker, by its fingerprint. In the first half of a round every worker expands some of its
//! states and only reads the tables; in the second it stores the children that belong to it. So there are no locks.
//! Of an expanded state only its fingerprint, cost and link are kept.
//!
//! Core's `shortest_path` runs on one thread, and never reopens a state, which this inconsistent heuristic needs. For
//! two million states of the benchmark's 10x10 board, it also took 4.6 s and 181 MiB against 3.2 s and 141 MiB here.

use std::hint::black_box;
use std::ops::Range;

use super::cost_table::{CostTable, owner};
use super::frontier::{Frontier, Open};
use super::graph::Graph;
use super::heuristic::Mode;
use super::plan::{Link, Plan};
use super::{Limits, Progress};
use gridwright_core::parallel;
use gridwright_core::search::Meter;

/// A worker's half of a round ends after about this many states or bytes of keys.
const ROUND_STATES: usize = 4096;
const ROUND_BYTES: usize = 1 << 18;
/// Threads are not woken while the search has fewer states than this.
const MIN_PARALLEL_STATES: usize = 2000;
/// A full list of links grows by its length divided by the first number, plus the second: doubling would waste memory.
const LINKS_GROWTH_DIVISOR: usize = 8;
const MIN_LINKS_GROWTH: usize = 256;

/// A child on its way to the worker that owns it.
#[derive(Clone)]
struct Message {
    fingerprint: u128,
    open: Open,
    f_value: u32,
    key: Range<u32>,
}

/// The children that one worker has found in a round.
#[derive(Clone)]
struct Outbox {
    /// By owner.
    messages: Vec<Vec<Message>>,
    keys: Vec<u8>,
}

// Workers write their own fields all the time, so no two share a cache line.
#[repr(align(128))]
struct Worker<'a> {
    graph: Box<dyn Graph + 'a>,
    number: usize,
    frontier: Frontier,
    /// The link of each state expanded. A state's number is its index here times the count of workers, plus `number`.
    links: Vec<Link>,
    /// The last link of the cheapest win seen in this round, and the win's cost.
    win: Option<(Link, u32)>,
}

pub(super) struct Prover<'a> {
    workers: Vec<Worker<'a>>,
    tables: Vec<CostTable>,
    outboxes: Vec<Outbox>,
    /// No win is cheaper than this.
    pub(super) lower_bound: u32,
}

impl<'a> Prover<'a> {
    pub(super) fn new(graph: &'a dyn Graph, threads: usize) -> Self {
        let worker =
            |number| Worker { graph: graph.fork(), number, frontier: Frontier::default(), links: vec![], win: None };
        let mut workers: Vec<_> = (0..threads).map(worker).collect();
        let mut tables = vec![CostTable::default(); threads];
        tables[0].improve(0, 0);
        workers[0].frontier.push(1, &[], Open { link: Link::START, cost: 0, min_walk: 1, spelling: 1 });
        let outboxes = vec![Outbox { messages: vec![Vec::new(); threads], keys: Vec::new() }; threads];
        Self { workers, tables, outboxes, lower_bound: 1 }
    }

    /// Searches for a win that is cheaper than `best`, and puts it there.
    pub(super) fn run(&mut self, best: &mut Option<Plan>, limits: Limits, meter: &Meter) -> Progress {
        let pause_at = self.work().0.saturating_add(limits.turns);
        loop {
            let lowest = self.workers.iter_mut().filter_map(|worker| worker.frontier.lowest()).min();
            self.lower_bound = lowest.unwrap_or(u32::MAX);
            if self.lower_bound >= Plan::cost_of(best) {
                return Progress::Proved;
            } else if self.work().0 >= pause_at || meter.is_stopped() {
                return Progress::Paused;
            }
            self.expand(best);
            if self.lower_bound >= Plan::cost_of(best) {
                return Progress::Proved;
            } else if !self.deliver(limits) {
                return Progress::Full;
            }
        }
    }

    /// The first half of a round.
    fn expand(&mut self, best: &mut Option<Plan>) {
        let (states, bounds) = (self.states(), self.lower_bound..Plan::cost_of(best));
        let jobs = self.workers.iter_mut().zip(&mut self.outboxes);
        run_all(jobs, states, |(worker, outbox)| worker.expand(&self.tables, bounds.clone(), outbox));
        let wins = self.workers.iter_mut().filter_map(|worker| worker.win.take());
        if let Some((last, cost)) = wins.min_by_key(|&(_, cost)| cost) {
            let count = self.workers.len();
            *best = Some(Plan::trace(last, cost, |id| self.workers[id % count].links[id / count]));
        }
    }

    /// The second half. Returns whether there was room for all the children.
    fn deliver(&mut self, limits: Limits) -> bool {
        let (states, outboxes) = (self.states(), &self.outboxes);
        let (mut children, mut bytes, mut max_links) = (0, 0, 0);
        for ((worker, table), outbox) in self.workers.iter().zip(&self.tables).zip(outboxes) {
            let incoming: usize = outboxes.iter().map(|outbox| outbox.messages[worker.number].len()).sum();
            let messages: usize = outbox.messages.iter().map(Vec::capacity).sum();
            // Delivery copies the outboxes to the frontiers.
            bytes += 2 * (messages * size_of::<Message>() + outbox.keys.capacity()) + worker.frontier.bytes();
            bytes += table.bytes_with(incoming) + worker.links.capacity() * size_of::<Link>() + worker.graph.bytes();
            (children, max_links) = (children + incoming, worker.links.len().max(max_links));
        }
        if bytes > limits.bytes || (max_links + ROUND_STATES) * self.workers.len() >= Link::START.parent as usize {
            return false;
        }
        let mut jobs = self.workers.iter_mut().zip(&mut self.tables);
        if (states + children) as u64 <= limits.states {
            run_all(jobs, states, |(worker, table)| _ = worker.receive(outboxes, table, &mut { u64::MAX }));
            return true;
        }
        let mut room = limits.states.saturating_sub(states as u64);
        jobs.all(|(worker, table)| worker.receive(outboxes, table, &mut room))
    }

    pub(super) fn states(&self) -> usize {
        self.tables.iter().map(CostTable::len).sum()
    }

    /// The sum of the workers' [`Graph::work`].
    pub(super) fn work(&self) -> (u64, u64) {
        self.workers.iter().map(|worker| worker.graph.work()).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1))
    }

    /// The memory that the states would take if all had been expanded.
    pub(super) fn expanded_bytes(&self) -> usize {
        let links = self.states() * size_of::<Link>();
        self.tables.iter().map(CostTable::bytes).sum::<usize>() + links + links / LINKS_GROWTH_DIVISOR
    }
}

/// Does a job for each worker, in parallel if a search of so many states is worth that.
fn run_all<T: Send>(jobs: impl Iterator<Item = T>, states: usize, work: impl Fn(T) + Send + Sync) {
    if states >= MIN_PARALLEL_STATES { drop(parallel::map(jobs.collect(), work)) } else { jobs.for_each(work) }
}

impl Worker<'_> {
    /// Expands some states whose f-value is `bounds.start`, looking for wins that cost less than `bounds.end`.
    fn expand(&mut self, tables: &[CostTable], mut bounds: Range<u32>, Outbox { messages, keys }: &mut Outbox) {
        keys.clear();
        messages.iter_mut().for_each(Vec::clear);
        let table = |fingerprint: u128| &tables[owner(fingerprint, tables.len())];
        let (mut key, mut states) = (Vec::new(), 0);
        while states < ROUND_STATES && keys.len() < ROUND_BYTES && !bounds.is_empty() && !self.graph.is_stopped() {
            let Some(open) = self.frontier.pop(bounds.start, &mut key) else { return };
            let (fingerprint, so_far) = (self.graph.load(&key), open.cost);
            states += 1;
            // A cheaper path to it has been found since it was queued.
            if so_far > 0 && table(fingerprint).has_within(fingerprint, so_far - 1) {
                continue;
            }
            let parent = if open.min_walk > 1 { open.link.parent } else { self.add_link(open.link, tables.len()) };
            self.expand_near(Open { link: Link { parent, ..open.link }, ..open }, &key, &bounds);
            let children = self.graph.children();
            black_box(children.iter().fold(0, |all, child| all ^ table(child.fingerprint).prefetch(child.fingerprint)));
            states += children.len();
            for index in 0..children.len() {
                let child = self.graph.children()[index];
                let (fingerprint, link) = (child.fingerprint, Link { parent, edge: child.edge });
                let (cost, start) = (so_far + child.cost, keys.len() as u32);
                if cost >= bounds.end {
                    continue;
                } else if child.is_won {
                    (self.win, bounds.end) = (Some((link, cost)), cost);
                } else if !table(fingerprint).has_within(fingerprint, cost)
                    && let Some(estimate) = self.graph.evaluate(index, Mode::Admissible, bounds.end - 1 - cost, keys)
                {
                    // The heuristic is not consistent, so a child's f-value is raised to its parent's (pathmax).
                    let (f_value, key) = (bounds.start.max(cost + u32::from(estimate.turns)), start..keys.len() as u32);
                    let open = Open { link, cost, min_walk: 1, spelling: estimate.spelling };
                    messages[owner(fingerprint, tables.len())].push(Message { fingerprint, open, f_value, key });
                }
            }
        }
    }

    /// Returns the number of the state that the link leads to.
    fn add_link(&mut self, link: Link, workers: usize) -> u32 {
        if self.links.len() == self.links.capacity() {
            self.links.reserve_exact(self.links.len() / LINKS_GROWTH_DIVISOR + MIN_LINKS_GROWTH);
        }
        self.links.push(link);
        ((self.links.len() - 1) * workers + self.number) as u32
    }

    /// Partial expansion. A walk brings no rule nearer, so the loaded state follows only the walks that leave time to
    /// spell them by the present f-value, and is queued again for the longer ones.
    fn expand_near(&mut self, open: Open, key: &[u8], bounds: &Range<u32>) {
        let spent = open.cost + u32::from(open.spelling) - 1;
        let max_walk = bounds.start - spent;
        let next_walk = self.graph.expand_some(open.min_walk.into()..=max_walk);
        if spent.saturating_add(next_walk) < bounds.end {
            self.frontier.push(spent + next_walk, key, Open { min_walk: next_walk as u16, ..open });
        }
    }

    /// Stores the children sent to this worker, but no more new states than `room`. Returns whether all fitted.
    fn receive(&mut self, outboxes: &[Outbox], table: &mut CostTable, room: &mut u64) -> bool {
        for Outbox { messages, keys } in outboxes {
            for &Message { fingerprint, open, f_value, ref key } in &messages[self.number] {
                if *room == 0 && !table.has_within(fingerprint, u32::MAX) {
                    return false;
                }
                let known = table.len();
                if table.improve(fingerprint, open.cost) {
                    self.frontier.push(f_value, &keys[key.start as usize..key.end as usize], open);
                    *room -= (table.len() - known) as u64;
                }
            }
        }
        true
    }
}
