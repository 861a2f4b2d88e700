//! The map as a directed graph without distances.

use foldhash::HashMap;
use gridwright_core::grid::{Direction, Flood, Pos, Regions};
use gridwright_core::search::Meter;

use super::reduce::Reduced;
use crate::dungeon::world::{Step, World, WorldState};

const NO_NODE: u32 = u32::MAX;
/// An upper bound on what a site takes, with its edges and all that searches keep for them.
const SITE_BYTES: usize = 1600;
/// An upper bound on what the floor's labels take for each cell.
const CELL_BYTES: usize = 3;
/// How many sites are handled between readings of the clock.
const CLOCK_PERIOD: usize = 1 << 12;

/// A node is a region of bare floor or a *site*: a cell where a thing is, a block may be, or the player starts or lands.
pub(super) struct Graph<'a> {
    pub(super) level: &'a Reduced,
    pub(super) world: &'a World,
    regions: Regions,
    region_nodes: Vec<u32>,
    /// The sites are the first nodes, in reading order.
    pub(super) sites: HashMap<Pos, u32>,
    /// One cell of each node.
    pub(super) cells: Vec<Pos>,
    /// Sorted by the node that they leave.
    pub(super) edges: Vec<Edge<'a>>,
    first_edges: Vec<usize>,
    /// The edges that may end on each node.
    pub(super) arrivals: Vec<Vec<usize>>,
}

/// A step that the map does not rule out for good. It stands for all the like steps between its two nodes.
pub(super) struct Edge<'a> {
    pub(super) step: Step<'a>,
    pub(super) from: usize,
    /// The node of the cell stepped into or against.
    pub(super) ahead: usize,
    /// Where the player ends. That changes only when a thing with `to` is spent, so the two are usually the same.
    pub(super) ends: [usize; 2],
}

impl<'a> Graph<'a> {
    /// About how many steps of a search take as long as building and analysing the graph takes for one thing.
    pub(super) const STEPS_PER_THING: usize = 100;

    /// Gives `None` if it does not fit in the budget.
    pub(super) fn new(level: &'a Reduced, meter: &Meter) -> Option<Self> {
        let world = &level.world;
        let of_things = world.things.iter().flat_map(|thing| thing.cells.iter().copied().chain(thing.kind.to));
        let mut cells = Vec::from_iter(of_things.chain(level.block_cells.iter().copied()).chain([world.start]));
        cells.sort_unstable();
        cells.dedup();
        meter.allows(0, Self::bytes_for(world, cells.len())).then_some(())?;
        let mut walls = world.floors.walls.clone();
        cells.iter().for_each(|&cell| walls.set(cell, true));
        let (regions, sites) = (Regions::of(&walls), HashMap::from_iter(cells.iter().copied().zip(0..)));
        let (region_nodes, edges, first_edges, arrivals) = (vec![NO_NODE; regions.count()], vec![], vec![], vec![]);
        let mut graph = Self { level, world, regions, region_nodes, sites, cells, edges, first_edges, arrivals };

        for site in 0..graph.sites.len() {
            (site % CLOCK_PERIOD != 0 || !meter.is_stopped()).then_some(())?;
            let (cell, first) = (graph.cells[site], graph.edges.len());
            for way in Direction::CARDINAL {
                let beside = cell.step(way);
                if let Some(region) = graph.regions.at(beside) {
                    if graph.region_nodes[region] == NO_NODE {
                        graph.region_nodes[region] = graph.cells.len() as u32;
                        graph.cells.push(beside);
                    }
                    graph.add_edge(world.step_from(beside, way.opposite()), first);
                }
                if !world.floors.walls.is_wall(beside) {
                    graph.add_edge(world.step_from(cell, way), first);
                }
            }
        }
        graph.edges.sort_by_key(|edge| edge.from);
        graph.first_edges =
            (0..=graph.cells.len()).map(|node| graph.edges.partition_point(|edge| edge.from < node)).collect();
        graph.arrivals = vec![Vec::new(); graph.cells.len()];
        for (number, Edge { ends, .. }) in graph.edges.iter().enumerate() {
            ends[..1 + usize::from(ends[0] != ends[1])].iter().for_each(|&end| graph.arrivals[end].push(number));
        }
        Some(graph)
    }

    /// `first` is the first edge of the site that is being joined up.
    fn add_edge(&mut self, step: Step<'a>, first: usize) {
        let world = self.world;
        let kinds = step.here.iter().chain(step.there).map(|&thing| world.kind(thing));
        let is_barred = kinds.clone().any(|kind| !kind.is_once && kind.way.is_some_and(|way| way != step.way));
        if is_barred || step.here.iter().any(|&thing| world.kind(thing).is_solid) {
            return;
        }
        let (from, ahead) = (self.node(step.from), self.node(step.ahead));
        let way_matters = kinds.clone().any(|kind| kind.way.is_some()) || self.level.block_cells.contains(&step.ahead);
        if way_matters || self.edges[first..].iter().all(|edge| (edge.from, edge.ahead) != (from, ahead)) {
            let on_foot = if step.there.iter().any(|&thing| world.kind(thing).is_solid) { from } else { ahead };
            let jump =
                step.met().map(|thing| world.kind(thing)).find_map(|kind| Some((self.node(kind.to?), kind.is_once)));
            let ends = jump.map_or([on_foot; 2], |(target, is_once)| [target, if is_once { on_foot } else { target }]);
            self.edges.push(Edge { step, from, ahead, ends });
        }
    }

    fn bytes_for(world: &World, sites: usize) -> usize {
        world.floors.walls.size().area() as usize * CELL_BYTES + sites * SITE_BYTES
    }

    pub(super) fn bytes(&self) -> usize {
        Self::bytes_for(self.world, self.sites.len())
    }

    /// The node of a cell, unless that is wall or floor with no site beside it.
    pub(super) fn find(&self, cell: Pos) -> Option<usize> {
        let node = self
            .regions
            .at(cell)
            .map_or_else(|| self.sites.get(&cell).copied(), |region| Some(self.region_nodes[region]));
        node.filter(|&node| node != NO_NODE).map(|node| node as usize)
    }

    /// The node of a cell that the player can stand on.
    pub(super) fn node(&self, cell: Pos) -> usize {
        self.find(cell).expect("the player gets to a region only from a site")
    }

    pub(super) fn start(&self) -> &'a WorldState {
        &self.level.start
    }

    pub(super) fn leaving(&self, node: usize) -> std::ops::Range<usize> {
        self.first_edges[node]..self.first_edges[node + 1]
    }

    /// The node on which a step along `edge` ends, in a state that allows it.
    pub(super) fn end(&self, edge: &Edge, words: &[u32]) -> usize {
        let jumps = || self.world.acting(words, &edge.step).any(|thing| self.world.kind(thing).to.is_some());
        edge.ends[usize::from(edge.ends[0] != edge.ends[1] && !jumps())]
    }

    /// Whether a step along `edge` may move a block, by a push or by a change of floor.
    pub(super) fn may_move_blocks(&self, edge: &Edge) -> bool {
        let floor = |node| self.world.floors.locate(self.cells[node]).0;
        self.world.has_blocks()
            && (self.level.block_cells.contains(&edge.step.ahead) || floor(edge.from) != floor(edge.ends[0]))
    }

    /// The nodes that could be reached from `node` if nothing were locked. The game ends at an exit that is never spent.
    pub(super) fn ahead_of(&self, node: usize) -> Flood {
        let onward = |node| {
            self.edges[self.leaving(node)].iter().filter(|edge| !self.always_wins(edge)).flat_map(|edge| edge.ends)
        };
        Flood::run(self.cells.len(), [node], onward)
    }

    /// Whether a step along `edge` wins whenever it is possible. An exit that is `once` is spent only by winning.
    pub(super) fn always_wins(&self, edge: &Edge) -> bool {
        edge.step.met().any(|thing| self.world.kind(thing).is_exit)
    }
}
