//! The floors of a draft: which one is being edited, and adding, naming and removing them.

use eframe::egui::{Button, TextEdit, Ui};
use gridwright::edit::{Draft, Floor};
use gridwright::grid::{BitGrid, Pos};
use gridwright::terrain::Terrain;
use gridwright_core::error::printable;

use crate::ui;

/// Exchanges a floor with the first, on which the tools work. Doing so twice changes nothing.
pub(super) fn swap_with_first(draft: &mut Draft, floor: usize) {
    let Some(other) = floor.checked_sub(1).and_then(|index| draft.floors.get_mut(index)) else { return };
    std::mem::swap(&mut draft.ground, &mut other.ground);
    for thing in draft.things.iter_mut().filter(|thing| thing.floor == 0 || thing.floor == floor) {
        thing.floor = floor - thing.floor;
    }
}

/// Gives the draft with a floor added, renamed or removed, if that was asked for. `first` is the first floor's name.
pub(super) fn show(ui: &mut Ui, draft: &Draft, first: &str, floor: &mut usize) -> Option<Draft> {
    let names = || [first].into_iter().chain(draft.floors.iter().map(|floor| &*floor.name));
    let mut changed = None;
    ui::section(ui, "Floors");
    ui.horizontal_wrapped(|ui| {
        for (index, name) in names().enumerate() {
            if ui::chip(ui, index == *floor, &printable(name)).clicked() {
                *floor = index;
            }
        }
        if ui.button("Add floor").clicked() {
            let name = (2..).map(|number| format!("floor-{number}")).find(|new| names().all(|name| name != new));
            let size = draft.ground.size();
            let is_edge =
                |at: Pos| at.x == 0 || at.y == 0 || at.x as u32 + 1 == size.width || at.y as u32 + 1 == size.height;
            let floors = &mut changed.insert(draft.clone()).floors;
            floors.push(Floor::new(name.unwrap_or_default(), Terrain::Tiles(BitGrid::from_fn(size, is_edge))));
            *floor = floors.len();
        }
    });
    let Some(index) = floor.checked_sub(1).filter(|_| changed.is_none()) else { return changed };
    ui.horizontal(|ui| {
        let mut name = draft.floors[index].name.clone();
        let field = ui.add(TextEdit::singleline(&mut name).desired_width(108.0)).accessible_name("Floor name");
        // A file cannot hold two floors of one name.
        if field.changed() && names().all(|taken| taken != name) {
            changed.insert(draft.clone()).floors[index].name = name;
        }
        if ui::wide(ui, true, Button::new("Remove floor")).clicked() {
            let draft = changed.insert(draft.clone());
            draft.floors.remove(index);
            draft.things.retain(|thing| thing.floor != *floor);
            draft.things.iter_mut().filter(|thing| thing.floor > *floor).for_each(|thing| thing.floor -= 1);
            *floor -= 1;
        }
    });
    changed
}
