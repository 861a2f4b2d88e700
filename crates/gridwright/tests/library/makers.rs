//! Every maker, on each of its terrains, gives levels that the solvers agree with.

use gridwright::games::registry;
use gridwright::grid::{BitGrid, Size};
use gridwright::make::OptionKind;
use gridwright::terrain::Terrain;
use gridwright::{CheckVerdict, Control, ErrorKind, Level, Made, Recipe};

use crate::samples::{Dice, ample};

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
fn try_odd_recipes(rounds: usize) {
    let mut dice = Dice(6);
    for kind in registry().iter().filter(|kind| !kind.terrains().is_empty()) {
        let mut made = 0;
        for round in 0..rounds {
            let size = Size::new(*dice.pick(&[1, 2, 3, 5, 9, 17, 30]), *dice.pick(&[1, 2, 3, 6, 12, 20]));
            let mut recipe = Recipe::new(kind.about.name).seed(round as i64).size(size.width, size.height);
            recipe = if dice.below(3) == 0 {
                let walls = *dice.pick(&[0, 10, 30, 100]);
                recipe.own_terrain(Terrain::Tiles(BitGrid::from_fn(size, |_| dice.below(100) < walls)), "own.txt")
            } else {
                recipe.terrain(dice.pick(kind.terrains()).name)
            };
            let fewest_moves = dice.below(4) * 5;
            recipe = recipe.option("min-moves", fewest_moves);
            for spec in kind.options().iter().filter(|spec| spec.name != "min-moves") {
                match spec.kind {
                    OptionKind::Integer { min, max, .. } if dice.below(2) == 0 => {
                        recipe = recipe.option(spec.name, (min + *dice.pick(&[0, 0, 0, 1, 2, 7])).min(max));
                    }
                    OptionKind::Flag if dice.below(3) == 0 => recipe = recipe.option(spec.name, true),
                    _ => {}
                }
            }
            match recipe.make(&Control::new()) {
                Ok(level) => {
                    assert_sound(&level);
                    assert!(level.level.solution().unwrap().len() >= fewest_moves, "{recipe:?}");
                    made += 1;
                }
                Err(error) => assert!(!error.to_string().contains("fault in Gridwright"), "{recipe:?}: {error}"),
            }
        }
        assert!(made > 0, "no odd recipe of {} gave a level", kind.about.name);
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
