//! One turn, step by step as the manual gives it.
//!
//! This engine is for reading and for trusting: every solution is replayed through it, and the solver's engine is
//! tested against it. Nothing here is shaped for speed.

use std::cmp::Reverse;

use super::level::{Kind, Move, Order, State, Thing, Words};
use super::rulebook::Rulebook;
use super::vocabulary::{Noun, Property};
use gridwright_core::game::{Event, Events, Status};
use gridwright_core::grid::{Direction, Pos};

const BLANK: Kind = Kind::Object(Noun::BLANK);
/// The order in which MOVE objects go.
pub(super) const MOVER_ORDER: [Direction; 4] = [Direction::East, Direction::North, Direction::West, Direction::South];

/// A thing during a turn.
#[derive(Clone, Copy)]
struct Item {
    kind: Kind,
    facing: Direction,
    /// The direction in which it has yet to advance. It stays set on one that is blocked.
    noted: Option<Direction>,
}

struct Turn<'a, E> {
    level: &'a Words,
    cells: Vec<Vec<Item>>,
    rules: Rulebook,
    events: &'a mut E,
}

pub(super) fn play(level: &Words, state: &State, mv: Move, events: &mut impl Events) -> State {
    let mut turn = Turn::begin(level, state, events);
    if let Some(way) = mv.direction() {
        if level.order == Order::WinFirst && turn.meet_ahead(way) {
            return State { status: Status::Won, ..state.clone() };
        }
        turn.move_you(way);
    }
    turn.move_movers();
    turn.read_rules();
    turn.transform();
    // No word has moved since the last reading, so it still holds.
    turn.destroy();
    turn.read_rules();
    let status = turn.status();
    State::new(turn.things().filter(|thing| thing.kind != BLANK).collect(), status)
}

impl<'a, E: Events> Turn<'a, E> {
    fn begin(level: &'a Words, state: &State, events: &'a mut E) -> Self {
        let rules = Rulebook::read(state.things.iter().copied());
        let mut cells = vec![Vec::new(); level.size.area() as usize];
        for &Thing { at, kind, facing } in &state.things {
            cells[level.size.index(at)].push(Item { kind, facing, noted: None });
        }
        for cell in cells.iter_mut().filter(|cell| cell.is_empty() && rules.has_blanks()) {
            cell.push(Item { kind: BLANK, facing: Direction::East, noted: None });
        }
        Self { level, cells, rules, events }
    }

    /// Step 1. Returns whether the game is won.
    fn meet_ahead(&mut self, way: Direction) -> bool {
        let facing = |property: Property| -> Vec<Pos> {
            let meets = |item: &Item| self.is(item, property) && !self.is(item, Property::You);
            let you = self.level.size.cells().filter(|&at| self.holds(at, Property::You));
            you.filter(|at| self.cell(at.step(way)).iter().any(meets)).collect()
        };
        let (winners, killed) = (facing(Property::Win), facing(Property::Kill));
        if let Some(at) = winners.first() {
            self.events.emit(|| Event::new("won", "You win.").at(at.step(way)));
            return true;
        }
        for at in killed {
            self.remove(at, ("killed", "is killed"), |rules, kind| rules.gives(kind, Property::You));
        }
        false
    }

    /// Step 2.
    fn move_you(&mut self, way: Direction) {
        for item in self.cells.iter_mut().flatten().filter(|item| self.rules.gives(item.kind, Property::You)) {
            (item.facing, item.noted) = (way, Some(way));
        }
        self.advance(way);
    }

    /// Step 3.
    fn move_movers(&mut self) {
        for item in self.cells.iter_mut().flatten() {
            item.noted = self.rules.gives(item.kind, Property::Move).then_some(item.facing);
        }
        MOVER_ORDER.into_iter().for_each(|way| self.advance(way));
        for item in self.cells.iter_mut().flatten() {
            item.noted = item.noted.map(Direction::opposite);
            item.facing = item.noted.unwrap_or(item.facing);
        }
        MOVER_ORDER.into_iter().for_each(|way| self.advance(way));
    }

    /// Advances the things that are noted for `way`.
    fn advance(&mut self, way: Direction) {
        let size = self.level.size;
        let goes = |item: &Item| item.noted == Some(way);
        let mut origins: Vec<Pos> = size.cells().filter(|&at| self.cell(at).iter().any(goes)).collect();
        let (dx, dy) = way.offset();
        origins.sort_by_key(|at| Reverse(at.x * dx + at.y * dy));
        for origin in origins {
            let Some(chain) = self.chain(origin, way) else { continue };
            for &at in chain.iter().rev() {
                let is_pushed = |item: &mut Item| self.rules.gives(item.kind, Property::Push);
                let pushed: Vec<Item> = self.cells[size.index(at)].extract_if(.., is_pushed).collect();
                self.cells[size.index(at.step(way))]
                    .extend(pushed.into_iter().map(|item| Item { facing: way, ..item }));
            }
            let going: Vec<Item> = self.cells[size.index(origin)].extract_if(.., |item| goes(item)).collect();
            let arrived = going.into_iter().map(|item| Item { facing: way, noted: None, ..item });
            self.cells[size.index(origin.step(way))].extend(arrived);
        }
    }

    /// The cells whose PUSH things a step from `origin` moves, or `None` if the step is blocked.
    fn chain(&self, origin: Pos, way: Direction) -> Option<Vec<Pos>> {
        let (mut chain, mut at) = (Vec::new(), origin.step(way));
        let stops = |item: &Item| self.is(item, Property::Stop) && !self.is(item, Property::Push);
        while self.level.size.contains(at) && !self.cell(at).iter().any(stops) {
            if !self.holds(at, Property::Push) {
                return Some(chain);
            }
            chain.push(at);
            at = at.step(way);
        }
        None
    }

    fn read_rules(&mut self) {
        let fresh = Rulebook::read(self.things());
        let before = std::mem::replace(&mut self.rules, fresh);
        let changes = [("rule-broken", "broken", &before, &self.rules), ("rule-made", "made", &self.rules, &before)];
        for (kind, verb, with, without) in changes {
            for &rule in with.rules.iter().filter(|rule| without.rules.binary_search(rule).is_err()) {
                self.events.emit(|| Event::new(kind, format!("{} is {verb}.", self.level.rule_text(rule))).milestone());
            }
        }
    }

    /// Step 4.
    fn transform(&mut self) {
        let level = self.level;
        for (index, cell) in self.cells.iter_mut().enumerate() {
            if cell.iter().all(|item| self.rules.changes(item.kind).is_none()) {
                continue;
            }
            for item in std::mem::take(cell) {
                let (Kind::Object(noun), Some(mut into)) = (item.kind, self.rules.changes(item.kind)) else {
                    cell.push(item);
                    continue;
                };
                into.retain(|&other| other != Noun::BLANK);
                cell.extend(into.iter().map(|&other| Item { kind: Kind::Object(other), ..item }));
                self.events.emit(|| {
                    let names: Vec<&str> = into.iter().map(|&other| level.noun_name(other)).collect();
                    let outcome = if names.is_empty() { "nothing".to_owned() } else { names.join(" and ") };
                    let text = format!("The {} becomes {outcome}.", level.noun_name(noun));
                    Event::new("transformed", text).at(level.size.pos(index))
                });
            }
        }
    }

    /// Step 5.
    fn destroy(&mut self) {
        for at in self.level.size.cells() {
            if self.holds(at, Property::Sink) && self.cell(at).iter().filter(|item| item.kind != BLANK).count() > 1 {
                self.remove(at, ("sunk", "sinks"), |_, kind| kind != BLANK);
            }
            if self.holds(at, Property::Hot) {
                self.remove(at, ("melted", "melts"), |rules, kind| rules.gives(kind, Property::Melt));
            }
            if self.holds(at, Property::Kill) {
                self.remove(at, ("killed", "is killed"), |rules, kind| rules.gives(kind, Property::You));
            }
        }
    }

    /// Step 6.
    fn status(&mut self) -> Status {
        let wins = |&at: &Pos| self.holds(at, Property::You) && self.holds(at, Property::Win);
        if let Some(at) = self.level.size.cells().find(wins) {
            self.events.emit(|| Event::new("won", "You win.").at(at));
            return Status::Won;
        }
        let acts = |item: &Item| {
            self.is(item, Property::You) || self.is(item, Property::Move) || self.rules.changes(item.kind).is_some()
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

    /// Destroys the chosen things of a cell. `event` is the event's kind and its verb.
    fn remove(&mut self, at: Pos, event: (&'static str, &str), chosen: impl Fn(&Rulebook, Kind) -> bool) {
        let level = self.level;
        for item in self.cells[level.size.index(at)].extract_if(.., |item| chosen(&self.rules, item.kind)) {
            if item.kind != BLANK {
                let name = || level.token(&Thing { at, kind: item.kind, facing: Direction::East });
                self.events.emit(|| Event::new(event.0, format!("The {} {}.", name(), event.1)).at(at));
            }
        }
    }

    fn is(&self, item: &Item, property: Property) -> bool {
        self.rules.gives(item.kind, property)
    }

    fn holds(&self, at: Pos, property: Property) -> bool {
        self.cell(at).iter().any(|item| self.is(item, property))
    }

    /// Empty outside the board.
    fn cell(&self, at: Pos) -> &[Item] {
        if self.level.size.contains(at) { &self.cells[self.level.size.index(at)] } else { &[] }
    }

    fn things(&self) -> impl Iterator<Item = Thing> {
        self.level.size.cells().zip(&self.cells).flat_map(|(at, cell)| {
            cell.iter().map(move |&Item { kind, facing, .. }| Thing {
                at,
                kind,
                facing: if matches!(kind, Kind::Word(_)) { Direction::East } else { facing },
            })
        })
    }
}
