//! `solve`: the best solution of each level.

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::{ArgMatches, Args, Command};
use gridwright::formats::Format;
use gridwright::{Aim, Error, ErrorKind, Result, SolveReport, SolveVerdict};
use gridwright_core::error::{plural, printable};
use gridwright_core::level::Document;
use gridwright_core::{Level, Recipe};
use gridwright_formats::file::{read_text, write_text};
use serde_json::json;

use super::{flags_of, telling};
use crate::flags::recipe::with_terrain_loaded;
use crate::flags::{BudgetFlags, ReadFlags, WriteFlags};
use crate::inputs::{Company, Input, Inputs, Report};
use crate::interrupt;
use crate::outcome::Outcome;
use crate::output::{self, BAD, DOUBTFUL, GOOD};

const EXAMPLES: &str = "\
Examples:
  gridwright solve level.toml
  gridwright solve level.toml --write -o route.png
  gridwright solve map.txt --game dungeon
  gridwright solve levels/ --time 2 --json";

#[derive(Args)]
struct Flags {
    /// Level files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take the first solution found
    #[arg(long)]
    any: bool,
    /// Store the solution in the level file, and drop a recipe that no longer makes it
    #[arg(long)]
    write: bool,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    /// Draw the route (.png), record it (.gif), or write the level with its solution (any other format)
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
    Flags::augment_args(Command::new("solve"))
        .about("Find the best solution, or prove that there is none")
        .after_help(EXAMPLES)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let flags: Flags = flags_of(matches)?;
    flags.output.as_deref().map(Format::of_path).transpose()?;
    let only_one = flags.output.as_ref().map(|_| "-o");
    Inputs::new(&flags.files, flags.read.options())?
        .run("Solving", flags.json, only_one, |input, level, company| Ok(solve(&flags, input, level, company)))
}

fn solve(flags: &Flags, input: &Input, level: &Level, company: Company) -> Report {
    let started = Instant::now();
    let aim = if flags.any { Aim::Any } else { Aim::Best };
    let found = level.solve(aim, &flags.budget.budget(company.workers), &interrupt::control());
    let seconds = (started.elapsed().as_secs_f64() * 1e6).round() / 1e6;
    let is_solved = found.verdict == SolveVerdict::Solved;

    let mut warnings = level.warnings();
    let mut files = || -> Result<()> {
        if flags.write && is_solved {
            warnings.extend(store(&input.path, level, &found)?);
        }
        let Some(path) = &flags.output else { return Ok(()) };
        let solved = if is_solved { level.clone().with_solution(found.moves.clone()) } else { level.clone() };
        telling::write(input, &solved, &level.route_scene(&found.moves, false), &found.moves, path, &flags.writing)
    };
    let fault = files().err();

    let text = if flags.json {
        let mut line = json!({
            "level": input.name, "game": level.game(), "verdict": found.verdict.word(), "optimal": found.optimal,
            "moves": found.moves, "states": found.states, "seconds": seconds,
        });
        if let Some(score) = found.score {
            line["score"] = score.into();
        }
        output::json_text(&line)
    } else {
        tell(input, level, company, &found, flags.any)
    };
    let outcome = match found.verdict {
        SolveVerdict::Solved => Outcome::Yes,
        SolveVerdict::Unsolvable => Outcome::No,
        _ => Outcome::Undecided,
    };
    let verdict = if is_solved && !found.optimal { "solved but not proved best" } else { found.verdict.word() };
    Report { outcome, verdict, text, warnings, fault }
}

fn tell(input: &Input, level: &Level, company: Company, found: &SolveReport, any: bool) -> String {
    let heading = |style, verdict| telling::heading(input, company, style, verdict);
    let states = plural(found.states as usize, "state");
    let sentence = match found.verdict {
        SolveVerdict::Solved => {
            let best = telling::superlative(found.score);
            let proof = match (found.optimal, any) {
                (true, _) => format!("proved {best}"),
                (false, true) => format!("which may not be {best}"),
                (false, false) => format!("not proved {best} within the budget"),
            };
            format!("{} in {}, {proof}.", heading(GOOD, "Solved"), telling::length(found.moves.len(), found.score))
        }
        SolveVerdict::Unsolvable => format!("{} It is proved that no moves win.", heading(BAD, "Unsolvable.")),
        _ => format!(
            "{} The budget ran out after {states}; raise --time, --memory or --max-states.",
            heading(DOUBTFUL, "Unknown.")
        ),
    };
    if !company.alone {
        return sentence;
    }
    format!(
        "{}{sentence}{}",
        telling::map(&level.route_scene(&found.moves, false)),
        telling::moves_in_full(level, &found.moves)
    )
}

/// Stores a solution in a level file, unless the one there is as good. Gives a warning about the recipe, if there is one.
fn store(path: &Path, level: &Level, found: &SolveReport) -> Result<Option<String>> {
    let typed = read_text(path)?;
    let mut document = Document::parse(&typed, &gridwright::games::registry()).map_err(|_| {
        Error::input("--write needs a TOML level file; -o NAME.toml writes one with the solution")
            .in_file(path.display())
    })?;
    if !matches!(level.stored_report(), Some(Ok(stored)) if !found.beats(&stored)) {
        document.header.solution = Some(found.moves.clone());
    }
    let warning = match level.recipe().map(|recipe| (printable(recipe), makes(recipe, level))) {
        None | Some((_, Ok(true))) => None,
        Some((_, Err(error))) if error.kind() == ErrorKind::Stopped => return Err(error),
        Some((_, Err(error))) if error.kind() == ErrorKind::Io => {
            Some(format!("The recipe is kept, but could not be tried: {error}"))
        }
        Some((recipe, _)) => {
            document.header.recipe = None;
            Some(format!("The recipe no longer makes this level, and is dropped: {recipe}"))
        }
    };
    if document.header != *level.header() {
        write_text(path, &document.revise(&typed))?;
    }
    Ok(warning)
}

fn makes(recipe: &str, level: &Level) -> Result<bool> {
    let made = with_terrain_loaded(recipe.parse::<Recipe>()?)?
        .plan(&gridwright::games::registry())
        .and_then(|plan| plan.make(&interrupt::control()))?;
    Ok(made.level.game() == level.game() && made.level.draft() == level.draft())
}
