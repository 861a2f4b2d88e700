//! `play`.

use clap::{ArgMatches, Command};
use gridwright::{Error, Result};

use crate::outcome::Outcome;

pub(super) fn command() -> Command {
    Command::new("play")
}

pub(super) fn run(_matches: &ArgMatches) -> Result<Outcome> {
    Err(Error::input("not built yet"))
}
