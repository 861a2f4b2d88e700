//! The geometry of objects, and the cells that a shape closes.
//!
//! A shape closes the cells whose centres it holds. That alone would let a player walk through a line or a thin shape,
//! so wherever one comes between two neighbouring centres, it also closes the cell that it lies in there.

use std::f64::consts::TAU;
use std::ops::Range;
use std::rc::Rc;

use gridwright_core::grid::{Pos, Size};

/// `[x, y]`, with y downward.
pub(crate) type Point = [f64; 2];

/// The corners of the polygon that stands for an ellipse or a capsule.
const ROUND_CORNERS: u32 = 256;
/// A line that reaches less far into a cell, as a part of the cell's side, is taken to have overshot.
const MIN_REACH: f64 = 0.25;
/// Points are rounded to this part of a cell, so that a turn by a right angle leaves them on the grid.
const PRECISION: f64 = 1.0 / 65536.0;

#[derive(Clone, Debug, Default)]
pub(crate) enum Shape {
    /// With no size, a point.
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Rc<[Point]>),
    Polyline(Rc<[Point]>),
    Text,
}

/// A shape in its place, in pixels.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figure {
    pub(crate) shape: Shape,
    pub(crate) position: Point,
    pub(crate) size: Point,
    /// The point of its box that is at `position`, as parts of its size.
    pub(crate) anchor: Point,
    /// Clockwise round `position`, in degrees.
    pub(crate) rotation: f64,
    /// Whether it is a picture of something that stands on its lowest cells.
    pub(crate) stands: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Outline {
    points: Vec<Point>,
    is_closed: bool,
}

/// A cell that an outline closes.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Centre(Pos),
    /// The outline passes through the cell, and misses its centre.
    Thin(Pos),
    /// It runs between two cells, and closing either would do.
    Between(Pos, Pos),
}

pub(super) fn each_axis(value: impl FnMut(usize) -> f64) -> Point {
    std::array::from_fn(value)
}

fn lerp(from: Point, to: Point, part: f64) -> Point {
    each_axis(|axis| from[axis] + (to[axis] - from[axis]) * part)
}

fn distance(from: Point, to: Point) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

fn middle(points: &[Point]) -> Point {
    let extreme = |axis: usize, pick| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0);
    each_axis(|axis| extreme(axis, f64::min as fn(f64, f64) -> f64).midpoint(extreme(axis, f64::max)))
}

impl Figure {
    /// Whether it only marks a place, as a point or a caption does.
    pub(crate) fn is_marker(&self) -> bool {
        match self.shape {
            Shape::Polygon(_) | Shape::Polyline(_) => false,
            Shape::Text => true,
            _ => self.size == [0.0; 2],
        }
    }

    pub(super) fn is_upright_box(&self) -> bool {
        matches!(self.shape, Shape::Rectangle) && self.rotation % 90.0 == 0.0
    }

    /// Whether it is a box no larger than a cell, which then stands for one cell however it lies.
    pub(super) fn fits(&self, cell: Point) -> bool {
        !matches!(self.shape, Shape::Polygon(_) | Shape::Polyline(_))
            && (0..2).all(|axis| self.size[axis] <= cell[axis])
    }

    /// Where a point is, given from the top left corner of the figure's box.
    pub(super) fn place(&self, point: Point) -> Point {
        let [x, y] = each_axis(|axis| point[axis] - self.anchor[axis] * self.size[axis]);
        let (sine, cosine) = self.rotation.to_radians().sin_cos();
        [self.position[0] + x * cosine - y * sine, self.position[1] + x * sine + y * cosine]
    }

    /// Its middle, or the middle of its lowest cells if it stands.
    pub(super) fn foot(&self, cell_height: f64) -> Point {
        let [width, height] = self.size;
        self.place(match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => middle(points),
            _ if self.stands => [width / 2.0, (height / 2.0).max(height - cell_height / 2.0)],
            _ => [width / 2.0, height / 2.0],
        })
    }

    pub(crate) fn outline(&self) -> Outline {
        let [width, height] = self.size;
        // A box whose corners are quarters of an ellipse.
        let rounded = |radii: Point| {
            let corner = |index: u32| {
                let way: Point = ((f64::from(index) + 0.5) / f64::from(ROUND_CORNERS) * TAU).sin_cos().into();
                let half = each_axis(|axis| self.size[axis] / 2.0);
                each_axis(|axis| half[axis] + (half[axis] - radii[axis]).copysign(way[axis]) + radii[axis] * way[axis])
            };
            (0..ROUND_CORNERS).map(corner).collect()
        };
        let points = match &self.shape {
            Shape::Rectangle | Shape::Text => vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]],
            Shape::Ellipse => rounded([width / 2.0, height / 2.0]),
            Shape::Capsule => rounded([width.min(height) / 2.0; 2]),
            Shape::Polygon(points) | Shape::Polyline(points) => points.to_vec(),
        };
        Outline { points, is_closed: !matches!(self.shape, Shape::Polyline(_)) }.map(|point| self.place(point))
    }
}

/// The whole numbers from `from` up to but not including `to`, clipped to `0..count`.
fn whole_numbers(from: f64, to: f64, count: u32) -> Range<i32> {
    let clip = |bound: f64| bound.ceil().clamp(0.0, count.into()) as i32;
    clip(from)..clip(to)
}

fn thin_mark(point: Point) -> Mark {
    let cell = |[x, y]: Point| Pos::new(x as i32, y as i32);
    match (cell(point.map(f64::floor)), cell(point.map(|along| along.ceil() - 1.0))) {
        (after, before) if after == before => Mark::Thin(after),
        (after, before) => Mark::Between(after, before),
    }
}

/// The methods that take a size expect points in cells.
impl Outline {
    #[must_use]
    pub(super) fn map(mut self, to: impl Fn(Point) -> Point) -> Self {
        self.points
            .iter_mut()
            .for_each(|point| *point = to(*point).map(|along| (along / PRECISION).round() * PRECISION));
        self
    }

    pub(crate) fn corners(&self) -> usize {
        self.points.len()
    }

    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        let ends = self.points.iter().skip(1).chain(self.points.first().filter(|_| self.is_closed));
        self.points.iter().copied().zip(ends.copied())
    }

    /// Upper bounds on what `rasterise` takes: the crossings that it stores, and the cells that it fills.
    pub(super) fn cost(&self, size: Size) -> (u64, u64) {
        let sides = [size.width, size.height].map(f64::from);
        let (mut crossings, mut lengths) = (0.0, [0.0; 2]);
        for (from, to) in self.edges() {
            let spans = each_axis(|axis| (to[axis] - from[axis]).abs().min(sides[axis]));
            (crossings, lengths) =
                (crossings + spans[0] + spans[1] + 1.0, each_axis(|axis| lengths[axis] + spans[axis]));
        }
        let [width, height] = each_axis(|axis| (lengths[axis] / 2.0 + 1.0).min(sides[axis]));
        (crossings as u64, if self.is_closed { (width * height) as u64 } else { 0 })
    }

    /// Marks at least one cell. Marks may repeat, and thin ones may lie outside `size`.
    pub(super) fn rasterise(&self, size: Size, mut visit: impl FnMut(Mark)) {
        let mut is_marked = false;
        let mut mark = |mark| {
            is_marked = true;
            visit(mark);
        };
        let sides = [size.width, size.height];
        for along in [0, 1] {
            self.scan(along, sides, &mut mark);
        }
        self.spine().into_iter().for_each(|segment| trace(segment, sides, &mut mark));
        if !is_marked {
            let [x, y] = middle(&self.points).map(|along| along.floor() as i32);
            visit(Mark::Thin(Pos::new(x, y)));
        }
    }

    /// An even-odd scanline fill through the centres of the rows (`along` is 0) or of the columns.
    fn scan(&self, along: usize, sides: [u32; 2], mark: &mut impl FnMut(Mark)) {
        let (across, mut crossings) = (1 - along, Vec::new());
        for (from, to) in self.edges() {
            let (start, end) = (from[across] - 0.5, to[across] - 0.5);
            let crossing = |line| (line, lerp(from, to, (f64::from(line) - start) / (end - start))[along]);
            crossings.extend(whole_numbers(start.min(end), start.max(end), sides[across]).map(crossing));
        }
        crossings.sort_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
        for span in crossings.chunks(1 + usize::from(self.is_closed)) {
            let ((line, start), (_, end)) = (span[0], span[span.len() - 1]);
            if (start - 0.5).ceil() == (end - 0.5).ceil() {
                mark(thin_mark(each_axis(
                    |axis| if axis == along { start.midpoint(end) } else { f64::from(line) + 0.5 },
                )));
            } else if along == 0 {
                whole_numbers(start - 0.5, end - 0.5, sides[0]).for_each(|x| mark(Mark::Centre(Pos::new(x, line))));
            } else {
                // The rows have filled this span, but may differ about a centre that lies exactly on a slanting edge.
                let rows = whole_numbers(start - 0.5, end - 0.5, sides[1]);
                rows.clone().take(1).chain(rows.last()).for_each(|y| mark(Mark::Centre(Pos::new(line, y))));
            }
        }
    }

    /// The segments of a line, or the long axis of a box that is thinner than a cell.
    fn spine(&self) -> Vec<(Point, Point)> {
        let axis = |[a, b, c, d]: [Point; 4]| {
            let (from, to) = (lerp(a, b, 0.5), lerp(c, d, 0.5));
            (distance(a, b).max(distance(c, d)) < 1.0 && distance(from, to) > 1.0 + MIN_REACH).then_some((from, to))
        };
        match self.points[..] {
            _ if !self.is_closed => self.edges().collect(),
            [a, b, c, d] => [[a, b, c, d], [b, c, d, a]].into_iter().filter_map(axis).collect(),
            _ => Vec::new(),
        }
    }
}

/// Marks the cells that a segment passes through.
fn trace((from, to): (Point, Point), sides: [u32; 2], mark: &mut impl FnMut(Mark)) {
    let mut cuts = vec![0.0, 1.0];
    for ((start, end), side) in from.into_iter().zip(to).zip(sides) {
        let borders = whole_numbers(start.min(end), start.max(end), side + 1);
        cuts.extend(borders.map(|border| (f64::from(border) - start) / (end - start)));
    }
    cuts.sort_by(f64::total_cmp);
    for piece in cuts.windows(2).filter(|piece| (piece[1] - piece[0]) * distance(from, to) > MIN_REACH) {
        mark(thin_mark(lerp(from, to, piece[0].midpoint(piece[1]))));
    }
}

#[cfg(test)]
mod tests {
    use gridwright_core::grid::BitGrid;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        /// However it is drawn, a barrier from above the grid to below it leaves no way from west to east.
        #[test]
        fn a_barrier_cannot_be_walked_through(
            bends in prop::collection::vec((4..28, 0..32), 0..4),
            ends in (4..28, 4..28),
            thickness in prop::option::of(0..6),
        ) {
            let line = [(ends.0, -1)].into_iter().chain(bends).chain([(ends.1, 33)]);
            let mut points = Vec::from_iter(line.map(|(x, y)| [x, y].map(|along| f64::from(along) / 4.0)));
            if let Some(thickness) = thickness {
                points.sort_by(|one, other| one[1].total_cmp(&other[1]));
                points.extend(points.clone().into_iter().rev().map(|[x, y]| [x + f64::from(thickness) / 4.0, y]));
            }
            let mut closed = BitGrid::new(Size::new(10, 8));
            Outline { points, is_closed: thickness.is_some() }.rasterise(closed.size(), |mark| {
                let (Mark::Centre(at) | Mark::Thin(at) | Mark::Between(at, _)) = mark;
                closed.set(at, true);
            });
            let mut open = Vec::from_iter((0..8).map(|y| Pos::new(0, y)));
            while let Some(at) = open.pop() {
                if !closed.is_wall(at) {
                    prop_assert!(at.x < 9);
                    closed.set(at, true);
                    open.extend(gridwright_core::grid::Direction::CARDINAL.map(|way| at.step(way)));
                }
            }
        }
    }
}
