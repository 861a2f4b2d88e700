//! The shortest order of errands: Dijkstra's search over places and sets of errands, along walks between them.

use std::cell::RefCell;
use std::hint::select_unpredictable;
use std::rc::Rc;

use foldhash::HashMap;
use gridwright_core::game::{Rules, Silent};
use gridwright_core::grid::{Direction, Flood};
use gridwright_core::search::{Aim, Found, Meter, Space, Successor, shortest_path};

use super::cuts::cuts;
use super::graph::Graph;
use super::model::{BARE, Model, Sort, WALL};
use super::set::{Set, WORDS};
use crate::dungeon::world::WorldState;

/// For each floor. A level with more is left to the general solver, which has a heuristic.
const MAX_STATES: u64 = 60_000;
/// Like doors on more cells than this are a *field*, such as a lake. Walks cross a field, and stop at other doors.
const MAX_DOOR_CELLS: usize = 6;
const MAX_FIELDS: usize = 4;

/// A walk and then one step, which does an errand or enters a door, stairs or an exit.
#[derive(Clone, Copy)]
struct Leg {
    /// The cell from which that step is taken.
    last: usize,
    way: Direction,
    ahead: usize,
    length: u32,
    /// A bit for each field that it may cross.
    fields: u8,
}

struct Tour<'a> {
    model: &'a Model<'a>,
    useful: Set,
    plates: Set,
    /// The lock of each field.
    fields: Vec<usize>,
    /// For each stairs after which the floors above are of no more use, their errands.
    cuts: HashMap<usize, Set>,
    flood: RefCell<Flood>,
    legs: RefCell<HashMap<usize, Rc<[Leg]>>>,
}

pub(super) fn solve(graph: &Graph, from: &WorldState, aim: Aim, meter: &Meter) -> Option<(Vec<Direction>, bool)> {
    let (model, tour) = (graph.model, Tour::new(graph));
    let meter = meter.limited_to(MAX_STATES * model.world.floors.list.len() as u64);
    let find = |is_greedy| {
        if model.errands.len() <= 64 {
            tour.find::<1>(is_greedy, &meter)
        } else {
            tour.find::<WORDS>(is_greedy, &meter)
        }
    };
    let (legs, optimal) = find(false).or_else(|| find(true).filter(|_| aim == Aim::Any))?;
    let (mut moves, mut state) = (Vec::new(), from.clone());
    legs.into_iter().for_each(|(source, leg)| tour.spell(source, leg, &mut moves));
    // A greedy way may pull a lever whose gate is open already, which is no move.
    moves.retain(|&way| model.world.step(&mut state, way, &mut Silent));
    state.is_won.then_some((moves, optimal))
}

impl<'a> Tour<'a> {
    fn new(graph: &'a Graph<'a>) -> Self {
        let (model, mut cells) = (graph.model, vec![0; graph.model.sorts.len()]);
        model.ground.iter().filter(|&&place| place > BARE).for_each(|&place| cells[place as usize] += 1);
        let field = |(sort, cells): (&Sort, usize)| match *sort {
            Sort::Door(lock) if cells > MAX_DOOR_CELLS && model.locks[lock].latch.is_none() => Some(lock),
            _ => None,
        };
        let fields = Vec::from_iter(model.sorts.iter().zip(cells).filter_map(field).take(MAX_FIELDS));
        let (flood, legs) = (RefCell::new(Flood::new(model.ground.len())), RefCell::default());
        Self { model, useful: graph.useful, plates: model.plates(), fields, cuts: cuts(graph), flood, legs }
    }

    /// The legs to a win, each with the cell that it starts from, and whether no way is shorter.
    fn find<const N: usize>(&self, is_greedy: bool, meter: &Meter) -> Option<(Vec<(usize, Leg)>, bool)> {
        let (mut state, mut path) = ((self.model.start as u32, Set::<N>::EMPTY), Vec::new());
        loop {
            let space = Errands { tour: self, until_changed: is_greedy.then_some(state.1) };
            let Found::Solution { moves, optimal } = shortest_path(&space, state, Aim::Best, meter) else {
                return None;
            };
            for index in moves {
                let leg = self.legs_from(state.0 as usize)[index as usize];
                path.push((state.0 as usize, leg));
                match self.follow(&leg, state.1)? {
                    Successor::Node(next) => state = next,
                    _ => return Some((path, optimal && !is_greedy)).filter(|(_, optimal)| *optimal || is_greedy),
                }
            }
            // Stairs can undo an errand, so a greedy way might go round for ever.
            (path.len() <= 64 * self.model.sorts.len()).then_some(())?;
        }
    }

    #[inline]
    fn follow<const N: usize>(&self, leg: &Leg, done: Set<N>) -> Option<Successor<(u32, Set<N>)>> {
        let (at, done) = match self.model.sort(leg.ahead) {
            Sort::Pickup(errand) | Sort::Switch(errand) if done.has(errand) => return None,
            Sort::Pickup(errand) => (leg.ahead, done.with(errand)),
            Sort::Switch(errand) => (leg.last, done.with(errand)),
            Sort::Door(lock) => (leg.ahead, self.model.open(lock, done)?),
            Sort::Stairs(to) if self.model.floor(to) == self.model.floor(leg.last) => (to, done),
            Sort::Stairs(to) if self.cuts.contains_key(&to) => return None,
            Sort::Stairs(to) => {
                (to, self.cuts.get(&leg.ahead).map_or(done, |above| done.or(above)).without(&self.plates))
            }
            _ => return Some(Successor::Win),
        };
        Some(Successor::Node((at as u32, done)))
    }

    /// Walks from `source` over these fields, and tells `meet` of each step that is not onto bare floor.
    fn walk(&self, source: usize, fields: u8, until: usize, mut meet: impl FnMut(usize, Direction, usize, u32)) {
        let (model, flood) = (self.model, &mut *self.flood.borrow_mut());
        flood.clear();
        flood.search([source], 0, |cell, distance| {
            let mut onward = model.around(cell);
            // Most cells have only wall and bare floor round them, which takes no branch.
            if onward.iter().fold(model.ground[cell], |all, &next| all | model.ground[next]) == BARE {
                onward
                    .iter_mut()
                    .for_each(|next| *next = select_unpredictable(model.ground[*next] == BARE, *next, cell));
                return (cell != until).then_some(onward);
            }
            for (way, next) in Direction::CARDINAL.into_iter().zip(&mut onward) {
                let ahead = std::mem::replace(next, cell);
                match model.ground[ahead] {
                    WALL => {}
                    BARE if model.ground[cell] == BARE => *next = ahead,
                    _ if model.lets_go(cell, way, ahead) => {
                        meet(cell, way, ahead, distance + 1);
                        let is_crossed = match model.sort(ahead) {
                            Sort::Door(lock) => self.field_bit(lock) & fields != 0,
                            sort => matches!(sort, Sort::Bare | Sort::Pickup(_) | Sort::Ledge(_)),
                        };
                        *next = if is_crossed { ahead } else { cell };
                    }
                    _ => {}
                }
            }
            (cell != until).then_some(onward)
        });
    }

    fn field_bit(&self, lock: usize) -> u8 {
        self.fields.iter().position(|&field| field == lock).map_or(0, |number| 1 << number)
    }

    fn legs_from(&self, source: usize) -> Rc<[Leg]> {
        if let Some(known) = self.legs.borrow().get(&source) {
            return Rc::clone(known);
        }
        let (model, mut legs, mut touched) = (self.model, Vec::<Leg>::new(), 0);
        // A set of fields comes after its subsets, which have shown whether it can be reached.
        for fields in 0..1 << self.fields.len() {
            if fields & !touched != 0 {
                continue;
            }
            self.walk(source, fields, usize::MAX, |last, way, ahead, length| {
                let is_stop = match model.sort(ahead) {
                    Sort::Door(lock) if self.field_bit(lock) != 0 => return touched |= self.field_bit(lock),
                    Sort::Door(lock) => {
                        ahead != source && model.locks[lock].latch.is_none_or(|latch| self.useful.has(latch))
                    }
                    Sort::Pickup(errand) | Sort::Switch(errand) => self.useful.has(errand),
                    sort => matches!(sort, Sort::Stairs(_) | Sort::Exit),
                };
                let (length, side_matters) = match model.sort(ahead) {
                    Sort::Switch(errand) => {
                        (length - 1 + model.pockets.get(&errand).map_or(1, |it| it.moves.len() as u32), true)
                    }
                    _ => (length, false),
                };
                let is_as_good = |known: &Leg| {
                    known.ahead == ahead
                        && (known.way == way || !side_matters)
                        && known.length <= length
                        && known.fields & !fields == 0
                };
                if is_stop && !legs.iter().any(is_as_good) {
                    legs.push(Leg { last, way, ahead, length, fields });
                }
            });
        }
        Rc::clone(self.legs.borrow_mut().entry(source).or_insert(legs.into()))
    }

    fn spell(&self, source: usize, leg: Leg, moves: &mut Vec<Direction>) {
        self.walk(source, leg.fields, leg.last, |_, _, _, _| {});
        let (model, first) = (self.model, moves.len());
        let steps_back = |cell: usize| {
            let steps = Direction::CARDINAL.map(Direction::opposite).into_iter().zip(model.around(cell));
            steps.filter(move |&(way, before)| model.lets_go(before, way, cell))
        };
        moves.extend(self.flood.borrow().path_back(leg.last, steps_back));
        moves[first..].reverse();
        match model.sort(leg.ahead) {
            Sort::Switch(errand) if model.pockets.contains_key(&errand) => moves.extend(&model.pockets[&errand].moves),
            _ => moves.push(leg.way),
        }
    }
}

struct Errands<'a, const N: usize> {
    tour: &'a Tour<'a>,
    /// With this, the search ends as soon as the errands done are others.
    until_changed: Option<Set<N>>,
}

impl<const N: usize> Space for Errands<'_, N> {
    type Node = (u32, Set<N>);
    /// The index of a leg.
    type Edge = u32;

    fn expand(&self, &(at, done): &Self::Node, visit: &mut impl FnMut(u32, u32, Successor<Self::Node>)) {
        let tour = self.tour;
        let open = tour.fields.iter().filter(|&&lock| tour.model.open(lock, done).is_some());
        let open = open.fold(0, |open, &lock| open | tour.field_bit(lock));
        for (index, leg) in (0..).zip(tour.legs_from(at as usize).iter()).filter(|(_, leg)| leg.fields & !open == 0) {
            match tour.follow(leg, done) {
                Some(Successor::Node((_, after))) if self.until_changed.is_some_and(|before| before != after) => {
                    visit(index, leg.length, Successor::Win);
                }
                next => next.into_iter().for_each(|next| visit(index, leg.length, next)),
            }
        }
    }
}
