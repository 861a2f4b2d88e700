//! What the rules tell a listener.

use crate::grid::Pos;

/// Something that a move caused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// A fixed name for programs, such as `picked-up`. Each game's page lists its own.
    pub kind: &'static str,
    /// What happened, as a sentence for people. The wording may change.
    pub text: String,
    /// The cell where it happened, if it has one.
    pub at: Option<Pos>,
    /// Whether it belongs in a summary of a solution, as a key taken or a rule broken does.
    pub milestone: bool,
}

impl Event {
    /// An event of this kind, with its sentence.
    pub fn new(kind: &'static str, text: impl Into<String>) -> Self {
        Self { kind, text: text.into(), at: None, milestone: false }
    }

    /// Why a move cannot be made.
    pub fn impossible(text: impl Into<String>) -> Self {
        Self::new("impossible", text)
    }

    /// The same event, at a cell.
    pub fn at(self, at: Pos) -> Self {
        Self { at: Some(at), ..self }
    }

    /// The same event, as one that belongs in a summary.
    pub fn milestone(self) -> Self {
        Self { milestone: true, ..self }
    }
}

/// A listener to the rules. `Vec<Event>` keeps the events, and [`Silent`] never builds them.
pub trait Events {
    /// Takes one event, which is built only if `event` is called.
    fn emit(&mut self, event: impl FnOnce() -> Event);
}

/// The listener that hears nothing and costs nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silent;

impl Events for Silent {
    #[inline(always)]
    fn emit(&mut self, _event: impl FnOnce() -> Event) {}
}

impl Events for Vec<Event> {
    fn emit(&mut self, event: impl FnOnce() -> Event) {
        self.push(event());
    }
}
