//! Reading the rules from the bitboards of the word tiles.

use super::bits::{Bits, Grid, flood, ones};
use super::lexicon::{Lexicon, Nouns};
use super::rule_masks::{Code, HAS, NEGATED, OTHERS, PROPERTY, RuleMasks};
use gridwright_core::grid::Direction;

/// The directions in which a rule reads.
pub(crate) const AXES: [Direction; 2] = [Direction::East, Direction::South];

/// The word tiles of a board.
pub(crate) struct Reader<'a, const N: usize> {
    pub(crate) grid: &'a Grid<N>,
    pub(crate) lexicon: &'a Lexicon,
    /// The cells of each word, and their union.
    pub(crate) words: &'a [Bits<N>],
    pub(crate) tiles: Bits<N>,
}

impl<const N: usize> Reader<'_, N> {
    /// Reads the rules in force.
    #[inline]
    pub(crate) fn read(&self, rules: &mut RuleMasks) {
        self.read_spelt(rules, self.lone_nots(self), false);
        if self.lexicon.not.is_some() {
            rules.cancel();
        }
        rules.derive();
    }

    /// The cells that have a NOT here, and no other word in `others`. No subject can end just after one.
    pub(crate) fn lone_nots(&self, others: &Self) -> Bits<N> {
        let Some(not) = self.lexicon.not else { return Bits::EMPTY };
        let others = others.words.iter().enumerate().filter(|&(word, _)| word != not);
        others.fold(self.words[not], |lone, (_, &cells)| lone - cells)
    }

    /// Reads the rules and cancels none. With `only_long`, it leaves out the readings of just three tiles.
    #[inline]
    pub(crate) fn read_spelt(&self, rules: &mut RuleMasks, lone_nots: Bits<N>, only_long: bool) {
        rules.reset();
        for way in AXES {
            for (verb, word) in [(0, Some(Lexicon::IS)), (HAS, self.lexicon.has)] {
                let Some(word) = word else { continue };
                flanked(self.grid, self.words[word], self.tiles, way).for_each(|cell| {
                    let (first, last) = (self.grid.step(cell, way.opposite()), self.grid.step(cell, way));
                    if self.lexicon.has_long_sentences() {
                        self.read_long(rules, verb, cell, way, lone_nots, only_long);
                    } else if !only_long && let subjects @ 1.. = self.nouns_at(first) {
                        self.targets_at(verb, last, |code| rules.add(code, subjects));
                    }
                });
            }
        }
    }

    /// The same reading as the plain engine's `sentence` module, which explains it.
    #[inline(never)]
    fn read_long(
        &self,
        rules: &mut RuleMasks,
        verb: Code,
        at: usize,
        way: Direction,
        lone_nots: Bits<N>,
        only_long: bool,
    ) {
        let has = |word: Option<usize>, cell: usize| word.is_some_and(|word| self.words[word].has(cell));
        let line = |way| std::iter::successors(self.grid.next(at, way), move |&cell| self.grid.next(cell, way));
        // The subjects that are just the tile before the verb, and the others without a NOT and with one.
        let (mut near, mut far, mut open, mut wants_noun) = (0, [0; 2], [0; 2], true);
        for (distance, cell) in line(way.opposite()).map(Some).chain([None]).enumerate() {
            match cell.is_some_and(|cell| lone_nots.has(cell)) {
                true => {}
                false if distance == 1 => near = open[0],
                false => far = [far[0] | open[0], far[1] | open[1]],
            }
            let Some(cell) = cell else { break };
            let is_open = open != [0; 2];
            open = if has(self.lexicon.not, cell) { [open[1], open[0]] } else { [0; 2] };
            open[0] |= if wants_noun { self.nouns_at(cell) } else { 0 };
            wants_noun = is_open && has(self.lexicon.and, cell);
            if !wants_noun && open == [0; 2] {
                break;
            }
        }
        let mut subjects = ones(far[1]).fold(far[0], |all, noun| all | self.lexicon.object_nouns & !(1 << noun));
        let (mut wanted, mut follows_target) = ([near | far[0] | far[1] != 0, false], false);
        for (distance, cell) in line(way).enumerate() {
            if !follows_target && wanted == [false; 2] {
                break;
            }
            subjects |= if only_long && distance == 0 { 0 } else { near };
            let add = |code: Code| {
                for code in [code, code | NEGATED].into_iter().zip(wanted).filter(|it| it.1).map(|it| it.0) {
                    rules.add(code, subjects);
                    rules.add(code | OTHERS, far[1]);
                }
            };
            let is_target = wanted != [false; 2] && self.targets_at(verb, cell, add);
            wanted = if has(self.lexicon.not, cell) { [wanted[1], wanted[0]] } else { [false; 2] };
            wanted[0] |= follows_target && has(self.lexicon.and, cell);
            follows_target = is_target;
        }
    }

    #[inline(always)]
    fn nouns_at(&self, cell: usize) -> Nouns {
        let words = self.words[1..].iter().zip(&self.lexicon.nouns);
        words.fold(0, |all, (cells, noun)| all | Nouns::from(cells.has(cell)) << noun)
    }

    /// Visits the predicates that the tiles of a cell make with a verb. Returns whether any tile can follow that verb.
    #[inline(always)]
    fn targets_at(&self, verb: Code, cell: usize, mut visit: impl FnMut(Code)) -> bool {
        let nouns = self.nouns_at(cell);
        if verb == HAS || self.lexicon.transforms {
            ones(nouns).for_each(|noun| visit(verb | noun as Code));
        }
        let words = self.words[1 + self.lexicon.nouns.len()..].iter().zip(&self.lexicon.properties);
        let properties = words.fold(0, |all, (cells, &property)| all | u64::from(cells.has(cell)) << property as u8);
        let properties = if verb == HAS { 0 } else { properties };
        ones(properties).for_each(|property| visit(PROPERTY + property as Code));
        nouns | properties != 0
    }
}

/// The `verbs` with a tile on each side along `way`.
#[inline(always)]
fn flanked<const N: usize>(grid: &Grid<N>, verbs: Bits<N>, tiles: Bits<N>, way: Direction) -> Bits<N> {
    verbs & grid.shift(tiles, way) & grid.shift(tiles, way.opposite())
}

/// The cells of every three tiles in a line with a verb in the middle, and if `are_long`, of all the tiles that continue
/// such a line. All rules are among them.
#[inline]
pub(crate) fn sentences<const N: usize>(grid: &Grid<N>, verbs: Bits<N>, tiles: Bits<N>, are_long: bool) -> Bits<N> {
    let along = |way: Direction| {
        let beside = |cells| grid.shift(cells, way) | grid.shift(cells, way.opposite());
        let verbs = flanked(grid, verbs, tiles, way);
        if are_long { flood(verbs, |cells| beside(cells) & tiles) } else { verbs | beside(verbs) }
    };
    along(Direction::East) | along(Direction::South)
}
