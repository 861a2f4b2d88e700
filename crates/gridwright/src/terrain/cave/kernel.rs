//! One step of the automaton, for 256 cells at a time.
//!
//! Counts are bit-sliced: each binary digit of them has a word of its own, and adders are made of `and`, `or` and
//! `xor`. The kernel walks down a block of four words' width, so that a row's sums stay in registers for the three
//! rows that need them.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use multiversion::multiversion;

/// The width of a block, in words.
pub(super) const LANES: usize = 4;
/// The height of a block.
pub(super) const BLOCK_ROWS: usize = 32;

/// Counting itself, a cell is wall next if its nine hold more walls than this: `birth` for floor, `death` for wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rule {
    pub(super) birth: u8,
    pub(super) death: u8,
}

/// Some rows to step. A row is `stride` words, of which the first is wall and the blocks follow.
pub(super) struct Strip<'a> {
    /// The present state, with one more row above and one below.
    pub(super) source: &'a [u64],
    /// Holds the state before the present one, and receives the next.
    pub(super) target: &'a mut [u64],
    pub(super) stride: usize,
    /// The bits of the last block that are outside the map.
    pub(super) outside: [u64; LANES],
    /// For each block: on the way in, whether to step it; on the way out, whether that changed `target`.
    pub(super) active: &'a mut [bool],
}

#[multiversion(targets("x86_64+avx2"))]
pub(super) fn step(strip: Strip<'_>, rule: Rule) {
    // The usual rules are compiled apart, since constant limits remove a third of the operations.
    match rule {
        Rule { birth: 4, death: 4 } => step_strip(strip, Rule { birth: 4, death: 4 }),
        Rule { birth: 4, death: 3 } => step_strip(strip, Rule { birth: 4, death: 3 }),
        Rule { birth: 4, death: 2 } => step_strip(strip, Rule { birth: 4, death: 2 }),
        _ => step_strip(strip, rule),
    }
}

/// The same with the instructions that every processor has.
#[cfg(test)]
pub(super) fn step_portably(strip: Strip<'_>, rule: Rule) {
    step_strip(strip, rule);
}

#[inline(always)]
fn step_strip(strip: Strip<'_>, rule: Rule) {
    let Strip { source, target, stride, outside, active } = strip;
    let blocks = active.len();
    for (block, active) in active.iter_mut().enumerate().filter(|(_, active)| **active) {
        let outside = Lanes(if block + 1 == blocks { outside } else { [0; LANES] });
        let mut at = block * LANES;
        let (mut above, mut here) = (Triples::of(&source[at..]), Triples::of(&source[at + stride..]));
        let mut changed = Lanes::ZERO;
        while at < target.len() {
            let below = Triples::of(&source[at + 2 * stride..]);
            let next = next_state(above, here, below, rule) | outside;
            let words = &mut target[at + 1..][..LANES];
            changed = changed | next ^ Lanes::of(words);
            words.copy_from_slice(&next.0);
            (above, here, at) = (here, below, at + stride);
        }
        *active = changed.0 != [0; LANES];
    }
}

/// Cells of a row, and for each the walls among it and the two beside it.
#[derive(Clone, Copy)]
struct Triples {
    cells: Lanes,
    ones: Lanes,
    twos: Lanes,
}

impl Triples {
    /// `words` starts one word before the block.
    #[inline(always)]
    fn of(words: &[u64]) -> Self {
        let words = &words[..LANES + 2];
        let cells = Lanes::of(&words[1..]);
        let west = cells.zip(Lanes::of(words), |word, before| word << 1 | before >> 63);
        let east = cells.zip(Lanes::of(&words[2..]), |word, after| word >> 1 | after << 63);
        let (ones, twos) = add(west, cells, east);
        Self { cells, ones, twos }
    }
}

#[inline(always)]
fn next_state(above: Triples, here: Triples, below: Triples, rule: Rule) -> Lanes {
    let (ones, carried_two) = add(above.ones, here.ones, below.ones);
    let (two, four) = add(above.twos, here.twos, below.twos);
    let carried_four = two & carried_two;
    let digits = [ones, two ^ carried_two, four ^ carried_four, four & carried_four];
    here.cells & exceeds(digits, rule.death) | !here.cells & exceeds(digits, rule.birth)
}

/// A full adder: the sum and the carry.
#[inline(always)]
fn add(a: Lanes, b: Lanes, c: Lanes) -> (Lanes, Lanes) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

#[inline(always)]
fn exceeds(digits: [Lanes; 4], limit: u8) -> Lanes {
    let mut greater = Lanes::ZERO;
    for (place, digit) in digits.into_iter().enumerate() {
        let limit_is_zero = Lanes([u64::from(limit >> place & 1).wrapping_sub(1); LANES]);
        greater = greater & digit | limit_is_zero & (greater | digit);
    }
    greater
}

/// What the compiler keeps in one vector register, or in two.
#[derive(Clone, Copy)]
struct Lanes([u64; LANES]);

impl Lanes {
    const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn of(words: &[u64]) -> Self {
        Self([words[0], words[1], words[2], words[3]])
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.0, other.0);
        Self([combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])])
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$method)
            }
        }
    )*};
}

lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; LANES])
    }
}
