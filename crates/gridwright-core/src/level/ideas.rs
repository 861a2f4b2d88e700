//! The designer's questions, for a game whose rules the player rewrites.

use super::{Level, SolveReport, SolveVerdict};
use crate::Control;
use crate::error::{Error, Result};
use crate::game::{IdeaCheck, Ideas, IdleThings, Rewrite, Status};
use crate::search::{Budget, Meter};

impl SolveReport {
    /// Takes in what a list of the same level's ideas shows: a shorter win, or that there is none.
    #[doc(hidden)]
    pub fn learn_from(&mut self, ideas: &Ideas) {
        self.states = self.states.max(ideas.states);
        match ideas.list.first() {
            Some(idea) if self.verdict == SolveVerdict::Unknown || idea.moves.len() < self.moves.len() => {
                (self.verdict, self.moves) = (SolveVerdict::Solved, idea.moves.clone());
            }
            None if ideas.complete => self.verdict = SolveVerdict::Unsolvable,
            _ => {}
        }
    }
}

impl Level {
    /// Whether moves make and break this game's rules, as in `words`. If not, the three questions below are errors.
    pub fn has_ideas(&self) -> bool {
        self.game.rewrite().is_some()
    }

    /// The same level, lost as soon as a rule of `forbid` holds or one of `keep` does not. It is for solving: its file
    /// does not record the limits. A rule is written as in `WALL IS STOP`.
    pub fn limited(&self, forbid: &[String], keep: &[String]) -> Result<Self> {
        Ok(Self { game: self.rewrite()?.limited(forbid, keep)?.game, ..self.clone() })
    }

    /// The different ideas that win: the smallest sets of rules made and broken that are enough, each with its shortest win.
    pub fn ideas(&self, budget: &Budget, control: &Control) -> Result<Ideas> {
        let ideas = self.rewrite()?.ideas(&Meter::new(budget, control));
        ideas.list.iter().try_for_each(|idea| self.verify_win(&idea.moves)).map(|()| ideas)
    }

    /// The things that make no difference: without any one of them, the ideas and the lengths of the wins are the same.
    pub fn idle_things(&self, budget: &Budget, control: &Control) -> Result<IdleThings> {
        Ok(self.rewrite()?.idle_things(&Meter::new(budget, control)))
    }

    /// Looks for a way round the stated idea, in half of the time.
    pub(super) fn check_idea(&self, budget: &Budget, control: &Control) -> Result<Option<IdeaCheck>> {
        let half = Budget { time: budget.time.map(|time| time / 2), ..*budget };
        let checked = self.game.rewrite().and_then(|game| game.check_idea(&Meter::new(&half, control)));
        checked.iter().flat_map(|it| &it.way_round).try_for_each(|moves| self.verify_win(moves)).map(|()| checked)
    }

    fn rewrite(&self) -> Result<&dyn Rewrite> {
        let message =
            || format!("this question is about rules made and broken, and those of {} never change", self.game());
        self.game.rewrite().ok_or_else(|| Error::input(message()))
    }

    fn verify_win(&self, moves: &[String]) -> Result<()> {
        let fault = |cause| Error::internal(format_args!("the solver's solution fails its replay: {cause}"));
        self.replay_to(self.game.start(), moves, Status::Won).map(drop).map_err(fault)
    }
}
