//! A random spanning tree of the chambers. Its borders are the passages that stay open.

use super::chambers::{Border, Chambers};
use gridwright_core::grid::{DisjointSets, Random};

/// Rooted at one end of its longest way.
pub(super) struct Tree {
    /// For each border, whether it is in the tree.
    pub(super) spans: Vec<bool>,
    /// The chambers, each after its parent.
    pub(super) order: Vec<usize>,
    /// For each chamber; the root is its own parent.
    pub(super) nodes: Vec<Node>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) parent: usize,
    /// The border with the parent.
    pub(super) border: usize,
    /// About the steps from the root.
    pub(super) depth: u32,
    /// The floor of the chamber and all beyond it.
    pub(super) area: u32,
}

/// The borders of a tree in which wide passages are the likeliest to stay open, since closing them takes the most rock.
pub(super) fn widest(chambers: &Chambers, random: &mut Random) -> Vec<bool> {
    let weigh = |(number, border): (usize, &Border)| weight(border, random) << 32 | number as u64;
    let mut by_weight: Vec<u64> = chambers.borders.iter().enumerate().map(weigh).collect();
    by_weight.sort_unstable();
    let (mut joined, mut spans) = (DisjointSets::new(chambers.list.len()), vec![false; by_weight.len()]);
    for border in by_weight.into_iter().rev().map(|key| key as u32 as usize) {
        let [a, b] = chambers.borders[border].ends;
        spans[border] = joined.join(a, b);
    }
    spans
}

/// The borders of a depth-first tree, whose trunk winds through most of the chambers.
pub(super) fn winding(chambers: &Chambers, random: &mut Random) -> Vec<bool> {
    let (mut met, mut spans) = (vec![false; chambers.list.len()], vec![false; chambers.borders.len()]);
    let mut way = vec![random.below(met.len())];
    while let Some(&chamber) = way.last() {
        met[chamber] = true;
        let onward =
            chambers.list[chamber].borders.iter().filter(|&&border| !met[chambers.borders[border].beyond(chamber)]);
        match onward.map(|&border| (weight(&chambers.borders[border], random), border)).max() {
            Some((_, border)) => {
                spans[border] = true;
                way.push(chambers.borders[border].beyond(chamber));
            }
            None => drop(way.pop()),
        }
    }
    spans
}

fn weight(border: &Border, random: &mut Random) -> u64 {
    u64::from(border.width()) * (16 + random.below(32) as u64)
}

impl Tree {
    pub(super) fn new(spans: Vec<bool>, chambers: &Chambers, random: &mut Random) -> Self {
        let mut tree = Self { spans, order: Vec::new(), nodes: vec![Node::default(); chambers.list.len()] };
        tree.root_at(random.below(chambers.list.len()), chambers);
        tree.root_at(tree.deepest(), chambers);
        for &chamber in tree.order[1..].iter().rev() {
            let Node { parent, area, .. } = tree.nodes[chamber];
            tree.nodes[parent].area += area;
        }
        tree
    }

    /// The chambers from the root to the one farthest from it.
    pub(super) fn trunk(&self) -> Vec<usize> {
        let parent = |&chamber: &usize| Some(self.nodes[chamber].parent).filter(|&parent| parent != chamber);
        let mut trunk: Vec<usize> = std::iter::successors(Some(self.deepest()), parent).collect();
        trunk.reverse();
        trunk
    }

    fn deepest(&self) -> usize {
        self.order.iter().copied().max_by_key(|&chamber| self.nodes[chamber].depth).expect("the root is in the order")
    }

    fn root_at(&mut self, root: usize, chambers: &Chambers) {
        self.order.clear();
        self.order.push(root);
        self.nodes[root] = Node { parent: root, border: usize::MAX, depth: 0, area: chambers.list[root].area };
        let mut next = 0;
        while let Some(&parent) = self.order.get(next) {
            next += 1;
            let Node { border: way_in, depth, .. } = self.nodes[parent];
            for &border in
                chambers.list[parent].borders.iter().filter(|&&border| self.spans[border] && border != way_in)
            {
                let (child, length) = (chambers.borders[border].beyond(parent), chambers.borders[border].length);
                self.nodes[child] = Node { parent, border, depth: depth + length, area: chambers.list[child].area };
                self.order.push(child);
            }
        }
    }
}
