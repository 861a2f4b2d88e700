//! Where stories are set, and what there is to do there.
//!
//! No text names an exit, since the terrain decides those, or anything that a move can change.

mod hotel;
mod manor;
mod museum;
mod observatory;
mod steamer;
mod theatre;

use super::props::{Cache, Passage};

pub(super) const SETTINGS: &[Setting] =
    &[manor::MANOR, theatre::THEATRE, steamer::STEAMER, museum::MUSEUM, observatory::OBSERVATORY, hotel::HOTEL];

/// A room's name, the roundabout way in which a clue may name it, and its text.
pub(super) type Spot = (&'static str, &'static str, &'static str);

pub(super) struct Setting {
    /// What `{place}` may be.
    pub(super) places: &'static [&'static str],
    /// What `{keeper}` may be: the one who has mislaid everything, and left notes about it.
    pub(super) keepers: &'static [&'static str],
    pub(super) entrance: Passage,
    pub(super) chambers: &'static [Spot],
    /// For the rooms with the most exits.
    pub(super) ways: &'static [Spot],
    /// Sentences that suit any room here.
    pub(super) details: &'static [&'static str],
    /// Those who have something that the player needs, and want something for it.
    pub(super) people: &'static [Cache],
    pub(super) quests: &'static [Quest],
}

/// A story's goal: to bring some parts to one thing.
pub(super) struct Quest {
    pub(super) title: &'static str,
    /// The trouble. A sentence that lists the parts follows it.
    pub(super) opening: &'static str,
    /// That sentence, with `{parts}`.
    pub(super) task: &'static str,
    pub(super) room: Passage,
    pub(super) centrepiece: Passage,
    /// A name, a text, and what is done with it at the end. A story may leave out any one.
    pub(super) parts: [(&'static str, &'static str, &'static str); 3],
    pub(super) ending: &'static str,
}

/// Sentences that suit any room anywhere.
pub(super) const DETAILS: &[&str] = &[
    "Somewhere a door bangs, and then thinks better of it.",
    "A moth has come in with you, and seems to know the way.",
    "The gas is turned down to a blue bead.",
    "One board creaks, whichever one you tread on.",
    "Someone has set a mousetrap, and something has left it a crumb.",
    "A cup of tea was put down here some time last week.",
    "There is a pale square on the wall where a picture used to hang.",
    "The pipes knock twice, and wait for an answer.",
    "It smells of floor polish and wet umbrellas.",
    "A spider lets itself down to have a look at you.",
    "A draught goes past at ankle height, on business of its own.",
    "Somebody has begun to sweep, and got as far as a neat heap.",
    "A single glove lies on the floor, pointing at nothing.",
    "A notice forbids something, but the lower half has been torn off.",
    "Wet footprints cross the floor, hesitate, and go back.",
    "A long way off, someone is whistling the same four bars.",
];
