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
const MOST_TRIPLES: usize = 250_000;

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
        self.onset + (distance - self.onset).div_ceil(self.speed)
    }
}

/// How soon something can be spelt.
#[derive(Clone, Copy)]
pub(super) struct Forecast<const N: usize> {
    pub(super) turns: Turns,
    /// The cells of the tiles of every way to do it that takes under `turns` plus the speller's `slack`.
    pub(super) tiles: Bits<N>,
}

impl<const N: usize> Forecast<N> {
    pub(super) const NONE: Self = Self { turns: NEVER, tiles: Bits::EMPTY };

    fn or(self, other: Self, slack: Turns) -> Self {
        let (sooner, later) = if self.turns <= other.turns { (self, other) } else { (other, self) };
        let is_close = later.turns < sooner.turns.saturating_add(slack);
        Self { tiles: if is_close { sooner.tiles | later.tiles } else { sooner.tiles }, ..sooner }
    }

    fn and(self, other: Self) -> Self {
        if self.turns >= other.turns { self } else { other }
    }
}

/// For each noun, how soon an object that has it now can be WIN, and how soon YOU.
#[derive(Clone, Copy)]
pub(super) struct Prospect<const N: usize> {
    pub(super) win: Forecast<N>,
    pub(super) you: Forecast<N>,
}

#[derive(Clone, Copy)]
struct Tile {
    at: Pos,
    cell: usize,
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
    /// By noun: how soon it can have a rule of its own for WIN and for YOU.
    direct: Vec<Prospect<N>>,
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
            direct: vec![Prospect { win: Forecast::NONE, you: Forecast::NONE }; lineages.len()],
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
    pub(super) fn consider(&mut self, board: &Board<N>, slack: Turns, prospects: &mut [Prospect<N>]) -> Pace {
        if !self.is_crowded {
            self.list_tiles(board);
        }
        let pace = self.pace(board.present);
        for noun in members(self.winners) {
            self.direct[noun].win = self.spell(noun, Word::Property(Property::Win), pace, slack);
        }
        for noun in members(self.players) {
            self.direct[noun].you = self.spell(noun, Word::Property(Property::You), pace, slack);
        }
        let either = |a: Forecast<N>, b: Forecast<N>| a.or(b, slack);
        for noun in members(board.present) {
            let (own, heirs) = (self.direct[noun], self.lineages[noun] & !(1 << noun));
            let win = members(heirs & self.winners).map(|heir| self.direct[heir].win).fold(Forecast::NONE, either);
            let you = members(heirs & self.players).map(|heir| self.direct[heir].you).fold(Forecast::NONE, either);
            let may_help =
                |heir: Forecast<N>, own: Forecast<N>| own.turns > 0 && heir.turns < own.turns.saturating_add(slack);
            prospects[noun] = own;
            if may_help(win, own.win) || may_help(you, own.you) {
                let changes = members(self.survey.successors(noun) & heirs);
                let change = changes
                    .map(|heir| self.spell(noun, Word::Noun(Noun(heir as u8)), pace, slack))
                    .fold(Forecast::NONE, either);
                prospects[noun] =
                    Prospect { win: either(own.win, win.and(change)), you: either(own.you, you.and(change)) };
            }
        }
        pace
    }

    fn pace(&self, present: Nouns) -> Pace {
        let soonest = |noun: usize, property: Property| self.spell(noun, Word::Property(property), Pace::EVEN, 0).turns;
        let movers = members(self.survey.possible.of(Property::Move) & present);
        let moving = movers.map(|noun| soonest(noun, Property::Move)).min().unwrap_or(NEVER);
        let jostlers =
            members(self.jostlers).map(|noun| soonest(noun, Property::You).max(soonest(noun, Property::Push)));
        let jostling = jostlers.min().unwrap_or(NEVER);
        let is_general = jostling != NEVER;
        Pace { onset: moving.min(jostling), speed: self.speeds[usize::from(is_general)], is_general }
    }

    /// How soon a noun can be followed by IS and `complement`.
    fn spell(&self, subject: usize, complement: Word, pace: Pace, slack: Turns) -> Forecast<N> {
        let mut best = Forecast { turns: if self.is_crowded { 0 } else { NEVER }, tiles: Bits::EMPTY };
        let tiles_of = |word: Word| self.survey.lexicon.plane(word).map_or(&[][..], |plane| &self.tiles[plane]);
        let lasts = tiles_of(complement);
        for first in tiles_of(Word::Noun(Noun(subject as u8))) {
            for last in lasts {
                self.join(first, last, pace, slack, &mut best);
                if best.turns == 0 {
                    return best;
                }
            }
        }
        best
    }

    /// Adds to `best` the ways in which some IS can stand between two tiles.
    #[inline]
    fn join(&self, first: &Tile, last: &Tile, pace: Pace, slack: Turns, best: &mut Forecast<N>) {
        for (axis, (dx, dy)) in AXES.map(Direction::offset).into_iter().enumerate() {
            // Where each tile would have the verb be.
            let (a, b) = (Pos::new(first.at.x + dx, first.at.y + dy), Pos::new(last.at.x - dx, last.at.y - dy));
            let (low, high) = (Pos::new(a.x.min(b.x), a.y.min(b.y)), Pos::new(a.x.max(b.x), a.y.max(b.y)));
            if pace.turns((high.x - low.x + high.y - low.y) as Turns, true) >= best.turns.saturating_add(slack) {
                continue;
            }
            let sites = self.ranges[first.range].verb_sites[axis][0] & self.ranges[last.range].verb_sites[axis][1];
            if !sites.any() {
                continue;
            }
            for verb in &self.tiles[Lexicon::IS] {
                let Pos { x, y } = verb.at;
                let distance = high.x.max(x) - low.x.min(x) + high.y.max(y) - low.y.min(y);
                let is_near_movers = first.is_near_movers | verb.is_near_movers | last.is_near_movers;
                let turns = pace.turns(distance as Turns, is_near_movers);
                if turns < best.turns.saturating_add(slack) && sites.meets(&self.ranges[verb.range].cells) {
                    best.turns = best.turns.min(turns);
                    if slack > 0 && is_near_movers && pace.onset != NEVER {
                        // These tiles need not wait for the player, so the forecast is touched from the first.
                        best.tiles = self.survey.grid.all;
                    } else if slack > 0 {
                        [first, verb, last].into_iter().for_each(|tile| best.tiles.insert(tile.cell));
                    }
                }
            }
        }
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
            cell,
            range,
            is_near_movers: cells.meets(&self.near_movers),
        })
    }
}
