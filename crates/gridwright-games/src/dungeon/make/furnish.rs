//! The start, the exit and the keys, placed by real walking distances.

use super::breach::Breach;
use super::order::{Miss, Style};
use super::plot::{Plot, Steps};
use super::scheme::{Gate, Scheme};
use crate::games::dungeon::Tile;
use crate::grid::Pos;

pub(super) struct Furniture {
    pub(super) start: usize,
    pub(super) exit: usize,
    pub(super) keys: Vec<Key>,
    pub(super) ledges: Vec<Breach>,
    pub(super) from_start: Steps,
    pub(super) to_exit: Steps,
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
        plot: &Plot,
        scheme: &Scheme,
        start: usize,
        doors: Vec<usize>,
        style: &Style,
    ) -> Result<Self, Miss> {
        let mut zones = vec![Vec::new(); scheme.zones()];
        for cell in (0..plot.cells.len()).filter(|&cell| plot.is_floor(cell)) {
            zones[usize::from(plot.cells[cell])].push(cell as u32);
        }
        let cells_of = |zone: u8| zones[usize::from(zone)].iter().map(|&cell| cell as usize);
        let from_start = Steps::from(plot, &[start])?;
        // No floor lies behind the farthest cell, so the exit, which cannot be walked through, cuts nothing off.
        let exit = cells_of(scheme.last_zone()).max_by_key(|&cell| from_start.to(cell));
        let exit = exit.filter(|&exit| exit != start).ok_or(Miss::Zones)?;
        let stops: Vec<u32> =
            doors[..scheme.main_gates].iter().chain([&exit]).map(|&cell| from_start.to(cell)).collect();
        if !is_well_spread(&stops, style) {
            return Err(Miss::Spread);
        }
        let mut trodden = from_start.way_back(plot, exit);
        trodden.push(start);
        let mut aside = Steps::from(plot, &trodden)?;
        let to_exit = Steps::from(plot, &[exit])?;
        let mut furniture = Self { start, exit, keys: Vec::new(), ledges: Vec::new(), from_start, to_exit };

        // The vaults come first, so that the other keys also keep clear of the ways to them.
        let mut gates: Vec<_> = scheme.gates.iter().copied().zip(doors).collect();
        gates.sort_by_key(|(gate, _)| !scheme.is_vault(gate.key_zone));
        for (gate, door) in gates {
            let remote = |&cell: &usize| aside.to(cell).min(furniture.detour(cell) / 2) >= style.key_depth;
            let merit =
                |&cell: &usize| aside.to(cell) + furniture.detour(cell) / 2 + plot.solid_ring(cell).count_ones();
            let cell = cells_of(gate.key_zone).filter(remote).max_by_key(merit).ok_or(Miss::Keys)?;
            aside.lower(plot, &aside.way_back(plot, cell), 0)?;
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

    pub(super) fn entities(&self, plot: &Plot) -> Vec<(Pos, Tile)> {
        let ends = [(self.start, Tile::Start), (self.exit, Tile::Exit)];
        let ledges = self.ledges.iter().map(|ledge| (ledge.middle(), Tile::Ledge(ledge.way)));
        let locks = self.keys.iter().flat_map(|key| [(key.cell, key.gate.key()), (key.door, key.gate.door())]);
        let all = ends.into_iter().chain(locks).chain(ledges);
        all.map(|(cell, tile)| (plot.pos(cell), tile)).collect()
    }
}

/// Whether no stretch of the direct way is much shorter or longer than its share. `stops` are distances from the start.
fn is_well_spread(stops: &[u32], style: &Style) -> bool {
    let (whole, count) = (stops[stops.len() - 1], stops.len() as u32);
    // Among many stretches, some are bound to be odd.
    let latitude = 3 + style.ease + count / 6;
    std::iter::once(&0).chain(stops).zip(stops).all(|(from, to)| {
        let scaled = (to - from) * count;
        scaled * latitude >= whole && scaled * 2 <= whole * (latitude + 1)
    })
}
