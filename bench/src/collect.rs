//! Collect: proofs for twenty items, and exact scores for many items and for large weights.

use std::time::Duration;

use serde_json::Value;

use crate::frame::{Bench, Result, row, time};

const SEEDS: usize = 10;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let giant = "--item-weight 1000000000000 --item-value 1000000000000";
    for limits in [
        "",
        "--max-steps 100",
        "--max-items 10 --max-weight 50 --max-steps 150",
        "--max-items 20 --max-weight 200",
        "--max-items 20 --max-weight 200 --max-steps 200",
    ] {
        solving(bench, &format!("--size 40x40 --items 20 {limits}"), "all proved, under 1 s")?;
    }
    for limits in [
        "",
        "--max-items 50 --max-weight 200",
        "--max-items 800 --max-weight 3000",
        &format!("{giant} --max-weight 1500000000000"),
        &format!("{giant} --max-items 400 --max-weight 90000000000000"),
    ] {
        solving(bench, &format!("--size 40x40 --nodes 1600 {limits}"), "exact score, under 1 s")?;
    }
    solving(bench, "--size 40x40 --nodes 1600 --max-steps 30", "")
}

/// Makes levels, and times `solve` on each, with the start of the process and the reading of the file.
fn solving(bench: &Bench, options: &str, wanted: &str) -> Result<()> {
    bench.gridwright(&format!("make collect {options} --seed 0 --count {SEEDS} -o collect/"))?;
    let (mut slowest, mut peak_mib, mut proved) = (Duration::ZERO, 0.0_f64, 0);
    for seed in 0..SEEDS {
        let usage = bench.gridwright(&format!("solve collect/collect-{seed}.toml --json --threads 1"))?;
        proved += usize::from(serde_json::from_str::<Value>(&usage.stdout)?["optimal"] == true);
        (slowest, peak_mib) = (slowest.max(usage.wall), peak_mib.max(usage.peak_mib));
    }
    let measured = format!("slowest {}, {peak_mib:.0} MiB; {proved} of {SEEDS} routes proved shortest", time(slowest));
    row(format!("`solve` on `make collect {}`", options.trim_end()), measured, wanted);
    Ok(())
}
