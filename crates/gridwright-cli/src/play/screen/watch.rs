//! The page that animates a list of moves. It closes by itself a little after the last, unless it has been paused.

use std::time::{Duration, Instant};

use gridwright::{Session, Status};
use gridwright_core::session::{Log, Note};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::autoplay::Autoplay;
use super::board::Board;
use super::keys::{DOWN, Key, LEFT, RIGHT, UP};
use super::page::{Flow, Page};
use super::panel;
use super::theme::{self, BAD, FAINT, GOOD, line};
use crate::play::saves::Saves;

/// How long the first and the last position stay on show.
const FIRST_DELAY: Duration = Duration::from_millis(600);
const LAST_DELAY: Duration = Duration::from_secs(2);

pub(super) struct Watch {
    session: Session,
    board: Board,
    log: Log,
    autoplay: Autoplay,
    is_paused: bool,
}

impl Watch {
    pub(super) fn new(session: Session) -> Self {
        let (board, mut autoplay) = (Board::new(&session.level().scene()), Autoplay::new(&session));
        autoplay.due += FIRST_DELAY;
        Self { session, board, log: Log::default(), autoplay, is_paused: false }
    }

    /// Gives `false` if no move is left.
    fn step(&mut self) -> bool {
        let Some((_, events)) = self.session.step() else { return false };
        self.log.add(self.session.position(), events.into_iter().map(Note::from));
        self.board.return_to_player();
        true
    }
}

impl Page for Watch {
    fn draw(&mut self, screen: &mut Buffer) -> Option<Position> {
        let (level, history) = (self.session.level(), self.session.history());
        let scene = history.scene();
        let pause = ("Space", if self.is_paused { "go on" } else { "pause" });
        let keys = [pause, ("←→", "step"), ("↑↓", "faster, slower"), ("+ -", "zoom"), ("q", "close")];
        let counters = format!("Move {} of {}", self.session.position(), self.session.timeline_len());
        let breadcrumbs = Vec::from_iter([level.game()].into_iter().chain(level.name()));
        let body = theme::frame(screen, &breadcrumbs, &counters, &keys);
        let message = match history.status() {
            Status::Won => line("Won.", GOOD),
            Status::Lost => line("Lost.", BAD),
            Status::Playing => {
                line(history.moves().last().map(|word| level.move_label(word)).unwrap_or_default(), FAINT)
            }
        };
        let body = theme::foot(screen, body, &[message]);
        let (map, side) = theme::side_column(screen, body, panel::width(body.width));
        self.board.draw(screen, map, &scene);
        panel::draw(screen, side, &scene, Vec::new(), &self.log);
        None
    }

    fn press(&mut self, key: Key, _saves: &mut Saves) -> Option<Flow> {
        self.is_paused |= matches!(key.as_control(), LEFT | RIGHT);
        match key.as_control() {
            Key::Char('q') | Key::Escape | Key::Enter => return Some(Flow::Quit),
            Key::Char(' ') => (self.is_paused, self.autoplay.due) = (!self.is_paused, Instant::now()),
            RIGHT => drop(self.step()),
            LEFT => {
                self.session.go_to(self.session.position().saturating_sub(1));
                self.log.forget_after(self.session.position());
            }
            UP => self.autoplay.scale_interval(0.5),
            DOWN => self.autoplay.scale_interval(2.0),
            key => self.board.adjust(key, &self.session.history().scene()),
        }
        None
    }

    fn is_busy(&self) -> bool {
        !self.is_paused
    }

    fn tick(&mut self, _saves: &mut Saves) -> Option<Flow> {
        let now = Instant::now();
        while !self.is_paused && self.autoplay.take_turn(now) {
            if !self.step() {
                return Some(Flow::Quit);
            } else if self.session.position() == self.session.timeline_len() {
                self.autoplay.due = now + LAST_DELAY;
            }
        }
        None
    }
}
