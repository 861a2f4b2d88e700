//! A plan as the things on a board: walls round the rooms, a floor in patches, and some scenery outside.

use super::plan::{Cell, Plan, around};
use super::plot::{Plot, Text};
use crate::words::Token;
use gridwright_core::grid::{Direction, Pos, Random, Size};

/// One outside cell in this many is the middle of a clump of scenery.
const CELLS_PER_CLUMP: usize = 9;

/// What covers some of the floor. No rule names it, but it can sink or break a thing, so searches see it.
#[derive(Clone, Copy)]
pub(super) struct Flooring {
    noun: Text,
    /// The patches are the cells whose place in a square of this side is in `pattern`.
    side: i32,
    pattern: u64,
}

impl Flooring {
    pub(super) fn new(random: &mut Random) -> Self {
        let (side, pattern) = (8, random.next_u64() & random.next_u64());
        match random.below(3) {
            0 => Self { noun: "GRASS", side, pattern },
            1 => Self { noun: "FLOOR", side, pattern },
            _ => Self { noun: "FLOOR", side: 2, pattern: 1 << random.below(4) },
        }
    }

    fn covers(self, at: Pos) -> bool {
        self.pattern >> (at.y % self.side * self.side + at.x % self.side) & 1 == 1
    }
}

/// The things that play a part, with walls on all cells that are beside the floor, on the plan's board or off it.
pub(super) fn things(plan: &Plan, plot: &Plot, flooring: Flooring) -> Vec<(Pos, Token)> {
    let mut things = Vec::from_iter(plan.sentences(plot).into_iter().map(|(at, word)| (at, Token::word(word))));
    for (piece, &at) in plot.pieces.iter().zip(&plan.pieces) {
        things.push((at, if piece.is_tile { Token::word(piece.word) } else { Token::object(piece.word) }));
    }
    let mut walls = Vec::new();
    for at in plan.size.cells().filter(|&at| plan.cell(at).is_open()) {
        if let Cell::Gate(room) = plan.cell(at) {
            things.push((at, Token::object(plot.gates[usize::from(room)].1)));
        } else if flooring.covers(at) && !plan.pieces.contains(&at) && plan.sockets.iter().all(|socket| socket.0 != at)
        {
            things.push((at, Token::object(flooring.noun)));
        }
        let backings = Direction::CARDINAL.into_iter().filter_map(|way| plan.backing(at, way));
        walls.extend(around(at).chain(backings).filter(|&near| matches!(plan.cell(near), Cell::Solid | Cell::Margin)));
    }
    walls.sort_unstable();
    walls.dedup();
    things.extend(walls.into_iter().map(|at| (at, Token::object("wall"))));
    things
}

/// The same in the middle of a board, with scenery where nothing can go. None is put beside a word.
pub(super) fn in_landscape(
    plan: &Plan,
    plot: &Plot,
    flooring: Flooring,
    board: Size,
    random: &mut Random,
) -> Vec<(Pos, Token)> {
    let (left, top) = ((board.width - plan.size.width) as i32 / 2, (board.height - plan.size.height) as i32 / 2);
    let shifted =
        things(plan, plot, flooring).into_iter().map(|(at, token)| (Pos::new(at.x + left, at.y + top), token));
    let mut things = Vec::from_iter(shifted.filter(|&(at, _)| board.contains(at)));
    let mut is_free = Vec::from_iter(board.cells().map(|at| !plan.cell(Pos::new(at.x - left, at.y - top)).is_open()));
    for (at, token) in &things {
        let beside =
            Direction::CARDINAL.map(|way| at.step(way)).into_iter().filter(|_| matches!(token, Token::Word(_)));
        beside.chain([*at]).filter(|&at| board.contains(at)).for_each(|at| is_free[board.index(at)] = false);
    }
    let nouns = Vec::from_iter(["GRASS", "TREE", "MOUNT", "WATER"].into_iter().filter(|noun| !plot.mentions(noun)));
    let outside = Vec::from_iter(board.cells().filter(|&at| is_free[board.index(at)]));
    for _ in 0..outside.len().div_ceil(CELLS_PER_CLUMP) {
        let (middle, noun) = (outside[random.below(outside.len())], nouns[random.below(nouns.len())]);
        for at in around(middle).filter(|&at| board.contains(at) && (at == middle || random.chance(1, 3))) {
            if std::mem::take(&mut is_free[board.index(at)]) {
                things.push((at, Token::object(noun)));
            }
        }
    }
    things
}
