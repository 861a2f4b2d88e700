//! The pieces of a report for people that `make`, `solve`, `check` and `replay` share.

use std::path::Path;

use anstyle::Style;
use gridwright::Result;
use gridwright::formats::{Format, write_level};
use gridwright::game::Scene;
use gridwright_core::Level;
use gridwright_core::error::{plural, printable};
use gridwright_formats::picture::{write_gif, write_png};

use crate::destination::keep_apart;
use crate::flags::WriteFlags;
use crate::inputs::{Company, Input};
use crate::output::{self, QUIET};
use crate::{interrupt, paint};

/// A larger map would only scroll the verdict away.
const MAX_PRINTED_CELLS: u64 = 200 * 200;
const LINE_WIDTH: usize = 100;
const MAX_MILESTONES: usize = 40;

/// The map in colour, ending in a blank line.
pub(super) fn map(scene: &Scene) -> String {
    let size = scene.ground.size();
    if size.area() > MAX_PRINTED_CELLS {
        return format!("{QUIET}(The map is {size}, too large to print; -o FILE.png draws it.){QUIET:#}\n");
    }
    format!("{}\n\n", paint::scene_text(scene).trim_end_matches('\n'))
}

/// "name: Verdict." with the name left out for a command's only level.
pub(super) fn heading(input: &Input, company: Company, style: Style, verdict: &str) -> String {
    let name = if company.alone { String::new() } else { format!("{}: ", printable(&input.name)) };
    format!("{name}{style}{verdict}{style:#}")
}

/// "13 moves", or "9 moves with a score of 17".
pub(super) fn length(moves: usize, score: Option<u64>) -> String {
    format!("{}{}", plural(moves, "move"), score.map_or_else(String::new, |score| format!(" with a score of {score}")))
}

/// "the shortest" in a game with no score, else "the best".
pub(super) fn superlative(score: Option<u64>) -> &'static str {
    if score.is_some() { "the best" } else { "the shortest" }
}

/// The moves on indented lines, each after a line break, and then the milestones that they pass.
pub(super) fn moves_in_full(level: &Level, moves: &[String]) -> String {
    let (mut text, mut column) = (String::new(), LINE_WIDTH);
    for word in moves {
        if column + word.len() >= LINE_WIDTH {
            text += "\n ";
            column = 1;
        }
        text += &format!(" {}", printable(word));
        column += word.len() + 1;
    }
    let milestones = level.milestones(moves);
    for (number, event) in milestones.iter().take(MAX_MILESTONES) {
        text += &format!("\n  {QUIET}move {number:>3}{QUIET:#}  {}", printable(&event.text));
    }
    if milestones.len() > MAX_MILESTONES {
        text += &format!("\n  {QUIET}and {} more{QUIET:#}", milestones.len() - MAX_MILESTONES);
    }
    text
}

/// Writes `-o`: `scene` for a PNG, `moves` for a GIF, and `level` for any other format.
pub(super) fn write(
    input: &Input,
    level: &Level,
    scene: &Scene,
    moves: &[String],
    path: &Path,
    flags: &WriteFlags,
) -> Result<()> {
    keep_apart(&input.path, path)?;
    let control = interrupt::control();
    match Format::of_path(path)? {
        Format::Png => write_png(scene, path, flags.scale, &control),
        Format::Gif => write_gif(level, moves, path, flags.scale, &control),
        _ => write_level(level, path, &flags.options(), &control)
            .map(|warnings| warnings.iter().for_each(|text| output::warning(text))),
    }
}

/// Refuses an `-o` that is not a picture, before any work is done.
pub(super) fn require_picture(path: Option<&Path>) -> Result<()> {
    match path.map(Format::of_path).transpose()? {
        None | Some(Format::Png | Format::Gif) => Ok(()),
        Some(other) => {
            Err(gridwright::Error::input(format!("-o must be a .png or a .gif here, not .{}", other.extension())))
        }
    }
}
