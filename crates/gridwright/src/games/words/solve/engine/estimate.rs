//! A number of turns that no win from a state is under.
//!
//! A win needs one object to be WIN, one to be YOU, and the two to meet. Each of the three takes a time that has a
//! bound of its own, and the estimate is the largest of them for the most promising pair of nouns.

use super::Outlook;
use super::bits::{Bits, members, union};
use super::board::Board;
use super::laws::Nouns;
use super::spelling::{NEVER, Pace, Prospect, Speller, Turns};
use super::survey::Survey;
use crate::games::words::level::{Order, State};
use crate::games::words::vocabulary::Property;
use crate::grid::{Pos, Random};

/// How many arrangements of the tiles have their prospects remembered.
const REMEMBERED: usize = 1 << 11;
/// The step between the handicaps of a guess, in turns.
const HANDICAP: Turns = 12;

/// How the objects of two nouns can come together.
#[derive(Clone)]
enum Approach {
    Never,
    /// Both may move.
    Mutual,
    /// Only those of this noun may move. For each cell, their distance from the others.
    OneSided(usize, Vec<Turns>),
}

#[derive(Clone)]
struct Approaches<'a, const N: usize> {
    survey: &'a Survey<N>,
    /// Worked out when first needed.
    by_pair: Vec<Option<Approach>>,
    /// By cell.
    places: Vec<Pos>,
    bytes: usize,
}

#[derive(Clone)]
pub(super) struct Estimator<'a, const N: usize> {
    speller: Speller<'a, N>,
    nouns: usize,
    /// The nouns whose objects may be MOVE, or be pushed by one that is.
    near_movers: Nouns,
    /// Blanks come from nowhere, so with them no distance is safe.
    has_blanks: bool,
    approaches: Approaches<'a, N>,
    /// The fingerprint of the tiles and their pace. Each entry has `nouns` prospects.
    remembered: Vec<Option<(u128, Pace)>>,
    prospects: Vec<Prospect>,
    /// The nouns that may be WIN and those that may be YOU, each with how soon.
    candidates: [Vec<(Turns, usize)>; 2],
}

impl<'a, const N: usize> Estimator<'a, N> {
    pub(super) fn new(survey: &'a Survey<N>, state: &State, order: Order) -> Self {
        // What always kills leaves no YOU in its cell, unless the win comes first.
        let useless = if order == Order::MoveFirst { survey.sure.of(Property::Kill) } else { 0 };
        let (speller, nouns) = (Speller::new(survey, state, useless), survey.may.objects.len());
        let is_near_movers = |&noun: &usize| {
            let lineage = survey.lineage(noun);
            lineage & survey.possible.of(Property::Move) != 0
                || union(&survey.may.objects, lineage & survey.possible.of(Property::Push)).meets(&speller.near_movers)
        };
        let (by_pair, places): (_, Vec<Pos>) = (vec![None; nouns * nouns], survey.grid.size.cells().collect());
        Self {
            near_movers: (0..nouns).filter(is_near_movers).fold(0, |all, noun| all | 1 << noun),
            speller,
            nouns,
            has_blanks: survey.possible.has_blanks(),
            approaches: Approaches { survey, bytes: size_of_val(&*by_pair) + size_of_val(&*places), by_pair, places },
            remembered: vec![None; REMEMBERED],
            prospects: vec![Prospect { win: 0, you: 0 }; REMEMBERED * nouns],
            candidates: Default::default(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.remembered) + size_of_val(&*self.prospects) + self.approaches.bytes + self.speller.bytes()
    }

    /// `tiles` is the fingerprint of the board's tiles. `None` is a proof that there is no win.
    pub(super) fn estimate(&mut self, board: &Board<N>, tiles: u128, outlook: Outlook) -> Option<u32> {
        if self.has_blanks || !self.speller.can_ever_win() {
            return self.speller.can_ever_win().then_some(1);
        }
        let slot = tiles as usize % REMEMBERED;
        let first = slot * self.nouns;
        let pace = match self.remembered[slot] {
            Some((known, pace)) if known == tiles => pace,
            _ => {
                let pace = self.speller.consider(board, &mut self.prospects[first..first + self.nouns]);
                self.remembered[slot].insert((tiles, pace)).1
            }
        };
        let [winners, players] = &mut self.candidates;
        winners.clear();
        players.clear();
        for noun in members(board.present) {
            let Prospect { win, you } = self.prospects[first + noun];
            if win.min(you) != NEVER && board.objects(noun).any() {
                let [win_handicap, you_handicap] = handicaps(outlook, noun);
                winners.extend((win != NEVER).then(|| (win + win_handicap, noun)));
                players.extend((you != NEVER).then(|| (you + you_handicap, noun)));
            }
        }
        // With the likeliest pair first, most others need no distance.
        winners.sort_unstable();
        players.sort_unstable();
        let combine = |a: Turns, b: Turns| if outlook == Outlook::Bound { a.max(b) } else { a.saturating_add(b) };
        let mut best = NEVER;
        for &(win, winner) in &*winners {
            for &(you, player) in &*players {
                if combine(win, you) >= best {
                    break;
                }
                let distance = self.approaches.distance(board, winner, player);
                let is_near_movers = self.near_movers & (1 << winner | 1 << player) != 0;
                best = best.min(combine(combine(win, you), pace.turns(distance, is_near_movers)));
            }
        }
        (best != NEVER).then_some(best.max(1).into())
    }
}

/// What a guess adds to the times in which a noun can be WIN and YOU.
fn handicaps(outlook: Outlook, noun: usize) -> [Turns; 2] {
    let Outlook::Guess(seed @ 1..) = outlook else { return [0, 0] };
    let dice = Random::mix(seed << 6 | noun as u64);
    [dice, dice >> 32].map(|die| (die % 8) as Turns * HANDICAP)
}

impl<const N: usize> Approaches<'_, N> {
    /// The fewest steps that can bring objects of two nouns together. Both have some.
    fn distance(&mut self, board: &Board<N>, a: usize, b: usize) -> Turns {
        if a == b {
            return 0;
        }
        let approach = self.by_pair[a.min(b) * self.survey.may.objects.len() + a.max(b)].get_or_insert_with(|| {
            self.bytes += self.places.len() * size_of::<Turns>();
            approach(self.survey, a, b)
        });
        let mut least = NEVER;
        match approach {
            Approach::Never => {}
            Approach::OneSided(noun, distances) => board.objects(*noun).each(|cell| least = least.min(distances[cell])),
            Approach::Mutual => {
                let (these, mut those) = (board.objects(a), board.objects(b));
                if let (Some(this), Some(that)) = (these.sole(), those.sole()) {
                    let (this, that) = (self.places[this], self.places[that]);
                    return ((this.x - that.x).abs() + (this.y - that.y).abs()) as Turns;
                }
                least = 0;
                while !these.meets(&those) {
                    those |= board.grid.around(those);
                    least += 1;
                }
            }
        }
        least
    }
}

#[cold]
fn approach<const N: usize>(survey: &Survey<N>, a: usize, b: usize) -> Approach {
    let [may_a, may_b] = [a, b].map(|noun| union(&survey.may.objects, survey.lineage(noun)));
    let [paths_a, paths_b] = [a, b].map(|noun| union(&survey.departures, survey.lineage(noun)));
    match (paths_a.any(), paths_b.any()) {
        _ if !(may_a | survey.grid.around(may_a)).meets(&may_b) => Approach::Never,
        (true, true) => Approach::Mutual,
        (true, false) => Approach::OneSided(a, distances(survey, survey.may.objects[b], paths_a)),
        (false, _) => Approach::OneSided(b, distances(survey, survey.may.objects[a], paths_b)),
    }
}

/// For each cell, the steps to one of `goals` that start only in cells of `paths`.
fn distances<const N: usize>(survey: &Survey<N>, goals: Bits<N>, mut paths: Bits<N>) -> Vec<Turns> {
    let (mut distances, mut front, mut steps) = (vec![NEVER; survey.grid.size.area() as usize], goals, 0);
    while front.any() {
        front.each(|cell| distances[cell] = steps);
        paths -= front;
        front = survey.grid.around(front) & paths;
        steps += 1;
    }
    distances
}
