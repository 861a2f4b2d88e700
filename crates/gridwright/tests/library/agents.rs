//! The agents' view of every game.

use gridwright::agent::{Simulator, View};
use gridwright::make::Random;
use gridwright::{Control, History, Level, Recipe, Status};
use gridwright_core::level::plain_simulator;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::samples::{level, texts};

fn observe(agent: &Simulator) -> (Vec<u8>, Vec<i64>) {
    let (mut board, mut features) = (vec![9; agent.layout().board_len()], vec![9; agent.layout().features.len()]);
    agent.observe(&mut board, &mut features).unwrap();
    (board, features)
}

proptest! {
    #[test]
    fn masks_and_windows_follow_the_game_and_allocate_nothing(text in select(texts()), choices: [Index; 20]) {
        let mut history = History::new(level(&text));
        let [mut whole, mut window] = [View::Whole, View::Window(5)].map(|view| Simulator::new(history.level(), view).unwrap());
        let (layout, start) = (whole.layout().clone(), observe(&whole));
        let ((mut board, mut features), mut mask) = (start.clone(), vec![true; layout.actions.len()]);
        for choice in choices {
            let allocations = allocation_counter::measure(|| {
                whole.mask(&mut mask).unwrap();
                whole.observe(&mut board, &mut features).unwrap();
            });
            prop_assert_eq!(allocations.count_total, 0);

            let possible = Vec::from_iter((0..mask.len()).filter(|&action| mask[action]));
            let expected = history.possible_moves();
            prop_assert_eq!(possible.len(), expected.len());
            prop_assert!(possible.iter().all(|&action| expected.contains(&layout.actions[action])));

            if let Some(centre) = window.scene().focus {
                let depth = layout.channels.len();
                for (index, seen) in (0..).zip(observe(&window).0.chunks(depth)) {
                    let at = gridwright::grid::Pos::new(centre.x - 2 + index % 5, centre.y - 2 + index / 5);
                    let cell = layout.size.contains(at).then(|| &board[layout.size.index(at) * depth..][..depth]);
                    prop_assert!(cell.map_or(seen.iter().all(|&byte| byte == 0), |cell| cell == seen));
                }
            }

            let Some(&action) = (!possible.is_empty()).then(|| choice.get(&possible)) else { break };
            history.play(&layout.actions[action]).unwrap();
            prop_assert!(whole.step(action) && window.step(action));
            prop_assert_eq!((whole.status(), whole.score()), (history.status(), history.score()));
        }
        whole.reset();
        prop_assert_eq!(observe(&whole), start);
    }
}

/// A scene comes from the plain state, which a fast simulator has to rebuild.
fn shown(agent: &Simulator) -> String {
    let scene = agent.scene();
    format!("{:?}", (Vec::from_iter(scene.pieces.iter().map(|piece| piece.at)), scene.status, scene.focus))
}

/// Plays the stored solution, and then at random, with impossible actions too.
fn assert_plays_as_the_plain_one(level: &Level, view: View, mut random: Random) {
    let (mut fast, mut plain) = (Simulator::new(level, view).unwrap(), plain_simulator(level, view).unwrap());
    let words = plain.layout().actions.clone();
    let stored = level.solution().into_iter().flatten().filter_map(|word| words.iter().position(|known| known == word));
    let seen = |agent: &mut Simulator| {
        let mut mask = vec![true; words.len() + 1];
        agent.mask(&mut mask).unwrap();
        (agent.status(), agent.score(), mask, observe(agent))
    };
    for (turn, action) in stored.chain((0..300).map(|_| random.below(words.len() + 1))).enumerate() {
        let is_over = plain.status() != Status::Playing;
        assert_eq!(fast.step(action), plain.step(action));
        assert_eq!(seen(&mut fast), seen(&mut plain), "in turn {turn} of\n{}", level.to_toml().unwrap());
        if is_over || turn % 16 == 0 {
            assert_eq!(shown(&fast), shown(&plain), "in turn {turn} of\n{}", level.to_toml().unwrap());
        }
        if is_over {
            fast.reset();
            plain.reset();
        }
    }
}

#[test]
fn each_games_fast_simulator_plays_as_the_plain_one() {
    let recipes = ["dungeon --size 24x16", "robots --size 6x5 --robots 5 --holes 6 --savers 3 --lives 1", "robots"];
    let made = recipes.into_iter().flat_map(|text| (0..8).map(move |seed| format!("make {text} --seed {seed}")));
    let made = made.map(|text| text.parse::<Recipe>().unwrap().make(&Control::new()).unwrap().level);
    for (seed, level) in (0..).zip(texts().iter().map(|text| level(text)).chain(made)) {
        let view = [View::Whole, View::Window(7), View::Window(1)][seed as usize % 3];
        assert_plays_as_the_plain_one(&level, view, Random::new(seed, "actions"));
    }
}

#[test]
fn a_dungeon_is_seen_as_the_manual_says() {
    let mut agent = Simulator::new(&Level::from_map("dungeon", "@bB$#").unwrap(), View::Whole).unwrap();
    assert_eq!(agent.layout().actions, ["n", "e", "s", "w"]);
    assert_eq!(observe(&agent).0, [2, 0, 1, 4, 2, 0, 5, 2, 0, 3, 0, 0, 1, 0, 0]);
    assert!(!agent.step(0) && !agent.step(4) && agent.step(1));
    assert_eq!(observe(&agent).1, [1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn a_short_buffer_and_an_even_window_are_errors() {
    let level = Level::from_map("dungeon", "@$").unwrap();
    assert!(Simulator::new(&level, View::Window(4)).unwrap_err().to_string().contains("must be odd"));
    let error = Simulator::new(&level, View::Whole).unwrap().observe(&mut [0; 5], &mut [0; 99]).unwrap_err();
    assert_eq!(error.to_string(), "the buffer for the board holds 5 values, and needs 6");
}
