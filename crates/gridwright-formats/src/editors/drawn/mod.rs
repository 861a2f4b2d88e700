//! A map as an editor drew it, whichever editor that was, and the one interpreter that makes a level of it.
//!
//! The Tiled and LDtk readers only parse: they fill in a [`Map`], and decide nothing about walls or things. Tiles and
//! objects are streamed from the parsed file, so no layer is ever held whole.

mod assembly;
mod grid;
mod interpret;
mod meaning;
mod shape;
mod tiles;

use std::rc::Rc;

use gridwright_core::Result;
use gridwright_core::grid::Pos;
use gridwright_core::text::Value;

pub(super) use self::assembly::{Assembly, Site, Storey};
pub(crate) use self::shape::{Figure, Outline, Point, Shape};
pub(crate) use self::tiles::{Image, Joins, Tile, TileSet, TileSets, WangId, WangSet};
use super::import::{Properties, Terms};
use super::properties::shifted;

/// The most cells in all the tile layers of a map.
pub(super) const MAX_LAYER_CELLS: u64 = 1 << 28;
pub(super) const MAX_LAYERS: usize = 4096;
/// What follows the name of an IntGrid layer for the tiles that LDtk paints over it.
pub(super) const OVERLAY_SUFFIX: &str = " (auto tiles)";

/// A Tiled map, or one level of an LDtk project.
pub(super) struct Map<'a> {
    pub(super) terms: &'static Terms,
    pub(super) label: Label,
    /// Its size in pixels, or `None` if it is infinite.
    pub(super) extent: Option<Point>,
    /// Bottom first, with the groups flattened.
    pub(super) layers: Vec<Layer<'a>>,
    /// The collision layers that an export worked out from the walls. They are only compared with those.
    pub(super) copies: Vec<Layer<'a>>,
}

/// What the author wrote on a map, layer, tile or object. All meaning comes from this.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub(crate) name: String,
    pub(crate) class: String,
    pub(super) properties: Properties,
    pub(super) origin: Option<usize>,
}

pub(super) struct Layer<'a> {
    /// Its groups, outermost first, and then the layer itself.
    pub(super) path: Vec<Rc<Label>>,
    /// In pixels, including the offsets of its groups.
    pub(super) offset: Point,
    /// The size of its cells in pixels. LDtk's layers each have their own.
    pub(super) cell: Point,
    /// Whether the editor paints it from another layer. It is then art, whatever it is called.
    pub(super) is_derived: bool,
    pub(super) content: LayerContent<'a>,
}

/// Takes a run of tile numbers that starts at a cell and goes east. They are numbered as in Tiled, with 0 for none.
pub(super) type RowVisitor<'a> = &'a mut dyn FnMut(Pos, &[u32]) -> Result<()>;
pub(super) type ObjectVisitor<'a> = &'a mut dyn FnMut(Object) -> Result<()>;

pub(super) enum LayerContent<'a> {
    Tiles(Rc<TileSets>, Box<dyn Fn(RowVisitor) -> Result<()> + 'a>),
    Objects(Box<dyn Fn(ObjectVisitor) -> Result<()> + 'a>),
    /// It has no cells, so it cannot hold walls.
    Image,
}

/// A Tiled object with all that it inherits, or an LDtk entity.
#[derive(Clone, Debug, Default)]
pub(super) struct Object {
    /// What references call it.
    pub(super) id: String,
    pub(super) label: Label,
    pub(super) figure: Figure,
    /// The tile that it shows: the set, and the tile's id there with the flips.
    pub(super) tile: Option<(Rc<TileSet>, u32)>,
}

impl Label {
    pub(crate) fn property(&self, name: &str) -> Option<&Value> {
        self.properties.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, node)| &node.value)
    }

    /// The same label with `base` added to its origins.
    pub(super) fn shifted(&self, base: usize) -> Self {
        let properties = self.properties.iter().map(|(key, node)| (key.clone(), shifted(node, base))).collect();
        Self { name: self.name.clone(), class: self.class.clone(), properties, origin: self.origin.map(|it| it + base) }
    }

    /// Its class, or else its name.
    pub(super) fn title(&self) -> &str {
        if self.class.trim().is_empty() { &self.name } else { &self.class }
    }
}

impl Layer<'_> {
    /// Whether it is only the art of another layer, and has no name of its own.
    pub(super) fn is_overlay(&self) -> bool {
        self.is_derived && self.label().name.ends_with(OVERLAY_SUFFIX)
    }

    pub(super) fn label(&self) -> &Label {
        &self.path[self.path.len() - 1]
    }

    /// As in `Group/Layer`.
    pub(super) fn full_name(&self) -> String {
        Vec::from_iter(self.path.iter().map(|label| &*label.name)).join("/")
    }

    /// Whether `name` is that of this layer or of a group round it, alone or with its groups, in any letter case.
    pub(super) fn is_called(&self, name: &str) -> bool {
        let (wanted, mut path) = (name.trim().to_lowercase(), String::new());
        self.path.iter().any(|label| {
            let own = label.name.trim().to_lowercase();
            path = if path.is_empty() { own.clone() } else { format!("{path}/{own}") };
            own == wanted || path == wanted
        })
    }

    fn tile_sets(&self) -> Option<&TileSets> {
        if let LayerContent::Tiles(sets, _) = &self.content { Some(sets) } else { None }
    }
}
