//! Digging the passage of a link: a doorway in the rock, and a way from each of its faces to a chamber.

use gridwright_core::grid::{Dijkstra, Direction, Pos, Random, Size};

use super::board::{BARRIER, Board, FIXED, JAMB, PASSAGE, TAKEN, distance};
use super::chambers::{Chamber, Layout, Origin};
use super::links::Link;

/// The most rock that a straight passage goes through on either side of a border.
const MAX_RAY: isize = 12;
const BORDER_CELLS_TO_TRY: usize = 40;
const SITES_TO_TRY: usize = 4;
/// How far a way may stray outside the box round its ends.
const LEEWAY: i32 = 4;

/// A line of cells across a passage, with rock at both ends.
#[derive(Clone)]
pub(super) struct Doorway {
    pub(super) cells: Vec<usize>,
    pub(super) jambs: [usize; 2],
    /// The way through it from the chamber that it was dug from.
    pub(super) way: Direction,
}

impl Doorway {
    /// The cells in front of it, and those behind.
    pub(super) fn faces(&self, board: &Board) -> [Vec<usize>; 2] {
        [-1, 1].map(|steps| self.cells.iter().map(|&cell| board.step(cell, self.way, steps)).collect())
    }
}

/// Digs from one end of a link to the other, or changes nothing. A doorway that `is_barred` gets a barrier's flags.
pub(super) fn dig(
    layout: &mut Layout,
    link: &Link,
    from: usize,
    width: usize,
    is_barred: bool,
    random: &mut Random,
) -> Option<Doorway> {
    let ends = [from, link.other(from)];
    let sites = sites(layout, link, ends, random);
    let mut digger = Digger { board: &mut layout.board, chambers: &layout.chambers, width: width as i32, undo: vec![] };
    let mut tries = 0;
    for (_, cell, way) in sites {
        let Some((doorway, corners)) = digger.survey(cell, way, ends) else { continue };
        if digger.open(&doorway, corners, ends, is_barred).is_some() {
            let dug = digger.undo;
            if layout.origin == Origin::Cave {
                roughen(&mut layout.board, dug.into_iter().map(|(cell, ..)| cell), &doorway, is_barred, random);
            }
            return Some(doorway);
        }
        for (cell, owner, flags) in digger.undo.drain(..).rev() {
            (digger.board.owners[cell], digger.board.flags[cell]) = (owner, flags);
        }
        tries += 1;
        if tries == SITES_TO_TRY {
            break;
        }
    }
    None
}

/// Makes the way between two chambers that already touch as wide as a corridor, where the zones allow it.
pub(super) fn widen(layout: &mut Layout, link: &Link, width: usize) {
    let mut digger = Digger { board: &mut layout.board, chambers: &layout.chambers, width: width as i32, undo: vec![] };
    let at = digger.chambers[link.ends[0]].at;
    digger.tunnel(Pos::new(at.x - digger.width / 2, at.y - digger.width / 2), None, link.ends[1]);
}

/// Places for a doorway, the best first: on a short straight line, near the middle of a wall, and flush with the far room.
fn sites(layout: &Layout, link: &Link, ends: [usize; 2], random: &mut Random) -> Vec<(u32, usize, Direction)> {
    let (board, [near, far]) = (&layout.board, ends.map(|end| layout.chambers[end].at));
    let ray = |cell: usize, way: Direction, chamber: usize| {
        let mut cells = (1..=MAX_RAY).map(|steps| (steps, board.step(cell, way, steps)));
        let (steps, hit) = cells.find(|&(_, cell)| !board.is_rock(cell) || board.has(cell, FIXED))?;
        (board.is_dry(hit) && board.owner(hit) == chamber).then_some(steps as u32)
    };
    let mut sites = Vec::new();
    let border = link.border.iter().step_by(link.border.len().div_ceil(BORDER_CELLS_TO_TRY) | 1);
    for &cell in border.filter(|&&cell| board.is_rock(cell)) {
        let at = board.pos(cell);
        for way in Direction::CARDINAL {
            let (dx, dy) = way.offset();
            let aside = |centre: Pos| if dx == 0 { centre.x.abs_diff(at.x) } else { centre.y.abs_diff(at.y) };
            match (ray(cell, way.opposite(), ends[0]), ray(cell, way, ends[1])) {
                (Some(behind), Some(ahead)) => {
                    let cost = 3 * (behind + ahead) + aside(near) + 2 * aside(far) + random.below(2) as u32;
                    sites.extend([(cost, board.step(cell, way, ahead as isize - 1), way), (cost + 6, cell, way)]);
                }
                (behind, ahead) if (far.x - near.x) * dx + (far.y - near.y) * dy > 0 => {
                    let rays = behind.unwrap_or(8) + ahead.unwrap_or(8);
                    sites.push((60 + 2 * rays + distance(at, near) + distance(at, far), cell, way));
                }
                _ => {}
            }
        }
    }
    sites.sort_unstable();
    sites.dedup_by_key(|&mut (_, cell, way)| (cell, way));
    sites
}

/// Takes the straightness out of a passage through a cave.
fn roughen(
    board: &mut Board,
    dug: impl Iterator<Item = usize>,
    doorway: &Doorway,
    is_barred: bool,
    random: &mut Random,
) {
    for cell in dug {
        if !board.is_dry(cell) || (is_barred && doorway.cells.contains(&cell)) {
            continue;
        }
        for beside in board.sides(cell) {
            if board.is_rock(beside) && random.chance(3, 5) && board.suits(beside, board.zone(cell)) {
                board.dig(beside, board.owner(cell));
            }
        }
    }
}

/// It digs with a square brush, which is placed by its top left corner.
struct Digger<'a> {
    board: &'a mut Board,
    chambers: &'a [Chamber],
    width: i32,
    /// The cells that were changed, each with its old owner and flags.
    undo: Vec<(usize, u32, u8)>,
}

impl Digger<'_> {
    /// The cells under the brush, which must be in the map.
    fn brush(&self, corner: Pos) -> impl Iterator<Item = usize> + use<> {
        let (first, width, stride) = (self.board.cell(corner), self.width as usize, self.board.stride);
        (0..width).flat_map(move |row| first + row * stride..first + row * stride + width)
    }

    fn suits(&self, corner: Pos, chamber: usize) -> bool {
        let (board, last) = (&*self.board, Pos::new(corner.x + self.width - 1, corner.y + self.width - 1));
        let is_inside = board.size.contains(corner) && board.size.contains(last);
        is_inside && self.brush(corner).all(|cell| board.suits(cell, board.zones[chamber]))
    }

    fn mark(&mut self, cell: usize, flags: u8) {
        self.undo.push((cell, self.board.owners[cell], self.board.flags[cell]));
        self.board.flags[cell] |= flags;
    }

    fn carve(&mut self, cells: impl IntoIterator<Item = usize>, chamber: usize) {
        for cell in cells {
            if self.board.is_rock(cell) {
                self.mark(cell, 0);
                self.board.dig(cell, chamber);
            }
        }
    }

    /// The doorway centred on a cell and the brush at each of its faces, if they can all be dug.
    fn survey(&self, cell: usize, way: Direction, ends: [usize; 2]) -> Option<(Doorway, [Pos; 2])> {
        let (board, width, (dx, dy)) = (&*self.board, self.width, way.offset());
        let (at, shift) = (board.pos(cell), (width - 1) / 2);
        let along = |steps: i32| Pos::new(at.x + (steps - shift) * dy.abs(), at.y + (steps - shift) * dx.abs());
        let corners = [-1, 1].map(|side: i32| {
            let offset = |step: i32| if step * side < 0 { -width } else { step.abs() };
            Pos::new(along(0).x + offset(dx), along(0).y + offset(dy))
        });
        if !(self.suits(corners[0], ends[0]) && self.suits(corners[1], ends[1])) {
            return None;
        }
        let cells = Vec::from_iter((0..width).map(|steps| board.cell(along(steps))));
        let jambs = [-1, width].map(|steps| board.cell(along(steps)));
        let is_clear = cells.iter().all(|&cell| board.is_rock(cell) && !board.has(cell, FIXED | JAMB));
        (is_clear && jambs.iter().all(|&jamb| board.is_rock(jamb))).then_some((Doorway { cells, jambs, way }, corners))
    }

    fn open(&mut self, doorway: &Doorway, corners: [Pos; 2], ends: [usize; 2], is_barred: bool) -> Option<()> {
        self.carve(doorway.cells.iter().copied(), ends[0]);
        [0, 1].into_iter().for_each(|side| self.carve(self.brush(corners[side]), ends[side]));
        if is_barred {
            doorway.cells.iter().for_each(|&cell| self.mark(cell, BARRIER));
            doorway.jambs.into_iter().for_each(|jamb| self.mark(jamb, JAMB));
        }
        doorway.faces(self.board).concat().into_iter().for_each(|cell| self.mark(cell, TAKEN));
        self.tunnel(corners[0], Some(doorway.way.opposite()), ends[0])?;
        self.tunnel(corners[1], Some(doorway.way), ends[1])
    }

    /// Digs the cheapest way to a chamber. It avoids turns, and running along a wall, which would spoil a room's shape.
    fn tunnel(&mut self, from: Pos, heading: Option<Direction>, chamber: usize) -> Option<()> {
        let (board, goal) = (&*self.board, &self.chambers[chamber]);
        let is_inside = |cell: usize| board.owners[cell] == chamber as u32 && !board.has(cell, PASSAGE);
        let has_arrived = |corner: Pos| match self.width {
            width if width == 1 || goal.is_users => self.brush(corner).any(is_inside),
            width => {
                (corner.x..corner.x + width).contains(&goal.at.x) && (corner.y..corner.y + width).contains(&goal.at.y)
            }
        };
        if !self.suits(from, chamber) {
            return None;
        } else if has_arrived(from) {
            return Some(());
        }
        let margin = LEEWAY + self.width;
        let low = Pos::new(from.x.min(goal.at.x) - margin, from.y.min(goal.at.y) - margin);
        let window =
            Size::new(from.x.abs_diff(goal.at.x) + 2 * margin as u32, from.y.abs_diff(goal.at.y) + 2 * margin as u32);
        let node = |at: Pos| {
            Some(Pos::new(at.x - low.x, at.y - low.y)).filter(|&at| window.contains(at)).map(|at| window.index(at))
        };
        let corner = |node: usize| Pos::new(low.x + window.pos(node).x, low.y + window.pos(node).y);
        let (mut search, first) = (Dijkstra::new(window.area() as usize), node(from)?);
        let mut headings = vec![heading; window.area() as usize];
        search.offer(first, 0);
        let mut last = loop {
            let (here, cost) = search.pop()?;
            if has_arrived(corner(here)) {
                break here;
            }
            for way in Direction::CARDINAL {
                let at = corner(here).step(way);
                let Some(next) = node(at).filter(|&next| cost < search.costs[next] && self.suits(at, chamber)) else {
                    continue;
                };
                let is_beside_floor =
                    |&cell: &usize| [-2, 2].iter().any(|&turn| !board.is_rock(board.step(cell, way.turned(turn), 1)));
                let rock = self.brush(at).filter(|&cell| board.is_rock(cell));
                let digging = rock.map(|cell| 1 + 3 * u32::from(is_beside_floor(&cell))).sum::<u32>();
                let cost = cost + 2 + digging + if headings[here].is_none_or(|heading| heading == way) { 0 } else { 3 };
                if cost < search.costs[next] {
                    headings[next] = Some(way);
                    search.offer(next, cost);
                }
            }
        };
        while last != first {
            self.carve(self.brush(corner(last)), chamber);
            last = node(corner(last).step(headings[last]?.opposite()))?;
        }
        self.carve(self.brush(from), chamber);
        Some(())
    }
}
