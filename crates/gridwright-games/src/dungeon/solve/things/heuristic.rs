//! An admissible, consistent heuristic: the moves to a win with nothing locked, by way of the farthest *landmark*, a
//! thing that every win needs and that has not acted yet.

use foldhash::HashMap;
use gridwright_core::grid::{Dijkstra, Pos};

use super::analysis::Analysis;
use super::effort::Effort;
use super::legs::{Leg, Legs};
use crate::dungeon::world::WorldState;

const MAX_LANDMARKS: usize = 32;
const NO_WIN: u32 = u32::MAX;

pub(super) struct Heuristic<'a> {
    analysis: &'a Analysis<'a>,
    /// The number of each cell on which a leg can end.
    ports: HashMap<Pos, usize>,
    to_win: Vec<u32>,
    by_landmark: Vec<(usize, Vec<u32>)>,
    has_exit: bool,
}

/// A leg, between the numbers of its ports.
struct Link<'a> {
    from: usize,
    to: usize,
    leg: Leg<'a>,
    may_win: bool,
}

impl<'a> Heuristic<'a> {
    pub(super) fn new(analysis: &'a Analysis<'a>, legs: &Legs<'a>, effort: &Effort) -> Option<Self> {
        let Analysis { graph, world, roles, .. } = analysis;
        let has_plates_in_goal = roles.counters.iter().any(|usage| usage.is_plate && usage.is_in_goal);
        let (mut cells, mut ports, mut links) = (vec![world.start], HashMap::from_iter([(world.start, 0)]), Vec::new());
        for from in 0.. {
            let Some(&source) = cells.get(from) else { break };
            for &leg @ Leg { step, .. } in legs.from(source, effort)?.iter() {
                let (all, met) = (step.here.iter().chain(step.there), step.met().map(|thing| world.kind(thing)));
                if all
                    .map(|&thing| world.kind(thing))
                    .any(|kind| !kind.is_once && kind.way.is_some_and(|way| way != step.way))
                {
                    continue;
                }
                let jump = met.clone().find(|kind| kind.to.is_some());
                let may_move_blocks = jump.is_some() || graph.level.block_cells.contains(&step.ahead);
                let may_win = (has_plates_in_goal && may_move_blocks)
                    || met
                        .clone()
                        .any(|kind| kind.is_exit || kind.changed_counters().any(|it| roles.counters[it].is_in_goal));
                let on_foot =
                    if step.there.iter().any(|&thing| world.kind(thing).is_solid) { step.from } else { step.ahead };
                for end in jump
                    .and_then(|kind| kind.to)
                    .into_iter()
                    .chain(jump.is_none_or(|kind| kind.is_once).then_some(on_foot))
                {
                    let to = *ports.entry(end).or_insert_with(|| {
                        cells.push(end);
                        cells.len() - 1
                    });
                    links.push(Link { from, to, leg, may_win });
                }
            }
            effort.require(effort.meter.allows(0, 2 * size_of_val(&*links)))?;
        }
        links.sort_by_key(|link| link.to);
        // Dijkstra's search, backward from the links that `rest` gives a cost after.
        let spread = |rest: &dyn Fn(&Link) -> Option<u32>| {
            effort.spend(links.len())?;
            let mut search = Dijkstra::new(cells.len());
            links
                .iter()
                .for_each(|link| search.offer(link.from, rest(link).unwrap_or(NO_WIN).saturating_add(link.leg.length)));
            while let Some((port, cost)) = search.pop() {
                let arrivals =
                    links[links.partition_point(|link| link.to < port)..].iter().take_while(|link| link.to == port);
                arrivals.for_each(|link| search.offer(link.from, cost.saturating_add(link.leg.length)));
            }
            Some(search.costs)
        };
        let to_win = spread(&|link| link.may_win.then_some(0))?;
        let is_landmark = |&thing: &usize| analysis.without[thing].as_ref().is_some_and(|reach| !reach.can_win);
        let by_landmark = (0..world.things.len()).filter(is_landmark).take(MAX_LANDMARKS).map(|thing| {
            let rest = |link: &Link| {
                link.leg.step.met().any(|it| it == thing).then(|| if link.may_win { 0 } else { to_win[link.to] })
            };
            Some((thing, spread(&rest)?))
        });
        let by_landmark = by_landmark.collect::<Option<_>>()?;
        Some(Self { analysis, ports, to_win, by_landmark, has_exit: world.kinds().any(|kind| kind.is_exit) })
    }

    /// `None` is a proof that there is no win.
    pub(super) fn of(&self, state: &WorldState) -> Option<u32> {
        let (Analysis { world, relaxed, .. }, port) = (self.analysis, self.ports[&state.at]);
        let left = self.by_landmark.iter().filter(|&&(thing, _)| !world.is_spent(&state.words, thing));
        let bound = left.fold(self.to_win[port], |bound, (_, costs)| bound.max(costs[port]));
        let has_dead_blocks = || !self.has_exit && world.has_blocks() && relaxed.has_lost_the_goal(&state.words);
        (bound != NO_WIN && !has_dead_blocks()).then_some(bound)
    }
}
