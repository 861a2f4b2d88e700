//! What a player can see of a scene, as facts and words instead of a picture.

use std::collections::HashSet;

use gridwright::game::{Piece, Scene, StatusLine};
use gridwright::grid::Pos;

/// The status lines, in runs that share a label.
pub(super) fn status_lists(scene: &Scene) -> impl Iterator<Item = &[StatusLine]> {
    scene.status.chunk_by(|one, next| one.label == next.label)
}

/// One piece for each name and glyph in sight, the player first and the rest by name.
pub(super) fn kinds_of_piece(scene: &Scene) -> Vec<&Piece> {
    let mut named = HashSet::new();
    let seen = scene.pieces.iter().rev().filter(|piece| scene.shows(piece.at));
    let mut kinds = Vec::from_iter(seen.filter(|piece| {
        !piece.sprite.glyph.trim().is_empty() && named.insert((&piece.sprite.name, &piece.sprite.glyph))
    }));
    let player = kinds.iter().find(|piece| Some(piece.at) == scene.focus).map(|piece| &piece.sprite.name);
    kinds.sort_by_key(|&piece| (Some(&piece.sprite.name) != player, &piece.sprite.name));
    kinds
}

/// A sentence for each of the `limit` pieces nearest the player, and how many are left out.
pub(super) fn nearest_pieces(scene: &Scene, limit: usize) -> (Vec<(&Piece, String)>, usize) {
    let here = scene.focus.unwrap_or_default();
    let mut pieces: Vec<&Piece> = scene.pieces.iter().filter(|piece| scene.shows(piece.at)).collect();
    pieces.sort_by_key(|piece| piece.at.x.abs_diff(here.x) + piece.at.y.abs_diff(here.y));
    let left_out = pieces.len().saturating_sub(limit);
    let sentence = |piece: &Piece| {
        let label = piece.label.as_ref().map(|label| format!(" ({label})")).unwrap_or_default();
        let place = scene.focus.map_or_else(|| piece.at.to_string(), |here| bearing(here, piece.at));
        format!("{}{label}: {place}", piece.sprite.name)
    };
    (pieces.into_iter().take(limit).map(|piece| (piece, sentence(piece))).collect(), left_out)
}

/// "2 east, 1 south".
fn bearing(from: Pos, to: Pos) -> String {
    let legs = [(to.x - from.x, ["west", "east"]), (to.y - from.y, ["north", "south"])];
    let legs = legs.iter().filter(|(steps, _)| *steps != 0);
    let legs = Vec::from_iter(legs.map(|(steps, ways)| format!("{} {}", steps.abs(), ways[usize::from(*steps > 0)])));
    if legs.is_empty() { "here".to_owned() } else { legs.join(", ") }
}
