//! A page of levels as cards, filled in as each is made.

use std::sync::mpsc::{Receiver, channel};

use eframe::egui::{
    Align2, Context, CursorIcon, FontId, Rect, Response, Role, ScrollArea, Sense, Spinner, Stroke, StrokeKind, Ui,
    UiBuilder, Vec2, WidgetInfo, vec2,
};
use gridwright::games::registry;
use gridwright::{Control, Result};
use gridwright_core::error::printable;
use gridwright_core::{Level, Recipe};
use gridwright_formats::render::pixels;
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::canvas::{Picture, View};
use crate::ui::{self, theme};
use crate::worker::Worker;

const GAP: f32 = 12.0;
const MIN_CARD_WIDTH: f32 = 220.0;
const CAPTION_HEIGHT: f32 = 32.0;
/// On a map of more cells than this the pieces are too small to tell the level by, so its route is drawn too.
const MAX_CELLS_WITHOUT_ROUTE: u64 = 900;

/// Where a card's level comes from.
pub(super) enum CardSource {
    Fresh(Recipe),
    BuiltIn(&'static str),
}

struct Made {
    level: Level,
    par: String,
    picture: Picture,
}

struct Card {
    title: String,
    made: Option<Result<Made>>,
}

pub(super) struct Gallery {
    cards: Vec<Card>,
    maker: Worker<()>,
    results: Receiver<(usize, Result<Made>)>,
}

impl Gallery {
    pub(super) fn new(ctx: &Context) -> Self {
        Self { cards: Vec::new(), maker: Worker::new(ctx), results: channel().1 }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.cards.iter().any(|card| card.made.is_none())
    }

    /// Drops the cards, and any work on them, for new ones with these titles.
    pub(super) fn load(&mut self, ctx: &Context, sources: Vec<(String, CardSource)>) {
        let (titles, sources): (Vec<_>, Vec<_>) = sources.into_iter().unzip();
        let ((sender, results), ctx) = (channel(), ctx.clone());
        (self.cards, self.results) = (titles.into_iter().map(|title| Card { title, made: None }).collect(), results);
        self.maker.submit(move |control| {
            let wanted = sources.into_iter().enumerate().take_while(|_| !control.is_stopped());
            wanted.par_bridge().for_each(|(index, source)| {
                let _ = sender.send((index, make(source, &control.for_subtask())));
                ctx.request_repaint();
            });
            Ok(())
        });
    }

    fn poll(&mut self) {
        let ended = self.maker.poll();
        for (index, made) in self.results.try_iter() {
            self.cards[index].made = Some(made);
        }
        if let Some(Err(error)) = ended {
            self.cards
                .iter_mut()
                .filter(|card| card.made.is_none())
                .for_each(|card| card.made = Some(Err(error.clone())));
        }
    }

    /// Returns the card that was clicked, by its place and its level.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<(usize, Level)> {
        self.poll();
        let (room, mut clicked) = (ui.available_size(), None);
        let columns = (((room.x + GAP) / (MIN_CARD_WIDTH + GAP)) as usize).clamp(1, 4);
        let width = ((room.x + GAP) / columns as f32 - GAP).floor();
        let size = vec2(width, ((room.y + GAP) / 3.0 - GAP).floor().max(170.0));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            for (row, cards) in self.cards.chunks_mut(columns).enumerate() {
                ui.horizontal(|ui| {
                    for (column, card) in cards.iter_mut().enumerate() {
                        if let (true, Some(Ok(made))) = (card.show(ui, size).clicked(), &card.made) {
                            clicked = Some((row * columns + column, made.level.clone()));
                        }
                    }
                });
            }
        });
        clicked
    }
}

fn make(source: CardSource, control: &Control) -> Result<Made> {
    let (level, is_optimal) = match source {
        CardSource::Fresh(recipe) => recipe.plan(&registry())?.make(control).map(|made| (made.level, made.optimal))?,
        CardSource::BuiltIn(text) => (gridwright::Level::from_toml(text)?.into(), true),
    };
    let moves = level.solution().unwrap_or_default();
    let score = level.stored_report().and_then(|report| report.ok()?.score);
    let par = format!("par {}{}", moves.len(), if is_optimal { "" } else { ", unproved" });
    let par = score.map_or_else(|| par.clone(), |score| format!("score {score} · {par}"));
    let mut scene = level.scene();
    if scene.ground.size().area() > MAX_CELLS_WITHOUT_ROUTE {
        scene = level.route_scene(moves, false);
    }
    Ok(Made { picture: Picture::new(scene), level, par })
}

impl Card {
    fn show(&mut self, ui: &mut Ui, size: Vec2) -> Response {
        let made = self.made.as_ref().and_then(|made| made.as_ref().ok());
        let (rect, response) =
            ui.allocate_exact_size(size, if made.is_some() { Sense::click() } else { Sense::hover() });
        let (above, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        let title = made.and_then(|made| made.level.name()).map_or_else(|| self.title.clone(), printable);
        let (painter, font) = (ui.painter_at(rect), FontId::proportional(14.0));
        painter.rect_filled(rect, 8, theme::PANEL);
        let mut title_room = caption;
        let is_made = made.is_some();
        match &mut self.made {
            Some(Ok(Made { level, par, picture })) => {
                painter.rect_filled(above.shrink(4.0), 5, theme::colour(pixels::background(level.kind().about.look)));
                picture.paint(&painter, &View::of_all(picture.scene(), above.shrink(8.0)));
                let at = caption.right_center() - vec2(10.0, 2.0);
                title_room.max.x =
                    painter.text(at, Align2::RIGHT_CENTER, &par, font.clone(), theme::ACCENT).left() - 6.0;
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{title}, {par}")));
            }
            Some(Err(error)) => {
                let mut ui = ui.new_child(UiBuilder::new().max_rect(above.shrink(10.0)).layout(Default::default()));
                ui.shrink_clip_rect(above);
                ui::text(&mut ui, error.to_string(), 12.5, theme::WARNING);
            }
            None => Spinner::new()
                .color(theme::FAINT)
                .paint_at(ui, Rect::from_center_size(above.center(), Vec2::splat(22.0))),
        }
        let at = caption.left_center() + vec2(10.0, -2.0);
        painter.with_clip_rect(title_room).text(at, Align2::LEFT_CENTER, title, font, theme::TEXT);
        if is_made && (response.hovered() || response.has_focus()) {
            painter.rect_stroke(rect, 8, Stroke::new(1.5, theme::ACCENT), StrokeKind::Inside);
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        response
    }
}
