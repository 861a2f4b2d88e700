//! Which pieces slide. Nothing in the accessibility tree shows it, so the module is tested on its own.

#[path = "../../src/play/motion.rs"]
mod subject;

use gridwright::Level;

/// The pieces that slide in a move, each with its cell and the way back to where it was.
fn sliding(map: &str, word: &str) -> Vec<String> {
    let mut history = gridwright_core::History::new(Level::from_map("words", map).unwrap().into());
    let before = history.scene();
    history.play(word).unwrap();
    let after = history.scene();
    let moved = after.pieces.iter().zip(subject::slides(&before, &after)).filter(|(_, slide)| slide.length() > 0.0);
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
