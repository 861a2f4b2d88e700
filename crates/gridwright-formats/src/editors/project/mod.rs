//! `gridwright.toml`, which says what the names in a developer's own maps mean.

mod guess;
mod rule;
mod survey;
mod usage;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use gridwright_core::error::Problems;
use gridwright_core::game::Forms;
use gridwright_core::text::{Field, Fields, parse_toml};
use gridwright_core::{Error, Result};
use hashbrown::HashMap;

pub(super) use self::rule::{Rule, Sense};
pub use self::survey::Survey;
pub use self::usage::ProjectUsage;
use super::drawn::{Label, Layer, TileSet};
use super::import::Properties;
use super::properties::{shifted, text_of};
use super::tiled::read_class_defaults;
use super::tiling::ID_BITS;
use crate::read::Request;

/// The name under which a project file is looked for.
pub const PROJECT_FILE: &str = "gridwright.toml";
/// The most entries in one section.
const MAX_RULES: usize = 10_000;
/// The keys that mean the same as in a level file.
pub(super) const SETTINGS: [&str; 2] = ["goal", "counters"];

pub(crate) struct Project {
    pub(super) path: PathBuf,
    pub(crate) is_world: bool,
    pub(super) settings: Properties,
    objects: Section,
    layers: Section,
    tiles: Section,
    /// The default properties of each class, from the editor's own project file.
    class_defaults: HashMap<String, Properties>,
}

#[derive(Default)]
struct Section {
    /// By name, in small letters.
    exact: HashMap<String, Rc<Rule>>,
    /// The most particular first.
    patterns: Vec<Rc<Rule>>,
}

impl Section {
    fn read(file: &Fields, key: &'static str, forms: Forms, base: usize) -> Self {
        let mut section = Self::default();
        for (index, entry) in file.get(key).and_then(Field::table).iter().flat_map(Fields::entries).enumerate() {
            if index == MAX_RULES {
                entry.reject::<()>(format!("`[{key}]` has at most {MAX_RULES} entries"));
                break;
            }
            let Some(rule) = Rule::read(key, entry, forms, base).map(Rc::new) else { continue };
            if entry.key.contains('*') {
                section.patterns.push(rule);
            } else if let Some(other) = section.exact.insert(entry.key.trim().to_lowercase(), rule) {
                entry.reject::<()>(format!("`{}` is given twice; names match in any letter case", other.name));
            }
        }
        section.patterns.sort_by_key(|rule| std::cmp::Reverse(rule.name.chars().filter(|&sign| sign != '*').count()));
        section
    }

    /// An exact name beats a pattern, and an earlier one of `names` a later one.
    fn find(&self, names: &[&str]) -> Option<Rc<Rule>> {
        let mut names = Vec::from_iter(names.iter().map(|name| name.trim().to_lowercase()));
        names.retain(|name| !name.is_empty());
        let rule = (names.iter().find_map(|name| self.exact.get(name)))
            .or_else(|| self.patterns.iter().find(|rule| names.iter().any(|name| rule.matches(name))))
            .or_else(|| self.patterns.iter().find(|rule| rule.matches("")))?;
        rule.is_used.set(true);
        Some(Rc::clone(rule))
    }

    fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.exact.values().chain(&self.patterns).map(Rc::as_ref)
    }
}

impl Project {
    /// The project that the options name, or else the nearest one, if there is a game whose things it can describe.
    pub(super) fn find(request: Request, is_tiled: bool) -> Result<Option<Self>> {
        let forms = request.options.games.iter().map(|kind| kind.forms()).find(|forms| !forms.kind.is_empty());
        let path = request.options.project.clone().or_else(|| request.files.nearest(request.name, PROJECT_FILE));
        let (Some(forms), Some(path), None) = (forms, path, request.survey) else { return Ok(None) };
        let fault = |message| Error::input(format!("the project file {message}"));
        let read = |text: &str| Self::read(&path, text, forms, request.files.keep(&path, text));
        let mut project = request.files.parse(&path, fault, read)?;
        if is_tiled && let Some(path) = request.files.nearest(request.name, "*.tiled-project") {
            let fault = |message| Error::input(format!("Tiled's project file {message}"));
            project.class_defaults = request.files.parse(&path, fault, read_class_defaults)?;
        }
        Ok(Some(project))
    }

    fn read(path: &Path, text: &str, forms: Forms, base: usize) -> Result<Self> {
        let (table, problems) = (parse_toml(text)?, Problems::default());
        let file = Fields::new(&table, Some(0), &problems);
        let setting = |key: &'static str| Some((key.to_owned(), shifted(file.get(key)?.node, base)));
        let project = Self {
            path: path.to_owned(),
            is_world: file.get("world").and_then(Field::flag) == Some(true),
            settings: SETTINGS.into_iter().filter_map(setting).collect(),
            objects: Section::read(&file, "objects", forms, base),
            layers: Section::read(&file, "layers", forms, base),
            tiles: Section::read(&file, "tiles", forms, base),
            class_defaults: HashMap::new(),
        };
        file.finish();
        problems.finish(Some(project))
    }

    pub(super) fn object_rule(&self, label: &Label) -> Option<Rc<Rule>> {
        self.objects.find(&[&label.class, &label.name])
    }

    /// By the layer's path, its name and its class, and then by those of its groups.
    pub(super) fn layer_rule(&self, layer: &Layer) -> Option<Rc<Rule>> {
        let path = layer.full_name();
        let names = layer.path.iter().rev().flat_map(|label| [&*label.name, &*label.class]);
        self.layers.find(&Vec::from_iter([&*path].into_iter().chain(names)))
    }

    pub(super) fn tile_rule(&self, set: &TileSet, id: u32) -> Option<Rc<Rule>> {
        let (label, id) = (set.tile(id).map(|tile| &tile.label), id & ID_BITS);
        let class = label.map_or("", |label| &label.class);
        let sort = label.and_then(|label| text_of(label.property("type")?, "")).unwrap_or_default();
        let number = if set.is_int_grid { id.to_string() } else { String::new() };
        self.tiles.find(&[&format!("{}:{id}", set.name), class, &sort, &number])
    }

    pub(super) fn names_tiles(&self) -> bool {
        self.tiles.rules().next().is_some()
    }

    pub(super) fn names_layer(&self, name: &str) -> bool {
        self.layers.find(&[name]).is_some()
    }

    /// The keys that a rule gives to one object or tile. `scope` comes before the ids of its map's objects.
    pub(super) fn keys(&self, rule: &Rule, label: &Label, scope: &str) -> Properties {
        rule.fill(label, self.class_defaults.get(&label.class).map_or(&[], Vec::as_slice), scope)
    }

    pub(super) fn usage(&self) -> ProjectUsage {
        ProjectUsage::new(&self.path, [&self.objects, &self.layers, &self.tiles].into_iter().flat_map(Section::rules))
    }
}
