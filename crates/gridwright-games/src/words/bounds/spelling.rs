//! A lower bound on the turns that the tiles need to spell a rule.
//!
//! All YOUs go the same way in a turn, so a turn changes the offset between any two things by at most one cell. Take
//! for each of three tiles the cell where it needs the IS to be: they need as many turns as the width plus the height of
//! the bounding box of those cells. MOVE objects, and YOUs that push each other, are faster: see [`SpeedLimit`].

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::analysis::Analysis;
use super::push_ranges::PushRanges;
use crate::words::engine::bits::{Bits, ones};
use crate::words::engine::board::Board;
use crate::words::engine::lexicon::{BLANK, Lexicon, Nouns, TEXT};
use crate::words::level::{Order, State};
use crate::words::vocabulary::{Property, Word};

/// A number of turns.
pub(crate) type Turns = u16;
pub(crate) const NEVER: Turns = Turns::MAX;
/// The properties that a win needs. Pairs of values about them are in this order.
pub(crate) const GOALS: [Property; 2] = [Property::Win, Property::You];
/// With more ways than this to choose three tiles, trying them all costs more than it saves, and the bound is 0.
const MAX_TRIPLES: usize = 250_000;

/// How fast the offset between two things can change.
#[derive(Clone, Copy)]
pub(crate) struct SpeedLimit {
    /// For this many turns, by one cell a turn: no rule that allows more can be spelt sooner.
    pub(crate) slow_turns: Turns,
    /// After that, by this many cells a turn.
    top_speed: Turns,
    /// Whether the top speed is for all things, and not only for those that MOVE objects can reach.
    pub(crate) is_global: bool,
}

impl SpeedLimit {
    pub(crate) const ONE_CELL: Self = Self { slow_turns: NEVER, top_speed: 1, is_global: false };

    /// The fewest turns in which a distance can be covered.
    #[inline]
    pub(crate) fn turns(self, distance: Turns, is_near_movers: bool) -> Turns {
        if distance <= self.slow_turns || distance == NEVER || !(is_near_movers || self.is_global) {
            return distance;
        }
        let rest = distance - self.slow_turns;
        // The usual speed needs no division, which is slow.
        self.slow_turns + if self.top_speed == 2 { (rest + 1) >> 1 } else { rest.div_ceil(self.top_speed) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tile {
    x: i16,
    y: i16,
    pub(crate) cell: u16,
    range: u16,
    /// Whether a MOVE object may ever push it.
    pub(crate) is_near_movers: bool,
}

/// Three tiles that could spell a rule.
#[derive(Clone, Copy, Default)]
pub(crate) struct Triple {
    /// The fewest turns that they need; `NEVER` if they cannot line up.
    pub(crate) turns: Turns,
    /// Their indices in `Spelling::tiles`.
    pub(crate) tiles: [usize; 3],
}

#[derive(Clone)]
pub(crate) struct Spelling<const N: usize> {
    analysis: Arc<Analysis<N>>,
    /// For each of [`GOALS`], the nouns that can take part in a win by having it.
    pub(crate) candidates: [Nouns; 2],
    /// The nouns that may have objects that are MOVE.
    pub(crate) movers: Nouns,
    /// The nouns that may be both YOU and PUSH, if there can be several YOUs: one may push another that has just moved.
    pub(crate) pushable_players: Nouns,
    /// The most cells a turn with MOVE objects, and with pushable players too.
    top_speeds: [Turns; 2],
    /// For a calm spelling, the only cells in which anything is fast.
    busy: Option<Bits<N>>,
    /// The number of ways to choose an IS and two other tiles.
    pub(crate) triples: usize,
    /// Whether the bound is always 0: the triples are too many, or no limit is proved on the speed of tiles.
    is_blind: bool,
    /// By cell: what is known of a tile there, computed when first needed.
    by_cell: Vec<Option<Tile>>,
    ranges: PushRanges<N>,
    /// The tiles last read, plane by plane.
    pub(crate) tiles: Vec<Tile>,
    /// By plane: the start and end of its part of `tiles`. An empty one comes last, for the words that have no tiles.
    spans: Vec<(usize, usize)>,
    noun_planes: Vec<usize>,
    property_planes: [usize; Property::ALL.len()],
}

impl<const N: usize> Spelling<N> {
    pub(crate) fn new(analysis: Arc<Analysis<N>>, state: &State, order: Order) -> Self {
        let (present, forms) = (analysis.present(), &analysis.forms);
        let may_be = |property: Property| analysis.possible.of(property) & (present | TEXT);
        // The most objects that can have a property at once. One that may split in two can give any number.
        let max_objects = |property: Property| {
            let may_split = |noun: usize| {
                ones(forms[noun]).any(|form| {
                    analysis.successors(form).count_ones() > 1
                        || (analysis.possible.remains(form) & !BLANK).count_ones() > 1
                })
            };
            let objects = state.objects().filter(|&(noun, _)| forms[noun] & may_be(property) != 0);
            objects.map(|(noun, _)| if may_split(noun) { NEVER } else { 1 }).fold(0, Turns::saturating_add)
        };
        let (max_players, max_movers) = (max_objects(Property::You), max_objects(Property::Move));
        // What is always KILL leaves no YOU in its cell, unless the win comes first.
        let lethal =
            if order == Order::MoveFirst && analysis.are_hazards_sure() { analysis.sure.of(Property::Kill) } else { 0 };
        let Analysis { start, lexicon, grid, .. } = &*analysis;
        let (verbs, all) = (start.tiles[Lexicon::IS].len(), start.tiles.iter().map(Bits::len).sum::<usize>());
        let plane = |word: Word| lexicon.place(word).unwrap_or(lexicon.words.len());
        let triples = verbs.saturating_mul((all - verbs).saturating_pow(2));
        Self {
            candidates: GOALS.map(|goal| may_be(goal) & !lethal),
            movers: may_be(Property::Move),
            pushable_players: if max_players > 1 { may_be(Property::You) & may_be(Property::Push) } else { 0 },
            top_speeds: [max_movers.saturating_add(1), max_movers.saturating_add(max_players)],
            busy: None,
            triples,
            is_blind: triples > MAX_TRIPLES || analysis.erratic & TEXT != 0,
            by_cell: vec![None; grid.size.area() as usize],
            ranges: PushRanges::default(),
            tiles: Vec::new(),
            spans: vec![(0, 0); lexicon.words.len() + 1],
            noun_planes: (0..forms.len()).map(|noun| plane(Word::noun(noun))).collect(),
            property_planes: Property::ALL.map(|property| plane(Word::Property(property))),
            analysis,
        }
    }

    /// The bounds for as long as nothing is fast outside the [busy rooms](Analysis::busy_rooms).
    pub(crate) fn calm(self, busy: Bits<N>) -> Self {
        Self { busy: Some(busy), ..self }
    }

    pub(crate) fn is_calm(&self) -> bool {
        self.busy.is_some()
    }

    pub(crate) fn can_ever_win(&self) -> bool {
        !self.candidates.contains(&0)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.by_cell) + self.ranges.bytes()
    }

    /// Reads a board's tiles for the calls that follow, and returns the speed limit that they imply.
    pub(crate) fn read_tiles(&mut self, board: &Board<N>) -> SpeedLimit {
        self.tiles.clear();
        for plane in 0..if self.is_blind { 0 } else { self.spans.len() - 1 } {
            let start = self.tiles.len();
            board.word(plane).for_each(|cell| {
                let tile = self.by_cell[cell].unwrap_or_else(|| self.describe(cell));
                self.tiles.push(tile);
            });
            self.spans[plane] = (start, self.tiles.len());
        }
        if let Some(busy) = self.busy {
            let top_speed = self.top_speeds[usize::from(self.pushable_players != 0)];
            return SpeedLimit { slow_turns: if busy.any() { 0 } else { NEVER }, top_speed, is_global: false };
        }
        let (movers, players) = (ones(self.movers), ones(self.pushable_players));
        let mut turns = |noun: usize, property| self.turns(noun, Word::Property(property), SpeedLimit::ONE_CELL);
        let moving = movers.map(|noun| turns(noun, Property::Move)).min().unwrap_or(NEVER);
        let pushing = players.map(|noun| turns(noun, Property::You).max(turns(noun, Property::Push))).min();
        let (slow_turns, is_global) =
            (moving.min(pushing.unwrap_or(NEVER)), pushing.is_some_and(|turns| turns != NEVER));
        SpeedLimit { slow_turns, top_speed: self.top_speeds[usize::from(is_global)], is_global }
    }

    #[cold]
    fn describe(&mut self, cell: usize) -> Tile {
        let (at, (range, cells)) = (self.analysis.grid.size.pos(cell), self.ranges.find(&self.analysis, cell));
        let is_near_movers = cells.intersects(self.busy.as_ref().unwrap_or(&self.analysis.mover_cells));
        let tile = Tile { x: at.x as i16, y: at.y as i16, cell: cell as u16, range: range as u16, is_near_movers };
        *self.by_cell[cell].insert(tile)
    }

    /// The fewest turns in which `subject` IS `complement` can be spelt.
    pub(crate) fn turns(&mut self, subject: usize, complement: Word, speed: SpeedLimit) -> Turns {
        // A longer sentence need not have the three tiles side by side.
        if self.analysis.long.has(subject, complement) {
            return 0;
        }
        self.fold_triples((subject, complement), speed, NEVER, |best| best, |best, triple| best.min(triple.turns))
    }

    /// The fewest turns in which `subject` IS `complement` can be spelt with AND or NOT.
    ///
    /// The subject is then just before an IS or an AND, or else another noun is just after a NOT. The complement is just
    /// after an IS, an AND or a NOT. And they are not both beside the IS.
    pub(crate) fn long_turns(&self, subject: usize, complement: Word, speed: SpeedLimit) -> Turns {
        if self.is_blind {
            return 0;
        }
        let lexicon = &self.analysis.lexicon;
        let tiles =
            |word: Word| lexicon.place(word).map_or(&[][..], |it| &self.tiles[self.spans[it].0..self.spans[it].1]);
        let side_by_side = |first: Word, second: Word| {
            let offsets = tiles(first).iter().flat_map(|a| tiles(second).iter().map(|b| (b.x - a.x, b.y - a.y)));
            offsets
                .map(|(x, y)| ((x - 1).abs() + y.abs()).min(x.abs() + (y - 1).abs()) as Turns)
                .fold(NEVER, Turns::min)
        };
        let others = lexicon.words.iter().filter(|&&it| matches!(it, Word::Noun(_)) && it != Word::noun(subject));
        let denied = others.map(|&other| side_by_side(Word::Not, other)).fold(NEVER, Turns::min);
        let far_subject = side_by_side(Word::noun(subject), Word::And).min(denied);
        let far_complement = side_by_side(Word::And, complement).min(side_by_side(Word::Not, complement));
        let any_subject = far_subject.min(side_by_side(Word::noun(subject), Word::Is));
        let any_complement = far_complement.min(side_by_side(Word::Is, complement));
        speed.turns(far_subject.min(far_complement).max(any_subject).max(any_complement), true)
    }

    /// Folds `add` over the triples that could spell a rule. It may skip any that need `limit(result)` turns or more.
    #[inline(always)]
    pub(crate) fn fold_triples<T: Copy>(
        &mut self,
        (subject, complement): (usize, Word),
        speed: SpeedLimit,
        mut result: T,
        limit: impl Fn(T) -> Turns,
        mut add: impl FnMut(T, Triple) -> T,
    ) -> T {
        if self.is_blind {
            return add(result, Triple::default());
        }
        let lasts = self.spans[match complement {
            Word::Noun(noun) => self.noun_planes[usize::from(noun.0)],
            Word::Property(property) => self.property_planes[property as usize],
            _ => unreachable!("a complement is a noun or a property"),
        }];
        let (firsts, verbs) = (self.spans[self.noun_planes[subject]], &self.tiles[..self.spans[Lexicon::IS].1]);
        for first_index in firsts.0..firsts.1 {
            for last_index in lasts.0..lasts.1 {
                let (first, last) = (self.tiles[first_index], self.tiles[last_index]);
                // By axis: the bounding box of the two cells where these tiles need the IS to be.
                let extent = |a: i16, b: i16, step: i16| ((a + step).min(b - step), (a + step).max(b - step));
                let bounding_box = |dx, dy| [extent(first.x, last.x, dx), extent(first.y, last.y, dy)];
                let (across, down) = (bounding_box(1, 0), bounding_box(0, 1));
                let size = |[x, y]: [(i16, i16); 2]| (x.1 - x.0 + y.1 - y.0) as Turns;
                if speed.turns(size(across).min(size(down)), true) >= limit(result) {
                    continue;
                }
                for (verb_index, verb) in verbs.iter().enumerate() {
                    let axes = self.ranges.axes(first.range.into(), verb.range.into(), last.range.into());
                    let distance = |axis: u8, [x, y]: [(i16, i16); 2]| {
                        let distance = x.1.max(verb.x) - x.0.min(verb.x) + y.1.max(verb.y) - y.0.min(verb.y);
                        select_unpredictable(axes >> axis & 1 != 0, distance as Turns, NEVER)
                    };
                    let is_near_movers = first.is_near_movers | verb.is_near_movers | last.is_near_movers;
                    let turns = speed.turns(distance(0, across).min(distance(1, down)), is_near_movers);
                    result = add(result, Triple { turns, tiles: [first_index, verb_index, last_index] });
                }
                if limit(result) == 0 {
                    return result;
                }
            }
        }
        result
    }
}
