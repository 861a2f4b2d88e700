//! How soon, at the earliest, the tiles can spell each rule.
//!
//! All YOUs go the same way in a turn, so a turn changes the offset between any two things by at most one cell. Three
//! tiles therefore need as many turns as the width plus the height of the box round them, once each is set back by its
//! place in the rule. And they need some line that all three can still be pushed to; where there is none, the rule is
//! dead. MOVE objects, and YOUs that push each other, make things go faster: [`Pace`] allows for that.

use super::bits::{Bits, members, quarter};
use super::board::Board;
use super::laws::{AXES, Lexicon, Nouns};
use super::survey::{Survey, grow};
use crate::games::words::level::{Kind, State};
use crate::games::words::vocabulary::{Noun, Property, Word};
use crate::grid::{Direction, Pos};

/// A number of turns.
pub(super) type Turns = u16;
pub(super) const NEVER: Turns = Turns::MAX;
/// With more ways than this to choose three tiles, trying them all costs more than it saves.
const MOST_TRIPLES: usize = 20_000;

/// How fast things may move.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// For this many turns, one cell a turn.
    onset: Turns,
    /// After that, this many cells a turn.
    speed: Turns,
    /// Whether that holds for all things, and not only for those that MOVE objects can reach.
    is_general: bool,
}

impl Pace {
    const EVEN: Self = Self { onset: NEVER, speed: 1, is_general: false };

    /// The fewest turns in which a distance can be covered.
    #[inline]
    pub(super) fn turns(self, distance: Turns, is_near_movers: bool) -> Turns {
        if distance <= self.onset || distance == NEVER || !(is_near_movers || self.is_general) {
            return distance;
        }
        self.onset + (distance - self.onset).div_ceil(self.speed)
    }
}

/// For each noun, how soon an object that has it now can be WIN, and how soon YOU.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub(super) win: Turns,
    pub(super) you: Turns,
}

#[derive(Clone, Copy)]
struct Tile {
    at: Pos,
    /// Its place in `ranges`.
    range: usize,
    is_near_movers: bool,
}

/// The cells that a tile can be pushed to from some cell.
#[derive(Clone)]
struct Range<const N: usize> {
    cells: Bits<N>,
    /// By axis: where the verb can be if this tile is the first of a rule, and if it is the last.
    verb_sites: [[Bits<N>; 2]; 2],
}

#[derive(Clone)]
pub(super) struct Speller<'a, const N: usize> {
    survey: &'a Survey<N>,
    lineages: Vec<Nouns>,
    /// The nouns that have objects and a rule that may help, for WIN and for YOU.
    winners: Nouns,
    players: Nouns,
    /// The nouns that may be YOU and PUSH, where one YOU may push another that has already moved.
    jostlers: Nouns,
    /// The most cells a turn, with MOVE objects, and with jostlers too.
    speeds: [Turns; 2],
    pub(super) near_movers: Bits<N>,
    is_crowded: bool,
    /// By cell, worked out when first needed.
    known: Vec<Option<Tile>>,
    ranges: Vec<Range<N>>,
    /// By plane.
    tiles: Vec<Vec<Tile>>,
}

impl<'a, const N: usize> Speller<'a, N> {
    /// Objects of the `useless` nouns take no part in any win.
    pub(super) fn new(survey: &'a Survey<N>, state: &State, useless: Nouns) -> Self {
        let (present, nouns) = (survey.present(), 0..survey.may.objects.len());
        let lineages: Vec<Nouns> = nouns.map(|noun| survey.lineage(noun)).collect();
        let may_be = |property: Property| survey.possible.of(property) & present;
        // The most objects that can have a property at once. One that may split in two can give any number.
        let most = |property: Property| {
            let may_split = |noun: usize| members(lineages[noun]).any(|noun| survey.successors(noun).count_ones() > 1);
            let nouns = state
                .things
                .iter()
                .filter_map(|thing| if let Kind::Object(noun) = thing.kind { Some(usize::from(noun.0)) } else { None });
            let fit = nouns.filter(|&noun| lineages[noun] & may_be(property) != 0);
            fit.fold(0, |count: Turns, noun| count.saturating_add(if may_split(noun) { NEVER } else { 1 }))
        };
        let (most_you, most_movers) = (most(Property::You), most(Property::Move));
        let count = |cells: &Bits<N>| cells.0.iter().map(|limb| limb.count_ones() as usize).sum::<usize>();
        let (verbs, all) =
            (count(&survey.start.tiles[Lexicon::IS]), survey.start.tiles.iter().map(count).sum::<usize>());
        Self {
            survey,
            winners: may_be(Property::Win) & !useless,
            players: may_be(Property::You) & !useless,
            jostlers: if most_you > 1 { may_be(Property::You) & may_be(Property::Push) } else { 0 },
            speeds: [most_movers.saturating_add(1), most_movers.saturating_add(most_you)],
            near_movers: survey.shoved_by_movers(),
            is_crowded: verbs.saturating_mul((all - verbs).saturating_pow(2)) > MOST_TRIPLES,
            lineages,
            known: vec![None; survey.grid.size.area() as usize],
            ranges: Vec::new(),
            tiles: vec![Vec::new(); survey.lexicon.planes()],
        }
    }

    pub(super) fn can_ever_win(&self) -> bool {
        self.winners != 0 && self.players != 0
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.known) + self.ranges.capacity() * size_of::<Range<N>>()
    }

    /// Fills in a prospect for each noun. Both they and the pace depend on the tiles alone.
    pub(super) fn consider(&mut self, board: &Board<N>, prospects: &mut [Prospect]) -> Pace {
        if !self.is_crowded {
            self.list_tiles(board);
        }
        let (pace, mut wins, mut yous) = (self.pace(board.present), [NEVER; 64], [NEVER; 64]);
        self.spell_property(Property::Win, self.winners, pace, &mut wins);
        self.spell_property(Property::You, self.players, pace, &mut yous);
        let soonest = |times: &[Turns; 64], nouns: Nouns| members(nouns).map(|noun| times[noun]).min().unwrap_or(NEVER);
        let mut changes = [NEVER; 64];
        for noun in members(board.present) {
            let heirs = self.lineages[noun] & !(1 << noun);
            let by_heir = Prospect { win: soonest(&wins, heirs), you: soonest(&yous, heirs) };
            if by_heir.win < wins[noun] || by_heir.you < yous[noun] {
                for heir in members(self.survey.successors(noun) & heirs) {
                    self.spell(Word::Noun(Noun(heir as u8)), 1 << noun, pace, &mut changes);
                }
            }
            let change = changes[noun];
            prospects[noun] =
                Prospect { win: wins[noun].min(by_heir.win.max(change)), you: yous[noun].min(by_heir.you.max(change)) };
        }
        pace
    }

    fn pace(&self, present: Nouns) -> Pace {
        let movers = self.survey.possible.of(Property::Move) & present;
        let (mut moves, mut yous, mut pushes) = ([NEVER; 64], [NEVER; 64], [NEVER; 64]);
        self.spell_property(Property::Move, movers, Pace::EVEN, &mut moves);
        self.spell_property(Property::You, self.jostlers, Pace::EVEN, &mut yous);
        self.spell_property(Property::Push, self.jostlers, Pace::EVEN, &mut pushes);
        let moving = members(movers).map(|noun| moves[noun]).min().unwrap_or(NEVER);
        let jostling = members(self.jostlers).map(|noun| yous[noun].max(pushes[noun])).min().unwrap_or(NEVER);
        let is_general = jostling != NEVER;
        Pace { onset: moving.min(jostling), speed: self.speeds[usize::from(is_general)], is_general }
    }

    #[inline]
    fn spell_property(&self, property: Property, subjects: Nouns, pace: Pace, times: &mut [Turns; 64]) {
        if subjects != 0 {
            self.spell(Word::Property(property), subjects, pace, times);
        }
    }

    /// Lowers the time of each subject to that in which it can be followed by IS and `complement`.
    fn spell(&self, complement: Word, subjects: Nouns, pace: Pace, times: &mut [Turns; 64]) {
        let lexicon = &self.survey.lexicon;
        let Some(plane) = lexicon.plane(complement) else { return };
        for (&noun, firsts) in
            lexicon.nouns.iter().zip(&self.tiles[1..]).filter(|(noun, _)| subjects >> **noun & 1 != 0)
        {
            let mut best = if self.is_crowded { 0 } else { times[noun] };
            for first in firsts {
                for last in &self.tiles[plane] {
                    best = self.soonest(first, last, pace, best);
                }
            }
            times[noun] = best;
        }
    }

    /// How soon some IS can stand between two tiles, if that is sooner than `best`.
    #[inline]
    fn soonest(&self, first: &Tile, last: &Tile, pace: Pace, mut best: Turns) -> Turns {
        for (axis, way) in AXES.into_iter().enumerate() {
            // Where each tile would have the verb be.
            let (a, b) = (first.at.step(way), last.at.step(way.opposite()));
            let (low, high) = (Pos::new(a.x.min(b.x), a.y.min(b.y)), Pos::new(a.x.max(b.x), a.y.max(b.y)));
            if pace.turns((high.x - low.x + high.y - low.y) as Turns, true) >= best {
                continue;
            }
            let sites = self.ranges[first.range].verb_sites[axis][0] & self.ranges[last.range].verb_sites[axis][1];
            if !sites.any() {
                continue;
            }
            for verb in &self.tiles[Lexicon::IS] {
                let Pos { x, y } = verb.at;
                let distance = high.x.max(x) - low.x.min(x) + high.y.max(y) - low.y.min(y);
                let turns =
                    pace.turns(distance as Turns, first.is_near_movers | verb.is_near_movers | last.is_near_movers);
                if turns < best && sites.meets(&self.ranges[verb.range].cells) {
                    best = turns;
                }
            }
        }
        best
    }

    fn list_tiles(&mut self, board: &Board<N>) {
        for plane in 0..self.tiles.len() {
            self.tiles[plane].clear();
            board.planes[plane].each(|cell| {
                let tile = self.known[cell].unwrap_or_else(|| self.explore(cell));
                self.tiles[plane].push(tile);
            });
        }
    }

    #[cold]
    fn explore(&mut self, cell: usize) -> Tile {
        let Survey { grid, slides, .. } = self.survey;
        let cells = grow(Bits::only(cell), |cells| {
            Direction::CARDINAL.into_iter().fold(cells, |all, way| all | grid.shift(cells & slides[quarter(way)], way))
        });
        let range = self.ranges.iter().position(|range| range.cells == cells).unwrap_or_else(|| {
            let verb_sites = AXES.map(|way| [grid.shift(cells, way), grid.shift(cells, way.opposite())]);
            self.ranges.push(Range { cells, verb_sites });
            self.ranges.len() - 1
        });
        *self.known[cell].insert(Tile {
            at: grid.size.pos(cell),
            range,
            is_near_movers: cells.meets(&self.near_movers),
        })
    }
}
