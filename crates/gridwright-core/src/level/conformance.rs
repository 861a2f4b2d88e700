//! What every game must do, for all that is written once to work.

use super::erased::{Action, AnyState};
use super::{Hint, History, Level, Simulator, SolveVerdict, View, read_toml, split_moves};
use crate::game::{Registry, Status};
use crate::grid::Random;
use crate::search::{Aim, Budget, Found, Meter, Space, Successor, Trap, shortest_path, shortest_trap};
use crate::{Control, Error, Result};

const WALKS: u64 = 3;
const WALK_MOVES: usize = 70;

/// Fails with a sentence about the game unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(Error::game_fault(format!($($message)+)));
        }
    };
}

/// Runs the conformance suite on one level: move words, random play, undo and redo, saving and loading, hints, and, if
/// the game has them, its files, its observations, and its own solvers against plain search.
///
/// The error names the first rule that the game breaks. Otherwise the result lists the checks that did not finish
/// within `budget`, which each search has afresh. The moves that it tries are the same on every run.
pub fn check(level: &Level, budget: &Budget, control: &Control) -> Result<Vec<&'static str>> {
    check_words(level)?;
    check_file(level)?;
    // The rules come before the solvers, which rest on them, and the solvers before the hints.
    let walks = (0..WALKS).map(|walk| random_walk(level, Random::new(0, "conformance").fork(walk)));
    let walks: Vec<History> = walks.collect::<Result<_>>()?;
    let mut unfinished = Vec::new();
    unfinished.extend((!check_solver(level, budget, control)?).then_some("the solver against plain search"));
    unfinished.extend((!check_traps(level, budget, control)?).then_some("the soft-lock check against plain search"));
    let mut are_hints_checked = true;
    for mut history in walks {
        let after = |error: Error, history: &History| error.within(format_args!("after `{}`", log(history)));
        check_history(&mut history).map_err(|error| after(error, &history))?;
        are_hints_checked &= check_hint(history.clone(), budget, control).map_err(|error| after(error, &history))?;
    }
    unfinished.extend((!are_hints_checked).then_some("hints"));
    Ok(unfinished)
}

fn actions(level: &Level) -> impl Iterator<Item = Action> + use<> {
    (0..level.game.action_count() as u32).map(Action)
}

fn log(history: &History) -> String {
    Vec::from_iter(history.log()).join(" ")
}

fn check_words(level: &Level) -> Result<()> {
    for action in actions(level) {
        let word = level.game.word(action);
        require!(split_moves(word) == [word] && word != "restart", "`{word}` cannot be told apart in a list of moves");
        for typed in [word, &word.to_ascii_uppercase()] {
            require!(level.game.parse(typed) == Some(action), "`parse_move` does not read `{typed}` back as its move");
        }
    }
    Ok(())
}

fn check_file(level: &Level) -> Result<()> {
    let Ok(text) = level.to_toml() else { return Ok(()) };
    let read = read_toml(&text, &Registry::of_one(level.kind()))
        .map_err(|error| Error::game_fault(format!("the level's own file cannot be read: {error}")))?;
    require!(read.draft() == level.draft() && read.to_toml()? == text, "the level's file reads as another level");
    Ok(())
}

/// Plays at random, and checks every state on the way.
fn random_walk(level: &Level, mut random: Random) -> Result<History> {
    let (mut history, mut state) = (History::new(level.clone()), level.game.start());
    let mut agent = Simulator::new(level, View::Whole).ok();
    for _ in 0..WALK_MOVES {
        let checked = check_state(level, &*state).and_then(|()| agent.as_ref().map_or(Ok(()), check_observations));
        checked.map_err(|error| error.within(format_args!("after `{}`", log(&history))))?;
        let Some(&action) = random.pick(&level.game.possible(&*state)) else { break };
        level.game.step(&mut *state, action, None);
        history.play(level.game.word(action))?;
        agent.iter_mut().for_each(|agent| _ = agent.step(action.0 as usize));
    }
    Ok(history)
}

fn check_state(level: &Level, state: &dyn AnyState) -> Result<()> {
    let (game, possible) = (&level.game, level.game.possible(state));
    require!(game.status(state) == Status::Playing || possible.is_empty(), "moves are possible after the end");
    for action in actions(level) {
        let (word, mut silent, mut heard) = (game.word(action), state.duplicate(), state.duplicate());
        let is_made = game.step(&mut *silent, action, None);
        let listed = possible.iter().filter(|&&other| other == action).count();
        require!(listed == usize::from(is_made), "`step` and `possible_moves` disagree about `{word}`");
        require!(is_made || silent.equals(state), "`{word}` is impossible, and yet it changes the state");
        let is_pure = game.step(&mut *heard, action, Some(&mut Vec::new())) == is_made && heard.equals(&*silent);
        require!(is_pure, "`{word}` has different results from the same state");
    }
    for floor in game.scene(state).floors() {
        for at in floor.pieces.iter().map(|piece| piece.at).chain(floor.focus) {
            require!(floor.ground.size().contains(at), "the scene has something at {at}, outside its ground");
        }
    }
    Ok(())
}

/// Of a position and those one move on, any two that look the same to an agent must also play the same.
fn check_observations(agent: &Simulator) -> Result<()> {
    let layout = agent.layout();
    let observe = |agent: &Simulator| {
        let (mut board, mut features) = (vec![0; layout.board_len()], vec![0; layout.features.len()]);
        agent.observe(&mut board, &mut features).map(|()| (agent.status(), board, features))
    };
    let successors = |agent: &Simulator| {
        let moved = |action| Some(agent.clone()).and_then(|mut next| next.step(action).then_some(next));
        Vec::from_iter((0..layout.actions.len()).map(moved))
    };
    let futures = |agent| Vec::from_iter(successors(agent).iter().map(|next| next.as_ref().map(observe)));
    let near = Vec::from_iter(successors(agent).into_iter().flatten().chain([agent.clone()]));
    let views = near.iter().map(observe).collect::<Result<Vec<_>>>()?;
    for (index, view) in views.iter().enumerate() {
        if let Some(twin) = views[..index].iter().position(|other| other == view) {
            require!(
                futures(&near[index]) == futures(&near[twin]),
                "the observation hides something that decides play"
            );
        }
    }
    Ok(())
}

fn check_history(history: &mut History) -> Result<()> {
    let state = |history: &History| history.state_after_undos(0);
    let (level, end) = (history.level().clone(), state(history));
    let loaded = History::from_log(level.clone(), &Vec::from_iter(history.log()))?;
    require!(state(&loaded).equals(&*end), "a saved game opens at another position");
    while history.undo() {}
    require!(state(history).equals(&*level.game.start()), "undo does not lead back to the start");
    while history.redo() {}
    require!(state(history).equals(&*end), "redo does not lead back to the same position");
    Ok(())
}

/// Each of the following gives whether its searches finished.
fn check_hint(mut history: History, budget: &Budget, control: &Control) -> Result<bool> {
    let can_win =
        |history: &History| match plain_solution(history.level(), history.state_after_undos(0), budget, control) {
            Found::Unknown => None,
            found => Some(found != Found::Unsolvable),
        };
    match history.hint(budget, control) {
        Hint::Failed(error) => return Err(error),
        Hint::Unknown => return Ok(false),
        // A solution has been replayed already.
        Hint::Solution(_) => return Ok(true),
        Hint::Stuck { undos, fewest: true } => (1..undos).for_each(|_| _ = history.undo()),
        Hint::Unsolvable => _ = history.restart(),
        Hint::Stuck { .. } | Hint::DeadEnd => {}
    }
    let can_win = can_win(&history);
    require!(can_win != Some(true), "a hint says that there is no win after `{}`, and there is one", log(&history));
    Ok(can_win.is_some())
}

fn check_solver(level: &Level, budget: &Budget, control: &Control) -> Result<bool> {
    let own = level.solve(Aim::Best, budget, control);
    own.fault.clone().map_or(Ok(()), Err)?;
    match plain_solution(level, level.game.start(), budget, control) {
        Found::Solution { moves, .. } => {
            let words = level.words(&moves);
            let shown = words.join(" ");
            require!(own.verdict != SolveVerdict::Unsolvable, "the solver says `unsolvable`, and `{shown}` wins");
            let plain = level.clone().with_solution(words).stored_report().and_then(Result::ok);
            let is_beaten = own.optimal && plain.is_some_and(|plain| plain.beats(&own));
            require!(!is_beaten, "the solver says `optimal`, and `{shown}` is better");
        }
        Found::Unsolvable => require!(own.verdict != SolveVerdict::Solved, "equal states have different futures"),
        Found::Unknown => return Ok(false),
    }
    Ok(own.verdict != SolveVerdict::Unknown)
}

fn check_traps(level: &Level, budget: &Budget, control: &Control) -> Result<bool> {
    if level.kind().about.allows_softlocks || level.game.status(&*level.game.start()) != Status::Playing {
        return Ok(true);
    }
    let (own, _) = level.game.find_trap(&Meter::new(budget, control));
    let plain = shortest_trap(&ErasedSpace(level), level.game.start(), &Meter::new(budget, control));
    let show = |moves: &[Action]| level.words(moves).join(" ");
    let claims_shortest = matches!(own, Trap::Path(_));
    match (own, plain) {
        (Trap::Unknown, _) | (_, Trap::Unknown) => return Ok(false),
        (Trap::Absent, Trap::Absent) => {}
        (Trap::Absent, Trap::Path(moves) | Trap::AnyPath(moves)) => {
            require!(false, "the check misses the soft-lock after `{}`", show(&moves))
        }
        (Trap::Path(moves) | Trap::AnyPath(moves), plain) => {
            let mut end = level.game.start();
            moves.iter().for_each(|&action| _ = level.game.step(&mut *end, action, None));
            let is_shortest =
                matches!(plain, Trap::Path(shortest) if !claims_shortest || shortest.len() == moves.len());
            let is_stuck = !matches!(plain_solution(level, end, budget, control), Found::Solution { .. });
            require!(is_shortest && is_stuck, "`{}` is not a shortest way into a soft-lock", show(&moves));
        }
    }
    Ok(true)
}

fn plain_solution(level: &Level, from: Box<dyn AnyState>, budget: &Budget, control: &Control) -> Found<Action> {
    match level.game.status(&*from) {
        Status::Won => Found::Solution { moves: Vec::new(), optimal: true },
        _ => shortest_path(&ErasedSpace(level), from, Aim::Best, &Meter::new(budget, control)),
    }
}

/// A game's own states and moves, through the erased layer, so that the oracle is compiled once for all games.
struct ErasedSpace<'a>(&'a Level);

impl Space for ErasedSpace<'_> {
    type Node = Box<dyn AnyState>;
    type Edge = Action;

    fn expand(&self, state: &Self::Node, visit: &mut impl FnMut(Action, u32, Successor<Self::Node>)) {
        let game = &self.0.game;
        for action in game.possible(&**state) {
            let mut next = state.clone();
            game.step(&mut *next, action, None);
            match game.status(&*next) {
                Status::Playing => visit(action, 1, Successor::Node(next)),
                Status::Won => visit(action, 1, Successor::Win),
                Status::Lost => {}
            }
        }
    }

    fn heap_bytes(&self, state: &Self::Node) -> usize {
        self.0.game.state_bytes(&**state)
    }
}
