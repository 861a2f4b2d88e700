//! Ground in flat colours, for a view from far off.

use eframe::egui::{Color32, ColorImage, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2};
use gridwright::grid::{BitGrid, LinkMap, Pos};
use gridwright::terrain::Terrain;

use super::camera::View;
use super::chunks::Patch;

const WALL: Color32 = Color32::from_rgb(36, 29, 40);
const FLOOR: Color32 = Color32::from_rgb(112, 111, 136);
pub(crate) const LINK: Color32 = Color32::from_rgb(111, 115, 148);
pub(crate) const NODE: Color32 = Color32::from_rgb(178, 183, 218);
/// Links are drawn one by one while a cell takes at least this many points.
pub(crate) const MIN_LINKED_CELL: f64 = 6.0;

/// The power of two of cells that one pixel stands for, so that there are no more pixels than points.
pub(crate) fn stride(view: &View) -> u32 {
    ((1.0 / view.cell[0]).ceil() as u32).clamp(1, 1 << 20).next_power_of_two()
}

/// A patch of the picture that has a pixel for each `stride` by `stride` cells.
pub(super) fn ground(ground: &Terrain, patch: Patch, stride: u32) -> ColorImage {
    match ground {
        Terrain::Tiles(walls) => coverage(walls, patch, stride),
        Terrain::Links(map) => sampled(patch, stride, |at| if map.has_node(at) { LINK } else { Color32::TRANSPARENT }),
    }
}

/// Each pixel has the colour of the first of its cells.
pub(crate) fn sampled(patch: Patch, stride: u32, colour: impl Fn(Pos) -> Color32) -> ColorImage {
    let cell = |at: Pos| Pos::new((patch.corner.x + at.x) * stride as i32, (patch.corner.y + at.y) * stride as i32);
    let pixels = patch.size.cells().map(|at| colour(cell(at))).collect();
    ColorImage::new([patch.size.width as usize, patch.size.height as usize], pixels)
}

/// Each pixel is shaded by its share of wall, counted in up to one word of up to four of its rows.
fn coverage(walls: &BitGrid, patch: Patch, stride: u32) -> ColorImage {
    let (rows, bits) = (stride.min(4), stride.min(64));
    let (mask, max) = (u64::MAX >> (64 - bits), rows * bits);
    let shades: Vec<_> = (0..=max).map(|count| FLOOR.lerp_to_gamma(WALL, count as f32 / max as f32)).collect();
    let (width, height) = (patch.size.width as usize, patch.size.height as usize);
    let (mut pixels, mut counts) = (Vec::with_capacity(width * height), vec![0; width]);
    for y in (patch.corner.y as u32..).take(height) {
        counts.fill(0);
        for sample in 0..rows {
            let row = walls.row((y * stride + sample * (stride / rows)).min(walls.size().height - 1));
            let mut x = patch.corner.x as usize * stride as usize;
            for count in &mut counts {
                *count += (row[x / 64] >> (x % 64) & mask).count_ones();
                x += stride as usize;
            }
        }
        pixels.extend(counts.iter().map(|&count| shades[count as usize]));
    }
    ColorImage::new([width, height], pixels)
}

/// The nodes in sight and their links, in the colours given.
pub(crate) fn links(
    (painter, view): (&Painter, &View),
    map: &LinkMap,
    node_colour: impl Fn(Pos) -> Color32,
    link_colour: impl Fn(Pos, Pos) -> Color32,
) {
    let ([first, last], size) = (view.corners(), map.size());
    let span = |first: i32, last: i32, side: u32| (first - 1).max(0)..(last + 2).min(side as i32);
    let cells =
        span(first.y, last.y, size.height).flat_map(|y| span(first.x, last.x, size.width).map(move |x| Pos::new(x, y)));
    let (centre, cell) = (|at| view.cell_rect(at).center(), view.cell[0].min(view.cell[1]) as f32);
    let (mut nodes, mut dots) = (Vec::new(), Mesh::default());
    for at in cells.filter(|&at| map.has_node(at)) {
        for (_, to) in map.neighbours(at).filter(|&(_, to)| to > at) {
            painter.line_segment([centre(at), centre(to)], Stroke::new((cell / 11.0).max(1.0), link_colour(at, to)));
        }
        match cell {
            16.0.. => nodes.push(Shape::circle_filled(centre(at), cell / 5.0, node_colour(at))),
            _ => dots.add_colored_rect(square(centre(at), cell / 2.5), node_colour(at)),
        }
    }
    painter.extend(nodes);
    painter.add(dots);
}

pub(super) fn square(centre: Pos2, side: f32) -> Rect {
    Rect::from_center_size(centre, Vec2::splat(side))
}
