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
/// Two 10x10 boards with most of the further words in force, and the names of those.
const FURTHER_WORDS: [(&str, &str); 2] =
    [("AND, HAS, TEXT, OPEN, SHUT, FLOAT and WEAK", LOCKS), ("AND, NOT, PULL, SHIFT, TELE and LEFT", BELTS)];
const LOCKS: &str = "
    BABA IS   YOU   .    FLAG  IS   WIN  .    .    flag
    KEY  IS   OPEN  AND  PUSH  .    .    .    .    .
    .    .    .     .    .     .    key  .    NOT  .
    .    baba .     box  .     .    .    .    .    .
    .    .    key   .    FLOAT .    .    box  .    .
    wall wall wall  wall door  wall wall door wall wall
    .    .    .     .    .     .    .    .    .    .
    BOX  IS   WEAK  AND  PUSH  .    BOX  HAS  KEY  .
    TEXT IS   FLOAT .    .     .    .    .    .    .
    DOOR IS   SHUT  AND  STOP  .    .    WALL IS   STOP
";
const BELTS: &str = "
    BABA IS   YOU   .      FLAG   IS     WIN        .    .    flag
    BELT IS   SHIFT .      .      .      LOVE       IS   TELE .
    .    .    love  .      .      .      .          .    love .
    .    baba .     belt   belt   belt   belt:s     .    .    .
    .    rock .     belt:n .      .      belt:s     .    keke .
    .    rock .     belt:n belt:w belt:w belt:w+box .    .    .
    .    .    .     .      .      .      .          UP   .    .
    .    love .     ROCK   IS     PULL   .          .    .    .
    .    .    .     .      .      .      .          .    .    .
    KEKE IS   MOVE  AND    LEFT   .      NOT        BABA IS   HOT
";

pub(crate) fn run(bench: &Bench) -> Result<()> {
    memory(bench)?;
    further_words()?;
    let Some(set) = data_file("keke/levels.json") else {
        row("Words: the competition's levels", "skipped, as GRIDWRIGHT_DATA has no keke/levels.json", "");
        return Ok(());
    };
    speed(&set)?;
    competition(bench, &set, 10, [91, 88])?;
    competition(bench, &set, 1, [90, 83])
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

fn further_words() -> Result<()> {
    for (words, map) in FURTHER_WORDS {
        let (level, start) = (Level::from_map("words", map)?, Instant::now());
        let turns = EngineStats::of_random_play(level.as_game().ok_or("not words")?, 100_000).turns;
        let rate = format!("{:.1} million", turns as f64 / start.elapsed().as_secs_f64() / 1e6);
        row(
            format!("Words steps a second on one core, in random play on 10x10 with {words}"),
            rate,
            "at least 2 million",
        );
    }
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

/// `wanted` has the levels to decide and to prove in so many seconds each.
fn competition(bench: &Bench, set: &Path, seconds: u32, wanted: [usize; 2]) -> Result<()> {
    let mut command = bench.command(&format!("solve --time {seconds} --json"));
    command.arg(set);
    let usage = bench.measure(command, &[0, 1, 3])?;
    let lines: Vec<serde_json::Value> =
        usage.stdout.lines().map(serde_json::from_str).collect::<serde_json::Result<_>>()?;
    let decided = lines.iter().filter(|line| line["verdict"] != "unknown").count();
    let proved = lines.iter().filter(|line| line["optimal"] == true || line["verdict"] == "unsolvable").count();
    let of_all = |count: usize| format!("{count} of {}", lines.len());
    let [to_decide, to_prove] = wanted.map(|count| format!("at least {count} of 92"));
    row(format!("Competition levels decided by `solve --time {seconds}`"), of_all(decided), to_decide);
    row("Of those, proved shortest or unsolvable", of_all(proved), to_prove);
    row("Time for them all", time(usage.wall), "");
    Ok(())
}
