//! Rules and ideas as they are typed and shown.

use crate::words::Words;
use crate::words::limits::Change;
use crate::words::rulebook::{Predicate, Rule};
use crate::words::sentence::{self, Tile, nouns_in};
use crate::words::vocabulary::{Token, Word};
use gridwright_core::error::suggestion;
use gridwright_core::game::Idea;
use gridwright_core::grid::Pos;

/// The rules that a sentence spells, in any letter case.
pub(super) fn parse_rules(level: &Words, text: &str) -> Result<Vec<Rule>, String> {
    let tile = |(x, word): (i32, &str)| Ok((Pos::new(x, 0), parse_word(level, &word.to_ascii_uppercase())?));
    let tiles = (0..).zip(text.split_whitespace()).map(tile).collect::<Result<Vec<Tile>, String>>()?;
    let (mut rules, mut used) = (Vec::new(), Vec::new());
    if let Some(at) = tiles.iter().position(|tile| matches!(tile.1, Word::Is | Word::Has)) {
        let (verb, subjects) = (tiles[at].1, sentence::subjects(tiles[..at].rchunks(1).chain([&[][..]]), &mut used));
        for (target, is_negated) in sentence::targets(verb, tiles[at + 1..].chunks(1), |_| true, &mut used) {
            for (is_about_others, nouns) in [false, true].into_iter().zip(subjects) {
                let predicate = Predicate { verb, target, is_negated };
                rules.extend(nouns_in(nouns).map(|subject| Rule { is_about_others, subject, predicate }));
            }
        }
    }
    if rules.is_empty() || used.len() + 1 != tiles.len() {
        let words = Vec::from_iter(tiles.iter().map(|tile| level.word_text(tile.1))).join(" ");
        return Err(format!("`{words}` is not a rule; expected one such as `WALL IS STOP` or `ROCK HAS KEY`"));
    }
    Ok(rules)
}

fn parse_word(level: &Words, word: &str) -> Result<Word, String> {
    Token::word(word).check()?;
    level.find_word(word).ok_or_else(|| {
        let nouns = Vec::from_iter(level.nouns.iter().map(|noun| noun.to_ascii_uppercase()));
        let known = nouns.iter().map(String::as_str).chain(Word::built_in().map(|(_, spelling)| spelling));
        format!("unknown word `{word}`: it is not built in, nor a noun of this level{}", suggestion(word, known))
    })
}

/// Reads "break WALL IS STOP, make FLAG IS WIN". A rule alone is to be broken if it holds at the start, and else made.
pub(in crate::words) fn parse_idea(level: &Words, text: &str) -> Result<Vec<Change>, String> {
    let (facts, mut idea) = (level.first_facts(), Vec::new());
    for part in text.split(',').map(str::trim) {
        let (first, rest) = part.split_once(char::is_whitespace).unwrap_or_default();
        let is_break =
            ["make", "break"].iter().position(|verb| verb.eq_ignore_ascii_case(first)).map(|index| index == 1);
        for rule in parse_rules(level, if is_break.is_some() { rest } else { part })? {
            let (holds, text) = (facts.contains(&rule), level.rule_text(rule));
            let change = match is_break {
                Some(true) if !holds => {
                    return Err(format!("{text} cannot be broken, as it does not hold at the start"));
                }
                Some(false) if holds => return Err(format!("{text} cannot be made, as it holds at the start")),
                _ if holds => Change::Break(rule),
                _ => Change::Make(rule),
            };
            idea.extend((!idea.contains(&change)).then_some(change));
        }
    }
    Ok(idea)
}

pub(in crate::words) fn idea_text(level: &Words, idea: &[Change]) -> String {
    let part = |&change: &Change| match change {
        Change::Break(rule) => format!("break {}", level.rule_text(rule)),
        Change::Make(rule) => format!("make {}", level.rule_text(rule)),
    };
    Vec::from_iter(idea.iter().map(part)).join(", ")
}

/// An idea with these changes. What NOT X IS Y says of each other noun is not listed beside it.
pub(super) fn describe(level: &Words, changes: &[Change]) -> Idea {
    let mut idea = Idea::default();
    for (texts, kind) in [(&mut idea.made, Change::Make as fn(_) -> _), (&mut idea.broken, Change::Break)] {
        let rules = changes.iter().map(|&(Change::Make(rule) | Change::Break(rule))| rule);
        let rules = Vec::from_iter(rules.filter(|&rule| changes.contains(&kind(rule))));
        let is_implied = |rule: &Rule| {
            let implies =
                |it: &Rule| it.is_about_others && it.predicate == rule.predicate && it.subject != rule.subject;
            !rule.is_about_others && rule.subject.is_of_objects() && rules.iter().any(implies)
        };
        texts.extend(rules.iter().filter(|rule| !is_implied(rule)).map(|&rule| level.rule_text(rule)));
    }
    idea
}

/// A sentence for each limit that the start already goes against.
pub(in crate::words) fn limit_warnings(level: &Words) -> Vec<String> {
    let facts = if level.limits.is_empty() { Vec::new() } else { level.first_facts() };
    let held = level.limits.forbidden.iter().filter(|rule| facts.contains(rule));
    let lacking = level.limits.kept.iter().filter(|rule| !facts.contains(rule));
    (held.map(|&rule| format!("{} is forbidden, but holds at the start.", level.rule_text(rule))))
        .chain(lacking.map(|&rule| format!("{} is to be kept, but does not hold at the start.", level.rule_text(rule))))
        .collect()
}
