use eframe::egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, TouchPhase, vec2};
use gridwright::Control;
use gridwright::formats::{ReadOptions, read_terrain};
use gridwright::grid::{Regions, Size};
use gridwright::make::OptionKind;
use gridwright::terrain::{Cave, Terrain};
use gridwright_core::terrain::terrain_kinds;

use crate::window::Window;

fn tiles(cave: Cave) -> Terrain {
    Terrain::Tiles(cave.generate(&Control::new()).unwrap())
}

fn shown(window: &Window) -> Terrain {
    window.studio().terrain().unwrap().clone()
}

fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..].replace('-', " ")
}

#[test]
fn every_generator_has_a_control_for_each_option() {
    let mut window = Window::on_tab("Terrain");
    for kind in terrain_kinds() {
        window.click(&capitalised(kind.name));
        assert_eq!(shown(&window).size(), kind.default_size);
        for spec in kind.options {
            match spec.kind {
                OptionKind::Integer { .. } | OptionKind::Percent { .. } => {
                    window.assert_shows(&format!("{} slider", capitalised(spec.name)));
                }
                OptionKind::Point => window.assert_shows("Endless"),
                _ => window.assert_shows(&capitalised(spec.name)),
            }
        }
    }
}

#[test]
fn the_preview_follows_a_slider_before_it_is_let_go() {
    let mut window = Window::on_tab("Terrain");
    let (before, rail) = (shown(&window), window.control("Fill slider").rect());
    window.harness.hover_at(rail.center());
    window.harness.drag_at(rail.center());
    window.harness.hover_at(rail.right_center() + vec2(20.0, 0.0));
    window.settle();
    assert_ne!(shown(&window), before);
    window.assert_shows("100.0% wall");
}

#[test]
fn the_copied_command_describes_the_map_that_is_shown() {
    let mut window = Window::on_tab("Terrain");
    window.enter("Seed", "-9007199254740993");
    window.enter("Width", "33");
    window.enter("Fill", "45.5");
    window.click("Border");
    assert_eq!(window.copy_command(), "gridwright map cave --size 33x50 --seed -9007199254740993 --fill 45.5 --border");
    assert_eq!(shown(&window), tiles(Cave::new(33, 50).seed(-9007199254740993).fill(45.5).border(true)));
    let before = shown(&window);
    window.click("Roll a new seed");
    assert_ne!(shown(&window), before);
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_a_drag_pans() {
    let mut window = Window::on_tab("Terrain");
    let (fitted, pointer) = (window.studio().view(), window.cell(20, 10));
    window.harness.hover_at(pointer);
    let (unit, phase, modifiers) = (MouseWheelUnit::Line, TouchPhase::Move, Modifiers::NONE);
    window.harness.event(Event::MouseWheel {
        unit,
        delta: vec2(0.0, 3.0),
        phase,
        modifiers,
        source: MouseWheelSource::Wheel,
    });
    window.settle();
    assert_eq!(window.studio().view().cell[0], fitted.cell[0] * 2.0);
    assert!(window.cell(20, 10).distance(pointer) < 1.5);
    window.drag(&[pointer, pointer + vec2(40.0, 30.0)]);
    assert!(window.cell(20, 10).distance(pointer + vec2(40.0, 30.0)) < 1.5);
    window.click("Fit");
    assert_eq!(window.studio().view(), fitted);
}

#[test]
fn smoothing_can_be_stepped_through() {
    let mut window = Window::on_tab("Terrain");
    window.enter("Seed", "1");
    window.click("First step");
    assert_eq!(shown(&window), tiles(Cave::new(80, 50).seed(1).steps(0)));
    window.click("Next step");
    assert_eq!(shown(&window), tiles(Cave::new(80, 50).seed(1).steps(1)));
    assert!(window.copy_command().ends_with("--steps 1"));
}

#[test]
fn regions_and_bridges_are_found() {
    let mut window = Window::on_tab("Terrain");
    window.enter("Fill", "52");
    window.click("Regions");
    window.click("Bridges");
    let (regions, bridges) =
        (Regions::of(&shown(&window).into_tiles().unwrap()), shown(&window).into_links().bridges());
    window.assert_shows(&format!("{} regions · {} bridges", regions.count(), bridges.len()));
}

#[test]
fn panning_an_endless_cave_moves_the_window_that_is_saved() {
    let mut window = Window::on_tab("Terrain");
    window.enter("Seed", "1");
    window.click("Endless");
    window.enter("Endless X", "-5000000000");
    let before = shown(&window);
    (0..4).for_each(|_| window.stroke(&[(5, 5), (55, 8)]));
    assert_ne!(shown(&window), before);
    assert!(window.copy_command().ends_with("--origin -5000000200,-12"));
    window.click("Save…");
    window.choose("window.pbm");
    let saved = read_terrain(window.path("window.pbm"), &ReadOptions::default()).unwrap();
    assert_eq!(saved, tiles(Cave::new(80, 50).seed(1).origin(-5_000_000_200, -12)));
    window.click("Border");
    window.assert_shows("option `border`");
}

#[test]
fn terrain_is_saved_in_every_format_and_with_two_scales() {
    let mut window = Window::on_tab("Terrain");
    for extension in ["txt", "png", "pbm", "tmx", "tmj", "ldtk", "json", "csv"] {
        window.click("Save…");
        window.choose(&format!("cave.{extension}"));
        window.assert_shows(&format!("Saved cave.{extension}"));
    }
    window.click("Save…");
    window.click("Scale");
    window.enter("Scale X", "3");
    window.enter("Scale Y", "2");
    window.choose("large");
    window.drop_file("copy.png", std::fs::read(window.path("large.png")).unwrap());
    assert_eq!(shown(&window).size(), Size::new(240, 100));
}
