//! What the tools do to a draft: the cells that they reach, and the ink that they leave there.

use std::collections::HashMap;
use std::mem::take;

use gridwright::edit::{Brush, Draft, Placement, Thing};
use gridwright::grid::{BitGrid, Direction, Pos, Size};
use gridwright::terrain::Terrain;
use gridwright_core::grid::Flood;

#[derive(Clone)]
pub(super) enum Ink {
    /// Floor, or a node.
    Open,
    /// Wall, or no node.
    Solid,
    Thing(Brush),
}

pub(super) fn is_open(ground: &Terrain, at: Pos) -> bool {
    match ground {
        Terrain::Tiles(walls) => !walls.is_wall(at),
        Terrain::Links(map) => map.has_node(at),
    }
}

/// Whether a thing stands on a cell of the first floor.
pub(super) fn covers(thing: &Thing, at: Pos) -> bool {
    thing.floor == 0 && thing.cells().any(|cell| cell == at)
}

/// Paints cells that are inside the map, in time that grows with the cells plus the things, and not their product.
pub(super) fn paint(draft: &mut Draft, cells: &[Pos], ink: &Ink, stack: bool) {
    if let Ink::Thing(brush) = ink
        && (matches!(brush.placement, Placement::Unique | Placement::JoinsOnce) || cells.len() == 1)
    {
        return cells.last().into_iter().for_each(|&at| draft.paint(at, brush, stack));
    }
    if let (Ink::Open, Terrain::Links(map)) = (ink, &mut draft.ground) {
        return cells.iter().for_each(|&at| map.add_node(at));
    }
    let mut reached = BitGrid::new(draft.ground.size());
    cells.iter().for_each(|&at| reached.set(at, true));
    // A wide thing gives up the cells that are painted over.
    let keeps_all = matches!(ink, Ink::Thing(brush) if stack && brush.placement == Placement::Stacks);
    let is_apart = |thing: &Thing| thing.floor > 0 || !thing.more_cells.is_empty();
    draft.things.retain_mut(|it| {
        it.floor > 0 || !is_apart(it) || keeps_all || it.retain_cells(|at| reached.get(at) != Some(true))
    });
    let (touched, mut things): (Vec<_>, Vec<_>) =
        take(&mut draft.things).into_iter().partition(|thing| !is_apart(thing) && reached.is_wall(thing.at));
    let mut stacks = by_cell(touched);
    for &at in cells {
        match ink {
            Ink::Thing(brush) => {
                draft.things = stacks.remove(&at).unwrap_or_default();
                draft.paint(at, brush, stack);
                things.append(&mut draft.things);
            }
            ground => draft.clear(at, matches!(ground, Ink::Open)),
        }
    }
    draft.things = things;
}

/// Clears a tile, or takes only its top thing if `stack`. A node loses the top thing that `is_painted`, and if it
/// has none goes itself, with the things that are part of it.
pub(super) fn erase(draft: &mut Draft, at: Pos, stack: bool, is_painted: impl Fn(&Thing) -> bool) {
    let has_tiles = matches!(draft.ground, Terrain::Tiles(_));
    match draft.things.iter().rposition(|thing| covers(thing, at) && (has_tiles || is_painted(thing))) {
        Some(top) if stack || !has_tiles => drop(draft.things.remove(top)),
        _ => draft.clear(at, has_tiles),
    }
}

fn by_cell(things: Vec<Thing>) -> HashMap<Pos, Vec<Thing>> {
    let mut stacks: HashMap<Pos, Vec<Thing>> = HashMap::new();
    things.into_iter().for_each(|thing| stacks.entry(thing.at).or_default().push(thing));
    stacks
}

/// A walk by sides from just after `from` to `to`, so that a quick stroke leaves no gaps.
pub(super) fn line(from: Pos, to: Pos) -> Vec<Pos> {
    let (across, down) = (i64::from(to.x - from.x).abs(), i64::from(to.y - from.y).abs());
    let (mut at, mut error) = (from, 0);
    let steps = (0..across + down).map(|_| {
        if (error + down).abs() < (error - across).abs() {
            (at.x, error) = (at.x + (to.x - from.x).signum(), error + down);
        } else {
            (at.y, error) = (at.y + (to.y - from.y).signum(), error - across);
        }
        at
    });
    steps.collect()
}

/// The corner and size of the block between two cells.
pub(super) fn block(a: Pos, b: Pos) -> (Pos, Size) {
    (Pos::new(a.x.min(b.x), a.y.min(b.y)), Size::new(a.x.abs_diff(b.x) + 1, a.y.abs_diff(b.y) + 1))
}

/// The cells that join `start` by their sides and hold the same as it does.
pub(super) fn flood(draft: &Draft, start: Pos) -> Vec<Pos> {
    let here = draft.things.iter().filter(|thing| thing.floor == 0);
    let stacks = by_cell(here.flat_map(|thing| thing.cells().map(|at| thing.clone().moved_to(at))).collect());
    let contents = |at| (is_open(&draft.ground, at), stacks.get(&at).map_or(&[][..], Vec::as_slice));
    let (open, things) = contents(start);
    let is_same = |at| {
        let (other_open, others) = contents(at);
        other_open == open && others.len() == things.len() && others.iter().zip(things).all(|(a, b)| a.is_like(b))
    };
    let size = draft.ground.size();
    let flood = Flood::run(size.area() as usize, [size.index(start)], |index| {
        let beside = Direction::CARDINAL.map(|way| size.pos(index).step(way));
        beside.into_iter().filter(|&at| size.contains(at) && is_same(at)).map(|at| size.index(at))
    });
    flood.reached().map(|index| size.pos(index)).collect()
}

/// The link, present or not, between two nodes that a spot of the map is nearest to.
pub(super) fn link_near(ground: &Terrain, [x, y]: [f64; 2], diagonals: bool) -> Option<(Pos, Direction)> {
    let cell = Pos::new(x.floor() as i32, y.floor() as i32);
    let ends = Direction::ALL.into_iter().map(|way| cell.step(way)).chain([cell]);
    let links = ends.flat_map(|at| Direction::ALL.map(|way| (at, way)));
    let links = links
        .filter(|&(at, way)| (diagonals || !way.is_diagonal()) && is_open(ground, at) && is_open(ground, at.step(way)));
    let distance = |&(at, way): &(Pos, Direction)| {
        let (dx, dy) = (f64::from(way.offset().0), f64::from(way.offset().1));
        let (x, y) = (x - f64::from(at.x) - 0.5, y - f64::from(at.y) - 0.5);
        let along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.3, 0.7);
        (x - along * dx).hypot(y - along * dy)
    };
    links.filter(|link| distance(link) < 0.25).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
