//! A route as a line that can be followed.
//!
//! It keeps to the right like traffic, so the way back lies beside the way there, and it takes an outer lane when it
//! goes the same way again. Its colour changes from start to end, and arrowheads give the direction.

use std::collections::BTreeMap;

use gridwright_core::game::{Look, Rgb, Route, Sprite};
use gridwright_core::grid::{Direction, Pos};
use hashbrown::HashMap;

use super::canvas::{between, dashes};
use super::font::Font;
use super::mark::Mark;
use super::palette::OUTLINE;
use super::sheet::is_linked;
use super::sprite::SpriteCache;
use super::{Rect, TILE, cell_rect};
use crate::render::mix;

/// How far right of the middle each lane is, in pixels. Later passes share the last.
const LANES: [i32; 2] = [2, 6];
const PEN: u32 = 2;
const COLOUR_STEPS: usize = 12;
const WIN_COLOURS: [Rgb; 3] = [Rgb(255, 232, 100), Rgb(120, 236, 140), Rgb(100, 200, 255)];
const TRAP_COLOURS: [Rgb; 3] = [Rgb(255, 214, 130), Rgb(255, 140, 70), Rgb(255, 66, 84)];

const ARROW_NORTH: &str = "
    ................
    ................
    ................
    ................
    ................
    ................
    ......0220......
    .....022220.....
    ....02222220....
    ...0222222220...
    ...0000220000...";
const ARROW_NORTH_EAST: &str = "
    ................
    ................
    ................
    ................
    ................
    ....0000002.....
    ....0222222.....
    .....022220.....
    ......22220.....
    ......22220.....
    ........020.....
    .........00.....";

/// One move, between the centres of two cells.
struct Step {
    from: Pos,
    to: Pos,
    /// `None` for a jump.
    way: Option<Direction>,
    lane: i32,
    /// Whether the same line is already drawn.
    repeats: bool,
    /// Its place in the whole route, counting the steps on other floors.
    index: usize,
}

impl Step {
    /// The pixel in this step's lane that is `ahead` of `centre`.
    fn beside(&self, centre: Pos, ahead: i32) -> Pos {
        let Some(way) = self.way else { return centre };
        let aside = if way.is_diagonal() { (self.lane * 3 + 2) / 4 } else { self.lane };
        moved(moved(centre, way.turned(2), aside), way, ahead)
    }

    /// Where this step's line ends, and where that of the next begins.
    fn joint(&self, next: &Step) -> (Pos, Pos) {
        let (Some(way), Some(next_way)) = (self.way, next.way) else {
            return (self.beside(self.to, 0), next.beside(self.to, 0));
        };
        if next_way == way.opposite() {
            (self.beside(self.to, 2), next.beside(self.to, -2))
        } else if next_way == way || way.is_diagonal() || next_way.is_diagonal() {
            (self.beside(self.to, -2), next.beside(self.to, 2))
        } else {
            let corner = next.beside(self.beside(self.to, 0), 0);
            (corner, corner)
        }
    }
}

fn moved(from: Pos, way: Direction, pixels: i32) -> Pos {
    let (dx, dy) = way.offset();
    Pos::new(from.x + dx * pixels, from.y + dy * pixels)
}

fn steps(route: &Route, look: Look) -> Vec<Step> {
    let mut passes = HashMap::<(Pos, Pos), usize>::new();
    let step = |(index, pair): (usize, &[Option<Pos>])| {
        let pair = [pair[0]?, pair[1]?];
        let count = passes.entry((pair[0], pair[1])).or_default();
        *count += 1;
        let (from, to) = (cell_rect(look, pair[0]).centre(), cell_rect(look, pair[1]).centre());
        let way = pair[0].direction_to(pair[1]);
        // Between nodes, the link itself takes the middle.
        let lane = LANES[(*count).min(LANES.len()) - 1] + if is_linked(look) { 2 } else { 0 };
        Some(Step { from, to, way, lane, repeats: *count > LANES.len(), index })
    };
    route.cells.windows(2).enumerate().filter(|(_, pair)| pair[0] != pair[1]).filter_map(step).collect()
}

/// A route's line, which pieces stand on, and its signs, which go over everything.
#[derive(Default)]
pub(super) struct RouteMarks {
    pub(super) line: Vec<Mark>,
    pub(super) signs: Vec<Mark>,
}

/// From start to end.
pub(super) fn route_colours(route: &Route) -> [Rgb; COLOUR_STEPS] {
    let [first, middle, last] = if route.is_trap { TRAP_COLOURS } else { WIN_COLOURS };
    std::array::from_fn(|index| match index * 510 / (COLOUR_STEPS - 1) {
        early @ ..=255 => mix(first, middle, early as u8),
        late => mix(middle, last, (late - 255) as u8),
    })
}

pub(super) fn route_marks(route: &Route, look: Look, cache: &mut SpriteCache) -> RouteMarks {
    let colours @ [.., last] = route_colours(route);
    let (steps, outline) = (steps(route, look), cache.palette.index(OUTLINE));
    let arrow_every = if is_linked(look) { 1 } else { 4 };
    let (mut lines, mut arrows) = (Vec::new(), Vec::new());
    for (index, step) in steps.iter().enumerate() {
        let colour = colours[step.index * COLOUR_STEPS / (route.cells.len() - 1)];
        let ink = cache.palette.index(colour);
        // The line breaks where the walk leaves the floor and comes back elsewhere.
        let before = steps[..index].last().filter(|before| before.to == step.from);
        let start = before.map_or(step.beside(step.from, 0), |before| before.joint(step).1);
        let (last, next) = (step.beside(step.to, 0), steps.get(index + 1).filter(|next| next.from == step.to));
        let (end, next_start) = next.map_or((last, last), |next| step.joint(next));
        lines.push((end, next_start, ink));
        match step.way {
            None if step.repeats => {}
            None => lines.extend(dashes(start, end).map(|(from, to)| (from, to, ink))),
            Some(way) => {
                lines.push((start, end, ink));
                // Counted from the end, so that the last step has one.
                if (steps.len() - 1 - index).is_multiple_of(arrow_every) && !step.repeats {
                    arrows.push(arrowhead(step.beside(between(step.from, step.to, 1, 2), 0), way, colour, cache));
                }
            }
        }
    }
    let outlines = lines.iter().map(|&(from, to, _)| Mark::Line { from, to, pen: PEN + 2, colour: outline });
    let inner = lines.iter().map(|&(from, to, colour)| Mark::Line { from, to, pen: PEN, colour });
    let (line, colour) = (outlines.chain(inner).chain(arrows).collect(), cache.palette.index(last));
    let mut signs = if is_linked(look) { stop_numbers(route, look, colour, outline) } else { Vec::new() };
    if let Some(&Some(end)) = route.cells.last().filter(|_| route.is_trap) {
        signs.extend(cross(cell_rect(look, end).centre(), colour, outline));
    }
    RouteMarks { line, signs }
}

fn arrowhead(centre: Pos, way: Direction, colour: Rgb, cache: &mut SpriteCache) -> Mark {
    let art = if way.is_diagonal() { ARROW_NORTH_EAST } else { ARROW_NORTH };
    let stamp = cache.stamp(&Sprite::new("", "", colour).turned_art(art, way as u8 / 2, false).into());
    let rect = Rect::centred(centre, TILE, TILE);
    Mark::Stamp { stamp, corner: Pos::new(rect.x, rect.y) }
}

/// Numbers, in their order, the places where the player stops to do something.
fn stop_numbers(route: &Route, look: Look, fill: u8, outline: u8) -> Vec<Mark> {
    let mut numbers = BTreeMap::<Pos, Vec<String>>::new();
    let stops = route.cells.chunk_by(PartialEq::eq).filter(|stay| stay.len() > 1).filter_map(|stay| stay[0]);
    for (number, at) in (1..).zip(stops) {
        numbers.entry(at).or_default().push(format!("{number}"));
    }
    let badge = |(at, numbers): (Pos, Vec<String>)| {
        let (cell, text) = (cell_rect(look, at), Font::Tiny.cut(&numbers.join(","), 40));
        let corner =
            if look == Look::Rooms { Pos::new(cell.x + 12, cell.y + 16) } else { Pos::new(cell.x + 6, cell.y + 18) };
        let rect = Rect::new(corner.x, corner.y, Font::Tiny.width(&text) + 8, 11);
        let corner = Pos::new(corner.x + 4, corner.y + 3);
        let text = Mark::Text { text: text.into(), font: Font::Tiny, corner, colour: outline, outline: None };
        [Mark::Panel { rect, radius: 5, fill, rim: outline }, text]
    };
    numbers.into_iter().flat_map(badge).collect()
}

fn cross(centre: Pos, colour: u8, outline: u8) -> impl Iterator<Item = Mark> {
    let arm = |way, pen, colour| Mark::Line { from: moved(centre, way, -5), to: moved(centre, way, 5), pen, colour };
    let arms = |pen, colour| [Direction::NorthEast, Direction::SouthEast].map(|way| arm(way, pen, colour));
    arms(PEN + 2, outline).into_iter().chain(arms(PEN, colour))
}
