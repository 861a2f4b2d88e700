//! From a draft to a world, with every mistake in it reported at its place.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use gridwright_core::error::{Problems, suggestion};
use gridwright_core::game::{self, Draft};
use gridwright_core::grid::Pos;
use gridwright_core::text::{Field, Fields, Table, inline_toml};

use super::counters::MAX_AMOUNT;
use super::kind::{Names, Reference, References, keys_of, parsed};
use super::{Condition, FIRST_FLOOR, Floors, Kind, Thing, World};
use crate::dungeon::Tile;

pub(crate) const MAX_FLOORS: usize = 256;
/// For all floors together, each counted as wide as the widest.
const MAX_CELLS: u64 = 8192 * 8192;
const MAX_BLOCKS: usize = 10_000;
const MAX_THINGS_ON_A_CELL: usize = 64;
const RECENT_KINDS: usize = 16;

/// A thing of the draft, with the built-in sign that it is, if it is one.
pub(crate) type Entry<'a> = (&'a game::Thing, Option<Tile>);

struct Builder<'a> {
    problems: &'a Problems,
    floors: Arc<Floors>,
    names: Names,
    /// Each kind with the ids that it names, and where it is first used.
    kinds: Vec<(Kind, References, Option<usize>)>,
    kind_numbers: HashMap<(String, Option<Tile>), usize>,
    /// Each thing's kind, cells and origin.
    things: Vec<(usize, Vec<Pos>, Option<usize>)>,
}

/// The draft's grounds are tiles, and the things are its own. It gives `None` only after adding a problem.
pub(crate) fn build(draft: &Draft, entries: &[Entry], problems: &Problems) -> Option<World> {
    let floors = Arc::new(floors(draft, problems)?);
    let (names, kinds, kind_numbers, things) = Default::default();
    let mut builder = Builder { problems, floors, names, kinds, kind_numbers, things };
    let mut start = None::<(Pos, Option<usize>)>;
    let mut recent = Vec::<(&Table, usize)>::new();
    for &(thing, tile) in entries {
        // Lakes and patches of grass are many like things, whose keys are quicker to compare than to look up.
        let like = recent.iter().rev().take(RECENT_KINDS).find(|(keys, _)| **keys == thing.properties);
        let kind = match (tile, like) {
            (Some(tile), _) => builder.kind_of(&keys_of(tile), Some(tile), thing.origin),
            (None, Some(&(_, kind))) => kind,
            (None, None) => {
                recent.push_mut((&thing.properties, builder.kind_of(&thing.properties, None, thing.origin))).1
            }
        };
        let Some(cells) = builder.cells(thing, kind) else { continue };
        match (tile, start) {
            (Some(Tile::Start), Some((first, _))) => {
                let [second, first] = [cells[0], first].map(|cell| builder.floors.place(cell));
                problems.add(thing.origin, format!("the start at {second} is a second one; the first is at {first}"));
            }
            (Some(Tile::Start), None) => start = Some((cells[0], thing.origin)),
            _ => builder.things.push((kind, cells, thing.origin)),
        }
    }
    let properties = Fields::new(&draft.properties, draft.origin, problems);
    let goal = parsed(properties.get("goal"), |text| {
        Ok((Condition::parse(text, &mut builder.names.counters)?, text.to_owned()))
    });
    let listed = builder.read_counters(properties.get("counters"));
    // A sign that no map uses is checked, and plays no part.
    for unused in properties.get("legend").and_then(Field::table).iter().flat_map(Fields::entries) {
        unused.table().into_iter().for_each(|keys| drop(Kind::read(&keys, &mut Names::default())));
    }
    builder.resolve_ids();
    builder.check_counters(&listed);
    if properties.get("goal").is_none() && builder.kinds.iter().all(|(kind, ..)| !kind.is_exit) {
        problems.add(draft.origin, "the level has no exit and no goal; put a `$` on it, or give it a `goal`");
    }
    properties.finish();
    let Some((start, start_origin)) = start else {
        problems.add(draft.origin, "the map has no start; put one `@` on it");
        return None;
    };

    let origins = Vec::from_iter(builder.things.iter().map(|&(.., origin)| origin));
    let kinds = Vec::from_iter(builder.kinds.into_iter().map(|(kind, ..)| Arc::new(kind)));
    let things = builder.things.into_iter().map(|(kind, cells, _)| Thing { kind: Arc::clone(&kinds[kind]), cells });
    let mut world =
        World::new(builder.floors, things.collect(), builder.names.counters.list, builder.names.gates.len(), start);
    (world.goal, world.goal_text) = goal.map(|(goal, text)| (Some(goal), text)).unwrap_or_default();
    check_cells(&world, &origins, start_origin, problems);
    problems.is_empty().then_some(world)
}

fn floors(draft: &Draft, problems: &Problems) -> Option<Floors> {
    let further = draft.floors.iter().map(|floor| (&*floor.name, &floor.ground));
    let grounds = Vec::from_iter([(FIRST_FLOOR, &draft.ground)].into_iter().chain(further));
    let mut names = HashSet::default();
    let fault = if grounds.len() > MAX_FLOORS {
        format!("a dungeon has at most {MAX_FLOORS} floors")
    } else if Floors::stacked_size(grounds.iter().map(|(_, ground)| ground.size())).area() > MAX_CELLS {
        format!("the floors have at most {MAX_CELLS} cells in all, each counted as wide as the widest")
    } else if let Some((name, _)) = grounds.iter().find(|(name, _)| !names.insert(*name)) {
        format!("two floors are called `{name}`")
    } else {
        let grounds = grounds.into_iter().map(|(name, ground)| (name.to_owned(), Arc::new(ground.clone())));
        return Some(Floors::new(grounds.collect(), draft.areas.clone()));
    };
    problems.add(draft.origin, fault);
    None
}

impl Builder<'_> {
    /// Reads keys only once for all the things that share them, so that a mistake in a legend is reported once.
    fn kind_of(&mut self, keys: &Table, tile: Option<Tile>, origin: Option<usize>) -> usize {
        *self.kind_numbers.entry((inline_toml(&keys.clone().into()), tile)).or_insert_with(|| {
            let keys = Fields::new(keys, origin, self.problems);
            let (kind, references) = Kind::read(&keys, &mut self.names);
            self.kinds.push((Kind { tile, ..kind }, references, origin));
            self.kinds.len() - 1
        })
    }

    fn cells(&self, thing: &game::Thing, kind: usize) -> Option<Vec<Pos>> {
        let (kind, ..) = &self.kinds[kind];
        let name = if kind.name.is_empty() { "thing" } else { &kind.name };
        let reject = |place: String, fault: &str| {
            self.problems.add(thing.origin, format!("the {name} at {place} {fault}"));
            None
        };
        let cell = |at: Pos| {
            let Some(floor) = self.floors.list.get(thing.floor) else {
                return reject(at.to_string(), "is on no floor");
            };
            let size = floor.ground.size();
            if !size.contains(at) {
                return reject(at.to_string(), &format!("is outside the {size} map"));
            }
            let cell = self.floors.cell(thing.floor, at);
            match () {
                _ if self.floors.walls.is_wall(cell) => reject(self.floors.place(cell), "is in a wall"),
                _ if kind.is_block && at != thing.at => {
                    reject(self.floors.place(cell), "is a block, which has one cell")
                }
                _ => Some(cell),
            }
        };
        let mut cells = thing.cells().map(cell).collect::<Option<Vec<_>>>()?;
        cells.sort_unstable();
        cells.dedup();
        Some(cells)
    }

    /// Gives the origin of each counter that is listed.
    fn read_counters(&mut self, field: Option<Field>) -> HashMap<usize, Option<usize>> {
        let mut listed = HashMap::default();
        for entry in field.and_then(Field::table).iter().flat_map(Fields::entries) {
            let number = self.names.counters.number(entry.key).map_or_else(|cause| entry.reject(cause), Some);
            let (Some(number), Some(keys)) = (number, entry.table()) else { continue };
            let amount = |key| keys.get(key)?.integer(0..=MAX_AMOUNT.into()).map(|amount| amount as u32);
            let counter = &mut self.names.counters.list[number];
            (counter.start, counter.max) = (amount("start").unwrap_or(0), amount("max"));
            keys.finish();
            if listed.insert(number, entry.origin()).is_some() {
                entry.reject::<()>(format!("the counter `{}` is listed twice", entry.key));
            } else if let Some(max) = counter.max.filter(|&max| counter.start > max) {
                entry.reject::<()>(format!(
                    "`{}` has a `start` of {}, above its `max` of {max}",
                    entry.key, counter.start
                ));
            }
        }
        listed
    }

    fn resolve_ids(&mut self) {
        let mut holders = HashMap::<&str, Vec<usize>>::default();
        for (thing, &(kind, ..)) in self.things.iter().enumerate() {
            self.kinds[kind].0.id.iter().for_each(|id| holders.entry(id).or_default().push(thing));
        }
        // A thing that has been refused for its cell still has its id.
        let ids = Vec::from_iter(self.kinds.iter().filter_map(|(kind, ..)| kind.id.as_deref()));
        let holders_of = |Reference { id, origin }: &Reference| {
            let found = holders.get(&**id);
            if found.is_none() && !ids.contains(&&**id) {
                self.problems
                    .add(*origin, format!("no thing has the id `{id}`{}", suggestion(id, ids.iter().copied())));
            }
            found.map_or(&[][..], Vec::as_slice)
        };
        let mut targets = Vec::new();
        for (number, (_, References { opens, to }, _)) in self.kinds.iter().enumerate() {
            for gate in opens {
                let mut kinds = holders_of(gate).iter().map(|&thing| &self.kinds[self.things[thing].0].0);
                if let Some(kind) = kinds.find(|kind| kind.is_block || kind.plate.is_some()) {
                    let what = if kind.is_block { "block" } else { "plate" };
                    self.problems
                        .add(gate.origin, format!("`opens` names `{}`, a {what}, which cannot be shut", gate.id));
                }
            }
            let Some(to) = to else { continue };
            let cells = HashSet::from_iter(holders_of(to).iter().flat_map(|&thing| &self.things[thing].1));
            match Vec::from_iter(cells)[..] {
                [] => {}
                [&cell] => targets.push((number, cell, to.id.clone())),
                ref cells => self.problems.add(
                    to.origin,
                    format!(
                        "`to` names `{}`, which is on {} cells; a target must be on exactly one",
                        to.id,
                        cells.len()
                    ),
                ),
            }
        }
        targets.iter().for_each(|&(kind, cell, _)| self.kinds[kind].0.to = Some(cell));
        let targets = HashSet::from_iter(targets.into_iter().map(|(.., id)| id));
        for (kind, ..) in &mut self.kinds {
            kind.gate = kind.id.as_ref().and_then(|id| self.names.gates.get(id).copied());
            kind.is_target = kind.id.as_ref().is_some_and(|id| targets.contains(id));
            if kind.name.is_empty() {
                kind.name = if kind.gate.is_some() { "gate" } else { "marker" }.to_owned();
            }
        }
    }

    fn check_counters(&self, listed: &HashMap<usize, Option<usize>>) {
        let counters = &self.names.counters.list;
        let plates = HashSet::from_iter(self.kinds.iter().filter_map(|(kind, ..)| kind.plate));
        let of_plate = |counter: usize, origin: Option<usize>, fault: &str| {
            if plates.contains(&counter) {
                self.problems
                    .add(origin, format!("`{}` counts the blocks on plates, so {fault}", counters[counter].name));
            }
        };
        listed.iter().for_each(|(&counter, &origin)| of_plate(counter, origin, "it cannot be listed in `[counters]`"));
        for (kind, _, origin) in &self.kinds {
            let fault = format!("the {} cannot give, take, clear or toggle it", kind.name);
            kind.changed_counters().for_each(|counter| of_plate(counter, *origin, &fault));
            for &(counter, _) in
                kind.gives.iter().filter(|&&(counter, _)| !kind.is_once && counters[counter].max.is_none())
            {
                let (giver, name) = (&kind.name, &counters[counter].name);
                let advice = format!("put `{name} = {{ max = N }}` under `[counters]`");
                self.problems.add(
                    *origin,
                    format!("the {giver} gives `{name}` again and again, so that needs a `max`; {advice}"),
                );
            }
        }
        let mut totals = Vec::from_iter(counters.iter().map(|counter| u64::from(counter.start)));
        for &(kind, _, origin) in &self.things {
            for &(counter, amount) in
                self.kinds[kind].0.gives.iter().filter(|(counter, _)| counters[*counter].max.is_none())
            {
                totals[counter] += u64::from(amount);
                if totals[counter] > MAX_AMOUNT.into() {
                    let message =
                        format!("`{}` could pass the limit of {MAX_AMOUNT}; give it a `max`", counters[counter].name);
                    return self.problems.add(origin, message);
                }
            }
        }
    }
}

/// Things that cannot share a cell.
fn check_cells(world: &World, origins: &[Option<usize>], start_origin: Option<usize>, problems: &Problems) {
    let mut blocks = HashMap::default();
    let find =
        |cell, wanted: fn(&Kind) -> bool| world.things_at(cell).iter().copied().find(|&it| wanted(world.kind(it)));
    let reject = |origin, what: String, cell, other: usize, advice: &str| {
        problems.add(
            origin,
            format!("{what} at {} shares its cell with {}{advice}", world.floors.place(cell), world.title(other)),
        );
    };
    for (thing, Thing { kind, cells }) in world.things.iter().enumerate() {
        if kind.is_block && blocks.len() == MAX_BLOCKS {
            return problems.add(origins[thing], format!("a dungeon has at most {MAX_BLOCKS} blocks"));
        } else if kind.is_block
            && let Some(other) = blocks.insert(cells[0], thing).or_else(|| find(cells[0], |other| other.is_solid))
        {
            reject(
                origins[thing],
                world.title(thing),
                cells[0],
                other,
                "; a block cannot stand on a solid thing or a block",
            );
        }
        for &cell in cells {
            if world.things_at(cell).len() > MAX_THINGS_ON_A_CELL {
                let place = world.floors.place(cell);
                return problems.add(
                    origins[thing],
                    format!("{place} holds more than the limit of {MAX_THINGS_ON_A_CELL} things"),
                );
            } else if let Some(first) =
                find(cell, |other| other.to.is_some()).filter(|&first| kind.to.is_some() && first != thing)
            {
                reject(origins[thing], world.title(thing), cell, first, ", and both have a `to`");
            }
        }
    }
    let targets = (0..world.things.len()).filter(|&thing| world.kind(thing).is_target);
    let landings = targets.map(|thing| (world.title(thing), world.things[thing].cells[0], origins[thing]));
    for (what, cell, origin) in landings.chain([("the start".to_owned(), world.start, start_origin)]) {
        if let Some(other) = find(cell, |other| other.is_solid || other.plate.is_some()).or(blocks.get(&cell).copied())
        {
            reject(origin, what, cell, other, "; the player cannot start or land on a solid thing, a block or a plate");
        }
    }
}
