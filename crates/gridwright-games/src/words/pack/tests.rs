//! That each puzzle teaches what it is meant to. The tests over all games prove each stored solution shortest.

use super::PACK;
use crate::built_in;
use crate::games::words::solve::{Rewriting, shortest_win};
use crate::games::words::{Move, State, Words};
use crate::search::{Aim, Arrival, Found, Meter, Space, shortest};
use crate::{Control, Level, Rules, Silent, Status};

/// For each puzzle, the rules that it is meant to make (+) or break (-), in order.
const LESSONS: [(&str, &[&str]); 20] = [
    ("Good morning", &[]),
    ("The long way round", &[]),
    ("Heavy going", &[]),
    ("Only words", &["-WALL IS STOP"]),
    ("Finish the sentence", &["+FLAG IS WIN"]),
    ("Mind the skulls", &["-SKULL IS KILL"]),
    ("Stepping stones", &[]),
    ("Cold feet", &["-KEKE IS MELT"]),
    ("Special delivery", &["+FLAG IS MOVE"]),
    ("Alchemy", &["+ROCK IS FLAG"]),
    ("Change of heart", &["-BABA IS YOU", "+KEKE IS YOU"]),
    ("Crossword", &["+BABA IS WIN"]),
    ("Set in stone", &["-ROCK IS ROCK"]),
    ("Thin air", &["+WALL IS BLANK"]),
    ("One verb", &["-WALL IS STOP", "+FLAG IS WIN"]),
    ("Hot potato", &["+ROCK IS HOT"]),
    ("After you", &["+KEKE IS YOU"]),
    ("The postman", &["+KEKE IS MOVE", "+FLAG IS WIN"]),
    ("Turncoat", &["-LAVA IS HOT", "+LAVA IS WIN"]),
    ("Moving house", &["+ROCK IS BABA", "+KEY IS LOVE"]),
];

/// The plain rules, without the states in which one rule has been made or broken.
struct Avoiding<'a> {
    level: &'a Words,
    rule: &'a str,
    holds_at_start: bool,
}

impl Space for Avoiding<'_> {
    type Node = State;
    type Edge = Move;

    fn expand(&self, state: &State, visit: &mut impl FnMut(Move, u32, Arrival<State>)) {
        for mv in Move::ALL {
            let mut next = state.clone();
            self.level.step(&mut next, mv, &mut Silent);
            if self.level.rules(&next).iter().any(|rule| rule == self.rule) == self.holds_at_start {
                visit(mv, 1, if next.status == Status::Won { Arrival::Won } else { Arrival::At(next) });
            }
        }
    }
}

fn puzzles() -> impl Iterator<Item = (Level, &'static [&'static str])> {
    assert_eq!(PACK.len(), LESSONS.len());
    PACK.iter().zip(LESSONS).map(|(text, (name, lessons))| {
        let level = built_in::from_toml(text).unwrap();
        assert_eq!(level.name(), Some(name));
        (level, lessons)
    })
}

#[test]
fn each_stored_solution_changes_just_the_rules_of_its_lesson() {
    for (level, lessons) in puzzles() {
        let words: &Words = level.as_game().unwrap();
        let (mut state, mut changes) = (words.start(), Vec::new());
        for word in level.solution().unwrap() {
            let before = words.rules(&state);
            words.step(&mut state, words.parse_move(word).unwrap(), &mut Silent);
            let after = words.rules(&state);
            changes.extend(before.iter().filter(|rule| !after.contains(rule)).map(|rule| format!("-{rule}")));
            changes.extend(after.iter().filter(|rule| !before.contains(rule)).map(|rule| format!("+{rule}")));
        }
        assert_eq!(changes, lessons, "{:?}", level.name());
    }
}

#[test]
fn no_puzzle_with_a_lesson_can_be_won_under_its_first_rules() {
    for (level, _) in puzzles().filter(|(_, lessons)| !lessons.is_empty()) {
        let (words, meter) = (level.as_game::<Words>().unwrap(), Meter::counting(1_000_000, &Control::new()));
        let found = shortest_win(words, &words.start(), Rewriting::Forbidden, &meter);
        assert_eq!(found, Found::Unsolvable, "{:?}", level.name());
    }
}

/// For most puzzles this searches every state, and for the largest the nearest 50,000.
#[test]
#[ignore = "long"]
fn plain_search_finds_no_way_round_a_lesson() {
    let mut shortcuts = Vec::new();
    for (level, lessons) in puzzles() {
        for lesson in lessons {
            let (sign, rule) = lesson.split_at(1);
            let space = Avoiding { level: level.as_game().unwrap(), rule, holds_at_start: sign == "-" };
            let found = shortest(&space, space.level.start(), Aim::Best, &Meter::counting(50_000, &Control::new()));
            if let Found::Solution { moves, .. } = found {
                shortcuts.push(format!("{:?} without {lesson}: {moves:?}", level.name()));
            }
        }
    }
    assert!(shortcuts.is_empty(), "{shortcuts:#?}");
}
