//! Forms for the keys of one thing, and for those of the level.

use eframe::egui::{Button, ComboBox, Grid, TextEdit, Ui};
use gridwright::edit::{Draft, Forms, Input, Key, Table, Value};
use gridwright::grid::Pos;

use crate::ui::{self, Icon};

const FIELD_WIDTH: f32 = 156.0;

/// What the Inspect tool has picked.
#[derive(Default)]
pub(super) struct Inspector {
    /// A floor and a cell.
    pub(super) place: Option<(usize, Pos)>,
    /// Which of the things there, from the top.
    depth: usize,
    /// Whether a change leaves the like things as they are.
    is_for_one: bool,
}

impl Inspector {
    pub(super) fn select(&mut self, floor: usize, at: Pos) {
        *self = Self { place: Some((floor, at)), ..Self::default() };
    }

    /// Gives the changed draft, if anything was changed.
    pub(super) fn show(&mut self, ui: &mut Ui, forms: Forms, draft: &Draft) -> Option<Draft> {
        let is_here = |index: &usize| {
            let thing = &draft.things[*index];
            thing.kind == forms.kind && thing.cells().any(|at| self.place == Some((thing.floor, at)))
        };
        let here = Vec::from_iter((0..draft.things.len()).rev().filter(is_here));
        let Some(&index) = here.get(self.depth).or(here.first()) else {
            ui::section(ui, "Level");
            let properties = show_keys(ui, forms.level, &draft.properties);
            ui::note(ui, "Click one of your own things to edit its keys. The built-in signs have none.");
            return properties.map(|properties| draft.clone().filled(draft.things.clone(), properties, None));
        };
        let thing = &draft.things[index];
        ui::section(ui, &format!("Thing at {}", thing.at));
        if here.len() > 1 {
            let name = |&index: &usize| draft.things[index].properties.text("name").unwrap_or("thing").to_owned();
            self.depth = ui::chips(ui, self.depth, here.iter().map(name)).unwrap_or(self.depth);
        }
        let is_alike = |other: usize| {
            (&draft.things[other].kind, &draft.things[other].properties) == (&thing.kind, &thing.properties)
        };
        let others = (0..draft.things.len()).filter(|&other| is_alike(other)).count() - 1;
        if others > 0 {
            ui.checkbox(&mut self.is_for_one, format!("Change only this one, of {}", others + 1));
        }
        let keys = show_keys(ui, forms.thing, &thing.properties)?;
        let mut changed = draft.clone();
        for other in (0..draft.things.len()).filter(|&other| other == index || (!self.is_for_one && is_alike(other))) {
            changed.things[other].properties = keys.clone();
        }
        Some(changed)
    }
}

fn text_of(value: Option<&Value>) -> String {
    match value {
        Some(Value::Text(text) | Value::Other(text)) => text.clone(),
        Some(Value::Integer(number)) => number.to_string(),
        Some(Value::Flag(flag)) => flag.to_string(),
        _ => String::new(),
    }
}

/// Gives the changed table, with the form's keys in their order, if anything was changed.
fn show_keys(ui: &mut Ui, keys: &[Key], table: &Table) -> Option<Table> {
    let mut change = None;
    Grid::new("keys").num_columns(2).spacing([8.0, 4.0]).show(ui, |ui| {
        for key in keys.iter().filter(|key| !matches!(key.input, Input::Rows(_))) {
            ui.label(key.name).on_hover_text(key.help);
            change = show_value(ui, key, table.get(key.name)).map(|value| (key.name, value)).or(change.take());
            ui.end_row();
        }
    });
    for key in keys {
        let Input::Rows(columns) = key.input else { continue };
        let rows = if let Some(Value::Table(rows)) = table.get(key.name) { rows } else { &Table::new() };
        let rows = show_rows(ui, key, columns, rows);
        change = rows.map(|rows| (key.name, (!rows.is_empty()).then(|| rows.into()))).or(change);
    }
    let ((name, value), mut rest, mut changed) = (change?, table.clone(), Table::new());
    for key in keys {
        let old = rest.remove(key.name);
        if key.name == name { value.clone() } else { old }.into_iter().for_each(|value| changed.push(key.name, value));
    }
    changed.append(rest);
    Some(changed)
}

/// Gives the new value if it was changed, which is `None` for a key that is left out.
fn show_value(ui: &mut Ui, key: &Key, value: Option<&Value>) -> Option<Option<Value>> {
    let mut text = text_of(value);
    let mut choose = |ui: &mut Ui, choices: &[&str]| {
        let label = |choice: &str| if choice.is_empty() { "by default".to_owned() } else { choice.to_owned() };
        let list = ComboBox::from_id_salt(key.name).width(FIELD_WIDTH).selected_text(label(&text));
        let shown = list.show_ui(ui, |ui| {
            let mut is_picked = |it: &&str| ui.selectable_value(&mut text, (*it).to_owned(), label(it)).clicked();
            [""].iter().chain(choices).filter(|it| is_picked(it)).count() > 0
        });
        shown.response.accessible_name(key.name).on_hover_text(key.help);
        shown.inner == Some(true)
    };
    match key.input {
        Input::Flag => {
            let mut is_set = value == Some(&Value::Flag(true));
            let response = ui.checkbox(&mut is_set, "").accessible_name(key.name).on_hover_text(key.help);
            response.changed().then(|| is_set.then_some(Value::Flag(true)))
        }
        Input::OptionalFlag => choose(ui, &["true", "false"]).then(|| text.parse().ok().map(Value::Flag)),
        Input::Choice(choices) => choose(ui, choices).then(|| (!text.is_empty()).then(|| text.into())),
        _ => {
            let response = ui.add(TextEdit::singleline(&mut text).desired_width(FIELD_WIDTH));
            let is_changed = response.accessible_name(key.name).on_hover_text(key.help).changed();
            is_changed.then(|| (!text.is_empty()).then(|| text.into()))
        }
    }
}

fn show_rows(ui: &mut Ui, key: &Key, columns: &[&str], rows: &Table) -> Option<Table> {
    let (mut edited, blank) = (Table::new(), Table::new());
    ui::section(ui, key.name);
    for (number, (name, row)) in (1..).zip(rows.iter()) {
        let (mut new_name, mut row) = (name.to_owned(), if let Value::Table(row) = row { row } else { &blank }.clone());
        let field = |ui: &mut Ui, text: &mut String, what: &str, width: f32| {
            let field = TextEdit::singleline(text).hint_text(what).desired_width(width);
            ui.add(field).accessible_name(format!("{what} {number}")).on_hover_text(what).changed()
        };
        let is_removed = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            field(ui, &mut new_name, "name", 84.0);
            for &column in columns {
                let mut text = text_of(row.get(column));
                match (field(ui, &mut text, column, 44.0), text.parse::<u32>()) {
                    (true, Ok(number)) => row.set(column, number),
                    (true, Err(_)) if text.is_empty() => _ = row.remove(column),
                    _ => {}
                }
            }
            Icon::Reset.button(ui, true, &format!("Remove {name}")).clicked()
        });
        if !is_removed.inner {
            edited.push(if rows.get(&new_name).is_some() { name.to_owned() } else { new_name }, row);
        }
    }
    if ui::wide(ui, true, Button::new(format!("Add to the {}", key.name))).on_hover_text(key.help).clicked() {
        let name = (1..).map(|number| format!("item-{number}")).find(|name| rows.get(name).is_none());
        edited.push(name.unwrap_or_default(), Table::new());
    }
    (edited != *rows).then_some(edited)
}
