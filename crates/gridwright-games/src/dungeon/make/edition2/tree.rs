//! The chambers of a floor as a tree that grows from the start.

/// The zone of a chamber that is not in the tree.
pub(super) const NO_ZONE: usize = usize::MAX;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) zone: usize,
    pub(super) parent: usize,
    /// The link to the parent. The root has none.
    pub(super) link: Option<usize>,
    /// About the steps from the start.
    pub(super) depth: u32,
    pub(super) children: usize,
}

pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
}

impl Tree {
    pub(super) fn new(chambers: usize, root: usize) -> Self {
        let mut nodes = vec![Node { zone: NO_ZONE, parent: root, link: None, depth: 0, children: 0 }; chambers];
        nodes[root].zone = 0;
        Self { nodes }
    }

    pub(super) fn has(&self, chamber: usize) -> bool {
        self.nodes[chamber].zone != NO_ZONE
    }

    pub(super) fn chambers(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&chamber| self.has(chamber))
    }

    pub(super) fn add(&mut self, chamber: usize, zone: usize, parent: usize, link: usize, length: u32) {
        let depth = self.nodes[parent].depth + length.max(1);
        self.nodes[chamber] = Node { zone, parent, link: Some(link), depth, children: 0 };
        self.nodes[parent].children += 1;
    }

    pub(super) fn remove_leaf(&mut self, chamber: usize) {
        let parent = self.nodes[chamber].parent;
        self.nodes[parent].children -= 1;
        self.nodes[chamber].zone = NO_ZONE;
    }

    /// About the steps between two chambers, with no shortcut.
    pub(super) fn distance(&self, from: usize, to: usize) -> u32 {
        let (depth, mut one, mut other) = (|chamber: usize| self.nodes[chamber].depth, from, to);
        while one != other {
            let deeper = if depth(one) > depth(other) { &mut one } else { &mut other };
            *deeper = self.nodes[*deeper].parent;
        }
        depth(from) + depth(to) - 2 * depth(one)
    }
}
