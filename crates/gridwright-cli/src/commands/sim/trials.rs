//! `sim --trials`: many random worlds, and their rows of CSV.

use std::fmt::Write;
use std::path::Path;

use gridwright::{Error, Result};
use gridwright_core::Recipe;
use gridwright_formats::file::{WriteFault, write_whole};
use gridwright_games::robots::trials::{Ending, Pilot, Trial, run_trials};

use super::tally::{Tally, cause};
use crate::outcome::Outcome;
use crate::{interrupt, output, progress};

const CSV_HEADER: &str = "trial,seed,status,iterations,cause,survivors\n";

pub(super) fn run(
    recipe: &Recipe,
    first: i64,
    count: u64,
    pilot: Pilot,
    csv: Option<&Path>,
    json: bool,
) -> Result<Outcome> {
    let last = first.checked_add(count as i64 - 1).ok_or_else(|| {
        Error::input(format!("--seed {first} with --trials {count} goes past the largest seed, {}", i64::MAX))
    })?;
    let csv_is_printed = csv == Some(Path::new("-"));
    if csv_is_printed && json {
        return Err(Error::input("--csv needs a file name when --json is given, since both would be printed"));
    }
    let (control, mut tally) = (interrupt::control(), Tally::new(first, pilot));
    progress::shown("Simulating", &control, || match csv {
        Some(path) if !csv_is_printed => write_whole(path, |out| {
            run_trials(recipe, first..=last, pilot, &control, |trials| {
                tally.add(trials);
                out.write_all(rows(trials, first).as_bytes()).map_err(WriteFault::Io)
            })
        }),
        _ => run_trials(recipe, first..=last, pilot, &control, |trials| {
            tally.add(trials);
            if csv_is_printed {
                output::print(rows(trials, first));
            }
            Ok(())
        }),
    })?;
    match (json, csv_is_printed) {
        (true, _) => output::json(&tally.json()),
        (false, true) => output::note(tally.text()),
        (false, false) => output::line(tally.text()),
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
