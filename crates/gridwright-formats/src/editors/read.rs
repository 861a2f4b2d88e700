//! Telling which editor's file a text is, and passing it to that format's parser.

use std::path::Path;

use gridwright_core::Result;
use gridwright_core::terrain::Terrain;
use gridwright_core::text::json::{Json, Usage};

use super::{csv, ldtk, plain, tiled};
use crate::read::{Entry, Request, is_named};

/// `None` if `text` is no editor's file. Errors may carry origins in `text`.
pub(crate) fn read(text: &str, request: Request) -> Option<Result<Vec<Entry>>> {
    let has = |needle: &str| text.contains(needle);
    let content = match text.trim_start().bytes().next() {
        Some(b'<') if has("<map") || has("<tileset") => tiled::read(text, request),
        Some(b'{') if has("\"layers\"") && (has("\"tilewidth\"") || has("\"tiledversion\"")) => {
            tiled::read(text, request)
        }
        Some(b'{') if has("\"jsonVersion\"") && has("\"levels\"") => return Some(ldtk::read(text, request)),
        Some(b'{') if has("\"format\"") && has(&format!("\"{}\"", plain::FORMAT)) => plain::read(text, request),
        // One of ours that has lost its `format`.
        Some(b'{') if ["\"game\"", "\"tiles\"", "\"things\""].into_iter().all(has) => plain::read(text, request),
        _ if is_named(request.name, "tmx") || is_named(request.name, "tmj") => tiled::read(text, request),
        _ => return is_named(request.name, "ldtk").then(|| ldtk::read(text, request)),
    };
    Some(content.and_then(|content| request.single(content)))
}

/// Whether it is well-formed JSON with none of a map's keys at the top.
pub(crate) fn is_other_json(text: &str) -> bool {
    let top = Json::parse(text, |key| if key.is_empty() { Usage::Packed } else { Usage::Skipped });
    let map_keys = ["layers", "jsonVersion", "walls", "nodes", "things"];
    top.is_ok_and(|top| !top.members().iter().any(|member| map_keys.contains(&&*member.key)))
}

/// Whether it is a table of tile numbers, and not a drawn map that a spreadsheet has saved.
pub(crate) fn is_tile_table(text: &str, name: &Path) -> bool {
    is_named(name, "csv") && !text.contains(['#', '@']) && text.contains(|sign: char| sign.is_ascii_digit())
}

pub(crate) fn read_tile_table(text: &str, request: Request) -> Option<Result<Terrain>> {
    is_tile_table(text, request.name).then(|| csv::read(text, request))
}
