//! Ground of nodes and edges. Edges run through the gaps between cells, and nodes are drawn over their ends.

use hashbrown::HashMap;

use super::sheet::{BACKDROP, Cell, Sheet};
use super::{View, arrow, nodes};
use crate::game::Rgb;
use crate::grid::{Direction, LinkMap, Pos};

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

pub(super) fn draw(view: &View, map: &LinkMap, sheet: &mut Sheet) {
    let marked: HashMap<[Pos; 2], bool> = (view.scene.marked_links.iter())
        .flat_map(|link| [(link.ends, link.open), ([link.ends[1], link.ends[0]], link.open)])
        .collect();
    let link = |at: Pos, way: Direction| match marked.get(&[at, at.step(way)]) {
        Some(true) => Some(Link::Open),
        Some(false) => (!view.scene.fogged).then_some(Link::Shut),
        None => map.is_linked(at, way).then_some(Link::Plain),
    };
    let shown = || view.cells().filter(|&at| map.has_node(at) && !view.is_hidden(at));
    for at in shown() {
        for (way, link) in Direction::ALL.into_iter().filter_map(|way| Some((way, link(at, way)?))) {
            if at.step(way) > at || view.is_hidden(at.step(way)) {
                draw_edge(view, at, way, link, sheet);
            }
        }
    }
    for at in shown() {
        for &way in view.departures(at) {
            draw_step(view, at, way, sheet);
        }
    }
    for at in shown() {
        nodes::draw(view, at, |way| link(at, way).is_some(), sheet);
    }
}

/// The characters that an edge passes through, from `at` onward.
fn course(view: &View, at: Pos, way: Direction) -> Vec<(i32, i32)> {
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

fn draw_edge(view: &View, at: Pos, way: Direction, link: Link, sheet: &mut Sheet) {
    let (strokes, colour) = match link {
        Link::Plain => (['│', '╱', '─', '╲'], EDGE),
        Link::Open => (['║', '╱', '═', '╲'], OPEN),
        Link::Shut => (['┆', '·', '┄', '·'], SHUT),
    };
    let (stroke, style) = (strokes[way as usize % 4], Cell::new(colour, BACKDROP));
    if view.is_hidden(at.step(way)) {
        return draw_way_into_fog(view, at, way, stroke, style, sheet);
    }
    for (column, row) in course(view, at, way) {
        let crosses = way.is_diagonal() && sheet.symbol(column, row).is_some_and(|old| old != ' ' && old != stroke);
        sheet.put(column, row, if crosses { '╳' } else { stroke }, style);
    }
}

/// An edge as far as the rim of the unseen node, and a question mark there.
fn draw_way_into_fog(view: &View, at: Pos, way: Direction, stroke: char, style: Cell, sheet: &mut Sheet) {
    let (beyond, (dx, dy)) = (view.zoom.area_of(at.step(way)), way.offset());
    let mut course = course(view, at, way);
    course.retain(|&(_, row)| dy == 0 || !(beyond.top..beyond.top + beyond.rows).contains(&row));
    course.iter().for_each(|&(column, row)| sheet.put(column, row, stroke, style));
    if let Some(&(column, row)) = course.last() {
        sheet.put(column + dx, row + dy, '?', style);
    }
}

/// One step of the route: its edge in the route's colour, with an arrow in the gap.
fn draw_step(view: &View, at: Pos, way: Direction, sheet: &mut Sheet) {
    let style = Cell { bold: true, ..Cell::new(view.route_colour(), BACKDROP) };
    let is_two_way = view.departures(at.step(way)).contains(&way.opposite());
    let tip = match way {
        Direction::North | Direction::South if is_two_way => '↕',
        Direction::East | Direction::West if is_two_way => '↔',
        _ => arrow(way),
    };
    let (course, area) = (course(view, at, way), view.zoom.area_of(at));
    let gap_row = if way.offset().1 > 0 { area.top + area.rows } else { area.top - 1 };
    let middle = course.iter().position(|&(_, row)| row == gap_row).unwrap_or(course.len() / 2);
    for (index, (column, row)) in course.into_iter().enumerate() {
        sheet.put(column, row, if index == middle { tip } else { ['┃', '╱', '━', '╲'][way as usize % 4] }, style);
    }
}
