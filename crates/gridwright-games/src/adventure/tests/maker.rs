use std::collections::HashSet;

use super::super::{Adventure, Effect, Lookable};
use super::assert_sound;
use crate::testing::{from_toml, make, make_on};
use gridwright_core::game::Game;
use gridwright_core::grid::{BitGrid, Pos, Size};
use gridwright_core::{Aim, Budget, Control, ErrorKind, Level, SolveVerdict};

fn opens_a_zone(effect: &Effect) -> bool {
    matches!(effect, Effect::Link(..) | Effect::Teleport(_))
}

#[test]
fn exactly_the_puzzles_asked_for_stand_between_the_player_and_the_goal() {
    for seed in 0..60 {
        let (puzzles, terrain) = (seed as usize % 9, ["grow", "grow", "cave", "halls"][seed as usize % 4]);
        let level = make(&format!("adventure --terrain {terrain} --puzzles {puzzles}"), seed).unwrap().level;
        assert_sound(&level);

        let game: &Adventure = level.as_game().unwrap();
        let is_vital = |id| {
            let mut map = game.map().clone();
            map.set_effects(id, []).unwrap();
            let broken = Level::from(Adventure::new(map, game.start_room()).unwrap());
            broken.solve(Aim::Any, &Budget::default(), &Control::new()).verdict == SolveVerdict::Unsolvable
        };
        // A way back through a portal needs nothing and can be used again. It is no puzzle.
        let gates = game.map().items().filter(|(_, item)| item.effects().iter().any(opens_a_zone));
        let gates: Vec<_> = gates.filter(|(_, item)| !item.is_reusable() || !item.needs().is_empty()).collect();
        assert_eq!(gates.len(), puzzles, "seed {seed}");
        assert!(gates.iter().all(|&(id, _)| is_vital(id)), "seed {seed}");
    }
}

#[test]
fn every_room_has_a_name_of_its_own_and_no_text_has_a_blank_left_in_it() {
    for seed in 0..12 {
        let level = make("adventure --terrain cave --puzzles 30", seed).unwrap().level;
        let map = level.as_game::<Adventure>().unwrap().map();
        assert_eq!(HashSet::<&str>::from_iter(map.rooms().map(|(_, room)| room.name())).len(), map.rooms().count());
        assert!(!["{way}", "{room}"].iter().any(|blank| level.to_toml().unwrap().contains(blank)));
    }
}

#[test]
fn the_maker_reports_what_it_changed_in_a_users_terrain() {
    let walls = BitGrid::from_fn(Size::new(6, 1), |at| at.x == 1);
    let made = make_on(&walls, "adventure --puzzles 1", 0).unwrap();
    assert_eq!(made.changed_cells, [0, 3, 4].map(|x| Pos::new(x, 0)));
    let error = make_on(&walls, "adventure --puzzles 4", 0).unwrap_err();
    assert_eq!(error.to_string(), "option `puzzles` 4 needs at least 5 connected rooms, and the terrain has 4");
}

#[test]
fn the_maker_meets_or_refuses_its_options() {
    let make = |option| make(&format!("adventure {option}"), 0);
    assert!(make("--min-moves 35").unwrap().level.solution().unwrap().len() >= 35);
    assert_eq!(make("--min-moves 150").unwrap_err().kind(), ErrorKind::NoLevel);
    assert_eq!(make("--diagonals").unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(make("--puzzles 20").unwrap().level.as_game::<Adventure>().unwrap().map().rooms().count(), 21);
}

#[test]
fn the_long_story_of_the_pack_uses_every_effect_and_has_nothing_dead() {
    let level = from_toml(Adventure::ABOUT.pack.last().unwrap()).unwrap();
    let map = level.as_game::<Adventure>().unwrap().map();
    let kinds: HashSet<_> = map.items().flat_map(|(_, item)| item.effects()).map(std::mem::discriminant).collect();
    assert!(map.rooms().count() >= 15 && kinds.len() == 9, "{kinds:?}");
    assert_sound(&level);
}
