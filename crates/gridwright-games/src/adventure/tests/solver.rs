//! The solver and the checks against a walk through every state.

use std::collections::BTreeSet;

use super::super::*;
use super::{VAULT, with_barrel};
use crate::testing::{
    assert_same_solution, assert_same_trap, assert_traps_vary, explore, for_all, from_toml, meter, quick_and_long,
};
use gridwright_core::grid::{Direction, Random};
use gridwright_core::search::Solve;
use gridwright_core::{Budget, CheckReport, Control, Rules, Status};
use proptest::prelude::*;
use proptest::sample::Index;

fn random_level(random: &mut Random) -> Adventure {
    let (mut map, width, height) = (Map::new(), random.between(2, 4), random.between(1, 4));
    let mut rooms = Vec::new();
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        let goal = random.chance(1, 25) || (x, y) == (width - 1, height - 1) && random.chance(7, 8);
        rooms.push(map.add_room(Room { goal, ..Room::new(format!("r{x}{y}"), [x, y]) }).unwrap());
    }
    let sides = rooms.iter().flat_map(|&room| [Direction::North, Direction::East].map(|way| (room, way)));
    let pairs: Vec<_> = sides.filter_map(|(room, way)| Some((room, map[room].neighbour(way)?))).collect();
    let mut shut = Vec::new();
    for &(a, b) in &pairs {
        if random.chance(if map[b].goal { 1 } else { 3 }, 4) { map.link(a, b).unwrap() } else { shut.push((a, b)) }
    }
    let item =
        |number| Item { portable: random.chance(1, 2), once: random.chance(3, 4), ..Item::new(format!("i{number}")) };
    let items: Vec<_> = (0..5).map(item).map(|item| map.add_item(item).unwrap()).collect();
    let kinds_of_effect = *random.pick(&[8, 16, 16]).unwrap();
    for &item in &items {
        map.place(item, random.pick(&rooms).copied().filter(|_| random.chance(4, 5))).unwrap();
        map.set_needs(item, random.pick(&items).copied().filter(|_| random.chance(1, 4))).unwrap();
        let count = random.below(4);
        let effect = |_| {
            let (room, other, (a, b)) =
                (rooms[random.below(rooms.len())], items[random.below(5)], pairs[random.below(pairs.len())]);
            match random.below(kinds_of_effect) {
                0..5 => random.pick(&shut).map_or(Effect::Link(a, b), |&(a, b)| Effect::Link(a, b)),
                5 => Effect::Say("Well.".to_owned()),
                6 | 8 => Effect::Add(other),
                7 => Effect::AddTo(other, room),
                9..12 => Effect::Unlink(a, b),
                12 | 13 => Effect::Teleport(room),
                14 => Effect::Remove(other),
                _ => [Effect::Win, Effect::Lose][random.below(2)].clone(),
            }
        };
        map.set_effects(item, Vec::from_iter((0..count).map(effect))).unwrap();
    }
    if random.chance(1, 3) {
        let tokens = (0..3).map(|number| Item { portable: true, ..Item::new(format!("token{number}")) });
        let tokens: Vec<_> = tokens.map(|token| map.add_item(token).unwrap()).collect();
        tokens.iter().for_each(|&token| map.place(token, random.pick(&rooms).copied()).unwrap());
        map.set_needs(items[0], tokens.iter().copied()).unwrap();
        map.set_needs(items[1], tokens.iter().copied().take(random.below(4))).unwrap();
    }
    Adventure::new(map, rooms[0]).unwrap()
}

/// The ids of the rooms that are never entered, and of the items with effects that are never used.
fn dead_parts(level: &Adventure, states: &[State]) -> BTreeSet<String> {
    let (map, mut moves) = (level.map(), Vec::new());
    states.iter().for_each(|state| level.possible_moves(state, &mut moves));
    let rooms = map.rooms().filter(|&(id, _)| states.iter().all(|state| state.room != id)).map(|(_, room)| &room.id);
    let items = map.items().filter(|&(id, item)| item.has_use() && !moves.contains(&Move::Use(id)));
    rooms.chain(items.map(|(_, item)| &item.id)).cloned().collect()
}

fn solutions_traps_and_dead_parts_agree_with_brute_force(cases: u32) {
    let levels = any::<i64>().prop_map(|seed| random_level(&mut Random::new(seed, "level")));
    let traps = for_all(cases, (levels, any::<[Index; 2]>()), |(level, choices)| {
        let mut states = Vec::from_iter(explore(&level, &level.start(), 3000).into_iter().map(|it| it.state));
        (states.len() < 3000).then_some(())?;
        let cited =
            level.remarks(&meter(u64::MAX)).into_iter().map(|remark| remark.split('`').nth(1).unwrap().to_owned());
        let cited = cited.filter(|id| level.map().find_item(id).is_none_or(|item| level.map()[item].has_use()));
        assert_eq!(BTreeSet::from_iter(cited), dead_parts(&level, &states));
        states.retain(|state| state.status == Status::Playing);
        for from in [&states[0], choices[0].get(&states), choices[1].get(&states)] {
            assert_same_solution(&level, from, u64::MAX);
        }
        let trap = assert_same_trap(&level);
        assert!(trap.iter().all(|moves| moves.is_empty() || level.explain_trap(moves).starts_with("using the i")));
        Some(trap)
    });
    assert_traps_vary(&Vec::from_iter(traps.into_iter().flatten()));
}

quick_and_long!(solutions_traps_and_dead_parts_agree_with_brute_force, (2000), (100_000));

fn check(text: &str) -> CheckReport {
    from_toml(text).unwrap().check(&Budget::default(), &Control::new())
}

#[test]
fn a_soft_lock_is_explained_in_the_storys_terms() {
    let chute = "[items.chute]\nname = 'coal chute'\nuse = [{ teleport = 'hall' }, { unlink = ['yard', 'hall'] }]";
    let trap = check(&(VAULT.replace(r#"["barrel"]"#, r#"["barrel", "chute"]"#) + chute)).trap.unwrap();
    assert_eq!(trap.moves, ["use:chute"]);
    assert_eq!(
        trap.cause,
        "using the coal chute in Yard shuts the way between Yard and hall and sends the player to hall; \
         after that, the barrel, the can of oil and the goal (vault) can no longer be reached"
    );
}

#[test]
fn dead_rooms_and_items_are_listed_with_the_reason() {
    assert_eq!(
        check(&with_barrel(r#"{ say = "Empty." }"#)).warnings,
        [
            "The room `vault` can never be entered.",
            "The item `oil` (can of oil) can never be used: the player never gets to it.",
            "The item `lever` (rusty lever) can never be used: it needs `oil`, which the player never gets to.",
        ]
    );
}

#[test]
fn idle_items_add_no_states() {
    let ids: Vec<String> = (0..100).map(|number| format!("note{number}")).collect();
    let notes: String =
        ids.iter().map(|id| format!("[items.{id}]\nportable = true\nuse = [{{ say = 'Hm.' }}]\n")).collect();
    let text = VAULT.replace(r#"["lever"]"#, &format!("['lever', '{}']", ids.join("', '"))) + &notes;
    let report = check(&text);
    assert_eq!((report.verdict.word(), report.best.optimal, report.best.states), ("sound", true, 4));
}
