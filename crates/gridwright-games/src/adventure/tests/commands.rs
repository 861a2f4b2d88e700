use super::super::prose::paragraphs;
use super::{VAULT, after};
use gridwright_core::game::Reply;

const KEYS: &str = r#"game = "adventure"
start = "hall"
rooms.hall = { at = [0, 0], items = ["key", "k2", "ring", "c1", "c2", "door"], text = "One\nline.\n\nTwo." }
items.key = { name = "old iron key", portable = true, text = "Cold." }
items.k2 = { name = "brass key", portable = true }
items.ring = { name = "Ada's key-ring", portable = true }
items.c1 = { name = "coins", portable = true }
items.c2 = { name = "coins", portable = true }
items.door = { needs = ["k2"], use = [{ end = "win" }] }
items.ghost = { name = "ghost key" }
"#;

fn reply(text: &str, moves: &str, line: &str) -> String {
    match after(text, moves).interpret(line) {
        Some(Reply::Move(word)) => word,
        Some(Reply::Say(paragraphs)) => paragraphs.join(" / "),
        Some(Reply::Ask { question, prefix }) => format!("{question} [{prefix}]"),
        None => "-".to_owned(),
    }
}

#[test]
fn commands_are_read_in_any_case_and_by_any_words_of_a_name() {
    for (line, meaning) in [
        ("N", "n"),
        ("  North ", "n"),
        ("go to the WEST", "w"),
        ("go", "Which way? [go]"),
        ("ne", "You can go north, east, south or west."),
        ("take:K2", "take:k2"),
        ("Take the Brass Key.", "take:k2"),
        ("take key iron", "take:key"),
        ("pick up old", "take:key"),
        ("take k2", "take:k2"),
        ("take ras", "take:k2"),
        ("take bra", "take:k2"),
        ("take ada's ring", "take:ring"),
        ("take key", "Which do you mean, the old iron key, the brass key or Ada's key-ring? [take key]"),
        ("take key the brass one", "take:k2"),
        ("take coins", "Which do you mean, the coins (1) or the coins (2)? [take coins]"),
        ("take coins 2", "take:c2"),
        ("take ghost", "You see no ghost here."),
        ("use", "What do you want to use? [use]"),
        ("use brass key on door", "use:door"),
        ("open door with brass key", "use:door"),
        ("use brass", "use:door"),
        ("give the brass key to the door", "use:door"),
        ("unlock door with iron key", "Those two do not go together."),
        ("use brass key on ghost", "You see no ghost here."),
        ("look at iron", "Cold."),
        ("LOOK door", "You see nothing special about the door."),
        ("inventory", "You are carrying nothing."),
        ("undo", "-"),
        ("brass", "-"),
        ("", "-"),
    ] {
        assert_eq!(reply(KEYS, "", line), meaning, "{line}");
    }
}

#[test]
fn what_is_carried_is_not_offered_for_taking() {
    assert_eq!(reply(KEYS, "take:key take:ring", "take key"), "take:k2");
    assert_eq!(reply(KEYS, "take:key take:c1", "i"), "You are carrying an old iron key and some coins.");
}

#[test]
fn of_two_that_fit_the_one_that_makes_sense_is_meant() {
    let level = VAULT.replace("[items.barrel]", "[items.barrel]\nname = \"oil barrel\"");
    assert_eq!(reply(&level, "use:barrel", "take oil"), "take:oil");
    assert_eq!(reply(&level, "use:barrel take:oil", "use oil"), "use:oil");
}

#[test]
fn a_room_shows_its_name_text_items_and_exits() {
    assert_eq!(
        reply(VAULT, "use:barrel", "look"),
        "Yard / Weeds, and a door to the north. / You see a barrel and a can of oil. / The only exit is north."
    );
    assert_eq!(
        reply(VAULT, "use:barrel take:oil n use:lever", "l"),
        "hall / You see a rusty lever. / Exits lead east and south."
    );
    assert!(reply(KEYS, "", "look").starts_with("hall / One\nline. / Two. / "));
}

#[test]
fn line_breaks_are_kept_unless_a_full_line_was_wrapped() {
    let full = "word ".repeat(15) + "end";
    assert_eq!(paragraphs(&format!("{full}\nof it.\nNext\nline")), [format!("{full} of it.\nNext\nline")]);
    assert_eq!(paragraphs(&format!("{full}.\nNext.")), [format!("{full}.\nNext.")]);
    let level = super::with_barrel(r#"{ say = "You slip.\n.\nLater." }"#);
    assert_eq!(after(&level, "").play("use:barrel").unwrap()[1].text, "You slip.\n.\nLater.");
}

#[test]
fn a_level_with_no_goal_is_a_place_to_explore() {
    assert!(after(VAULT, "").level().has_goal() && after(KEYS, "").level().has_goal());
    assert!(!after(&VAULT.replace("goal = true", ""), "").level().has_goal());
}
