//! Whether a words puzzle needs its stated idea. The game's solver decides, not the maker's own search.

use std::collections::BTreeSet;

use gridwright_core::{Budget, Control, Level};

use super::count;
use crate::frame::{Bench, Result, row, time};

const FURTHER_WORDS: [&str; 9] = ["AND", "NOT", "HAS", "TEXT", "OPEN", "FLOAT", "WEAK", "PULL", "TELE"];

pub(super) fn rows(bench: &Bench, levels: &[Level]) -> Result<()> {
    let usage = bench.gridwright(&format!("make words --difficulty 5 --seed 1 --count {} --json", levels.len()))?;
    row(format!("words: CPU time for {}", levels.len()), time(usage.cpu), "under 120 s");
    count("words: the idea has two or more changes, one with a further word", levels, "all", |level| {
        let idea = idea(level)?;
        Ok(idea.contains(',') && idea.split([' ', ',']).any(|word| FURTHER_WORDS.contains(&word)))
    })?;
    count("words: proved not winnable without any part of the idea", levels, "all", |level| {
        Ok(level.check(&Budget::default(), &Control::new()).idea.is_some_and(|idea| idea.needed))
    })?;
    row("words: different ideas", levels.iter().map(idea).collect::<Result<BTreeSet<_>>>()?.len(), "");
    Ok(())
}

fn idea(level: &Level) -> Result<String> {
    Ok(level.draft().properties.text("idea").ok_or("no idea is stated")?.to_owned())
}
