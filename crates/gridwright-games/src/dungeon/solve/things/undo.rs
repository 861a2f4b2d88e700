//! Which steps can surely be taken back, and what is surely within reach after those that cannot.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::graph::{Edge, Graph};
use super::lanes::{LaneGraph, LaneSets, holding};
use super::reduce::literals;
use super::roles::Roles;
use crate::dungeon::world::{Condition, Literal, World};

/// The edges that all the searches may try, besides `WORK_PER_EDGE`. After that steps count as final, which is safe.
const MAX_WORK: usize = 2_000_000;
const WORK_PER_EDGE: usize = 20;
/// The same for the floods of all lanes at once, whose steps are much cheaper.
const MAX_LANE_WORK: usize = 30_000_000;
/// How many times one search may try each edge, with the switches set differently.
const MAX_PASSES: usize = 3;
/// How many things are fetched in one search for a way back.
const MAX_ERRANDS: usize = 8;
/// A node with at most this many arrivals is looked for by them, not among all the edges of a large region.
const FEW_ARRIVALS: usize = 8;

/// How surely the player can come back to the same node, with the switches as they were, if no block has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Undo {
    /// By steps that change nothing else.
    Cleanly,
    /// By steps that may also pick things up.
    WithPickups,
    Unsure,
}

/// A node, and the switches that differ from before the step.
type Place = (usize, u32);

pub(super) struct UndoSearch<'a> {
    graph: &'a Graph<'a>,
    roles: &'a Roles,
    /// For each thing, whether a player who stands on it must have stepped in, and its `needs` must still hold.
    has_admitted: Vec<bool>,
    work_left: usize,
    /// An upper bound on the settings of the switches with which the player can be on each node.
    settings: LaneSets,
    lane_work: usize,
}

/// What is known of the player just after one step.
struct Knowledge<'a> {
    edge: &'a Edge<'a>,
    /// The things that let the player in, with the switches as they were before the step.
    passed: Vec<usize>,
    /// A lower bound on the inventory. Of its counters, only those that never fall mean anything.
    words: Box<[u32]>,
}

/// Notes that a thing has acted at some time.
fn gain(world: &World, words: &mut [u32], thing: usize) {
    let kind = world.kind(thing);
    if kind.is_once && !world.is_spent(words, thing) {
        kind.gives
            .iter()
            .for_each(|&(counter, amount)| words[counter] = world.counters[counter].add(words[counter], amount));
    }
    kind.opens.iter().for_each(|&gate| world.open(words, gate));
    world.spend(words, thing);
}

impl<'a> UndoSearch<'a> {
    pub(super) fn new(graph: &'a Graph<'a>, roles: &'a Roles) -> Self {
        let world = graph.world;
        let landings = HashSet::from_iter(world.kinds().filter_map(|kind| kind.to).chain([world.start]));
        let has_admitted = world.things.iter().map(|thing| {
            let read = literals(thing.kind.needs.as_ref()).filter_map(|it| roles.counters[it.counter].switch);
            let read = read.fold(0, |read, switch| read | 1 << switch);
            // A lever can be worked from a doorway.
            let mut arrivals = thing.cells.iter().flat_map(|&cell| &graph.arrivals[graph.node(cell)]);
            let is_disturbed =
                arrivals.any(|&edge| graph.edges[edge].step.met().any(|it| roles.flips(world.kind(it)) & read != 0));
            !is_disturbed && thing.cells.iter().all(|cell| !landings.contains(cell))
        });
        let may_be_open = |edge: usize, word| {
            let lasting = graph.edges[edge].step.met().map(|thing| world.kind(thing)).filter(|kind| !kind.is_once);
            let needs = lasting.filter_map(|kind| kind.needs.as_ref());
            needs.fold(u64::MAX, |all, needs| all & holding(roles, needs, word, |_| true))
        };
        let (start, mut lane_work) = (graph.start(), 0);
        let first = std::iter::once(roles.setting(&start.words));
        let settings =
            LaneGraph::new(graph, roles, may_be_open).flood(graph.node(start.at), first, true, &mut lane_work);
        Self {
            graph,
            roles,
            settings,
            lane_work,
            has_admitted: has_admitted.collect(),
            work_left: MAX_WORK + WORK_PER_EDGE * graph.edges.len(),
        }
    }

    /// `done` lists things that must have acted before the player can take this step.
    pub(super) fn undo(&mut self, edge: &Edge, done: &[usize]) -> Undo {
        let (mut known, goal) = (self.knowledge(edge, done), Some((edge.from, 0)));
        let first = (edge.ends[0], self.flips(edge));
        if edge.ends[0] != edge.ends[1] {
            Undo::Unsure
        } else if self.flood(&known, first, goal, None) || self.returns_by_switches(&known, false) {
            Undo::Cleanly
        } else if self.returns_by_switches(&known, true) || self.run_errands(&mut known, first, goal, &mut Vec::new()) {
            Undo::WithPickups
        } else {
            Undo::Unsure
        }
    }

    /// Whether there is a way back for every setting that the switches can have, if levers may be worked on the way.
    fn returns_by_switches(&mut self, known: &Knowledge, may_pick_up: bool) -> bool {
        let (graph, roles, edge, flips) = (self.graph, self.roles, known.edge, self.flips(known.edge));
        if roles.switches.is_empty() || graph.always_wins(edge) || self.lane_work > MAX_LANE_WORK {
            return false;
        }
        let is_open = |number: usize, word| {
            let (other, mut open) = (&graph.edges[number], u64::MAX);
            let is_sure = self.is_sure(known, other, may_pick_up, |thing, needs| {
                let is_passed = known.passed.contains(&thing) && roles.stable_needs(graph.world.kind(thing)) == Some(0);
                open &=
                    if is_passed { u64::MAX } else { holding(roles, needs, word, |it| self.surely_holds(known, it)) };
                true
            });
            if is_sure { open } else { 0 }
        };
        let (lanes, work) = (LaneGraph::new(graph, roles, is_open), &mut self.lane_work);
        *work += graph.edges.len() * WORK_PER_EDGE;
        let needs = edge.step.met().map(|thing| graph.world.kind(thing)).filter(|kind| !kind.is_once);
        let admits = |lane: &u32| {
            let holds = |needs| holding(roles, needs, *lane as usize / 64, |_| true) >> (lane % 64) & 1 == 1;
            needs.clone().filter_map(|kind| kind.needs.as_ref()).all(holds)
        };
        let (end, mut left) = (edge.ends[0], Vec::from_iter(self.settings.at(edge.from).filter(admits)));
        let flippable = lanes.flippable(&lanes.flood(end, left.iter().map(|lane| lane ^ flips), true, work));
        // No way back flips it again, and below one hub's flood would pass for another's.
        if flips & !flippable != 0 {
            return false;
        }
        while !left.is_empty() && *work <= MAX_LANE_WORK {
            // Lanes that differ in a switch which cannot be flipped never meet, so one of each sort is a hub.
            let hubs = BTreeMap::from_iter(left.iter().map(|&lane| (lane & !flippable, lane)));
            let [from_hub, to_hub] =
                [true, false].map(|way| lanes.flood(end, hubs.values().map(|it| it ^ flips), way, work));
            left.retain(|&lane| !(to_hub.contains(end, lane ^ flips) && from_hub.contains(edge.from, lane)));
            if hubs.values().any(|hub| left.contains(hub)) {
                break;
            }
        }
        left.is_empty()
    }

    /// Things that are spent on acting, and each of which has acted or surely can after this step.
    pub(super) fn within_reach(&mut self, edge: &Edge, done: &[usize]) -> Vec<usize> {
        let (mut known, mut things) = (self.knowledge(edge, done), done.to_vec());
        things.extend(known.passed.iter().filter(|&&thing| self.graph.world.kind(thing).is_once));
        if edge.ends[0] == edge.ends[1] {
            self.run_errands(&mut known, (edge.ends[0], self.flips(edge)), None, &mut things);
        }
        things
    }

    fn flips(&self, edge: &Edge) -> u32 {
        edge.step.met().fold(0, |flips, thing| flips ^ self.roles.flips(self.graph.world.kind(thing)))
    }

    fn knowledge<'e>(&self, edge: &'e Edge<'e>, done: &[usize]) -> Knowledge<'e> {
        let underfoot = edge.step.here.iter().copied().filter(|&thing| self.has_admitted[thing]);
        let (passed, mut words) = (Vec::from_iter(underfoot.chain(edge.step.met())), self.graph.start().words.clone());
        done.iter().chain(&passed).for_each(|&thing| gain(self.graph.world, &mut words, thing));
        Knowledge { edge, passed, words }
    }

    /// Looks for `goal`, and failing that, goes to the nearest pickup and looks again from there.
    fn run_errands(
        &mut self,
        known: &mut Knowledge,
        mut from: Place,
        goal: Option<Place>,
        things: &mut Vec<usize>,
    ) -> bool {
        for _ in 0..=MAX_ERRANDS {
            let mut pickups = Vec::new();
            if self.flood(known, from, goal, Some(&mut pickups)) {
                return true;
            }
            things.extend(pickups.iter().map(|&(thing, _)| thing));
            let Some(&(thing, place)) = pickups.first() else { break };
            gain(self.graph.world, &mut known.words, thing);
            from = place;
        }
        false
    }

    /// Takes every step that is surely possible, until it comes to `goal`. With `pickups`, those steps may change the
    /// inventory for the better, and each thing that is spent is listed with the place after it, nearest first.
    fn flood(
        &mut self,
        known: &Knowledge,
        from: Place,
        goal: Option<Place>,
        mut pickups: Option<&mut Vec<(usize, Place)>>,
    ) -> bool {
        let (graph, world) = (self.graph, self.graph.world);
        let last_steps = goal.map(|(node, _)| &graph.arrivals[node][..]).filter(|edges| edges.len() <= FEW_ARRIVALS);
        let (mut seen, mut queue, mut next) = (HashSet::from_iter([from]), vec![from], 0);
        let mut tries = 0..MAX_PASSES * graph.edges.len();
        while let Some(&(node, flipped)) = queue.get(next).filter(|_| Some(from) != goal) {
            next += 1;
            let last_steps = last_steps.into_iter().flatten().copied().filter(|&edge| graph.edges[edge].from == node);
            for edge in last_steps.chain(graph.leaving(node)).map(|edge| &graph.edges[edge]) {
                let Some(work_left) = self.work_left.checked_sub(1).filter(|_| tries.next().is_some()) else {
                    return false;
                };
                self.work_left = work_left;
                let holds = |thing: usize, needs: &Condition| {
                    let is_unchanged =
                        || self.roles.stable_needs(world.kind(thing)).is_some_and(|it| it & flipped == 0);
                    needs.holds_if(|it| self.surely_holds(known, it))
                        || (known.passed.contains(&thing) && is_unchanged())
                };
                if self.is_sure(known, edge, pickups.is_some(), holds) {
                    let place = (edge.ends[0], flipped ^ self.flips(edge));
                    if Some(place) == goal {
                        return true;
                    } else if let Some(pickups) = &mut pickups {
                        pickups.extend(
                            world
                                .acting(&known.words, &edge.step)
                                .filter(|&it| world.kind(it).is_once)
                                .map(|it| (it, place)),
                        );
                    }
                    queue.extend(seen.insert(place).then_some(place));
                }
            }
        }
        Some(from) == goal
    }

    fn surely_holds(&self, known: &Knowledge, literal: Literal) -> bool {
        literal.wants_high
            && self.roles.counters[literal.counter].never_falls()
            && literal.holds(known.words[literal.counter])
    }

    /// `holds` says whether the `needs` of a thing surely hold.
    fn is_sure(
        &self,
        known: &Knowledge,
        edge: &Edge,
        may_pick_up: bool,
        mut holds: impl FnMut(usize, &Condition) -> bool,
    ) -> bool {
        let (roles, world, words) = (self.roles, self.graph.world, &known.words);
        let admits = |thing: usize| {
            let kind = world.kind(thing);
            !kind.is_exit
                && (known.passed.contains(&thing) || !world.is_shut(words, thing))
                && kind.needs.as_ref().is_none_or(|needs| holds(thing, needs))
                && if may_pick_up { roles.is_benign(kind) } else { !roles.changes_inventory(kind) }
        };
        // No block can be where the player has just been.
        let is_vacated = edge.step.ahead == known.edge.step.from && edge.ends[0] == edge.ahead;
        let mut underfoot = edge.step.here.iter().chain(edge.step.there);
        edge.ends[0] == edge.ends[1]
            && (is_vacated || !self.graph.may_move_blocks(edge))
            && underfoot.all(|&thing| {
                world.kind(thing).way.is_none_or(|way| way == edge.step.way) || world.is_spent(words, thing)
            })
            && world.acting(words, &edge.step).all(admits)
    }
}
