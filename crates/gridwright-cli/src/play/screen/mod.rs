//! The full screen. One page has it at a time, and a page only ever does what is quick: the solver and the makers
//! work as jobs on other threads.

mod board;
mod form;
mod game;
mod game_view;
mod help;
mod job;
mod keys;
mod making;
mod menu;
mod panel;
mod terminal;
mod theme;
mod watch;

use std::io::{IsTerminal, stdin, stdout};
use std::time::Duration;

use gridwright::{Error, Result};
use gridwright_core::Level;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use self::keys::Key;
use self::terminal::{Input, Terminal};
use super::{Course, Saves};
use crate::{interrupt, output};

/// How often a busy page is drawn.
const FRAME: Duration = Duration::from_millis(15);
/// How often an idle screen looks for a signal.
const PATIENCE: Duration = Duration::from_millis(200);
/// The most keys taken between two frames, so that a flood of them is still seen to do something.
const MAX_KEYS_A_FRAME: usize = 256;

/// What a page wants next.
enum Flow {
    Stay,
    Open(Box<dyn Page>),
    Quit,
}

/// What fills the screen.
trait Page {
    /// Gives the place of the cursor, if there is something to type.
    fn draw(&mut self, screen: &mut Buffer) -> Option<Position>;

    fn press(&mut self, key: Key, saves: &mut Saves) -> Flow;

    /// Whether the page changes with no key pressed.
    fn is_busy(&self) -> bool {
        false
    }

    /// Called before each frame.
    fn tick(&mut self, _saves: &mut Saves) -> Flow {
        Flow::Stay
    }

    /// Called on the last page, however the program ends. Gives whether a game was saved.
    fn leave(&mut self, _saves: &mut Saves) -> bool {
        false
    }
}

pub(crate) fn is_available() -> bool {
    stdin().is_terminal() && stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Plays a course, or with none opens the menu.
pub(crate) fn play(course: Option<Course>, saves: &mut Saves) -> Result<()> {
    let first = match course {
        Some(course) => making::next_level(course, saves),
        None => Box::new(menu::Menu::new(None, saves)),
    };
    let ended = run(first, saves);
    saves.faults().iter().for_each(|fault| output::warning(fault));
    if ended? {
        output::note("Your game is saved. `gridwright play` offers to go on with it.");
    }
    Ok(())
}

pub(super) fn watch(level: &Level, moves: &[String]) -> Result<()> {
    run(Box::new(watch::Watch::new(level, moves)), &mut Saves::off()).map(drop)
}

/// Gives whether a game was saved at the end.
fn run(mut page: Box<dyn Page>, saves: &mut Saves) -> Result<bool> {
    let ended = Terminal::open().and_then(|mut terminal| turn_pages(&mut terminal, &mut page, saves));
    let is_saved = page.leave(saves);
    ended.map(|()| is_saved).map_err(|cause| Error::io("use the terminal", &cause))
}

fn turn_pages(terminal: &mut Terminal, page: &mut Box<dyn Page>, saves: &mut Saves) -> std::io::Result<()> {
    while !interrupt::control().is_stopped() && follow(page.tick(saves), page) {
        terminal.draw(|screen| page.draw(screen))?;
        let first = wait(terminal, page.is_busy());
        let inputs = first.into_iter().chain(std::iter::from_fn(|| terminal.input(Duration::ZERO)));
        for input in inputs.take(MAX_KEYS_A_FRAME) {
            match input {
                Input::Key(key) if follow(page.press(key, saves), page) => {}
                Input::Key(_) | Input::End => return Ok(()),
                Input::Interrupt => interrupt::control().stop(),
                Input::Redraw => {}
            }
        }
    }
    Ok(())
}

/// Gives `false` to quit.
fn follow(flow: Flow, page: &mut Box<dyn Page>) -> bool {
    match flow {
        Flow::Stay => {}
        Flow::Open(next) => *page = next,
        Flow::Quit => return false,
    }
    true
}

fn wait(terminal: &mut Terminal, is_busy: bool) -> Option<Input> {
    loop {
        let input = terminal.input(if is_busy { FRAME } else { PATIENCE });
        if input.is_some() || is_busy || interrupt::control().is_stopped() {
            return input;
        }
    }
}
