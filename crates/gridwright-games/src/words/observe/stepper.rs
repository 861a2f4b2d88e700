//! A simulator's state for words: the solver's engine, set to forget nothing, and the first board, on which only
//! the differences are drawn.

use std::sync::Arc;

use super::weight;
use crate::words::engine::bits::{Bits, ones};
use crate::words::engine::board::{Board as Bitboards, Detail};
use crate::words::engine::for_size;
use crate::words::engine::lexicon::{self, BLANK, Lexicon, TEXT};
use crate::words::engine::turn::Engine;
use crate::words::level::{Kind, Thing};
use crate::words::vocabulary::{Noun, Property, Word};
use crate::words::{Move, State, Words};
use gridwright_core::game::{Board, Observe, Status};
use gridwright_core::grid::{Direction, Pos};
use gridwright_core::level::{Canvas, Launch, Simulator, Stepper};

pub(super) fn launch(level: &Words, launch: Launch<Words>) -> Simulator {
    match launch.canvas(|board| level.observe_board(&level.start, board)) {
        Some(canvas) if lexicon::fits(level) && level.limits.is_empty() => {
            for_size!(level.size, start)(level, launch, canvas)
        }
        _ => launch.plain(),
    }
}

fn start<const N: usize>(level: &Words, launch: Launch<Words>, canvas: Canvas) -> Simulator {
    let (lexicon, state) = (Lexicon::of(level, &level.start), &level.start);
    // Basic tiles always push each other, so they are never stacked unless they start so.
    let tiles = Vec::from_iter(state.tiles());
    let may_stack = !lexicon.is_basic || tiles.windows(2).any(|pair| pair[0] == pair[1]);
    let present =
        lexicon.object_nouns | if level.has_word(Word::Noun(Noun::BLANK)) || !lexicon.is_basic { BLANK } else { 0 };
    let with_text = |is_wanted: bool| if is_wanted { present | TEXT } else { present };
    let oriented = with_text(level.has_word(Word::Noun(Noun::TEXT)));
    let board =
        Bitboards::<N>::new(level.size, lexicon, Detail { present, oriented, counted: with_text(may_stack) }, state);
    let plane = |((kind, facing), &start)| {
        // A turn that is won at once leaves its blanks on the engine's board.
        let weight = if kind == Kind::Object(Noun::BLANK) { 0 } else { weight(facing) };
        Plane { kind, facing, channel: level.channel(kind) as u8, weight, start }
    };
    let planes = board.plane_contents().zip(&board.planes).map(plane).collect();
    let mut engine = Engine::new(board, level.order);
    engine.forgets_facing = false;
    launch.with(Player { engine, planes, canvas: Arc::new(canvas), status: state.status })
}

/// What a bit of a plane stands for, and what it adds to which channel.
#[derive(Clone, Copy)]
struct Plane<const N: usize> {
    kind: Kind,
    facing: Direction,
    channel: u8,
    weight: u8,
    start: Bits<N>,
}

#[derive(Clone)]
struct Player<const N: usize> {
    engine: Engine<N>,
    planes: Arc<[Plane<N>]>,
    /// The start. Clones share it, since a board of many channels each would overflow the cache.
    canvas: Arc<Canvas>,
    status: Status,
}

impl<const N: usize> Stepper<Words> for Player<N> {
    fn state(&self, level: &Words) -> State {
        let mut things = Vec::new();
        let planes = self.engine.board.planes.iter().zip(&*self.planes);
        for (cells, &Plane { kind, facing, .. }) in planes.filter(|(_, plane)| plane.weight > 0) {
            cells.for_each(|cell| things.push(Thing { at: level.size.pos(cell), kind, facing }));
        }
        State::new(things, self.status)
    }

    fn step(&mut self, _: &Words, action: usize) -> bool {
        let is_on = self.status == Status::Playing;
        if is_on {
            self.status = self.engine.play_and_commit(Move::ALL[action]);
        }
        is_on
    }

    fn status(&self, _: &Words) -> Status {
        self.status
    }

    fn focus(&self, _: &Words) -> Option<Pos> {
        let Engine { board, rules, .. } = &self.engine;
        board.cells_of(rules.of(Property::You) & !BLANK).first().map(|cell| board.grid.size.pos(cell))
    }

    fn mask(&mut self, _: &Words, mask: &mut [bool]) {
        mask.fill(self.status == Status::Playing);
    }

    fn canvas(&self) -> Option<&Canvas> {
        Some(&self.canvas)
    }

    fn observe(&self, level: &Words, board: &mut Board, features: &mut [i64]) {
        let Bitboards { planes, dirty, grid, .. } = &self.engine.board;
        for bit in ones(*dirty) {
            for index in (bit..self.planes.len()).step_by(u64::BITS as usize) {
                let (now, Plane { channel, weight, start, .. }) = (planes[index], self.planes[index]);
                ((now - start) | (start - now)).for_each(|cell| {
                    if let Some(byte) = board.cell(grid.size.pos(cell)).map(|cell| &mut cell[usize::from(channel)]) {
                        *byte = byte.wrapping_add(if now.has(cell) { weight } else { weight.wrapping_neg() });
                    }
                });
            }
        }
        features.copy_from_slice(&level.settings().map(|(_, value)| value.into()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::quick_and_long;
    use crate::words::tests::random::for_levels;
    use gridwright_core::Level;
    use gridwright_core::level::{View, plain_simulator};

    fn seen(agent: &Simulator) -> (Status, Vec<u8>, [i64; 2]) {
        let (mut board, mut features) = (vec![0; agent.layout().board_len()], [0; 2]);
        agent.observe(&mut board, &mut features).unwrap();
        (agent.status(), board, features)
    }

    fn play_alike(level: &Words, moves: &[Move]) {
        let level = Level::from(level.clone());
        for view in [View::Whole, View::Window(3)] {
            let (mut fast, mut plain) = (Simulator::new(&level, view).unwrap(), plain_simulator(&level, view).unwrap());
            for (turn, &mv) in moves.iter().enumerate() {
                assert_eq!(fast.step(mv as usize), plain.step(mv as usize));
                assert_eq!(seen(&fast), seen(&plain), "in turn {turn}");
            }
        }
    }

    fn the_fast_simulator_shows_what_the_plain_one_does(scale: u32) {
        for_levels(10 * scale, &[(18, 18), (33, 18), (64, 17)], play_alike);
        for_levels(300 * scale, &[(10, 8), (7, 7), (5, 5), (4, 6), (9, 1)], play_alike);
    }

    quick_and_long!(the_fast_simulator_shows_what_the_plain_one_does, (1), (50));
}
