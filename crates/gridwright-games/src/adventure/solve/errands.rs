//! The space whose edges are errands: walk to a room by a shortest way, and take or use something there.

use hashbrown::hash_map::Entry;
use hashbrown::{HashMap, HashSet};

use super::super::{Adventure, Move, Place, RoomId, State};
use super::corridors::Corridors;
use super::stakes::{Stakes, depends_on_place};
use crate::game::{Rules, Silent, Status};
use crate::search::{Arrival, Found, Meter, Space};

#[derive(Clone, Copy)]
pub(super) struct Errand {
    room: RoomId,
    /// `None` for a walk into a goal.
    action: Option<Move>,
}

pub(super) struct Errands<'a> {
    level: &'a Adventure,
    pub(super) stakes: Stakes,
    corridors: Corridors<'a>,
}

impl<'a> Errands<'a> {
    pub(super) fn new(level: &'a Adventure) -> Self {
        let stakes = Stakes::new(&level.map);
        Self { level, corridors: Corridors::new(&level.map, &stakes), stakes }
    }

    /// Whether something that counts can happen away from the landmarks, so that the player goes a step at a time.
    fn goes_by_steps(&self, state: &State) -> bool {
        let (map, stakes) = (&self.level.map, &self.stakes);
        state.world.moved().filter(|&(item, _)| stakes.matters(item)).any(|(item, place)| match place {
            Place::Room(room) => !self.corridors.is_landmark(room),
            Place::Carried => {
                stakes.acts(item)
                    && depends_on_place(&map[item], |new| stakes.matters(new))
                    && state.world.is_ready(map, item)
            }
            Place::Nowhere => false,
        })
    }

    fn counts(&self, mv: Move) -> bool {
        match mv {
            Move::Go(_) => true,
            Move::Take(item) => self.stakes.matters(item) && self.level.map[item].portable,
            Move::Use(item) => self.stakes.acts(item),
        }
    }

    /// The first win that a depth-first search finds within `most` states. It is quick where most moves help.
    pub(super) fn dive(&self, from: &State, most: usize, meter: &Meter) -> Found<Errand> {
        /// Beside its world: its entry in the set and on the stack, and room for both to double.
        const STATE_BYTES: usize = 256;
        let (mut seen, mut bytes) = (HashSet::<State>::from_iter([from.clone()]), 0);
        let (mut stack, mut path) = (vec![(from.clone(), 0, None)], Vec::new());
        while let Some((state, depth, errand)) = stack.pop() {
            path.truncate(depth);
            path.extend(errand);
            let (first, mut win, mut has_room) = (stack.len(), None, true);
            self.expand(&state, &mut |errand, _, arrival| match arrival {
                Arrival::Won => win = win.or(Some(errand)),
                Arrival::At(next) if seen.contains(&next) => {}
                Arrival::At(_) if seen.len() >= most || !meter.affords(seen.len() + 1, bytes) => has_room = false,
                Arrival::At(next) => {
                    bytes += STATE_BYTES + 2 * next.world.heap_bytes();
                    seen.insert(next.clone());
                    stack.push((next, path.len(), Some(errand)));
                }
            });
            meter.record(seen.len());
            if let Some(errand) = win {
                path.push(errand);
                return Found::Solution { moves: path, optimal: false };
            }
            if !has_room || meter.is_stopped() {
                return Found::Unknown;
            }
            // The nearest errand is tried first.
            stack[first..].reverse();
        }
        Found::Unsolvable
    }

    /// The moves that a path of errands stands for.
    pub(super) fn moves(&self, from: &State, path: Vec<Errand>) -> Vec<Move> {
        let (mut state, mut moves) = (from.clone(), Vec::new());
        for Errand { room, action } in path {
            for mv in self.walk(&state, room).into_iter().chain(action) {
                self.level.step(&mut state, mv, &mut Silent);
                moves.push(mv);
            }
        }
        moves
    }

    /// A shortest walk to a room that passes no goal.
    fn walk(&self, state: &State, to: RoomId) -> Vec<Move> {
        let map = &self.level.map;
        // Spreading from the far end leaves each room with its next step.
        let (mut onward, mut queue, mut next) = (HashMap::<_, _>::from_iter([(to, None)]), vec![to], 0);
        while !onward.contains_key(&state.room)
            && let Some(&room) = queue.get(next)
        {
            next += 1;
            for (way, before) in state.world.exits(map, room).filter(|&(_, before)| !map[before].goal) {
                if let Entry::Vacant(slot) = onward.entry(before) {
                    slot.insert(Some((way.opposite(), room)));
                    queue.push(before);
                }
            }
        }
        let step_from = |room: &RoomId| onward.get(room).copied().flatten();
        std::iter::successors(step_from(&state.room), |(_, room)| step_from(room))
            .map(|(way, _)| Move::Go(way))
            .collect()
    }
}

impl Space for Errands<'_> {
    type Node = State;
    type Edge = Errand;

    fn expand(&self, state: &State, visit: &mut impl FnMut(Errand, u32, Arrival<State>)) {
        let (map, world) = (&self.level.map, &state.world);
        let mut run = |room: RoomId, steps: u32, action: Option<Move>| {
            let errand = Errand { room, action };
            let Some(mv) = action else { return visit(errand, steps, Arrival::Won) };
            let mut next = State { room, ..state.clone() };
            self.level.step(&mut next, mv, &mut Silent);
            match next.status {
                Status::Playing => visit(errand, steps + 1, Arrival::At(next)),
                Status::Won => visit(errand, steps + 1, Arrival::Won),
                Status::Lost => {}
            }
        };
        // A player who starts on a goal wins by any move that ends there, however idle.
        let is_on_goal = map[state.room].goal;
        if is_on_goal || self.goes_by_steps(state) {
            let mut moves = Vec::new();
            self.level.possible_moves(state, &mut moves);
            moves.into_iter().filter(|&mv| is_on_goal || self.counts(mv)).for_each(|mv| run(state.room, 0, Some(mv)));
            return;
        }
        let is_worth_using = |item| self.counts(Move::Use(item)) && world.is_ready(map, item);
        // What is carried does the same wherever it is used, so it may as well be used before walking.
        world.carried().filter(|&item| is_worth_using(item)).for_each(|item| run(state.room, 0, Some(Move::Use(item))));
        self.corridors.spread(world, state.room, |room, steps| {
            if map[room].goal {
                return run(room, steps, None);
            }
            for item in world.items_in(map, room) {
                if self.counts(Move::Take(item)) {
                    run(room, steps, Some(Move::Take(item)));
                }
                if is_worth_using(item) {
                    run(room, steps, Some(Move::Use(item)));
                }
            }
        });
    }

    fn heap_bytes(&self, state: &State) -> usize {
        state.world.heap_bytes()
    }
}
