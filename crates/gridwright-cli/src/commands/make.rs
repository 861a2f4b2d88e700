//! `make`: proved levels.

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};
use gridwright::formats::Format;
use gridwright::games::registry;
use gridwright::{Error, ErrorKind, Result};
use gridwright_core::error::{plural, printable};
use gridwright_core::options::DIFFICULTY;
use gridwright_core::{Level, Made};
use gridwright_formats::write::Subject;
use serde_json::json;

use super::{flags_of, report};
use crate::destination::{Destination, WriteFlags};
use crate::flags::ramp::Ramp;
use crate::flags::{self, recipe};
use crate::outcome::Outcome;
use crate::output::{self, GOOD, QUIET};
use crate::{batch, interrupt, progress};

const MAX_LEVELS: u64 = 10_000_000;
/// An LDtk project is held in memory whole.
const MAX_PROJECT_LEVELS: u64 = 10_000;
const MAX_LISTED_CELLS: usize = 40;

const EXAMPLES: &str = "\
Examples:
  gridwright make dungeon
  gridwright make dungeon --difficulty 5 --seed 1 --count 500 --as toml,png -o levels/
  gridwright make dungeon --terrain halls --difficulty 1..10 --count 30 --as tmx -o levels/
  gridwright make words --seed 3 -o puzzle.toml

`gridwright make GAME --help` lists a game's options.";

#[derive(Args)]
struct Flags {
    /// How many levels; level k, from 0, has the seed plus k. With --difficulty FIRST..LAST they run through that range
    #[arg(long, value_name = "K", default_value = "1", value_parser = flags::count::<MAX_LEVELS>, allow_negative_numbers = true)]
    count: u64,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    write: WriteFlags,
}

pub(super) fn command() -> Command {
    let games = registry().iter().map(|kind| {
        let name = kind.about.name;
        let examples = format!(
            "Examples:\n  gridwright make {name}\n  gridwright make {name} --seed 1 --count 20 --as toml,png -o levels/"
        );
        Flags::augment_args(Command::new(name).args(recipe::recipe_args(kind)).args(recipe::terrain_file_args(kind)))
            .about(kind.about.summary)
            .after_help(examples)
    });
    Command::new("make")
        .about("Make levels that are proved beatable")
        .after_help(EXAMPLES)
        .subcommand_value_name("GAME")
        .subcommand_help_heading("Games")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .disable_help_subcommand(true)
        .subcommands(games)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let (game, matches) = matches.subcommand().ok_or_else(|| Error::input("no game was given"))?;
    let flags: Flags = flags_of(matches)?;
    let recipe = recipe::recipe(registry().get(game)?, matches)?;
    let ramp = Ramp::of(matches)?;
    if ramp.is_some() && flags.count == 1 {
        output::warning(
            "One level takes the first difficulty of the range; --count makes a batch that runs through it.",
        );
    }
    let seeds = recipe::seeds(matches, "count", flags.count)?;
    let (first, destination) = (*seeds.start(), flags.write.destination(Format::Toml, flags.count > 1)?);
    if destination.as_ref().is_some_and(|to| to.is_project) && flags.count > MAX_PROJECT_LEVELS {
        return Err(Error::input(format!("--count must be at most {MAX_PROJECT_LEVELS} for one LDtk project")));
    }

    destination.iter().try_for_each(|to| to.prepare_seeds(game, seeds.clone()))?;

    let control = interrupt::control();
    let mut summary =
        Summary { game, json: flags.json, count: flags.count, destination: destination.as_ref(), ..Summary::default() };
    let make = |index: usize| -> Result<(Made, Vec<PathBuf>)> {
        let (seed, control) = (first + index as i64, control.for_subtask());
        let ramped = |ramp: Ramp| recipe.clone().option(DIFFICULTY.name, ramp.at(index as u64, flags.count));
        let made = ramp.map_or_else(|| recipe.clone(), ramped).seed(seed).plan(&registry())?.make(&control)?;
        let files = match &destination {
            Some(to) if to.is_project => to.files(""),
            Some(to) => to.write(&format!("{game}-{seed}"), |_| Subject::Level(&made.level), &control)?,
            None => Vec::new(),
        };
        Ok((made, files))
    };
    if flags.count > 1 {
        control.begin(flags.count);
    }
    progress::shown("Making", &control, || {
        batch::in_order(flags.count as usize, rayon::current_num_threads(), &control, make, |index, result| {
            summary.add(first + index as i64, result);
            control.advance(1);
        });
        let Some(to) = destination.as_ref().filter(|_| !summary.project.is_empty()) else { return Ok(()) };
        let levels = || -> Box<dyn Iterator<Item = _>> { Box::new(summary.project.iter().cloned()) };
        to.write("", |_| Subject::Levels(&levels), &control).map(drop)
    })?;
    summary.finish();
    Ok(summary.outcome)
}

/// Reports each level of a batch, and then the whole.
#[derive(Default)]
struct Summary<'a> {
    game: &'a str,
    json: bool,
    count: u64,
    destination: Option<&'a Destination>,
    outcome: Outcome,
    /// The shortest and the longest solution among the levels made.
    lengths: Option<(usize, usize)>,
    made: usize,
    unproved: usize,
    failed: Vec<i64>,
    last_cause: Option<String>,
    project: Vec<Level>,
}

impl Summary<'_> {
    fn add(&mut self, seed: i64, result: Result<(Made, Vec<PathBuf>)>) {
        let (made, files) = match result {
            Ok(done) => done,
            Err(error) => return self.fail(seed, error),
        };
        let moves = made.level.solution().unwrap_or_default().len();
        self.lengths = Some(self.lengths.map_or((moves, moves), |(min, max)| (min.min(moves), max.max(moves))));
        self.made += 1;
        self.unproved += usize::from(!made.optimal);
        if let Err(error) = self.print(seed, &made, &files) {
            return self.fail(seed, error);
        }
        if !made.changed_cells.is_empty() {
            let listed: Vec<_> = made.changed_cells.iter().take(MAX_LISTED_CELLS).map(ToString::to_string).collect();
            let rest = if made.changed_cells.len() > listed.len() { " ... (--json lists them all)" } else { "" };
            let count = plural(made.changed_cells.len(), "cell");
            output::note(format_args!("Seed {seed} changed {count} of the terrain: {}{rest}", listed.join(" ")));
        }
        if self.destination.is_some_and(|to| to.is_project) {
            self.project.push(made.level);
        }
    }

    fn print(&self, seed: i64, made: &Made, files: &[PathBuf]) -> Result<()> {
        let level = &made.level;
        let moves = level.solution().unwrap_or_default();
        if self.json {
            let files: Vec<_> = files.iter().map(|path| path.display().to_string()).collect();
            let mut line = json!({
                "level": files.first().cloned().unwrap_or_else(|| format!("{}-{seed}", self.game)),
                "game": self.game, "seed": seed, "recipe": level.recipe(), "moves": moves, "optimal": made.optimal,
                "files": files, "changed": made.changed_cells.iter().map(|at| [at.x, at.y]).collect::<Vec<_>>(),
            });
            if let Some(score) = level.replay(moves)?.score {
                line["score"] = score.into();
            }
            if self.destination.is_none() {
                line["toml"] = level.to_toml()?.into();
            }
            output::json(&line);
        } else if self.destination.is_none() {
            let score = level.replay(moves)?.score;
            let proof = if made.optimal { "proved" } else { "not proved" };
            let verdict =
                format!("Won in {}, {proof} {}.", report::length(moves.len(), score), report::superlative(score));
            if std::io::stdout().is_terminal() {
                let recipe = printable(level.recipe().unwrap_or_default());
                output::line(format_args!(
                    "{}{GOOD}Sound.{GOOD:#} {verdict}\n{QUIET}gridwright {recipe}{QUIET:#}",
                    report::map(&level.scene())
                ));
            } else {
                // Sent to a file or a pipe, it is the level file.
                output::print(format_args!(
                    "{}# Sound. {verdict}\n{}",
                    if self.made > 1 { "\n" } else { "" },
                    level.to_toml()?
                ));
            }
        }
        Ok(())
    }

    fn fail(&mut self, seed: i64, error: Error) {
        if error.kind() == ErrorKind::Stopped {
            return;
        }
        self.outcome = self.outcome.max(Outcome::of(&error));
        self.failed.push(seed);
        if self.json {
            output::json(
                &json!({ "level": format!("{}-{seed}", self.game), "seed": seed, "error": output::with_flags(&error.to_string()) }),
            );
        }
        // A cause that hits every seed is printed once; the summary names the seeds.
        let cause = error.problems()[0].message().to_owned();
        if self.last_cause.replace(cause.clone()) != Some(cause) {
            output::error(&if self.count > 1 { error.within(format_args!("seed {seed}")) } else { error });
        }
    }

    fn finish(&self) {
        if self.count > 1 && !self.failed.is_empty() {
            let listed: Vec<_> = self.failed.iter().take(MAX_LISTED_CELLS).map(ToString::to_string).collect();
            let rest = if self.failed.len() > listed.len() { " ..." } else { "" };
            output::note(format_args!(
                "{} of {} seeds failed: {}{rest}",
                self.failed.len(),
                self.count,
                listed.join(" ")
            ));
        }
        let (Some(to), Some((min, max)), false) = (self.destination, self.lengths, self.json) else { return };
        let moves = if min == max { plural(max, "move") } else { format!("{min} to {max} moves") };
        let proof = match self.unproved {
            0 => "proved best".to_owned(),
            _ if self.made == 1 => "not proved best".to_owned(),
            unproved => format!("all but {unproved} proved best"),
        };
        let levels = plural(self.made, &format!("sound {} level", self.game));
        let place = to.name();
        output::line(format_args!("{GOOD}Made {levels}{GOOD:#} in {place}: won in {moves}, {proof}."));
    }
}
