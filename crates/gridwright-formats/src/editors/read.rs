//! Telling which editor's file a text is, and passing it to that format's parser.

use std::path::Path;

use gridwright_core::Result;
use gridwright_core::terrain::Terrain;
use gridwright_core::text::json::{Json, Usage};

use super::project::Project;
use super::{csv, ldtk, plain, tiled};
use crate::read::{Entry, Request, Want, is_named};

/// `None` if `text` is no editor's file. Errors may carry origins in `text`.
pub(crate) fn read(text: &str, request: Request) -> Option<Result<Vec<Entry>>> {
    let has = |needle: &str| text.contains(needle);
    let tiled = || with_project(request, true, |request| request.single(tiled::read(text, request)?));
    let ldtk = || with_project(request, false, |request| ldtk::read(text, request));
    let plain = || plain::read(text, request).and_then(|content| request.single(content));
    Some(match text.trim_start().bytes().next() {
        Some(b'<') if has("<map") || has("<tileset") => tiled(),
        Some(b'{') if has("\"layers\"") && (has("\"tilewidth\"") || has("\"tiledversion\"")) => tiled(),
        Some(b'{') if has("\"jsonVersion\"") && has("\"levels\"") => ldtk(),
        Some(b'{') if has("\"format\"") && has(&format!("\"{}\"", plain::FORMAT)) => plain(),
        // One of ours that has lost its `format`.
        Some(b'{') if ["\"game\"", "\"tiles\"", "\"things\""].into_iter().all(has) => plain(),
        _ if is_named(request.name, "tmx") || is_named(request.name, "tmj") => tiled(),
        _ if is_named(request.name, "ldtk") => ldtk(),
        _ if is_world(request.name) => with_project(request, true, |request| match request.want {
            // Other programs use this extension too, and the maps in a folder are met on their own.
            Want::LevelsIfAny if !request.joins_maps() => Ok(Vec::new()),
            _ => tiled::read_world(text, request),
        }),
        _ => return None,
    })
}

/// Whether it is called as Tiled's worlds are, which list other maps.
pub fn is_world(name: &Path) -> bool {
    is_named(name, "world")
}

fn with_project(
    request: Request,
    is_tiled: bool,
    read: impl FnOnce(Request) -> Result<Vec<Entry>>,
) -> Result<Vec<Entry>> {
    let project = Project::find(request, is_tiled)?;
    let mut request = request;
    request.project = project.as_ref();
    let entries = read(request)?;
    // A read that broke off has not met all that the entries would match.
    if entries.iter().any(|entry| entry.content.is_ok()) {
        request.usage.replace(project.as_ref().map(Project::usage));
    }
    Ok(entries)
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
