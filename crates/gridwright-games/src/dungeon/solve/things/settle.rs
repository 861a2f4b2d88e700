//! Doing at once all that is no real choice, so that a search branches only on what is.
//!
//! What is no real choice depends on the question. To win, a player may as well take all that can only help. But a
//! soft-lock is often a key left lying, so in that search a thing is taken at once only if it could still be fetched
//! after any drop ahead, or would no longer matter there.

use super::analysis::{Analysis, Future};
use super::component::{Component, Outcome};
use super::doors::Door;
use super::effort::Effort;
use super::undo::Undo;
use crate::dungeon::world::{Kind, WorldState};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    /// Can it be won?
    Win,
    /// Can the player get stuck?
    Trap,
    /// What can be reached? A player who meets the goal early reaches less, so with `spares_goal` nothing that the goal
    /// reads is taken at once.
    Reach { spares_goal: bool },
}

/// A state in which all that is no real choice has been done.
pub(super) struct Settled {
    /// The same for every state of one component.
    pub(super) state: WorldState,
    /// Whether a win can be walked to.
    pub(super) can_win: bool,
    /// The states that its real choices lead to. There are none if a win makes them needless.
    pub(super) choices: Vec<WorldState>,
}

pub(super) struct Settler<'a> {
    analysis: &'a Analysis<'a>,
    question: Question,
    /// That of the last state settled.
    pub(super) component: Component<'a>,
    /// Whether some thing gives again and again, so that a mere walk can change the inventory.
    has_fountains: bool,
}

impl<'a> Settler<'a> {
    pub(super) fn new(analysis: &'a Analysis<'a>, question: Question) -> Self {
        let has_fountains = analysis.world.kinds().any(|kind| !kind.is_once && !kind.gives.is_empty());
        Self { analysis, question, component: Component::new(analysis), has_fountains }
    }

    /// Whether what a thing gives may be had early, as far as the goal goes, and its `needs` go.
    fn may_be_early(question: Question, analysis: &Analysis, kind: &Kind) -> bool {
        let roles = &analysis.roles;
        let serves_goal = || kind.gives.iter().any(|&(counter, _)| roles.counters[counter].is_in_goal);
        match question {
            Question::Win => true,
            Question::Trap => roles.stable_needs(kind).is_some() && (roles.is_goal_stable || !serves_goal()),
            Question::Reach { spares_goal } => !(spares_goal && serves_goal()),
        }
    }

    pub(super) fn settle(&mut self, mut state: WorldState, effort: &Effort) -> Option<Settled> {
        let (analysis, question) = (self.analysis, self.question);
        let Analysis { graph, world, roles, .. } = analysis;
        analysis.forget(&mut state, effort);
        let future = analysis.future(graph.node(state.at), effort);
        let can_wait = (question == Question::Trap).then(|| analysis.can_wait(&future, effort));
        let is_pickup = |thing: usize| {
            let kind = world.kind(thing);
            Self::may_be_early(question, analysis, kind)
                && (can_wait.is_none_or(|it| it[thing]) || !roles.changes_inventory(kind))
        };
        let (mut can_win, mut is_over) = (false, false);
        while !is_over {
            effort.spend(self.component.find(&state, is_pickup))?;
            let mut wins = self.component.edges().filter(|&(_, outcome)| outcome == Outcome::Win).peekable();
            can_win = wins.peek().is_some();
            is_over = wins.any(|(edge, _)| self.win_ends_search(edge, &state, &future));
            // States are told apart after forgetting, so the component and the choices must be those after it too.
            let before = state.words.clone();
            let has_changed = |state: &mut WorldState| {
                analysis.forget(state, effort);
                state.words != before
            };
            let has_gained = !is_over && self.pick_up(&mut state) && has_changed(&mut state);
            if is_over || !(has_gained || (self.open_doors(&mut state, &future) && has_changed(&mut state))) {
                break;
            }
            is_over = world.goal.as_ref().is_some_and(|goal| goal.holds(&state.words));
        }
        let node = self.component.nodes().next().expect("a state is in its own component");
        state.at = graph.cells[node];
        roles.set(&mut state.words, self.component.first_lane(node, future.read_switches));
        let choices = if is_over { Vec::new() } else { self.choices(&state, effort) };
        analysis.forget(&mut state, effort);
        Some(Settled { state, can_win: can_win || is_over, choices })
    }

    fn win_ends_search(&self, edge: usize, state: &WorldState, future: &Future) -> bool {
        let Analysis { graph, world, roles, .. } = self.analysis;
        let edge = &graph.edges[edge];
        let stays_open = |kind: &Kind| kind.takes.is_empty() && roles.stable_needs(kind).is_some();
        match self.question {
            Question::Win => true,
            Question::Trap => {
                !future.has_drops()
                    && (graph.always_wins(edge) || roles.is_goal_stable)
                    && !graph.may_move_blocks(edge)
                    && world.acting(&state.words, &edge.step).all(|thing| stays_open(world.kind(thing)))
            }
            Question::Reach { .. } => false,
        }
    }

    /// Takes the pickups within the component, and says whether there were any.
    fn pick_up(&self, state: &mut WorldState) -> bool {
        let Analysis { graph, world, roles, .. } = self.analysis;
        let (at, setting, mut has_gained) = (state.at, roles.setting(&state.words), false);
        for (edge, _) in self.component.edges().filter(|&(_, outcome)| outcome == Outcome::Pickup) {
            if self.component.lanes(edge, Some(true)).next().is_some() {
                let step = &graph.edges[edge].step;
                world.apply(state, step);
                // What is not spent can be taken until the counter is full.
                for &(counter, _) in
                    step.met().map(|thing| world.kind(thing)).filter(|kind| !kind.is_once).flat_map(|kind| &kind.gives)
                {
                    state.words[counter] = world.counters[counter].add(state.words[counter], u32::MAX);
                }
                has_gained = true;
            }
        }
        (state.at, state.is_won) = (at, false);
        roles.set(&mut state.words, setting);
        has_gained
    }

    /// The door that is all that a step changes, if the player can then come back.
    fn door_of(&self, number: usize, words: &[u32]) -> Option<&'a Door> {
        let Analysis { graph, world, roles, doors, undo, .. } = self.analysis;
        let edge = &graph.edges[number];
        let mut changing = world.acting(words, &edge.step).filter(|&thing| roles.changes_inventory(world.kind(thing)));
        let thing = changing.next().filter(|_| changing.next().is_none())?;
        let door = &doors[doors.binary_search_by_key(&thing, |door| door.thing).ok()?];
        (door.is_simple && undo[number] == Undo::Cleanly && !graph.may_move_blocks(edge)).then_some(door)
    }

    /// Opens doors for which there will be no regret, and says whether there were any.
    fn open_doors(&self, state: &mut WorldState, future: &Future) -> bool {
        let Analysis { graph, world, roles, doors, .. } = self.analysis;
        let is_for_traps = self.question == Question::Trap;
        if (is_for_traps && future.has_drops()) || self.question == (Question::Reach { spares_goal: true }) {
            return false;
        }
        let (at, setting, mut has_opened) = (state.at, roles.setting(&state.words), false);
        for (edge, _) in self.component.edges().filter(|&(_, outcome)| outcome == Outcome::Choice) {
            let (Some(door), step) = (self.door_of(edge, &state.words), &graph.edges[edge].step) else { continue };
            let shut = doors
                .iter()
                .filter(|other| other.currency == door.currency && !world.is_spent(&state.words, other.thing));
            let has_enough = u64::from(state.words[door.currency]) >= Door::worst_cost(shut, is_for_traps);
            let is_free = if is_for_traps { door.changes_nothing() } else { door.pays_for_itself() };
            let may_be_early = world
                .acting(&state.words, step)
                .all(|it| Self::may_be_early(self.question, self.analysis, world.kind(it)));
            if may_be_early && (has_enough || is_free) {
                world.apply(state, step);
                has_opened = true;
                // A refund is fetched before the next door.
                if door.has_refund() {
                    break;
                }
            }
        }
        (state.at, state.is_won) = (at, false);
        roles.set(&mut state.words, setting);
        has_opened
    }

    /// `state` is at the first node and lane of its component.
    fn choices(&self, state: &WorldState, effort: &Effort) -> Vec<WorldState> {
        let Analysis { graph, world, roles, undo, is_drop, twins, .. } = self.analysis;
        let mut choices = Vec::new();
        for (edge, outcome) in self.component.edges().filter(|&(_, outcome)| outcome != Outcome::Win) {
            let step = &graph.edges[edge].step;
            let is_choice = outcome == Outcome::Choice;
            let has_earlier_twin = |thing| twins.get(&thing).is_some_and(|&twin| !world.is_spent(&state.words, twin));
            let is_useless =
                || self.question == Question::Win && self.door_of(edge, &state.words).is_some_and(Door::is_useless);
            let takes_any_twin = !matches!(self.question, Question::Reach { .. });
            if is_choice && (is_useless() || (takes_any_twin && world.acting(&state.words, step).any(has_earlier_twin)))
            {
                continue;
            }
            // If the player can go back and forth and nothing has shut, where and when they chose makes no difference.
            let is_then_free = |kind: &Kind| kind.is_once || roles.is_benign(kind);
            let is_bump = graph.edges[edge].ends == [graph.edges[edge].from; 2];
            let stays = is_choice
                && undo[edge] == Undo::Cleanly
                && !is_drop[edge]
                && !self.has_fountains
                && (is_bump || world.acting(&state.words, step).all(|thing| is_then_free(world.kind(thing))));
            for lane in
                self.component.lanes(edge, (!is_choice).then_some(false)).take(if stays { 1 } else { usize::MAX })
            {
                let mut next = state.clone();
                roles.set(&mut next.words, lane);
                world.apply(&mut next, step);
                if stays {
                    next.at = state.at;
                    roles.set(&mut next.words, roles.setting(&state.words));
                }
                self.analysis.forget(&mut next, effort);
                choices.push(next);
            }
        }
        effort.charge(choices.len());
        choices
    }
}
