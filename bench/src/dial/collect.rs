//! Whether a collect level is more than sorting its items. The game's solver decides, not the maker's own table.

use gridwright_core::Level;
use gridwright_core::game::Thing;

use super::{best_after, count};
use crate::frame::Result;

pub(super) fn rows(levels: &[Level]) -> Result<()> {
    let best = |level: &Level| best_after(level, |_| {}).map(|best| best.score);
    count("collect: the best score is higher without the limit on steps", levels, "all", |level| {
        Ok(best_after(level, |draft| _ = draft.properties.remove("max_steps"))?.score > best(level)?)
    })?;
    count("collect: picking greedily by value for weight is best", levels, "under 10%", |level| {
        Ok(Some(greedy_score(level)?) == best(level)?)
    })
}

/// Takes each item in turn if the whole load can still be carried and brought home, by whatever route.
fn greedy_score(level: &Level) -> Result<u64> {
    let amount = |item: &Thing, key| item.properties.integer(key).unwrap_or(0) as u64;
    let (mut items, mut load): (Vec<_>, Vec<_>) = level.draft().things.into_iter().partition(|it| it.kind == "item");
    items.sort_by(|a, b| (amount(b, "value") * amount(a, "weight")).cmp(&(amount(a, "value") * amount(b, "weight"))));
    let mut score = 0;
    for item in items {
        let (more, with_it) = (score + amount(&item, "value"), [load.clone(), vec![item]].concat());
        if best_after(level, |draft| draft.things.clone_from(&with_it))?.score == Some(more) {
            (score, load) = (more, with_it);
        }
    }
    Ok(score)
}
