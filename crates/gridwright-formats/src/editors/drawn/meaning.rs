//! What one tile or object is: wall, floor, a node, a thing of the game, or the developer's own.

use std::rc::Rc;

use gridwright_core::grid::Direction;
use gridwright_core::text::Value;
use gridwright_core::{Error, Result};

use super::{Joins, Label, Layer, TileSet};
use crate::editors::conventions::{marked_solid, named_solid};
use crate::editors::import::{Import, Recognised};
use crate::editors::project::{Rule, Sense};
use crate::editors::tiled::{LINKS, NODE, WALL_COLOUR, WANG_SET};
use crate::editors::tiling::ID_BITS;

/// What makes a wall on a layer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Anything that is not marked as floor.
    Walls,
    /// A collision mark, or a class such as `wall`.
    MarksAndClasses,
    /// As the last, but not a tile's class: the user has named other layers as the walls.
    Marks,
    /// Nothing does.
    Passable,
}

pub(super) enum Meaning {
    Floor,
    Wall,
    /// A node, with a bit for each of its links.
    Node(u8),
    Thing(Rc<Recognised>),
    /// The developer's own, which is left out.
    Unknown,
}

/// What is known of a tile or object besides its label.
pub(super) struct Context<'a> {
    /// The id of an object.
    pub(super) id: &'a str,
    pub(super) role: Role,
    pub(super) is_object: bool,
    /// Whether it is a point or a caption, which no layer makes wall.
    pub(super) is_marker: bool,
    pub(super) has_collision: bool,
    /// Whether it is wall by its Wang colour, where that decides.
    pub(super) by_colour: Option<bool>,
}

impl Context<'_> {
    fn thing(&self, mut thing: Recognised, label: &Label, import: &Import) -> Meaning {
        (thing.id, thing.name) = (import.scoped(self.id), label.name.clone());
        Meaning::Thing(thing.into())
    }
}

/// What a project's rule makes of a tile or an object. `fallback` is what to call one that has no class or name.
pub(super) fn by_rule(
    rule: &Rule,
    label: &Label,
    fallback: &str,
    context: &Context,
    import: &mut Import,
) -> Result<Meaning> {
    let title = if label.title().trim().is_empty() { fallback } else { label.title() };
    Ok(match (import.apply(rule, label, title)?, &rule.sense) {
        (Some(thing), _) => context.thing(thing, label, import),
        (None, Sense::Wall) => Meaning::Wall,
        (None, Sense::Ignore) => {
            import.ignore(label, context.id, title);
            Meaning::Floor
        }
        (None, _) => Meaning::Floor,
    })
}

/// The first convention that applies decides.
pub(super) fn meaning(label: &Label, context: &Context, import: &mut Import) -> Result<Meaning> {
    let by_name = named_solid(label.title());
    let counted_name = by_name.filter(|&solid| !solid || context.is_object || context.role != Role::Marks);
    let by_place = (context.has_collision || (context.role == Role::Walls && !context.is_marker)).then_some(true);
    let is_wall = context.by_colour.or(marked_solid(label)).or(counted_name).or(by_place);
    // A game may have a brush that is called as a class of ground is.
    let is_ground_tile = !context.is_object && (by_name.is_some() || label.class.eq_ignore_ascii_case(NODE));
    if !is_ground_tile && let Some(mut thing) = import.recognise(label)? {
        thing.is_solid = is_wall == Some(true) && context.role != Role::Passable;
        return Ok(context.thing(thing, label, import));
    }
    if let Some(bits) = links_of(label).filter(|_| !context.is_object) {
        return Ok(Meaning::Node(bits));
    }
    Ok(match is_wall {
        Some(true) if context.role != Role::Passable => Meaning::Wall,
        // Its class is still worth reporting if it is the developer's own: an open gate is marked as passable.
        Some(false) if by_name.is_some() || label.title().is_empty() => Meaning::Floor,
        _ => Meaning::Unknown,
    })
}

pub(super) fn links_of(label: &Label) -> Option<u8> {
    match label.property(LINKS) {
        Some(&Value::Integer(bits)) if label.class.eq_ignore_ascii_case(NODE) => bits.try_into().ok(),
        _ => None,
    }
}

/// A layer on which only one colour of a Wang set is wall.
pub(super) struct WangWalls {
    set: String,
    colour: u8,
}

impl WangWalls {
    pub(super) fn of(layer: &Layer) -> Result<Option<Self>> {
        let (label, Some(sets)) = (layer.label(), layer.tile_sets()) else { return Ok(None) };
        let wanted = match label.property(WALL_COLOUR) {
            Some(Value::Text(name)) => name.clone(),
            Some(Value::Integer(number)) => number.to_string(),
            _ => return Ok(None),
        };
        let sets = sets.0.iter().flat_map(|(_, tileset)| &tileset.wang_sets);
        let mut sets = sets.filter(|set| label.property(WANG_SET).is_none_or(|name| *name == set.name.as_str().into()));
        let found = sets.find_map(|set| Some(Self { set: set.name.clone(), colour: set.colour(&wanted)? }));
        let message = format!("no Wang set has the layer's `{WANG_SET}` as its name and `{wanted}` as a colour");
        found.map(Some).ok_or_else(|| Error::input_at(label.origin, message))
    }

    /// `None` for a tile that is not in the Wang set.
    pub(super) fn is_wall(&self, tileset: &TileSet, id: u32) -> Option<bool> {
        let set = tileset.wang_sets.iter().find(|set| set.name == self.set)?;
        let colours = set.tiles.get(&(id & ID_BITS))?.flipped(id);
        let own_corner = colours.0[Direction::NorthWest as usize];
        Some(if set.joins == Joins::Corners { own_corner == self.colour } else { colours.is_wall(self.colour) })
    }
}
