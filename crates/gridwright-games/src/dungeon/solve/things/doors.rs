//! Doors that take a currency such as small keys, and when opening one is no real choice.

use gridwright_core::grid::Flood;

use super::graph::{Edge, Graph};
use super::relaxed::Reach;
use super::roles::Roles;

/// A thing that takes a currency, once.
pub(super) struct Door {
    pub(super) thing: usize,
    pub(super) currency: usize,
    cost: u64,
    /// How much of the currency can surely be fetched once it is open, and in no other way.
    refund: u64,
    /// Whether an exit can surely be walked to once it is open.
    leads_out: bool,
    /// Whether opening it gains nothing but the refund.
    is_closet: bool,
    /// Whether it does no harm but take this one currency.
    pub(super) is_simple: bool,
}

impl Door {
    /// `without` gives what can be reached if a thing never acts, if that is known.
    pub(super) fn all<'a>(graph: &Graph, roles: &Roles, without: impl Fn(usize) -> Option<&'a Reach>) -> Vec<Self> {
        let mut doors = Vec::new();
        for (thing, kind) in graph.world.kinds().enumerate() {
            for &(currency, cost) in kind.takes.iter().filter(|&&(counter, _)| roles.counters[counter].is_currency()) {
                let is_simple = kind.takes.len() == 1 && kind.to.is_none() && roles.gives_only_help(kind);
                let mut door = Self {
                    thing,
                    currency,
                    cost: cost.into(),
                    refund: 0,
                    leads_out: false,
                    is_closet: false,
                    is_simple,
                };
                if let Some(without) = without(thing).filter(|_| is_simple) {
                    door.look_behind(graph, roles, without);
                }
                doors.push(door);
            }
        }
        doors
    }

    fn look_behind(&mut self, graph: &Graph, roles: &Roles, without: &Reach) {
        let (world, start) = (graph.world, &graph.start().words);
        let (door, cells) = (world.kind(self.thing), &world.things[self.thing].cells);
        let is_alone = |&cell: &_| world.things_at(cell).len() == 1 && !without.stood[graph.node(cell)];
        if world.has_blocks() || door.is_solid || door.is_exit || door.way.is_some() || !cells.iter().all(is_alone) {
            return;
        }
        let is_free = |thing: usize| {
            let kind = world.kind(thing);
            let moves_or_flips = kind.way.is_some() || kind.to.is_some() || !kind.toggles.is_empty();
            thing == self.thing || (roles.is_benign(kind) && !kind.is_locked() && !moves_or_flips)
        };
        let is_behind = |edge: &Edge| !without.entered[edge.ahead] && !without.stood[edge.ahead];
        let is_open = |edge: &&Edge| is_behind(edge) && edge.step.there.iter().all(|&thing| is_free(thing));
        let edges_of = |node| graph.edges[graph.leaving(node)].iter();
        let onward =
            |node| edges_of(node).filter(is_open).filter(|edge| !graph.always_wins(edge)).map(|edge| edge.ends[0]);
        let room = Flood::run(graph.cells.len(), [graph.node(cells[0])], onward);
        if !cells.iter().all(|&cell| room.contains(graph.node(cell))) {
            return;
        }
        let edges = || room.reached().flat_map(edges_of);
        self.leads_out = edges().filter(is_open).any(|edge| graph.always_wins(edge));

        let sure = edges().filter(is_open).filter(|edge| !graph.always_wins(edge));
        let mut contents = Vec::from_iter(sure.flat_map(|edge| edge.step.met()).chain([self.thing]));
        contents.sort_unstable();
        contents.dedup();
        let is_only_here =
            |&thing: &usize| world.things[thing].cells.iter().all(|&cell| !without.entered[graph.node(cell)]);
        let gifts = contents.iter().copied().filter(|thing| is_only_here(thing) && !world.is_spent(start, *thing));
        let gifts = gifts.flat_map(|thing| &world.kind(thing).gives).filter(|&&(counter, _)| counter == self.currency);
        self.refund = gifts.map(|&(_, amount)| u64::from(amount)).sum();

        let holds_only_currency = contents.iter().all(|&thing| {
            let kind = world.kind(thing);
            is_only_here(&thing)
                && kind.opens.is_empty()
                && kind.gives.iter().all(|&(counter, _)| counter == self.currency)
        });
        // Every way out leads to the one bare region that the player came from, and so does every way in.
        let mut outside = edges().filter(|edge| !is_open(edge) || graph.always_wins(edge)).map(|edge| edge.ahead);
        let hall = outside.next().filter(|&node| {
            node >= graph.sites.len() || world.things_at(graph.cells[node]).iter().all(|&it| is_free(it))
        });
        let mut arrivals = room.reached().flat_map(|node| &graph.arrivals[node]).map(|&edge| graph.edges[edge].from);
        let has_one_way_in = arrivals.all(|from| room.contains(from) || Some(from) == hall);
        self.is_closet = holds_only_currency
            && !self.leads_out
            && hall.is_some()
            && outside.all(|node| Some(node) == hall)
            && has_one_way_in;
    }

    pub(super) fn has_refund(&self) -> bool {
        self.refund > 0 || self.leads_out
    }

    /// Whether a player who opens it at once is never worse off.
    pub(super) fn pays_for_itself(&self) -> bool {
        self.refund >= self.cost
    }

    /// Whether opening it and fetching the refund leaves the player exactly as before.
    pub(super) fn changes_nothing(&self) -> bool {
        self.is_closet && self.refund == self.cost
    }

    /// Whether no win needs it.
    pub(super) fn is_useless(&self) -> bool {
        self.is_closet && self.refund < self.cost
    }

    /// How much currency pays for all of `doors` in any order, with each refund fetched before the next door.
    /// With `ends_at_exits`, nothing is owed after a door that leads out.
    pub(super) fn worst_cost<'a>(doors: impl Iterator<Item = &'a Self>, ends_at_exits: bool) -> u64 {
        let (losses, float) = doors.fold((0, 0), |(losses, float): (u64, u64), door| {
            let loss = if ends_at_exits && door.leads_out { 0 } else { door.cost.saturating_sub(door.refund) };
            (losses + loss, float.max(door.cost - loss))
        });
        losses + float
    }
}
