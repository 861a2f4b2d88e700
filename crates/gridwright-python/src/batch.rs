//! Any number of environments, stepped together into arrays. A plain environment is a batch of one.

use gridwright_core::level::Buffers;
use gridwright_formats::report;
use numpy::{PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rayon::prelude::*;

use crate::arrays::{Arrays, Single, advance_one};
use crate::episode::{Episode, Outcome, Snapshot};
use crate::error::{InputError, raise};
use crate::render;
use crate::stage::Stage;
use crate::work::{Budget, interruptible, thread_count};

/// With fewer environments than this, a thread costs more than it saves.
const MIN_SHARE: usize = 256;

#[pyclass(module = "gridwright._native")]
pub(crate) struct Batch {
    stage: Py<Stage>,
    episodes: Vec<Episode>,
    max_steps: u64,
    threads: usize,
    arrays: Arrays,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(stage: Py<Stage>, count: usize, max_steps: Option<u64>, threads: Option<i64>) -> PyResult<Self> {
        let most = if threads.is_some() { count } else { (count / MIN_SHARE).max(1) };
        let episodes = (0..count).map(|_| Episode::new(stage.get())).collect();
        Ok(Self {
            stage,
            episodes,
            max_steps: max_steps.unwrap_or(u64::MAX),
            threads: thread_count(threads)?.min(most),
            arrays: Arrays::default(),
        })
    }

    /// Resets each environment that is listed, with its seed and its level if it is given them.
    fn reset(&mut self, resets: Vec<(usize, Option<u64>, Option<usize>)>) {
        for (index, seed, level) in resets {
            let (stage, episode) = (self.stage.get(), &mut self.episodes[index]);
            seed.into_iter().for_each(|seed| episode.seed(stage, seed));
            episode.reset(stage, level);
        }
    }

    /// With `autoreset`, an environment whose episode is over ignores its action, and starts the next.
    fn step(&mut self, actions: PyReadonlyArray1<i64>, autoreset: bool) -> PyResult<Py<PyTuple>> {
        let (py, given, max_steps) = (actions.py(), actions.as_array(), self.max_steps);
        // As unsigned numbers the negative ones are the greatest.
        self.check(given.fold(0, |most, &action| most.max(action as u64)) as i64)?;
        // A copy, since another thread could change the array once the GIL is released.
        let actions = given.mapv(|action| action as u32);
        self.advance(py, |stage, index, episode, buffers| {
            if autoreset && episode.is_over() {
                episode.reset(stage, None);
                return episode.observe(stage, buffers);
            }
            episode.step(stage, actions[index] as usize, max_steps, buffers)
        })
    }

    fn observe(&mut self, py: Python) -> PyResult<Py<PyTuple>> {
        self.advance(py, |stage, _, episode, buffers| episode.observe(stage, buffers))
    }

    fn step_first<'py>(&mut self, py: Python<'py>, action: i64) -> PyResult<Single<'py>> {
        self.check(action)?;
        let (stage, max_steps) = (self.stage.get(), self.max_steps);
        advance_one(py, stage, &mut self.episodes[0], |episode, buffers| {
            episode.step(stage, action as usize, max_steps, buffers)
        })
    }

    fn observe_first<'py>(&mut self, py: Python<'py>) -> PyResult<Single<'py>> {
        let stage = self.stage.get();
        advance_one(py, stage, &mut self.episodes[0], |episode, buffers| episode.observe(stage, buffers))
    }

    /// The oracle's report on each environment, as JSON, with the words of its level's actions.
    fn oracle(&self, py: Python, budget: &Budget) -> PyResult<Vec<(String, Vec<String>)>> {
        let workers = thread_count(budget.threads)?.min(self.episodes.len());
        let bounds = budget.bounds.with_memory(budget.bounds.memory / workers as u64);
        interruptible(py, budget.threads, |control| {
            let ask = |Episode { simulator, .. }: &Episode| {
                control.checkpoint()?;
                Ok((
                    report::oracle(&simulator.oracle(&bounds, control)?).to_string(),
                    simulator.layout().actions.clone(),
                ))
            };
            self.episodes.par_iter().map(ask).collect()
        })
    }

    /// An environment's level, the words of that level's actions, and the actions that led to its position.
    fn position(&self, index: usize) -> (usize, Vec<String>, Vec<u32>) {
        let episode = &self.episodes[index];
        (episode.level, episode.simulator.layout().actions.clone(), episode.log.actions())
    }

    fn text(&self, index: usize) -> String {
        let scene = self.episodes[index].simulator.scene();
        let status = scene.status.iter().map(|line| format!("{}: {}", line.label, line.value));
        status.fold(render::text(&scene), |text, line| text + &gridwright_core::error::printable(&line) + "\n")
    }

    fn pixels<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let (simulator, size) = (&self.episodes[index].simulator, self.stage.get().size);
        let (shape, bytes) = py.detach(|| render::pixels(&simulator.scene(), size)).map_err(raise)?;
        PyArray1::from_vec(py, bytes).reshape(shape)
    }

    fn snapshot(&self) -> Vec<Snapshot> {
        self.episodes.iter().map(Episode::snapshot).collect()
    }

    fn restore(&mut self, snapshots: Vec<Snapshot>) -> PyResult<()> {
        let restored: Option<Vec<_>> = snapshots.into_iter().map(|it| Episode::restore(self.stage.get(), it)).collect();
        self.episodes = (restored.filter(|restored| restored.len() == self.episodes.len()))
            .ok_or_else(|| InputError::new_err("the saved position does not fit the environment's levels"))?;
        Ok(())
    }
}

impl Batch {
    fn advance(
        &mut self,
        py: Python,
        act: impl Fn(&Stage, usize, &mut Episode, &mut Buffers) -> Outcome + Sync,
    ) -> PyResult<Py<PyTuple>> {
        let stage = self.stage.get();
        let act = |index, episode: &mut Episode, buffers: &mut Buffers| act(stage, index, episode, buffers);
        self.arrays.advance(py, stage, &mut self.episodes, self.threads, act)
    }

    fn check(&self, action: i64) -> PyResult<()> {
        let count = self.stage.get().actions;
        if (0..count as i64).contains(&action) {
            return Ok(());
        }
        Err(InputError::new_err(format!("an action must be from 0 to {}, not {action}", count - 1)))
    }
}
