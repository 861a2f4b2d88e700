//! Proved dungeons beside rot-js's bare caves, and the check of a very large one.

use crate::frame::{Bench, Result, Usage, row, time};
use crate::peers;

const LEVELS: u32 = 500;
const RUNS: usize = 3;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    large_map(bench)?;
    batches(bench)
}

fn large_map(bench: &Bench) -> Result<()> {
    let cost = |usage: &Usage| format!("{}, {:.0} MiB", time(usage.wall), usage.peak_mib);
    let made = bench.gridwright("make dungeon --size 2000x2000 --seed 1 -o large.toml")?;
    row("`make dungeon`, 2000x2000", cost(&made), "");
    let checked = cheapest(|| bench.gridwright("check large.toml --json"))?;
    row("`check` on that dungeon", cost(&checked), "under 2 s and 500 MiB");
    Ok(())
}

fn batches(bench: &Bench) -> Result<()> {
    let make = |flags: &str| bench.gridwright(&format!("make dungeon --seed 1 --count {LEVELS} {flags} -o levels/"));
    let theirs = cheapest(|| {
        let mut command = peers::node("rot_dungeon_caves.js")?;
        command.arg(LEVELS.to_string());
        bench.measure(command, &[0])
    })?;
    row(format!("rot-js: {LEVELS} bare connected caves, 80x50"), format!("{} CPU", time(theirs.cpu)), "");
    for (flags, wanted) in
        [("--difficulty 5", "at most half of rot-js's"), ("--edition 1", "at most a third of rot-js's")]
    {
        let ours = cheapest(|| make(&format!("{flags} --terrain cave --size 80x50 --threads 1")))?;
        let share = ours.cpu.as_secs_f64() / theirs.cpu.as_secs_f64();
        let measured = format!("{} CPU, {share:.2} of rot-js's", time(ours.cpu));
        row(format!("{LEVELS} proved cave dungeons, 80x50, `{flags}`, as TOML on one thread"), measured, wanted);
        for terrain in ["halls", "grow"] {
            let usage = make(&format!("{flags} --terrain {terrain} --threads 1"))?;
            row(format!("The same on {terrain}"), format!("{} CPU", time(usage.cpu)), "");
        }
    }
    row("The same caves at difficulty 10", format!("{} CPU", time(make("--difficulty 10 --threads 1")?.cpu)), "");
    let world = bench.gridwright("make dungeon --difficulty 10 --floors 16 --seed 1 -o world.toml")?;
    row("A world of 16 floors at difficulty 10", time(world.wall), "");
    let pictured = make("--difficulty 5 --as toml,png")?;
    row(format!("{LEVELS} cave dungeons at difficulty 5 as TOML and PNG, on all cores"), time(pictured.wall), "");
    Ok(())
}

/// The run that took the least CPU time.
fn cheapest(mut run: impl FnMut() -> Result<Usage>) -> Result<Usage> {
    let runs = (0..RUNS).map(|_| run()).collect::<Result<Vec<_>>>()?;
    Ok(runs.into_iter().min_by_key(|usage| usage.cpu).expect("there is at least one run"))
}
