//! That the solver's heuristic and edition 1's are admissible, on random boards.

use std::hash::BuildHasher;
use std::sync::Arc;

use super::heuristic::{Heuristic, Mode};
use crate::game::{Rules, Silent, Status};
use crate::grid::Flood;
use crate::search::Store;
use crate::testing::meter;
use crate::words::engine::tests::{analyse, foreseen_board};
use crate::words::make::edition1;
use crate::words::tests::random::{for_levels, sizes};
use crate::words::{Move, State, Words};

/// Those of the states nearest the start that have a win among those states, each with the length of one.
fn winnable_states(level: &Words, max_states: u32) -> Vec<(State, u32)> {
    let meter = meter(u64::MAX);
    let (mut store, mut edges, mut winners) = (Store::<_, ()>::new(&meter), Vec::new(), Vec::new());
    store.insert(level.start(), 0, 0, None);
    for (id, mv) in (0..max_states).flat_map(|id| Move::ALL.map(|mv| (id, mv))) {
        let Some(mut next) = (id < store.count() as u32).then(|| store.node(id).clone()) else { break };
        level.step(&mut next, mv, &mut Silent);
        match next.status {
            Status::Won => winners.push(id as usize),
            Status::Playing => edges.push((id, store.find(&next).or_else(|| store.insert(next, 0, 0, None)).unwrap())),
            Status::Lost => {}
        }
    }
    let flood = Flood::backward(store.count(), winners, &edges);
    flood.reached().map(|id| (store.node(id as u32).clone(), flood.distance(id).unwrap() + 1)).collect()
}

fn check_heuristics(cases: u32, max_states: u32) {
    let estimates = for_levels(cases, &sizes(3..=7, 3..=6), |level, _| {
        let analysis = Arc::new(analyse::<1>(level));
        let mut makers = edition1::heuristic::Heuristic::new(analysis.clone(), &level.start, level.order);
        let mut solvers = Heuristic::new(analysis.clone(), &level.start, level.order);
        let check = |(state, moves): (State, u32)| {
            let board = foreseen_board(&analysis, &state);
            let tiles = foldhash::quality::FixedState::default().hash_one(state.tiles().collect::<Vec<_>>()).into();
            // The tight horizon comes first, so that it is not answered from the cache.
            let [tight, sharp] =
                [moves, u32::MAX].map(|max| solvers.estimate(&board, tiles, Mode::Admissible, max).unwrap());
            let simple = makers.estimate(&board, tiles).unwrap();
            let highest = if state == level.start { simple } else { sharp.max(tight) };
            assert!(
                simple <= sharp && highest <= moves,
                "{simple}, {sharp}, {tight} for a win in {moves} from {state:?}"
            );
            [moves > 2 && simple == moves, sharp > simple]
        };
        winnable_states(level, max_states).into_iter().map(check).collect::<Vec<_>>()
    });
    let [exact, sharper] = [0, 1].map(|kind| estimates.iter().flatten().filter(|is| is[kind]).count());
    assert!(exact > 20 && sharper > 20, "{exact} exact and {sharper} sharper estimates are too few to tell");
}

#[test]
fn no_estimate_is_too_high() {
    check_heuristics(300, 150);
}

#[test]
#[ignore = "long"]
fn no_estimate_is_too_high_at_length() {
    check_heuristics(8000, 600);
}
