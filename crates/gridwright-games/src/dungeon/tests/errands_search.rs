//! The solver for errands, held against plain search on small made levels that have been tampered with.

use gridwright_core::error::Problems;
use gridwright_core::game::{Edit, Rules, Status};
use gridwright_core::search::Aim;
use gridwright_core::terrain::Terrain;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::things_search::plainly_unreached;
use crate::dungeon::Dungeon;
use crate::dungeon::solve::errands;
use crate::testing::*;

const MAX_STATES: u64 = 12_000;
const RECIPES: [&str; 6] = [
    "--size 17x13 --difficulty 2 --blocks 1",
    "--size 17x13 --difficulty 2 --small-keys 2 --ledges 1",
    "--size 17x13 --difficulty 1 --lakes 1 --shortcuts 1 --vaults 1",
    "--size 17x13 --difficulty 1 --wings 2",
    "--size 13x9 --difficulty 1 --floors 2 --small-keys 2",
    "--size 13x13 --difficulty 1 --floors 2 --blocks 2 --vaults 1",
];

/// A made level with some things moved and some walls opened or closed, so that it may have any fault.
fn tampered(recipe: &str, seed: i64, changes: &[(u8, Index, Index)]) -> Option<Dungeon> {
    let mut draft = make(&format!("dungeon --terrain halls --scenery 0 {recipe}"), seed).ok()?.level.draft();
    for (sort, thing, cell) in changes {
        let size = draft.ground.size();
        let (at, floors) = (size.pos(cell.index(size.area() as usize)), 1 + draft.floors.len());
        let Terrain::Tiles(walls) = &mut draft.ground else { return None };
        let thing = thing.get_mut(&mut draft.things);
        match sort {
            0 => walls.set(at, !walls.is_wall(at)),
            1 => thing.at = at,
            _ => (thing.at, thing.floor) = (at, cell.index(1000) % floors),
        }
    }
    Dungeon::from_draft(&draft, &Problems::default())
}

fn agrees_with_plain_search(cases: u32) {
    let changes = prop::collection::vec((0..3u8, any::<Index>(), any::<Index>()), 0..4);
    let cases =
        for_all(cases, (select(&RECIPES), 0..1000i64, changes, any::<Index>()), |(recipe, seed, changes, later)| {
            let level = tampered(recipe, seed, &changes)?;
            let (world, visited, meter) = (level.world(), explore(&level, &level.start(), MAX_STATES), meter(u64::MAX));
            (visited.len() < MAX_STATES as usize).then_some(())?;
            let playing = Vec::from_iter(visited.iter().filter(|it| level.status(&it.state) == Status::Playing));
            let mut solved = 0;
            for from in [playing[0], playing[later.index(playing.len())]] {
                if let Some((moves, optimal)) =
                    errands::solve(&world, &level.world_state(&world, &from.state), Aim::Best, &meter)
                {
                    assert_eq!((Some(moves.len() as u32), optimal), (from.to_win, true));
                    assert_eq!(level.status(&play(&level, &from.state, &moves)), Status::Won);
                    solved += 1;
                }
            }
            let (is_sound, is_proved) =
                (playing.iter().all(|it| it.to_win.is_some()), errands::is_sound(&world, &meter));
            assert!(is_sound || !is_proved);
            assert!(is_proved || !changes.is_empty());
            let states = Vec::from_iter(visited.iter().map(|it| it.state.clone()));
            assert!(!errands::reaches_all(&world, &meter) || plainly_unreached(&level, &states).is_empty());
            Some((is_sound, solved))
        });
    for wanted in [(true, 2), (false, 0)] {
        assert!(cases.contains(&Some(wanted)), "no case was {wanted:?}");
    }
}
quick_and_long!(agrees_with_plain_search, (60), (4000));

fn is_proved_sound(legend: &str, map: &str) -> bool {
    let level = from_toml(&format!("game = 'dungeon'\nmap = '''\n{}\n'''\n[legend]\n{legend}", map.replace(' ', "\n")))
        .unwrap();
    errands::is_sound(&level.as_game::<Dungeon>().unwrap().world(), &meter(u64::MAX))
}

#[test]
fn a_block_counts_only_in_a_groove_where_it_cannot_be_stuck() {
    let legend = "o = { block = true }\n_ = { plate = 'p' }\nO = { needs = 'p', once = true }";
    assert!(is_proved_sound(legend, "$O@o._"));
    assert!(is_proved_sound(legend, "####.. $O@o.. #####. #####_"));
    assert!(!is_proved_sound(legend, "$O@o_."));
    assert!(!is_proved_sound(legend, "$O@o.. #####_"));
}

#[test]
fn a_way_back_must_be_open_to_all_who_take_the_ledge() {
    let legend = "m = {}";
    assert!(is_proved_sound(legend, "a@.A.$ ##m#.# ##.<.#"));
    assert!(!is_proved_sound(legend, "a@.A.$ ##m#A# ##.>.#"));
}
