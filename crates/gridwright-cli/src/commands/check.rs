//! `check`: whether each level is fit to ship.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};
use gridwright::{CheckReport, CheckVerdict, Result, SolveVerdict};
use gridwright_core::error::{plural, printable};
use gridwright_formats::report::check_warnings;

use super::{flags_of, report};
use crate::destination::{Destination, WriteFlags, describe_one_file};
use crate::flags::{BudgetFlags, ReadFlags};
use crate::inputs::Inputs;
use crate::interrupt;
use crate::jobs::{self, Job, Report};
use crate::outcome::Outcome;
use crate::output::{self, BAD, DOUBTFUL, GOOD};

const OUTPUT_HELP: &str = "Draw the trap, how far the player can get, or else the solution (.png), or record it (.gif)";

const EXAMPLES: &str = "\
Examples:
  gridwright check level.toml
  gridwright check level.toml -o trap.png
  gridwright check levels/ --strict
  gridwright check maps/ --complete
  gridwright check castle.tmx --walls Walls";

#[derive(Args)]
pub(super) struct Flags {
    /// Level files, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail if there is a better solution than the stored one
    #[arg(long)]
    strict: bool,
    /// Fail if some thing can never be reached or used
    #[arg(long)]
    complete: bool,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    write: WriteFlags,
}

pub(super) fn command() -> Command {
    let about = "Prove that a level can be won, that the player cannot get stuck, and that its solution still works";
    describe_one_file(Flags::augment_args(Command::new("check")), OUTPUT_HELP).about(about).after_help(EXAMPLES)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let flags: Flags = flags_of(matches)?;
    let to = flags.write.one_picture()?;
    let inputs = Inputs::new(&flags.files, flags.read.options())?;
    jobs::run(&inputs, "Checking", flags.json, to.as_ref().map(|_| "-o"), |job| check(&flags, to.as_ref(), job))
}

pub(super) fn check(flags: &Flags, to: Option<&Destination>, job: Job) -> Result<Report> {
    let level = job.level;
    let checked = level.check(&flags.budget.budget(job.workers), &interrupt::control());
    checked.fault.clone().map_or(Ok(()), Err)?;
    let best = &checked.best;
    let mut warnings = check_warnings(level, &checked, checked.verdict != CheckVerdict::Stale || flags.json);

    let shown = checked.trap.as_ref().map_or(&best.moves, |trap| &trap.moves);
    let scene = || match &checked.impasse {
        Some(impasse) => level.impasse_scene(impasse, shown),
        None => level.route_scene(shown, checked.trap.is_some()),
    };
    let has_things = !level.kind().forms().kind.is_empty();
    if flags.complete && !has_things {
        output::warning_once(&format!("--complete is for dungeons; it has no effect on {}.", level.game()));
    } else if flags.complete && checked.unreached.is_none() {
        warnings.push("The budget ran out before it was known whether every thing can be reached.".to_owned());
    }
    let error = to.and_then(|to| report::write(to, level, &scene(), shown).err());
    let text = if flags.json {
        let mut fields = gridwright_formats::report::check(level, &checked);
        fields["warnings"] = warnings.iter().map(|text| output::with_flags(text)).collect();
        job.json_line(fields)
    } else {
        let paragraphs = checked.impasse.iter().map(|it| it.cause.clone()).chain(checked.unreached_sentence());
        let (verdict, explanation) = (job.with_basis(sentence(job, &checked)), report::explanation(job, paragraphs));
        match (job.is_alone, &checked.trap) {
            (false, _) => verdict + &explanation,
            (true, None) if checked.impasse.is_none() => report::map(&level.scene()) + &verdict + &explanation,
            (true, None) => report::map(&scene()) + &verdict + &explanation,
            (true, Some(trap)) => {
                report::map(&scene()) + &verdict + &report::moves_in_full(level, &[], &trap.moves) + &explanation
            }
        }
    };
    let is_complete = checked.unreached.as_ref().map(Vec::is_empty);
    let outcome = match checked.verdict {
        _ if flags.complete && is_complete == Some(false) => Outcome::No,
        CheckVerdict::Sound if flags.strict && checked.improvable => Outcome::No,
        CheckVerdict::Sound if flags.complete && has_things && is_complete.is_none() => Outcome::Undecided,
        CheckVerdict::Sound => Outcome::Yes,
        CheckVerdict::Unknown if checked.stored_fault.is_none() => Outcome::Undecided,
        _ => Outcome::No,
    };
    Ok(Report { outcome, verdict: checked.verdict.word(), text, warnings, error })
}

fn sentence(job: Job, checked: &CheckReport) -> String {
    let best = &checked.best;
    let proof = format!("{} {}", if best.optimal { "proved" } else { "not proved" }, report::superlative(best.score));
    let won = format!("It can be won in {}, {proof}", report::length(best.moves.len(), best.score));
    let also_won = if best.verdict == SolveVerdict::Solved { format!(" {won}.") } else { String::new() };
    match (checked.verdict, &checked.trap) {
        (CheckVerdict::Sound, _) => format!("{}{also_won}", job.heading(GOOD, "Sound.")),
        (CheckVerdict::Unsolvable, _) => {
            format!("{} It is proved that no moves win.", job.heading(BAD, "Unsolvable."))
        }
        (CheckVerdict::Stale, _) => {
            let fault = checked.stored_fault.as_deref().unwrap_or_default().trim_end_matches('.');
            format!(
                "{} The stored solution does not win: {fault}.{also_won} `solve --write` stores that.",
                job.heading(BAD, "Stale.")
            )
        }
        (_, Some(trap)) => {
            let moves = plural(trap.moves.len(), "move") + if trap.optimal { "" } else { ", or perhaps fewer" };
            format!(
                "{}{also_won} The player can get stuck in {moves}: {}.",
                job.heading(BAD, "Soft-lock."),
                printable(&trap.cause)
            )
        }
        _ => format!(
            "{}{also_won} The budget ran out before a proof; raise --time, --memory or --max-states.",
            job.heading(DOUBTFUL, "Unknown.")
        ),
    }
}
