//! Dungeons with things of their own: a large world, Sokoban levels, and levels with many like choices.

mod choices;
mod world;

use std::time::Duration;

use crate::frame::{Bench, Result, data_file, row, time};

const SEEDS: i64 = 10;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let worlds = (0..SEEDS).map(world::level);
    checking(bench, "a world of 8 floors of 100x100", worlds, "sound", "under 2 s, 200 MiB")?;
    for size in [12, 24] {
        let work = format!("{size} small keys, and as many empty closets beside the door to the exit");
        checking(bench, &work, (0..SEEDS).map(|seed| choices::closets(size, seed)), "softlock", "under 1 s")?;
    }
    for size in [24, 48] {
        let work = format!("{size} closets that each give their key back");
        checking(bench, &work, [choices::refunds(size)], "sound", "under 1 s")?;
    }
    for size in [18, 36] {
        let work = format!("an adventure with {size} things to gather and a way that shuts");
        checking(bench, &work, (0..SEEDS).map(|seed| choices::pickups(size, seed)), "sound", "under 1 s")?;
    }
    boxoban(bench)
}

/// Times `check` on each level, with the start of the process and the reading of the file.
fn checking(
    bench: &Bench,
    work: &str,
    levels: impl IntoIterator<Item = String>,
    verdict: &str,
    wanted: &str,
) -> Result<()> {
    let (mut slowest, mut peak_mib, mut count, mut proved) = (Duration::ZERO, 0.0_f64, 0, 0);
    for level in levels {
        std::fs::write(bench.path("things.toml"), level)?;
        let usage = bench.measure(bench.command("check things.toml --threads 1 --json"), &[0, 1, 3])?;
        let report: serde_json::Value = serde_json::from_str(&usage.stdout)?;
        if report["verdict"] != verdict {
            return Err(format!("{work}: expected {verdict}, not {}", usage.stdout).into());
        }
        (slowest, peak_mib) = (slowest.max(usage.wall), peak_mib.max(usage.peak_mib));
        (count, proved) = (count + 1, proved + usize::from(!report["shortest"].is_null()));
    }
    let measured = format!("slowest of {count} {}, {peak_mib:.0} MiB; {proved} proved shortest", time(slowest));
    row(format!("`check` on {work}"), measured, wanted);
    Ok(())
}

fn boxoban(bench: &Bench) -> Result<()> {
    let work = "`solve` on the 1000 Boxoban levels, on one core";
    let Some(path) = data_file("boxoban/unfiltered.txt") else {
        row(work, "skipped: GRIDWRIGHT_DATA has no boxoban/unfiltered.txt", "");
        return Ok(());
    };
    std::fs::create_dir_all(bench.path("boxoban"))?;
    for (number, level) in boxoban_levels(&std::fs::read_to_string(path)?) {
        std::fs::write(bench.path(&format!("boxoban/{number}.toml")), level)?;
    }
    let usage = bench.gridwright("solve boxoban --threads 1 --json")?;
    let proved = usage.stdout.matches("\"optimal\":true").count();
    row(work, format!("{}, {:.0} MiB; {proved} proved shortest", time(usage.wall), usage.peak_mib), "under 30 s");
    Ok(())
}

/// The number of each level of a Boxoban set, and its text as a dungeon.
pub(crate) fn boxoban_levels(set: &str) -> impl Iterator<Item = (&str, String)> {
    let head = "game = 'dungeon'\ngoal = 'covered >= 4'\nlegend = { O = { block = true }, P = { plate = 'covered' } }";
    set.split("; ").filter_map(|level| level.split_once('\n')).map(move |(number, map)| {
        let map = map.trim().replace('$', "O").replace('.', "P").replace(' ', ".");
        (number, format!("{head}\nmap = '''\n{map}\n'''\n"))
    })
}
