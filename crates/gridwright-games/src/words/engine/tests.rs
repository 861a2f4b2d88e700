//! The fast engine and the static analysis, each checked against the plain engine on random boards.

use super::board::Board;
use super::key::{KeyWriter, differences};
use super::turn::Engine;
use crate::testing::{meter, quick_and_long};
use crate::words::bounds::analysis::{Analysis, Rewriting};
use crate::words::level::{Move, State, Words};
use crate::words::tests::random::for_levels;
use crate::words::vocabulary::Property;
use gridwright_core::game::{Rules, Silent, Status};
use gridwright_core::grid::Direction;
use proptest::collection::btree_map;
use proptest::prelude::*;

pub(crate) fn analyse<const N: usize>(level: &Words) -> Analysis<N> {
    Analysis::new(level, &level.start, Rewriting::Allowed, &meter(0)).unwrap()
}

/// The board of a later state, which the analysis of the start must have foreseen.
pub(crate) fn foreseen_board<const N: usize>(analysis: &Analysis<N>, state: &State) -> Board<N> {
    let Analysis { may, fixed, grid, .. } = analysis;
    assert!(state.objects().all(|(noun, thing)| may.objects[noun].has(grid.size.index(thing.at))), "{state:?}");
    assert!(state.tiles().all(|(word, _)| analysis.lexicon.place(word).is_some()), "{state:?}");
    let board = analysis.board(state);
    let mut tiles = may.tiles.iter().zip(&fixed.tiles).zip((0..).map(|place| board.word(place)));
    assert!(tiles.all(|((&may, &fixed), now)| !((now - may) | (fixed - now)).any()), "{state:?}");
    assert!((0..).zip(&fixed.objects).all(|(noun, &fixed)| !(fixed - board.objects(noun)).any()), "{state:?}");
    board
}

fn play_alike<const N: usize>(level: &Words, moves: &[Move]) {
    let (analysis, mut state) = (analyse::<N>(level), level.start());
    let mut engine = Engine::new(analysis.board(&state), level.order);
    for (turn, &mv) in moves.iter().enumerate() {
        level.step(&mut state, mv, &mut Silent);
        assert_eq!(engine.play_and_commit(mv), state.status, "in turn {turn}");
        if state.status != Status::Playing {
            return;
        }
        let mut expected = Engine::new(foreseen_board(&analysis, &state), level.order);
        if expected.forgets_facing && expected.is_still() {
            expected.face(expected.rules.of(Property::You), Direction::East);
        }
        assert!(engine.board.planes == expected.board.planes && engine.rules == expected.rules, "in turn {turn}");
    }
}

fn the_fast_engine_plays_as_the_plain_one(scale: u32) {
    for_levels(8 * scale, &[(64, 64), (63, 40), (64, 17)], play_alike::<64>);
    for_levels(16 * scale, &[(64, 5), (32, 32), (15, 64)], play_alike::<16>);
    for_levels(16 * scale, &[(33, 18), (63, 10), (9, 64)], play_alike::<10>);
    for_levels(200 * scale, &[(18, 18), (63, 6), (6, 64), (12, 16), (13, 11)], play_alike::<6>);
    for_levels(360 * scale, &[(10, 8), (8, 16), (9, 9)], play_alike::<2>);
    for_levels(1400 * scale, &[(8, 8), (7, 7), (5, 5), (4, 6), (6, 5), (9, 1), (2, 9)], play_alike::<1>);
}

quick_and_long!(the_fast_engine_plays_as_the_plain_one, (1), (50));

proptest! {
    #[test]
    fn a_key_gives_back_its_differences(limbs in btree_map(0..2000_usize, (any::<u64>(), 0..64_u32, 0..64_u32), 0..20)) {
        let written: Vec<_> = limbs.into_iter().map(|(limb, (bits, down, up))| (limb, (bits >> down | 1) << up)).collect();
        let mut key = Vec::new();
        let mut writer = KeyWriter::new(&mut key);
        written.iter().for_each(|&(limb, difference)| writer.write(limb, difference));
        assert_eq!(differences(&key).collect::<Vec<_>>(), written);
    }
}
