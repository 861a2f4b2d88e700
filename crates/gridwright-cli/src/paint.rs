//! Scenes as text for a terminal that scrolls, in as many colours as it has.

use std::fmt::Write;
use std::io::{IsTerminal, stdout};

use anstyle::{Ansi256Color, AnsiColor, Color, RgbColor, Style};
use gridwright::game::{Look, Rgb, Scene};
use gridwright_core::error::printable;
use gridwright_formats::render::cells::{self, Area, Cell, Fit, Zoom};

/// The width assumed where there is no terminal to ask.
const DEFAULT_COLUMNS: u16 = 80;
/// A large map is drawn this many rows at a time, to bound the memory.
const BAND_ROWS: i32 = 64;

/// How many colours standard output can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    None,
    Basic,
    Indexed,
    True,
}

impl Depth {
    pub(crate) fn of_output() -> Self {
        let says = |name: &str, words: &[&str]| {
            std::env::var(name).is_ok_and(|value| words.iter().any(|word| value.contains(word)))
        };
        if anstream::AutoStream::choice(&stdout()) == anstream::ColorChoice::Never {
            Self::None
        } else if cfg!(windows) || says("COLORTERM", &["truecolor", "24bit"]) || says("TERM", &["direct"]) {
            Self::True
        } else if says("TERM", &["256", "kitty", "alacritty", "ghostty", "wezterm", "foot"]) {
            Self::Indexed
        } else {
            Self::Basic
        }
    }

    /// The nearest colour that can be shown.
    pub(crate) fn nearest(self, colour: Rgb) -> Option<Color> {
        match self {
            Self::None => None,
            Self::Basic => Some(basic(colour).into()),
            Self::Indexed => Some(Ansi256Color(indexed(colour)).into()),
            Self::True => Some(RgbColor(colour.0, colour.1, colour.2).into()),
        }
    }
}

/// The nearer of the best colours in the 6x6x6 cube and on the ramp of greys.
fn indexed(Rgb(red, green, blue): Rgb) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let channels = [red, green, blue];
    let steps = channels.map(|channel| (0..6).min_by_key(|&step| LEVELS[step].abs_diff(channel)).unwrap_or(0));
    let grey = (channels.map(u16::from).iter().sum::<u16>() / 3).saturating_sub(3).min(230) as u8 / 10;
    let distance = |to: [u8; 3]| (0..3).map(|index| u32::from(to[index].abs_diff(channels[index])).pow(2)).sum::<u32>();
    if distance(steps.map(|step| LEVELS[step])) < distance([8 + 10 * grey; 3]) {
        16 + (36 * steps[0] + 6 * steps[1] + steps[2]) as u8
    } else {
        232 + grey
    }
}

/// By hue, because terminals differ widely in their shades of these sixteen.
fn basic(Rgb(red, green, blue): Rgb) -> AnsiColor {
    use AnsiColor::{Black, Blue, BrightBlack, BrightWhite, Cyan, Green, Magenta, Red, White, Yellow};
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    if most - least < 45 || most < 100 {
        return match most {
            0..80 => Black,
            80..150 => BrightBlack,
            150..220 => White,
            _ => BrightWhite,
        };
    }
    let bit = |channel: u8| usize::from(channel > most.midpoint(least));
    [Black, Red, Green, Yellow, Blue, Magenta, Cyan, White][bit(red) | bit(green) << 1 | bit(blue) << 2]
        .bright(most > 190)
}

/// The whole scene for standard output, with a line break after each row. It reads well with no colour too.
pub(crate) fn scene_text(scene: &Scene) -> String {
    scene.floors().map(|floor| floor_text(floor, scene.floors().count() > 1)).collect()
}

/// One floor of a scene, under its name if that is wanted.
pub(crate) fn floor_text(scene: &Scene, is_named: bool) -> String {
    let name = if is_named { format!("Floor: {}\n", printable(&scene.floor_name)) } else { String::new() };
    let size = stdout().is_terminal().then(ratatui::crossterm::terminal::size).and_then(Result::ok);
    let columns = size.map(|(columns, _)| columns).filter(|&columns| columns > 0);
    name + &paint(scene, zoom_for(scene, columns), Depth::of_output())
}

/// The largest zoom that fits. With no terminal, a wide line does less harm than words left out.
fn zoom_for(scene: &Scene, columns: Option<u16>) -> Zoom {
    let keeps_words = columns.is_none() && !scene.pieces.is_empty() && !matches!(scene.look, Look::Cave | Look::Field);
    let mut choices = Zoom::choices(scene);
    choices.retain(|zoom| zoom.fit == Fit::Legible || (zoom.fit == Fit::Cramped && !keeps_words));
    let fitting = choices.iter().find(|zoom| zoom.extent(scene).columns <= columns.unwrap_or(DEFAULT_COLUMNS).into());
    *fitting.unwrap_or(&choices[if keeps_words { 0 } else { choices.len() - 1 }])
}

fn paint(scene: &Scene, zoom: Zoom, depth: Depth) -> String {
    let (all, mut text) = (zoom.extent(scene), String::new());
    for skipped in (0..all.rows).step_by(BAND_ROWS as usize) {
        let buffer =
            cells::draw(scene, zoom, Area { top: all.top + skipped, rows: BAND_ROWS.min(all.rows - skipped), ..all });
        if depth == Depth::None {
            text += &buffer.text();
        } else {
            buffer.rows().for_each(|row| paint_row(row, depth, &mut text));
        }
    }
    text
}

fn paint_row(row: &[Cell], depth: Depth, text: &mut String) {
    for run in row.chunk_by(|one, next| Cell { symbol: one.symbol, ..*next } == *one) {
        let Cell { foreground, background, bold, inverse, .. } = run[0];
        let style = Style::new().fg_color(depth.nearest(foreground)).bg_color(depth.nearest(background));
        let style = if bold { style.bold() } else { style };
        let style = if inverse { style.invert() } else { style };
        let _ = write!(text, "{style}{}{style:#}", String::from_iter(run.iter().filter_map(|cell| cell.symbol)));
    }
    text.push('\n');
}

#[cfg(test)]
mod tests {

    use super::*;

    fn corridor(width: usize, height: usize) -> Scene {
        let wall = format!("{}\n", "#".repeat(width));
        gridwright::Level::from_map("dungeon", &format!("{}@{}$", wall.repeat(height - 1), ".".repeat(width - 2)))
            .unwrap()
            .scene()
    }

    #[test]
    fn cells_are_square_unless_only_one_column_each_fits() {
        for (width, columns, expected) in [(40, Some(80), 80), (80, Some(80), 80), (80, Some(160), 160), (80, None, 80)]
        {
            let scene = corridor(width, 70);
            let text = paint(&scene, zoom_for(&scene, columns), Depth::None);
            assert_eq!((text.lines().next().unwrap().chars().count(), text.lines().count()), (expected, 70));
        }
    }

    #[test]
    fn a_terminal_gets_only_the_colours_that_it_has() {
        let scene = corridor(5, 2);
        let text = |depth| paint(&scene, zoom_for(&scene, None), depth);
        assert!(text(Depth::True).contains("[38;2;"));
        assert!(text(Depth::Indexed).contains("[38;5;") && !text(Depth::Indexed).contains("8;2;"));
        assert!(text(Depth::Basic).contains("\x1b[") && !text(Depth::Basic).contains("8;"));
        assert_eq!(text(Depth::None), "██████████\n@ · · · $\n");
    }

    #[test]
    fn the_nearest_colours_are_the_expected_ones() {
        assert_eq!(
            [Rgb(255, 0, 0), Rgb(18, 19, 26), Rgb(255, 255, 255), Rgb(0, 0, 0)].map(indexed),
            [196, 233, 231, 16]
        );
        assert_eq!([Rgb(250, 210, 60), Rgb(33, 31, 38)].map(basic), [AnsiColor::BrightYellow, AnsiColor::Black]);
    }
}
