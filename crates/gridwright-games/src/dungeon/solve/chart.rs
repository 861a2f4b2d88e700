//! The map as a directed graph without distances.

use std::ops::Range;

use crate::games::dungeon::{Dungeon, Tile};
use crate::grid::{Direction, Pos};
use crate::search::Meter;

const UNCHARTED: u32 = u32::MAX;
/// An upper bound on what a node and its edges take.
const NODE_BYTES: usize = 160;

/// A node is a region of bare floor, one entity, or all the ledges that land on one node: cells with the same futures.
pub(super) struct Chart<'a> {
    pub(super) dungeon: &'a Dungeon,
    node_of: Vec<u32>,
    pub(super) nodes: Vec<Node>,
}

pub(super) struct Node {
    /// One of its cells.
    pub(super) at: Pos,
    pub(super) tile: Tile,
    /// Where a step can lead, if doors allow.
    pub(super) onward: Vec<u32>,
    pub(super) backward: Vec<u32>,
}

impl<'a> Chart<'a> {
    /// Gives `None` if it does not fit in the budget.
    pub(super) fn new(dungeon: &'a Dungeon, meter: &Meter) -> Option<Self> {
        let area = dungeon.size().area() as usize;
        if !meter.affords(0, area * size_of::<u32>() + dungeon.entities().len() * NODE_BYTES) {
            return None;
        }
        let mut chart = Self { dungeon, node_of: vec![UNCHARTED; area], nodes: Vec::new() };
        for (at, tile) in dungeon.entities() {
            if !matches!(tile, Tile::Ledge(_)) {
                chart.node_of[dungeon.size().index(at)] = chart.add_node(at, tile);
            }
            for beside in Direction::CARDINAL.map(|way| at.step(way)) {
                if dungeon.tile(beside) == Tile::Floor && chart.node(beside) == UNCHARTED {
                    chart.add_region(beside);
                }
            }
        }
        chart.add_ledges();
        chart.add_edges();
        Some(chart)
    }

    /// The node of a cell that the player can stand on.
    pub(super) fn node(&self, at: Pos) -> u32 {
        self.node_of[self.dungeon.size().index(at)]
    }

    pub(super) fn bytes(&self) -> usize {
        self.node_of.len() * size_of::<u32>() + self.nodes.len() * NODE_BYTES
    }

    /// For each node, whether `edges` lead to it from `start` through nodes that `admits` allows.
    pub(super) fn flood(
        &self,
        start: u32,
        edges: impl Fn(&Node) -> &[u32],
        admits: impl Fn(u32, &Node) -> bool,
    ) -> Vec<bool> {
        let (mut reached, mut pending) = (vec![false; self.nodes.len()], vec![start]);
        reached[start as usize] = true;
        while let Some(node) = pending.pop() {
            for &next in edges(&self.nodes[node as usize]) {
                if !reached[next as usize] && admits(next, &self.nodes[next as usize]) {
                    reached[next as usize] = true;
                    pending.push(next);
                }
            }
        }
        reached
    }

    /// For each node, whether it could be reached from a cell if every door were open.
    pub(super) fn ahead_of(&self, at: Pos) -> Vec<bool> {
        self.flood(self.node(at), |node| &node.onward, |_, _| true)
    }

    pub(super) fn among<'s>(&'s self, chosen: &'s [bool]) -> impl Iterator<Item = &'s Node> {
        self.nodes.iter().zip(chosen).filter(|(_, chosen)| **chosen).map(|(node, _)| node)
    }

    fn add_node(&mut self, at: Pos, tile: Tile) -> u32 {
        self.nodes.push(Node { at, tile, onward: Vec::new(), backward: Vec::new() });
        self.nodes.len() as u32 - 1
    }

    /// A scanline fill.
    fn add_region(&mut self, seed: Pos) {
        let (region, size, tiles) = (self.add_node(seed, Tile::Floor), self.dungeon.size(), &self.dungeon.tiles);
        let width = size.width as usize;
        let mut pending: Vec<Range<usize>> = Vec::new();
        pending.push(size.index(seed)..size.index(seed) + 1);
        while let Some(Range { start: mut cell, end }) = pending.pop() {
            let row = cell - cell % width;
            while cell < end {
                if self.node_of[cell] == UNCHARTED && matches!(tiles[cell], Tile::Floor) {
                    let is_floor = |tile: &&Tile| matches!(tile, Tile::Floor);
                    let first = cell - tiles[row..cell].iter().rev().take_while(is_floor).count();
                    cell += tiles[cell..row + width].iter().take_while(is_floor).count();
                    self.node_of[first..cell].fill(region);
                    pending.extend((row > 0).then(|| first - width..cell - width));
                    pending.extend((row + width < tiles.len()).then(|| first + width..cell + width));
                }
                cell += 1;
            }
        }
    }

    fn add_ledges(&mut self) {
        let dungeon = self.dungeon;
        // The ledge node that lands on each other node; the last entry is for ledges that land nowhere.
        let mut landing_on = vec![UNCHARTED; self.nodes.len() + 1];
        for (first, tile) in dungeon.entities() {
            let Tile::Ledge(way) = tile else { continue };
            if dungeon.tile(first.step(way.opposite())) == tile {
                continue;
            }
            let line = std::iter::successors(Some(first), |at| Some(at.step(way)));
            let flight: Vec<Pos> = line.take_while(|&at| dungeon.tile(at) == tile).collect();
            let foot = flight[flight.len() - 1].step(way);
            let landing = match dungeon.tile(foot) {
                Tile::Wall | Tile::Ledge(_) => landing_on.len() - 1,
                _ => self.node(foot) as usize,
            };
            if landing_on[landing] == UNCHARTED {
                landing_on[landing] = self.add_node(first, tile);
            }
            flight.into_iter().for_each(|at| self.node_of[dungeon.size().index(at)] = landing_on[landing]);
        }
    }

    fn add_edges(&mut self) {
        let dungeon = self.dungeon;
        let mut edges = Vec::new();
        for (at, _) in dungeon.entities() {
            for way in Direction::CARDINAL {
                for (from, to) in [(at, at.step(way)), (at.step(way.opposite()), at)] {
                    let allows = |tile: Tile| tile != Tile::Wall && tile.lets_go(way);
                    if allows(dungeon.tile(from)) && allows(dungeon.tile(to)) && dungeon.tile(from) != Tile::Exit {
                        edges.push((self.node(from), self.node(to)));
                    }
                }
            }
        }
        edges.sort_unstable();
        edges.dedup();
        for (from, to) in edges.into_iter().filter(|(from, to)| from != to) {
            self.nodes[from as usize].onward.push(to);
            self.nodes[to as usize].backward.push(from);
        }
    }
}
