//! The bar along the top of the window, and the shortcuts for its commands.

use eframe::egui::{
    Button, Color32, Context, IconData, Key, Label, Modifiers, Panel, Rect, RichText, Sense, Stroke, Ui, Vec2, vec2,
};
use gridwright::GameKind;
use gridwright::games::registry;

use super::open_level::OpenLevel;
use crate::ui;
use crate::ui::theme::{self, ACCENT, GOOD, HOVERED};

/// A route through a grid of three by three.
const LOGO: [Color32; 9] = [ACCENT, ACCENT, HOVERED, HOVERED, ACCENT, HOVERED, HOVERED, ACCENT, GOOD];
const TABS: [(Tab, &str, Key); 4] = [
    (Tab::Terrain, "Terrain", Key::Num1),
    (Tab::Make, "Make", Key::Num2),
    (Tab::Edit, "Edit", Key::Num3),
    (Tab::Play, "Play", Key::Num4),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tab {
    Terrain,
    Make,
    Edit,
    Play,
}

#[derive(Clone, Copy)]
pub(super) enum Command {
    Show(Tab),
    New(&'static GameKind),
    Open,
    Save,
    SaveAs,
    Export,
    Quit,
}

pub(super) fn shortcut(ctx: &Context) -> Option<Command> {
    let tabs = TABS.map(|(tab, _, key)| (Modifiers::COMMAND, key, Command::Show(tab)));
    // egui ignores an extra Shift, so the shortcut that needs it comes first.
    let files = [
        (Modifiers::COMMAND | Modifiers::SHIFT, Key::S, Command::SaveAs),
        (Modifiers::COMMAND, Key::S, Command::Save),
        (Modifiers::COMMAND, Key::O, Command::Open),
        (Modifiers::COMMAND, Key::Q, Command::Quit),
    ];
    let pressed =
        |(modifiers, key, command)| ctx.input_mut(|input| input.consume_key(modifiers, key)).then_some(command);
    tabs.into_iter().chain(files).find_map(pressed)
}

pub(super) fn show(ui: &mut Ui, current: Tab, level: &OpenLevel, is_saving: bool) -> Option<Command> {
    let contents = |ui: &mut Ui| {
        show_logo(ui);
        ui.label(RichText::new("Gridwright").size(17.0));
        ui.label(RichText::new("Studio").size(17.0).weak());
        ui.add_space((ui::SIDE_PANEL_WIDTH - ui.cursor().left()).max(8.0));
        show_tabs(ui, current).or(ui::from_right(ui, |ui| show_file_buttons(ui, current, level, is_saving)))
    };
    let shown = Panel::top("top").frame(theme::bar()).show(ui, |ui| {
        ui.set_height(30.0);
        ui.horizontal_centered(contents).inner
    });
    shown.inner
}

fn show_tabs(ui: &mut Ui, current: Tab) -> Option<Command> {
    let mut clicked = None;
    for (tab, name, key) in TABS {
        let colour = if current == tab { ACCENT } else { theme::TEXT };
        let button = Button::new(RichText::new(name).size(15.0).color(colour)).frame_when_inactive(false);
        let response = ui.add(button.min_size(vec2(70.0, 28.0))).on_hover_text(format!("Ctrl+{}", key.name()));
        if current == tab {
            let rect = response.rect;
            ui.painter().hline(rect.x_range().shrink(6.0), rect.bottom() + 5.0, Stroke::new(2.0, ACCENT));
        }
        clicked = clicked.or(response.clicked().then_some(Command::Show(tab)));
    }
    clicked
}

/// Laid out from the right.
fn show_file_buttons(ui: &mut Ui, tab: Tab, level: &OpenLevel, is_saving: bool) -> Option<Command> {
    let (shows_level, mut clicked) = (matches!(tab, Tab::Edit | Tab::Play), None);
    for (label, help, is_enabled, command) in [
        ("Export…", "Write a picture, or a file for an editor", tab != Tab::Make && !is_saving, Command::Export),
        ("Save as…", "Ctrl+Shift+S", shows_level && !is_saving, Command::SaveAs),
        ("Save", "Ctrl+S", shows_level && !is_saving, Command::Save),
        ("Open…", "Ctrl+O, or drop a file on the window", true, Command::Open),
    ] {
        if ui.add_enabled(is_enabled, Button::new(label)).on_hover_text(help).clicked() {
            clicked = Some(command);
        }
    }
    ui.menu_button("New", |ui| {
        for kind in registry().iter() {
            if ui.button(format!("New {} level", kind.about.name)).on_hover_text(kind.about.summary).clicked() {
                clicked = Some(Command::New(kind));
            }
        }
    });
    if shows_level {
        ui.add_space(8.0);
        if level.is_unsaved() {
            ui.label(RichText::new("unsaved").small().color(ACCENT));
        }
        ui.add(Label::new(RichText::new(level.title()).weak()).truncate());
    }
    clicked
}

fn show_logo(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(21.0), Sense::hover());
    for (index, colour) in LOGO.into_iter().enumerate() {
        let corner = rect.min.round() + vec2((index % 3) as f32, (index / 3) as f32) * 7.0;
        ui.painter().rect_filled(Rect::from_min_size(corner, Vec2::splat(6.0)), 1, colour);
    }
}

/// The logo, for the desktop's task bar.
pub fn window_icon() -> IconData {
    const CELL: usize = 20;
    let pixel = |x: usize, y: usize| match (x % CELL, y % CELL) {
        (1..19, 1..19) => LOGO[y / CELL * 3 + x / CELL].to_array(),
        _ => [0; 4],
    };
    let rgba = (0..3 * CELL).flat_map(|y| (0..3 * CELL).flat_map(move |x| pixel(x, y))).collect();
    IconData { rgba, width: 3 * CELL as u32, height: 3 * CELL as u32 }
}
