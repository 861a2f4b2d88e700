//! A level as errands and the locks that wait for them.
//!
//! It covers a level with no goal and one thing that matters on a cell, where each such thing is of one [`Sort`].
//! A condition may only ask for enough of some counters, and a counter that is taken is taken only by doors, one each.

use foldhash::HashMap;
use gridwright_core::grid::{Direction, Pos};
use gridwright_core::search::Meter;

use super::pocket::Pocket;
use super::set::{MAX_ERRANDS, Set};
use crate::dungeon::world::{Condition, Kind, World, WorldState};

/// An upper bound on what the model, its graph and a walk take for each cell.
const CELL_BYTES: usize = 24;
pub(super) const WALL: u32 = 0;
pub(super) const BARE: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Wall,
    Bare,
    /// A thing that is only ever in the way.
    Solid,
    /// An errand that is done by stepping on it.
    Pickup(usize),
    /// An errand that is done from the next cell.
    Switch(usize),
    /// With the number of its lock.
    Door(usize),
    Ledge(Direction),
    /// With the cell that it leads to.
    Stairs(usize),
    Exit,
}

#[derive(Default)]
pub(super) struct Lock {
    /// For each, so many of these errands must have been done.
    pub(super) clauses: Vec<(Set, usize)>,
    /// The errand of opening it, for a door that takes a key or waits for a plate. It then stays open.
    pub(super) latch: Option<usize>,
    /// The number of the currency that it takes.
    pub(super) takes: Option<usize>,
}

/// Keys that doors use up.
pub(super) struct Currency {
    counter: usize,
    pub(super) held: usize,
    pub(super) keys: Set,
    pub(super) doors: Set,
}

/// Cells are numbered row by row, with a ring of wall round the map.
pub(super) struct Model<'a> {
    pub(super) world: &'a World,
    pub(super) stride: usize,
    pub(super) start: usize,
    /// For each cell, its place in `sorts`. Like doors share one.
    pub(super) ground: Vec<u32>,
    pub(super) sorts: Vec<Sort>,
    /// The first cell of each errand.
    pub(super) errands: Vec<usize>,
    pub(super) locks: Vec<Lock>,
    pub(super) currencies: Vec<Currency>,
    /// By their errands, which a change of floor undoes.
    pub(super) pockets: HashMap<usize, Pocket>,
}

/// The errands that give each counter, with the most that one gives, and those that open each gate.
struct Sources {
    counters: Vec<(Set, u32)>,
    gates: Vec<Set>,
}

impl<'a> Model<'a> {
    pub(super) fn new(world: &'a World, from: &WorldState, meter: &Meter) -> Option<Self> {
        let (walls, words) = (&world.floors.walls, &*from.words);
        let (stride, rows) = (walls.size().width as usize + 2, walls.size().height as usize + 2);
        (world.goal.is_none() && !meter.is_stopped() && meter.allows(0, stride * rows * CELL_BYTES)).then_some(())?;
        let live = || (0..world.things.len()).filter(|&thing| !world.is_spent(words, thing));
        let mut is_read = vec![false; world.counters.len()];
        for kind in live().map(|thing| world.kind(thing)) {
            kind.takes.iter().for_each(|&(counter, _)| is_read[counter] = true);
            kind.needs.iter().try_for_each(|needs| bounds(needs, &mut |counter, _| is_read[counter] = true))?;
        }
        let (errands, locks, currencies, pockets) = Default::default();
        let (ground, sorts) = (vec![WALL; stride * rows], vec![Sort::Wall, Sort::Bare]);
        let mut model = Self { world, stride, start: 0, ground, sorts, errands, locks, currencies, pockets };
        for (y, row) in (0..).zip(model.ground.chunks_mut(stride).skip(1).take(rows - 2)) {
            let bits = walls.row(y);
            (0..stride - 2).for_each(|x| row[x + 1] = if bits[x / 64] >> (x % 64) & 1 == 1 { WALL } else { BARE });
        }
        model.start = model.cell(from.at);

        let mut sources =
            Sources { counters: vec![(Set::EMPTY, 1); is_read.len()], gates: vec![Set::EMPTY; world.gates] };
        let (mut doors, mut shared) = (Vec::new(), HashMap::default());
        for (number, thing) in world.things.iter().enumerate() {
            let (kind, is_spent) = (&*thing.kind, world.is_spent(words, number));
            let is_shared = !kind.is_once && kind.is_locked();
            let place = match shared.get(&std::ptr::from_ref(kind)) {
                Some(&place) => place,
                None if kind.plate.is_some()
                    || (!kind.is_solid && (is_spent || (kind.is_marker && kind.gate.is_none()))) =>
                {
                    continue;
                }
                None if kind.is_block => {
                    model.add_pocket(from, thing.cells[0], &is_read, &mut sources)?;
                    continue;
                }
                None => {
                    let sort = if is_spent { Sort::Solid } else { model.sort_of(number, &is_read, &mut sources)? };
                    doors.extend(matches!(sort, Sort::Door(_)).then_some(number));
                    if sort == Sort::Bare {
                        continue;
                    }
                    model.sorts.push(sort);
                    model.sorts.len() as u32 - 1
                }
            };
            shared.extend(is_shared.then_some((std::ptr::from_ref(kind), place)));
            for &at in &thing.cells {
                let cell = model.cell(at);
                (std::mem::replace(&mut model.ground[cell], place) == BARE).then_some(())?;
            }
        }
        for (lock, door) in doors.into_iter().enumerate() {
            model.locks[lock] = model.lock_of(door, words, &sources)?;
        }
        let is_stop = |cell: usize| matches!(model.sort(cell), Sort::Bare | Sort::Stairs(_));
        let lands_well = model.sorts.iter().all(|sort| if let &Sort::Stairs(to) = sort { is_stop(to) } else { true });
        let none: Set = Set::EMPTY;
        let is_in_doorway = matches!(model.sort(model.start), Sort::Door(lock) if model.open(lock, none) == Some(none));
        let has_all_plates = world.plates.len() == model.pockets.len();
        (lands_well && has_all_plates && (is_stop(model.start) || is_in_doorway)).then_some(model)
    }

    pub(super) fn cell(&self, at: Pos) -> usize {
        (at.y + 1) as usize * self.stride + (at.x + 1) as usize
    }

    pub(super) fn floor(&self, cell: usize) -> usize {
        self.world.floors.locate(Pos::new(0, (cell / self.stride) as i32 - 1)).0
    }

    pub(super) fn sort(&self, cell: usize) -> Sort {
        self.sorts[self.ground[cell] as usize]
    }

    /// In the order of `Direction::CARDINAL`.
    pub(super) fn around(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell + 1, cell + self.stride, cell - 1]
    }

    /// Whether ledges allow a step between two cells.
    pub(super) fn lets_go(&self, from: usize, way: Direction, to: usize) -> bool {
        [from, to].into_iter().all(|cell| !matches!(self.sort(cell), Sort::Ledge(only) if only != way))
    }

    /// The errands that a change of floor undoes.
    pub(super) fn plates(&self) -> Set {
        self.pockets.keys().copied().collect()
    }

    /// The errands after stepping into a door, if it opens.
    #[inline]
    pub(super) fn open<const N: usize>(&self, lock: usize, done: Set<N>) -> Option<Set<N>> {
        let Lock { clauses, latch, takes } = &self.locks[lock];
        let has_key = |&currency: &usize| {
            let Currency { held, keys, doors, .. } = &self.currencies[currency];
            held + done.and(keys).len() > done.and(doors).len()
        };
        let is_met =
            || takes.iter().all(has_key) && clauses.iter().all(|(among, count)| done.and(among).len() >= *count);
        (latch.is_some_and(|latch| done.has(latch)) || is_met()).then(|| latch.map_or(done, |latch| done.with(latch)))
    }

    fn add_errand(&mut self, at: Pos) -> Option<usize> {
        self.errands.push(self.cell(at));
        Some(self.errands.len() - 1).filter(|&errand| errand < MAX_ERRANDS)
    }

    fn add_pocket(&mut self, from: &WorldState, first: Pos, is_read: &[bool], sources: &mut Sources) -> Option<()> {
        let (pocket, errand) = (Pocket::find(self.world, from, first)?, self.add_errand(first)?);
        // A block that has been moved would cost more once a change of floor has put it back.
        let is_reset = self.world.floors.list.len() > 1 && is_read[pocket.counter];
        (!is_reset || self.world.block_at(&from.words, first).is_some()).then_some(())?;
        for &at in &pocket.cells {
            let cell = self.cell(at);
            (std::mem::replace(&mut self.ground[cell], WALL) == BARE).then_some(())?;
        }
        self.ground[self.errands[errand]] = self.sorts.len() as u32;
        self.sorts.push(Sort::Switch(errand));
        let (givers, _) = &mut sources.counters[pocket.counter];
        *givers = if pocket.moves.is_empty() { *givers } else { givers.with(errand) };
        self.pockets.insert(errand, pocket);
        Some(())
    }

    /// That of a thing which is not spent. A door's lock is left blank.
    fn sort_of(&mut self, thing: usize, is_read: &[bool], sources: &mut Sources) -> Option<Sort> {
        let (kind, cells): (&Kind, _) = (self.world.kind(thing), &self.world.things[thing].cells);
        let gifts = || kind.gives.iter().filter(|&&(counter, _)| is_read[counter]);
        let has_effects = gifts().next().is_some() || !kind.opens.is_empty();
        let roles =
            [kind.is_locked(), kind.way.is_some(), kind.to.is_some(), kind.is_exit, has_effects || kind.is_solid];
        let undoes = kind.clears.iter().chain(&kind.toggles).any(|&counter| is_read[counter]);
        (!undoes && roles.iter().filter(|&&role| role).count() <= 1).then_some(())?;
        Some(match (kind.way, kind.to) {
            (Some(_), _) | (_, Some(_)) if kind.is_once || cells.len() > 1 => return None,
            (Some(way), _) => Sort::Ledge(way),
            (_, Some(to)) => Sort::Stairs(self.cell(to)),
            _ if kind.is_exit => Sort::Exit,
            _ if kind.is_locked() => {
                self.locks.push(Lock::default());
                Sort::Door(self.locks.len() - 1)
            }
            _ if has_effects => {
                (cells.len() == 1 && (kind.is_once || gifts().next().is_none())).then_some(())?;
                let errand = self.add_errand(cells[0])?;
                for &(counter, amount) in gifts() {
                    let (givers, most) = &mut sources.counters[counter];
                    (amount > 0 && !givers.has(errand)).then_some(())?;
                    (*givers, *most) = (givers.with(errand), amount.max(*most));
                }
                kind.opens.iter().for_each(|&gate| sources.gates[gate] = sources.gates[gate].with(errand));
                if kind.is_solid { Sort::Switch(errand) } else { Sort::Pickup(errand) }
            }
            _ if kind.is_solid => Sort::Solid,
            _ => Sort::Bare,
        })
    }

    fn lock_of(&mut self, door: usize, words: &[u32], sources: &Sources) -> Option<Lock> {
        let (world, kind, mut lock) = (self.world, self.world.kind(door), Lock::default());
        let mut needed = Vec::new();
        kind.needs.iter().try_for_each(|needs| bounds(needs, &mut |counter, bound| needed.push((counter, bound))))?;
        let is_taken = |counter| world.kinds().any(|kind| kind.takes.iter().any(|&(taken, _)| taken == counter));
        let waits_for_plate = needed.iter().any(|need| world.plates.iter().any(|plate| plate.1 == need.0));
        for (counter, bound) in needed {
            let ((givers, most), lack) = (sources.counters[counter], bound.saturating_sub(words[counter]));
            let is_capped = world.counters[counter].max.is_some_and(|max| max < bound);
            (!is_capped && !is_taken(counter) && (most == 1 || lack <= 1)).then_some(())?;
            lock.clauses.push((givers, lack as usize));
        }
        lock.clauses.extend(kind.gate.filter(|&gate| !world.is_open(words, gate)).map(|gate| (sources.gates[gate], 1)));
        if kind.takes.is_empty() && !waits_for_plate {
            return Some(lock);
        }
        let latch = self.add_errand(world.things[door].cells[0]).filter(|_| kind.is_once)?;
        match kind.takes[..] {
            [] => (lock.clauses.len() == 1 && lock.clauses[0].0.len() <= 1).then_some(())?,
            [(counter, 1)] if lock.clauses.is_empty() && world.counters[counter].max.is_none() => {
                let (keys, 1) = sources.counters[counter] else { return None };
                let known = self.currencies.iter().position(|currency| currency.counter == counter);
                let number = *lock.takes.insert(known.unwrap_or(self.currencies.len()));
                let held = words[counter] as usize;
                self.currencies.extend(known.is_none().then_some(Currency { counter, held, keys, doors: Set::EMPTY }));
                self.currencies[number].doors = self.currencies[number].doors.with(latch);
            }
            _ => return None,
        }
        Some(Lock { latch: Some(latch), ..lock })
    }
}

/// Lists the counters of a condition that only asks for enough of each.
fn bounds(condition: &Condition, visit: &mut impl FnMut(usize, u32)) -> Option<()> {
    match condition {
        &Condition::AtLeast(counter, bound) => visit(counter, bound),
        Condition::All(parts) => parts.iter().try_for_each(|part| bounds(part, visit))?,
        Condition::Not(_) | Condition::Any(_) => return None,
    }
    Some(())
}
