//! Building a plan in rock: its walls, passages, tracks and lakes.

use gridwright_core::grid::{DisjointSets, Flood, Random};

use super::Failure;
use super::board::{Board, distance};
use super::chambers::{Chamber, Layout, Origin};
use super::links::Links;
use super::mission::{Gate, Liquid, Mission, Role, Wish};
use super::options::Request;
use super::passages::{self, Doorway};
use super::plan::Plan;
use super::tracks::{self, Track};
use super::tree::Tree;
use super::{lakes, seams};

/// A ledge saves at least this many steps.
const MIN_LEDGE_SAVING: u32 = 6;
const RAILING_WIDTH: usize = 3;
/// The smallest chamber that gets a pond.
const POND_AREA: u32 = 55;

/// What has been built, and waits for its things.
#[derive(Default)]
pub(super) struct Works {
    /// For each zone, its doorway. The first zone and those behind a lake have none.
    pub(super) doorways: Vec<Option<Doorway>>,
    /// One for each door that a plate opens, in the order of the zones.
    pub(super) tracks: Vec<Track>,
    pub(super) lakes: Vec<(Liquid, Vec<usize>)>,
    /// Each with the chamber from which it is opened.
    pub(super) shortcuts: Vec<(Doorway, usize)>,
    pub(super) ledges: Vec<Doorway>,
    /// It was dug from the exit's chamber.
    pub(super) railing: Option<Doorway>,
    /// The chambers that get treasure: the hoards, and then the dead ends, the deepest first.
    pub(super) troves: Vec<usize>,
}

pub(super) struct Builder<'a> {
    pub(super) request: &'a Request,
    pub(super) mission: &'a Mission,
    pub(super) links: &'a Links,
    pub(super) floor: usize,
    pub(super) loop_percent: usize,
    pub(super) layout: &'a mut Layout,
    pub(super) plan: &'a mut Plan,
    pub(super) random: &'a mut Random,
}

impl Builder<'_> {
    pub(super) fn build(mut self) -> Result<Works, Failure> {
        let mut works = Works::default();
        let loops = self.choose_loops(&mut works);
        let own_walls = (self.layout.origin == Origin::Own).then(|| self.layout.board.clone());
        self.layout.board.zones = self.plan.tree.nodes.iter().map(|node| node.zone).collect();
        seams::separate(self.layout, self.random)?;
        self.dig_tree(&mut works, &loops)?;
        self.dig_ways_back(&mut works, &loops)?;
        seams::open_pinches(&mut self.layout.board)?;
        self.cut_tracks(&mut works)?;
        self.flood(&mut works);

        let Layout { board, chambers, .. } = &mut *self.layout;
        let in_use = (0..chambers.len()).filter(|&chamber| self.plan.is_used[chamber]);
        let mut centres = Vec::from_iter(in_use.map(|chamber| chambers[chamber].centre));
        centres.sort_unstable();
        let was_dead_end =
            |own: &Board, cell| own.sides(cell).iter().filter(|&&beside| !own.is_rock(beside)).count() < 2;
        seams::fill_dead_ends(board, |cell| {
            centres.binary_search(&cell).is_ok()
                || own_walls.as_ref().is_some_and(|own| !own.is_rock(cell) && was_dead_end(own, cell))
        });
        if works.ledges.iter().all(|ledge| saves_steps(board, ledge)) { Ok(works) } else { Err(Failure::WaysBack) }
    }

    /// Picks the links that make loops within zones. An empty dead end gets a loop or treasure, or is left out.
    fn choose_loops(&mut self, works: &mut Works) -> Vec<usize> {
        let (Plan { tree, is_used, zones, entries, .. }, request) = (&mut *self.plan, self.request);
        let is_spare = |link: usize, tree: &Tree| {
            let ends = self.links.list[link].ends.map(|end| tree.nodes[end]);
            tree.has(self.links.list[link].ends[0])
                && ends[0].zone == ends[1].zone
                && ends.iter().all(|end| end.link != Some(link))
        };
        let hoards = (0..zones.len()).filter(|&zone| zones[zone].role == Role::Hoard);
        works.troves.extend(hoards.map(|zone| entries[zone]));
        let treasures = if request.has_treasure { usize::MAX } else { request.own_treasures(self.floor) };

        let (mut loops, mut has_loop) = (Vec::new(), vec![false; is_used.len()]);
        let mut deepest_first = Vec::from_iter(tree.chambers());
        deepest_first.sort_by_key(|&chamber| std::cmp::Reverse(tree.nodes[chamber].depth));
        for chamber in deepest_first {
            let own = &self.layout.chambers[chamber];
            if tree.nodes[chamber].children > 0 || is_used[chamber] || has_loop[chamber] || own.is_users {
                continue;
            }
            let has_treasure = works.troves.len() < treasures && own.area >= 9;
            let is_free = |&&(other, link): &&(usize, usize)| {
                is_spare(link, tree) && !(is_used[other] && tree.nodes[other].children == 0)
            };
            let is_wanted = self.loop_percent > 0
                && (!has_treasure || (request.has_treasure && self.random.chance(self.loop_percent + 25, 100)));
            match self.links.around[chamber].iter().find(is_free).filter(|_| is_wanted) {
                Some(&(other, link)) => {
                    loops.push(link);
                    (has_loop[chamber], has_loop[other]) = (true, true);
                }
                None if has_treasure => {
                    works.troves.push(chamber);
                    is_used[chamber] = true;
                }
                None if self.layout.origin == Origin::Own => {}
                None => tree.remove_leaf(chamber),
            }
        }
        for (index, link) in self.links.list.iter().enumerate().filter(|&(index, _)| is_spare(index, tree)) {
            let is_through =
                link.ends.iter().all(|&end| tree.nodes[end].children > 0 || has_loop[end] || self.loop_percent == 100);
            if is_through && !loops.contains(&index) && self.random.chance(self.loop_percent, 100) {
                loops.push(index);
            }
        }
        loops
    }

    fn dig(&mut self, link: usize, from: usize, is_barred: bool) -> Option<Doorway> {
        let (link, widest) = (&self.links.list[link], self.request.corridor_width);
        // The user's rooms may have narrower openings.
        let narrowest = if link.ends.iter().any(|&end| self.layout.chambers[end].is_users) { 1 } else { widest };
        (narrowest..=widest)
            .rev()
            .find_map(|width| passages::dig(self.layout, link, from, width, is_barred, self.random))
    }

    fn dig_tree(&mut self, works: &mut Works, loops: &[usize]) -> Result<(), Failure> {
        let (board, width) = (&self.layout.board, self.request.corridor_width);
        let (mut joined, mut touching) = (DisjointSets::new(board.zones.len()), Vec::new());
        for pair in board.floor().flat_map(|cell| [[cell, cell + 1], [cell, cell + board.stride]]) {
            if !board.is_rock(pair[1]) && board.owner(pair[0]) != board.owner(pair[1]) {
                let [one, other] = pair.map(|cell| board.owner(cell));
                joined.join(one, other);
                touching.extend(self.links.between(one, other));
            }
        }
        touching.sort_unstable();

        if let Some(link) = self.plan.overlook {
            let (link, exit) = (&self.links.list[link], self.plan.exit);
            let mut widths = (width..=width.max(RAILING_WIDTH)).rev();
            works.railing = widths.find_map(|width| passages::dig(self.layout, link, exit, width, true, self.random));
            if works.railing.is_none() && self.mission.overlook.is_firm {
                return Err(Failure::Overlook);
            }
        }
        works.doorways.push(None);
        for zone in 1..self.plan.zones.len() {
            let node = self.plan.tree.nodes[self.plan.entries[zone]];
            let doorway = node.link.and_then(|link| self.dig(link, node.parent, true));
            works.doorways.push(Some(doorway.ok_or(Failure::Passages)?));
        }
        for chamber in Vec::from_iter(self.plan.tree.chambers()) {
            let node = self.plan.tree.nodes[chamber];
            let Some(link) = node.link.filter(|_| self.plan.entries[node.zone] != chamber) else { continue };
            if joined.join(chamber, node.parent) {
                self.dig(link, node.parent, false).ok_or(Failure::Passages)?;
            } else if width > 1 {
                passages::widen(self.layout, &self.links.list[link], width);
            }
        }
        for &link in loops.iter().filter(|link| touching.binary_search(link).is_err()) {
            let ends = self.links.list[link].ends;
            if self.dig(link, ends[0], false).is_none() && self.request.has_treasure {
                let Plan { tree, is_used, .. } = &mut *self.plan;
                let dead_ends = ends.into_iter().filter(|&end| tree.nodes[end].children == 0);
                works.troves.extend(dead_ends.filter(|&end| !std::mem::replace(&mut is_used[end], true)));
            }
        }
        Ok(())
    }

    fn dig_ways_back(&mut self, works: &mut Works, loops: &[usize]) -> Result<(), Failure> {
        let (shortcuts, ledges, mut zones_joined) = (self.mission.shortcuts, self.mission.ledges, Vec::new());
        for way in self.plan.ways_back.clone() {
            let (tree, ends) = (&self.plan.tree, self.links.list[way.link].ends);
            let zones = ends.map(|end| tree.nodes[end].zone);
            let zones = [zones[0].min(zones[1]), zones[0].max(zones[1])];
            let is_welcome = way.is_good && !zones_joined.contains(&zones);
            let need = |wish: Wish, made: usize| {
                (made < wish.count && (wish.is_firm || is_welcome)).then(|| (wish.is_firm, wish.count - made))
            };
            let (gates, drops) = (need(shortcuts, works.shortcuts.len()), need(ledges, works.ledges.len()));
            if gates.max(drops).is_none() || loops.contains(&way.link) || !ends.iter().all(|&end| tree.has(end)) {
                continue;
            }
            let Some(doorway) = self.dig(way.link, way.from, true) else { continue };
            zones_joined.push(zones);
            if gates >= drops { works.shortcuts.push((doorway, way.from)) } else { works.ledges.push(doorway) }
        }
        let is_met = |wish: Wish, made: usize| !wish.is_firm || made == wish.count;
        (is_met(shortcuts, works.shortcuts.len()) && is_met(ledges, works.ledges.len()))
            .then_some(())
            .ok_or(Failure::WaysBack)
    }

    fn cut_tracks(&mut self, works: &mut Works) -> Result<(), Failure> {
        let board = &mut self.layout.board;
        for (zone, doorway) in self.plan.zones.iter().zip(&works.doorways).filter(|(zone, _)| zone.gate == Gate::Block)
        {
            let door = doorway.as_ref().map_or(0, |doorway| doorway.cells[0]);
            let mut floor = Vec::from_iter(board.floor().filter(|&cell| board.zone(cell) == zone.parent));
            floor.sort_by_cached_key(|&cell| distance(board.pos(cell), board.pos(door)).abs_diff(6));
            let bends = (self.request.difficulty + self.random.below(4)) / 4;
            works.tracks.push(tracks::cut(board, &floor, bends, self.random).ok_or(Failure::Track)?);
        }
        Ok(())
    }

    fn flood(&mut self, works: &mut Works) {
        let size = (self.layout.board.floor().count() / 24).clamp(6, 80);
        for (zone, doorway) in self.plan.zones.iter().zip(&mut works.doorways) {
            let Gate::Lake(liquid) = zone.gate else { continue };
            let count = size * (3 + self.random.below(3)) / 4;
            let lake = doorway
                .take()
                .map(|doorway| lakes::flood_doorway(self.layout, &self.plan.is_used, &doorway, count, self.random));
            works.lakes.extend(lake.map(|cells| (liquid, cells)));
        }
        // Ponds of the same liquid show what the item is for, and tell rooms apart.
        let liquids =
            Vec::from_iter(works.lakes.iter().map(|&(liquid, _)| liquid).filter(|_| self.request.has_scenery));
        let (board, mut is_wet) = (&self.layout.board, vec![false; self.plan.is_used.len()]);
        works.lakes.iter().flat_map(|(_, cells)| cells).for_each(|&cell| is_wet[board.owner(cell)] = true);
        for chamber in self.plan.tree.chambers().filter(|&chamber| !is_wet[chamber] && !self.plan.is_used[chamber]) {
            let Chamber { centre, area, is_users, .. } = self.layout.chambers[chamber];
            let is_roomy = area >= POND_AREA && !is_users && self.request.corridor_width == 1;
            if let Some(&liquid) = self.random.pick(&liquids).filter(|_| is_roomy && self.random.chance(1, 4)) {
                let count = (area as usize / 5).min(30);
                works
                    .lakes
                    .push((liquid, lakes::flood_floor(self.layout, &self.plan.is_used, centre, count, self.random)));
            }
        }
    }
}

/// Whether the way round a ledge is long enough, even with every door open.
fn saves_steps(board: &Board, ledge: &Doorway) -> bool {
    let ([front, back], mut flood) = (ledge.faces(board), Flood::new(board.len()));
    let stopped_at = flood.search(front, 0, |cell, steps| {
        let onward =
            board.sides(cell).map(|next| if board.is_rock(next) || ledge.cells.contains(&next) { cell } else { next });
        (steps < 2 + MIN_LEDGE_SAVING && !back.contains(&cell)).then_some(onward)
    });
    stopped_at.is_none_or(|cell| flood.distance(cell) >= Some(2 + MIN_LEDGE_SAVING))
}
