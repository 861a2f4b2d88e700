//! `check`: whether each level is fit to ship.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};
use gridwright::{CheckReport, CheckVerdict, Result, SolveVerdict};
use gridwright_core::error::{plural, printable};
use gridwright_formats::report::check_warnings;

use super::{flags_of, questions, report};
use crate::destination::{Destination, WriteFlags, describe_one_file};
use crate::flags::{BudgetFlags, ReadFlags};
use crate::inputs::Inputs;
use crate::interrupt;
use crate::jobs::{self, Job, Report};
use crate::outcome::Outcome;
use crate::output::{self, BAD, DOUBTFUL, GOOD};

const OUTPUT_HELP: &str =
    "Draw the trap, the way round, how far the player can get, or else the solution (.png), or record it (.gif)";

const EXAMPLES: &str = "\
Examples:
  gridwright check level.toml
  gridwright check level.toml -o trap.png
  gridwright check levels/ --strict
  gridwright check words.toml --idle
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
    /// Words: name the tiles and objects that make no difference; this has a budget of its own
    #[arg(long)]
    idle: bool,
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
    let (budget, control) = (flags.budget.budget(job.workers), interrupt::control());
    let checked = level.check(&budget, &control);
    checked.fault.clone().map_or(Ok(()), Err)?;
    let best = &checked.best;
    let mut warnings = check_warnings(level, &checked, checked.verdict != CheckVerdict::Stale || flags.json);

    let way_round = checked.idea.as_ref().and_then(|idea| idea.way_round.as_ref());
    let shown = checked.trap.as_ref().map(|trap| &trap.moves).or(way_round).unwrap_or(&best.moves);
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
    if flags.idle && !level.has_ideas() {
        output::warning_once(&format!("--idle is for words; it has no effect on {}.", level.game()));
    }
    let wants_idle = flags.idle && level.has_ideas() && checked.verdict != CheckVerdict::Unsolvable;
    let idle = wants_idle.then(|| level.idle_things(&budget, &control)).transpose()?;
    let error = to.and_then(|to| report::write(to, level, &scene(), shown).err());
    let text = if flags.json {
        let mut fields = gridwright_formats::report::check(level, &checked);
        fields["warnings"] = warnings.iter().map(|text| output::with_flags(text)).collect();
        if let Some(things) = &idle {
            fields["idle"] = gridwright_formats::report::things(&things.idle);
            fields["idle_undecided"] = gridwright_formats::report::things(&things.undecided);
        }
        job.json_line(fields)
    } else {
        let paragraphs = checked.impasse.iter().map(|it| it.cause.clone()).chain(checked.unreached_sentence());
        let paragraphs = paragraphs.chain(idle.iter().flat_map(questions::idle_things));
        let (verdict, explanation) = (job.with_basis(sentence(job, &checked)), report::explanation(job, paragraphs));
        let has_route = checked.trap.is_some() || way_round.is_some();
        match job.is_alone {
            false if way_round.is_some() => verdict + &explanation + &report::wrapped(shown, 2),
            false => verdict + &explanation,
            true if has_route => {
                report::map(&scene()) + &verdict + &report::moves_in_full(level, &[], shown) + &explanation
            }
            true if checked.impasse.is_some() => report::map(&scene()) + &verdict + &explanation,
            true => report::map(&level.scene()) + &verdict + &explanation,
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
    let idea = checked.idea.as_ref().map_or_else(String::new, |idea| format!(" {}", questions::stated_idea(idea)));
    match (checked.verdict, &checked.trap) {
        (CheckVerdict::Sound, _) => format!("{}{also_won}{idea}", job.heading(GOOD, "Sound.")),
        (CheckVerdict::Bypassed, _) => format!("{}{also_won}{idea}", job.heading(BAD, "Bypassed.")),
        (CheckVerdict::Unsolvable, _) if !job.level.has_goal() => job.place_to_explore(),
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
            "{}{also_won}{idea} The budget ran out before a proof; raise --time, --memory or --max-states.",
            job.heading(DOUBTFUL, "Unknown.")
        ),
    }
}
