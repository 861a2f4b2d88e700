//! Property tests over random boards that are dense in rules, stacks and every word.

use std::fmt;
use std::ops::RangeInclusive;

use crate::testing::for_all;
use crate::words::vocabulary::Property;
use crate::words::{Move, Order, Token, Words};
use gridwright_core::grid::{Direction, Pos, Size};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

const NOUNS: [&str; 4] = ["baba", "rock", "keke", "wall"];
/// The things of a board are in a patch of at most this many cells each way, so that they meet.
const MAX_PATCH: u32 = 7;

/// A failing case is shown as a level file.
struct Case(Words, Vec<Move>);

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} on\n{}", self.1, level_file(&self.0))
    }
}

pub(super) fn level_file(level: &Words) -> String {
    gridwright_core::Level::from(level.clone()).to_toml().unwrap()
}

pub(crate) fn sizes(widths: RangeInclusive<u32>, heights: RangeInclusive<u32>) -> Vec<(u32, u32)> {
    widths.flat_map(|width| heights.clone().map(move |height| (width, height))).collect()
}

/// Runs a test on boards of these sizes, each with 40 moves, and returns its results.
pub(crate) fn for_levels<R>(cases: u32, sizes: &[(u32, u32)], test: impl Fn(&Words, &[Move]) -> R) -> Vec<R> {
    let shapes = (select(sizes.to_vec()), 2..=NOUNS.len(), select(&[3, 3, 8, 20][..]));
    let levels =
        shapes.prop_flat_map(|((width, height), nouns, sparsity)| levels(Size::new(width, height), nouns, sparsity));
    let strategy = (levels, vec(select(&Move::ALL[..]), 40)).prop_map(|(level, moves)| Case(level, moves));
    for_all(cases, strategy, |case| test(&case.0, &case.1))
}

fn levels(size: Size, nouns: usize, sparsity: usize) -> impl Strategy<Value = Words> {
    let patch = Size::new(size.width.min(MAX_PATCH), size.height.min(MAX_PATCH));
    let offset = |room: u32| prop_oneof![Just(0), Just(room as i32), 0..=room as i32];
    let noun = || prop_oneof![1 => Just("blank"), 24 => select(&NOUNS[..nouns])];
    let complement = || prop_oneof![1 => noun(), 5 => select(Property::ALL.map(Property::word).to_vec())];
    let goal = (noun(), 1..=3_usize);
    let rules = vec((noun(), complement()), 0..2 + patch.area() as usize / (sparsity + 5));
    let words = vec(prop_oneof![noun(), Just("is"), complement()], 0..3);
    let objects = vec((0..nouns, select(&Direction::CARDINAL[..])), 2..4 + patch.area() as usize / sparsity);
    // For each line of things: where it goes, and whether that may be on top of others.
    let places = vec((any::<Index>(), prop::bool::weighted(0.2)), 40);
    let frame = (offset(size.width - patch.width), offset(size.height - patch.height), select(&Order::WORDS[..]));
    (goal, rules, words, objects, places, frame).prop_map(
        move |(goal, rules, words, objects, places, (x, y, order))| {
            let mut lines = vec![["baba", "is", "you"].map(Token::word).to_vec()];
            lines.extend([goal.0, "is", "win"].map(Token::word).chunks(goal.1).map(<[_]>::to_vec));
            lines
                .extend(rules.into_iter().map(|(noun, complement)| [noun, "is", complement].map(Token::word).to_vec()));
            lines.extend(words.into_iter().map(|word| vec![Token::word(word)]));
            for (index, (noun, facing)) in objects.into_iter().enumerate() {
                lines.push(vec![Token::Object(NOUNS[if index < nouns { index } else { noun }].to_owned(), facing)]);
            }
            let mut things: Vec<(Pos, Token)> = Vec::new();
            for (tokens, (place, may_stack)) in lines.into_iter().zip(places) {
                let line =
                    |at: Pos, (dx, dy)| (0..tokens.len() as i32).map(move |n| Pos::new(at.x + n * dx, at.y + n * dy));
                let fits = |at: Pos| patch.contains(at) && (may_stack || things.iter().all(|thing| thing.0 != at));
                let starts = patch.cells().flat_map(|at| [(at, (1, 0)), (at, (0, 1))]);
                let starts: Vec<_> = starts.filter(|&(at, step)| line(at, step).all(fits)).collect();
                if let Some(&(at, step)) = starts.get(place.index(starts.len().max(1))) {
                    things.extend(line(at, step).zip(tokens));
                }
            }
            Words::new(size, order.1, things.into_iter().map(|(at, token)| (Pos::new(x + at.x, y + at.y), token)))
                .unwrap()
        },
    )
}
