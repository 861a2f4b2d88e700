//! A game in progress, with undo, redo and restart.
//!
//! It keeps the moves and an occasional state, and replays from the nearest state to undo. Keeping every state was
//! rejected: a state can be large, and a move is a few bytes.

use std::sync::Arc;

use super::Level;
use super::erased::{Action, AnyState};
use crate::error::Result;
use crate::game::{Event, Reply, Scene, Status, Trail};
use crate::grid::Pos;

/// The entries between snapshots.
const SNAPSHOT_INTERVAL: usize = 64;
/// Stands for a restart in [`History::log`].
const RESTART: &str = "restart";

/// A game in progress, with undo and redo without limit.
#[derive(Clone)]
pub struct History {
    level: Level,
    state: Box<dyn AnyState>,
    /// Those past `played` have been undone, and can be redone.
    entries: Vec<Entry>,
    played: usize,
    /// `snapshots[k]` is the state after `k * SNAPSHOT_INTERVAL` entries.
    snapshots: Vec<Box<dyn AnyState>>,
    /// In a game that shows its trail: each floor and cell when first reached in a run, after that entry's index.
    visits: Vec<(usize, (usize, Pos))>,
}

#[derive(Clone)]
struct Entry {
    /// `None` for a restart.
    action: Option<Action>,
    /// A move that changed nothing counts, but is no undo step of its own.
    changed: bool,
    /// The moves since the last restart, this one included.
    count: usize,
}

impl History {
    /// A game at its start.
    pub fn new(level: Level) -> Self {
        let state = level.game.start();
        Self { level, snapshots: vec![state.clone()], state, entries: Vec::new(), played: 0, visits: Vec::new() }
    }

    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Whether the game is on, won or lost.
    pub fn status(&self) -> Status {
        self.level.game.status(&*self.state)
    }

    /// The score so far, in a game that has one.
    pub fn score(&self) -> Option<u64> {
        self.level.game.score(&*self.state)
    }

    /// The words of the moves that can be made now.
    pub fn possible_moves(&self) -> Vec<String> {
        self.level.words(&self.level.game.possible(&*self.state))
    }

    /// The moves that lead from the start to this position.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = &str> {
        self.run().iter().map(|entry| entry.action.map_or("", |action| self.level.game.word(action)))
    }

    /// Plays a move and gives its events. An unknown or impossible move is an error that says why, and changes nothing.
    pub fn play(&mut self, word: &str) -> Result<Vec<Event>> {
        let (game, before, mut events) = (&self.level.game, self.state.clone(), Vec::new());
        let action = game.parse(word).filter(|&action| game.step(&mut *self.state, action, Some(&mut events)));
        let action = action.ok_or_else(|| self.level.refusal(&mut *self.state, word))?;
        self.push(Some(action), !self.state.equals(&*before));
        Ok(events)
    }

    /// Takes back the last move or restart. Gives `false` if there is none.
    pub fn undo(&mut self) -> bool {
        let Some(last) = self.entries[..self.played].iter().rposition(|entry| entry.changed) else { return false };
        self.go_to(last);
        true
    }

    /// Plays again what [`undo`](History::undo) took back. Gives `false` if there is nothing.
    pub fn redo(&mut self) -> bool {
        if self.played == self.entries.len() {
            return false;
        }
        let idle = self.entries[self.played + 1..].iter().take_while(|entry| !entry.changed).count();
        self.go_to(self.played + 1 + idle);
        true
    }

    /// Goes back to the start, as a step that can be undone. Gives `false` if no move has been made since the start.
    pub fn restart(&mut self) -> bool {
        if self.run().is_empty() {
            return false;
        }
        self.state = self.snapshots[0].clone();
        self.push(None, true);
        true
    }

    /// The entries since the last restart.
    fn run(&self) -> &[Entry] {
        let count = self.played.checked_sub(1).map_or(0, |last| self.entries[last].count);
        &self.entries[self.played - count..self.played]
    }

    fn visits_before(&self, entry: usize) -> usize {
        self.visits.partition_point(|&(index, _)| index < entry)
    }

    fn run_visits(&self) -> impl DoubleEndedIterator<Item = (usize, Pos)> {
        let run = self.visits_before(self.played - self.run().len())..self.visits_before(self.played);
        self.visits[run].iter().map(|&(_, at)| at)
    }

    fn push(&mut self, action: Option<Action>, changed: bool) {
        let count = if action.is_some() { self.run().len() + 1 } else { 0 };
        self.visits.truncate(self.visits_before(self.played));
        if action.is_some()
            && self.level.game.kind().about.trail != Trail::Unmarked
            && let Some(at) = self.place()
            && self.run_visits().rev().all(|seen| seen != at)
        {
            self.visits.push((self.played, at));
        }
        self.entries.truncate(self.played);
        self.snapshots.truncate(self.played / SNAPSHOT_INTERVAL + 1);
        self.entries.push(Entry { action, changed, count });
        self.played += 1;
        if self.played.is_multiple_of(SNAPSHOT_INTERVAL) {
            self.snapshots.push(self.state.clone());
        }
    }

    fn go_to(&mut self, played: usize) {
        self.state = self.state_after(played);
        self.played = played;
    }

    fn state_after(&self, played: usize) -> Box<dyn AnyState> {
        let mut state = self.snapshots[played / SNAPSHOT_INTERVAL].clone();
        for entry in &self.entries[played - played % SNAPSHOT_INTERVAL..played] {
            match entry.action {
                Some(action) => drop(self.level.game.step(&mut *state, action, None)),
                None => state = self.snapshots[0].clone(),
            }
        }
        state
    }

    /// How many undos lead back to the last restart.
    pub(super) fn undo_steps(&self) -> usize {
        self.run().iter().filter(|entry| entry.changed).count()
    }

    /// The state that this many undos give; at most `undo_steps`.
    pub(super) fn state_after_undos(&self, undos: usize) -> Box<dyn AnyState> {
        let mut steps = (0..self.played).rev().filter(|&index| self.entries[index].changed);
        undos
            .checked_sub(1)
            .and_then(|skip| steps.nth(skip))
            .map_or_else(|| self.state.clone(), |played| self.state_after(played))
    }

    /// The player's floor and cell, in a game that has a player.
    pub fn place(&self) -> Option<(usize, Pos)> {
        self.level.game.place(&*self.state)
    }

    /// The present position as the player may see it.
    pub fn scene(&self) -> Scene {
        let game = &self.level.game;
        let mut scene = game.scene(&*self.state);
        if game.kind().about.trail != Trail::Unmarked {
            scene.for_each_floor(|index, floor| {
                let places = self.run_visits().chain(game.place(&*self.snapshots[0]));
                floor.visited = places.filter_map(|(on, at)| (on == index).then_some(at)).collect();
                floor.visited.sort_unstable();
                floor.visited.dedup();
                floor.fogged = game.kind().about.trail == Trail::Revealing;
            });
        }
        scene
    }

    /// What the present position holds beyond its scene, as data.
    pub fn facts(&self) -> crate::text::Table {
        self.level.game.facts(&*self.state)
    }

    /// The present position in prose, in a game that tells a story.
    pub fn story(&self) -> Vec<String> {
        self.level.game.story(&*self.state)
    }

    /// What a typed line means here, if the game knows it.
    pub fn interpret(&self, line: &str) -> Option<Reply> {
        self.level.game.interpret(&*self.state, line)
    }

    /// Every move and restart that has not been undone, from which `from_log` builds this history again.
    pub fn log(&self) -> impl Iterator<Item = &str> {
        self.entries[..self.played]
            .iter()
            .map(|entry| entry.action.map_or(RESTART, |action| self.level.game.word(action)))
    }

    /// Plays the moves and restarts of a [`log`](History::log).
    pub fn from_log(level: Level, log: &[impl AsRef<str>]) -> Result<Self> {
        let mut history = Self::new(level);
        for (index, word) in log.iter().map(AsRef::as_ref).enumerate() {
            if word.eq_ignore_ascii_case(RESTART) {
                history.restart();
            } else {
                history
                    .play(word)
                    .map_err(|error| error.within(format_args!("move {} of {}", index + 1, log.len())))?;
            }
        }
        Ok(history)
    }
}

/// The timeline, for `Session`.
impl History {
    pub(crate) fn has_same_level(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.level.game, &other.level.game)
    }

    /// The moves that can be redone, as far as the next restart.
    pub(crate) fn moves_ahead(&self) -> impl Iterator<Item = &str> {
        self.entries[self.played..].iter().map_while(|entry| Some(self.level.game.word(entry.action?)))
    }

    /// Goes to the position after this many moves since the last restart, or as far as there are moves.
    pub(crate) fn seek(&mut self, moves: usize) {
        let now = self.run().len();
        self.go_to(self.played - now + moves.min(now + self.moves_ahead().count()));
    }

    /// Redoes one move, and gives its events.
    pub(crate) fn step(&mut self) -> Option<Vec<Event>> {
        let (action, mut events) = (self.entries.get(self.played)?.action?, Vec::new());
        self.level.game.step(&mut *self.state, action, Some(&mut events));
        self.played += 1;
        Some(events)
    }

    /// Makes these the moves that can be redone.
    pub(crate) fn queue(&mut self, moves: &[impl AsRef<str>]) -> Result<()> {
        self.level.replay_from(self.state.clone(), moves)?;
        let played = self.played;
        self.entries.truncate(played);
        moves.iter().try_for_each(|word| self.play(word.as_ref()).map(drop))?;
        self.go_to(played);
        Ok(())
    }

    /// The rules' own event that says why a move is impossible, if it is and they give one.
    pub(crate) fn obstacle(&self, word: &str) -> Option<Event> {
        let (game, mut events) = (&self.level.game, Vec::new());
        let is_possible = game.step(&mut *self.state.clone(), game.parse(word)?, Some(&mut events));
        events.into_iter().next().filter(|_| !is_possible)
    }
}

impl std::fmt::Debug for History {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("History")
            .field("level", &self.level)
            .field("log", &Vec::from_iter(self.log()))
            .finish_non_exhaustive()
    }
}
