//! Flags that several commands share.

pub(crate) mod ramp;
pub(crate) mod recipe;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args};
use gridwright::Budget;
use gridwright::formats::ReadOptions;

use crate::output;

/// What the process holds apart from its searches, in bytes.
const RESIDENT: u64 = 8 << 20;

/// The flags whose values add up when they are repeated.
const REPEATABLE: [&str; 2] = ["as", "walls"];

/// Whether a path stands for standard input or output.
pub(crate) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether the flag of this id was on the command line.
pub(crate) fn is_typed(matches: &ArgMatches, id: &str) -> bool {
    matches.value_source(id) == Some(ValueSource::CommandLine)
}

/// Clap keeps the last value of a repeated flag and no trace of the others, so this looks at the words as typed.
pub(crate) fn warn_of_repeats() {
    let mut counts = BTreeMap::<String, usize>::new();
    for word in std::env::args_os().skip(1).take_while(|word| word != "--") {
        let word = word.to_string_lossy();
        let flag = word.strip_prefix("--").and_then(|flag| flag.split('=').next());
        if let Some(flag) = flag.or(word.starts_with("-o").then_some("output")) {
            *counts.entry(flag.to_owned()).or_default() += 1;
        }
    }
    for (flag, count) in counts.iter().filter(|(flag, count)| **count > 1 && !REPEATABLE.contains(&flag.as_str())) {
        output::warning(&format!("--{flag} is given {count} times; all but the last have no effect."));
    }
}

/// A value parser for the library's types, whose errors are already sentences.
pub(crate) fn parsed<T: FromStr<Err = gridwright::Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: gridwright::Error| error.to_string())
}

/// A value parser for a count from 1 to `MAX`.
pub(crate) fn count<const MAX: u64>(text: &str) -> Result<u64, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=MAX).contains(count));
    count.ok_or_else(|| format!("expected a whole number from 1 to {MAX}"))
}

pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().trim_end_matches('s').parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "expected a number of seconds above 0".into())
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Reading")]
pub(crate) struct ReadFlags {
    /// The game of a bare text map
    #[arg(long)]
    pub(crate) game: Option<String>,
    /// One level of a file that holds several
    #[arg(long, value_name = "ID")]
    pub(crate) level: Option<String>,
    /// A layer of a Tiled or LDtk map that holds walls, or a wall tile of a CSV file; repeat it for several
    #[arg(long, value_name = "LAYER")]
    pub(crate) walls: Vec<String>,
    /// What the names in Tiled and LDtk maps mean [default: the nearest gridwright.toml]
    #[arg(long, value_name = "FILE")]
    pub(crate) project: Option<PathBuf>,
}

impl ReadFlags {
    pub(crate) fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.game, options.level, options.more_walls) = (self.game.clone(), self.level.clone(), self.walls.clone());
        options.project.clone_from(&self.project);
        options
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Search budget")]
pub(crate) struct BudgetFlags {
    /// The longest search for each level
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    time: Duration,
    /// The most memory for the searches, apart from the levels themselves
    #[arg(long, value_name = "MIB", default_value = "2048", value_parser = count::<{ 1 << 24 }>, allow_negative_numbers = true)]
    memory: u64,
    /// The most states stored for each level; on one thread, the same on every machine
    #[arg(long, value_name = "N", value_parser = count::<{ 1 << 48 }>, allow_negative_numbers = true)]
    max_states: Option<u64>,
}

impl BudgetFlags {
    /// `--memory` in bytes.
    pub(crate) fn memory(&self) -> u64 {
        self.memory << 20
    }

    /// The budget of each of `searches` that run at once.
    pub(crate) fn budget(&self, searches: usize) -> Budget {
        let memory = self.memory();
        let mut budget =
            Budget::default().with_time(self.time).with_memory((memory - RESIDENT.min(memory / 2)) / searches as u64);
        budget.max_states = self.max_states;
        budget
    }
}
