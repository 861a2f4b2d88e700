//! A pack of the user's own: a folder of levels, or a file of several.
//!
//! Only its path and how to read it are remembered, so the menu always shows the levels as they are now.

use std::path::{Path, PathBuf};

use gridwright::Result;
use gridwright::formats::ReadOptions;
use gridwright_core::Level;
use gridwright_core::error::{Problems, plural};
use gridwright_core::text::{Fields, Node, Table, Value, parse_toml, to_toml};

use crate::inputs::{Inputs, short_name};

/// A larger pack is not remembered, since every opening of the menu would wait for it.
const MAX_REMEMBERED_LEVELS: usize = 1000;

#[derive(Clone)]
pub(crate) struct Pack {
    /// Absolute.
    pub(super) path: PathBuf,
    options: ReadOptions,
    /// There is at least one.
    pub(crate) levels: Vec<Level>,
}

impl Pack {
    pub(crate) fn new(path: &Path, mut options: ReadOptions, levels: Vec<Level>) -> Self {
        let absolute = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        options.project = options.project.as_deref().map(absolute);
        Self { path: absolute(path), options, levels }
    }

    pub(super) fn name(&self) -> String {
        short_name(&self.path)
    }

    /// One line, with no full stop.
    pub(super) fn summary(&self) -> String {
        format!("{} in {}", plural(self.levels.len(), "level"), self.path.display())
    }

    /// The text from which [`reopen`](Self::reopen) finds it again, if it is to be remembered.
    pub(super) fn record(&self) -> Option<String> {
        let ReadOptions { game, more_walls, project, .. } = &self.options;
        let walls = Value::List(more_walls.iter().map(|layer| Node::from(layer.as_str())).collect());
        let mut record = Table::new().with("path", self.path.to_str()?).with("walls", walls);
        for (key, value) in [("game", game.as_deref()), ("project", project.as_deref().and_then(Path::to_str))] {
            value.into_iter().for_each(|value| record.push(key, value));
        }
        (self.levels.len() <= MAX_REMEMBERED_LEVELS).then(|| to_toml(&record))
    }

    /// Reads the levels of a recorded pack. There is none if it is gone, has grown too large, or is `open` already.
    pub(super) fn reopen(record: &str, open: &[Self]) -> Result<Option<Self>> {
        let (table, problems, mut options) = (parse_toml(record)?, Problems::default(), ReadOptions::default());
        let fields = Fields::new(&table, None, &problems);
        let path = fields.require("path").and_then(|field| field.text()).map(PathBuf::from);
        let walls = fields.get("walls").and_then(|field| field.list()).unwrap_or_default();
        options.more_walls = walls.into_iter().filter_map(|layer| Some(layer.text()?.to_owned())).collect();
        options.game = fields.get("game").and_then(|field| field.text()).map(str::to_owned);
        options.project = fields.get("project").and_then(|field| field.text()).map(PathBuf::from);
        let path = problems.finish(path)?;
        if open.iter().any(|pack| pack.path == path) {
            return Ok(None);
        }
        let Ok(inputs) = Inputs::new(std::slice::from_ref(&path), options.clone()) else { return Ok(None) };
        let levels = inputs.quietly().filter_map(|input| input.named_level().ok());
        let levels = Vec::from_iter(levels.take(MAX_REMEMBERED_LEVELS + 1));
        Ok((1..=MAX_REMEMBERED_LEVELS).contains(&levels.len()).then_some(Self { path, options, levels }))
    }
}
