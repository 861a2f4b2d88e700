//! Reading the two halves of a sentence, outward from its verb.
//!
//! With stacked tiles, each choice of one tile a cell is a reading. All are followed at once, a cell at a time.

use super::vocabulary::{Noun, Word};
use gridwright_core::grid::Pos;

/// A set of nouns: bit `n` stands for `Noun(n)`.
pub(super) type NounSet = u128;
pub(super) type Tile = (Pos, Word);

pub(super) const fn only(noun: Noun) -> NounSet {
    1 << noun.0
}

pub(super) fn nouns_in(set: NounSet) -> impl Iterator<Item = Noun> {
    (0..NounSet::BITS - set.leading_zeros()).map(|index| Noun(index as u8)).filter(move |&noun| set & only(noun) != 0)
}

fn find(cell: &[Tile], word: Word) -> Option<Tile> {
    cell.iter().copied().find(|tile| tile.1 == word)
}

/// The subjects without a NOT and with one, from the tiles of the cells before a verb, nearest first. The tiles that
/// spell them are added to `used`.
pub(super) fn subjects<'a>(cells: impl Iterator<Item = &'a [Tile]>, used: &mut Vec<Tile>) -> [NounSet; 2] {
    // `open` has the nouns whose NOTs are still being counted: an even number so far, and an odd one.
    let (mut found, mut open, mut wants_noun, mut and) = ([0; 2], [0; 2], true, None);
    for cell in cells {
        let is_open = open != [0; 2];
        if cell.is_empty() || cell.iter().any(|tile| tile.1 != Word::Not) {
            found = [found[0] | open[0], found[1] | open[1]];
        }
        let not = find(cell, Word::Not).filter(|_| is_open);
        open = if not.is_some() { [open[1], open[0]] } else { [0; 2] };
        used.extend(not);
        for &tile in cell.iter().filter(|_| wants_noun) {
            if let Word::Noun(noun) = tile.1 {
                open[0] |= only(noun);
                used.extend([tile].into_iter().chain(and));
            }
        }
        and = find(cell, Word::And).filter(|_| is_open);
        wants_noun = and.is_some();
        if !wants_noun && open == [0; 2] {
            break;
        }
    }
    found
}

/// The targets after `verb`, each with whether it is negated. Those that fail `counts` are read past but left out. The
/// tiles that spell them are added to `used`.
pub(super) fn targets<'a>(
    verb: Word,
    cells: impl Iterator<Item = &'a [Tile]>,
    counts: impl Fn(Word) -> bool,
    used: &mut Vec<Tile>,
) -> Vec<(Word, bool)> {
    let is_target = |word| matches!((verb, word), (_, Word::Noun(_)) | (Word::Is, Word::Property(_)));
    // Whether a target may come next after an even number of NOTs, and an odd one; and the tiles that lead up to it.
    let (mut found, mut wanted, mut leading, mut follows_target) = (Vec::new(), [true, false], Vec::new(), false);
    for cell in cells {
        let is_wanted = wanted != [false; 2];
        let targets = || cell.iter().filter(|tile| is_wanted && is_target(tile.1));
        for &tile in targets().filter(|tile| counts(tile.1)) {
            found.extend([false, true].into_iter().filter(|&odd| wanted[usize::from(odd)]).map(|odd| (tile.1, odd)));
            used.push(tile);
            used.append(&mut leading);
        }
        let (not, and) =
            (find(cell, Word::Not).filter(|_| is_wanted), find(cell, Word::And).filter(|_| follows_target));
        if not.is_none() {
            (wanted, leading) = ([false; 2], Vec::new());
        }
        wanted = [wanted[1] || and.is_some(), wanted[0]];
        leading.extend(not.into_iter().chain(and));
        follows_target = targets().next().is_some();
        if !follows_target && wanted == [false; 2] {
            break;
        }
    }
    found
}
