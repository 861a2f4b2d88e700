//! A scheme laid on the chambers. Plans are cheap, so many are drawn and only the best is built.

use super::chambers::Chambers;
use super::request::{Request, Style};
use super::scheme::Scheme;
use super::tree::{self, Tree};
use super::zone_grid::Zone;
use gridwright_core::Control;
use gridwright_core::grid::Random;

/// The plans of one try cover about this many chambers in all.
const CHAMBERS_TO_PLAN: usize = 1200;
const MAX_PLANS: usize = 20;
/// Shares of the whole way are counted in these parts.
const WHOLE: u64 = 1000;
/// How many cells wider a passage may be, to put a door nearer to its ideal place by the length of a zone.
const WIDTH_PER_ZONE: u64 = 16;

/// A wider passage is left open within a zone, whatever it cuts short.
const MAX_CLOSED_WIDTH: u32 = 14;

pub(super) struct Plan {
    pub(super) scheme: Scheme,
    pub(super) first_chamber: usize,
    /// For each chamber.
    pub(super) zones: Vec<Zone>,
    /// For each gate, the border in which its door stands.
    pub(super) doorways: Vec<usize>,
    /// For each border, whether it is to be closed. Those with doors are closed first, and then dug through.
    pub(super) closed: Vec<bool>,
}

/// One of the plans from which the best is chosen.
struct Candidate<'a> {
    chambers: &'a Chambers,
    tree: Tree,
    trunk: Vec<usize>,
    zones: Vec<Zone>,
    doorways: Vec<usize>,
    /// For each chamber, whether the player must pass through it, on the trunk or on the way to a key.
    on_route: Vec<bool>,
    /// In steps, roughly: what makes the way long and the keys remote, less what takes much rock.
    score: i64,
}

/// The steps from the start to a chamber: along the trunk, then towards a key, then off the route.
#[derive(Clone, Copy, Default)]
struct Branching {
    fork: i64,
    aside: i64,
    off_route: i64,
}

impl Plan {
    pub(super) fn best(
        chambers: &Chambers,
        request: &Request,
        style: &Style,
        random: &mut Random,
        control: &Control,
    ) -> Option<Self> {
        let scheme = Scheme::draw(request, style, random);
        let count = (CHAMBERS_TO_PLAN.checked_div(chambers.list.len())?).clamp(3, MAX_PLANS);
        let candidates = (0..count)
            .take_while(|_| !control.is_stopped())
            .filter_map(|_| Candidate::draw(chambers, &scheme, request.ledges, style, random));
        let candidate = candidates.max_by_key(|candidate| candidate.score)?;
        let closed = candidate.closures(style, random);
        Some(Self {
            scheme,
            first_chamber: candidate.trunk[0],
            zones: candidate.zones,
            doorways: candidate.doorways,
            closed,
        })
    }
}

impl<'a> Candidate<'a> {
    fn draw(
        chambers: &'a Chambers,
        scheme: &Scheme,
        ledges: usize,
        style: &Style,
        random: &mut Random,
    ) -> Option<Self> {
        let spans = if style.winding { tree::winding(chambers, random) } else { tree::widest(chambers, random) };
        let (tree, count) = (Tree::new(spans, chambers, random), chambers.list.len());
        let trunk = tree.trunk();
        let score = i64::from(tree.nodes[*trunk.last()?].depth * (1 + style.stretch) / 5);
        let (zones, on_route) = (vec![0; count], vec![false; count]);
        let mut candidate = Self { chambers, tree, trunk, zones, doorways: Vec::new(), on_route, score };
        candidate.place_main_gates(scheme, style)?;
        candidate.place_vaults(scheme, style)?;
        candidate.reserve_key_rooms(scheme, style);
        if style.stretch == 0 {
            candidate.leave_room_for_ledges(scheme.zones(), ledges, style);
        }
        let between_zones =
            chambers.borders.iter().filter(|border| candidate.zones[border.ends[0]] != candidate.zones[border.ends[1]]);
        let rock: u32 = between_zones.map(|border| border.width() + border.width().min(100).pow(2) / 6).sum();
        candidate.score -= i64::from(rock / 3);
        Some(candidate)
    }

    fn width_of_way_in(&self, chamber: usize) -> u64 {
        self.chambers.borders[self.tree.nodes[chamber].border].width().into()
    }

    /// Cuts the trunk at narrow places, into zones whose lengths and areas suit what they have to hold.
    fn place_main_gates(&mut self, scheme: &Scheme, style: &Style) -> Option<()> {
        let (nodes, trunk, gates) = (&self.tree.nodes, &self.trunk, scheme.main_gates);
        let (length, floor) = (u64::from(nodes[*trunk.last()?].depth.max(1)), u64::from(nodes[trunk[0]].area));
        let progress = |chamber: usize| {
            let halfway_in = u64::from(nodes[chamber].depth + nodes[nodes[chamber].parent].depth) / 2;
            (halfway_in * WHOLE / length + WHOLE - u64::from(nodes[chamber].area) * WHOLE / floor) / 2
        };
        let mut needs = vec![3; scheme.zones()];
        scheme.gates.iter().for_each(|gate| needs[usize::from(gate.key_zone)] += 1);
        scheme.gates[gates..].iter().for_each(|vault| needs[usize::from(vault.outer)] += 1);
        let mut unmet: u64 = needs[..=gates].iter().sum();
        let (mut first_free, mut done) = (1, 0);
        for (gate, need) in needs[..gates].iter().enumerate() {
            // A share of what is left, so that one large side branch does not squeeze the zones after it.
            let ideal = done + (WHOLE - done) * need / unmet;
            let error = |index: usize| progress(trunk[index]).abs_diff(ideal);
            let cost = |&index: &usize| {
                error(index) * (gates as u64 + 1) * WIDTH_PER_ZONE + self.width_of_way_in(trunk[index]) * WHOLE
            };
            let index = (first_free..(trunk.len() + gate + 1).checked_sub(gates)?).min_by_key(cost)?;
            self.score -= (error(index) * style.floor.isqrt() as u64 / WHOLE) as i64;
            self.zones[trunk[index]] = gate as Zone + 1;
            self.doorways.push(nodes[trunk[index]].border);
            (first_free, done, unmet) = (index + 1, progress(trunk[index]), unmet - need);
        }
        trunk.iter().for_each(|&chamber| self.on_route[chamber] = true);
        self.spread_zones();
        Some(())
    }

    /// Gives each vault a side branch of a fair size, behind a narrow place.
    fn place_vaults(&mut self, scheme: &Scheme, style: &Style) -> Option<()> {
        let ideal = (style.floor / (scheme.zones() * 3)).max(2) as u64;
        for (zone, gate) in (1..).zip(&scheme.gates).skip(scheme.main_gates) {
            let misfit = |chamber: usize| {
                let area = u64::from(self.tree.nodes[chamber].area);
                area.max(ideal) * 4 / area.min(ideal) - 4
            };
            let free = |&chamber: &usize| self.zones[chamber] == gate.outer && !self.on_route[chamber];
            let cost = |&chamber: &usize| misfit(chamber) + self.width_of_way_in(chamber);
            let chamber = (0..self.zones.len()).filter(free).min_by_key(cost)?;
            self.score -= misfit(chamber) as i64;
            self.zones[chamber] = zone;
            self.doorways.push(self.tree.nodes[chamber].border);
            self.extend_route(chamber);
            self.spread_zones();
        }
        Some(())
    }

    /// Gives each key of a main zone the deepest side branch that is left there.
    fn reserve_key_rooms(&mut self, scheme: &Scheme, style: &Style) {
        let enough = style.floor.isqrt() as u32 * (1 + style.stretch) / 2;
        let (nodes, mut aside) = (&self.tree.nodes, vec![0; self.zones.len()]);
        let mut deepest = vec![None; scheme.zones()];
        for &chamber in self.tree.order.iter().filter(|&&chamber| !self.on_route[chamber]) {
            let parent = nodes[chamber].parent;
            aside[chamber] = aside[parent] + nodes[chamber].depth - nodes[parent].depth;
            let best = &mut deepest[usize::from(self.zones[chamber])];
            *best = (*best).max(Some((aside[chamber], chamber)));
        }
        let (mut least, mut total, mut keys) = (enough, 0, 0);
        for gate in scheme.gates.iter().filter(|gate| !scheme.is_vault(gate.key_zone)) {
            let (depth, chamber) = deepest[usize::from(gate.key_zone)].unwrap_or((0, self.trunk[0]));
            self.extend_route(chamber);
            (least, total, keys) = (least.min(depth), total + depth.min(enough), keys + 1);
        }
        self.score += i64::from(2 * least + total * (1 + style.stretch) / keys.max(1));
    }

    fn extend_route(&mut self, mut chamber: usize) {
        while !std::mem::replace(&mut self.on_route[chamber], true) {
            chamber = self.tree.nodes[chamber].parent;
        }
    }

    /// A chamber with no door of its own is in its parent's zone. Zones are numbered away from the root.
    fn spread_zones(&mut self) {
        for &chamber in &self.tree.order {
            self.zones[chamber] = self.zones[chamber].max(self.zones[self.tree.nodes[chamber].parent]);
        }
    }

    /// For each chamber, where the way to it leaves the player's route and the trunk.
    fn branchings(&self) -> Vec<Branching> {
        let mut branchings = vec![None; self.zones.len()];
        let depth = |chamber: usize| i64::from(self.tree.nodes[chamber].depth);
        self.trunk.iter().for_each(|&chamber| {
            branchings[chamber] = Some(Branching { fork: depth(chamber), aside: 0, off_route: 0 })
        });
        for &chamber in &self.tree.order {
            let parent = self.tree.nodes[chamber].parent;
            let further = |branching: Branching| match (depth(chamber) - depth(parent), self.on_route[chamber]) {
                (steps, true) => Branching { aside: branching.aside + steps, ..branching },
                (steps, false) => Branching { off_route: branching.off_route + steps, ..branching },
            };
            branchings[chamber] = branchings[chamber].or(branchings[parent].map(further));
        }
        branchings.into_iter().map(Option::unwrap_or_default).collect()
    }

    /// Rewards closed passages from the way to a key back to the trunk, since each is a fine place for a ledge.
    fn leave_room_for_ledges(&mut self, zones: usize, ledges: usize, style: &Style) {
        let (branchings, mut savings) = (self.branchings(), vec![0; zones]);
        for (border, _) in self.chambers.borders.iter().zip(&self.tree.spans).filter(|(_, spans)| !**spans) {
            let [a, b] = border.ends;
            for (top, foot) in [(branchings[a], branchings[b]), (branchings[b], branchings[a])] {
                let over = top.off_route + i64::from(border.length) + foot.off_route + foot.aside;
                let gained = foot.fork - top.fork;
                if self.zones[a] == self.zones[b] && gained <= top.aside + over {
                    let best = &mut savings[usize::from(self.zones[a])];
                    *best = (top.aside + gained - over).max(*best);
                }
            }
        }
        savings.sort_unstable();
        let enough = style.floor.isqrt() as i64 / 2;
        self.score += savings.iter().rev().take(ledges).map(|&saving| saving.min(enough) * 2).sum::<i64>();
    }

    /// Closes the borders between zones, and within a zone most of those that would cut the planned ways short.
    /// The others stay, so that a zone has loops.
    fn closures(&self, style: &Style, random: &mut Random) -> Vec<bool> {
        let branchings = self.branchings();
        let tolerated = style.floor.isqrt() as i64 / if style.sparing { 3 } else { 6 };
        let borders = self.chambers.borders.iter().zip(&self.tree.spans);
        let closes = borders.map(|(border, &spans)| {
            let [a, b] = border.ends.map(|end| branchings[end]);
            let planned =
                if a.fork == b.fork { (a.aside - b.aside).abs() } else { a.aside + (a.fork - b.fork).abs() + b.aside };
            let through = a.off_route + i64::from(border.length) + b.off_route;
            match border.width() {
                _ if self.zones[border.ends[0]] != self.zones[border.ends[1]] => true,
                _ if spans => false,
                _ if style.stretch > 1 => true,
                width if planned > through + tolerated => width <= MAX_CLOSED_WIDTH,
                width if style.stretch > 0 => width <= MAX_CLOSED_WIDTH / 2,
                2..=5 => !style.sparing && random.chance(2, 5),
                _ => style.ease > 1 && random.chance(1, 3),
            }
        });
        closes.collect()
    }
}
