//! The conformance suite over the registry, and what the built-in games must do besides.

use gridwright::edit::Draft;
use gridwright::games::registry;
use gridwright::terrain::Terrain;
use gridwright::{CheckVerdict, Control, Level, conformance};
use gridwright_core::level::Document;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::samples::{ample, level, texts};

#[test]
fn every_game_conforms() {
    for kind in registry().iter() {
        let mut finished = 0;
        for text in texts().iter().filter(|text| level(text).kind() == kind) {
            let unfinished = conformance::check(&level(text), &ample().with_max_states(10_000), &Control::new());
            finished += usize::from(unfinished.unwrap_or_else(|error| panic!("{error}\n{text}")).is_empty());
        }
        assert!(finished >= 6, "the suite finished on only {finished} levels of {}", kind.about.name);
    }
}

proptest! {
    #[test]
    fn whatever_is_painted_can_be_saved_and_opened_again(text in select(texts()), strokes: [(Index, Index, Option<bool>); 6]) {
        let mut document = Document::parse(&text, &registry()).unwrap();
        let commented = format!("# a designer's note\n{text}");
        prop_assert_eq!(document.revise(&commented), commented);

        let (cells, palette) = (Vec::from_iter(document.draft.ground.size().cells()), document.kind.palette(&document.draft));
        for (cell, brush, stack) in strokes {
            match stack {
                None => document.draft.clear(*cell.get(&cells), true),
                Some(stack) => document.draft.paint(*cell.get(&cells), brush.get(&palette), stack),
            }
        }
        let saved = document.revise(&text);
        let opened = Document::parse(&saved, &registry()).unwrap_or_else(|error| panic!("{error}\n{saved}"));
        // A bare node of an adventure is written as a room, so rooms are counted by their nodes.
        let count = |draft: &Draft| {
            let nodes = if let Terrain::Links(map) = &draft.ground { map.nodes().count() } else { 0 };
            (nodes, draft.things.iter().filter(|thing| thing.kind != "room").count())
        };
        prop_assert_eq!(count(&opened.draft), count(&document.draft), "{}", saved);
        prop_assert_eq!(Level::from_toml(&saved).is_ok(), document.to_level().is_ok(), "{}", saved);
    }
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
