//! A scene as a PNG in indexed colour, drawn and compressed a band at a time.

use std::io::{self, Write};

use gridwright_core::Control;
use gridwright_core::game::Scene;
use gridwright_core::grid::Size;

use super::{extend_widened, scale_for, scaled};
use crate::Scale;
use crate::render::pixels::{Canvas, Drawing, Palette, Rect, SkinnedDrawing, TILE};

/// The longest side of a PNG, in pixels.
const MAX_PNG_SIDE: u32 = 1 << 20;
/// The most pixels in a PNG: those of 4096x4096 tiles.
const MAX_PNG_PIXELS: u64 = 1 << 32;
/// About this many pixels are drawn at once, so that they stay in the cache.
const BAND_PIXELS: u32 = 1 << 18;

/// Writes a picture of a scene. With no scale, a small one is enlarged enough to read.
pub(crate) fn write_png(scene: &Scene, scale: Option<Scale>, out: &mut dyn Write, control: &Control) -> io::Result<()> {
    let mut drawing = Drawing::all_floors(scene);
    let Rect { width, height, .. } = drawing.rect();
    let caption = scene.caption.as_ref().map(|text| drawing.whole_caption(text, width));
    let whole = Size::new(width, height + caption.as_ref().map_or(0, |strip| strip.window.height));
    let scale = scale_for(whole, scale);
    let size = scaled(whole, scale, MAX_PNG_SIDE, MAX_PNG_PIXELS)?;
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(drawing.palette().to_bytes());
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 16)?;
    let (band_height, mut widened) = ((BAND_PIXELS / width).max(1).next_multiple_of(TILE), Vec::new());
    let band = |top: u32| drawing.canvas(Rect::new(0, top as i32, width, band_height.min(height - top)));
    for band in (0..height).step_by(band_height as usize).map(band).chain(caption) {
        control.checkpoint()?;
        for row in band.rows() {
            widened.clear();
            extend_widened(&mut widened, row, scale.x);
            (0..scale.y).try_for_each(|_| rows.write_all(&widened))?;
        }
    }
    rows.finish()?;
    Ok(writer.finish()?)
}

/// The same in a developer's art, which needs full colour.
pub(crate) fn write_skinned_png(
    drawing: &SkinnedDrawing,
    scale: Option<Scale>,
    out: &mut dyn Write,
    control: &Control,
) -> io::Result<()> {
    let (Rect { width, height, .. }, detail) = (drawing.rect(), drawing.detail());
    let scale = scale_for(Size::new(width * detail, height * detail), scale);
    let size = scaled(Size::new(width * detail, height * detail), scale, MAX_PNG_SIDE, MAX_PNG_PIXELS)?;
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    let mut writer = encoder.write_header()?;
    let (mut rows, mut widened) = (writer.stream_writer_with_size(1 << 16)?, Vec::new());
    for top in (0..height).step_by(4 * TILE as usize) {
        control.checkpoint()?;
        let band = drawing.image(Rect::new(0, top as i32, width, (4 * TILE).min(height - top)));
        for row in band.rgba.as_chunks::<4>().0.chunks(band.width as usize) {
            widened.clear();
            extend_widened(&mut widened, row, scale.x);
            (0..scale.y).try_for_each(|_| rows.write_all(widened.as_flattened()))?;
        }
    }
    rows.finish()?;
    Ok(writer.finish()?)
}

/// The PNG file of a canvas that has clear pixels and shadows.
pub(crate) fn png_with_alpha(canvas: &Canvas, palette: &Palette) -> io::Result<Vec<u8>> {
    let (mut file, colours) = (Vec::new(), palette.to_rgba());
    let mut encoder = png::Encoder::new(&mut file, canvas.window.width, canvas.window.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Vec::from_iter(colours.iter().flat_map(|&[red, green, blue, _]| [red, green, blue])));
    encoder.set_trns(Vec::from_iter(colours.iter().map(|colour| colour[3])));
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels)?;
    writer.finish()?;
    Ok(file)
}
