//! The commands. Each has `command()`, which describes it, and `run()`.

mod check;
mod export;
mod init;
mod make;
mod manual;
mod map;
mod play;
mod questions;
mod rate;
mod replay;
mod report;
mod sim;
mod solve;
#[cfg(test)]
mod tests;

use clap::{Arg, ArgMatches, Command, FromArgMatches};
use gridwright::{Error, Result};

use crate::outcome::Outcome;
use crate::{destination, flags, interrupt, output};

type Run = fn(&ArgMatches) -> Result<Outcome>;

const COMMANDS: [(fn() -> Command, Run); 12] = [
    (make::command, make::run),
    (solve::command, solve::run),
    (check::command, check::run),
    (rate::command, rate::run),
    (init::command, init::run),
    (play::command, play::run),
    (replay::command, replay::run),
    (sim::command, sim::run),
    (map::command, map::run),
    (export::command, export::run),
    (manual::completions_command, manual::completions),
    (manual::man_command, manual::man),
];

const MAX_THREADS: u64 = 1024;

const EXAMPLES: &str = "\
Examples:
  gridwright make dungeon --difficulty 5 --seed 1 --count 500 --as toml,png -o levels/
  gridwright check levels/
  gridwright init maps/ && gridwright check maps/
  gridwright solve my-level.toml -o route.png
  gridwright play

Exit status: 0 yes, 1 no, 2 bad input, 3 undecided within the budget, 70 an internal error.";

pub(crate) fn root() -> Command {
    let threads = Arg::new("threads").long("threads").value_name("N").value_parser(flags::count::<MAX_THREADS>);
    Command::new("gridwright")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Makes grid levels and proves that they can be beaten")
        .after_help(EXAMPLES)
        .max_term_width(110)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .args_override_self(true)
        .arg(
            threads
                .global(true)
                .allow_negative_numbers(true)
                .display_order(900)
                .help("How many threads to use [default: all cores]"),
        )
        .subcommands(COMMANDS.map(|(command, _)| command()))
}

pub(crate) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let chosen = root()
        .get_subcommands()
        .zip(COMMANDS)
        .find_map(|(command, (_, run))| matches.subcommand_matches(command.get_name()).map(|matches| (run, matches)));
    let (run, own) = chosen.ok_or_else(|| Error::input("no command was given"))?;
    let threads = matches.get_one::<u64>("threads").map_or(0, |&threads| threads as usize);
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()
        .map_err(|cause| Error::input(format!("cannot start the threads: {cause}; try fewer with --threads")))?;
    destination::start_writer(own.subcommand().map_or(own, |(_, inner)| inner))?;
    interrupt::listen();
    flags::warn_of_repeats();
    if threads > 0 && matches!(matches.subcommand_name(), Some("man" | "completions")) {
        output::no_effect("threads", "is for commands that make or read levels");
    }
    run(own)
}

/// The flags of a command that describes them with `clap::Args`.
fn flags_of<F: FromArgMatches>(matches: &ArgMatches) -> Result<F> {
    F::from_arg_matches(matches).map_err(|error| Error::input(error.to_string()))
}
