use std::collections::BTreeSet;

use super::search::{Depth, survey};
use crate::testing::{from_toml, make, quick_and_long};
use crate::words::Words;
use gridwright_core::{Budget, CheckVerdict, Control, ErrorKind, Level};

fn words(level: &Level) -> &Words {
    level.as_game().unwrap()
}

/// The solver, which shares no search with the maker, must agree on the fewest moves and on the idea.
fn assert_proved(options: &str, seed: i64) -> Level {
    let level = make(&format!("words {options}"), seed).unwrap().level;
    let (text, budget) = (level.to_toml().unwrap(), Budget::UNLIMITED);
    let report = from_toml(&text).unwrap().check(&budget, &Control::new());
    assert_eq!((report.verdict, report.warnings), (CheckVerdict::Sound, vec![]), "{text}");
    assert!(report.idea.unwrap().needed, "{text}");
    assert_eq!((report.best.optimal, report.best.moves.len()), (true, level.solution().unwrap().len()), "{text}");
    let idea = &words(&level).idea;
    assert!(idea.len() >= 2 && !words(&level).is_basic(), "{text}");
    level
}

fn puzzles_need_their_ideas(seeds: i64, difficulties: &[usize]) {
    for difficulty in difficulties {
        let level = |seed| assert_proved(&format!("--difficulty {difficulty}"), seed);
        let idea = |level: Level| crate::words::questions::idea_text(words(&level), &words(&level).idea);
        let ideas = BTreeSet::from_iter((0..seeds).map(level).map(idea));
        assert!(2 * ideas.len() > seeds as usize, "{ideas:?}");
    }
}
quick_and_long!(puzzles_need_their_ideas, (2, &[1, 4]), (10, &[1, 5, 10]));

#[test]
fn the_options_are_met_or_refused() {
    let level = assert_proved("--difficulty 1 --size 20x15 --min-moves 25 --order move-first --idea break", 0);
    assert!(level.solution().unwrap().len() >= 25 && level.to_toml().unwrap().contains("break "));
    assert_proved("--difficulty 1 --size 8x7", 0);
    for options in ["--size 6x6", "--idea mover"] {
        assert_eq!(make(&format!("words --difficulty 1 {options}"), 0).unwrap_err().kind(), ErrorKind::Input);
    }
}

#[test]
fn an_idea_is_forced_only_if_every_win_has_all_of_it_in_order() {
    let is_forced = |idea: &str, way_round: &str| {
        let level = from_toml(&format!(
            "game = 'words'\nidea = '{idea}'\nmap = '''
            BABA IS   YOU  wall WALL IS   STOP
            wall wall wall wall DOOR IS   STOP
            DOOR IS   .    wall FLAG IS   .
            wall wall WEAK wall wall wall WIN
            wall baba .    door .    flag .
            wall wall .    {way_round} .    wall wall\n'''"
        ));
        survey(words(&level.unwrap()), Depth::Whole, 100_000, &mut 0).unwrap().is_forced
    };
    assert!(is_forced("DOOR IS WEAK, FLAG IS WIN", "wall"));
    assert!(!is_forced("FLAG IS WIN, DOOR IS WEAK", "wall"));
    assert!(!is_forced("DOOR IS WEAK, FLAG IS WIN", "."));
}
