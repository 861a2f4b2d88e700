//! Property tests over random boards that are dense in rules, stacks and every word.

use std::fmt;
use std::ops::RangeInclusive;

use crate::testing::for_all;
use crate::words::vocabulary::{Property, Word};
use crate::words::{Move, Order, Token, Words};
use gridwright_core::grid::{Direction, Pos, Size};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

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
    // The words beyond the basic ones: none, a few, which keeps the bounds in use, or all.
    let all = Vec::from_iter(Word::built_in().filter(|it| !it.0.is_basic()).map(|it| it.1));
    let further = prop_oneof![3 => Just(Vec::new()), 4 => subsequence(all.clone(), 1..=3), 1 => Just(all)];
    let shapes = (select(sizes.to_vec()), 2..=NOUNS.len(), select(&[3, 3, 8, 20][..]), further);
    let levels = shapes.prop_flat_map(|((width, height), nouns, sparsity, further)| {
        (levels(Size::new(width, height), nouns, sparsity, &further), prop::bool::weighted(0.9))
    });
    let levels = levels.prop_map(|(level, transforms)| Words { transforms, ..level });
    let strategy = (levels, vec(select(&Move::ALL[..]), 40)).prop_map(|(level, moves)| Case(level, moves));
    for_all(cases, strategy, |case| test(&case.0, &case.1))
}

/// The level with a hedge between two of its rows that nothing can open, and `KEKE IS MOVE` out of reach if `has_movers`.
pub(crate) fn in_two_rooms(level: &Words, row: i32, has_movers: bool) -> Words {
    let (width, height) = (level.size.width as i32, level.size.height as i32);
    let things = level.things(&level.start).map(|(at, token)| (Pos::new(at.x, at.y + i32::from(at.y >= row)), token));
    let hedges = (0..width).flat_map(|x| [row, height + 1].map(|y| (Pos::new(x, y), Token::object("hedge"))));
    let rules = [["hedge", "is", "stop"], ["keke", "is", if has_movers { "move" } else { "keke" }]];
    let rules =
        (height + 2..).zip(rules).flat_map(|(y, words)| (0..).map(move |x| Pos::new(x, y)).zip(words.map(Token::word)));
    let size = Size::new(level.size.width, level.size.height + 4);
    Words::new(size, level.order, things.chain(hedges).chain(rules)).unwrap()
}

/// A sentence of `nouns`, the basic properties and the `further` words. A few are no rule.
fn sentences(nouns: Vec<&'static str>, further: &[&'static str]) -> impl Strategy<Value = Vec<&'static str>> + use<> {
    let sometimes = |word, chance| prop::bool::weighted(if further.contains(&word) { chance } else { 0.0 });
    let is_lock = |word: &str| ["OPEN", "SHUT"].contains(&word);
    let is_dealt = |word: &&str| further.iter().any(|it| it == word || (is_lock(it) && is_lock(word)));
    let properties = Property::ALL.map(Property::word);
    let (basic, dealt) =
        (&properties[..=Property::Melt as usize], Vec::from_iter(properties.into_iter().filter(is_dealt)));
    let (dealt, nouns) = (if dealt.is_empty() { basic.to_vec() } else { dealt }, select(nouns));
    let list = |words: BoxedStrategy<&'static str>| {
        let term = (sometimes("NOT", 0.2), sometimes("NOT", 0.03), words).prop_map(|(not, another, word)| {
            [vec!["NOT"; usize::from(not) + usize::from(another)], vec![word]].concat()
        });
        (vec(term, 2), sometimes("AND", 0.4)).prop_map(|(terms, and)| terms[..=usize::from(and)].join(&"AND"))
    };
    let targets = prop_oneof![2 => nouns.clone(), 5 => select(basic.to_vec()), 5 => select(dealt)];
    (list(nouns.clone().boxed()), sometimes("HAS", 0.35), list(nouns.boxed()), list(targets.boxed())).prop_map(
        |(subjects, has, remains, targets)| {
            if has { [subjects, remains].join(&"HAS") } else { [subjects, targets].join(&"IS") }
        },
    )
}

fn levels(size: Size, count: usize, sparsity: usize, further: &[&'static str]) -> impl Strategy<Value = Words> + use<> {
    let patch = Size::new(size.width.min(MAX_PATCH), size.height.min(MAX_PATCH));
    let offset = |room: u32| prop_oneof![Just(0), Just(room as i32), 0..=room as i32];
    let mut nouns = [&NOUNS[..count].repeat(24 / count)[..], &["blank"]].concat();
    nouns.extend(["TEXT"; 5].into_iter().filter(|text| further.contains(text)));
    let goal = (select(nouns.clone()), 1..=3_usize);
    let rules =
        vec(sentences(nouns.clone(), further), 0..2 + further.len().min(2) + patch.area() as usize / (sparsity + 5));
    let words = vec((sentences(nouns, further), any::<Index>()).prop_map(|(words, index)| *index.get(&words)), 0..3);
    let objects = vec((0..count, select(&Direction::CARDINAL[..])), 2..4 + patch.area() as usize / sparsity);
    // For each line of things: where it goes, and whether that may be on top of others.
    let places = vec((any::<Index>(), prop::bool::weighted(0.2)), 50);
    let frame = (offset(size.width - patch.width), offset(size.height - patch.height), select(&Order::WORDS[..]));
    (goal, rules, words, objects, places, frame).prop_map(
        move |(goal, rules, words, objects, places, (x, y, order))| {
            let mut lines = vec![["baba", "is", "you"].map(Token::word).to_vec()];
            lines.extend([goal.0, "is", "win"].map(Token::word).chunks(goal.1).map(<[_]>::to_vec));
            lines.extend(rules.into_iter().map(|words| words.into_iter().map(Token::word).collect()));
            lines.extend(words.into_iter().map(|word| vec![Token::word(word)]));
            for (index, (noun, facing)) in objects.into_iter().enumerate() {
                lines.push(vec![Token::Object(NOUNS[if index < count { index } else { noun }].to_owned(), facing)]);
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
