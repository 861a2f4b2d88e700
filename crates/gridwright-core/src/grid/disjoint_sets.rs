//! Union-find.

/// The numbers from 0, each at first in a set of its own.
pub struct DisjointSets {
    /// A member's parent; at a root, minus the size of its set.
    parents: Vec<i32>,
}

impl DisjointSets {
    /// `count` sets of one member each.
    pub fn new(count: usize) -> Self {
        Self { parents: vec![-1; count] }
    }

    /// The member that stands for the whole of this one's set.
    #[inline]
    pub fn find(&mut self, mut member: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.parents[member]) {
            let Ok(grandparent) = usize::try_from(self.parents[parent]) else { return parent };
            self.parents[member] = grandparent as i32;
            member = grandparent;
        }
        member
    }

    /// Brings members and their parents into the cache. These reads overlap, which those of `find` cannot, because
    /// each of them decides a branch.
    pub(crate) fn preload(&self, members: impl Iterator<Item = usize>) {
        let parents = members.map(|member| self.parents[self.parents[member].max(0) as usize]);
        std::hint::black_box(parents.fold(0, |all, parent| all ^ parent));
    }

    /// Merges the sets of two members. Gives `false` if they were one already.
    #[inline]
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        if a != b {
            let (larger, smaller) = if self.parents[a] <= self.parents[b] { (a, b) } else { (b, a) };
            self.parents[larger] += self.parents[smaller];
            self.parents[smaller] = larger as i32;
        }
        a != b
    }
}
