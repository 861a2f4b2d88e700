//! One step among things. The numbers in the comments are those of the rules in the manual.

use gridwright_core::game::{Events, Rules, Status};
use gridwright_core::grid::{Direction, Pos};

use super::{Kind, World, WorldState};

/// What a step from one cell meets, whatever the state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step<'a> {
    pub(crate) from: Pos,
    pub(crate) way: Direction,
    pub(crate) ahead: Pos,
    /// The things on `from`.
    pub(crate) here: &'a [usize],
    /// The things on `ahead`.
    pub(crate) there: &'a [usize],
}

impl Step<'_> {
    /// The things that act unless they are spent.
    #[inline]
    pub(crate) fn met(&self) -> impl Iterator<Item = usize> + Clone {
        self.there.iter().copied().filter(|thing| !self.here.contains(thing))
    }
}

/// Why a step cannot be taken.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Obstacle {
    Diagonal,
    Wall,
    OneWay(usize),
    Shut(usize),
    Needs(usize),
    /// A thing, and the counter that it takes more of than is in hand.
    Takes(usize, usize),
    StuckBlock,
    NothingHappens,
}

impl World {
    #[inline]
    pub(crate) fn step_from(&self, from: Pos, way: Direction) -> Step<'_> {
        let ahead = from.step(way);
        Step { from, way, ahead, here: self.things_at(from), there: self.things_at(ahead) }
    }

    #[inline]
    pub(crate) fn acting(&self, words: &[u32], step: &Step) -> impl Iterator<Item = usize> + Clone {
        step.met().filter(move |&thing| !self.is_spent(words, thing))
    }

    #[inline]
    fn acting_kinds(&self, words: &[u32], step: &Step) -> impl Iterator<Item = &Kind> + Clone {
        self.acting(words, step).map(|thing| self.kind(thing))
    }

    /// Rules 1 and 2, with the `needs` left to the caller, since a solver tests them for many states at once.
    #[inline]
    pub(crate) fn obstacle_but_needs(&self, words: &[u32], step: &Step) -> Option<Obstacle> {
        if self.floors.walls.is_wall(step.ahead) {
            return Some(Obstacle::Wall);
        }
        let bars =
            |&thing: &usize| self.kind(thing).way.is_some_and(|way| way != step.way) && !self.is_spent(words, thing);
        if let Some(thing) = step.here.iter().chain(step.there).copied().find(bars) {
            return Some(Obstacle::OneWay(thing));
        }
        for thing in self.acting(words, step) {
            if self.is_shut(words, thing) {
                return Some(Obstacle::Shut(thing));
            }
            let is_short =
                |&&(counter, _): &&(usize, u32)| self.taken(words, step, counter) > u64::from(words[counter]);
            if let Some(&(counter, _)) = self.kind(thing).takes.iter().find(is_short) {
                return Some(Obstacle::Takes(thing, counter));
            }
        }
        let is_stuck = self.block_at(words, step.ahead).is_some() && self.stops_block(words, step.ahead.step(step.way));
        is_stuck.then_some(Obstacle::StuckBlock)
    }

    /// Rules 1 and 2.
    #[inline]
    pub(crate) fn obstacle(&self, words: &[u32], step: &Step) -> Option<Obstacle> {
        let is_unmet = |&thing: &usize| self.kind(thing).needs.as_ref().is_some_and(|needs| !needs.holds(words));
        self.obstacle_but_needs(words, step).or_else(|| self.acting(words, step).find(is_unmet).map(Obstacle::Needs))
    }

    /// How much of a counter the acting things take, added up.
    pub(crate) fn taken(&self, words: &[u32], step: &Step, counter: usize) -> u64 {
        let takes = self.acting_kinds(words, step).flat_map(|kind| &kind.takes);
        takes.filter(|(taken, _)| *taken == counter).map(|&(_, amount)| u64::from(amount)).sum()
    }

    pub(crate) fn stops_block(&self, words: &[u32], cell: Pos) -> bool {
        let stops = |&thing: &usize| {
            let kind = self.kind(thing);
            let yields = kind.is_marker || kind.plate.is_some() || self.is_spent(words, thing);
            !yields || kind.is_solid || kind.is_target || self.is_shut(words, thing)
        };
        self.floors.walls.is_wall(cell)
            || self.block_at(words, cell).is_some()
            || self.things_at(cell).iter().any(stops)
    }

    /// Rule 4: the cell on which the player ends.
    #[inline]
    pub(crate) fn landing(&self, words: &[u32], step: &Step) -> Pos {
        let is_bump = step.there.iter().any(|&thing| self.kind(thing).is_solid);
        self.acting_kinds(words, step).find_map(|kind| kind.to).unwrap_or(if is_bump { step.from } else { step.ahead })
    }

    /// Rule 3, for one counter.
    pub(super) fn value_after(&self, words: &[u32], step: &Step, counter: usize) -> u32 {
        let acting = self.acting_kinds(words, step);
        let mut value = words[counter].saturating_sub(self.taken(words, step, counter) as u32);
        if acting.clone().any(|kind| kind.clears.contains(&counter)) {
            value = 0;
        }
        for &(_, amount) in acting.clone().flat_map(|kind| &kind.gives).filter(|(given, _)| *given == counter) {
            value = self.counters[counter].add(value, amount);
        }
        let toggles = acting.flat_map(|kind| &kind.toggles).filter(|&&toggled| toggled == counter);
        toggles.fold(value, |value, _| u32::from(value == 0))
    }

    /// Rules 2 to 5, for a step that has no obstacle.
    #[inline]
    pub(crate) fn apply(&self, state: &mut WorldState, step: &Step) {
        let words = &mut *state.words;
        state.at = self.landing(words, step);
        state.is_won = self.acting_kinds(words, step).any(|kind| kind.is_exit);
        let changes_floor = state.at != step.ahead && self.floors.locate(state.at).0 != self.floors.locate(step.from).0;
        if changes_floor {
            words[self.first_block()..].copy_from_slice(&self.block_starts);
            self.count_plates(words);
        } else if let Some(block) = self.block_at(words, step.ahead) {
            words[block] = self.floors.walls.size().index(step.ahead.step(step.way)) as u32;
            words[self.first_block()..].sort_unstable();
            self.count_plates(words);
        }
        for (place, counter) in step.met().flat_map(|thing| self.kind(thing).changed_counters()).enumerate() {
            // A counter that several keys name changes once, by all of them.
            let mut earlier = step.met().flat_map(|thing| self.kind(thing).changed_counters()).take(place);
            if earlier.all(|other| other != counter) {
                words[counter] = self.value_after(words, step, counter);
            }
        }
        // A spent thing has opened its gates already.
        for thing in step.met() {
            self.kind(thing).opens.iter().for_each(|&gate| self.open(words, gate));
            self.spend(words, thing);
        }
        state.is_won |= self.goal.as_ref().is_some_and(|goal| goal.holds(words));
    }

    /// The end of rule 5. It allocates nothing, so that agents' masks need not.
    fn is_idle(&self, words: &[u32], step: &Step) -> bool {
        let does_nothing = |kind: &Kind| {
            !(kind.is_once || kind.is_exit)
                && kind.opens.iter().all(|&gate| self.is_open(words, gate))
                && kind.changed_counters().all(|counter| self.value_after(words, step, counter) == words[counter])
        };
        self.landing(words, step) == step.from
            && self.block_at(words, step.ahead).is_none()
            && self.acting_kinds(words, step).all(does_nothing)
            && !self.goal.as_ref().is_some_and(|goal| goal.holds(words))
    }

    #[inline]
    fn refusal(&self, words: &[u32], step: &Step) -> Option<Obstacle> {
        if step.way.is_diagonal() {
            return Some(Obstacle::Diagonal);
        }
        self.obstacle(words, step).or_else(|| self.is_idle(words, step).then_some(Obstacle::NothingHappens))
    }
}

impl Rules for World {
    type State = WorldState;
    type Move = Direction;

    fn start(&self) -> WorldState {
        self.start_state()
    }

    fn status(&self, state: &WorldState) -> Status {
        if state.is_won { Status::Won } else { Status::Playing }
    }

    fn step(&self, state: &mut WorldState, way: Direction, events: &mut impl Events) -> bool {
        let step = self.step_from(state.at, way);
        if state.is_won {
            return false;
        } else if let Some(obstacle) = self.refusal(&state.words, &step) {
            events.emit(|| self.describe_obstacle(&state.words, &step, obstacle));
            return false;
        }
        self.narrate(&state.words, &step, events);
        self.apply(state, &step);
        if state.is_won {
            events.emit(|| self.describe_win(state, &step));
        }
        true
    }

    fn possible_moves(&self, state: &WorldState, moves: &mut Vec<Direction>) {
        let is_possible = |&way: &Direction| self.refusal(&state.words, &self.step_from(state.at, way)).is_none();
        moves.extend(Direction::CARDINAL.into_iter().filter(|way| !state.is_won && is_possible(way)));
    }

    fn move_word(&self, way: Direction) -> String {
        way.word().to_owned()
    }

    fn parse_move(&self, word: &str) -> Option<Direction> {
        Direction::parse(word).filter(|way| !way.is_diagonal())
    }
}
