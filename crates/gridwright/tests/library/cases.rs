//! Every case gives its stated answers.

use gridwright::games::registry;
use gridwright::{Aim, Control, SolveVerdict};

use crate::samples::{ample, cases, level};

#[test]
fn every_case_gives_its_answers() {
    let mut tried = 0;
    for case in registry().iter().flat_map(cases) {
        let text = case["level"].as_str().unwrap();
        let level = level(text);

        let best = level.solve(Aim::Best, &ample(), &Control::new());
        let verdict = if case["moves"].is_null() { SolveVerdict::Unsolvable } else { SolveVerdict::Solved };
        assert_eq!(best.verdict, verdict, "{text}");
        assert_eq!(best.optimal.then_some(best.moves.len() as u64), case["moves"].as_u64(), "{text}");
        assert_eq!(best.score, case["score"].as_u64(), "{text}");

        let any = level.solve(Aim::Any, &ample(), &Control::new());
        assert_eq!(any.verdict, verdict, "{text}");
        assert!(!any.optimal || (any.score, any.moves.len()) == (best.score, best.moves.len()), "{text}");

        let checked = level.check(&ample(), &Control::new());
        assert_eq!(checked.verdict.word(), case["check"], "{text}");
        assert_eq!(checked.trap.map(|trap| trap.moves.len() as u64), case["trap"].as_u64(), "{text}");
        tried += 1;
    }
    assert_eq!(tried, 260);
}
