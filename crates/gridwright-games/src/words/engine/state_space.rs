//! The graph of a level's states: load one from its key, and list its children.
//!
//! On a *static* board, one on which `wait` changes nothing, a lone YOU can walk about without changing anything but
//! its own cell. A search can skip those states: an edge is then a shortest walk and the step after it that has
//! another effect, and costs as many moves as it takes.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::bans::Bans;
use super::bits::{Bits, ones, union_of_all, way_index};
use super::board::Board;
use super::key::{KeyWriter, differences, limb_hash};
use super::lexicon::TEXT;
use super::turn::Engine;
use super::walker::Walker;
use crate::words::level::{Move, Order};
use crate::words::vocabulary::Property;
use gridwright_core::game::Status;
use gridwright_core::grid::Direction;

/// A move in the low three bits. Above them is 0, or one more than the cell that the YOU first walks to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Edge(pub(crate) u32);

impl Edge {
    fn new(walk_end: Option<usize>, mv: Move) -> Self {
        Self(walk_end.map_or(0, |cell| cell as u32 + 1) << 3 | mv as u32)
    }

    pub(crate) fn walk_end(self) -> Option<usize> {
        (self.0 as usize >> 3).checked_sub(1)
    }

    pub(crate) fn last_move(self) -> Move {
        Move::ALL[self.0 as usize & 7]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Child {
    /// The start's is 0.
    pub(crate) fingerprint: u128,
    /// A hash of the rules about nouns that can have objects.
    pub(crate) rules_hash: u64,
    pub(crate) edge: Edge,
    /// The moves in the edge.
    pub(crate) cost: u32,
    pub(crate) is_won: bool,
    pub(crate) changes_rules: bool,
}

/// How a child's board differs from its parent's.
#[derive(Clone)]
struct Delta {
    /// Its part of `StateSpace::changes`.
    changes: Range<usize>,
    dirty: u64,
    tile_fingerprint: u128,
}

#[derive(Clone)]
pub(crate) struct StateSpace<const N: usize> {
    engine: Engine<N>,
    start: Vec<Bits<N>>,
    /// Only the start can hold things that are about to win or be destroyed, so `Engine::is_still` is not enough for it.
    is_start_static: bool,
    /// The loaded state. The engine's board is restored to it after each turn.
    planes: Vec<Bits<N>>,
    tiles: Bits<N>,
    /// The planes that may differ from the start, as in `Board::dirty`.
    dirty: u64,
    is_static: bool,
    fingerprint: u128,
    /// The fingerprint of the word planes alone.
    tile_fingerprint: u128,
    rules_hash: u64,
    pub(crate) children: Vec<Child>,
    deltas: Vec<Delta>,
    /// Indices of limbs, and their new values.
    changes: Vec<(usize, u64)>,
    /// The turns played so far, and the cells that walks have visited.
    pub(crate) turns: u64,
    pub(crate) cells_walked: u64,
}

/// Visits, in order, the planes that a mask like `Board::dirty` stands for.
#[inline(always)]
fn for_planes(mask: u64, count: usize, mut visit: impl FnMut(usize)) {
    let mut base = 0;
    while base < count {
        for bit in ones(mask & u64::MAX >> (base + 64).saturating_sub(count)) {
            visit(base + bit);
        }
        base += 64;
    }
}

impl<const N: usize> StateSpace<N> {
    /// No child goes against `bans`. The start must not.
    pub(crate) fn new(start: Board<N>, order: Order, bans: Option<Arc<Bans>>) -> Self {
        let mut engine = Engine::new(start, order);
        engine.bans = bans;
        let (mut waited, mut turned) = (engine.clone(), engine.clone());
        turned.face(engine.rules.of(Property::You), Direction::East);
        Self {
            start: engine.board.planes.clone(),
            is_start_static: waited.play(Move::Wait) == Status::Playing && waited.board.planes == turned.board.planes,
            planes: engine.board.planes.clone(),
            tiles: engine.board.tiles,
            dirty: 0,
            is_static: false,
            fingerprint: 0,
            tile_fingerprint: 0,
            rules_hash: engine.rules.hash(engine.board.present | TEXT),
            children: Vec::new(),
            deltas: Vec::new(),
            changes: Vec::new(),
            turns: 0,
            cells_walked: 0,
            engine,
        }
    }

    /// Makes a state the current one, and returns its fingerprint. The start's key is empty.
    pub(crate) fn load(&mut self, key: &[u8]) -> u128 {
        let (tile_planes, board) = (self.engine.board.tile_planes, &mut self.engine.board);
        let (was_dirty, old_tiles) = (std::mem::take(&mut self.dirty), self.tile_fingerprint);
        for_planes(was_dirty, self.planes.len(), |plane| self.planes[plane] = self.start[plane]);
        (self.fingerprint, self.tile_fingerprint) = (0, 0);
        for (index, difference) in differences(key) {
            self.fingerprint = self.fingerprint.wrapping_add(limb_hash(index, difference));
            self.tile_fingerprint = if index < tile_planes * N { self.fingerprint } else { self.tile_fingerprint };
            self.planes[index / N].0[index % N] ^= difference;
            self.dirty |= 1 << (index / N % 64);
        }
        for (union, facings) in board.unions() {
            self.planes[union] = union_of_all(&self.planes[facings]);
            self.dirty |= u64::from(self.planes[union] != self.start[union]) << (union % 64);
        }
        for_planes(was_dirty | self.dirty, self.planes.len(), |plane| board.planes[plane] = self.planes[plane]);
        self.engine.has_reread = false;
        if self.tile_fingerprint != old_tiles {
            self.tiles = union_of_all(&self.planes[..tile_planes]);
            self.engine.board.tiles = self.tiles;
            self.engine.read_rules();
            self.rules_hash = self.engine.rules.hash(self.engine.board.present | TEXT);
        }
        self.children.clear();
        self.deltas.clear();
        self.changes.clear();
        self.is_static = self.engine.is_still()
            && if self.engine.board.lexicon.is_basic {
                self.is_start_static || !key.is_empty()
            } else {
                self.can_rest()
            };
        self.fingerprint
    }

    /// Whether `wait` changes nothing, by trying it.
    #[inline(never)]
    fn can_rest(&mut self) -> bool {
        let (status, board) = (self.engine.play(Move::Wait), &mut self.engine.board);
        let mut is_same = status == Status::Playing;
        for_planes(std::mem::take(&mut board.dirty), self.planes.len(), |plane| {
            is_same &= std::mem::replace(&mut board.planes[plane], self.planes[plane]) == self.planes[plane];
        });
        (board.tiles, self.engine.has_reread) = (self.tiles, false);
        is_same
    }

    /// Adds a child for each single move, without `wait` on a static board.
    pub(crate) fn expand_moves(&mut self, max_cost: u32) {
        for mv in Move::ALL.into_iter().take(if self.is_static { 4 } else { 5 }).filter(|_| max_cost > 0) {
            self.turns += 1;
            let status = self.engine.play(mv);
            self.add_child(Edge::new(None, mv), 1, status);
        }
    }

    /// Adds a child for each walk and last step of at most `max_cost` moves in all. Returns `false`, and adds none,
    /// unless the board is static and only one noun, on only one cell, has objects that are YOU.
    pub(crate) fn expand_walks(&mut self, max_cost: u32) -> bool {
        self.expand_some_walks(1..=max_cost).is_some()
    }

    /// The same for a range of costs. Returns the least cost above it that an edge may have, or `u32::MAX`.
    pub(crate) fn expand_some_walks(&mut self, costs: RangeInclusive<u32>) -> Option<u32> {
        let walker = self.is_static.then(|| Walker::find(&self.engine))??;
        let grid = self.engine.board.grid.clone();
        let facing_target = Direction::CARDINAL.map(|way| grid.shift(walker.targets, way.opposite()));
        let (ends, mut visited) = (union_of_all(&facing_target), Bits::EMPTY);
        let mut next_cost = u32::MAX;
        let layers = (1..).zip(grid.layers(Bits::single(walker.cell), walker.open));
        for (cost, layer) in layers.skip_while(|(cost, _)| cost < costs.start()) {
            if cost > *costs.end() {
                next_cost = cost;
                break;
            }
            (layer & ends).for_each(|end| {
                for (mv, way) in Move::ALL.into_iter().zip(Direction::CARDINAL) {
                    if facing_target[way_index(way)].has(end) {
                        self.turns += 1;
                        if let Some(status) = self.engine.play_after_walk(walker.noun, walker.cell, end, way) {
                            self.add_child(Edge::new(Some(end), mv), cost, status);
                        }
                    }
                }
            });
            visited |= layer;
        }
        self.cells_walked += (visited & walker.open).len() as u64;
        Some(next_cost)
    }

    /// Records the result of the turn just played, unless it lost or changed nothing, and undoes the turn.
    fn add_child(&mut self, edge: Edge, cost: u32, status: Status) {
        let (first, board) = (self.changes.len(), &mut self.engine.board);
        let (dirty, tile_planes) = (std::mem::take(&mut board.dirty), board.tile_planes);
        let state_planes = board.state_planes;
        let (mut fingerprint, mut tile_fingerprint) = (self.fingerprint, self.tile_fingerprint);
        board.tiles = self.tiles;
        for_planes(dirty, self.planes.len(), |plane| {
            let (old, new) = (&self.planes[plane], &mut board.planes[plane]);
            for limb in (0..N).filter(|&limb| old.0[limb] != new.0[limb]) {
                let hash = |value: u64| limb_hash(plane * N + limb, value ^ self.start[plane].0[limb]);
                let change = if plane < state_planes { hash(new.0[limb]).wrapping_sub(hash(old.0[limb])) } else { 0 };
                fingerprint = fingerprint.wrapping_add(change);
                tile_fingerprint = tile_fingerprint.wrapping_add(if plane < tile_planes { change } else { 0 });
                self.changes.push((plane * N + limb, new.0[limb]));
            }
            *new = *old;
        });
        let (engine, is_won) = (&self.engine, status == Status::Won);
        if status == Status::Lost || (!is_won && self.changes.len() == first) {
            return self.changes.truncate(first);
        }
        let changes_rules = engine.has_reread && *engine.current_rules() != engine.rules;
        let rules_hash =
            if changes_rules { engine.current_rules().hash(engine.board.present | TEXT) } else { self.rules_hash };
        self.children.push(Child { fingerprint, rules_hash, edge, cost, is_won, changes_rules });
        self.deltas.push(Delta { changes: first..self.changes.len(), dirty, tile_fingerprint });
    }

    /// Calls `heuristic` with a child's board and the fingerprint of its tiles. If the result is at most `max`, appends
    /// the child's key to `keys` and returns the result.
    #[inline]
    pub(crate) fn evaluate(
        &mut self,
        child: usize,
        max: u32,
        keys: &mut Vec<u8>,
        heuristic: impl FnOnce(&Board<N>, u128) -> Option<u32>,
    ) -> Option<u32> {
        let (Delta { changes, dirty, tile_fingerprint }, board) = (self.deltas[child].clone(), &mut self.engine.board);
        for &(index, value) in &self.changes[changes.clone()] {
            board.planes[index / N].0[index % N] = value;
        }
        if tile_fingerprint != self.tile_fingerprint {
            board.tiles = union_of_all(&board.planes[..board.tile_planes]);
        }
        let estimate = heuristic(board, tile_fingerprint).filter(|&estimate| estimate <= max);
        board.tiles = self.tiles;
        if estimate.is_some() {
            let mut writer = KeyWriter::new(keys);
            for_planes(self.dirty | dirty, board.state_planes, |plane| {
                for (limb, (now, then)) in board.planes[plane].0.iter().zip(&self.start[plane].0).enumerate() {
                    if now != then {
                        writer.write(plane * N + limb, now ^ then);
                    }
                }
            });
        }
        for &(index, _) in &self.changes[changes] {
            board.planes[index / N].0[index % N] = self.planes[index / N].0[index % N];
        }
        estimate
    }

    /// Appends the moves of an edge out of the current state.
    pub(crate) fn append_moves(&self, edge: Edge, moves: &mut Vec<Move>) {
        append_moves(&self.engine, edge, moves);
    }

    /// The moves of a path from the start.
    pub(crate) fn moves_of(&mut self, path: &[Edge]) -> Vec<Move> {
        self.load(&[]);
        let (mut engine, mut moves) = (self.engine.clone(), Vec::new());
        for &edge in path {
            let played = moves.len();
            append_moves(&engine, edge, &mut moves);
            moves[played..].iter().for_each(|&mv| _ = engine.play_and_commit(mv));
        }
        moves
    }

    pub(crate) fn bytes(&self) -> usize {
        let boards = [&self.start, &self.planes, &self.engine.board.planes].map(|planes| size_of_val(&**planes));
        let children = self.children.capacity() * size_of::<(Child, Delta)>();
        boards.iter().sum::<usize>() + children + self.changes.capacity() * size_of::<(usize, u64)>()
    }
}

fn append_moves<const N: usize>(engine: &Engine<N>, edge: Edge, moves: &mut Vec<Move>) {
    if let Some(end) = edge.walk_end()
        && let Some(walker) = Walker::find(engine)
    {
        walker.append_walk(engine, end, moves);
    }
    moves.push(edge.last_move());
}
