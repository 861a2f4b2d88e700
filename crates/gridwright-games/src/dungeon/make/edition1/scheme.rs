//! The puzzle without its map: which door leads to which zone, and where each key lies.
//!
//! The main zones follow each other from the start to the exit. A vault is a zone off to one side, which holds the
//! key of a coloured door on the main way. So every door is needed, the small ones too.

use super::request::{Request, Style};
use super::zone_grid::Zone;
use crate::dungeon::{Colour, Tile};
use gridwright_core::grid::Random;

pub(super) struct Scheme {
    /// Gate n leads into zone n + 1. Those of the main way come first.
    pub(super) gates: Vec<Gate>,
    pub(super) main_gates: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Gate {
    /// `None` for a small door.
    colour: Option<Colour>,
    /// The zone that it is entered from.
    pub(super) outer: Zone,
    pub(super) key_zone: Zone,
}

impl Gate {
    pub(super) fn door(self) -> Tile {
        self.colour.map_or(Tile::SmallDoor, Tile::Door)
    }

    pub(super) fn key(self) -> Tile {
        self.colour.map_or(Tile::SmallKey, Tile::Key)
    }
}

impl Scheme {
    pub(super) fn draw(request: &Request, style: &Style, random: &mut Random) -> Self {
        let (coloured_vaults, small_vaults) = count_vaults(request, style, random);
        let (coloured, small) = (request.locks - coloured_vaults, request.small_keys - small_vaults);

        // For each coloured door of the main way: whether its key is in a vault, and whether that vault is coloured.
        let mut vaults = vec![None; coloured];
        vaults[..coloured_vaults + small_vaults].fill(Some(false));
        vaults[..coloured_vaults].fill(Some(true));
        random.shuffle(&mut vaults);

        // The coloured doors stand evenly along the way, the last of them last, and the small ones fall between.
        let mut way: Vec<(usize, bool)> = (1..=coloured).map(|number| (number * 1000 / coloured, true)).collect();
        way.extend((0..small).map(|number| ((number * 1000 + random.below(1000)) / small, false)));
        way.sort();

        let (mut gates, mut side_gates) = (Vec::new(), Vec::new());
        let mut colours = Colour::ALL.into_iter();
        for (zone, &(_, is_coloured)) in (0..Zone::MAX).zip(&way) {
            let mut key_zone = zone;
            if is_coloured && let Some(vault_is_coloured) = vaults.pop().flatten() {
                let colour = if vault_is_coloured { colours.next() } else { None };
                // A coloured vault may be passed long before its key is found, which calls for a walk back.
                let back = match (vault_is_coloured, style.stretch) {
                    (false, _) => 0,
                    (true, 0) => random.below(3).min(1),
                    (true, _) => 1 + random.below(style.stretch as usize * way.len() / 2),
                };
                side_gates.push(Gate { colour, outer: zone.saturating_sub(back as Zone), key_zone });
                key_zone = (way.len() + side_gates.len()) as Zone;
            }
            gates.push(Gate { colour: if is_coloured { colours.next() } else { None }, outer: zone, key_zone });
        }
        gates.append(&mut side_gates);
        Self { gates, main_gates: way.len() }
    }

    pub(super) fn zones(&self) -> usize {
        self.gates.len() + 1
    }

    pub(super) fn last_zone(&self) -> Zone {
        self.main_gates as Zone
    }

    pub(super) fn is_vault(&self, zone: Zone) -> bool {
        zone > self.last_zone()
    }

    /// Whether `to` is `from`, or lies before it with only coloured doors between. A ledge that way opens nothing new.
    pub(super) fn leads_back(&self, mut from: Zone, to: Zone) -> bool {
        while from != to {
            match from.checked_sub(1).map(|gate| self.gates[usize::from(gate)]) {
                Some(Gate { colour: Some(_), outer, .. }) => from = outer,
                _ => return false,
            }
        }
        true
    }
}

/// The coloured vaults and the small ones. Each needs a coloured door on the main way, whose key it holds.
fn count_vaults(request: &Request, style: &Style, random: &mut Random) -> (usize, usize) {
    let coloured =
        if style.stretch > 1 { request.locks } else { (request.locks + random.below(4)).saturating_sub(2) / 3 };
    let small = (request.small_keys * 2 + random.below(5)) / 4;
    // A cramped map has few side branches to spare.
    let mut spare = |count: usize| if style.ease > 0 { random.below(count + 1) } else { count };
    let coloured = spare(coloured.min(request.locks / 2));
    (coloured, spare(small.min(request.small_keys).min(request.locks - 2 * coloured)))
}
