//! Where a map comes from: a generator with its settings, or a file.

use std::path::PathBuf;
use std::sync::Arc;

use gridwright::grid::Size;
use gridwright::make::{OptionKind, OptionSpec, Settings};
use gridwright::terrain::Terrain;
use gridwright::{Control, Result};
use gridwright_core::options::Options;
use gridwright_core::terrain::TerrainKind;

use crate::ui;

/// An option of this name counts passes over the map, which can be watched one by one.
const STEPS: &str = "steps";

/// A map to show, save or make levels on.
#[derive(Clone, PartialEq)]
pub(crate) enum TerrainSource {
    Generated(Generator),
    File(TerrainFile),
}

#[derive(Clone)]
pub(crate) struct TerrainFile {
    pub(crate) path: PathBuf,
    pub(crate) terrain: Arc<Terrain>,
}

impl PartialEq for TerrainFile {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.terrain, &other.terrain)
    }
}

impl TerrainSource {
    pub(crate) fn terrain(&self, control: &Control) -> Result<Arc<Terrain>> {
        match self {
            Self::Generated(generator) => generator.generate(control).map(Arc::new),
            Self::File(file) => Ok(file.terrain.clone()),
        }
    }

    /// A name for its file, without the extension.
    pub(crate) fn stem(&self) -> String {
        match self {
            Self::Generated(generator) => format!("{}-{}", generator.kind.name, generator.seed),
            Self::File(file) => ui::file_name(&file.path.with_extension("")),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Generator {
    pub(crate) kind: &'static TerrainKind,
    pub(crate) size: Size,
    pub(crate) seed: i64,
    pub(crate) options: Options,
    /// For a window on an endless map, the cell at its corner.
    pub(super) origin: Option<[i64; 2]>,
}

impl PartialEq for Generator {
    fn eq(&self, other: &Self) -> bool {
        (self.kind.name, self.size, self.seed, &self.options, self.origin)
            == (other.kind.name, other.size, other.seed, &other.options, other.origin)
    }
}

impl Generator {
    pub(super) fn new(kind: &'static TerrainKind, seed: i64) -> Self {
        Self { kind, size: kind.default_size, seed, options: Options::new(), origin: None }
    }

    /// The option that makes the map a window on an endless one.
    pub(super) fn origin_option(&self) -> Option<&'static OptionSpec> {
        self.kind.options.iter().find(|spec| spec.kind == OptionKind::Point)
    }

    pub(super) fn steps(&self) -> Option<usize> {
        match self.kind.options.iter().find(|spec| spec.name == STEPS)?.kind {
            OptionKind::Integer { default, .. } => {
                self.options.get(STEPS).map_or(default.map(|steps| steps as usize), |typed| typed.parse().ok())
            }
            _ => None,
        }
    }

    pub(super) fn with_steps(mut self, steps: usize) -> Self {
        self.options.insert(STEPS.to_owned(), steps.to_string());
        self
    }

    fn settings(&self) -> Result<Settings> {
        let mut options = self.options.clone();
        options
            .extend(self.origin_option().zip(self.origin).map(|(spec, [x, y])| (spec.name.into(), format!("{x},{y}"))));
        Settings::check(&options, self.kind.options, self.kind.name)
    }

    pub(crate) fn generate(&self, control: &Control) -> Result<Terrain> {
        (self.kind.generate)(self.size, self.seed, &self.settings()?, control)
    }

    pub(super) fn command(&self) -> Result<String> {
        Ok(format!("gridwright map {} --size {} --seed {}{}", self.kind.name, self.size, self.seed, self.settings()?))
    }
}
