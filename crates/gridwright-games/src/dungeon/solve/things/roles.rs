//! What each counter and thing can do to a player: only help, shut a way, or flip back and forth.

use super::reduce::{distinct_kinds, literals};
use crate::dungeon::world::{Kind, World};

/// The most switches whose settings are searched together, a bit for each. Further ones are ordinary counters.
const MAX_SWITCHES: usize = 10;

/// How one counter is used.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) is_given: bool,
    pub(super) is_taken: bool,
    pub(super) is_cleared: bool,
    pub(super) is_toggled: bool,
    pub(super) is_plate: bool,
    pub(super) is_in_goal: bool,
    /// Whether a condition, or a thing that takes again and again, wants it low and wants it high.
    pub(super) is_wanted: [bool; 2],
    /// The same, among the things that the player may have to pass or work again to go back.
    is_wanted_on_the_way: [bool; 2],
    /// Whether giving can be stopped by its `max`.
    can_overflow: bool,
    /// Its bit in a setting of the switches, if it is a *switch*: a counter that is only ever toggled, by things that
    /// are never spent, and that the goal does not read.
    pub(super) switch: Option<u32>,
}

impl Usage {
    pub(super) fn never_falls(self) -> bool {
        !(self.is_taken || self.is_cleared || self.is_toggled || self.is_plate)
    }

    /// Whether more of it is never worse.
    fn is_good(self) -> bool {
        !(self.is_wanted[0] || self.is_toggled)
    }

    /// Whether a gift is worth as much now as later.
    fn keeps(self) -> bool {
        !(self.is_cleared || self.is_taken && self.can_overflow)
    }

    /// Whether it is only given, and taken by things that are then spent, as small keys are.
    pub(super) fn is_currency(self) -> bool {
        self.is_taken && self.is_good() && self.keeps() && !self.is_wanted[1]
    }
}

pub(super) struct Roles {
    pub(super) counters: Vec<Usage>,
    /// The counter of each switch.
    pub(super) switches: Vec<usize>,
    /// Whether the goal, once it holds, would hold for good.
    pub(super) is_goal_stable: bool,
}

impl Roles {
    pub(super) fn new(world: &World, start: &[u32]) -> Self {
        let mut counters = vec![Usage::default(); world.counters.len()];
        let mut totals = Vec::from_iter(start[..counters.len()].iter().map(|&value| u64::from(value)));
        let mut is_toggled_once = vec![false; counters.len()];
        for thing in &world.things {
            let kind = &*thing.kind;
            for &(counter, amount) in &kind.gives {
                counters[counter].is_given = true;
                totals[counter] += u64::from(if kind.is_once { amount } else { u32::MAX });
            }
            let moves_or_toggles =
                |&other: &usize| world.kind(other).to.is_some() || !world.kind(other).toggles.is_empty();
            let is_worked = || thing.cells.iter().flat_map(|&cell| world.things_at(cell)).any(moves_or_toggles);
            let is_on_the_way = !kind.is_exit && (!kind.is_solid || is_worked());
            let tolls = kind.takes.iter().filter(|_| !kind.is_once).map(|&(counter, _)| (counter, true));
            for (counter, wants_high) in
                literals(kind.needs.as_ref()).map(|it| (it.counter, it.wants_high)).chain(tolls)
            {
                counters[counter].is_wanted[usize::from(wants_high)] = true;
                counters[counter].is_wanted_on_the_way[usize::from(wants_high)] |= is_on_the_way;
            }
        }
        for kind in distinct_kinds(world) {
            kind.takes.iter().for_each(|&(counter, _)| counters[counter].is_taken = true);
            kind.clears.iter().for_each(|&counter| counters[counter].is_cleared = true);
            kind.plate.into_iter().for_each(|counter| counters[counter].is_plate = true);
            for &counter in &kind.toggles {
                counters[counter].is_toggled = true;
                is_toggled_once[counter] |= kind.is_once;
            }
        }
        for literal in literals(world.goal.as_ref()) {
            counters[literal.counter].is_in_goal = true;
            counters[literal.counter].is_wanted[usize::from(literal.wants_high)] = true;
        }
        let mut switches = Vec::new();
        for (counter, usage) in counters.iter_mut().enumerate() {
            usage.can_overflow = world.counters[counter].max.is_some_and(|max| totals[counter] > max.into());
            let has_other_uses = usage.is_given || usage.is_taken || usage.is_cleared || usage.is_in_goal;
            if usage.is_toggled
                && !has_other_uses
                && !is_toggled_once[counter]
                && start[counter] <= 1
                && switches.len() < MAX_SWITCHES
            {
                usage.switch = Some(switches.len() as u32);
                switches.push(counter);
            }
        }
        let is_goal_stable =
            literals(world.goal.as_ref()).all(|it| it.wants_high && counters[it.counter].never_falls());
        Self { counters, switches, is_goal_stable }
    }

    /// Whether a player for whom it has acted can do all that one for whom it has not can. Its `takes` are left to the
    /// caller.
    pub(super) fn gives_only_help(&self, kind: &Kind) -> bool {
        let helps = |&(counter, _): &(usize, u32)| {
            self.counters[counter].is_good() && (self.counters[counter].keeps() || !kind.is_once)
        };
        kind.gives.iter().all(helps)
            && kind.clears.is_empty()
            && self.only_flips(kind)
            && !(kind.is_once && kind.to.is_some())
    }

    /// Whether acting never hurts, a flip of switches aside.
    pub(super) fn is_benign(&self, kind: &Kind) -> bool {
        kind.takes.is_empty() && self.gives_only_help(kind)
    }

    fn only_flips(&self, kind: &Kind) -> bool {
        kind.toggles.iter().all(|&counter| self.counters[counter].switch.is_some())
    }

    /// Whether acting can change anything but the player's cell and the switches.
    pub(super) fn changes_inventory(&self, kind: &Kind) -> bool {
        kind.is_once
            || !(kind.takes.is_empty()
                && kind.gives.is_empty()
                && kind.clears.is_empty()
                && kind.opens.is_empty()
                && self.only_flips(kind))
    }

    /// The switches that acting flips.
    pub(super) fn flips(&self, kind: &Kind) -> u32 {
        kind.toggles
            .iter()
            .filter_map(|&counter| self.counters[counter].switch)
            .fold(0, |flips, switch| flips ^ 1 << switch)
    }

    /// The switches that its `needs` reads, if nothing else can make that fail again once it holds.
    pub(super) fn stable_needs(&self, kind: &Kind) -> Option<u32> {
        literals(kind.needs.as_ref()).try_fold(0, |switches, literal| match self.counters[literal.counter] {
            Usage { switch: Some(switch), .. } => Some(switches | 1 << switch),
            usage => (literal.wants_high && usage.never_falls()).then_some(switches),
        })
    }

    /// Whether acting may shut, other than by a switch, something that the player has to pass to go back.
    pub(super) fn may_shut(&self, kind: &Kind) -> bool {
        let wanted = |counter: usize| self.counters[counter].is_wanted_on_the_way;
        let mut lowered = kind.takes.iter().map(|&(counter, _)| counter).chain(kind.clears.iter().copied());
        lowered.any(|counter| wanted(counter)[1])
            || kind.gives.iter().any(|&(counter, _)| wanted(counter)[0])
            || kind
                .toggles
                .iter()
                .any(|&counter| self.counters[counter].switch.is_none() && wanted(counter) != [false; 2])
    }

    /// The switches that are on.
    pub(super) fn setting(&self, words: &[u32]) -> u32 {
        self.switches.iter().rev().fold(0, |setting, &counter| setting << 1 | words[counter])
    }

    pub(super) fn set(&self, words: &mut [u32], setting: u32) {
        self.switches.iter().enumerate().for_each(|(switch, &counter)| words[counter] = setting >> switch & 1);
    }

    /// Whether two states have the same *inventory*: all but the player's cell and the switches.
    pub(super) fn same_inventory(&self, one: &[u32], other: &[u32]) -> bool {
        let is_switch = |word: usize| self.counters.get(word).is_some_and(|usage| usage.switch.is_some());
        one.iter().zip(other).enumerate().all(|(word, (one, other))| one == other || is_switch(word))
    }
}
