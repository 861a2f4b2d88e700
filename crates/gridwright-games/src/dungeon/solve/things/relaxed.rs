//! An upper bound on what a player can do: as if nothing were ever used up or shut again, and no block in the way.

use foldhash::HashSet;
use gridwright_core::grid::{Direction, Pos};

use super::graph::Graph;
use super::reduce::may_push;
use crate::dungeon::world::{Condition, WorldState};

pub(super) struct Relaxed<'a> {
    graph: &'a Graph<'a>,
    plates: Vec<Plates>,
    /// The state with every block where it begins, if a change of floor can put them back there.
    reset: Option<WorldState>,
}

/// The plates of one counter.
struct Plates {
    counter: usize,
    count: usize,
    /// The cells from which a block might be pushed onto one. A block anywhere else is dead.
    live_cells: HashSet<Pos>,
}

/// What might be reached.
pub(super) struct Reach {
    pub(super) can_win: bool,
    /// The nodes that the player might stand on.
    pub(super) stood: Vec<bool>,
    /// The nodes that the player might step into or against.
    pub(super) entered: Vec<bool>,
    /// The most that each counter might hold.
    pub(super) highest: Vec<u32>,
}

impl<'a> Relaxed<'a> {
    pub(super) fn new(graph: &'a Graph<'a>) -> Self {
        let world = graph.world;
        let mut counters = Vec::from_iter(world.plates.iter().map(|&(_, counter)| counter));
        counters.sort_unstable();
        counters.dedup();
        let plates = counters.into_iter().map(|counter| {
            let mut pending =
                Vec::from_iter(world.plates.iter().filter(|plate| plate.1 == counter).map(|plate| plate.0));
            let (count, mut live_cells) = (pending.len(), HashSet::from_iter(pending.iter().copied()));
            while let Some(cell) = pending.pop() {
                let before = Direction::CARDINAL.map(|way| (cell.step(way.opposite()), way)).into_iter();
                let before =
                    before.filter(|&(from, way)| graph.level.block_cells.contains(&from) && may_push(world, from, way));
                pending.extend(before.map(|(from, _)| from).filter(|&from| live_cells.insert(from)));
            }
            Plates { counter, count, live_cells }
        });
        let resets = world.floors.list.len() > 1 && world.kinds().any(|kind| kind.to.is_some());
        Self { graph, plates: plates.collect(), reset: resets.then(|| world.start_state()) }
    }

    /// The most that each plate's counter might come to.
    fn plate_bounds(&self, words: &[u32]) -> impl Iterator<Item = (usize, u32)> {
        self.plates.iter().map(move |plates| {
            let live = |words| self.graph.world.blocks(words).filter(|cell| plates.live_cells.contains(cell)).count();
            let most = live(words).max(self.reset.as_ref().map_or(0, |reset| live(&reset.words)));
            (plates.counter, most.min(plates.count) as u32)
        })
    }

    /// Whether so many blocks are dead that the goal can never hold.
    pub(super) fn has_lost_the_goal(&self, words: &[u32]) -> bool {
        let highest =
            |counter| self.plate_bounds(words).find(|&(plate, _)| plate == counter).map_or(u32::MAX, |(_, most)| most);
        !self
            .graph
            .world
            .goal
            .as_ref()
            .is_some_and(|goal| goal.holds_if(|it| !it.wants_high || highest(it.counter) >= it.bound))
    }

    /// From `state`, without any step in which the thing `barred` acts.
    pub(super) fn reach(&self, state: &WorldState, barred: Option<usize>) -> Reach {
        let (graph, world, nodes) = (self.graph, self.graph.world, self.graph.cells.len());
        // Counters only rise in this copy. Its things are never spent, so `has_acted` keeps them from giving twice.
        let (mut words, mut has_acted) = (state.words.clone(), vec![false; world.things.len()]);
        self.plate_bounds(&state.words).for_each(|(counter, most)| words[counter] = most);
        let may_hold = |condition: &Condition, words: &[u32]| {
            condition.holds_if(|it| !it.wants_high || words[it.counter] >= it.bound)
        };
        let (mut stood, mut entered, mut can_win) = (vec![false; nodes], vec![false; nodes], false);
        let start = graph.node(state.at);
        stood[start] = true;
        let mut is_expanded = stood.clone();
        let (mut pending, mut waiting) = (Vec::from_iter(graph.leaving(start)), Vec::new());
        let mut has_gained = false;
        while let Some(number) = pending.pop() {
            let edge = &graph.edges[number];
            let acting = world.acting(&state.words, &edge.step);
            let admits = |thing: usize| {
                let kind = world.kind(thing);
                Some(thing) != barred
                    && !world.is_shut(&words, thing)
                    && kind.takes.iter().all(|&(counter, amount)| words[counter] >= amount)
                    && kind.needs.as_ref().is_none_or(|needs| may_hold(needs, &words))
            };
            if !acting.clone().all(admits) {
                waiting.push(number);
            } else {
                for thing in acting.filter(|&thing| !std::mem::replace(&mut has_acted[thing], true)) {
                    let kind = world.kind(thing);
                    for &(counter, amount) in &kind.gives {
                        // A toggle may have passed a `max` of 0.
                        let given =
                            world.counters[counter].add(words[counter], if kind.is_once { amount } else { u32::MAX });
                        words[counter] = words[counter].max(given);
                    }
                    // A toggle can add 1, and can come before all the gifts.
                    for &counter in &kind.toggles {
                        words[counter] = world.counters[counter].add(words[counter], 1).max(words[counter]).max(1);
                    }
                    kind.opens.iter().for_each(|&gate| world.open(&mut words, gate));
                    has_gained |= kind.has_effects();
                }
                entered[edge.ahead] = true;
                can_win |= graph.always_wins(edge);
                for end in edge.ends {
                    stood[end] = true;
                    if !graph.always_wins(edge) && !std::mem::replace(&mut is_expanded[end], true) {
                        pending.extend(graph.leaving(end));
                    }
                }
            }
            if pending.is_empty() && std::mem::take(&mut has_gained) {
                pending.append(&mut waiting);
            }
        }
        can_win |= world.goal.as_ref().is_some_and(|goal| may_hold(goal, &words));
        Reach { can_win, stood, entered, highest: words[..world.counters.len()].to_vec() }
    }
}
