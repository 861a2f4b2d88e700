//! Laying a mission on the chambers. A plan is cheap, so several are drawn and the best is built.

use gridwright_core::grid::{Dijkstra, Random};

use super::Failure;
use super::board::distance;
use super::chambers::Layout;
use super::links::Links;
use super::mission::{Gate, Mission, Role, Wish, Zone};
use super::spine::{MAX_OVERLOOK_GAP, spine};
use super::tree::Tree;

/// The plans for one try cover about this many chambers in all.
const CHAMBERS_TO_PLAN: usize = 600;
const MAX_PLANS: usize = 14;
/// A room of fewer cells has no place for a thing beside its doorways.
const MIN_AREA: u32 = 7;
/// A shortcut that saves fewer steps is not worth its gate.
const GOOD_SAVING: u32 = 24;

/// A link that could lead back to a zone that the player has been in.
#[derive(Clone, Copy)]
pub(super) struct WayBack {
    pub(super) link: usize,
    pub(super) from: usize,
    pub(super) is_good: bool,
}

pub(super) struct Plan {
    pub(super) tree: Tree,
    /// The mission's zones, and then the hoards.
    pub(super) zones: Vec<Zone>,
    /// For each zone, the chamber behind its gate.
    pub(super) entries: Vec<usize>,
    /// For each zone, the chamber of its key.
    pub(super) keys: Vec<usize>,
    /// The chamber of each wing's sigil.
    pub(super) sigils: Vec<usize>,
    pub(super) exit: usize,
    /// The link over which the exit is seen.
    pub(super) overlook: Option<usize>,
    /// The best first.
    pub(super) ways_back: Vec<WayBack>,
    /// Whether the mission has a use for each chamber, beyond walking through it.
    pub(super) is_used: Vec<bool>,
    /// In steps of the route, roughly.
    flaws: u32,
}

pub(super) struct Planner<'a> {
    pub(super) layout: &'a Layout,
    pub(super) links: &'a Links,
    pub(super) mission: &'a Mission,
    /// The length that the route should have.
    pub(super) target: u32,
}

impl Planner<'_> {
    pub(super) fn best(&self, random: &mut Random) -> Result<Plan, Failure> {
        let count = self.layout.chambers.len();
        if count < self.mission.zones.len() {
            return Err(Failure::Rooms);
        }
        let (mut plans, mut closest) = (Vec::new(), Failure::Rooms);
        let wanted = (CHAMBERS_TO_PLAN / count).clamp(2, MAX_PLANS);
        for _ in 0..4 * wanted {
            match self.draw(random) {
                Ok(plan) => plans.push(plan),
                Err(failure) => closest = closest.max(failure),
            }
            if plans.len() == wanted {
                break;
            }
        }
        plans.into_iter().min_by_key(|plan| plan.flaws).ok_or(closest)
    }

    fn draw(&self, random: &mut Random) -> Result<Plan, Failure> {
        let mut plan = self.lay_spine(random).ok_or(Failure::Rooms)?;
        for zone in 0..plan.zones.len() {
            if matches!(plan.zones[zone].role, Role::Side | Role::Wing) {
                self.attach(&mut plan, zone, random).ok_or(Failure::Rooms)?;
            }
        }
        self.grow(&mut plan, random);
        for (chamber, own) in self.layout.chambers.iter().enumerate().filter(|&(chamber, _)| !plan.tree.has(chamber)) {
            plan.flaws += if own.is_users { return Err(Failure::Rooms) } else { own.area / 2 };
            plan.is_used[chamber] = true;
        }
        self.add_hoards(&mut plan, Gate::Vault, self.mission.vaults, random)?;
        self.add_hoards(&mut plan, Gate::Secret, self.mission.secrets, random)?;
        self.house_keys(&mut plan, random).ok_or(Failure::Rooms)?;
        self.find_overlook(&mut plan)?;
        self.find_ways_back(&mut plan)?;
        plan.flaws += route_length(&plan).abs_diff(self.target);
        Ok(plan)
    }

    /// Divides the way from the start to the exit among the main zones.
    fn lay_spine(&self, random: &mut Random) -> Option<Plan> {
        let (Self { layout, links, mission, .. }, count) = (self, self.layout.chambers.len());
        let of_role = |role| Vec::from_iter((0..mission.zones.len()).filter(|&zone| mission.zones[zone].role == role));
        let (main, finale) = (of_role(Role::Main), of_role(Role::Finale));
        let spare = (count - mission.zones.len()) / 3;
        let wanted = main.len() + finale.len() + random.below(spare.min(main.len()) + 1);
        let path = spine(layout, links, wanted, mission.overlook.count > 0, random)?;
        let (shared, shift) = (path.len().checked_sub(finale.len())?, random.below(main.len()));
        if shared < main.len() {
            return None;
        }

        let (start, exit, zones) = (path[0], *path.last()?, mission.zones.clone());
        let mut plan = Plan {
            tree: Tree::new(count, start),
            entries: vec![start; zones.len()],
            keys: Vec::new(),
            zones,
            sigils: Vec::new(),
            exit,
            overlook: None,
            ways_back: Vec::new(),
            is_used: vec![false; count],
            flaws: 0,
        };
        (plan.is_used[start], plan.is_used[exit]) = (true, true);
        for (index, pair) in (1..).zip(path.windows(2)) {
            let zone =
                if index < shared { main[(index * main.len() + shift) / shared] } else { finale[index - shared] };
            self.join(&mut plan, pair[1], zone, pair[0], links.between(pair[0], pair[1])?);
        }
        if let [.., lair, _] = finale[..] {
            let [lair, last] = [plan.entries[lair], exit].map(|chamber| layout.chambers[chamber].area);
            plan.flaws += 2 * 80u32.saturating_sub(lair) + last.saturating_sub(50) / 2;
        }
        [start, exit].iter().all(|&end| self.has_room(end)).then_some(plan)
    }

    fn has_room(&self, chamber: usize) -> bool {
        let chamber = &self.layout.chambers[chamber];
        chamber.area >= MIN_AREA || chamber.is_users
    }

    fn join(&self, plan: &mut Plan, chamber: usize, zone: usize, parent: usize, link: usize) {
        if plan.tree.nodes[parent].zone != zone {
            plan.entries[zone] = chamber;
            plan.flaws += self.links.list[link].cost.saturating_sub(MAX_OVERLOOK_GAP) * 3;
        }
        plan.tree.add(chamber, zone, parent, link, self.links.list[link].length);
    }

    /// Gives a side zone its first chamber. Wings keep to one chamber, the hub, as far as they can.
    fn attach(&self, plan: &mut Plan, zone: usize, random: &mut Random) -> Option<()> {
        let (Zone { role, parent, .. }, tree) = (plan.zones[zone], &plan.tree);
        let seal = plan.zones.iter().position(|zone| zone.gate == Gate::Seal).filter(|_| role == Role::Wing);
        let hub = seal.map(|seal| tree.nodes[plan.entries[seal]].parent);
        let ways = tree.chambers().filter(|&chamber| tree.nodes[chamber].zone == parent).flat_map(|from| {
            let ways = self.links.around[from].iter().filter(|&&(to, _)| !tree.has(to) && self.has_room(to));
            ways.map(move |&(to, link)| (from, to, link))
        });
        let detour = |from: usize| if hub.is_some_and(|hub| hub != from) { 80 } else { 0 };
        let rank = |&(from, _, link): &(usize, usize, usize)| {
            detour(from) + self.links.list[link].cost + random.below(8) as u32
        };
        let (from, to, link) = ways.min_by_key(rank)?;
        plan.flaws += detour(from) + hub.map_or(0, |hub| 60u32.saturating_sub(self.layout.chambers[hub].area) / 2);
        self.join(plan, to, zone, from, link);
        Some(())
    }

    /// Gives the other chambers to the nearest zones. Side zones start first, since they have only one chamber.
    fn grow(&self, plan: &mut Plan, random: &mut Random) {
        let count = plan.is_used.len();
        let (mut search, mut ways) = (Dijkstra::new(count), vec![None::<(usize, usize)>; count]);
        for chamber in plan.tree.chambers() {
            match plan.zones[plan.tree.nodes[chamber].zone].role {
                Role::Finale => {}
                Role::Main => search.offer(chamber, if chamber == plan.exit { 40 } else { 6 }),
                _ => search.offer(chamber, 0),
            }
        }
        while let Some((chamber, cost)) = search.pop() {
            if let Some((parent, link)) = ways[chamber] {
                let zone = plan.tree.nodes[parent].zone;
                self.join(plan, chamber, zone, parent, link);
            }
            for &(next, link) in self.links.around[chamber].iter().filter(|&&(next, _)| !plan.tree.has(next)) {
                let cost = cost + 2 * self.links.list[link].cost + random.between(4, 24) as u32;
                if cost < search.costs[next] {
                    ways[next] = Some((chamber, link));
                    search.offer(next, cost);
                }
            }
        }
    }

    /// Makes small dead ends into zones of their own.
    fn add_hoards(&self, plan: &mut Plan, gate: Gate, wish: Wish, random: &mut Random) -> Result<(), Failure> {
        for _ in 0..wish.count {
            let Plan { tree, is_used, entries, .. } = &*plan;
            let is_spare = |&chamber: &usize| {
                let node = tree.nodes[chamber];
                let is_own_choice = self.layout.chambers[chamber].is_users && !wish.is_firm;
                node.children == 0 && !is_used[chamber] && entries[node.zone] != chamber && !is_own_choice
            };
            let rank = |&chamber: &usize| {
                let cost = tree.nodes[chamber].link.map_or(0, |link| self.links.list[link].cost);
                // No marker may stand near the start, and a hoard may have to hold one.
                let (own, start) = (&self.layout.chambers[chamber], self.layout.chambers[entries[0]].at);
                let is_near_start = own.at.x.abs_diff(start.x).max(own.at.y.abs_diff(start.y)) <= 10;
                own.area + 4 * cost + 200 * u32::from(is_near_start) + random.below(30) as u32
            };
            match tree.chambers().filter(is_spare).filter(|&chamber| self.has_room(chamber)).min_by_key(rank) {
                None if wish.is_firm => return Err(Failure::Hoards),
                None => plan.flaws += 40,
                Some(chamber) => {
                    let parent = std::mem::replace(&mut plan.tree.nodes[chamber].zone, plan.zones.len());
                    plan.zones.push(Zone { role: Role::Hoard, parent, gate, key_zone: parent });
                    plan.entries.push(chamber);
                    plan.is_used[chamber] = true;
                }
            }
        }
        Ok(())
    }

    fn house_keys(&self, plan: &mut Plan, random: &mut Random) -> Option<()> {
        for zone in 0..plan.zones.len() {
            let (Zone { gate, key_zone, role, .. }, entry) = (plan.zones[zone], plan.entries[zone]);
            let outside = plan.tree.nodes[entry].parent;
            let is_open = |zone: &Zone| !matches!(zone.role, Role::Finale | Role::Hoard);
            let allowed = Vec::from_iter((0..plan.zones.len()).map(|other| match gate {
                Gate::Vault => is_open(&plan.zones[other]),
                _ => other == key_zone,
            }));
            let has_home = gate.has_key() && !matches!(gate, Gate::Block | Gate::Boss);
            let home = if has_home { self.house(plan, &allowed, outside, random)? } else { outside };
            if gate == Gate::Lever {
                plan.flaws += 4 * 24u32.saturating_sub(plan.tree.distance(home, outside));
            }
            plan.keys.push(home);
            if role == Role::Wing {
                let allowed = Vec::from_iter((0..plan.zones.len()).map(|other| other == zone));
                let home = self.house(plan, &allowed, outside, random)?;
                plan.sigils.push(home);
            }
        }
        Some(())
    }

    /// A chamber in one of the `allowed` zones: if possible an empty dead end, some way from `gate`.
    fn house(&self, plan: &mut Plan, allowed: &[bool], gate: usize, random: &mut Random) -> Option<usize> {
        let (chambers, tree) = (&self.layout.chambers, &plan.tree);
        let flaw = |chamber: usize| {
            let is_taken = plan.is_used[chamber] || chamber == gate;
            u32::from(tree.nodes[chamber].children > 0) * 25
                + u32::from(is_taken) * 50
                + u32::from(chambers[chamber].is_users) * 30
        };
        let rank = |&chamber: &usize| {
            let nearness = 24u32.saturating_sub(distance(chambers[chamber].at, chambers[gate].at));
            flaw(chamber) + nearness + random.below(16) as u32
        };
        let homes = tree.chambers().filter(|&chamber| allowed[tree.nodes[chamber].zone] && self.has_room(chamber));
        let home = homes.min_by_key(rank)?;
        plan.flaws += flaw(home);
        plan.is_used[home] = true;
        Some(home)
    }

    fn find_overlook(&self, plan: &mut Plan) -> Result<(), Failure> {
        let (nodes, wish) = (&plan.tree.nodes, self.mission.overlook);
        let is_early = |&&(chamber, link): &&(usize, usize)| {
            let is_near = self.links.list[link].cost <= MAX_OVERLOOK_GAP && nodes[plan.exit].link != Some(link);
            let is_shallow = 3 * nodes[chamber].depth <= nodes[plan.exit].depth;
            is_near && is_shallow && nodes[chamber].zone == 0 && nodes[plan.exit].zone != 0
        };
        let found =
            self.links.around[plan.exit].iter().filter(is_early).min_by_key(|(chamber, _)| nodes[*chamber].depth);
        match found {
            _ if wish.count == 0 => {}
            Some(&(chamber, link)) => (plan.overlook, plan.is_used[chamber]) = (Some(link), true),
            None if wish.is_firm => return Err(Failure::Overlook),
            None => plan.flaws += 100,
        }
        Ok(())
    }

    /// A way back leads to the same zone or to one that the player must have come through, so it opens nothing new.
    fn find_ways_back(&self, plan: &mut Plan) -> Result<(), Failure> {
        let (Plan { tree, zones, .. }, mut ways) = (&*plan, Vec::new());
        for (index, link) in self.links.list.iter().enumerate() {
            let [mut from, mut to] = link.ends;
            if (tree.nodes[from].zone, tree.nodes[from].depth) < (tree.nodes[to].zone, tree.nodes[to].depth) {
                (from, to) = (to, from);
            }
            let [later, earlier] = [from, to].map(|chamber| tree.nodes[chamber].zone);
            let is_open = zones.get(later).is_some_and(|zone| !matches!(zone.role, Role::Finale | Role::Hoard));
            let mut behind = std::iter::successors(Some(later), |&zone| (zone > 0).then(|| zones[zone].parent));
            let is_apart = (later != earlier || link.gap > 0) && plan.overlook != Some(index);
            if is_open && is_apart && behind.any(|zone| zone == earlier) {
                let saving = tree.distance(from, to).saturating_sub(link.length + link.cost);
                let is_good = later != earlier && saving >= GOOD_SAVING;
                ways.extend((saving >= 8).then_some((saving, WayBack { link: index, from, is_good })));
            }
        }
        ways.sort_by_key(|&(saving, way)| (!way.is_good, std::cmp::Reverse(saving)));
        plan.ways_back = ways.into_iter().map(|(_, way)| way).collect();
        let wishes = [self.mission.shortcuts, self.mission.ledges];
        let good = plan.ways_back.iter().filter(|way| way.is_good).count();
        plan.flaws += 20 * (wishes[0].count + wishes[1].count).saturating_sub(good) as u32;
        let firm = wishes.iter().filter(|wish| wish.is_firm).map(|wish| wish.count).sum();
        if plan.ways_back.len() < firm { Err(Failure::WaysBack) } else { Ok(()) }
    }
}

/// The steps of a player who fetches each key just before it is needed.
fn route_length(plan: &Plan) -> u32 {
    let (mut stops, mut sigils) = (Vec::new(), plan.sigils.iter());
    for (index, zone) in plan.zones.iter().enumerate().filter(|(_, zone)| zone.role != Role::Hoard) {
        stops.extend([plan.keys[index], plan.entries[index]]);
        stops.extend(if zone.role == Role::Wing { sigils.next() } else { None });
    }
    stops.push(plan.exit);
    stops.windows(2).map(|pair| plan.tree.distance(pair[0], pair[1])).sum()
}
