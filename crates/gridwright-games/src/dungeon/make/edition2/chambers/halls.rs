//! Built rooms, with no corridors yet: the plan digs only those that it uses.
//!
//! Lengths here are in pairs of cells. A room `n` pairs wide has `2n - 1` cells and a wall, so it has a middle cell.

use gridwright_core::error::{Error, Result};
use gridwright_core::game::Site;
use gridwright_core::grid::{BitGrid, Direction, Pos, Random};
use gridwright_core::terrain::{Grow, carve_room};

use super::super::board::Board;
use super::super::options::Request;
use super::{capacity, min_pitch, terrain_option};

/// The shares of the map that rooms get: most are small, and a few are great halls.
const WEIGHTS: [usize; 8] = [3, 3, 4, 4, 5, 6, 8, 12];

#[derive(Clone, Copy)]
struct Plot {
    corner: [i32; 2],
    sides: [i32; 2],
}

fn whole(request: &Request) -> Plot {
    Plot { corner: [0, 0], sides: [request.size.width, request.size.height].map(|side| (side as i32 - 1) / 2) }
}

/// The number of rooms that an option of the terrain gives, if it does.
fn given_count(site: &Site, request: &Request, option: &str) -> Result<Option<usize>> {
    let (given, most) = (terrain_option(site, option, |spec| site.settings.count(spec)), capacity(request));
    match given {
        Some(count) if count > most => Err(Error::input(format!(
            "option `{option}` is a number of rooms, and must be at most {most} on {} cells, not {count}",
            request.size
        ))),
        _ => Ok(given),
    }
}

fn carve(site: &Site, request: &Request, rooms: &[Plot], random: &mut Random) -> Result<Board> {
    let (mut board, mut walls) = (Board::new(request.size), BitGrid::filled(request.size));
    for (number, &Plot { corner, sides }) in rooms.iter().enumerate() {
        carve_room(corner, sides, random, &mut walls, site.control)?;
        for y in 2 * corner[1] + 1..2 * (corner[1] + sides[1]) {
            for at in (2 * corner[0] + 1..2 * (corner[0] + sides[0])).map(|x| Pos::new(x, y)) {
                let cell = board.cell(at);
                board.owners[cell] = if walls.is_wall(at) { board.owners[cell] } else { number as u32 };
            }
        }
    }
    Ok(board)
}

/// Rooms of many sizes, one in each plot of a divided map.
pub(super) fn in_plots(site: &Site, request: &Request, wanted: usize, random: &mut Random) -> Result<Board> {
    let (count, least) = (given_count(site, request, "rooms")?.unwrap_or(wanted), min_pitch(request) as i32 / 2);
    let weights = Vec::from_iter((0..count).map(|_| WEIGHTS[random.below(WEIGHTS.len())]));
    let mut plots = Vec::new();
    divide(whole(request), &weights, least, random, &mut plots);
    for plot in &mut plots {
        let mut sides = plot.sides.map(|side| match side - least {
            ..=1 => side,
            2 => side - random.between(0, 1),
            spare => side - random.between(i32::from(spare > 3), (spare / 3).max(1)),
        });
        sides = [sides[0].min(2 * sides[1]), sides[1].min(2 * sides[0] - 1)];
        *plot = Plot {
            corner: [0, 1].map(|axis| plot.corner[axis] + random.between(0, plot.sides[axis] - sides[axis])),
            sides,
        };
    }
    carve(site, request, &plots, random)
}

/// One plot for each weight. The area has the capacity for them.
fn divide(area: Plot, weights: &[usize], least: i32, random: &mut Random, plots: &mut Vec<Plot>) {
    if weights.len() == 1 {
        return plots.push(area);
    }
    let is_tall = area.sides[1] * random.between(9, 13) > area.sides[0] * 10;
    let axis = usize::from(area.sides[0] < 2 * least || (area.sides[1] >= 2 * least && is_tall));
    let (side, rows, count) = (area.sides[axis], (area.sides[1 - axis] / least) as usize, weights.len());
    let share = (count * random.between(35, 65) as usize + 50) / 100;
    let (part, total) = (weights[..share].iter().sum::<usize>() as u64, weights.iter().sum::<usize>() as u64);
    let mut length = (((side as u64 * part + total / 2) / total) as i32).clamp(least, side - least);
    let room_in = |length: i32| (length / least) as usize * rows;
    if room_in(length) + room_in(side - length) < count {
        length -= length % least;
    }
    let share = share.clamp(count.saturating_sub(room_in(side - length)).max(1), room_in(length).min(count - 1));
    let (mut first, mut second) = (area, area);
    (first.sides[axis], second.sides[axis], second.corner[axis]) = (length, side - length, area.corner[axis] + length);
    divide(first, &weights[..share], least, random, plots);
    divide(second, &weights[share..], least, random, plots);
}

/// Rooms that share their walls, grown outward on a lattice. Some take two of its places.
pub(super) fn on_lattice(site: &Site, request: &Request, needed: usize, random: &mut Random) -> Result<Board> {
    if terrain_option(site, "diagonals", |spec| site.settings.flag(spec)) == Some(true) {
        return Err(Error::input("a map with diagonal edges cannot become tiles"));
    }
    let (given, sides, least) =
        (given_count(site, request, "nodes")?, whole(request).sides, min_pitch(request) as i32 / 2);
    let places = |pitch: i32| sides.map(|side| side / pitch);
    let area = |pitch: i32| places(pitch).iter().product::<i32>() as usize;
    let pitch = (least..least + 3).rev().find(|&pitch| area(pitch) >= given.unwrap_or(needed)).unwrap_or(least);
    let [columns, rows] = places(pitch);
    let nodes = given.unwrap_or((area(pitch) * 9 / 10).max(needed).min(area(pitch)));
    let grow = Grow::new(columns as u32, rows as u32).nodes(nodes).seed(random.next_u64() as i64);
    let mut map = grow.generate(&site.control.for_subtask())?;

    let (margin, mut rooms) =
        ([sides[0] - columns * pitch, sides[1] - rows * pitch].map(|spare| spare / 2), Vec::new());
    let mut merges = if given.is_some() { 0 } else { nodes.saturating_sub(needed).max(nodes / 12) };
    for at in Vec::from_iter(map.nodes()) {
        if !map.has_node(at) {
            continue;
        }
        let mut room = Plot { corner: [margin[0] + at.x * pitch, margin[1] + at.y * pitch], sides: [pitch; 2] };
        let axis = random.below(2);
        let next = at.step([Direction::East, Direction::South][axis]);
        if merges > 0 && map.has_node(next) && random.chance(1, 6) {
            map.remove_node(next);
            (room.sides[axis], merges) = (2 * pitch, merges - 1);
        } else if pitch > least + 1 && random.chance(1, 4) {
            room.sides[axis] -= 1;
            room.corner[axis] += random.between(0, 1);
        }
        rooms.push(room);
    }
    carve(site, request, &rooms, random)
}
