//! The terrain cut into connected zones that are opened one after another.
//!
//! Cutting at natural bridges was rejected: caves and looped maps have few, and those cut off little.

use gridwright_core::grid::{Direction, Flood, LinkMap, Pos, Random, flood_links, linked_cells};
use gridwright_core::{Control, Result};

/// A link that has been taken out, from an earlier zone into a later one.
#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub(super) outside: Pos,
    pub(super) way: Direction,
}

impl Gate {
    pub(super) fn inside(self) -> Pos {
        self.outside.step(self.way)
    }
}

pub(super) struct Zones {
    /// With no link between two zones.
    pub(super) ground: LinkMap,
    /// The nodes of each zone, nearest to its entrance first.
    pub(super) members: Vec<Vec<Pos>>,
    /// The way into each zone but the first.
    pub(super) gates: Vec<Gate>,
}

impl Zones {
    /// `ground` is connected, and has at least `count` nodes.
    pub(super) fn new(mut ground: LinkMap, count: usize, random: &mut Random, control: &Control) -> Result<Self> {
        let (start, owners) = divide(&ground, count, random, control)?;
        let size = ground.size();
        let owner = |at: Pos| owners[size.index(at)];
        let mut borders = vec![Vec::new(); count];
        for outside in ground.nodes() {
            let crossings = ground.neighbours(outside).filter(|&(_, to)| owner(to) != owner(outside));
            borders[owner(outside)].extend(crossings.map(|(way, _)| Gate { outside, way }));
        }
        for gate in borders.iter().flatten() {
            ground.set_link(gate.outside, gate.way, false);
        }
        // Depth first: the next zone lies beyond the latest one that still borders any.
        let (mut is_open, mut trail, mut gates) = (vec![false; count], vec![owner(start)], Vec::new());
        while let Some(&zone) = trail.last() {
            is_open[zone] = true;
            borders[zone].retain(|gate| !is_open[owner(gate.inside())]);
            match random.pick(&borders[zone]) {
                Some(&gate) => {
                    trail.push(owner(gate.inside()));
                    gates.push(gate);
                }
                None => drop(trail.pop()),
            }
        }
        let entrances = [start].into_iter().chain(gates.iter().map(|gate| gate.inside()));
        let mut flood = Flood::new(owners.len());
        let members = entrances.map(|entrance| {
            flood.spread([size.index(entrance)], |cell| linked_cells(&ground, cell));
            flood.reached().map(|cell| size.pos(cell)).collect()
        });
        let members = members.collect();
        Ok(Self { ground, members, gates })
    }

    pub(super) fn start(&self) -> Pos {
        self.members[0][0]
    }

    /// The far end of the last zone, so that no room lies behind it.
    pub(super) fn goal(&self) -> Pos {
        self.members.iter().flatten().next_back().copied().unwrap_or(self.start())
    }
}

/// Picks `count` nodes, each as far as it can be from those before, and gives every position to the nearest of them.
/// The first is where the player starts.
fn divide(ground: &LinkMap, count: usize, random: &mut Random, control: &Control) -> Result<(Pos, Vec<usize>)> {
    let (size, mut nodes) = (ground.size(), Vec::from_iter(ground.nodes()));
    random.shuffle(&mut nodes);
    let start = flood_links(ground, nodes[0]).reached().last().map_or(nodes[0], |cell| size.pos(cell));
    let (mut owners, mut flood, mut centre) = (vec![0; size.area() as usize], Flood::new(size.area() as usize), start);
    for zone in 0..count {
        control.checkpoint()?;
        // Only a strictly nearer centre takes a node, which leaves every zone connected.
        flood.spread([size.index(centre)], |cell| linked_cells(ground, cell));
        flood.reached().for_each(|cell| owners[cell] = zone);
        centre = nodes.iter().copied().max_by_key(|&at| flood.distance(size.index(at))).unwrap_or(start);
    }
    Ok((start, owners))
}
