//! Ground of nodes and edges. Edges run through the gaps between cells, and nodes are drawn over their ends.

use gridwright_core::game::Rgb;
use gridwright_core::grid::{Direction, LinkMap, Pos};
use hashbrown::HashMap;

use super::buffer::{BACKDROP, Buffer, Cell};
use super::{View, arrow, nodes};

const EDGE: Rgb = Rgb(112, 120, 150);
const OPEN: Rgb = Rgb(240, 200, 90);
const SHUT: Rgb = Rgb(200, 120, 90);

/// What joins two neighbouring nodes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    Plain,
    Open,
    Shut,
}

pub(super) fn draw(view: &View, map: &LinkMap, buffer: &mut Buffer) {
    let marked: HashMap<[Pos; 2], bool> = (view.scene.marked_links.iter())
        .flat_map(|link| [(link.ends, link.open), ([link.ends[1], link.ends[0]], link.open)])
        .collect();
    let link = |at: Pos, way: Direction| match marked.get(&[at, at.step(way)]) {
        Some(true) => Some(Link::Open),
        Some(false) => (!view.scene.fogged).then_some(Link::Shut),
        None => map.is_linked(at, way).then_some(Link::Plain),
    };
    let shown = || view.cells().filter(|&at| map.has_node(at) && view.scene.shows(at));
    for at in shown() {
        for (way, link) in Direction::ALL.into_iter().filter_map(|way| Some((way, link(at, way)?))) {
            if at.step(way) > at || !view.scene.shows(at.step(way)) {
                draw_edge(view, at, way, link, buffer);
            }
        }
    }
    for at in shown() {
        for &way in view.departures(at) {
            draw_step(view, at, way, buffer);
        }
    }
    for at in shown() {
        nodes::draw(view, at, |way| link(at, way).is_some(), buffer);
    }
}

/// The characters that an edge passes through, from `at` onward.
fn edge_path(view: &View, at: Pos, way: Direction) -> Vec<(i32, i32)> {
    let (zoom, area, (dx, dy)) = (view.zoom, view.zoom.area_of(at), way.offset());
    let (column, row) = (area.left + (area.columns - 1) / 2, area.top + (area.rows - 1) / 2);
    let side = if dx > 0 { area.left + area.columns - 1 } else { area.left };
    let rows_between = zoom.rows + zoom.gap_rows - 1;
    if dy == 0 {
        return (1..=zoom.gap_columns).map(|step| (side + dx * step, row)).collect();
    }
    let across = |step: i32| side + dx * (1 + (2 * step - 1) * zoom.gap_columns / (2 * rows_between));
    (1..=rows_between).map(|step| (if dx == 0 { column } else { across(step) }, row + dy * step)).collect()
}

fn draw_edge(view: &View, at: Pos, way: Direction, link: Link, buffer: &mut Buffer) {
    let (strokes, colour) = match link {
        Link::Plain => (['│', '╱', '─', '╲'], EDGE),
        Link::Open => (['║', '╱', '═', '╲'], OPEN),
        Link::Shut => (['┆', '·', '┄', '·'], SHUT),
    };
    let (stroke, style) = (strokes[way as usize % 4], Cell::new(colour, BACKDROP));
    if !view.scene.shows(at.step(way)) {
        return draw_edge_into_fog(view, at, way, stroke, style, buffer);
    }
    for (column, row) in edge_path(view, at, way) {
        let crosses = way.is_diagonal() && buffer.symbol(column, row).is_some_and(|old| old != ' ' && old != stroke);
        buffer.put(column, row, if crosses { '╳' } else { stroke }, style);
    }
}

/// An edge as far as the rim of the unseen node, and a question mark there.
fn draw_edge_into_fog(view: &View, at: Pos, way: Direction, stroke: char, style: Cell, buffer: &mut Buffer) {
    let (beyond, (dx, dy)) = (view.zoom.area_of(at.step(way)), way.offset());
    let mut edge_path = edge_path(view, at, way);
    edge_path.retain(|&(_, row)| dy == 0 || !(beyond.top..beyond.top + beyond.rows).contains(&row));
    edge_path.iter().for_each(|&(column, row)| buffer.put(column, row, stroke, style));
    if let Some(&(column, row)) = edge_path.last() {
        buffer.put(column + dx, row + dy, '?', style);
    }
}

/// One step of the route: its edge in the route's colour, with an arrow in the gap.
fn draw_step(view: &View, at: Pos, way: Direction, buffer: &mut Buffer) {
    let style = Cell { bold: true, ..Cell::new(view.route_colour(), BACKDROP) };
    let is_two_way = view.departures(at.step(way)).contains(&way.opposite());
    let tip = match way {
        Direction::North | Direction::South if is_two_way => '↕',
        Direction::East | Direction::West if is_two_way => '↔',
        _ => arrow(way),
    };
    let (edge_path, area) = (edge_path(view, at, way), view.zoom.area_of(at));
    let gap_row = if way.offset().1 > 0 { area.top + area.rows } else { area.top - 1 };
    let middle = edge_path.iter().position(|&(_, row)| row == gap_row).unwrap_or(edge_path.len() / 2);
    for (index, (column, row)) in edge_path.into_iter().enumerate() {
        buffer.put(column, row, if index == middle { tip } else { ['┃', '╱', '━', '╲'][way as usize % 4] }, style);
    }
}
