//! Keys, and the directions that they stand for.

use gridwright::grid::Direction;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// A key press, with the ways that terminals have of sending the same one made alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Char(char),
    /// An arrow, or a corner of the number pad when its lock is off: Page Up is northeast.
    Arrow(Direction),
    ShiftArrow(Direction),
    Enter,
    Escape,
    Backspace,
    ClearLine,
    Tab,
    BackTab,
}

pub(super) const UP: Key = Key::Arrow(Direction::North);
pub(super) const DOWN: Key = Key::Arrow(Direction::South);
pub(super) const LEFT: Key = Key::Arrow(Direction::West);
pub(super) const RIGHT: Key = Key::Arrow(Direction::East);
pub(super) const PAGE_UP: Key = Key::Arrow(Direction::NorthEast);
pub(super) const PAGE_DOWN: Key = Key::Arrow(Direction::SouthEast);

/// The number pad's digit for each direction, clockwise from north.
const PAD: [char; 8] = ['8', '9', '6', '3', '2', '1', '4', '7'];

impl Key {
    pub(super) fn of(event: KeyEvent) -> Option<Self> {
        let arrow = if event.modifiers.contains(KeyModifiers::SHIFT) { Self::ShiftArrow } else { Self::Arrow };
        Some(match event.code {
            KeyCode::Char(letter) if event.modifiers == KeyModifiers::CONTROL => match letter {
                'j' | 'm' => Self::Enter,
                'h' => Self::Backspace,
                'u' | 'w' => Self::ClearLine,
                _ => return None,
            },
            KeyCode::Char(symbol) => Self::Char(symbol),
            KeyCode::Up => arrow(Direction::North),
            KeyCode::PageUp => arrow(Direction::NorthEast),
            KeyCode::Right => arrow(Direction::East),
            KeyCode::PageDown => arrow(Direction::SouthEast),
            KeyCode::Down => arrow(Direction::South),
            KeyCode::End => arrow(Direction::SouthWest),
            KeyCode::Left => arrow(Direction::West),
            KeyCode::Home => arrow(Direction::NorthWest),
            KeyCode::KeypadBegin => Self::Char('5'),
            KeyCode::F(1) => Self::Char('?'),
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Escape,
            KeyCode::Backspace | KeyCode::Delete => Self::Backspace,
            KeyCode::Tab => Self::Tab,
            KeyCode::BackTab => Self::BackTab,
            _ => return None,
        })
    }

    /// The key where nothing is being typed: letters are small, and WASD and the number pad are arrows.
    pub(super) fn as_control(self) -> Self {
        let Self::Char(symbol) = self else { return self };
        let symbol = symbol.to_ascii_lowercase();
        let letter = "wdsa".find(symbol).map(|index| Direction::CARDINAL[index]);
        let digit = PAD.iter().position(|&digit| digit == symbol).map(|index| Direction::ALL[index]);
        letter.or(digit).map_or(Self::Char(symbol), Self::Arrow)
    }

    /// Types this key into a line of at most `max_length` characters. Gives `false` if it is not a key for typing.
    pub(super) fn edit(self, line: &mut String, max_length: usize) -> bool {
        match self {
            Self::Char(symbol) => line.extend((line.chars().count() < max_length).then_some(symbol)),
            Self::Backspace => drop(line.pop()),
            Self::ClearLine => line.clear(),
            _ => return false,
        }
        true
    }
}

/// The key to press for a direction.
pub(super) fn key_for(way: Direction) -> String {
    let key = if way.is_diagonal() { PAD[way as usize] } else { gridwright_formats::render::cells::arrow(way) };
    key.to_string()
}
