use eframe::egui::accesskit::Toggled;
use eframe::egui::{Event, Key};
use egui_kittest::kittest::NodeT;
use gridwright::Status;

use crate::window::Window;
use crate::{ADVENTURE, COLLECT, DUNGEON, LEDGE, ROBOTS, WORDS};

fn playing(text: &str) -> Window {
    let mut window = Window::with_level(text);
    window.click("Play");
    window
}

fn moves(window: &Window) -> String {
    Vec::from_iter(window.studio().game().unwrap().moves()).join(" ")
}

#[test]
fn keys_play_undo_redo_and_restart() {
    let mut window = playing(DUNGEON);
    window.press(&[Key::ArrowUp, Key::ArrowRight, Key::S, Key::U]);
    assert_eq!(moves(&window), "e");
    window.press(&[Key::Y]);
    assert_eq!(moves(&window), "e s");
    window.press(&[Key::R, Key::U]);
    assert_eq!(moves(&window), "e s");
    window.press(&[Key::R, Key::D, Key::D, Key::D, Key::D]);
    window.assert_shows("You won in 4 moves");
    window.assert_shows("That is the best possible.");
}

#[test]
fn a_hint_leads_on_or_back() {
    let mut window = playing(LEDGE);
    window.press(&[Key::ArrowRight, Key::ArrowDown, Key::ArrowDown, Key::ArrowDown, Key::H]);
    window.assert_shows("Undo 2 moves to mend that");
    window.click("Go back there");
    window.click("Hint");
    window.click("Make that move");
    assert_eq!(window.studio().game().unwrap().moves().len(), 3);
}

#[test]
fn the_timeline_runs_and_scrubs_a_solution() {
    let mut window = playing(WORDS);
    window.click("Watch the solution");
    window.until("the win", |window| window.shows("You won"));
    let solution = moves(&window);
    window.control("Timeline").set_value_accesskit(2.0);
    window.settle();
    assert_eq!(moves(&window).split(' ').collect::<Vec<_>>(), solution.split(' ').take(2).collect::<Vec<_>>());
    window.click("Last move");
    assert_eq!(moves(&window), solution);
}

#[test]
fn the_trap_can_be_watched() {
    let mut window = Window::with_level(LEDGE);
    window.click("Watch the trap");
    window.until("its last move", |window| window.shows("move 3 of 3"));
    window.click("Hint");
    window.assert_shows("can no longer be won from here");
}

#[test]
fn robots_are_simulated_and_steered() {
    let mut window = playing(ROBOTS);
    window.click("Simulate");
    window.until("the win", |window| window.shows("You won"));
    assert_eq!(moves(&window), "go go go go");
    window.press(&[Key::R, Key::C, Key::E, Key::Space]);
    assert_eq!(moves(&window), "se ne go");
}

#[test]
fn listed_moves_have_buttons_and_keys() {
    let mut window = playing(COLLECT);
    window.press(&[Key::ArrowRight, Key::ArrowDown, Key::Num1, Key::ArrowUp, Key::ArrowLeft]);
    let label =
        window.texts().into_iter().find(|text| text.ends_with(" 1") && text.len() > 4 && !text.contains("move"));
    window.click(&label.unwrap());
    assert_eq!(moves(&window), "e s pick:1 n w done");
    window.assert_shows("You won with a score of 7 in 6 moves");
}

#[test]
fn an_adventure_is_played_by_typing() {
    let mut window = playing(ADVENTURE);
    window.assert_shows("Weeds.");
    for line in ["GO NORTH", "dance", "undo", "n", "use rusty", "e"] {
        window.harness.event(Event::Text(line.to_owned()));
        window.press(&[Key::Enter]);
    }
    window.assert_shows("Cold stone.");
    assert_eq!(moves(&window), "n use:lever e");
    assert_eq!(window.studio().game().unwrap().status(), Status::Won);
}

#[test]
fn the_board_follows_the_player_between_floors() {
    let mut window = Window::new();
    window.settle();
    let ctx = window.harness.ctx.clone();
    window.harness.state_mut().play(&ctx, crate::tour::Tour.into());
    window.settle();
    let is_shown = |window: &Window, floor| window.control(floor).accesskit_node().toggled() == Some(Toggled::True);
    window.click("cellar");
    assert!(is_shown(&window, "cellar"));
    window.press(&[Key::D]);
    assert!(is_shown(&window, "map (you are here)"));
    window.press(&[Key::D]);
    assert!(is_shown(&window, "cellar (you are here)"));
}
