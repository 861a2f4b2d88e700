//! The `gridwright` command: a thin front end over the library.

mod batch;
mod commands;
mod destination;
mod flags;
mod inputs;
mod interrupt;
mod outcome;
mod output;
mod paint;
mod play;
mod progress;

use std::process::ExitCode;

use outcome::Outcome;

/// The status of a process that Ctrl-C ended, by the shells' convention.
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    let matches = commands::root().get_matches();
    let outcome = commands::run(&matches).unwrap_or_else(|error| {
        output::error(&error);
        Outcome::of(&error)
    });
    match output::fault() {
        Some(output::Fault::Failed) => Outcome::BadInput.into(),
        Some(output::Fault::ClosedPipe) => outcome.into(),
        None if interrupt::control().is_stopped() => ExitCode::from(INTERRUPTED),
        None => outcome.into(),
    }
}
