//! The built-in tile set of one game: its ground, and a tile for each brush of its palette and each look.
//!
//! It does not depend on the level, so a whole batch shares one pair of files.

use gridwright_core::error::{Error, Result};
use gridwright_core::game::GameKind;
use gridwright_core::game::{Brush, Draft, Input, Key, Look, Sprite, Thing};
use gridwright_core::grid::{BitGrid, LinkMap, Pos, Size};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::Value;

use super::tiled::tileset_text;
use crate::picture::png_with_alpha;
use crate::render::pixels::sheet::{draw_sheet, first_sprite, is_linked, sheet_size};

const LOOK: &str = "look";

/// The built-in tile set for a game, or for terrain alone.
pub struct Sheet {
    pub(super) look: Look,
    /// The name that its files have unless that is taken, with no extension.
    pub name: String,
    pub(super) brushes: Vec<(Brush, Sprite)>,
    /// Tiles with no class, for the looks that a developer's own things can have.
    looks: Vec<Sprite>,
    kind: Option<&'static GameKind>,
}

/// How a thing appears in an editor.
pub(super) struct Appearance {
    pub(super) name: String,
    /// `None` if no tile shows it truly.
    pub(super) tile: Option<u32>,
    pub(super) sprite: Sprite,
}

/// A draft with one cell and nothing on it.
pub(super) fn blank_draft(look: Look) -> Draft {
    let size = Size::new(1, 1);
    Draft::new(if is_linked(look) { Terrain::Links(LinkMap::new(size)) } else { Terrain::Tiles(BitGrid::new(size)) })
}

impl Sheet {
    pub(super) fn new(look: Look, kind: Option<&'static GameKind>) -> Self {
        let drawn = |kind: &GameKind| {
            let sprites = |brush: Brush| {
                let sprite = kind.sprite(&brush.thing);
                (brush, sprite)
            };
            kind.palette(&blank_draft(look)).into_iter().map(sprites).collect()
        };
        let looks = |kind: &GameKind| {
            let (forms, mut looks) = (kind.forms(), Vec::new());
            if let Some(Input::Choice(names)) = forms.thing.iter().find(|key| key.name == LOOK).map(|key| key.input) {
                looks.extend(
                    names.iter().map(|&name| kind.sprite(&Thing::new(forms.kind, Pos::default()).with(LOOK, name))),
                );
            }
            looks
        };
        let looks = kind.map_or_else(Vec::new, looks);
        let subject = kind.map_or(if is_linked(look) { "links" } else { "terrain" }, |kind| kind.about.name);
        Self { look, name: format!("gridwright-{subject}"), brushes: kind.map_or_else(Vec::new, drawn), looks, kind }
    }

    /// Its columns and rows.
    pub(super) fn size(&self) -> Size {
        sheet_size(self.look, self.brushes.len() + self.looks.len())
    }

    /// All the keys that a thing could have, if it is of the developer's own.
    pub(super) fn keys(&self, thing: &Thing) -> Option<&'static [Key]> {
        self.kind.map(GameKind::forms).filter(|forms| forms.kind == thing.kind).map(|forms| forms.thing)
    }

    pub(super) fn appearance(&self, thing: &Thing) -> Appearance {
        let sprite = self.kind.map_or_else(|| Sprite::unknown(&thing.kind), |kind| kind.sprite(thing));
        let likeness = |(brush, art): &(Brush, Sprite)| {
            let model = &brush.thing;
            // An object inherits its tile's properties, so a tile must bring none that the thing lacks.
            if model.kind != thing.kind || model.properties.iter().any(|(key, _)| thing.properties.get(key).is_none()) {
                return None;
            }
            let looks_alike = art.colour == sprite.colour && art.strokes == sprite.strokes;
            let identity = model.properties.iter().next().filter(|(_, value)| matches!(value, Value::Text(_)));
            let is_same_kind = identity.is_none_or(|(key, value)| thing.properties.get(key) == Some(value));
            (looks_alike || is_same_kind).then(|| (thing.is_like(model), looks_alike, is_same_kind))
        };
        let best = self.brushes.iter().enumerate().rev().filter_map(|(index, brush)| Some((likeness(brush)?, index)));
        let best = best.max_by_key(|&(likeness, _)| likeness);
        let name = match best {
            Some(((true, ..), index)) => &self.brushes[index].0.label,
            _ => thing.properties.text("name").or(thing.properties.text("id")).unwrap_or(&sprite.name),
        };
        // A tile is stretched over its object, so a wide thing has none.
        let is_alike = |look: &Sprite| thing.more_cells.is_empty() && look.strokes.first() == sprite.strokes.first();
        let by_look = || Some(self.brushes.len() + self.looks.iter().position(is_alike)?);
        let tile = best.map(|(_, index)| index).or_else(by_look).map(|index| first_sprite(self.look) + index as u32);
        Appearance { name: gridwright_core::error::printable(name), tile, sprite }
    }

    /// The name and content of its image and of its `.tsx` file, if they are called `stem`.
    pub fn files(&self, stem: &str) -> Result<[(String, Vec<u8>); 2]> {
        let sprites = Vec::from_iter(self.brushes.iter().map(|(_, sprite)| sprite).chain(&self.looks));
        let (canvas, palette) = draw_sheet(self.look, sprites.into_iter());
        let image = png_with_alpha(&canvas, &palette).map_err(|cause| Error::io("draw the tile set", &cause))?;
        Ok([(format!("{stem}.png"), image), (format!("{stem}.tsx"), tileset_text(self, stem).into())])
    }
}
