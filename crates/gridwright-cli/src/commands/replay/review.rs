//! What happened in one attempt of a playtest.

use std::fmt;

use gridwright::grid::Pos;
use gridwright::{Result, Session};
use gridwright_core::Level;
use gridwright_formats::playtest::{self, Attempt, Input};
use serde_json::{Value, json};

/// An attempt that has been played again.
pub(super) struct Review {
    pub(super) player: String,
    pub(super) seconds: u32,
    /// The game as it was won or left.
    pub(super) end: Session,
    /// Where each run of undos began, and how long it was.
    pub(super) undos: Vec<(Spot, usize)>,
    pub(super) restarts: Vec<Spot>,
    pub(super) hints: Vec<Spot>,
}

/// Where the player was.
pub(super) struct Spot {
    /// How many moves led there.
    pub(super) moves: usize,
    /// The floor and the cell, unless nothing was the player's.
    pub(super) cell: Option<(usize, Pos)>,
    /// The room or the floor, in a level that names them.
    name: Option<String>,
}

impl Review {
    pub(super) fn new(player: &str, level: &Level, attempt: &Attempt) -> Result<Self> {
        let (mut undos, mut restarts, mut hints) = (Vec::<(Spot, usize)>::new(), Vec::new(), Vec::new());
        let mut is_undoing = false;
        let end = playtest::replay(level, &attempt.inputs, |input, before| {
            match (input, undos.last_mut()) {
                (Input::Undo, Some((_, count))) if is_undoing => *count += 1,
                (Input::Undo, _) => undos.push((Spot::of(before), 1)),
                (Input::Restart, _) => restarts.push(Spot::of(before)),
                (Input::Hint, _) => hints.push(Spot::of(before)),
                _ => {}
            }
            is_undoing = input == Input::Undo;
        })?;
        Ok(Self { player: player.to_owned(), seconds: attempt.seconds, end, undos, restarts, hints })
    }

    /// The moves that lead to its end, without those that were taken back.
    pub(super) fn moves(&self) -> Vec<String> {
        self.end.history().moves().map(str::to_owned).collect()
    }

    pub(super) fn beats_par(&self) -> bool {
        self.end.win().zip(self.end.par()).is_some_and(|(win, par)| win.beats(par))
    }

    pub(super) fn json(&self) -> Value {
        let undo = |(spot, count): &(Spot, usize)| {
            let mut object = spot.json();
            object["count"] = (*count).into();
            object
        };
        let history = self.end.history();
        json!({
            "player": self.player, "status": history.status().word(), "moves": self.moves(), "score": history.score(),
            "beat_par": self.beats_par(), "seconds": self.seconds, "end": Spot::of(&self.end).json(),
            "undos": Value::from_iter(self.undos.iter().map(undo)),
            "restarts": Value::from_iter(self.restarts.iter().map(Spot::json)),
            "hints": Value::from_iter(self.hints.iter().map(Spot::json)),
        })
    }
}

impl Spot {
    pub(super) fn of(session: &Session) -> Self {
        let (history, scene) = (session.history(), session.history().scene());
        // A story opens with the name of the room.
        let room = history.story().into_iter().next();
        let name = room.or_else(|| (scene.floors().count() > 1).then(|| scene.floor_name.clone()));
        Self { moves: session.position(), cell: history.place(), name }
    }

    /// "at [3, 1]", "in Cellar at [3, 1]".
    pub(super) fn place(&self) -> String {
        match (&self.name, self.cell) {
            (_, None) => "with nothing to steer".to_owned(),
            (None, Some((_, at))) => format!("at {at}"),
            (Some(name), Some((_, at))) => format!("in {name} at {at}"),
        }
    }

    fn json(&self) -> Value {
        let (floor, at) = self.cell.map(|(floor, at)| (floor, [at.x, at.y])).unzip();
        json!({ "played": self.moves, "at": at, "floor": floor, "place": self.name })
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (move {})", self.place(), self.moves)
    }
}
