//! The searches over legs, which give moves: along a route, to the nearest win, and to the nearest trap.

use std::cell::RefCell;

use foldhash::HashMap;
use gridwright_core::grid::Direction;
use gridwright_core::search::{Aim, Found, Space, Successor, shortest_path};

use super::analysis::Analysis;
use super::effort::Effort;
use super::explore::{Explorer, Route};
use super::heuristic::Heuristic;
use super::legs::Legs;
use super::settle::{Question, Settler};
use crate::dungeon::world::WorldState;

/// What a search makes of a state that a step of consequence has led to.
enum Judgement {
    Goal,
    Onward,
    Prune,
}

/// Which steps are of consequence.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Watch {
    Nothing,
    /// Those after which the game might not be winnable any more.
    Risks,
    /// Those too that change the inventory.
    Changes,
}

struct LegSpace<'s, 'a> {
    paths: &'s Paths<'a>,
    effort: &'s Effort,
    watch: Watch,
    /// It is asked only when the state's turn comes, since it can cost a whole search.
    judge: &'s dyn Fn(&WorldState) -> Option<Judgement>,
    is_win_a_goal: bool,
    heuristic: Option<&'s Heuristic<'a>>,
}

impl Space for LegSpace<'_, '_> {
    /// With whether it is still to be judged.
    type Node = (WorldState, bool);
    /// The index of a leg. There is none from a state that is judged to be the goal.
    type Edge = Option<u32>;

    fn expand(
        &self,
        (state, is_unjudged): &Self::Node,
        visit: &mut impl FnMut(Option<u32>, u32, Successor<Self::Node>),
    ) {
        let Analysis { world, roles, .. } = self.paths.analysis;
        match if *is_unjudged { (self.judge)(state) } else { Some(Judgement::Onward) } {
            Some(Judgement::Onward) => {}
            Some(Judgement::Goal) => return visit(None, 0, Successor::Win),
            Some(Judgement::Prune) | None => return,
        }
        let Some(legs) =
            self.paths.legs.from(state.at, self.effort).filter(|legs| self.effort.spend(legs.len()).is_some())
        else {
            return;
        };
        for (index, leg) in (0..).zip(legs.iter()).filter(|(_, leg)| world.obstacle(&state.words, &leg.step).is_none())
        {
            let mut next = state.clone();
            world.apply(&mut next, &leg.step);
            if next.is_won {
                self.is_win_a_goal.then(|| visit(Some(index), leg.length, Successor::Win));
                continue;
            }
            self.paths.analysis.forget(&mut next, self.effort);
            let is_risky = || {
                let has_moved_blocks = next.words[world.first_block()..] != state.words[world.first_block()..];
                !leg.is_clean
                    || has_moved_blocks
                    || world.acting(&state.words, &leg.step).any(|it| !roles.is_benign(world.kind(it)))
            };
            let is_watched = match self.watch {
                Watch::Nothing => false,
                Watch::Risks => is_risky(),
                Watch::Changes => is_risky() || !roles.same_inventory(&next.words, &state.words),
            };
            // A step that changes nothing is impossible.
            if next.at != leg.step.from || next.words != state.words {
                visit(Some(index), leg.length, Successor::Node((next, is_watched)));
            }
        }
    }

    fn heuristic(&self, (state, _): &Self::Node) -> Option<u32> {
        self.heuristic.map_or(Some(0), |heuristic| heuristic.of(state))
    }

    fn heap_bytes(&self, (state, _): &Self::Node) -> usize {
        size_of_val(&*state.words)
    }
}

impl LegSpace<'_, '_> {
    /// Moves `state` along the shortest path to a goal, and gives whether that is proved the shortest.
    fn advance(&self, state: &mut WorldState, moves: &mut Vec<Direction>) -> Option<bool> {
        let Paths { analysis, legs } = self.paths;
        let Found::Solution { moves: path, optimal } =
            shortest_path(self, (state.clone(), false), Aim::Best, &self.effort.meter)
        else {
            return None;
        };
        for index in path.into_iter().flatten() {
            let leg = legs.from(state.at, self.effort)?[index as usize];
            legs.spell(state.at, &leg, moves);
            analysis.world.apply(state, &leg.step);
            analysis.forget(state, self.effort);
        }
        Some(optimal && !self.effort.ran_out())
    }
}

pub(super) struct Paths<'a> {
    analysis: &'a Analysis<'a>,
    legs: Legs<'a>,
}

impl<'a> Paths<'a> {
    pub(super) fn new(analysis: &'a Analysis<'a>, effort: &Effort) -> Option<Self> {
        Some(Self { analysis, legs: Legs::new(analysis, effort)? })
    }

    fn start(&self, effort: &Effort) -> WorldState {
        let mut state = self.analysis.graph.start().clone();
        self.analysis.forget(&mut state, effort);
        state
    }

    /// The moves along a route that was settled for `question`, each time to the nearest progress. They end in a win,
    /// or as soon as `is_far_enough`.
    pub(super) fn follow(
        &self,
        route: &Route,
        question: Question,
        mut is_far_enough: impl FnMut(&WorldState) -> bool,
        effort: &Effort,
    ) -> Option<Vec<Direction>> {
        let Analysis { world, roles, .. } = self.analysis;
        let (stages, settler) =
            (HashMap::from_iter(route.iter().zip(0..)), RefCell::new(Settler::new(self.analysis, question)));
        let stage_of = |state: &WorldState| {
            let settled = settler.borrow_mut().settle(state.clone(), effort)?;
            // Settling stops at the first sight of a win, so the last stage of a winning route is any such state.
            let is_last = question == Question::Win && settled.can_win;
            Some(if is_last { Some(route.len() - 1) } else { stages.get(&settled.state).copied() })
        };
        let (mut state, mut moves, mut stage) = (self.start(effort), Vec::new(), 0);
        while !state.is_won && (question == Question::Win || (stage + 1 < route.len() && !is_far_enough(&state))) {
            let now = state.clone();
            let judge = |next: &WorldState| {
                // Within a stage only gains count, and they are finite.
                let has_spent = world.bits(&next.words) != world.bits(&now.words);
                let mut counters = roles.counters.iter().zip(next.words.iter().zip(&now.words));
                let has_only_gained = counters.all(|(usage, (next, now))| usage.switch.is_some() || next >= now)
                    && next.words[world.first_block()..] == now.words[world.first_block()..];
                Some(match stage_of(next)?.map(|found| found.cmp(&stage)) {
                    Some(std::cmp::Ordering::Greater) => Judgement::Goal,
                    Some(std::cmp::Ordering::Equal) if roles.same_inventory(&next.words, &now.words) => {
                        Judgement::Onward
                    }
                    Some(std::cmp::Ordering::Equal) if has_spent || has_only_gained => Judgement::Goal,
                    _ => Judgement::Prune,
                })
            };
            let is_win_a_goal = question == Question::Win;
            LegSpace { paths: self, effort, watch: Watch::Changes, judge: &judge, is_win_a_goal, heuristic: None }
                .advance(&mut state, &mut moves)?;
            if !state.is_won {
                stage = stage_of(&state)??;
            }
        }
        Some(moves)
    }

    /// A win, and whether it is proved the shortest.
    pub(super) fn shortest_win(&self, effort: &Effort) -> Option<(Vec<Direction>, bool)> {
        let (heuristic, mut moves) = (Heuristic::new(self.analysis, &self.legs, effort)?, Vec::new());
        let space = LegSpace {
            paths: self,
            effort,
            watch: Watch::Nothing,
            judge: &|_| None,
            is_win_a_goal: true,
            heuristic: Some(&heuristic),
        };
        space.advance(&mut self.start(effort), &mut moves).map(|optimal| (moves, optimal))
    }

    /// A way to a state that cannot be won, and whether it is proved the shortest.
    pub(super) fn shortest_trap(&self, explorer: &mut Explorer, effort: &Effort) -> Option<(Vec<Direction>, bool)> {
        let (explorer, mut moves) = (RefCell::new(explorer), Vec::new());
        let judge = |state: &WorldState| {
            Some(if explorer.borrow_mut().can_win(state, effort)? { Judgement::Onward } else { Judgement::Goal })
        };
        let space =
            LegSpace { paths: self, effort, watch: Watch::Risks, judge: &judge, is_win_a_goal: false, heuristic: None };
        space.advance(&mut self.start(effort), &mut moves).map(|optimal| (moves, optimal))
    }
}
