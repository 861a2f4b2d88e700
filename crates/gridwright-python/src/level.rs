//! A level: its header, its proofs and its files. Reports cross to Python as the command line's JSON.

use std::path::PathBuf;
use std::time::Instant;

use gridwright::agent::{Simulator, View};
use gridwright::formats::{WriteOptions, read_file, to_bytes, write_level};
use gridwright::{Aim, Basis, CheckVerdict, SolveVerdict};
use gridwright_core::History;
use gridwright_core::level::split_moves;
use gridwright_formats::report;
use pyo3::prelude::*;

use crate::error::{raise, warn};
use crate::render;
use crate::work::{Budget, interruptible};

/// With `all`, the search for the best solution has a third of the time, and the list of ideas has what it leaves.
const BEST_TIME_DIVISOR: u32 = 3;

/// For words: whether to list every idea, the rules that must never hold, and those that must never be broken.
type Questions = (bool, Vec<String>, Vec<String>);
/// A drawn map's wall layers, other layers, things left out and guesses, and its reader's warnings.
type Provenance = [Vec<String>; 5];
/// The actions, channels and features of a level, its board's size, and the board and features at its start.
type Start = ([Vec<String>; 3], (u32, u32), Vec<u8>, Vec<i64>);

#[pyclass(frozen, module = "gridwright._native")]
pub(crate) struct Level(pub(crate) gridwright::Level);

#[pymethods]
impl Level {
    #[new]
    fn new(py: Python, text: &str, provenance: Option<Provenance>) -> PyResult<Self> {
        let level = py.detach(|| gridwright::Level::from_toml(text)).map_err(raise)?;
        let (mut basis, own_warnings) = (Basis::default(), level.warnings());
        let Some([wall_layers, other_layers, left_out, guessed, mut warnings]) = provenance else {
            return Ok(Self(level));
        };
        (basis.wall_layers, basis.other_layers, basis.left_out, basis.guessed) =
            (wall_layers, other_layers, left_out, guessed);
        warnings.retain(|warning| !own_warnings.contains(warning));
        Ok(Self(gridwright::base::Level::from(level).with_basis(basis, warnings).into()))
    }

    /// What a level file does not keep.
    fn provenance(&self) -> Provenance {
        let basis = self.0.basis().cloned().unwrap_or_default();
        [basis.wall_layers, basis.other_layers, basis.left_out, basis.guessed, self.0.warnings()]
    }

    #[staticmethod]
    fn from_map(py: Python, game: &str, map: &str) -> PyResult<Self> {
        py.detach(|| gridwright::Level::from_map(game, map)).map(Self).map_err(raise)
    }

    fn to_toml(&self, py: Python) -> PyResult<String> {
        py.detach(|| self.0.to_toml()).map_err(raise)
    }

    fn game(&self) -> &str {
        self.0.game()
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn author(&self) -> Option<&str> {
        self.0.author()
    }

    fn recipe(&self) -> Option<&str> {
        self.0.recipe()
    }

    fn solution(&self) -> Option<Vec<String>> {
        self.0.solution().map(<[_]>::to_vec)
    }

    fn with_solution(&self, moves: &str) -> Self {
        Self(self.0.clone().with_solution(split_moves(moves)))
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(|text| report::with_flags(text)).collect()
    }

    fn solve(&self, py: Python, after: &str, any: bool, questions: Questions, budget: &Budget) -> PyResult<String> {
        let (all, forbid, keep) = questions;
        let (level, after, aim) = (&*self.0, split_moves(after), if any { Aim::Any } else { Aim::Best });
        interruptible(py, budget.threads, |control| {
            let (started, deadline, mut share) =
                (Instant::now(), control.limited_to(budget.bounds.time), budget.bounds);
            let limited =
                if forbid.is_empty() && keep.is_empty() { level.clone() } else { level.limited(&forbid, &keep)? };
            share.time = share.time.map(|time| if all { time / BEST_TIME_DIVISOR } else { time });
            let mut found = limited.solve_after(&after, aim, &share, control)?;
            found.fault.clone().map_or(Ok(()), Err)?;
            let ideas = all.then(|| limited.ideas(&budget.bounds, &deadline)).transpose()?;
            ideas.iter().for_each(|ideas| found.learn_from(ideas));
            let (seconds, is_dead) = (started.elapsed().as_secs_f64(), found.verdict == SolveVerdict::Unsolvable);
            let impasse = is_dead.then(|| level.impasse(&after, &budget.bounds, control)).flatten();
            let mut fields = report::solve(level, &found, impasse.as_ref(), seconds);
            ideas.iter().for_each(|ideas| report::add_ideas(&mut fields, ideas));
            Ok(fields.to_string())
        })
    }

    fn check(&self, py: Python, idle: bool, budget: &Budget) -> PyResult<String> {
        interruptible(py, budget.threads, |control| {
            let checked = self.0.check(&budget.bounds, control);
            checked.fault.clone().map_or(Ok(()), Err)?;
            let mut fields = report::check(&self.0, &checked);
            if idle && checked.verdict != CheckVerdict::Unsolvable {
                let things = self.0.idle_things(&budget.bounds, control)?;
                fields["idle"] = report::things(&things.idle);
                fields["idle_undecided"] = report::things(&things.undecided);
            }
            Ok(fields.to_string())
        })
    }

    fn rate(&self, py: Python) -> PyResult<String> {
        interruptible(py, Some(1), |control| Ok(report::rate(&self.0, &self.0.rate(control)?).to_string()))
    }

    /// With the words of the level's actions.
    fn oracle(&self, py: Python, after: &str, budget: &Budget) -> PyResult<(String, Vec<String>)> {
        interruptible(py, budget.threads, |control| {
            let after = split_moves(after);
            // A history's log may also hold restarts, which are no moves.
            self.0.replay(&after)?;
            let found = History::from_log(self.0.clone().into(), &after)?.oracle(&budget.bounds, control)?;
            let actions = Simulator::new(&self.0, View::Whole)?.layout().actions.clone();
            Ok((report::about(&self.0, report::oracle(&found), &[]).to_string(), actions))
        })
    }

    fn replay(&self, py: Python, moves: &str) -> PyResult<String> {
        let moves = split_moves(moves);
        let end = py.detach(|| self.0.replay(&moves)).map_err(raise)?;
        Ok(report::replay(&self.0, &end, moves.len()).to_string())
    }

    fn save(
        &self,
        py: Python,
        path: PathBuf,
        scale: Option<&str>,
        tileset: Option<PathBuf>,
        wang_set: Option<String>,
        engine: Option<&str>,
    ) -> PyResult<()> {
        let mut options = scaled(scale)?;
        (options.tileset, options.wang_set) = (tileset, wang_set);
        options.engine = engine.map(str::parse).transpose().map_err(raise)?;
        warn(py, &interruptible(py, None, |control| write_level(&self.0, &path, &options, control))?)
    }

    fn to_bytes(&self, py: Python, format: &str, scale: Option<&str>) -> PyResult<Vec<u8>> {
        let (format, options) = (format.parse().map_err(raise)?, scaled(scale)?);
        interruptible(py, None, |control| Ok(to_bytes(&self.0, format, &options, &read_file, control)?.bytes))
    }

    fn text(&self, py: Python) -> String {
        py.detach(|| self.0.scene().floors().map(render::text).collect::<Vec<_>>().join("\n"))
    }

    /// The size of the first floor.
    fn size(&self) -> (u32, u32) {
        let size = self.0.draft().ground.size();
        (size.width, size.height)
    }

    fn start(&self) -> PyResult<Start> {
        let simulator = Simulator::new(&self.0, View::Whole).map_err(raise)?;
        let layout = simulator.layout().clone();
        let (mut board, mut features) = (vec![0; layout.board_len()], vec![0; layout.features.len()]);
        simulator.observe(&mut board, &mut features).map_err(raise)?;
        Ok((
            [layout.actions, layout.channels, layout.features],
            (layout.size.width, layout.size.height),
            board,
            features,
        ))
    }
}

fn scaled(scale: Option<&str>) -> PyResult<WriteOptions> {
    let mut options = WriteOptions::default();
    options.scale = scale.map(str::parse).transpose().map_err(raise)?;
    Ok(options)
}
