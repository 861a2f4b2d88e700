//! The fewest moves in a Sokoban level: one floor with only blocks, markers and the plates of one counter, and a goal
//! that asks for some of those to be covered.
//!
//! It is A* over pushes, each with the walk before it. The heuristic is the cheapest way to send blocks to plates of
//! their own if none were in another's way. A position with too few blocks that can still get to a plate is dropped.

use std::cell::RefCell;

use foldhash::HashMap;
use gridwright_core::grid::{Direction, Flood, Pos};
use gridwright_core::search::{Aim, Found, Meter, Space, Successor, shortest_path};

use crate::dungeon::world::{Condition, Kind, World, WorldState};

/// A set of cells has a bit for each.
type Cells = u128;
const MAX_CELLS: usize = Cells::BITS as usize;
/// With more plates, the heuristic sends each block to its nearest one.
const MAX_MATCHED_PLATES: usize = 6;
/// A larger search leaves the level to the general solver, which finds some solution first.
pub(super) const MAX_STATES: u64 = 4_000_000;
/// The most bounds that are remembered.
const MAX_KNOWN_BOUNDS: usize = 1 << 16;
const FAR: u32 = 1 << 20;

pub(super) struct Pushes {
    /// For each cell and direction, the next cell, unless that is wall.
    next: Vec<[Option<u8>; 4]>,
    plates: Cells,
    /// How many plates must still be covered, apart from those that the player cannot get to.
    wanted: u32,
    /// For each plate and cell, the pushes that would bring a lone block there.
    distances: Vec<Vec<u32>>,
    /// The cells onto which a block may be pushed: with no block to spare, only those that lead to a plate.
    allowed: Cells,
    start: Position,
    bounds: RefCell<HashMap<Cells, u32>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position {
    /// In two halves, which need less alignment in the store.
    blocks: [u64; 2],
    player: u8,
}

/// The cell from which a block is pushed, and the index of the direction.
type Push = (u8, u8);

impl Position {
    fn new(blocks: Cells, player: u8) -> Self {
        Self { blocks: [blocks as u64, (blocks >> 64) as u64], player }
    }

    fn blocks(self) -> Cells {
        Cells::from(self.blocks[0]) | Cells::from(self.blocks[1]) << 64
    }
}

fn each(cells: Cells) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(cells), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

fn has(cells: Cells, cell: u8) -> bool {
    cells >> cell & 1 == 1
}

impl Pushes {
    /// `None` unless it is such a level, with at most [`MAX_CELLS`] cells of floor round the player.
    pub(super) fn new(world: &World, from: &WorldState) -> Option<Self> {
        let &Condition::AtLeast(counter, bound) = world.goal.as_ref()? else { return None };
        let fits =
            |kind: &Kind| kind.is_block || kind.plate == Some(counter) || (kind.is_marker && kind.gate.is_none());
        let has_plates = world.plates.iter().any(|&(_, plate)| plate == counter);
        (has_plates && from.words[counter] < bound && world.kinds().all(fits)).then_some(())?;

        let (mut cells, mut next) = (vec![from.at], Vec::new());
        while let Some(&cell) = cells.get(next.len()) {
            next.push(Direction::CARDINAL.map(|way| {
                let beside = Some(cell.step(way)).filter(|&beside| !world.floors.walls.is_wall(beside))?;
                let number = cells.iter().position(|&known| known == beside).unwrap_or(cells.len());
                cells.extend((number == cells.len()).then_some(beside));
                Some(number as u8)
            }));
            (cells.len() <= MAX_CELLS).then_some(())?;
        }
        let set =
            |is_in: &dyn Fn(Pos) -> bool| cells.iter().rev().fold(0, |set, &it| set << 1 | Cells::from(is_in(it)));
        let blocks = set(&|cell| world.block_at(&from.words, cell).is_some());
        let plates = set(&|cell| world.plates.binary_search(&(cell, counter)).is_ok());
        let wanted = bound - from.words[counter] + (blocks & plates).count_ones();

        // A block comes to a cell from a neighbour that has room for the player behind it.
        let sources = |cell: usize| {
            let source = |way: usize| next[cell][way].map(usize::from).filter(|&from| next[from][way].is_some());
            [0, 1, 2, 3].map(source).into_iter().flatten()
        };
        let distances = Vec::from_iter(each(plates).map(|plate| {
            let flood = Flood::run(cells.len(), [plate], sources);
            Vec::from_iter((0..cells.len()).map(|cell| flood.distance(cell).unwrap_or(FAR)))
        }));
        let is_allowed = |&cell: &usize| blocks.count_ones() > wanted || distances.iter().any(|to| to[cell] < FAR);
        let allowed = (0..cells.len()).filter(is_allowed).fold(0, |set, cell| set | 1 << cell);
        let (start, bounds) = (Position::new(blocks, 0), RefCell::default());
        Some(Self { next, plates, wanted, distances, allowed, start, bounds })
    }

    pub(super) fn solve(&self, aim: Aim, meter: &Meter) -> Found<Direction> {
        if self.heuristic(&self.start).is_none() {
            return Found::Unsolvable;
        }
        shortest_path(self, self.start, aim, meter).map(|pushes| self.moves(&pushes))
    }

    fn moves(&self, pushes: &[Push]) -> Vec<Direction> {
        let (mut blocks, mut player, mut moves) = (self.start.blocks(), self.start.player, Vec::new());
        for &(cell, way) in pushes {
            let steps = |cell: usize| {
                let steps = Direction::CARDINAL.into_iter().zip(self.next[cell]);
                steps.filter_map(move |(way, to)| Some((way, usize::from(to.filter(|&to| !has(blocks, to))?))))
            };
            // A flood from the far end leaves the steps back pointing the right way.
            let flood = Flood::run(self.next.len(), [cell.into()], |cell| steps(cell).map(|(_, to)| to));
            moves.extend(flood.path_back(player.into(), steps).chain([Direction::CARDINAL[usize::from(way)]]));
            let onward = |cell: u8| self.next[usize::from(cell)][usize::from(way)].expect("the push was possible");
            player = onward(cell);
            blocks ^= 1 << player | 1 << onward(player);
        }
        moves
    }

    /// A lower bound on the pushes that are left, which one push lowers by at most one.
    fn bound(&self, blocks: Cells) -> u32 {
        if self.distances.len() > MAX_MATCHED_PLATES {
            let nearest = |block: usize| self.distances.iter().map(|to| to[block]).min().unwrap_or(FAR);
            let mut pushes = Vec::from_iter(each(blocks).map(nearest));
            pushes.sort_unstable();
            let is_possible = self.wanted as usize <= pushes.len().min(self.distances.len());
            return if is_possible { pushes[..self.wanted as usize].iter().sum() } else { FAR };
        }
        // The least cost of covering each set of plates with the blocks so far.
        let (mut costs, sets) = ([FAR; 1 << MAX_MATCHED_PLATES], 1_usize << self.distances.len());
        costs[0] = 0;
        for block in each(blocks) {
            for set in (1..sets).rev() {
                let options = each(set as Cells).map(|plate| costs[set ^ 1 << plate] + self.distances[plate][block]);
                costs[set] = options.fold(costs[set], u32::min);
            }
        }
        (0..sets).filter(|set| set.count_ones() == self.wanted).map(|set| costs[set]).min().unwrap_or(FAR)
    }
}

impl Space for Pushes {
    type Node = Position;
    type Edge = Push;

    fn expand(&self, position: &Position, visit: &mut impl FnMut(Push, u32, Successor<Position>)) {
        // This walk is most of the search's time, so it keeps its queue on the stack and its cells in one word.
        let (blocks, mut queue, mut length) = (position.blocks(), [(position.player, 0_u8); MAX_CELLS], 1);
        let mut closed = blocks | 1 << position.player;
        for index in 0..MAX_CELLS {
            let Some(&(cell, steps)) = queue[..length].get(index) else { break };
            for (way, ahead) in self.next[usize::from(cell)].into_iter().enumerate() {
                let Some(ahead) = ahead else { continue };
                if !has(closed, ahead) {
                    closed |= 1 << ahead;
                    queue[length] = (ahead, steps + 1);
                    length += 1;
                } else if has(blocks, ahead)
                    && let Some(beyond) = self.next[usize::from(ahead)][way]
                    && has(self.allowed & !blocks, beyond)
                {
                    let moved = blocks ^ (1 << ahead | 1 << beyond);
                    let is_won = (moved & self.plates).count_ones() >= self.wanted;
                    let successor = if is_won { Successor::Win } else { Successor::Node(Position::new(moved, ahead)) };
                    visit((cell, way as u8), u32::from(steps) + 1, successor);
                }
            }
        }
    }

    fn heuristic(&self, position: &Position) -> Option<u32> {
        let (mut known, blocks) = (self.bounds.borrow_mut(), position.blocks());
        if known.len() == MAX_KNOWN_BOUNDS {
            known.clear();
        }
        Some(*known.entry(blocks).or_insert_with(|| self.bound(blocks))).filter(|&bound| bound < FAR)
    }
}
