//! Parsing an LDtk project: each level is a map, each IntGrid value a tile, and each entity an object.

use std::rc::Rc;

use gridwright_core::Result;
use gridwright_core::grid::Pos;
use gridwright_core::text::json::Json;
use hashbrown::{HashMap, HashSet};

use super::{FLOOR_FIELD, LINKS, NODES, WALLS};
use crate::editors::conventions::{marked_solid, tag_flag};
use crate::editors::drawn::{
    Assembly, Figure, Label, Layer, LayerContent, MAX_LAYERS, Map, OVERLAY_SUFFIX, Object, Point, Site, Storey, Tile,
    TileSet, TileSets,
};
use crate::editors::import::Terms;
use crate::editors::part::{Part, Tree};
use crate::editors::rooms::DERIVED;
use crate::editors::tiled;
use crate::editors::tiling::{FLIPPED_ACROSS, FLIPPED_DOWN, ID_BITS};
use crate::files::folder_of;
use crate::read::{Entry, Request, Want, check_single};

/// Finding a line costs a pass over the text, so only this many levels' errors get one.
const MAX_LOCATED: usize = 20;
/// Each tagged tile gets a copy of its tag, so a short file can ask for many.
const MAX_TAG_BYTES: usize = 64 << 20;
const TERMS: Terms = Terms {
    thing: "an entity called",
    wall_layer: "IntGrid, tile or entity layer",
    mark_floor: "call the floor's IntGrid value `floor`",
};

pub(in crate::editors) fn read(text: &str, request: Request) -> Result<Vec<Entry>> {
    let (mut tree, folder, mut failed) = (Tree::parse_ldtk(text, false)?, folder_of(request.name), 0);
    let note = |part: Part, key| {
        let path = folder.join(part.text(key)?.replace('\\', "/"));
        request.files.note(path.clone());
        Some(path)
    };
    let definitions = |key| tree.root().child("defs").map(|defs| defs.items(key)).unwrap_or_default();
    let (layers, tilesets) = (definitions("layers"), definitions("tilesets"));
    for &set in &tilesets {
        note(set, "relPath");
    }
    let mut sets = Sets::new(&layers, &tilesets)?;
    let is_named = |name: String| {
        request.options.wall_layers().iter().any(|named| named.trim().eq_ignore_ascii_case(&name))
            || request.project.is_some_and(|project| project.names_layer(&name))
    };
    sets.needs_auto_tiles |= request.survey.is_some()
        || request.project.is_some_and(|project| project.names_tiles())
        || layers.iter().any(|layer| layer.string("__type") == "AutoLayer" && is_named(layer.string("identifier")));
    if sets.needs_auto_tiles {
        tree = Tree::parse_ldtk(text, true)?;
    }
    let levels = placed_levels(tree.root())?;
    for &(level, _) in &levels {
        note(level, "externalRelPath");
        note(level, "bgRelPath");
    }
    // Parses a level, here or in its own file, and gives it and what to add to its origins to `visit`.
    let with_map = |level: Part, visit: &mut dyn FnMut(&Map, usize) -> Result<()>| match note(level, "externalRelPath")
    {
        Some(path) if level.json("layerInstances").is_none() => {
            let fault = |message| level.fault("externalRelPath", format!("this level's own file {message}"));
            request.files.parse(&path, fault, |text| {
                let tree = Tree::parse_ldtk(text, sets.needs_auto_tiles)?;
                visit(&read_level(tree.root(), &sets)?, request.files.keep(&path, text))
            })
        }
        _ => visit(&read_level(level, &sets)?, 0),
    };
    let assemble = |levels: &[(Part, Site)], is_world: bool, request: Request| {
        let mut assembly = Assembly::new(request);
        for (level, site) in levels {
            let is_floor = matches!(site.storey, Storey::Floor(_));
            let site = if is_world || is_floor { site.clone() } else { Site::default() };
            with_map(*level, &mut |map, base| assembly.add(map, Site { base, ..site.clone() }))?;
        }
        assembly.finish()
    };
    if request.joins_maps() {
        return Ok(vec![Entry { id: None, content: Ok(assemble(&levels, true, request)?) }]);
    }
    let groups = Vec::from_iter(levels.chunk_by(|_, (_, next)| matches!(next.storey, Storey::Floor(_))));
    let has_ids = groups.len() > 1 || request.options.level.is_some();
    let groups = groups.into_iter().map(|group| (has_ids.then(|| group[0].1.name.clone()), group)).collect();
    let groups = request.pick(groups, |(id, _): &(Option<String>, _)| id.as_deref())?;
    if request.want == Want::Terrain {
        check_single(groups.iter().map(|(id, _)| id))?;
    }
    let entry = |(id, group): (Option<String>, _)| {
        let mut request = request;
        request.level = id.as_deref();
        let content = assemble(group, false, request);
        failed += usize::from(content.is_err());
        let content = content.map_err(|error| if failed <= MAX_LOCATED { error.locate(text) } else { error });
        Entry { id, content }
    };
    Ok(groups.into_iter().map(entry).collect())
}

/// Each level of each world, with its place there.
fn placed_levels(root: Part<'_>) -> Result<Vec<(Part<'_>, Site)>> {
    let mut levels = Vec::new();
    for (number, world) in root.items("worlds").into_iter().chain([root]).enumerate() {
        for level in world.items("levels") {
            let is_floor = |field: &Part| field.string("__identifier") == FLOOR_FIELD;
            let floor = level.items("fieldInstances").into_iter().find(is_floor).and_then(|it| it.text("__value"));
            let storey = match floor {
                Some(name) => Storey::Floor(name.into_owned()),
                None if world.string("worldLayout").starts_with("Linear") => Storey::Alone,
                None => Storey::Depth(number, level.number("worldDepth")?.unwrap_or(0.0) as i64),
            };
            let (name, position) = (level.string("identifier"), level.point("worldX", "worldY")?);
            levels.push((level, Site { name, storey, position, base: 0 }));
        }
    }
    Ok(levels)
}

/// The project's definitions as tile sets. IntGrid values count from 1, and tile ids from 0.
struct Sets {
    /// By `layer UID` for an IntGrid, and by `set UID` for a tile set.
    by_uid: HashMap<String, Rc<TileSets>>,
    blank: Rc<TileSets>,
    /// For our own maps of nodes: any value of `Nodes` is a node, and a tile of `Links` has its links as its id.
    nodes: Rc<TileSets>,
    links: Rc<TileSets>,
    /// Whether a tile that an auto-layer paints may mean something.
    needs_auto_tiles: bool,
    /// The UIDs of the layers that an export worked out from the others.
    derived: HashSet<String>,
}

/// `first` is 0 for the values of an IntGrid.
fn tile_sets(name: String, first: u32, labels: impl IntoIterator<Item = (u32, Label)>) -> Rc<TileSets> {
    let tiles = labels.into_iter().map(|(id, label)| (id, Tile { label, ..Tile::default() })).collect();
    Rc::new(TileSets(vec![(first, Rc::new(TileSet::of_tiles(name, first == 0, tiles)))]))
}

/// Adds the collision flags among `tags`, before the label's own properties.
fn add_flags<'a>(label: &mut Label, tags: impl IntoIterator<Item = &'a str>) {
    for flag in tags.into_iter().filter_map(tag_flag) {
        if label.property(&flag.0).is_none() {
            label.properties.insert(0, flag);
        }
    }
}

impl Sets {
    fn new(layers: &[Part], tilesets: &[Part]) -> Result<Self> {
        let (mut by_uid, mut tagged, mut needs_auto_tiles) = (HashMap::new(), 0, false);
        for layer in layers {
            let groups = layer.items("intGridValuesGroups").into_iter();
            let groups: HashMap<_, _> = groups.map(|group| (group.string("uid"), group.string("identifier"))).collect();
            let value = |value: Part| {
                let group = groups.get(&value.string("groupUid")).and_then(|name| tag_flag(name));
                let (class, properties) = (value.string("identifier"), Vec::from_iter(group));
                Ok((value.required("value")?, Label { class, properties, ..Label::default() }))
            };
            let values: Vec<_> = layer.items("intGridValues").into_iter().map(value).collect::<Result<_>>()?;
            by_uid.insert(format!("layer {}", layer.string("uid")), tile_sets(layer.string("identifier"), 0, values));
        }
        for set in tilesets {
            let mut labels = HashMap::<u32, Label>::new();
            for tag in set.items("enumTags") {
                let (name, Some(Json::Numbers(ids))) = (tag.string("enumValueId"), tag.json("tileIds")) else {
                    continue;
                };
                tagged += ids.len() * (size_of::<Tile>() + name.len());
                if tagged > MAX_TAG_BYTES {
                    return Err(tag.fault("tileIds", format!("the limit is {} MiB of tile tags", MAX_TAG_BYTES >> 20)));
                }
                for &id in ids {
                    let label = labels.entry(id).or_default();
                    add_flags(label, [&*name]);
                    if label.class.is_empty() {
                        label.class.clone_from(&name);
                    }
                }
            }
            for data in set.items("customData") {
                add_flags(
                    labels.entry(data.required("tileId")?).or_default(),
                    data.string("data").split([',', ';', '\n']),
                );
            }
            needs_auto_tiles |= labels.values().any(|label| marked_solid(label) == Some(true));
            by_uid.insert(format!("set {}", set.string("uid")), tile_sets(set.string("identifier"), 1, labels));
        }
        let node = |links: u32| {
            let properties = vec![(tiled::LINKS.to_owned(), links.into())];
            Label { class: tiled::NODE.to_owned(), properties, ..Label::default() }
        };
        let nodes = tile_sets(NODES.into(), 0, (1..256).map(|value| (value, node(0))));
        let is_derived = |layer: &&Part| {
            layer.json("requiredTags").is_some_and(|tags| tags.items().iter().any(|tag| tag.as_text() == Some(DERIVED)))
        };
        Ok(Self {
            derived: layers.iter().filter(is_derived).map(|layer| layer.string("uid")).collect(),
            by_uid,
            blank: tile_sets(String::new(), 0, []),
            nodes,
            links: tile_sets(LINKS.into(), 1, (0..256).map(|id| (id, node(id)))),
            needs_auto_tiles,
        })
    }

    fn get(&self, what: &str, uid: &str) -> Rc<TileSets> {
        self.by_uid.get(&format!("{what} {uid}")).unwrap_or(&self.blank).clone()
    }
}

fn read_level<'a>(level: Part<'a>, sets: &Sets) -> Result<Map<'a>> {
    let mut parts = level.items("layerInstances");
    parts.retain(|part| !sets.derived.contains(&part.string("layerDefUid")));
    if parts.len() > MAX_LAYERS {
        return Err(level.fault("layerInstances", format!("the limit is {MAX_LAYERS} layers")));
    }
    let is_called = |layer: Part, name| layer.string("__identifier").eq_ignore_ascii_case(name);
    let has_grid = |name| parts.iter().any(|&layer| is_called(layer, name) && layer.string("__type") == "IntGrid");
    let is_linked = has_grid(NODES) && !has_grid(WALLS);
    let (mut layers, mut extent) = (Vec::new(), level.point("pxWid", "pxHei")?);
    let has_extent = extent != [0.0; 2];
    // LDtk lists layers top first.
    for &part in parts.iter().rev() {
        let side = f64::from(part.required("__gridSize")?.max(1));
        let cells = part.point("__cWid", "__cHei")?;
        extent = if has_extent { extent } else { [0, 1].map(|axis| extent[axis].max(cells[axis] * side)) };
        let (kind, art) = (part.string("__type"), sets.get("set", &part.string("__tilesetDefUid")));
        let (name, offset) = (part.string("__identifier"), part.point("__pxTotalOffsetX", "__pxTotalOffsetY")?);
        let mut add = |name, is_derived, content| {
            let path = vec![Label { name, origin: part.origin(), ..Label::default() }.into()];
            layers.push(Layer { path, offset, cell: [side; 2], is_derived, content });
        };
        let content = match &*kind {
            "IntGrid" if is_linked && is_called(part, NODES) => int_grid(part, sets.nodes.clone())?,
            "IntGrid" => int_grid(part, sets.get("layer", &part.string("layerDefUid")))?,
            "Tiles" if is_linked && is_called(part, LINKS) => tiles(part, "gridTiles", side, sets.links.clone()),
            "Tiles" => tiles(part, "gridTiles", side, art.clone()),
            "Entities" => LayerContent::Objects(Box::new(move |visit| {
                part.items("entityInstances").into_iter().try_for_each(|part| visit(entity(part)?))
            })),
            "AutoLayer" => tiles(part, "autoLayerTiles", side, art.clone()),
            _ => return Err(part.fault("__type", "a layer's `__type` must be IntGrid, Entities, Tiles or AutoLayer")),
        };
        add(name.clone(), kind == "AutoLayer", content);
        if kind == "IntGrid" && !part.items("autoLayerTiles").is_empty() {
            add(format!("{name}{OVERLAY_SUFFIX}"), true, tiles(part, "autoLayerTiles", side, art));
        }
    }
    if layers.is_empty() {
        return Err(level.fault("layerInstances", "this level has no layers"));
    }
    Ok(Map { terms: &TERMS, label: read_label(level), extent: Some(extent), layers, copies: Vec::new() })
}

fn int_grid(layer: Part<'_>, sets: Rc<TileSets>) -> Result<LayerContent<'_>> {
    let size = layer.size("__cWid", "__cHei")?;
    Ok(LayerContent::Tiles(
        sets,
        Box::new(move |visit| match layer.json("intGridCsv") {
            Some(Json::Numbers(cells)) if cells.len() as u64 == size.area() => {
                (0..).zip(cells.chunks(size.width as usize)).try_for_each(|(y, row)| visit(Pos::new(0, y), row))
            }
            _ => Err(layer.fault("intGridCsv", format!("`intGridCsv` must have a number for each of {size} cells"))),
        }),
    ))
}

fn tiles<'a>(layer: Part<'a>, key: &'a str, side: f64, sets: Rc<TileSets>) -> LayerContent<'a> {
    LayerContent::Tiles(
        sets,
        Box::new(move |visit| {
            layer.items(key).into_iter().try_for_each(|tile| {
                let [x, y] = pair(tile, "px")?.map(|pixels| (pixels / side).round().clamp(-1e8, 1e8) as i32);
                let flips = tile.count("f")?.unwrap_or(0);
                let flips = ((flips & 1) * FLIPPED_ACROSS) | ((flips >> 1 & 1) * FLIPPED_DOWN);
                visit(Pos::new(x, y), &[(tile.required("t")?.min(ID_BITS - 1) + 1) | flips])
            })
        }),
    )
}

fn entity(part: Part) -> Result<Object> {
    let (position, anchor) = (pair(part, "px")?, pair(part, "__pivot")?);
    let size = [part.required("width")?, part.required("height")?].map(f64::from);
    // A pivot at the bottom is where something tall stands.
    let figure = Figure { position, size, anchor, stands: anchor[1] == 1.0, ..Figure::default() };
    let mut label = read_label(part);
    let tags = part.json("__tags").map_or(&[][..], Json::items).iter();
    add_flags(&mut label, tags.filter_map(Json::as_text));
    Ok(Object { id: part.string("iid"), label, figure, tile: None })
}

fn pair(part: Part, key: &str) -> Result<Point> {
    let number = |json: &Json| match *json {
        Json::Integer(number) => Some(number as f64),
        Json::Fraction(number) if number.abs() <= 1e12 => Some(number),
        _ => None,
    };
    let pair = match part.json(key) {
        Some(Json::Numbers(numbers)) if numbers.len() == 2 => Some([numbers[0].into(), numbers[1].into()]),
        Some(Json::List(items)) if items.len() == 2 => number(&items[0]).zip(number(&items[1])).map(Point::from),
        _ => None,
    };
    pair.ok_or_else(|| part.fault(key, format!("`{key}` must be two numbers")))
}

/// Its properties are the fields that have values.
fn read_label(owner: Part) -> Label {
    let field = |part: Part| Some((part.string("__identifier"), part.json("__value")?.to_node(part.origin())));
    let fields = owner.items("fieldInstances").into_iter().filter_map(field);
    let properties = fields.filter(|(name, _)| name != FLOOR_FIELD).collect();
    Label { name: String::new(), class: owner.string("__identifier"), properties, origin: owner.origin() }
}
