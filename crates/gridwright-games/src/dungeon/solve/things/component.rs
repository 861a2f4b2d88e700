//! Where a player can go and come back from with one inventory, under every setting of the switches at once.

use super::analysis::Analysis;
use super::graph::Edge;
use super::lanes::{self, flipped, flipped_word, holding, lanes_of};
use crate::dungeon::world::WorldState;

/// What a step does with the present inventory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Outcome {
    /// It is impossible, or its node has not been reached.
    #[default]
    Blocked,
    /// It moves the player or flips switches.
    Walk,
    /// It also gains something that is best had at once.
    Pickup,
    /// It may do harm.
    Choice,
    Win,
}

#[derive(Clone, Copy, Default)]
struct Link {
    outcome: Outcome,
    end: usize,
    flips: u32,
}

/// The strongly connected component of one state, in the graph of nodes and lanes.
pub(super) struct Component<'a> {
    analysis: &'a Analysis<'a>,
    /// The words that hold one node's or edge's lanes.
    width: usize,
    links: Vec<Link>,
    /// For each edge, the lanes in which its `needs` hold.
    allowed: Vec<u64>,
    forward: Vec<u64>,
    inside: Vec<u64>,
    /// The nodes that the forward flood reached.
    reached: Vec<usize>,
    is_reached: Vec<bool>,
    scratch: WorldState,
}

impl<'a> Component<'a> {
    pub(super) fn new(analysis: &'a Analysis<'a>) -> Self {
        let (graph, width) = (analysis.graph, lanes::width(&analysis.roles));
        let (nodes, edges) = (graph.cells.len(), graph.edges.len());
        Self {
            analysis,
            width,
            links: vec![Link::default(); edges],
            allowed: vec![0; edges * width],
            forward: vec![0; nodes * width],
            inside: vec![0; nodes * width],
            reached: Vec::new(),
            is_reached: vec![false; nodes],
            scratch: graph.start().clone(),
        }
    }

    /// Finds the component of `state`, and gives the work done. `is_pickup` says which things are best had at once. A
    /// step onto one is walked over as if it did nothing, which is safe, since it only helps.
    pub(super) fn find(&mut self, state: &WorldState, is_pickup: impl Fn(usize) -> bool) -> usize {
        let (graph, width) = (self.analysis.graph, self.width);
        for node in self.reached.drain(..) {
            self.is_reached[node] = false;
            self.forward[node * width..][..width].fill(0);
            self.inside[node * width..][..width].fill(0);
            self.links[graph.leaving(node)].fill(Link::default());
        }
        let (start, lane) = (graph.node(state.at), self.analysis.roles.setting(&state.words) as usize);
        let (mut queue, mut work) = (std::collections::VecDeque::from([start]), 0);
        let mut is_queued = vec![false; graph.cells.len()];
        self.forward[start * width + lane / 64] = 1 << (lane % 64);
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            if !std::mem::replace(&mut self.is_reached[node], true) {
                self.reached.push(node);
                graph.leaving(node).for_each(|edge| self.links[edge] = self.classify(edge, state, &is_pickup));
            }
            for edge in graph.leaving(node) {
                let Link { outcome: Outcome::Walk | Outcome::Pickup, end, flips } = self.links[edge] else { continue };
                work += width;
                for word in 0..width {
                    let lanes = flipped(self.forward[node * width + word] & self.allowed[edge * width + word], flips);
                    let there = &mut self.forward[end * width + flipped_word(word, flips)];
                    if lanes & !std::mem::replace(there, *there | lanes) != 0
                        && !std::mem::replace(&mut is_queued[end], true)
                    {
                        queue.push_back(end);
                    }
                }
            }
        }
        self.inside[start * width + lane / 64] = 1 << (lane % 64);
        queue.push_back(start);
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            for &edge in &graph.arrivals[node] {
                let Link { outcome: Outcome::Walk | Outcome::Pickup, end, .. } = self.links[edge] else { continue };
                let from = graph.edges[edge].from;
                for word in (0..width).filter(|_| end == node) {
                    let lanes = self.leading_inside(edge, word)
                        & self.forward[from * width + word]
                        & self.allowed[edge * width + word];
                    let there = &mut self.inside[from * width + word];
                    if lanes & !std::mem::replace(there, *there | lanes) != 0
                        && !std::mem::replace(&mut is_queued[from], true)
                    {
                        queue.push_back(from);
                    }
                }
            }
        }
        self.reached.sort_unstable();
        work + self.reached.iter().map(|&node| graph.leaving(node).len()).sum::<usize>()
    }

    fn classify(&mut self, number: usize, state: &WorldState, is_pickup: impl Fn(usize) -> bool) -> Link {
        let Analysis { graph, world, roles, .. } = self.analysis;
        let (edge @ Edge { step, .. }, words) = (&graph.edges[number], &*state.words);
        if world.obstacle_but_needs(words, step).is_some() {
            return Link::default();
        }
        let acting = || world.acting(words, step).map(|thing| world.kind(thing));
        let allowed = &mut self.allowed[number * self.width..][..self.width];
        for (word, allowed) in allowed.iter_mut().enumerate() {
            let lanes = |needs| holding(roles, needs, word, |literal| literal.holds(words[literal.counter]));
            *allowed = acting().filter_map(|kind| kind.needs.as_ref()).fold(u64::MAX, |all, needs| all & lanes(needs));
        }
        if allowed.iter().all(|&lanes| lanes == 0) {
            return Link::default();
        }
        let outcome = if graph.may_move_blocks(edge) || acting().any(|kind| roles.changes_inventory(kind)) {
            self.scratch.words.copy_from_slice(words);
            world.apply(&mut self.scratch, step);
            let after = &self.scratch.words;
            let is_harmless = acting().all(|kind| roles.is_benign(kind))
                && after[world.first_block()..] == words[world.first_block()..];
            match () {
                _ if self.scratch.is_won => Outcome::Win,
                _ if is_harmless && roles.same_inventory(words, after) => Outcome::Walk,
                _ if is_harmless && world.acting(words, step).all(is_pickup) => Outcome::Pickup,
                _ => Outcome::Choice,
            }
        } else if graph.always_wins(edge) || world.goal.as_ref().is_some_and(|goal| goal.holds(words)) {
            Outcome::Win
        } else {
            Outcome::Walk
        };
        Link { outcome, end: graph.end(edge, words), flips: acting().fold(0, |flips, kind| flips ^ roles.flips(kind)) }
    }

    /// The lanes, before an edge, from which it ends inside.
    fn leading_inside(&self, edge: usize, word: usize) -> u64 {
        let Link { end, flips, .. } = self.links[edge];
        flipped(self.inside[end * self.width + flipped_word(word, flips)], flips)
    }

    /// Its nodes, in order.
    pub(super) fn nodes(&self) -> impl Iterator<Item = usize> {
        self.reached
            .iter()
            .copied()
            .filter(|&node| self.inside[node * self.width..][..self.width].iter().any(|&lanes| lanes != 0))
    }

    /// The first lane of a node in it, going by the switches in `read` alone, since the others will be forgotten.
    pub(super) fn first_lane(&self, node: usize, read: u32) -> u32 {
        let lanes = lanes_of(0..self.width, |word| self.inside[node * self.width + word]);
        lanes.min_by_key(|lane| lane & read).unwrap_or(0)
    }

    /// The edges that are possible from it.
    pub(super) fn edges(&self) -> impl Iterator<Item = (usize, Outcome)> {
        let edges = self.nodes().flat_map(|node| self.analysis.graph.leaving(node));
        edges
            .map(|edge| (edge, self.links[edge].outcome))
            .filter(|&(edge, outcome)| outcome != Outcome::Blocked && self.lanes(edge, None).next().is_some())
    }

    /// The lanes in which an edge can be taken from it: all, or those that do or do not end inside.
    pub(super) fn lanes(&self, edge: usize, ends_inside: Option<bool>) -> impl Iterator<Item = u32> {
        let from = self.analysis.graph.edges[edge].from;
        lanes_of(0..self.width, move |word| {
            let wanted = ends_inside
                .map_or(u64::MAX, |inside| self.leading_inside(edge, word) ^ if inside { 0 } else { u64::MAX });
            self.inside[from * self.width + word] & self.allowed[edge * self.width + word] & wanted
        })
    }
}
