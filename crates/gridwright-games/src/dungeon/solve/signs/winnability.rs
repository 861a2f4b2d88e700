//! Whether a state can still be won.
//!
//! A key never hurts, so a player who does not count steps takes every key that can be fetched and brought back.
//! That leaves only the choices that cannot be undone: which small door to open, and which one-way drop to take.
//! They form no cycle, so a memoised depth-first search decides them.

use std::cell::{Cell, RefCell};

use super::region_graph::{Node, RegionGraph};
use crate::dungeon::{State, Tile};
use foldhash::{HashMap, HashSet};
use gridwright_core::search::Meter;

/// A table holds up to this many times the size of its entries while it grows.
const TABLE_GROWTH_PEAK: usize = 3;

pub(super) struct Winnability<'a> {
    graph: &'a RegionGraph<'a>,
    meter: &'a Meter,
    verdicts: RefCell<HashMap<State, bool>>,
    ran_out: Cell<bool>,
}

/// A state in which all that can be done at no risk has been done.
enum Settled {
    /// An exit can be walked to.
    Winning,
    /// The state, and those that its choices lead to.
    Choosing(State, Vec<State>),
}

impl<'a> Winnability<'a> {
    pub(super) fn new(graph: &'a RegionGraph<'a>, meter: &'a Meter) -> Self {
        Self { graph, meter, verdicts: RefCell::default(), ran_out: Cell::new(false) }
    }

    /// Whether some question has gone unanswered because the budget ran out.
    pub(super) fn ran_out(&self) -> bool {
        self.ran_out.get()
    }

    /// Gives `None` when the budget has run out.
    pub(super) fn can_win(&self, state: &State) -> Option<bool> {
        let state = state.moved_to(self.graph.nodes[self.graph.node(state.at)].at);
        let verdicts = &mut *self.verdicts.borrow_mut();
        if let Some(&known) = verdicts.get(&state) {
            return Some(known);
        }
        // Each state on the way down, with the choices not yet tried from it.
        let mut stack = vec![(state.clone(), vec![state])];
        let mut waiting = 1;
        while let Some((_, choices)) = stack.last_mut() {
            let Some(choice) = choices.pop() else {
                verdicts.extend(stack.pop().map(|(dead_end, _)| (dead_end, false)));
                continue;
            };
            self.spend(verdicts.len() + waiting, &choice)?;
            waiting -= 1;
            if let Settled::Choosing(settled, choices) = self.settle(choice) {
                match verdicts.get(&settled) {
                    Some(true) => {}
                    Some(false) => continue,
                    None => {
                        let choices = if self.could_win_with_small_keys(&settled) { choices } else { Vec::new() };
                        waiting += choices.len();
                        stack.push((settled, choices));
                        continue;
                    }
                }
            }
            verdicts.extend(stack.into_iter().map(|(state, _)| (state, true)));
            return Some(true);
        }
        Some(false)
    }

    /// A quick proof that there is no trap, for a level in which every ledge can be walked round without a door.
    /// Then only opening a small door is irreversible, and it is enough that every order of opening them comes to an exit.
    pub(super) fn proves_sound(&self, start: &State) -> bool {
        let is_doorless = |_, node: &Node| !matches!(node.tile, Tile::Door(_) | Tile::SmallDoor);
        let mut ledges = (0..).zip(&self.graph.nodes).filter(|(_, node)| matches!(node.tile, Tile::Ledge(_)));
        let has_one_way_drop = ledges.any(|(ledge, node)| {
            let below = self.graph.flood(ledge, |node| &node.onward, is_doorless);
            self.meter.is_stopped() || node.backward.iter().any(|&top| !below.contains(top))
        });
        if has_one_way_drop {
            return false;
        }
        let (mut seen, mut pending) = (HashSet::default(), vec![start.clone()]);
        while let Some(state) = pending.pop() {
            if self.spend(seen.len() + pending.len() + 1, &state).is_none() {
                return false;
            }
            match self.settle(state) {
                Settled::Winning => {}
                Settled::Choosing(_, choices) if choices.is_empty() => return false,
                Settled::Choosing(settled, choices) => {
                    pending.extend(seen.insert(settled).then_some(choices).into_iter().flatten())
                }
            }
        }
        true
    }

    /// A quick proof that every sign can be reached: one game that opens what it can, and takes no step that it cannot
    /// take back, comes within a walk of them all.
    pub(super) fn proves_all_reached(&self, mut state: State) -> bool {
        let (graph, dungeon, here) = (self.graph, self.graph.dungeon, self.graph.node(state.at));
        let ahead = loop {
            let ahead = graph.flood(here, |node| &node.onward, |_, node| self.is_open(&state, node));
            let (component, before) =
                (graph.flood(here, |node| &node.backward, |id, _| ahead.contains(id)), state.clone());
            let beside = graph.among(&component).flat_map(|node| &node.onward).map(|&id| &graph.nodes[id]);
            let keys = graph.among(&component).filter(|node| matches!(node.tile, Tile::Key(_) | Tile::SmallKey));
            for node in keys.chain(beside.filter(|node| node.tile == Tile::SmallDoor)) {
                let tile = dungeon.tile_in(&state, node.at);
                if tile != Tile::SmallDoor || state.small_keys > 0 {
                    dungeon.enter(&mut state, node.at, tile);
                }
            }
            state.at = before.at;
            if state == before || self.meter.is_stopped() {
                break ahead;
            }
        };
        let is_reached = |at| dungeon.tile(at) != Tile::Wall && ahead.contains(graph.node(at));
        dungeon.entities().all(|(at, tile)| match tile {
            // Ledges share nodes, so each is judged by the cell before it.
            Tile::Ledge(way) => {
                let top = at.step(way.opposite());
                is_reached(top) && dungeon.tile(top) != Tile::Exit && dungeon.tile(top).lets_go(way)
            }
            _ => is_reached(at),
        })
    }

    fn spend(&self, states: usize, sample: &State) -> Option<()> {
        let bytes = self.graph.bytes() + states * (size_of::<State>() * TABLE_GROWTH_PEAK + sample.used.heap_bytes());
        if !self.meter.allows(states, bytes) || self.meter.is_stopped() {
            self.ran_out.set(true);
            return None;
        }
        self.meter.record_states(states);
        Some(())
    }

    fn is_open(&self, state: &State, node: &Node) -> bool {
        match node.tile {
            Tile::Door(colour) => state.has_key(colour),
            Tile::SmallDoor => self.graph.dungeon.tile_in(state, node.at) == Tile::Floor,
            _ => true,
        }
    }

    fn settle(&self, mut state: State) -> Settled {
        let (graph, here) = (self.graph, self.graph.node(state.at));
        let component = loop {
            let ahead = graph.flood(here, |node| &node.onward, |_, node| self.is_open(&state, node));
            if graph.among(&ahead).any(|node| node.tile == Tile::Exit) {
                return Settled::Winning;
            }
            let component = graph.flood(here, |node| &node.backward, |id, _| ahead.contains(id));
            let colours = state.colours;
            for key in graph.among(&component).filter(|node| matches!(node.tile, Tile::Key(_) | Tile::SmallKey)) {
                let tile = graph.dungeon.tile_in(&state, key.at);
                graph.dungeon.enter(&mut state, key.at, tile);
            }
            if !self.open_all_if_affordable(&mut state) && state.colours == colours {
                break component;
            }
        };
        state.at = graph.among(&component).next().map_or(state.at, |first| first.at);
        let mut beyond: Vec<usize> = graph
            .among(&component)
            .flat_map(|node| &node.onward)
            .copied()
            .filter(|&id| !component.contains(id))
            .collect();
        beyond.sort_unstable();
        beyond.dedup();
        let choices = beyond.into_iter().filter_map(|id| {
            let (node, mut next) = (&graph.nodes[id], state.clone());
            let tile = graph.dungeon.tile_in(&state, node.at);
            (self.is_open(&state, node) || (tile == Tile::SmallDoor && state.small_keys > 0)).then(|| {
                graph.dungeon.enter(&mut next, node.at, tile);
                next
            })
        });
        let choices = choices.collect();
        Settled::Choosing(state, choices)
    }

    /// With a key in hand for each shut small door there is nothing to choose. Gives whether any was opened.
    fn open_all_if_affordable(&self, state: &mut State) -> bool {
        let shut = self.graph.nodes.iter().filter(|node| node.tile == Tile::SmallDoor && !self.is_open(state, node));
        let shut: Vec<&Node> = shut.take(state.small_keys as usize + 1).collect();
        let affordable = (1..=state.small_keys as usize).contains(&shut.len());
        if affordable {
            shut.into_iter().for_each(|door| self.graph.dungeon.enter(state, door.at, Tile::SmallDoor));
        }
        affordable
    }

    /// False only if no supply of small keys would do, which saves trying the small doors in every order.
    fn could_win_with_small_keys(&self, state: &State) -> bool {
        let mut colours = state.colours;
        loop {
            let admits = |_, node: &Node| !matches!(node.tile, Tile::Door(colour) if colours & colour.bit() == 0);
            let ahead = self.graph.flood(self.graph.node(state.at), |node| &node.onward, admits);
            let before = colours;
            for node in self.graph.among(&ahead) {
                match node.tile {
                    Tile::Exit => return true,
                    Tile::Key(colour) => colours |= colour.bit(),
                    _ => {}
                }
            }
            if colours == before {
                return false;
            }
        }
    }
}
