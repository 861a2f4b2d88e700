//! The rating: that it rises with each maker's dial, and that it tells Boxoban's hard levels from the others.

use std::time::Instant;

use gridwright_core::level::{Rating, read_toml};
use gridwright_core::options::DIFFICULTY;
use gridwright_core::{Control, Level};
use gridwright_games::registry;
use rayon::prelude::*;

use crate::dial;
use crate::frame::{Bench, Result, data_file, row, time};
use crate::things::boxoban_levels;

const SEEDS: i64 = 31;
/// Its last steps are small, since the map stays the same size, and its levels are quick to make.
const DUNGEON_SEEDS: i64 = 101;

pub(crate) fn run(_: &Bench) -> Result<()> {
    for kind in registry().iter().filter(|kind| kind.options().contains(&DIFFICULTY)) {
        medians(kind.about.name, if kind.about.name == "dungeon" { DUNGEON_SEEDS } else { SEEDS })?;
    }
    boxoban()
}

/// Each level's rating, and the length of the solution that was measured.
fn ratings(levels: &[Level]) -> Result<Vec<(Rating, usize)>> {
    let rated =
        levels.par_iter().map(|level| level.rate(&Control::new())).collect::<gridwright_core::Result<Vec<_>>>()?;
    rated.into_iter().map(|it| Ok((it.rating.ok_or("a level was not rated")?, it.solution.moves.len()))).collect()
}

pub(crate) fn medians(game: &str, seeds: i64) -> Result<()> {
    let median = |difficulty| {
        let mut figures =
            Vec::from_iter(ratings(&dial::levels(game, difficulty, seeds)?)?.iter().map(|it| it.0.difficulty));
        figures.sort_by(f64::total_cmp);
        Ok(format!("{:.2}", figures[figures.len() / 2]))
    };
    let medians = (1..=10).map(median).collect::<Result<Vec<_>>>()?;
    row(format!("{game}: the median rating of {seeds} seeds at difficulties 1 to 10"), medians.join(", "), "rising");
    Ok(())
}

pub(crate) fn boxoban() -> Result<()> {
    let work = "Pairs of Boxoban levels in which the hard one is above the unfiltered one";
    let [Some(hard), Some(usual)] = ["boxoban/hard.txt", "boxoban/unfiltered.txt"].map(data_file) else {
        row(work, "skipped: GRIDWRIGHT_DATA has no boxoban/hard.txt and boxoban/unfiltered.txt", "");
        return Ok(());
    };
    let rate = |path| {
        let set = std::fs::read_to_string(path)?;
        let levels = boxoban_levels(&set).map(|(_, text)| read_toml(&text, &registry()));
        ratings(&levels.collect::<gridwright_core::Result<Vec<_>>>()?)
    };
    let started = Instant::now();
    let (hard, usual) = (rate(hard)?, rate(usual)?);
    row(format!("Rating {} Boxoban levels", hard.len() + usual.len()), time(started.elapsed()), "");
    let share = |figure: fn(&(Rating, usize)) -> f64| {
        let wins: usize = hard.iter().map(|one| usual.iter().filter(|other| figure(one) > figure(other)).count()).sum();
        format!("{:.1}%", 100.0 * wins as f64 / (hard.len() * usual.len()) as f64)
    };
    row(format!("{work}, by rating"), share(|it| it.0.difficulty), "at least 90%");
    row("The same by the length of the solution", share(|it| it.1 as f64), "");
    Ok(())
}
