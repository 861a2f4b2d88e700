//! The solver for things, held against plain search on random levels with all keys mixed.

use std::fmt::Write;

use gridwright_core::game::{Edit, Rules, Status};
use gridwright_core::grid::Direction;
use gridwright_core::search::{Aim, Solve, Trap};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::dungeon::solve::{signs, things};
use crate::dungeon::{Dungeon, State};
use crate::testing::*;

/// Levels with more states than this are left out, since the oracle visits them all.
const MAX_STATES: u64 = 4000;

/// What the things of one level are drawn from. Each family leans on other shortcuts of the solver.
const FAMILIES: [(&str, &[&str]); 8] = [
    (
        "..............####kKaA>^",
        &[
            "gives = 'x'",
            "gives = 'x', solid = true",
            "needs = 'x'",
            "opens = 'G', solid = true",
            "to = 'T'",
            "once = true",
            "solid = true",
        ],
    ),
    (
        "..........####kkkKKK",
        &[
            "gives = 'small-key 2'",
            "takes = 'small-key 2'",
            "gives = 'x'",
            "needs = 'x'",
            "takes = 'small-key', gives = 'x'",
            "takes = 'small-key', gives = 'y', solid = true",
        ],
    ),
    (
        "........###aA<>^v",
        &[
            "gives = 'x'",
            "gives = 'y'",
            "needs = 'x'",
            "needs = 'x >= 2'",
            "needs = 'x and y'",
            "to = 'T'",
            "opens = 'G'",
            "needs = 'y', once = true",
        ],
    ),
    (
        "........##kK>v",
        &[
            "toggles = 'x'",
            "toggles = 'y', solid = true",
            "toggles = 'x, y', solid = true",
            "needs = 'x'",
            "needs = 'not x'",
            "needs = 'x or not y'",
            "needs = 'y', gives = 'z'",
            "needs = 'z'",
            "to = 'T'",
        ],
    ),
    (
        ".........#",
        &[
            "block = true",
            "block = true",
            "plate = 'p'",
            "plate = 'p'",
            "needs = 'p'",
            "needs = 'not p'",
            "gives = 'x'",
            "gives = 'unread'",
            "to = 'T'",
            "opens = 'G'",
            "name = 'marker'",
        ],
    ),
    (
        "........##>",
        &[
            "gives = 'z', once = false",
            "gives = 'z 2'",
            "takes = 'z'",
            "takes = 'z', once = false",
            "clears = 'z'",
            "needs = 'z = 1'",
            "needs = 'z >= 2'",
            "gives = 'x'",
            "takes = 'z', gives = 'x'",
        ],
    ),
    (
        "......##aA><v^",
        &[
            "toggles = 'x', solid = true",
            "toggles = 'y', solid = true",
            "toggles = 'x'",
            "needs = 'x'",
            "needs = 'not x'",
            "needs = 'y and a'",
            "needs = 'not y'",
            "to = 'T'",
        ],
    ),
    ("........###kKaA<v", &[]),
];

/// Any of these may be joined to any other in the last family.
const KEYS: [&[&str]; 10] = [
    &["needs = 'x'", "needs = 'not y'", "needs = 'z > 1 or a'", "needs = 'small-key'", "needs = 'x < 2 and y'"],
    &["takes = 'x'", "takes = 'z, small-key'", "takes = 'z 2'"],
    &["gives = 'z'", "gives = 'z 2, y'", "gives = 'y'"],
    &["clears = 'x'", "clears = 'z'"],
    &["toggles = 'x'", "toggles = 'y'"],
    &["opens = 'G'"],
    &["to = 'T'", "exit = true"],
    &["way = 'e'", "way = 'n'"],
    &["solid = true"],
    &["once = true", "once = false"],
];

const GOALS: [&str; 8] = ["x", "x >= 2", "x and y", "p", "p >= 2", "y and not x", "z = 2", "x and small-key"];

fn any_keys(family: &'static [&'static str]) -> BoxedStrategy<String> {
    if !family.is_empty() {
        return select(family).prop_map(str::to_owned).boxed();
    }
    let mixed = KEYS.map(|choices| prop::option::weighted(0.2, select(choices)));
    let mixed = mixed.prop_map(|keys| Vec::from_iter(keys.into_iter().flatten()).join(", "));
    prop_oneof![8 => mixed, 1 => select(&["block = true", "plate = 'p'"]).prop_map(str::to_owned)].boxed()
}

fn any_level() -> impl Strategy<Value = String> {
    let shape = (select(&FAMILIES), 3..9usize, 1..5usize, any::<bool>());
    shape.prop_flat_map(|((signs, family), width, height, has_cellar)| {
        let cells = prop::collection::vec(select(Vec::from_iter(signs.chars())), width * height + 6);
        let things = prop::collection::vec((any_keys(family), any::<Index>(), prop::bool::weighted(0.15)), 0..8);
        let goal = prop::option::weighted(0.25, select(&GOALS));
        (cells, things, any::<[Index; 4]>(), goal).prop_map(
            move |(mut cells, things, [start, exit, target, gate], goal)| {
                let count = width * height + if has_cellar { 6 } else { 0 };
                let place = |cell: usize| match cell.checked_sub(width * height) {
                    None => (format!("[{}, {}]", cell % width, cell / width), "map"),
                    Some(cell) => (format!("[{}, {}]", cell % 3, cell / 3), "cellar"),
                };
                cells[exit.index(count)] = if goal.is_some() && exit.index(1000) % 2 == 0 { '.' } else { '$' };
                cells[start.index(count)] = '@';
                let mut text = goal.map(|goal| format!("goal = '{goal}'\n")).unwrap_or_default()
                    + "game = 'dungeon'\nthings = [\n";
                let named = [("id = 'T'".to_owned(), target, false), ("id = 'G'".to_owned(), gate, false)];
                for (keys, cell, is_wide) in things.into_iter().chain(named) {
                    let first = cell.index(count);
                    let last = first + usize::from(is_wide && first + 1 != width * height && first + 1 < count);
                    cells[first..=last].iter_mut().filter(|sign| **sign == '#').for_each(|sign| *sign = '.');
                    let ((at, floor), (other, _)) = (place(first), place(last));
                    let at = if last == first { at } else { format!("[{at}, {other}]") };
                    writeln!(
                        text,
                        "  {{ at = {at}, floor = '{floor}'{}{keys} }},",
                        if keys.is_empty() { "" } else { ", " }
                    )
                    .unwrap();
                }
                let rows =
                    |cells: &[char], width| Vec::from_iter(cells.chunks(width).map(String::from_iter)).join("\n");
                write!(
                    text,
                    "]\nmap = '''\n{}\n'''\ncounters = {{ z = {{ max = 2 }} }}\n",
                    rows(&cells[..width * height], width)
                )
                .unwrap();
                if has_cellar {
                    write!(text, "[floors]\ncellar = '''\n{}\n'''\n", rows(&cells[width * height..], 3)).unwrap();
                }
                text
            },
        )
    })
}

/// The things that the player steps into or against in no state, by the definition in the manual.
pub(super) fn plainly_unreached(level: &Dungeon, states: &[State]) -> Vec<(String, String)> {
    let world = level.world();
    let mut is_reached = vec![false; world.things.len()];
    for state in states.iter().map(|state| level.world_state(&world, state)) {
        let steps = Direction::CARDINAL.map(|way| world.step_from(state.at, way));
        let entered = steps.iter().filter(|step| !state.is_won && world.obstacle(&state.words, step).is_none());
        let entered = Vec::from_iter(entered.map(|step| step.ahead));
        for (is_reached, thing) in is_reached.iter_mut().zip(&world.things) {
            *is_reached |= thing.cells.iter().any(|cell| {
                let is_covered = thing.kind.plate.is_some() && world.block_at(&state.words, *cell).is_some();
                entered.contains(cell) || is_covered || (thing.kind.is_marker && state.at == *cell)
            });
        }
    }
    let unreached = world.things.iter().zip(is_reached).filter(|(_, is_reached)| !is_reached);
    unreached.map(|(thing, _)| (thing.kind.name.clone(), world.floors.address(thing.cells[0]).1.to_string())).collect()
}

fn agrees_with_plain_search(cases: u32) {
    let traps = for_all(cases, (any_level(), any::<[Index; 9]>()), |(text, choices)| {
        let level = from_toml(&text).ok()?.as_game::<Dungeon>()?.clone();
        let visited = explore(&level, &level.start(), MAX_STATES);
        (visited.len() < MAX_STATES as usize).then_some(())?;
        assert_eq!(
            from_toml(&gridwright_core::Level::from(level.clone()).to_toml().unwrap()).unwrap().draft(),
            level.draft()
        );

        assert_same_solution(&level, &level.start(), u64::MAX);
        assert_same_solution(&level, &random_play(&level, &choices), u64::MAX);
        let trap = assert_same_trap(&level);
        let world = level.world();
        if !things::covers(&world, &world.start_state()) {
            return None;
        }
        // The routes alone, which a search for the shortest would otherwise replace.
        let is_stuck = |state: &State| visited.iter().any(|it| it.state == *state && it.to_win.is_none());
        match (things::find_trap(&world, Aim::Any, &meter(u64::MAX)), &trap) {
            (Trap::AnyPath(moves) | Trap::Path(moves), Some(_)) => {
                assert!(is_stuck(&play(&level, &level.start(), &moves)))
            }
            (found, _) => assert_eq!((found, &trap), (Trap::Absent, &None)),
        }

        let states = Vec::from_iter(visited.iter().map(|it| it.state.clone()));
        let unreached = level.unreached(&meter(u64::MAX)).unwrap().into_iter().map(|it| (it.name, it.at.to_string()));
        assert_eq!(Vec::from_iter(unreached), plainly_unreached(&level, &states));
        if let Some(moves) = &trap {
            let stuck = play(&level, &level.start(), moves);
            let impasse = level.impasse(&stuck, &meter(u64::MAX)).unwrap();
            let onward = explore(&level, &stuck, u64::MAX);
            let cells = std::collections::HashSet::<_>::from_iter(
                onward.iter().map(|it| (it.state.floor(), it.state.position())),
            );
            assert_eq!(impasse.reached.iter().map(|floor| floor.count()).sum::<u64>(), cells.len() as u64);
            assert!(onward.iter().all(|it| level.status(&it.state) == Status::Playing));
        }
        Some(trap)
    });
    assert_traps_vary(&Vec::from_iter(traps.into_iter().flatten()));
}
quick_and_long!(agrees_with_plain_search, (3000), (60_000));

#[test]
fn a_second_key_that_no_longer_matters_is_not_taken_for_a_dead_end() {
    let things = "things = [{ at = [5, 3], opens = 'G', to = 'T', once = true }, { at = [3, 3], id = 'T' }, { at = [5, 3], id = 'G' }]";
    let level =
        from_toml(&format!("game = 'dungeon'\n{things}\nmap = '''\n###..@\n#$#.##\n#.#a.#\n#A.a..'''")).unwrap();
    assert_eq!(assert_same_trap(level.as_game::<Dungeon>().unwrap()), None);
}

#[test]
fn a_switch_is_not_taken_to_flip_back_for_free_when_its_lever_does_more() {
    let legend = "legend = { L = { toggles = 'x, y', solid = true }, T = { needs = 'y', gives = 'z' } }";
    let level = |goal| from_toml(&format!("game = 'dungeon'\ngoal = '{goal}'\n{legend}\nmap = 'L@T'")).unwrap();
    assert_eq!(level("x >= 2").as_game::<Dungeon>().unwrap().unreached(&meter(u64::MAX)), Some(Vec::new()));
    let winnable = level("x and z").as_game::<Dungeon>().unwrap().clone();
    assert_same_solution(&winnable, &winnable.start(), u64::MAX);
    assert_eq!(assert_same_trap(&winnable), None);
}

#[test]
fn a_lever_that_also_flips_an_unread_switch_does_not_lose_the_route() {
    let things = "things = [{ at = [0, 0], needs = 'x' }, { at = [0, 1], toggles = 'x, y', solid = true }, { at = [4, 0], needs = 'not y' }]";
    let level = from_toml(&format!("game = 'dungeon'\n{things}\nmap = '''\n@K$#.\nk.v#.'''")).unwrap();
    let level = level.as_game::<Dungeon>().unwrap();
    assert_same_solution(level, &level.start(), u64::MAX);
}

fn any_sokoban() -> impl Strategy<Value = String> {
    let cells = prop::collection::vec(select(&['.', '.', '.', '.', '.', '.', '#', '#', 'O', 'P', 'P', 'm']), 20);
    (cells, any::<Index>(), 1..4).prop_map(|(mut cells, start, wanted)| {
        *start.get_mut(&mut cells) = '@';
        let map = Vec::from_iter(cells.chunks(5).map(String::from_iter)).join("\n");
        let legend = "legend = { O = { block = true }, P = { plate = 'p' }, m = {} }";
        format!("game = 'dungeon'\ngoal = 'p >= {wanted}'\n{legend}\nmap = '''\n{map}\n'''")
    })
}

fn pushes_agree_with_plain_search(cases: u32) {
    let solved = for_all(cases, (any_sokoban(), any::<[Index; 4]>()), |(text, choices)| {
        let level = from_toml(&text).unwrap().as_game::<Dungeon>().unwrap().clone();
        let visited = explore(&level, &level.start(), MAX_STATES);
        (visited.len() < MAX_STATES as usize).then_some(())?;
        assert_same_solution(&level, &level.start(), u64::MAX);
        assert_same_solution(&level, &random_play(&level, &choices), u64::MAX);
        Some(visited[0].to_win.is_some())
    });
    assert!(solved.contains(&Some(true)) && solved.contains(&Some(false)));
}
quick_and_long!(pushes_agree_with_plain_search, (1000), (30_000));

#[test]
fn the_quick_proof_that_all_signs_are_reached_agrees_with_plain_search() {
    let cells = prop::collection::vec(select(Vec::from_iter("............###kKaA<>v^$".chars())), 15);
    let proved = for_all(3000, (cells, any::<Index>()), |(mut cells, start)| {
        *start.get_mut(&mut cells) = '@';
        let map = Vec::from_iter(cells.chunks(5).map(String::from_iter)).join("\n");
        let level = from_toml(&format!("game = 'dungeon'\nmap = '''\n{map}'''")).ok()?.as_game::<Dungeon>()?.clone();
        let states = Vec::from_iter(explore(&level, &level.start(), u64::MAX).into_iter().map(|it| it.state));
        let is_proved = signs::reaches_all(&level, &meter(u64::MAX));
        assert!(!is_proved || plainly_unreached(&level, &states).is_empty(), "{map}");
        Some(is_proved)
    });
    assert!(proved.contains(&Some(true)) && proved.contains(&Some(false)));
}
