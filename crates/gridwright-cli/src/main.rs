//! The `gridwright` command: a thin front end over the library.

mod batch;
mod commands;
mod destination;
mod flags;
mod inputs;
mod interrupt;
mod jobs;
mod outcome;
mod output;
mod paint;
mod play;
mod progress;

use std::process::ExitCode;

use outcome::Outcome;

fn main() -> ExitCode {
    let matches = commands::root().get_matches();
    let outcome = commands::run(&matches).unwrap_or_else(|error| {
        output::error(&error);
        Outcome::of(&error)
    });
    match output::fault() {
        Some(output::Fault::Failed) => Outcome::BadInput.into(),
        Some(output::Fault::ClosedPipe) => outcome.into(),
        None if interrupt::control().is_stopped() => ExitCode::from(interrupt::INTERRUPTED),
        None => outcome.into(),
    }
}
