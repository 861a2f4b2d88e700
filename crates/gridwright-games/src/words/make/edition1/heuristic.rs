//! An admissible heuristic: a lower bound on the turns left.
//!
//! A win needs one object to be WIN, one to be YOU, and the two to meet. Each of the three has a lower bound, and the
//! heuristic is the largest of them, for the pair of nouns that makes it least.

use std::sync::Arc;

use crate::words::bounds::analysis::Analysis;
use crate::words::bounds::meeting::Meeting;
use crate::words::bounds::spelling::{GOALS, NEVER, SpeedLimit, Spelling, Turns};
use crate::words::engine::bits::ones;
use crate::words::engine::board::Board;
use crate::words::engine::lexicon::{Nouns, nouns_where};
use crate::words::level::{Order, State};
use crate::words::vocabulary::Word;
use hashbrown::HashMap;

pub(crate) struct Heuristic<const N: usize> {
    analysis: Arc<Analysis<N>>,
    is_unbounded: bool,
    spelling: Spelling<N>,
    meeting: Meeting<N>,
    /// By the fingerprint of the tiles: their speed limit, and where their part of `goal_turns` starts.
    cache: HashMap<u128, (SpeedLimit, usize)>,
    /// For each arrangement of the tiles, by noun: the turns until its objects can be WIN, and YOU.
    goal_turns: Vec<[Turns; 2]>,
}

impl<const N: usize> Heuristic<N> {
    pub(crate) fn new(analysis: Arc<Analysis<N>>, state: &State, order: Order) -> Self {
        let spelling = Spelling::new(analysis.clone(), state, order);
        let meeting = Meeting::new(analysis.clone(), analysis.may.objects.clone());
        Self {
            is_unbounded: analysis.is_unbounded(),
            analysis,
            spelling,
            meeting,
            cache: HashMap::new(),
            goal_turns: Vec::new(),
        }
    }

    /// `None` is a proof that there is no win from `board`.
    pub(crate) fn estimate(&mut self, board: &Board<N>, tile_fingerprint: u128) -> Option<u32> {
        let Self { analysis, is_unbounded, spelling, meeting, cache, goal_turns } = self;
        if *is_unbounded || !spelling.can_ever_win() {
            return spelling.can_ever_win().then_some(1);
        }
        let (speed, first) = *cache.entry(tile_fingerprint).or_insert_with(|| {
            let (speed, first) = (spelling.read_tiles(board), goal_turns.len());
            let mut direct = [[NEVER; 2]; Nouns::BITS as usize];
            for (goal, property) in GOALS.map(Word::Property).into_iter().enumerate() {
                ones(spelling.candidates[goal])
                    .for_each(|noun| direct[noun][goal] = spelling.turns(noun, property, speed));
            }
            // An object gets a property from a rule about its noun, or by changing into a noun that has such a rule.
            goal_turns.extend(analysis.forms.iter().enumerate().map(|(noun, &forms)| {
                let successors = ones(analysis.successors(noun) & forms);
                let change =
                    successors.map(|next| spelling.turns(noun, Word::noun(next), speed)).fold(NEVER, Turns::min);
                let change = if analysis.may_leave(noun) { 0 } else { change };
                [0, 1].map(|goal| {
                    ones(forms).map(|form| direct[form][goal].max(change)).fold(direct[noun][goal], Turns::min)
                })
            }));
            (speed, first)
        });
        let (turns, mut best) = (&goal_turns[first..], NEVER);
        let [winners, players] = [0, 1]
            .map(|goal| nouns_where(board.present, |noun| turns[noun][goal] != NEVER && board.objects(noun).any()));
        for (winner, player) in ones(winners).flat_map(|winner| ones(players).map(move |player| (winner, player))) {
            let rules = turns[winner][0].max(turns[player][1]);
            if rules < best {
                best = best.min(rules.max(meeting.turns(board, speed, winner, player)));
            }
        }
        (best != NEVER).then(|| best.max(1).into())
    }
}
