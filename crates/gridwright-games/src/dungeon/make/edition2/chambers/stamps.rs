//! Stamping the user's own rooms into the terrain.
//!
//! A room is entered through the floor on its rim. One with none is entered anywhere through its outer wall.

use gridwright_core::error::{Error, Result};
use gridwright_core::game::{Draft, Site, Thing};
use gridwright_core::grid::{BitGrid, Pos, Random, Size};
use gridwright_core::terrain::Terrain;

use super::super::board::{Board, FIXED, STAMPED, TAKEN};
use super::{Layout, Origin, is_exit, is_start};

/// The rock that is left round a room, for passages to its openings.
const MARGIN: i32 = 2;
const PLACES_TO_TRY: usize = 24;

/// Refuses a map or a room of the user's that no level could have.
pub(in super::super) fn check_users(site: &Site, size: Size) -> Result<()> {
    let own = site.own_map.into_iter().map(|map| ("the map of option `terrain`".to_owned(), map, 0));
    let rooms = site.rooms.iter().map(|(name, room)| (format!("the room {name} of option `rooms-from`"), room, 2));
    for (name, map, border) in own.chain(rooms) {
        let own = map.ground.size();
        let in_wall = |walls: &BitGrid| map.things.iter().flat_map(Thing::cells).find(|&at| walls.is_wall(at));
        let fault = match &map.ground {
            Terrain::Links(_) if border == 0 && map.things.is_empty() => continue,
            Terrain::Links(_) => "is a map of nodes and links, not of wall and floor".to_owned(),
            _ if !map.floors.is_empty() => "has several floors".to_owned(),
            Terrain::Tiles(walls) if walls.count() == own.area() => "has no floor".to_owned(),
            _ if own.width + border > size.width || own.height + border > size.height => {
                format!("is {own}, and does not fit inside the border of a {size} map; raise option `size`")
            }
            _ if map.things.iter().filter(|thing| is_start(thing)).count() > 1 => "has several starts".to_owned(),
            Terrain::Tiles(walls) => match in_wall(walls) {
                Some(at) => format!("has an object in the wall at {at}"),
                None => continue,
            },
        };
        return Err(Error::input(format!("{name} {fault}")));
    }
    Ok(())
}

/// Stamps rooms in a random order, until they are half of the chambers.
pub(super) fn stamp(layout: &mut Layout, rooms: &[(usize, &Draft)], random: &mut Random) {
    let mut rooms = rooms.to_vec();
    random.shuffle(&mut rooms);
    rooms.sort_by_key(|(_, room)| !room.things.iter().any(|thing| is_start(thing) || is_exit(thing)));
    for (number, room) in rooms {
        let is_second =
            |thing| (is_start(thing) && layout.start.is_some()) || (is_exit(thing) && layout.exit.is_some());
        let Terrain::Tiles(walls) = &room.ground else { continue };
        if 2 * layout.stamped.len() >= layout.chambers.len().max(1) || room.things.iter().any(is_second) {
            continue;
        }
        let places = (0..PLACES_TO_TRY).filter_map(|_| {
            let host = random.below(layout.chambers.len());
            let corner = corner_over(layout.chambers.get(host)?.at, walls.size(), layout.board.size, random);
            Some((damage(layout, host, corner, walls.size())?, host, corner))
        });
        let Some((_, host, corner)) = places.min() else { continue };
        clear(layout, host, corner, walls.size());
        draw(&mut layout.board, walls, corner, layout.chambers.len() as u32);
        for mut thing in room.things.iter().cloned() {
            let shifted = |at: Pos| Pos::new(corner.x + at.x, corner.y + at.y);
            (thing.at, thing.origin) = (shifted(thing.at), None);
            thing.more_cells.iter_mut().for_each(|at| *at = shifted(*at));
            layout.keep(thing);
        }
        layout.stamped.push(number);
        layout.measure();
    }
}

fn corner_over(centre: Pos, room: Size, map: Size, random: &mut Random) -> Pos {
    let mut place = |middle: i32, side: u32, whole: u32| {
        let spare = (whole - side) as i32;
        let margin = (MARGIN + 1).min(spare / 2);
        (middle - side as i32 / 2 + random.between(-2, 2)).clamp(margin, spare - margin)
    };
    Pos::new(place(centre.x, room.width, map.width), place(centre.y, room.height, map.height))
}

/// The cells under a room and its margin.
fn footprint(board: &Board, corner: Pos, room: Size) -> Vec<usize> {
    let cells = Size::new(room.width + 2 * MARGIN as u32, room.height + 2 * MARGIN as u32).cells();
    let cells = cells.map(|at| Pos::new(corner.x + at.x - MARGIN, corner.y + at.y - MARGIN));
    cells.filter(|&at| board.size.contains(at)).map(|at| board.cell(at)).collect()
}

/// How much floor a room here would waste, if it may be here.
fn damage(layout: &Layout, host: usize, corner: Pos, room: Size) -> Option<u32> {
    let (board, chamber) = (&layout.board, &layout.chambers[host]);
    let cells = footprint(board, corner, room);
    let others = cells.iter().filter(|&&cell| !board.is_rock(cell) && board.owner(cell) != host).count() as u32;
    let is_barred = chamber.is_users || cells.iter().any(|&cell| board.has(cell, STAMPED | TAKEN));
    (!is_barred).then(|| 4 * others + chamber.area.abs_diff(room.area() as u32))
}

/// Fills the footprint, and the whole of any chamber of which only a scrap would be left.
fn clear(layout: &mut Layout, host: usize, corner: Pos, room: Size) {
    let (board, mut lost) = (&mut layout.board, vec![0; layout.chambers.len()]);
    for cell in footprint(board, corner, room) {
        if !board.is_rock(cell) {
            lost[board.owner(cell)] += 1;
            board.fill(cell);
        }
    }
    let is_scrap = |chamber: usize| match layout.origin {
        Origin::Own => false,
        _ => chamber == host || 3 * lost[chamber] > layout.chambers[chamber].area,
    };
    for cell in Vec::from_iter(board.floor().filter(|&cell| is_scrap(board.owner(cell)))) {
        board.fill(cell);
    }
}

fn draw(board: &mut Board, walls: &BitGrid, corner: Pos, chamber: u32) {
    let Size { width, height } = walls.size();
    let is_rim = |at: Pos| at.x == 0 || at.y == 0 || at.x + 1 == width as i32 || at.y + 1 == height as i32;
    let has_openings = walls.size().cells().any(|at| is_rim(at) && !walls.is_wall(at));
    for at in walls.size().cells() {
        let cell = board.cell(Pos::new(corner.x + at.x, corner.y + at.y));
        // An opening that no passage comes to is closed later, like any other dead end.
        let may_change = is_rim(at) && has_openings != walls.is_wall(at);
        board.flags[cell] |= if may_change { STAMPED } else { STAMPED | FIXED };
        if !walls.is_wall(at) {
            board.owners[cell] = chamber;
        }
    }
}
