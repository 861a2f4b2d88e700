//! The solver against a breadth-first search of the plain engine.

use std::collections::{HashSet, VecDeque};

use super::level;
use super::random::{random_level, shown, small_level};
use crate::game::{Rules, Silent, Status};
use crate::games::words::solve::{Rewriting, shortest_win};
use crate::games::words::{Move, Order, Token, Words};
use crate::grid::{Pos, Random, Size};
use crate::search::{Aim, Found, Meter, Solve};
use crate::{Budget, Control, Level, SolveReport, SolveVerdict};

/// The first shortest win in the order of the moves, if that is settled within `most` states.
fn plain_shortest(level: &Words, rewriting: Rewriting, most: usize) -> Found<Move> {
    let (mut queue, mut seen) = (VecDeque::from([(level.start(), Vec::new())]), HashSet::new());
    let rules = level.rules_in(&level.start);
    while let Some((state, way)) = queue.pop_front() {
        for mv in Move::ALL {
            let (mut next, moves) = (state.clone(), [&way[..], &[mv]].concat());
            level.step(&mut next, mv, &mut Silent);
            match next.status {
                _ if rewriting == Rewriting::Forbidden && level.rules_in(&next) != rules => {}
                Status::Won => return Found::Solution { moves, optimal: true },
                Status::Playing if seen.insert(next.clone()) => queue.push_back((next, moves)),
                _ => {}
            }
        }
        if seen.len() > most {
            return Found::Unknown;
        }
    }
    Found::Unsolvable
}

fn wins(level: &Words, moves: &[Move]) -> bool {
    let mut state = level.start();
    moves.iter().all(|&mv| level.step(&mut state, mv, &mut Silent)) && state.status == Status::Won
}

/// Gives how many boards had a win of over 3 moves, and how many had none.
fn compare_on_random_boards(seeds: std::ops::Range<i64>, most: usize) -> (usize, usize) {
    let (mut long, mut unsolvable) = (0, 0);
    for seed in seeds {
        let level = small_level(&mut Random::new(seed, "solver"));
        let meter = Meter::counting(u64::MAX, &Control::new());
        for rewriting in [Rewriting::Allowed, Rewriting::Forbidden] {
            let expected = plain_shortest(&level, rewriting, most);
            if expected == Found::Unknown {
                continue;
            }
            assert_eq!(
                shortest_win(&level, &level.start, rewriting, &meter),
                expected,
                "{rewriting:?} on\n{}",
                shown(&level)
            );
            if rewriting == Rewriting::Forbidden {
                continue;
            }
            match (level.solve(&level.start, Aim::Best, &meter), expected) {
                (Found::Solution { moves, optimal: true }, Found::Solution { moves: first, .. }) => {
                    assert!(wins(&level, &moves) && moves.len() == first.len(), "{moves:?} on\n{}", shown(&level));
                    long += usize::from(moves.len() > 3);
                }
                (Found::Unsolvable, Found::Unsolvable) => unsolvable += 1,
                (found, expected) => panic!("{found:?}, not {expected:?}, on\n{}", shown(&level)),
            }
        }
    }
    (long, unsolvable)
}

#[test]
fn the_solver_agrees_with_plain_search() {
    let (long, unsolvable) = compare_on_random_boards(0..250, 200);
    assert!(long > 3 && unsolvable > 30, "{long} long wins and {unsolvable} unsolvable boards are too few to tell");
}

#[test]
#[ignore = "long"]
fn the_solver_agrees_with_plain_search_at_length() {
    compare_on_random_boards(1000..5000, 2000);
}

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
    let Found::Solution { moves: shortest, .. } = plain_shortest(&level, Rewriting::Allowed, 10_000) else { panic!() };
    let report = report(&level, Aim::Best, Budget::default());
    assert_eq!((report.moves.len(), report.optimal), (shortest.len(), true));
}

/// Wins that are too long for plain search, against the maker's search, which has a simpler estimate and no explorer.
fn compare_with_the_makers_search(seeds: std::ops::Range<i64>, most: u64) -> usize {
    let mut long = 0;
    for seed in seeds {
        let random = &mut Random::new(seed, "long wins");
        let size = Size::new(random.between(6, 10) as u32, random.between(6, 9) as u32);
        let (level, meter) = (random_level(random, size), Meter::counting(most, &Control::new()));
        let Found::Solution { moves, .. } = shortest_win(&level, &level.start, Rewriting::Allowed, &meter) else {
            continue;
        };
        let report = report(&level, Aim::Best, Budget::default());
        assert_eq!((report.moves.len(), report.optimal), (moves.len(), true), "on\n{}", shown(&level));
        long += usize::from(moves.len() >= 10);
    }
    long
}

#[test]
fn the_solver_agrees_with_the_makers_search() {
    let long = compare_with_the_makers_search(0..300, 3000);
    assert!(long > 5, "{long} long wins are too few to tell");
}

#[test]
#[ignore = "long"]
fn the_solver_agrees_with_the_makers_search_at_length() {
    compare_with_the_makers_search(300..12_000, 20_000);
}

/// An open field with rocks and a wide choice of rules, whose proof takes more states than any test gives it.
const WIDE_OPEN: &str = "
    BABA IS   YOU  .    .    .    .    .    .    .    .    .
    .    .    .    .    rock .    .    .    .    .    WIN  .
    .    baba .    .    .    .    rock .    .    .    .    .
    .    .    .    ROCK IS   PUSH .    .    rock .    .    .
    .    rock .    .    .    .    .    .    .    .    .    .
    .    .    .    .    rock .    .    IS   .    .    .    .
    .    .    .    .    .    .    .    .    .    rock .    .
    .    FLAG .    .    .    .    .    .    .    .    .    .
    .    .    .    .    .    .    .    .    .    .    .    flag";

fn report(level: &Words, aim: Aim, budget: Budget) -> SolveReport {
    Level::from(level.clone()).solve(aim, &budget, &Control::new())
}

#[test]
fn a_spent_budget_claims_no_proof() {
    let level = level(WIDE_OPEN);
    for most in [0, 1, 7, 500, 30_000] {
        let report = report(&level, Aim::Best, Budget::default().with_max_states(most));
        assert!(
            !report.optimal && report.verdict != SolveVerdict::Unsolvable && report.states <= most.max(1),
            "{report:?}"
        );
    }
    let report = report(&level, Aim::Best, Budget::default().with_memory(4 << 20));
    assert!(!report.optimal && report.verdict != SolveVerdict::Unsolvable, "{report:?}");
    let meter = Meter::counting(100, &Control::new());
    assert_eq!(shortest_win(&level, &level.start, Rewriting::Allowed, &meter), Found::Unknown);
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
fn a_game_in_progress_is_solved_from_where_it_stands() {
    let level = level("BABA IS YOU . .\n. . . . wall\nWALL IS STOP wall flag\n. baba . . wall\nFLAG IS WIN . .");
    let mut state = level.start();
    level.step(&mut state, Move::North, &mut Silent);
    let found = level.solve(&state, Aim::Best, &Meter::counting(1000, &Control::new()));
    assert_eq!(found, Found::Solution { moves: vec![Move::East; 3], optimal: true });
}

/// The Keke AI Competition's levels, against a table of: id, whether the recorded solution wins, the shortest length
/// (`none` or `?`), and the best length known.
#[test]
#[ignore = "needs GRIDWRIGHT_DATA"]
fn the_competition_levels_agree_with_their_table() {
    let Some(folder) = std::env::var_os("GRIDWRIGHT_DATA").map(|data| std::path::Path::new(&data).join("keke")) else {
        return eprintln!("skipped: GRIDWRIGHT_DATA is not set");
    };
    let entries = crate::registry()
        .get("words")
        .unwrap()
        .import(&std::fs::read_to_string(folder.join("levels.json")).unwrap())
        .unwrap()
        .unwrap();
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), entries.len() + 1);
    for row in table.lines().skip(1) {
        let [id, recorded, shortest, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a short row: {row}")
        };
        let level = entries.iter().find(|entry| entry.id.as_deref() == Some(id)).unwrap().level.as_ref().unwrap();
        assert_eq!(level.stored_report().is_some_and(|stored| stored.is_ok()), recorded == "yes", "level {id}");
        if shortest != "?" {
            let report = report(level.as_game().unwrap(), Aim::Best, Budget::default().with_max_states(10_000_000));
            let found = if report.verdict == SolveVerdict::Unsolvable {
                "none".to_owned()
            } else {
                report.moves.len().to_string()
            };
            assert_eq!((found.as_str(), report.optimal), (shortest, shortest != "none"), "level {id}");
        }
    }
}
