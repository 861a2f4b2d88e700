//! The mission of one floor: a tree of zones, the gate into each, and the zone that holds the gate's key.
//!
//! Zones are listed in an order in which they can be opened. A side zone holds the key of a later gate, so every gate
//! is needed. A small key lies on the way to its door, so no order of spending them runs short.

use gridwright_core::grid::Random;

use super::options::Request;
use crate::dungeon::Colour;

/// What a lake is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Liquid {
    Water,
    Lava,
    Void,
}

/// What stands at the entrance of a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gate {
    Open,
    Lock(Colour),
    SmallDoor,
    Lever,
    Lake(Liquid),
    Block,
    /// It needs the sigil of every wing.
    Seal,
    /// The boss opens it.
    Boss,
    Vault,
    Secret,
}

impl Gate {
    /// Whether its key may lie in any zone that is opened earlier.
    fn has_free_key(self) -> bool {
        matches!(self, Self::Lock(_) | Self::Lever | Self::Lake(_))
    }

    /// Whether something must be fetched or worked in another place.
    pub(super) fn has_key(self) -> bool {
        !matches!(self, Self::Open | Self::Seal | Self::Secret)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// On the way from the start to the exit.
    Main,
    /// The same, but a single room with one way in and at most one way on.
    Finale,
    Side,
    /// A side zone off the hub, with a sigil.
    Wing,
    /// A single room that the way does not need.
    Hoard,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Zone {
    pub(super) role: Role,
    pub(super) parent: usize,
    pub(super) gate: Gate,
    pub(super) key_zone: usize,
}

/// A number of things that a floor should have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wish {
    pub(super) count: usize,
    /// Whether the user asked for it. Otherwise fewer will do.
    pub(super) is_firm: bool,
}

pub(super) struct Mission {
    pub(super) zones: Vec<Zone>,
    pub(super) vaults: Wish,
    pub(super) secrets: Wish,
    pub(super) shortcuts: Wish,
    pub(super) ledges: Wish,
    pub(super) overlook: Wish,
}

/// The keys and the items that no floor has used yet.
#[derive(Clone)]
pub(super) struct Stock {
    pub(super) colours: Vec<Colour>,
    liquids: Vec<Liquid>,
}

impl Stock {
    pub(super) fn new(random: &mut Random) -> Self {
        let (mut colours, mut liquids) = (Colour::ALL.to_vec(), vec![Liquid::Void, Liquid::Lava, Liquid::Water]);
        random.shuffle(&mut colours);
        // Water is what people expect first.
        if random.chance(1, 2) {
            random.shuffle(&mut liquids);
        }
        Self { colours, liquids }
    }
}

/// The fewest zones that a floor can have.
pub(super) fn fewest_zones(request: &Request, floor: usize) -> usize {
    let share = |total: Option<usize>| total.map_or(0, |total| request.share(total, floor));
    let counts = [request.locks, request.small_keys, request.levers, request.lakes, request.blocks];
    let (given, wings) = (counts.map(share).iter().sum::<usize>(), request.wings.unwrap_or(0));
    let gates = if counts.contains(&None) { given.max(request.difficulty) } else { given };
    let boss = usize::from(request.boss == Some(1) && floor + 1 == request.floors);
    1 + gates.max(wings) + boss + share(request.vaults) + share(request.secrets)
}

impl Mission {
    /// `ease` counts up from 0 as tries fail. It leaves out what was not asked for by name.
    pub(super) fn new(request: &Request, floor: usize, ease: usize, stock: &mut Stock, random: &mut Random) -> Self {
        let difficulty = request.difficulty;
        let has_hub = ease < 2 && difficulty >= 3 && random.chance(difficulty.min(5) - 2, 4);
        let usual_wings = if has_hub { 2 + usize::from(random.chance(difficulty.saturating_sub(5), 6)) } else { 0 };
        let wings = request.wings.unwrap_or(usual_wings);
        let has_boss = floor + 1 == request.floors && request.boss.map_or(difficulty >= 5 && ease < 3, |on| on > 0);
        let needed = difficulty + usize::from(ease < 3) - usize::from(wings > 0);
        let mut gates = gates(request, floor, needed.max(wings), ease, stock, random);

        let wing_gates = Vec::from_iter((0..wings).map(|_| gates.pop().unwrap_or(Gate::Open)));
        if wings > 0 {
            gates.insert(random.below(gates.len() + 1), Gate::Seal);
        }
        let mut zones = branch(&gates, &wing_gates, random);
        let overlook = request.overlook.unwrap_or(usize::from(ease == 0 && random.chance(difficulty.min(4), 6)));
        let mut add_finale = |gate| {
            let parent = zones.iter().rposition(|zone| matches!(zone.role, Role::Main | Role::Finale)).unwrap_or(0);
            zones.push(Zone { role: Role::Finale, parent, gate, key_zone: parent });
        };
        if gates.is_empty() && (has_boss || overlook > 0) {
            add_finale(Gate::Open);
        }
        if has_boss {
            add_finale(Gate::Boss);
            let boss_room = zones.len() - 2;
            zones[boss_room].role = Role::Finale;
        }

        let mut wish = |total: Option<usize>, tenths: usize| match total {
            Some(total) => Wish { count: request.share(total, floor), is_firm: true },
            None => Wish { count: (tenths + random.below(10)) / 10, is_firm: false },
        };
        Self {
            zones,
            vaults: wish(request.vaults, 2 * difficulty - 2),
            secrets: wish(request.secrets, 2 * difficulty - 2),
            shortcuts: wish(request.shortcuts, 3 + 2 * difficulty),
            ledges: wish(request.ledges, 2 * difficulty),
            overlook: Wish { count: overlook, is_firm: request.overlook.is_some() },
        }
    }
}

/// The gates that were asked for, and others up to `needed`, in a random order.
fn gates(
    request: &Request,
    floor: usize,
    needed: usize,
    ease: usize,
    stock: &mut Stock,
    random: &mut Random,
) -> Vec<Gate> {
    let (difficulty, floors_left) = (request.difficulty, request.floors - floor);
    // The given count, the weight and the most on one floor of locks, small doors, levers, lakes and blocks.
    let sorts = [
        (request.locks, 6, stock.colours.len().div_ceil(floors_left)),
        (request.small_keys, if difficulty > 1 { 3 } else { 1 }, usize::MAX),
        (request.levers, 3, usize::MAX),
        (request.lakes, 3, stock.liquids.len().min(1 + difficulty / 7)),
        (request.blocks, 3, usize::from(difficulty > 2 && ease == 0) + usize::from(difficulty > 7 && ease == 0)),
    ];
    let mut counts = sorts.map(|(given, ..)| given.map_or(0, |total| request.share(total, floor)));
    for _ in counts.iter().sum()..needed {
        // A sort grows rarer as it is used, so that a floor has several.
        let weight = |sort: usize| match sorts[sort] {
            (None, weight, most) if counts[sort] < most => 12 * weight / (1 + counts[sort]),
            _ => 0,
        };
        let tickets = Vec::from_iter((0..sorts.len()).flat_map(|sort| std::iter::repeat_n(sort, weight(sort))));
        random.pick(&tickets).into_iter().for_each(|&sort| counts[sort] += 1);
    }
    let [locks, small_doors, levers, lakes, blocks] = counts;
    let mut gates = [vec![Gate::SmallDoor; small_doors], vec![Gate::Lever; levers], vec![Gate::Block; blocks]].concat();
    gates.extend((0..locks).filter_map(|_| stock.colours.pop()).map(Gate::Lock));
    gates.extend((0..lakes).filter_map(|_| stock.liquids.pop()).map(Gate::Lake));
    random.shuffle(&mut gates);
    gates
}

/// Makes each gate lead on or to the side. The last one leads on.
fn branch(gates: &[Gate], wing_gates: &[Gate], random: &mut Random) -> Vec<Zone> {
    let mut zones = vec![Zone { role: Role::Main, parent: 0, gate: Gate::Open, key_zone: 0 }];
    // The side zones that hold no key yet.
    let (mut front, mut empty) = (0, Vec::new());
    for (index, &gate) in gates.iter().enumerate() {
        if gate == Gate::Seal {
            zones.extend(wing_gates.iter().map(|&gate| Zone {
                role: Role::Wing,
                parent: front,
                gate,
                key_zone: front,
            }));
        }
        let later_keys = gates[index + 1..].iter().filter(|gate| gate.has_free_key()).count();
        let uses_side = gate.has_free_key() && !empty.is_empty() && (empty.len() > later_keys || random.chance(1, 2));
        let side_key = uses_side.then(|| empty.remove(0));
        let is_side = gate != Gate::Seal && empty.len() < later_keys && random.chance(3, 5);
        // A door that is passed long before its key is found makes the player come back.
        let is_behind = is_side && gate.has_free_key() && random.chance(1, 2);
        let parent = if is_behind { zones[front].parent } else { front };
        let role = if is_side { Role::Side } else { Role::Main };
        zones.push(Zone { role, parent, gate, key_zone: side_key.unwrap_or(front) });
        if is_side {
            empty.push(zones.len() - 1);
        } else {
            front = zones.len() - 1;
        }
    }
    zones
}
