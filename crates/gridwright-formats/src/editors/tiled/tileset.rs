//! Parsing tile sets, inside a map or in files of their own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use gridwright_core::grid::Size;
use gridwright_core::text::Value;
use gridwright_core::text::json::Json;
use gridwright_core::{Error, Result};

use super::object::{read_label, read_object, read_properties};
use super::read::{Library, Scope};
use crate::editors::conventions::marked_solid;
use crate::editors::drawn::{Image, Joins, Point, Tile, TileSet, TileSets, WangId, WangSet};
use crate::editors::part::{Part, Tree};
use crate::editors::tiling::ID_BITS;
use crate::files::{Files, Host, Resolver, folder_of};

/// The most corners in all the collision shapes of a set. Templates let a short file ask for many.
const MAX_CORNERS: usize = 1 << 23;

impl TileSet {
    /// Reads a tile set that the user names. Also gives its own path and those of the files that it names.
    pub(crate) fn load(path: &Path, resolver: Resolver) -> Result<(Self, BTreeSet<PathBuf>)> {
        let files = Files::new(Host::new(resolver));
        let scope = Scope { library: &Library::new(&files), folder: folder_of(path), is_main: false, depth: 0 };
        let fault = |message| Error::input(format!("the tile set {message}"));
        let set = files.parse(path, fault, |text| read_tileset(Tree::parse(text)?.root(), scope))?;
        Ok((set, files.into_paths()))
    }
}

pub(super) fn read_tileset(part: Part, scope: Scope) -> Result<TileSet> {
    if !matches!(&*part.tag(), "tileset" | "") || part.child("layers").is_some() {
        return Err(Error::input_at(part.origin(), "this is not a Tiled tile set (.tsx or .tsj)"));
    }
    scope.note_image(part);
    // Before Tiled 1.2, JSON had tiles and their properties in two objects, by id.
    let by_id = |key| {
        let members = part.child(key).map_or(&[][..], Part::members);
        members.iter().filter_map(|member| Some((member.key.parse::<u32>().ok()?, Part::Json(&member.value))))
    };
    let listed = part.list("tile", "tiles").into_iter().map(|tile| Ok((tile.required("id")?, tile)));
    let (mut tiles, mut corners) = (BTreeMap::new(), 0);
    for entry in listed.chain(by_id("tiles").map(Ok)) {
        let (id, tile) = entry?;
        tiles.insert(id, read_tile(tile, scope, &mut corners)?);
    }
    for (id, properties) in by_id("tileproperties") {
        let tile = tiles.entry(id).or_insert_with(|| Tile { probability: 1.0, ..Tile::default() });
        tile.label.properties = read_properties(properties, scope.is_main, 0)?;
    }
    // Before tiles had classes, projects used a property.
    for Tile { label, .. } in tiles.values_mut().filter(|tile| tile.label.class.is_empty()) {
        if let Some(Value::Text(class)) = label.property("type") {
            label.class = class.clone();
        }
    }
    let wang_sets: Vec<WangSet> = part.list("wangset", "wangsets").into_iter().filter_map(read_wang_set).collect();
    let highest = wang_sets.iter().flat_map(|set| set.tiles.keys()).chain(tiles.keys()).max();
    let id_count = highest.map_or(0, |id| id.saturating_add(1)).max(part.count("tilecount")?.unwrap_or(0));
    if id_count > ID_BITS / 2 {
        return Err(part.fault("tilecount", format!("the limit is {} tiles in a set", ID_BITS / 2)));
    }
    let allowed = part.child("transformations");
    // A collection with no tiles yet has a tile size of 0.
    let side = |name| part.count(name).map(|side| side.unwrap_or(1).clamp(1, u16::MAX.into()));
    Ok(TileSet {
        name: part.string("name"),
        is_int_grid: false,
        tile_size: Size::new(side("tilewidth")?, side("tileheight")?),
        id_count,
        image: read_image(part)?,
        anchor: anchor(&part.string("objectalignment")),
        offset: part.child("tileoffset").map_or(Ok([0.0; 2]), |offset| offset.point("x", "y"))?,
        fits_grid: part.string("tilerendersize") == "grid",
        transformations: ["hflip", "vflip", "rotate"].map(|name| allowed.is_some_and(|part| part.flag(name))),
        tiles,
        wang_sets,
    })
}

fn read_tile(part: Part, scope: Scope, corners: &mut usize) -> Result<Tile> {
    scope.note_image(part);
    let mut collision = Vec::new();
    for shape in part.child("objectgroup").into_iter().flat_map(|group| group.list("object", "objects")) {
        let object = read_object(shape, &TileSets(Vec::new()), scope)?;
        if !object.figure.is_marker() && marked_solid(&object.label) != Some(false) {
            let outline = object.figure.outline();
            *corners += outline.corners();
            if *corners > MAX_CORNERS {
                return Err(shape.fault("", format!("the limit is {MAX_CORNERS} corners in a set's collision shapes")));
            }
            collision.push(outline);
        }
    }
    // A tile may show a part of its image.
    let part_size = part.count("width")?.zip(part.count("height")?).map(|(width, height)| Size::new(width, height));
    let size = part_size.or(read_image(part)?.map(|image| image.size)).filter(|size| size.area() > 0);
    let probability = part.number("probability")?.unwrap_or(1.0).max(0.0);
    Ok(Tile { label: read_label(part, scope.is_main)?, probability, size, collision })
}

/// `None` for one with no colours, as those from before Tiled 1.5 are.
fn read_wang_set(part: Part) -> Option<WangSet> {
    let colours: Vec<String> = part.list("wangcolor", "colors").into_iter().map(|part| part.string("name")).collect();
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
    let has_colour = |first: usize| tiles.values().any(|id| id.0[first..].iter().step_by(2).any(|&colour| colour > 0));
    let joins = match (has_colour(0), has_colour(1)) {
        (true, true) => Joins::Blob,
        (true, false) => Joins::Edges,
        (false, _) => Joins::Corners,
    };
    (!colours.is_empty()).then(|| WangSet { name: part.string("name"), joins, colours, tiles })
}

fn read_image(owner: Part) -> Result<Option<Image>> {
    let (part, [source, width, height]) = match (owner, owner.child("image")) {
        (_, None) => return Ok(None),
        (Part::Xml(_), Some(image)) => (image, ["source", "width", "height"]),
        (Part::Json(_), _) => (owner, ["image", "imagewidth", "imageheight"]),
    };
    let size = Size::new(part.count(width)?.unwrap_or(0), part.count(height)?.unwrap_or(0));
    let (margin, spacing) = (owner.count("margin")?.unwrap_or(0), owner.count("spacing")?.unwrap_or(0));
    Ok(Some(Image { source: part.string(source).into(), size, margin, spacing }))
}

fn anchor(alignment: &str) -> Point {
    let along = |start, end| match () {
        () if alignment.contains(start) => 0.0,
        () if alignment.contains(end) => 1.0,
        () => 0.5,
    };
    if matches!(alignment, "" | "unspecified") { [0.0, 1.0] } else { [along("left", "right"), along("top", "bottom")] }
}
