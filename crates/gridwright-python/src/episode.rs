//! One environment: a game, its reward and time limit, and the order in which it meets the pool's levels.

use gridwright::Status;
use gridwright::agent::Simulator;
use gridwright::make::Random;
use gridwright_core::level::Buffers;

use crate::stage::Stage;

const ROOM: &str = "the stage's shapes have room for each of its levels";

/// All that is needed to come back to a position: the level, the order of levels, the steps taken, whether the end has
/// been reported, and the actions that were possible.
pub(crate) type Snapshot = (usize, (usize, usize), u64, bool, Vec<u32>);

pub(crate) struct Episode {
    pub(crate) simulator: Simulator,
    pub(crate) level: usize,
    /// The next level, and the stride to the one after. The stride is coprime with the number of levels, so each comes
    /// once before any comes twice.
    order: (usize, usize),
    steps: u64,
    is_over: bool,
    /// Whether the level's channels and features are simply the first of the pool's.
    is_in_place: bool,
    pub(crate) log: Log,
}

/// The actions that were possible. The latest are held in place, since a write to the heap is a cache miss in most steps.
#[derive(Default)]
pub(crate) struct Log {
    earlier: Vec<u32>,
    latest: [u32; 15],
    count: u32,
}

impl Log {
    /// It writes in either case, since a branch would often be mispredicted.
    #[inline]
    fn push_if(&mut self, action: u32, is_kept: bool) {
        self.latest[self.count as usize] = action;
        self.count += u32::from(is_kept);
        if self.count as usize == self.latest.len() {
            self.earlier.extend_from_slice(&self.latest);
            self.count = 0;
        }
    }

    fn clear(&mut self) {
        self.earlier.clear();
        self.count = 0;
    }

    pub(crate) fn actions(&self) -> Vec<u32> {
        [&self.earlier, &self.latest[..self.count as usize]].concat()
    }
}

/// What a step gave.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outcome {
    pub(crate) reward: f64,
    pub(crate) terminated: bool,
    pub(crate) truncated: bool,
}

impl Episode {
    pub(crate) fn new(stage: &Stage) -> Self {
        let (simulator, is_in_place) = (stage.entries[0].start.clone(), stage.entries[0].is_in_place());
        Self { simulator, level: 0, order: (0, 1), steps: 0, is_over: false, is_in_place, log: Log::default() }
    }

    pub(crate) fn seed(&mut self, stage: &Stage, seed: u64) {
        let (count, mut random) = (stage.entries.len(), Random::new(seed as i64, "order of levels"));
        let (first, stride) = (random.below(count), random.below(count));
        self.order = (first, (stride..count).find(|&stride| gcd(stride, count) == 1).unwrap_or(1));
    }

    /// Starts this level, or else the next.
    pub(crate) fn reset(&mut self, stage: &Stage, level: Option<usize>) {
        self.level = level.unwrap_or_else(|| {
            let (next, stride) = self.order;
            self.order.0 = (next + stride) % stage.entries.len();
            next
        });
        let entry = &stage.entries[self.level];
        self.simulator.clone_from(&entry.start);
        self.is_in_place = entry.is_in_place();
        (self.steps, self.is_over) = (0, false);
        self.log.clear();
    }

    /// Whether the last step ended the episode.
    pub(crate) fn is_over(&self) -> bool {
        self.is_over
    }

    #[inline]
    pub(crate) fn is_won(&self) -> bool {
        self.is_over && self.simulator.status() == Status::Won
    }

    /// Plays an action, and observes where it leads.
    #[inline(always)]
    pub(crate) fn step(&mut self, stage: &Stage, action: usize, max_steps: u64, buffers: &mut Buffers) -> Outcome {
        let (is_made, status) = self.simulator.step_into(action, buffers).expect(ROOM);
        self.arrange(stage, buffers);
        self.log.push_if(action as u32, is_made);
        self.steps += 1;
        // A level may be won at its start, with no move.
        let has_just_won = status == Status::Won && (is_made || self.steps == 1);
        let reward = if has_just_won { self.simulator.score().map_or(1.0, |score| score as f64) } else { 0.0 };
        let outcome = Outcome { reward, terminated: status != Status::Playing, truncated: self.steps >= max_steps };
        self.is_over = outcome.terminated || outcome.truncated;
        outcome
    }

    /// Its outcome is that of no step.
    pub(crate) fn observe(&mut self, stage: &Stage, buffers: &mut Buffers) -> Outcome {
        self.simulator.mask(buffers.mask).expect(ROOM);
        self.simulator.observe(buffers.board, buffers.features).expect(ROOM);
        self.arrange(stage, buffers);
        Outcome::default()
    }

    /// Moves the level's channels and features to their places among the pool's.
    #[inline(always)]
    fn arrange(&self, stage: &Stage, Buffers { board, features, .. }: &mut Buffers) {
        if !self.is_in_place {
            let entry = &stage.entries[self.level];
            spread(board, stage.board_shape[2], &entry.channel_places);
            spread(features, stage.features, &entry.feature_places);
        }
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        (self.level, self.order, self.steps, self.is_over, self.log.actions())
    }

    /// Gives `None` if the snapshot is not of this stage.
    pub(crate) fn restore(stage: &Stage, (level, order, steps, is_over, moves): Snapshot) -> Option<Self> {
        let (mut simulator, count) = (stage.entries.get(level)?.start.clone(), stage.entries.len());
        let is_valid =
            order.0 < count && order.1 <= count && moves.iter().all(|&action| simulator.step(action as usize));
        is_valid.then_some(Self {
            simulator,
            level,
            order,
            steps,
            is_over,
            is_in_place: stage.entries[level].is_in_place(),
            log: Log { earlier: moves, ..Log::default() },
        })
    }
}

/// Moves the first values of each row to these places, and leaves 0 elsewhere.
#[inline(never)]
fn spread<T: Copy + Default>(rows: &mut [T], width: usize, places: &[usize]) {
    if places.is_empty() {
        return;
    }
    let mut own = vec![T::default(); places.len()];
    for row in rows.chunks_exact_mut(width) {
        own.copy_from_slice(&row[..places.len()]);
        row.fill(T::default());
        places.iter().zip(&own).for_each(|(&place, &value)| row[place] = value);
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
