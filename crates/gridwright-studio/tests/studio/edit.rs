use eframe::egui::{Key, PointerButton};
use gridwright::games::registry;

use crate::window::Window;
use crate::{ADVENTURE, COLLECT, DUNGEON, LEDGE, ROBOTS, WORDS};

#[test]
fn it_opens_on_a_proved_level() {
    let mut window = Window::new();
    window.settle();
    window.assert_shows("Won in");
}

#[test]
fn each_stroke_is_proved_and_is_one_undo_step() {
    let mut window = Window::with_level(DUNGEON);
    window.assert_shows("Won in 4 moves");
    window.click("Paint wall");
    window.stroke(&[(2, 1), (4, 1)]);
    window.assert_text_has("#@###$#");
    window.assert_shows("Won in 6 moves");
    window.stroke(&[(3, 2)]);
    window.assert_shows("Unsolvable");
    window.command(Key::Z);
    window.click("Undo");
    assert_eq!(window.level_text(), DUNGEON);
    window.command(Key::Y);
    window.assert_shows("Won in 6 moves");
}

#[test]
fn a_soft_lock_is_reported_until_it_is_mended() {
    let mut window = Window::with_level(LEDGE);
    window.assert_shows("Soft-locked after 3 moves");
    window.drag_with(PointerButton::Secondary, &[window.cell(2, 3)]);
    window.assert_shows("Won in 13 moves");
    window.click("Store solution");
    window.assert_text_has("solution = ");
}

#[test]
fn rectangle_fill_eraser_and_resize() {
    let mut window = Window::with_level(DUNGEON);
    window.click("Paint wall");
    window.click("Rectangle");
    window.stroke(&[(2, 1), (3, 2)]);
    window.assert_text_has("#@##.$#\n#.##..#");
    window.click("Fill");
    window.click("Paint small key");
    window.stroke(&[(4, 1)]);
    window.assert_text_has("#@##k$#\n#.##kk#");
    window.press(&[Key::E]);
    window.stroke(&[(2, 2), (4, 2)]);
    window.assert_text_has("#@##k$#\n#....k#");
    window.enter("Columns", "9");
    window.enter("Rows", "3");
    window.click("Resize");
    window.assert_text_has("'''\n#######..\n#@##k$#..\n#....k#..\n'''");
}

#[test]
fn the_one_start_moves_and_things_stack() {
    let mut window = Window::with_level(ROBOTS);
    window.click("Paint robot a");
    window.stroke(&[(1, 1), (2, 1)]);
    window.assert_text_has("....@\n..a..");

    let mut window = Window::with_level(WORDS);
    window.click("Paint grass");
    window.stroke(&[(0, 2)]);
    window.click("Stack things");
    window.stroke(&[(1, 2)]);
    let tokens = |window: &Window| window.level_text().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(tokens(&window).contains("PUSH . . grass rock+grass"), "{}", window.level_text());
    window.click("Eraser");
    window.stroke(&[(1, 2)]);
    assert!(tokens(&window).contains("grass rock ."));
}

#[test]
fn a_click_links_and_unlinks_neighbours() {
    let mut window = Window::with_level(COLLECT);
    window.assert_shows("Won in 6 moves, scoring 7");
    let diagonal = window.cell(0, 0).lerp(window.cell(1, 1), 0.35);
    window.drag(&[diagonal]);
    window.assert_shows("Won in 4 moves, scoring 7");
    window.drag(&[diagonal]);
    window.assert_shows("Won in 6 moves, scoring 7");

    let mut window = Window::with_level(ADVENTURE);
    window.assert_shows("Won in 3 moves");
    window.drag(&[window.cell(0, 0).lerp(window.cell(1, 0), 0.5)]);
    window.assert_shows("Won in 2 moves");
    window.drag(&[window.cell(0, 0).lerp(window.cell(0, 1), 0.5)]);
    window.assert_shows("Unsolvable");
    window.assert_text_has("# keep me");
}

#[test]
fn typed_text_is_proved_and_its_problems_have_lines() {
    let mut window = Window::with_level(DUNGEON);
    window.fill("Level text", &DUNGEON.replace("@...$", "@.$.."));
    window.assert_shows("Won in 2 moves");
    window.fill("Level text", &DUNGEON.replace("#.....#", "#..?..#"));
    window.assert_shows("Line 6: ");
    let typed = window.level_text();
    window.stroke(&[(2, 1)]);
    assert_eq!(window.level_text(), typed, "painting must not replace text that cannot be read");
}

#[test]
fn a_new_map_of_nodes_can_be_finished_with_the_brush() {
    let mut window = Window::new();
    window.click("New");
    window.click("New collect level");
    window.click("Paint home");
    window.stroke(&[(1, 1)]);
    window.assert_shows("Won in 1 move,");
    window.click("New");
    window.click("New adventure level");
    window.click("Discard them");
    window.click("Paint start");
    window.stroke(&[(3, 2), (0, 2)]);
    window.click("Paint goal");
    window.stroke(&[(1, 0)]);
    window.assert_shows("Won in 3 moves");
}

#[test]
fn every_game_has_a_blank_level_to_paint() {
    let mut window = Window::new();
    for kind in registry().iter() {
        window.click("New");
        window.click(&format!("New {} level", kind.about.name));
        window.assert_text_has(&format!("game = \"{}\"", kind.about.name));
        window.assert_shows("Fit");
    }
}

#[test]
fn the_ideas_of_a_words_level_are_listed_and_one_is_held_to() {
    let map = "BABA IS YOU wall .\n. . . wall flag\n. WALL . wall FLAG\n. IS baba wall IS\n. STOP . wall WIN\n\
               . . WIN wall .\nWALL IS . wall tree";
    let mut window = Window::with_level(&format!("game = 'words'\nmap = '''\n{map}\n'''\n"));
    window.click("Idle things");
    window.assert_shows("tree [4, 6]");
    window.click("All ideas");
    window.assert_shows("2 ideas; the list is proved complete.");
    window.click("Intend");
    window.assert_text_has("idea = \"make WALL IS WIN\"");
    window.assert_shows("There is a way round the idea");
}
