//! How the things of an author's own look: a look, the tint and badge of a tie, and a sign of their state.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};
use gridwright_core::game::{Anchor, Rgb, Sprite};
use gridwright_core::grid::Direction;
use gridwright_core::text::Table;

use super::looks::{Look, has};
use super::ties::{Tie, Ties, first_name, ids};
use super::{fixtures, open_door, sprite};
use crate::dungeon::Tile;
use crate::dungeon::world::{KEYS, keys_of};

const BADGE: Rgb = Rgb(244, 241, 234);
const SPENT: Rgb = Rgb(128, 124, 138);

/// The states that a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::dungeon) enum Phase {
    Rest,
    /// Its `needs` does not hold.
    Locked,
    /// Nothing has opened it yet.
    Shut,
    /// It barred the way, and does not now.
    Open,
    /// A switch that is on, or a plate under a block.
    On,
    Spent,
}

#[derive(Debug)]
pub(in crate::dungeon) struct Style {
    name: String,
    look: &'static Look,
    /// The built-in sign that it looks like instead.
    pub(in crate::dungeon) sign: Option<Tile>,
    tie: Option<Tie>,
    tint: Rgb,
    badge: String,
    way: Option<Direction>,
    is_solid: bool,
    is_plate: bool,
    /// For each phase, shared by all the things of this style in all scenes.
    sprites: [OnceLock<Option<Arc<Sprite>>>; 6],
}

/// The built-in sign that does just what these keys do.
fn sign_like(keys: &Table) -> Option<Tile> {
    let mut used = KEYS[3..].iter().filter(|key| has(keys, key));
    let key = used.next().filter(|_| used.next().is_none())?;
    Tile::entities().find(|&tile| keys_of(tile).get(key) == keys.get(key))
}

impl Style {
    fn new(keys: &Table, name: Option<&str>, is_gate: bool, is_target: bool) -> Self {
        let (chosen, usual) = (keys.text("look").and_then(Look::named), Look::of_keys(keys, is_gate));
        let look = chosen.or_else(|| Look::of_name(keys, is_gate)).unwrap_or(usual);
        let given = first_name(keys, "gives").filter(|_| usual.name() == "item");
        Self {
            name: name.or(keys.text("name")).or(given.as_deref()).unwrap_or(look.name()).to_owned(),
            look,
            sign: sign_like(keys).filter(|_| chosen.is_none() && (look == usual || look.name() == "key")),
            tie: Tie::of(keys, is_gate, is_target),
            tint: look.colour,
            badge: String::new(),
            way: keys.text("way").and_then(Direction::parse).filter(|way| !way.is_diagonal()),
            is_solid: has(keys, "solid"),
            is_plate: has(keys, "plate"),
            sprites: Default::default(),
        }
    }

    pub(in crate::dungeon) fn is_barrier(&self) -> bool {
        self.look.is_barrier()
    }

    /// `None` if it is gone.
    pub(in crate::dungeon) fn sprite(&self, phase: Phase) -> Option<Arc<Sprite>> {
        let draw = || self.sign.map_or_else(|| self.draw(phase), |sign| self.draw_sign(sign, phase)).map(Arc::new);
        self.sprites[phase as usize].get_or_init(draw).clone()
    }

    fn draw_sign(&self, sign: Tile, phase: Phase) -> Option<Sprite> {
        let (mut sprite, name) = match (sign, phase) {
            (Tile::Door(_) | Tile::SmallDoor, Phase::Open | Phase::Spent) => {
                (open_door(sign), format!("open {}", self.name))
            }
            (_, Phase::Spent) => return None,
            (_, Phase::Shut) => (sprite(sign).art(fixtures::BARS), format!("{} (shut)", self.name)),
            _ => (sprite(sign), self.name.clone()),
        };
        sprite.name = name;
        sprite.glyph.extend((phase == Phase::Shut).then_some('╫'));
        Some(sprite)
    }

    fn draw(&self, phase: Phase) -> Option<Sprite> {
        let is_covered = phase == Phase::On && self.is_plate;
        let look = Look::named("block").filter(|_| is_covered).unwrap_or(self.look);
        let is_changed = matches!(phase, Phase::Open | Phase::On | Phase::Spent);
        let changed_art = look.changed_art.filter(|_| is_changed);
        if phase == Phase::Spent && changed_art.is_none() && !self.is_solid {
            return None;
        }
        let state = match phase {
            Phase::Rest => "",
            Phase::Locked if look.is_barrier() && !look.is_solid => "",
            Phase::Locked => " (locked)",
            Phase::Shut => " (shut)",
            Phase::Open if look.is_solid => " (open)",
            Phase::Open => " (passable)",
            Phase::On if is_covered => " (under a block)",
            Phase::On => " (on)",
            Phase::Spent => " (spent)",
        };
        let (is_ledge, way) = (look.name() == "ledge", self.way.filter(|_| phase != Phase::Spent));
        let symbol =
            way.filter(|_| is_ledge).map_or(look.glyphs[usize::from(is_changed)], |way| Tile::Ledge(way).sign());
        let is_barred = matches!(phase, Phase::Locked | Phase::Shut) && !look.is_barrier();
        let second = match way {
            _ if is_changed && look.glyphs[0] == look.glyphs[1] => Some('\''),
            Some(way) if !is_ledge => Some(Tile::Ledge(way).sign()),
            _ => self.badge.chars().last(),
        };
        let tint = if phase == Phase::Spent && changed_art.is_none() { SPENT } else { self.tint };
        let mut sprite =
            Sprite::new(format!("{}{state}", self.name), String::from_iter([symbol].into_iter().chain(second)), tint)
                .solid((look.is_solid && !is_changed) != is_barred);

        // The pictures that have a direction point south.
        let turns = way.map_or(0, |way| way.opposite() as u8 / 2);
        sprite = match changed_art {
            Some([under, over]) => sprite.art(under).art(over),
            None => sprite.turned_art(look.art, if is_ledge { turns } else { 0 }, false),
        };
        if way.is_some() && !is_ledge {
            sprite = sprite.turned_art(fixtures::ARROW, turns, false);
        }
        if is_barred {
            sprite = sprite.art(if phase == Phase::Shut { fixtures::BARS } else { fixtures::PADLOCK });
        } else if is_changed && changed_art.is_none() {
            sprite = sprite.art(fixtures::TICK);
        }
        Some(if self.badge.is_empty() { sprite } else { sprite.text(&self.badge, BADGE, Anchor::BottomRight) })
    }
}

/// The styles of things that are seen together.
#[derive(Debug)]
pub(in crate::dungeon) struct Styles {
    pub(in crate::dungeon) list: Vec<Style>,
    ties: Ties,
}

impl Styles {
    /// A style for each of these keys, with the name that messages use if that is known.
    pub(in crate::dungeon) fn new(kinds: &[(Table, Option<&str>)]) -> Self {
        let named = |key| HashSet::from_iter(kinds.iter().flat_map(|(keys, _)| ids(keys, key)));
        let (gates, targets) = (named("opens"), named("to"));
        let style = |(keys, name): &(Table, Option<&str>)| {
            let is_among = |named: &HashSet<String>| ids(keys, "id").iter().any(|id| named.contains(id));
            // Stairs that are seen alone are taken for one of a pair.
            Style::new(keys, *name, is_among(&gates), is_among(&targets) || (kinds.len() == 1 && has(keys, "to")))
        };
        let (mut list, mut ties) = (Vec::from_iter(kinds.iter().map(style)), Ties::default());

        // Those with the best claim to a tint choose first.
        let mut tied = Vec::from_iter(list.iter().filter_map(|style| Some((style.tie.as_ref()?, style.look))));
        tied.sort_by_cached_key(|(tie, look)| (tie.own_tint().is_none(), !look.is_plain));
        let mut first_ties = HashMap::default();
        let mut shared_looks = HashSet::default();
        for (tie, look) in tied {
            ties.add(tie, look.is_plain.then_some(look.colour));
            if *first_ties.entry(look.name()).or_insert(tie) != tie {
                shared_looks.insert(look.name());
            }
        }
        for style in &mut list {
            let Some((tint, badge)) = style.tie.as_ref().and_then(|tie| ties.get(tie)) else { continue };
            // An exit is known by its colour.
            style.tint = if style.look.name() == "exit" { style.tint } else { *tint };
            if !style.look.is_plain || shared_looks.contains(style.look.name()) {
                style.badge.clone_from(badge);
            }
        }
        Self { list, ties }
    }

    /// The tint of the things that this counter ties.
    pub(in crate::dungeon) fn tint(&self, counter: &str) -> Option<Rgb> {
        self.ties.get(&Tie::Counter(counter.to_lowercase())).map(|&(tint, _)| tint)
    }
}

/// The sprite for a thing of a draft that has these keys, whatever else the level holds.
pub(in crate::dungeon) fn of_keys(keys: &Table) -> Sprite {
    let sprite = Styles::new(&[(keys.clone(), None)]).list[0].sprite(Phase::Rest);
    sprite.map_or_else(|| Sprite::unknown("thing"), Arc::unwrap_or_clone)
}
