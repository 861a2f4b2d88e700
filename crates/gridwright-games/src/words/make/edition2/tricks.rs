//! The ideas that a puzzle is made of. Each is one sentence to complete or to break.
//!
//! Single letters stand for nouns: `G` is what fills the gate, `P` the player, `O` the other creature, `F` the goal and
//! `X` any thing. A `?` marks each word that may be the one that moves.

/// What stands between a trick's room and the next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gate {
    /// One cell, with an object of one of these nouns.
    Door(&'static [&'static str]),
    /// The same, and up to three cells wide.
    Moat(&'static [&'static str]),
    /// A wall with no gap.
    Sealed,
    /// Nothing, for the trick wins the game.
    Goal,
}

/// Where a trick's object is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spot {
    /// In the trick's room, to be pushed about.
    Loose,
    Here,
    Beyond,
}

pub(super) struct Trick {
    /// Its value of the option `idea`, if it has one.
    pub(super) idea: &'static str,
    pub(super) gate: Gate,
    /// The rules that cannot be changed.
    pub(super) given: &'static [&'static str],
    pub(super) sentence: &'static str,
    /// The rule at stake, if it is not the whole sentence.
    pub(super) rule: Option<&'static str>,
    pub(super) objects: &'static [(&'static str, Spot)],
    /// Whether the sentence is whole at the start, and must be broken.
    pub(super) breaks: bool,
    /// Whether the gate stays open when the word is taken away again, for another use.
    pub(super) frees_word: bool,
    /// Whether it leaves no object of the gate's noun, so that the word is of no more use.
    pub(super) wipes: bool,
}

const fn trick(idea: &'static str, gate: Gate, given: &'static [&'static str], sentence: &'static str) -> Trick {
    Trick { idea, gate, given, sentence, rule: None, objects: &[], breaks: false, frees_word: true, wipes: false }
}

impl Trick {
    const fn with(self, objects: &'static [(&'static str, Spot)]) -> Self {
        Self { objects, ..self }
    }

    const fn breaking(self) -> Self {
        Self { breaks: true, ..self }
    }

    const fn keeping_word(self) -> Self {
        Self { frees_word: false, ..self }
    }

    const fn wiping(self) -> Self {
        Self { wipes: true, ..self }
    }

    const fn making(self, rule: &'static str) -> Self {
        Self { rule: Some(rule), ..self }
    }
}

const DOOR: Gate = Gate::Door(&["DOOR"]);
const BLOCK: Gate = Gate::Door(&["DOOR", "TREE", "MOUNT", "ROCK"]);
const HEDGE: Gate = Gate::Moat(&["TREE", "MOUNT"]);
const SKULLS: Gate = Gate::Moat(&["SKULL"]);
const WATER: Gate = Gate::Moat(&["WATER", "GOOP"]);
const LAVA: Gate = Gate::Moat(&["LAVA"]);

pub(super) const GATES: &[Trick] = &[
    trick("", DOOR, &["G IS SHUT AND STOP", "KEY IS PUSH"], "?KEY ?IS ?OPEN").with(&[("KEY", Spot::Loose)]),
    trick("break", SKULLS, &[], "?G ?IS KILL").breaking(),
    trick("", BLOCK, &["G IS STOP"], "?G ?IS ?WEAK"),
    trick("sink", WATER, &["G IS SINK"], "?X ?IS ?PUSH").with(&[("X", Spot::Loose)]),
    trick("", BLOCK, &["G IS STOP"], "?G ?IS ?PULL"),
    trick("transform", HEDGE, &["G IS STOP"], "?G ?IS ?X").wiping(),
    trick("", SKULLS, &["G IS KILL"], "?P IS ?FLOAT").keeping_word(),
    trick("melt", LAVA, &["G IS HOT", "P IS MELT"], "?G ?IS ?MELT").wiping(),
    trick("", HEDGE, &["G IS STOP"], "?G IS ?NOT STOP").keeping_word(),
    trick("break", WATER, &[], "?G ?IS ?SINK").breaking(),
    trick("", Gate::Sealed, &[], "?X IS ?TELE").with(&[("X", Spot::Here), ("X", Spot::Beyond)]).keeping_word(),
    trick("push", DOOR, &["G IS SHUT AND STOP", "KEY IS OPEN"], "?KEY ?IS ?PUSH").with(&[("KEY", Spot::Loose)]),
    trick("", BLOCK, &["G IS STOP"], "?G ?IS ?TEXT").wiping(),
    trick("sink", SKULLS, &["G IS KILL", "X IS PUSH"], "?X ?IS ?SINK").with(&[("X", Spot::Loose)]),
    trick("", DOOR, &["G IS SHUT AND STOP"], "?G ?IS ?OPEN").wiping(),
    trick("break", HEDGE, &[], "?G ?IS STOP").breaking(),
    trick("", WATER, &["G IS SINK"], "?G IS ?FLOAT").keeping_word(),
    trick("melt", HEDGE, &["G IS STOP AND MELT"], "?G ?IS ?HOT").wiping(),
    trick("", SKULLS, &["G IS KILL"], "?G IS ?NOT ?G").wiping(),
    trick("become", DOOR, &["G IS SHUT AND STOP", "P IS OPEN", "O IS YOU"], "?P ?HAS ?O"),
    trick("", LAVA, &["G IS HOT", "P IS MELT"], "P IS ?NOT ?MELT").keeping_word(),
];

const FLAG: &[(&str, Spot)] = &[("F", Spot::Here)];
const THING: &[(&str, Spot)] = &[("X", Spot::Here)];

pub(super) const GOALS: &[Trick] = &[
    trick("spell", Gate::Goal, &[], "?X ?IS ?WIN").with(THING),
    trick("spell", Gate::Goal, &[], "?F ?IS ?WIN").with(FLAG),
    trick("transform", Gate::Goal, &["F IS WIN"], "?X ?IS ?F").with(THING),
    trick("", Gate::Goal, &["F IS WIN", "X IS WEAK"], "?X ?HAS ?F").with(THING),
    trick("", Gate::Goal, &["F IS WIN AND FLOAT"], "?P ?IS ?FLOAT").with(FLAG),
    trick("", Gate::Goal, &["F IS WIN AND FLOAT"], "F IS ?NOT ?FLOAT").with(FLAG),
    trick("spell", Gate::Goal, &[], "?X ?AND F IS WIN").making("X IS WIN").with(THING),
    trick("spell", Gate::Goal, &[], "?P ?IS ?WIN"),
];
