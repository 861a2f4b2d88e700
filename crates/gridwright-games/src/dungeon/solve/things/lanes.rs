//! Sets of settings of the switches. A *lane* is one setting and has one bit, so that working a lever permutes bits,
//! and six switches cost no more than none.

use std::collections::VecDeque;

use super::graph::Graph;
use super::roles::Roles;
use crate::dungeon::world::{Condition, Literal};

/// The switches whose lanes lie within one word.
const WORD_SWITCHES: u32 = 6;
/// The lanes of a word in which each of those is on.
const IS_ON: [u64; WORD_SWITCHES as usize] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// The words that hold one set of lanes.
pub(super) fn width(roles: &Roles) -> usize {
    1 << roles.switches.len().saturating_sub(WORD_SWITCHES as usize)
}

/// The word to which a flip of some switches takes the lanes of `word`.
#[inline]
pub(super) fn flipped_word(word: usize, flips: u32) -> usize {
    word ^ (flips >> WORD_SWITCHES) as usize
}

/// The lanes that those of one word become there.
#[inline]
pub(super) fn flipped(mut lanes: u64, flips: u32) -> u64 {
    if flips != 0 {
        for (switch, is_on) in IS_ON.into_iter().enumerate().filter(|(switch, _)| flips >> switch & 1 == 1) {
            lanes = (lanes & is_on) >> (1 << switch) | (lanes & !is_on) << (1 << switch);
        }
    }
    lanes
}

/// The lanes of one word in which a condition holds. `holds` decides the literals of the other counters.
pub(super) fn holding(roles: &Roles, needs: &Condition, word: usize, holds: impl Fn(Literal) -> bool) -> u64 {
    let all = |holds: bool| 0u64.wrapping_sub(holds.into());
    needs.lanes(true, &|literal: Literal| match roles.counters[literal.counter].switch {
        None => all(holds(literal)),
        Some(switch) => {
            let is_on = IS_ON.get(switch as usize).copied();
            let is_on = is_on.unwrap_or_else(|| all(word >> (switch - WORD_SWITCHES) & 1 == 1));
            is_on & all(literal.holds(1)) | !is_on & all(literal.holds(0))
        }
    })
}

pub(super) fn lanes_of(words: std::ops::Range<usize>, bits: impl Fn(usize) -> u64) -> impl Iterator<Item = u32> {
    words.flat_map(move |word| {
        let rests = std::iter::successors(Some(bits(word)), |&rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| word as u32 * 64 + rest.trailing_zeros())
    })
}

/// The graph of nodes and lanes, in which each edge is open in some lanes.
pub(super) struct LaneGraph<'a> {
    graph: &'a Graph<'a>,
    width: usize,
    /// For each edge, the switches that it flips, and the lanes in which it is open.
    flips: Vec<u32>,
    open: Vec<u64>,
}

/// A set of lanes for each node.
pub(super) struct LaneSets {
    width: usize,
    words: Vec<u64>,
}

impl LaneSets {
    pub(super) fn contains(&self, node: usize, lane: u32) -> bool {
        self.words[node * self.width + lane as usize / 64] >> (lane % 64) & 1 == 1
    }

    pub(super) fn at(&self, node: usize) -> impl Iterator<Item = u32> {
        lanes_of(0..self.width, move |word| self.words[node * self.width + word])
    }
}

impl<'a> LaneGraph<'a> {
    /// `open` gives the lanes of one word for an edge.
    pub(super) fn new(graph: &'a Graph<'a>, roles: &Roles, open: impl Fn(usize, usize) -> u64) -> Self {
        let flips =
            graph.edges.iter().map(|edge| edge.step.met().fold(0, |all, it| all ^ roles.flips(graph.world.kind(it))));
        let width = width(roles);
        let open = (0..graph.edges.len() * width).map(|index| open(index / width, index % width)).collect();
        Self { graph, width, flips: flips.collect(), open }
    }

    /// The switches that can be flipped from these places.
    pub(super) fn flippable(&self, sets: &LaneSets) -> u32 {
        let is_taken = |&edge: &usize| {
            let from = self.graph.edges[edge].from;
            (0..self.width).any(|word| self.open[edge * self.width + word] & sets.words[from * self.width + word] != 0)
        };
        (0..self.flips.len()).filter(is_taken).fold(0, |all, edge| all | self.flips[edge])
    }

    /// All that can be reached from some lanes of a node, or else all that can reach them. It adds its work to `work`.
    pub(super) fn flood(
        &self,
        node: usize,
        lanes: impl Iterator<Item = u32>,
        is_forward: bool,
        work: &mut usize,
    ) -> LaneSets {
        let Self { graph, width, .. } = *self;
        let (mut words, mut is_queued) = (vec![0; graph.cells.len() * width], vec![false; graph.cells.len()]);
        lanes.for_each(|lane| words[node * width + lane as usize / 64] |= 1 << (lane % 64));
        let mut queue = VecDeque::from([node]);
        *work += words.len();
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            let onward = graph.leaving(node).flat_map(|edge| graph.edges[edge].ends.map(|end| (edge, end)));
            let back = graph.arrivals[node].iter().map(|&edge| (edge, graph.edges[edge].from));
            for (edge, other) in onward.take_while(|_| is_forward).chain(back.take_while(|_| !is_forward)) {
                *work += width;
                for word in 0..width {
                    let (flips, own) = (self.flips[edge], words[node * width + word]);
                    let (there, open) = (flipped_word(word, flips), &self.open[edge * width..]);
                    let lanes =
                        if is_forward { flipped(own & open[word], flips) } else { flipped(own, flips) & open[there] };
                    let known = &mut words[other * width + there];
                    if lanes & !std::mem::replace(known, *known | lanes) != 0
                        && !std::mem::replace(&mut is_queued[other], true)
                    {
                        queue.push_back(other);
                    }
                }
            }
        }
        LaneSets { width, words }
    }
}
