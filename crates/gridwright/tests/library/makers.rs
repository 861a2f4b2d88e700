//! Every maker, on each of its terrains, gives levels that the solvers agree with.

use gridwright::games::registry;
use gridwright::grid::{BitGrid, Size};
use gridwright::make::{OptionKind, Random};
use gridwright::terrain::Terrain;
use gridwright::{CheckVerdict, Control, ErrorKind, Level, Made, Recipe};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use crate::samples::ample;

/// Each game on each of its terrains, and whether it lays out its own board, which is slower.
fn recipes() -> Vec<(Recipe, bool)> {
    let mut recipes = Vec::new();
    for kind in registry().iter() {
        let recipe = Recipe::new(kind.about.name);
        recipes.extend(kind.terrains().iter().map(|used| (recipe.clone().terrain(used.name), false)));
        recipes.extend(kind.terrains().is_empty().then_some((recipe, true)));
    }
    recipes
}

fn assert_sound(made: &Made) {
    let text = made.level.to_toml().unwrap();
    let checked = Level::from_toml(&text).unwrap().check(&ample().with_max_states(5_000_000), &Control::new());
    assert_eq!(checked.verdict, CheckVerdict::Sound, "{text}");
    assert!(!(made.optimal && checked.improvable), "{text}");
}

fn sweep(seeds: i64, board_seeds: i64) {
    for (recipe, is_board) in recipes() {
        for seed in 1..=if is_board { board_seeds } else { seeds } {
            let recipe = recipe.clone().seed(seed);
            assert_sound(&recipe.make(&Control::new()).unwrap_or_else(|error| panic!("{recipe:?}: {error}")));
        }
    }
}

#[test]
fn the_first_seeds_are_sound() {
    sweep(5, 2);
}

#[test]
#[ignore = "long"]
fn a_thousand_seeds_are_sound() {
    sweep(1000, 100);
}

#[test]
fn a_stored_recipe_makes_its_level_again() {
    for (recipe, _) in recipes() {
        let made = recipe.seed(i64::MIN).make(&Control::new()).unwrap().level;
        let again = made.recipe().unwrap().parse::<Recipe>().unwrap().make(&Control::new()).unwrap().level;
        assert_eq!(again.to_toml().unwrap(), made.to_toml().unwrap());
    }
}

#[test]
fn a_stopped_maker_says_so() {
    let control = Control::new();
    control.stop();
    for (recipe, _) in recipes() {
        assert_eq!(recipe.make(&control).unwrap_err().kind(), ErrorKind::Stopped, "{recipe:?}");
    }
}

/// Small and odd sizes, ragged terrain and options at their ends give a sound level or an error, and never a panic.
fn try_odd_recipes(rounds: u32) {
    let sizes = (select(&[1, 2, 3, 5, 9, 17, 30]), select(&[1, 2, 3, 6, 12, 20]));
    let own_walls = prop::option::weighted(0.3, select(&[0, 10, 30, 100]));
    let options = prop::array::uniform16(prop::option::weighted(0.4, select(&[0, 0, 0, 1, 2, 7])));
    let choices = (0..i64::MAX, sizes, own_walls, any::<Index>(), select(&[0, 5, 10, 15]), options);
    for kind in registry().iter().filter(|kind| !kind.terrains().is_empty()) {
        let made = std::cell::Cell::new(0);
        let mut runner =
            TestRunner::new(ProptestConfig { failure_persistence: None, ..ProptestConfig::with_cases(rounds) });
        let result = runner.run(&choices, |(seed, (width, height), own_walls, terrain, min_moves, options)| {
            let mut recipe = Recipe::new(kind.about.name).seed(seed).size(width, height).option("min-moves", min_moves);
            recipe = match own_walls {
                None => recipe.terrain(terrain.get(kind.terrains()).name),
                Some(percent) => {
                    let mut random = Random::new(seed, "walls");
                    let walls = BitGrid::from_fn(Size::new(width, height), |_| random.chance(percent, 100));
                    recipe.own_terrain(Terrain::Tiles(walls), "own.txt")
                }
            };
            for (spec, above_min) in kind.options().iter().filter(|spec| spec.name != "min-moves").zip(options) {
                recipe = match (spec.kind, above_min) {
                    (OptionKind::Integer { min, max, .. }, Some(above)) => {
                        recipe.option(spec.name, max.min(min + above))
                    }
                    (OptionKind::Flag, Some(_)) => recipe.option(spec.name, true),
                    _ => recipe,
                };
            }
            match recipe.make(&Control::new()) {
                Ok(level) => {
                    assert_sound(&level);
                    prop_assert!(level.level.solution().unwrap().len() >= min_moves);
                    made.set(made.get() + 1);
                }
                Err(error) => prop_assert!(matches!(error.kind(), ErrorKind::Input | ErrorKind::NoLevel), "{}", error),
            }
            Ok(())
        });
        assert!(result.is_ok() && made.get() > 0, "{}: {result:?}", kind.about.name);
    }
}

#[test]
fn some_odd_recipes_never_panic() {
    try_odd_recipes(60);
}

#[test]
#[ignore = "long"]
fn many_odd_recipes_never_panic() {
    try_odd_recipes(1500);
}
