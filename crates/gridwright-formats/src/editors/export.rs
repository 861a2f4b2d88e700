//! What every writer starts from: the content, the art, and the place to write to.

use gridwright_core::game::{Key, Look, Thing};
use gridwright_core::grid::{Pos, Size};
use gridwright_core::level::Document;
use gridwright_core::rooms::{Room, Rooms};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::{Table, Value};
use gridwright_core::{Control, Result};

use super::properties::{Flat, MORE_CELLS, flatten};
use super::sheet::Sheet;
use super::wang::OwnArt;
use super::write::Style;
use crate::render::pixels::cell_size;
use crate::render::pixels::sheet::is_linked;
use crate::write::Place;
use crate::{Engine, Format};

/// One floor of a level, or terrain alone.
#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    pub(super) floor: usize,
    pub(super) ground: &'a Terrain,
    pub(super) level: Option<&'a Document>,
    /// Those of all floors.
    pub(super) rooms: Option<&'a Rooms>,
}

impl<'a> Content<'a> {
    pub(super) fn of_level(document: &'a Document, rooms: Option<&'a Rooms>) -> Self {
        Self { floor: 0, ground: &document.draft.ground, level: Some(document), rooms }
    }

    pub(super) fn of_terrain(ground: &'a Terrain, rooms: Option<&'a Rooms>) -> Self {
        Self { floor: 0, ground, level: None, rooms }
    }

    /// Every floor of its level.
    pub(super) fn floors(self) -> impl Iterator<Item = Self> + Clone {
        let further = self.level.map_or(&[][..], |level| &level.draft.floors);
        let further = (1..).zip(further).map(move |(floor, it)| Self { floor, ground: &it.ground, ..self });
        [Self { floor: 0, ground: self.level.map_or(self.ground, |it| &it.draft.ground), ..self }]
            .into_iter()
            .chain(further)
    }

    /// The floor's name, if its level has several.
    pub(super) fn floor_name(&self) -> Option<&'a str> {
        let level = self.level.filter(|level| !level.draft.floors.is_empty())?;
        self.floor.checked_sub(1).map_or(level.kind.forms().first_floor, |index| Some(&level.draft.floors[index].name))
    }

    /// Those of all floors.
    pub(super) fn all_things(&self) -> &'a [Thing] {
        self.level.map_or(&[], |level| &level.draft.things)
    }

    pub(super) fn things(self) -> impl Iterator<Item = &'a Thing> {
        self.all_things().iter().filter(move |thing| thing.floor == self.floor)
    }

    /// The rooms of this floor.
    pub(super) fn own_rooms(self) -> impl Iterator<Item = &'a Room> {
        self.rooms.into_iter().flat_map(|found| &found.rooms).filter(move |room| room.floor == self.floor)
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

/// A thing as an editor's object: its size in cells, and its properties. Cells that fill no rectangle are listed there.
pub(super) fn object_of(thing: &Thing) -> (Size, Flat) {
    let offset = |at: Pos| Pos::new(at.x - thing.at.x, at.y - thing.at.y);
    let (last, mut properties) = (thing.cells().last().map_or(Pos::default(), offset), flatten(&thing.properties));
    let size = Size::new(last.x.unsigned_abs() + 1, last.y.unsigned_abs() + 1);
    if size.cells().eq(thing.cells().map(offset)) {
        return (size, properties);
    }
    let offsets = Value::from_iter(thing.more_cells.iter().copied().map(offset));
    properties.extend(flatten(&Table::new().with(MORE_CELLS, offsets)));
    (Size::new(1, 1), properties)
}

pub(super) struct Export<'a> {
    pub(super) place: &'a Place<'a>,
    pub(super) control: &'a Control,
    pub(super) sheet: Sheet,
    /// The developer's art, which takes the place of the sheet's ground.
    pub(super) own: Option<OwnArt<'a>>,
    pub(super) engine: Option<Engine>,
    warnings: Vec<String>,
}

impl<'a> Export<'a> {
    pub(super) fn new(
        content: &Content,
        format: Format,
        Style { tileset: own, engine }: Style<'a>,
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
        Ok(Self { place, control, sheet, own, engine, warnings })
    }

    /// The width and height of a cell, in pixels.
    pub(super) fn cell(&self) -> (u64, u64) {
        let size = self.own.as_ref().map_or(cell_size(self.sheet.look), |own| own.tileset.tile_size);
        (size.width.into(), size.height.into())
    }

    /// The id of the developer's tile for a thing of this name.
    pub(super) fn own_tile(&self, thing: &Thing, name: &str) -> Option<u32> {
        let (own, keys) = (self.own.as_ref()?, self.sheet.keys(thing));
        let tile = own.classes.tile(name).or_else(|| own.classes.tile(&thing.kind).filter(|_| keys.is_none()))?;
        // An object inherits its tile's properties, which must not change what the thing does.
        let label = &own.tileset.tile(tile)?.label;
        let adds = |key: &Key| label.property(key.name).is_some() && thing.properties.get(key.name).is_none();
        (!keys.unwrap_or_default().iter().any(adds)).then_some(tile)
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
