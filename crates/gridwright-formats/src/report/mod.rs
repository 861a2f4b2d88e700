//! Results as the JSON objects that the command line prints and the bindings return. Their fields are promised.

mod position;

use gridwright_core::Level;
use gridwright_core::error::plural;
use gridwright_core::game::{Idea, IdeaCheck, Ideas};
use gridwright_core::grid::Pos;
use gridwright_core::level::{CheckReport, OracleReport, RateReport, Replay, SolveReport};
use gridwright_core::search::{Impasse, Unreached};
use serde_json::{Value, json};

pub use position::position;

/// A message of the library, with each "option `size`" that it names spelt as the flag `--size`.
pub fn with_flags(message: &str) -> String {
    let mut parts = message.split("option `");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| text + "--" + &part.replacen('`', "", 1))
}

/// "13 moves", or "9 moves with a score of 17".
pub fn length(moves: usize, score: Option<u64>) -> String {
    format!("{}{}", plural(moves, "move"), score.map_or_else(String::new, |score| format!(" with a score of {score}")))
}

/// The level's game, `fields`, the `optional` ones that are there, and what a verdict on a drawn map rests on.
pub fn about(level: &Level, fields: Value, optional: &[(&str, Option<Value>)]) -> Value {
    let mut object = json!({ "game": level.game() });
    fields.as_object().into_iter().flatten().for_each(|(key, value)| object[key] = value.clone());
    for (key, value) in optional {
        value.iter().for_each(|value| object[key] = value.clone());
    }
    if let Some(basis) = level.basis() {
        object["wall_layers"] = json!(basis.wall_layers);
        object["other_layers"] = json!(basis.other_layers);
        object["left_out"] = json!(basis.left_out);
        object["guessed"] = json!(basis.guessed);
    }
    object
}

/// What `solve` found in this many seconds. The `impasse` is that of an unsolvable level.
pub fn solve(level: &Level, found: &SolveReport, impasse: Option<&Impasse>, seconds: f64) -> Value {
    let fields = json!({
        "verdict": found.verdict.word(), "optimal": found.optimal, "moves": found.moves, "states": found.states,
        "seconds": (seconds * 1e6).round() / 1e6,
    });
    about(level, fields, &[("score", found.score.map(Into::into)), ("cause", impasse.map(|it| json!(it.cause)))])
}

/// What `check` found.
pub fn check(level: &Level, checked: &CheckReport) -> Value {
    let (best, trap) = (&checked.best, checked.trap.as_ref());
    let missing = checked.impasse.as_ref().map(|impasse| &impasse.cause);
    let thing = |thing: &Unreached| json!({ "name": thing.name, "floor": thing.floor, "at": [thing.at.x, thing.at.y] });
    let fields = json!({
        "verdict": checked.verdict.word(), "trap": trap.map(|trap| &trap.moves),
        "trap_optimal": trap.map(|trap| trap.optimal), "cause": trap.map(|trap| &trap.cause).or(missing),
        "missing": missing, "unreached": checked.unreached.as_ref().map(|all| Vec::from_iter(all.iter().map(thing))),
        "stored": level.solution().map(<[_]>::len), "shortest": best.optimal.then_some(best.moves.len()),
        "warnings": Vec::from_iter(check_warnings(level, checked, true).iter().map(|text| with_flags(text))),
    });
    let idea = |it: &IdeaCheck| json!({ "stated": it.stated, "needed": it.needed, "way_round": it.way_round, "skipped": it.skipped });
    about(level, fields, &[("idea", checked.idea.as_ref().map(idea))])
}

/// Adds what `solve --all` found to the object of [`solve`].
pub fn add_ideas(object: &mut Value, ideas: &Ideas) {
    let idea = |it: &Idea| {
        json!({
            "idea": it.to_string(), "made": it.made, "broken": it.broken, "moves": it.moves, "optimal": it.optimal,
            "minimal": it.minimal,
        })
    };
    object["ideas"] = ideas.list.iter().map(idea).collect();
    object["complete"] = ideas.complete.into();
}

/// Things by name and cell.
pub fn things(things: &[(String, Pos)]) -> Value {
    things.iter().map(|(name, at)| json!({ "name": name, "at": [at.x, at.y] })).collect()
}

/// The warnings of `check`, with one for a stored solution that can be bettered and, if wanted, for one that fails.
pub fn check_warnings(level: &Level, checked: &CheckReport, with_stored_fault: bool) -> Vec<String> {
    let (best, mut warnings) = (&checked.best, checked.warnings.clone());
    if checked.improvable {
        let stored = level.stored_report().and_then(Result::ok).map(|stored| length(stored.moves.len(), stored.score));
        warnings.push(format!(
            "There is a {} solution: the stored one takes {}, and this one {}. `solve --write` stores it.",
            if best.score.is_some() { "better" } else { "shorter" },
            stored.unwrap_or_default(),
            length(best.moves.len(), best.score),
        ));
    }
    if let Some(fault) = checked.stored_fault.as_ref().filter(|_| with_stored_fault) {
        warnings.push(format!("The stored solution does not win: {}.", fault.trim_end_matches('.')));
    }
    warnings
}

/// What `rate` found. With no solution, the figures are null.
pub fn rate(level: &Level, RateReport { rating, solution, .. }: &RateReport) -> Value {
    let fields = json!({
        "difficulty": rating.map(|it| it.difficulty), "verdict": solution.verdict.word(), "optimal": solution.optimal,
        "length": rating.map(|_| solution.moves.len()), "search": rating.map(|it| it.search),
        "detour": rating.map(|it| it.detour), "fatal": rating.map(|it| it.fatal),
    });
    about(level, fields, &[("score", solution.score.map(Into::into))])
}

/// Where this many moves ended.
pub fn replay(level: &Level, end: &Replay, played: usize) -> Value {
    about(level, json!({ "status": end.status.word(), "played": played }), &[("score", end.score.map(Into::into))])
}

/// What the oracle says of a position.
pub fn oracle(report: &OracleReport) -> Value {
    let found = &report.solution;
    json!({
        "verdict": found.verdict.word(), "distance": report.distance(), "best_moves": report.best_moves,
        "undecided_moves": report.undecided_moves, "moves": found.moves, "optimal": found.optimal, "score": found.score,
    })
}
