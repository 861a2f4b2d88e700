//! The rules, each on a small board before and after.

use super::dungeon;
use crate::dungeon::{Dungeon, Tile};
use gridwright_core::game::{Edit, Event, Rules};
use gridwright_core::grid::{Direction, Pos};

/// Plays moves, of which those after a `!` must be impossible. Gives the board and the kinds of the events.
fn play(rows: &str, moves: &str) -> (String, String) {
    let level = dungeon(rows);
    let (mut state, mut events) = (level.start(), Vec::<Event>::new());
    for word in moves.split_whitespace() {
        let way = Direction::parse(word.trim_start_matches('!')).unwrap();
        assert_eq!(level.step(&mut state, way, &mut events), !word.starts_with('!'), "{word} in {moves}");
    }
    let sign = |at: Pos| match level.tile_in(&state, at) {
        _ if at == state.position() => '@',
        Tile::Start => '.',
        tile => tile.sign(),
    };
    let row = |y| (0..level.size().width as i32).map(|x| sign(Pos::new(x, y))).collect::<String>();
    let board = (0..level.size().height as i32).map(row).collect::<Vec<_>>().join(" ");
    (board, events.iter().map(|event| event.kind).collect::<Vec<_>>().join(" "))
}

#[track_caller]
fn check(before: &str, moves: &str, after: &str, events: &str) {
    assert_eq!(play(before, moves), (after.to_owned(), events.to_owned()));
}

#[test]
fn walls_the_outside_and_diagonals_stop_the_player() {
    check("@# .$", "!e !n !se s", ".# @$", "impossible impossible impossible");
}

#[test]
fn a_coloured_key_is_kept_and_opens_only_its_colour() {
    check("a@AAB$", "!e w e e e !e", "..A@B$", "impossible picked-up door-passed door-passed impossible");
}

#[test]
fn a_small_key_is_taken_once_and_used_up() {
    check("k@KK$", "w e w e e w e !e", "..@K$", "picked-up door-opened impossible");
}

#[test]
fn a_ledge_is_entered_and_left_only_its_own_way() {
    check("@>.$ ....", "e !w !s e !w", ".>@$ ....", "ledge-taken impossible impossible impossible");
    check(".>.$ .@..", "!n", ".>.$ .@..", "impossible");
}

#[test]
fn nothing_moves_after_the_win() {
    check("@$.", "e !e !w", ".@.", "won");
}

#[test]
fn small_keys_past_the_first_64_are_remembered() {
    let (keys, doors, floor) = ("k".repeat(70), "K".repeat(71), ".".repeat(140));
    let (board, _) = play(&format!("@{keys}{doors}$"), &("e ".repeat(140) + "!e"));
    assert_eq!(board, format!("{floor}@K$"));
}

#[test]
fn no_two_tiles_differ_only_in_colour() {
    let draft = dungeon("@$").draft();
    let sprites: Vec<_> = Dungeon::palette(&draft).iter().map(|brush| Dungeon::sprite(&brush.thing)).collect();
    for (index, sprite) in sprites.iter().enumerate() {
        let twin = sprites[..index].iter().find(|other| other.strokes == sprite.strokes || other.glyph == sprite.glyph);
        assert_eq!(twin, None, "{}", sprite.name);
    }
}
