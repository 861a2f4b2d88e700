//! The map as a directed graph without distances.

use crate::dungeon::{Dungeon, Tile};
use foldhash::HashMap;
use gridwright_core::grid::{Direction, Flood, Pos, Regions};
use gridwright_core::search::Meter;
use gridwright_core::terrain::Terrain;

const NO_NODE: u32 = u32::MAX;
/// An upper bound on what an entity takes, with its node, its edges and the regions beside it.
const ENTITY_BYTES: usize = 200;
/// An upper bound on what the floor's labels take for each cell, and what each region adds.
const CELL_BYTES: usize = 3;
const REGION_BYTES: usize = size_of::<u64>() + size_of::<u32>();
/// How many entities are handled between readings of the clock.
const CLOCK_PERIOD: usize = 1 << 14;

/// A node is a region of bare floor, one entity, or all the ledges that land on one node: cells with the same futures.
pub(super) struct RegionGraph<'a> {
    pub(super) dungeon: &'a Dungeon,
    regions: Regions,
    region_nodes: Vec<u32>,
    entity_nodes: HashMap<Pos, u32>,
    pub(super) nodes: Vec<Node>,
}

pub(super) struct Node {
    /// One of its cells.
    pub(super) at: Pos,
    pub(super) tile: Tile,
    /// Where a step can lead, if doors allow.
    pub(super) onward: Vec<usize>,
    pub(super) backward: Vec<usize>,
}

impl<'a> RegionGraph<'a> {
    /// Gives `None` if it does not fit in the budget.
    pub(super) fn new(dungeon: &'a Dungeon, meter: &Meter) -> Option<Self> {
        meter.allows(0, Self::bytes_for(dungeon)).then_some(())?;
        let mut walls = Terrain::clone(&dungeon.ground).into_tiles().ok()?;
        dungeon.entities().for_each(|(at, _)| walls.set(at, true));
        let regions = Regions::of(&walls);
        let (region_nodes, entity_nodes) = (vec![NO_NODE; regions.count()], HashMap::default());
        let mut graph = Self { dungeon, regions, region_nodes, entity_nodes, nodes: Vec::new() };
        for (count, (at, tile)) in (1..).zip(dungeon.entities()) {
            (count % CLOCK_PERIOD != 0 || !meter.is_stopped()).then_some(())?;
            if !matches!(tile, Tile::Ledge(_)) {
                let node = graph.add_node(at, tile);
                graph.entity_nodes.insert(at, node);
            }
            for beside in Direction::CARDINAL.map(|way| at.step(way)) {
                if let Some(region) = graph.regions.at(beside).filter(|&region| graph.region_nodes[region] == NO_NODE) {
                    graph.region_nodes[region] = graph.add_node(beside, Tile::Floor);
                }
            }
        }
        graph.add_ledges();
        graph.add_edges(meter).map(|()| graph)
    }

    /// The node of a cell that the player can stand on.
    pub(super) fn node(&self, at: Pos) -> usize {
        self.regions.at(at).map_or_else(|| self.entity_nodes[&at], |region| self.region_nodes[region]) as usize
    }

    pub(super) fn bytes(&self) -> usize {
        Self::bytes_for(self.dungeon) + self.regions.count() * REGION_BYTES
    }

    fn bytes_for(dungeon: &Dungeon) -> usize {
        dungeon.size().area() as usize * CELL_BYTES + dungeon.entities().len() * ENTITY_BYTES
    }

    /// The nodes to which `edges` lead from `start`, through nodes that `admits` allows.
    pub(super) fn flood(
        &self,
        start: usize,
        edges: impl Fn(&Node) -> &[usize],
        admits: impl Fn(usize, &Node) -> bool,
    ) -> Flood {
        let onward = |node| edges(&self.nodes[node]).iter().copied().filter(|&next| admits(next, &self.nodes[next]));
        Flood::run(self.nodes.len(), [start], onward)
    }

    /// The nodes that could be reached from a cell if every door were open.
    pub(super) fn ahead_of(&self, at: Pos) -> Flood {
        self.flood(self.node(at), |node| &node.onward, |_, _| true)
    }

    /// The nodes that a flood reached, in the order of their numbers.
    pub(super) fn among<'s>(&'s self, flood: &'s Flood) -> impl Iterator<Item = &'s Node> {
        self.nodes.iter().enumerate().filter(|&(id, _)| flood.contains(id)).map(|(_, node)| node)
    }

    fn add_node(&mut self, at: Pos, tile: Tile) -> u32 {
        self.nodes.push(Node { at, tile, onward: Vec::new(), backward: Vec::new() });
        self.nodes.len() as u32 - 1
    }

    fn add_ledges(&mut self) {
        let dungeon = self.dungeon;
        // The ledge node that lands on each other node; the last entry is for ledges that land nowhere.
        let mut landing_on = vec![NO_NODE; self.nodes.len() + 1];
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
                _ => self.node(foot),
            };
            if landing_on[landing] == NO_NODE {
                landing_on[landing] = self.add_node(first, tile);
            }
            self.entity_nodes.extend(flight.into_iter().map(|at| (at, landing_on[landing])));
        }
    }

    fn add_edges(&mut self, meter: &Meter) -> Option<()> {
        let dungeon = self.dungeon;
        let mut edges = Vec::new();
        for (count, (at, _)) in (1..).zip(dungeon.entities()) {
            (count % CLOCK_PERIOD != 0 || !meter.is_stopped()).then_some(())?;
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
            self.nodes[from].onward.push(to);
            self.nodes[to].backward.push(from);
        }
        Some(())
    }
}
