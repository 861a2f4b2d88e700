//! The solver against plain search over the rules.

use super::drawn;
use crate::games::robots::{Move, Robots, State};
use crate::grid::Random;
use crate::search::{Aim, Found, Meter, Plain, Solve, shortest};
use crate::{Control, Rules, Silent, Status};

fn meter() -> Meter {
    Meter::counting(2_000_000, &Control::new())
}

/// The proved fewest moves, having checked that they win.
#[track_caller]
fn length(level: &Robots, from: &State, found: Found<Move>, aim: Aim) -> Option<usize> {
    let Found::Solution { moves, optimal } = found else {
        assert_eq!(found, Found::Unsolvable);
        return None;
    };
    let mut state = from.clone();
    assert!(moves.iter().all(|&mv| level.step(&mut state, mv, &mut Silent)) && state.status == Status::Won);
    assert!(optimal || aim == Aim::Any);
    Some(moves.len())
}

fn fewest(level: &Robots) -> Option<usize> {
    length(level, &level.start(), level.solve(&level.start(), Aim::Best, &meter()), Aim::Best)
}

/// A cramped world, where robots meet and lives run short.
fn cramped(random: &mut Random, robots: usize, longest: i32) -> Robots {
    let (width, height) = (random.between(3, longest) as usize, random.between(2, 5) as usize);
    let shares = [('X', random.below(45)), ('O', random.below(45)), ('+', random.below(14))];
    let mut tile = |_| shares.iter().find(|(_, share)| random.chance(*share, 100)).map_or('.', |&(tile, _)| tile);
    let mut cells: Vec<char> = (0..width * height).map(&mut tile).collect();
    cells.iter_mut().zip("@abcde"[..=robots].chars()).for_each(|(cell, thing)| *cell = thing);
    random.shuffle(&mut cells);
    let rows: Vec<String> = cells.chunks(width).map(|row| row.iter().collect()).collect();
    let mut keys = format!("lives = {}\nperiod = {}\n", random.between(1, 3), random.between(2, longest + 4));
    for name in "abcde"[..robots].chars() {
        let turns = if random.chance(1, 2) { "clockwise" } else { "anticlockwise" };
        keys += &format!("robots.{name} = {{ heading = {}, turns = '{turns}' }}\n", random.below(8) * 45);
    }
    drawn(&rows.join("/"), &keys)
}

fn agrees_with_plain_search(seeds: std::ops::Range<i64>, longest: i32) {
    for seed in seeds {
        let mut random = Random::new(seed, "solver test");
        let level = cramped(&mut random, 1 + seed as usize % 5, longest);
        let (mut from, mut moves) = (level.start(), Vec::new());
        for _ in 0..random.below(2) * random.below(4) {
            moves.clear();
            level.possible_moves(&from, &mut moves);
            random.pick(&moves).map(|&mv| level.step(&mut from, mv, &mut Silent));
        }
        let plain = shortest(&Plain(&level), from.clone(), Aim::Best, &Meter::counting(100_000, &Control::new()));
        if from.status != Status::Playing || matches!(plain, Found::Unknown | Found::Solution { optimal: false, .. }) {
            continue;
        }
        let wanted = length(&level, &from, plain, Aim::Best);
        let solve = |aim| length(&level, &from, level.solve(&from, aim, &meter()), aim);
        assert_eq!(solve(Aim::Best), wanted, "seed {seed}");
        assert_eq!(solve(Aim::Any).is_some(), wanted.is_some(), "seed {seed}");
    }
}

#[test]
fn the_solver_agrees_with_plain_search() {
    agrees_with_plain_search(0..1500, 8);
}

#[test]
#[ignore = "long"]
fn the_solver_agrees_with_plain_search_at_length() {
    agrees_with_plain_search(1500..40_000, 12);
}

#[test]
fn a_robot_may_have_to_die_so_that_the_next_can_be_steered() {
    assert_eq!(fewest(&drawn("aOX@.b./XXXXXXX", "lives = 1")), Some(4));
}

#[test]
fn a_lone_robot_gathers_savers_in_the_best_order() {
    assert_eq!(fewest(&drawn("+...a.+.OO@", "lives = 1\nperiod = 99")), Some(14));
    assert_eq!(fewest(&drawn("+...a.+.OO@", "lives = 1\nperiod = 13")), None);
    assert_eq!(fewest(&drawn("+...a.+.OOO@", "lives = 1\nperiod = 99")), None);
}

#[test]
fn more_savers_than_a_tour_takes_are_searched_move_by_move() {
    let row = format!("{}...a.{}@", "+".repeat(70), "O".repeat(40));
    assert_eq!(fewest(&drawn(&row, "lives = 1\nperiod = 999")), Some(43 + 43 + 42));
}

#[test]
fn a_budget_that_runs_out_proves_nothing() {
    let level = drawn("+...a.+.OO@/XXXXXXXXXXX/b..........", "lives = 1\nperiod = 99");
    assert_eq!(level.solve(&level.start(), Aim::Best, &Meter::counting(2, &Control::new())), Found::Unknown);
    assert_eq!(fewest(&level), Some(14));
}
