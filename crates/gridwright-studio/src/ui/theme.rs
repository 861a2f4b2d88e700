//! Colours, type and spacing.

use eframe::egui::style::HandleShape;
use eframe::egui::{
    Color32, Context, CornerRadius, FontDefinitions, FontFamily, FontId, Frame, Margin, Stroke, Style, TextStyle,
    Theme, vec2,
};
use gridwright::game::Rgb;

pub(crate) const BACKDROP: Color32 = Color32::from_rgb(15, 16, 22);
pub(crate) const BAR: Color32 = Color32::from_rgb(21, 23, 31);
pub(crate) const PANEL: Color32 = Color32::from_rgb(27, 30, 40);
pub(crate) const RAISED: Color32 = Color32::from_rgb(43, 47, 62);
pub(crate) const HOVERED: Color32 = Color32::from_rgb(59, 65, 85);
pub(crate) const TEXT: Color32 = Color32::from_rgb(230, 233, 242);
pub(crate) const FAINT: Color32 = Color32::from_rgb(158, 165, 186);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(245, 190, 88);
pub(crate) const SELECTED: Color32 = Color32::from_rgb(104, 80, 38);
pub(crate) const GOOD: Color32 = Color32::from_rgb(112, 222, 150);
pub(crate) const WARNING: Color32 = Color32::from_rgb(255, 160, 84);
pub(crate) const BAD: Color32 = Color32::from_rgb(255, 122, 122);
pub(crate) const INFO: Color32 = Color32::from_rgb(122, 184, 255);

pub(crate) fn colour(Rgb(red, green, blue): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn panel() -> Frame {
    Frame::NONE.fill(PANEL).inner_margin(Margin::symmetric(14, 10))
}

pub(crate) fn bar() -> Frame {
    Frame::NONE.fill(BAR).inner_margin(Margin::symmetric(14, 7))
}

pub(crate) fn dialog() -> Frame {
    Frame::NONE.fill(PANEL).inner_margin(18).corner_radius(10).stroke(Stroke::new(1.0, HOVERED))
}

/// The art is drawn for a dark ground, so the window is dark whatever the desktop prefers.
pub(crate) fn apply(ctx: &Context) {
    // The library's texts have arrows, which only the monospaced font holds.
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Monospace].clone();
    fonts.families.entry(FontFamily::Proportional).or_default().extend(fallbacks);
    ctx.set_fonts(fonts);
    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, |style| {
        set_sizes(style);
        set_colours(style);
    });
}

fn set_sizes(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(14.0)),
        (TextStyle::Button, FontId::proportional(14.0)),
        (TextStyle::Heading, FontId::proportional(19.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]);
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(9.0, 3.0);
    style.spacing.interact_size = vec2(40.0, 24.0);
    style.spacing.slider_rail_height = 4.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;
}

fn set_colours(style: &mut Style) {
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, BACKDROP);
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.weak_text_color = Some(FAINT);
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 226, 166));
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, HOVERED),
        (&mut widgets.active, HOVERED),
        (&mut widgets.open, HOVERED),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        (widget.fg_stroke.color, widget.bg_stroke) = (TEXT, Stroke::NONE);
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(5), 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
}
