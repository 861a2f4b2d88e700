//! The developer's tile set, which every map in the window is drawn with.

use std::sync::Arc;

use eframe::egui::{Context, Id};
use gridwright_formats::editors::Skin;

/// Draws maps in this art from now on. Call it before the first frame.
pub fn set_skin(ctx: &Context, skin: Skin) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, Arc::new(skin)));
}

pub(super) fn skin(ctx: &Context) -> Option<Arc<Skin>> {
    ctx.data(|data| data.get_temp(Id::NULL))
}
