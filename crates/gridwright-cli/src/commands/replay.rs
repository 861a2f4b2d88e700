//! `replay`: a list of moves, played through the rules.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};
use gridwright::{Error, Result, Status};
use gridwright_core::error::plural;
use gridwright_core::level::split_moves;
use gridwright_core::{History, Level};
use serde_json::json;

use super::{flags_of, telling};
use crate::flags::{ReadFlags, WriteFlags};
use crate::inputs::{Company, Input, Inputs, Report};
use crate::outcome::Outcome;
use crate::output::{self, BAD, DOUBTFUL, GOOD};
use crate::{play, progress};

const EXAMPLES: &str = "\
Examples:
  gridwright replay level.toml --watch
  gridwright replay level.toml --moves \"e e n\"
  gridwright replay level.toml -o solution.gif";

#[derive(Args)]
struct Flags {
    /// Level files, or folders of them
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
    /// Record the moves (.gif), or draw the last frame (.png)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    writing: WriteFlags,
}

pub(super) fn command() -> Command {
    Flags::augment_args(Command::new("replay"))
        .about("Play a list of moves, or the stored solution")
        .after_help(EXAMPLES)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let flags: Flags = flags_of(matches)?;
    telling::require_picture(flags.output.as_deref())?;
    let only_one = flags.output.as_ref().map(|_| "-o").or(flags.watch.then_some("--watch"));
    Inputs::new(&flags.files, flags.read.options())?
        .run("Replaying", flags.json, only_one, |input, level, company| replay(&flags, input, level, company))
}

fn replay(flags: &Flags, input: &Input, level: &Level, company: Company) -> Result<Report> {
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
    let fault = flags
        .output
        .as_ref()
        .and_then(|path| telling::write(input, level, &history.scene(), &moves, path, &flags.writing).err());
    let text = if flags.json {
        let mut line = json!({ "level": input.name, "game": level.game(), "status": status.word(), "played": played });
        if let Some(score) = score {
            line["score"] = score.into();
        }
        if let Some(refusal) = &refusal {
            line["error"] = refusal.to_string().into();
        }
        output::json_text(&line)
    } else {
        let heading = |style, verdict| telling::heading(input, company, style, verdict);
        let sentence = match (&refusal, status) {
            (Some(refusal), _) => format!("{} {refusal}", heading(BAD, "The stored solution fails at")),
            (_, Status::Won) => format!("{} in {}.", heading(GOOD, "Won"), telling::length(played, score)),
            (_, Status::Lost) => format!("{} after {}.", heading(BAD, "Lost"), plural(played, "move")),
            (_, Status::Playing) => format!("{} after {}.", heading(DOUBTFUL, "Still playing"), plural(played, "move")),
        };
        if company.alone && !flags.watch { telling::map(&history.scene()) + &sentence } else { sentence }
    };
    let won = status == Status::Won && refusal.is_none();
    Ok(Report {
        outcome: Outcome::yes_if(won),
        verdict: if won { "won" } else { "not won" },
        text,
        warnings: level.warnings(),
        fault,
    })
}
