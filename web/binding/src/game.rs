//! A level being played by a program.

use gridwright_core::Session;
use gridwright_core::level::Hint;
use js_sys::Object;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::host::{self, Result, to_js};

#[wasm_bindgen]
pub(crate) struct Game(Session);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(toml: &str) -> Result<Self> {
        Ok(Self(Session::new(host::level(toml)?)))
    }

    /// Replaces the game so far with these moves and restarts. A solution that a hint has found is remembered.
    pub fn resume(&mut self, log: Vec<String>) -> Result<()> {
        Ok(self.0.resume(&log)?)
    }

    pub fn hint(&mut self, budget: &str) -> Result<Object> {
        let budget = host::budget(budget)?;
        if let Some(query) = self.0.hint_query() {
            self.0.accept(query.run(&budget, &host::control()));
        }
        let hint = self.0.hint().unwrap_or(Hint::Unknown);
        let (verdict, solution, undos) = match &hint {
            Hint::Solution(solution) => ("solved", Some(solution), None),
            Hint::Stuck { undos, .. } => ("stuck", None, Some(undos)),
            Hint::DeadEnd => ("stuck", None, None),
            Hint::Unsolvable => ("unsolvable", None, None),
            Hint::Failed(error) => return Err(error.clone().into()),
            _ => ("unknown", None, None),
        };
        Ok(to_js(&json!({
            "verdict": verdict, "moves": solution.map_or(&[][..], |it| &it.moves),
            "optimal": solution.is_some_and(|it| it.optimal), "undos": undos,
            "text": self.0.describe(&hint).to_string(),
        })))
    }
}

#[cfg(feature = "library")]
#[wasm_bindgen]
impl Game {
    /// Gives the position after a move, or after a typed command that stands for one.
    pub fn play(&mut self, line: &str) -> Object {
        let word = match self.0.history().interpret(line) {
            Some(gridwright_core::game::Reply::Move(word)) => word,
            _ => line.to_owned(),
        };
        let result = self.0.play(&word).map_err(|error| error.to_string());
        to_js(&gridwright_formats::report::position(self.0.history(), &result, false))
    }

    pub fn position(&self) -> Object {
        to_js(&gridwright_formats::report::position(self.0.history(), &Ok(Vec::new()), false))
    }

    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    pub fn redo(&mut self) -> bool {
        self.0.redo()
    }

    pub fn restart(&mut self) -> bool {
        self.0.restart()
    }

    pub fn log(&self) -> Vec<String> {
        self.0.history().log().map(str::to_owned).collect()
    }
}
