//! A map that has been generated and measured, with its regions and bridges tinted.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::ecolor::Hsva;
use eframe::egui::{Color32, Painter};
use gridwright::game::{Look, Scene};
use gridwright::grid::{BitGrid, Pos, Regions};
use gridwright::terrain::Terrain;
use gridwright_core::error::plural;

use crate::canvas::{Chunks, Picture, View, overview};

/// Bridges, and the regions between them, take tens of bytes a cell to find.
const MAX_CELLS_FOR_BRIDGES: u64 = 2048 * 2048;
const BRIDGE: Color32 = Color32::from_rgb(255, 84, 96);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Tints {
    pub(super) regions: bool,
    pub(super) bridges: bool,
}

pub(super) struct Preview {
    picture: Picture,
    /// Its corner in an endless map.
    pub(super) origin: [i64; 2],
    pub(super) stats: String,
    regions: Option<Regions>,
    /// Links are all one region, so it is their biconnected components that are tinted.
    components: HashMap<(Pos, Pos), usize>,
    bridges: Vec<(Pos, Pos)>,
    bridge_ends: Option<BitGrid>,
    tint: Chunks,
}

impl Preview {
    pub(super) fn new(ground: Arc<Terrain>, origin: [i64; 2], tints: Tints) -> Self {
        let size = ground.size();
        let is_small = size.area() <= MAX_CELLS_FOR_BRIDGES;
        let (mut regions, mut components, mut stats) = (None, HashMap::new(), Vec::new());
        let look = match &*ground {
            Terrain::Tiles(walls) => {
                stats.push(format!("{:.1}% wall", walls.count() as f64 * 100.0 / size.area() as f64));
                regions = tints.regions.then(|| Regions::of(walls));
                stats.extend(regions.as_ref().map(|regions| plural(regions.count(), "region")));
                Look::Cave
            }
            Terrain::Links(map) => {
                stats.extend([plural(map.node_count(), "node"), plural(map.edge_count(), "edge")]);
                if tints.regions && is_small {
                    let loops = map.biconnected_components().into_iter().filter(|edges| edges.len() > 1);
                    let numbered =
                        loops.enumerate().map(|(index, edges)| edges.into_iter().map(move |edge| (edge, index)));
                    components.extend(numbered.flatten());
                }
                Look::Nodes
            }
        };
        let (mut bridges, mut bridge_ends) = (Vec::new(), None);
        if tints.bridges && is_small {
            bridges = Terrain::clone(&ground).into_links().bridges();
            stats.push(plural(bridges.len(), "bridge"));
            let ends = bridge_ends.insert(BitGrid::new(size));
            bridges.iter().flat_map(|&(one, other)| [one, other]).for_each(|at| ends.set(at, true));
        } else if tints.bridges {
            stats.push(format!("too large for bridges (over {MAX_CELLS_FOR_BRIDGES} cells)"));
        }
        let (picture, stats) = (Picture::new(Scene::new(look, ground)), stats.join(" · "));
        Self { picture, origin, stats, regions, components, bridges, bridge_ends, tint: Chunks::default() }
    }

    pub(super) fn scene(&self) -> &Scene {
        self.picture.scene()
    }

    pub(super) fn paint(&mut self, painter: &Painter, view: &View) {
        let ground = self.scene().ground.clone();
        if let Terrain::Links(map) = &*ground
            && view.cell[0] >= overview::MIN_LINKED_CELL
        {
            let colour = |one, other| match self.components.get(&(one, other)) {
                _ if self.bridges.binary_search(&(one, other)).is_ok() => BRIDGE,
                Some(&index) => hue(index),
                None => overview::LINK,
            };
            return overview::links((painter, view), map, |_| overview::NODE, colour);
        }
        self.picture.paint(painter, view);
        if self.regions.is_some() || self.bridge_ends.is_some() {
            let (stride, hues) =
                (overview::stride(view), Vec::from_iter((0..64).map(|index| hue(index).gamma_multiply(0.45))));
            let bridge = BRIDGE.gamma_multiply(0.8);
            let colour = |at| match self.regions.as_ref().and_then(|regions| regions.at(at)) {
                _ if self.bridge_ends.as_ref().is_some_and(|ends| ends.get(at) == Some(true)) => bridge,
                Some(region) => hues[region % hues.len()],
                None => Color32::TRANSPARENT,
            };
            let detail = ([1.0 / f64::from(stride); 2], 0);
            self.tint.paint((painter, view), ground.size(), detail, |patch| overview::sampled(patch, stride, colour));
        }
    }
}

/// Steps of the golden ratio keep neighbouring numbers far apart in hue. Red is left for the bridges.
fn hue(index: usize) -> Color32 {
    let turn = (index as f32 * 0.618_034 + 0.5).fract();
    Hsva::new(0.08 + 0.75 * turn, 0.85, 0.85, 1.0).into()
}
