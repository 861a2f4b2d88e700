//! `replay`: a list of moves, played through the rules; or all that playtesters did.

mod playtests;
mod review;

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};
use gridwright::{Error, Result, Status};
use gridwright_core::History;
use gridwright_core::error::plural;
use gridwright_core::level::split_moves;

use super::{flags_of, report};
use crate::destination::{Destination, WriteFlags, describe_one_file};
use crate::flags::ReadFlags;
use crate::inputs::Inputs;
use crate::jobs::{self, Job, Report};
use crate::outcome::Outcome;
use crate::output::{BAD, DOUBTFUL, GOOD};
use crate::{play, progress};

const OUTPUT_HELP: &str = "Record the moves (.gif), or draw the last frame (.png)";

const EXAMPLES: &str = "\
Examples:
  gridwright replay level.toml --watch
  gridwright replay level.toml --moves \"e e n\"
  gridwright replay level.toml -o solution.gif
  gridwright replay playtests/
  gridwright replay game.playtest.toml --level 3 --watch";

#[derive(Args)]
struct Flags {
    /// Level files, playtests saved by a web page, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The moves, with spaces or commas between [default: the stored solution]
    #[arg(long)]
    moves: Option<String>,
    /// Animate the moves in the terminal
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    write: WriteFlags,
}

pub(super) fn command() -> Command {
    describe_one_file(Flags::augment_args(Command::new("replay")), OUTPUT_HELP)
        .about("Play a list of moves, or the stored solution; or report on playtests")
        .after_help(EXAMPLES)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let flags: Flags = flags_of(matches)?;
    report::check_watch(flags.watch, &flags.write)?;
    let to = flags.write.one_picture()?;
    let only_one = to.as_ref().map(|_| "-o").or(flags.watch.then_some("--watch"));
    let mut inputs = Inputs::new(&flags.files, flags.read.options())?;
    let playtests = inputs.take_playtests();
    if !playtests.is_empty() {
        return playtests::run(&flags, playtests, inputs, to.as_ref());
    }
    jobs::run(&inputs, "Replaying", flags.json, only_one, |job| replay(&flags, to.as_ref(), job))
}

fn replay(flags: &Flags, to: Option<&Destination>, job: Job) -> Result<Report> {
    let level = job.level;
    let mut moves = match (&flags.moves, level.solution()) {
        (Some(typed), _) => split_moves(typed),
        (None, Some(stored)) => stored.to_vec(),
        (None, None) => {
            return Err(Error::input("there is no stored solution; give --moves, or store one with `solve --write`"));
        }
    };
    // A wrong move in --moves is bad input. In the stored solution, it is a solution that fails.
    let refusal = match level.replay(&moves) {
        Err(error) if flags.moves.is_some() => return Err(error),
        end => end.err(),
    };
    let mut history = History::new(level.clone());
    let played = moves.iter().take_while(|word| history.play(word).is_ok()).count();
    moves.truncate(played);
    let (status, score) = (history.status(), history.score());

    if flags.watch {
        progress::hidden(|| play::watch(level, &moves))?;
    }
    let error = to.and_then(|to| report::write(to, level, &history.scene(), &moves).err());
    let text = if flags.json {
        let mut fields = gridwright_formats::report::replay(level, &level.replay(&moves)?, played);
        refusal.iter().for_each(|why| fields["error"] = why.to_string().into());
        job.json_line(fields)
    } else {
        let sentence = match (&refusal, status) {
            (Some(refusal), _) => format!("{} {refusal}", job.heading(BAD, "The stored solution fails at")),
            (_, Status::Won) => format!("{} in {}.", job.heading(GOOD, "Won"), report::length(played, score)),
            (_, Status::Lost) => format!("{} after {}.", job.heading(BAD, "Lost"), plural(played, "move")),
            (_, Status::Playing) => {
                format!("{} after {}.", job.heading(DOUBTFUL, "Still playing"), plural(played, "move"))
            }
        };
        let sentence = job.with_basis(sentence);
        if job.is_alone && !flags.watch { report::map(&history.scene()) + &sentence } else { sentence }
    };
    let won = status == Status::Won && refusal.is_none();
    Ok(Report {
        outcome: Outcome::yes_if(won),
        verdict: if won { "won" } else { "not won" },
        text,
        warnings: level.warnings(),
        error,
    })
}
