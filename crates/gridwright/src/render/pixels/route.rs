//! A route as a line that can be followed.
//!
//! It keeps to the right like traffic, so the way back lies beside the way there, and it takes an outer lane when it
//! goes the same way again. Its colour changes from start to end, and arrowheads give the direction.

use hashbrown::HashMap;

use super::canvas::{between, dashes};
use super::mark::Mark;
use super::palette::{OUTLINE, Palette, mix};
use super::{Rect, TILE, cell_rect, cell_size};
use crate::game::{Look, Rgb, Route};
use crate::grid::{Direction, Pos};

/// How far right of the middle each lane is, in pixels. Later passes share the last.
const LANES: [i32; 2] = [2, 6];
const PEN: u32 = 2;
const COLOUR_STEPS: usize = 12;
const WIN_COLOURS: [Rgb; 3] = [Rgb(255, 232, 100), Rgb(120, 236, 140), Rgb(100, 200, 255)];
const TRAP_COLOURS: [Rgb; 3] = [Rgb(255, 214, 130), Rgb(255, 140, 70), Rgb(255, 66, 84)];

/// One move, between the centres of two cells.
struct Step {
    from: Pos,
    to: Pos,
    /// `None` for a jump.
    way: Option<Direction>,
    lane: i32,
    /// Whether the same line is already drawn.
    repeats: bool,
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
    let step = |pair: &[Pos]| {
        let count = passes.entry((pair[0], pair[1])).or_default();
        *count += 1;
        let (from, to) = (cell_rect(look, pair[0]).centre(), cell_rect(look, pair[1]).centre());
        let way = pair[0].direction_to(pair[1]);
        // Between nodes, the link itself takes the middle.
        let lane = LANES[(*count).min(LANES.len()) - 1] + if cell_size(look).width > TILE { 2 } else { 0 };
        Step { from, to, way, lane, repeats: *count > LANES.len() }
    };
    route.cells.windows(2).filter(|pair| pair[0] != pair[1]).map(step).collect()
}

pub(super) fn route_marks(route: &Route, look: Look, palette: &mut Palette) -> Vec<Mark> {
    let [first, middle, last] = if route.is_trap { TRAP_COLOURS } else { WIN_COLOURS };
    let colours: [u8; COLOUR_STEPS] = std::array::from_fn(|index| match index * 510 / (COLOUR_STEPS - 1) {
        early @ ..=255 => palette.index(mix(first, middle, early as u8)),
        late => palette.index(mix(middle, last, (late - 255) as u8)),
    });
    let steps = steps(route, look);
    let arrow_every = if cell_size(look).width > TILE { 1 } else { 3 };
    let mut lines = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let colour = colours[index * COLOUR_STEPS / steps.len()];
        let mut line = |from, to, pen| lines.push((from, to, pen, colour));
        let start = index.checked_sub(1).map_or(step.beside(step.from, 0), |before| steps[before].joint(step).1);
        let last = step.beside(step.to, 0);
        let (end, next_start) = steps.get(index + 1).map_or((last, last), |next| step.joint(next));
        line(end, next_start, PEN);
        match step.way {
            None if step.repeats => {}
            None => dashes(start, end).for_each(|(from, to)| line(from, to, PEN)),
            Some(way) => {
                line(start, end, PEN);
                if index % arrow_every == arrow_every / 2 && !step.repeats {
                    let tip = moved(between(start, end, 1, 2), way, 1);
                    let reach = if way.is_diagonal() { 3 } else { 2 };
                    [3, 5].into_iter().for_each(|turn| line(tip, moved(tip, way.turned(turn), reach), PEN));
                }
            }
        }
    }
    let outline = palette.index(OUTLINE);
    let outlines = lines.iter().map(|&(from, to, pen, _)| Mark::Line { from, to, pen: pen + 2, colour: outline });
    let inner = lines.iter().map(|&(from, to, pen, colour)| Mark::Line { from, to, pen, colour });
    let end = route
        .cells
        .last()
        .map(|&at| end_marks(cell_rect(look, at).centre(), route.is_trap, palette.index(last), outline));
    outlines.chain(inner).chain(end.into_iter().flatten()).collect()
}

/// A cross for a trap, and a dot for a win.
fn end_marks(centre: Pos, is_trap: bool, colour: u8, outline: u8) -> Vec<Mark> {
    if !is_trap {
        return vec![Mark::Panel { rect: Rect::round(centre, 8, 8), radius: 4, fill: colour, rim: outline }];
    }
    let arm = |way, pen, colour| Mark::Line { from: moved(centre, way, -5), to: moved(centre, way, 5), pen, colour };
    let cross = |pen, colour| [Direction::NorthEast, Direction::SouthEast].map(|way| arm(way, pen, colour));
    cross(PEN + 2, outline).into_iter().chain(cross(PEN, colour)).collect()
}
