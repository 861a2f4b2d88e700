use eframe::egui::{Key, ViewportCommand, ViewportEvent, ViewportId};
use gridwright::formats::{ReadOptions, read_level};

use crate::window::Window;
use crate::{DUNGEON, LEDGE};

fn edited() -> Window {
    let mut window = Window::with_level(DUNGEON);
    window.click("Paint wall");
    window.stroke(&[(2, 2)]);
    window
}

fn has_sent(window: &Window, command: &ViewportCommand) -> bool {
    window.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(command)
}

#[test]
fn the_dialog_opens_a_file_from_its_list() {
    let mut window = Window::with_level(DUNGEON);
    std::fs::create_dir(window.path("more")).unwrap();
    std::fs::write(window.path("more/ledge.toml"), LEDGE).unwrap();
    window.click("Open…");
    for name in ["more", "ledge.toml"] {
        window.until(name, |window| window.shows(name));
        // Time passes, or the two clicks would be a double click.
        window.harness.run_steps(15);
        window.click(name);
    }
    window.click("Open file");
    assert_eq!(window.level_text(), LEDGE);
}

#[test]
fn saving_keeps_comments_and_line_endings() {
    let mut window = Window::with_level(&DUNGEON.replace('\n', "\r\n"));
    window.click("Paint wall");
    window.stroke(&[(2, 2)]);
    window.assert_shows("unsaved");
    window.command(Key::S);
    assert_eq!(window.read("level.toml"), DUNGEON.replace("#.....#", "#.#...#").replace('\n', "\r\n"));
    assert!(!window.shows("unsaved"));
}

#[test]
fn an_unfinished_level_is_saved_and_opened_again() {
    let mut window = Window::new();
    window.click("New");
    window.click("New dungeon level");
    window.stroke(&[(5, 5)]);
    window.assert_shows("Not a level yet");
    window.click("Save");
    window.choose("sketch.toml");
    let mut again = Window::with_level(&window.read("sketch.toml"));
    assert_eq!(again.level_text(), window.level_text());
    again.click("Paint start");
    again.stroke(&[(1, 1)]);
    again.click("Paint exit");
    again.stroke(&[(3, 1)]);
    again.assert_shows("Won in 2 moves");
}

#[test]
fn unsaved_work_is_asked_about() {
    let mut window = edited();
    let text = window.level_text();
    window.drop_file("other.toml", LEDGE);
    window.click("Cancel");
    assert_eq!(window.level_text(), text);
    window.drop_file("other.toml", LEDGE);
    window.click("Save changes");
    assert_eq!((window.read("level.toml"), window.level_text().as_str()), (text, LEDGE));
}

#[test]
fn closing_waits_for_an_answer() {
    let mut window = edited();
    window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    window.harness.step();
    assert!(has_sent(&window, &ViewportCommand::CancelClose));
    window.settle();
    window.control("Discard them").click_accesskit();
    window.harness.step();
    assert!(has_sent(&window, &ViewportCommand::Close));
    assert_eq!(window.read("level.toml"), DUNGEON);
}

#[test]
fn a_failed_save_loses_nothing_and_a_file_is_replaced_only_on_request() {
    let mut window = edited();
    window.click("Save as…");
    window.choose("level.toml/inside.toml");
    window.assert_shows("cannot write it");
    window.click("Close");
    window.assert_shows("unsaved");
    std::fs::write(window.path("taken.toml"), "mine").unwrap();
    window.click("Save as…");
    window.choose("taken.toml");
    assert_eq!(window.read("taken.toml"), "mine");
    window.click("Replace file");
    assert_eq!(window.read("taken.toml"), window.level_text());
}

#[test]
fn a_change_outside_is_loaded_unless_it_would_replace_edits() {
    let mut window = Window::with_level(DUNGEON);
    gridwright_formats::file::write_text(&window.path("level.toml"), LEDGE).unwrap();
    window.until("the new verdict", |window| window.shows("Soft-locked"));
    window.click("Paint wall");
    window.stroke(&[(1, 2)]);
    gridwright_formats::file::write_text(&window.path("level.toml"), DUNGEON).unwrap();
    window.until("the question", |window| window.shows("was changed outside"));
    window.assert_text_has("##..A...#");
    window.click("Load it again");
    assert_eq!(window.level_text(), DUNGEON);
}

#[test]
fn a_bad_file_has_the_message_of_the_command_line() {
    let mut window = Window::new();
    window.drop_file("bad.toml", DUNGEON.replace("map =", "mpa ="));
    window.assert_shows(&read_level(window.path("bad.toml"), &ReadOptions::default()).unwrap_err().to_string());
    window.click("Mend its text");
    window.assert_shows("Line 3: ");
}

#[test]
fn other_kinds_of_file_are_imported_and_never_replaced() {
    let mut window = Window::new();
    window.drop_file("bare.txt", "@.$\n");
    window.click("Open as dungeon");
    window.assert_shows("Won in 2 moves");
    window.click("Save");
    window.assert_shows("Save the level");
    window.click("Cancel");
    let level = |id| format!(r#"{{"id": {id}, "name": "Name {id}", "ascii": "_____\n_B12_\n_F13_\n_b.f_\n_____"}}"#);
    window.drop_file("set.json", format!(r#"{{"levels": [{}, {}]}}"#, level(1), level(2)));
    window.click("2  Name 2");
    window.assert_text_has("Name 2");
}

#[test]
fn a_level_is_exported_in_every_format() {
    let mut window = Window::with_level(DUNGEON);
    for extension in ["png", "gif", "txt", "pbm", "tmx", "tmj", "ldtk", "json", "csv"] {
        window.click("Export…");
        window.choose(&format!("out.{extension}"));
        window.assert_shows(&format!("Saved out.{extension}"));
    }
    assert_eq!(read_level(window.path("out.tmx"), &ReadOptions::default()).unwrap().solution().unwrap().len(), 4);
}

#[test]
#[cfg(all(unix, not(target_os = "macos")))]
fn with_no_display_it_says_so() {
    let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_gridwright-studio"));
    let output =
        program.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no display"));
}
