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
    let rules = Rulebook::of(level, state);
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
        let is_active = match thing.kind {
            Kind::Word(word) => rules.lit.binary_search(&(thing.at, word)).is_ok(),
            Kind::Object(_) => rules.gives(thing.kind, Property::Move) || rules.gives(thing.kind, Property::Shift),
        };
        let sprite = sprites.entry((thing.kind, thing.facing, is_active));
        let sprite = sprite.or_insert_with(|| Arc::new(art::sprite(&level.token(&thing), is_active)));
        scene.pieces.push(Piece::new(thing.at, sprite.clone()));
    }
    let sentences = rules.sentences();
    for &rule in &sentences {
        let colour = match rule.predicate.target {
            Word::Property(property) => art::property_colour(property),
            _ => art::noun_colour(level.noun_name(rule.subject)),
        };
        scene.status.push(StatusLine::new("Rules", level.rule_text(rule)).coloured(colour));
    }
    if sentences.is_empty() {
        scene.status.push(StatusLine::new("Rules", "none"));
    }
    scene
}

/// The first YOU in reading order.
pub(super) fn focus(level: &Words, state: &State) -> Option<Pos> {
    let rules = Rulebook::of(level, state);
    state.things.iter().find(|thing| rules.gives(thing.kind, Property::You)).map(|thing| thing.at)
}
