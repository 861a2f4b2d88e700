//! What each key asks for. The rules see only moves.

use eframe::egui::{Event, Key, Modifiers, Ui};
use gridwright::grid::Direction;
use gridwright_core::session::Jump;

#[derive(Clone, Copy)]
pub(super) enum Press {
    Step(Direction),
    Pass,
    /// One of the moves that are offered as a list, from 0.
    Listed(usize),
    Jump(Jump),
    Hint,
}

/// Takes this frame's presses, in order. While the player `types`, only the arrows and the chords are taken.
pub(super) fn take_presses(ui: &Ui, types: bool) -> Vec<Press> {
    let press = |event: &Event| {
        let Event::Key { key, modifiers, pressed: true, .. } = *event else { return None };
        let is_arrow = matches!(key, Key::ArrowUp | Key::ArrowRight | Key::ArrowDown | Key::ArrowLeft);
        meaning(key, modifiers).filter(|_| !types || is_arrow || modifiers.command)
    };
    ui.input_mut(|input| {
        input.events.extract_if(.., |event| press(event).is_some()).filter_map(|event| press(&event)).collect()
    })
}

fn meaning(key: Key, modifiers: Modifiers) -> Option<Press> {
    Some(match key {
        Key::Z if modifiers.command && modifiers.shift => Press::Jump(Jump::Redo),
        Key::Z if modifiers.command => Press::Jump(Jump::Undo),
        Key::Y => Press::Jump(Jump::Redo),
        _ if modifiers.command || modifiers.alt => return None,
        Key::ArrowUp | Key::W => Press::Step(Direction::North),
        Key::ArrowRight | Key::D => Press::Step(Direction::East),
        Key::ArrowDown | Key::S => Press::Step(Direction::South),
        Key::ArrowLeft | Key::A => Press::Step(Direction::West),
        Key::Home | Key::Q => Press::Step(Direction::NorthWest),
        Key::PageUp | Key::E => Press::Step(Direction::NorthEast),
        Key::End | Key::Z => Press::Step(Direction::SouthWest),
        Key::PageDown | Key::C => Press::Step(Direction::SouthEast),
        Key::Space => Press::Pass,
        Key::U | Key::Backspace => Press::Jump(Jump::Undo),
        Key::R => Press::Jump(Jump::Restart),
        Key::H => Press::Hint,
        _ => Press::Listed(key.name().parse::<usize>().ok()?.checked_sub(1)?),
    })
}
