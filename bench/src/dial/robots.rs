//! Whether a robots level is more than a walk. The game's solver decides, not the maker's own search.

use gridwright_core::game::Thing;
use gridwright_core::{Level, Rules, SolveVerdict};
use gridwright_games::robots::{Robots, Tile};

use super::{best_after, count};
use crate::frame::Result;

pub(super) fn rows(levels: &[Level]) -> Result<()> {
    let fewest = |level: &Level| best_after(level, |_| {}).map(|best| best.moves.len());
    count("robots: won in no more moves than the straight line from some robot", levels, "under 5%", |level| {
        let (world, moves) = (typed(level)?, fewest(level)? as i32);
        let start = world.start();
        let goal = world.size().cells().find(|&at| world.tile(&start, at) == Tile::Destination).ok_or("no goal")?;
        Ok(world.robots(&start).any(|it| (it.at.x - goal.x).pow(2) + (it.at.y - goal.y).pow(2) >= moves.pow(2)))
    })?;
    count("robots: the period has at most one iteration to spare", levels, "all", |level| {
        Ok(typed(level)?.period() as usize <= fewest(level)? + 1)
    })?;
    let without =
        |level: &Level, is_gone: fn(&Thing) -> bool| best_after(level, |draft| draft.things.retain(|it| !is_gone(it)));
    count("robots: won sooner without the holes", levels, "all", |level| {
        Ok((1..fewest(level)?).contains(&without(level, |thing| thing.kind == "hole")?.moves.len()))
    })?;
    count("robots: unsolvable without the life savers", levels, "all", |level| {
        Ok(without(level, |thing| thing.kind == "life-saver")?.verdict == SolveVerdict::Unsolvable)
    })?;
    count("robots: unsolvable without the teammates", levels, "all", |level| {
        let is_teammate = |thing: &Thing| thing.kind == "robot" && thing.properties.text("name") != Some("a");
        Ok(without(level, is_teammate)?.verdict == SolveVerdict::Unsolvable)
    })
}

fn typed(level: &Level) -> Result<&Robots> {
    Ok(level.as_game().ok_or("not robots")?)
}
