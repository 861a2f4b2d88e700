//! Scenes, sprites and the palette.

use std::collections::HashSet;

use super::level;
use crate::words::Words;
use gridwright_core::game::{Edit, Game, Stroke};

#[test]
fn only_the_words_of_rules_are_lit() {
    let level = level("BABA IS YOU WIN\nIS . . .\nIS . . .");
    let scene = level.scene(&level.start);
    let lit: Vec<_> = scene.pieces.iter().map(|piece| (piece.sprite.name.as_str(), piece.sprite.solid)).collect();
    assert_eq!(lit, [("BABA", true), ("IS", true), ("YOU", true), ("WIN", false), ("IS", false), ("IS", false)]);
    assert_ne!(scene.pieces[1].sprite.strokes[0], scene.pieces[4].sprite.strokes[0], "they differ in more than colour");
}

#[test]
fn a_long_sentence_is_lit_as_far_as_it_counts() {
    let level = level("AND NOT BABA AND ROCK IS NOT WIN AND PUSH AND NOT");
    let lit = Vec::from_iter(level.scene(&level.start).pieces.iter().map(|piece| u8::from(piece.sprite.solid)));
    assert_eq!(lit, [0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0]);
}

#[test]
fn a_stack_is_drawn_with_the_ground_lowest_and_you_highest() {
    let level = level("ROCK IS YOU\nrock+WIN+keke+flag+grass . .");
    let scene = level.scene(&level.start);
    let stack: Vec<_> = scene.pieces.iter().filter(|piece| piece.at.y == 1).map(|piece| &piece.sprite.name).collect();
    assert_eq!(stack, ["grass", "flag", "keke", "WIN", "rock"]);
}

#[test]
fn every_brush_looks_different_in_pixels_and_in_a_terminal() {
    let palette = Words::palette(&level("dragon DRAGON").draft());
    let sprites: Vec<_> = palette.iter().map(|brush| Words::sprite(&brush.thing)).collect();
    assert!(palette.iter().any(|brush| brush.label == "dragon"));
    assert_eq!(sprites.iter().map(|sprite| &sprite.glyph).collect::<HashSet<_>>().len(), sprites.len());
    assert_eq!(sprites.iter().map(|sprite| &sprite.abbreviation).collect::<HashSet<_>>().len(), sprites.len());
    assert_eq!(sprites.iter().map(|sprite| &sprite.strokes).collect::<HashSet<_>>().len(), sprites.len());
    for stroke in sprites.iter().flat_map(|sprite| &sprite.strokes) {
        if let Stroke::Art { rows, .. } = stroke {
            assert_eq!(rows.split_whitespace().map(str::len).collect::<Vec<_>>(), [16; 16]);
        }
    }
}
