//! A position as the data that the page shows. `page/board.ts` has the types.

use std::collections::HashSet;

use gridwright_core::Session;
use gridwright_core::game::{Anchor, Controls, Piece, Rgb, Scene, StatusLine, Stroke};
use gridwright_core::grid::Direction;
use gridwright_core::session::{Note, Tone, is_typed, pass_move};
use gridwright_formats::render::pixels::{cell_rect, cell_size, picture_rect};
use serde_json::{Value, json};

/// How many kinds of thing the legend shows.
const MAX_LEGEND: usize = 24;

pub(super) fn about(session: &Session) -> Value {
    let about = session.level().kind().about;
    json!({
        "summary": about.summary, "rules": about.rules, "typed": is_typed(session), "pass": pass_move(session),
        "diagonals": matches!(about.controls, Controls::Steered { diagonals: true, .. }),
        "cell": cell_size(about.look).width,
    })
}

pub(super) fn position(session: &Session, scene: &Scene) -> Value {
    let (history, picture) = (session.history(), picture_rect(scene.look, scene.ground.size()));
    let line = |line: &StatusLine| json!({ "label": line.label, "value": line.value, "colour": line.colour.map(|Rgb(r, g, b)| [r, g, b]) });
    let possible = |word: String| {
        let is_direction = Direction::parse(&word).is_some();
        let warning = if is_direction { None } else { session.early_finish(&word) };
        json!({ "label": session.level().move_label(&word), "word": word, "direction": is_direction, "warning": warning })
    };
    // The first piece of a room is the room itself.
    let here = scene.pieces.iter().filter(|piece| Some(piece.at) == scene.focus).skip(1);
    json!({
        "status": history.status().word(), "moves": session.position(), "score": history.score(),
        "width": picture.width, "height": picture.height, "fogged": scene.fogged,
        "focus": scene.focus.map(|at| cell_rect(scene.look, at).centre()).map(|at| [at.x, at.y]),
        "floor": scene.floor(), "floorName": (scene.floors().count() > 1).then_some(&scene.floor_name),
        "panel": Value::from_iter(scene.status.iter().map(line)),
        "possible": Value::from_iter(history.possible_moves().into_iter().map(possible)),
        "story": history.story(),
        "here": Vec::from_iter(here.filter_map(|piece| piece.label.as_ref())),
        "legend": legend(scene),
        "outcome": session.outcome().map(|notice| notice.headline),
    })
}

/// A piece of each name in sight, but for those whose picture is their name.
fn legend(scene: &Scene) -> Value {
    let is_word = |stroke: &Stroke| matches!(stroke, Stroke::Text { anchor: Anchor::Centre, .. });
    let mut named = HashSet::new();
    let is_listed = |(_, piece): &(usize, &Piece)| {
        let sprite = &piece.sprite;
        scene.shows(piece.at) && !sprite.strokes.iter().any(is_word) && named.insert(sprite.name.clone())
    };
    let mut pieces = Vec::from_iter(scene.pieces.iter().enumerate().rev().filter(is_listed).take(MAX_LEGEND));
    pieces.sort_by_key(|(_, piece)| &piece.sprite.name);
    pieces.iter().map(|(index, piece)| json!({ "name": piece.sprite.name, "piece": index })).collect()
}

pub(super) fn note(note: &Note) -> Value {
    let tone = match note.tone {
        Tone::Milestone => "milestone",
        Tone::Refusal => "refusal",
        Tone::Aside => "aside",
        _ => "plain",
    };
    json!({ "tone": tone, "text": note.text })
}
