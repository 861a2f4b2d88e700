//! What a level with things of its own adds to observations and facts.

use std::fmt::Display;

use gridwright_core::game::{Board, Features};
use gridwright_core::grid::Pos;
use gridwright_core::text::{Table, Value};

use super::codes;
use crate::dungeon::Tile;
use crate::dungeon::things::Things;
use crate::dungeon::view::{drafted, keys};
use crate::dungeon::world::{Condition, Floor, Thing, World, WorldState};

/// These follow the three channels of every dungeon.
const CHANNELS: [&str; 4] = ["things", "barred", "solid", "block"];

/// The floors that have a channel of their own.
fn mapped_floors(world: &World) -> &[Floor] {
    if world.floors.list.len() > 1 { &world.floors.list } else { &[] }
}

pub(super) fn channels(world: &World) -> impl Iterator<Item = String> {
    let floors = (0..mapped_floors(world).len()).map(|floor| format!("floor.{floor}"));
    CHANNELS.map(str::to_owned).into_iter().chain(floors)
}

pub(super) fn fill_board(world: &World, state: &WorldState, board: &mut Board) {
    let (floors, words) = (&world.floors, &*state.words);
    let (own, _) = floors.locate(state.at);
    let ground = |floor: usize, at| match floors.list[floor].ground.size().contains(at) {
        true => codes(if floors.walls.is_wall(floors.cell(floor, at)) { Tile::Wall } else { Tile::Floor }).0,
        false => 0,
    };
    board.fill(|at, channels| {
        let Some(([tile, detail, _, things, barred, solid, block], mapped)) = channels.split_first_chunk_mut() else {
            return;
        };
        mapped.iter_mut().enumerate().for_each(|(floor, channel)| *channel = ground(floor, at));
        *tile = ground(own, at);
        if *tile != codes(Tile::Floor).0 {
            return;
        }
        let cell = floors.cell(own, at);
        *block = world.block_at(words, cell).is_some().into();
        for &thing in world.things_at(cell) {
            let kind = world.kind(thing);
            *solid |= u8::from(kind.is_solid);
            if world.is_spent(words, thing) {
                continue;
            }
            let is_unmet = kind.needs.as_ref().is_some_and(|needs| !needs.holds(words));
            let is_short = kind.takes.iter().any(|&(counter, amount)| words[counter] < amount);
            *barred |= u8::from(is_unmet || is_short || world.is_shut(words, thing));
            *things += 1;
            (*tile, *detail) = kind.tile.map_or((*tile, *detail), codes);
        }
    });
}

pub(super) fn add_features(world: &World, state: &WorldState, features: &mut Features) {
    let words = &*state.words;
    features.add("floor", world.floors.locate(state.at).0 as i64);
    for (counter, &value) in world.counters.iter().zip(words) {
        features.add(format_args!("counter.{}", counter.name), value);
        features.add(format_args!("counter.{}.max", counter.name), counter.max.map_or(-1, i64::from));
    }
    world.goal.iter().for_each(|goal| add_condition(features, &"goal", goal, &mut 0));
    for (number, cell) in world.blocks(words).enumerate() {
        add_place(features, format_args!("block.{number}"), world, cell);
    }
    for (number, Thing { kind, cells }) in world.things.iter().enumerate() {
        let name = format_args!("thing.{number}");
        add_place(features, name, world, cells[0]);
        for (index, &cell) in cells.iter().enumerate().skip(1) {
            features.add_cell(format_args!("{name}.cell.{index}"), Some(world.floors.locate(cell).1));
        }
        let flag = |is_set: bool| is_set.then_some(1);
        let numbers = [
            ("spent", kind.is_once.then(|| world.is_spent(words, number).into())),
            ("shut", kind.gate.map(|_| world.is_shut(words, number).into())),
            ("gate", kind.gate),
            ("plate", kind.plate),
            ("way", kind.way.map(|way| way as usize + 1)),
            ("exit", flag(kind.is_exit)),
            ("solid", flag(kind.is_solid)),
            ("block", flag(kind.is_block)),
        ];
        for (key, value) in numbers.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            features.add(format_args!("{name}.{key}"), value as i64);
        }
        kind.to.iter().for_each(|&cell| add_place(features, format_args!("{name}.to"), world, cell));
        kind.needs.iter().for_each(|needs| add_condition(features, &format_args!("{name}.needs"), needs, &mut 0));
        for (key, amounts) in [("takes", &kind.takes), ("gives", &kind.gives)] {
            for (index, &(counter, amount)) in amounts.iter().enumerate() {
                features.add(format_args!("{name}.{key}.{index}"), counter as i64);
                features.add(format_args!("{name}.{key}.{index}.amount"), amount);
            }
        }
        for (key, list) in [("clears", &kind.clears), ("toggles", &kind.toggles), ("opens", &kind.opens)] {
            for (index, &item) in list.iter().enumerate() {
                features.add(format_args!("{name}.{key}.{index}"), item as i64);
            }
        }
    }
}

fn add_place(features: &mut Features, name: impl Display, world: &World, cell: Pos) {
    let (floor, at) = world.floors.locate(cell);
    features.add(format_args!("{name}.floor"), floor as i64);
    features.add_cell(name, Some(at));
}

/// Lists the terms in prefix order. `next` is the number of the first.
fn add_condition(features: &mut Features, name: &dyn Display, condition: &Condition, next: &mut usize) {
    let (code, parts) = match condition {
        Condition::AtLeast(..) => (1, &[][..]),
        Condition::Not(inner) => (2, std::slice::from_ref(&**inner)),
        Condition::All(parts) => (3, &parts[..]),
        Condition::Any(parts) => (4, &parts[..]),
    };
    features.add(format_args!("{name}.{next}"), code);
    if let &Condition::AtLeast(counter, amount) = condition {
        features.add(format_args!("{name}.{next}.counter"), counter as i64);
        features.add(format_args!("{name}.{next}.amount"), amount);
    } else {
        features.add(format_args!("{name}.{next}.parts"), parts.len() as i64);
    }
    *next += 1;
    parts.iter().for_each(|part| add_condition(features, name, part, next));
}

pub(super) fn facts(things: &Things, state: &WorldState) -> Table {
    let (world, words) = (&*things.world, &*state.words);
    let floor_of = |cell| &*world.floors.list[world.floors.locate(cell).0].name;
    let at = |cell| world.floors.locate(cell).1;
    let (mut counters, mut limits) = (Table::new(), Table::new());
    for (counter, &value) in world.counters.iter().zip(words) {
        counters.push(&counter.name, value);
        counter.max.into_iter().for_each(|max| limits.push(&counter.name, max));
    }
    let blocks = world.blocks(words).map(|cell| Table::new().with("floor", floor_of(cell)).with("at", at(cell)));
    let described = world.things.iter().zip(drafted(things)).enumerate().map(|(number, (thing, given))| {
        keys(&thing.kind, given)
            .with("name", &*thing.kind.name)
            .with("floor", floor_of(thing.cells[0]))
            .with("cells", Value::from_iter(thing.cells.iter().map(|&cell| at(cell))))
            .with("once", thing.kind.is_once)
            .with("spent", world.is_spent(words, number))
            .with("shut", world.is_shut(words, number))
    });
    let mut facts = Table::new().with("floor", floor_of(state.at)).with("counters", counters).with("max", limits);
    world.goal.iter().for_each(|_| facts.push("goal", &*world.goal_text));
    facts.with("blocks", Value::from_iter(blocks)).with("things", Value::from_iter(described))
}
