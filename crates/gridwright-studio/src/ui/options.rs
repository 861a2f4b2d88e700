//! Controls built from the library's descriptions of options, the same ones that give the command line its flags.
//!
//! An option that stands at its default is left out of the [`Options`], which keeps copied commands short.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use eframe::egui::{Button, DragValue, Slider, SliderClamping, TextEdit, Ui, vec2};
use gridwright::grid::Size;
use gridwright::make::{OptionKind, OptionSpec};
use gridwright_core::options::Options;

use super::icon::Icon;
use super::theme;
use super::widgets::{chip, from_right, title};

/// The largest whole number that a number field holds exactly.
const MAX_EXACT: i64 = 1 << 53;

pub(crate) fn options(ui: &mut Ui, specs: &[OptionSpec], values: &mut Options) {
    for spec in specs {
        let typed = values.get(spec.name).map(String::as_str);
        match ui.push_id(spec.name, |ui| option(ui, spec, typed)).inner {
            Some(value) => values.insert(spec.name.to_owned(), value),
            None => values.remove(spec.name),
        };
    }
}

fn option(ui: &mut Ui, spec: &OptionSpec, typed: Option<&str>) -> Option<String> {
    let (name, help) = (title(spec.name), spec.help);
    let given = typed.and_then(|text| text.parse::<f64>().ok());
    match spec.kind {
        OptionKind::Integer { min, max, usual_max, default } => {
            let range = min as f64..=max.min(MAX_EXACT) as f64;
            let number = Number { name: &name, help, range, usual_max: usual_max as f64, is_percent: false };
            let default = default.map(|default| default as f64);
            let value = number.show(ui, given.or(default), default.is_none());
            value.filter(|_| value != default).map(|value| value.to_string())
        }
        OptionKind::Percent { default } => {
            let number = Number { name: &name, help, range: 0.0..=100.0, usual_max: 100.0, is_percent: true };
            let value = number.show(ui, given.or(Some(default)), false);
            value.filter(|&value| value != default).map(|value| value.to_string())
        }
        OptionKind::Flag => {
            let mut is_on = typed.is_some();
            ui.checkbox(&mut is_on, name).on_hover_text(help);
            is_on.then(|| "true".to_owned())
        }
        OptionKind::Choice { choices, default } => {
            let mut chosen = typed.or(default);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().button_padding.x = 6.0;
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.label(name).on_hover_text(help);
                let absent = default.is_none().then_some(None);
                for choice in absent.into_iter().chain(choices.iter().copied().map(Some)) {
                    if chip(ui, chosen == choice, choice.unwrap_or("unset")).on_hover_text(help).clicked() {
                        chosen = choice;
                    }
                }
            });
            chosen.filter(|_| chosen != default).map(str::to_owned)
        }
        OptionKind::Point => {
            let mut point = typed.and_then(parse_point);
            point_fields(ui, &name, help, &mut point);
            point.map(|[x, y]| format!("{x},{y}"))
        }
        OptionKind::Text { form } => {
            let mut text = typed.unwrap_or_default().to_owned();
            ui.label(&name).on_hover_text(help);
            ui.add(TextEdit::singleline(&mut text).hint_text(form).desired_width(f32::INFINITY)).accessible_name(name);
            Some(text).filter(|text| !text.trim().is_empty())
        }
        _ => typed.map(str::to_owned),
    }
}

fn parse_point(text: &str) -> Option<[i64; 2]> {
    let (x, y) = text.split_once(',')?;
    Some([x.parse().ok()?, y.parse().ok()?])
}

/// A switch for a point that may be absent, and its two number fields.
pub(crate) fn point_fields(ui: &mut Ui, name: &str, help: &str, point: &mut Option<[i64; 2]>) {
    let mut is_on = point.is_some();
    if ui.checkbox(&mut is_on, name).on_hover_text(help).changed() {
        *point = is_on.then_some([0, 0]);
    }
    if let Some(point) = point {
        ui.horizontal(|ui| {
            for (axis, value) in ["X", "Y"].into_iter().zip(point) {
                ui.label(axis);
                let field = DragValue::new(value).range(-MAX_EXACT..=MAX_EXACT).min_size(vec2(80.0, 22.0));
                ui.add(field).accessible_name(format!("{name} {axis}"));
            }
        });
    }
}

/// A slider over the usual values, with a number field that reaches the rest.
struct Number<'a> {
    name: &'a str,
    help: &'a str,
    range: RangeInclusive<f64>,
    usual_max: f64,
    is_percent: bool,
}

impl Number<'_> {
    /// `None` is a value left to the library, which only a number that `may_be_absent` can go back to.
    fn show(&self, ui: &mut Ui, value: Option<f64>, may_be_absent: bool) -> Option<f64> {
        let (min, mut result) = (*self.range.start(), value);
        let mut number = value.unwrap_or(min);
        let rounded = |number: f64| if self.is_percent { (number * 10.0).round() / 10.0 } else { number.round() };
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().interact_size.y = 20.0;
            ui.spacing_mut().button_padding.y = 1.0;
            ui.horizontal(|ui| {
                ui.label(self.name).on_hover_text(self.help);
                from_right(ui, |ui| {
                    let field = DragValue::new(&mut number).range(self.range.clone()).min_size(vec2(62.0, 20.0));
                    let field = match (value, self.is_percent) {
                        (None, _) => field.custom_formatter(|_, _| "auto".to_owned()),
                        (_, true) => field.fixed_decimals(1).suffix("%"),
                        (_, false) => field.fixed_decimals(0),
                    };
                    let field =
                        field.speed((self.usual_max - min).clamp(10.0, 200.0) / 200.0).update_while_editing(false);
                    if ui.add(field).accessible_name(self.name).changed() {
                        result = Some(rounded(number));
                    }
                    let name = format!("Make {} automatic", self.name.to_lowercase());
                    let bare = Button::new("").frame(false).min_size(vec2(18.0, 18.0));
                    if may_be_absent
                        && value.is_some()
                        && Icon::Reset.show(ui, true, &name, bare).on_hover_text(&name).clicked()
                    {
                        result = None;
                    }
                });
            });
            ui.spacing_mut().interact_size.y = 14.0;
            ui.spacing_mut().slider_width = ui.available_width();
            ui.visuals_mut().selection.bg_fill = theme::ACCENT;
            let slider = Slider::new(&mut number, min..=self.usual_max).clamping(SliderClamping::Edits);
            let slider = if self.is_percent { slider.step_by(0.1) } else { slider.integer() };
            let slider = slider.show_value(false).logarithmic(self.usual_max - min > 150.0).smart_aim(false);
            if ui.add(slider).accessible_name(format!("{} slider", self.name)).changed() {
                result = Some(rounded(number));
            }
        });
        result
    }
}

/// Sliders that run to `slider_max`, with number fields that reach `max`.
pub(crate) fn size(ui: &mut Ui, size: &mut Size, slider_max: u32, max: Size) {
    for (name, help, side, max) in [
        ("Width", "The number of columns", &mut size.width, max.width),
        ("Height", "The number of rows", &mut size.height, max.height),
    ] {
        let number =
            Number { name, help, range: 1.0..=max.into(), usual_max: slider_max.min(max).into(), is_percent: false };
        *side = number.show(ui, Some((*side).into()), false).map_or(*side, |side| side as u32);
    }
}

/// A seed's field. It is text, because a number field cannot hold all 64 bits.
pub(crate) struct SeedField {
    typed: String,
    shown: i64,
}

impl SeedField {
    pub(crate) fn new(seed: i64) -> Self {
        Self { typed: seed.to_string(), shown: seed }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, seed: &mut i64) {
        if self.shown != *seed {
            *self = Self::new(*seed);
        }
        ui.horizontal(|ui| {
            ui.label("Seed");
            from_right(ui, |ui| {
                if Icon::Dice.button(ui, true, "Roll a new seed").clicked() {
                    *self = Self::new((RandomState::new().hash_one(*seed) % 1_000_000) as i64);
                }
                let colour = if self.typed.trim().parse::<i64>().is_ok() { theme::TEXT } else { theme::BAD };
                let field = TextEdit::singleline(&mut self.typed).desired_width(130.0).text_color(colour);
                let response = ui.add(field.margin(vec2(6.0, 4.0))).accessible_name("Seed");
                self.shown = self.typed.trim().parse().unwrap_or(self.shown);
                if response.on_hover_text("Any whole number that fits in 64 bits").lost_focus() {
                    *self = Self::new(self.shown);
                }
            });
        });
        *seed = self.shown;
    }
}
