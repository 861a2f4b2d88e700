//! A lower bound on the turns that objects of two nouns need to share a cell.

use std::sync::Arc;

use super::analysis::Analysis;
use super::spelling::{NEVER, SpeedLimit, Turns};
use crate::words::engine::bits::{Bits, union};
use crate::words::engine::board::Board;
use crate::words::engine::lexicon::Nouns;
use gridwright_core::grid::Pos;

/// How the objects of two nouns can come together.
#[derive(Clone)]
enum Approach {
    Never,
    /// One may be pulled, shifted or teleported, for which no speed limit is proved.
    Sudden,
    /// Both may move, so only the Manhattan distance is safe.
    Mutual,
    /// Only those of this noun may move. For each cell, the steps from there to one of the others' `homes`.
    OneSided(usize, Vec<Turns>),
}

#[derive(Clone)]
pub(crate) struct Meeting<const N: usize> {
    analysis: Arc<Analysis<N>>,
    pub(crate) mover_nouns: Nouns,
    /// By noun: the cells where its objects are taken to be, if they never move and none is anywhere else.
    homes: Vec<Bits<N>>,
    /// By pair of nouns, computed when first needed.
    approaches: Vec<Option<Approach>>,
    /// By cell, to save a division.
    positions: Vec<Pos>,
    pub(crate) bytes: usize,
}

impl<const N: usize> Meeting<N> {
    pub(crate) fn new(analysis: Arc<Analysis<N>>, homes: Vec<Bits<N>>) -> Self {
        let approaches = vec![None; analysis.forms.len().pow(2)];
        let positions: Vec<Pos> = analysis.grid.size.cells().collect();
        let bytes = size_of_val(&*approaches) + size_of_val(&*positions);
        Self { mover_nouns: analysis.mover_nouns(), analysis, homes, approaches, positions, bytes }
    }

    pub(crate) fn nouns(&self) -> usize {
        self.homes.len()
    }

    /// Both nouns must have objects on the board.
    #[inline]
    pub(crate) fn turns(&mut self, board: &Board<N>, speed: SpeedLimit, a: usize, b: usize) -> Turns {
        if a == b { 0 } else { speed.turns(self.distance(board, a, b), self.mover_nouns & (1 << a | 1 << b) != 0) }
    }

    fn distance(&mut self, board: &Board<N>, a: usize, b: usize) -> Turns {
        let approach = self.approaches[a.min(b) * self.analysis.forms.len() + a.max(b)].get_or_insert_with(|| {
            self.bytes += self.positions.len() * size_of::<Turns>();
            approach(&self.analysis, &self.homes, a, b)
        });
        let mut least = NEVER;
        match approach {
            Approach::Never => {}
            Approach::Sudden => return 0,
            Approach::OneSided(moving, steps) => {
                let (these, still) = (board.objects(*moving), a + b - *moving);
                these.for_each(|cell| least = least.min(steps[cell]));
                let strays = board.objects(still) - self.homes[still];
                if strays.any() {
                    let layers = (0..least).zip(board.grid.layers(strays, self.analysis.exits(*moving)));
                    least = layers.filter(|(_, at)| at.intersects(&these)).map(|it| it.0).next().unwrap_or(least);
                }
            }
            Approach::Mutual => {
                let (these, those) = (board.objects(a), board.objects(b));
                if let (Some(this), Some(that)) = (these.only_cell(), those.only_cell()) {
                    let (this, that) = (self.positions[this], self.positions[that]);
                    return ((this.x - that.x).abs() + (this.y - that.y).abs()) as Turns;
                }
                least =
                    board.grid.layers(those, board.grid.all).take_while(|at| !at.intersects(&these)).count() as Turns;
            }
        }
        least
    }
}

#[cold]
fn approach<const N: usize>(analysis: &Analysis<N>, homes: &[Bits<N>], a: usize, b: usize) -> Approach {
    let (grid, objects) = (&analysis.grid, &analysis.may.objects);
    let one_sided = |moving: usize, goals: Bits<N>| {
        let mut steps = vec![NEVER; grid.size.area() as usize];
        for (count, layer) in (0..).zip(grid.layers(goals, analysis.exits(moving))) {
            layer.for_each(|cell| steps[cell] = count);
        }
        Approach::OneSided(moving, steps)
    };
    let [may_a, may_b] = [a, b].map(|noun| union(objects, analysis.forms[noun]));
    match [a, b].map(|noun| analysis.exits(noun).any()) {
        _ if !(may_a | grid.neighbours(may_a)).intersects(&may_b) => Approach::Never,
        _ if (analysis.forms[a] | analysis.forms[b]) & analysis.erratic != 0 => Approach::Sudden,
        [true, true] => Approach::Mutual,
        [true, false] => one_sided(a, homes[b]),
        [false, _] => one_sided(b, homes[a]),
    }
}
