//! `solve --write`: storing a solution in its level file, and dropping a recipe that no longer makes the level.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use gridwright::formats::{Source, read_file};
use gridwright::games::registry;
use gridwright::{Control, Error, ErrorKind, Result, SolveReport};
use gridwright_core::level::Document;
use gridwright_core::{Level, Recipe};
use memory_stats::memory_stats;

use crate::destination::writer;
use crate::flags::is_dash;
use crate::flags::recipe::read_files;
use crate::interrupt;

/// How often the time and the memory are looked at while a level is made again.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// What the recipe may spend.
pub(super) struct Limits {
    /// It stops when the level's time is up.
    pub(super) control: Control,
    /// For the whole process, in bytes.
    pub(super) memory: u64,
}

enum Trial {
    Same,
    Different,
    /// With the reason.
    Untried(String),
}

/// The level's recipe with its files read, if it has one. The outer error is a clash with `-o`.
pub(super) fn load_recipe(level: &Level) -> Result<Option<Result<Recipe>>> {
    let recipe = match level.recipe().map(str::parse::<Recipe>) {
        Some(Ok(recipe)) => recipe,
        other => return Ok(other),
    };
    // The paths come from a file, so they are never standard input or a pipe.
    let open = |path: &Path| match read_file(path) {
        Ok(bytes) => Ok(Source::new(path, bytes, read_file).on_disk()),
        Err(cause) => Err(Error::io("read it", &cause).in_file(path.display())),
    };
    Ok(Some(read_files(recipe, &open)?.0))
}

/// Stores a solution, unless the one there is as good. Gives a warning about the recipe, if there is one.
pub(super) fn store(
    path: &Path,
    level: &Level,
    found: &SolveReport,
    recipe: Option<Result<Recipe>>,
    limits: &Limits,
) -> Result<Option<String>> {
    let not_toml = || {
        Error::input("--write needs a TOML level file; -o NAME.toml writes one with the solution")
            .in_file(path.display())
    };
    if is_dash(path) || !path.is_file() {
        return Err(not_toml());
    }
    let typed = Source::open(path)?.text()?;
    let mut document = Document::parse(&typed, &registry()).map_err(|_| not_toml())?;
    if !matches!(level.stored_report(), Some(Ok(stored)) if !found.beats(&stored)) {
        document.header.solution = Some(found.moves.clone());
    }
    let warning = match recipe.map(|recipe| try_recipe(recipe, level, limits)) {
        None | Some(Trial::Same) => None,
        Some(Trial::Untried(why)) => Some(format!("The recipe is kept, but could not be tried: {why}")),
        Some(Trial::Different) => document
            .header
            .recipe
            .take()
            .map(|recipe| format!("The recipe no longer makes this level, and is dropped: {recipe}")),
    };
    interrupt::control().checkpoint()?;
    if document.header != *level.header() {
        writer().write_text(path, &document.revise(&typed))?;
    }
    Ok(warning)
}

fn try_recipe(recipe: Result<Recipe>, level: &Level, limits: &Limits) -> Trial {
    let recipe = match recipe {
        Ok(recipe) => recipe,
        Err(error) if error.kind() == ErrorKind::Io => return Trial::Untried(error.to_string()),
        Err(_) => return Trial::Different,
    };
    // A maker is bounded by counts alone, so it is watched from here. It is not waited for once it has been stopped.
    let (control, (sender, made)) = (Control::new(), mpsc::channel());
    let maker_control = control.clone();
    std::thread::spawn(move || _ = sender.send(recipe.plan(&registry()).and_then(|plan| plan.make(&maker_control))));
    // The margin is for what the maker takes before it sees the stop.
    let max_resident = limits.memory - limits.memory / 4;
    loop {
        let flag = match made.recv_timeout(POLL_INTERVAL) {
            Ok(Ok(made)) if made.level.game() == level.game() && made.level.draft() == level.draft() => {
                return Trial::Same;
            }
            Ok(Err(error)) if error.kind() == ErrorKind::Internal => return Trial::Untried(error.to_string()),
            Ok(_) => return Trial::Different,
            Err(RecvTimeoutError::Disconnected) => return Trial::Untried("its maker failed.".to_owned()),
            Err(_) if limits.control.is_stopped() => "--time",
            Err(_) if memory_stats().is_some_and(|used| used.physical_mem as u64 > max_resident) => "--memory",
            Err(_) => continue,
        };
        control.stop();
        return Trial::Untried(format!("it needs more {flag}."));
    }
}
