//! The solver against a breadth-first search of the plain engine.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::random::{for_levels, sizes};
use super::{level, plain_search};
use crate::testing::{from_toml, meter, proved_length, quick_and_long};
use crate::words::make::edition1::{Rewriting, shortest_win};
use crate::words::{Move, Order, Token, Words};
use gridwright_core::game::{Rules, Silent};
use gridwright_core::grid::{Pos, Size};
use gridwright_core::search::{Aim, Found, Meter, Solve};
use gridwright_core::{Budget, Control, Level, SolveReport, SolveVerdict};

/// The length of the solver's proved shortest win, or `None` if it proves that there is none.
fn solver_length(level: &Words) -> Option<usize> {
    proved_length(level, &level.start, level.solve(&level.start, Aim::Best, &meter(u64::MAX)))
}

fn the_solver_agrees_with_plain_search(cases: u32, max_states: u64) {
    let lengths = for_levels(cases, &sizes(3..=7, 3..=6), |level, _| {
        let unrewritten = plain_search(level, max_states, |state| level.rules_in(state));
        if unrewritten != Found::Unknown && level.is_basic() {
            assert_eq!(shortest_win(level, Rewriting::Forbidden, &meter(u64::MAX)), unrewritten);
        }
        let expected = Some(plain_search(level, max_states, |_| ())).filter(|found| *found != Found::Unknown)?;
        assert_eq!(shortest_win(level, Rewriting::Allowed, &meter(u64::MAX)), expected);
        let length = proved_length(level, &level.start, expected);
        assert_eq!(solver_length(level), length);
        Some(length)
    });
    let long = lengths.iter().filter(|&&length| length > Some(Some(3))).count();
    let unsolvable = lengths.iter().filter(|&&length| length == Some(None)).count();
    assert!(long > 3 && unsolvable > 30, "{long} long wins and {unsolvable} unsolvable boards are too few to tell");
}

quick_and_long!(the_solver_agrees_with_plain_search, (250, 200), (4000, 2000));

#[test]
fn a_tile_that_has_just_been_pushed_can_be_pushed_again_at_once() {
    let level = level(
        "BABA+keke:w IS     YOU    KEKE   baba:n .      .
         .           .      .      baba:w .      rock:s KEKE
         baba:w      .      .      .      .      WIN    .
         .           .      .      baba:s .      .      IS
         .           rock:n rock:s .      .      keke:w rock:s
         rock:s      BABA   baba:n .      .      baba:w rock:w",
    );
    assert_eq!(solver_length(&level), proved_length(&level, &level.start, plain_search(&level, 10_000, |_| ())));
}

/// For wins too long for plain search. The maker's search has a simpler heuristic and no explorer.
fn the_solver_agrees_with_the_makers_search(cases: u32, max_states: u64) {
    let lengths = for_levels(cases, &sizes(6..=10, 6..=9), |level, _| {
        let Found::Solution { moves, .. } = shortest_win(level, Rewriting::Allowed, &meter(max_states)) else {
            return 0;
        };
        assert_eq!(solver_length(level), Some(moves.len()));
        moves.len()
    });
    let long = lengths.into_iter().filter(|&length| length >= 10).count();
    assert!(long > 5, "{long} long wins are too few to tell");
}

quick_and_long!(the_solver_agrees_with_the_makers_search, (300, 3000), (12_000, 20_000));

/// An open field with rocks and a rule to spell from afar, whose proof takes more states than any test gives it.
const WIDE_OPEN: &str = "
    BABA IS   YOU  .    .    .    .    .    .    .    .    .
    .    .    .    .    rock .    .    .    .    .    WIN  .
    .    baba .    .    .    .    rock .    .    .    .    .
    .    .    .    .    rock .    .    .    rock .    .    .
    .    rock .    .    .    .    .    .    .    .    .    .
    .    .    .    .    rock .    .    IS   .    .    .    .
    .    .    .    .    .    .    .    .    .    rock .    .
    .    FLAG .    .    .    .    .    .    .    .    .    .
    ROCK IS   PUSH .    .    .    .    .    .    .    .    flag";

fn report(level: &Words, aim: Aim, budget: Budget) -> SolveReport {
    Level::from(level.clone()).solve(aim, &budget, &Control::new())
}

#[test]
fn a_spent_budget_claims_no_proof() {
    let level = level(WIDE_OPEN);
    for max in [0, 1, 7, 500, 30_000] {
        let report = report(&level, Aim::Best, Budget::default().with_max_states(max));
        assert!(
            !report.optimal && report.verdict != SolveVerdict::Unsolvable && report.states <= max.max(1),
            "{report:?}"
        );
    }
    let report = report(&level, Aim::Best, Budget::default().with_memory(4 << 20));
    assert!(!report.optimal && report.verdict != SolveVerdict::Unsolvable, "{report:?}");
    assert_eq!(shortest_win(&level, Rewriting::Allowed, &meter(100)), Found::Unknown);
}

#[test]
fn a_stop_at_any_moment_gives_no_false_proof() {
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let control = Control::new().with_clock(|| Duration::from_secs(READINGS.fetch_add(1, Relaxed)));
    for level in crate::words::pack::PACK.iter().map(|text| from_toml(text).unwrap()) {
        let words: &Words = level.as_game().unwrap();
        let mut meters = (0..).map(|n| Meter::new(&Budget::default().with_time(Duration::from_secs(n * n)), &control));
        let is_proof = |found: &Found<Move>| !matches!(found, Found::Unknown | Found::Solution { optimal: false, .. });
        let proof = meters.find_map(|meter| Some(words.solve(&words.start, Aim::Best, &meter)).filter(is_proof));
        assert_eq!(proved_length(words, &words.start, proof.unwrap()), level.solution().map(<[_]>::len));
    }
}

#[test]
fn some_win_is_found_long_before_the_proof() {
    let report = report(&level(WIDE_OPEN), Aim::Any, Budget::default().with_max_states(400_000));
    assert_eq!((report.verdict, report.optimal), (SolveVerdict::Solved, false));
}

#[test]
fn words_dead_against_the_edge_prove_a_level_unsolvable_at_once() {
    let stuck = level(
        "BABA IS   YOU  .    FLAG .    .
         .    .    .    .    .    .    .
         .    baba .    IS   .    flag .
         .    .    .    .    .    .    .
         .    .    .    WIN  .    .    .",
    );
    let report = report(&stuck, Aim::Best, Budget::default());
    assert_eq!((report.verdict, report.states), (SolveVerdict::Unsolvable, 1));
}

#[test]
fn the_largest_board_is_solved_shortest() {
    let words = (0..).zip("baba is you wall is stop flag is".split(' ')).map(|(x, word)| (x, 0, Token::word(word)));
    let others = [(12, 0, Token::word("win")), (0, 63, Token::object("baba")), (63, 63, Token::object("flag"))];
    let solve_with_walls = |count: i32| {
        let things = words.clone().chain(others.clone()).chain((0..count).map(|x| (x, 32, Token::object("wall"))));
        let level =
            Words::new(Size::new(64, 64), Order::MoveFirst, things.map(|(x, y, token)| (Pos::new(x, y), token)));
        report(&level.unwrap(), Aim::Best, Budget::default())
    };
    assert_eq!(solve_with_walls(64).verdict, SolveVerdict::Unsolvable);
    // 176 moves through the gap to stand beside WIN, 4 pushes, and 117 back to the flag.
    let report = solve_with_walls(63);
    assert_eq!((report.moves.len(), report.optimal), (297, true));
}

#[test]
fn a_level_with_too_many_nouns_for_the_fast_engine_is_solved_by_the_plain_one() {
    let nouns = String::from_iter((0..61).map(|number| format!("+n{number}")));
    assert_eq!(solver_length(&level(&format!("BABA IS YOU\nFLAG IS WIN\nbaba . flag{nouns}"))), Some(2));
}

#[test]
fn a_game_in_progress_is_solved_from_where_it_stands() {
    let level = level("BABA IS YOU . .\n. . . . wall\nWALL IS STOP wall flag\n. baba . . wall\nFLAG IS WIN . .");
    let mut state = level.start();
    level.step(&mut state, Move::North, &mut Silent);
    let found = level.solve(&state, Aim::Best, &meter(1000));
    assert_eq!(found, Found::Solution { moves: vec![Move::East; 3], optimal: true });
}

/// The Keke AI Competition's levels, against a table of: id, whether the recorded solution wins, the shortest length
/// (`none` or `?`), and the best length known.
#[test]
#[ignore = "needs GRIDWRIGHT_DATA"]
fn the_competition_levels_in_the_public_data_agree_with_their_table() {
    let folder = std::path::PathBuf::from(std::env::var_os("GRIDWRIGHT_DATA").expect("GRIDWRIGHT_DATA is not set"));
    let [set, table] =
        ["keke/levels.json", "keke/expected.tsv"].map(|name| std::fs::read_to_string(folder.join(name)).unwrap());
    let entries = crate::registry().get("words").unwrap().import(&set).unwrap().unwrap();
    assert_eq!(table.lines().count(), entries.len() + 1);
    for row in table.lines().skip(1) {
        let [id, recorded, shortest, ..] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let entry = entries.iter().find(|entry| entry.id.as_deref() == Some(id)).unwrap();
        let level = entry.level.clone().unwrap().with_solution(entry.solution.clone().unwrap_or_default());
        assert_eq!(level.stored_report().is_some_and(|stored| stored.is_ok()), recorded == "yes", "level {id}");
        if shortest != "?" {
            let words: &Words = level.as_game().unwrap();
            let found = words.solve(&words.start, Aim::Best, &meter(10_000_000));
            assert_eq!(proved_length(words, &words.start, found), shortest.parse().ok(), "level {id}");
        }
    }
}
