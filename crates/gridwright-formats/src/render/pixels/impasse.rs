//! An impasse: the cells out of reach are dimmed, and the things that matter are ringed.

use std::sync::Arc;

use gridwright_core::game::Scene;
use gridwright_core::grid::Pos;

use super::mark::Mark;
use super::palette::{CLEAR, OUTLINE, Palette};
use super::route::route_colours;
use super::{Canvas, Rect, cell_rect, cell_size};
use crate::render::RING;

pub(super) fn rings(scene: &Scene, palette: &mut Palette) -> Vec<Mark> {
    let ring = |&at: &Pos| {
        let rect = cell_rect(scene.look, at).grown(4);
        let mut stamp = Canvas::new(rect, CLEAR);
        for (inset, colour) in [(0, Some(OUTLINE)), (1, Some(RING)), (3, Some(OUTLINE)), (4, None)] {
            stamp.fill_rounded(rect.grown(-inset), 8 - inset as u32, colour.map_or(CLEAR, |it| palette.index(it)));
        }
        Mark::Stamp { stamp: Arc::new(stamp), corner: Pos::new(rect.x, rect.y) }
    };
    scene.ringed.iter().map(ring).collect()
}

/// The last pass over a floor's pixels.
#[derive(Clone, Debug)]
pub(super) struct Dimming {
    /// Only what [`Scene::dims`] reads.
    scene: Scene,
    /// What each palette index becomes.
    table: [u8; 256],
}

impl Dimming {
    /// The palette must already hold all that the floor is drawn with.
    pub(super) fn of(floor: &Scene, palette: &mut Palette) -> Option<Self> {
        floor.reached.as_ref()?;
        let mut scene = Scene::new(floor.look, Arc::clone(&floor.ground));
        (scene.reached, scene.ringed) = (floor.reached.clone(), floor.ringed.clone());
        let mut table = palette.dimmed();
        // The way into a trap and the rings cross dimmed cells, and stay bright there.
        for colour in floor.route.iter().flat_map(route_colours).chain([RING]) {
            let index = palette.index(colour);
            table[usize::from(index)] = index;
        }
        Some(Self { scene, table })
    }

    pub(super) fn apply(&self, canvas: &mut Canvas) {
        let (look, size, window) = (self.scene.look, self.scene.ground.size(), canvas.window);
        let dimmed = window.squares(cell_size(look)).filter(|&at| size.contains(at) && self.scene.dims(at));
        for Rect { x, y, width, height } in dimmed.filter_map(|at| cell_rect(look, at).overlap(window)) {
            for row in y..y + height as i32 {
                let start = canvas.offset(x, row);
                canvas.pixels[start..][..width as usize].iter_mut().for_each(|it| *it = self.table[usize::from(*it)]);
            }
        }
    }
}
