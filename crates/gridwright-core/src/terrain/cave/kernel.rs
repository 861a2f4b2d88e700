//! One step of the automaton, for 64 cells to a word and as many words as a vector holds.
//!
//! Counts are bit-sliced: each binary digit of them has a word of its own, and adders are made of `and`, `or` and
//! `xor`. The inner loop runs along four rows at once, so that they share their sums in registers. It is a plain loop
//! over words because compilers vectorise those reliably, which is not true of code on arrays of four.

use multiversion::multiversion;

/// The width of a block, in words.
pub(super) const LANES: usize = 4;
/// The height of a block.
pub(super) const BLOCK_ROWS: usize = 32;
/// The most blocks that one loop runs along.
const MAX_SPAN: usize = 40;

/// Counting itself, a cell is wall next if its nine hold more walls than this: `birth` for floor, `death` for wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rule {
    pub(super) birth: u8,
    pub(super) death: u8,
}

/// A row of blocks to step. A row of cells is `stride` words, of which the first is wall and the blocks follow.
pub(super) struct Strip<'a> {
    /// The present state, with one more row above and one below.
    pub(super) source: &'a [u64],
    /// Holds the state before the present one, and receives the next.
    pub(super) target: &'a mut [u64],
    pub(super) stride: usize,
    /// For each word of the blocks, the bits that are outside the map.
    pub(super) outside: &'a [u64],
    /// For each block: on the way in, whether to step it; on the way out, whether that changed `target`.
    pub(super) active: &'a mut [bool],
}

pub(super) fn step(strip: Strip<'_>, rule: Rule) {
    let Strip { source, target, stride, outside, active } = strip;
    let mut first = 0;
    for span in active.chunk_by_mut(|a, b| a == b).flat_map(|alike| alike.chunks_mut(MAX_SPAN)) {
        let words = first..first + span.len() * LANES;
        first = words.end;
        if !span[0] {
            continue;
        }
        let (changed, outside) = (&mut [0; MAX_SPAN * LANES][..words.len()], &outside[words.clone()]);
        for (rows, top) in target.chunks_mut(4 * stride).zip((words.start..).step_by(4 * stride)) {
            if rows.len() == 4 * stride {
                let (a, rest) = rows[words.start + 1..].split_at_mut(stride);
                let (b, rest) = rest.split_at_mut(stride);
                let (c, d) = rest.split_at_mut(stride);
                step_four_rows(&source[top..], stride, rule, outside, changed, a, b, c, d);
            } else {
                for (row, top) in rows.chunks_mut(stride).zip((top..).step_by(stride)) {
                    step_row(&source[top..], stride, rule, outside, changed, &mut row[words.start + 1..]);
                }
            }
        }
        for (active, changed) in span.iter_mut().zip(changed.as_chunks().0) {
            *active = *changed != [0; LANES];
        }
    }
}

/// Evaluates `body` with the usual rules as constants, which spares a third of the operations.
macro_rules! specialised {
    ($rule:ident, $body:expr) => {
        specialised!($rule, $body, (4, 4), (4, 3), (4, 2))
    };
    ($rule:ident, $body:expr, $(($birth:literal, $death:literal)),*) => {
        match $rule {
            $(Rule { birth: $birth, death: $death } => {
                let $rule = Rule { birth: $birth, death: $death };
                $body
            })*
            _ => $body,
        }
    };
}

/// `source` starts one row above `a` and one word to its left.
// The rows are separate arguments because only that tells the compiler that they do not overlap.
#[multiversion(targets("x86_64+avx2"))]
#[allow(clippy::too_many_arguments)]
fn step_four_rows(
    source: &[u64],
    stride: usize,
    rule: Rule,
    outside: &[u64],
    changed: &mut [u64],
    a: &mut [u64],
    b: &mut [u64],
    c: &mut [u64],
    d: &mut [u64],
) {
    let words = outside.len();
    let ([top, first, second], [third, fourth, bottom]) =
        (Line::three(source, stride, words), Line::three(&source[3 * stride..], stride, words));
    let (changed, a, b, c, d) =
        (&mut changed[..words], &mut a[..words], &mut b[..words], &mut c[..words], &mut d[..words]);
    specialised!(
        rule,
        for x in 0..words {
            let (first, second, third, fourth) =
                (first.triples(x), second.triples(x), third.triples(x), fourth.triples(x));
            changed[x] |= store(&mut a[x], next_state(first, second, top.triples(x), rule) | outside[x])
                | store(&mut b[x], next_state(second, first, third, rule) | outside[x])
                | store(&mut c[x], next_state(third, fourth, second, rule) | outside[x])
                | store(&mut d[x], next_state(fourth, third, bottom.triples(x), rule) | outside[x]);
        }
    );
}

/// For the rows that are left over.
#[multiversion(targets("x86_64+avx2"))]
fn step_row(source: &[u64], stride: usize, rule: Rule, outside: &[u64], changed: &mut [u64], row: &mut [u64]) {
    let words = outside.len();
    let ([above, here, below], changed, row) =
        (Line::three(source, stride, words), &mut changed[..words], &mut row[..words]);
    for x in 0..words {
        changed[x] |=
            store(&mut row[x], next_state(here.triples(x), above.triples(x), below.triples(x), rule) | outside[x]);
    }
}

/// Gives the bits that changed.
#[inline(always)]
fn store(word: &mut u64, next: u64) -> u64 {
    std::mem::replace(word, next) ^ next
}

/// Some words of a row, and the same from one word earlier and one later.
struct Line<'a> {
    before: &'a [u64],
    cells: &'a [u64],
    after: &'a [u64],
}

/// A word of cells, and for each the walls among it and the two beside it.
#[derive(Clone, Copy)]
struct Triples {
    cells: u64,
    ones: u64,
    twos: u64,
}

impl<'a> Line<'a> {
    #[inline(always)]
    fn new(row: &'a [u64], words: usize) -> Self {
        Self { before: &row[..words], cells: &row[1..][..words], after: &row[2..][..words] }
    }

    #[inline(always)]
    fn three(rows: &'a [u64], stride: usize, words: usize) -> [Self; 3] {
        [Self::new(rows, words), Self::new(&rows[stride..], words), Self::new(&rows[2 * stride..], words)]
    }

    #[inline(always)]
    fn triples(&self, x: usize) -> Triples {
        let cells = self.cells[x];
        let (ones, twos) = add(cells << 1 | self.before[x] >> 63, cells, cells >> 1 | self.after[x] << 63);
        Triples { cells, ones, twos }
    }
}

/// `partner` and `other` are the rows above and below, in either order. Two rows that are each other's partners share
/// part of their sums.
#[inline(always)]
fn next_state(here: Triples, partner: Triples, other: Triples, rule: Rule) -> u64 {
    let (ones, carried_two) = add(here.ones, partner.ones, other.ones);
    let (two, four) = add(here.twos, partner.twos, other.twos);
    let (twos, carried_four) = (two ^ carried_two, two & carried_two);
    let (four_or_more, eight_or_more) = (four | carried_four, four & carried_four);
    let exceeds = |limit: u8| {
        let limit_is_under = |bound: u8, limit: u8| u64::from(limit < bound).wrapping_neg();
        let odd_part = ones & limit_is_under(1, limit % 2);
        let remainder_exceeds = odd_part & twos | (odd_part | twos) & limit_is_under(2, limit % 4);
        let (under_4, under_8) = (limit_is_under(4, limit), limit_is_under(8, limit));
        let (has_more_fours, has_as_many) =
            (under_4 & four_or_more | under_8 & eight_or_more, under_4 | under_8 & four_or_more | eight_or_more);
        has_more_fours | has_as_many & remainder_exceeds
    };
    here.cells & exceeds(rule.death) | !here.cells & exceeds(rule.birth)
}

/// A full adder: the sum and the carry.
#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}
