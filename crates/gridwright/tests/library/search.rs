//! A search that is cut short never claims a proof that it does not have.

use gridwright::games::registry;
use gridwright::{Aim, CheckVerdict, Control, SolveVerdict};

use crate::samples::{ample, cases, level};

#[test]
fn a_small_budget_gives_the_truth_or_unknown() {
    let stopped = Control::new();
    stopped.stop();
    let budgets = [1, 2, 3, 5, 9, 20, 60, 300].map(|states| (ample().with_max_states(states), Control::new()));
    let others =
        [(ample().with_memory(1), Control::new()), (ample().with_memory(2000), Control::new()), (ample(), stopped)];
    let mut unknown = 0;
    for case in registry().iter().flat_map(cases) {
        let text = case["level"].as_str().unwrap();
        let level = level(text);
        for (budget, control) in budgets.iter().chain(&others) {
            let found = level.solve(Aim::Best, budget, control);
            assert!(found.verdict != SolveVerdict::Unsolvable || case["moves"].is_null(), "{budget:?}\n{text}");
            if found.optimal {
                let expected = (case["moves"].as_u64(), case["score"].as_u64());
                assert_eq!((Some(found.moves.len() as u64), found.score), expected, "{budget:?}\n{text}");
            }
            assert!(
                budget.max_states.is_none_or(|most| found.states <= most),
                "{} states, {budget:?}\n{text}",
                found.states
            );
            let checked = level.check(budget, control);
            if checked.verdict == CheckVerdict::Unknown {
                unknown += 1;
            } else {
                assert_eq!(checked.verdict.word(), case["check"], "{budget:?}\n{text}");
                assert_eq!(
                    checked.trap.map(|trap| trap.moves.len() as u64),
                    case["trap"].as_u64(),
                    "{budget:?}\n{text}"
                );
            }
        }
    }
    assert!(unknown > 100, "the budgets bound only {unknown} searches");
}
