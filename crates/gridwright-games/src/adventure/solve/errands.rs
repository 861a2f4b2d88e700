//! The space whose edges are errands: walk to a room by a shortest way, and take or use something there.

use super::super::{Adventure, ItemId, Move, Place, RoomId, State};
use super::bundles::Bundles;
use super::corridors::Corridors;
use super::relevance::{Relevance, depends_on_place};
use gridwright_core::game::{Rules, Silent, Status};
use gridwright_core::grid::Flood;
use gridwright_core::search::{Space, Successor};

#[derive(Clone, Copy)]
pub(super) struct Errand {
    room: RoomId,
    /// `None` for a walk into a goal.
    action: Option<Move>,
}

pub(super) struct Errands<'a> {
    level: &'a Adventure,
    pub(super) relevance: Relevance,
    corridors: Corridors<'a>,
    /// Taking a token of one of these takes them all, at the cost of the one. Verdicts stay true, and lengths do not.
    pub(super) bundles: Bundles,
}

impl<'a> Errands<'a> {
    pub(super) fn new(level: &'a Adventure) -> Self {
        let relevance = Relevance::new(&level.map);
        Self { level, corridors: Corridors::new(&level.map, &relevance), relevance, bundles: Bundles::default() }
    }

    /// Whether something that counts can happen away from the landmarks, so that the player goes a step at a time.
    fn goes_by_steps(&self, state: &State) -> bool {
        let (map, relevance) = (&self.level.map, &self.relevance);
        state.world.moved().filter(|&(item, _)| relevance.matters(item)).any(|(item, place)| match place {
            Place::Room(room) => !self.corridors.is_landmark(room),
            Place::Carried => {
                relevance.acts(item)
                    && depends_on_place(&map[item], |new| relevance.matters(new))
                    && state.world.is_ready(map, item)
            }
            Place::Nowhere => false,
        })
    }

    fn counts(&self, mv: Move) -> bool {
        match mv {
            Move::Go(_) => true,
            Move::Take(item) => self.relevance.matters(item) && self.level.map[item].portable,
            Move::Use(item) => self.relevance.acts(item),
        }
    }

    /// The moves that a path of errands stands for.
    pub(super) fn moves(&self, from: &State, path: Vec<Errand>) -> Vec<Move> {
        let (mut state, mut moves, mut flood) = (from.clone(), Vec::new(), Flood::new(self.level.map.rooms.len()));
        for errand in path {
            let (mut next, mut left) = (Some(errand), self.bundle(errand.action).to_vec());
            while let Some(Errand { room, action }) = next {
                for mv in self.walk(&state, room, &mut flood).into_iter().chain(action) {
                    self.level.step(&mut state, mv, &mut Silent);
                    moves.push(mv);
                }
                left.retain(|&token| state.world.place(&self.level.map, token) != Place::Carried);
                next = self.nearest(&state, &left);
            }
        }
        moves
    }

    /// Whether a path takes a bundle, and so is longer than its cost.
    pub(super) fn takes_a_bundle(&self, path: &[Errand]) -> bool {
        path.iter().any(|errand| !self.bundle(errand.action).is_empty())
    }

    fn bundle(&self, action: Option<Move>) -> &[ItemId] {
        if let Some(Move::Take(item)) = action { self.bundles.of(item) } else { &[] }
    }

    /// The errand that takes the nearest of these tokens.
    fn nearest(&self, state: &State, tokens: &[ItemId]) -> Option<Errand> {
        let map = &self.level.map;
        let exits = |room| state.world.exits(map, RoomId(room as u32)).filter(|&(_, to)| !map[to].goal);
        let flood = (!tokens.is_empty())
            .then(|| Flood::run(map.rooms.len(), [state.room.index()], |room| exits(room).map(|(_, to)| to.index())))?;
        let errands =
            tokens.iter().filter_map(|&it| Some(Errand { room: map[it].room?, action: Some(Move::Take(it)) }));
        errands.min_by_key(|errand| flood.distance(errand.room.index()))
    }

    /// A shortest walk to a room that passes no goal.
    fn walk(&self, state: &State, to: RoomId, flood: &mut Flood) -> Vec<Move> {
        let (map, from) = (&self.level.map, state.room.index());
        let steps = |room| state.world.exits(map, RoomId(room as u32)).map(|(way, to)| (Move::Go(way), to.index()));
        let passable = |room| steps(room).map(|(_, to)| to).filter(|&to| !map[RoomId(to as u32)].goal);
        // Searching from the far end leaves the steps back pointing the right way.
        flood.clear();
        flood.search([to.index()], 0, |room, _| (room != from).then(|| passable(room)));
        flood.path_back(from, steps).collect()
    }
}

impl Space for Errands<'_> {
    type Node = State;
    type Edge = Errand;

    fn expand(&self, state: &State, visit: &mut impl FnMut(Errand, u32, Successor<State>)) {
        let (map, world) = (&self.level.map, &state.world);
        let mut run = |room: RoomId, steps: u32, action: Option<Move>| {
            let errand = Errand { room, action };
            let Some(mv) = action else { return visit(errand, steps, Successor::Win) };
            let mut next = State { room, ..state.clone() };
            self.level.step(&mut next, mv, &mut Silent);
            self.bundle(action).iter().for_each(|&token| next.world.set_place(map, token, Place::Carried));
            match next.status {
                Status::Playing => visit(errand, steps + 1, Successor::Node(next)),
                Status::Won => visit(errand, steps + 1, Successor::Win),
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
