use super::super::Adventure;
use super::{VAULT, with_barrel};
use crate::testing::{document, from_toml, problems};
use gridwright_core::grid::{Direction, Pos, Size};
use gridwright_core::terrain::Terrain;

const MISTAKES: &str = r#"game = "adventure"
start = "yrad"
links = [["yard", "vault"], ["yard", "hal"], ["hall", "annex"], ["yard"]]
[rooms.yard]
at = [0, 0]
items = ["oil", "barel"]
[rooms.hall]
at = [0, 1]
items = ["oil"]
nmae = "Hall"
[rooms.annex]
at = [0, 1]
[rooms.vault]
at = [1, 1]
goal = "yes"
[rooms.attic]
[items.oil]
needs = ["can"]
[items.barrel]
use = [
  { unlink = ["yard", "vault"] },
  { add = "oil", to = "cellar" },
  { teleprot = "hall" },
  { say = "Hello", remove = "oil" },
  { end = "draw" },
]
"#;

#[test]
fn all_mistakes_are_reported_together_each_at_its_line() {
    let apart = "are not neighbours; a link joins rooms at distance 1";
    assert_eq!(
        problems(MISTAKES),
        [
            "2: unknown room `yrad`; did you mean `yard`?",
            &format!("3: `yard` at [0, 0] and `vault` at [1, 1] {apart}"),
            "3: unknown room `hal`; did you mean `hall`?",
            &format!("3: `hall` at [0, 1] and `annex` at [0, 1] {apart}"),
            "3: a link is a pair of rooms, as in [\"yard\", \"hall\"]",
            "6: unknown item `barel`; did you mean `barrel`?",
            "9: the item `oil` is in two rooms: `yard` and `hall`",
            "10: unknown key `nmae`; did you mean `name`?",
            "12: two rooms are in one place: `hall` and `annex` are both at [0, 1]",
            "15: `goal` must be true or false, not \"yes\"",
            "16: the key `at` is missing",
            "18: unknown item `can`; did you mean `oil`?",
            &format!("21: `yard` at [0, 0] and `vault` at [1, 1] {apart}"),
            "22: unknown room `cellar`; did you mean `hall`?",
            "23: unknown key `teleprot`; did you mean `teleport`?",
            "24: `remove` and `say` are two effects; give each its own { }, so that they have an order",
            "25: `end` must be \"win\" or \"lose\", not \"draw\"",
        ]
    );
}

#[test]
fn a_draft_carries_every_mistake_through_a_rewrite() {
    let messages = |text: &str| {
        let mut messages: Vec<_> =
            problems(text).iter().map(|line| line.split_once(' ').unwrap().1.to_owned()).collect();
        messages.sort();
        messages
    };
    assert_eq!(messages(&document(MISTAKES).to_toml()), messages(MISTAKES));
}

#[test]
fn an_id_that_a_move_cannot_spell_is_refused() {
    let text = VAULT.replace("items.oil", "items.\"oil can\"").replace("\"oil\"", "\"oil can\"");
    assert_eq!(problems(&text).len(), 1);
    assert!(problems(&text)[0].starts_with("22: the id `oil can` must be one word"));
}

#[test]
fn rooms_may_lie_any_distance_apart() {
    let far = "[rooms.moon]\nat = [2147483647, -2147483648]\n[rooms.star]\nat = [-2147483648, 2147483647]\n";
    let level = from_toml(&(with_barrel(r#"{ teleport = "moon" }"#) + far)).unwrap();
    assert_eq!(level.scene().ground.size(), Size::new(6, 6));
    let again = from_toml(&level.to_toml().unwrap()).unwrap();
    let positions: Vec<_> = again.as_game::<Adventure>().unwrap().map().rooms().map(|(_, room)| room.at()).collect();
    assert_eq!(positions, [[0, 0], [0, 1], [1, 1], [i32::MAX, i32::MIN], [i32::MIN, i32::MAX]]);
}

#[test]
fn an_editor_can_add_rooms_and_links_and_move_the_start() {
    let mut document = document(VAULT);
    let (draft, corner) = (&mut document.draft, Pos::new(1, 1));
    draft.clear(corner, true);
    draft.paint(Pos::new(0, 0), &document.kind.palette(draft)[0].clone(), false);
    let Terrain::Links(ground) = &mut draft.ground else { panic!("rooms are links") };
    ground.set_link(corner, Direction::North, true);
    ground.set_link(corner, Direction::West, true);
    let text = document.revise(VAULT);
    assert!(text.contains("[rooms.room-1-1]\nat = [1, 0]"), "{text}");
    assert_eq!(super::after(&text, "s e n").status(), gridwright_core::Status::Won);
}

#[test]
fn a_diagonal_link_from_an_editor_is_a_mistake() {
    let mut document = document(VAULT);
    let Terrain::Links(ground) = &mut document.draft.ground else { panic!("rooms are links") };
    ground.set_link(Pos::new(0, 1), Direction::NorthEast, true);
    assert!(document.to_level().unwrap_err().to_string().contains("are not neighbours"));
}
