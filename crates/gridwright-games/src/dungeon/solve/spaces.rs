//! Three searches over the walks between places. They differ in what counts as arriving.

use super::outlook::Outlook;
use super::walks::{Bounds, Leg, Walks};
use crate::games::dungeon::{State, Tile};
use crate::search::{Aim, Found, Meter, Space, Successor, shortest_path};

enum Goal<'a> {
    Exit(Bounds<'a>),
    /// An exit, or a key taken or door opened that leaves the game winnable.
    Progress(&'a Outlook<'a>),
    /// A state that cannot be won. Only a step onto a ledge or a shut small door can be the first into one:
    /// any other step can be taken back with nothing lost.
    Trap(&'a Outlook<'a>),
}

struct Quest<'a> {
    walks: &'a Walks<'a>,
    goal: Goal<'a>,
    meter: &'a Meter,
}

impl Space for Quest<'_> {
    type Node = State;
    type Edge = Leg;

    fn expand(&self, state: &State, visit: &mut impl FnMut(Leg, u32, Successor<State>)) {
        let place = self.walks.place(state.at);
        let is_hopeless = |outlook: &Outlook, state: &State| outlook.can_win(state) == Some(false);
        let last_leg = match self.goal {
            Goal::Exit(_) | Goal::Progress(_) => place.exit,
            Goal::Trap(outlook) => {
                place.ledges.iter().copied().find(|leg| is_hopeless(outlook, &state.moved_to(leg.to)))
            }
        };
        if let Some(leg) = last_leg {
            visit(leg, leg.length, Successor::Win);
        }
        for &leg in &place.legs {
            let Some(next) = self.walks.follow(state, leg) else { continue };
            let arrival = match (&self.goal, self.walks.dungeon.tile_in(state, leg.to)) {
                (Goal::Progress(outlook), Tile::Key(_) | Tile::SmallKey | Tile::SmallDoor) => {
                    if outlook.can_win(&next) != Some(true) {
                        continue;
                    }
                    Successor::Win
                }
                (Goal::Trap(outlook), Tile::SmallDoor) if is_hopeless(outlook, &next) => Successor::Win,
                _ => Successor::Node(next),
            };
            visit(leg, leg.length, arrival);
        }
    }

    fn heuristic(&self, state: &State) -> Option<u32> {
        match &self.goal {
            Goal::Exit(bounds) => bounds.of(state),
            Goal::Progress(outlook) | Goal::Trap(outlook) => (!outlook.ran_out()).then_some(0),
        }
    }

    fn heap_bytes(&self, state: &State) -> usize {
        state.used.heap_bytes()
    }
}

impl Quest<'_> {
    fn search(&self, from: &State) -> Found<Leg> {
        shortest_path(self, from.clone(), Aim::Best, self.meter)
    }
}

/// A win from a state that has one, by always making the nearest progress. It never has to take a choice back.
pub(super) fn any_win(walks: &Walks, outlook: &Outlook, from: &State, meter: &Meter) -> Option<Vec<Leg>> {
    let quest = Quest { walks, goal: Goal::Progress(outlook), meter };
    let (mut state, mut legs) = (from.clone(), Vec::new());
    while let Found::Solution { moves: stage, .. } = quest.search(&state) {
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
    Quest { walks, goal: Goal::Exit(Bounds::new(walks)), meter }.search(from)
}

/// The shortest path from a state that can be won to one that cannot. It holds only if `outlook` has not run out.
pub(super) fn shortest_trap(walks: &Walks, outlook: &Outlook, from: &State, meter: &Meter) -> Found<Leg> {
    Quest { walks, goal: Goal::Trap(outlook), meter }.search(from)
}
