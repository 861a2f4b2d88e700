//! A level's rooms, and the route through them.

use super::Level;
use super::erased::Action;
use crate::game::Status;
use crate::grid::Pos;
use crate::rooms::Rooms;
use crate::search::{Aim, Found, Meter};
use crate::terrain::Terrain;
use crate::{Control, Result};

/// The search for a route is bounded by a count, so that an export is the same on every machine.
const MAX_ROUTE_STATES: u64 = 200_000;

impl Level {
    /// The rooms of a dungeon, or `None` for a level of another game.
    ///
    /// The route is the stored solution if that wins, and else one that is searched for. It fails for a level of more
    /// than 4096x4096 cells.
    pub fn rooms(&self, control: &Control) -> Result<Option<Rooms>> {
        let Some(landmarks) = self.game.landmarks() else { return Ok(None) };
        let draft = self.draft();
        let floors = draft.grounds().filter_map(|ground| if let Terrain::Tiles(it) = ground { Some(it) } else { None });
        let stored = self.solution().and_then(|words| words.iter().map(|word| self.game.parse(word)).collect());
        let route = stored.and_then(|actions| self.winning_walk(actions)).or_else(|| {
            match self.game.solve(&*self.game.start(), Aim::Best, &Meter::counting(MAX_ROUTE_STATES, control)) {
                Found::Solution { moves, .. } => self.winning_walk(moves),
                Found::Unsolvable => Some(Vec::new()),
                _ => None,
            }
        });
        Rooms::find(&Vec::from_iter(floors), &landmarks, route.as_deref(), control).map(Some)
    }

    /// The floor and cell of each step, if these moves win.
    fn winning_walk(&self, actions: Vec<Action>) -> Option<Vec<(usize, Pos)>> {
        let mut state = self.game.start();
        let mut places = Vec::from_iter(self.game.place(&*state));
        for action in actions {
            self.game.step(&mut *state, action, None).then_some(())?;
            places.extend(self.game.place(&*state));
        }
        (self.game.status(&*state) == Status::Won).then_some(places)
    }
}
