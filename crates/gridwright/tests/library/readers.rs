//! Level files as people really save them, and damaged ones.

use gridwright::formats::{ReadOptions, read_level};
use gridwright::{Aim, Control, Level};
use gridwright_core::level::Document;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::samples::{ample, level, texts};

/// The text with each row of its map changed.
fn with_map_rows(text: &str, change: impl Fn(&str) -> String) -> String {
    let mut inside = false;
    let line = |line: &str| {
        let is_fence = line.contains("'''");
        inside = (inside && !is_fence) || (is_fence && line.starts_with("map"));
        (if inside && !is_fence { change(line) } else { line.to_owned() }) + "\n"
    };
    text.lines().map(line).collect()
}

#[test]
fn an_ordinary_file_reads_like_a_clean_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("LEVEL.TOML");
    for text in texts() {
        let clean = level(&text).to_toml().unwrap();
        let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let game = format!("game = \"{}\"", level(&text).game());
        let variants: [Vec<u8>; 9] = [
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            clean.replace('\n', "\r").into(),
            clean.trim_end().into(),
            clean.replace(&game, &game.to_uppercase()).into(),
            clean.replace("map = '''\n", "map = '''\n\n  \n").replace("\n'''\n", "\n\n'''\n").into(),
            with_map_rows(&clean, |row| format!("    {row}  ")).into(),
            with_map_rows(&clean, |row| format!("\t{row}\t")).into(),
        ];
        for (index, bytes) in variants.iter().enumerate() {
            std::fs::write(&path, bytes).unwrap();
            let read =
                read_level(&path, &ReadOptions::default()).unwrap_or_else(|error| panic!("variant {index}: {error}"));
            assert_eq!(read.to_toml().unwrap(), clean, "variant {index}");
        }
    }
}

#[test]
fn an_unknown_key_is_an_error_at_its_line_with_the_nearest_known_one() {
    for text in texts() {
        let error = Level::from_toml(&format!("\n  solutoin = \"e\"\n{text}")).unwrap_err();
        let problem = &error.problems()[0];
        assert_eq!(problem.message(), "unknown key `solutoin`; did you mean `solution`?");
        assert_eq!((problem.line(), problem.column()), (Some(2), Some(3)));
    }
}

#[test]
fn a_newer_format_asks_for_an_upgrade() {
    let error = Level::from_toml("format = 2\ngame = \"chess\"\n").unwrap_err();
    assert!(error.to_string().contains("has format 2, and this Gridwright reads up to 1"), "{error}");
}

/// What is put into a file in place of a few of its bytes, with bars between.
const SCRAPS: &str = "|\n| |#|@|$|+|:|é|洞|\u{1b}|'''|\"|[|]|=|-|0|-1|O|a|2147483647|-2147483648|9223372036854775807";

proptest! {
    #![proptest_config(ProptestConfig::with_cases(4000))]

    #[test]
    fn a_mutated_file_is_an_error_or_a_level_that_works(
        mut text in select(texts()),
        edits in prop::collection::vec((any::<Index>(), select(&[0, 1, 1, 1, 3, 20]), select(Vec::from_iter(SCRAPS.split('|')))), 1..3),
    ) {
        for (start, length, scrap) in edits {
            let start = text.floor_char_boundary(start.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), scrap);
        }
        if let Ok(document) = Document::parse(&text, &gridwright::games::registry()) {
            document.kind.draft_scene(&document.draft);
        }
        match Level::from_toml(&text) {
            Ok(read) => {
                prop_assert_eq!(level(&read.to_toml().unwrap()).draft(), read.draft());
                read.solve(Aim::Best, &ample().with_max_states(200), &Control::new());
            }
            Err(error) => prop_assert!(error.problems()[0].line().is_some() && !error.to_string().contains('\u{1b}'), "{}", error),
        }
    }
}

#[test]
fn text_that_would_fill_the_memory_is_refused_before_it_is_read() {
    let refusal = |text: String| Level::from_toml(&text).unwrap_err().problems()[0].message().to_owned();
    assert!(refusal(format!("x = [{}]", "{},".repeat(700_000))).starts_with("there are too many keys and values"));
    assert_eq!(refusal("#".repeat(97 << 20)), "a level file is at most 96 MiB long");
    let tall = format!("game = 'dungeon'\nmap = '''{}'''", ".\n".repeat(1_000_001));
    assert_eq!(refusal(tall), "the map has more than the limit of 1000000 rows");
    let long = format!("game = 'dungeon'\nmap = '@$'\nsolution = '{}'", "n ".repeat(10_000_001));
    assert_eq!(refusal(long), "a solution has at most 10000000 moves");
}

#[test]
fn letters_that_look_like_tomls_own_are_named() {
    for (text, cause) in [("game = “dungeon”", "curly ones"), ("game =\u{a0}'dungeon'", "a no-break")] {
        let error = Level::from_toml(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
