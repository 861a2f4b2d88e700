//! How many characters a cell gets.

use gridwright_core::game::{Look, Scene};
use gridwright_core::grid::{Pos, Size};
use gridwright_core::terrain::Terrain;
use hashbrown::HashMap;

use super::buffer::{Area, width};

/// Longer captions, labels and names are broken or cut.
const MAX_TEXT_WIDTH: i32 = 12;
/// The most things that a node lists one under another.
const MAX_NODE_LINES: i32 = 3;

/// How well a zoom serves its scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Larger than it need be, to fill a screen.
    Roomy,
    /// Everything can be read.
    Legible,
    /// Cells are not square, or text is left out.
    Cramped,
}

/// The characters that each cell gets, and those between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zoom {
    /// How well it serves the scene that it was chosen for.
    pub fit: Fit,
    pub(super) columns: i32,
    pub(super) rows: i32,
    pub(super) gap_columns: i32,
    pub(super) gap_rows: i32,
}

impl Zoom {
    const fn new(fit: Fit, columns: i32, rows: i32) -> Self {
        Self { fit, columns, rows, gap_columns: 0, gap_rows: 0 }
    }

    const fn spaced(self, gap_columns: i32, gap_rows: i32) -> Self {
        Self { gap_columns, gap_rows, ..self }
    }

    /// The zooms that suit a scene, largest first. At least one is [`Fit::Legible`].
    pub fn choices(scene: &Scene) -> Vec<Self> {
        use Fit::{Cramped, Legible, Roomy};
        let widest = |widths: &mut dyn Iterator<Item = i32>| widths.max().unwrap_or(0).min(MAX_TEXT_WIDTH);
        let mut choices = match (&*scene.ground, scene.look) {
            (Terrain::Tiles(_), Look::Board) => {
                let captions = scene.pieces.iter().filter_map(|piece| piece.sprite.caption.as_deref());
                let word = widest(&mut captions.map(width)).max(4) + 1;
                vec![
                    Self::new(Roomy, word.max(6) + 1, 3),
                    Self::new(Legible, word, 2),
                    Self::new(Legible, 5, 2),
                    Self::new(Legible, 4, 2),
                    Self::new(Legible, word, 1),
                    Self::new(Legible, 3, 1),
                    Self::new(Cramped, 2, 1),
                ]
            }
            (Terrain::Tiles(_), _) => {
                vec![Self::new(Roomy, 6, 3), Self::new(Roomy, 4, 2), Self::new(Legible, 2, 1), Self::new(Cramped, 1, 1)]
            }
            (Terrain::Links(_), Look::Rooms) => {
                let names = scene.pieces.iter().filter_map(|piece| piece.label.as_deref());
                let room = widest(&mut names.flat_map(str::split_whitespace).map(width)).max(7) + 2;
                vec![
                    Self::new(Roomy, room + 4, 5).spaced(4, 1),
                    Self::new(Legible, room, 4).spaced(2, 1),
                    Self::new(Legible, room.min(10), 4).spaced(1, 1),
                    Self::new(Cramped, 5, 1).spaced(1, 1),
                    Self::new(Cramped, 1, 1).spaced(1, 1),
                ]
            }
            (Terrain::Links(_), _) if scene.pieces.is_empty() => {
                vec![Self::new(Legible, 1, 1).spaced(3, 1), Self::new(Cramped, 1, 1).spaced(1, 1)]
            }
            (Terrain::Links(_), _) => {
                let (mut counts, mut line, mut half_line) = (HashMap::<Pos, i32>::new(), 3, 3);
                for piece in &scene.pieces {
                    let Some(label) = &piece.label else { continue };
                    *counts.entry(piece.at).or_default() += 1;
                    let (head, halves) =
                        (width(piece.sprite.glyph.trim()) + 1, label.split_once(' ').unwrap_or((label, "")));
                    line = line.max(head + width(label).min(MAX_TEXT_WIDTH));
                    half_line = half_line.max(head + width(halves.0).max(width(halves.1)).min(MAX_TEXT_WIDTH));
                }
                let lines = counts.into_values().max().unwrap_or(1).min(MAX_NODE_LINES);
                vec![
                    Self::new(Roomy, line + 2, MAX_NODE_LINES).spaced(3, 1),
                    Self::new(Legible, line + 2, lines).spaced(if lines == 2 { 2 } else { 3 }, 1),
                    Self::new(Legible, line + 2, lines).spaced(if lines == 1 { 1 } else { lines }, 1),
                    Self::new(if lines == 1 { Legible } else { Cramped }, half_line + 2, 2).spaced(2, 1),
                    Self::new(Cramped, 3, 1).spaced(1, 1),
                    Self::new(Cramped, 1, 1).spaced(1, 1),
                ]
            }
        };
        choices.dedup();
        choices
    }

    /// The characters of one cell.
    pub fn area_of(self, at: Pos) -> Area {
        let (left, top) = (at.x * (self.columns + self.gap_columns), at.y * (self.rows + self.gap_rows));
        Area { left, top, columns: self.columns, rows: self.rows }
    }

    /// The characters of all that can be seen. In fog it tells nothing of what is hidden.
    pub fn extent(self, scene: &Scene) -> Area {
        let size = scene.ground.size();
        let corners = [Pos::new(0, 0), Pos::new(size.width as i32 - 1, size.height as i32 - 1)];
        let whole = self.area_of(corners[0]).joined(self.area_of(corners[1]));
        if !scene.fogged {
            return whole;
        }
        let opened = scene.marked_links.iter().filter(|link| link.open);
        let mut ways = Vec::from_iter(opened.flat_map(|link| [link.ends, [link.ends[1], link.ends[0]]]));
        ways.retain(|[from, _]| scene.shows(*from));
        if let Terrain::Links(map) = &*scene.ground {
            ways.extend(scene.visited.iter().flat_map(|&at| map.neighbours(at).map(move |(_, to)| [at, to])));
        }
        // A way into the fog is drawn as far as the rim of the cell beyond.
        let reach = |[from, to]: [Pos; 2]| {
            let area = self.area_of(from);
            let (across, down) = ((to.x - from.x) * (self.gap_columns + 1), (to.y - from.y) * (self.gap_rows + 1));
            Area { left: area.left + across, top: area.top + down, ..area }
        };
        let seen = scene.visited.iter().map(|&at| self.area_of(at));
        seen.chain(ways.into_iter().map(reach)).reduce(Area::joined).unwrap_or(whole)
    }

    /// The first and last cell of the map whose characters, or whose links, may fall in the window.
    pub(super) fn cells_near(self, window: Area, size: Size) -> [Pos; 2] {
        let cell = |column: i32, row: i32| {
            (column.div_euclid(self.columns + self.gap_columns), row.div_euclid(self.rows + self.gap_rows))
        };
        let (first, last) =
            (cell(window.left, window.top), cell(window.left + window.columns, window.top + window.rows));
        [
            Pos::new((first.0 - 1).max(0), (first.1 - 1).max(0)),
            Pos::new((last.0 + 1).min(size.width as i32 - 1), (last.1 + 1).min(size.height as i32 - 1)),
        ]
    }
}
