//! What every writer starts from: the content, the art, and the place to write to.

use gridwright_core::game::{Look, Thing};
use gridwright_core::level::Document;
use gridwright_core::terrain::Terrain;
use gridwright_core::text::Table;
use gridwright_core::{Control, Result};

use super::sheet::Sheet;
use super::wang::{OwnArt, OwnTileset};
use crate::Format;
use crate::render::pixels::cell_size;
use crate::render::pixels::sheet::is_linked;
use crate::write::Place;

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
    pub(super) place: &'a Place<'a>,
    pub(super) control: &'a Control,
    pub(super) sheet: Sheet,
    /// The developer's art, which takes the place of the sheet's ground.
    pub(super) own: Option<OwnArt<'a>>,
    warnings: Vec<String>,
}

impl<'a> Export<'a> {
    pub(super) fn new(
        content: &Content,
        format: Format,
        own: Option<&'a OwnTileset>,
        place: &'a Place,
        control: &'a Control,
    ) -> Result<Self> {
        let (look, mut warnings) = (content.look(), Vec::new());
        let own = match own {
            Some(_) if is_linked(look) => {
                warnings
                    .push("option `tileset` has no effect on nodes and links, which keep the built-in art.".to_owned());
                None
            }
            // LDtk can flip a tile, but not turn it.
            own => own.map(|own| OwnArt::new(own, format != Format::Ldtk, &mut warnings)).transpose()?,
        };
        let sheet = Sheet::new(look, content.level.map(|level| level.kind));
        Ok(Self { place, control, sheet, own, warnings })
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
        (self.place.put_sheet)(&self.sheet).map(Some)
    }

    pub(super) fn into_warnings(self) -> Vec<String> {
        self.warnings.into_iter().chain(self.own.and_then(OwnArt::shortfall)).collect()
    }
}
