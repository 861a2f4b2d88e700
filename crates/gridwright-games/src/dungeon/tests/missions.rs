//! What the second edition of the maker promises, checked with searches that know nothing of its plan.

use std::collections::{BTreeMap, BTreeSet};

use gridwright_core::game::{Draft, Edit, Rules, Silent};
use gridwright_core::grid::{BitGrid, Direction, Pos};
use gridwright_core::rooms::Rooms;
use gridwright_core::search::{Aim, Found, Solve, Trap};
use gridwright_core::terrain::{Halls, Terrain};
use gridwright_core::{Control, ErrorKind, Level, Made};

use crate::dungeon::solve::things;
use crate::dungeon::{Dungeon, State, Thing};
use crate::registry;
use crate::testing::*;

const TERRAINS: [&str; 3] = ["cave", "halls", "grow"];
const OBSTACLES: [&str; 8] = ["door", "small door", "gate", "water", "lava", "chasm", "plate gate", "sealed door"];
const NOTHING: &str = "--locks 0 --small-keys 0 --levers 0 --lakes 0 --blocks 0 --wings 0 --boss 0 --overlook 0 \
                       --shortcuts 0 --ledges 0 --vaults 0 --secrets 0 --treasure 0 --scenery 0";

fn made(arguments: &str, seed: i64) -> Made {
    make(&format!("dungeon {arguments}"), seed).unwrap_or_else(|error| panic!("{arguments} --seed {seed}: {error}"))
}

fn dungeon(level: &Level) -> &Dungeon {
    level.as_game().unwrap()
}

fn all_things(level: &Level) -> Vec<Thing> {
    dungeon(level).things(&dungeon(level).start())
}

/// A thing's name without its colour or its direction.
fn sort(thing: &Thing) -> &str {
    ["door ", "key ", "ledge "].into_iter().find(|word| thing.name.starts_with(word)).map_or(&thing.name, str::trim)
}

fn counts(level: &Level) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    all_things(level).iter().for_each(|thing| *counts.entry(sort(thing).to_owned()).or_default() += 1);
    counts
}

fn rooms(level: &Level) -> Rooms {
    level.rooms(&Control::new()).unwrap().unwrap()
}

fn states(level: &Level) -> Vec<State> {
    let (dungeon, mut state) = (dungeon(level), dungeon(level).start());
    let step =
        |word: &String| dungeon.step(&mut state, dungeon.parse_move(word).unwrap(), &mut Silent).then(|| state.clone());
    level.solution().unwrap().iter().map(step).collect::<Option<_>>().unwrap()
}

/// The obstacles that the solution passes, in order.
fn sequence(level: &Level) -> Vec<String> {
    let (things, mut passed) = (all_things(level), Vec::<&Thing>::new());
    let obstacles = Vec::from_iter(things.iter().filter(|thing| OBSTACLES.contains(&sort(thing))));
    for state in states(level) {
        let here =
            obstacles.iter().find(|thing| thing.floor == state.floor() && thing.cells.contains(&state.position()));
        passed
            .extend(here.filter(|new| passed.iter().all(|old| old != *new && (old.id.is_none() || old.id != new.id))));
    }
    passed.into_iter().map(|thing| thing.name.clone()).collect()
}

/// Whether the first two obstacles on the way, or a later pair, could be passed in the other order.
fn has_choice(level: &Level) -> bool {
    let (dungeon, things) = (dungeon(level), all_things(level));
    let (world, mut passed) = (dungeon.world(), BTreeSet::new());
    let obstacle = |at: Pos| things.iter().find(|it| OBSTACLES.contains(&sort(it)) && it.cells.contains(&at));
    let label = |thing: &Thing| thing.id.clone().unwrap_or_else(|| thing.cells[0].to_string());
    states(level).into_iter().any(|state| {
        let Some(next) = obstacle(state.position()).map(label).filter(|next| !passed.contains(next)) else {
            return false;
        };
        // All that can be walked to from the start without passing a new obstacle or taking anything.
        let (words, mut seen) = (dungeon.world_state(&world, &state).words, BTreeSet::new());
        let (mut pending, mut has_other) = (vec![dungeon.start_cell()], false);
        while let Some(at) = pending.pop() {
            for step in Direction::CARDINAL.map(|way| world.step_from(at, way)) {
                match obstacle(step.ahead).map(label).filter(|it| !passed.contains(it)) {
                    _ if world.obstacle(&words, &step).is_some()
                        || step.there.iter().any(|&it| world.kind(it).is_solid) => {}
                    Some(other) => has_other |= other != next,
                    None => pending.extend(seen.insert(step.ahead).then_some(step.ahead)),
                }
            }
        }
        passed.insert(next);
        has_other
    })
}

fn assert_tidy(level: &Level, recipe: &str) {
    let held = BTreeSet::from_iter(
        all_things(level).into_iter().flat_map(|it| it.cells.into_iter().map(move |at| (it.floor, at))),
    );
    for (floor, (_, walls)) in dungeon(level).floors().enumerate() {
        for at in walls.size().cells().filter(|&at| !walls.is_wall(at)) {
            let ways = Direction::CARDINAL.into_iter().filter(|&way| !walls.is_wall(at.step(way))).count();
            assert!(
                ways > 1 || held.contains(&(floor, at)) || at == dungeon(level).start_cell(),
                "{recipe}: {at} is a dead end"
            );
            for corner in [Direction::SouthEast, Direction::SouthWest] {
                let is_pinched = [-1, 1].iter().all(|&turn| walls.is_wall(at.step(corner.turned(turn))));
                assert!(walls.is_wall(at.step(corner)) || !is_pinched, "{recipe}: {at} touches floor only at a corner");
            }
        }
    }
}

fn missions_vary_and_offer_choices(seeds: i64) {
    for terrain in TERRAINS {
        let (mut sequences, mut choices) = (BTreeMap::<_, i64>::new(), 0);
        for seed in 1..=seeds {
            let Made { level, optimal, .. } = made(&format!("--terrain {terrain} --difficulty 5"), seed);
            assert_tidy(&level, level.recipe().unwrap());
            assert!(optimal);
            let sorts =
                sequence(&level).into_iter().map(|name| if name.starts_with("door ") { "door".into() } else { name });
            *sequences.entry(Vec::from_iter(sorts)).or_default() += 1;
            choices += i64::from(has_choice(&level));
        }
        let commonest = *sequences.values().max().unwrap();
        println!("{terrain}: {choices} of {seeds} offer a choice; the commonest sequence comes {commonest} times");
        assert!(2 * choices >= seeds && 10 * commonest < seeds.max(20));
    }
}
quick_and_long!(missions_vary_and_offer_choices, (8), (300));

fn each_difficulty_is_longer_than_the_last(seeds: i64, step: usize) {
    for terrain in TERRAINS {
        let medians = |difficulty| {
            let levels =
                (1..=seeds).map(|seed| made(&format!("--terrain {terrain} --difficulty {difficulty}"), seed).level);
            let (mut moves, mut obstacles): (Vec<_>, Vec<_>) =
                levels.map(|it| (it.solution().unwrap().len(), sequence(&it).len())).unzip();
            [&mut moves, &mut obstacles].map(|all| *all.select_nth_unstable(seeds as usize / 2).1)
        };
        let medians = Vec::from_iter((1..=10).step_by(step).map(medians));
        println!("{terrain}: median moves and obstacles {medians:?}");
        assert!(medians.is_sorted_by(|one, next| one[0] < next[0] && one[1] < next[1]), "{terrain}: {medians:?}");
    }
}
quick_and_long!(each_difficulty_is_longer_than_the_last, (3, 4), (300, 1));

/// The maker proves each level with the solver for errands. Some are held against the general solver here.
fn seeds_in_a_row_are_sound(seeds: i64) {
    for seed in 1..=seeds {
        let level = made("--difficulty 5", seed).level;
        let (world, meter) = (dungeon(&level).world(), meter(u64::MAX));
        if seed % 100 == 1 {
            assert_eq!(things::find_trap(&world, Aim::Any, &meter), Trap::Absent);
            assert_eq!(things::unreached(&world, &meter), Some(Vec::new()));
            let shortest = things::solve(&world, &world.start_state(), Aim::Best, &meter);
            assert_eq!(
                proved_length(dungeon(&level), &dungeon(&level).start(), shortest),
                level.solution().map(<[_]>::len)
            );
        }
    }
}
quick_and_long!(seeds_in_a_row_are_sound, (10), (10_000));

#[test]
fn a_count_is_exact_and_zero_forbids() {
    let asked = "--locks 2 --small-keys 2 --levers 1 --lakes 1 --blocks 1 --wings 3 --boss 1 --overlook 1 \
                 --shortcuts 2 --ledges 1 --vaults 2 --secrets 1";
    for terrain in TERRAINS {
        let level = made(&format!("--terrain {terrain} {asked}"), 1).level;
        let found = counts(&level);
        let wanted =
            [("door", 2), ("key", 2), ("small door", 2), ("lever", 1), ("block", 1), ("sigil", 3), ("guardian", 1)];
        for (name, count) in
            wanted.into_iter().chain([("shortcut gate", 2), ("ledge", 1), ("vault door", 2), ("secret door", 1)])
        {
            assert_eq!(found.get(name), Some(&count), "{terrain}: {name}");
        }
        assert!(found.contains_key("railing"));
        assert_eq!(["water", "lava", "chasm"].iter().filter(|name| found.contains_key(**name)).count(), 1);
        let bare = made(&format!("--terrain {terrain} {NOTHING}"), 1).level;
        assert_eq!(Vec::from_iter(counts(&bare).into_keys()), ["exit"]);
        assert_tidy(&bare, terrain);
    }
}

#[test]
fn every_door_on_the_way_is_needed() {
    let level =
        made("--terrain halls --size 41x31 --difficulty 5 --locks 2 --small-keys 1 --levers 1 --blocks 0", 2).level;
    for door in all_things(&level).iter().filter(|thing| ["door", "small door", "gate"].contains(&sort(thing))) {
        let mut draft = level.draft();
        draft.clear(door.cells[0], false);
        draft.things.retain(|thing| door.id.is_none() || thing.properties.text("opens") != door.id.as_deref());
        let walled = Dungeon::from_draft(&draft, &Default::default()).unwrap();
        assert_eq!(walled.solve(&walled.start(), Aim::Any, &meter(u64::MAX)), Found::Unsolvable, "{}", door.name);
    }
}

#[test]
fn floors_are_one_world_whose_shortest_way_is_proved() {
    let Made { level, optimal, .. } = made("--size 41x31 --difficulty 4 --floors 4 --locks 5", 3);
    let found = counts(&level);
    assert_eq!((found["stairs down"], found["stairs up"], found["exit"], found["door"]), (3, 3, 1, 5));
    assert!(optimal && states(&level).last().unwrap().floor() == 3);
    assert_tidy(&level, "floors");
}

#[test]
fn a_wide_corridor_lets_a_wide_player_through() {
    for (terrain, width) in [("halls", 2), ("halls", 3), ("grow", 3), ("cave", 2)] {
        let level = made(&format!("--terrain {terrain} --difficulty 3 --blocks 0 --corridor-width {width}"), 1).level;
        let (_, walls) = dungeon(&level).floors().next().unwrap();
        let square = |at: Pos| (0..width * width).map(move |cell| Pos::new(at.x + cell % width, at.y + cell / width));
        let wide = BitGrid::from_fn(walls.size(), |at| square(at).any(|cell| walls.is_wall(cell)));
        let regions = gridwright_core::grid::Regions::of(&wide);
        let region = |at: Pos| {
            BTreeSet::from_iter(square(Pos::new(at.x + 1 - width, at.y + 1 - width)).filter_map(|it| regions.at(it)))
        };
        let home = region(dungeon(&level).start_cell());
        for thing in all_things(&level).iter().filter(|thing| ["key", "door", "exit"].contains(&sort(thing))) {
            assert!(!region(thing.cells[0]).is_disjoint(&home), "{terrain} {width}: {}", thing.name);
        }
    }
}

fn markers_keep_to_their_places(seeds: i64) {
    let (mut shallow, mut deep) = (0, 0);
    for (terrain, seed) in TERRAINS.into_iter().flat_map(|terrain| (1..=seeds).map(move |seed| (terrain, seed))) {
        let level =
            made(&format!("--terrain {terrain} --difficulty 5 --vaults 1 --place enemy:12,chest:4,boss:1"), seed).level;
        let (found, rooms, start) = (counts(&level), rooms(&level), dungeon(&level).start_cell());
        assert_eq!([found["enemy"], found["chest"], found["boss"]], [12, 4, 1]);
        let deepest = rooms.rooms.iter().filter_map(|room| room.depth).max().unwrap();
        let mut roles = BTreeSet::new();
        for marker in all_things(&level).iter().filter(|thing| ["enemy", "chest", "boss"].contains(&&*thing.name)) {
            let (at, recipe) = (marker.cells[0], level.recipe().unwrap());
            let room = &rooms.rooms[rooms.room_at(0, at).unwrap()];
            assert!(at.x.abs_diff(start.x).max(at.y.abs_diff(start.y)) > 8, "{recipe}: {at} is near the start");
            assert!(
                rooms.doorways.iter().all(|doorway| !doorway.cells.contains(&at)),
                "{recipe}: {at} is in a doorway"
            );
            *if 2 * room.depth.unwrap() < deepest { &mut shallow } else { &mut deep } +=
                usize::from(marker.name == "enemy");
            // The narrow part of a vault is listed as a corridor.
            let is_in_vault = room.role == "corridor"
                && rooms.rooms.iter().any(|other| other.zone == room.zone && other.role == "vault");
            roles.insert((marker.name.clone(), if is_in_vault { "vault" } else { room.role }));
        }
        assert!(roles.contains(&("chest".into(), "vault")) && roles.contains(&("boss".into(), "boss")), "{roles:?}");
    }
    assert!(deep > shallow, "{deep} deep, {shallow} shallow");
}
quick_and_long!(markers_keep_to_their_places, (15), (300));

fn map(rows: &str) -> Draft {
    let legend = "[legend]\nm = { name = 'altar' }\nL = { name = 'imp' }";
    document(&format!("game = 'dungeon'\nmap = '''\n{}\n'''\n{legend}", rows.replace(' ', "\n"))).draft
}

#[test]
fn own_rooms_are_stamped_whole() {
    let rows = ["###.### #L...L# #.#.#.# ...m... #.#.#.# #.....# ###.###", "##### #...# #.@.# #...# #####"];
    for terrain in TERRAINS {
        let rooms = Vec::from_iter(rows.map(|rows| (String::new(), map(rows))));
        let recipe = recipe(&format!("dungeon --terrain {terrain} --rooms-from rooms")).own_rooms(rooms).seed(4);
        let level = recipe.plan(&registry()).unwrap().make(&Control::new()).unwrap().level;
        let (things, (_, walls)) = (all_things(&level), dungeon(&level).floors().next().unwrap());
        let altar = things.iter().find(|thing| thing.name == "altar").unwrap().cells[0];
        let around = |at: Pos, dx: i32, dy: i32| Pos::new(at.x + dx, at.y + dy);
        let imps = things.iter().filter(|thing| thing.name == "imp").map(|thing| thing.cells[0]);
        assert_eq!(Vec::from_iter(imps), [around(altar, -2, -2), around(altar, 2, -2)]);
        for (dx, dy) in [(-1, -1), (1, 1), (-3, 1), (2, 3)] {
            assert!(walls.is_wall(around(altar, dx, dy)) && walls.is_wall(around(dungeon(&level).start_cell(), 2, 2)));
        }
    }
}

#[test]
fn own_terrain_keeps_its_start_its_exit_and_its_objects() {
    for seed in 1..=4 {
        let walls = Halls::new(60, 40).seed(seed).generate(&Control::new()).unwrap();
        let floor = Vec::from_iter(
            walls.size().cells().filter(|&at| Direction::ALL.iter().all(|&way| !walls.is_wall(at.step(way)))),
        );
        let (mut own, places) = (map("@m$"), [floor[0], floor[floor.len() / 2], floor[floor.len() - 1]]);
        own.ground = Terrain::Tiles(walls.clone());
        own.things.iter_mut().zip(places).for_each(|(thing, at)| thing.at = at);
        let recipe = recipe("dungeon --difficulty 4").own_map(own.clone(), "mine.toml").seed(seed);
        let Made { level, changed_cells, .. } = recipe.plan(&registry()).unwrap().make(&Control::new()).unwrap();
        assert!(own.things.iter().all(|thing| level.draft().things.contains(thing)));
        assert!(!changed_cells.is_empty() && (changed_cells.len() as u64) < walls.size().area() / 8);
    }
}

#[test]
fn what_cannot_fit_is_refused_by_name() {
    for (arguments, kind, cause) in [
        ("--difficulty 10 --size 12x12", ErrorKind::Input, "needs 11 rooms"),
        ("--wings 1", ErrorKind::Input, "option `wings`"),
        ("--difficulty 1 --size 2000x2000", ErrorKind::Input, "option `size`"),
        ("--place enemy", ErrorKind::Input, "option `place`"),
        ("--place enemy:1,enemy:2", ErrorKind::Input, "twice"),
        ("--place enemy:5000", ErrorKind::Input, "5000 markers"),
        ("--rooms-from rooms", ErrorKind::Input, "have not been read"),
        ("--terrain halls --rooms 400 --difficulty 2", ErrorKind::Input, "option `rooms`"),
        ("--terrain halls --size 13x9 --difficulty 1 --ledges 9", ErrorKind::NoLevel, "option `ledges`"),
    ] {
        let error = make(&format!("dungeon {arguments}"), 1).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{arguments}: {error}");
    }
}
