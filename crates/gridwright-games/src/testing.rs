//! What the games' tests share: plain search as the oracle for a fast solver, and property tests that count their cases.

use std::cell::RefCell;

use proptest::sample::Index;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::Control;
use crate::game::{Rules, Silent, Status};
use crate::search::{Aim, Found, Meter, PlainSpace, Solve, Store, Trap, shortest_path, shortest_trap};

/// A budget in which most searches run out. That may cost the answer, but must never give a wrong one.
const TOO_FEW_STATES: u64 = 4;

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

/// Every reachable state, won and lost ones too, with its fewest moves, nearest first. `None` if there are too many.
pub(crate) fn all_states<G: Rules>(level: &G, from: &G::State, max_states: u64) -> Option<Vec<(G::State, usize)>> {
    let meter = meter(max_states);
    let (mut store, mut states) = (Store::<_, ()>::new(&meter), Vec::new());
    store.insert(from.clone(), 0, 0, None)?;
    while states.len() < store.count() {
        let (state, moves) = (store.node(states.len() as u32).clone(), store.cost(states.len() as u32));
        for next in successors(level, &state) {
            store.find(&next).or_else(|| store.insert(next, 0, moves + 1, None))?;
        }
        states.push((state, moves as usize));
    }
    Some(states)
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

/// Holds a game's soft-lock check against plain search, and gives its trap.
pub(crate) fn assert_same_trap<G: Solve>(level: &G) -> Option<Vec<G::Move>> {
    let (plain, unbounded) = (PlainSpace(level), meter(u64::MAX));
    let expected = shortest_trap(&plain, level.start(), &unbounded);
    let check = |states| match (level.find_trap(&meter(states)), &expected) {
        (Trap::Path(moves), Trap::Path(shortest)) => {
            let stuck = play(level, &level.start(), &moves);
            assert_eq!((moves.len(), level.status(&stuck)), (shortest.len(), Status::Playing));
            assert_eq!(shortest_path(&plain, stuck, Aim::Any, &unbounded), Found::Unsolvable);
            Some(moves)
        }
        (found, _) => {
            assert!(
                found == expected || found == Trap::Unknown && states == TOO_FEW_STATES,
                "{found:?}, not {expected:?}"
            );
            None
        }
    };
    check(TOO_FEW_STATES);
    check(u64::MAX)
}
