//! Which chambers are neighbours: those whose shares of the rock meet.

use gridwright_core::grid::DisjointSets;

use super::board::{FIXED, ROCK, distance};
use super::chambers::Layout;

/// A link that costs more than this is kept only if the map would otherwise fall apart.
const MAX_COST: u32 = 14;
/// The cost of a passage that has to bend.
const BEND: u32 = 11;

pub(super) struct Link {
    pub(super) ends: [usize; 2],
    /// The rock between the chambers where it is thinnest.
    pub(super) gap: u32,
    /// How awkward a passage would be.
    pub(super) cost: u32,
    /// About the steps from centre to centre.
    pub(super) length: u32,
    /// The cells on either side of the line where the shares meet.
    pub(super) border: Vec<usize>,
}

impl Link {
    pub(super) fn other(&self, chamber: usize) -> usize {
        self.ends[0] + self.ends[1] - chamber
    }
}

pub(super) struct Links {
    pub(super) list: Vec<Link>,
    /// For each chamber, its neighbours and the links to them.
    pub(super) around: Vec<Vec<(usize, usize)>>,
}

impl Links {
    pub(super) fn new(layout: &Layout, width: usize) -> Self {
        let Layout { board, chambers, .. } = layout;
        let (mut shares, mut depths) = (board.owners.clone(), vec![0; board.len()]);
        let (mut queue, mut next) = (Vec::from_iter(board.floor()), 0);
        while let Some(&cell) = queue.get(next) {
            next += 1;
            for beside in board.sides(cell) {
                if shares[beside] == ROCK && !board.has(beside, FIXED) {
                    (shares[beside], depths[beside]) = (shares[cell], depths[cell] + 1);
                    queue.push(beside);
                }
            }
        }
        let pairs = queue.iter().flat_map(|&cell| [[cell, cell + 1], [cell, cell + board.stride]]);
        let meeting = |[one, other]: [usize; 2]| {
            let ends = [shares[one].min(shares[other]), shares[one].max(shares[other])];
            (ends[0] != ends[1] && ends[1] != ROCK).then(|| (ends, depths[one] + depths[other], [one, other]))
        };
        let mut meetings: Vec<([u32; 2], u32, [usize; 2])> = pairs.filter_map(meeting).collect();
        // As one number, which is much quicker to compare. A board has under 2^24 cells.
        meetings.sort_unstable_by_key(|&([one, other], gap, [first, second])| {
            [one, other, gap, first as u32, second as u32].iter().fold(0, |key, &part| key << 24 | u128::from(part))
        });

        let link = |group: &[([u32; 2], u32, [usize; 2])]| {
            let (ends, gap) = (group[0].0.map(|end| end as usize), group[0].1);
            let [one, other] = ends.map(|end| &chambers[end]);
            let ([low, high], [other_low, other_high]) = (one.bounds, other.bounds);
            let across = high.x.min(other_high.x) - low.x.max(other_low.x);
            let faces = across.max(high.y.min(other_high.y) - low.y.max(other_low.y)) + 1 >= width as i32;
            let cost = gap + if faces && group.len() > width + 1 { 0 } else { BEND };
            let border = group.iter().flat_map(|meeting| meeting.2).collect();
            Link { ends, gap, cost, length: distance(one.at, other.at), border }
        };
        let mut list = Vec::from_iter(meetings.chunk_by(|one, other| one.0 == other.0).map(link));
        list.sort_by_key(|link| link.cost);
        let mut joined = DisjointSets::new(chambers.len());
        list.retain(|link| joined.join(link.ends[0], link.ends[1]) || link.cost <= MAX_COST);
        let mut around = vec![Vec::new(); chambers.len()];
        for (index, link) in list.iter().enumerate() {
            link.ends.into_iter().for_each(|end| around[end].push((link.other(end), index)));
        }
        Self { list, around }
    }

    pub(super) fn between(&self, one: usize, other: usize) -> Option<usize> {
        self.around[one].iter().find(|&&(beside, _)| beside == other).map(|&(_, link)| link)
    }
}
