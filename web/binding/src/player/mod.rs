//! What the page's player needs: a level being played by a person, and its pixels. Nothing here knows a game.

mod view;

use gridwright_core::game::Scene;
use gridwright_core::session::{Command, Jump, Note, Tone};
use gridwright_core::{Error, Session};
use gridwright_formats::playtest::{self, Attempt, Input, Playtest, Tried};
use gridwright_formats::render::motion;
use gridwright_formats::render::pixels::{Drawing, Rect, sprite_image};
use js_sys::Object;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::host::{self, Result, from_json, to_js};

#[wasm_bindgen]
pub(crate) struct Board {
    session: Session,
    scene: Scene,
    drawing: Drawing,
    /// The same without the pieces that the last input moved, which the page slides over it.
    backdrop: Drawing,
}

#[wasm_bindgen]
impl Board {
    /// The position after the inputs of an attempt. It fails if the rules do not allow them.
    #[wasm_bindgen(constructor)]
    pub fn new(toml: &str, inputs: Vec<String>) -> Result<Self> {
        let session = playtest::replay(&host::level(toml)?, &inputs, |_, _| {})?;
        let scene = session.history().scene();
        let drawing = Drawing::new(&scene);
        Ok(Self { session, scene, backdrop: drawing.clone(), drawing })
    }

    /// The game's rules and controls.
    pub fn about(&self) -> Object {
        to_js(&view::about(&self.session))
    }

    /// All that the page shows of this position, but for pixels.
    pub fn view(&self) -> Object {
        to_js(&view::position(&self.session, &self.scene))
    }

    /// Takes a move, `undo`, `redo` or `restart`. Gives `{ done, notes, slides }`.
    pub fn input(&mut self, word: &str) -> Object {
        let session = &mut self.session;
        let notes = match Input::of(word) {
            Input::Move(word) => match session.play(word) {
                Ok(events) => events.into_iter().map(Note::from).collect(),
                Err(_) => vec![Tone::Refusal.note(session.explain_refusal(word))],
            },
            Input::Undo => vec![Jump::Undo.apply(session)],
            Input::Redo => vec![Jump::Redo.apply(session)],
            Input::Restart => vec![Jump::Restart.apply(session)],
            Input::Hint => Vec::new(),
        };
        let done = notes.iter().all(|note| note.tone != Tone::Refusal);
        let slides = if done { self.redraw() } else { Vec::new() };
        to_js(&json!({ "done": done, "notes": Value::from_iter(notes.iter().map(view::note)), "slides": slides }))
    }

    /// What a typed line asks for: `{ inputs, say }`. Besides a game's inputs, there may be `menu` or `help`.
    pub fn command(&mut self, line: &str) -> Object {
        let only = |word: &str| (vec![word.to_owned()], Vec::new());
        let (inputs, say) = match Command::parse(line, &mut self.session) {
            Command::Play(words) => (words, Vec::new()),
            Command::Say(paragraphs) => (Vec::new(), paragraphs),
            Command::Jump(Jump::Undo) => only("undo"),
            Command::Jump(Jump::Redo) => only("redo"),
            Command::Jump(Jump::Restart) => only("restart"),
            Command::Hint => only("hint"),
            Command::Menu | Command::Quit => only("menu"),
            Command::Help => only("help"),
            _ => (Vec::new(), vec!["I do not understand that. Type help for the rules.".to_owned()]),
        };
        to_js(&json!({ "inputs": inputs, "say": say }))
    }

    /// The moves that lead to this position.
    pub fn moves(&self) -> Vec<String> {
        self.session.history().moves().map(str::to_owned).collect()
    }

    /// A window of the picture, as RGBA.
    pub fn pixels(&self, x: i32, y: i32, width: u32, height: u32, is_sliding: bool) -> Clamped<Vec<u8>> {
        let drawing = if is_sliding { &self.backdrop } else { &self.drawing };
        Clamped(drawing.image(Rect::new(x, y, width, height)).rgba)
    }

    /// The sprite of the piece with this index, as RGBA.
    pub fn sprite(&self, piece: usize) -> Clamped<Vec<u8>> {
        Clamped(sprite_image(&self.scene.pieces[piece].sprite).rgba)
    }

    /// Draws the present position, and gives the pixels between which each piece that has moved should slide.
    fn redraw(&mut self) -> Vec<Value> {
        let scene = self.session.history().scene();
        let (mut drawing, mut still, mut slides) = (Drawing::new(&scene), scene.clone(), Vec::new());
        // From the last, so that taking a piece out leaves the indices of the others.
        for (from, to) in motion::moved_pieces(&self.scene, &scene).into_iter().rev() {
            let corners = (self.drawing.corner_of(&self.scene.pieces[from]), drawing.corner_of(&scene.pieces[to]));
            if let (Some(start), Some(end)) = corners {
                slides.push(json!({ "piece": to, "from": [start.x, start.y], "to": [end.x, end.y] }));
                still.pieces.remove(to);
            }
        }
        slides.reverse();
        (self.backdrop, self.drawing, self.scene) = (Drawing::new(&still), drawing, scene);
        slides
    }
}

/// The text of a playtest's file, from the JSON of a `Record`.
#[wasm_bindgen]
pub fn playtest(record: &str) -> Result<String> {
    /// An attempt's seconds, and its inputs.
    type Inputs = (u32, Vec<String>);
    #[derive(Deserialize)]
    struct Record {
        title: String,
        player: String,
        /// Every level of the page: its file, and its attempts.
        levels: Vec<(String, Vec<Inputs>)>,
    }
    let Record { title, player, levels } = from_json(record)?;
    let level_count = levels.len();
    let tried =
        (1..).zip(levels).filter(|(_, (_, attempts))| !attempts.is_empty()).map(|(number, (toml, attempts))| {
            let attempts = attempts.into_iter().map(|(seconds, inputs)| Attempt { seconds, inputs }).collect();
            Ok(Tried { number, level: host::level(&toml)?, attempts })
        });
    Ok(Playtest { title, player, level_count, levels: tried.collect::<Result<_, Error>>()? }.to_toml()?)
}
