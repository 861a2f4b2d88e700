//! A game with one fault at a time: the conformance suite names each, and no verdict rests on a false claim.

use std::sync::Arc;

use gridwright::agent::{Board, Features, Observe};
use gridwright::edit::Table;
use gridwright::game::{About, Extras, Game, Scene};
use gridwright::grid::{BitGrid, Pos, Size};
use gridwright::search::{Found, Meter, PlainSpace, Solve, Trap, shortest_path, shortest_trap};
use gridwright::terrain::Terrain;
use gridwright::{
    Aim, Budget, CheckVerdict, Control, ErrorKind, Events, Level, Rules, SolveVerdict, Status, conformance,
};

/// Add 1 or 2 to reach 5 exactly. 6 is a soft-lock.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Count {
    Faultless,
    MisreadsWords,
    HidesMoves,
    ChangesOnRefusal,
    DrawsOutside,
    HidesTheSum,
    GivesALosingSolution,
    GivesALongSolution,
    SaysUnsolvable,
    MissesTheTrap,
    InventsATrap,
}

impl Rules for Count {
    type State = u8;
    type Move = u8;

    fn start(&self) -> u8 {
        0
    }

    fn status(&self, sum: &u8) -> Status {
        if *sum == 5 { Status::Won } else { Status::Playing }
    }

    fn step(&self, sum: &mut u8, add: u8, _events: &mut impl Events) -> bool {
        let is_possible = *sum < 5;
        *sum += if is_possible || *self == Self::ChangesOnRefusal { add } else { 0 };
        is_possible
    }

    fn possible_moves(&self, sum: &u8, moves: &mut Vec<u8>) {
        moves.extend([1, 2].into_iter().filter(|&add| *sum < 5 && (add == 1 || *self != Self::HidesMoves)));
    }

    fn move_word(&self, add: u8) -> String {
        add.to_string()
    }

    fn parse_move(&self, word: &str) -> Option<u8> {
        word.parse().ok().filter(|add| (1..=2).contains(add) && *self != Self::MisreadsWords)
    }
}

impl Game for Count {
    const ABOUT: About = About::new("count", "Count to five");
    const EXTRAS: Extras<Self> = Extras::NONE.solve().observe();

    fn all_moves(&self) -> Vec<u8> {
        vec![1, 2]
    }

    fn scene(&self, sum: &u8) -> Scene {
        let size = Size::new(if *self == Self::DrawsOutside { 2 } else { 7 }, 1);
        let mut scene = Scene::new(Self::ABOUT.look, Arc::new(Terrain::Tiles(BitGrid::new(size))));
        scene.focus = Some(Pos::new(i32::from(*sum), 0));
        scene
    }
}

impl Observe for Count {
    fn board_size(&self) -> Size {
        Size::new(1, 1)
    }

    fn channels(&self) -> Vec<String> {
        Vec::new()
    }

    fn observe_board(&self, _sum: &u8, board: &mut Board) {
        board.fill(|_, _| {});
    }

    fn observe_features(&self, sum: &u8, features: &mut Features) {
        features.add("sum", if *self == Self::HidesTheSum { 0 } else { *sum });
    }

    fn facts(&self, _sum: &u8) -> Table {
        Table::new()
    }
}

impl Solve for Count {
    fn solve(&self, from: &u8, aim: Aim, meter: &Meter) -> Found<u8> {
        match (self, from) {
            (Self::GivesALosingSolution, 0) => Found::Solution { moves: vec![2, 2], optimal: true },
            (Self::GivesALongSolution, 0) => Found::Solution { moves: vec![1; 5], optimal: true },
            (Self::SaysUnsolvable, 0) => Found::Unsolvable,
            _ => shortest_path(&PlainSpace(self), *from, aim, meter),
        }
    }

    fn find_trap(&self, meter: &Meter) -> Trap<u8> {
        match self {
            Self::MissesTheTrap => Trap::Absent,
            Self::InventsATrap => Trap::Path(vec![1, 1, 1]),
            _ => shortest_trap(&PlainSpace(self), 0, meter),
        }
    }
}

#[test]
fn the_conformance_suite_names_each_fault() {
    let check = |game: Count, budget| conformance::check(&Level::new(game), &budget, &Control::new());
    assert_eq!(check(Count::Faultless, Budget::UNLIMITED), Ok(Vec::new()));
    assert!(check(Count::MissesTheTrap, Budget::UNLIMITED.with_max_states(1)).unwrap().len() >= 2);
    for (game, cause) in [
        (Count::MisreadsWords, "`parse_move` does not read `1`"),
        (Count::HidesMoves, "disagree about `2`"),
        (Count::ChangesOnRefusal, "impossible, and yet it changes the state"),
        (Count::DrawsOutside, "outside its ground"),
        (Count::HidesTheSum, "the observation hides something"),
        (Count::GivesALosingSolution, "fails its replay"),
        (Count::GivesALongSolution, "says `optimal`"),
        (Count::SaysUnsolvable, "says `unsolvable`"),
        (Count::MissesTheTrap, "misses the soft-lock after `2 2 2`"),
        (Count::InventsATrap, "`1 1 1` is not a shortest way into a soft-lock"),
    ] {
        let error = check(game, Budget::UNLIMITED).unwrap_err();
        assert!(error.to_string().contains(cause), "{game:?}: {error}");
    }
}

#[test]
fn a_solution_that_fails_its_replay_is_an_internal_error() {
    let level = Level::new(Count::GivesALosingSolution);
    let checked = level.check(&Budget::UNLIMITED, &Control::new());
    assert_eq!((checked.verdict, checked.best.verdict), (CheckVerdict::Unknown, SolveVerdict::Unknown));
    for fault in [checked.fault.unwrap(), checked.best.fault.unwrap()] {
        assert_eq!(fault.kind(), ErrorKind::Internal);
        assert!(fault.to_string().starts_with("internal error: the solver's solution fails its replay"), "{fault}");
    }
}
