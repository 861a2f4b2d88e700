//! What the games' tests share: levels from text, plain search as the oracle, and property tests that count their cases.

use std::cell::RefCell;

use crate::registry;
use gridwright_core::game::{Game, Rules, Silent, Status};
use gridwright_core::grid::{BitGrid, Flood};
use gridwright_core::level::{Document, read_map, read_toml};
use gridwright_core::search::{Aim, Found, Meter, PlainSpace, Solve, Store, Trap, shortest_path, shortest_trap};
use gridwright_core::terrain::Terrain;
use gridwright_core::{Control, Error, Level, Made, Recipe, Result};
use proptest::sample::Index;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

/// A budget in which most searches run out. That may cost the answer, but must never give a wrong one.
const TOO_FEW_STATES: u64 = 4;

/// Runs a check twice: as a quick test, and with the second arguments as a long one that is ignored unless asked for.
macro_rules! quick_and_long {
    ($check:ident, $quick:tt, $long:tt) => {
        mod $check {
            #[test]
            fn quick() {
                super::$check $quick;
            }

            #[test]
            #[ignore = "long"]
            fn long() {
                super::$check $long;
            }
        }
    };
}
pub(crate) use quick_and_long;

pub(crate) fn from_toml(text: &str) -> Result<Level> {
    read_toml(text, &registry())
}

pub(crate) fn from_map<G: Game + Clone>(map: &str) -> Result<G> {
    read_map(registry().get(G::ABOUT.name)?, map).map(|level| level.as_game::<G>().unwrap().clone())
}

pub(crate) fn document(text: &str) -> Document {
    Document::parse(text, &registry()).unwrap()
}

/// Each problem as "line:column message".
pub(crate) fn located(error: Error) -> Vec<String> {
    let problems = error.problems().iter();
    problems.map(|it| format!("{}:{} {}", it.line().unwrap(), it.column().unwrap(), it.message())).collect()
}

/// Each problem of a level file as "line: message".
pub(crate) fn problems(text: &str) -> Vec<String> {
    let error = from_toml(text).unwrap_err();
    error.problems().iter().map(|problem| format!("{}: {}", problem.line().unwrap(), problem.message())).collect()
}

/// `arguments` are those after `make`.
pub(crate) fn recipe(arguments: &str) -> Recipe {
    format!("make {arguments}").parse().unwrap()
}

pub(crate) fn make(arguments: &str, seed: i64) -> Result<Made> {
    recipe(arguments).seed(seed).plan(&registry())?.make(&Control::new())
}

pub(crate) fn make_on(walls: &BitGrid, arguments: &str, seed: i64) -> Result<Made> {
    let recipe = recipe(arguments).seed(seed).own_terrain(Terrain::Tiles(walls.clone()), "mine.txt");
    recipe.plan(&registry())?.make(&Control::new())
}

pub(crate) fn meter(max_states: u64) -> Meter {
    Meter::counting(max_states, &Control::new())
}

/// Runs a property test, and gives what each case returned, so that the caller can see that the cases were varied.
pub(crate) fn for_all<S: Strategy, R>(cases: u32, strategy: S, test: impl Fn(S::Value) -> R) -> Vec<R> {
    let (config, results) =
        (Config { cases, failure_persistence: None, ..Config::default() }, RefCell::new(Vec::new()));
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::XorShift));
    let outcome = runner.run(&strategy, |case| {
        results.borrow_mut().push(test(case));
        Ok(())
    });
    outcome.map_or_else(|failure| panic!("{failure}"), |()| results.into_inner())
}

/// The state after some moves, all of which must be possible.
pub(crate) fn play<G: Rules>(level: &G, from: &G::State, moves: &[G::Move]) -> G::State {
    let mut state = from.clone();
    assert!(moves.iter().all(|&mv| level.step(&mut state, mv, &mut Silent)), "{moves:?} cannot be played");
    state
}

/// The state after some moves from the start, given as words with spaces between.
pub(crate) fn play_words<G: Rules>(level: &G, moves: &str) -> G::State {
    play(level, &level.start(), &Vec::from_iter(moves.split_whitespace().map(|word| level.parse_move(word).unwrap())))
}

/// Each line of a table of cases that is not blank or a `#` comment, with its columns, which `|` separates.
pub(crate) fn table<const COLUMNS: usize>(text: &str) -> impl Iterator<Item = (&str, [&str; COLUMNS])> {
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| (line, Vec::from_iter(line.split('|').map(str::trim)).try_into().expect(line)))
}

fn successors<G: Rules>(level: &G, state: &G::State) -> Vec<G::State> {
    let mut moves = Vec::new();
    level.possible_moves(state, &mut moves);
    moves.into_iter().map(|mv| play(level, state, &[mv])).collect()
}

/// The state after a move for each choice, among those that do not end the game.
pub(crate) fn random_play<G: Rules>(level: &G, choices: &[Index]) -> G::State {
    choices.iter().fold(level.start(), |state, choice| {
        let mut onward = successors(level, &state);
        onward.retain(|next| level.status(next) == Status::Playing);
        if onward.is_empty() { state } else { choice.get(&onward).clone() }
    })
}

/// A state, with the fewest moves to it, and from it to a win among the states met.
pub(crate) struct Visited<S> {
    pub(crate) state: S,
    pub(crate) moves: usize,
    pub(crate) to_win: Option<u32>,
}

/// Up to `max_states` of the reachable states, won and lost ones too, nearest first.
pub(crate) fn explore<G: Rules>(level: &G, from: &G::State, max_states: u64) -> Vec<Visited<G::State>> {
    let meter = meter(max_states);
    let (mut store, mut edges) = (Store::<_, ()>::new(&meter), Vec::new());
    store.insert(from.clone(), 0, 0, None);
    for id in 0.. {
        let Some(moves) = (id < store.count() as u32).then(|| store.cost(id) + 1) else { break };
        for next in successors(level, store.node(id)) {
            edges.extend(store.find(&next).or_else(|| store.insert(next, 0, moves, None)).map(|to| (id, to)));
        }
    }
    let states = (0..store.count()).map(|id| (id, store.node(id as u32), store.cost(id as u32) as usize));
    let wins = states.clone().filter(|(_, state, _)| level.status(state) == Status::Won).map(|(id, ..)| id);
    let to_win = Flood::backward(store.count(), wins, &edges);
    states.map(|(id, state, moves)| Visited { state: state.clone(), moves, to_win: to_win.distance(id) }).collect()
}

/// The length of a solution that wins and is proved shortest, or `None` for a proof that there is none.
pub(crate) fn proved_length<G: Rules>(level: &G, from: &G::State, found: Found<G::Move>) -> Option<usize> {
    let Found::Solution { moves, optimal: true } = found else {
        assert_eq!(found, Found::Unsolvable);
        return None;
    };
    assert_eq!(level.status(&play(level, from, &moves)), Status::Won);
    Some(moves.len())
}

/// Holds a game's solver against plain search, if that finishes within `max_states`.
pub(crate) fn assert_same_solution<G: Solve>(level: &G, from: &G::State, max_states: u64) {
    let fewest = match shortest_path(&PlainSpace(level), from.clone(), Aim::Best, &meter(max_states)) {
        Found::Unknown | Found::Solution { optimal: false, .. } => return,
        proof => proved_length(level, from, proof),
    };
    for (aim, states) in [(Aim::Best, u64::MAX), (Aim::Any, u64::MAX), (Aim::Best, TOO_FEW_STATES)] {
        match level.solve(from, aim, &meter(states)) {
            Found::Unknown if states == TOO_FEW_STATES => {}
            Found::Solution { moves, optimal: false } if aim == Aim::Any || states == TOO_FEW_STATES => {
                assert_eq!(level.status(&play(level, from, &moves)), Status::Won);
            }
            proof => assert_eq!(proved_length(level, from, proof), fewest, "{aim:?} within {states} states"),
        }
    }
}

/// Holds a game's soft-lock check, and the plain one, against a visit to every state. Gives the game's trap.
pub(crate) fn assert_same_trap<G: Solve>(level: &G) -> Option<Vec<G::Move>> {
    let mut stuck = explore(level, &level.start(), u64::MAX);
    stuck.retain(|it| it.to_win.is_none() && level.status(&it.state) == Status::Playing);
    let check = |found, may_run_out| {
        let trap = match found {
            Trap::Unknown | Trap::AnyPath(_) if may_run_out => return None,
            Trap::Absent => None,
            Trap::Path(moves) => Some(moves),
            other => panic!("{other:?}"),
        };
        assert_eq!(trap.as_ref().map(Vec::len), stuck.first().map(|it| it.moves));
        let end = trap.as_ref().map(|moves| play(level, &level.start(), moves));
        assert!(end.is_none_or(|end| stuck.iter().any(|it| it.state == end)), "{trap:?} is no trap");
        trap
    };
    check(shortest_trap(&PlainSpace(level), level.start(), &meter(u64::MAX)), false);
    check(level.find_trap(&meter(TOO_FEW_STATES)), true);
    check(level.find_trap(&meter(u64::MAX)), false)
}

/// That at least one case in twenty had no trap, a trap, and no solution.
pub(crate) fn assert_traps_vary<M>(traps: &[Option<Vec<M>>]) {
    for verdict in [None, Some(false), Some(true)] {
        let count = traps.iter().filter(|trap| trap.as_ref().map(Vec::is_empty) == verdict).count();
        assert!(count * 20 > traps.len(), "too few of {verdict:?}");
    }
}
