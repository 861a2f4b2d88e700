//! A state as a scene.

use std::collections::HashMap;
use std::sync::Arc;

use super::art;
use super::level::{Kind, State, Thing, Words};
use super::rulebook::Rulebook;
use super::vocabulary::{Property, Word};
use gridwright_core::game::{Look, Piece, Scene, StatusLine};
use gridwright_core::grid::Pos;

pub(super) fn scene(level: &Words, state: &State) -> Scene {
    let rules = Rulebook::read(state.things.iter().copied());
    // What the player steers is never hidden, and words lie over the other objects.
    let layer = |thing: &Thing| match thing.kind {
        _ if rules.gives(thing.kind, Property::You) => (2, 0),
        Kind::Word(_) => (1, 0),
        Kind::Object(noun) => (0, art::height(level.noun_name(noun))),
    };
    let mut things = state.things.clone();
    things.sort_by_cached_key(layer);
    let mut sprites = HashMap::new();
    let mut scene = Scene::new(Look::Board, level.ground.clone());
    for thing in things {
        let lit = matches!(thing.kind, Kind::Word(word) if rules.lit.binary_search(&(thing.at, word)).is_ok());
        let sprite = sprites.entry((thing.kind, thing.facing, lit));
        let sprite = sprite.or_insert_with(|| Arc::new(art::sprite(&level.token(&thing), lit)));
        scene.pieces.push(Piece::new(thing.at, sprite.clone()));
    }
    for &rule in &rules.rules {
        let colour = match rule.complement {
            Word::Property(property) => art::property_colour(property),
            _ => art::noun_colour(level.noun_name(rule.subject)),
        };
        scene.status.push(StatusLine::new("Rules", level.rule_text(rule)).coloured(colour));
    }
    if rules.rules.is_empty() {
        scene.status.push(StatusLine::new("Rules", "none"));
    }
    scene
}

/// The first YOU in reading order.
pub(super) fn focus(state: &State) -> Option<Pos> {
    let rules = Rulebook::read(state.things.iter().copied());
    state.things.iter().find(|thing| rules.gives(thing.kind, Property::You)).map(|thing| thing.at)
}
