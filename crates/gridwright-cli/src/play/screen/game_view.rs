//! How the page of a game is laid out: a map and a panel if it is steered, a story and a map if it is typed.

use gridwright::game::{Controls, Look};
use gridwright::{Status, Win};
use gridwright_core::error::plural;
use gridwright_core::session::{Note, Tone};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::Line;

use super::game::{Game, Overlay, Solver};
use super::panel;
use super::theme::{self, ACCENT, ADVICE, BAD, FAINT, GOOD, Lines, Place, TEXT, hang, key_line, line, span, wrap};
use crate::play::playlist::title;

/// How many of the moves that have no key are listed at once.
const MAX_ACTIONS: u16 = 4;

pub(super) fn draw(game: &mut Game, screen: &mut Buffer) -> Option<Position> {
    let level = game.session.level();
    let body = theme::frame(screen, &[level.game(), title(level)], &counters(game), &keys(game));
    let cursor = game.is_typed().then(|| draw_typed(game, screen, body));
    if cursor.is_none() {
        draw_steered(game, screen, body);
    }
    if game.overlay == Some(Overlay::Offer) {
        let played = plural(game.session.position(), "move");
        let mut lines =
            vec![line("Go on with your saved game?", ACCENT), line(format!("You have made {played}."), TEXT)];
        lines.extend([Line::default(), key_line(&[("Enter", "go on"), ("n", "start over")])]);
        theme::banner(screen, body, Place::Middle, ACCENT, lines);
        return None;
    }
    cursor
}

fn counters(game: &Game) -> String {
    let (history, par) = (game.session.history(), game.session.par());
    let (moves, caveat) = (history.moves().len(), game.session.par_caveat());
    match (history.score(), par) {
        (Some(score), Some(Win { moves: par_moves, score: Some(par), .. })) => {
            format!("Score {score} (par {par}{caveat}) · Moves {moves} (par {par_moves})")
        }
        (Some(score), _) => format!("Score {score} · Moves {moves}"),
        (None, Some(par)) => format!("Moves {moves} · Par {}{caveat}", par.moves),
        (None, None) => format!("Moves {moves}"),
    }
}

fn keys(game: &Game) -> Vec<(&'static str, &'static str)> {
    let Controls::Steered { diagonals, pass } = game.controls() else {
        let words = ["look", "undo", "hint", "restart", "menu", "help", "quit"];
        return [("←↑↓→", "walk, or type a command:")].into_iter().chain(words.map(|word| (word, ""))).collect();
    };
    let mut keys = Vec::new();
    if game.session.history().status() == Status::Playing {
        keys.push(("←↑↓→", "move"));
        keys.extend([("7", "↖"), ("9", "↗"), ("1", "↙"), ("3", "↘")].into_iter().filter(|_| diagonals));
        keys.extend(pass.map(|pass| ("Space", pass)));
    }
    keys.extend([("u", "undo"), ("h", "hint"), ("r", "restart"), ("y", "redo"), ("m", "menu"), ("+-", "zoom")]);
    keys.extend([("?", "help"), ("q", "quit")]);
    keys
}

/// What the solver is doing, if anything.
fn activity(game: &Game) -> Option<Line<'static>> {
    let left = game.session.timeline_len() - game.session.position();
    let text = match game.solver.as_ref()? {
        Solver::Thinking { job, .. } => format!("{} Thinking. Esc stops.", job.spinner()),
        Solver::Playing(_) => format!("The solver is playing: {left} to go. Esc stops."),
    };
    Some(line(text, ADVICE))
}

/// The lines that end a game.
fn ending(game: &Game, width: u16) -> Option<Lines> {
    let (outcome, has_won) = (game.session.outcome()?, game.session.win().is_some());
    let mut lines = wrap(&outcome.headline, width, if has_won { GOOD } else { BAD });
    match &game.par_job {
        Some(job) if has_won => lines.push(line(format!("{} Looking for the best.", job.spinner()), FAINT)),
        _ if outcome.detail.is_empty() => {}
        _ => lines.extend(wrap(&outcome.detail, width, TEXT)),
    }
    let keys = match (has_won, game.is_typed()) {
        (true, _) => [("Enter", "next level"), ("Esc", "menu")],
        (false, true) => [("undo", "or"), ("restart", "")],
        (false, false) => [("u", "undo"), ("r", "restart")],
    };
    lines.push(key_line(&keys));
    Some(lines)
}

fn draw_steered(game: &mut Game, screen: &mut Buffer, body: Rect) {
    let message = game.message.as_ref().map(|note| wrap(&note.text, body.width - 2, theme::note_style(note)));
    let message = activity(game).map(|line| vec![line]).or(message).unwrap_or_default();
    // The map is laid out as if the message had one row, so that a longer one does not make it jump.
    let upper = Rect { height: body.height - 1, ..body };
    let side_width = panel::width(body.width);
    let beside = Rect { width: upper.width.saturating_sub(side_width + 3), ..upper };
    let above = Rect { height: upper.height.saturating_sub(panel::STRIP_ROWS), ..upper };
    // A board of words can only be played if all of it can be read, so the panel gives way to it.
    let is_wide = game.scene.look == Look::Board && !game.board.fits(beside) && game.board.fits(above);
    let map = if is_wide {
        panel::draw_strip(screen, Rect { y: above.bottom(), height: panel::STRIP_ROWS, ..upper }, &game.scene);
        above
    } else {
        let (map, side) = theme::side_column(screen, upper, side_width);
        panel::draw(screen, side, &game.scene, actions(game, side.width), &game.log);
        map
    };
    game.board.draw(screen, map, &game.scene);
    let rest = theme::foot(screen, body, &message);
    if let Some(lines) = ending(game, map.width.saturating_sub(4)) {
        let place = if game.board.is_focus_low() { Place::Top } else { Place::Bottom };
        let rim = if game.session.history().status() == Status::Won { GOOD } else { BAD };
        theme::banner(screen, Rect { height: rest.height, ..map }, place, rim, lines);
    }
}

fn actions(game: &Game, width: u16) -> Lines {
    let first = theme::scroll_to(game.action.unwrap_or(0), game.actions.len(), MAX_ACTIONS);
    let mut lines = Vec::new();
    for (index, word) in game.actions.iter().enumerate().skip(first).take(MAX_ACTIONS.into()) {
        let (mark, style) = if Some(index) == game.action { ("› ", ACCENT) } else { ("  ", TEXT) };
        lines.extend(hang(span(mark, ACCENT), &game.session.level().move_label(word), width, style));
    }
    let keys = [("Enter", "do it"), ("Tab", "next")];
    let keys = if game.action.is_some() { &keys[..game.actions.len().min(2)] } else { &[("Tab", "choose")] };
    lines.extend((!lines.is_empty()).then(|| key_line(keys)));
    lines
}

/// Gives the place of the cursor.
fn draw_typed(game: &mut Game, screen: &mut Buffer, body: Rect) -> Position {
    let (left, side) = theme::side_column(screen, body, body.width * 9 / 20 - 1);
    let mut status = panel::status(&game.scene, side.width);
    panel::shorten(&mut status, usize::from(side.height / 3));
    let map = Rect { height: side.height.saturating_sub(status.len() as u16), ..side };
    game.board.draw(screen, map, &game.scene);
    theme::put(screen, Rect { y: map.bottom(), height: side.height - map.height, ..side }, &status);

    let story = left.inner(Margin::new(1, 0));
    let mut prompt = Line::from(vec![span("> ", ACCENT), span(&game.typed, theme::STRONG)]);
    for (cut, _) in game.typed.char_indices() {
        if prompt.width() >= story.width.into() {
            prompt.spans[1] = span(&game.typed[cut..], theme::STRONG);
        }
    }
    let mut last = Vec::from_iter(
        ending(game, story.width).into_iter().flat_map(|lines| [vec![Line::default()], lines]).flatten(),
    );
    last.extend([activity(game).unwrap_or_default(), prompt.clone()]);
    last.drain(..last.len().saturating_sub(story.height.into()));
    let rows = usize::from(story.height) - last.len();
    let mut lines = panel::tail(&game.log, rows + game.story_scroll, |_, note| paragraph(note, story.width));
    game.story_scroll = lines.len().saturating_sub(rows);
    lines.truncate(rows);
    lines.extend(last);
    theme::put(screen, story, &lines);
    Position::new(story.x + prompt.width() as u16, story.y + lines.len() as u16 - 1)
}

fn paragraph(note: &Note, width: u16) -> Lines {
    match note.tone {
        Tone::Echo => {
            [vec![Line::default()], hang(span("> ", FAINT), &note.text, width, theme::note_style(note))].concat()
        }
        Tone::Aside => [wrap(&note.text, width, theme::note_style(note)), vec![Line::default()]].concat(),
        // What is no sentence is a heading.
        Tone::Plain
            if note.text.ends_with(char::is_alphanumeric)
                && note.text.len() <= width.into()
                && !note.text.contains('\n') =>
        {
            wrap(&note.text, width, theme::HEADING)
        }
        _ => wrap(&note.text, width, theme::note_style(note)),
    }
}
