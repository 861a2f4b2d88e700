//! The makers, which leave the terrain as it is. Edition 1 is here: a home and random items.
//!
//! **Frozen for edition 1:** this file. A layout is passed over only when it is proved that its best solution is too
//! short, so a better solver can turn an error into a level, but never one level into another.

mod edition2;
mod loads;

use std::sync::Arc;

use super::level::{MAX_AMOUNT, MAX_ITEMS, MAX_STEPS};
use super::{Collect, Item, Move, solve};
use gridwright_core::error::{Error, Result};
use gridwright_core::game::{Furnished, Make, Site, TerrainUse};
use gridwright_core::grid::{Pos, Random, Size, largest_region};
use gridwright_core::options::{DIFFICULTY, OptionSpec};
use gridwright_core::terrain::Terrain;

const MAX_EACH: i64 = MAX_AMOUNT / MAX_ITEMS;
/// How many layouts are tried to reach `min-moves`, on small terrain.
const MAX_TRIES: u64 = 300;
/// Larger terrain gets fewer tries, so that all of them together cover about this many positions.
const POSITIONS_TRIED: u64 = 2_000_000;

const ITEMS: OptionSpec =
    OptionSpec::integer("items", 0, MAX_ITEMS, "How many items there are; by default, one on each node")
        .usually_up_to(60);
const ITEM_WEIGHT: OptionSpec = OptionSpec::integer("item-weight", 1, MAX_EACH, "Each item weighs from 1 to this")
    .defaulting_to(10)
    .usually_up_to(50);
const ITEM_VALUE: OptionSpec = OptionSpec::integer("item-value", 1, MAX_EACH, "Each item is worth from 1 to this")
    .defaulting_to(10)
    .usually_up_to(50);
const WEIGHT_LIMIT: OptionSpec =
    OptionSpec::integer("max-weight", 1, MAX_AMOUNT, "The most weight that can be carried")
        .defaulting_to(15)
        .usually_up_to(100);
const ITEM_LIMIT: OptionSpec = OptionSpec::integer("max-items", 1, MAX_ITEMS, "The most items that can be carried")
    .defaulting_to(5)
    .usually_up_to(20);
const STEP_LIMIT: OptionSpec =
    OptionSpec::integer("max-steps", 0, MAX_STEPS, "The most steps along edges; by default, no limit")
        .usually_up_to(100);

impl Make for Collect {
    const NEWEST_EDITION: u32 = 2;
    const OPTIONS: &'static [OptionSpec] =
        &[DIFFICULTY, ITEMS, ITEM_WEIGHT, ITEM_VALUE, WEIGHT_LIMIT, ITEM_LIMIT, STEP_LIMIT];
    const TERRAINS: &'static [TerrainUse] = &[
        TerrainUse::new("grow", Size::new(6, 5))
            .with_flags(&["diagonals"])
            .with_dial_sizes(Size::new(4, 3), Size::new(8, 6)),
        TerrainUse::new("cave", Size::new(30, 20)).with_dial_sizes(Size::new(10, 8), Size::new(16, 12)),
        TerrainUse::new("halls", Size::new(30, 20)).with_dial_sizes(Size::new(14, 10), Size::new(20, 14)),
    ];
    const MAX_SIZE: Size = Size::new(1000, 1000);

    fn make(site: &Site) -> Result<Furnished<Self, Move>> {
        if site.edition == 2 {
            return edition2::make(site);
        }
        let wanted = site.min_moves.unwrap_or(0);
        check_min_moves(site, wanted)?;
        let (tries, mut longest) = ((POSITIONS_TRIED / site.size.area()).clamp(5, MAX_TRIES) as u32, None);
        for attempt in 0..tries {
            let Some(level) = furnish(site, attempt)? else { continue };
            let (solution, optimal) = solve::for_maker(&level, site.control)?;
            if wanted <= if optimal { solution.len() } else { fewest_moves(&level, &solution) } {
                return Ok(Furnished::new(level, solution, optimal));
            }
            // Going on to another layout would let a better solver change what this recipe makes.
            if !optimal {
                return Err(Error::no_level(format!(
                    "the load is too large to prove that it needs {wanted} moves; \
                     lower option `min-moves` or option `max-items`"
                )));
            }
            longest = longest.max(Some(solution.len()));
        }
        Err(longest.map_or_else(
            || Error::input(format!("the {} terrain has no floor to put a home on", site.size)),
            |longest| {
                Error::no_level(format!(
                    "no level in {tries} tries needed {wanted} moves, and the longest needed {longest}; \
                     lower option `min-moves`, or raise option `size`"
                ))
            },
        ))
    }
}

fn check_min_moves(site: &Site, wanted: usize) -> Result<()> {
    let picks = site.settings.count(&ITEM_LIMIT).min(site.settings.integer(&ITEMS).unwrap_or(MAX_ITEMS) as usize);
    // No best walk uses an edge more than twice, or more edges than a tree has.
    let tour = if picks == 0 { 0 } else { 2 * (site.size.area() as usize - 1) };
    let max = site.settings.integer(&STEP_LIMIT).map_or(tour, |steps| tour.min(steps as usize)) + picks + 1;
    if wanted > max {
        return Err(Error::input(format!(
            "option `min-moves` must be at most {max} with this option `size`, option `max-items` and \
             option `max-steps`, not {wanted}"
        )));
    }
    Ok(())
}

/// A bound on the moves of any solution that scores as much as this one: its picks, a step to each of their nodes,
/// and `done`.
fn fewest_moves(level: &Collect, solution: &[Move]) -> usize {
    let value = |mv: &Move| if let Move::Pick(index) = *mv { level.items[index].value } else { 0 };
    let top_value = level.items.iter().map(|item| item.value).max().unwrap_or(1);
    let picks = solution.iter().map(value).sum::<u64>().div_ceil(top_value) as usize;
    let max_per_node = level.items.chunk_by(|a, b| a.at == b.at).map(<[_]>::len).max().unwrap_or(1);
    picks + picks.div_ceil(max_per_node).saturating_sub(1) + 1
}

/// `None` if the terrain has no floor.
fn furnish(site: &Site, attempt: u32) -> Result<Option<Collect>> {
    let (map, _) = site.terrain(attempt)?.into_links().cropped();
    let mut nodes = largest_region(&map);
    let Some(&home) = site.random("home", attempt).pick(&nodes) else { return Ok(None) };
    let settings = site.settings;
    let count = settings.integer(&ITEMS).map_or(nodes.len(), |count| count as usize);
    site.random("places", attempt).shuffle(&mut nodes);
    let mut places: Vec<Pos> = nodes.iter().copied().cycle().take(count).collect();
    places.sort();
    let (mut weights, mut values) = (site.random("weights", attempt), site.random("values", attempt));
    let [max_weight, max_value] = [&ITEM_WEIGHT, &ITEM_VALUE].map(|spec| settings.integer(spec).unwrap_or(1) as u64);
    let item = |at| Item { at, weight: draw(&mut weights, max_weight), value: draw(&mut values, max_value) };
    Ok(Some(Collect {
        items: places.into_iter().map(item).collect(),
        ground: Arc::new(Terrain::Links(map)),
        home,
        max_weight: settings.integer(&WEIGHT_LIMIT).unwrap_or(0) as u64,
        max_items: settings.count(&ITEM_LIMIT),
        max_steps: settings.integer(&STEP_LIMIT).map(|steps| steps as u32),
    }))
}

/// A number from 1 to `max`.
fn draw(random: &mut Random, max: u64) -> u64 {
    1 + ((u128::from(random.next_u64()) * u128::from(max)) >> 64) as u64
}
