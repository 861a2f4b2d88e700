//! The pieces of a report for people that `make`, `solve`, `check` and `replay` share.

use gridwright::formats::Format;
use gridwright::game::Scene;
use gridwright::{Error, Result};
use gridwright_core::Level;
use gridwright_core::error::printable;
pub(super) use gridwright_formats::report::length;
use gridwright_formats::write::Subject;

use crate::destination::{Destination, WriteFlags};
use crate::flags::is_dash;
use crate::jobs::Job;
use crate::output::QUIET;
use crate::{interrupt, paint};

/// A larger map would only scroll the verdict away.
const MAX_PRINTED_CELLS: u64 = 200 * 200;
const LINE_WIDTH: usize = 100;
const MAX_MILESTONES: usize = 40;

/// The map in colour, ending in a blank line.
pub(super) fn map(scene: &Scene) -> String {
    if scene.floors().map(|floor| floor.ground.size().area()).sum::<u64>() > MAX_PRINTED_CELLS {
        let size = match scene.floors().count() {
            1 => format!("is {}", scene.ground.size()),
            floors => format!("has {floors} floors"),
        };
        return format!("{QUIET}(The map {size}, too large to print; -o FILE.png draws it.){QUIET:#}\n");
    }
    let caption = scene.caption.as_ref().map(|text| format!("{}\n", printable(text))).unwrap_or_default();
    format!("{}\n{caption}\n", paint::scene_text(scene).trim_end_matches('\n'))
}

/// What explains a verdict: paragraphs below it for a command's only level, and else more of its line.
pub(super) fn explanation(job: Job, paragraphs: impl IntoIterator<Item = String>) -> String {
    let before = if job.is_alone { "\n" } else { " " };
    paragraphs.into_iter().map(|text| format!("{before}{}", printable(&text))).collect()
}

/// "the shortest" in a game with no score, else "the best".
pub(super) fn superlative(score: Option<u64>) -> &'static str {
    if score.is_some() { "the best" } else { "the shortest" }
}

/// Moves on indented lines, each after a line break.
pub(super) fn wrapped(moves: &[String], indent: usize) -> String {
    let (mut text, mut column) = (String::new(), LINE_WIDTH);
    for word in moves {
        if column + word.len() >= LINE_WIDTH {
            column = indent - 1;
            text += &format!("\n{:column$}", "");
        }
        text += &format!(" {}", printable(word));
        column += word.len() + 1;
    }
    text
}

/// The moves that follow those `before`, [`wrapped`], and then the milestones that they pass.
pub(super) fn moves_in_full(level: &Level, before: &[String], moves: &[String]) -> String {
    let mut text = wrapped(moves, 2);
    let mut milestones = level.milestones(&[before, moves].concat());
    milestones.retain(|&(number, _)| number > before.len());
    for (number, event) in milestones.iter().take(MAX_MILESTONES) {
        text += &format!("\n  {QUIET}move {number:>3}{QUIET:#}  {}", printable(&event.text));
    }
    if milestones.len() > MAX_MILESTONES {
        text += &format!("\n  {QUIET}and {} more{QUIET:#}", milestones.len() - MAX_MILESTONES);
    }
    text
}

/// Writes `-o`: `scene` for a PNG, `moves` for a GIF, and `level` for any other format.
pub(super) fn write(to: &Destination, level: &Level, scene: &Scene, moves: &[String]) -> Result<()> {
    let subject = |format| match format {
        Format::Png => Subject::Scene(scene),
        Format::Gif => Subject::Moves(level, moves),
        _ => Subject::Level(level),
    };
    to.write("", subject, &interrupt::control()).map(drop)
}

/// Refuses `--watch` with `-o -`.
pub(super) fn check_watch(watch: bool, write: &WriteFlags) -> Result<()> {
    if watch && write.output.as_deref().is_some_and(is_dash) {
        return Err(Error::input("--watch needs standard output, so it does not go with -o -"));
    }
    Ok(())
}
