//! Putting a map of nodes together from their tiles.

use gridwright_core::error::plural;
use gridwright_core::grid::{Direction, LinkMap, Pos, Size};
use gridwright_core::terrain::Terrain;

/// Nodes, each with the links that its own tile shows. A link needs the tiles at both its ends.
pub(super) struct LinkTiles {
    map: LinkMap,
    bits: Vec<u8>,
}

impl LinkTiles {
    pub(super) fn new(size: Size) -> Self {
        Self { map: LinkMap::new(size), bits: vec![0; size.area() as usize] }
    }

    pub(super) fn set(&mut self, at: Pos, bits: u8) {
        if self.map.size().contains(at) {
            self.map.add_node(at);
            self.bits[self.map.size().index(at)] = bits;
        }
    }

    pub(super) fn finish(self, notes: &mut Vec<String>) -> Terrain {
        let Self { mut map, bits } = self;
        let size = map.size();
        let shows = |at: Pos, way: Direction| size.contains(at) && bits[size.index(at)] >> way as u8 & 1 == 1;
        let (mut loose, mut first) = (0, None);
        for at in size.cells().filter(|&at| bits[size.index(at)] != 0) {
            for way in Direction::ALL.into_iter().filter(|&way| shows(at, way)) {
                if shows(at.step(way), way.opposite()) {
                    map.set_link(at, way, true);
                } else {
                    (loose, first) = (loose + 1, first.or(Some((at, way.name()))));
                }
            }
        }
        notes.extend(first.map(|(at, way)| {
            format!("Left out {} drawn from one end only; the first goes {way} from {at}.", plural(loose, "link"))
        }));
        Terrain::Links(map)
    }
}
