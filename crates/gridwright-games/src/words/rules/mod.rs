//! One turn, step by step as the manual gives it.
//!
//! This engine is for reading and for trusting: every solution is replayed through it, and the solver's engine is
//! tested against it. Nothing here is shaped for speed.

mod advance;

use super::level::{Kind, Move, Order, State, Thing, Words};
use super::rulebook::{Rule, Rulebook};
use super::vocabulary::{Noun, Property, Word};
use gridwright_core::game::{Event, Events, Silent, Status};
use gridwright_core::grid::{Direction, Pos};

const BLANK: Kind = Kind::Object(Noun::BLANK);
/// The order in which things go that are MOVE, or are shifted.
pub(super) const MOVER_ORDER: [Direction; 4] = [Direction::East, Direction::North, Direction::West, Direction::South];

/// A way of being destroyed: the kind of its event, and the verb of the event's text.
type Fate = (&'static str, &'static str);
const KILLED: Fate = ("killed", "is killed");
const SUNK: Fate = ("sunk", "sinks");
const MELTED: Fate = ("melted", "melts");
const SHATTERED: Fate = ("shattered", "shatters");
const UNLOCKED: Fate = ("unlocked", "is used up in unlocking");

/// A thing during a turn.
#[derive(Clone, Copy)]
struct Item {
    kind: Kind,
    facing: Direction,
    /// A bit for each direction in which it has yet to advance. It stays set on one that is blocked.
    noted: u8,
}

impl Item {
    fn new(kind: Kind, facing: Direction) -> Self {
        Self { kind, facing, noted: 0 }
    }

    fn goes(&self, way: Direction) -> bool {
        self.noted & note(way) != 0
    }
}

fn note(way: Direction) -> u8 {
    1 << way as u8
}

struct Turn<'a, E> {
    level: &'a Words,
    cells: Vec<Vec<Item>>,
    rules: Rulebook,
    /// What the destroyed things will leave.
    remains: Vec<(Pos, Kind, Item)>,
    events: &'a mut E,
    /// Where to note the [facts](Rulebook::facts) of each reading after the first.
    trace: Option<&'a mut Vec<Vec<Rule>>>,
    /// Whether a reading has gone against the level's limits.
    is_banned: bool,
}

pub(super) fn play(level: &Words, state: &State, mv: Move, events: &mut impl Events) -> State {
    Turn::begin(level, state, events, None).play(state, mv)
}

/// Also adds the facts of each reading of the rules to `readings`, since a rule can be made and broken in one turn.
pub(super) fn play_and_trace(level: &Words, state: &State, mv: Move, readings: &mut Vec<Vec<Rule>>) -> State {
    Turn::begin(level, state, &mut Silent, Some(readings)).play(state, mv)
}

impl<'a, E: Events> Turn<'a, E> {
    fn begin(level: &'a Words, state: &State, events: &'a mut E, trace: Option<&'a mut Vec<Vec<Rule>>>) -> Self {
        let rules = Rulebook::of(level, state);
        let mut cells = vec![Vec::new(); level.size.area() as usize];
        for &Thing { at, kind, facing } in &state.things {
            cells[level.size.index(at)].push(Item::new(kind, facing));
        }
        if rules.has_blanks() {
            cells
                .iter_mut()
                .filter(|cell| cell.is_empty())
                .for_each(|cell| cell.push(Item::new(BLANK, Direction::East)));
        }
        Self { level, cells, rules, remains: Vec::new(), events, trace, is_banned: false }
    }

    fn play(mut self, state: &State, mv: Move) -> State {
        if let Some(way) = mv.direction() {
            if self.level.order == Order::WinFirst && self.meet_ahead(way) {
                return State { status: Status::Won, ..state.clone() };
            }
            self.move_you(way);
        }
        self.turn_things();
        self.move_movers();
        self.shift();
        self.read_rules();
        if self.transform() {
            self.read_rules();
        }
        self.teleport();
        self.level.size.cells().for_each(|at| self.destroy_in(at));
        self.leave_remains();
        self.read_rules();
        let status = if self.is_banned { Status::Lost } else { self.status() };
        let tiles_turn = self.level.has_word(Word::Noun(Noun::TEXT));
        let kept = |thing: Thing| match thing.kind {
            BLANK => None,
            Kind::Word(_) if !tiles_turn => Some(Thing { facing: Direction::East, ..thing }),
            _ => Some(thing),
        };
        State::new(self.things().filter_map(kept).collect(), status)
    }

    /// Step 1. Returns whether the game is won.
    fn meet_ahead(&mut self, way: Direction) -> bool {
        let met = |property: Property| {
            let mut players = Vec::new();
            for you in self.things().filter(|thing| self.rules.gives(thing.kind, Property::You)) {
                let others = self.touching(you.at.step(way), you.kind).filter(|item| !self.is(item, Property::You));
                players.extend(others.filter(|item| self.is(item, property)).map(|_| you));
            }
            players
        };
        let (wins, kills) = (met(Property::Win), met(Property::Kill));
        if let Some(you) = wins.first() {
            self.win(you.at.step(way));
            return true;
        }
        for you in kills {
            self.destroy(you.at, KILLED, |_, item| item.kind == you.kind);
        }
        false
    }

    /// Step 2.
    fn move_you(&mut self, way: Direction) {
        for item in self.cells.iter_mut().flatten().filter(|item| self.rules.gives(item.kind, Property::You)) {
            (item.facing, item.noted) = (way, note(way));
        }
        self.advance(way, true);
    }

    /// RIGHT, UP, LEFT and DOWN.
    fn turn_things(&mut self) {
        for item in self.cells.iter_mut().flatten() {
            let given = Property::FACINGS.into_iter().find(|&(property, _)| self.rules.gives(item.kind, property));
            item.facing = given.map_or(item.facing, |(_, way)| way);
        }
    }

    /// Step 3.
    fn move_movers(&mut self) {
        for item in self.cells.iter_mut().flatten() {
            item.noted = if self.rules.gives(item.kind, Property::Move) { note(item.facing) } else { 0 };
        }
        if self.cells.iter().flatten().all(|item| item.noted == 0) {
            return;
        }
        MOVER_ORDER.into_iter().for_each(|way| self.advance(way, false));
        for item in self.cells.iter_mut().flatten() {
            if let Some(blocked) = MOVER_ORDER.into_iter().find(|&way| item.goes(way)) {
                (item.facing, item.noted) = (blocked.opposite(), note(blocked.opposite()));
            }
        }
        MOVER_ORDER.into_iter().for_each(|way| self.advance(way, false));
    }

    /// SHIFT.
    fn shift(&mut self) {
        if !self.cells.iter().flatten().any(|item| self.is(item, Property::Shift)) {
            return;
        }
        for cell in &mut self.cells {
            for index in 0..cell.len() {
                let kind = cell[index].kind;
                let others =
                    cell.iter().enumerate().filter(|&(other, _)| other != index && kind != BLANK).map(|it| it.1);
                let belts =
                    others.filter(|it| self.rules.gives(it.kind, Property::Shift) && self.rules.touch(it.kind, kind));
                cell[index].noted = belts.fold(0, |all, belt| all | note(belt.facing));
            }
        }
        for way in MOVER_ORDER {
            self.cells.iter_mut().flatten().filter(|item| item.goes(way)).for_each(|item| item.facing = way);
            self.advance(way, true);
        }
    }

    fn read_rules(&mut self) {
        let fresh = Rulebook::read(self.level, self.things());
        let (before, after) = (std::mem::replace(&mut self.rules, fresh).sentences(), self.rules.sentences());
        let changes = [("rule-broken", "broken", &before, &after), ("rule-made", "made", &after, &before)];
        for (kind, verb, with, without) in changes {
            for &rule in with.iter().filter(|rule| without.binary_search(rule).is_err()) {
                self.events.emit(|| Event::new(kind, format!("{} is {verb}.", self.level.rule_text(rule))).milestone());
            }
        }
        if let Some(trace) = &mut self.trace {
            trace.push(self.rules.facts());
        }
        self.is_banned |= !self.level.limits.is_empty() && !self.level.limits.allow(&self.rules.facts());
    }

    /// Step 4. Returns whether anything changed.
    fn transform(&mut self) -> bool {
        let (level, mut has_changed) = (self.level, false);
        for (index, cell) in self.cells.iter_mut().enumerate() {
            if cell.iter().all(|item| self.rules.changes(item.kind).is_none()) {
                continue;
            }
            has_changed = true;
            for item in std::mem::take(cell) {
                let Some(into) = self.rules.changes(item.kind) else {
                    cell.push(item);
                    continue;
                };
                cell.extend(into.iter().map(|&kind| Item { kind, ..item }));
                self.events.emit(|| {
                    let names: Vec<String> = into.iter().map(|&kind| name(level, kind)).collect();
                    let outcome = if names.is_empty() { "nothing".to_owned() } else { names.join(" and ") };
                    let text = format!("The {} becomes {outcome}.", name(level, item.kind));
                    Event::new("transformed", text).at(level.size.pos(index))
                });
            }
        }
        has_changed
    }

    /// TELE.
    fn teleport(&mut self) {
        let level = self.level;
        let pads = self.things().filter(|thing| self.rules.gives(thing.kind, Property::Tele));
        let mut pads: Vec<_> = pads.map(|pad| (level.noun_name(pad.kind.noun()), pad.at, pad.kind)).collect();
        pads.sort_unstable();
        pads.dedup_by_key(|&mut (noun, at, _)| (noun, at));
        let mut sent = Vec::new();
        for ring in pads.chunk_by(|a, b| a.0 == b.0).filter(|ring| ring.len() > 1) {
            for (&(_, from, pad), &(_, to, _)) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let goes = |item: &mut Item| {
                    item.kind != BLANK
                        && !self.rules.gives(item.kind, Property::Tele)
                        && self.rules.touch(item.kind, pad)
                };
                sent.extend(self.cells[level.size.index(from)].extract_if(.., goes).map(|item| (to, item)));
            }
        }
        for (to, item) in sent {
            self.cells[level.size.index(to)].push(item);
            let text = || format!("The {} is teleported.", name(level, item.kind));
            self.events.emit(|| Event::new("teleported", text()).at(to));
        }
    }

    /// The rest of step 5, in one cell.
    fn destroy_in(&mut self, at: Pos) {
        for floats in [false, true].into_iter().take(if self.cell(at).is_empty() { 0 } else { 2 }) {
            let meets = |rules: &Rulebook, item: &Item| rules.gives(item.kind, Property::Float) == floats;
            let holds =
                |turn: &Self, property| turn.cell(at).iter().any(|it| meets(&turn.rules, it) && turn.is(it, property));
            let is_crowded =
                |turn: &Self| turn.cell(at).iter().filter(|it| meets(&turn.rules, it) && it.kind != BLANK).count() > 1;
            let each =
                |property| move |rules: &Rulebook, item: &Item| meets(rules, item) && rules.gives(item.kind, property);
            if holds(self, Property::Sink) && is_crowded(self) {
                self.destroy(at, SUNK, |rules, item| meets(rules, item) && item.kind != BLANK);
            }
            if is_crowded(self) {
                self.destroy(at, SHATTERED, each(Property::Weak));
            }
            if holds(self, Property::Hot) {
                self.destroy(at, MELTED, each(Property::Melt));
            }
            if holds(self, Property::Kill) {
                self.destroy(at, KILLED, each(Property::You));
            }
            if holds(self, Property::Open) && holds(self, Property::Shut) {
                self.destroy(at, UNLOCKED, each(Property::Open));
                self.destroy(at, UNLOCKED, each(Property::Shut));
            }
        }
    }

    /// HAS.
    fn leave_remains(&mut self) {
        let level = self.level;
        for (at, source, item) in std::mem::take(&mut self.remains) {
            self.cells[level.size.index(at)].push(item);
            let text = || format!("The {} leaves the {}.", name(level, source), name(level, item.kind));
            self.events.emit(|| Event::new("left", text()).at(at));
        }
    }

    /// Step 6.
    fn status(&mut self) -> Status {
        let wins = |thing: &Thing| {
            self.rules.gives(thing.kind, Property::Win)
                && self.touching(thing.at, thing.kind).any(|item| self.is(item, Property::You))
        };
        let winner = self.things().find(wins);
        if let Some(winner) = winner {
            self.win(winner.at);
            return Status::Won;
        }
        let acts = |item: &Item| {
            Property::ACTIVE.into_iter().any(|property| self.is(item, property))
                || self.rules.changes(item.kind).is_some()
        };
        // The blanks of the next turn count, or the move that spells BLANK IS YOU could lose.
        let blanks_will_act = self.rules.gives(BLANK, Property::You)
            && self.cells.iter().any(|cell| cell.iter().all(|item| item.kind == BLANK));
        if blanks_will_act || self.cells.iter().flatten().any(acts) {
            return Status::Playing;
        }
        self.events.emit(|| Event::new("lost", "Nothing is YOU, and nothing can change."));
        Status::Lost
    }

    fn win(&mut self, at: Pos) {
        self.events.emit(|| Event::new("won", "You win.").at(at));
    }

    /// Destroys the chosen things of a cell.
    fn destroy(&mut self, at: Pos, fate: Fate, chosen: impl Fn(&Rulebook, &Item) -> bool) {
        for item in self.take(at, chosen) {
            self.bury(at, item, fate);
        }
    }

    /// Tells of a thing that is off the board for good, and notes what it leaves.
    fn bury(&mut self, at: Pos, item: Item, (kind, verb): Fate) {
        if item.kind != BLANK {
            self.events.emit(|| Event::new(kind, format!("The {} {verb}.", name(self.level, item.kind))).at(at));
            let remains = self.rules.remains(item.kind).into_iter();
            self.remains.extend(remains.map(|kind| (at, item.kind, Item::new(kind, item.facing))));
        }
    }

    fn take(&mut self, at: Pos, chosen: impl Fn(&Rulebook, &Item) -> bool) -> Vec<Item> {
        self.cells[self.level.size.index(at)].extract_if(.., |item| chosen(&self.rules, item)).collect()
    }

    fn is(&self, item: &Item, property: Property) -> bool {
        self.rules.gives(item.kind, property)
    }

    /// The things of a cell that one of this kind would touch there.
    fn touching(&self, at: Pos, kind: Kind) -> impl Iterator<Item = &Item> {
        self.cell(at).iter().filter(move |item| self.rules.touch(item.kind, kind))
    }

    /// Empty outside the board.
    fn cell(&self, at: Pos) -> &[Item] {
        if self.level.size.contains(at) { &self.cells[self.level.size.index(at)] } else { &[] }
    }

    fn things(&self) -> impl Iterator<Item = Thing> {
        let cells = self.level.size.cells().zip(&self.cells);
        cells.flat_map(|(at, cell)| cell.iter().map(move |&Item { kind, facing, .. }| Thing { at, kind, facing }))
    }
}

/// What an event calls a thing.
fn name(level: &Words, kind: Kind) -> String {
    level.token(&Thing { at: Pos::default(), kind, facing: Direction::East }).to_string()
}
