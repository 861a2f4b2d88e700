//! A fuzz target for each parser, picked by the variable `TARGET`. Bytes go in through a file, as a user's do.
//!
//! Nothing may panic, and whatever is read must be written, read back the same, drawn and searched.
#![no_main]

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use gridwright::formats::{Format, ReadOptions, Scale, WriteOptions, read_levels, read_terrain, write_level};
use gridwright::game::Reply;
use gridwright::games::registry;
use gridwright::grid::Size;
use gridwright::{Budget, Control, Level};
use gridwright_core::level::{Document, split_moves};
use gridwright_core::{History, Recipe};
use gridwright_formats::saved_game::parse_saved_game;
use libfuzzer_sys::fuzz_target;

/// Larger levels are only read, so that the time goes to the parsers.
const MAX_SEARCHED_CELLS: u64 = 1000;

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("TARGET").expect("TARGET names the parser"));
static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static BUILT_IN: LazyLock<Vec<Level>> =
    LazyLock::new(|| registry().iter().map(|kind| Level::from_toml(kind.about.pack[0]).unwrap()).collect());

fuzz_target!(|bytes: &[u8]| {
    let text = || String::from_utf8_lossy(bytes);
    match TARGET.as_str() {
        "level-file" | "adventure-file" => level_file(bytes),
        "token-grid" => levels(&file("level.txt", bytes)),
        "keke-set" => levels(&file("set.json", bytes)),
        "tiled" => tiled(bytes),
        "tile-set" => tile_set(bytes),
        "engine-file" if bytes.starts_with(b"{") => levels(&file("level.json", bytes)),
        "engine-file" => drop(read_terrain(file("tiles.csv", bytes), &ReadOptions::default())),
        "terrain" => drop(read_terrain(file("terrain", bytes), &ReadOptions::default())),
        "saved-game" => parse_saved_game(&text(), &registry()).iter().for_each(|game| drop(game.history().scene())),
        "typed" => typed(&text()),
        other => panic!("unknown target {other}"),
    }
});

fn file(name: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

fn levels(path: &Path) {
    let entries = read_levels(path, &ReadOptions::default()).map_err(|error| error.to_string());
    entries.into_iter().flatten().flat_map(|entry| entry.level).for_each(|level| exercise(&level));
}

fn level_file(bytes: &[u8]) {
    levels(&file("level.toml", bytes));
    for kind in registry().iter().filter(|kind| kind.about.has_bare_maps && !bytes.contains(&b'=')) {
        Level::from_map(kind.about.name, &String::from_utf8_lossy(bytes)).iter().for_each(exercise);
    }
    if let Ok(text) = std::str::from_utf8(bytes)
        && let Ok(mut document) = Document::parse(text, &gridwright::games::registry())
    {
        document.header.solution = Some(vec!["n".to_owned()]);
        assert_eq!(
            Document::parse(&document.revise(text), &gridwright::games::registry()).unwrap().header,
            document.header
        );
    }
}

/// A zero byte may part the map from a tile set that it can name as `set.tsx`.
fn tiled(bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let path = file("map.tmx", parts.next().unwrap_or_default());
    file("set.tsx", parts.next().unwrap_or_default());
    levels(&path);
    let mut options = ReadOptions::default();
    options.walls = Some("Walls".to_owned());
    drop(read_terrain(&path, &options));
}

/// The developer's own art, as `--tileset` gives it.
fn tile_set(bytes: &[u8]) {
    let mut options = WriteOptions::default();
    options.tileset = Some(file("own.tsx", bytes));
    drop(write_level(&BUILT_IN[0], FOLDER.path().join("dressed.tmx"), &options, &Control::new()));
}

/// All that is typed on one line: flags' values, recipes, move lists and the commands of play.
fn typed(text: &str) {
    drop((text.parse::<Size>(), text.parse::<Scale>(), text.parse::<Format>()));
    if let Ok(arguments) = text.parse::<Recipe>().and_then(|recipe| Ok(recipe.plan(&registry())?.arguments())) {
        assert_eq!(arguments.parse::<Recipe>().unwrap().plan(&registry()).unwrap().arguments(), arguments);
    }
    for level in BUILT_IN.iter() {
        drop(level.replay(&split_moves(text)));
        let mut history = History::new(level.clone().into());
        for line in text.lines() {
            if let Some(Reply::Move(word)) = history.interpret(line) {
                drop(history.play(&word));
            }
        }
    }
}

fn exercise(level: &Level) {
    let draft = level.draft();
    if draft.ground.size().area() > MAX_SEARCHED_CELLS {
        return;
    }
    let again = Level::from_toml(&level.to_toml().unwrap()).unwrap();
    assert_eq!((again.draft(), again.header()), (draft, level.header()));
    drop(level.scene());
    level.check(&Budget::default().with_max_states(40), &Control::new());
}
