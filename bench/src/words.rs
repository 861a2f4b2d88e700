//! Words: the solver on the Keke AI Competition's levels, its engine's speed and its memory.

use std::path::Path;
use std::time::Instant;

use gridwright::Level;
use gridwright::formats::{ReadOptions, read_levels};
use gridwright_games::words::{EngineStats, Words};

use crate::frame::{Bench, Result, data_file, row, time};

const MEMORY_MIB: u32 = 128;
/// A 10x10 board whose proof outgrows any small budget.
const OPEN_FIELD: &str = "
    BABA IS   YOU  .    ROCK IS   PUSH .    .    flag
    .    .    .    rock .    .    .    .    WIN  .
    .    baba .    .    .    rock .    .    .    .
    .    .    .    .    .    .    .    rock .    .
    .    rock .    .    .    .    .    .    .    .
    wall wall wall wall rock wall wall wall wall wall
    .    .    rock .    .    .    .    rock .    .
    .    .    .    .    rock .    rock .    IS   .
    .    FLAG .    rock .    .    .    .    .    .
    .    .    .    .    .    .    .    WALL IS   STOP
";

pub(crate) fn run(bench: &Bench) -> Result<()> {
    memory(bench)?;
    let Some(set) = data_file("keke/levels.json") else {
        row("Words: the competition's levels", "skipped, as GRIDWRIGHT_DATA has no keke/levels.json", "");
        return Ok(());
    };
    speed(&set)?;
    competition(bench, &set)
}

fn memory(bench: &Bench) -> Result<()> {
    let level = Level::from_map("words", OPEN_FIELD)?;
    std::fs::write(bench.path("field.toml"), level.to_toml()?)?;
    let usage = bench.measure(bench.command(&format!("solve field.toml --memory {MEMORY_MIB} --json")), &[0, 3])?;
    if usage.stdout.contains(r#""optimal":true"#) {
        return Err("the proof fitted in the memory, so the limit was never tried".into());
    }
    let (peak, wanted) = (format!("{:.0} MiB", usage.peak_mib), format!("at most {MEMORY_MIB} MiB"));
    row(format!("Peak memory of a words search with --memory {MEMORY_MIB}"), peak, wanted);
    let words = level.as_game().ok_or("not words")?;
    // The table is emptiest just after it has grown, so several sizes are tried.
    let stats = (10..16).map(|size| EngineStats::of_proof(words, size * 25_000));
    let most = stats.map(|stats| stats.state_bytes.div_ceil(stats.states)).max().unwrap_or(0);
    row("Bytes for each expanded words state on 10x10, at worst", most, "at most 64");
    Ok(())
}

fn speed(set: &Path) -> Result<()> {
    let entries = read_levels(set, &ReadOptions::default())?;
    let levels: Vec<&Words> = entries.iter().filter_map(|entry| entry.level.as_ref().ok()?.as_game()).collect();
    let rates = |work: fn(&Words) -> EngineStats| {
        let start = Instant::now();
        let stats: Vec<EngineStats> = levels.iter().map(|level| work(level)).collect();
        let millions = |count: u64| format!("{:.1} million", count as f64 / start.elapsed().as_secs_f64() / 1e6);
        let turns = stats.iter().map(|stats| stats.turns).sum();
        (millions(turns), millions(turns + stats.iter().map(|stats| stats.walking_steps).sum::<u64>()))
    };
    let (turns, _) = rates(|level| EngineStats::of_random_play(level, 5000));
    row("Words steps a second on one core, in random play over the competition's levels", turns, "at least 5 million");
    let (turns, steps) = rates(|level| EngineStats::of_proof(level, 300_000));
    row("The same within a proof, with hashing, estimates and storage, and the steps of walks", steps, "");
    row("Of those, whole turns", turns, "");
    Ok(())
}

fn competition(bench: &Bench, set: &Path) -> Result<()> {
    let mut command = bench.command("solve --time 10 --json");
    command.arg(set);
    let usage = bench.measure(command, &[0, 1, 3])?;
    let lines: Vec<serde_json::Value> =
        usage.stdout.lines().map(serde_json::from_str).collect::<serde_json::Result<_>>()?;
    let decided = lines.iter().filter(|line| line["verdict"] != "unknown").count();
    let proved = lines.iter().filter(|line| line["optimal"] == true || line["verdict"] == "unsolvable").count();
    let of_all = |count: usize| format!("{count} of {}", lines.len());
    row("Competition levels decided by `solve --time 10`", of_all(decided), "at least 90 of 92");
    row("Of those, proved shortest or unsolvable", of_all(proved), "at least 85 of 92");
    row("Time for them all", time(usage.wall), "");
    Ok(())
}
