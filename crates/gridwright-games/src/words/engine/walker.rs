//! The only YOU of a static board, and where it can walk without changing anything but its own cell.

use super::bits::{Bits, ones};
use super::lexicon::{BLANK, Nouns, TEXT};
use super::turn::Engine;
use crate::words::level::Move;
use crate::words::vocabulary::Property;

/// The properties that do nothing to a thing that walks in, beyond stopping it.
const INERT: [Property; 6] =
    [Property::Stop, Property::Float, Property::Right, Property::Up, Property::Left, Property::Down];
/// Those with which a walker changes nothing by going through empty cells, and by which it acts only on other properties.
const WALKABLE: [Property; 10] = {
    use Property::{Hot, Melt, Open, Pull, Push, Shut, Sink, Weak, Win, You};
    [You, Win, Push, Pull, Hot, Melt, Open, Shut, Sink, Weak]
};

pub(super) struct Walker<const N: usize> {
    pub(super) noun: Nouns,
    pub(super) cell: usize,
    /// The cells that it can enter with no other effect.
    pub(super) open: Bits<N>,
    /// The cells where entering may have one that does not lose the game.
    pub(super) targets: Bits<N>,
}

impl<const N: usize> Walker<N> {
    /// `wait` must change nothing on the board.
    pub(super) fn find(engine: &Engine<N>) -> Option<Self> {
        let Engine { board, rules, .. } = engine;
        let mut players =
            ones(rules.of(Property::You) & (board.present | TEXT)).filter(|&it| board.cells_of(1 << it).any());
        let you = 1 << players.next().filter(|_| players.next().is_none())?;
        let cell = board.cells_of(you).only_cell()?;
        let (targets, barred) =
            if board.lexicon.is_basic { basic_cells(engine, you) } else { cells(engine, you, cell)? };
        Some(Self { noun: you, cell, open: board.grid.all - targets - barred, targets })
    }

    /// Appends the shortest walk to a cell. Of equally short ones, it takes the first in the order n, e, s, w.
    pub(super) fn append_walk(&self, engine: &Engine<N>, end: usize, moves: &mut Vec<Move>) {
        let (grid, mut cell) = (&engine.board.grid, self.cell);
        let layers = grid.layers(Bits::single(end), self.open | Bits::single(cell));
        for nearer in layers.take_while(|layer| !layer.has(cell)).collect::<Vec<_>>().iter().rev() {
            let step = |mv: Move| Some((mv, grid.next(cell, mv.direction()?).filter(|&next| nearer.has(next))?));
            let (mv, next) = Move::ALL.into_iter().find_map(step).expect("each layer borders on the one before");
            moves.push(mv);
            cell = next;
        }
    }
}

/// The targets and the barred cells, exactly, from the meaning of each basic word.
#[inline]
fn basic_cells<const N: usize>(Engine { board, rules, .. }: &Engine<N>, you: Nouns) -> (Bits<N>, Bits<N>) {
    let if_you_are = |property: Property, nouns: Nouns| if rules.of(property) & you != 0 { nouns } else { 0 };
    let targets = rules.of_any([Property::Push, Property::Win]) | if_you_are(Property::Hot, rules.of(Property::Melt));
    let barred = rules.of_any([Property::Stop, Property::Kill, Property::Sink])
        | if_you_are(Property::Melt, rules.of(Property::Hot))
        | if_you_are(Property::Sink, !BLANK);
    (board.cells_of(targets & !you), board.cells_of(barred & !you))
}

/// The same for any words: a thing with a property that is not known to be inert is a target.
fn cells<const N: usize>(engine: &Engine<N>, you: Nouns, cell: usize) -> Option<(Bits<N>, Bits<N>)> {
    let Engine { board, rules, .. } = engine;
    let with_any_but = |known: &[Property]| {
        rules.of_any(board.lexicon.properties.iter().copied().filter(|it| !INERT.contains(it) && !known.contains(it)))
    };
    // What rides on a SHIFT or a TELE may be kept in place only by the walker.
    let carriers = rules.of_any([Property::Shift, Property::Tele]);
    let has_riders = engine.crowded(rules.of(Property::Shift), !0).any()
        || board.cells_of(carriers).intersects(&board.cells_of(!carriers));
    // A walk ends beside a PULL thing, and single moves take over.
    let beside_pulled = board.grid.neighbours(board.cells_of(rules.of(Property::Pull) & !you));
    if you & (with_any_but(&WALKABLE) | rules.leaving | TEXT) != 0 || has_riders || beside_pulled.has(cell) {
        return None;
    }
    let meets_all = rules.of_any([Property::Sink, Property::Weak]) & you != 0;
    let targets = if meets_all { !0 } else { with_any_but(&[]) | rules.of(Property::Push) };
    Some((board.cells_of(targets & !you) | beside_pulled, board.cells_of(rules.of(Property::Stop) & !you)))
}
