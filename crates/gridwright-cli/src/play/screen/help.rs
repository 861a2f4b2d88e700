//! The rules and the keys, and under them all that the panel may have had no room for.

use gridwright::Session;
use gridwright::game::{Controls, Look, Scene};
use ratatui::buffer::Buffer;
use ratatui::layout::Margin;
use ratatui::text::Line;

use super::keys::{DOWN, Key, PAGE_DOWN, PAGE_UP, UP};
use super::panel::{self, heading};
use super::theme::{self, ACCENT, FAINT, Lines, TEXT, glyph, hang, line, span, wrap};
use crate::play::settings::COMMANDS;
use crate::play::visible::nearest_pieces;

const MAX_LISTED: usize = 1000;
/// Longer lines are hard to read.
const MAX_WIDTH: u16 = 100;
const PAGE_ROWS: usize = 10;
/// The room for a key, and for what it does, when keys are listed side by side.
const KEY_COLUMNS: (usize, usize) = (14, 24);

/// The scroll after a key, or `None` if the key closes the help.
pub(super) fn scrolled(scroll: usize, key: Key) -> Option<usize> {
    match key {
        UP => Some(scroll.saturating_sub(1)),
        DOWN => Some(scroll + 1),
        PAGE_UP => Some(scroll.saturating_sub(PAGE_ROWS)),
        PAGE_DOWN => Some(scroll + PAGE_ROWS),
        _ => None,
    }
}

pub(super) fn draw(screen: &mut Buffer, session: &Session, scene: &Scene, scroll: &mut usize) {
    let (about, width) = (session.level().kind().about, (screen.area.width - 2).min(MAX_WIDTH));
    let mut lines = vec![heading("Rules", width)];
    lines.extend(about.rules.iter().flat_map(|paragraph| hang(span("• ", FAINT), paragraph, width, TEXT)));
    lines.extend([Line::default(), heading("Keys", width)]);
    lines.extend(keys(about.controls, scene.floors().count() > 1, width));
    lines.extend([Line::default(), heading("Now", width)]);
    lines.extend(panel::status(scene, width));
    if scene.look == Look::Nodes {
        lines.extend(wrap("You have been to the places in [square brackets]. A + hides more things.", width, TEXT));
    }
    let (pieces, left_out) = nearest_pieces(scene, MAX_LISTED);
    for (piece, sentence) in pieces {
        let glyph = glyph(&piece.sprite);
        let gap = span(" ".repeat(3_usize.saturating_sub(glyph.width())), TEXT);
        lines.push(Line::from(vec![glyph, gap, span(sentence, TEXT)]));
    }
    lines.extend((left_out > 0).then(|| line(format!("And {left_out} more, further off."), FAINT)));

    let hidden = lines.len().saturating_sub(usize::from(screen.area.height - 2));
    *scroll = hidden.min(*scroll);
    let corner = if *scroll < hidden { "↓ more below" } else { "" };
    let body = theme::frame(screen, &[about.name, "Help"], corner, &[("↑↓", "scroll"), ("Esc", "back"), ("q", "quit")]);
    theme::put(screen, body.inner(Margin::new(1, 0)), &lines[*scroll..]);
}

fn keys(controls: Controls, has_floors: bool, width: u16) -> Lines {
    let head = |key: &str| span(format!("{key:<0$}", KEY_COLUMNS.0), ACCENT);
    let mut view = vec![("+ -", "zoom the map"), ("Shift+arrows", "look round a large map")];
    view.extend(has_floors.then_some(("< >", "look at other floors")));
    let Controls::Steered { diagonals, pass } = controls else {
        let others = [("arrows", "walk"), ("PgUp PgDn", "read back through the story")];
        let all = COMMANDS.iter().chain(&others).chain(&view);
        return all.flat_map(|(key, meaning)| hang(head(key), meaning, width, TEXT)).collect();
    };
    let mut keys = vec![("arrows, WASD", "move"), ("8 4 2 6", "move, on the number pad")];
    keys.extend(diagonals.then_some(("7 9 1 3", "move ↖ ↗ ↙ ↘")));
    keys.extend(pass.map(|pass| ("Space, 5", pass)));
    keys.extend([("u", "undo, without limit"), ("y", "redo"), ("r", "restart; u undoes that")]);
    keys.extend([("h", "hint: the next move"), ("p", "the solver plays on"), ("Tab, Enter", "make a listed move")]);
    keys.extend(view);
    keys.extend([("m, Esc", "menu"), ("q", "keep the game and quit")]);
    let columns = (usize::from(width) / (KEY_COLUMNS.0 + KEY_COLUMNS.1)).max(1);
    let mut lines = vec![Line::default(); keys.len().div_ceil(columns)];
    for (index, (key, meaning)) in keys.into_iter().enumerate() {
        let row = index % lines.len();
        lines[row].extend([head(key), span(format!("{meaning:<0$}", KEY_COLUMNS.1), TEXT)]);
    }
    lines
}
