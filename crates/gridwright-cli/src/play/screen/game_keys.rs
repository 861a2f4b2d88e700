//! The game as a page: which command each key stands for.

use gridwright::game::Controls;
use gridwright_core::session::{Command, Jump, Tone, pass_move};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::game::{Game, Overlay};
use super::keys::{Key, PAGE_DOWN, PAGE_UP};
use super::page::{Flow, Page};
use super::{game_view, help};
use crate::play::saves::Saves;

const MAX_TYPED: usize = 200;
/// How far a page key scrolls the story.
const STORY_PAGE: usize = 10;

fn steer(game: &mut Game, key: Key) -> Option<Command> {
    let (has_won, count) = (game.session.win().is_some(), game.actions.len());
    let has_diagonals = matches!(game.controls(), Controls::Steered { diagonals: true, .. });
    let play = |word: &str| Command::Play(vec![word.to_owned()]);
    Some(match key {
        Key::Arrow(way) if has_diagonals || !way.is_diagonal() => play(way.word()),
        Key::Char(' ' | '5' | '.') => play(pass_move(&game.session)?),
        Key::Enter | Key::Char('n') if has_won => Command::Next,
        Key::Enter => {
            let word = game.actions.get(game.action.unwrap_or(0))?;
            if let Some(warning) = game.session.early_finish(word).filter(|_| game.action.is_none()) {
                game.message = Some(Tone::Refusal.note(format!("{warning} To stop here, press Tab and then Enter.")));
                return None;
            }
            play(word)
        }
        Key::Char('u' | 'z') | Key::Backspace => Command::Jump(Jump::Undo),
        Key::Char('y') => Command::Jump(Jump::Redo),
        Key::Char('r') => Command::Jump(Jump::Restart),
        Key::Char('h') => Command::Hint,
        Key::Char('p') => Command::Solve,
        Key::Char('?') => Command::Help,
        Key::Char('m') | Key::Escape => Command::Menu,
        Key::Char('q') => Command::Quit,
        Key::Tab | Key::BackTab if count > 0 => {
            let step = if key == Key::Tab { 1 } else { count - 1 };
            game.action = Some(game.action.map_or(0, |action| (action + step) % count));
            return None;
        }
        _ => {
            game.board.adjust(key, &game.scene);
            return None;
        }
    })
}

fn type_key(game: &mut Game, key: Key) -> Option<Command> {
    let line = match key {
        PAGE_UP | PAGE_DOWN => {
            let step = if key == PAGE_UP { usize::saturating_add } else { usize::saturating_sub };
            game.story_scroll = step(game.story_scroll, STORY_PAGE);
            return None;
        }
        Key::Char('?') if game.typed.is_empty() => return Some(Command::Help),
        Key::Escape if game.typed.is_empty() => return Some(Command::Menu),
        Key::Enter if game.typed.trim().is_empty() => return game.session.win().map(|_| Command::Next),
        Key::Enter => std::mem::take(&mut game.typed),
        Key::Arrow(way) if game.typed.is_empty() && !way.is_diagonal() => way.name().to_owned(),
        _ => {
            let is_for_view = game.typed.is_empty() && matches!(key, Key::Char('+' | '-' | '=' | '<' | '>'));
            let key = if key == Key::Escape { Key::ClearLine } else { key };
            if is_for_view || !key.edit(&mut game.typed, MAX_TYPED) {
                game.board.adjust(key, &game.scene);
            }
            return None;
        }
    };
    game.echo(&line);
    Some(Command::parse(&line, &mut game.session))
}

impl Page for Game {
    fn draw(&mut self, screen: &mut Buffer) -> Option<Position> {
        if let Some(Overlay::Help(scroll)) = &mut self.overlay {
            help::draw(screen, &self.session, &self.scene, scroll);
            return None;
        }
        game_view::draw(self, screen)
    }

    fn press(&mut self, key: Key, saves: &mut Saves) -> Option<Flow> {
        let command = match (self.overlay, key.as_control()) {
            (Some(_), Key::Char('q')) => Command::Quit,
            (Some(Overlay::Help(scroll)), key) => {
                self.overlay = help::scrolled(scroll, key).map(Overlay::Help);
                return None;
            }
            (Some(Overlay::Offer), key @ (Key::Enter | Key::Char('y' | ' ' | 'n' | 'r'))) => {
                self.overlay = None;
                matches!(key, Key::Char('n' | 'r')).then_some(Command::Jump(Jump::Restart))?
            }
            (Some(Overlay::Offer), key) => matches!(key, Key::Char('m') | Key::Escape).then_some(Command::Menu)?,
            (None, Key::Escape) if self.solver.take().is_some() => return None,
            (None, _) if self.is_typed() => type_key(self, key)?,
            (None, key) => steer(self, key)?,
        };
        self.execute(command, saves)
    }

    fn is_busy(&self) -> bool {
        self.par_job.is_some() || self.solver.is_some()
    }

    fn tick(&mut self, saves: &mut Saves) -> Option<Flow> {
        self.poll(saves);
        None
    }

    fn leave(&mut self, saves: &mut Saves) -> bool {
        saves.store(&self.session)
    }
}
