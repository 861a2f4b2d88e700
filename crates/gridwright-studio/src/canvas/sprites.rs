//! Single sprites, for palettes and for pieces on the move.

use std::collections::HashMap;

use eframe::egui::{Color32, ColorImage, Painter, Rect, TextureHandle};
use gridwright::game::Sprite;
use gridwright_formats::render::pixels;

use super::chunks::{SHARP, WHOLE};
use super::skin::skin;

#[derive(Default)]
pub(crate) struct Sprites {
    textures: HashMap<Sprite, TextureHandle>,
}

impl Sprites {
    pub(crate) fn paint(&mut self, painter: &Painter, sprite: &Sprite, rect: Rect, opacity: f32) {
        let texture = self.textures.entry(sprite.clone()).or_insert_with(|| {
            let own = skin(painter.ctx()).and_then(|skin| skin.sprite_image(sprite));
            let pixels::Image { width, height, rgba } = own.unwrap_or_else(|| pixels::sprite_image(sprite));
            let image = ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &rgba);
            painter.ctx().load_texture("sprite", image, SHARP)
        });
        painter.image(texture.id(), rect, WHOLE, Color32::WHITE.gamma_multiply(opacity));
    }
}
