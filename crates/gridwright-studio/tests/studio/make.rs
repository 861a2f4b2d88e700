use gridwright::games::registry;
use gridwright::{Control, Level, Recipe};

use crate::window::Window;

#[test]
fn a_card_gives_its_par_and_opens_its_level() {
    let mut window = Window::on_tab("Terrain");
    window.enter("Width", "40");
    window.enter("Height", "30");
    window.enter("Seed", "100");
    window.click("Make levels on this");
    window.enter("Locks", "1");
    let command = window.copy_command();
    let arguments = command.strip_prefix("gridwright ").and_then(|rest| rest.strip_suffix(" --count 12")).unwrap();
    assert_eq!(arguments, "make dungeon --terrain cave --size 40x30 --difficulty 5 --locks 1 --seed 100 --edition 2");
    let level = arguments.parse::<Recipe>().unwrap().seed(102).make(&Control::new()).unwrap().level;
    let par = level.solution().unwrap().len();
    window.click(&format!("Seed 102, par {par}"));
    assert_eq!(window.level_text(), level.to_toml().unwrap());
    window.assert_shows(&format!("Won in {par} moves"));

    window.stroke(&[(0, 0)]);
    window.click("Paint floor");
    window.stroke(&[(0, 0)]);
    assert!(!window.level_text().contains("recipe"));
}

#[test]
fn every_game_offers_its_built_in_levels() {
    let mut window = Window::new();
    window.control("Make").click();
    window.harness.run_steps(2);
    window.click("Built-in levels");
    for kind in registry().iter() {
        let name = kind.about.name;
        window.click(&(name[..1].to_uppercase() + &name[1..]));
        for text in kind.about.pack {
            window.assert_shows(Level::from_toml(text).unwrap().name().unwrap());
        }
    }
}

#[test]
fn a_terrain_file_can_be_furnished() {
    let mut window = Window::new();
    window.drop_file("yard.txt", "............\n".repeat(9));
    window.click("Make levels on this");
    window.click("Robots");
    window.assert_shows("yard.txt, 12x9");
    window.assert_shows("Seed 1, par");
}
