//! Flags that several commands share.

pub(crate) mod recipe;

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use gridwright::Budget;
use gridwright::formats::{ReadOptions, Scale, WriteOptions};

/// What the process holds apart from its searches, in bytes.
const RESIDENT: u64 = 8 << 20;

/// A value parser for the library's types, whose errors are already sentences.
pub(crate) fn parsed<T: FromStr<Err = gridwright::Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: gridwright::Error| error.to_string())
}

/// A value parser for a count from 1 to `MAX_SIZE`.
pub(crate) fn count<const MAX_SIZE: u64>(text: &str) -> Result<u64, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=MAX_SIZE).contains(count));
    count.ok_or_else(|| format!("expected a whole number from 1 to {MAX_SIZE}"))
}

fn seconds(text: &str) -> Result<Duration, String> {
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
    /// The layer of a Tiled map that holds the walls
    #[arg(long, value_name = "LAYER")]
    pub(crate) walls: Option<String>,
}

impl ReadFlags {
    pub(crate) fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.games = gridwright::games::registry();
        (options.game, options.level, options.walls) = (self.game.clone(), self.level.clone(), self.walls.clone());
        options
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Writing")]
pub(crate) struct WriteFlags {
    /// Enlarge a picture by whole factors: N, or XxY
    #[arg(long, value_name = "N", value_parser = parsed::<Scale>, allow_negative_numbers = true)]
    pub(crate) scale: Option<Scale>,
    /// Your own Tiled tile set, with a Wang set, for editor files
    #[arg(long, value_name = "FILE")]
    tileset: Option<PathBuf>,
    /// Which Wang set of that tile set to use
    #[arg(long, value_name = "NAME", requires = "tileset")]
    wang_set: Option<String>,
}

impl WriteFlags {
    pub(crate) fn options(&self) -> WriteOptions {
        let mut options = WriteOptions::default();
        (options.scale, options.tileset, options.wang_set) = (self.scale, self.tileset.clone(), self.wang_set.clone());
        options
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Search budget")]
pub(crate) struct BudgetFlags {
    /// The longest search for each level
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    time: Duration,
    /// The most memory for the process
    #[arg(long, value_name = "MIB", default_value = "2048", value_parser = count::<{ 1 << 24 }>, allow_negative_numbers = true)]
    memory: u64,
    /// The most states stored for each level; on one thread, the same on every machine
    #[arg(long, value_name = "N", value_parser = count::<{ 1 << 48 }>, allow_negative_numbers = true)]
    max_states: Option<u64>,
}

impl BudgetFlags {
    /// The budget of each of `searches` that run at once.
    pub(crate) fn budget(&self, searches: usize) -> Budget {
        let memory = self.memory << 20;
        let mut budget =
            Budget::default().with_time(self.time).with_memory((memory - RESIDENT.min(memory / 2)) / searches as u64);
        budget.max_states = self.max_states;
        budget
    }
}
