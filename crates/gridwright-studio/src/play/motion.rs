//! Smooth movement: which piece of a new scene came from where.
//!
//! Scenes give pieces no identity, so it is inferred. A piece that is new to its cell is traced back, along a line
//! of its like, to a cell that such a piece has left; that is how a row of pushed rocks all slide.

use std::collections::{HashMap, HashSet};

use eframe::egui::{Vec2, vec2};
use gridwright::game::{Piece, Rgb, Scene};
use gridwright::grid::{Direction, Pos};

/// For each piece of `after`, the cells from where it is to where it was.
pub(super) fn slides(before: &Scene, after: &Scene) -> Vec<Vec2> {
    let (were, are) = (places(before), places(after));
    let stride = before.focus.zip(after.focus).and_then(|(from, to)| to.direction_to(from));
    let mut left: HashSet<_> = were.difference(&are).copied().collect();
    let mut came_from = HashMap::new();
    let arrivals = after.pieces.iter().map(|piece| (piece.at, identity(piece))).filter(|place| !were.contains(place));
    for (at, sort) in arrivals {
        for way in stride.into_iter().chain(Direction::CARDINAL).chain(Direction::ALL) {
            let behind = std::iter::successors(Some(at.step(way)), |cell| Some(cell.step(way)));
            let row: Vec<Pos> = behind.take_while(|&cell| were.contains(&(cell, sort))).collect();
            if let Some(end) = row.iter().position(|&cell| left.remove(&(cell, sort))) {
                came_from.extend(row[..end].iter().chain([&at]).map(|&cell| ((cell, sort), way)));
                break;
            }
        }
    }
    let slide = |way: Direction| vec2(way.offset().0 as f32, way.offset().1 as f32);
    let slides = after.pieces.iter().map(|piece| came_from.get(&(piece.at, identity(piece))));
    slides.map(|way| way.copied().map_or(Vec2::ZERO, slide)).collect()
}

fn places(scene: &Scene) -> HashSet<(Pos, (&str, Rgb))> {
    scene.pieces.iter().map(|piece| (piece.at, identity(piece))).collect()
}

/// What stays the same while a piece moves. The rest of its name may say which way it faces.
fn identity(piece: &Piece) -> (&str, Rgb) {
    (piece.sprite.name.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default(), piece.sprite.colour)
}

#[cfg(test)]
mod tests {
    use gridwright::Level;

    use super::*;

    /// The pieces that slide in a move, each with its cell and the way back to where it was.
    fn sliding(map: &str, word: &str) -> Vec<String> {
        let mut history = gridwright_core::History::new(Level::from_map("words", map).unwrap().into());
        let before = history.scene();
        history.play(word).unwrap();
        let after = history.scene();
        let moved = after.pieces.iter().zip(slides(&before, &after)).filter(|(_, slide)| slide.length() > 0.0);
        let mut sliding: Vec<_> = moved.map(|(piece, slide)| format!("{} {} {}", piece.at, slide.x, slide.y)).collect();
        sliding.sort();
        sliding
    }

    #[test]
    fn a_pushed_row_of_like_things_all_slides_and_nothing_else_does() {
        let map = "BABA IS YOU . .\nROCK IS PUSH . rock\nbaba rock rock . rock";
        assert_eq!(sliding(map, "e"), ["[1, 2] -1 0", "[2, 2] -1 0", "[3, 2] -1 0"]);
    }

    #[test]
    fn a_piece_slides_even_as_it_turns() {
        assert_eq!(sliding("BABA IS YOU\nbaba . .\n. . .", "s"), ["[0, 2] 0 -1"]);
    }
}
