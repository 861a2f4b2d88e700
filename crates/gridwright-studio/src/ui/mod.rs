//! The look of the window, and the controls that its tabs share.

mod icon;
pub(crate) mod options;
pub(crate) mod theme;
mod timeline;

use eframe::egui::{
    Align, Button, Color32, Context, Frame, Label, Layout, Margin, Panel, Response, RichText, ScrollArea, Stroke, Ui,
    vec2,
};
pub(crate) use icon::Icon;
pub(crate) use timeline::Timeline;

/// The panel of controls at the left of each tab. `footer` stays in sight while `body` scrolls.
pub(crate) fn side_panel<S>(
    ui: &mut Ui,
    state: &mut S,
    body: impl FnOnce(&mut Ui, &mut S),
    footer: impl FnOnce(&mut Ui, &mut S),
) {
    Panel::left("controls").resizable(false).exact_size(252.0).frame(Frame::NONE.fill(theme::PANEL)).show(ui, |ui| {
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

pub(crate) fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).size(12.5).color(theme::FAINT)).wrap())
}

/// A message of the library's, whose excerpts and carets need letters of one width.
pub(crate) fn fault(ui: &mut Ui, message: &str) {
    ui.add(Label::new(RichText::new(message).monospace().color(theme::BAD)).wrap().selectable(true));
}

/// The button for what most people want next.
pub(crate) fn primary(label: &str) -> Button<'static> {
    Button::new(RichText::new(label).color(theme::BACKDROP)).fill(theme::ACCENT)
}

/// A button as wide as its panel.
pub(crate) fn wide(ui: &mut Ui, enabled: bool, button: Button) -> Response {
    ui.add_enabled_ui(enabled, |ui| ui.add_sized(vec2(ui.available_width(), 28.0), button)).inner
}

/// A button that takes the rest of its row.
pub(crate) fn wide_as_row(ui: &mut Ui, enabled: bool, button: Button) -> Response {
    ui.add_enabled_ui(enabled, |ui| ui.add_sized(vec2(ui.available_width(), 24.0), button)).inner
}

/// One of a row of choices.
pub(crate) fn chip(ui: &mut Ui, selected: bool, label: &str) -> Response {
    ui.add(Button::new(label).selected(selected))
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
            let wish = buttons(ui);
            let headline = Label::new(RichText::new(headline).heading().color(colour)).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(headline));
            wish
        };
        let wish = ui.horizontal(|ui| from_right(ui, row)).inner;
        ui.add(Label::new(detail).truncate());
        wish
    })
}

/// Whether bare keys are the canvas's, and not those of a text field, a menu or a dialog.
pub(crate) fn keys_are_free(window: &Context) -> bool {
    !window.text_edit_focused() && !window.any_popup_open() && !is_dialog_open(window)
}

pub(crate) fn is_dialog_open(window: &Context) -> bool {
    window.memory(|memory| memory.top_modal_layer().is_some())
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
