//! The maker's promises, checked on what it gives by means that it does not use itself.

use std::collections::BTreeSet;

use crate::built_in::MakeBuiltIn;
use crate::games::words::{Move, State, Token, Words};
use crate::search::{Aim, Arrival, Found, Meter, Plain, Space, shortest};
use crate::{Budget, Control, ErrorKind, Level, Recipe, Result, Rules, Silent, Status};

fn make(options: &str, seed: i64) -> Result<Level> {
    let made = format!("make words {options}").parse::<Recipe>()?.seed(seed).make(&Control::new())?;
    assert!(made.optimal);
    Ok(made.level)
}

/// The start, and the state after each move of the stored solution.
fn playthrough(level: &Level) -> (&Words, Vec<State>) {
    let words: &Words = level.as_game().unwrap();
    let mut states = vec![words.start()];
    for word in level.solution().unwrap() {
        let mut state = states.last().unwrap().clone();
        words.step(&mut state, words.parse_move(word).unwrap(), &mut Silent);
        states.push(state);
    }
    assert_eq!(words.status(states.last().unwrap()), Status::Won);
    (words, states)
}

/// The last words of the rules that the solution makes or breaks, nouns left out.
fn changed_properties(level: &Level) -> BTreeSet<String> {
    let (words, states) = playthrough(level);
    let rules: Vec<BTreeSet<String>> = states.iter().map(|state| words.rules(state).into_iter().collect()).collect();
    let changed = rules.windows(2).flat_map(|pair| pair[0].symmetric_difference(&pair[1]));
    let properties = ["YOU", "WIN", "KILL", "PUSH", "STOP", "MOVE", "SINK", "HOT", "MELT"];
    changed.filter_map(|rule| properties.into_iter().find(|word| rule.ends_with(word))).map(str::to_owned).collect()
}

/// The plain rules, without the moves that change the set of rules.
struct Unrewritten<'a>(&'a Words);

impl Space for Unrewritten<'_> {
    type Node = State;
    type Edge = Move;

    fn expand(&self, state: &State, visit: &mut impl FnMut(Move, u32, Arrival<State>)) {
        for mv in Move::ALL {
            let mut next = state.clone();
            self.0.step(&mut next, mv, &mut Silent);
            if self.0.rules_in(&next) == self.0.rules_in(state) {
                visit(mv, 1, if next.status == Status::Won { Arrival::Won } else { Arrival::At(next) });
            }
        }
    }
}

/// The promises that need no search.
#[track_caller]
fn assert_is_long_and_tidy(level: &Level, min_moves: usize) {
    let ((words, states), text) = (playthrough(level), level.to_toml().unwrap());
    assert!(states.len() > min_moves && level.warnings().is_empty(), "{text}");
    let rules: BTreeSet<String> = states.iter().flat_map(|state| words.rules(state)).collect();
    let used: BTreeSet<&str> = rules.iter().flat_map(|rule| rule.split(' ')).collect();
    let mut cells = BTreeSet::new();
    for (at, token) in words.things(&states[0]) {
        let (Token::Word(name) | Token::Object(name, _)) = token;
        assert!(used.contains(name.to_uppercase().as_str()) && cells.insert(at), "{name} at {at} in\n{text}");
    }
}

/// The promises that need one, by the plain rules. Gives `false` if those are too slow to say.
#[track_caller]
fn assert_is_shortest_and_needs_rewriting(level: &Level, most_states: u64) -> bool {
    let ((words, states), text) = (playthrough(level), level.to_toml().unwrap());
    let meter = Meter::counting(most_states, &Control::new());
    let unrewritten = shortest(&Unrewritten(words), words.start(), Aim::Best, &meter);
    assert!(!matches!(unrewritten, Found::Solution { .. }), "{text}");
    let Found::Solution { moves, optimal: true } = shortest(&Plain(words), words.start(), Aim::Best, &meter) else {
        return false;
    };
    assert_eq!(moves.len(), states.len() - 1, "{text}");
    unrewritten == Found::Unsolvable
}

#[test]
fn a_small_puzzle_keeps_every_promise() {
    let level = make("--size 5x5 --min-moves 10", 1).unwrap();
    assert_is_long_and_tidy(&level, 10);
    assert!(assert_is_shortest_and_needs_rewriting(&level, 50_000));
}

#[test]
fn any_twenty_seeds_in_a_row_start_from_ten_gates() {
    for first in (-30..30).chain([i64::MIN, i64::MAX - 20]) {
        let gates: BTreeSet<_> = (first..first + 20).map(|seed| super::gates_for(seed, None)[0]).collect();
        assert!(gates.len() >= 10, "from seed {first}");
    }
}

#[test]
fn a_board_with_no_room_is_refused() {
    assert_eq!(make("--size 2x2", 0).unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(make("--size 3x2", 0).unwrap_err().kind(), ErrorKind::NoLevel);
}

#[test]
#[ignore = "long"]
fn default_puzzles_keep_every_promise_and_vary() {
    let levels: Vec<Level> = (0..42).map(|seed| make("", seed).unwrap()).collect();
    for level in &levels {
        assert_is_long_and_tidy(level, 15);
        let solved = level.solve(Aim::Best, &Budget::UNLIMITED, &Control::new());
        assert_eq!((solved.moves.len(), solved.optimal), (level.solution().unwrap().len(), true));
    }
    let confirmed = levels[..8].iter().filter(|level| assert_is_shortest_and_needs_rewriting(level, 600_000));
    let confirmed = confirmed.count();
    assert!(confirmed >= 4, "plain search confirmed only {confirmed}");
    let sets: Vec<_> = levels.iter().map(changed_properties).collect();
    for twenty in sets.windows(20) {
        assert!(twenty.iter().collect::<BTreeSet<_>>().len() >= 6, "{twenty:?}");
    }
}

#[test]
#[ignore = "long"]
fn each_idea_changes_its_own_properties() {
    let ideas: [(&str, &[&str]); 6] = [
        ("break", &["STOP", "KILL"]),
        ("become", &["YOU"]),
        ("sink", &["SINK"]),
        ("melt", &["HOT", "MELT"]),
        ("push", &["PUSH"]),
        ("mover", &["MOVE"]),
    ];
    for (idea, properties) in ideas {
        let changed = changed_properties(&make(&format!("--idea {idea}"), 5).unwrap());
        assert!(properties.iter().any(|&property| changed.contains(property)), "{idea}: {changed:?}");
    }
}

#[test]
#[ignore = "long"]
fn other_sizes_lengths_and_orders_are_met() {
    let recipes = [("7x6", 12), ("6x12", 15), ("14x8", 15), ("20x15", 20), ("64x64", 15), ("10x8", 35)];
    for (size, min_moves) in recipes {
        let level = make(&format!("--size {size} --min-moves {min_moves}"), 2).unwrap();
        assert_eq!(level.as_game::<Words>().unwrap().size().to_string(), size);
        assert_is_long_and_tidy(&level, min_moves);
    }
    assert!(make("--order move-first", 3).unwrap().to_toml().unwrap().contains("order = \"move-first\""));
}
