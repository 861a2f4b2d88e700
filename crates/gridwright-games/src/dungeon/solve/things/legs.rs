//! Shortest walks over bare floor, from one site to the next.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use gridwright_core::grid::{Direction, Flood, Pos};

use super::analysis::Analysis;
use super::effort::Effort;
use super::undo::Undo;
use crate::dungeon::world::Step;

/// How many cells a walk covers in the time of one step among things.
const CELLS_PER_STEP: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ground {
    Wall,
    Bare,
    Site,
}

/// A walk over bare floor, which may be empty, and then one step.
#[derive(Clone, Copy)]
pub(super) struct Leg<'a> {
    pub(super) step: Step<'a>,
    pub(super) length: u32,
    /// Whether the step can surely be taken back with nothing else changed, if no block has moved.
    pub(super) is_clean: bool,
}

pub(super) struct Legs<'a> {
    analysis: &'a Analysis<'a>,
    /// With a ring of wall round the map.
    ground: Vec<Ground>,
    stride: usize,
    flood: RefCell<Flood>,
    /// The pairs of nodes between which some step cannot be taken back cleanly.
    unclean: HashSet<(usize, usize)>,
    known: RefCell<HashMap<Pos, Rc<[Leg<'a>]>>>,
    bytes: Cell<usize>,
}

impl<'a> Legs<'a> {
    pub(super) fn new(analysis: &'a Analysis<'a>, effort: &Effort) -> Option<Self> {
        let (graph, walls) = (analysis.graph, &analysis.world.floors.walls);
        let stride = walls.size().width as usize + 2;
        let count = stride * (walls.size().height as usize + 2);
        let bytes = graph.bytes() + count * (size_of::<Ground>() + Flood::NODE_BYTES);
        effort.require(effort.meter.allows(0, bytes))?;
        let unclean = graph.edges.iter().zip(&analysis.undo).filter(|(_, undo)| **undo != Undo::Cleanly);
        let unclean = unclean.map(|(edge, _)| (edge.from, edge.ahead)).collect();
        let (ground, flood) = (vec![Ground::Wall; count], RefCell::new(Flood::new(count)));
        let mut legs =
            Self { analysis, ground, stride, flood, unclean, known: RefCell::default(), bytes: Cell::new(bytes) };
        let bare = walls.size().cells().filter(|&cell| !walls.is_wall(cell)).map(|cell| (cell, Ground::Bare));
        for (cell, ground) in bare.chain(graph.sites.keys().map(|&cell| (cell, Ground::Site))) {
            let index = legs.index(cell);
            legs.ground[index] = ground;
        }
        Some(legs)
    }

    fn index(&self, cell: Pos) -> usize {
        (cell.y + 1) as usize * self.stride + (cell.x + 1) as usize
    }

    fn around(&self, index: usize) -> [usize; 4] {
        [index - self.stride, index + 1, index + self.stride, index - 1]
    }

    fn leg(&self, from: Pos, way: Direction, length: u32) -> Leg<'a> {
        let (graph, step) = (self.analysis.graph, self.analysis.world.step_from(from, way));
        Leg { step, length, is_clean: !self.unclean.contains(&(graph.node(from), graph.node(step.ahead))) }
    }

    /// Every leg that a shortest path from `source` can begin with, nearest first.
    pub(super) fn from(&self, source: Pos, effort: &Effort) -> Option<Rc<[Leg<'a>]>> {
        if let Some(known) = self.known.borrow().get(&source) {
            return Some(Rc::clone(known));
        }
        let (world, first) = (self.analysis.world, self.index(source));
        let ways =
            Direction::CARDINAL.into_iter().filter(|&way| self.ground[self.index(source.step(way))] != Ground::Wall);
        let mut legs = Vec::from_iter(ways.map(|way| self.leg(source, way, 1)));
        let is_onto_floor = |leg: &Leg| self.ground[self.index(leg.step.ahead)] == Ground::Bare;
        // A step off a site is a leg of its own if it can be refused, or may be final.
        let has_way = world.things_at(source).iter().any(|&thing| world.kind(thing).way.is_some());
        if !has_way && legs.iter().filter(|leg| is_onto_floor(leg)).all(|leg| leg.is_clean) {
            legs.retain(|leg| !is_onto_floor(leg));
            let (mut met, mut visited) = (HashSet::default(), 0);
            let flood = &mut *self.flood.borrow_mut();
            flood.clear();
            flood.search([first], 0, |index, distance| {
                let around = self.around(index);
                for (way, ahead) in
                    Direction::CARDINAL.into_iter().zip(around).filter(|&(_, it)| self.ground[it] == Ground::Site)
                {
                    let from = Pos::new((index % self.stride) as i32 - 1, (index / self.stride) as i32 - 1);
                    let kinds = world.things_at(from.step(way)).iter().map(|&thing| world.kind(thing));
                    let side_matters = kinds.clone().any(|kind| kind.is_solid || kind.way.is_some())
                        || self.analysis.graph.level.block_cells.contains(&from.step(way));
                    if index != first && (side_matters || met.insert(ahead)) {
                        legs.push(self.leg(from, way, distance + 1));
                    }
                }
                visited += 1;
                (visited % (1 << 14) != 0 || effort.check_clock().is_some()).then_some(())?;
                Some(around.map(|beside| if self.ground[beside] == Ground::Bare { beside } else { index }))
            });
            effort.spend(visited / CELLS_PER_STEP)?;
        }
        self.bytes.set(self.bytes.get() + size_of_val(&*legs));
        effort.require(effort.meter.allows(0, self.bytes.get()))?;
        Some(Rc::clone(self.known.borrow_mut().entry(source).or_insert(legs.into())))
    }

    /// Adds the moves of a leg from `source`.
    pub(super) fn spell(&self, source: Pos, leg: &Leg, moves: &mut Vec<Direction>) {
        let (flood, first, last) = (&mut *self.flood.borrow_mut(), self.index(source), self.index(leg.step.from));
        flood.clear();
        flood.search([first], 0, |index, _| {
            (index != last).then(|| {
                self.around(index).map(|beside| if self.ground[beside] == Ground::Bare { beside } else { index })
            })
        });
        let steps_back = |index| Direction::CARDINAL.map(Direction::opposite).into_iter().zip(self.around(index));
        let before = moves.len();
        moves.extend(flood.path_back(last, steps_back));
        moves[before..].reverse();
        moves.push(leg.step.way);
    }
}
