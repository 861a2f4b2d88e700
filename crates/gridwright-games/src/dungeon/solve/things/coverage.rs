//! All that a player can get to, in one game or another.

use std::collections::VecDeque;

use foldhash::HashSet;
use gridwright_core::grid::Pos;
use gridwright_core::search::{Meter, Store};

use super::analysis::Analysis;
use super::effort::Effort;
use super::explore::entry_bytes;
use super::graph::Graph;
use super::reduce::Reduced;
use super::relaxed::Reach;
use super::settle::{Question, Settler};
use crate::dungeon::world::{Thing, World};

/// What has been reached so far.
pub(super) struct Coverage {
    pub(super) reach: Reach,
    /// The cells that a block has been on.
    covered: HashSet<Pos>,
}

impl Coverage {
    /// Visits settled states until there are no more, or `is_enough`. Those after a discovery come first.
    pub(super) fn explore(
        analysis: &Analysis,
        spares_goal: bool,
        mut is_enough: impl FnMut(&Self) -> bool,
        effort: &Effort,
    ) -> Option<Self> {
        let Analysis { graph, world, roles, .. } = analysis;
        let none = vec![false; graph.cells.len()];
        let highest = graph.start().words[..world.counters.len()].to_vec();
        let mut coverage = Self {
            reach: Reach { can_win: false, stood: none.clone(), entered: none, highest },
            covered: HashSet::default(),
        };
        let (mut settler, mut store) =
            (Settler::new(analysis, Question::Reach { spares_goal }), Store::<_, ()>::new(&effort.meter));
        let (mut queue, mut seen) = (VecDeque::from([graph.start().clone()]), HashSet::default());
        while let Some(state) = queue.pop_front() {
            let (Self { reach, covered }, mut is_new) = (&mut coverage, false);
            let mut note = |words: &[u32]| {
                reach.highest.iter_mut().zip(words).for_each(|(highest, &value)| *highest = value.max(*highest))
            };
            note(&state.words);
            let settled = settler.settle(state, effort)?;
            note(&settled.state.words);
            if store.find(&settled.state).is_some() {
                continue;
            }
            for node in settler.component.nodes() {
                is_new |= !std::mem::replace(&mut reach.stood[node], true);
            }
            for edge in settler.component.edges().map(|(edge, _)| &graph.edges[edge]) {
                is_new |= !std::mem::replace(&mut reach.entered[edge.ahead], true);
                // A step that wins leads to no further state.
                let pushed =
                    world.block_at(&settled.state.words, edge.step.ahead).map(|_| edge.step.ahead.step(edge.step.way));
                is_new |= pushed.is_some_and(|cell| covered.insert(cell));
                is_new |= !std::mem::replace(&mut reach.stood[graph.end(edge, &settled.state.words)], true);
                edge.step
                    .met()
                    .flat_map(|thing| &world.kind(thing).toggles)
                    .filter(|&&it| roles.counters[it].switch.is_some())
                    .for_each(|&it| reach.highest[it] = 1);
            }
            covered.extend(world.blocks(&settled.state.words));
            if is_new && is_enough(&coverage) {
                break;
            }
            let bytes = entry_bytes(&settled.state);
            let has_room =
                store.insert(settled.state, 0, 0, None).is_some() && store.charge(2 * bytes * settled.choices.len());
            effort.require(has_room)?;
            for choice in settled.choices.into_iter().filter(|choice| seen.insert(choice.clone())) {
                if is_new { queue.push_front(choice) } else { queue.push_back(choice) }
            }
        }
        Some(coverage)
    }

    /// A thing is reached if the player can step into it or against it. It is enough to land on a marker, and to push
    /// a block onto a plate.
    fn has(&self, graph: &Graph, thing: &Thing) -> bool {
        thing.cells.iter().any(|cell| {
            let is_met = |node: usize| self.reach.entered[node] || (thing.kind.is_marker && self.reach.stood[node]);
            graph.find(*cell).is_some_and(is_met) || (thing.kind.plate.is_some() && self.covered.contains(cell))
        })
    }
}

/// The numbers of the things that can never act, if that can be decided.
pub(super) fn unreached(world: &World, meter: &Meter) -> Option<Vec<usize>> {
    let (effort, start) = (Effort::refinement(meter), world.start_state());
    // Such a game ends at its first step onto bare floor, which regions cannot show.
    world.goal.as_ref().is_none_or(|goal| !goal.holds(&start.words)).then_some(())?;
    let mut unreached = Vec::new();
    // Without its goal a level is easier to search, and what is out of reach there is out of reach with it.
    for heeds_goal in [false, true].into_iter().take(1 + usize::from(world.goal.is_some())) {
        let level = Reduced::new(world, &start, heeds_goal);
        effort.spend(level.world.things.len() * Graph::STEPS_PER_THING)?;
        let graph = Graph::new(&level, meter)?;
        let analysis = Analysis::new(&graph, &effort)?;
        let at_most =
            Coverage { reach: analysis.relaxed.reach(graph.start(), None), covered: level.block_cells.clone() };
        let is_doubtful =
            |thing: &usize| unreached.binary_search(thing).is_err() && at_most.has(&graph, &world.things[*thing]);
        let (mut doubtful, mut surely): (Vec<_>, Vec<_>) = (0..world.things.len()).partition(is_doubtful);
        let is_enough = |coverage: &Coverage| {
            effort.charge(doubtful.len());
            doubtful.retain(|&thing| !coverage.has(&graph, &world.things[thing]));
            doubtful.is_empty()
        };
        Coverage::explore(&analysis, heeds_goal, is_enough, &effort)?;
        surely.append(&mut doubtful);
        surely.sort_unstable();
        unreached = surely;
    }
    Some(unreached)
}
