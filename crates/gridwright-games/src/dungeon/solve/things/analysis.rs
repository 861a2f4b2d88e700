//! All that is worked out once about a level, before any search.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;
use gridwright_core::grid::{Direction, Flood};

use super::doors::Door;
use super::effort::Effort;
use super::graph::Graph;
use super::reduce::literals;
use super::relaxed::{Reach, Relaxed};
use super::roles::Roles;
use super::undo::{Undo, UndoSearch};
use crate::dungeon::world::{Kind, World, WorldState};

/// The edges that may be tried in finding what each thing is needed for. The things after that are needed for nothing
/// that is known, which is safe.
const MAX_LANDMARK_WORK: usize = 3_000_000;
/// With more drops than this, no pickup is taken early while one is ahead.
const MAX_DROPS: usize = 2000;

pub(super) struct Analysis<'a> {
    pub(super) graph: &'a Graph<'a>,
    pub(super) world: &'a World,
    pub(super) roles: Roles,
    pub(super) relaxed: Relaxed<'a>,
    /// For each thing that can be spent, what can be reached if it never acts.
    pub(super) without: Vec<Option<Reach>>,
    pub(super) undo: Vec<Undo>,
    /// Whether each edge is a *drop*: a step after which the player may not get back to where they have been.
    pub(super) is_drop: Vec<bool>,
    /// For each drop, the pickups that have been taken before it, or surely can be after it.
    within_reach: HashMap<usize, Vec<usize>>,
    pub(super) doors: Vec<Door>,
    /// For a pickup that lies open in a region, the like one before it there.
    pub(super) twins: HashMap<usize, usize>,
    /// For a counter that never falls, the bits of the things that do nothing but give it.
    givers: Vec<(usize, Box<[u32]>)>,
    is_near_blocks: Vec<bool>,
    futures: RefCell<Vec<Option<Rc<Future>>>>,
}

/// What can still matter to a player on some node.
pub(super) struct Future {
    /// Bits to set: things and gates that are left behind, or that serve only what is.
    settled_bits: Box<[u32]>,
    unread_counters: Vec<usize>,
    /// A bit for each switch that is still read.
    pub(super) read_switches: u32,
    drops: Vec<usize>,
    can_wait: OnceCell<Vec<bool>>,
}

impl Future {
    pub(super) fn has_drops(&self) -> bool {
        !self.drops.is_empty()
    }
}

impl<'a> Analysis<'a> {
    pub(super) fn new(graph: &'a Graph<'a>, effort: &Effort) -> Option<Self> {
        let (world, start) = (graph.world, graph.start());
        let (roles, relaxed) = (Roles::new(world, &start.words), Relaxed::new(graph));
        let mut spendable = Vec::from_iter(
            (0..world.things.len()).filter(|&it| world.kind(it).is_once && !world.is_spent(&start.words, it)),
        );
        // Doors first, and then what is rare, since one coin of many is seldom needed.
        let mut copies = HashMap::<_, usize>::default();
        world.kinds().for_each(|kind| *copies.entry(std::ptr::from_ref(kind)).or_default() += 1);
        spendable
            .sort_by_key(|&thing| (world.kind(thing).takes.is_empty(), copies[&std::ptr::from_ref(world.kind(thing))]));
        spendable.truncate(MAX_LANDMARK_WORK / graph.edges.len().max(1));
        let mut without = Vec::from_iter(world.things.iter().map(|_| None));
        for &thing in &spendable {
            effort.check_clock()?;
            without[thing] = Some(relaxed.reach(start, Some(thing)));
        }
        let done = |node: usize| {
            Vec::from_iter(
                spendable
                    .iter()
                    .copied()
                    .filter(|&it| without[it].as_ref().is_some_and(|reach: &Reach| !reach.stood[node])),
            )
        };

        let mut search = UndoSearch::new(graph, &roles);
        let (mut undo, mut is_drop, mut within_reach) = (Vec::new(), Vec::new(), HashMap::default());
        for edge in &graph.edges {
            effort.check_clock()?;
            let found = search.undo(edge, &done(edge.from));
            let shuts = graph.may_move_blocks(edge) || edge.step.met().any(|thing| roles.may_shut(world.kind(thing)));
            is_drop.push(!graph.always_wins(edge) && (shuts || found == Undo::Unsure));
            undo.push(found);
        }
        if is_drop.iter().filter(|&&is_drop| is_drop).count() <= MAX_DROPS {
            let drops = graph.edges.iter().enumerate().filter(|&(number, _)| is_drop[number]);
            within_reach.extend(drops.map(|(number, edge)| (number, search.within_reach(edge, &done(edge.from)))));
        }

        let block_cells = &graph.level.block_cells;
        let is_near = |cell| {
            block_cells.contains(&cell) || Direction::CARDINAL.iter().any(|&way| block_cells.contains(&cell.step(way)))
        };
        let is_near_blocks = world.things.iter().map(|thing| thing.cells.iter().copied().any(is_near)).collect();
        let doors = Door::all(graph, &roles, |thing| without[thing].as_ref());
        let (twins, givers, futures) = (HashMap::default(), Vec::new(), RefCell::new(vec![None; graph.cells.len()]));
        let mut analysis = Self {
            graph,
            world,
            roles,
            relaxed,
            without,
            undo,
            is_drop,
            within_reach,
            doors,
            twins,
            givers,
            is_near_blocks,
            futures,
        };
        analysis.group_pickups();
        Some(analysis)
    }

    /// Whether being spent makes no difference to a thing but that it no longer acts.
    fn is_pickup(&self, thing: usize) -> bool {
        let kind = self.world.kind(thing);
        kind.is_once
            && !(kind.is_locked()
                || kind.is_exit
                || kind.way.is_some()
                || kind.to.is_some()
                || self.is_near_blocks[thing])
    }

    fn group_pickups(&mut self) {
        let (graph, world) = (self.graph, self.world);
        let (mut givers, mut twins, mut last) = (HashMap::default(), HashMap::default(), HashMap::default());
        for (number, thing) in world.things.iter().enumerate().filter(|&(thing, _)| self.is_pickup(thing)) {
            let Kind { gives, clears, toggles, opens, .. } = &*thing.kind;
            let (&[(counter, amount)], true) =
                (&gives[..], clears.is_empty() && toggles.is_empty() && opens.is_empty())
            else {
                continue;
            };
            if self.roles.counters[counter].never_falls() {
                world.spend(
                    givers.entry(counter).or_insert_with(|| vec![0; graph.start().words.len()].into_boxed_slice()),
                    number,
                );
            }
            let node = graph.node(thing.cells[0]);
            if let [edge] = graph.edges[graph.leaving(node)].iter().map(|edge| edge.ahead).collect::<Vec<_>>()[..]
                && edge >= graph.sites.len()
                && graph.arrivals[node].len() == 1
                && thing.cells.len() == 1
                && world.things_at(thing.cells[0]).len() == 1
                && thing.cells[0] != world.start
            {
                twins.extend(last.insert((edge, counter, amount), number).map(|before| (number, before)));
            }
        }
        (self.givers, self.twins) = (givers.into_iter().collect(), twins);
    }

    pub(super) fn future(&self, node: usize, effort: &Effort) -> Rc<Future> {
        if let Some(known) = &self.futures.borrow()[node] {
            return Rc::clone(known);
        }
        let (graph, world, ahead) = (self.graph, self.world, self.graph.ahead_of(node));
        effort.charge(graph.edges.len());
        let edges = || ahead.reached().flat_map(|node| graph.leaving(node));
        let mut is_ahead = self.is_near_blocks.clone();
        let steps = edges().map(|edge| &graph.edges[edge].step);
        // A thing underfoot can rule out every step, and then has no edge.
        let underfoot = ahead.reached().flat_map(|node| world.things_at(graph.cells[node]));
        steps.flat_map(|step| step.there).chain(underfoot).for_each(|&thing| is_ahead[thing] = true);

        let mut is_read = Vec::from_iter(self.roles.counters.iter().map(|usage| usage.is_in_goal || usage.is_plate));
        let mut is_gate_ahead = vec![false; world.gates];
        for (_, kind) in world.kinds().enumerate().filter(|&(thing, _)| is_ahead[thing]) {
            let taken = kind.takes.iter().map(|&(counter, _)| counter);
            literals(kind.needs.as_ref()).map(|it| it.counter).chain(taken).for_each(|counter| is_read[counter] = true);
            kind.gate.into_iter().for_each(|gate| is_gate_ahead[gate] = true);
        }
        let mut settled_bits = vec![0; graph.start().words.len()].into_boxed_slice();
        for (thing, kind) in world.kinds().enumerate() {
            let serves_nothing =
                kind.changed_counters().all(|it| !is_read[it]) && kind.opens.iter().all(|&it| !is_gate_ahead[it]);
            if !is_ahead[thing] || (self.is_pickup(thing) && serves_nothing) {
                world.spend(&mut settled_bits, thing);
            }
        }
        (0..world.gates).filter(|&gate| !is_gate_ahead[gate]).for_each(|gate| world.open(&mut settled_bits, gate));
        let unread_counters = (0..is_read.len()).filter(|&counter| !is_read[counter]).collect();
        let read_switches = self.roles.setting(&Vec::from_iter(is_read.iter().map(|&is_read| u32::from(is_read))));
        let drops = edges().filter(|&edge| self.is_drop[edge]).collect();
        let future = Rc::new(Future { settled_bits, unread_counters, read_switches, drops, can_wait: OnceCell::new() });

        // The nodes that lead back here have the same future.
        let back = |node: usize| {
            let edges = graph.arrivals[node].iter().map(|&edge| &graph.edges[edge]);
            edges.filter(|edge| ahead.contains(edge.from) && !graph.always_wins(edge)).map(|edge| edge.from)
        };
        for same in Flood::run(graph.cells.len(), [node], back).reached() {
            self.futures.borrow_mut()[same] = Some(Rc::clone(&future));
        }
        future
    }

    /// For each thing, whether a player who passes it by loses nothing by that, whatever drops they take.
    pub(super) fn can_wait<'f>(&self, future: &'f Future, effort: &Effort) -> &'f [bool] {
        future.can_wait.get_or_init(|| {
            let world = self.world;
            let mut can_wait = vec![!future.has_drops() || !self.within_reach.is_empty(); world.things.len()];
            for (edge, within_reach) in
                future.drops.iter().filter_map(|edge| Some((*edge, self.within_reach.get(edge)?)))
            {
                let afters = self.graph.edges[edge].ends.map(|end| self.future(end, effort));
                let is_irrelevant = |thing: usize, after: &Future| {
                    let kind = world.kind(thing);
                    (!kind.is_once || world.is_spent(&after.settled_bits, thing))
                        && kind.gives.iter().all(|(counter, _)| after.unread_counters.contains(counter))
                        && kind.opens.iter().all(|&gate| world.is_open(&after.settled_bits, gate))
                };
                let mut is_safe =
                    Vec::from_iter((0..can_wait.len()).map(|it| afters.iter().all(|after| is_irrelevant(it, after))));
                within_reach.iter().for_each(|&thing| is_safe[thing] = true);
                can_wait.iter_mut().zip(is_safe).for_each(|(can_wait, is_safe)| *can_wait &= is_safe);
            }
            can_wait
        })
    }

    /// Makes states equal that differ only in what cannot matter any more.
    pub(super) fn forget(&self, state: &mut WorldState, effort: &Effort) {
        let future = self.future(self.graph.node(state.at), effort);
        future.unread_counters.iter().for_each(|&counter| state.words[counter] = 0);
        state.words.iter_mut().zip(&future.settled_bits).for_each(|(word, bits)| *word |= bits);
        for (counter, givers) in &self.givers {
            if Some(state.words[*counter]) == self.world.counters[*counter].max {
                state.words.iter_mut().zip(givers).for_each(|(word, bits)| *word |= bits);
            }
        }
    }
}
