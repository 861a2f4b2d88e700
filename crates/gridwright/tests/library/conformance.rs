//! What every game must do, for all that is written once to work.

use gridwright::Hint;
use gridwright::edit::Draft;
use gridwright::games::registry;
use gridwright::terrain::Terrain;
use gridwright::{Aim, CheckVerdict, Control, Level, SolveVerdict, Status};
use gridwright_core::History;
use gridwright_core::level::Document;

use crate::samples::{Dice, ample, level, texts};

/// All that a player can see of a position.
fn view(history: &History) -> String {
    let scene = history.scene();
    format!(
        "{:?}",
        (history.status(), history.score(), history.possible_moves(), scene.pieces, scene.status, scene.marked_links)
    )
}

fn play_at_random(level: &Level, dice: &mut Dice, moves: usize) -> History {
    let mut history = History::new(level.clone().into());
    for _ in 0..moves {
        let possible = history.possible_moves();
        if !possible.is_empty() {
            history.play(dice.pick(&possible).as_str()).unwrap();
        }
    }
    history
}

#[test]
fn exactly_the_possible_moves_can_be_played() {
    let mut dice = Dice(1);
    for text in texts() {
        let mut history = History::new(level(&text).into());
        let mut known: Vec<String> = "n ne e se s sw w nw nonsense".split(' ').map(str::to_owned).collect();
        for _ in 0..40 {
            let (possible, before) = (history.possible_moves(), view(&history));
            assert!(history.status() == Status::Playing || possible.is_empty(), "{text}");
            for word in known.iter().filter(|word| !possible.contains(word)) {
                assert!(history.play(word).is_err(), "{word} in\n{text}");
            }
            assert_eq!(view(&history), before, "an impossible move changed\n{text}");
            let scene = history.scene();
            assert!(
                scene.pieces.iter().map(|piece| piece.at).chain(scene.focus).all(|at| scene.ground.size().contains(at)),
                "{text}"
            );
            if possible.is_empty() {
                break;
            }
            history.play(&dice.pick(&possible).to_uppercase()).unwrap();
            known.extend(possible);
            known.sort();
            known.dedup();
        }
    }
}

#[test]
fn random_play_undoes_to_the_start_and_redoes_to_the_end() {
    let mut dice = Dice(2);
    for text in texts() {
        let level = level(&text);
        let mut history = play_at_random(&level, &mut dice, 150);
        let (end, moves) = (view(&history), history.moves().len());
        while history.undo() {}
        assert_eq!(view(&history), view(&History::new(level.into())), "{text}");
        while history.redo() {}
        assert_eq!((view(&history), history.moves().len()), (end, moves), "{text}");
    }
}

#[test]
fn a_game_is_saved_and_loaded_as_its_level_and_moves() {
    let mut dice = Dice(3);
    for text in texts() {
        let history = play_at_random(&level(&text), &mut dice, 30);
        let loaded =
            History::from_log(level(&history.level().to_toml().unwrap()).into(), &Vec::from_iter(history.log()))
                .unwrap();
        assert_eq!(view(&loaded), view(&history), "{text}");
    }
}

#[test]
fn a_level_survives_its_file_and_its_draft() {
    for text in texts() {
        let first = level(&text);
        let written = first.to_toml().unwrap();
        let second = level(&written);
        assert_eq!((second.draft(), second.header()), (first.draft(), first.header()), "{text}");
        assert_eq!(second.to_toml().unwrap(), written);
        assert_eq!(Document::of(&first).unwrap().to_level().unwrap().to_toml().unwrap(), written);

        let commented = format!("# a designer's note\n{text}");
        assert_eq!(Document::parse(&commented, &gridwright::games::registry()).unwrap().revise(&commented), commented);
    }
}

#[test]
fn whatever_is_painted_can_be_saved_and_opened_again() {
    let mut dice = Dice(4);
    for text in texts() {
        let mut document = Document::parse(&text, &gridwright::games::registry()).unwrap();
        let cells: Vec<_> = document.draft.ground.size().cells().collect();
        let palette = document.kind.palette(&document.draft);
        for _ in 0..if palette.is_empty() { 0 } else { 6 } {
            match dice.below(3) {
                0 => document.draft.clear(*dice.pick(&cells), true),
                stack => document.draft.paint(*dice.pick(&cells), dice.pick(&palette), stack == 1),
            }
        }
        let saved = document.revise(&text);
        let opened =
            Document::parse(&saved, &gridwright::games::registry()).unwrap_or_else(|error| panic!("{error}\n{saved}"));
        // A bare node of an adventure is written as a room, so rooms are counted by their nodes.
        let count = |draft: &Draft| {
            let nodes = if let Terrain::Links(map) = &draft.ground { map.nodes().count() } else { 0 };
            (nodes, draft.things.iter().filter(|thing| thing.kind != "room").count())
        };
        assert_eq!(count(&opened.draft), count(&document.draft), "{saved}");
        assert_eq!(Level::from_toml(&saved).is_ok(), document.to_level().is_ok(), "{saved}");
    }
}

#[test]
fn hints_tell_the_truth() {
    let mut dice = Dice(5);
    let budget = ample().with_max_states(20_000);
    let (mut ways, mut stuck) = (0, 0);
    for text in texts() {
        let mut history = play_at_random(&level(&text), &mut dice, 12);
        match history.hint(&budget, &Control::new()) {
            Hint::Solution(way) => {
                way.moves.iter().for_each(|word| drop(history.play(word).unwrap()));
                assert_eq!(history.status(), Status::Won, "{text}");
                ways += 1;
            }
            Hint::Stuck { undos, fewest, .. } => {
                (1..undos).for_each(|_| assert!(history.undo()));
                assert!(!fewest || !matches!(history.hint(&budget, &Control::new()), Hint::Solution(_)), "{text}");
                assert!(history.undo());
                assert!(matches!(history.hint(&budget, &Control::new()), Hint::Solution(_) | Hint::Unknown), "{text}");
                stuck += 1;
            }
            Hint::Unsolvable => {
                assert_eq!(
                    history.level().solve(Aim::Any, &ample(), &Control::new()).verdict,
                    SolveVerdict::Unsolvable,
                    "{text}"
                );
            }
            hint => assert!(matches!(hint, Hint::DeadEnd | Hint::Unknown), "{hint:?}"),
        }
    }
    assert!(ways > 20 && stuck > 2, "{ways} ways, {stuck} stuck");
}

#[test]
fn every_built_in_level_is_named_sound_and_stores_a_best_solution() {
    for kind in registry().iter() {
        assert!(!kind.about.pack.is_empty(), "{} has no pack", kind.about.name);
        for text in kind.about.pack {
            let level = level(text);
            let checked = level.check(&ample(), &Control::new());
            assert_eq!((level.game(), checked.verdict), (kind.about.name, CheckVerdict::Sound), "{text}");
            assert!(level.name().is_some() && level.solution().is_some(), "{text}");
            assert!(checked.best.optimal && !checked.improvable, "{text}");
        }
    }
}
