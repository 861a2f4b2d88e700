//! Small controls and layouts in the studio's style.

use std::path::Path;

use eframe::egui::{
    Align, Button, Color32, Context, Frame, Id, Label, Layout, Margin, Modal, Panel, Response, RichText, ScrollArea,
    Stroke, Ui, vec2,
};
use gridwright_core::error::printable;

use super::theme;

pub(crate) const SIDE_PANEL_WIDTH: f32 = 252.0;

/// The panel of controls at the left of each tab. `footer` stays in sight while `body` scrolls.
pub(crate) fn side_panel<S>(
    ui: &mut Ui,
    state: &mut S,
    body: impl FnOnce(&mut Ui, &mut S),
    footer: impl FnOnce(&mut Ui, &mut S),
) {
    let panel = Panel::left("controls").resizable(false).exact_size(SIDE_PANEL_WIDTH);
    panel.frame(Frame::NONE.fill(theme::PANEL)).show(ui, |ui| {
        Panel::bottom("footer").frame(theme::panel()).show(ui, |ui| footer(ui, state));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::NONE.inner_margin(Margin::symmetric(14, 4)).show(ui, |ui| body(ui, state));
        });
    });
}

pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(9.0);
    ui.label(RichText::new(title.to_uppercase()).size(11.0).extra_letter_spacing(1.2).color(theme::FAINT));
}

/// A paragraph that wraps.
pub(crate) fn text(ui: &mut Ui, text: impl Into<String>, size: f32, colour: Color32) {
    ui.add(Label::new(RichText::new(text).size(size).color(colour)).wrap());
}

pub(crate) fn note(ui: &mut Ui, note: impl Into<String>) {
    text(ui, note, 12.5, theme::FAINT);
}

/// One of the library's errors. Its excerpts and carets need a monospaced font.
pub(crate) fn error(ui: &mut Ui, message: &str) {
    ui.add(Label::new(RichText::new(message).monospace().color(theme::BAD)).wrap().selectable(true));
}

/// The button for what most people want next.
pub(crate) fn primary(label: &str) -> Button<'static> {
    Button::new(RichText::new(label).color(theme::BACKDROP)).fill(theme::ACCENT)
}

/// A button that takes the rest of its row.
pub(crate) fn wide(ui: &mut Ui, enabled: bool, button: Button) -> Response {
    ui.add_enabled_ui(enabled, |ui| ui.add_sized(vec2(ui.available_width(), 24.0), button)).inner
}

/// One of a row of choices.
pub(crate) fn chip(ui: &mut Ui, selected: bool, label: &str) -> Response {
    ui.add(Button::new(label).selected(selected))
}

/// A row of choices that wraps. Returns the index of the one clicked.
pub(crate) fn chips(ui: &mut Ui, selected: usize, labels: impl IntoIterator<Item = String>) -> Option<usize> {
    let is_clicked = |ui: &mut Ui, index, label: String| chip(ui, index == selected, &label).clicked().then_some(index);
    ui.horizontal_wrapped(|ui| (0..).zip(labels).filter_map(|(index, label)| is_clicked(ui, index, label)).last()).inner
}

/// A row whose contents are laid out from its right end.
pub(crate) fn from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// A box that stands out in `colour`.
pub(crate) fn callout<R>(ui: &mut Ui, colour: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::NONE.fill(theme::PANEL.lerp_to_gamma(colour, 0.12)).inner_margin(10).corner_radius(6);
    let shown = frame.stroke(Stroke::new(1.0, theme::PANEL.lerp_to_gamma(colour, 0.4))).show(ui, |ui| {
        ui.take_available_width();
        contents(ui)
    });
    shown.inner
}

/// A headline with `buttons` beside it, over one line of detail. Its height never changes, or the map would shift.
pub(crate) fn banner<R>(
    ui: &mut Ui,
    colour: Color32,
    headline: &str,
    detail: &str,
    buttons: impl FnOnce(&mut Ui) -> R,
) -> R {
    callout(ui, colour, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let row = |ui: &mut Ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = theme::PANEL.lerp_to_gamma(colour, 0.3);
            ui.visuals_mut().widgets.hovered.weak_bg_fill = theme::PANEL.lerp_to_gamma(colour, 0.42);
            let clicked = buttons(ui);
            let headline = Label::new(RichText::new(headline).heading().color(colour)).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(headline));
            clicked
        };
        let clicked = ui.horizontal(|ui| from_right(ui, row)).inner;
        ui.add(Label::new(detail).truncate());
        clicked
    })
}

pub(crate) enum Answer {
    Dismissed,
    Picked(usize),
}

/// A modal dialog: `body`, which may pick an answer itself, over buttons for `choices`, the main one first.
pub(crate) fn dialog(
    ctx: &Context,
    (heading, width): (&str, f32),
    choices: &[&str],
    dismiss: &str,
    body: impl FnOnce(&mut Ui) -> Option<usize>,
) -> Option<Answer> {
    let shown = Modal::new(Id::unique(heading)).frame(theme::dialog()).show(ctx, |ui| {
        ui.set_width(width);
        ui.heading(heading);
        let mut answer = body(ui).map(Answer::Picked);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                for (index, choice) in choices.iter().enumerate() {
                    if ui.add(if index == 0 { primary(choice) } else { Button::new(*choice) }).clicked() {
                        answer = Some(Answer::Picked(index));
                    }
                }
                if ui.button(dismiss).clicked() {
                    answer = Some(Answer::Dismissed);
                }
            });
        });
        answer
    });
    let is_dismissed = shown.should_close();
    shown.inner.or(is_dismissed.then_some(Answer::Dismissed))
}

/// Whether unmodified keys go to the canvas, and not to a text field, a menu or a dialog.
pub(crate) fn keys_are_free(ctx: &Context) -> bool {
    !ctx.text_edit_focused() && !ctx.any_popup_open() && !is_dialog_open(ctx)
}

pub(crate) fn is_dialog_open(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.top_modal_layer().is_some())
}

/// The last part of a path, safe to display.
pub(crate) fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

/// `small-keys` as "Small keys".
pub(crate) fn title(name: &str) -> String {
    sentence(&name.replace('-', " "))
}

/// The text with a capital letter at its start.
pub(crate) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
