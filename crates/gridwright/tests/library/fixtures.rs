//! Files that a release wrote open whole in every later one.

use std::path::Path;

use gridwright::formats::{ReadOptions, read_level};
use gridwright::{Level, Status};

/// The games whose levels format 1 first held. The files are never changed.
const GAMES: [&str; 5] = ["dungeon", "words", "robots", "collect", "adventure"];

fn open(name: &str) -> Level {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name);
    read_level(path, &ReadOptions::default()).unwrap()
}

#[test]
fn files_of_format_1_open_whole() {
    for game in GAMES {
        let level = open(&format!("{game}.toml"));
        assert_eq!(level.game(), game);
        assert!(level.recipe().is_some_and(|recipe| recipe.starts_with(&format!("make {game} "))));
        assert_eq!(level.replay(level.solution().unwrap()).unwrap().status, Status::Won);
        for extension in ["tmx", "tmj", "ldtk", "json"] {
            let exported = open(&format!("{game}.{extension}"));
            assert_eq!(exported.to_toml().unwrap(), level.to_toml().unwrap(), "{game}.{extension}");
        }
    }
}
