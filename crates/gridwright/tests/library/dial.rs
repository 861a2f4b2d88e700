//! The second editions of the robots and collect makers, held to their promises by the games' own solvers.

use gridwright::edit::{Draft, Problems, Thing};
use gridwright::games::collect::Collect;
use gridwright::games::robots::Robots;
use gridwright::grid::{BitGrid, Size};
use gridwright::terrain::Terrain;
use gridwright::{Aim, Budget, Control, ErrorKind, Level, Made, Recipe, Result, SolveReport, SolveVerdict, Status};
use gridwright::{Rules, base};

fn make(arguments: &str, seed: i64) -> Result<Made> {
    format!("make {arguments}").parse::<Recipe>()?.seed(seed).make(&Control::new())
}

fn best_after(level: &Level, edit: impl FnOnce(&mut Draft)) -> SolveReport {
    let mut draft = level.draft();
    edit(&mut draft);
    let edited: base::Level = level.kind().check_draft(&draft, &Problems::default()).unwrap();
    let best = edited.solve(Aim::Best, &Budget::UNLIMITED, &Control::new());
    assert!(best.optimal || best.verdict == SolveVerdict::Unsolvable);
    best
}

fn count(level: &Level, kind: &str) -> usize {
    level.draft().things.iter().filter(|thing| thing.kind == kind).count()
}

fn check_robots(difficulty: usize, seed: i64) {
    let level = make(&format!("robots --difficulty {difficulty}"), seed).unwrap().level;
    let (world, text) = (level.as_game::<Robots>().unwrap(), level.to_toml().unwrap());
    let without = |is_gone: fn(&Thing) -> bool| best_after(&level, |draft| draft.things.retain(|it| !is_gone(it)));
    let moves = without(|_| false).moves.len();
    assert_eq!(moves, level.solution().unwrap().len(), "{text}");
    assert!(world.period() as usize - moves <= if difficulty < 5 { 3 } else { 1 }, "{text}");
    assert_eq!(world.status(&world.simulate(&Control::new()).unwrap()), Status::Lost, "{text}");
    assert!((1..moves).contains(&without(|it| it.kind == "hole").moves.len()), "{text}");
    assert!(difficulty < 2 || without(|it| it.kind == "life-saver").moves.is_empty(), "{text}");
    let alone = without(|it| it.kind == "robot" && it.properties.text("name") != Some("a"));
    assert!(difficulty < 4 || alone.moves.is_empty(), "{text}");
}

fn check_collect(difficulty: usize, seed: i64) {
    let level = make(&format!("collect --difficulty {difficulty}"), seed).unwrap().level;
    let (best, text) = (best_after(&level, |_| {}), level.to_toml().unwrap());
    assert!(!best.beats(&level.stored_report().unwrap().unwrap()), "{text}");
    assert!(best_after(&level, |draft| _ = draft.properties.remove("max_steps")).score > best.score, "{text}");
    assert!(best_after(&level, |draft| draft.properties.set("max_weight", 1000_i64)).score > best.score, "{text}");
}

#[test]
fn all_that_is_in_a_level_decides_something() {
    for difficulty in 1..=6 {
        check_robots(difficulty, 1);
        (1..=3).for_each(|seed| check_collect(difficulty, seed));
    }
}

#[test]
#[ignore = "long"]
fn it_does_over_many_seeds() {
    for (difficulty, seeds) in [(1, 1000), (5, 100), (10, 25)] {
        (1..=seeds).for_each(|seed| check_robots(difficulty, seed));
        (1..=4 * seeds).for_each(|seed| check_collect(difficulty, seed));
    }
}

#[test]
fn options_override_the_dial() {
    let options = "--size 9x8 --robots 3 --obstacles 20 --holes 6 --savers 2 --lives 1 --period 13 --min-moves 12";
    let level = make(&format!("robots --difficulty 4 {options}"), 1).unwrap().level;
    let world: &Robots = level.as_game().unwrap();
    assert_eq!(["robot", "hole", "life-saver"].map(|kind| count(&level, kind)), [3, 6, 2]);
    assert_eq!(
        (world.size(), world.period(), level.draft().ground.into_tiles().unwrap().count()),
        (Size::new(9, 8), 13, 20)
    );
    assert!(level.solution().unwrap().len() >= 12);

    let options = "--items 8 --max-items 3 --max-weight 90 --max-steps 8 --item-weight 60 --item-value 1000";
    let level = make(&format!("collect --difficulty 5 {options}"), 1).unwrap().level;
    let game: &Collect = level.as_game().unwrap();
    assert_eq!((game.items().len(), game.max_items(), game.max_weight(), game.max_steps()), (8, 3, 90, Some(8)));
    assert!(make("collect --difficulty 5 --min-moves 19", 1).unwrap().level.solution().unwrap().len() >= 19);
}

#[test]
fn what_edition_2_cannot_make_is_refused_with_the_cause() {
    for (arguments, cause) in [
        ("robots --auto-wins", "option `auto-wins` does not go with edition 2"),
        ("robots --robots 5", "option `robots` must be at most 4 in edition 2"),
        ("robots --size 65x9", "option `size` must be at most 64x64 in edition 2"),
        ("robots --size 2x2", "more things than cells"),
        ("robots --period 5 --min-moves 6", "more than the period of 5 iterations"),
        ("robots --min-moves 1001", "option `min-moves` must be at most 1000 in edition 2"),
        ("collect --items 17", "option `items` must be from 2 to 16 in edition 2"),
    ] {
        let error = make(&format!("{arguments} --difficulty 5"), 1).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(cause), "{error}");
    }
    assert_eq!(make("collect --difficulty 2 --max-steps 0", 1).unwrap_err().kind(), ErrorKind::NoLevel);
}

#[test]
fn walls_put_on_the_users_terrain_are_reported() {
    let walls = BitGrid::from_fn(Size::new(9, 7), |at| at.x == at.y);
    let recipe = Recipe::new("robots").option("difficulty", 3).own_terrain(Terrain::Tiles(walls.clone()), "own.txt");
    let made = recipe.make(&Control::new()).unwrap();
    let after = made.level.draft().ground.into_tiles().unwrap();
    let changed = Vec::from_iter(walls.size().cells().filter(|&at| walls.get(at) != after.get(at)));
    assert!(!changed.is_empty() && changed.iter().all(|&at| after.is_wall(at)));
    assert_eq!(changed, made.changed_cells);
}
