//! The maker's promises, and trials.

use crate::robots::trials::{Ending, Pilot, Trial, random_world, run_trials};
use crate::robots::{Robots, Tile};
use crate::testing::{from_toml, make, make_on, recipe};
use gridwright_core::grid::{BitGrid, Size};
use gridwright_core::search::Found;
use gridwright_core::{Control, Error, ErrorKind, Level, Rules, Status};

fn world(level: &Level) -> &Robots {
    level.as_game().unwrap()
}

fn trials(options: &str, count: i64, pilot: Pilot) -> Vec<Trial> {
    let mut all = Vec::new();
    let keep = |some: &[Trial]| {
        all.extend_from_slice(some);
        Ok::<_, Error>(())
    };
    run_trials(&recipe(options), -3..=count - 4, pilot, &Control::new(), keep).unwrap();
    all
}

#[test]
fn a_level_has_exactly_the_things_asked_for() {
    let made =
        make("robots --size 12x9 --robots 20 --obstacles 17 --holes 6 --savers 4 --period 50 --lives 2", 1).unwrap();
    let (world, start) = (world(&made.level), world(&made.level).start());
    let count = |tile| world.size().cells().filter(|&at| world.tile(&start, at) == tile).count();
    assert_eq!([Tile::Obstacle, Tile::Hole, Tile::LifeSaver, Tile::Destination].map(count), [17, 6, 4, 1]);
    assert_eq!((world.robots(&start).filter(|robot| robot.lives == 2).count(), world.period()), (20, 50));
    assert_eq!(from_toml(&made.level.to_toml().unwrap()).unwrap().draft(), made.level.draft());
}

#[test]
fn demanding_recipes_are_met() {
    let recipes = [
        ("--auto-wins", 1),
        ("--auto-wins --size 60x60 --period 6", 1),
        ("--auto-wins --min-moves 10", 10),
        ("--min-moves 22", 22),
        ("--size 3x3 --robots 2 --obstacles 3 --holes 2 --savers 1", 1),
        ("--size 2x1 --robots 1", 1),
        ("--obstacles 200 --holes 15", 1),
    ];
    for ((options, fewest), seed) in recipes.into_iter().flat_map(|recipe| (0..4).map(move |seed| (recipe, seed))) {
        let made =
            make(&format!("robots {options}"), seed).unwrap_or_else(|error| panic!("{options} --seed {seed}: {error}"));
        assert!(made.optimal && made.level.solution().unwrap().len() >= fewest, "{options} --seed {seed}");
        let end = world(&made.level).simulate(&Control::new()).unwrap();
        assert!(end.status == Status::Won || !options.contains("--auto-wins"), "{options} --seed {seed}");
    }
}

#[test]
fn what_counting_rules_out_is_bad_input() {
    let cases = [
        ("--size 3x3 --obstacles 6", "option `robots` 3, option `obstacles` 6 and the destination need 10"),
        ("--robots 0", "option `robots` must be a whole number from 1"),
        ("--lives 0", "option `lives` must be a whole number from 1"),
        ("--period 5 --min-moves 6", "option `min-moves` 6 is more than the period of 5 iterations"),
        ("--robots 100 --period 1000000000", "option `period`: period times robots must be at most"),
    ];
    for (options, wanted) in cases {
        let error = make(&format!("robots {options}"), 0).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(wanted), "{error}");
    }
    assert_eq!(
        make("robots --size 4x4 --obstacles 0 --holes 0 --min-moves 9", 0).unwrap_err().kind(),
        ErrorKind::NoLevel
    );
}

#[test]
fn obstacles_put_on_the_users_terrain_are_reported() {
    let walls = BitGrid::from_fn(Size::new(9, 5), |at| at.x == 4);
    let made = make_on(&walls, "robots --obstacles 3", 0).unwrap();
    let after = made.level.draft().ground.into_tiles().unwrap();
    let changed: Vec<_> = walls.size().cells().filter(|&at| walls.get(at) != after.get(at)).collect();
    assert_eq!((changed.len(), changed), (3, made.changed_cells));
}

/// The expected values are those of the first release, and must never be updated.
#[test]
fn edition_1_searches_never_change() {
    let recipes = [
        "--robots 1 --holes 110 --savers 12 --lives 1",
        "--size 9x9 --robots 4 --holes 30 --lives 1",
        "--size 9x9 --robots 6 --obstacles 30",
    ];
    let totals = recipes.map(|options| {
        let (recipe, control, mut work) = (recipe(&format!("robots {options}")), Control::new(), 0);
        let plans =
            (0..60).map(|seed| world(&random_world(&recipe, seed, &control).unwrap()).plan(&control, &mut work));
        (
            plans.map(|found| if let Found::Solution { moves, .. } = found { moves.len() } else { 0 }).sum::<usize>(),
            work,
        )
    });
    assert_eq!(totals, [(376, 111_528), (251, 31_568), (224, 20_413)], "the moves and the work of each recipe");
}

#[test]
fn each_trial_is_the_world_of_its_seed() {
    let options = "robots --size 7x7 --obstacles 22 --holes 5 --period 30";
    let all = trials(options, 300, Pilot::Auto);
    for (trial, seed) in all.iter().zip(-3..) {
        let level = random_world(&recipe(options), seed, &Control::new()).unwrap();
        let end = world(&level).simulate(&Control::new()).unwrap();
        assert_eq!((trial.seed, trial.iterations), (seed, end.iterations()));
        assert_eq!(trial.ending == Ending::Won, end.status == Status::Won);
    }
    assert_eq!(all.len(), 300);
    for ending in [Ending::Won, Ending::OutOfTime, Ending::AllDead, Ending::WalledOff] {
        assert!(all.iter().any(|trial| trial.ending == ending), "{ending:?}");
    }
    for (auto, plan) in all.iter().zip(trials(options, 300, Pilot::Plan)) {
        assert!(auto.ending != Ending::Won || (plan.ending == Ending::Won && plan.iterations <= auto.iterations));
        assert_eq!(auto.ending == Ending::WalledOff, plan.ending == Ending::WalledOff);
    }
}
