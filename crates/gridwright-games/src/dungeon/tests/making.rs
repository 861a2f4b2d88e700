//! The maker, over seeds, terrains and options.

use std::ops::Range;

use super::promises::{Counts, Map};
use crate::built_in::MakeBuiltIn;

use crate::games::dungeon::{Dungeon, Tile};
use crate::grid::{BitGrid, Pos, Size};
use crate::terrain::Terrain;
use crate::{Control, Error, ErrorKind, Made, Recipe};

const DEFAULTS: Counts = [3, 2, 2];

fn recipe(flags: &str, [locks, small_keys, ledges]: Counts) -> Recipe {
    format!("make dungeon {flags} --locks {locks} --small-keys {small_keys} --ledges {ledges}").parse().unwrap()
}

fn dungeon_of(made: &Made) -> &Dungeon {
    made.level.as_game().unwrap()
}

fn make_keeping_promises(recipe: &Recipe, counts: Counts, seed: i64) -> Made {
    let made = recipe.clone().seed(seed).make(&Control::new());
    let made = made.unwrap_or_else(|error| panic!("{recipe:?} with seed {seed}: {error}"));
    if let Err(fault) = Map::of(dungeon_of(&made)).check_promises(counts) {
        panic!("{fault} in\n{}", made.level.to_toml().unwrap());
    }
    made
}

fn assert_plain_search_agrees(made: &Made) {
    assert!(made.optimal);
    let stored = made.level.solution().unwrap().len() as u32;
    assert_eq!(Map::of(dungeon_of(made)).shortest_if_sound(), Some(stored), "{:?}", made.level.recipe());
}

fn check_default_levels(seeds: Range<i64>) {
    let recipe = Recipe::new("dungeon");
    for seed in seeds {
        let made = make_keeping_promises(&recipe, DEFAULTS, seed);
        assert_plain_search_agrees(&made);
        let stretch = Map::of(dungeon_of(&made)).longest_unlocked_stretch();
        assert!(stretch <= 67, "seed {seed} has no door on {stretch}% of its way");
    }
}

#[test]
fn default_levels_keep_every_promise() {
    check_default_levels(-5..15);
}

#[test]
#[ignore = "long"]
fn ten_thousand_default_levels_keep_every_promise() {
    check_default_levels(0..10_000);
}

fn check_other_recipes(seeds: Range<i64>) {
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
        for seed in seeds.clone() {
            assert_plain_search_agrees(&make_keeping_promises(&recipe(flags, counts), counts, seed));
        }
    }
}

#[test]
fn other_terrains_and_options_keep_every_promise() {
    check_other_recipes(0..2);
}

#[test]
#[ignore = "long"]
fn other_terrains_and_options_keep_every_promise_on_many_seeds() {
    check_other_recipes(2..150);
    make_keeping_promises(&recipe("--size 400x300", [8, 64, 256]), [8, 64, 256], 1);
}

#[test]
fn a_long_solution_can_be_asked_for() {
    for seed in 0..3 {
        let made = make_keeping_promises(&recipe("--min-moves 700", DEFAULTS), DEFAULTS, seed);
        assert!(made.level.solution().unwrap().len() >= 700);
    }
}

#[test]
fn every_change_to_own_terrain_is_reported() {
    // No border, a wall that parts the floor, and pillars that touch at their corners.
    let is_wall = |at: Pos| at.x == 20 || (at.x % 7 == at.y % 5 && at.y % 5 < 2);
    let walls = BitGrid::from_fn(Size::new(40, 24), is_wall);
    let recipe = Recipe::new("dungeon").own_terrain(Terrain::Tiles(walls.clone()), "mine.txt");
    for seed in 0..5 {
        let made = make_keeping_promises(&recipe, DEFAULTS, seed);
        let differs = |&at: &Pos| is_wall(at) != (dungeon_of(&made).tile(at) == Tile::Wall);
        assert_eq!(made.changed_cells, walls.size().cells().filter(differs).collect::<Vec<_>>());
        assert!(made.changed_cells.len() < 40 * 24 / 2, "{} cells changed", made.changed_cells.len());
    }
}

#[test]
fn what_cannot_be_made_is_said_with_its_cause() {
    let refusal = |flags, counts| recipe(flags, counts).make(&Control::new()).unwrap_err();
    let says = |error: Error, kind, words: &str| {
        assert!(error.kind() == kind && error.to_string().contains(words), "{:?}: {error}", error.kind());
    };
    says(refusal("--size 6x6", [5, 2, 2]), ErrorKind::Input, "need 18 cells");
    says(refusal("--size 1x1", [0, 0, 0]), ErrorKind::Input, "need 2 cells");
    says(refusal("--size 6x6", [5, 0, 0]), ErrorKind::NoLevel, "too little floor");
    says(refusal("--size 9x3", [0, 0, 1]), ErrorKind::NoLevel, "ledge");
    says(refusal("--size 8x8 --min-moves 35", [0, 0, 0]), ErrorKind::NoLevel, "--min-moves is 35");
    says(refusal("--min-moves 900000", DEFAULTS), ErrorKind::Input, "--min-moves 900000");
    says(refusal("--terrain grow --size 3000x9", DEFAULTS), ErrorKind::Input, "at most 2048x2048");
    let solid = Terrain::Tiles(BitGrid::filled(Size::new(9, 9)));
    let error = Recipe::new("dungeon").own_terrain(solid, "rock.txt").make(&Control::new()).unwrap_err();
    says(error, ErrorKind::Input, "0 floor cells");
}
