//! A position as `play --json` gives it.
//!
//! The fields are a promise, so there are few, and none says how a thing is drawn. The scene has what a player would
//! see, and the state all that decides play.

use std::collections::BTreeSet;

use gridwright_core::History;
use gridwright_core::game::{Event, Piece, Scene};
use gridwright_core::grid::{LinkMap, Pos};
use gridwright_core::terrain::Terrain;
use serde_json::{Map, Value, json};

use crate::editors::table_to_json;

/// The present position, after a line that had this `result`: its events, or why it changed nothing.
///
/// Walls never change and can be megabytes, so they are best sent only with a start position.
pub fn position(history: &History, result: &Result<Vec<Event>, String>, with_walls: bool) -> Value {
    let event = |event: &Event| json!({"kind": event.kind, "text": event.text, "at": event.at.map(cell)});
    json!({
        "game": history.level().game(),
        "status": history.status().word(),
        "played": history.moves().len(),
        "score": history.score(),
        "possible_moves": history.possible_moves(),
        "events": Value::from_iter(result.iter().flatten().map(event)),
        "error": result.as_ref().err(),
        "state": table_to_json(&history.facts()),
        "scene": scene(&history.scene(), history.story(), with_walls),
    })
}

fn scene(scene: &Scene, story: Vec<String>, with_walls: bool) -> Value {
    let size = scene.ground.size();
    let thing = |piece: &Piece| json!({"name": piece.sprite.name, "at": cell(piece.at), "label": piece.label});
    let mut panel = Map::new();
    for line in &scene.status {
        if let Value::Array(values) = panel.entry(line.label).or_insert_with(|| json!([])) {
            values.push(line.value.as_str().into());
        }
    }
    let mut object = json!({
        "width": size.width,
        "height": size.height,
        "player": scene.focus.map(cell),
        "things": Value::from_iter(scene.pieces.iter().filter(|piece| scene.shows(piece.at)).map(thing)),
        "panel": panel,
        "story": story,
    });
    match &*scene.ground {
        Terrain::Tiles(walls) if with_walls => {
            let sign = |x, y| if walls.is_wall(Pos::new(x, y)) { '#' } else { '.' };
            let row = |y| String::from_iter((0..size.width as i32).map(|x| sign(x, y)));
            object["walls"] = (0..size.height as i32).map(row).collect();
        }
        Terrain::Tiles(_) => {}
        Terrain::Links(map) => {
            object["nodes"] = map.nodes().filter(|&at| scene.shows(at)).map(cell).collect();
            object["links"] = open_links(scene, map).into_iter().map(|ends| json!(ends.map(cell))).collect();
        }
    }
    object
}

/// The links that can be walked now and have an end in sight, each with its ends in reading order.
fn open_links(scene: &Scene, map: &LinkMap) -> BTreeSet<[Pos; 2]> {
    let mut links: BTreeSet<[Pos; 2]> = map.edges().map(<[Pos; 2]>::from).collect();
    for link in &scene.marked_links {
        let ends = [link.ends[0].min(link.ends[1]), link.ends[0].max(link.ends[1])];
        if link.open {
            links.insert(ends);
        } else {
            links.remove(&ends);
        }
    }
    links.retain(|ends| ends.iter().any(|&end| scene.shows(end)));
    links
}

fn cell(at: Pos) -> Value {
    json!([at.x, at.y])
}
