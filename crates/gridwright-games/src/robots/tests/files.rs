//! Level files, bare maps and their errors.

use super::{drawn, file};
use crate::robots::Robots;
use crate::testing::{document, from_toml};
use gridwright_core::Level;

#[test]
fn each_mistake_is_named_at_its_place() {
    let cases = [
        ("a.@", "robots.a.heading = 30", "line 5, column 20: `heading` must be a multiple of 45"),
        ("a.@", "robots.a.heading = 'east'", "`heading` must be a multiple of 45"),
        ("a.@", "robots.a.turns = 'left'", "`turns` must be \"clockwise\" or \"anticlockwise\""),
        ("a.@", "robots.a.headng = 0", "unknown key `headng`; did you mean `heading`?"),
        ("..@", "", "line 3, column 1: there is no robot"),
        ("a..", "", "there is no destination"),
        ("a.@", "lives = 0", "line 5, column 9: `lives` must be a whole number from 1"),
        ("a.@", "period = 0", "`period` must be a whole number from 1"),
        ("abcdefghijk@", "period = 1000000000", "give 11 robots a period of at most 909090909"),
        ("a?@", "", "line 3, column 2: `?` is not a cell"),
        ("a.a@", "", "line 3, column 3: robot a is on the map twice"),
        ("a.@", "robots.b.heading = 0", "robot b is not on the map, so it needs `at = [x, y]`"),
        ("a.@", "robots.a.at = [1, 0]", "robot a is on the map at [0, 0]"),
        ("a.@", "robots.z.at = [3, 0]", "line 5, column 15: robot z at [3, 0] is outside the 3x1 map"),
        ("aO@", "robots.z.at = [1, 0]", "is on a hole; it needs an empty cell"),
        ("a.@", "robots.z.at = [0, 0]", "is on robot a"),
        ("a..@", "robots.z.at = [1, 0]\nrobots.Z.at = [2, 0]", "robot Z has two tables"),
        ("a.@", "robots.\"\\u001b\".at = [1, 0]", "a robot's name must be 1 to 64 printable characters"),
    ];
    for (rows, keys, wanted) in cases {
        let found = from_toml(&file(rows, keys)).unwrap_err().to_string();
        assert!(found.contains(wanted), "wanted `{wanted}` in: {found}");
    }
}

#[test]
fn other_spellings_read_the_same() {
    let text = |level: Robots| Level::from(level).to_toml().unwrap();
    let plain = text(drawn("a.XO+@", "robots.a = { heading = 315, turns = 'anticlockwise' }"));
    assert_eq!(text(drawn("A-#o+@", "Robots.A = { Heading = -45, turns = 'Anticlockwise' }")), plain);
    assert_eq!(text(drawn("..xO+@", "robots.a = { at = [0, 0], heading = 675, turns = 'anticlockwise' }")), plain);
}

#[test]
fn a_level_is_written_with_its_defaults_spelt_out_and_its_robots_in_order() {
    let level = Level::from(drawn("b.X/.a@", "robots.scout = { at = [1, 0], heading = 90 }\nrobots.b.heading = 45"));
    let text = level.to_toml().unwrap();
    let keys = "period = 6\nlives = 3\nmap = '''\nb.X\n.a@\n'''\n\n[robots.b]\nheading = 45\n\n[robots.scout]\nat = [1, 0]\nheading = 90\n";
    assert_eq!(text, format!("format = 1\ngame = \"robots\"\n{keys}"));
    assert_eq!(document(&text).draft, level.draft());
}

#[test]
fn a_robot_that_an_editor_left_nameless_gets_a_free_name() {
    let mut document = document(&file("ab.@", ""));
    document.draft.things.iter_mut().find(|thing| thing.at.x == 0).unwrap().properties = Default::default();
    assert!(document.to_level().unwrap().to_toml().unwrap().contains("ab.@"));
}
