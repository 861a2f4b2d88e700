//! The map without distances, and what must have been done to get to each part of it.

use gridwright_core::grid::{Direction, Flood};

use super::model::{BARE, Model, Sort, WALL};
use super::set::Set;

const NO_NODE: u32 = u32::MAX;
/// Beyond this, its plain fixed points are too slow.
const MAX_NODES: usize = 4000;

/// A node is a region of bare floor or of like doors, such as a lake, or else one cell.
pub(super) struct Graph<'a> {
    pub(super) model: &'a Model<'a>,
    labels: Vec<u32>,
    /// The cells of each node, but only the first of bare floor.
    cells: Vec<Vec<usize>>,
    /// For each node, the nodes that a step can enter or work, and where that step ends.
    pub(super) steps: Vec<Vec<[usize; 2]>>,
    /// For each node, errands that every way to it has done.
    pub(super) musts: Vec<Set>,
    /// The errands that can make a difference to winning. That leaves out keys that open only rooms with nothing in them.
    pub(super) useful: Set,
}

impl<'a> Graph<'a> {
    pub(super) fn new(model: &'a Model<'a>) -> Option<Self> {
        let (ground, mut flood) = (&model.ground, Flood::new(model.ground.len()));
        let (mut labels, mut cells) = (vec![NO_NODE; ground.len()], Vec::new());
        for first in (0..ground.len()).filter(|&cell| ground[cell] != WALL) {
            if labels[first] != NO_NODE {
                continue;
            }
            let spreads = matches!(model.sort(first), Sort::Bare | Sort::Door(_));
            flood.spread([first], |cell| {
                model.around(cell).map(|next| if spreads && ground[next] == ground[first] { next } else { cell })
            });
            flood.reached().for_each(|cell| labels[cell] = cells.len() as u32);
            cells.push(Vec::from_iter(flood.reached().take(if ground[first] == BARE { 1 } else { usize::MAX })));
            (cells.len() <= MAX_NODES).then_some(())?;
        }
        let mut graph =
            Self { model, labels, steps: vec![Vec::new(); cells.len()], cells, musts: Vec::new(), useful: Set::EMPTY };
        for cell in graph.cells.concat().into_iter().filter(|&cell| ground[cell] != BARE) {
            for (way, beside) in Direction::CARDINAL.into_iter().zip(model.around(cell)) {
                if ground[beside] != WALL && graph.node(beside) != graph.node(cell) {
                    graph.add_step(cell, way, beside);
                    graph.add_step(beside, way.opposite(), cell);
                }
            }
        }
        graph.find_musts();
        graph.useful = graph.useful_errands();
        Some(graph)
    }

    /// The node of a cell that is not wall.
    pub(super) fn node(&self, cell: usize) -> usize {
        self.labels[cell] as usize
    }

    pub(super) fn sort(&self, node: usize) -> Sort {
        self.model.sort(self.cells[node][0])
    }

    /// Whether the player stays put, or the game ends.
    pub(super) fn is_terminal(&self, node: usize) -> bool {
        matches!(self.sort(node), Sort::Solid | Sort::Switch(_) | Sort::Exit)
    }

    fn add_step(&mut self, from: usize, way: Direction, to: usize) {
        let end = if let Sort::Stairs(target) = self.model.sort(to) { target } else { to };
        let (node, step) = (self.node(from), [self.node(to), self.node(end)]);
        if self.model.lets_go(from, way, to) && !self.is_terminal(node) && !self.steps[node].contains(&step) {
            self.steps[node].push(step);
        }
    }

    /// The greatest fixed point of: a node needs what some step into it needs, and what its lock does.
    fn find_musts(&mut self) {
        let (model, start) = (self.model, self.node(self.model.start));
        let mut musts = vec![Set::ALL; self.cells.len()];
        musts[start] = Set::EMPTY;
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            for (from, [to, end]) in self.all_steps() {
                let mut must = musts[from];
                match self.sort(to) {
                    Sort::Pickup(errand) | Sort::Switch(errand) => must = must.with(errand),
                    Sort::Door(lock) => {
                        for &(among, count) in model.locks[lock].clauses.iter().filter(|clause| clause.1 > 0) {
                            let each = among.members().map(|errand| musts[self.node(model.errands[errand])]);
                            let needs_all = count >= among.len();
                            must = must.or(&each
                                .reduce(|all, one| if needs_all { all.or(&one) } else { all.and(&one) })
                                .unwrap_or(Set::ALL));
                        }
                        must = model.locks[lock].latch.map_or(must, |latch| must.with(latch));
                    }
                    _ => {}
                }
                let known = musts[end];
                musts[end] = known.and(&must);
                is_changed |= musts[end] != known;
            }
        }
        self.musts = musts;
    }

    pub(super) fn all_steps(&self) -> impl Iterator<Item = (usize, [usize; 2])> {
        self.steps.iter().enumerate().flat_map(|(from, steps)| steps.iter().map(move |&step| (from, step)))
    }

    fn useful_errands(&self) -> Set {
        let model = self.model;
        let mut useful =
            model.locks.iter().filter(|lock| lock.takes.is_none()).flat_map(|lock| lock.latch).collect::<Set>();
        model.locks.iter().flat_map(|lock| &lock.clauses).for_each(|(among, _)| useful = useful.or(among));
        for currency in &model.currencies {
            if !currency.doors.members().all(|door| self.leads_nowhere(self.node(model.errands[door]))) {
                useful = useful.or(&currency.keys).or(&currency.doors);
            }
        }
        useful
    }

    /// Whether a door is a straight line between bare floor and a closed room, so that it shortens no walk.
    fn leads_nowhere(&self, door: usize) -> bool {
        let (model, cells) = (self.model, &self.cells[door]);
        let is_whole = model.ground.iter().filter(|&&place| place == model.ground[cells[0]]).count() == cells.len();
        let is_closed = |room: usize| {
            let stays = |(from, [to, end]): (usize, [usize; 2])| {
                (from != room || to == door || self.sort(to) == Sort::Solid) && (end != room || from == door)
            };
            room != self.node(model.start) && self.all_steps().all(stays)
        };
        let faces_room = |side: usize| {
            let room = self.node(model.around(cells[0])[side]);
            let is_across = |&cell: &usize| {
                let [ahead, right, behind, left] = std::array::from_fn(|turns| model.around(cell)[(side + turns) % 4]);
                let is_line =
                    [left, right].into_iter().all(|beside| model.ground[beside] == WALL || cells.contains(&beside));
                is_line && self.node(ahead) == room && [ahead, behind].map(|cell| model.ground[cell]) == [BARE; 2]
            };
            cells.iter().all(is_across) && is_closed(room)
        };
        is_whole && (0..4).any(faces_room)
    }
}
