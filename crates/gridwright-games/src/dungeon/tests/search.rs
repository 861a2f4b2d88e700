//! The fast search against plain search over cells, and on maps that plain search could not finish.

use super::dungeon;
use crate::testing::{
    assert_same_solution, assert_same_trap, assert_traps_vary, for_all, meter, play, quick_and_long, random_play,
};
use gridwright_core::game::{Rules, Status};
use gridwright_core::search::{Aim, Found, Solve, Trap};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

fn map() -> impl Strategy<Value = String> {
    let mixes = select(&["abABkK^>v<$", "kkKKK", "^>v<aA", "abcABC>v", "kKK>>vv<aA"][..]);
    let shape = (2..=9usize, 1..=6usize, 0..35, 5..35);
    (mixes, shape, vec((0..100, any::<Index>()), 9 * 6), any::<[Index; 2]>()).prop_map(|(mix, shape, rolls, ends)| {
        let (width, height, walls, things) = shape;
        let sign = |&(roll, thing): &(i32, Index)| match roll {
            _ if roll < walls => b'#',
            _ if roll < walls + things => *thing.get(mix.as_bytes()),
            _ => b'.',
        };
        let mut cells: Vec<u8> = rolls[..width * height - 2].iter().map(sign).collect();
        // Plain search doubles with each of these.
        cells.iter_mut().filter(|cell| b"kK".contains(cell)).skip(8).for_each(|cell| *cell = b'#');
        ends.iter().zip(b"@$").for_each(|(place, &end)| cells.insert(place.index(cells.len() + 1), end));
        cells.chunks(width).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\n")
    })
}

fn the_solver_agrees_with_plain_search(cases: u32) {
    let traps = for_all(cases, (map(), any::<[Index; 12]>()), |(map, choices)| {
        let level = dungeon(&map);
        assert_same_solution(&level, &level.start(), u64::MAX);
        assert_same_solution(&level, &random_play(&level, &choices), u64::MAX);
        assert_same_trap(&level)
    });
    assert_traps_vary(&traps);
}

quick_and_long!(the_solver_agrees_with_plain_search, (3000), (150_000));

fn cause(rows: &str) -> String {
    let level = dungeon(rows);
    let Trap::Path(moves) = level.find_trap(&meter(u64::MAX)) else { panic!("{rows} has no trap") };
    level.explain_trap(&moves)
}

#[test]
fn a_trap_is_explained_by_what_would_have_saved_the_game() {
    assert_eq!(cause("ba@>.A$"), "the ledge at [3, 0] is taken without key a");
    assert_eq!(cause("kba@>ABK$"), "the ledge at [4, 0] is taken without key a, key b and a small key");
    assert_eq!(cause("kk@k>KKK$"), "the ledge at [4, 0] is taken without 2 more small keys");
    assert_eq!(cause("$a@>.A."), "the ledge at [3, 0] is taken, and it leads to a dead end");
    assert_eq!(cause(".Kk@.K$"), "a small key is spent on the door at [1, 0], which leaves none for the one at [5, 0]");
}

/// Asks for both proofs within a number of states, and gives the length of the solution.
fn sound_within(states: u64, rows: &[String]) -> usize {
    let level = dungeon(&rows.join("\n"));
    assert_eq!(level.find_trap(&meter(states)), Trap::Absent);
    let Found::Solution { moves, optimal: true } = level.solve(&level.start(), Aim::Best, &meter(states)) else {
        panic!("no proof within {states} states");
    };
    moves.len()
}

#[test]
fn a_row_of_ledges_or_exits_counts_as_one() {
    let mut rows = vec![".".repeat(300); 100];
    rows[0].replace_range(..1, "@");
    rows[10..90].iter_mut().step_by(2).for_each(|row| *row = "v".repeat(300));
    rows[99] = "$".repeat(300);
    assert_eq!(sound_within(100, &rows), 99);
}

#[test]
fn spare_small_keys_left_behind_are_forgotten() {
    let rows = [format!("#{}#", "#k#k####".repeat(20)), format!("@{}$", "k....K.>".repeat(20))];
    assert_eq!(sound_within(20_000, &rows), 161);
}

#[test]
fn small_doors_that_can_all_be_paid_for_are_no_choice() {
    let rows =
        [format!("@{}K$", "k".repeat(31)), format!("{}####", "K#".repeat(15)), format!("{}####", "K#".repeat(15))];
    assert_eq!(sound_within(5000, &rows), 33);
}

#[test]
fn a_wall_of_doors_is_searched_cell_by_cell() {
    let rows = [format!("@{}a", ".".repeat(198)), "A".repeat(200), format!("${}", ".".repeat(199))];
    assert_eq!(sound_within(2000, &rows), 400);
}

#[test]
fn a_budget_too_small_for_the_proof_still_gives_a_solution() {
    let level = dungeon(&format!("@{0}. .{0}. .{0}. {1}. ${2}.", ".k".repeat(12), "#".repeat(25), "K".repeat(24)));
    let found = level.solve(&level.start(), Aim::Best, &meter(2000));
    let Found::Solution { moves, optimal: false } = found else { panic!("{found:?}") };
    assert_eq!(level.status(&play(&level, &level.start(), &moves)), Status::Won);
}
