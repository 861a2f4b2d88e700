//! The exit statuses.

use std::process::ExitCode;

use gridwright::{Error, ErrorKind, SolveVerdict};

/// How a command ended. With several levels, the greatest is the command's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    #[default]
    Yes,
    Undecided,
    No,
    BadInput,
    /// A fault in Gridwright itself.
    Internal,
}

impl Outcome {
    pub(crate) fn of_solving(verdict: SolveVerdict) -> Self {
        match verdict {
            SolveVerdict::Solved => Self::Yes,
            SolveVerdict::Unsolvable => Self::No,
            _ => Self::Undecided,
        }
    }

    pub(crate) fn of(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::NoLevel => Self::No,
            ErrorKind::Internal => Self::Internal,
            // Whatever stopped the work has its own status.
            ErrorKind::Stopped => Self::Yes,
            _ => Self::BadInput,
        }
    }

    pub(crate) fn yes_if(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

impl From<Outcome> for ExitCode {
    fn from(outcome: Outcome) -> Self {
        Self::from(match outcome {
            Outcome::Yes => 0,
            Outcome::No => 1,
            Outcome::BadInput => 2,
            Outcome::Undecided => 3,
            // EX_SOFTWARE of sysexits.h.
            Outcome::Internal => 70,
        })
    }
}
