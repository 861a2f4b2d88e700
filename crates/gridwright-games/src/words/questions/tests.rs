//! The questions on small boards, and against a search of the plain engine that tracks each set of changes.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};

use super::{ideas, solve};
use crate::testing::{from_toml, meter, problems, proved_length, quick_and_long};
use crate::words::limits::Change;
use crate::words::tests::plain_search;
use crate::words::tests::random::{for_levels, sizes};
use crate::words::{Move, Words, rules};
use gridwright_core::game::Status;
use gridwright_core::search::{Aim, Found};
use gridwright_core::{Budget, CheckVerdict, Control, Level, SolveVerdict};

/// The wall can be opened, or made the goal.
const TWO_WAYS: &str = "
    BABA IS   YOU  wall FLAG IS   WIN
    .    .    .    wall .    .    .
    .    WALL .    wall .    flag .
    .    IS   baba wall .    .    .
    .    STOP .    wall .    .    tree
    .    .    .    wall .    .    .
    WALL IS   .    wall .    .    .";

fn level(keys: &str, map: &str) -> Level {
    from_toml(&format!("game = 'words'\n{keys}\nmap = '''{map}\n'''")).unwrap()
}

fn two_ways(keys: &str) -> Level {
    level(
        keys,
        &TWO_WAYS.replace(".    .    .    wall .    .    .\n    WALL", ".    .    WIN  wall .    .    .\n    WALL"),
    )
}

#[test]
fn each_idea_is_listed_with_its_shortest_win() {
    let ideas = two_ways("").ideas(&Budget::UNLIMITED, &Control::new()).unwrap();
    let listed = Vec::from_iter(ideas.list.iter().map(|it| (it.to_string(), it.moves.len(), it.optimal && it.minimal)));
    assert_eq!(listed, [("make WALL IS WIN".to_owned(), 3, true), ("break WALL IS STOP".to_owned(), 6, true)]);
    assert!(ideas.complete);
}

#[test]
fn a_spent_budget_claims_no_complete_list() {
    let ideas = two_ways("").ideas(&Budget::UNLIMITED.with_max_states(2), &Control::new()).unwrap();
    assert!(!ideas.complete);
}

#[test]
fn limits_rule_out_wins() {
    let solve = |forbid: &[&str], keep: &[&str]| {
        let [forbid, keep] = [forbid, keep].map(|rules| Vec::from_iter(rules.iter().map(|&rule| rule.to_owned())));
        let level = two_ways("").limited(&forbid, &keep).map_err(|error| error.to_string())?;
        let found = level.solve(Aim::Best, &Budget::UNLIMITED, &Control::new());
        Ok::<_, String>((found.verdict == SolveVerdict::Solved).then_some(found.moves.len()))
    };
    assert_eq!(solve(&[], &["WALL IS STOP"]), Ok(Some(3)));
    assert_eq!(solve(&["wall is win"], &[]), Ok(Some(6)));
    assert_eq!(solve(&["WALL AND TREE IS WIN"], &["WALL IS STOP"]), Ok(None));
    assert_eq!(solve(&["BABA IS YOU"], &[]), Ok(None));
    for (rule, cause) in [
        ("WALL IS WINN", "unknown word `WINN`"),
        ("WALL IS SWAP", "`SWAP` is reserved"),
        ("WALL IS", "`WALL IS` is not a rule"),
        ("WALL HAS WIN", "is not a rule"),
        ("WALL IS WIN STOP", "is not a rule"),
        ("", "is not a rule"),
    ] {
        assert!(solve(&[rule], &[]).unwrap_err().contains(cause), "{rule}");
    }
}

#[test]
fn check_finds_the_way_round_a_stated_idea() {
    let check = |level: Level| level.check(&Budget::UNLIMITED, &Control::new());
    let bypassed = check(two_ways("idea = 'make WALL IS WIN'"));
    let idea = bypassed.idea.unwrap();
    assert_eq!((bypassed.verdict, idea.way_round.unwrap().len()), (CheckVerdict::Bypassed, 6));
    assert_eq!(idea.skipped, ["make WALL IS WIN"]);
    let sound = level("idea = 'wall is stop'", TWO_WAYS);
    assert!(sound.to_toml().unwrap().contains("idea = \"break WALL IS STOP\""));
    assert_eq!(check(sound).verdict, CheckVerdict::Sound);
}

#[test]
fn an_impossible_idea_is_reported_at_its_line() {
    for (idea, cause) in [
        ("make BABA IS YOU", "holds at the start"),
        ("break BABA IS WIN", "does not hold at the start"),
        ("make ROCK IS WIN", "unknown word `ROCK`"),
    ] {
        let problems = problems(&format!("game = 'words'\nidea = '{idea}'\nmap = 'BABA IS YOU'"));
        assert!(problems[0].starts_with("2: ") && problems[0].contains(cause), "{problems:?}");
    }
}

#[test]
fn idle_things_are_those_that_change_neither_the_par_nor_the_idea() {
    let things = level("", TWO_WAYS).idle_things(&Budget::UNLIMITED, &Control::new()).unwrap();
    let idle = Vec::from_iter(things.idle.iter().map(|(name, at)| format!("{name} {at}")));
    // Each wall in the middle keeps WALL IS STOP needed, even far from the shortest way.
    assert_eq!(idle, ["wall [3, 0]", "tree [6, 4]", "WALL [0, 6]", "IS [1, 6]"]);
    assert!(things.undecided.is_empty());
    // The flag is no part of the shortest win, but another idea needs it.
    let things = two_ways("").idle_things(&Budget::UNLIMITED, &Control::new()).unwrap();
    assert!(things.idle.iter().any(|(name, _)| name == "tree") && things.idle.iter().all(|(name, _)| name != "flag"));
}

/// The length of the shortest win with each minimal set of changes, if there are at most `max_states` states.
fn plain_ideas(level: &Words, max_states: usize) -> Option<BTreeMap<BTreeSet<Change>, usize>> {
    let (first, start) = (level.first_facts(), (level.start.clone(), BTreeSet::new()));
    let (mut seen, mut queue, mut wins) =
        (HashSet::from([start.clone()]), VecDeque::from([(start, 0)]), BTreeMap::new());
    while let Some(((state, changes), moves)) = queue.pop_front() {
        for mv in Move::ALL {
            let (mut readings, mut changes) = (Vec::new(), changes.clone());
            let next = rules::play_and_trace(level, &state, mv, &mut readings);
            for facts in readings {
                changes.extend(facts.iter().filter(|rule| !first.contains(rule)).map(|&rule| Change::Make(rule)));
                changes.extend(first.iter().filter(|rule| !facts.contains(rule)).map(|&rule| Change::Break(rule)));
            }
            if next.status == Status::Won {
                wins.entry(changes).or_insert(moves + 1);
            } else if next.status == Status::Playing
                && !wins.keys().any(|won| won.is_subset(&changes))
                && seen.insert((next.clone(), changes.clone()))
            {
                queue.push_back(((next, changes), moves + 1));
            }
        }
        if seen.len() > max_states {
            return None;
        }
    }
    let sets = Vec::from_iter(wins.keys().cloned());
    wins.retain(|set, _| !sets.iter().any(|other| other != set && other.is_subset(set)));
    Some(wins)
}

fn the_ideas_are_those_of_plain_search(cases: u32, max_states: usize) {
    let lists = for_levels(cases, &sizes(3..=6, 3..=5), |level, _| {
        let expected = plain_ideas(level, max_states)?;
        let (wins, is_complete) = ideas::all(level, &meter(u64::MAX));
        assert!(is_complete && wins.iter().all(|win| win.is_shortest && win.is_minimal));
        let found = wins.iter().map(|win| (win.changes.iter().copied().collect(), win.moves.len()));
        assert_eq!(BTreeMap::from_iter(found), expected);
        Some(expected)
    });
    let with_changes = lists.iter().flatten().filter(|ideas| ideas.keys().any(|idea| !idea.is_empty())).count();
    assert!(with_changes > 3, "{with_changes} levels that need a change are too few to tell");
}

quick_and_long!(the_ideas_are_those_of_plain_search, (400, 200), (6000, 2000));

fn the_solver_keeps_to_limits_as_plain_search_does(cases: u32, max_states: u64) {
    let lengths = for_levels(cases, &sizes(3..=6, 3..=5), |level, moves| {
        let changes = level.changes(moves);
        let some = &changes[..changes.len().div_ceil(2)];
        let lengths = [level.without(some), level.with_only(some)].map(|level| {
            let expected = Some(plain_search(&level, max_states, |_| ())).filter(|found| *found != Found::Unknown)?;
            let length = proved_length(&level, &level.start, solve(&level, Aim::Best, &meter(u64::MAX)));
            assert_eq!(length, proved_length(&level, &level.start, expected));
            Some(length)
        });
        lengths[0] != lengths[1]
    });
    assert!(lengths.into_iter().filter(|&differ| differ).count() > 3, "too few limits made a difference");
}

quick_and_long!(the_solver_keeps_to_limits_as_plain_search_does, (200, 200), (4000, 2000));
