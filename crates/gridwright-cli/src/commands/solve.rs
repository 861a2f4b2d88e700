//! `solve`: the best solution of each level.

mod store;

use std::path::PathBuf;
use std::time::Instant;

use clap::{ArgMatches, Args, Command};
use gridwright::{Aim, Error, Impasse, Result, SolveReport, SolveVerdict};
use gridwright_core::error::plural;
use gridwright_core::level::split_moves;

use super::{flags_of, questions, report};
use crate::destination::{Destination, WriteFlags, describe_one_file};
use crate::flags::{BudgetFlags, ReadFlags};
use crate::inputs::Inputs;
use crate::interrupt;
use crate::jobs::{self, Job, Report};
use crate::outcome::Outcome;
use crate::output::{BAD, DOUBTFUL, GOOD};

/// With `--write`, the search leaves a tenth of the time for trying the recipe.
const RECIPE_TIME_DIVISOR: u32 = 10;

/// With `--all`, the search for the best solution has a third of the time, and the list has what it leaves.
const BEST_TIME_DIVISOR: u32 = 3;

const OUTPUT_HELP: &str =
    "Draw the route (.png), record it (.gif), or write the level with its solution (any other format)";

const EXAMPLES: &str = "\
Examples:
  gridwright solve level.toml
  gridwright solve level.toml --write -o route.png
  gridwright solve level.toml --after \"e e n\"
  gridwright solve words.toml --all
  gridwright solve words.toml --keep \"WALL IS STOP\" --forbid \"WALL IS WIN\"
  gridwright solve map.txt --game dungeon
  gridwright solve levels/ --time 2 --json";

#[derive(Args)]
pub(super) struct Flags {
    /// Level files, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take the first solution found
    #[arg(long)]
    any: bool,
    /// Solve from the position after these moves, with spaces or commas between
    #[arg(long, value_name = "MOVES", conflicts_with = "write")]
    after: Option<String>,
    /// Words: also list each idea that wins, which is a set of rules made and broken, with its shortest way
    #[arg(long, conflicts_with_all = ["any", "after"])]
    all: bool,
    /// Words: win without this rule ever holding, as in "WALL IS WIN"; may be repeated
    #[arg(long, value_name = "RULE", conflicts_with = "write")]
    forbid: Vec<String>,
    /// Words: win without ever breaking this rule, as in "WALL IS STOP"; may be repeated
    #[arg(long, value_name = "RULE", conflicts_with = "write")]
    keep: Vec<String>,
    /// Store the solution in the level file, and drop a recipe that no longer makes it
    #[arg(long)]
    write: bool,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    writing: WriteFlags,
}

pub(super) fn command() -> Command {
    describe_one_file(Flags::augment_args(Command::new("solve")), OUTPUT_HELP)
        .about("Find the best solution, or prove that there is none")
        .after_help(EXAMPLES)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let flags: Flags = flags_of(matches)?;
    let to = flags.writing.one_file()?;
    let inputs = Inputs::new(&flags.files, flags.read.options())?;
    jobs::run(&inputs, "Solving", flags.json, to.as_ref().map(|_| "-o"), |job| solve(&flags, to.as_ref(), job))
}

pub(super) fn solve(flags: &Flags, to: Option<&Destination>, job: Job) -> Result<Report> {
    let (level, mut budget) = (job.level, flags.budget.budget(job.workers));
    let recipe = if flags.write { store::load_recipe(level)? } else { None };
    let (started, control) = (Instant::now(), interrupt::control());
    let limits = store::Limits { control: control.limited_to(budget.time), memory: flags.budget.memory() };
    if recipe.is_some() {
        budget.time = budget.time.map(|time| time - time / RECIPE_TIME_DIVISOR);
    }
    let (before, aim) =
        (split_moves(flags.after.as_deref().unwrap_or_default()), if flags.any { Aim::Any } else { Aim::Best });
    let is_limited = !(flags.forbid.is_empty() && flags.keep.is_empty());
    if (flags.all || is_limited) && !level.has_ideas() {
        return Err(Error::input(format!("--all, --forbid and --keep are for words, and this is {}", level.game())));
    }
    let limited = if is_limited { level.limited(&flags.forbid, &flags.keep)? } else { level.clone() };
    let (deadline, mut share) = (control.limited_to(budget.time), budget);
    share.time = budget.time.map(|time| if flags.all { time / BEST_TIME_DIVISOR } else { time });
    let mut found = limited.solve_after(&before, aim, &share, &control).map_err(|error| error.within("--after"))?;
    found.fault.clone().map_or(Ok(()), Err)?;
    let ideas = flags.all.then(|| limited.ideas(&budget, &deadline)).transpose()?;
    ideas.iter().for_each(|ideas| found.learn_from(ideas));
    let seconds = started.elapsed().as_secs_f64();
    let route = [&before[..], &found.moves].concat();
    let is_solved = found.verdict == SolveVerdict::Solved;
    let impasse =
        (found.verdict == SolveVerdict::Unsolvable).then(|| level.impasse(&before, &budget, &control)).flatten();
    let scene =
        || impasse.as_ref().map_or_else(|| level.route_scene(&route, false), |it| level.impasse_scene(it, &before));

    let mut warnings = limited.warnings();
    let write_files = || -> Result<()> {
        if flags.write && is_solved {
            warnings.extend(store::store(&job.input.path, level, &found, recipe, &limits)?);
        }
        let Some(to) = to else { return Ok(()) };
        let solved = if is_solved { level.clone().with_solution(route.clone()) } else { level.clone() };
        report::write(to, &solved, &scene(), &route)
    };
    let error = write_files().err();

    let text = if flags.json {
        let mut fields = gridwright_formats::report::solve(level, &found, impasse.as_ref(), seconds);
        ideas.iter().for_each(|ideas| gridwright_formats::report::add_ideas(&mut fields, ideas));
        job.json_line(fields)
    } else {
        let mut conditions = String::from(if is_limited { " within the limits" } else { "" });
        if !before.is_empty() {
            conditions += &format!(" from the position after move {}", before.len());
        }
        let mut text = sentence(job, &found, impasse.as_ref(), flags.any, &conditions);
        if job.is_alone {
            text = report::map(&scene()) + &text + &report::moves_in_full(level, &before, &found.moves);
        }
        text + &ideas.map(|ideas| questions::ideas(job, &ideas)).unwrap_or_default()
    };
    let outcome = Outcome::of_solving(found.verdict);
    let verdict = if is_solved && !found.optimal { "solved but not proved best" } else { found.verdict.word() };
    Ok(Report { outcome, verdict, text, warnings, error })
}

fn sentence(job: Job, found: &SolveReport, impasse: Option<&Impasse>, any: bool, conditions: &str) -> String {
    let states = plural(found.states as usize, "state");
    let sentence = match found.verdict {
        SolveVerdict::Solved => {
            let best = report::superlative(found.score);
            let proof = match (found.optimal, any) {
                (true, _) => format!("proved {best}"),
                (false, true) => format!("which may not be {best}"),
                (false, false) => format!("not proved {best} within the budget"),
            };
            format!(
                "{} in {}{conditions}, {proof}.",
                job.heading(GOOD, "Solved"),
                report::length(found.moves.len(), found.score)
            )
        }
        SolveVerdict::Unsolvable if !job.level.has_goal() => job.place_to_explore(),
        SolveVerdict::Unsolvable => {
            format!("{} It is proved that no moves win{conditions}.", job.heading(BAD, "Unsolvable."))
        }
        _ => format!(
            "{} The budget ran out after {states}; raise --time, --memory or --max-states.",
            job.heading(DOUBTFUL, "Unknown.")
        ),
    };
    job.with_basis(sentence) + &report::explanation(job, impasse.map(|it| it.cause.clone()))
}
