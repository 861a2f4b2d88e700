use eframe::egui::{Key, ViewportCommand, ViewportEvent, ViewportId};
use gridwright::formats::{ReadOptions, read_level, write_text};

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
fn the_desktop_dialog_opens_saves_and_exports() {
    let mut window = Window::with_level(DUNGEON);
    std::fs::write(window.path("ledge.toml"), LEDGE).unwrap();
    let request = window.browse("Open…", "ledge.toml");
    assert_eq!((request.folder, request.name, window.level_text().as_str()), (window.path(""), None, LEDGE));
    // The dialog itself has asked about replacing the file that it names.
    assert_eq!(window.browse("Save as…", "level.toml").name.unwrap(), "ledge.toml");
    assert_eq!(window.read("level.toml"), LEDGE);
    window.click("Export…");
    window.click("txt");
    assert_eq!(window.browse("Browse…", "out").name.unwrap(), "level.txt");
    assert!(window.read("out.txt").contains("#@.a#.k.#"));
    // It has not asked about a name that gains its extension afterwards.
    window.browse("Save as…", "ledge");
    window.assert_shows("ledge.toml already exists");
}

#[test]
#[cfg(all(unix, not(target_os = "macos")))]
fn with_no_desktop_dialog_a_path_can_be_typed() {
    let mut window = Window::with_level(DUNGEON);
    std::fs::write(window.path("ledge.toml"), LEDGE).unwrap();
    window.click("Open…");
    window.assert_shows("If no dialog appeared");
    window.enter("File name", "ledge.toml");
    window.browse("Save as…", "copy.toml");
    assert_eq!(window.read("copy.toml"), LEDGE);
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
    window.browse("Save", "sketch.toml");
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
    window.browse("Save as…", "level.toml/inside.toml");
    window.assert_shows("cannot write it");
    window.click("Close");
    window.assert_shows("unsaved");
    std::fs::write(window.path("taken.toml"), "mine").unwrap();
    window.click("Export…");
    window.choose("taken.toml");
    assert_eq!(window.read("taken.toml"), "mine");
    window.click("Replace file");
    assert_eq!(window.read("taken.toml"), window.level_text());
}

#[test]
fn a_change_outside_is_loaded_unless_it_would_replace_edits() {
    let mut window = Window::with_level(DUNGEON);
    write_text(window.path("level.toml"), LEDGE).unwrap();
    window.until("the new verdict", |window| window.shows("Soft-locked"));
    window.click("Paint wall");
    window.stroke(&[(1, 2)]);
    write_text(window.path("level.toml"), DUNGEON).unwrap();
    window.until("the question", |window| window.shows("was changed outside"));
    window.assert_text_has("##..A...#");
    window.browse("Save", "level.toml/no.toml");
    assert_eq!(window.read("level.toml"), DUNGEON);
    window.click("Close");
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
    assert_eq!(window.browse("Save", "bare.toml").name.unwrap(), "bare.toml");
    assert_eq!(window.read("bare.txt"), "@.$\n");
    let level = |id| format!(r#"{{"id": {id}, "name": "Name {id}", "ascii": "_____\n_B12_\n_F13_\n_b.f_\n_____"}}"#);
    window.drop_file("set.json", format!(r#"{{"levels": [{}, {}]}}"#, level(1), level(2)));
    window.click("2  Name 2");
    window.assert_text_has("Name 2");
    window.browse("Save", "second.toml");
    assert_refused(&mut window, "set.json");
}

/// Picks an existing file for an export, which the desktop's dialog has been told to replace.
#[track_caller]
fn assert_refused(window: &mut Window, name: &str) {
    let before = std::fs::read(window.path(name)).unwrap();
    window.click("Export…");
    window.browse("Browse…", name);
    window.assert_shows("would write over");
    window.click("Close");
    assert_eq!(std::fs::read(window.path(name)).unwrap(), before);
}

#[test]
fn an_export_never_replaces_what_it_was_made_from() {
    let mut window = Window::with_level(DUNGEON);
    std::fs::hard_link(window.path("level.toml"), window.path("link.png")).unwrap();
    assert_refused(&mut window, "link.png");
    window.click("Export…");
    window.choose("map.tmx");
    window.drop_file("map.tmx", window.read("map.tmx"));
    assert_refused(&mut window, "map.tmx");
    assert_refused(&mut window, "gridwright-dungeon.png");
    window.drop_file("plan.txt", "####\n#..#\n####\n");
    assert_refused(&mut window, "plan.txt");
}

#[test]
fn the_banner_of_a_drawn_map_says_what_was_left_out() {
    let map = |middle: &str| {
        let object = |(class, x)| format!(r#"<object type="{class}" x="{x}" y="0" width="16" height="16"/>"#);
        let objects = [("start", 0), (middle, 16), ("exit", 32)].map(object).concat();
        format!(
            r#"<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
            <layer name="Walls" width="4" height="1"><data encoding="csv">0,0,0,1</data></layer>
            <objectgroup name="Things">{objects}</objectgroup></map>"#
        )
    };
    let mut window = Window::new();
    window.drop_file("map.tmx", map("gate"));
    for part in ["Won in 2 moves, with things left out", "Walls: `Walls`", "Left out: `gate`"] {
        window.assert_shows(part);
    }
    assert!(!window.shows("Sound"));
    write_text(window.path("map.tmx"), &map("portcullis")).unwrap();
    window.until("the new reading", |window| window.shows("Left out: `portcullis`"));
    write_text(window.path("map.tmx"), &map("key")).unwrap();
    window.until("a whole map", |window| window.shows("Sound") && window.shows("Walls: `Walls`"));
    assert!(!window.shows("left out"));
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
