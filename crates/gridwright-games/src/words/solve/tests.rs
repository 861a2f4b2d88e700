//! That the solver's heuristic and edition 1's are admissible, on random boards.

use std::hash::BuildHasher;
use std::sync::Arc;

use super::heuristic::{Heuristic, Mode};
use crate::testing::{explore, quick_and_long};
use crate::words::State;
use crate::words::engine::tests::{analyse, foreseen_board};
use crate::words::make::edition1;
use crate::words::tests::random::{for_levels, in_two_rooms, sizes};

fn no_estimate_is_too_high(cases: u32, max_states: u64) {
    let estimates = for_levels(cases, &sizes(3..=7, 3..=6), |level, moves| {
        // The first moves serve as dice.
        let level = &match [0, 1, 2].map(|index| moves[index] as i32) {
            [0 | 1, row, movers] => in_two_rooms(level, row % level.size.height as i32, movers > 1),
            _ => level.clone(),
        };
        let analysis = Arc::new(analyse::<2>(level));
        let mut makers = edition1::heuristic::Heuristic::new(analysis.clone(), &level.start, level.order);
        let mut solvers = Heuristic::new(analysis.clone(), &level.start, level.order, usize::MAX);
        let check = |(state, moves): (State, u32)| {
            let board = foreseen_board(&analysis, &state);
            let tiles = foldhash::quality::FixedState::default().hash_one(state.tiles().collect::<Vec<_>>()).into();
            // The tight horizon comes first, so that it is not answered from the cache.
            let [tight, sharp] =
                [moves, u32::MAX].map(|max| solvers.estimate(&board, tiles, Mode::Admissible, max).unwrap());
            assert!(tight.spelling <= tight.turns && sharp.spelling <= sharp.turns, "{state:?}");
            let [tight, sharp] = [tight, sharp].map(|estimate| u32::from(estimate.turns));
            let simple = makers.estimate(&board, tiles).unwrap();
            let highest = if state == level.start { simple } else { sharp.max(tight).max(simple) };
            assert!(highest <= moves, "{simple}, {sharp}, {tight} for a win in {moves} from {state:?}");
            [moves > 2 && simple == moves, sharp > simple]
        };
        let states = explore(level, &level.start, max_states).into_iter();
        states.filter_map(|it| Some((it.state, it.to_win.filter(|&moves| moves > 0)?))).map(check).collect::<Vec<_>>()
    });
    let [exact, sharper] = [0, 1].map(|kind| estimates.iter().flatten().filter(|is| is[kind]).count());
    assert!(exact > 20 && sharper > 20, "{exact} exact and {sharper} sharper estimates are too few to tell");
}

quick_and_long!(no_estimate_is_too_high, (300, 250), (8000, 1000));
