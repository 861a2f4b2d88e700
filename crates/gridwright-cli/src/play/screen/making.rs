//! The wait for a fresh level.

use gridwright::{Control, Error, Result};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::game::Game;
use super::job::Job;
use super::keys::Key;
use super::menu::Menu;
use super::theme::{self, ACCENT, BAD, Place, TEXT, line, wrap};
use super::{Flow, Page};
use crate::play::course::{Course, Stage};
use crate::play::saves::Saves;

/// A level being made, and the course that goes on after it.
pub(super) type Order = Job<(Result<Stage>, Course)>;

pub(super) fn order(mut course: Course) -> Order {
    Job::start(move |control| (course.advance(control), course))
}

/// The page that plays the course's next level, at once if it need not be made.
pub(super) fn next_level(mut course: Course, saves: &mut Saves) -> Box<dyn Page> {
    match (!course.needs_making()).then(|| course.advance(&Control::new())) {
        Some(Ok(stage)) => Box::new(Game::new(stage, course, saves)),
        _ => Box::new(Making::Waiting(order(course))),
    }
}

enum Making {
    Waiting(Order),
    Failed(Error, Course),
}

impl Page for Making {
    fn draw(&mut self, screen: &mut Buffer) -> Option<Position> {
        let keys = [("Enter", "try the next seed"), ("Esc", "menu"), ("q", "quit")];
        let (keys, rim, lines) = match self {
            Self::Waiting(job) => (&keys[1..], ACCENT, vec![line(format!("{} Making a level", job.spinner()), TEXT)]),
            Self::Failed(error, _) => (&keys[..], BAD, wrap(&error.to_string(), screen.area.width * 3 / 4, BAD)),
        };
        let body = theme::frame(screen, &["Fresh level"], "", keys);
        theme::banner(screen, body, Place::Middle, rim, lines);
        None
    }

    fn press(&mut self, key: Key, saves: &mut Saves) -> Flow {
        match (key.as_control(), &self) {
            (Key::Char('q'), _) => Flow::Quit,
            (Key::Char('m') | Key::Escape, _) => Flow::Open(Box::new(Menu::new(None, saves))),
            (Key::Enter, Self::Failed(_, course)) => Flow::Open(next_level(course.clone(), saves)),
            _ => Flow::Stay,
        }
    }

    fn is_busy(&self) -> bool {
        matches!(self, Self::Waiting(_))
    }

    fn tick(&mut self, saves: &mut Saves) -> Flow {
        let Self::Waiting(job) = self else { return Flow::Stay };
        match job.take_result() {
            Some((Ok(stage), course)) => return Flow::Open(Box::new(Game::new(stage, course, saves))),
            Some((Err(error), course)) => *self = Self::Failed(error, course),
            None => {}
        }
        Flow::Stay
    }
}
