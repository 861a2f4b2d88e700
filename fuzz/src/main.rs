//! A fuzz target for each parser, picked by the variable `TARGET`.
//!
//! Nothing may panic, and whatever is read must be written, read back the same, drawn and searched.
#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use gridwright::formats::{
    Content, Format, ProjectUsage, ReadOptions, Scale, Source, Survey, WriteOptions, parse_saved_game, write_level,
};
use gridwright::game::Reply;
use gridwright::games::registry;
use gridwright::grid::Size;
use gridwright::{Budget, Control, Level};
use gridwright_core::level::{Document, split_moves};
use gridwright_core::{History, Recipe};
use gridwright_formats::playtest::{Playtest, replay};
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
        "token-grid" => read("level.txt", bytes),
        "keke-set" => read("set.json", bytes),
        "tiled" => read("map.tmx", bytes),
        "project" => project(bytes),
        "condition" => condition(&text()),
        "tile-set" => tile_set(bytes),
        "engine-file" => read(if bytes.starts_with(b"{") { "level.json" } else { "tiles.csv" }, bytes),
        "terrain" => read("terrain", bytes),
        "saved-game" => parse_saved_game(&text(), &registry()).iter().for_each(|game| drop(game.history().scene())),
        "playtest" => playtest(bytes),
        "typed" => typed(&text()),
        other => panic!("unknown target {other}"),
    }
});

/// In a text, a zero byte parts the file from the content of every file that it names.
fn read(name: &str, bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == 0 && name != "terrain");
    let (own, named) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let (mut source, mut options) =
        (Source::new(name, own.to_vec(), |_: &Path| Ok(named.to_vec())), ReadOptions::default());
    for (_, content) in source.contents(&options).map_err(|error| error.to_string()).into_iter().flatten() {
        if let Ok(Content::Level(level)) = content {
            exercise(&level.into());
        }
    }
    options.walls = Some("Walls".to_owned());
    drop(source.terrain(&options));
}

/// A project file, and after a zero byte, a map or a world in place of the example's.
fn project(bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (project, own) = (parts.next().unwrap_or_default(), parts.next());
    let resolver = |path: &Path| {
        let bytes: &[u8] = match path.to_str() {
            Some("project.toml") => project,
            Some("yard.tmx") => include_bytes!("../../examples/keep/maps/yard.tmx"),
            Some("hall.tmx") => include_bytes!("../../examples/keep/maps/hall.tmx"),
            Some("cellar.tmx") => include_bytes!("../../examples/keep/maps/cellar.tmx"),
            _ => include_bytes!("../../examples/keep/maps/tiles.tsx"),
        };
        Ok(bytes.to_vec())
    };
    let world = own.unwrap_or(include_bytes!("../../examples/keep/maps/keep.world"));
    let (mut source, mut options) = (Source::new("keep.world", world.to_vec(), resolver), ReadOptions::default());
    options.project = Some("project.toml".into());
    for entry in source.levels(&options).map_err(|error| error.to_string()).into_iter().flatten() {
        entry.level.map_err(|error| error.to_string()).iter().for_each(exercise);
    }
    drop(source.project_usage().map(ProjectUsage::warnings));
    let mut survey = Survey::default();
    drop(source.survey(&mut survey));
    gridwright_core::text::parse_toml(&survey.to_toml()).unwrap();
}

/// Lines for a door's `needs`, the `goal`, and what a chest `gives` and a toll `takes`.
fn condition(text: &str) {
    let mut lines = text.lines().map(|line| gridwright_core::text::inline_toml(&line.into()));
    let [needs, goal, gives, takes] = [(); 4].map(|()| lines.next().unwrap_or("'a'".to_owned()));
    let legend = format!("[legend]\nX = {{ needs = {needs} }}\no = {{ gives = {gives} }}\nT = {{ takes = {takes} }}");
    let level = Level::from_toml(&format!("game = 'dungeon'\ngoal = {goal}\nmap = 'Tao@Xb$'\n{legend}"));
    level.map_err(|error| error.to_string()).iter().for_each(exercise);
}

fn level_file(bytes: &[u8]) {
    read("level.toml", bytes);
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

/// The developer's own art, as `--tileset` gives it.
fn tile_set(bytes: &[u8]) {
    let mut options = WriteOptions::default();
    std::fs::write(options.tileset.insert(FOLDER.path().join("own.tsx")), bytes).unwrap();
    drop(write_level(&BUILT_IN[0], FOLDER.path().join("dressed.tmx"), &options, &Control::new()));
}

fn playtest(bytes: &[u8]) {
    for tried in Playtest::parse(bytes, &registry()).iter().flat_map(|playtest| &playtest.levels) {
        tried.attempts.iter().for_each(|attempt| drop(replay(&tried.level, &attempt.inputs, |_, _| {})));
    }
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
    if draft.grounds().map(|ground| ground.size().area()).sum::<u64>() > MAX_SEARCHED_CELLS {
        return;
    }
    let again = Level::from_toml(&level.to_toml().unwrap()).unwrap();
    assert_eq!((again.draft(), again.header()), (draft, level.header()));
    drop(level.scene());
    assert_eq!(level.check(&Budget::default().with_max_states(40), &Control::new()).fault, None);
}
