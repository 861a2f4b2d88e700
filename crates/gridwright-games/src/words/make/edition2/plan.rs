//! A plot laid out on a board: a chain of rooms cut from solid wall, with sentences set into it.

use std::ops::Range;

use super::plot::{Piece, Plot, Room, Socket, Source, Text};
use super::tricks::Gate;
use gridwright_core::grid::{Direction, Pos, Random, Size};

/// How many random choices are tried for one room, socket or piece.
const MAX_TRIES: usize = 60;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Solid,
    /// Solid, and to stay so.
    Margin,
    /// A tile that cannot be moved.
    Tile,
    /// The floor of the room with this number.
    Floor(Room),
    /// The gate after the room with this number.
    Gate(Room),
}

impl Cell {
    pub(super) fn is_open(self) -> bool {
        matches!(self, Self::Floor(_) | Self::Gate(_))
    }
}

#[derive(Clone)]
pub(super) struct Plan {
    pub(super) size: Size,
    /// Without the sockets.
    bare: Vec<Cell>,
    /// With them.
    cells: Vec<Cell>,
    /// Where each given rule starts.
    given: Vec<Pos>,
    /// For each socket, the cell of its gap and the way that it reads.
    pub(super) sockets: Vec<(Pos, Direction)>,
    pub(super) pieces: Vec<Pos>,
}

fn along(from: Pos, way: Direction, steps: i32) -> Pos {
    Pos::new(from.x + way.offset().0 * steps, from.y + way.offset().1 * steps)
}

pub(super) fn around(at: Pos) -> impl Iterator<Item = Pos> {
    Size::new(3, 3).cells().map(move |cell| Pos::new(at.x + cell.x - 1, at.y + cell.y - 1))
}

impl Plan {
    /// With `has_margin`, a wall parts the rooms from the given rules.
    pub(super) fn new(size: Size, plot: &Plot, has_margin: bool, random: &mut Random) -> Option<Self> {
        let bare = vec![Cell::Solid; size.area() as usize];
        let given = vec![Pos::default(); plot.given.len()];
        let mut plan = Self { size, cells: bare.clone(), bare, given, sockets: Vec::new(), pieces: Vec::new() };
        plan.write_given(plot, has_margin, random)?;
        for room in 0..=plot.gates.len() as Room {
            plan = (0..MAX_TRIES).find_map(|_| plan.with_room(plot, room, random))?;
        }
        for socket in 0..plot.sockets.len() {
            plan = (0..2 * MAX_TRIES).find_map(|_| plan.with_socket(plot, socket, random))?;
        }
        for piece in 0..plot.pieces.len() {
            plan = (0..MAX_TRIES).find_map(|_| plan.with_piece(plot, piece, random))?;
        }
        Some(plan)
    }

    /// The same with one thing changed: a piece, a socket, or a cell of floor.
    pub(super) fn mutated(&self, plot: &Plot, random: &mut Random) -> Option<Self> {
        let (kind, piece, socket) =
            (random.below(10), random.below(self.pieces.len()), random.below(self.sockets.len()));
        (0..MAX_TRIES).find_map(|_| match kind {
            0..4 => self.with_piece(plot, piece, random),
            4..7 => self.with_socket(plot, socket, random),
            _ => self.with_cell_turned(plot, self.size.pos(random.below(self.bare.len()))),
        })
    }

    /// Beyond the board all is solid.
    pub(super) fn cell(&self, at: Pos) -> Cell {
        if self.size.contains(at) { self.cells[self.size.index(at)] } else { Cell::Margin }
    }

    /// The tiles of the given rules and of the sockets.
    pub(super) fn sentences(&self, plot: &Plot) -> Vec<(Pos, Text)> {
        let mut tiles = Vec::new();
        for (rule, &start) in plot.given.iter().zip(&self.given) {
            tiles.extend((0..).zip(rule).map(|(index, &word)| (along(start, Direction::East, index), word)));
        }
        for (socket, &(gap, way)) in plot.sockets.iter().zip(&self.sockets) {
            let words =
                (-(socket.gap as i32)..).zip(&socket.words).filter(|&(steps, _)| steps != 0 || socket.is_filled);
            tiles.extend(words.map(|(steps, &word)| (along(gap, way, steps), word)));
        }
        tiles
    }

    /// The same with floor for wall or wall for floor in a cell, if that gives fewer corners or shortens a dead end.
    pub(super) fn tidier(&self, plot: &Plot, at: Pos) -> Option<Self> {
        let ways = Direction::CARDINAL.into_iter().filter(|&way| self.cell(at.step(way)).is_open());
        let is_dead_end = self.cell(at).is_open() && ways.count() == 1;
        self.with_cell_turned(plot, at).filter(|plan| is_dead_end || plan.corners() < self.corners())
    }

    /// How ragged the rooms are: the corners of their outline.
    pub(super) fn corners(&self) -> usize {
        let is_open = |x, y| self.cell(Pos::new(x, y)).is_open();
        let points = Size::new(self.size.width + 1, self.size.height + 1).cells();
        points
            .filter(|&Pos { x, y, .. }| is_open(x, y) ^ is_open(x - 1, y) ^ is_open(x, y - 1) ^ is_open(x - 1, y - 1))
            .count()
    }

    fn set(&mut self, at: Pos, cell: Cell) {
        let index = self.size.index(at);
        (self.bare[index], self.cells[index]) = (cell, cell);
    }

    /// Stacks the given rules in two corners on one side, the longest outermost.
    fn write_given(&mut self, plot: &Plot, has_margin: bool, random: &mut Random) -> Option<()> {
        let mut rules = Vec::from_iter(plot.given.iter().enumerate());
        rules.sort_by_key(|(_, rule)| std::cmp::Reverse(rule.len()));
        let (width, height) = (self.size.width as i32, self.size.height as i32);
        let (is_right, is_bottom, is_opposite) = (random.chance(1, 2), random.chance(1, 2), random.chance(1, 2));
        let first_stack = if rules.len() > 3 { rules.len().div_ceil(2) } else { rules.len() };
        for (number, (index, rule)) in rules.into_iter().enumerate() {
            let (is_second, row) = (number >= first_stack, (number % first_stack) as i32);
            let x = if is_right != (is_second && is_opposite) { width - rule.len() as i32 } else { 0 };
            let y = if is_bottom != (is_second && !is_opposite) { height - 1 - row } else { row };
            self.given[index] = Pos::new(x, y);
            for at in (x..).map(|x| Pos::new(x, y)).take(rule.len()) {
                if !self.size.contains(at) || self.cell(at) == Cell::Tile {
                    return None;
                }
                self.set(at, Cell::Tile);
                for near in around(at) {
                    if has_margin && self.cell(near) == Cell::Solid {
                        self.set(near, Cell::Margin);
                    }
                }
            }
        }
        Some(())
    }

    /// Cuts a rectangle, one wall away from the room before, and a gate in that wall.
    fn with_room(&self, plot: &Plot, room: Room, random: &mut Random) -> Option<Self> {
        let (short, long) = if plot.is_busy(room) { (3, if plot.gates.len() > 2 { 3 } else { 4 }) } else { (1, 2) };
        let (a, b) = (random.between(short, short + 1), random.between(long, long + 1));
        let (width, height) = if random.chance(1, 2) { (a, b) } else { (b, a) };
        let way = *random.pick(&Direction::CARDINAL)?;
        let door = match room.checked_sub(1) {
            None => self.size.pos(random.below(self.bare.len())),
            Some(before) => self.draw_floor(before, random)?.step(way),
        };
        let entry = door.step(way);
        let offset = |step: i32, side: i32, random: &mut Random| match step {
            0 => random.below(side as usize) as i32,
            1 => 0,
            _ => side - 1,
        };
        let (left, top) =
            (entry.x - offset(way.offset().0, width, random), entry.y - offset(way.offset().1, height, random));
        let cells = || Size::new(width as u32, height as u32).cells().map(|at| Pos::new(left + at.x, top + at.y));
        if !cells().all(|at| self.cell(at) == Cell::Solid && around(at).all(|near| !self.cell(near).is_open())) {
            return None;
        }
        let mut plan = self.clone();
        cells().for_each(|at| plan.set(at, Cell::Floor(room)));
        let Some(before) = room.checked_sub(1) else { return Some(plan) };
        let joins = |plan: &Self, at: Pos| {
            let sides = [way.opposite(), way].map(|way| plan.cell(at.step(way)));
            plan.cell(at) == Cell::Solid && sides == [Cell::Floor(before), Cell::Floor(room)]
        };
        let reach = match plot.gates[usize::from(before)].0 {
            Gate::Door(_) => 0..=0,
            Gate::Moat(_) => -1..=1,
            Gate::Sealed | Gate::Goal => return Some(plan),
        };
        joins(&plan, door).then_some(())?;
        for at in reach.map(|steps| along(door, way.turned(2), steps)) {
            if joins(&plan, at) {
                plan.set(at, Cell::Gate(before));
            }
        }
        plan.settled(plot)
    }

    fn with_socket(&self, plot: &Plot, socket: usize, random: &mut Random) -> Option<Self> {
        let mut gap = self.draw_floor(plot.sockets[socket].room, random)?;
        if random.chance(1, 3) {
            gap = gap.step(*random.pick(&Direction::CARDINAL)?);
        }
        let mut plan = self.clone();
        put(&mut plan.sockets, socket, (gap, if random.chance(3, 5) { Direction::East } else { Direction::South }))?;
        plan.settled(plot)
    }

    fn with_piece(&self, plot: &Plot, piece: usize, random: &mut Random) -> Option<Self> {
        let at = self.draw_floor(plot.pieces[piece].room, random)?;
        let mut plan = self.clone();
        put(&mut plan.pieces, piece, at)?;
        plan.settled(plot)
    }

    fn with_cell_turned(&self, plot: &Plot, at: Pos) -> Option<Self> {
        let room = |way: Direction| Some(self.cell(at.step(way))).filter(|cell| matches!(cell, Cell::Floor(_)));
        let cell = match self.cell(at) {
            Cell::Floor(_) if self.sockets.iter().all(|socket| socket.0 != at) => Cell::Solid,
            Cell::Solid => Direction::CARDINAL.into_iter().find_map(room)?,
            _ => return None,
        };
        let mut plan = self.clone();
        plan.set(at, cell);
        plan.settled(plot)
    }

    fn draw_floor(&self, room: Room, random: &mut Random) -> Option<Pos> {
        let floor = self.cells_where(|cell| cell == Cell::Floor(room));
        let rest = (0..random.below(floor.count_ones() as usize)).fold(floor, |rest, _| rest & (rest - 1));
        (rest != 0).then(|| self.size.pos(rest.trailing_zeros() as usize))
    }

    /// A bit for each cell that passes a test, in reading order.
    fn cells_where(&self, test: impl Fn(Cell) -> bool) -> u128 {
        self.cells.iter().rev().fold(0, |cells, &cell| cells << 1 | u128::from(test(cell)))
    }

    /// Writes the sockets into the cells, and checks that all is in order.
    fn settled(mut self, plot: &Plot) -> Option<Self> {
        self.cells.clone_from(&self.bare);
        let mut written = Vec::new();
        for (socket, &(gap, way)) in plot.sockets.iter().zip(&self.sockets) {
            let earlier = written.len();
            for index in 0..socket.words.len() {
                let at = along(gap, way, index as i32 - socket.gap as i32);
                // Sentences that touched would be hard to read.
                let is_near = |other: &Pos| other.x.abs_diff(at.x) + other.y.abs_diff(at.y) <= u32::from(at != gap);
                if ![Cell::Solid, Cell::Floor(socket.room)].contains(&self.cell(at))
                    || written[..earlier].iter().any(is_near)
                {
                    return None;
                }
                self.cells[self.size.index(at)] = if at == gap { Cell::Floor(socket.room) } else { Cell::Tile };
                written.push(at);
            }
        }
        let is_placed = |(index, &at): (usize, &Pos)| {
            self.cell(at) == Cell::Floor(plot.pieces[index].room)
                && !self.pieces[..index].contains(&at)
                && !written.contains(&at)
        };
        (self.pieces.iter().enumerate().all(is_placed)
            && self.has_routes(plot)
            && (0..=plot.gates.len() as Room).all(|room| self.is_in_one_piece(room))
            && self.size.cells().all(|at| self.is_in_order(at)))
        .then_some(self)
    }

    fn is_in_one_piece(&self, room: Room) -> bool {
        let (floor, width) = (self.cells_where(|cell| cell == Cell::Floor(room)), self.size.width);
        let (inner, rightmost) = (self.columns(1..width), self.columns(width - 1..width));
        let step =
            |cells: u128| (cells << 1 & inner | cells >> 1 & !rightmost | cells << width | cells >> width) & floor;
        closure(floor & floor.wrapping_neg(), step) == floor
    }

    /// A bit for each cell of these columns.
    fn columns(&self, range: Range<u32>) -> u128 {
        (0..self.size.height).fold(0, |rows, _| rows << self.size.width | ((1 << range.end) - (1 << range.start)))
    }

    /// Whether each thing could be pushed where it must go, if the gates were open and the player could be anywhere.
    /// Most layouts fail this, and it is far cheaper than a search.
    fn has_routes(&self, plot: &Plot) -> bool {
        let (width, bit) = (self.size.width, |at: Pos| 1_u128 << self.size.index(at));
        let open = self.cells_where(Cell::is_open);
        let (across, down) = (open << 1 & open >> 1 & self.columns(1..width - 1), open << width & open >> width);
        let step = |cells: u128| {
            let (across, down) = (cells & across, cells & down);
            across << 1 | across >> 1 | down << width | down >> width
        };
        let pushed = |from: u128| closure(from, step);
        let has_word = |(socket, &(gap, _)): (&Socket, &(Pos, Direction))| {
            let from = match socket.source {
                None => return pushed(bit(gap)) != bit(gap),
                Some(Source::Socket(earlier)) => Some(self.sockets[earlier].0),
                Some(Source::Piece(piece)) => self.pieces.get(piece).copied(),
            };
            let is_entered = Direction::CARDINAL
                .into_iter()
                .any(|way| (1..=2).all(|steps| self.cell(along(gap, way, steps)).is_open()));
            from.map_or(is_entered, |from| pushed(bit(from)) & bit(gap) != 0)
        };
        let is_left = |(index, socket): (usize, &Socket)| match socket.source {
            Some(Source::Socket(earlier)) if index >= self.sockets.len() => {
                self.sockets.get(earlier).is_none_or(|it| bit(it.0) & (across | down) != 0)
            }
            _ => true,
        };
        let reaches_gate = |(piece, &at): (&Piece, &Pos)| {
            piece.is_tile
                || !piece.is_pushed
                || pushed(bit(at)) & self.cells_where(|cell| cell == Cell::Gate(piece.room)) != 0
        };
        plot.sockets.iter().zip(&self.sockets).all(has_word)
            && plot.sockets.iter().enumerate().all(is_left)
            && plot.pieces.iter().zip(&self.pieces).all(reaches_gate)
    }

    /// Whether an open cell touches no other room, has a way out, and has a wall behind each fixed tile beside it.
    fn is_in_order(&self, at: Pos) -> bool {
        let cell = self.cell(at);
        if !cell.is_open() {
            return true;
        }
        let sides = Direction::CARDINAL.map(|way| self.cell(at.step(way)));
        let is_apart = |near: Pos| !matches!((cell, self.cell(near)), (Cell::Floor(a), Cell::Floor(b)) if a != b);
        let is_backed = |way| self.backing(at, way).is_none_or(|behind| !self.cell(behind).is_open());
        let has_way_out = match cell {
            Cell::Gate(room) => [room, room + 1].iter().all(|&room| sides.contains(&Cell::Floor(room))),
            _ => sides.iter().any(|side| side.is_open()),
        };
        has_way_out && around(at).all(is_apart) && Direction::CARDINAL.into_iter().all(is_backed)
    }

    /// The first cell behind the fixed tiles that are next to this one, if there are any.
    pub(super) fn backing(&self, from: Pos, way: Direction) -> Option<Pos> {
        let tiles = (1..).take_while(|&steps| self.cell(along(from, way, steps)) == Cell::Tile).last()?;
        Some(along(from, way, tiles + 1))
    }
}

/// The cells that any number of steps lead to.
fn closure(mut cells: u128, step: impl Fn(u128) -> u128) -> u128 {
    while step(cells) & !cells != 0 {
        cells |= step(cells);
    }
    cells
}

/// Sets or adds the entry at an index, unless that changes nothing.
fn put<T: PartialEq>(list: &mut Vec<T>, index: usize, value: T) -> Option<()> {
    match list.get_mut(index) {
        Some(old) if *old == value => return None,
        Some(old) => *old = value,
        None => list.push(value),
    }
    Some(())
}
