//! The fast engine, the survey and the estimate, each held against the plain engine on random boards.

use std::collections::{HashMap, VecDeque};
use std::hash::BuildHasher;

use super::Outlook;
use super::bits::{Bits, union_of_all};
use super::board::Board;
use super::estimate::Estimator;
use super::key::{KeyWriter, differences};
use super::survey::Survey;
use super::turn::Engine;
use crate::Control;
use crate::game::{Rules, Silent, Status};
use crate::games::words::level::{Kind, Move, State, Words};
use crate::games::words::tests::random::{random_level, shown, small_level};
use crate::games::words::vocabulary::Property;
use crate::grid::{Random, Size};
use crate::search::Meter;

fn survey<const N: usize>(level: &Words) -> Survey<N> {
    Survey::new(level, &level.start, false, &Meter::counting(0, &Control::new())).unwrap()
}

/// A later state in the planes of the start's survey, which must have foreseen it.
fn board_of<const N: usize>(level: &Words, survey: &Survey<N>, state: &State) -> Board<N> {
    let mut board = Board::new(survey, &State::new(Vec::new(), Status::Playing));
    board.planes.fill(Bits::EMPTY);
    for thing in &state.things {
        let cell = level.size.index(thing.at);
        let may = match thing.kind {
            Kind::Object(noun) => survey.may.objects[usize::from(noun.0)],
            Kind::Word(word) => {
                let plane = survey.lexicon.plane(word).unwrap();
                board.planes[plane].insert(cell);
                survey.may.tiles[plane]
            }
        };
        assert!(may.has(cell), "{thing:?} was not foreseen on\n{}", shown(level));
    }
    board.tiles = union_of_all(&board.planes);
    board.place_objects(state);
    let tiles_stay = survey.fixed.tiles.iter().zip(&board.planes).all(|(&fixed, &now)| !(fixed - now).any());
    let objects_stay = (0..).zip(&survey.fixed.objects).all(|(noun, &fixed)| !(fixed - board.objects(noun)).any());
    assert!(tiles_stay && objects_stay, "something fixed has gone on\n{}", shown(level));
    board
}

fn play_alike<const N: usize>(level: &Words, random: &mut Random) {
    let survey = survey::<N>(level);
    let (mut state, mut moves) = (level.start(), Vec::new());
    let mut engine = Engine::new(Board::new(&survey, &state), level.order);
    for _ in 0..40 {
        let mv = Move::ALL[random.below(5)];
        moves.push(mv);
        level.step(&mut state, mv, &mut Silent);
        assert_eq!(engine.play(mv), state.status, "after {moves:?} on\n{}", shown(level));
        if state.status != Status::Playing {
            return;
        }
        let mut expected = Engine::new(board_of(level, &survey, &state), level.order);
        if expected.is_still() {
            expected.forget_facing(expected.laws.of(Property::You));
        }
        let is_alike = engine.board.planes == expected.board.planes && *engine.now() == expected.laws;
        assert!(is_alike, "the engines differ after {moves:?} on\n{}", shown(level));
        engine.read_laws();
    }
}

fn play_alike_at_every_size(seeds: std::ops::Range<i64>) {
    for seed in seeds {
        let random = &mut Random::new(seed, "engines");
        let mut play = |sizes: &[(u32, u32)], play_alike: fn(&Words, &mut Random)| {
            let (width, height) = sizes[random.below(sizes.len())];
            play_alike(&random_level(random, Size::new(width, height)), random);
        };
        match seed % 1000 {
            0..=3 => play(&[(64, 64), (63, 40), (64, 17)], play_alike::<64>),
            4..=19 => play(&[(64, 5), (33, 18), (9, 64)], play_alike::<16>),
            20..=119 => play(&[(18, 18), (63, 6), (6, 64), (12, 16), (13, 11)], play_alike::<6>),
            120..=299 => play(&[(10, 8), (8, 16), (9, 9)], play_alike::<2>),
            _ => play(&[(8, 8), (7, 7), (5, 5), (4, 6), (6, 5), (9, 1), (2, 9)], play_alike::<1>),
        }
    }
}

#[test]
fn the_fast_engine_plays_as_the_plain_one() {
    play_alike_at_every_size(0..2000);
}

#[test]
#[ignore = "long"]
fn the_fast_engine_plays_as_the_plain_one_at_length() {
    play_alike_at_every_size(2000..100_000);
}

/// The states nearest the start that have a win among themselves, each with the length of one.
fn winnable_states(level: &Words, most: usize) -> Vec<(State, u32)> {
    let (mut states, mut numbers) = (vec![level.start()], HashMap::from([(level.start(), 0)]));
    let (mut sources, mut queue) = (vec![Vec::new()], VecDeque::new());
    for (number, mv) in (0..most).flat_map(|number| Move::ALL.map(|mv| (number, mv))) {
        let Some(mut next) = states.get(number).cloned() else { break };
        level.step(&mut next, mv, &mut Silent);
        if next.status == Status::Won {
            queue.push_back((number, 1));
        } else if next.status == Status::Playing {
            let target = *numbers.entry(next.clone()).or_insert_with(|| {
                states.push(next);
                sources.push(Vec::new());
                states.len() - 1
            });
            sources[target].push(number);
        }
    }
    let (mut winnable, mut is_known) = (Vec::new(), vec![false; states.len()]);
    while let Some((number, moves)) = queue.pop_front() {
        if !std::mem::replace(&mut is_known[number], true) {
            winnable.push((states[number].clone(), moves));
            queue.extend(sources[number].iter().map(|&source| (source, moves + 1)));
        }
    }
    winnable
}

/// Gives how many bounds were exact and over 2, and how many the sharper outlook raised.
fn check_estimates(seeds: std::ops::Range<i64>, most: usize) -> (usize, usize) {
    let (mut exact, mut sharpened) = (0, 0);
    for seed in seeds {
        let level = small_level(&mut Random::new(seed, "estimates"));
        let survey = survey::<1>(&level);
        let mut estimator = Estimator::new(&survey, &level.start, level.order);
        for (state, moves) in winnable_states(&level, most) {
            let board = board_of(&level, &survey, &state);
            let tiles: Vec<u64> = board.planes[..survey.lexicon.planes()].iter().map(|plane| plane.0[0]).collect();
            let print = foldhash::quality::FixedState::default().hash_one(tiles).into();
            // First, while nothing is remembered, with no more turns in view than the win takes.
            let tight = estimator.estimate(&board, print, Outlook::SharpBound, moves);
            let [bound, sharp] = [Outlook::Bound, Outlook::SharpBound]
                .map(|outlook| estimator.estimate(&board, print, outlook, u32::MAX));
            let things = || level.things(&state).map(|(at, token)| format!("{token} {at}")).collect::<Vec<_>>();
            let highest = if state == level.start { bound } else { sharp.max(tight) };
            let is_sound = bound.is_some() && tight.is_some() && bound <= sharp && highest <= Some(moves);
            assert!(
                is_sound,
                "{bound:?}, {sharp:?}, {tight:?} for a win in {moves} from {:?} on\n{}",
                things(),
                shown(&level)
            );
            exact += usize::from(moves > 2 && bound == Some(moves));
            sharpened += usize::from(sharp > bound);
        }
    }
    (exact, sharpened)
}

#[test]
fn no_estimate_is_too_high() {
    let (exact, sharpened) = check_estimates(0..300, 150);
    assert!(exact > 20 && sharpened > 20, "{exact} exact and {sharpened} sharpened bounds are too few to tell");
}

#[test]
#[ignore = "long"]
fn no_estimate_is_too_high_at_length() {
    check_estimates(1000..9000, 600);
}

#[test]
fn a_key_gives_back_its_differences() {
    let written = [(0, 1), (1, u64::MAX), (257, 0xff00_0000_0000_0100), (512, 1 << 63), (20_000, 0x00ff_0000)];
    let mut key = Vec::new();
    let mut writer = KeyWriter::new(&mut key);
    written.iter().for_each(|&(limb, difference)| writer.write(limb, difference));
    assert_eq!(differences(&key).collect::<Vec<_>>(), written);
}
