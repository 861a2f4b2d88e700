//! A list of moves as a GIF. Each frame holds only what has changed, and on a large map the view follows the player.

use std::io::{self, Write};

use gridwright_core::game::{Look, Scene, Status};
use gridwright_core::grid::{Pos, Size};
use gridwright_core::{Control, History, Level};

use super::{extend_widened, scale_for, scaled};
use crate::Scale;
use crate::render::pixels::sheet::is_linked;
use crate::render::pixels::{CLEAR, Canvas, Drawing, Rect, cell_rect, picture_rect};

/// The largest view of a map, in pixels before scaling.
const MAX_VIEW: Size = Size::new(1280, 800);
/// A narrower view has no room for its caption.
const MIN_VIEW_WIDTH: u32 = 160;
/// With more moves than this, a frame shows several.
const MAX_FRAMES: usize = 2000;
const MAX_GIF_SIDE: u32 = u16::MAX as u32;
const MAX_GIF_PIXELS: u64 = 1 << 26;
/// How long the first and the last frame stay, in hundredths of a second.
const FIRST_DELAY: u16 = 80;
const LAST_DELAY: u16 = 250;

/// Writes an animation of `moves`, played from the start.
pub(crate) fn write_gif(
    level: &Level,
    moves: &[String],
    scale: Option<Scale>,
    out: &mut dyn Write,
    control: &Control,
) -> io::Result<()> {
    level.replay(moves)?;
    let mut history = History::new(level.clone());
    let scene = history.scene();
    let mut drawing = Drawing::new(&scene);
    let mut view = first_view(&scene);
    let first = draw_frame(&mut drawing, &mut view, &scene, &caption(&history, &scene, moves.len()));
    let unscaled = Size::new(first.window.width, first.window.height);
    let scale = scale_for(unscaled, scale);
    let size = scaled(unscaled, scale, MAX_GIF_SIDE, MAX_GIF_PIXELS)?;
    let delay = move_delay(scene.look, moves.len());
    let mut frames = Frames::new(out, size, scale, drawing.palette().to_bytes())?;
    frames.add(first, drawing.palette().to_bytes(), FIRST_DELAY)?;
    for batch in moves.chunks(moves.len().div_ceil(MAX_FRAMES).max(1)) {
        control.checkpoint()?;
        batch.iter().try_for_each(|word| history.play(word).map(drop))?;
        let scene = history.scene();
        drawing = drawing.followed_by(&scene);
        let frame = draw_frame(&mut drawing, &mut view, &scene, &caption(&history, &scene, moves.len()));
        let is_last = history.moves().len() == moves.len();
        frames.add(frame, drawing.palette().to_bytes(), if is_last { LAST_DELAY } else { delay })?;
    }
    frames.encoder.into_inner().map(drop).map_err(io_error)
}

/// In hundredths of a second. A long walk goes faster, and a step between nodes leaves time to read.
fn move_delay(look: Look, moves: usize) -> u16 {
    let slowest = if is_linked(look) { 60 } else { 25 };
    (2000 / moves.max(1)).clamp(4, slowest) as u16
}

fn caption(history: &History, scene: &Scene, moves: usize) -> String {
    let mut text = format!("Move {} of {moves}", history.moves().len());
    if history.status() != Status::Playing {
        text += &format!(": {}", history.status().word());
    }
    if scene.floors().count() > 1 {
        text += &format!(" · Floor: {}", scene.floor_name);
    }
    for list in scene.status.chunk_by(|one, other| one.label == other.label) {
        let values: Vec<&str> = list.iter().map(|line| line.value.as_str()).collect();
        text += &format!(" · {}: {}", list[0].label, values.join(", "));
    }
    text
}

/// A view that is large enough for each floor, within the limits.
fn first_view(scene: &Scene) -> Rect {
    let maps = scene.floors().map(|floor| picture_rect(scene.look, floor.ground.size()));
    let (width, height) =
        maps.fold((MIN_VIEW_WIDTH, 0), |(wide, high), map| (map.width.max(wide), map.height.max(high)));
    Rect::new(0, 0, width.min(MAX_VIEW.width), height.min(MAX_VIEW.height))
}

/// Centres the view on the player when that nears its edge. It jumps, since scrolling would change every pixel of
/// every frame.
fn follow(view: &mut Rect, map: Rect, player: Pos) {
    let along = |start: i32, length: u32, whole: u32, player: i32| {
        let (length, whole) = (length as i32, whole as i32);
        let is_well_inside = (start + length / 8..start + length - length / 8).contains(&player);
        let start = if is_well_inside { start } else { player - length / 2 };
        if length >= whole { (whole - length) / 2 } else { start.clamp(0, whole - length) }
    };
    view.x = along(view.x, view.width, map.width, player.x);
    view.y = along(view.y, view.height, map.height, player.y);
}

/// One whole frame: the view, with the caption under it.
fn draw_frame(drawing: &mut Drawing, view: &mut Rect, scene: &Scene, caption: &str) -> Canvas {
    follow(view, drawing.rect(), scene.focus.map_or(view.centre(), |focus| cell_rect(scene.look, focus).centre()));
    let strip = drawing.caption(caption, view.width, (640 / view.width).clamp(1, 3));
    let mut pixels = drawing.canvas(*view).pixels;
    pixels.extend(strip.pixels);
    Canvas { window: Rect::new(0, 0, view.width, view.height + strip.window.height), pixels }
}

struct Frames<W: Write> {
    encoder: gif::Encoder<W>,
    scale: Scale,
    first_palette: Vec<u8>,
    shown: Option<Canvas>,
}

impl<W: Write> Frames<W> {
    fn new(out: W, size: Size, scale: Scale, palette: Vec<u8>) -> io::Result<Self> {
        let mut encoder = gif::Encoder::new(out, size.width as u16, size.height as u16, &palette).map_err(io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
        Ok(Self { encoder, scale, first_palette: palette, shown: None })
    }

    fn add(&mut self, frame: Canvas, palette: Vec<u8>, delay: u16) -> io::Result<()> {
        let shown = self.shown.take().unwrap_or_else(|| Canvas::new(frame.window, CLEAR));
        let changed = changed_rect(&shown, &frame);
        let columns = changed.x as usize..changed.right() as usize;
        let (mut buffer, mut row) = (Vec::new(), Vec::new());
        for (old, new) in shown.rows().zip(frame.rows()).skip(changed.y as usize).take(changed.height as usize) {
            let pairs = old[columns.clone()].iter().zip(&new[columns.clone()]);
            row.clear();
            row.extend(pairs.map(|(old, &new)| if *old == new { CLEAR } else { new }));
            (0..self.scale.y).for_each(|_| extend_widened(&mut buffer, &row, self.scale.x));
        }
        self.shown = Some(frame);
        let patch = gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(CLEAR),
            left: (changed.x as u32 * self.scale.x) as u16,
            top: (changed.y as u32 * self.scale.y) as u16,
            width: (changed.width * self.scale.x) as u16,
            height: (changed.height * self.scale.y) as u16,
            palette: (palette != self.first_palette).then_some(palette),
            buffer: buffer.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&patch).map_err(io_error)
    }
}

/// The smallest rectangle that holds every change, or one pixel if there is none.
fn changed_rect(old: &Canvas, new: &Canvas) -> Rect {
    let mut found: Option<[usize; 4]> = None;
    for (y, (old, new)) in old.rows().zip(new.rows()).enumerate().filter(|(_, (old, new))| old != new) {
        let differs = |(old, new): (&u8, &u8)| old != new;
        let first = old.iter().zip(new).position(differs).unwrap_or(0);
        let last = old.iter().zip(new).rposition(differs).unwrap_or(0);
        let [left, top, right, _] = found.unwrap_or([first, y, last, y]);
        found = Some([left.min(first), top, right.max(last), y]);
    }
    let [left, top, right, bottom] = found.unwrap_or_default();
    Rect::new(left as i32, top as i32, (right - left + 1) as u32, (bottom - top + 1) as u32)
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(cause) => cause,
        other => io::Error::other(other),
    }
}
