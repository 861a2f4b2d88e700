//! Where a scene's pieces and labels go, for each look.

use std::sync::Arc;

use gridwright_core::game::{Look, MarkedLink, Piece, Scene};
use gridwright_core::grid::Pos;

use super::font::Font;
use super::ground::{GroundState, room_rect};
use super::impasse::rings;
use super::mark::Mark;
use super::palette::{CLEAR, OUTLINE, SHADOW, WHITE};
use super::route::route_marks;
use super::sprite::SpriteCache;
use super::{Canvas, Rect, TILE, cell_rect};
use crate::render::mix;

const SIDE: i32 = TILE as i32;
/// A sprite with this many of its 256 pixels solid is part of the ground, and a route goes over it.
const FLAT_PIXELS: usize = 230;
/// The rows of a node's card. Any further items are counted in the last.
const MAX_CARD_ROWS: usize = 6;

struct Layout<'a> {
    look: Look,
    state: &'a GroundState,
    cache: &'a mut SpriteCache,
    under_route: Vec<Mark>,
    over_route: Vec<Mark>,
    labels: Vec<Mark>,
}

/// All that is drawn over the ground, bottom first.
pub(super) fn lay_out(scene: &Scene, state: &GroundState, cache: &mut SpriteCache) -> Vec<Mark> {
    // The route takes its colours first, so that they are exact however many sprites there are.
    let route = scene.route.as_ref().map(|route| route_marks(route, scene.look, cache)).unwrap_or_default();
    let rings = rings(scene, &mut cache.palette);
    let (under_route, over_route, labels) = Default::default();
    let mut layout = Layout { look: scene.look, state, cache, under_route, over_route, labels };
    let is_shown = |piece: &&Piece| scene.ground.size().contains(piece.at) && scene.shows(piece.at);
    let mut pieces: Vec<&Piece> = scene.pieces.iter().filter(is_shown).collect();
    pieces.sort_by_key(|piece| piece.at);
    for cell in pieces.chunk_by(|one, other| one.at == other.at) {
        match scene.look {
            Look::Nodes => layout.node(cell),
            Look::Rooms => layout.room(cell),
            _ => layout.pile(cell),
        }
    }
    // Under fog, the name of what opens a link would give the puzzle away.
    scene.marked_links.iter().filter(|_| !scene.fogged).for_each(|link| layout.link_label(link));
    [layout.under_route, route.line, layout.over_route, rings, layout.labels, route.signs]
        .into_iter()
        .flatten()
        .collect()
}

fn is_solid(index: u8) -> bool {
    index != CLEAR && index != SHADOW
}

fn is_flat(stamp: &Canvas) -> bool {
    stamp.pixels.iter().filter(|&&index| is_solid(index)).count() >= FLAT_PIXELS
}

/// Whether, laid squarely on each other, one of these would show less than a quarter of itself.
fn hides_one(stamps: &[Arc<Canvas>]) -> bool {
    let mut covered = [false; (TILE * TILE) as usize];
    stamps.iter().rev().any(|stamp| {
        let (mut solid, mut seen) = (0, 0);
        for (covered, _) in covered.iter_mut().zip(&stamp.pixels).filter(|&(_, &index)| is_solid(index)) {
            solid += 1;
            seen += usize::from(!std::mem::replace(covered, true));
        }
        seen * 4 < solid
    })
}

impl Layout<'_> {
    /// The pieces of one tile. If one would be hidden, they are fanned out like cards.
    fn pile(&mut self, pieces: &[&Piece]) {
        let cell = cell_rect(self.look, pieces[0].at);
        let stamps: Vec<Arc<Canvas>> = pieces.iter().map(|piece| self.cache.stamp(&piece.sprite)).collect();
        let gaps = stamps.len() as i32 - 1;
        let spread = if gaps > 0 && hides_one(&stamps) { (2 + 2 * gaps).min(8) } else { 0 };
        let on_flat = is_flat(&stamps[0]);
        for (layer, stamp) in (0..).zip(stamps) {
            let shift = layer * spread / gaps.max(1) - if on_flat { 0 } else { spread / 2 };
            // A door or a lit word says too much to be drawn over.
            let is_ground = layer == 0 && on_flat && !pieces[0].sprite.solid;
            let marks = if is_ground { &mut self.under_route } else { &mut self.over_route };
            marks.push(Mark::Stamp { stamp, corner: Pos::new(cell.x + shift, cell.y - shift) });
        }
        for (line, label) in (1..3).zip(pieces.iter().rev().filter_map(|piece| piece.label.as_deref())) {
            let text = Font::Tiny.cut(label, 2 * TILE);
            let width = Font::Tiny.width(&text) as i32;
            let x = if width < SIDE { cell.right() - 1 - width } else { cell.centre().x - width / 2 };
            self.text(text, Font::Tiny, Pos::new(x, cell.bottom() - 6 * line));
        }
    }

    /// Labelled pieces are rows of a card that takes the node's place, and the others stand on top of it.
    fn node(&mut self, pieces: &[&Piece]) {
        let centre = cell_rect(self.look, pieces[0].at).centre();
        let (listed, standing): (Vec<&Piece>, Vec<&Piece>) = pieces.iter().partition(|piece| piece.label.is_some());
        let card_top = (!listed.is_empty()).then(|| self.card(&listed, centre));
        let y = card_top.map_or(centre.y, |top| top - 6);
        self.icons(&standing, Rect::centred(Pos::new(centre.x, y), (12 * standing.len() as u32 + 4).min(48), TILE));
    }

    /// Gives the top of the card.
    fn card(&mut self, pieces: &[&Piece], centre: Pos) -> i32 {
        let label = |piece: &&Piece| Font::Label.cut(piece.label.as_deref().unwrap_or_default(), 44);
        let mut rows: Vec<String> = pieces.iter().take(MAX_CARD_ROWS).map(label).collect();
        if pieces.len() > MAX_CARD_ROWS {
            rows[MAX_CARD_ROWS - 1] = format!("+{} more", pieces.len() + 1 - MAX_CARD_ROWS);
        }
        let gaps = rows.len() as u32 - 1;
        let pitch = (32 / gaps.max(1)).clamp(8, 15);
        let width = rows.iter().map(|row| Font::Label.width(row)).max().unwrap_or(0) + TILE + 8;
        let rect = Rect::centred(centre, width, gaps * pitch + TILE + 6);
        let (fill, rim) = self.state.node_colours(pieces[0].at);
        self.over_route.push(Mark::Panel { rect, radius: 5, fill, rim });
        for ((y, row), piece) in (rect.y + 3..).step_by(pitch as usize).zip(rows).zip(pieces) {
            let stamp = self.cache.stamp(&piece.sprite);
            self.over_route.push(Mark::Stamp { stamp, corner: Pos::new(rect.x + 2, y) });
            self.text(row, Font::Label, Pos::new(rect.x + SIDE + 4, y + 5));
        }
        rect.y
    }

    /// The first piece, if it has a label, is the room itself: it gives the box a name and a colour.
    fn room(&mut self, pieces: &[&Piece]) {
        let rect = room_rect(pieces[0].at);
        let inside = rect.grown(-3);
        let Some(name) = &pieces[0].label else {
            return self.icons(pieces, Rect::centred(rect.centre(), inside.width, TILE));
        };
        let (colour, contents) = (pieces[0].sprite.colour, &pieces[1..]);
        let (fill, rim) = (self.cache.palette.index(mix(colour, OUTLINE, 200)), self.cache.palette.index(colour));
        self.under_route.push(Mark::Panel { rect, radius: 4, fill, rim });
        let name_height = if contents.is_empty() { inside.height } else { inside.height - TILE };
        let lines = Font::Label.wrap(name, inside.width, name_height as usize / 10);
        // At the top, clear of a route through the middle.
        let middle = inside.y + 1 + 5 * lines.len() as i32;
        self.paragraph(lines, Font::Label, Pos::new(rect.centre().x, middle));
        self.icons(contents, Rect::new(inside.x, inside.bottom() - SIDE, inside.width, TILE));
    }

    fn link_label(&mut self, link: &MarkedLink) {
        let Some(label) = &link.label else { return };
        let [one, other] = link.ends.map(|end| cell_rect(self.look, end).centre());
        let middle = Pos::new(one.x.midpoint(other.x), one.y.midpoint(other.y));
        // Beside the link and any route along it.
        const CLEARANCE: i32 = 9;
        let is_level = one.y == other.y;
        let lines = Font::Tiny.wrap(label, if is_level { 31 } else { 43 }, 4);
        let width = lines.iter().map(|line| Font::Tiny.width(line)).max().unwrap_or(0) as i32;
        let centre = match is_level {
            true => Pos::new(middle.x, middle.y - CLEARANCE - 3 * lines.len() as i32),
            false => Pos::new(middle.x + CLEARANCE + width / 2, middle.y),
        };
        self.paragraph(lines, Font::Tiny, centre);
    }

    /// Sprites in a centred row, overlapping if they must.
    fn icons(&mut self, pieces: &[&Piece], row: Rect) {
        let gaps = (pieces.len() as i64 - 1).max(0);
        let span = (gaps * i64::from(SIDE + 1)).min(i64::from(row.width) - i64::from(SIDE));
        for (index, piece) in (0..).zip(pieces) {
            let x = row.centre().x - SIDE / 2 + (index * span / gaps.max(1) - span / 2) as i32;
            let stamp = self.cache.stamp(&piece.sprite);
            self.over_route.push(Mark::Stamp { stamp, corner: Pos::new(x, row.y) });
        }
    }

    fn paragraph(&mut self, lines: Vec<String>, font: Font, centre: Pos) {
        let pitch = font.height() as usize + 1;
        let top = centre.y - (lines.len() * pitch / 2) as i32;
        for (y, line) in (top..).step_by(pitch).zip(lines) {
            let x = centre.x - font.width(&line) as i32 / 2;
            self.text(line, font, Pos::new(x, y));
        }
    }

    fn text(&mut self, text: String, font: Font, corner: Pos) {
        let (colour, outline) = (self.cache.palette.index(WHITE), Some(self.cache.palette.index(OUTLINE)));
        self.labels.push(Mark::Text { text: text.into(), font, corner, colour, outline });
    }
}
