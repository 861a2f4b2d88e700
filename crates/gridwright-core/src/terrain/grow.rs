//! Maps of nodes and edges, grown outward from one node and then thinned.

use super::check_size;
use crate::grid::{BitGrid, Direction, DisjointSets, LinkMap, Pos, Random, Size, shuffle_unless_stopped};
use crate::{Control, Error, Result};

const MAX_SIZE: Size = Size::new(1_000_000, 1_000_000);
const MAX_POSITIONS: u64 = 1 << 26;
/// How many nodes or edges are handled between looks at the [`Control`].
const BATCH: usize = 1 << 14;
/// The ways from a node to the neighbours that follow it in reading order.
const ONWARD: [Direction; 4] = [Direction::East, Direction::South, Direction::SouthEast, Direction::SouthWest];

/// A connected map of nodes and edges.
///
/// ```
/// # use gridwright_core as gridwright;
/// use gridwright::{Control, terrain::Grow};
///
/// let map = Grow::new(12, 8).nodes(40).edges(45).diagonals(true).seed(3).generate(&Control::new())?;
/// assert_eq!((map.node_count(), map.edge_count()), (40, 45));
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Grow {
    size: Size,
    seed: i64,
    nodes: Option<usize>,
    edges: Option<usize>,
    diagonals: bool,
}

impl Grow {
    pub(super) const MAX_NODES: usize = 1 << 25;

    /// A map on a grid of positions, with seed 0. Settings are checked when it is made.
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: Size::new(width, height), seed: 0, nodes: None, edges: None, diagonals: false }
    }

    /// Sets the seed.
    pub fn seed(self, seed: i64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the number of nodes. The default is half of the positions.
    pub fn nodes(self, nodes: usize) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Sets the most edges that are kept, though never too few to connect the nodes. The default is 1.2 a node.
    pub fn edges(self, edges: usize) -> Self {
        Self { edges: Some(edges), ..self }
    }

    /// Whether a position has 8 neighbours instead of 4.
    pub fn diagonals(self, diagonals: bool) -> Self {
        Self { diagonals, ..self }
    }

    /// Makes the map.
    pub fn generate(&self, control: &Control) -> Result<LinkMap> {
        check_size(self.size, MAX_SIZE, MAX_POSITIONS, "grow")?;
        let positions = self.size.area() as usize;
        let (nodes, max) = (self.nodes.unwrap_or((positions / 2).max(1)), positions.min(Self::MAX_NODES));
        if !(1..=max).contains(&nodes) {
            return Err(Error::input(format!(
                "option `nodes` must be from 1 to {max} on a grid of {}, not {nodes}",
                self.size
            )));
        }
        control.begin(nodes as u64 * 4);
        let mut map = self.place_nodes(nodes, control)?;
        let spare = self.edges.unwrap_or(nodes * 6 / 5).saturating_sub(nodes - 1);
        link(&mut map, self.diagonals, spare, &mut Random::new(self.seed, "grow edges"), control)?;
        Ok(map)
    }

    fn place_nodes(&self, nodes: usize, control: &Control) -> Result<LinkMap> {
        let ways: &[Direction] = if self.diagonals { &Direction::ALL } else { &Direction::CARDINAL };
        let mut random = Random::new(self.seed, "grow nodes");
        let (mut ground, mut map) = (Ground(BitGrid::new(self.size)), LinkMap::new(self.size));
        let first = self.size.pos(random.below(self.size.area() as usize));
        let mut candidates: Vec<Candidate> = ground.absent(first).map(Absent::nominate).into_iter().collect();
        for placed in 1..=nodes {
            let Existing(at) = candidates.swap_remove(random.below(candidates.len())).realise(&mut map);
            candidates.extend(ways.iter().filter_map(|&way| ground.absent(at.step(way)).map(Absent::nominate)));
            if placed % BATCH == 0 {
                control.checkpoint()?;
                control.advance(BATCH as u64);
            }
        }
        Ok(map)
    }
}

/// Which positions are no longer absent. Each state of a position is a type that is made only by using up the one
/// before, so no position can skip a state, go back or be a candidate twice.
struct Ground(BitGrid);
struct Absent<'a>(&'a mut Ground, Pos);
struct Candidate(Pos);
struct Existing(Pos);

impl Ground {
    fn absent(&mut self, at: Pos) -> Option<Absent<'_>> {
        (self.0.get(at) == Some(false)).then_some(Absent(self, at))
    }
}

impl Absent<'_> {
    fn nominate(self) -> Candidate {
        let Self(Ground(taken), at) = self;
        taken.set(at, true);
        Candidate(at)
    }
}

impl Candidate {
    fn realise(self, map: &mut LinkMap) -> Existing {
        map.add_node(self.0);
        Existing(self.0)
    }
}

/// Links the nodes with a spanning tree and at most `spare` more edges.
///
/// The result is as if all neighbours were linked and random edges that are not bridges were removed one by one. Read
/// that order of removal backward: the edges that join two parts are those that were spared as bridges, and of the
/// rest, the first few are those that the removal never came to.
pub(super) fn link(
    map: &mut LinkMap,
    diagonals: bool,
    mut spare: usize,
    random: &mut Random,
    control: &Control,
) -> Result<()> {
    let (size, ways) = (map.size(), &ONWARD[..if diagonals { 4 } else { 2 }]);
    let mut edges: Vec<u32> = Vec::new();
    for (count, at) in map.nodes().enumerate() {
        if count % BATCH == 0 {
            control.checkpoint()?;
        }
        let onward = ways.iter().enumerate().filter(|&(_, &way)| map.has_node(at.step(way)));
        edges.extend(onward.map(|(way, _)| (size.index(at) * ONWARD.len() + way) as u32));
    }
    shuffle_unless_stopped(&mut edges, random, control)?;
    let (mut parts, work) = (DisjointSets::new(size.area() as usize), map.node_count() as u64 * 3);
    let offsets = ONWARD.map(Direction::offset).map(|(dx, dy)| dy as isize * size.width as isize + dx as isize);
    let mut kept = Vec::new();
    for batch in edges.chunks(BATCH) {
        control.checkpoint()?;
        for few in batch.chunks(64) {
            let ends = |edge: u32| {
                let index = edge as usize / ONWARD.len();
                [index, index.wrapping_add_signed(offsets[edge as usize % ONWARD.len()])]
            };
            parts.preload(few.iter().flat_map(|&edge| ends(edge)));
            for &edge in few {
                let [a, b] = ends(edge);
                let joins = parts.join(a, b);
                if joins || spare > 0 {
                    spare -= usize::from(!joins);
                    kept.push(edge);
                }
            }
        }
        for edge in kept.drain(..) {
            map.set_link(size.pos(edge as usize / ONWARD.len()), ONWARD[edge as usize % ONWARD.len()], true);
        }
        control.advance(work * batch.len() as u64 / edges.len() as u64);
    }
    Ok(())
}
