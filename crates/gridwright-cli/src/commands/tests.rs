//! What no built-in game can show through the command: a solver that is wrong.

use std::sync::Arc;

use gridwright::game::{About, Game, Scene};
use gridwright::grid::{BitGrid, Size};
use gridwright::terrain::Terrain;
use gridwright::{Events, Rules, Status};

use super::*;
use crate::inputs::Input;
use crate::jobs::Job;

/// Its one move wins, but its word cannot be read back, so every solution fails its replay.
struct Faulty;

impl Rules for Faulty {
    type State = bool;
    type Move = ();

    fn start(&self) -> bool {
        false
    }

    fn status(&self, &has_moved: &bool) -> Status {
        if has_moved { Status::Won } else { Status::Playing }
    }

    fn step(&self, has_moved: &mut bool, (): (), _: &mut impl Events) -> bool {
        !std::mem::replace(has_moved, true)
    }

    fn possible_moves(&self, &has_moved: &bool, moves: &mut Vec<()>) {
        moves.extend((!has_moved).then_some(()));
    }

    fn move_word(&self, (): ()) -> String {
        "go".to_owned()
    }

    fn parse_move(&self, _: &str) -> Option<()> {
        None
    }
}

impl Game for Faulty {
    const ABOUT: About = About::new("faulty", "A game with a fault");

    fn all_moves(&self) -> Vec<()> {
        vec![()]
    }

    fn scene(&self, _: &bool) -> Scene {
        Scene::new(Self::ABOUT.look, Arc::new(Terrain::Tiles(BitGrid::from_fn(Size::new(1, 1), |_| false))))
    }
}

#[test]
fn a_solution_that_fails_its_replay_is_an_internal_error() {
    let level = gridwright_core::Level::from(Faulty);
    let input = Input { path: "a.toml".into(), name: "a.toml".into(), place: None, level: Ok(level.clone()) };
    let job = Job { input: &input, level: &level, is_alone: true, workers: 1 };
    let matches = |command: Command| command.get_matches_from(["", "a.toml"]);
    for report in [
        solve::solve(&flags_of(&matches(solve::command())).unwrap(), None, job),
        check::check(&flags_of(&matches(check::command())).unwrap(), None, job),
    ] {
        let error = report.err().unwrap();
        assert!(error.to_string().starts_with("internal error: the solver's solution fails its replay"), "{error}");
        assert_eq!(Outcome::of(&error), Outcome::Internal);
    }
}
