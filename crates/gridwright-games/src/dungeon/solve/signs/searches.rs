//! Three searches over the walks between places. They differ in their goal.

use super::walks::{Heuristic, Leg, Walks};
use super::winnability::Winnability;
use crate::dungeon::{State, Tile};
use gridwright_core::search::{Aim, Found, Meter, Space, Successor, shortest_path};

enum Goal<'a> {
    Exit(Heuristic<'a>),
    /// An exit, or a key taken or door opened that leaves the game winnable.
    Progress(&'a Winnability<'a>),
    /// A state that cannot be won. Only a step onto a ledge or a shut small door can be the first into one:
    /// any other step can be taken back with nothing lost.
    Trap(&'a Winnability<'a>),
}

struct WalkSpace<'a> {
    walks: &'a Walks<'a>,
    goal: Goal<'a>,
    meter: &'a Meter,
}

impl Space for WalkSpace<'_> {
    type Node = State;
    type Edge = Leg;

    fn expand(&self, state: &State, visit: &mut impl FnMut(Leg, u32, Successor<State>)) {
        let place = self.walks.place(state.at);
        let is_dead_end = |winnability: &Winnability, state: &State| winnability.can_win(state) == Some(false);
        let last_leg = match self.goal {
            Goal::Exit(_) | Goal::Progress(_) => place.exit,
            Goal::Trap(winnability) => {
                place.ledges.iter().copied().find(|leg| is_dead_end(winnability, &state.moved_to(leg.to)))
            }
        };
        if let Some(leg) = last_leg {
            visit(leg, leg.length, Successor::Win);
        }
        for &leg in &place.legs {
            let Some(next) = self.walks.follow(state, leg) else { continue };
            let successor = match (&self.goal, self.walks.dungeon.tile_in(state, leg.to)) {
                (Goal::Progress(winnability), Tile::Key(_) | Tile::SmallKey | Tile::SmallDoor) => {
                    if winnability.can_win(&next) != Some(true) {
                        continue;
                    }
                    Successor::Win
                }
                (Goal::Trap(winnability), Tile::SmallDoor) if is_dead_end(winnability, &next) => Successor::Win,
                _ => Successor::Node(next),
            };
            visit(leg, leg.length, successor);
        }
    }

    fn heuristic(&self, state: &State) -> Option<u32> {
        match &self.goal {
            Goal::Exit(heuristic) => heuristic.of(state),
            Goal::Progress(winnability) | Goal::Trap(winnability) => (!winnability.ran_out()).then_some(0),
        }
    }

    fn heap_bytes(&self, state: &State) -> usize {
        state.used.heap_bytes()
    }
}

impl WalkSpace<'_> {
    fn search(&self, from: &State) -> Found<Leg> {
        shortest_path(self, from.clone(), Aim::Best, self.meter)
    }
}

/// A win from a state that has one, by always making the nearest progress. It never has to take a choice back.
pub(super) fn any_win(walks: &Walks, winnability: &Winnability, from: &State, meter: &Meter) -> Option<Vec<Leg>> {
    let space = WalkSpace { walks, goal: Goal::Progress(winnability), meter };
    let (mut state, mut legs) = (from.clone(), Vec::new());
    while let Found::Solution { moves: stage, .. } = space.search(&state) {
        for leg in stage {
            legs.push(leg);
            if walks.dungeon.tile(leg.to) == Tile::Exit {
                return Some(legs);
            }
            state = walks.follow(&state, leg).expect("the search has followed this leg");
        }
    }
    None
}

pub(super) fn shortest_win(walks: &Walks, from: &State, meter: &Meter) -> Found<Leg> {
    WalkSpace { walks, goal: Goal::Exit(Heuristic::new(walks)), meter }.search(from)
}

/// The shortest path from a state that can be won to one that cannot. It holds only if `winnability` has not run out.
pub(super) fn shortest_trap(walks: &Walks, winnability: &Winnability, from: &State, meter: &Meter) -> Found<Leg> {
    WalkSpace { walks, goal: Goal::Trap(winnability), meter }.search(from)
}
