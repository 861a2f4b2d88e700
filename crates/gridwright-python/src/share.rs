//! Plays some environments into their rows of the arrays, on one thread or several.

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gridwright_core::level::Buffers;
use pyo3::prelude::*;
use rayon::Yield;

use crate::episode::{Episode, Outcome};
use crate::stage::Stage;
use crate::work::with_pool;

/// How often a caller that has done its share yields before it sleeps.
const MAX_YIELDS: u64 = 1000;
/// How long a worker stays awake. It must outlast the caller's own work between two steps.
const LINGER: Duration = Duration::from_micros(100);

/// Plays and observes the environment with a number.
pub(crate) trait Act: Fn(usize, &mut Episode, &mut Buffers) -> Outcome + Sync {}

impl<F: Fn(usize, &mut Episode, &mut Buffers) -> Outcome + Sync> Act for F {}

/// The part of each array that one thread fills.
pub(crate) struct Share<'a> {
    pub(crate) first: usize,
    pub(crate) episodes: &'a mut [Episode],
    pub(crate) boards: &'a mut [u8],
    pub(crate) features: &'a mut [i64],
    pub(crate) masks: &'a mut [i8],
    pub(crate) rewards: &'a mut [f64],
    pub(crate) terminations: &'a mut [bool],
    pub(crate) truncations: &'a mut [bool],
    pub(crate) levels: &'a mut [i64],
    pub(crate) wins: &'a mut [bool],
}

impl<'a> Share<'a> {
    /// Takes the first `count` environments away.
    fn split_off(&mut self, count: usize) -> Self {
        fn front<'a, T>(rows: &mut &'a mut [T], count: usize, of: usize) -> &'a mut [T] {
            rows.split_off_mut(..rows.len() / of * count).unwrap_or_default()
        }
        let all = self.episodes.len();
        self.first += count;
        Self {
            first: self.first - count,
            episodes: front(&mut self.episodes, count, all),
            boards: front(&mut self.boards, count, all),
            features: front(&mut self.features, count, all),
            masks: front(&mut self.masks, count, all),
            rewards: front(&mut self.rewards, count, all),
            terminations: front(&mut self.terminations, count, all),
            truncations: front(&mut self.truncations, count, all),
            levels: front(&mut self.levels, count, all),
            wins: front(&mut self.wins, count, all),
        }
    }

    fn fill(self, stage: &Stage, act: &impl Act) {
        let (count, board) = (self.episodes.len(), stage.board_shape.iter().product());
        // With their lengths known, the loop checks no index.
        let (rewards, levels, wins) = (&mut self.rewards[..count], &mut self.levels[..count], &mut self.wins[..count]);
        let (terminations, truncations) = (&mut self.terminations[..count], &mut self.truncations[..count]);
        let (boards, features) = (self.boards.chunks_exact_mut(board), self.features.chunks_exact_mut(stage.features));
        let mut masks = vec![false; self.masks.len()];
        let rows = boards.zip(features).zip(masks.chunks_exact_mut(stage.actions));
        for (index, ((board, features), mask)) in (0..count).zip(rows) {
            let episode = &mut self.episodes[index];
            let Outcome { reward, terminated, truncated } =
                act(self.first + index, episode, &mut Buffers { board, features, mask });
            (rewards[index], terminations[index], truncations[index]) = (reward, terminated, truncated);
            (levels[index], wins[index]) = (episode.level as i64, episode.is_won());
        }
        self.masks.iter_mut().zip(masks).for_each(|(number, is_possible)| *number = is_possible.into());
    }

    /// Fills it on so many threads, of which the caller's is one, and lets other Python threads run meanwhile.
    pub(crate) fn fill_on(mut self, py: Python, threads: usize, stage: &Stage, act: &impl Act) -> PyResult<()> {
        if threads == 1 {
            py.detach(|| self.fill(stage, act));
            return Ok(());
        }
        let (each, busy) = (self.episodes.len() / threads, Arc::new(()));
        with_pool(py, threads - 1, |pool| {
            pool.in_place_scope(|scope| {
                // The shares are fixed, since moving a game to another core's cache takes longer than many steps.
                for _ in 1..threads {
                    let (share, busy) = (self.split_off(each), Arc::clone(&busy));
                    scope.spawn(move |_| {
                        share.fill(stage, act);
                        rayon::spawn(linger);
                        drop(busy);
                    });
                }
                py.detach(|| {
                    self.fill(stage, act);
                    // Waking from a sleep takes about as long as a whole step, so only a long wait sleeps.
                    for waits in (0..).take_while(|_| Arc::strong_count(&busy) > 1) {
                        if waits < MAX_YIELDS { std::thread::yield_now() } else { std::thread::sleep(LINGER) }
                    }
                });
            })
        })
    }
}

/// Keeps a worker awake for the next step, if that comes soon. The step's share runs inside this call.
fn linger() {
    thread_local!(static UNTIL: Cell<Option<Instant>> = const { Cell::new(None) });
    if UNTIL.replace(Some(Instant::now() + LINGER)).is_none() {
        while UNTIL.get() > Some(Instant::now()) {
            if rayon::yield_now() != Some(Yield::Executed) {
                std::thread::yield_now();
            }
        }
        UNTIL.set(None);
    }
}
