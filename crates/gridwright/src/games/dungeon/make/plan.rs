//! A scheme laid on the chambers. Plans are cheap, so many are drawn and only the best is built.

use super::chambers::Chambers;
use super::order::{Order, Style};
use super::plot::Zone;
use super::scheme::Scheme;
use super::tree::Tree;
use crate::grid::Random;

/// The plans of one try cover about this many chambers in all.
const CHAMBERS_TO_PLAN: usize = 1200;
const MOST_PLANS: usize = 20;
/// Shares of the whole way are counted in these parts.
const WHOLE: u64 = 1000;
/// How many cells wider a passage may be, to put a door nearer to its ideal place by the length of a zone.
const WIDTH_PER_ZONE: u64 = 16;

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

/// A plan in the making.
struct Sketch<'a> {
    chambers: &'a Chambers,
    tree: Tree,
    trunk: Vec<usize>,
    zones: Vec<Zone>,
    doorways: Vec<usize>,
    /// For each chamber, whether the player must pass through it, on the trunk or on the way to a key.
    trodden: Vec<bool>,
    /// In steps, roughly: what makes the way long and the keys remote, less what takes much rock.
    merit: i64,
}

impl Plan {
    pub(super) fn best(chambers: &Chambers, order: &Order, style: &Style, random: &mut Random) -> Option<Self> {
        let scheme = Scheme::draw(order, style, random);
        let count = (CHAMBERS_TO_PLAN.checked_div(chambers.list.len())?).clamp(3, MOST_PLANS);
        let sketches = (0..count).filter_map(|_| Sketch::draw(chambers, &scheme, style, random));
        let sketch = sketches.max_by_key(|sketch| sketch.merit)?;
        let closed = sketch.closures(style, random);
        Some(Self { scheme, first_chamber: sketch.trunk[0], zones: sketch.zones, doorways: sketch.doorways, closed })
    }
}

impl<'a> Sketch<'a> {
    fn draw(chambers: &'a Chambers, scheme: &Scheme, style: &Style, random: &mut Random) -> Option<Self> {
        let (tree, count) = (Tree::grow(chambers, random), chambers.list.len());
        let trunk = tree.trunk();
        let merit = i64::from(tree.limbs[*trunk.last()?].depth * (1 + style.stretch) / 5);
        let (zones, trodden) = (vec![0; count], vec![false; count]);
        let mut sketch = Self { chambers, tree, trunk, zones, doorways: Vec::new(), trodden, merit };
        sketch.place_main_gates(scheme, style)?;
        sketch.place_vaults(scheme, style)?;
        sketch.reserve_key_rooms(scheme, style);
        let between_zones =
            chambers.borders.iter().filter(|border| sketch.zones[border.ends[0]] != sketch.zones[border.ends[1]]);
        let rock: u32 = between_zones.map(|border| border.width() + border.width().min(100).pow(2) / 6).sum();
        sketch.merit -= i64::from(rock / 3);
        Some(sketch)
    }

    fn width_of_way_in(&self, chamber: usize) -> u64 {
        self.chambers.borders[self.tree.limbs[chamber].border].width().into()
    }

    /// Cuts the trunk at narrow places, into zones whose lengths and areas suit what they have to hold.
    fn place_main_gates(&mut self, scheme: &Scheme, style: &Style) -> Option<()> {
        let (limbs, trunk, gates) = (&self.tree.limbs, &self.trunk, scheme.main_gates);
        let (length, floor) = (u64::from(limbs[*trunk.last()?].depth.max(1)), u64::from(limbs[trunk[0]].area));
        let progress = |chamber: usize| {
            let halfway_in = u64::from(limbs[chamber].depth + limbs[limbs[chamber].parent].depth) / 2;
            (halfway_in * WHOLE / length + WHOLE - u64::from(limbs[chamber].area) * WHOLE / floor) / 2
        };
        let mut needs = vec![3; scheme.zones()];
        scheme.gates.iter().for_each(|gate| needs[usize::from(gate.key_zone)] += 1);
        scheme.gates[gates..].iter().for_each(|vault| needs[usize::from(vault.outer)] += 1);
        let total: u64 = needs[..=gates].iter().sum();
        let (mut first_free, mut needed) = (1, 0);
        for (gate, need) in needs[..gates].iter().enumerate() {
            needed += need;
            let error = |index: usize| progress(trunk[index]).abs_diff(needed * WHOLE / total);
            let cost = |&index: &usize| {
                error(index) * (gates as u64 + 1) * WIDTH_PER_ZONE + self.width_of_way_in(trunk[index]) * WHOLE
            };
            let index = (first_free..(trunk.len() + gate + 1).checked_sub(gates)?).min_by_key(cost)?;
            self.merit -= (error(index) * style.floor.isqrt() as u64 / WHOLE) as i64;
            self.zones[trunk[index]] = gate as Zone + 1;
            self.doorways.push(limbs[trunk[index]].border);
            first_free = index + 1;
        }
        trunk.iter().for_each(|&chamber| self.trodden[chamber] = true);
        self.spread_zones();
        Some(())
    }

    /// Gives each vault a side branch of a fair size, behind a narrow place.
    fn place_vaults(&mut self, scheme: &Scheme, style: &Style) -> Option<()> {
        let ideal = (style.floor / (scheme.zones() * 3)).max(2) as u64;
        for (zone, gate) in (1..).zip(&scheme.gates).skip(scheme.main_gates) {
            let misfit = |chamber: usize| {
                let area = u64::from(self.tree.limbs[chamber].area);
                area.max(ideal) * 4 / area.min(ideal) - 4
            };
            let free = |&chamber: &usize| self.zones[chamber] == gate.outer && !self.trodden[chamber];
            let cost = |&chamber: &usize| misfit(chamber) + self.width_of_way_in(chamber);
            let chamber = (0..self.zones.len()).filter(free).min_by_key(cost)?;
            self.merit -= misfit(chamber) as i64;
            self.zones[chamber] = zone;
            self.doorways.push(self.tree.limbs[chamber].border);
            self.tread_to(chamber);
            self.spread_zones();
        }
        Some(())
    }

    /// Gives each key of a main zone the deepest side branch that is left there.
    fn reserve_key_rooms(&mut self, scheme: &Scheme, style: &Style) {
        let enough = style.floor.isqrt() as u32 * (1 + style.stretch) / 2;
        let (limbs, mut aside) = (&self.tree.limbs, vec![0; self.zones.len()]);
        let mut deepest = vec![None; scheme.zones()];
        for &chamber in self.tree.order.iter().filter(|&&chamber| !self.trodden[chamber]) {
            let parent = limbs[chamber].parent;
            aside[chamber] = aside[parent] + limbs[chamber].depth - limbs[parent].depth;
            let best = &mut deepest[usize::from(self.zones[chamber])];
            *best = (*best).max(Some((aside[chamber], chamber)));
        }
        let (mut least, mut total, mut keys) = (enough, 0, 0);
        for gate in scheme.gates.iter().filter(|gate| !scheme.is_vault(gate.key_zone)) {
            let (depth, chamber) = deepest[usize::from(gate.key_zone)].unwrap_or((0, self.trunk[0]));
            self.tread_to(chamber);
            (least, total, keys) = (least.min(depth), total + depth.min(enough), keys + 1);
        }
        self.merit += i64::from(2 * least + total * (1 + style.stretch) / keys.max(1));
    }

    fn tread_to(&mut self, mut chamber: usize) {
        while !std::mem::replace(&mut self.trodden[chamber], true) {
            chamber = self.tree.limbs[chamber].parent;
        }
    }

    /// A chamber with no door of its own is in its parent's zone. Zones are numbered away from the root.
    fn spread_zones(&mut self) {
        for &chamber in &self.tree.order {
            self.zones[chamber] = self.zones[chamber].max(self.zones[self.tree.limbs[chamber].parent]);
        }
    }

    /// Closes the borders between zones, and within a zone most of those that would cut the planned ways short.
    /// The others stay, so that a zone has loops.
    fn closures(&self, style: &Style, random: &mut Random) -> Vec<bool> {
        // For each chamber, the trodden one that it hangs from.
        let mut anchors: Vec<usize> = (0..self.zones.len()).collect();
        for &chamber in self.tree.order.iter().filter(|&&chamber| !self.trodden[chamber]) {
            anchors[chamber] = anchors[self.tree.limbs[chamber].parent];
        }
        // For each trodden chamber, the one of the trunk where the way to it turns off.
        let mut forks: Vec<Option<usize>> = vec![None; anchors.len()];
        self.trunk.iter().for_each(|&chamber| forks[chamber] = Some(chamber));
        for &chamber in &self.tree.order {
            forks[chamber] = forks[chamber].or(forks[self.tree.limbs[chamber].parent]);
        }
        let depth = |chamber: usize| self.tree.limbs[chamber].depth;
        let tolerated = style.floor.isqrt() as u32 / if style.sparing { 2 } else { 4 };
        let borders = self.chambers.borders.iter().zip(&self.tree.spans);
        let closes = borders.map(|(border, &spans)| {
            let [a, b] = border.ends.map(|end| anchors[end]);
            let fork = forks[a].map(depth).min(forks[b].map(depth)).unwrap_or(0);
            // The planned steps between the two anchors.
            let planned = match (forks[a], forks[b]) {
                (Some(one), Some(other)) if one != other => {
                    depth(a) - depth(one) + depth(b) - depth(other) + depth(one).max(depth(other)) - fork
                }
                _ => depth(a).abs_diff(depth(b)),
            };
            let round = border.ends.iter().map(|&end| depth(end) - depth(anchors[end])).sum::<u32>() + border.length;
            match border.width() {
                _ if self.zones[border.ends[0]] != self.zones[border.ends[1]] => true,
                _ if spans => false,
                width if planned > round + tolerated => width <= 14,
                width if style.stretch > 0 => width <= 8,
                2..=5 => !style.sparing && random.chance(2, 5),
                _ => style.ease > 1 && random.chance(1, 3),
            }
        });
        closes.collect()
    }
}
