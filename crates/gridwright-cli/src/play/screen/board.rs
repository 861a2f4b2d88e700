//! The map on the screen: how large it is drawn, and which part of it is in view.

use gridwright::game::Scene;
use gridwright::grid::Pos;
use gridwright_formats::render::cells::{self, Area, Fit, Zoom};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::keys::Key;
use super::theme;

/// A view of one level that follows the player.
pub(super) struct Board {
    /// Chosen from the start position, each with the size of the whole map, so that play never changes the zoom.
    zooms: Vec<(Zoom, Area)>,
    /// The player's own choice among them.
    chosen: Option<usize>,
    /// The zoom and window of the last frame.
    shown: Option<(usize, Area)>,
    /// The last place of the player, who may have gone from the board.
    focus: Pos,
    /// How far the player has looked away from there, in quarters of the window.
    glance: (i32, i32),
}

impl Board {
    /// `start` is the level with nothing hidden.
    pub(super) fn new(start: &Scene) -> Self {
        let zooms = Zoom::choices(start).into_iter().map(|zoom| (zoom, zoom.extent(start))).collect();
        Self { zooms, chosen: None, shown: None, focus: Pos::default(), glance: (0, 0) }
    }

    /// Zooms or looks round, if the key is one for that.
    pub(super) fn adjust(&mut self, key: Key) {
        let index = self.chosen.or(self.shown.map(|(index, _)| index));
        match key {
            Key::Char('+' | '=') => self.chosen = index.map(|index| index.saturating_sub(1)),
            Key::Char('-' | '_') => self.chosen = index.map(|index| (index + 1).min(self.zooms.len() - 1)),
            Key::ShiftArrow(way) => self.glance = (self.glance.0 + way.offset().0, self.glance.1 + way.offset().1),
            _ => {}
        }
    }

    /// Ends the looking round.
    pub(super) fn look_back(&mut self) {
        self.glance = (0, 0);
    }

    /// Shows the whole map if any zoom can, however cramped.
    pub(super) fn overview(&mut self, area: Rect) {
        let fits = |(_, all): &(Zoom, Area)| all.columns <= area.width.into() && all.rows <= area.height.into();
        self.chosen = self.zooms.iter().position(fits).or(Some(self.zooms.len() - 1));
    }

    /// Whether the player was in the lower half of the last frame.
    pub(super) fn is_focus_low(&self) -> bool {
        self.shown
            .is_some_and(|(index, window)| self.zooms[index].0.area_of(self.focus).top - window.top >= window.rows / 2)
    }

    /// The largest of the legible zooms that show the most of the map.
    fn most_telling(&self, area: Rect) -> usize {
        let part = |view: u16, map: i32| (f64::from(view) / f64::from(map)).min(1.0);
        let shown = |index: usize| {
            let all = self.zooms[index].1;
            part(area.width, all.columns) * part(area.height, all.rows)
        };
        let legible = (0..self.zooms.len()).filter(|&index| self.zooms[index].0.fit != Fit::Cramped);
        legible.min_by(|&one, &other| shown(other).total_cmp(&shown(one))).unwrap_or(0)
    }

    pub(super) fn draw(&mut self, screen: &mut Buffer, area: Rect, scene: &Scene) {
        let index = self.chosen.unwrap_or_else(|| self.most_telling(area));
        let (zoom, (columns, rows)) = (self.zooms[index].0, (i32::from(area.width), i32::from(area.height)));
        self.focus = scene.focus.unwrap_or(self.focus);
        let (all, cell) = (zoom.extent(scene), zoom.area_of(self.focus));
        let before = self.shown.filter(|(shown, _)| *shown == index).map(|(_, window)| window);
        let across = Axis { map: (all.left, all.columns), view: columns };
        let down = Axis { map: (all.top, all.rows), view: rows };
        let left = across.follow(before.map(|window| window.left), cell.left + cell.columns / 2);
        let top = down.follow(before.map(|window| window.top), cell.top + cell.rows / 2);
        self.shown = Some((index, Area { left, top, columns, rows }));
        let (left, top) = (across.glance(left, &mut self.glance.0), down.glance(top, &mut self.glance.1));
        let sheet = cells::draw(scene, zoom, Area { left, top, columns, rows });
        for (cell, place) in sheet.rows().flatten().zip(area.positions()) {
            screen[place].set_char(cell.symbol.unwrap_or(' ')).set_style(theme::style_of(*cell));
        }
        let (middle, centre) = (area.y + area.height / 2, area.x + area.width / 2);
        let beyond = [
            (left > all.left, (area.x, middle), '◂'),
            (top > all.top, (centre, area.y), '▴'),
            (left + columns < all.left + all.columns, (area.right().saturating_sub(1), middle), '▸'),
            (top + rows < all.top + all.rows, (centre, area.bottom().saturating_sub(1)), '▾'),
        ];
        for (_, place, sign) in beyond.into_iter().filter(|(is_more, ..)| *is_more && !area.is_empty()) {
            screen[place].reset();
            screen[place].set_char(sign).set_style(theme::PAGE.patch(theme::ACCENT));
        }
    }
}

/// One dimension of a window on a map, in characters.
struct Axis {
    /// Its start and length.
    map: (i32, i32),
    view: i32,
}

impl Axis {
    /// A small map is centred, and a large one never shows what lies past its edge.
    fn bound(&self, start: i32) -> i32 {
        let (first, length) = self.map;
        if length <= self.view {
            first - (self.view - length) / 2
        } else {
            start.clamp(first, first + length - self.view)
        }
    }

    /// The view stays still while the player is in its middle third.
    fn follow(&self, before: Option<i32>, focus: i32) -> i32 {
        let centred = focus - self.view / 2;
        self.bound(before.unwrap_or(centred).clamp(centred - self.view / 6, centred + self.view / 6))
    }

    /// Takes back the quarters that go past the edge, so that looking the other way answers at once.
    fn glance(&self, start: i32, quarters: &mut i32) -> i32 {
        let after = |quarters: i32| self.bound(start + quarters * (self.view / 4).max(1));
        while *quarters != 0 && after(*quarters) == after(*quarters - quarters.signum()) {
            *quarters -= quarters.signum();
        }
        after(*quarters)
    }
}
