//! The map on the screen: which floor is shown, how large it is drawn, and which part of it is in view.

use gridwright::game::Scene;
use gridwright::grid::Pos;
use gridwright_formats::render::cells::{self, Area, Fit, Zoom};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::keys::Key;
use super::theme::{self, ACCENT, FAINT, STRONG, span};

/// A view of one level that follows the player.
pub(super) struct Board {
    /// For each floor, its zooms with the size of the whole map. They are chosen from the start position, so that play
    /// never changes the zoom.
    all_zooms: Vec<Vec<(Zoom, Area)>>,
    /// The floor of the last frame, and the floor that the player is looking at in place of their own.
    floor: usize,
    other_floor: Option<usize>,
    /// The player's own choice of zoom.
    chosen: Option<usize>,
    /// The zoom and window of the last frame.
    shown: Option<(usize, Area)>,
    /// The last place of the player, who may have gone from the board.
    focus: Pos,
    /// How far the player has looked away from there, in quarters of the window.
    pan: (i32, i32),
}

impl Board {
    /// `start` is the level with nothing hidden.
    pub(super) fn new(start: &Scene) -> Self {
        let zooms = |floor| Zoom::choices(floor).into_iter().map(|zoom| (zoom, zoom.extent(floor))).collect();
        let (all_zooms, floor) = (start.floors().map(zooms).collect(), start.floor());
        Self { all_zooms, floor, other_floor: None, chosen: None, shown: None, focus: Pos::default(), pan: (0, 0) }
    }

    fn zooms(&self) -> &[(Zoom, Area)] {
        &self.all_zooms[self.floor.min(self.all_zooms.len() - 1)]
    }

    /// Zooms, pans or shows another floor, if the key is one for that.
    pub(super) fn adjust(&mut self, key: Key, scene: &Scene) {
        let index = self.chosen.or(self.shown.map(|(index, _)| index));
        match key {
            Key::Char('+' | '=') => self.chosen = index.map(|index| index.saturating_sub(1)),
            Key::Char('-' | '_') => self.chosen = index.map(|index| (index + 1).min(self.zooms().len() - 1)),
            Key::ShiftArrow(way) => self.pan = (self.pan.0 + way.offset().0, self.pan.1 + way.offset().1),
            Key::Char(sign @ ('<' | '>')) => {
                let known = scene.floors().enumerate().filter(|(_, floor)| !floor.fogged || !floor.visited.is_empty());
                let (mut known, from) = (known.map(|(index, _)| index), self.other_floor.unwrap_or(scene.floor()));
                let next = if sign == '>' { known.find(|&to| to > from) } else { known.filter(|&to| to < from).last() };
                self.other_floor = next.or(self.other_floor);
            }
            _ => {}
        }
    }

    pub(super) fn return_to_player(&mut self) {
        (self.pan, self.other_floor) = ((0, 0), None);
    }

    /// Shows the whole map if any zoom can, however cramped.
    pub(super) fn overview(&mut self, area: Rect) {
        let fits = |(_, all): &(Zoom, Area)| all.columns <= area.width.into() && all.rows <= area.height.into();
        self.chosen = self.zooms().iter().position(fits).or(Some(self.zooms().len() - 1));
    }

    /// Whether the player was in the lower half of the last frame.
    pub(super) fn is_focus_low(&self) -> bool {
        self.shown.is_some_and(|(index, window)| {
            self.zooms()[index].0.area_of(self.focus).top - window.top >= window.rows / 2
        })
    }

    /// Whether the whole map fits at a legible zoom.
    pub(super) fn fits(&self, area: Rect) -> bool {
        self.zooms().iter().any(|(zoom, all)| {
            zoom.fit != Fit::Cramped && all.columns <= area.width.into() && all.rows <= area.height.into()
        })
    }

    /// The largest of the legible zooms that show the most of the map.
    fn best_zoom(&self, area: Rect) -> usize {
        let part = |view: u16, map: i32| (f64::from(view) / f64::from(map)).min(1.0);
        let shown = |index: usize| {
            let all = self.zooms()[index].1;
            part(area.width, all.columns) * part(area.height, all.rows)
        };
        let legible = (0..self.zooms().len()).filter(|&index| self.zooms()[index].0.fit != Fit::Cramped);
        legible.min_by(|&one, &other| shown(other).total_cmp(&shown(one))).unwrap_or(0)
    }

    pub(super) fn draw(&mut self, screen: &mut Buffer, area: Rect, scene: &Scene) {
        let (count, wanted) = (scene.floors().count(), self.other_floor.unwrap_or(scene.floor()));
        let floor = scene.floors().nth(wanted).unwrap_or(scene);
        if std::mem::replace(&mut self.floor, wanted) != wanted {
            let size = floor.ground.size();
            (self.shown, self.pan) = (None, (0, 0));
            self.focus = Pos::new(size.width as i32 / 2, size.height as i32 / 2);
        }
        if count == 1 || area.height < 2 {
            return self.draw_floor(screen, area, floor);
        }
        let away = if wanted == scene.floor() { String::new() } else { format!(", you are on {}", scene.floor_name) };
        let place = span(format!(" ({} of {count}{away})  ", wanted + 1), FAINT);
        let caption = vec![span(&floor.floor_name, STRONG), place, span("< >", ACCENT), span(" floors", FAINT)];
        theme::put(screen, area, &[Line::from(caption).centered()]);
        self.draw_floor(screen, Rect { y: area.y + 1, height: area.height - 1, ..area }, floor);
    }

    fn draw_floor(&mut self, screen: &mut Buffer, area: Rect, scene: &Scene) {
        let index = self.chosen.unwrap_or_else(|| self.best_zoom(area)).min(self.zooms().len() - 1);
        let (zoom, (columns, rows)) = (self.zooms()[index].0, (i32::from(area.width), i32::from(area.height)));
        self.focus = scene.focus.unwrap_or(self.focus);
        let (all, cell) = (zoom.extent(scene), zoom.area_of(self.focus));
        let before = self.shown.filter(|(shown, _)| *shown == index).map(|(_, window)| window);
        let across = Axis { map: (all.left, all.columns), view: columns };
        let down = Axis { map: (all.top, all.rows), view: rows };
        let left = across.follow(before.map(|window| window.left), cell.left + cell.columns / 2);
        let top = down.follow(before.map(|window| window.top), cell.top + cell.rows / 2);
        self.shown = Some((index, Area { left, top, columns, rows }));
        let (left, top) = (across.pan(left, &mut self.pan.0), down.pan(top, &mut self.pan.1));
        let drawn = cells::draw(scene, zoom, Area { left, top, columns, rows });
        for (cell, place) in drawn.rows().flatten().zip(area.positions()) {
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
            screen[place].set_char(sign).set_style(theme::PAGE.patch(ACCENT));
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
    fn pan(&self, start: i32, quarters: &mut i32) -> i32 {
        let after = |quarters: i32| self.bound(start + quarters * (self.view / 4).max(1));
        while *quarters != 0 && after(*quarters) == after(*quarters - quarters.signum()) {
            *quarters -= quarters.signum();
        }
        after(*quarters)
    }
}

#[cfg(test)]
mod tests {
    use gridwright::Level;

    use super::*;

    #[test]
    fn the_players_floor_is_named_and_keys_show_the_others() {
        let [mut scene, cellar] = ["@.$", "@ka$"].map(|map| Level::from_map("dungeon", map).unwrap().scene());
        scene.add_floor("cellar", cellar.ground).pieces = cellar.pieces;
        let mut board = Board::new(&scene);
        let mut after = |key| {
            let mut screen = Buffer::empty(Rect::new(0, 0, 50, 2));
            board.adjust(Key::Char(key), &scene);
            board.draw(&mut screen, Rect::new(0, 0, 50, 2), &scene);
            String::from_iter(screen.content.iter().map(|cell| cell.symbol()))
        };
        let (home, away) = (("map (1 of 2)", "@ · $"), ("cellar (2 of 2, you are on map)", "@ k a $"));
        for (key, (caption, map)) in [('<', home), ('>', away), ('>', away), ('<', home)] {
            let screen = after(key);
            assert!(screen.contains(caption) && screen.contains(map), "{screen}");
        }
    }
}
