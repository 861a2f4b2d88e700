//! Play for programs: a line in, and one JSON object out.
//!
//! The fields are a promise, so there are few, and none says how a thing is drawn. The scene has what a player would
//! see, and the state all that decides play. Walls never change and can be megabytes, so they come only with a start position.

use gridwright::game::{Piece, Reply, Scene};
use gridwright::grid::Pos;
use gridwright::terrain::Terrain;
use gridwright::{Event, Result, Session};
use gridwright_formats::editors::table_to_json;
use serde_json::{Map, Value, json};

use super::input::Input;
use super::visible::open_links;
use crate::output;

pub(crate) fn play(start: &Session) -> Result<()> {
    let (mut session, mut input) = (start.clone(), Input::new(std::io::stdin().lock()));
    let (mut result, mut is_start) = (Ok(Vec::new()), true);
    loop {
        output::json(&reply(&session, &result, is_start));
        let Some(line) = input.next_line()? else { return Ok(()) };
        let word = line.to_lowercase();
        let done = |done: bool| if done { Ok(Vec::new()) } else { Err(format!("there is nothing to {word}")) };
        is_start = word == "reset";
        result = match word.as_str() {
            "quit" => return Ok(()),
            "undo" => done(session.undo()),
            "redo" => done(session.redo()),
            // Not a restart, so that a million episodes take no more memory than one.
            "reset" => {
                session = start.clone();
                Ok(Vec::new())
            }
            _ => {
                let word = if let Some(Reply::Move(word)) = session.history().interpret(&line) { word } else { line };
                session.play(&word).map_err(|error| error.to_string())
            }
        };
    }
}

fn reply(session: &Session, result: &Result<Vec<Event>, String>, with_walls: bool) -> Value {
    let history = session.history();
    let event = |event: &Event| json!({"kind": event.kind, "text": event.text, "at": event.at.map(cell)});
    json!({
        "game": history.level().game(),
        "status": history.status().word(),
        "played": session.position(),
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

fn cell(at: Pos) -> Value {
    json!([at.x, at.y])
}
