//! What crosses to and from JavaScript: errors, JSON, levels, budgets and the clock.

use std::time::Duration;

use gridwright_core::level::read_toml;
use gridwright_core::{Budget, Control, Error, ErrorKind, Level};
use gridwright_formats::report::with_flags;
use gridwright_games::registry;
use js_sys::{JSON, Object};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// WebAssembly can address 4096 MiB, and a search's tables double as they grow.
const MAX_MEMORY_MIB: f64 = 2048.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// An error on its way to being thrown, with the command line's message.
pub(crate) struct Thrown(Error);

pub(crate) type Result<T, E = Thrown> = std::result::Result<T, E>;

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        let thrown = js_sys::Error::new(&with_flags(&error.to_string()));
        Object::assign(&thrown, &to_js(&error_fields(&error))).into()
    }
}

pub(crate) fn error_fields(error: &Error) -> Value {
    let kind = match error.kind() {
        ErrorKind::NoLevel => "no-level",
        ErrorKind::Internal => "internal",
        _ => "input",
    };
    let problems = error.problems().iter().map(
        |problem| json!({ "message": with_flags(problem.message()), "line": problem.line(), "column": problem.column() }),
    );
    json!({ "name": "GridwrightError", "kind": kind, "problems": Value::from_iter(problems) })
}

pub(crate) fn to_js(value: &Value) -> Object {
    JSON::parse(&value.to_string()).expect_throw("serde_json writes JSON").unchecked_into()
}

pub(crate) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    // The place is in a text that the caller never saw.
    let cause = |error: serde_json::Error| error.to_string().split(" at line ").next().unwrap_or_default().to_owned();
    serde_json::from_str(text).map_err(|error| Error::input(format!("in the options: {}", cause(error))))
}

pub(crate) fn level(toml: &str) -> Result<Level, Error> {
    read_toml(toml, &registry())
}

pub(crate) fn control() -> Control {
    Control::new().with_clock(|| Duration::from_secs_f64(seconds()))
}

/// The time since a fixed moment.
pub(crate) fn seconds() -> f64 {
    now() / 1000.0
}

/// The bounds on a search, from JSON with the units of the command line's flags.
pub(crate) fn budget(json: &str) -> Result<Budget, Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase", deny_unknown_fields)]
    struct Bounds {
        time: Option<f64>,
        memory: Option<f64>,
        max_states: Option<u64>,
    }
    let Bounds { time, memory, max_states } = from_json(json)?;
    let (mut budget, memory) = (Budget::default(), memory.unwrap_or(1024.0));
    if let Some(time) = time {
        let wrong = || Error::input(format!("option `time` must be a number of seconds above 0, not `{time}`"));
        budget.time = Some(Duration::try_from_secs_f64(time).ok().filter(|_| time > 0.0).ok_or_else(wrong)?);
    }
    if !(1.0..=MAX_MEMORY_MIB).contains(&memory) {
        return Err(Error::input(format!("option `memory` must be from 1 to {MAX_MEMORY_MIB} MiB, not `{memory}`")));
    }
    budget.max_states = max_states;
    Ok(budget.with_memory((memory as u64) << 20))
}
