//! What the things of a dungeon mean for its rooms.

use gridwright_core::grid::{BitGrid, Direction};
use gridwright_core::rooms::{Landmark, Sort};

use super::world::{Kind, World};

pub(super) const BOSS_WORDS: [&str; 2] = ["boss", "guardian"];

/// Whether it stands in the way. A thing that is only ever spent is a secret door.
fn is_obstacle(kind: &Kind) -> bool {
    kind.is_locked() || kind.way.is_some() || (kind.is_once && !kind.has_effects())
}

pub(super) fn landmarks(world: &World) -> Vec<Landmark> {
    let mark = |cell, sort| {
        let (floor, at) = world.floors.locate(cell);
        Landmark { floor, at, sort }
    };
    let mut marks = vec![mark(world.start, Sort::Start)];
    for (thing, stage) in world.things.iter().zip(stages(world)) {
        let (kind, name) = (&*thing.kind, || thing.kind.name.clone());
        let is_boss = |word: &str| BOSS_WORDS.iter().any(|boss| boss.eq_ignore_ascii_case(word));
        let sort = match kind.to {
            _ if kind.is_exit => Sort::Exit,
            Some(to) => Sort::Stairs { name: name(), stage, to: world.floors.locate(to) },
            _ if kind.is_solid => Sort::Solid,
            _ if is_obstacle(kind) => Sort::Obstacle { name: name(), stage, way: kind.way },
            _ if kind.name.split(|sign: char| !sign.is_alphabetic()).any(is_boss) => Sort::Boss,
            _ => continue,
        };
        marks.extend(thing.cells.iter().map(|&cell| mark(cell, sort.clone())));
    }
    marks
}

/// For each thing, the round in which it first acts, if each round takes all that is within reach and loses nothing.
/// That tells a shortcut from the door by which a place is first entered, and proves nothing.
fn stages(world: &World) -> Vec<u32> {
    let (mut stages, mut words) = (vec![u32::MAX; world.things.len()], world.start_state().words);
    let (mut seen, mut pending) = (BitGrid::new(world.floors.walls.size()), vec![world.start]);
    for stage in 0.. {
        let (held, mut barred) = (words.clone(), Vec::new());
        let admits = |&thing: &usize| {
            let kind = world.kind(thing);
            let may_hold =
                |needs: &super::world::Condition| needs.holds_if(|it| !it.wants_high || it.holds(held[it.counter]));
            !world.is_shut(&held, thing)
                && kind.takes.iter().all(|&(counter, amount)| held[counter] >= amount)
                && kind.needs.as_ref().is_none_or(may_hold)
        };
        while let Some(cell) = pending.pop() {
            let things = world.things_at(cell);
            if seen.is_wall(cell) {
                continue;
            } else if cell != world.start && !things.iter().all(admits) {
                barred.push(cell);
                continue;
            }
            seen.set(cell, true);
            for &thing in things.iter().filter(|&&thing| stages[thing] == u32::MAX).collect::<Vec<_>>() {
                let kind = world.kind(thing);
                stages[thing] = stage;
                let gifts =
                    kind.gives.iter().map(|&(counter, amount)| (counter, if kind.is_once { amount } else { u32::MAX }));
                for (counter, amount) in gifts.chain(kind.toggles.iter().chain(&kind.plate).map(|&it| (it, 1))) {
                    words[counter] = words[counter].saturating_add(amount);
                }
                kind.opens.iter().for_each(|&gate| world.open(&mut words, gate));
                pending.extend(kind.to);
            }
            let lets_go = |cell, way| {
                world.things_at(cell).iter().all(|&thing| world.kind(thing).way.is_none_or(|only| only == way))
            };
            if things.iter().all(|&thing| !world.kind(thing).is_solid) {
                let ways = Direction::CARDINAL.into_iter().filter(|&way| {
                    let next = cell.step(way);
                    !world.floors.walls.is_wall(next) && !seen.is_wall(next) && lets_go(cell, way) && lets_go(next, way)
                });
                pending.extend(ways.map(|way| cell.step(way)));
            }
        }
        if words == held {
            break;
        }
        pending = barred;
    }
    stages
}
