//! The makers' second editions: what each promises at the middle of the dial, and that its levels are sound.

mod adventure;
mod collect;
mod robots;
mod words;

use std::time::Instant;

use gridwright_core::game::Draft;
use gridwright_core::level::Document;
use gridwright_core::{Aim, Budget, CheckVerdict, Control, Level, Recipe, SolveReport, SolveVerdict};
use gridwright_games::registry;
use rayon::prelude::*;

use crate::frame::{Bench, Result, row, time};

const SEEDS: i64 = 300;
const SWEEP_SEEDS: i64 = 1000;
/// A words puzzle takes far longer to make.
const WORDS_SEEDS: i64 = 100;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    robots::rows(&levels("robots", 5, SEEDS)?)?;
    collect::rows(&levels("collect", 5, SEEDS)?)?;
    adventure::rows(&levels("adventure", 5, SEEDS)?)?;
    words::rows(bench, &levels("words", 5, WORDS_SEEDS)?)?;
    ["robots", "collect", "adventure"].into_iter().try_for_each(|game| sweep(game, SWEEP_SEEDS))?;
    sweep("words", WORDS_SEEDS)
}

/// The levels of the seeds from 1, made on all cores.
pub(crate) fn levels(game: &str, difficulty: usize, seeds: i64) -> Result<Vec<Level>> {
    let make = |seed| {
        let recipe = Recipe::new(game).option("difficulty", difficulty).seed(seed);
        let made = recipe.plan(&registry()).and_then(|plan| plan.make(&Control::new()));
        made.map(|made| made.level).map_err(|error| format!("{game} at difficulty {difficulty}, seed {seed}: {error}"))
    };
    Ok((1..=seeds).into_par_iter().map(make).collect::<std::result::Result<_, _>>()?)
}

fn sweep(game: &str, seeds: i64) -> Result<()> {
    for difficulty in [1, 5, 10] {
        let started = Instant::now();
        let (levels, making) = (levels(game, difficulty, seeds)?, started.elapsed());
        let is_sound = |level: &&Level| {
            let checked = level.check(&Budget::default(), &Control::new());
            checked.verdict == CheckVerdict::Sound && checked.best.optimal && !checked.improvable
        };
        let measured = format!("{} of {seeds}; made in {}", levels.par_iter().filter(is_sound).count(), time(making));
        row(format!("{game} at difficulty {difficulty}: sound, with the best solution stored"), measured, "all");
    }
    Ok(())
}

/// A row that counts the levels of which something is true.
fn count(work: &str, levels: &[Level], wanted: &str, is_true: impl Fn(&Level) -> Result<bool>) -> Result<()> {
    let count = levels.iter().map(|level| is_true(level).map(usize::from)).sum::<Result<usize>>()?;
    row(work, format!("{count} of {}", levels.len()), wanted);
    Ok(())
}

/// The solver's proved answer for a level after an edit.
fn best_after(level: &Level, edit: impl FnOnce(&mut Draft)) -> Result<SolveReport> {
    let mut document = Document::of(level)?;
    edit(&mut document.draft);
    let best = document.to_level()?.solve(Aim::Best, &Budget::default(), &Control::new());
    if best.optimal || best.verdict == SolveVerdict::Unsolvable {
        Ok(best)
    } else {
        Err("a level was not decided".into())
    }
}
