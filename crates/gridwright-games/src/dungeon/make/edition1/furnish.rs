//! The start, the exit and the keys, placed by real walking distances.

use super::breach::Breach;
use super::request::{Failure, Style};
use super::scheme::{Gate, Scheme};
use super::zone_grid::{Distances, ZoneGrid};
use crate::dungeon::Tile;
use gridwright_core::grid::Pos;

pub(super) struct Furniture {
    pub(super) start: usize,
    pub(super) exit: usize,
    pub(super) keys: Vec<Key>,
    pub(super) ledges: Vec<Breach>,
    pub(super) from_start: Distances,
    pub(super) to_exit: Distances,
}

/// A key, and the door that it is meant for.
pub(super) struct Key {
    pub(super) cell: usize,
    pub(super) door: usize,
    gate: Gate,
}

impl Furniture {
    /// `doors` has a cell for each gate.
    pub(super) fn place(
        grid: &ZoneGrid,
        scheme: &Scheme,
        start: usize,
        doors: Vec<usize>,
        style: &Style,
    ) -> Result<Self, Failure> {
        let mut zones = vec![Vec::new(); scheme.zones()];
        for cell in (0..grid.cells.len()).filter(|&cell| grid.is_floor(cell)) {
            zones[usize::from(grid.cells[cell])].push(cell as u32);
        }
        let cells_of = |zone: u8| zones[usize::from(zone)].iter().map(|&cell| cell as usize);
        let from_start = Distances::from(grid, &[start])?;
        // No floor lies behind the farthest cell, so the exit, which cannot be walked through, cuts nothing off.
        let exit = cells_of(scheme.last_zone()).max_by_key(|&cell| from_start.to(cell));
        let exit = exit.filter(|&exit| exit != start).ok_or(Failure::Zones)?;
        let stops: Vec<u32> =
            doors[..scheme.main_gates].iter().chain([&exit]).map(|&cell| from_start.to(cell)).collect();
        if !is_well_spread(&stops, style) {
            return Err(Failure::Spread);
        }
        let mut on_route = from_start.path_back(grid, exit);
        on_route.push(start);
        let mut aside = Distances::from(grid, &on_route)?;
        let to_exit = Distances::from(grid, &[exit])?;
        let mut furniture = Self { start, exit, keys: Vec::new(), ledges: Vec::new(), from_start, to_exit };

        // The vaults come first, so that the other keys also keep clear of the ways to them.
        let mut gates: Vec<_> = scheme.gates.iter().copied().zip(doors).collect();
        gates.sort_by_key(|(gate, _)| !scheme.is_vault(gate.key_zone));
        for (gate, door) in gates {
            let remote = |&cell: &usize| aside.to(cell).min(furniture.detour(cell) / 2) >= style.key_depth;
            let score =
                |&cell: &usize| aside.to(cell) + furniture.detour(cell) / 2 + grid.solid_ring(cell).count_ones();
            let cell = cells_of(gate.key_zone).filter(remote).max_by_key(score).ok_or(Failure::Keys)?;
            aside.lower(grid, &aside.path_back(grid, cell), 0)?;
            furniture.keys.push(Key { cell, door, gate });
        }
        Ok(furniture)
    }

    /// The steps from the start to the exit, with every door open.
    pub(super) fn direct(&self) -> u32 {
        self.from_start.to(self.exit)
    }

    /// How many steps longer the way to the exit is through this cell.
    pub(super) fn detour(&self, cell: usize) -> u32 {
        (self.from_start.to(cell) + self.to_exit.to(cell)).saturating_sub(self.direct())
    }

    pub(super) fn entities(&self, grid: &ZoneGrid) -> Vec<(Pos, Tile)> {
        let ends = [(self.start, Tile::Start), (self.exit, Tile::Exit)];
        let ledges = self.ledges.iter().map(|ledge| (ledge.middle(), Tile::Ledge(ledge.way)));
        let locks = self.keys.iter().flat_map(|key| [(key.cell, key.gate.key()), (key.door, key.gate.door())]);
        let all = ends.into_iter().chain(locks).chain(ledges);
        all.map(|(cell, tile)| (grid.pos(cell), tile)).collect()
    }
}

/// Whether no stretch of the direct way is much shorter or longer than its share. `stops` are distances from the start.
fn is_well_spread(stops: &[u32], style: &Style) -> bool {
    let (whole, count) = (stops[stops.len() - 1], stops.len() as u32);
    // Among many stretches, some are bound to be odd.
    let tolerance = 3 + style.ease + count / 6;
    std::iter::once(&0).chain(stops).zip(stops).all(|(from, to)| {
        let scaled = (to - from) * count;
        scaled * tolerance >= whole && scaled * 2 <= whole * (tolerance + 1)
    })
}
