//! The solver against a breadth-first search of the plain engine.

use std::collections::HashSet;

use super::random::{shown, small_level};
use crate::Control;
use crate::game::{Rules, Silent, Status};
use crate::games::words::solve::{Rewriting, shortest_win};
use crate::games::words::{Move, Words};
use crate::grid::Random;
use crate::search::{Aim, Found, Meter, Solve};

/// The length of a shortest win, if that is settled within `most` states.
fn plain_shortest(level: &Words, rewriting: Rewriting, most: usize) -> Option<Option<usize>> {
    let (mut layer, mut seen, rules) = (vec![level.start()], HashSet::new(), level.rules_in(&level.start));
    for depth in 1.. {
        for (state, mv) in std::mem::take(&mut layer).iter().flat_map(|state| Move::ALL.map(|mv| (state, mv))) {
            let mut next = state.clone();
            level.step(&mut next, mv, &mut Silent);
            match next.status {
                _ if rewriting == Rewriting::Forbidden && level.rules_in(&next) != rules => {}
                Status::Won => return Some(Some(depth)),
                Status::Playing if seen.insert(next.clone()) => layer.push(next),
                _ => {}
            }
        }
        if layer.is_empty() || seen.len() > most {
            break;
        }
    }
    layer.is_empty().then_some(None)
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
        for rewriting in [Rewriting::Allowed, Rewriting::Forbidden] {
            let Some(expected) = plain_shortest(&level, rewriting, most) else { continue };
            let meter = Meter::counting(u64::MAX, &Control::new());
            let mut answers = vec![shortest_win(&level, &level.start, rewriting, &meter)];
            answers.extend((rewriting == Rewriting::Allowed).then(|| level.solve(&level.start, Aim::Best, &meter)));
            for found in answers {
                let length = match found {
                    Found::Solution { moves, optimal: true } if wins(&level, &moves) => Some(moves.len()),
                    Found::Unsolvable => None,
                    other => panic!("{other:?} with {rewriting:?} on\n{}", shown(&level)),
                };
                assert_eq!(length, expected, "{rewriting:?} on\n{}", shown(&level));
            }
            long += usize::from(expected > Some(3));
            unsolvable += usize::from(expected.is_none());
        }
    }
    (long, unsolvable)
}

#[test]
fn the_solver_agrees_with_plain_search() {
    let (long, unsolvable) = compare_on_random_boards(0..250, 200);
    assert!(long > 5 && unsolvable > 50, "{long} long wins and {unsolvable} unsolvable boards are too few to tell");
}

#[test]
#[ignore = "long"]
fn the_solver_agrees_with_plain_search_at_length() {
    compare_on_random_boards(1000..5000, 2000);
}
