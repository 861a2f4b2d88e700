//! Nodes at grid positions, and edges between neighbouring ones.

use super::{BitGrid, Direction, Flood, Pos, Size};

/// Nodes at grid positions, with edges between neighbours. An edge is the same from both ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LinkMap {
    nodes: BitGrid,
    /// For each position, one bit a direction.
    links: Vec<u8>,
}

impl LinkMap {
    /// A map with no nodes.
    pub fn new(size: Size) -> Self {
        Self { nodes: BitGrid::new(size), links: vec![0; size.area() as usize] }
    }

    /// The width and height, in positions.
    #[inline]
    pub fn size(&self) -> Size {
        self.nodes.size()
    }

    /// Whether there is a node at this position.
    #[inline]
    pub fn has_node(&self, at: Pos) -> bool {
        self.nodes.get(at) == Some(true)
    }

    /// Puts a node at a position. Outside the map it does nothing.
    #[inline]
    pub fn add_node(&mut self, at: Pos) {
        self.nodes.set(at, true);
    }

    /// Takes a node away, with its edges.
    pub fn remove_node(&mut self, at: Pos) {
        for direction in Direction::ALL {
            self.set_link(at, direction, false);
        }
        self.nodes.set(at, false);
    }

    /// Whether an edge leaves `at` in that direction.
    #[inline]
    pub fn is_linked(&self, at: Pos, direction: Direction) -> bool {
        self.link_bits(at) >> direction as u8 & 1 == 1
    }

    /// Makes or removes an edge. Gives `false`, and changes nothing, unless both ends are nodes.
    pub fn set_link(&mut self, at: Pos, direction: Direction, linked: bool) -> bool {
        let other = at.step(direction);
        let possible = self.has_node(at) && self.has_node(other);
        if possible {
            for (end, way) in [(at, direction), (other, direction.opposite())] {
                let index = self.size().index(end);
                self.links[index] = self.links[index] & !(1 << way as u8) | u8::from(linked) << way as u8;
            }
        }
        possible
    }

    /// The edges that leave a node, clockwise from north, each with the node at its far end.
    #[inline]
    pub fn neighbours(&self, at: Pos) -> impl Iterator<Item = (Direction, Pos)> + use<> {
        let bits = self.link_bits(at);
        Direction::ALL.into_iter().filter(move |&way| bits >> way as u8 & 1 == 1).map(move |way| (way, at.step(way)))
    }

    /// Every node, in reading order.
    pub fn nodes(&self) -> impl Iterator<Item = Pos> {
        self.size().cells().filter(|&at| self.has_node(at))
    }

    /// Every edge once, as its two ends in reading order.
    pub fn edges(&self) -> impl Iterator<Item = (Pos, Pos)> {
        self.nodes().flat_map(|at| self.neighbours(at).filter(move |&(_, to)| to > at).map(move |(_, to)| (at, to)))
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.nodes.count() as usize
    }

    /// The number of edges.
    pub fn edge_count(&self) -> usize {
        self.links.iter().map(|bits| bits.count_ones() as usize).sum::<usize>() / 2
    }

    /// The smallest map that holds the same nodes and edges, and the position in this one of its `[0, 0]`.
    pub fn cropped(&self) -> (Self, Pos) {
        let (corner, size) = self.bounds();
        let mut cropped = Self::new(size);
        for at in self.nodes() {
            let moved = Pos::new(at.x - corner.x, at.y - corner.y);
            cropped.add_node(moved);
            cropped.links[size.index(moved)] = self.link_bits(at);
        }
        (cropped, corner)
    }

    /// The top left corner and the size of the smallest rectangle round the nodes.
    pub fn bounds(&self) -> (Pos, Size) {
        let corners = self
            .nodes()
            .map(|at| (at, at))
            .reduce(|(low, high), (at, _)| (Pos::new(low.x.min(at.x), low.y), Pos::new(high.x.max(at.x), at.y)));
        corners.map_or((Pos::new(0, 0), Size::new(0, 0)), |(low, high)| {
            (low, Size::new((high.x - low.x + 1) as u32, (high.y - low.y + 1) as u32))
        })
    }

    /// Bit `direction as u8` is set for each edge that leaves `at`.
    #[inline]
    pub fn link_bits(&self, at: Pos) -> u8 {
        if self.size().contains(at) { self.links[self.size().index(at)] } else { 0 }
    }
}

/// The neighbours of a node, clockwise from north, all as places in reading order: the graph that a [`Flood`] takes.
#[inline]
pub fn linked_cells(map: &LinkMap, cell: usize) -> impl Iterator<Item = usize> + use<> {
    let (mut ways, width) = (map.links[cell], map.size().width as isize);
    std::iter::from_fn(move || {
        let (across, down) = Direction::ALL.get(ways.trailing_zeros() as usize)?.offset();
        ways &= ways - 1;
        Some(cell.wrapping_add_signed(down as isize * width + across as isize))
    })
}

/// The distances from one node, by places in reading order.
pub fn flood_links(map: &LinkMap, from: Pos) -> Flood {
    Flood::run(map.links.len(), [map.size().index(from)], |cell| linked_cells(map, cell))
}

/// The nodes of the largest connected part, in reading order. Of equals, it is the one met first.
pub fn largest_region(map: &LinkMap) -> Vec<Pos> {
    let (size, mut flood, mut largest) = (map.size(), Flood::new(map.links.len()), Vec::new());
    for first in map.nodes().map(|at| size.index(at)) {
        if !flood.contains(first) {
            flood.spread([first], |cell| linked_cells(map, cell));
            if flood.reached().len() > largest.len() {
                largest = flood.reached().collect();
            }
        }
    }
    largest.sort_unstable();
    largest.into_iter().map(|cell| size.pos(cell)).collect()
}
