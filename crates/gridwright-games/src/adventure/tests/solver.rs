//! The solver and the checks against a walk through every state.

use std::collections::{BTreeSet, HashMap};

use super::super::*;
use super::{VAULT, with_barrel};
use crate::built_in;
use crate::grid::{Direction, Random};
use crate::search::{Aim, Found, Meter, Solve, Trap};
use crate::{Budget, CheckReport, Control, Rules, Silent, Status};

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
    Adventure::new(map, rooms[0]).unwrap()
}

/// Every reachable state, nearest first.
struct Everything {
    states: Vec<State>,
    numbers: HashMap<State, usize>,
    depths: Vec<usize>,
    moves_to_win: Vec<Option<usize>>,
    /// The ids of the rooms that are never entered, and of the items with effects that are never used.
    dead: BTreeSet<String>,
}

fn everything(level: &Adventure) -> Option<Everything> {
    let map = level.map();
    let usable = map.items().filter(|(_, item)| item.has_use()).map(|(_, item)| item.id.clone());
    let mut dead: BTreeSet<String> = map.rooms().map(|(_, room)| room.id.clone()).chain(usable).collect();
    let (mut states, mut depths, mut numbers) = (vec![level.start()], vec![0], HashMap::from([(level.start(), 0)]));
    let mut sources = vec![Vec::new()];
    for number in 0.. {
        let Some(state) = states.get(number).cloned() else { break };
        dead.remove(&map[state.room].id);
        let mut moves = Vec::new();
        level.possible_moves(&state, &mut moves);
        for mv in moves {
            let mut next = state.clone();
            assert!(level.step(&mut next, mv, &mut Silent));
            if let Move::Use(item) = mv {
                dead.remove(&map[item].id);
            }
            let reached = *numbers.entry(next.clone()).or_insert_with(|| {
                states.push(next);
                depths.push(depths[number] + 1);
                sources.push(Vec::new());
                states.len() - 1
            });
            sources[reached].push(number);
        }
        if states.len() > 3000 {
            return None;
        }
    }
    let mut moves_to_win: Vec<_> = states.iter().map(|state| (state.status == Status::Won).then_some(0)).collect();
    let mut queue: std::collections::VecDeque<_> =
        (0..states.len()).filter(|&number| moves_to_win[number].is_some()).collect();
    while let Some(number) = queue.pop_front() {
        for &source in &sources[number] {
            if moves_to_win[source].is_none() {
                moves_to_win[source] = moves_to_win[number].map(|moves| moves + 1);
                queue.push_back(source);
            }
        }
    }
    Some(Everything { states, numbers, depths, moves_to_win, dead })
}

fn played(level: &Adventure, from: &State, moves: &[Move]) -> State {
    let mut state = from.clone();
    assert!(moves.iter().all(|&mv| level.step(&mut state, mv, &mut Silent)), "{moves:?}");
    state
}

/// Gives the length of the shortest trap, if there is one.
fn compare(level: &Adventure, all: &Everything, random: &mut Random, seed: i64) -> Option<usize> {
    let meter = Meter::counting(u64::MAX, &Control::new());
    let playing: Vec<_> =
        (0..all.states.len()).filter(|&number| all.states[number].status == Status::Playing).collect();
    for number in [0, *random.pick(&playing).unwrap(), *random.pick(&playing).unwrap()] {
        let solve = |aim| match level.solve(&all.states[number], aim, &meter) {
            Found::Solution { moves, optimal } => {
                assert!(
                    played(level, &all.states[number], &moves).status == Status::Won && (optimal || aim == Aim::Any)
                );
                Some(moves.len())
            }
            Found::Unsolvable => None,
            Found::Unknown => panic!("seed {seed}"),
        };
        assert_eq!(solve(Aim::Best), all.moves_to_win[number], "seed {seed}");
        assert_eq!(solve(Aim::Any).is_some(), all.moves_to_win[number].is_some(), "seed {seed}");
    }
    let shortest = playing.iter().find(|&&number| all.moves_to_win[number].is_none()).map(|&number| all.depths[number]);
    match level.find_trap(&meter) {
        Trap::Into(moves) => {
            let end = played(level, &level.start(), &moves);
            assert!(end.status == Status::Playing && all.moves_to_win[all.numbers[&end]].is_none(), "seed {seed}");
            assert!(moves.is_empty() || level.explain_trap(&moves).starts_with("using the i"), "seed {seed}");
            assert_eq!(Some(moves.len()), shortest, "seed {seed}");
        }
        other => assert_eq!((other, shortest), (Trap::Nowhere, None), "seed {seed}"),
    }
    let cited = level.remarks(&meter).into_iter().map(|remark| remark.split('`').nth(1).unwrap().to_owned());
    let cited = cited.filter(|id| level.map().find_item(id).is_none_or(|item| level.map()[item].has_use()));
    assert_eq!(BTreeSet::from_iter(cited), all.dead, "seed {seed}");
    shortest
}

fn agree(levels: i64) {
    let mut verdicts = [0; 3];
    for seed in 0..levels {
        let mut random = Random::new(seed, "level");
        let level = random_level(&mut random);
        let Some(all) = everything(&level) else { continue };
        verdicts[compare(&level, &all, &mut random, seed).map_or(0, |trap| 1 + trap.min(1))] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > levels / 20), "sound, unsolvable and soft-locked: {verdicts:?}");
}

#[test]
fn solutions_traps_and_dead_parts_agree_with_brute_force() {
    agree(2000);
}

#[test]
#[ignore = "long"]
fn solutions_traps_and_dead_parts_agree_with_brute_force_on_many_more_levels() {
    agree(100_000);
}

fn check(text: &str) -> CheckReport {
    built_in::from_toml(text).unwrap().check(&Budget::default(), &Control::new())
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
