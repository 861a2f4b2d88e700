//! Reading tile sets, inside a map or in files of their own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::formats::editors::import::Properties;
use crate::formats::editors::json::Json;
use crate::formats::editors::part::{Part, Tree};
use crate::formats::editors::properties::{located, number};
use crate::formats::editors::tiling::{FLIPPED_ACROSS, FLIPPED_DIAGONALLY, FLIPPED_DOWN, ID_BITS};
use crate::formats::file::read_text;
use crate::grid::Size;
use crate::text::Value;

/// The most properties on one map, layer, tile or object.
const MAX_PROPERTIES: usize = 256;

#[derive(Debug)]
pub(crate) struct TileSet {
    pub(crate) tile_size: Size,
    /// One more than the highest id of a tile.
    pub(crate) id_count: u32,
    /// `None` for a collection of separate images.
    pub(crate) image: Option<Image>,
    /// The point of a tile object that its position gives, as parts of its width and height.
    pub(super) anchor: (f64, f64),
    /// Whether tiles may be flipped across, flipped down, and turned.
    pub(crate) transformations: [bool; 3],
    /// The tiles that the set says anything about.
    pub(crate) tiles: BTreeMap<u32, Tile>,
    pub(crate) wang_sets: Vec<WangSet>,
}

#[derive(Debug)]
pub(crate) struct Image {
    /// From the folder of the tile set.
    pub(crate) source: PathBuf,
    pub(crate) size: Size,
    pub(crate) margin: u32,
    pub(crate) spacing: u32,
}

#[derive(Debug)]
pub(crate) struct Tile {
    pub(crate) class: String,
    pub(crate) probability: f64,
    pub(super) properties: Properties,
}

/// Where the tiles of a Wang set meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joins {
    Blob,
    Edges,
    Corners,
}

#[derive(Debug)]
pub(crate) struct WangSet {
    pub(crate) name: String,
    pub(crate) joins: Joins,
    /// The first is colour 1; 0 is no colour.
    pub(crate) colours: Vec<String>,
    pub(crate) tiles: BTreeMap<u32, WangId>,
}

/// A tile's colour at each side and corner, clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WangId(pub(crate) [u8; 8]);

impl WangId {
    /// Colour 1 in each direction whose bit is set.
    pub(crate) fn of_bits(bits: u8) -> Self {
        Self(std::array::from_fn(|way| bits >> way & 1))
    }

    /// The colours of the tile when it has the flips in a tile number.
    pub(crate) fn flipped(self, flips: u32) -> Self {
        // Each flip takes direction d to the one whose sum with d is fixed. Tiled applies them in this order.
        let mirrors = [(FLIPPED_DIAGONALLY, 14), (FLIPPED_ACROSS, 8), (FLIPPED_DOWN, 12)];
        let mirror = |id: Self, (_, sum): (u32, usize)| Self(std::array::from_fn(|way| id.0[(sum - way) % 8]));
        mirrors.into_iter().filter(|(flip, _)| flips & flip != 0).fold(self, mirror)
    }

    pub(crate) fn bits_of(self, colour: u8) -> u8 {
        (0..8).map(|way| u8::from(self.0[way] == colour) << way).sum()
    }

    /// Whether it shows any wall. One with no colour at all is a wall that stands alone.
    pub(crate) fn is_wall(self, wall_colour: u8) -> bool {
        self.0.contains(&wall_colour) || self.0 == [0; 8]
    }
}

impl WangSet {
    /// The colour with this name or number.
    pub(crate) fn colour(&self, wanted: &str) -> Option<u8> {
        let named = (1..=u8::MAX).zip(&self.colours).find(|(_, name)| name.trim().eq_ignore_ascii_case(wanted.trim()));
        let numbered =
            || wanted.trim().parse().ok().filter(|&colour| (1..=self.colours.len()).contains(&usize::from(colour)));
        named.map(|(colour, _)| colour).or_else(numbered)
    }

    /// `None` for one with no colours, as those from before Tiled 1.5 are.
    fn read(part: Part) -> Option<Self> {
        let colours: Vec<String> =
            part.list("wangcolor", "colors").into_iter().map(|part| part.string("name")).collect();
        let tile = |part: Part| {
            let colours: Vec<u8> = match part.json("wangid") {
                Some(Json::Numbers(numbers)) => {
                    numbers.iter().map(|&colour| colour.try_into().ok()).collect::<Option<_>>()?
                }
                _ => part.text("wangid")?.split(',').map(|colour| colour.trim().parse().ok()).collect::<Option<_>>()?,
            };
            Some((part.count("tileid").ok()?.filter(|&id| id < ID_BITS / 2)?, WangId(colours.try_into().ok()?)))
        };
        let tiles: BTreeMap<u32, WangId> = part.list("wangtile", "wangtiles").into_iter().filter_map(tile).collect();
        // A set's type is only a hint for the brush; what counts is where its tiles have colours.
        let has_colour =
            |first: usize| tiles.values().any(|id| id.0[first..].iter().step_by(2).any(|&colour| colour > 0));
        let joins = match (has_colour(0), has_colour(1)) {
            (true, true) => Joins::Blob,
            (true, false) => Joins::Edges,
            (false, _) => Joins::Corners,
        };
        (!colours.is_empty()).then(|| Self { name: part.string("name"), joins, colours, tiles })
    }
}

/// Reads a file that a map names, or that the user does. Its errors are placed in that file.
pub(super) fn with_file<T>(path: &Path, read: impl FnOnce(Part) -> Result<T>) -> Result<T> {
    let text = read_text(path)?;
    let read = Tree::parse(&text).and_then(|tree| read(tree.root()));
    read.map_err(|error| error.locate(&text).in_file(path.display()))
}

/// The properties of a part. `placed` says whether it is in the file that errors will be shown in.
pub(super) fn read_properties(owner: Part, placed: bool) -> Result<Properties> {
    let Some(list) = owner.child("properties") else { return Ok(Properties::new()) };
    let origin = |origin: Option<usize>| origin.filter(|_| placed);
    // Before Tiled 1.2, JSON had an object here.
    let old = if let Part::Json(json) = list { json.members() } else { &[] };
    let parts = owner.list("property", "properties");
    if old.len() + parts.len() > MAX_PROPERTIES {
        return Err(Error::input_at(list.origin(), format!("the limit is {MAX_PROPERTIES} properties in one place")));
    }
    let old = old.iter().map(|member| (member.key.to_string(), member.value.to_node(origin(member.origin))));
    let new = parts.into_iter().map(|part| (part.string("name"), located(read_value(part), origin(part.origin()))));
    Ok(old.chain(new).collect())
}

fn read_value(property: Part) -> Value {
    let Part::Xml(node) = property else {
        return property.json("value").map_or_else(|| "".into(), |value| value.to_node(None).value);
    };
    // A text of several lines stands inside the element.
    let text = node.attribute("value").or(node.text()).unwrap_or_default();
    match (node.attribute("type"), text.trim().parse::<f64>()) {
        (Some("int" | "float" | "object"), Ok(value)) => number(value),
        (Some("bool"), _) => Value::Flag(property.flag("value")),
        _ => text.into(),
    }
}

impl TileSet {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        with_file(path, |root| match (&*root.sort(), root.child("layers")) {
            ("tileset" | "", None) => Self::read(root, false),
            _ => Err(Error::input_at(root.origin(), "this is not a Tiled tile set (.tsx or .tsj)")),
        })
    }

    pub(super) fn read(part: Part, placed: bool) -> Result<Self> {
        let mut tiles = BTreeMap::new();
        for tile in part.list("tile", "tiles") {
            let (class, probability) = (tile.class(), tile.number("probability")?.unwrap_or(1.0).max(0.0));
            tiles.insert(tile.required("id")?, Tile { class, probability, properties: read_properties(tile, placed)? });
        }
        let wang_sets: Vec<WangSet> = part.list("wangset", "wangsets").into_iter().filter_map(WangSet::read).collect();
        let highest = wang_sets.iter().flat_map(|set| set.tiles.keys()).chain(tiles.keys()).max();
        let id_count = highest.map_or(0, |id| id.saturating_add(1)).max(part.count("tilecount")?.unwrap_or(0));
        if id_count > ID_BITS / 2 {
            return Err(part.fault("tilecount", format!("the limit is {} tiles in a set", ID_BITS / 2)));
        }
        let allowed = part.child("transformations");
        let transformations = ["hflip", "vflip", "rotate"].map(|name| allowed.is_some_and(|part| part.flag(name)));
        // A collection with no tiles yet has a tile size of 0.
        let side = |name| part.count(name).map(|side| side.unwrap_or(1).clamp(1, u16::MAX.into()));
        let (tile_size, anchor) =
            (Size::new(side("tilewidth")?, side("tileheight")?), anchor(&part.string("objectalignment")));
        Ok(Self { tile_size, id_count, image: read_image(part)?, anchor, transformations, tiles, wang_sets })
    }
}

fn read_image(set: Part) -> Result<Option<Image>> {
    let (part, [source, width, height]) = match (set, set.child("image")) {
        (_, None) => return Ok(None),
        (Part::Xml(_), Some(image)) => (image, ["source", "width", "height"]),
        (Part::Json(_), _) => (set, ["image", "imagewidth", "imageheight"]),
    };
    let size = Size::new(part.count(width)?.unwrap_or(0), part.count(height)?.unwrap_or(0));
    let (margin, spacing) = (set.count("margin")?.unwrap_or(0), set.count("spacing")?.unwrap_or(0));
    Ok(Some(Image { source: part.string(source).into(), size, margin, spacing }))
}

fn anchor(alignment: &str) -> (f64, f64) {
    let along = |start, end| match () {
        () if alignment.contains(start) => 0.0,
        () if alignment.contains(end) => 1.0,
        () => 0.5,
    };
    if matches!(alignment, "" | "unspecified") { (0.0, 1.0) } else { (along("left", "right"), along("top", "bottom")) }
}
