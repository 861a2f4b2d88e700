//! Files in and out, as bytes. JavaScript fetches the other files that one names.

use std::io;
use std::path::{Path, PathBuf};

use gridwright_core::{Error, Level};
use gridwright_formats::page::{Player, with_par};
use gridwright_formats::report::with_flags;
use gridwright_formats::write::{Encoder, Subject, write_error};
use gridwright_formats::{Content, Folders, Format, Host, ReadOptions, Want, WriteOptions, check_single};
use gridwright_games::registry;
use js_sys::{Array, Object, Uint8Array};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::objects::{Ground, level_object, set};
use crate::host::{self, Result, from_json, to_js};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(
        typescript_type = "{ read(path: string): Uint8Array | undefined; list(folder: string): string[]; nearest(folder: string, name: string): string | undefined }"
    )]
    pub type Files;
    #[wasm_bindgen(method, catch)]
    fn read(this: &Files, path: &str) -> Result<Option<Vec<u8>>, js_sys::Error>;
    #[wasm_bindgen(method, catch, js_name = list)]
    fn list_folder(this: &Files, folder: &str) -> Result<Vec<String>, js_sys::Error>;
    #[wasm_bindgen(method, js_name = nearest)]
    fn find_nearest(this: &Files, folder: &str, name: &str) -> Option<String>;
}

fn io_error(error: js_sys::Error) -> io::Error {
    io::Error::other(String::from(error.message()))
}

impl Files {
    fn resolve(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read(&path.to_string_lossy()).map_err(io_error)?.ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

impl Folders for Files {
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(self.list_folder(&folder.to_string_lossy()).map_err(io_error)?.into_iter().map(PathBuf::from).collect())
    }

    fn nearest(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        self.find_nearest(&folder.to_string_lossy(), name).map(PathBuf::from)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reading {
    game: Option<String>,
    level: Option<String>,
    #[serde(default)]
    walls: Vec<String>,
    project: Option<PathBuf>,
}

/// How many levels a read expects.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum Expect {
    One,
    Some,
    /// None is no error, if the file is well formed and of another kind.
    Any,
}

/// Gives `{ entries, files }`. An entry is a level or an `error`, with its `id`; `files` are those that this one names.
#[wasm_bindgen]
pub fn read(name: &str, bytes: &[u8], options: &str, files: &Files, expect: Expect) -> Result<Object> {
    let (Reading { game, level, walls, project }, mut options) = (from_json(options)?, ReadOptions::default());
    (options.game, options.level, options.more_walls, options.project) = (game, level, walls, project);
    options.games = registry();
    let host = Host { resolver: &|path| files.resolve(path), folders: Some(files) };
    let want = if expect == Expect::Any { Want::LevelsIfAny } else { Want::Levels };
    let reading = gridwright_formats::read(name.as_ref(), bytes, host, &options, want);
    let (entries, objects) = (reading.entries?, Array::new());
    if expect == Expect::One {
        check_single(entries.iter().map(|entry| &entry.id)).map_err(|error| error.in_file(name))?;
    }
    for entry in entries {
        let object = match entry.content {
            Ok(Content::Level(level)) => {
                let warnings = reading.warnings.iter().cloned().chain(level.warnings());
                level_object(&level, json!({ "warnings": Vec::from_iter(warnings.map(|text| with_flags(&text))) }))?
            }
            Ok(_) => unreachable!("levels were asked for"),
            Err(error) => {
                let error = if let Some(id) = &entry.id { error.within(format_args!("level {id}")) } else { error };
                let object = Object::new();
                set(&object, "error", host::Thrown::from(error));
                object
            }
        };
        set(&object, "id", entry.id.map_or(JsValue::NULL, JsValue::from));
        objects.push(&object);
    }
    let result = to_js(&json!({ "files": reading.files }));
    set(&result, "entries", objects);
    Ok(result)
}

#[wasm_bindgen]
pub fn may_hold_levels(name: &str) -> bool {
    gridwright_formats::may_hold_levels(name.as_ref())
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Writing {
    scale: Option<String>,
    tileset: Option<PathBuf>,
    wang_set: Option<String>,
    engine: Option<String>,
}

/// Encodes the level whose file is `toml`, or else the terrain. Gives `{ bytes, sideFiles, warnings }`.
#[wasm_bindgen]
pub fn encode(toml: Option<String>, ground: Ground, format: &str, options: &str, files: &Files) -> Result<Object> {
    let (Writing { scale, tileset, wang_set, engine }, mut options) = (from_json(options)?, WriteOptions::default());
    (options.tileset, options.wang_set) = (tileset, wang_set);
    options.scale = scale.map(|scale| scale.parse()).transpose()?;
    options.engine = engine.map(|engine| engine.parse()).transpose()?;
    let (format, mut bytes): (Format, _) = (format.parse()?, Vec::new());
    let (level, terrain): (Level, _);
    let subject = if let Some(toml) = toml {
        level = host::level(&toml)?;
        Subject::Level(&level)
    } else {
        terrain = ground.read()?;
        Subject::Terrain(&terrain)
    };
    let encoder = Encoder::new(&options, &|path| files.resolve(path))?;
    let written = encoder.write_unplaced(subject, format, &mut bytes, &host::control());
    let encoded = written.map_err(|cause| write_error(cause, Path::new(format.extension())))?;
    let (result, side_files) = (to_js(&json!({ "warnings": encoded.warnings })), Object::new());
    encoded.side_files.iter().for_each(|(name, bytes)| set(&side_files, name, Uint8Array::from(&bytes[..])));
    set(&result, "bytes", Uint8Array::from(&bytes[..]));
    set(&result, "sideFiles", side_files);
    Ok(result)
}

/// The text of a page with these level files, each named if it has no name; and for each a warning, or null.
#[wasm_bindgen]
pub fn page(player: &str, title: &str, has_hints: bool, tomls: Vec<String>, names: Vec<String>) -> Result<Object> {
    let prepare = |(toml, name): (&String, String)| {
        let level = host::level(toml)?;
        Ok(with_par(if level.name().is_some() { level } else { level.with_name(name) }, &host::control()))
    };
    let (levels, warnings): (Vec<_>, Vec<_>) = tomls.iter().zip(names).map(prepare).collect::<Result<_, Error>>()?;
    let result = to_js(&json!({ "warnings": warnings }));
    set(&result, "html", Player::new(player)?.page(title, has_hints, &levels)?);
    Ok(result)
}
