//! The answers to the designer's questions, for people: ideas, a way round, and idle things.

use gridwright::grid::Pos;
use gridwright::{IdeaCheck, Ideas, IdleThings};
use gridwright_core::error::plural;

use super::report;
use crate::jobs::Job;
use crate::output::{DOUBTFUL, QUIET};

/// The list of `solve --all`, each line after a line break.
pub(super) fn ideas(job: Job, ideas: &Ideas) -> String {
    let count = plural(ideas.list.len(), "idea");
    let mut text = String::from(if job.is_alone { "\n\n" } else { " " });
    text += &match (ideas.complete, ideas.list.len()) {
        (true, 0) => return String::new(),
        (true, 1) => format!("{count} wins, and it is proved that no other does."),
        (true, _) => format!("{count} win, and it is proved that no other does."),
        (false, _) => {
            format!("{count} found. {DOUBTFUL}The list is not proved complete{DOUBTFUL:#} within the budget.")
        }
    };
    for (number, idea) in (1..).zip(&ideas.list) {
        let proof = if idea.optimal { "proved" } else { "not proved" };
        let doubt = if idea.minimal { "" } else { "; part of it may be enough" };
        let length = plural(idea.moves.len(), "move");
        text += &format!("\n{number:>2}. {idea} {QUIET}({length}, {proof} the shortest{doubt}){QUIET:#}");
        if job.is_alone {
            text += &report::wrapped(&idea.moves, 4);
        }
    }
    text
}

/// What `check` says of a stated idea, as a sentence.
pub(super) fn stated_idea(idea: &IdeaCheck) -> String {
    match &idea.way_round {
        Some(moves) => {
            let (length, skipped) = (plural(moves.len(), "move"), idea.skipped.join(", "));
            format!("There is a way round its idea: a win in {length} that does not {skipped}.")
        }
        None if idea.needed => format!("It is proved that every win needs its idea: {}.", idea.stated),
        None => format!("It is not known whether every win needs its idea: {}.", idea.stated),
    }
}

/// What `check --idle` says, as paragraphs.
pub(super) fn idle_things(things: &IdleThings) -> Vec<String> {
    let mut paragraphs = Vec::new();
    if !things.idle.is_empty() {
        paragraphs.push(format!("Each of these makes no difference: {}.", by_name(&things.idle)));
    }
    if !things.undecided.is_empty() {
        let count = plural(things.undecided.len(), "thing");
        paragraphs.push(format!("The budget ran out before it was known whether {count} make a difference."));
    } else if things.idle.is_empty() {
        paragraphs.push("Every tile and object makes a difference.".to_owned());
    }
    paragraphs
}

/// "wall at [3, 0] [4, 0]; IS at [1, 6]".
fn by_name(things: &[(String, Pos)]) -> String {
    let mut things = Vec::from_iter(things);
    things.sort();
    let group = |same: &[&(String, Pos)]| {
        format!("{} at{}", same[0].0, String::from_iter(same.iter().map(|(_, at)| format!(" {at}"))))
    };
    Vec::from_iter(things.chunk_by(|a, b| a.0 == b.0).map(group)).join("; ")
}
