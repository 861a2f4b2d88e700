//! The figures of many trials. They are worked out from whole-number counts, so the order of the trials cannot matter.

use std::collections::BTreeMap;

use gridwright_core::error::plural;
use gridwright_games::robots::trials::{Ending, Pilot, Trial};
use serde_json::{Value, json};

use crate::output::{GOOD, QUIET};

/// The standard normal deviate of a 95% confidence interval.
const Z: f64 = 1.959_963_984_540_054;
const MAX_BARS: u64 = 16;
const BAR_WIDTH: u64 = 40;
const LOSSES: [Ending; 5] =
    [Ending::OutOfTime, Ending::AllDead, Ending::WalledOff, Ending::Unwinnable, Ending::Undecided];

/// The word for programs and the phrase for people.
pub(super) fn cause(ending: Ending) -> (&'static str, &'static str) {
    match ending {
        Ending::Won => ("", ""),
        Ending::OutOfTime => ("period", "the period ran out"),
        Ending::AllDead => ("dead", "every robot died"),
        Ending::WalledOff => ("walled-off", "the destination was walled off"),
        Ending::Unwinnable => ("unwinnable", "no route could win"),
        Ending::Undecided => ("undecided", "the solver could not decide"),
    }
}

pub(super) struct Statistics {
    first_seed: i64,
    pilot: Pilot,
    all: Histogram,
    wins: Histogram,
    /// How many trials ended each way, and the first seed that did.
    endings: BTreeMap<Ending, (u64, i64)>,
}

/// How many games lasted each number of iterations.
#[derive(Default)]
struct Histogram(BTreeMap<u32, u64>);

struct Bar {
    from: u64,
    to: u64,
    count: u64,
}

impl Statistics {
    pub(super) fn new(first_seed: i64, pilot: Pilot) -> Self {
        Self { first_seed, pilot, all: Histogram::default(), wins: Histogram::default(), endings: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, trials: &[Trial]) {
        for trial in trials {
            self.endings.entry(trial.ending).or_insert((0, trial.seed)).0 += 1;
            self.all.add(trial.iterations);
            if trial.ending == Ending::Won {
                self.wins.add(trial.iterations);
            }
        }
    }

    pub(super) fn json(&self) -> Value {
        let (trials, wins) = (self.all.count(), self.wins.count());
        let count = |ending| self.endings.get(&ending).map_or(0, |&(count, _)| count);
        let losses = LOSSES.map(|ending| (cause(ending).0.to_owned(), Value::from(count(ending))));
        let bars = self.wins.bars().into_iter().map(|bar| json!({ "from": bar.from, "to": bar.to, "wins": bar.count }));
        json!({
            "trials": trials, "wins": wins, "seed": self.first_seed,
            "pilot": if self.pilot == Pilot::Plan { "plan" } else { "auto" },
            "win_rate": wins as f64 / trials as f64, "interval": wilson_interval(wins, trials),
            "iterations": self.all.json(), "win_iterations": self.wins.json(),
            "histogram": bars.collect::<Vec<_>>(), "losses": serde_json::Map::from_iter(losses),
        })
    }

    pub(super) fn text(&self) -> String {
        let (trials, wins) = (self.all.count(), self.wins.count());
        let percent = |count: u64| 100.0 * count as f64 / trials as f64;
        let [low, high] = wilson_interval(wins, trials).map(|rate| 100.0 * rate);
        let mut text = format!(
            "{GOOD}Won {wins} of {}: {:.2}%{GOOD:#} (95% confidence: {low:.2}% to {high:.2}%).\n",
            plural(trials as usize, "trial"),
            percent(wins)
        );
        text += &if wins > 0 { self.wins.text("Iterations to win") } else { self.all.text("Iterations played") };
        if wins < trials {
            text += "\nLosses:\n";
        }
        let width = trials.to_string().len();
        for (&ending, &(count, seed)) in self.endings.iter().filter(|(ending, _)| **ending != Ending::Won) {
            let (share, phrase) = (percent(count), cause(ending).1);
            text += &format!("  {count:>width$}  {share:>6.2}%  {phrase} {QUIET}(first: seed {seed}){QUIET:#}\n");
        }
        text + &format!("\n{QUIET}To see one, put --seed N --watch in place of --trials.{QUIET:#}")
    }
}

/// Wilson's score interval, which stays honest near a rate of 0 or 1.
fn wilson_interval(wins: u64, trials: u64) -> [f64; 2] {
    let (won, count) = (wins as f64, trials as f64);
    let reach = Z * (won * (count - won) / count + Z * Z / 4.0).sqrt();
    let [low, high] = [-reach, reach].map(|reach| (won + Z * Z / 2.0 + reach) / (count + Z * Z));
    [if wins == 0 { 0.0 } else { low }, if wins == trials { 1.0 } else { high }]
}

impl Histogram {
    fn add(&mut self, iterations: u32) {
        *self.0.entry(iterations).or_default() += 1;
    }

    fn count(&self) -> u64 {
        self.0.values().sum()
    }

    fn mean(&self) -> f64 {
        let total: u128 = self.0.iter().map(|(&iterations, &count)| u128::from(iterations) * u128::from(count)).sum();
        total as f64 / self.count() as f64
    }

    /// The fewest iterations within which this percentage of the games had ended.
    fn percentile(&self, percent: u64) -> u32 {
        let (wanted, mut seen) = ((self.count() * percent).div_ceil(100), 0);
        let reached = self.0.iter().find(|(_, count)| {
            seen += **count;
            seen >= wanted
        });
        reached.map_or(0, |(&iterations, _)| iterations)
    }

    /// Bars of one round width, from the shortest game to the longest.
    fn bars(&self) -> Vec<Bar> {
        let [min, max] = [0, 100].map(|percent| u64::from(self.percentile(percent)).saturating_sub(1));
        let mut widths = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let width = widths.find(|width| max / width - min / width < MAX_BARS).unwrap_or(1);
        let bar = |index| {
            let (from, to) = (index * width + 1, (index + 1) * width);
            Bar { from, to, count: self.0.range(from as u32..=to as u32).map(|(_, count)| count).sum() }
        };
        if self.0.is_empty() { Vec::new() } else { (min / width..=max / width).map(bar).collect() }
    }

    fn json(&self) -> Value {
        let [min, p10, p25, median, p75, p90, max] = [0, 10, 25, 50, 75, 90, 100].map(|p| self.percentile(p));
        if self.0.is_empty() {
            return Value::Null;
        }
        json!({
            "min": min, "p10": p10, "p25": p25, "median": median, "p75": p75, "p90": p90, "max": max,
            "mean": self.mean(),
        })
    }

    fn text(&self, title: &str) -> String {
        let [min, low, median, high, max] = [0, 25, 50, 75, 100].map(|percent| self.percentile(percent));
        let mean = self.mean();
        let mut text =
            format!("\n{title}: {min} to {max}, median {median}, mean {mean:.1}, middle half {low} to {high}.\n");
        let bars = self.bars();
        let tallest = bars.iter().map(|bar| bar.count).max().unwrap_or(1);
        let label =
            |bar: &Bar| if bar.from == bar.to { bar.to.to_string() } else { format!("{}-{}", bar.from, bar.to) };
        let (label_width, count_width) = (bars.last().map_or(0, |bar| label(bar).len()), tallest.to_string().len());
        for bar in &bars {
            let eighths = (bar.count * BAR_WIDTH * 8).div_ceil(tallest) as usize;
            let drawn = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
            text += format!("  {:>label_width$}  {:>count_width$}  {drawn}", label(bar), bar.count).trim_end();
            text.push('\n');
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let rounded = |wins, trials| wilson_interval(wins, trials).map(|rate| (rate * 1e4).round() as u32);
        assert_eq!(rounded(50, 100), [4038, 5962]);
        assert_eq!(rounded(0, 10), [0, 2775]);
        assert_eq!(rounded(10, 10), [7225, 10_000]);
    }

    #[test]
    fn percentiles_and_bars_count_every_game() {
        let mut spread = Histogram::default();
        (1..=100).for_each(|iterations| spread.add(iterations));
        assert_eq!([0, 25, 50, 100].map(|percent| spread.percentile(percent)), [1, 25, 50, 100]);
        assert_eq!(spread.mean(), 50.5);
        let bars: Vec<_> = spread.bars().iter().map(|bar| (bar.from, bar.to, bar.count)).collect();
        assert_eq!((bars.len(), bars[0], bars[9]), (10, (1, 10, 10), (91, 100, 10)));
    }
}
