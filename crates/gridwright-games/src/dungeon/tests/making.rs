//! The maker, over seeds, terrains and options.

use std::ops::Range;

use super::promises::{Counts, Map};
use crate::dungeon::{Dungeon, Tile};
use crate::testing::{explore, make, make_on, quick_and_long};
use gridwright_core::grid::{BitGrid, Pos, Size};
use gridwright_core::{ErrorKind, Made, Rules};

const DEFAULTS: Counts = [3, 2, 2];

fn arguments(flags: &str, [locks, small_keys, ledges]: Counts) -> String {
    format!("dungeon {flags} --locks {locks} --small-keys {small_keys} --ledges {ledges}")
}

/// Checks the map's promises, and gives the dungeon.
fn keeping_promises(made: &Made, counts: Counts) -> &Dungeon {
    let dungeon = made.level.as_game().unwrap();
    assert_eq!(Map::of(dungeon).check_promises(counts), Ok(()), "{:?}", made.level.recipe());
    dungeon
}

/// Checks the promises too that need a visit to every state.
fn make_checked(flags: &str, counts: Counts, seed: i64) -> Made {
    let made = make(&arguments(flags, counts), seed).unwrap_or_else(|error| panic!("{flags} --seed {seed}: {error}"));
    let dungeon = keeping_promises(&made, counts);
    let states = explore(dungeon, &dungeon.start(), u64::MAX);
    assert!(made.optimal && states.iter().all(|state| state.to_win.is_some()), "{flags} --seed {seed}");
    assert_eq!(states[0].to_win, made.level.solution().map(|moves| moves.len() as u32), "{flags} --seed {seed}");
    made
}

fn default_levels_keep_every_promise(seeds: Range<i64>) {
    for seed in seeds {
        let stretch = Map::of(make_checked("", DEFAULTS, seed).level.as_game().unwrap()).longest_unlocked_stretch();
        assert!(stretch <= 67, "seed {seed} has no door on {stretch}% of its way");
    }
}

quick_and_long!(default_levels_keep_every_promise, (-5..15), (0..10_000));

fn other_recipes_keep_every_promise(seeds: Range<i64>) {
    let recipes = [
        ("--terrain halls", DEFAULTS),
        ("--terrain grow", DEFAULTS),
        ("--size 20x15", DEFAULTS),
        ("--size 24x16 --terrain halls", DEFAULTS),
        ("--size 10x8 --terrain grow", DEFAULTS),
        ("--size 12x8", [1, 0, 0]),
        ("--size 150x9", DEFAULTS),
        ("--size 40x25 --fill 0", DEFAULTS),
        ("--size 40x25 --fill 55 --connect keep", DEFAULTS),
        ("--size 40x25 --steps 0", DEFAULTS),
        ("--size 40x25", [0, 0, 0]),
        ("--size 40x25", [0, 5, 6]),
        ("", [8, 6, 8]),
        ("--terrain halls", [8, 4, 4]),
    ];
    for (flags, counts) in recipes {
        seeds.clone().for_each(|seed| drop(make_checked(flags, counts, seed)));
    }
}

quick_and_long!(other_recipes_keep_every_promise, (0..2), (2..150));

#[test]
#[ignore = "long"]
fn the_most_of_everything_can_be_asked_for() {
    keeping_promises(&make(&arguments("--size 400x300", [8, 64, 256]), 1).unwrap(), [8, 64, 256]);
}

#[test]
fn a_long_solution_can_be_asked_for() {
    assert!((0..3).all(|seed| make_checked("--min-moves 700", DEFAULTS, seed).level.solution().unwrap().len() >= 700));
}

#[test]
fn every_change_to_own_terrain_is_reported() {
    // No border, a wall that parts the floor, and pillars that touch at their corners.
    let walls = BitGrid::from_fn(Size::new(40, 24), |at| at.x == 20 || (at.x % 7 == at.y % 5 && at.y % 5 < 2));
    for seed in 0..5 {
        let made = make_on(&walls, "dungeon", seed).unwrap();
        let dungeon = keeping_promises(&made, DEFAULTS);
        let differs = |&at: &Pos| walls.is_wall(at) != (dungeon.tile(at) == Tile::Wall);
        assert_eq!(made.changed_cells, walls.size().cells().filter(differs).collect::<Vec<_>>());
        assert!(made.changed_cells.len() < 40 * 24 / 2, "{} cells changed", made.changed_cells.len());
    }
}

#[test]
fn what_cannot_be_made_is_said_with_its_cause() {
    let made = |flags, counts| make(&arguments(flags, counts), 0);
    for (result, kind, cause) in [
        (made("--size 6x6", [5, 2, 2]), ErrorKind::Input, "need 18 cells"),
        (made("--size 1x1", [0, 0, 0]), ErrorKind::Input, "need 2 cells"),
        (made("--size 6x6", [5, 0, 0]), ErrorKind::NoLevel, "too little floor"),
        (made("--size 9x3", [0, 0, 1]), ErrorKind::NoLevel, "ledge"),
        (made("--size 8x8 --min-moves 35", [0, 0, 0]), ErrorKind::NoLevel, "option `min-moves` is 35"),
        (made("--min-moves 900000", DEFAULTS), ErrorKind::Input, "option `min-moves` 900000"),
        (made("--terrain grow --size 3000x9", DEFAULTS), ErrorKind::Input, "at most 2048x2048"),
        (make_on(&BitGrid::filled(Size::new(9, 9)), "dungeon", 0), ErrorKind::Input, "0 floor cells"),
    ] {
        let error = result.unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{:?}: {error}", error.kind());
    }
}
