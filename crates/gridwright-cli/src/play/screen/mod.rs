//! The full screen. One page has it at a time, and a page only ever does what is quick: the solver and the makers
//! work as jobs on other threads. Only this module knows all the pages.

mod autoplay;
mod board;
mod form;
mod game;
mod game_keys;
mod game_view;
mod help;
mod job;
mod keys;
mod making;
mod menu;
mod page;
mod panel;
mod terminal;
mod theme;
mod watch;

use std::io::{IsTerminal, stdin, stdout};
use std::time::Duration;

use gridwright::{Control, Error, Result, Session};

use self::page::{Flow, Page};
use self::terminal::{Input, Terminal};
use crate::play::playlist::Playlist;
use crate::play::saves::Saves;
use crate::{interrupt, output};

/// How often an idle screen looks for a signal.
const IDLE_POLL: Duration = Duration::from_millis(50);
/// The most keys taken between two frames, so that a flood of them is still seen to do something.
const MAX_KEYS_PER_FRAME: usize = 256;

pub(crate) fn is_available() -> bool {
    stdin().is_terminal() && stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Plays a playlist, or with none opens the menu.
pub(crate) fn play(playlist: Option<Playlist>, saves: &mut Saves) -> Result<()> {
    let Some(first) = open(playlist.map_or(Flow::Menu(None), Flow::Next), saves) else { return Ok(()) };
    let ended = run(first, saves);
    saves.warnings().iter().for_each(|warning| output::warning(warning));
    if ended? {
        output::note("Your game is saved. `gridwright play` offers to go on with it.");
    }
    Ok(())
}

/// Animates the moves that are queued in `session`.
pub(super) fn watch(session: Session) -> Result<()> {
    run(Box::new(watch::Watch::new(session)), &mut Saves::off()).map(drop)
}

/// The page that a flow leads to, or `None` to quit.
fn open(flow: Flow, saves: &mut Saves) -> Option<Box<dyn Page>> {
    Some(match flow {
        Flow::Menu(game) => Box::new(menu::Menu::new(game, saves)),
        Flow::PackMenu(path) => Box::new(menu::Menu::new(None, saves).at_pack(&path)),
        Flow::Form(kind) => Box::new(form::Form::new(kind)),
        Flow::Next(mut playlist) => match playlist.has_next_ready().then(|| playlist.advance(&Control::new())) {
            Some(Ok(session)) => Box::new(game::Game::new(session, playlist, false, saves)),
            _ => Box::new(making::Making::new(playlist)),
        },
        Flow::Game { session, playlist, resume } => Box::new(game::Game::new(*session, playlist, resume, saves)),
        Flow::Quit => return None,
    })
}

/// Gives whether a game was saved at the end.
fn run(mut page: Box<dyn Page>, saves: &mut Saves) -> Result<bool> {
    let ended = Terminal::open().and_then(|mut terminal| event_loop(&mut terminal, &mut page, saves));
    let is_saved = page.leave(saves);
    ended.map(|()| is_saved).map_err(|cause| Error::io("use the terminal", &cause))
}

fn event_loop(terminal: &mut Terminal, page: &mut Box<dyn Page>, saves: &mut Saves) -> std::io::Result<()> {
    while !interrupt::control().is_stopped() && follow(page.tick(saves), page, saves) {
        terminal.draw(|screen| page.draw(screen))?;
        let first = wait(terminal, page.is_busy());
        let inputs = first.into_iter().chain(std::iter::from_fn(|| terminal.input(Duration::ZERO)));
        for input in inputs.take(MAX_KEYS_PER_FRAME) {
            match input {
                Input::Key(key) if follow(page.press(key, saves), page, saves) => {}
                Input::Key(_) | Input::End => return Ok(()),
                Input::Interrupt => interrupt::control().stop(),
                Input::Redraw => {}
            }
        }
    }
    Ok(())
}

/// Gives `false` to quit.
fn follow(flow: Option<Flow>, page: &mut Box<dyn Page>, saves: &mut Saves) -> bool {
    let Some(flow) = flow else { return true };
    if !matches!(flow, Flow::Quit) {
        page.leave(saves);
    }
    open(flow, saves).map(|next| *page = next).is_some()
}

fn wait(terminal: &mut Terminal, is_busy: bool) -> Option<Input> {
    loop {
        let input = terminal.input(if is_busy { autoplay::FRAME } else { IDLE_POLL });
        if input.is_some() || is_busy || interrupt::control().is_stopped() {
            return input;
        }
    }
}
