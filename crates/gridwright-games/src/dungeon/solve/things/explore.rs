//! The searches over settled states: for a win, and for a state that has none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::{HashMap, HashSet};
use gridwright_core::grid::Flood;
use gridwright_core::search::Store;

use super::analysis::Analysis;
use super::effort::Effort;
use super::settle::{Question, Settler};
use crate::dungeon::world::WorldState;

/// A table holds up to this many times the size of its entries while it grows.
const TABLE_GROWTH_PEAK: usize = 3;
/// The search for a trap asks of every so many states whether they can be won, so that it need not finish to find one.
const PROBE_PERIOD: usize = 256;

/// Settled states, each a choice after the one before.
pub(super) type Route = Vec<WorldState>;

/// The memory for a state in a hash table.
pub(super) fn entry_bytes(state: &WorldState) -> usize {
    (size_of::<WorldState>() + size_of::<u32>()) * TABLE_GROWTH_PEAK + size_of_val(&*state.words) + size_of::<u128>()
}

/// The edge into a state of these stores is the number of the state before it.
fn route_to(store: &Store<WorldState, u32>, id: u32) -> Route {
    store.path_to(id).into_iter().chain([id]).map(|id| store.node(id).clone()).collect()
}

/// Every method gives `None` when its effort runs out.
pub(super) struct Explorer<'a> {
    analysis: &'a Analysis<'a>,
    settler: Settler<'a>,
    /// Whether each settled state can be won.
    verdicts: HashMap<WorldState, bool>,
}

impl<'a> Explorer<'a> {
    pub(super) fn new(analysis: &'a Analysis<'a>) -> Self {
        Self { analysis, settler: Settler::new(analysis, Question::Win), verdicts: HashMap::default() }
    }

    pub(super) fn can_win(&mut self, state: &WorldState, effort: &Effort) -> Option<bool> {
        self.route(state, effort).map(|route| route.is_some())
    }

    fn bytes(&self) -> usize {
        self.analysis.graph.bytes() + self.verdicts.len() * entry_bytes(self.analysis.graph.start())
    }

    /// A route to a win, or to a state that an earlier call found to have one. It tries first the choices of the state
    /// that has spent the most things and covered the most plates.
    pub(super) fn route(&mut self, from: &WorldState, effort: &Effort) -> Option<Option<Route>> {
        let Analysis { graph, world, relaxed, .. } = self.analysis;
        let progress = |words: &[u32]| {
            let covered = world.plates.iter().filter(|&&(cell, _)| world.block_at(words, cell).is_some());
            world.bits(words).iter().map(|bits| bits.count_ones() as usize).sum::<usize>() + covered.count()
        };
        let (mut store, mut seen) = (Store::new(&effort.meter), HashSet::default());
        let (mut waiting, mut queue) = (vec![Some((None, from.clone()))], BinaryHeap::from([(0, Reverse(0))]));
        effort.require(store.charge(self.bytes()))?;
        while let Some((_, Reverse(index))) = queue.pop() {
            let Some((parent, state)) = waiting[index].take() else { continue };
            let settled = self.settler.settle(state, effort)?;
            let known = self.verdicts.get(&settled.state).copied();
            if known == Some(false) || (!settled.can_win && store.find(&settled.state).is_some()) {
                continue;
            }
            let (rank, heap_bytes) = (progress(&settled.state.words), entry_bytes(&settled.state));
            let id = store.insert(settled.state, heap_bytes, 0, parent);
            effort.require(id.is_some())?;
            if settled.can_win || known.is_some() {
                let route = route_to(&store, id?);
                self.verdicts.extend(route.iter().map(|state| (state.clone(), true)));
                return Some(Some(route));
            }
            effort.charge(graph.edges.len());
            if !settled.choices.is_empty() && relaxed.reach(store.node(id?), None).can_win {
                for choice in settled.choices.into_iter().filter(|choice| seen.insert(choice.clone())) {
                    effort.require(store.charge(2 * heap_bytes))?;
                    queue.push((rank, Reverse(waiting.len())));
                    waiting.push(Some((id.map(|id| (id, id)), choice)));
                }
            }
        }
        self.verdicts.extend((0..store.count() as u32).map(|id| (store.node(id).clone(), false)));
        Some(None)
    }

    /// A route, settled for [`Question::Trap`], from the start to a state that cannot be won.
    pub(super) fn any_trap(&mut self, effort: &Effort) -> Option<Option<Route>> {
        let Analysis { graph, relaxed, .. } = self.analysis;
        let (mut settler, mut store) = (Settler::new(self.analysis, Question::Trap), Store::new(&effort.meter));
        let (mut stack, mut numbers) = (vec![(None, graph.start().clone())], HashMap::default());
        let (mut edges, mut winners, bytes) = (Vec::new(), Vec::new(), entry_bytes(graph.start()));
        effort.require(store.charge(self.bytes()))?;
        while let Some((parent, state)) = stack.pop() {
            effort.spend(1)?;
            if let Some(&id) = numbers.get(&state) {
                edges.extend(parent.map(|parent| (parent, id)));
                continue;
            }
            let settled = settler.settle(state.clone(), effort)?;
            let known = store.find(&settled.state);
            let depth = parent.map_or(0, |parent| store.cost(parent) + 1);
            let id = known.or_else(|| store.insert(settled.state, bytes, depth, parent.map(|id| (id, id))));
            effort.require(id.is_some() && store.charge(bytes + settled.choices.len() * 3 * size_of::<u32>()))?;
            let id = id?;
            numbers.insert(state, id);
            edges.extend(parent.map(|parent| (parent, id)));
            if known.is_some() {
                continue;
            } else if settled.can_win {
                winners.push(id as usize);
            } else if settled.choices.is_empty()
                || !relaxed.reach(store.node(id), None).can_win
                || (store.count() % PROBE_PERIOD == 0 && !self.can_win(store.node(id), effort)?)
            {
                return Some(Some(route_to(&store, id)));
            }
            stack.extend(settled.choices.into_iter().rev().map(|choice| (Some(id), choice)));
        }
        let can_win = Flood::backward(store.count(), winners, &edges);
        let stuck = (0..store.count() as u32).filter(|&id| !can_win.contains(id as usize));
        Some(stuck.min_by_key(|&id| store.cost(id)).map(|id| route_to(&store, id)))
    }
}
