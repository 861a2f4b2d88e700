//! Parsing a Tiled map: its layers with the groups flattened, and the tile sets and templates that it names.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gridwright_core::Result;
use gridwright_core::grid::Size;
use gridwright_core::text::Value;
use hashbrown::HashMap;

use super::IS_FLOOR;
use super::data::chunks;
use super::object::{read_label, read_object};
use super::tileset::read_tileset;
use crate::editors::drawn::{
    Assembly, Label, Layer, LayerContent, MAX_LAYER_CELLS, MAX_LAYERS, Map, Object, Point, Site, Storey, TileSet,
    TileSets,
};
use crate::editors::import::Terms;
use crate::editors::part::{Part, Tree};
use crate::editors::rooms::DERIVED;
use crate::files::{Files, folder_of};
use crate::read::{Content, Request};

const MAX_GROUP_DEPTH: usize = 32;
const MAX_TILESETS: usize = 1024;
const TERMS: Terms = Terms {
    thing: "an object of class",
    wall_layer: "named tile layer or object layer",
    mark_floor: "give the floor's tiles the class `floor`",
};

pub(in crate::editors) fn read(text: &str, request: Request) -> Result<Content> {
    let mut assembly = Assembly::new(request);
    add_map(text, request.name, &Library::new(request.files), &mut assembly, Site::default())?;
    assembly.finish()
}

/// Adds the map in `text`, which is that of the file at `path`.
pub(super) fn add_map(text: &str, path: &Path, library: &Library, assembly: &mut Assembly, site: Site) -> Result<()> {
    let tree = Tree::parse(text)?;
    let root = tree.root();
    match &*root.tag() {
        "map" | "" => {}
        "tileset" => return Err(root.fault("type", "this is a tile set, not a map; option `tileset` takes one")),
        other => return Err(root.fault("type", format!("this is not a Tiled map, but a `{other}`"))),
    }
    if let Some(shape) = root.text("orientation").filter(|shape| !shape.eq_ignore_ascii_case("orthogonal")) {
        let message = format!("this map is {shape}; only orthogonal maps can be read");
        return Err(root.fault("orientation", message));
    }
    let sides = |Size { width, height }| [width, height].map(f64::from);
    let size = if root.flag("infinite") { None } else { Some(sides(root.size("width", "height")?)) };
    let cell = sides(root.size("tilewidth", "tileheight")?);
    let scope = Scope { library, folder: folder_of(path), is_main: true, depth: 0 };
    let sets = Rc::new(scope.tilesets(root)?);
    let mut parser = Parser { scope, sets, cell, is_infinite: size.is_none(), layers: Vec::new(), cells: 0 };
    parser.add_layers(root, &[], [0.0; 2])?;
    let (label, extent) = (read_label(root, true)?, size.map(|[width, height]| [width * cell[0], height * cell[1]]));
    for (index, (group, layers)) in by_floor(parser.layers).into_iter().enumerate() {
        let is_derived = |layer: &Layer| layer.label().property(DERIVED) == Some(&Value::Flag(true));
        let (copies, layers) = layers.into_iter().partition(|layer| is_derived(layer) && !assembly.names(layer));
        let side = |key, axis: usize| match group.as_ref()?.property(key)? {
            &Value::Integer(cells @ 1..) => Some(cells as f64 * cell[axis]),
            _ => None,
        };
        let extent =
            extent.map(|[width, height]| [side("width", 0).unwrap_or(width), side("height", 1).unwrap_or(height)]);
        let storey = group.filter(|_| index > 0).map_or(site.storey.clone(), |group| Storey::Floor(group.name.clone()));
        assembly.add(
            &Map { terms: &TERMS, label: label.clone(), extent, layers, copies },
            Site { storey, ..site.clone() },
        )?;
    }
    Ok(())
}

/// The layers of each floor, with the group that holds them. Those in no such group are on the first floor.
fn by_floor(layers: Vec<Layer>) -> Vec<(Option<Rc<Label>>, Vec<Layer>)> {
    let mut floors = vec![(None::<Rc<Label>>, Vec::new())];
    for mut layer in layers {
        let mut floor = 0;
        if layer.path.len() > 1 && layer.path[0].property(IS_FLOOR) == Some(&Value::Flag(true)) {
            let group = layer.path.remove(0);
            if floors[floors.len() - 1].0.as_ref().is_some_and(|last| !Rc::ptr_eq(last, &group)) {
                floors.push((None, Vec::new()));
            }
            floor = floors.len() - 1;
            floors[floor].0 = Some(group);
        }
        floors[floor].1.push(layer);
    }
    floors
}

struct Parser<'a> {
    scope: Scope<'a>,
    sets: Rc<TileSets>,
    cell: Point,
    is_infinite: bool,
    layers: Vec<Layer<'a>>,
    cells: u64,
}

impl<'a> Parser<'a> {
    fn add_layers(&mut self, group: Part<'a>, groups: &[Rc<Label>], [x, y]: Point) -> Result<()> {
        for part in group.items("layers") {
            let tag = part.tag();
            if !matches!(&*tag, "group" | "layer" | "tilelayer" | "objectgroup" | "imagelayer") {
                // In XML, the layers stand among other elements.
                let Part::Json(_) = part else { continue };
                return Err(part.fault("type", "a layer's `type` must be tilelayer, objectgroup, imagelayer or group"));
            }
            if groups.len() > MAX_GROUP_DEPTH || self.layers.len() == MAX_LAYERS {
                let message = format!("the limits are {MAX_LAYERS} layers, in groups {MAX_GROUP_DEPTH} deep");
                return Err(part.fault("", message));
            }
            let label = Label { class: part.string("class"), ..read_label(part, true)? };
            let path = [groups, &[label.into()]].concat();
            let [right, down] = part.point("offsetx", "offsety")?;
            let (mut offset, scope, sets) = ([x + right, y + down], self.scope, self.sets.clone());
            let content = match &*tag {
                "group" => {
                    self.add_layers(part, &path, offset)?;
                    continue;
                }
                "imagelayer" => {
                    scope.note_image(part);
                    LayerContent::Image
                }
                "objectgroup" => LayerContent::Objects(Box::new(move |visit| {
                    part.list("object", "objects")
                        .into_iter()
                        .try_for_each(|part| visit(read_object(part, &sets, scope)?))
                })),
                _ => {
                    // Old maps may place a layer in whole tiles.
                    let [left, top] = part.point("x", "y")?;
                    offset = [offset[0] + left * self.cell[0], offset[1] + top * self.cell[1]];
                    let chunks = chunks(part, self.is_infinite)?;
                    self.cells += chunks.iter().map(|chunk| chunk.size.area()).sum::<u64>();
                    if self.cells > MAX_LAYER_CELLS {
                        let message = format!("the layers have more than the limit of {MAX_LAYER_CELLS} cells in all");
                        return Err(part.fault("", message));
                    }
                    LayerContent::Tiles(
                        sets,
                        Box::new(move |visit| chunks.iter().try_for_each(|chunk| chunk.rows(visit))),
                    )
                }
            };
            self.layers.push(Layer { path, offset, cell: self.cell, is_derived: false, content });
        }
        Ok(())
    }
}

/// The tile sets and templates that have been read, so that each is read once.
pub(super) struct Library<'a> {
    files: &'a Files<'a>,
    tilesets: RefCell<HashMap<PathBuf, Rc<TileSet>>>,
    templates: RefCell<HashMap<PathBuf, Rc<Object>>>,
}

impl<'a> Library<'a> {
    pub(super) fn new(files: &'a Files<'a>) -> Self {
        Self { files, tilesets: RefCell::default(), templates: RefCell::default() }
    }
}

/// The file that is being parsed.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) library: &'a Library<'a>,
    pub(super) folder: &'a Path,
    /// Whether it is the map, in whose text later errors are placed.
    pub(super) is_main: bool,
    /// How many files lead to it.
    pub(super) depth: u8,
}

impl Scope<'_> {
    /// A map names a template, which names a tile set, whose shapes name a template. Anything deeper is a cycle.
    const MAX_DEPTH: u8 = 4;

    fn load<T>(
        self,
        part: Part,
        (key, what): (&str, &str),
        cache: &RefCell<HashMap<PathBuf, Rc<T>>>,
        read: impl FnOnce(Part, Scope) -> Result<T>,
    ) -> Result<Rc<T>> {
        let name = part.string(key);
        let path = self.folder.join(name.replace('\\', "/"));
        if let Some(known) = cache.borrow().get(&path) {
            return Ok(known.clone());
        }
        if self.depth == Self::MAX_DEPTH {
            return Err(part.fault(key, format!("the {what} `{name}` leads back to itself")));
        }
        let scope = Scope { folder: folder_of(&path), is_main: false, depth: self.depth + 1, ..self };
        let fault = |message| part.fault(key, format!("the {what} `{name}` {message}"));
        let loaded = Rc::new(self.library.files.parse(&path, fault, |text| read(Tree::parse(text)?.root(), scope))?);
        cache.borrow_mut().insert(path, loaded.clone());
        Ok(loaded)
    }

    fn tilesets(self, owner: Part) -> Result<TileSets> {
        let mut parts = owner.list("tileset", "tilesets");
        // A template in JSON has one, and not in a list.
        parts.extend(owner.json("tileset").map(Part::Json));
        if parts.len() > MAX_TILESETS {
            return Err(owner.fault("tilesets", format!("the limit is {MAX_TILESETS} tile sets")));
        }
        let read = |part: Part| {
            // A source that starts with `:/` is built into Tiled, for automapping rules, and has no file.
            let set = match part.text("source").filter(|source| !source.starts_with(":/")) {
                None => Rc::new(read_tileset(part, self)?),
                Some(_) => self.load(part, ("source", "tile set"), &self.library.tilesets, read_tileset)?,
            };
            Ok((part.count("firstgid")?.unwrap_or(1), set))
        };
        let mut sets = parts.into_iter().map(read).collect::<Result<Vec<_>>>()?;
        sets.sort_by_key(|(first, _)| *first);
        Ok(TileSets(sets))
    }

    /// The object that `part` takes its defaults from, if it names one.
    pub(super) fn template(self, part: Part) -> Result<Option<Rc<Object>>> {
        let read = |root: Part, scope: Scope| {
            let object = root.child("object").ok_or_else(|| root.fault("", "this template has no object"))?;
            read_object(object, &scope.tilesets(root)?, scope)
        };
        part.text("template")
            .map(|_| self.load(part, ("template", "template"), &self.library.templates, read))
            .transpose()
    }

    /// Records the image that `owner` names, if any. It is never opened.
    pub(super) fn note_image(self, owner: Part) {
        if let Some(name) = owner.text("image").or_else(|| owner.child("image")?.text("source")) {
            self.library.files.note(self.folder.join(name.replace('\\', "/")));
        }
    }
}
