//! What every writer starts from: the content, the art, and the place to write to.

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};

use super::sheet::Sheet;
use super::wang::OwnArt;
use crate::formats::{Format, WriteOptions};
use crate::game::{Look, Thing};
use crate::level::Document;
use crate::render::pixels::cell_size;
use crate::render::pixels::sheet::is_linked;
use crate::text::Table;
use crate::{Control, Error, Result};
use gridwright_core::terrain::Terrain;

/// A level, or terrain alone.
pub(super) struct Content<'a> {
    pub(super) ground: &'a Terrain,
    pub(super) level: Option<&'a Document>,
}

impl<'a> Content<'a> {
    pub(super) fn of_level(document: &'a Document) -> Self {
        Self { ground: &document.draft.ground, level: Some(document) }
    }

    pub(super) fn of_terrain(ground: &'a Terrain) -> Self {
        Self { ground, level: None }
    }

    pub(super) fn things(&self) -> &'a [Thing] {
        self.level.map_or(&[], |level| &level.draft.things)
    }

    /// The game, the header and the game's settings.
    pub(super) fn properties(&self) -> Table {
        let mut table = Table::new();
        if let Some(level) = self.level {
            table.push("game", level.kind.about.name);
            level.header.write(&mut table);
            table.append(level.draft.properties.clone());
        }
        table
    }

    fn look(&self) -> Look {
        match (self.level, self.ground) {
            (Some(level), _) => level.kind.about.look,
            (None, Terrain::Tiles(_)) => Look::Cave,
            (None, Terrain::Links(_)) => Look::Nodes,
        }
    }
}

pub(super) struct Export<'a> {
    pub(super) path: &'a Path,
    pub(super) control: &'a Control,
    pub(super) sheet: Sheet,
    /// The developer's art, which takes the place of the sheet's ground.
    pub(super) own: Option<OwnArt>,
    warnings: RefCell<Vec<String>>,
}

impl<'a> Export<'a> {
    pub(super) fn new(
        content: &Content,
        path: &'a Path,
        format: Format,
        options: &WriteOptions,
        control: &'a Control,
    ) -> Result<Self> {
        let (look, mut warnings) = (content.look(), Vec::new());
        let own = match (&options.tileset, &options.wang_set) {
            (None, Some(_)) => return Err(Error::input("--wang-set needs --tileset")),
            (None, None) => None,
            (Some(_), _) if is_linked(look) => {
                warnings.push("--tileset draws wall and floor; nodes and links keep the built-in art.".to_owned());
                None
            }
            // LDtk can flip a tile, but not turn it.
            (Some(file), set) => Some(OwnArt::load(file, set.as_deref(), format != Format::Ldtk, &mut warnings)?),
        };
        let sheet = Sheet::new(look, content.level.map(|level| level.kind));
        Ok(Self { path, control, sheet, own, warnings: warnings.into() })
    }

    /// The width and height of a cell, in pixels.
    pub(super) fn cell(&self) -> (u64, u64) {
        let size = self.own.as_ref().map_or(cell_size(self.sheet.look), |own| own.tileset.tile_size);
        (size.width.into(), size.height.into())
    }

    /// Puts the built-in tile set beside the file, if `content` uses it, and gives its name with no extension.
    pub(super) fn place_sheet(&self, content: &Content) -> Result<Option<String>> {
        if self.own.is_some() && content.level.is_none() {
            return Ok(None);
        }
        self.sheet.place(self.folder(), &mut self.warnings.borrow_mut()).map(Some)
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// The way from the file being written to another, with `/` between its parts.
    pub(super) fn way_to(&self, target: &Path) -> Result<String> {
        let real =
            |path: &Path| path.canonicalize().map_err(|cause| Error::io("find it", &cause).in_file(path.display()));
        std::fs::create_dir_all(self.folder())
            .map_err(|cause| Error::io("make this folder", &cause).in_file(self.folder().display()))?;
        let (from, to) = (real(self.folder())?, real(target)?);
        let shared = from.components().zip(to.components()).take_while(|(one, other)| one == other).count();
        let up = from.components().skip(shared).map(|_| Component::ParentDir);
        // With nothing shared they are on different drives, and there is no relative way.
        let way: PathBuf = if shared == 0 { to } else { up.chain(to.components().skip(shared)).collect() };
        Ok(way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
    }

    pub(super) fn into_warnings(self) -> Vec<String> {
        self.warnings.into_inner().into_iter().chain(self.own.and_then(OwnArt::shortfall)).collect()
    }
}
