//! `sim --trials`: many random worlds, and their rows of CSV.

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::path::Path;

use gridwright::{Error, Result};
use gridwright_core::Recipe;
use gridwright_games::robots::trials::{Ending, Pilot, Trial, run_trials};

use super::statistics::{Statistics, cause};
use crate::destination::writer;
use crate::flags::is_dash;
use crate::outcome::Outcome;
use crate::{interrupt, output, progress};

const CSV_HEADER: &str = "trial,seed,status,iterations,cause,survivors\n";

pub(super) fn run(
    recipe: &Recipe,
    seeds: RangeInclusive<i64>,
    pilot: Pilot,
    csv: Option<&Path>,
    json: bool,
) -> Result<Outcome> {
    let (first, csv_is_printed) = (*seeds.start(), csv.is_some_and(is_dash));
    csv.filter(|_| !csv_is_printed).map_or(Ok(()), |path| writer().plan(path))?;
    if csv_is_printed && json {
        return Err(Error::input("--csv needs a file name when --json is given, since both would be printed"));
    }
    let (control, mut statistics) = (interrupt::control(), Statistics::new(first, pilot));
    progress::shown("Simulating", &control, || match csv {
        Some(path) if !csv_is_printed => writer().write_with(path, |out| {
            run_trials(recipe, seeds, pilot, &control, |trials| {
                statistics.add(trials);
                out.write_all(rows(trials, first).as_bytes())
            })
        }),
        _ => run_trials(recipe, seeds, pilot, &control, |trials| {
            statistics.add(trials);
            if csv_is_printed {
                output::print(rows(trials, first));
            }
            Ok(())
        }),
    })?;
    match (json, csv_is_printed) {
        (true, _) => output::json(&statistics.json()),
        (false, true) => output::note(statistics.text()),
        (false, false) => output::line(statistics.text()),
    }
    Ok(Outcome::Yes)
}

/// The first trial's row comes after the header.
fn rows(trials: &[Trial], first: i64) -> String {
    let mut text = String::new();
    for &Trial { seed, ending, iterations, survivors } in trials {
        if seed == first {
            text += CSV_HEADER;
        }
        let status = if ending == Ending::Won { "won" } else { "lost" };
        let _ = writeln!(text, "{},{seed},{status},{iterations},{},{survivors}", seed - first, cause(ending).0);
    }
    text
}
