//! `check`: whether each level is fit to ship.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};
use gridwright::{CheckReport, CheckVerdict, Result, SolveVerdict};
use gridwright_core::Level;
use gridwright_core::error::{plural, printable};
use serde_json::json;

use super::{flags_of, telling};
use crate::flags::{BudgetFlags, ReadFlags, WriteFlags};
use crate::inputs::{Company, Input, Inputs, Report};
use crate::interrupt;
use crate::outcome::Outcome;
use crate::output::{self, BAD, DOUBTFUL, GOOD};

const EXAMPLES: &str = "\
Examples:
  gridwright check level.toml
  gridwright check level.toml -o trap.png
  gridwright check levels/ --strict
  gridwright check castle.tmx --walls Walls";

#[derive(Args)]
struct Flags {
    /// Level files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail if there is a better solution than the stored one
    #[arg(long)]
    strict: bool,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    /// Draw the trap, or else the solution (.png), or record it (.gif)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    writing: WriteFlags,
}

pub(super) fn command() -> Command {
    let about = "Prove that a level can be won, that the player cannot get stuck, and that its solution still works";
    Flags::augment_args(Command::new("check")).about(about).after_help(EXAMPLES)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let flags: Flags = flags_of(matches)?;
    telling::require_picture(flags.output.as_deref())?;
    let only_one = flags.output.as_ref().map(|_| "-o");
    Inputs::new(&flags.files, flags.read.options())?
        .run("Checking", flags.json, only_one, |input, level, company| Ok(check(&flags, input, level, company)))
}

fn check(flags: &Flags, input: &Input, level: &Level, company: Company) -> Report {
    let checked = level.check(&flags.budget.budget(company.workers), &interrupt::control());
    let (best, stored) = (&checked.best, level.solution().map(<[_]>::len));
    let mut warnings = checked.warnings.clone();
    if checked.improvable {
        let stored =
            level.stored_report().and_then(Result::ok).map(|stored| telling::length(stored.moves.len(), stored.score));
        warnings.push(format!(
            "There is a {} solution: the stored one takes {}, and this one {}. `solve --write` stores it.",
            if best.score.is_some() { "better" } else { "shorter" },
            stored.unwrap_or_default(),
            telling::length(best.moves.len(), best.score),
        ));
    }
    if let Some(fault) = checked.stored_fault.as_ref().filter(|_| checked.verdict != CheckVerdict::Stale || flags.json)
    {
        warnings.push(format!("The stored solution does not win: {}.", fault.trim_end_matches('.')));
    }

    let shown = checked.trap.as_ref().map_or(&best.moves, |trap| &trap.moves);
    let scene = || level.route_scene(shown, checked.trap.is_some());
    let fault = flags
        .output
        .as_ref()
        .and_then(|path| telling::write(input, level, &scene(), shown, path, &flags.writing).err());
    let text = if flags.json {
        output::json_text(&json!({
            "level": input.name, "game": level.game(), "verdict": checked.verdict.word(),
            "trap": checked.trap.as_ref().map(|trap| &trap.moves), "cause": checked.trap.as_ref().map(|trap| &trap.cause),
            "stored": stored, "shortest": best.optimal.then_some(best.moves.len()), "warnings": warnings,
        }))
    } else {
        let sentence = tell(input, company, &checked);
        match (company.alone, &checked.trap) {
            (false, _) => sentence,
            (true, None) => telling::map(&level.scene()) + &sentence,
            (true, Some(trap)) => telling::map(&scene()) + &sentence + &telling::moves_in_full(level, &trap.moves),
        }
    };
    let outcome = match checked.verdict {
        CheckVerdict::Sound => Outcome::yes_if(!(flags.strict && checked.improvable)),
        CheckVerdict::Unknown if checked.stored_fault.is_none() => Outcome::Undecided,
        _ => Outcome::No,
    };
    Report { outcome, verdict: checked.verdict.word(), text, warnings, fault }
}

fn tell(input: &Input, company: Company, checked: &CheckReport) -> String {
    let heading = |style, verdict| telling::heading(input, company, style, verdict);
    let best = &checked.best;
    let proof = format!("{} {}", if best.optimal { "proved" } else { "not proved" }, telling::superlative(best.score));
    let won = format!("It can be won in {}, {proof}", telling::length(best.moves.len(), best.score));
    let also_won = if best.verdict == SolveVerdict::Solved { format!(" {won}.") } else { String::new() };
    match (checked.verdict, &checked.trap) {
        (CheckVerdict::Sound, _) => format!("{}{also_won}", heading(GOOD, "Sound.")),
        (CheckVerdict::Unsolvable, _) => format!("{} It is proved that no moves win.", heading(BAD, "Unsolvable.")),
        (CheckVerdict::Stale, _) => {
            let fault = checked.stored_fault.as_deref().unwrap_or_default().trim_end_matches('.');
            format!(
                "{} The stored solution does not win: {fault}.{also_won} `solve --write` stores that.",
                heading(BAD, "Stale.")
            )
        }
        (_, Some(trap)) => {
            let moves = plural(trap.moves.len(), "move");
            format!(
                "{}{also_won} The player can get stuck in {moves}: {}.",
                heading(BAD, "Soft-lock."),
                printable(&trap.cause)
            )
        }
        _ => format!(
            "{}{also_won} The budget ran out before a proof; raise --time, --memory or --max-states.",
            heading(DOUBTFUL, "Unknown.")
        ),
    }
}
