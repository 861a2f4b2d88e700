//! Icons, drawn as lines so that they need no font and stay sharp at any scale.

use eframe::egui::{Button, Color32, Painter, Pos2, Response, Role, Shape, Stroke, Ui, WidgetInfo, vec2};

#[derive(Clone, Copy)]
pub(crate) enum Icon {
    Brush,
    Rectangle,
    Fill,
    Eraser,
    Link,
    Inspect,
    Undo,
    Redo,
    Dice,
    Reset,
    First,
    Back,
    Play,
    Pause,
    Forward,
    Last,
}

/// Points on a 16x16 board.
type Path = &'static [(i8, i8)];

impl Icon {
    /// Its open lines, its filled convex shapes, and its dots.
    fn drawing(self) -> (&'static [Path], &'static [Path], Path) {
        const BOX: Path = &[(8, 2), (14, 2), (14, 14), (2, 14), (2, 2), (8, 2)];
        match self {
            Self::Brush => (&[&[(3, 10), (11, 2), (14, 5), (6, 13)]], &[&[(3, 10), (6, 13), (1, 15)]], &[]),
            Self::Rectangle => (&[BOX], &[], &[]),
            Self::Fill => (&[&[(5, 1), (12, 8), (7, 13), (1, 8), (7, 3)]], &[&[(1, 8), (12, 8), (7, 13)]], &[(14, 13)]),
            Self::Eraser => (&[&[(14, 14), (5, 14), (1, 10), (9, 2), (15, 8), (9, 14)], &[(5, 6), (11, 12)]], &[], &[]),
            Self::Link => (
                &[&[(4, 12), (12, 4)]],
                &[&[(1, 10), (6, 10), (6, 15), (1, 15)], &[(10, 1), (15, 1), (15, 6), (10, 6)]],
                &[],
            ),
            Self::Inspect => (&[&[(8, 9), (11, 15)]], &[&[(3, 1), (13, 9), (3, 13)]], &[]),
            Self::Undo => {
                (&[&[(6, 2), (2, 6), (6, 10)], &[(2, 6), (11, 6), (14, 8), (14, 12), (11, 14), (7, 14)]], &[], &[])
            }
            Self::Redo => {
                (&[&[(10, 2), (14, 6), (10, 10)], &[(14, 6), (5, 6), (2, 8), (2, 12), (5, 14), (9, 14)]], &[], &[])
            }
            Self::Dice => (&[BOX], &[], &[(5, 5), (11, 5), (8, 8), (5, 11), (11, 11)]),
            Self::Reset => (&[&[(5, 5), (11, 11)], &[(11, 5), (5, 11)]], &[], &[]),
            Self::First => (&[&[(4, 3), (4, 13)], &[(12, 3), (7, 8), (12, 13)]], &[], &[]),
            Self::Back => (&[&[(10, 3), (5, 8), (10, 13)]], &[], &[]),
            Self::Play => (&[], &[&[(4, 2), (14, 8), (4, 14)]], &[]),
            Self::Pause => (&[], &[&[(3, 3), (7, 3), (7, 13), (3, 13)], &[(9, 3), (13, 3), (13, 13), (9, 13)]], &[]),
            Self::Forward => (&[&[(6, 3), (11, 8), (6, 13)]], &[], &[]),
            Self::Last => (&[&[(12, 3), (12, 13)], &[(4, 3), (9, 8), (4, 13)]], &[], &[]),
        }
    }

    fn paint(self, painter: &Painter, centre: Pos2, colour: Color32) {
        let place = |&(x, y): &(i8, i8)| centre + vec2(f32::from(x - 8), f32::from(y - 8));
        let (lines, shapes, dots) = self.drawing();
        painter
            .extend(lines.iter().map(|line| Shape::line(line.iter().map(place).collect(), Stroke::new(1.5, colour))));
        painter.extend(
            shapes.iter().map(|shape| Shape::convex_polygon(shape.iter().map(place).collect(), colour, Stroke::NONE)),
        );
        painter.extend(dots.iter().map(|dot| Shape::circle_filled(place(dot), 1.3, colour)));
    }

    /// A button that shows this icon, with `name` as its tooltip and for screen readers.
    pub(crate) fn button(self, ui: &mut Ui, enabled: bool, name: &str) -> Response {
        self.show(ui, enabled, name, Button::new("").min_size(vec2(28.0, 24.0))).on_hover_text(name)
    }

    /// As [`Icon::button`], on a button of the caller's and with no tooltip.
    pub(crate) fn show(self, ui: &mut Ui, enabled: bool, name: &str, button: Button) -> Response {
        let response = ui.add_enabled(enabled, button);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, response.enabled(), name));
        let colour = super::theme::TEXT.gamma_multiply(if enabled { 1.0 } else { 0.3 });
        self.paint(ui.painter(), response.rect.center(), colour);
        response
    }
}
