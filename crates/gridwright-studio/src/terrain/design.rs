//! All that decides a map, and the command that makes the same one.

use gridwright::grid::Size;
use gridwright::make::{OptionKind, OptionSpec, Settings};
use gridwright::terrain::Terrain;
use gridwright::{Control, Result};
use gridwright_core::options::Options;
use gridwright_core::terrain::TerrainKind;

/// An option of this name counts passes over the map, which can be watched one by one.
const PASSES: &str = "steps";

#[derive(Clone)]
pub(crate) struct Design {
    pub(crate) kind: &'static TerrainKind,
    pub(crate) size: Size,
    pub(crate) seed: i64,
    pub(crate) options: Options,
    /// For a window on an endless map, the cell at its corner.
    pub(super) origin: Option<[i64; 2]>,
}

impl PartialEq for Design {
    fn eq(&self, other: &Self) -> bool {
        (self.kind.name, self.size, self.seed, &self.options, self.origin)
            == (other.kind.name, other.size, other.seed, &other.options, other.origin)
    }
}

impl Design {
    pub(super) fn new(kind: &'static TerrainKind, seed: i64) -> Self {
        Self { kind, size: kind.default_size, seed, options: Options::new(), origin: None }
    }

    /// The option that makes the map a window on an endless one.
    pub(super) fn origin_option(&self) -> Option<&'static OptionSpec> {
        self.kind.options.iter().find(|spec| spec.kind == OptionKind::Point)
    }

    pub(super) fn passes(&self) -> Option<usize> {
        match self.kind.options.iter().find(|spec| spec.name == PASSES)?.kind {
            OptionKind::Integer { default, .. } => {
                self.options.get(PASSES).map_or(default.map(|passes| passes as usize), |typed| typed.parse().ok())
            }
            _ => None,
        }
    }

    pub(super) fn with_passes(mut self, passes: usize) -> Self {
        self.options.insert(PASSES.to_owned(), passes.to_string());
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
