use eframe::egui::Key;

use crate::DUNGEON;
use crate::window::Window;

#[test]
fn a_new_thing_is_painted_and_its_keys_are_edited_in_a_form() {
    let mut window = Window::with_level(DUNGEON);
    window.click("Paint new water");
    window.stroke(&[(3, 1), (3, 2)]);
    window.assert_text_has("#@.W.$#\n#..W..#");
    window.assert_shows("needs flippers, which nothing gives");
    window.click("Paint new coin");
    window.stroke(&[(1, 2)]);
    window.click("Inspect");
    window.stroke(&[(3, 2)]);
    window.fill("needs", "coin");
    window.assert_text_has(r#"W = { name = "water", needs = "coin" }"#);
    window.assert_shows("Won in 6 moves");
    window.assert_text_has("# A corridor.");

    window.stroke(&[(2, 1)]);
    window.fill("goal", "coin >= 3");
    window.click("Add to the counters");
    window.fill("name 1", "coin");
    window.fill("start 1", "2");
    window.assert_text_has("coin = { start = 2 }");
    window.assert_shows("Won in 1 move");
}

#[test]
fn floors_are_added_painted_joined_by_stairs_and_removed() {
    let mut window = Window::with_level(DUNGEON);
    window.click("Paint new stairs");
    window.stroke(&[(1, 2)]);
    window.click("Add floor");
    window.fill("Floor name", "cellar");
    window.stroke(&[(4, 1)]);
    window.click("Paint exit");
    window.stroke(&[(5, 1)]);
    window.assert_text_has("#@...$#\n#1....#");
    window.assert_text_has("cellar = '''\n#######\n#...2$#");
    window.assert_shows("Won in 2 moves");
    window.click("Remove floor");
    window.assert_shows("no thing has the id `2`");
    window.command(Key::Z);
    window.assert_shows("Won in 2 moves");
}

#[test]
fn a_project_file_beside_a_map_is_used() {
    let mut window = Window::new();
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/keep/");
    let read = |name: &str| std::fs::read_to_string(format!("{example}{name}")).unwrap();
    for name in ["yard.tmx", "hall.tmx", "cellar.tmx", "tiles.tsx"] {
        std::fs::write(window.path(name), read(&format!("maps/{name}"))).unwrap();
    }
    let project = read("gridwright.toml").replace("Chest = { solid = true, gives = \"{contents}\" }", "Chest = {}");
    std::fs::write(window.path("gridwright.toml"), project).unwrap();
    window.drop_file("keep.world", read("maps/keep.world"));
    window.assert_shows("Unsolvable");
    window.assert_shows("Door at yard [");
}
