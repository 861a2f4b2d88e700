//! A random spanning tree of the chambers. Its borders are the passages that stay open.

use super::chambers::Chambers;
use crate::grid::{DisjointSets, Random};

/// Rooted at one end of its longest way.
pub(super) struct Tree {
    /// For each border, whether it is in the tree.
    pub(super) spans: Vec<bool>,
    /// The chambers, each after its parent.
    pub(super) order: Vec<usize>,
    /// For each chamber; the root is its own parent.
    pub(super) limbs: Vec<Limb>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Limb {
    pub(super) parent: usize,
    /// The border with the parent.
    pub(super) border: usize,
    /// About the steps from the root.
    pub(super) depth: u32,
    /// The floor of the chamber and all beyond it.
    pub(super) area: u32,
}

impl Tree {
    /// Wide passages are the likeliest to stay open, since closing them would take the most rock.
    pub(super) fn grow(chambers: &Chambers, random: &mut Random) -> Self {
        let weigh = |width: u32| width * (16 + random.below(32) as u32);
        let mut by_weight: Vec<(u32, usize)> =
            chambers.borders.iter().map(|border| border.width()).map(weigh).zip(0..).collect();
        by_weight.sort_unstable();
        let (mut joined, mut spans) = (DisjointSets::new(chambers.list.len()), vec![false; by_weight.len()]);
        for &(_, border) in by_weight.iter().rev() {
            let [a, b] = chambers.borders[border].ends;
            spans[border] = joined.join(a, b);
        }
        let mut tree = Self { spans, order: Vec::new(), limbs: vec![Limb::default(); chambers.list.len()] };
        tree.hang_from(random.below(chambers.list.len()), chambers);
        tree.hang_from(tree.deepest(), chambers);
        for &chamber in tree.order[1..].iter().rev() {
            let Limb { parent, area, .. } = tree.limbs[chamber];
            tree.limbs[parent].area += area;
        }
        tree
    }

    /// The chambers from the root to the one farthest from it.
    pub(super) fn trunk(&self) -> Vec<usize> {
        let parent = |&chamber: &usize| Some(self.limbs[chamber].parent).filter(|&parent| parent != chamber);
        let mut trunk: Vec<usize> = std::iter::successors(Some(self.deepest()), parent).collect();
        trunk.reverse();
        trunk
    }

    fn deepest(&self) -> usize {
        self.order.iter().copied().max_by_key(|&chamber| self.limbs[chamber].depth).expect("the root is in the order")
    }

    fn hang_from(&mut self, root: usize, chambers: &Chambers) {
        self.order.clear();
        self.order.push(root);
        self.limbs[root] = Limb { parent: root, border: usize::MAX, depth: 0, area: chambers.list[root].area };
        let mut next = 0;
        while let Some(&parent) = self.order.get(next) {
            next += 1;
            let Limb { border: way_in, depth, .. } = self.limbs[parent];
            for &border in
                chambers.list[parent].borders.iter().filter(|&&border| self.spans[border] && border != way_in)
            {
                let (child, length) = (chambers.borders[border].beyond(parent), chambers.borders[border].length);
                self.limbs[child] = Limb { parent, border, depth: depth + length, area: chambers.list[child].area };
                self.order.push(child);
            }
        }
    }
}
