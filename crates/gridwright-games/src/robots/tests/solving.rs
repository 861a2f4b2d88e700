//! The solver against plain search over the rules.

use super::drawn;
use crate::robots::Robots;
use crate::testing::{assert_same_solution, for_all, meter, proved_length, quick_and_long, random_play};
use gridwright_core::Rules;
use gridwright_core::search::{Aim, Found, Solve};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

fn fewest(level: &Robots) -> Option<usize> {
    proved_length(level, &level.start(), level.solve(&level.start(), Aim::Best, &meter(2_000_000)))
}

/// The rows and other keys of a cramped world, where robots meet and lives run short.
fn cramped(max_width: usize) -> impl Strategy<Value = (String, String)> {
    let ground = (3..=max_width, 2..=5usize, [0..45, 0..45, 0..14], vec([0..100, 0..100, 0..100], 5 * max_width));
    let team = vec((any::<Index>(), 0..8, prop::sample::select(&["clockwise", "anticlockwise"][..])), 1..=5);
    (ground, team, any::<Index>(), 1..=3, 2..=max_width + 4).prop_map(|(ground, team, goal, lives, period)| {
        let (width, height, shares, rolls) = ground;
        let tile = |rolls: &[i32; 3]| {
            (0..3).find(|&kind| rolls[kind] < shares[kind]).map_or('.', |kind| ['X', 'O', '+'][kind])
        };
        let mut cells: Vec<char> = rolls[..width * height - team.len() - 1].iter().map(tile).collect();
        let mut keys = format!("lives = {lives}\nperiod = {period}\n");
        cells.insert(goal.index(cells.len() + 1), '@');
        for (name, (place, eighths, turns)) in ('a'..).zip(team) {
            cells.insert(place.index(cells.len() + 1), name);
            keys += &format!("robots.{name} = {{ heading = {}, turns = '{turns}' }}\n", eighths * 45);
        }
        (cells.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("/"), keys)
    })
}

fn the_solver_agrees_with_plain_search(cases: u32, max_width: usize) {
    for_all(cases, (cramped(max_width), vec(any::<Index>(), 0..3)), |((rows, keys), choices)| {
        let level = drawn(&rows, &keys);
        assert_same_solution(&level, &random_play(&level, &choices), 100_000);
    });
}

quick_and_long!(the_solver_agrees_with_plain_search, (1500, 8), (40_000, 12));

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
    assert_eq!(level.solve(&level.start(), Aim::Best, &meter(2)), Found::Unknown);
    assert_eq!(fewest(&level), Some(14));
}
