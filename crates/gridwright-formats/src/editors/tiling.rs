//! The tile of each cell, a row at a time.
//!
//! Tiles are numbered as Tiled numbers them: from 1, with 0 for none and the top bits for flips.

use std::io::{self, Write};

use gridwright_core::grid::Pos;
use gridwright_core::terrain::Terrain;

use super::export::Export;
use super::wang::OwnArt;
use crate::render::pixels::sheet::first_floor;
use crate::render::pixels::tiles::{WALL_TILE, floor_tile, is_enclosed, row_neighbours};

pub(super) const FLIPPED_ACROSS: u32 = 1 << 31;
pub(super) const FLIPPED_DOWN: u32 = 1 << 30;
pub(super) const FLIPPED_DIAGONALLY: u32 = 1 << 29;
/// All but the flips and the turn of a hexagonal tile.
pub(super) const ID_BITS: u32 = (1 << 28) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    /// It covers every cell.
    Floor,
    /// The walls, or the nodes with their links.
    Structure,
    /// One and the same tile on each wall cell.
    Collision,
}

impl Layer {
    /// Bottom first.
    pub(super) const BOTH: [Self; 2] = [Self::Floor, Self::Structure];

    pub(super) fn name(self, ground: &Terrain) -> &'static str {
        match (self, ground) {
            (Self::Floor, _) => "Floor",
            (Self::Collision, _) => "Collision",
            (Self::Structure, Terrain::Tiles(_)) => "Walls",
            (Self::Structure, Terrain::Links(_)) => "Links",
        }
    }
}

impl Export<'_> {
    pub(super) fn row(&self, ground: &Terrain, layer: Layer, y: u32) -> Vec<u32> {
        let cells = (0..ground.size().width as i32).map(|x| Pos::new(x, y as i32));
        let (look, floor) = (self.sheet.look, first_floor(self.sheet.look) + 1);
        match (ground, layer, &self.own) {
            (Terrain::Links(_), Layer::Floor, _) => cells.map(|_| floor).collect(),
            (_, Layer::Collision, own) => {
                let solid = own.as_ref().map_or(u32::from(WALL_TILE[255]) + 1, OwnArt::solid_tile);
                occupied_row(ground, y).into_iter().map(|is_wall| is_wall * solid).collect()
            }
            (Terrain::Links(map), Layer::Structure, _) => {
                cells.map(|at| if map.has_node(at) { u32::from(map.link_bits(at)) + 1 } else { 0 }).collect()
            }
            (Terrain::Tiles(walls), Layer::Floor, Some(own)) => {
                let cells = cells.zip(row_neighbours(walls, y, is_enclosed(look)));
                cells.map(|(at, around)| own.floor(at, walls.is_wall(at), around)).collect()
            }
            (Terrain::Tiles(walls), Layer::Floor, None) => {
                cells.map(|at| floor + u32::from(floor_tile(look, at)) * u32::from(!walls.is_wall(at))).collect()
            }
            (Terrain::Tiles(walls), Layer::Structure, own) => {
                let cells = cells.zip(row_neighbours(walls, y, is_enclosed(look)));
                let built_in =
                    |at, around| (u32::from(WALL_TILE[usize::from(around)]) + 1) * u32::from(walls.is_wall(at));
                match own {
                    Some(own) => cells.map(|(at, around)| own.wall(at, walls.is_wall(at), around)).collect(),
                    None => cells.map(|(at, around)| built_in(at, around)).collect(),
                }
            }
        }
    }

    /// How far right and down a layer is drawn, in pixels.
    pub(super) fn offset(&self, layer: Layer) -> (u64, u64) {
        let is_between_cells = layer == Layer::Structure && self.own.as_ref().is_some_and(|own| own.joins_at_corners());
        if is_between_cells { (self.cell().0 / 2, self.cell().1 / 2) } else { (0, 0) }
    }

    /// Writes rows of numbers with commas in them, and `between` between them.
    pub(super) fn write_rows(
        &self,
        out: &mut dyn Write,
        height: u32,
        between: &str,
        row: impl Fn(u32) -> Vec<u32>,
    ) -> io::Result<()> {
        let mut line = Vec::new();
        for y in 0..height {
            self.control.checkpoint()?;
            line.clear();
            line.extend_from_slice(if y > 0 { between.as_bytes() } else { b"" });
            for number in row(y) {
                push_number(&mut line, number.into());
                line.push(b',');
            }
            line.pop();
            out.write_all(&line)?;
        }
        Ok(())
    }
}

/// 1 for each wall or node of a row, and else 0.
pub(super) fn occupied_row(ground: &Terrain, y: u32) -> Vec<u32> {
    let cells = (0..ground.size().width as i32).map(|x| Pos::new(x, y as i32));
    match ground {
        Terrain::Tiles(walls) => cells.map(|at| walls.is_wall(at).into()).collect(),
        Terrain::Links(map) => cells.map(|at| map.has_node(at).into()).collect(),
    }
}

/// Several times as fast as `write!`, which matters at millions of cells.
#[inline]
pub(super) fn push_number(text: &mut Vec<u8>, number: u64) {
    match number {
        0..10 => text.push(b'0' + number as u8),
        10..100 => text.extend_from_slice(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10]),
        _ => {
            push_number(text, number / 100);
            text.extend_from_slice(&[b'0' + (number / 10 % 10) as u8, b'0' + (number % 10) as u8]);
        }
    }
}
