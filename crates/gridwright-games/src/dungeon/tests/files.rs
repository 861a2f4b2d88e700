//! Maps and drafts, right and wrong.

use super::dungeon;
use crate::dungeon::{Colour, Dungeon, Tile};
use crate::testing::{from_map, located};
use gridwright_core::Level;
use gridwright_core::error::Problems;
use gridwright_core::game::{Edit, Game, Thing};
use gridwright_core::grid::{BitGrid, Direction, Pos, Size};

#[test]
fn every_sign_is_written_as_it_was_read() {
    let map = "@abcdefgh^>k#\n$ABCDEFGHv<K.\n";
    let level = Level::from(dungeon(map));
    assert!(level.to_toml().unwrap().ends_with(&format!("map = '''\n{map}'''\n")));
}

#[test]
fn faults_are_named_at_their_cells() {
    let problems = |map| located(from_map::<Dungeon>(map).unwrap_err());
    assert_eq!(problems("@.$\n.@."), ["2:2 the start at [1, 1] is a second one; the first is at [0, 0]"]);
    assert_eq!(problems(".$"), ["1:1 the map has no start; put one `@` on it"]);
    assert_eq!(problems("@."), ["1:1 the map has no exit; put at least one `$` on it"]);
    assert_eq!(problems("@ $"), ["1:2 a blank is not a sign of a dungeon; floor is `.` and wall is `#`"]);
    let both = problems("@.$\n.V.\n..");
    assert!(both[0].starts_with("2:2 `V` is not a sign") && both[1].starts_with("3:3 this row has 2"), "{both:?}");
    assert!(problems("@\u{a0}$")[0].contains("U+00A0"));
}

#[test]
fn a_draft_from_an_editor_is_checked_thing_by_thing() {
    let fault = |thing: Thing| {
        let (mut draft, problems) = (dungeon("@.#$").draft(), Problems::default());
        draft.things.push(thing);
        let level = Dungeon::from_draft(&draft, &problems);
        problems.finish(level).err().map(|error| error.to_string()).unwrap_or_default()
    };
    let at = |kind, x| Thing::new(kind, Pos::new(x, 0));
    assert_eq!(fault(at("Door", 1).with("Colour", "B")), "");
    assert_eq!(fault(at("ledge", 1).with("direction", "E")), "");
    assert_eq!(fault(at("key", 1).with("colour", "Pink")), "");
    assert!(fault(at("key", 1).with("colour", "i")).starts_with("`colour` must be a letter from a to h, or red"));
    assert_eq!(fault(at("key", 1)), "the key at [1, 0] needs the property `colour`, such as \"a\"");
    assert!(fault(at("ledge", 1).with("direction", "ne")).starts_with("`direction` must be \"north\""));
    assert!(fault(at("smallkey", 1)).ends_with("did you mean `small-key`?"));
    assert!(fault(at("exit", 1).with("to", 2)).starts_with("unknown key `to`"));
    assert_eq!(fault(at("exit", 2)), "the exit at [2, 0] is in a wall");
    assert_eq!(fault(at("exit", 3)), "the exit at [3, 0] shares its cell with another thing");
    assert_eq!(fault(at("exit", -1)), "the exit at [-1, 0] is outside the 4x1 map");
}

#[test]
fn a_dungeon_can_be_built_and_read_without_text() {
    let tiles = [Tile::Start, Tile::Key(Colour::C), Tile::Ledge(Direction::East), Tile::Exit];
    let entities: Vec<_> = (0..).map(|x| Pos::new(x, 0)).zip(tiles).collect();
    let walls = BitGrid::new(Size::new(4, 1));
    let level = Dungeon::new(walls.clone(), entities.iter().rev().copied()).unwrap();
    assert_eq!(level, dungeon("@c>$"));
    assert_eq!(level.entities().collect::<Vec<_>>(), entities);
    assert_eq!(level.rows().collect::<Vec<_>>(), [tiles]);
    assert!(Dungeon::new(walls, entities[1..].iter().copied()).is_err());
}

#[test]
fn likely_mistakes_are_warned_of() {
    let expected = [
        "The door B at [3, 0] can never be opened: there is no key b.",
        "The small door at [4, 0] can never be opened: there is no small key.",
        "The ledge at [5, 0] points into a wall.",
    ];
    assert_eq!(dungeon("@aABK^$").warnings(), expected);
}
