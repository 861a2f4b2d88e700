//! The functions of the npm package.

mod files;
mod objects;

use gridwright_core::error::either;
use gridwright_core::level::SolveVerdict;
use gridwright_core::options::{Options, Settings};
use gridwright_core::rooms::Rooms;
use gridwright_core::terrain::{Terrain, terrain_kinds};
use gridwright_core::{Aim, Control, Error, Recipe};
use gridwright_formats::report;
use gridwright_games::registry;
use js_sys::Object;
use serde_json::json;
use wasm_bindgen::prelude::*;

use self::objects::{Ground, level_object, rooms_object, set, terrain_object};
use crate::host::{self, Result, from_json, to_js};

const MAX_TERRAIN_CELLS: u64 = 16384 * 16384;

/// `recipe` is a game's name or a whole recipe. `options` is a JSON object of texts, by the flags' names.
#[wasm_bindgen]
pub fn make(recipe: &str, options: &str, terrain: Option<Ground>) -> Result<Object> {
    let mut recipe = if recipe.trim().contains(' ') { recipe.parse()? } else { Recipe::new(recipe) };
    for (name, value) in from_json::<Options>(options)? {
        recipe = match &*name {
            "seed" => recipe.seed(seed(&value)?),
            "terrain" => recipe.terrain(&value),
            "size" => value.parse().map(|size: gridwright_core::grid::Size| recipe.size(size.width, size.height))?,
            "edition" => recipe.edition(value.parse().map_err(|_| not_whole(&name, &value))?),
            _ => recipe.option(&name, value),
        };
    }
    if let Some(terrain) = terrain {
        recipe = recipe.own_terrain(terrain.read()?, "-");
    }
    let made = recipe.plan(&registry())?.make(&Control::new())?;
    let changed = Vec::from_iter(made.changed_cells.iter().map(|at| [at.x, at.y]));
    level_object(&made.level, json!({ "optimal": made.optimal, "changed": changed }))
}

/// What `gridwright map` makes. `options` has a seed.
#[wasm_bindgen]
pub fn terrain(name: &str, options: &str) -> Result<Object> {
    let names = || either(terrain_kinds().iter().map(|kind| kind.name));
    let kind = terrain_kinds().iter().find(|kind| kind.name == name);
    let kind = kind.ok_or_else(|| Error::input(format!("unknown terrain `{name}`; expected {}", names())))?;
    let mut options: Options = from_json(options)?;
    let size = options.remove("size").map_or(Ok(kind.default_size), |size| size.parse())?;
    if size.area() > MAX_TERRAIN_CELLS {
        let most = format!("at most {MAX_TERRAIN_CELLS} cells in JavaScript, where each takes a byte");
        return Err(Error::input(format!("option `size` must have {most}; a larger cave can be made in chunks")).into());
    }
    let seed = seed(&options.remove("seed").unwrap_or_default())?;
    let settings = Settings::check(&options, kind.options, kind.name)?;
    let object = terrain_object(&(kind.generate)(size, seed, &settings, &Control::new())?);
    set(&object, "seed", seed.to_string());
    Ok(object)
}

/// The rooms of the dungeon whose file is `toml`, or else of the terrain.
#[wasm_bindgen]
pub fn rooms(toml: Option<String>, ground: Ground) -> Result<Object> {
    let refusal = |what: &str| Error::input(format!("rooms are worked out for dungeons and for walls, not for {what}"));
    let Some(toml) = toml else {
        let Terrain::Tiles(walls) = ground.read()? else { return Err(refusal("a map of nodes").into()) };
        return Ok(rooms_object(&Rooms::of_walls(&walls, &Control::new())?, [walls.size()]));
    };
    let level = host::level(&toml)?;
    let found = level.rooms(&Control::new())?.ok_or_else(|| refusal(level.game()))?;
    Ok(rooms_object(&found, level.draft().grounds().map(Terrain::size)))
}

#[wasm_bindgen]
pub fn solve(toml: &str, any: bool, budget: &str) -> Result<Object> {
    let (level, budget, control, started) =
        (host::level(toml)?, host::budget(budget)?, host::control(), host::seconds());
    let found = level.solve(if any { Aim::Any } else { Aim::Best }, &budget, &control);
    found.fault.clone().map_or(Ok(()), Err)?;
    let seconds = host::seconds() - started;
    let impasse = (found.verdict == SolveVerdict::Unsolvable).then(|| level.impasse(&[], &budget, &control)).flatten();
    Ok(to_js(&report::solve(&level, &found, impasse.as_ref(), seconds)))
}

#[wasm_bindgen]
pub fn check(toml: &str, budget: &str) -> Result<Object> {
    let level = host::level(toml)?;
    let checked = level.check(&host::budget(budget)?, &host::control());
    checked.fault.clone().map_or(Ok(()), Err)?;
    Ok(to_js(&report::check(&level, &checked)))
}

/// A game's built-in levels.
#[wasm_bindgen]
pub fn pack(game: &str) -> Result<Vec<Object>> {
    registry().get(game)?.about.pack.iter().map(|toml| level_object(&host::level(toml)?, json!({}))).collect()
}

fn seed(text: &str) -> Result<i64, Error> {
    let wrong = format!("option `seed` must be a whole number from {} to {}, not `{text}`", i64::MIN, i64::MAX);
    text.trim().parse().map_err(|_| Error::input(wrong))
}

fn not_whole(name: &str, value: &str) -> Error {
    Error::input(format!("option `{name}` must be a whole number, not `{value}`"))
}
