//! Random robots worlds, one at a time or by the million.
//!
//! A trial depends on its seed alone, and trials are handed over in the order of their seeds, so nothing that is
//! worked out from them depends on the thread count.

use std::ops::RangeInclusive;

use super::Robots;
use super::make::Worlds;
use gridwright_core::game::{Rules, Status};
use gridwright_core::search::Found;
use gridwright_core::{Control, Error, Level, Recipe, Registry, Result, parallel};

/// The most trials that a thread takes at once, and how many such chunks each thread gets before they are handed over.
const MAX_CHUNK: u64 = 1024;
const CHUNKS_PER_THREAD: u64 = 64;

/// Who makes the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pilot {
    /// Every move is `go`.
    Auto,
    /// The solver's route, or auto mode if it finds none.
    Plan,
}

/// How a trial ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// A robot reached the destination.
    Won,
    /// The period ended with a robot alive.
    OutOfTime,
    /// Every robot died.
    AllDead,
    /// Obstacles part the whole team from the destination, however the game ended.
    WalledOff,
    /// The solver proved that no play wins.
    Unwinnable,
    /// The solver found neither a win nor a proof.
    Undecided,
}

/// One random world, played to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trial {
    /// What [`random_world`] makes it from.
    pub seed: i64,
    /// How it ended.
    pub ending: Ending,
    /// The iterations played.
    pub iterations: u32,
    /// The robots alive at the end.
    pub survivors: u32,
}

/// The unfiltered world that a robots recipe gives for `seed`.
pub fn random_world(recipe: &Recipe, seed: i64, control: &Control) -> Result<Level> {
    let plan = recipe.plan(&Registry::new().with::<Robots>())?;
    let site = plan.site(seed, control);
    Ok(Worlds::unfiltered(&site)?.world(&site)?.into())
}

/// Plays the world of each seed, on all threads, and gives the trials to `take` in order, some at a time.
pub fn run_trials<E: From<Error>>(
    recipe: &Recipe,
    seeds: RangeInclusive<i64>,
    pilot: Pilot,
    control: &Control,
    mut take: impl FnMut(&[Trial]) -> Result<(), E>,
) -> Result<(), E> {
    let (plan, subtask) = (recipe.plan(&Registry::new().with::<Robots>())?, control.for_subtask());
    let worlds = Worlds::unfiltered(&plan.site(*seeds.start(), &subtask))?;
    let count = seeds.size_hint().0 as u64;
    let batch = parallel::threads() as u64 * CHUNKS_PER_THREAD;
    let chunk = (count / batch).clamp(1, MAX_CHUNK);
    let play_chunk = |first: i64| {
        let own = first..=first.saturating_add(chunk as i64 - 1).min(*seeds.end());
        let trials = own.map(|seed| {
            subtask.checkpoint()?;
            play(&worlds.world(&plan.site(seed, &subtask))?, seed, pilot, &subtask)
        });
        trials.collect::<Result<Vec<Trial>>>().inspect(|trials| control.advance(trials.len() as u64))
    };
    control.begin(count);
    let mut firsts = seeds.clone().step_by(chunk as usize).peekable();
    while firsts.peek().is_some() {
        for trials in parallel::map(firsts.by_ref().take(batch as usize).collect(), play_chunk) {
            take(&trials?)?;
        }
    }
    Ok(())
}

fn play(world: &Robots, seed: i64, pilot: Pilot, control: &Control) -> Result<Trial> {
    let plan = (pilot == Pilot::Plan).then(|| world.plan(control, &mut 0));
    control.checkpoint()?;
    let end = match &plan {
        Some(Found::Solution { moves, .. }) => world.after(moves),
        _ => world.simulate(control)?,
    };
    let survivors = world.robots(&end).filter(|robot| robot.lives > 0).count() as u32;
    let ending = match plan {
        _ if world.status(&end) == Status::Won => Ending::Won,
        _ if world.is_walled_off() => Ending::WalledOff,
        Some(Found::Unsolvable) => Ending::Unwinnable,
        Some(_) => Ending::Undecided,
        None if survivors == 0 => Ending::AllDead,
        None => Ending::OutOfTime,
    };
    Ok(Trial { seed, ending, iterations: end.iterations(), survivors })
}
