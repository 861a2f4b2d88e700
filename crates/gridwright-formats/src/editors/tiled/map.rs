//! A map's structure: its tile sets, and its layers with the groups opened out.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use hashbrown::HashMap;

use super::data::{Chunk, chunks};
use super::object::Object;
use super::tileset::{TileSet, read_properties, with_file};
use crate::error::{Error, Result};
use crate::formats::editors::import::Properties;
use crate::formats::editors::part::Part;
use crate::formats::editors::tiling::ID_BITS;
use crate::formats::file::MAX_FILE_BYTES;
use crate::grid::Size;

const MAX_GROUP_DEPTH: usize = 32;
const MAX_LAYERS: usize = 4096;
const MAX_TILESETS: usize = 1024;
/// The most cells in all the tile layers of a map.
pub(super) const MAX_LAYER_CELLS: u64 = 1 << 28;

pub(super) struct Map<'a> {
    pub(super) root: Part<'a>,
    /// `None` for an infinite map.
    pub(super) size: Option<Size>,
    /// The width and height of a cell, in pixels.
    pub(super) cell: (f64, f64),
    pub(super) tilesets: TileSets,
    /// Bottom first.
    pub(super) layers: Vec<Layer<'a>>,
    pub(super) files: Files,
}

pub(super) struct Layer<'a> {
    pub(super) part: Part<'a>,
    /// The names of its groups, and then its own.
    pub(super) names: Vec<Rc<str>>,
    /// In pixels, with that of its groups.
    pub(super) offset: (f64, f64),
    pub(super) chunks: Vec<Chunk<'a>>,
    pub(super) objects: Vec<Part<'a>>,
}

/// Each set with the number of its first tile, in rising order.
pub(super) struct TileSets(pub(super) Vec<(u32, Rc<TileSet>)>);

/// The tile sets and templates that a map names. Each is read once, and all share one limit of length.
pub(super) struct Files {
    folder: PathBuf,
    bytes: Cell<u64>,
    tilesets: RefCell<HashMap<PathBuf, Rc<TileSet>>>,
    templates: RefCell<HashMap<String, Rc<Object>>>,
}

impl<'a> Map<'a> {
    pub(super) fn read(root: Part<'a>, path: &Path) -> Result<Self> {
        match &*root.sort() {
            "map" | "" => {}
            "tileset" => return Err(root.fault("type", "this is a tile set, not a map; --tileset takes one")),
            other => return Err(root.fault("type", format!("this is not a Tiled map, but a `{other}`"))),
        }
        if let Some(shape) = root.text("orientation").filter(|shape| !shape.eq_ignore_ascii_case("orthogonal")) {
            let message = format!("this map is {shape}; only orthogonal maps, of square cells in rows, can be read");
            return Err(root.fault("orientation", message));
        }
        let size = if root.flag("infinite") { None } else { Some(root.size("width", "height")?) };
        let cell = root.size("tilewidth", "tileheight").map(|size| (size.width.into(), size.height.into()))?;
        let (bytes, tilesets, templates) = Default::default();
        let files = Files { folder: path.parent().unwrap_or(path).into(), bytes, tilesets, templates };
        let tilesets = files.tilesets(root, &files.folder, true)?;
        let mut map = Self { root, size, cell, tilesets, layers: Vec::new(), files };
        map.add_layers(root, &[], (0.0, 0.0))?;
        if map.layers.iter().flat_map(|layer| &layer.chunks).map(|chunk| chunk.size.area()).sum::<u64>()
            > MAX_LAYER_CELLS
        {
            return Err(
                root.fault("", format!("the layers have more than the limit of {MAX_LAYER_CELLS} cells in all"))
            );
        }
        Ok(map)
    }

    pub(super) fn properties(&self) -> Result<Properties> {
        read_properties(self.root, true)
    }

    fn add_layers(&mut self, group: Part<'a>, group_names: &[Rc<str>], (x, y): (f64, f64)) -> Result<()> {
        for part in group.items("layers") {
            let sort = part.sort();
            if !matches!(&*sort, "group" | "layer" | "tilelayer" | "objectgroup") {
                continue;
            }
            if group_names.len() > MAX_GROUP_DEPTH || self.layers.len() == MAX_LAYERS {
                let message = format!("the limits are {MAX_LAYERS} layers, in groups {MAX_GROUP_DEPTH} deep");
                return Err(part.fault("", message));
            }
            let names = [group_names, &[part.string("name").into()]].concat();
            let offset = (x + part.number("offsetx")?.unwrap_or(0.0), y + part.number("offsety")?.unwrap_or(0.0));
            let (chunks, objects) = match &*sort {
                "group" => {
                    self.add_layers(part, &names, offset)?;
                    continue;
                }
                "objectgroup" => (Vec::new(), part.list("object", "objects")),
                _ => (chunks(part, self.size.is_none())?, Vec::new()),
            };
            self.layers.push(Layer { part, names, offset, chunks, objects });
        }
        Ok(())
    }
}

impl Layer<'_> {
    /// Whether `name` is that of this layer or of a group round it, alone or as in `Group/Layer`.
    pub(super) fn is_called(&self, name: &str) -> bool {
        let is_name = |text: &str| text.trim().to_lowercase() == name.trim().to_lowercase();
        (0..self.names.len()).any(|last| is_name(&self.names[last]) || is_name(&self.names[..=last].join("/")))
    }
}

impl TileSets {
    /// The set that holds a tile, and the tile's id in it.
    pub(super) fn find(&self, tile: u32) -> Option<(&TileSet, u32)> {
        let (first, set) = self.0[..self.0.partition_point(|(first, _)| *first <= tile & ID_BITS)].last()?;
        Some((set, (tile & ID_BITS) - first))
    }
}

impl Files {
    /// The path of a file that `part` names in its attribute `key`.
    fn find(&self, part: Part, key: &str, folder: &Path, what: &str) -> Result<PathBuf> {
        let name = part.string(key);
        let path = folder.join(name.replace('\\', "/"));
        // Only an ordinary file: reading a pipe or a device might never end.
        match path.is_file() {
            true => Ok(path),
            false => {
                Err(part.fault(key, format!("the {what} `{name}` is missing: there is no file {}", path.display())))
            }
        }
    }

    fn count_bytes(&self, path: &Path) -> Result<()> {
        self.bytes.set(self.bytes.get().saturating_add(path.metadata().map_or(0, |metadata| metadata.len())));
        if self.bytes.get() > MAX_FILE_BYTES {
            let most = MAX_FILE_BYTES >> 20;
            return Err(Error::input(format!(
                "the tile sets and templates are longer than the limit of {most} MiB in all"
            )));
        }
        Ok(())
    }

    fn tilesets(&self, owner: Part, folder: &Path, placed: bool) -> Result<TileSets> {
        let mut parts = owner.list("tileset", "tilesets");
        // A template in JSON has one, and not in a list.
        parts.extend(owner.json("tileset").map(Part::Json));
        if parts.len() > MAX_TILESETS {
            return Err(owner.fault("tilesets", format!("the limit is {MAX_TILESETS} tile sets")));
        }
        let read = |part: Part| {
            let set = match part.text("source") {
                None => Rc::new(TileSet::read(part, placed)?),
                // Tiled's own, for automapping rules. It is built into the editor and has no file.
                Some(source) if source.starts_with(":/") => Rc::new(TileSet::read(part, placed)?),
                Some(_) => self.tileset(self.find(part, "source", folder, "tile set")?)?,
            };
            Ok((part.count("firstgid")?.unwrap_or(1), set))
        };
        let mut sets = parts.into_iter().map(read).collect::<Result<Vec<_>>>()?;
        sets.sort_by_key(|(first, _)| *first);
        Ok(TileSets(sets))
    }

    fn tileset(&self, path: PathBuf) -> Result<Rc<TileSet>> {
        if let Some(set) = self.tilesets.borrow().get(&path) {
            return Ok(set.clone());
        }
        self.count_bytes(&path)?;
        let set = Rc::new(TileSet::load(&path)?);
        self.tilesets.borrow_mut().insert(path, set.clone());
        Ok(set)
    }

    /// The object that `part` takes its defaults from, if it names one.
    pub(super) fn template(&self, part: Part) -> Result<Option<Rc<Object>>> {
        let Some(name) = part.text("template") else { return Ok(None) };
        if let Some(object) = self.templates.borrow().get(&*name) {
            return Ok(Some(object.clone()));
        }
        let path = self.find(part, "template", &self.folder, "template")?;
        self.count_bytes(&path)?;
        let object = Rc::new(with_file(&path, |root| {
            let object = root.child("object").ok_or_else(|| root.fault("", "this template has no object"))?;
            Object::read(object, None, &self.tilesets(root, path.parent().unwrap_or(&path), false)?, false)
        })?);
        self.templates.borrow_mut().insert(name.into_owned(), object.clone());
        Ok(Some(object))
    }
}
