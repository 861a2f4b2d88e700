//! The words maker: its speed, and the length and variety of what it gives.

use std::collections::BTreeSet;

use gridwright::Level;

use crate::frame::{Bench, Result, row, time};

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let usage = bench.gridwright("make words --seed 1 --count 100 --json --threads 2")?;
    let measured = format!("{} ({} of CPU)", time(usage.wall), time(usage.cpu));
    row("100 puzzles at the defaults, on two cores", measured, "under 60 s");
    let (mut lengths, mut sets) = (Vec::new(), Vec::new());
    for line in usage.stdout.lines() {
        let made: serde_json::Value = serde_json::from_str(line)?;
        let level = Level::from_toml(made["toml"].as_str().ok_or("a puzzle was not made")?)?;
        let moves = level.solution().unwrap_or_default();
        lengths.push(moves.len());
        sets.push(
            level.milestones(moves).iter().filter_map(|(_, event)| property(&event.text)).collect::<BTreeSet<_>>(),
        );
    }
    lengths.sort_unstable();
    let spread = format!("{} to {}, median {}", lengths[0], lengths[lengths.len() - 1], lengths[lengths.len() / 2]);
    row("Moves in their shortest solutions", spread, "at least 15");
    let fewest = sets.windows(20).map(|twenty| twenty.iter().collect::<BTreeSet<_>>().len()).min().unwrap_or(0);
    row("Different sets of properties changed, in the least varied 20 seeds in a row", fewest, "at least 6");
    for options in ["--min-moves 30", "--size 20x15"] {
        let usage = bench.gridwright(&format!("make words --seed 1 --count 10 --json --threads 2 {options}"))?;
        row(format!("10 puzzles with {options}"), format!("{} ({} of CPU)", time(usage.wall), time(usage.cpu)), "");
    }
    Ok(())
}

/// The property in the report of a rule made or broken.
fn property(report: &str) -> Option<&'static str> {
    let properties = ["YOU", "WIN", "KILL", "PUSH", "STOP", "MOVE", "SINK", "HOT", "MELT"];
    properties.into_iter().find(|&property| report.split(' ').nth(2) == Some(property))
}
