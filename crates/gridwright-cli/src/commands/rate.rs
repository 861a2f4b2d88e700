//! `rate`: a figure for how hard each level is, easiest first.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};
use gridwright::{RateReport, Result, SolveVerdict};
use gridwright_core::error::{plural, printable};

use super::{flags_of, report};
use crate::flags::ReadFlags;
use crate::inputs::Inputs;
use crate::jobs::{self, Job};
use crate::outcome::Outcome;
use crate::output::{BAD, DOUBTFUL, GOOD, QUIET};
use crate::{batch, interrupt, output, progress};

const EXAMPLES: &str = "\
Examples:
  gridwright rate level.toml
  gridwright rate levels/
  gridwright rate levels/ --json";

#[derive(Args)]
struct Flags {
    /// Level files, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn command() -> Command {
    Flags::augment_args(Command::new("rate"))
        .about("Say how hard each level is, and list them easiest first")
        .after_help(EXAMPLES)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let flags: Flags = flags_of(matches)?;
    let (inputs, control) = (Inputs::new(&flags.files, flags.read.options())?, interrupt::control());
    let (mut lines, mut outcome, mut done) = (Vec::new(), Outcome::Yes, 0);
    progress::shown("Rating", &control, || {
        inputs.read(|group, files_left| {
            let group = Vec::from_iter(group.iter().map(|input| input.to_level()));
            let (total, workers) = (done + group.len() + files_left, rayon::current_num_threads());
            control.begin(total as u64);
            control.advance(done as u64);
            let rate = |index: usize| -> Result<_> {
                let (input, level) = (&group[index], group[index].level.as_ref().map_err(Clone::clone)?);
                let (job, rated) = (Job { input, level, is_alone: total == 1, workers }, level.rate(&control)?);
                let line = match flags.json {
                    true => job.json_line(gridwright_formats::report::rate(level, &rated)),
                    false => job.with_basis(sentence(job, &rated)),
                };
                Ok((rated, line))
            };
            batch::in_order(group.len(), workers, &control, rate, |index, result| {
                let own = match result {
                    Ok((RateReport { rating, solution, .. }, line)) => {
                        lines.push((rating.map_or(f64::INFINITY, |rating| rating.difficulty), line));
                        Outcome::of_solving(solution.verdict)
                    }
                    Err(_) if control.is_stopped() => return,
                    Err(error) => jobs::report_error(&group[index], error, flags.json),
                };
                (outcome, done) = (outcome.max(own), done + 1);
                control.advance(1);
            });
            Ok(())
        })
    })?;
    lines.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    lines.iter().for_each(|(_, line)| output::line(line));
    Ok(outcome)
}

fn sentence(job: Job, RateReport { rating, solution, .. }: &RateReport) -> String {
    let Some(rating) = rating else {
        return match solution.verdict {
            SolveVerdict::Unsolvable => format!("{} It is proved that no moves win.", job.heading(BAD, "Not rated.")),
            _ => format!(
                "{} No solution was found; store one with `solve --write` and a larger --time.",
                job.heading(DOUBTFUL, "Not rated.")
            ),
        };
    };
    let doubt =
        if solution.optimal { String::new() } else { format!(", not proved {}", report::superlative(solution.score)) };
    let parts = format!(
        "{}{doubt}; {} of detour; {} searched; {:.0}% of slips fatal.",
        report::length(solution.moves.len(), solution.score),
        plural(rating.detour, "move"),
        plural(rating.search as usize, "position"),
        rating.fatal * 100.0
    );
    match job.is_alone {
        true => format!("{GOOD}Difficulty {:.2}.{GOOD:#} {parts}", rating.difficulty),
        false => {
            format!("{GOOD}{:5.2}{GOOD:#}  {}  {QUIET}{parts}{QUIET:#}", rating.difficulty, printable(&job.input.name))
        }
    }
}
