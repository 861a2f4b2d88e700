//! The full screen.

use insta::assert_snapshot;

use super::pty::{DOWN, LEFT, Player, RIGHT, UP, blank_screen};
use super::{DUNGEON, UNFINISHED, with_levels};
use crate::workshop::Workshop;

/// Quits, starts again and takes the offer to go on.
fn come_back(player: &mut Player, quit: &str, shop: &Workshop, arguments: &str) {
    player.press(quit).ends_with(0).sees("Your game is saved.");
    *player = Player::start(shop, arguments);
    player.sees("Go on with your saved game?").press("\r");
}

#[test]
fn a_dungeon_is_won_with_undo_resume_and_a_hint() {
    let shop = with_levels();
    let mut player = Player::start(&shop, "play dungeon.toml");
    player.sees("Moves 0 · Par 13").press(RIGHT).press("s2h");
    player.sees("The level can no longer be won from here. Undo 1 move to mend that.");
    player.press("uu").sees("Moves 1 ·").press("d").sees("Moves 2 ·");
    come_back(&mut player, "q", &shop, "play dungeon.toml");
    player.sees("Par 13").press("r").sees("Moves 0 ·").press("uuy").sees("Redone: east.");
    player.press("h").sees("Hint: south. Press ↓. You can win in 11 more moves.");
    assert_snapshot!("dungeon", player.screen());
    player.press("?").sees("Rules");
    assert_snapshot!("help", player.screen());
    player.press("?").press("sddwdsassdd").sees("You won in 13 moves.").sees("That is the best possible.");
    assert_snapshot!("won", player.screen());
    player.press("a").sees("The game is over").sees("You won").press("q").ends_with(0);
    assert_eq!(shop.list(UNFINISHED), [""; 0]);
}

#[test]
fn words_is_won_with_undo_resume_and_a_hint() {
    let shop = with_levels();
    let mut player = Player::start(&shop, "play words.toml");
    player.sees("Par 4").sees("WALL IS STOP").press("du").sees("Undone: east.").press(UP).sees("Moves 1 ·");
    come_back(&mut player, "q", &shop, "play words.toml");
    player.sees("Par 4").press("dh").sees("Hint: east");
    assert_snapshot!("words", player.screen());
    player.press(" dd").sees("You won in 5 moves.").sees("The best possible is 4 moves.").press("q").ends_with(0);
}

#[test]
fn robots_is_lost_and_then_won_with_undo_resume_and_a_hint() {
    let shop = with_levels();
    let mut player = Player::start(&shop, "play robots.toml");
    player.sees("Par 4").press("dadada").sees("You lost.").press("h").sees("Undo 3 moves to mend that.");
    player.press("uuuuuu3").sees("Moves 1 ·");
    come_back(&mut player, "q", &shop, "play robots.toml");
    player.sees("Par 4").press("66h").sees("Hint: southeast. Press 3. You can win in 1 more move.");
    assert_snapshot!("robots", player.screen());
    player.press("3").sees("You won in 4 moves.").press("q").ends_with(0);
}

#[test]
fn collect_is_won_with_undo_resume_and_a_hint() {
    let shop = with_levels();
    let mut player = Player::start(&shop, "play collect.toml");
    player.sees("(par 10)").press("d\r").sees("Score 7 (").press("u").sees("Score 0 (").press("\r").sees("Score 7 (");
    come_back(&mut player, "q", &shop, "play collect.toml");
    player.sees("(par 10)").press("ash").sees("Press Enter. You can win in 3 more");
    assert_snapshot!("collect", player.screen());
    player
        .press("\rw\t\r")
        .sees("You finished with a score of 9 in 7 moves.")
        .sees("The best possible is a score of 10");
    player.press("q").ends_with(0);
}

#[test]
fn an_adventure_is_won_with_undo_resume_and_a_hint() {
    let shop = with_levels();
    let mut player = Player::start(&shop, "play adventure.toml");
    player.sees("Par 5").sees("Weeds, and a door to the north.");
    assert!(!player.screen().contains("hall"), "{}", player.screen());
    player.press("USE OLD\r").sees("bucket?").press("barrel\r").sees("A can of oil rolls out.");
    player.press("go north\r").sees("Moves 2 ·").press("undo\r").sees("Moves 1 ·");
    come_back(&mut player, "quit\r", &shop, "play adventure.toml");
    player.sees("Par 5").press("take oix\x7fl\r").press(UP).press("hint\r").sees("Hint: use the rusty lever.");
    assert_snapshot!("adventure", player.screen());
    player.press("use lever\re\r").sees("You won in 5 moves.").sees("next level").press("q\r").ends_with(0);
}

#[test]
fn the_menu_remembers_wins_and_saved_games() {
    let shop = Workshop::new();
    let mut player = Player::start(&shop, "play");
    player.sees("[dungeon 0/");
    assert_snapshot!("menu", player.screen());
    player.press("\r").sees("Moves 0 ·").press("p").sees("That is the best possible.");
    player.press("\r").sees("Moves 0 ·").press("wasd").press("q").ends_with(0).sees("saved");
    let mut player = Player::start(&shop, "play");
    player.sees("[dungeon 1/").sees("★ best").sees("Go on with a saved game").press("\r").sees("Par");
    assert!(!player.screen().contains("Moves 0 ·"));
    player.press("m").sees("Levels").press(RIGHT).sees("[words 0/").press("q").ends_with(0);
}

#[test]
fn a_folder_is_a_pack_in_the_menu_and_goes_on_after_its_wins() {
    let shop = Workshop::new();
    for (number, name) in [(1, "First"), (2, "Second"), (10, "Last")] {
        let map = format!("@{}$", ".".repeat(number));
        shop.write(&format!("halls/{number}.toml"), format!("game = 'dungeon'\nname = '{name}'\nmap = '{map}'"));
    }
    let mut player = Player::start(&shop, "play halls");
    player.sees("First").press("dd").sees("You won in 2 moves.").press("q").ends_with(0);
    let mut player = Player::start(&shop, "play halls/");
    player.sees("Second").press("m").sees("[halls 1/3]").sees("✓ won").press("q").ends_with(0);

    // The menu shows the folder as it is now.
    std::fs::remove_file(shop.path("halls/2.toml")).unwrap();
    let mut player = Player::start(&shop, "play");
    player.sees("[dungeon 0/").press(LEFT).sees("[halls 1/2]").press("\r").sees("Moves 0").sees("Last");
    player.press("q").ends_with(0);
    std::fs::remove_dir_all(shop.path("halls")).unwrap();
    let mut player = Player::start(&shop, "play");
    player.sees("[dungeon 0/").press(LEFT).sees("[adventure 0/").press("q").ends_with(0);
}

#[test]
fn a_fresh_level_is_made_from_the_form_and_the_next_has_the_next_seed() {
    let shop = Workshop::new();
    let mut player = Player::start(&shop, "play");
    player.sees("Levels").press(RIGHT).press(RIGHT).press(UP).press("\r").sees("terrain");
    assert_snapshot!("form", player.screen());
    player.press(DOWN).press("9y7\r").sees("a size is WIDTHxHEIGHT");
    player.press("\x159x7").press(DOWN).press("-5\r").sees("robots › Seed -5");
    player.press("p").sees("You won").press("\r").sees("robots › Seed -4").press("q").ends_with(0);
}

#[test]
fn the_view_follows_the_player_and_the_size_of_the_terminal() {
    let shop = Workshop::new();
    shop.write("long.txt", format!("@{}$", ".".repeat(300)));
    let mut player = Player::start(&shop, "play long.txt --game dungeon");
    let map_has =
        |player: &Player, sign: char| player.screen().lines().any(|row| row.contains("· ·") && row.contains(sign));
    player.sees("Moves 0");
    assert_eq!(['@', '◂', '▸', '$'].map(|sign| map_has(&player, sign)), [true, false, true, false]);
    player.press(&"d".repeat(295)).sees("Moves 295");
    assert_eq!(['@', '◂', '▸', '$'].map(|sign| map_has(&player, sign)), [true, true, false, true]);
    player.resize(30, 5).sees("Make the terminal at least");
    player.resize(140, 40).sees(&"· ".repeat(40)).press("q").ends_with(0);
}

#[test]
fn every_page_can_be_drawn_at_the_least_size() {
    let shop = with_levels();
    for game in ["dungeon", "words", "robots", "collect", "adventure"] {
        let mut player = Player::start(&shop, &format!("play {game}.toml"));
        player.sees("Moves").resize(30, 5).sees("Make the terminal").resize(36, 10).sees("Moves");
        player.press("?").sees("Rules ─").press("?").sees("Moves").press("----+++++++");
        player.press(if game == "adventure" { "solve\r" } else { "p" }).sees("You won");
        player.press(if game == "adventure" { "menu\r" } else { "m" }).sees("Enter play");
        player.press("q").ends_with(0);
    }
}

#[test]
fn ctrl_c_and_signals_keep_the_game_and_give_the_terminal_back() {
    for (signal, status) in [(None, 130), (Some("TERM"), 130), (Some("HUP"), 0)] {
        let shop = with_levels();
        let mut player = Player::start(&shop, "play dungeon.toml");
        player.sees("Moves 0").press("dd").sees("Moves 2");
        match signal {
            Some(name) => player.signal(name),
            None => player.press("\x03"),
        };
        player.ends_with(status);
        let mut player = Player::start(&shop, "play dungeon");
        player.sees("You have made 2 moves.").press("n").sees("Restarted.").press("u").sees("Moves 2");
    }
}

#[test]
fn plain_play_at_a_terminal_keeps_the_game_after_every_line() {
    let shop = with_levels();
    let mut player = Player::start(&shop, "play dungeon.toml --plain");
    player.sees("Moves: 0.").press("e e\r").sees("Moves: 2.").press("\x04").ends_with(0);
    Player::start(&shop, "play dungeon.toml").sees("You have made 2 moves.");
}

#[test]
fn a_damaged_save_is_reported_and_kept() {
    let shop = with_levels();
    Player::start(&shop, "play dungeon.toml").sees("Moves 0").press("ddq").ends_with(0);
    let save = format!("{UNFINISHED}/{}", shop.list(UNFINISHED)[0]);
    let damaged = shop.bytes(&save)[..40].to_vec();
    shop.write(&save, &damaged);
    let mut player = Player::start(&shop, "play dungeon.toml");
    player.sees("A damaged save was left as it is").press("s").sees("Moves 1");
    come_back(&mut player, "q", &shop, "play dungeon.toml");
    player.press("p").sees("You won").press("q").ends_with(0).sees("A damaged save");
    assert_eq!((shop.list(UNFINISHED).len(), shop.bytes(&save)), (1, damaged));
}

#[test]
fn a_game_that_cannot_be_saved_says_so() {
    let shop = with_levels();
    shop.write(".home", "not a folder");
    let mut player = Player::start(&shop, "play dungeon.toml");
    player.sees("Moves 0").press("ddq").ends_with(0).sees("The game could not be saved");
    assert!(!player.screen().contains("is saved"));
}

#[test]
fn no_color_is_honoured_and_a_level_cannot_steer_the_terminal() {
    let shop = Workshop::new();
    shop.write("odd.toml", DUNGEON.replace("The ledge", "The \\u001b]0;title\\u0007 ledge"));
    let mut player = Player::start_with(&shop, "play odd.toml", &[("NO_COLOR", "1")]);
    player.sees("]0;title").press("q").ends_with(0);
    let output = String::from_utf8_lossy(&player.received);
    assert!(["\x1b]", "\x07", "38;", "48;"].iter().all(|code| !output.contains(code)), "{output:?}");
}

#[test]
fn watch_animates_the_moves_and_leaves_the_log() {
    let shop = with_levels();
    let mut player = Player::start(&shop, "replay dungeon.toml --moves e,e,s --watch");
    player.ends_with(1).sees("   2. e ").sees("Still playing");
    let mut parser = blank_screen();
    let frames = String::from_utf8_lossy(&player.received);
    let screens = Vec::from_iter(frames.split_inclusive("\x1b[?2026l").map(|frame| {
        parser.process(frame.as_bytes());
        parser.screen().contents()
    }));
    assert!((1..=3).all(|played| screens.iter().any(|screen| screen.contains(&format!("Move {played} of 3")))));
}

#[test]
fn a_stray_enter_does_not_end_collect_short_of_par() {
    let shop = with_levels();
    let mut player = Player::start(&shop, "play collect.toml");
    player.sees("(par 10)").press("\r\r").sees("`done` ends the game with a score of 0; par is 10.").sees("Moves 0 (");
    player.press("\t\r").sees("You finished with a score of 0 in 1 move.").press("q").ends_with(0);
}
