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
                if let Some(trap) = checked.trap {
                    let (found, shortest) = (trap.moves.len() as u64, case["trap"].as_u64().unwrap());
                    assert!(found == shortest || (found > shortest && !trap.optimal), "{budget:?}\n{text}");
                }
            }
        }
    }
    assert!(unknown > 100, "the budgets bound only {unknown} searches");
}

#[test]
fn many_like_choices_are_decided_in_few_states() {
    for (text, verdict) in [
        (include_str!("../cases/closets.toml"), CheckVerdict::Softlock),
        (include_str!("../cases/refunds.toml"), CheckVerdict::Sound),
        (include_str!("../cases/pickups.toml"), CheckVerdict::Sound),
    ] {
        let checked = level(text).check(&ample().with_max_states(10_000), &Control::new());
        assert_eq!((checked.verdict, checked.best.verdict), (verdict, SolveVerdict::Solved), "{text}");
    }
}

#[test]
#[ignore = "needs the Boxoban levels in GRIDWRIGHT_DATA"]
fn the_boxoban_levels_in_the_public_data_take_the_moves_in_their_table() {
    let folder = std::path::PathBuf::from(std::env::var_os("GRIDWRIGHT_DATA").expect("GRIDWRIGHT_DATA is not set"));
    let [set, table] =
        ["txt", "tsv"].map(|end| std::fs::read_to_string(folder.join(format!("boxoban/unfiltered.{end}"))).unwrap());
    let head = "game = 'dungeon'\ngoal = 'covered >= 4'\nlegend = { O = { block = true }, P = { plate = 'covered' } }";
    let rows = set.split("; ").filter_map(|level| level.split_once('\n')).map(|(number, map)| {
        let map = map.replace('$', "O").replace('.', "P").replace(' ', ".");
        let found = level(&format!("{head}\nmap = '''\n{map}'''")).solve(Aim::Best, &ample(), &Control::new());
        assert!(found.optimal, "level {number}");
        format!("{number}\t{}", found.moves.len())
    });
    assert_eq!(Vec::from_iter(rows), Vec::from_iter(table.lines().skip(1)));
}
