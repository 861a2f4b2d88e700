//! A number of turns that no win from a state is under.
//!
//! A win needs one object to be WIN, one to be YOU, and the two to meet. Each of the three takes a time that has a
//! bound of its own, and the estimate is the largest of them for the most promising pair of nouns.

use super::Outlook;
use super::bits::{Bits, members, union};
use super::board::Board;
use super::contact::Contact;
use super::laws::Nouns;
use super::spelling::{NEVER, Pace, Prospect, Scope, Speller, Turns};
use super::survey::Survey;
use crate::games::words::level::{Order, State};
use crate::games::words::vocabulary::Property;
use crate::grid::{Pos, Random};

/// How many arrangements of the tiles have their prospects remembered, times the limbs of a board.
const REMEMBERED_LIMBS: usize = 1 << 10;
/// The most turns that are added for reaching the tiles of a rule.
const FORESIGHT: Turns = 8;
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

/// A noun that has objects, and how soon they can be WIN, or YOU.
type Candidate = (Turns, usize);

/// What is known of one arrangement of the tiles, besides its prospects.
#[derive(Clone, Copy)]
struct Memory {
    print: u128,
    scope: Scope,
    pace: Pace,
}

#[derive(Clone)]
pub(super) struct Estimator<'a, const N: usize> {
    speller: Speller<'a, N>,
    contact: Contact<'a, N>,
    approaches: Approaches<'a, N>,
    nouns: usize,
    /// The nouns whose objects may be MOVE, or be pushed by one that is.
    hurried: Nouns,
    /// Blanks come from nowhere, so with them no distance is safe.
    has_blanks: bool,
    /// Each has `nouns` prospects.
    memories: Vec<Option<Memory>>,
    prospects: Vec<Prospect<N>>,
    winners: Vec<Candidate>,
    players: Vec<Candidate>,
}

impl<'a, const N: usize> Estimator<'a, N> {
    const MEMORIES: usize = (REMEMBERED_LIMBS / N).next_power_of_two();

    pub(super) fn new(survey: &'a Survey<N>, state: &State, order: Order) -> Self {
        // What always kills leaves no YOU in its cell, unless the win comes first.
        let useless = if order == Order::MoveFirst { survey.sure.of(Property::Kill) } else { 0 };
        let (speller, nouns) = (Speller::new(survey, state, useless), survey.may.objects.len());
        let is_hurried = |&noun: &usize| {
            let lineage = survey.lineage(noun);
            lineage & survey.possible.of(Property::Move) != 0
                || union(&survey.may.objects, lineage & survey.possible.of(Property::Push)).meets(&speller.near_movers)
        };
        let hurried = (0..nouns).filter(is_hurried).fold(0, |all, noun| all | 1 << noun);
        let (by_pair, places): (_, Vec<Pos>) = (vec![None; nouns * nouns], survey.grid.size.cells().collect());
        Self {
            contact: Contact::new(survey, speller.near_movers, hurried),
            speller,
            approaches: Approaches { survey, bytes: size_of_val(&*by_pair) + size_of_val(&*places), by_pair, places },
            nouns,
            hurried,
            has_blanks: survey.possible.has_blanks(),
            memories: vec![None; Self::MEMORIES],
            prospects: vec![Prospect::NONE; Self::MEMORIES * nouns],
            winners: Vec::new(),
            players: Vec::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.memories) + size_of_val(&*self.prospects) + self.approaches.bytes + self.speller.bytes()
    }

    /// `print` is the fingerprint of the board's tiles. The estimate holds for wins of at most `most` turns, and
    /// `None` is a proof that there is no such win.
    pub(super) fn estimate(&mut self, board: &Board<N>, print: u128, outlook: Outlook, most: u32) -> Option<u32> {
        if self.has_blanks || !self.speller.can_ever_win() {
            return self.speller.can_ever_win().then_some(1);
        }
        let slack = if outlook == Outlook::Bound { 0 } else { FORESIGHT };
        let scope = Scope { horizon: Turns::try_from(most.saturating_add(1)).unwrap_or(NEVER), slack };
        let (slot, nouns) = (print as usize % Self::MEMORIES, self.nouns);
        let first = slot * nouns;
        let pace = match self.memories[slot] {
            Some(memory) if memory.print == print && memory.scope.covers(scope) => memory.pace,
            _ => {
                let pace = self.speller.consider(board, scope, &mut self.prospects[first..first + nouns]);
                self.memories[slot].insert(Memory { print, scope, pace }).pace
            }
        };
        self.winners.clear();
        self.players.clear();
        for noun in members(board.present) {
            let (win, you) = (self.prospects[first + noun].win.turns, self.prospects[first + noun].you.turns);
            if win.min(you) != NEVER && board.objects(noun).any() {
                let [win_handicap, you_handicap] = handicaps(outlook, noun);
                self.winners.extend((win != NEVER).then(|| (win + win_handicap, noun)));
                self.players.extend((you != NEVER).then(|| (you + you_handicap, noun)));
            }
        }
        let (mut turns, pair) = self.likeliest_pair(board, pace, outlook)?;
        if slack > 0 && u32::from(turns) <= most && self.delay(board, first, pace, pair, slack) {
            turns = self.likeliest_pair(board, pace, outlook)?.0;
        }
        Some(turns.max(1).into())
    }

    /// The least estimate, and the nouns that it has for WIN and for YOU.
    fn likeliest_pair(&mut self, board: &Board<N>, pace: Pace, outlook: Outlook) -> Option<(Turns, [usize; 2])> {
        // With the soonest first, most pairs need no distance.
        self.winners.sort_unstable();
        self.players.sort_unstable();
        let combine =
            |a: Turns, b: Turns| if matches!(outlook, Outlook::Guess(_)) { a.saturating_add(b) } else { a.max(b) };
        let mut best = (NEVER, [0; 2]);
        for &(win, winner) in &self.winners {
            for &(you, player) in &self.players {
                if combine(win, you) >= best.0 {
                    break;
                }
                let distance = self.approaches.distance(board, winner, player);
                let meeting = pace.turns(distance, self.hurried & (1 << winner | 1 << player) != 0);
                best = best.min((combine(combine(win, you), meeting), [winner, player]));
            }
        }
        (best.0 != NEVER).then_some(best)
    }

    /// Puts off each candidate until its tiles can be reached, as far as that matters to the likeliest pair. The
    /// prospects start at `first`. Gives whether that pair has been put off.
    fn delay(&mut self, board: &Board<N>, first: usize, pace: Pace, pair: [usize; 2], slack: Turns) -> bool {
        let (prospects, players) = (&self.prospects[first..], &self.players);
        let wanted = [&prospects[pair[0]].win, &prospects[pair[1]].you];
        let is_in_hand = |touched: &Bits<N>| wanted.iter().all(|rule| rule.turns == 0 || touched.meets(&rule.tiles));
        let you = players.iter().fold(0, |all, &(_, noun)| all | Nouns::from(prospects[noun].you.turns == 0) << noun);
        let is_even = pace.onset == NEVER || (!pace.is_general && you & self.hurried == 0);
        if !is_even || you == 0 || is_in_hand(&Bits::EMPTY) {
            return false;
        }
        self.contact.flood(board, you, slack, |touched, turn| {
            // The flood knows nothing of objects that become YOU on the way.
            let joining = players.iter().map(|&(_, noun)| &prospects[noun].you);
            let joined =
                joining.filter(|you| you.turns > 0 && touched.meets(&you.tiles)).map(|you| turn - 1 + you.turns);
            if is_in_hand(touched) { turn } else { joined.min().unwrap_or(NEVER) }
        });
        if wanted.iter().all(|rule| self.contact.delay(rule) == 0) {
            return false;
        }
        self.winners.iter_mut().for_each(|(turns, noun)| *turns += self.contact.delay(&prospects[*noun].win));
        self.players.iter_mut().for_each(|(turns, noun)| *turns += self.contact.delay(&prospects[*noun].you));
        true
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
