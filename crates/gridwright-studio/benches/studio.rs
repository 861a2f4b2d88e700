//! The studio's speed and memory, as rows of a Markdown table.
//!
//! It drives the whole window with no display. That covers all up to the pixels that go to the graphics card, and
//! leaves out the card's own work and memory.

use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, TouchPhase, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use gridwright_studio::Studio;

type Window = Harness<'static, Studio>;

fn main() {
    let builder = Harness::builder().with_size([1280.0, 800.0]);
    let mut window = builder.build_eframe(|setup| Studio::new(&setup.egui_ctx, Arc::new(|_| None)));
    window.get_by_label("Terrain").click();
    settle(&mut window);

    set_side(&mut window, 2048);
    let times = (0..41).map(|step| slide(&mut window, 35.0 + f64::from(step) / 4.0)).collect();
    println!("| From a slider's change to the new picture, 2048x2048 cave | {} | under 30 ms |", spread(times));

    set_side(&mut window, 10_000);
    println!("| A frame while a 10000x10000 cave is zoomed and panned | {} | |", spread(roam(&mut window)));
    println!("| Peak memory for that | {} | under 300 MiB |", peak_memory());

    window.get_by_label("Regions").click();
    settle(&mut window);
    roam(&mut window);
    println!("| Peak memory for that, with its regions tinted | {} | under 300 MiB |", peak_memory());
}

fn settle(window: &mut Window) {
    window.step();
    while window.state().is_busy() {
        std::thread::sleep(Duration::from_micros(500));
        window.step();
    }
}

fn set_side(window: &mut Window, side: u32) {
    for name in ["Width", "Height"] {
        window.get_by_role_and_label(eframe::egui::Role::SpinButton, name).focus();
        window.run_steps(2);
        window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        window.event(Event::Text(side.to_string()));
        window.key_press(Key::Enter);
        settle(window);
    }
    assert_eq!(window.state().terrain().map(|terrain| terrain.size().area()), Some(u64::from(side).pow(2)));
}

/// The time to the end of the frame that shows the new map.
fn slide(window: &mut Window, fill: f64) -> Duration {
    let before = window.state().terrain().cloned();
    window.get_by_label("Fill slider").set_value_accesskit(fill);
    let start = Instant::now();
    settle(window);
    let time = start.elapsed();
    assert!(window.state().terrain() != before.as_ref(), "the slider changed nothing");
    time
}

/// Zooms all the way in and out again, panning at each step. Gives the time of each frame.
fn roam(window: &mut Window) -> Vec<Duration> {
    let (middle, mut times) = (window.state().view().rect.center(), Vec::new());
    let mut timed = |window: &mut Window| {
        let start = Instant::now();
        window.step();
        times.push(start.elapsed());
    };
    for notches in [1.0; 30].into_iter().chain([-1.0; 30]) {
        window.hover_at(middle);
        window.drag_at(middle);
        window.step();
        let (unit, phase, modifiers) = (MouseWheelUnit::Line, TouchPhase::Move, Modifiers::NONE);
        window.event(Event::MouseWheel {
            unit,
            delta: vec2(0.0, notches),
            phase,
            modifiers,
            source: MouseWheelSource::Wheel,
        });
        timed(window);
        for across in [60.0, 120.0, 180.0, 20.0] {
            window.hover_at(middle + vec2(across, across / 2.0));
            timed(window);
        }
        window.drop_at(middle);
        window.step();
    }
    times
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let milliseconds = |index: usize| times[index].as_secs_f64() * 1000.0;
    format!("median {:.1} ms, slowest {:.1} ms", milliseconds(times.len() / 2), milliseconds(times.len() - 1))
}

fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<u64>().ok());
    peak.map_or_else(|| "not known on this system".to_owned(), |kib| format!("{} MiB", kib >> 10))
}
