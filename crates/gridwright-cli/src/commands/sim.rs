//! `sim`: robots with nobody at the controls.

mod statistics;
mod trials;

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command, ValueEnum};
use gridwright::GameKind;
use gridwright::formats::Format;
use gridwright::games::registry;
use gridwright::games::robots::{Move, Robots, State, Tile};
use gridwright::{Aim, Error, Result, Rules, Silent, SolveVerdict, Status};
use gridwright_core::error::{plural, printable};
use gridwright_core::level::Header;
use gridwright_core::{Level, Recipe};
use gridwright_games::robots::trials::{Pilot, random_world};
use serde_json::json;

use super::{flags_of, report};
use crate::destination::{Destination, WriteFlags, describe_one_file};
use crate::flags::{self, BudgetFlags, ReadFlags, is_dash, is_typed, recipe};
use crate::inputs::{Input, Inputs};
use crate::jobs::{self, Job, Report};
use crate::outcome::Outcome;
use crate::output::{self, BAD, GOOD, QUIET};
use crate::{interrupt, play, progress};

const MAX_TRIALS: u64 = 10_000_000_000;
/// The longest game that is animated.
const MAX_SHOWN_ITERATIONS: u32 = 1_000_000;
const MAX_LISTED_ROBOTS: usize = 20;
/// The flags of `make robots` that choose among worlds.
const FILTERS: [&str; 2] = ["auto-wins", "min-moves"];

const OUTPUT_HELP: &str = "Record the game (.gif), draw its end (.png), or save the world (.toml and the like)";

const EXAMPLES: &str = "\
Examples:
  gridwright sim --watch
  gridwright sim level.toml --period 200 -o run.gif
  gridwright sim level.toml --pilot plan --watch
  gridwright sim --trials 100000 --seed 1 --robots 5 --holes 20 --csv trials.csv

With no file, the options under Level describe a random world.";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum PilotFlag {
    Auto,
    Plan,
}

#[derive(Args)]
struct Flags {
    /// Level files, folders of them, or - for standard input [default: a random world]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Who makes the moves: `auto` always plays `go`, and `plan` the solver's route
    #[arg(long, value_enum, default_value = "auto", ignore_case = true, hide_possible_values = true)]
    pilot: PilotFlag,
    /// Animate the game in the terminal, with a log of events
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    /// Print a line of JSON for each level, or one for all the trials
    #[arg(long)]
    json: bool,
    /// Play this many random worlds and report on them; trial k, from 0, has the seed plus k
    #[arg(long, value_name = "N", value_parser = flags::count::<MAX_TRIALS>, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["files", "watch", "output", "time", "memory", "max_states"])]
    trials: Option<u64>,
    /// Write a row for each trial to a file, or with no file to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-", requires = "trials")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    write: WriteFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

fn robots() -> &'static GameKind {
    registry().get("robots").expect("robots is in the registry")
}

pub(super) fn command() -> Command {
    let world = recipe::recipe_args(robots()).into_iter().map(|arg| {
        let is_filter = FILTERS.contains(&arg.get_id().as_str());
        arg.hide(is_filter)
    });
    describe_one_file(Flags::augment_args(Command::new("sim").args(world)), OUTPUT_HELP)
        .about("Let robots run by themselves, once or over many random worlds")
        .after_help(EXAMPLES)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let flags: Flags = flags_of(matches)?;
    report::check_watch(flags.watch, &flags.write)?;
    let to = flags.write.one_file()?;
    for id in ["time", "memory", "max_states"] {
        if flags.pilot != PilotFlag::Plan && is_typed(matches, id) {
            output::no_effect(&id.replace('_', "-"), "bounds the search of --pilot plan");
        }
    }
    if !flags.files.is_empty() {
        return run_files(&flags, to.as_ref(), matches);
    } else if flags.read.game.is_some() {
        output::no_effect("game", "names the game of a file");
    }
    let recipe = recipe::recipe(robots(), matches)?;
    if let Some(count) = flags.trials {
        let pilot = if flags.pilot == PilotFlag::Plan { Pilot::Plan } else { Pilot::Auto };
        return trials::run(&recipe, recipe::seeds(matches, "trials", count)?, pilot, flags.csv.as_deref(), flags.json);
    }
    let (control, seed) = (interrupt::control(), recipe::seed(matches));
    let level = random_world(&recipe, seed, &control)?.with_name(format!("Random world {seed}"));
    let input = Input { path: PathBuf::new(), name: format!("robots-{seed}"), place: None, level: Ok(level.clone()) };
    let job = Job { input: &input, level: &level, is_alone: true, workers: 1 };
    let report = progress::shown("Simulating", &control, || simulate(&flags, to.as_ref(), job, &level, Some(seed)))?;
    output::line(&report.text);
    report.warnings.iter().for_each(|text| output::warning(text));
    if !flags.json && !flags.watch && to.is_none() {
        output::note(format_args!("{QUIET}Add --seed {seed} --watch to see this game played.{QUIET:#}"));
    }
    report.error.map_or(Ok(report.outcome), Err)
}

fn run_files(flags: &Flags, to: Option<&Destination>, matches: &ArgMatches) -> Result<Outcome> {
    for arg in recipe::recipe_args(robots()) {
        let flag = arg.get_id();
        if flag != "period" && is_typed(matches, flag.as_str()) {
            return Err(Error::input(format!("--{flag} describes a random world, so it does not go with a file")));
        }
    }
    // The maker's check of --period gives its range.
    let period = matches.get_one::<String>("period");
    if let Some(typed) = period {
        Recipe::new(robots().about.name).option("period", typed).plan(&registry())?;
    }
    let period: Option<u32> = period.and_then(|typed| typed.trim().parse().ok());
    let only_one = to.map(|_| "-o").or(flags.watch.then_some("--watch"));
    let mut reading = flags.read.options();
    // Only one game can be meant by a bare map here.
    let is_text = |path: &PathBuf| {
        (is_dash(path) || path.is_file()) && path.extension().is_none_or(|end| end.eq_ignore_ascii_case("txt"))
    };
    if reading.game.is_none() && flags.files.iter().all(is_text) {
        reading.game = Some(robots().about.name.to_owned());
    }
    jobs::run(&Inputs::new(&flags.files, reading)?, "Simulating", flags.json, only_one, |job| {
        let level = job.level;
        let Some(period) = period else { return simulate(flags, to, job, level, None) };
        let changed = Level::from(world(level)?.clone().with_period(period).map_err(|e| e.within("--period"))?);
        let changed = level.name().into_iter().fold(changed.with_header(Header::default()), Level::with_name);
        simulate(flags, to, job, &changed, None)
    })
}

fn world(level: &Level) -> Result<&Robots> {
    let other = || Error::input(format!("`sim` runs levels of robots, and this is a level of {}", level.game()));
    level.as_game().ok_or_else(other)
}

/// `level` is the job's, with any `--period`.
fn simulate(flags: &Flags, to: Option<&Destination>, job: Job, level: &Level, seed: Option<i64>) -> Result<Report> {
    let (world, control) = (world(level)?, interrupt::control());
    let plan =
        (flags.pilot == PilotFlag::Plan).then(|| level.solve(Aim::Best, &flags.budget.budget(job.workers), &control));
    plan.as_ref().and_then(|plan| plan.fault.clone()).map_or(Ok(()), Err)?;
    let verdict = plan.as_ref().map(|plan| plan.verdict);
    let route = plan.filter(|plan| plan.verdict == SolveVerdict::Solved).map(|plan| plan.moves);
    let end = match &route {
        Some(moves) => {
            let mut state = world.start();
            for mv in moves.iter().filter_map(|word| world.parse_move(word)) {
                world.step(&mut state, mv, &mut Silent);
            }
            state
        }
        None => world.simulate(&control)?,
    };
    let (won, mut warnings) = (world.status(&end) == Status::Won, level.warnings());
    let outcome = match verdict {
        Some(SolveVerdict::Unsolvable) => {
            warnings.push("No route wins this level, so the robots went in auto mode.".to_owned());
            Outcome::No
        }
        Some(SolveVerdict::Unknown) if !won => {
            warnings.push("No route was found within the budget, so the robots went in auto mode.".to_owned());
            Outcome::Undecided
        }
        _ => Outcome::yes_if(won),
    };
    let error = show(flags, to, level, &end, route).err();
    let text = if flags.json {
        let robots = world.robots(&end).map(|robot| {
            json!({ "name": robot.name, "x": robot.at.x, "y": robot.at.y, "heading": robot.degrees(), "lives": robot.lives })
        });
        let fields = json!({ "status": world.status(&end).word(), "iterations": end.iterations(), "robots": Vec::from_iter(robots) });
        job.json(fields, &[("seed", seed.map(Into::into))])
    } else if job.is_alone {
        let map = if flags.watch { String::new() } else { report::map(&world.picture(&end)) };
        format!("{map}{}{}", job.with_basis(sentence(world, &end, job)), robot_list(world, &end))
    } else {
        job.with_basis(sentence(world, &end, job))
    };
    Ok(Report { outcome, verdict: if won { "won" } else { "lost" }, text, warnings, error })
}

/// Does `--watch` and `-o`.
fn show(flags: &Flags, to: Option<&Destination>, level: &Level, end: &State, route: Option<Vec<String>>) -> Result<()> {
    let world = world(level)?;
    let is_gif = flags.write.names(Format::Gif);
    let moves = match route {
        Some(moves) => moves,
        None if !flags.watch && !is_gif => Vec::new(),
        None if end.iterations() <= MAX_SHOWN_ITERATIONS => vec![world.move_word(Move::Go); end.iterations() as usize],
        None => {
            return Err(Error::input(format!(
                "the game lasts {} iterations, and at most {MAX_SHOWN_ITERATIONS} can be shown; give a shorter --period",
                end.iterations()
            )));
        }
    };
    if flags.watch {
        progress::hidden(|| play::watch(level, &moves))?;
    }
    to.map_or(Ok(()), |to| report::write(to, level, &world.picture(end), &moves))
}

fn sentence(world: &Robots, end: &State, job: Job) -> String {
    let iterations = plural(end.iterations() as usize, "iteration");
    let lost = job.heading(BAD, "Lost");
    let is_home = |at| world.tile(end, at) == Tile::Destination;
    match world.robots(end).find(|robot| is_home(robot.at)) {
        Some(winner) => {
            let won = job.heading(GOOD, "Won");
            format!("{won} in {iterations}: robot {} reached the destination.", printable(winner.name))
        }
        None if end.steered().is_none() => format!("{lost} after {iterations}: every robot is dead."),
        None => format!("{lost} after {iterations}: the period is over."),
    }
}

/// A line for each robot, each after a line break.
fn robot_list(world: &Robots, end: &State) -> String {
    let listed = || world.robots(end).take(MAX_LISTED_ROBOTS);
    let width = listed().map(|robot| robot.name.chars().count()).max().unwrap_or(0);
    let lines = listed().map(|robot| {
        let lives = match robot.lives {
            0 => "dead".to_owned(),
            1 => "1 life".to_owned(),
            lives => format!("{lives} lives"),
        };
        let (name, heading) = (printable(robot.name), robot.heading.name());
        format!("\n  {name:width$}  at {}, heading {} ({heading}), {lives}", robot.at, robot.degrees())
    });
    let mut text: String = lines.collect();
    if let rest @ 1.. = world.robots(end).len().saturating_sub(MAX_LISTED_ROBOTS) {
        text += &format!("\n  {QUIET}and {rest} more (--json lists them all){QUIET:#}");
    }
    text
}
