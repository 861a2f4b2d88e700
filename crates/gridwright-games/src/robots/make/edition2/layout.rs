//! A field of chambers, and the small changes by which it is improved.
//!
//! A diagonal step passes between two obstacles, so scattered ones hinder nobody. Straight walls do: each runs from
//! side to side of its chamber, and has a gate that is open or a hole.

use gridwright_core::grid::{Direction, Flood, Random};

use super::request::Request;
use crate::robots::Robots;
use crate::robots::board::{Board, Cell, Tile};
use crate::robots::level::{Turns, Unit, stock_names};

/// On larger terrain the puzzle keeps to this many cells.
const MAX_ARENA: usize = 256;
const CELLS_PER_WALL: usize = 18;
const CELLS_PER_LOOSE_THING: usize = 30;
const MIN_CHAMBER: usize = 2;
const MAX_WALL: usize = 9;
/// The longest wall that may be all holes.
const MAX_MOAT: usize = 4;
const WALL_TRIES: usize = 200;

#[derive(Clone)]
pub(super) struct Layout {
    /// It has no destination or period yet.
    pub(super) level: Robots,
    /// The cells of the walls, their gates included.
    walls: Vec<Cell>,
    /// The cells between the walls, where things stand.
    floor: Vec<Cell>,
}

impl Layout {
    /// `None` if the terrain has no room for everything.
    pub(super) fn new(mut board: Board, request: &Request, random: &mut Random) -> Option<Self> {
        let centre = *random.pick(&Vec::from_iter(board.all(Tile::Empty)))?;
        let flood = Flood::run(board.len(), [centre as usize], |cell| board.exits(cell as Cell).map(|it| it as usize));
        let asked = request.obstacles.unwrap_or(0) + request.holes.unwrap_or(0);
        let mut floor = Vec::from_iter(flood.reached().take(MAX_ARENA.max(2 * asked)).map(|cell| cell as Cell));
        let (area, mut walls) = (floor.len(), Vec::new());
        let mut walls_left = area.min(MAX_ARENA).div_ceil(CELLS_PER_WALL);
        for _ in 0..WALL_TRIES {
            let (middle, way) = (*random.pick(&floor)?, *random.pick(&[Direction::East, Direction::South])?);
            if let Some(wall) = wall_through(&board, &walls, middle, way).filter(|_| walls_left > 0) {
                floor.retain(|cell| !wall.contains(cell));
                walls_left -= 1;
                if wall.len() <= MAX_MOAT && random.chance(1, 3) {
                    wall.iter().for_each(|&cell| board.set(cell, Tile::Hole));
                } else {
                    wall.iter().for_each(|&cell| board.set(cell, Tile::Obstacle));
                    board.set(*random.pick(&wall)?, if random.chance(1, 2) { Tile::Hole } else { Tile::Empty });
                }
                walls.extend(wall);
            }
        }

        random.shuffle(&mut floor);
        let mut free = floor.clone();
        for (tile, wanted) in [(Tile::Obstacle, request.obstacles), (Tile::Hole, request.holes)] {
            let mut in_walls = Vec::from_iter(walls.iter().copied().filter(|&cell| board.tile(cell) == tile));
            let wanted = wanted.unwrap_or(in_walls.len() + area.min(MAX_ARENA) / CELLS_PER_LOOSE_THING);
            for _ in in_walls.len()..wanted {
                board.set(free.pop()?, tile);
            }
            in_walls.drain(wanted.min(in_walls.len())..).for_each(|cell| board.set(cell, Tile::Empty));
        }
        for _ in 0..request.savers {
            board.set(free.pop()?, Tile::LifeSaver);
        }
        let unit = |_| {
            let (heading, turns) = bearing(random);
            Some(Unit { cell: free.pop()?, lives: request.lives, heading, turns })
        };
        let team = (0..request.robots).map(unit).collect::<Option<_>>()?;
        let (savers, names) = (board.all(Tile::LifeSaver).collect(), stock_names(request.robots).collect());
        Some(Self {
            level: Robots { board, savers, team, names, period: 1, scenery: Default::default() },
            walls,
            floor,
        })
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.level.board.tile(cell) == Tile::Empty && self.level.team.iter().all(|unit| unit.cell != cell)
    }

    /// The cells that the destination could go on.
    pub(super) fn free_cells(&self) -> Vec<Cell> {
        self.floor.iter().copied().filter(|&cell| self.is_free(cell)).collect()
    }

    /// The same with one thing moved or turned, or `None` if that came to nothing.
    pub(super) fn varied(&self, request: &Request, random: &mut Random) -> Option<Self> {
        let (mut next, Robots { board, team, .. }) = (self.clone(), &self.level);
        let level = &mut next.level;
        let having = |cells: &[Cell], is_it: fn(Tile) -> bool| {
            Vec::from_iter(cells.iter().copied().filter(|&cell| is_it(board.tile(cell))))
        };
        let elsewhere = |from: Cell, random: &mut Random| {
            let (near, is_near) = (board.around(from), random.chance(1, 3));
            let to = *random.pick(if is_near { &near[..] } else { &self.floor })?;
            (self.is_free(to) && self.floor.contains(&to)).then_some(to)
        };
        let mut swap = |one: Cell, other: Cell| {
            level.board.set(one, board.tile(other));
            level.board.set(other, board.tile(one));
        };
        let (robot, gates) = (random.below(team.len()), having(&self.walls, |tile| tile != Tile::Obstacle));
        match random.below(10) {
            0 | 1 => level.team[robot].cell = elsewhere(team[robot].cell, random)?,
            2 if robot > 0 => (level.team[robot].heading, level.team[robot].turns) = bearing(random),
            3..=6 => {
                let thing = *random.pick(&having(&self.floor, |tile| tile != Tile::Empty))?;
                swap(thing, elsewhere(thing, random)?);
            }
            7 | 8 => {
                let gate = *random.pick(&gates)?;
                swap(gate, *random.pick(&self.walls).filter(|&&cell| board.tile(cell) != board.tile(gate))?);
            }
            9 if request.holes.is_none() => {
                let gate = *random.pick(&gates)?;
                level.board.set(gate, if board.tile(gate) == Tile::Hole { Tile::Empty } else { Tile::Hole });
            }
            _ => return None,
        }
        level.savers = level.board.all(Tile::LifeSaver).collect();
        Some(next)
    }
}

fn bearing(random: &mut Random) -> (Direction, Turns) {
    (Direction::ALL[random.below(8)], if random.chance(1, 2) { Turns::Clockwise } else { Turns::Anticlockwise })
}

/// The straight run of floor through a cell, if it parts two chambers and lies beside no other wall.
fn wall_through(board: &Board, walls: &[Cell], middle: Cell, way: Direction) -> Option<Vec<Cell>> {
    let is_floor = |cell: &Cell| board.tile(*cell) == Tile::Empty && !walls.contains(cell);
    let run = |way| std::iter::successors(Some(middle), move |&cell| Some(board.ahead(cell, way)).filter(is_floor));
    let wall = Vec::from_iter(run(way).chain(run(way.opposite()).skip(1)));
    let sides = [way.turned(2), way.turned(-2)];
    let is_apart = wall.iter().all(|&cell| sides.iter().all(|&side| !walls.contains(&board.ahead(cell, side))));
    let has_room = sides.into_iter().all(|side| run(side).nth(MIN_CHAMBER).is_some());
    ((2..=MAX_WALL).contains(&wall.len()) && is_apart && has_room).then_some(wall)
}
