use super::{VAULT, after, with_barrel};
use gridwright_core::Status;

#[test]
fn an_impossible_move_says_why() {
    for (moves, last, reason) in [
        ("", "e", "There is no way east from here."),
        ("n", "e", "There is no way east from here."),
        ("", "take:barrel", "You cannot carry the barrel."),
        ("", "take:oil", "You do not see the can of oil here."),
        ("", "use:lever", "You do not see the rusty lever here."),
        ("use:barrel", "use:barrel", "Nothing happens."),
        ("use:barrel", "use:oil", "Nothing happens."),
        ("use:barrel take:oil", "take:oil", "You already have the can of oil."),
        ("use:barrel n", "use:lever", "You need to be carrying the can of oil."),
        ("USE:Barrel take:oil N use:lever", "use:lever", "It will not move any further."),
    ] {
        assert_eq!(
            after(VAULT, moves).play(last).unwrap_err().to_string(),
            format!("`{last}` is impossible. {reason}")
        );
    }
}

#[test]
fn effects_run_in_order_and_only_the_end_of_a_move_counts() {
    for (effects, status) in [
        (r#"{ teleport = "vault" }"#, Status::Won),
        (r#"{ teleport = "vault" }, { teleport = "hall" }"#, Status::Playing),
        (r#"{ teleport = "vault" }, { end = "lose" }"#, Status::Lost),
        (r#"{ end = "win" }, { end = "lose" }"#, Status::Won),
    ] {
        assert_eq!(after(&with_barrel(effects), "use:barrel").status(), status, "{effects}");
    }
    let moves = |effects| after(&with_barrel(effects), "use:barrel").possible_moves().join(" ");
    assert_eq!(moves(r#"{ teleport = "hall" }, { add = "oil" }"#), "s take:oil");
    assert_eq!(moves(r#"{ add = "oil" }, { teleport = "hall" }"#), "s");
    assert_eq!(moves(r#"{ add = "oil", to = "hall" }, { unlink = ["hall", "yard"] }"#), "");
    assert_eq!(moves(r#"{ add = "oil" }, { remove = "oil" }, { link = ["hall", "yard"] }"#), "n");
}

#[test]
fn add_takes_an_item_from_the_player() {
    let text = VAULT.replace("[items.barrel]", "[items.barrel]\nonce = false");
    assert_eq!(after(&text, "use:barrel take:oil use:barrel").possible_moves(), ["n", "take:oil", "use:barrel"]);
}

#[test]
fn starting_on_a_goal_wins_only_at_the_end_of_a_move() {
    let text = VAULT.replace("name = \"Yard\"", "goal = true");
    let statuses = ["", "n", "n s", "use:barrel"].map(|moves| after(&text, moves).status());
    assert_eq!(statuses, [Status::Playing, Status::Playing, Status::Won, Status::Won]);
}

#[test]
fn events_tell_what_happened() {
    let mut game = after(VAULT, "");
    let events =
        ["use:barrel", "take:oil", "n", "use:lever", "e"].into_iter().flat_map(|word| game.play(word).unwrap());
    assert_eq!(
        Vec::from_iter(events.map(|event| format!("{}: {}", event.kind, event.text))),
        [
            "used: You use the barrel.",
            "added: You see a can of oil.",
            "said: A can of oil rolls out.",
            "picked-up: You take the can of oil.",
            "moved: You go north.",
            "used: You use the can of oil on the rusty lever.",
            "linked: The way east is now open.",
            "moved: You go east.",
            "won: You have won.",
        ]
    );
}
