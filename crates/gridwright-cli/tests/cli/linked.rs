//! Collect and adventure, through the command.

use crate::workshop::Workshop;

const CELLAR: &str = r#"game = "adventure"
start = "yard"
links = [["yard", "hall"]]
rooms.yard = { at = [0, 0], name = "Yard", items = ["brass", "iron", "chute"] }
rooms.hall = { at = [0, 1], name = "Hall", items = ["door"] }
rooms.vault = { at = [1, 1], goal = true }
rooms.cellar = { at = [5, -5], name = "Cellar" }
rooms.attic = { at = [0, 2] }
items.brass = { name = "brass key", portable = true }
items.iron = { name = "iron key", portable = true }
items.door = { needs = ["brass"], use = [{ link = ["hall", "vault"] }] }
items.chute = { name = "coal chute", use = [{ teleport = "cellar" }] }
"#;

#[test]
fn an_adventure_is_played_through_a_pipe() {
    let shop = Workshop::new();
    let input = "LOOK\ntake key\nbrass\ninventory\ngo north\nuse door\nEast\n";
    (shop.write("cellar.toml", CELLAR).run_with_input("play cellar.toml", input).exits(0))
        .prints("Which do you mean, the brass key or the iron key?")
        .prints("You are carrying a brass key.")
        .prints("The way east is now open.")
        .prints("won");
}

#[test]
fn check_tells_the_story_of_a_soft_lock_and_lists_what_is_dead() {
    let shop = Workshop::new();
    let run = shop.write("cellar.toml", CELLAR).run("check cellar.toml").exits(1);
    let told = run.stdout + &run.stderr;
    assert!(told.contains("sends the player to Cellar") && told.contains("`attic` can never be entered"), "{told}");
}

#[test]
fn the_mistakes_of_an_adventure_are_all_shown() {
    let broken = CELLAR.replace("[0, 2]", "[0, 1]").replace(r#"teleport = "cellar""#, r#"teleport = "celar""#);
    (Workshop::new().write("cellar.toml", broken).run("solve cellar.toml").exits(2))
        .complains("cellar.toml:8:")
        .complains("cellar.toml:12:")
        .complains("did you mean `cellar`?");
}

#[test]
fn collect_reports_its_score() {
    let shop = Workshop::new();
    shop.run("make collect --terrain halls --items 12 --max-steps 30 --seed 3 -o level.toml").exits(0);
    let solved = shop.run("solve level.toml --json").exits(0).json().remove(0);
    let replayed = shop.run("replay level.toml --json").exits(0).json().remove(0);
    assert!(solved["optimal"] == true && solved["score"].as_u64() > Some(0), "{solved}");
    assert_eq!(solved["score"], replayed["score"]);
}

#[test]
fn an_option_out_of_range_gives_its_range() {
    let shop = Workshop::new();
    shop.run("make collect --item-weight 0").exits(2).complains("--item-weight must be a whole number from 1 to");
    shop.run("make adventure --puzzles 21").exits(2).complains("needs at least 22 connected rooms");
}

#[test]
fn both_games_are_made_on_a_users_drawing() {
    let shop = Workshop::new();
    shop.write("mine.txt", "O-O-O-O\n|  X  |\nO-O-O O\n");
    for game in ["collect", "adventure"] {
        shop.run(&format!("make {game} --terrain mine.txt --seed 1 -o {game}.toml")).exits(0);
        shop.run(&format!("check {game}.toml --strict")).exits(0);
    }
}
