//! A state as a scene.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Colour, Dungeon, State, Tile, art};
use gridwright_core::game::{Look, Piece, Scene, Sprite, StatusLine};

pub(super) fn scene(dungeon: &Dungeon, state: &State) -> Scene {
    let mut scene = Scene::new(Look::Cave, Arc::clone(&dungeon.ground));
    let mut sprites: HashMap<(Tile, bool), Arc<Sprite>> = HashMap::new();
    for (at, tile) in dungeon.entities() {
        let used = dungeon.tile_in(state, at) == Tile::Floor;
        let open = match tile {
            Tile::Start => continue,
            Tile::Key(_) | Tile::SmallKey if used => continue,
            Tile::Door(_) => at == state.at,
            _ => used,
        };
        let draw = || Arc::new(if open { art::open_door(tile) } else { art::sprite(tile) });
        scene.pieces.push(Piece::new(at, Arc::clone(sprites.entry((tile, open)).or_insert_with(draw))));
    }
    scene.pieces.push(Piece::new(state.at, art::player()));
    scene.status = inventory(dungeon, state);
    scene
}

fn inventory(dungeon: &Dungeon, state: &State) -> Vec<StatusLine> {
    let held = Colour::ALL.into_iter().filter(|&colour| state.has_key(colour));
    let line = |colour: Colour| StatusLine::new("Keys", colour.letter()).coloured(art::tint(Tile::Key(colour)));
    let mut lines: Vec<_> = held.map(line).collect();
    if lines.is_empty() && dungeon.entities().any(|(_, tile)| matches!(tile, Tile::Key(_))) {
        lines.push(StatusLine::new("Keys", "none"));
    }
    if dungeon.find(Tile::SmallKey).is_some() {
        lines.push(StatusLine::new("Small keys", state.small_keys));
    }
    lines
}
