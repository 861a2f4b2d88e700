//! Tests of the words game. Boards are written as in level files.

use super::Words;
use crate::game::Rules;
use crate::{Aim, Budget, Control, Level, SolveVerdict};

#[test]
fn the_cases_agree() {
    for line in include_str!("../../../../tests/cases/words.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let level = Level::from_toml(case["level"].as_str().unwrap()).unwrap();
        let report = level.solve(Aim::Best, &Budget::default(), &Control::new());
        let moves = (report.verdict == SolveVerdict::Solved).then_some(report.moves.len() as u64);
        assert_eq!(moves, case["moves"].as_u64(), "{}", case["level"].as_str().unwrap());
        let _ = level.as_game::<Words>().unwrap().start();
    }
}
