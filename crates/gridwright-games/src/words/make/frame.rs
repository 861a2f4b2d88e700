//! A large board is not filled: walking further makes no better puzzle, and no search could prove it shortest.
//! The puzzle takes a clearing in its middle, fenced by trees that act as the edge would.

use crate::words::Token;
use gridwright_core::grid::{Direction, Pos, Size};

pub(super) const RULE: &str = "TREE IS STOP";
/// The largest board that is used whole.
const MAX_WHOLE: Size = Size::new(13, 11);
const MAX_CLEARING: Size = Size::new(11, 9);

/// The part of a board that the puzzle takes.
pub(super) fn clearing(board: Size) -> Size {
    let side = |side: u32, whole: u32, max: u32| if side <= whole { side } else { max };
    Size::new(
        side(board.width, MAX_WHOLE.width, MAX_CLEARING.width),
        side(board.height, MAX_WHOLE.height, MAX_CLEARING.height),
    )
}

/// The things of a clearing, moved to the middle of the board and fenced.
pub(super) fn framed(things: Vec<(Pos, Token)>, board: Size) -> Vec<(Pos, Token)> {
    let inner = clearing(board);
    if inner == board {
        return things;
    }
    let (left, top) = ((board.width - inner.width) as i32 / 2, (board.height - inner.height) as i32 / 2);
    let shifted = |at: Pos| Pos::new(at.x + left, at.y + top);
    // In the board's corner the rule cannot be pushed, so it is as good as a tree where the fence passes there.
    let way = if top > 0 || left >= 3 { Direction::East } else { Direction::South };
    let cells = std::iter::successors(Some(Pos::new(0, 0)), |at| Some(at.step(way)));
    let rule: Vec<_> = cells.zip(RULE.split(' ').map(Token::word)).collect();
    let around = Size::new(inner.width + 2, inner.height + 2).cells().map(|at| Pos::new(at.x - 1, at.y - 1));
    let fence = around.filter(|&at| !inner.contains(at)).map(shifted);
    let fence = fence.filter(|&at| board.contains(at) && rule.iter().all(|(cell, _)| *cell != at));
    let fence: Vec<_> = fence.map(|at| (at, Token::object("tree"))).collect();
    things.into_iter().map(|(at, token)| (shifted(at), token)).chain(fence).chain(rule).collect()
}
