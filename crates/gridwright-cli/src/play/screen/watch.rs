//! The page that animates a list of moves. It closes by itself a little after the last, unless it has been paused.

use std::time::{Duration, Instant};

use gridwright::Status;
use gridwright::game::Controls;
use gridwright_core::{History, Level};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::board::Board;
use super::keys::{DOWN, Key, LEFT, RIGHT, UP};
use super::panel::{self, Log};
use super::theme::{self, BAD, FAINT, GOOD, line};
use super::{FRAME, Flow, Page};
use crate::play::saves::Saves;
use crate::play::session::Note;

/// How long the first and the last position stay on show.
const LEAD_IN: Duration = Duration::from_millis(600);
const LINGER: Duration = Duration::from_secs(2);
const PACES: (Duration, Duration) = (Duration::from_micros(500), Duration::from_secs(2));

/// The time for each move: enough to follow it, but a long list is hurried through in about half a minute.
pub(super) fn pace(moves: usize, is_read: bool) -> Duration {
    let easy = Duration::from_millis(if is_read { 500 } else { 150 });
    Duration::from_secs(30).div_f64(moves.max(1) as f64).clamp(PACES.0, easy)
}

pub(super) struct Watch {
    history: History,
    moves: Vec<String>,
    board: Board,
    log: Log,
    pace: Duration,
    /// When the next move is made; `None` while paused.
    due: Option<Instant>,
}

impl Watch {
    pub(super) fn new(level: &Level, moves: &[String]) -> Self {
        let (start, pace) = (level.scene(), pace(moves.len(), level.kind().about.controls == Controls::Typed));
        let (history, board, due) = (History::new(level.clone()), Board::new(&start), Some(Instant::now() + LEAD_IN));
        Self { history, moves: moves.to_vec(), board, log: Log::default(), pace, due }
    }

    /// Gives `false` if no move is left.
    fn step(&mut self) -> bool {
        let played = self.history.moves().len();
        let Some(Ok(events)) = self.moves.get(played).map(|word| self.history.attempt(word)) else { return false };
        self.log.add(played + 1, events.into_iter().map(Note::from));
        true
    }
}

impl Page for Watch {
    fn draw(&mut self, screen: &mut Buffer) -> Option<Position> {
        let (level, played, scene) = (self.history.level(), self.history.moves().len(), self.history.scene());
        let pause = ("Space", if self.due.is_some() { "pause" } else { "go on" });
        let keys = [pause, ("←→", "step"), ("↑↓", "faster, slower"), ("+ -", "zoom"), ("q", "close")];
        let tally = format!("Move {played} of {}", self.moves.len());
        let crumbs = Vec::from_iter([level.game()].into_iter().chain(level.name()));
        let body = theme::frame(screen, &crumbs, &tally, &keys);
        let message = match self.history.status() {
            Status::Won => line("Won.", GOOD),
            Status::Lost => line("Lost.", BAD),
            Status::Playing => {
                line(self.history.moves().last().map(|word| level.move_label(word)).unwrap_or_default(), FAINT)
            }
        };
        let body = theme::foot(screen, body, &[message]);
        let (map, side) = theme::side_column(screen, body, panel::width(body.width));
        self.board.draw(screen, map, &scene);
        panel::draw(screen, side, &scene, Vec::new(), &self.log);
        None
    }

    fn press(&mut self, key: Key, _saves: &mut Saves) -> Flow {
        match key.as_control() {
            Key::Char('q') | Key::Escape | Key::Enter => return Flow::Quit,
            Key::Char(' ') => self.due = self.due.xor(Some(Instant::now())),
            RIGHT => {
                self.step();
                self.due = None;
            }
            LEFT => {
                self.history.undo();
                self.log.forget_after(self.history.moves().len());
                self.due = None;
            }
            UP => self.pace = (self.pace / 2).max(PACES.0),
            DOWN => self.pace = (self.pace * 2).min(PACES.1),
            key => self.board.adjust(key),
        }
        Flow::Stay
    }

    fn is_busy(&self) -> bool {
        self.due.is_some()
    }

    fn tick(&mut self, _saves: &mut Saves) -> Flow {
        let now = Instant::now();
        while let Some(due) = self.due.filter(|&due| due <= now) {
            if !self.step() {
                return Flow::Quit;
            }
            let is_last = self.history.moves().len() == self.moves.len();
            self.due = Some(if is_last { now + LINGER } else { next_due(due, self.pace, now) });
        }
        Flow::Stay
    }
}

/// When the move after the one `due` is made. Time lost in a stall is not made up, or moves would flash past unseen.
pub(super) fn next_due(due: Instant, pace: Duration, now: Instant) -> Instant {
    due.max(now.checked_sub(2 * FRAME).unwrap_or(now)) + pace
}
