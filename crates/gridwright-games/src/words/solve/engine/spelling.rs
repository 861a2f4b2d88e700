//! How soon, at the earliest, the tiles can spell each rule.
//!
//! All YOUs go the same way in a turn, so a turn changes the offset between any two things by at most one cell. Three
//! tiles therefore need as many turns as the width plus the height of the box round them, once each is set back by its
//! place in the rule. And they need some line that all three can still be pushed to; where there is none, the rule is
//! dead. MOVE objects, and YOUs that push each other, make things go faster: [`Pace`] allows for that.

use std::hint::select_unpredictable;

use super::bits::{Bits, members};
use super::board::Board;
use super::laws::{Lexicon, Nouns};
use super::ranges::Ranges;
use super::survey::Survey;
use crate::games::words::level::{Kind, State};
use crate::games::words::vocabulary::{Noun, Property, Word};

/// A number of turns.
pub(super) type Turns = u16;
pub(super) const NEVER: Turns = Turns::MAX;
/// With more ways than this to choose three tiles, trying them all costs more than it saves.
const MAX_TRIPLES: usize = 250_000;

/// How fast things may move.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// For this many turns, one cell a turn.
    pub(super) onset: Turns,
    /// After that, this many cells a turn.
    speed: Turns,
    /// Whether that holds for all things, and not only for those that MOVE objects can reach.
    pub(super) is_general: bool,
}

impl Pace {
    const EVEN: Self = Self { onset: NEVER, speed: 1, is_general: false };

    /// The fewest turns in which a distance can be covered.
    #[inline]
    pub(super) fn turns(self, distance: Turns, is_near_movers: bool) -> Turns {
        if distance <= self.onset || distance == NEVER || !(is_near_movers || self.is_general) {
            return distance;
        }
        let rest = distance - self.onset;
        // The usual speed needs no division, which is slow.
        self.onset + if self.speed == 2 { (rest + 1) >> 1 } else { rest.div_ceil(self.speed) }
    }
}

/// Which ways to spell a rule are of interest.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    /// Those that take this many turns or more are not.
    pub(super) horizon: Turns,
    /// Of the others, a forecast names the tiles of those that take under this many turns more than the soonest.
    pub(super) slack: Turns,
}

impl Scope {
    const SOONEST: Self = Self { horizon: NEVER, slack: 0 };

    pub(super) fn covers(self, other: Self) -> bool {
        self.horizon >= other.horizon && self.slack >= other.slack
    }
}

/// How soon something can be spelt, and with which tiles: as their cells, or as their marks.
#[derive(Clone, Copy)]
pub(super) struct Forecast<Tiles> {
    pub(super) turns: Turns,
    pub(super) tiles: Tiles,
}

/// A bit for each tile's place in the list of all, modulo 64. Naming too many tiles only weakens an estimate.
type Marks = u64;
/// For tiles that MOVE objects can reach, which need not wait for the player.
const UNBIDDEN: Marks = Marks::MAX;

impl Forecast<Marks> {
    const NONE: Self = Self { turns: NEVER, tiles: 0 };

    fn or(self, other: Self, slack: Turns) -> Self {
        let turns = self.turns.min(other.turns);
        let if_close = |way: Self| if way.turns < turns.saturating_add(slack) { way.tiles } else { 0 };
        Self { turns, tiles: if_close(self) | if_close(other) }
    }

    fn and(self, other: Self) -> Self {
        if self.turns >= other.turns { self } else { other }
    }
}

/// For each noun, how soon an object that has it now can be WIN, and how soon YOU.
#[derive(Clone, Copy)]
pub(super) struct Prospect<const N: usize> {
    pub(super) win: Forecast<Bits<N>>,
    pub(super) you: Forecast<Bits<N>>,
}

impl<const N: usize> Prospect<N> {
    pub(super) const NONE: Self = {
        let never = Forecast { turns: NEVER, tiles: Bits::EMPTY };
        Self { win: never, you: never }
    };
}

#[derive(Clone, Copy)]
struct Tile {
    x: i16,
    y: i16,
    cell: u16,
    range: u16,
    is_near_movers: bool,
}

/// The places of one word's tiles in the list of all.
type Span = (usize, usize);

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
    ranges: Ranges<N>,
    /// Plane by plane.
    tiles: Vec<Tile>,
    /// By plane, and last an empty one for the words that have no tiles.
    spans: Vec<Span>,
    /// The plane of each noun's word, and of each property's.
    noun_planes: Vec<usize>,
    property_planes: [usize; Property::ALL.len()],
    /// By noun: how soon it can have a rule of its own for WIN and for YOU.
    direct: Vec<[Forecast<Marks>; 2]>,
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
        let plane = |word: Word| survey.lexicon.plane(word).unwrap_or(survey.lexicon.planes());
        Self {
            survey,
            winners: may_be(Property::Win) & !useless,
            players: may_be(Property::You) & !useless,
            jostlers: if most_you > 1 { may_be(Property::You) & may_be(Property::Push) } else { 0 },
            speeds: [most_movers.saturating_add(1), most_movers.saturating_add(most_you)],
            near_movers: survey.shoved_by_movers(),
            is_crowded: verbs.saturating_mul((all - verbs).saturating_pow(2)) > MAX_TRIPLES,
            direct: vec![[Forecast::NONE; 2]; lineages.len()],
            noun_planes: (0..lineages.len()).map(|noun| plane(Word::Noun(Noun(noun as u8)))).collect(),
            property_planes: Property::ALL.map(|property| plane(Word::Property(property))),
            lineages,
            known: vec![None; survey.grid.size.area() as usize],
            ranges: Ranges::default(),
            tiles: Vec::new(),
            spans: vec![(0, 0); survey.lexicon.planes() + 1],
        }
    }

    pub(super) fn can_ever_win(&self) -> bool {
        self.winners != 0 && self.players != 0
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.known) + self.ranges.bytes()
    }

    /// Fills in a prospect for each noun. Both they and the pace depend on the tiles alone.
    pub(super) fn consider(&mut self, board: &Board<N>, scope: Scope, prospects: &mut [Prospect<N>]) -> Pace {
        if !self.is_crowded {
            self.list_tiles(board);
        }
        let pace = self.pace(board.present);
        for noun in members(self.winners) {
            self.direct[noun][0] = self.spell(noun, self.plane(Property::Win), pace, scope);
        }
        for noun in members(self.players) {
            self.direct[noun][1] = self.spell(noun, self.plane(Property::You), pace, scope);
        }
        let either = |a: Forecast<Marks>, b: Forecast<Marks>| a.or(b, scope.slack);
        for noun in members(board.present) {
            let (mut own, heirs) = (self.direct[noun], self.lineages[noun] & !(1 << noun));
            let soonest = |nouns: Nouns, rule: usize| {
                members(heirs & nouns).map(|heir| self.direct[heir][rule]).fold(Forecast::NONE, either)
            };
            let inherited = [soonest(self.winners, 0), soonest(self.players, 1)];
            let may_help = |rule: usize| {
                own[rule].turns > 0 && inherited[rule].turns < own[rule].turns.saturating_add(scope.slack)
            };
            if may_help(0) || may_help(1) {
                let change = members(self.survey.successors(noun) & heirs)
                    .map(|heir| self.spell(noun, self.noun_planes[heir], pace, scope))
                    .fold(Forecast::NONE, either);
                own = [0, 1].map(|rule| either(own[rule], inherited[rule].and(change)));
            }
            let Prospect { win, you } = &mut prospects[noun];
            self.locate(own[0], win);
            self.locate(own[1], you);
        }
        pace
    }

    fn plane(&self, property: Property) -> usize {
        self.property_planes[property as usize]
    }

    #[inline]
    fn locate(&self, marked: Forecast<Marks>, located: &mut Forecast<Bits<N>>) {
        *located = Forecast { turns: marked.turns, tiles: Bits::EMPTY };
        if marked.tiles == UNBIDDEN {
            located.tiles = self.survey.grid.all;
        } else if marked.turns > 0 {
            for mut place in members(marked.tiles) {
                while let Some(tile) = self.tiles.get(place) {
                    located.tiles.insert(tile.cell.into());
                    place += Marks::BITS as usize;
                }
            }
        }
    }

    fn pace(&mut self, present: Nouns) -> Pace {
        let (movers, jostlers) = (self.survey.possible.of(Property::Move) & present, self.jostlers);
        let mut soonest =
            |noun: usize, property: Property| self.spell(noun, self.plane(property), Pace::EVEN, Scope::SOONEST).turns;
        let moving = members(movers).map(|noun| soonest(noun, Property::Move)).min().unwrap_or(NEVER);
        let jostlers = members(jostlers).map(|noun| soonest(noun, Property::You).max(soonest(noun, Property::Push)));
        let jostling = jostlers.min().unwrap_or(NEVER);
        let is_general = jostling != NEVER;
        Pace { onset: moving.min(jostling), speed: self.speeds[usize::from(is_general)], is_general }
    }

    /// How soon a noun can be followed by IS and the word of a plane.
    fn spell(&mut self, subject: usize, complement: usize, pace: Pace, scope: Scope) -> Forecast<Marks> {
        let mut best = Forecast { turns: if self.is_crowded { 0 } else { NEVER }, tiles: 0 };
        let (firsts, lasts) = (self.spans[self.noun_planes[subject]], self.spans[complement]);
        for first in firsts.0..firsts.1 {
            for last in lasts.0..lasts.1 {
                self.join(first, last, pace, scope, &mut best);
                if best.turns == 0 {
                    return best;
                }
            }
        }
        best
    }

    /// Adds to `best` the ways in which some IS can stand between the tiles at two places of the list.
    #[inline(always)]
    fn join(&mut self, first: usize, last: usize, pace: Pace, scope: Scope, best: &mut Forecast<Marks>) {
        let mark = |place: usize| (1 as Marks).wrapping_shl(place as u32);
        let (ends, first, last) = (mark(first) | mark(last), self.tiles[first], self.tiles[last]);
        let limit = |best: &Forecast<Marks>| best.turns.saturating_add(scope.slack).min(scope.horizon);
        // The stretch of a row or column between the places where each tile would have the verb be.
        let stretch = |a: i16, b: i16, step: i16| ((a + step).min(b - step), (a + step).max(b - step));
        let boxes = [[1, 0], [0, 1]].map(|[dx, dy]| [stretch(first.x, last.x, dx), stretch(first.y, last.y, dy)]);
        let [across, down] = boxes.map(|[x, y]| (x.1 - x.0 + y.1 - y.0) as Turns);
        if pace.turns(across.min(down), true) >= limit(best) {
            return;
        }
        for (place, verb) in self.tiles[..self.spans[Lexicon::IS].1].iter().enumerate() {
            let axes = self.ranges.axes(first.range.into(), verb.range.into(), last.range.into());
            let [across, down] = [0, 1].map(|axis| {
                let [x, y] = boxes[axis];
                let distance = x.1.max(verb.x) - x.0.min(verb.x) + y.1.max(verb.y) - y.0.min(verb.y);
                select_unpredictable(axes >> axis & 1 != 0, distance as Turns, NEVER)
            });
            let is_near_movers = first.is_near_movers | verb.is_near_movers | last.is_near_movers;
            let turns =
                if pace.onset == NEVER { across.min(down) } else { pace.turns(across.min(down), is_near_movers) };
            let tiles = select_unpredictable(is_near_movers & (pace.onset != NEVER), UNBIDDEN, ends | mark(place));
            best.tiles |= select_unpredictable(turns < limit(best), tiles, 0);
            best.turns = best.turns.min(select_unpredictable(turns < scope.horizon, turns, NEVER));
        }
    }

    fn list_tiles(&mut self, board: &Board<N>) {
        self.tiles.clear();
        for plane in 0..self.spans.len() - 1 {
            let start = self.tiles.len();
            board.planes[plane].each(|cell| {
                let tile = self.known[cell].unwrap_or_else(|| self.explore(cell));
                self.tiles.push(tile);
            });
            self.spans[plane] = (start, self.tiles.len());
        }
    }

    #[cold]
    fn explore(&mut self, cell: usize) -> Tile {
        let (at, range) = (self.survey.grid.size.pos(cell), self.ranges.find(self.survey, cell));
        let is_near_movers = self.ranges.cells(range).meets(&self.near_movers);
        let tile = Tile { x: at.x as i16, y: at.y as i16, cell: cell as u16, range: range as u16, is_near_movers };
        *self.known[cell].insert(tile)
    }
}
