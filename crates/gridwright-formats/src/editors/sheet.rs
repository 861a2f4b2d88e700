//! The built-in tile set of one game: its ground, and a tile for each brush of its palette.
//!
//! It does not depend on the level, so a whole batch shares one pair of files.

use std::path::Path;

use super::tiled::tileset_text;
use crate::error::{Error, Result};
use crate::formats::file::{read_bytes, read_text, write_whole};
use crate::formats::picture::png_with_alpha;
use crate::game::GameKind;
use crate::game::{Brush, Draft, Look, Sprite, Thing};
use crate::grid::{BitGrid, LinkMap, Size};
use crate::render::pixels::sheet::{draw_sheet, first_sprite, is_linked, sheet_size};
use crate::text::Value;
use gridwright_core::terrain::Terrain;

/// How many names are tried when files of other content have taken the first ones.
const MAX_NAMES: u32 = 100;

pub(super) struct Sheet {
    pub(super) look: Look,
    pub(super) name: String,
    pub(super) brushes: Vec<(Brush, Sprite)>,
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
        let subject = kind.map_or(if is_linked(look) { "links" } else { "terrain" }, |kind| kind.about.name);
        Self { look, name: format!("gridwright-{subject}"), brushes: kind.map_or_else(Vec::new, drawn), kind }
    }

    /// Its columns and rows.
    pub(super) fn size(&self) -> Size {
        sheet_size(self.look, self.brushes.len())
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
            let is_akin = identity.is_none_or(|(key, value)| thing.properties.get(key) == Some(value));
            (looks_alike || is_akin).then(|| (thing.is_like(model), looks_alike, is_akin))
        };
        let best = self.brushes.iter().enumerate().rev().filter_map(|(index, brush)| Some((likeness(brush)?, index)));
        let best = best.max_by_key(|&(likeness, _)| likeness);
        let name = match best {
            Some(((true, ..), index)) => &self.brushes[index].0.label,
            _ => thing.properties.text("name").or(thing.properties.text("id")).unwrap_or(&sprite.name),
        };
        let tile = best.map(|(_, index)| first_sprite(self.look) + index as u32);
        Appearance { name: crate::error::printable(name), tile, sprite }
    }

    /// Sees that the tile set and its image are in `folder`, and gives their name with no extension.
    pub(super) fn place(&self, folder: &Path, warnings: &mut Vec<String>) -> Result<String> {
        let (canvas, palette) = draw_sheet(self.look, self.brushes.iter().map(|(_, sprite)| sprite));
        let image = png_with_alpha(&canvas, &palette).map_err(|cause| Error::io("draw the tile set", &cause))?;
        for number in 1..=MAX_NAMES {
            let stem = if number == 1 { self.name.clone() } else { format!("{}-{number}", self.name) };
            let text = tileset_text(self, &stem);
            let (image_path, text_path) = (folder.join(format!("{stem}.png")), folder.join(format!("{stem}.tsx")));
            let (has_image, has_text) = (image_path.symlink_metadata().is_ok(), text_path.symlink_metadata().is_ok());
            // The text is compared as text, since version control may have changed its line endings.
            if has_image && !(image_path.is_file() && read_bytes(&image_path).is_ok_and(|bytes| bytes == image))
                || has_text && !(text_path.is_file() && read_text(&text_path).is_ok_and(|found| found == text))
            {
                continue;
            }
            // Other threads of a batch may do the same at once, with the same bytes.
            for (is_there, path, bytes) in [(has_image, image_path, &image[..]), (has_text, text_path, text.as_bytes())]
            {
                if !is_there {
                    write_whole(&path, |out| Ok(out.write_all(bytes)?))?;
                }
            }
            if number > 1 {
                let name = &self.name;
                warnings.push(format!("A different {name}.tsx or {name}.png is there, so the tile set is {stem}.tsx."));
            }
            return Ok(stem);
        }
        let message = format!("{MAX_NAMES} different tile sets here are called {}; remove some", self.name);
        Err(Error::input(message).in_file(folder.display()))
    }
}
