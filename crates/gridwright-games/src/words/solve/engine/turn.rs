//! One turn on bitboards. It must do exactly what the plain engine does, and the tests hold it to that.

use super::bits::{Bits, members};
use super::board::{Board, Herd};
use super::laws::{BLANK, Laws, Lexicon, Nouns, sentences};
use crate::game::Status;
use crate::games::words::level::{Move, Order};
use crate::games::words::rules::ROUND;
use crate::games::words::vocabulary::{Noun, Property};
use crate::grid::Direction;

/// Objects that are alike and have still to advance. They are off the board until they have.
#[derive(Clone)]
struct Party<const N: usize> {
    noun: usize,
    facing: Direction,
    noted: Direction,
    herd: Herd<N>,
}

#[derive(Clone)]
pub(super) struct Engine<const N: usize> {
    pub(super) board: Board<N>,
    pub(super) order: Order,
    /// The rules before the turn. A turn leaves them alone, so that the next can start from the same state.
    pub(super) laws: Laws,
    /// Cells outside which no tile is part of those rules.
    sentences: Bits<N>,
    /// The rules after the turn, if it has had to read them again.
    fresh: Laws,
    pub(super) has_reread: bool,
    has_blanks: bool,
    parties: Vec<Party<N>>,
}

impl<const N: usize> Engine<N> {
    pub(super) fn new(board: Board<N>, order: Order) -> Self {
        let (laws, fresh, parties) = (Laws::NONE, Laws::NONE, Vec::new());
        let mut engine =
            Self { board, order, laws, sentences: Bits::EMPTY, fresh, has_reread: false, has_blanks: false, parties };
        engine.read_laws();
        engine
    }

    /// Makes the board's present rules the ones that turns start from.
    pub(super) fn read_laws(&mut self) {
        let board = &self.board;
        self.laws.read(&board.grid, &board.lexicon, &board.planes, board.tiles);
        self.sentences = sentences(&board.grid, board.planes[Lexicon::IS], board.tiles);
        (self.has_blanks, self.has_reread) = (self.laws.has_blanks(), false);
    }

    /// The rules as last read.
    #[inline]
    pub(super) fn now(&self) -> &Laws {
        if self.has_reread { &self.fresh } else { &self.laws }
    }

    /// Whether `wait` would change nothing, on a board that a turn has left.
    #[inline]
    pub(super) fn is_still(&self) -> bool {
        let laws = self.now();
        !self.board.holding(laws.of(Property::Move) | laws.changing).any() && !laws.has_blanks()
    }

    pub(super) fn play(&mut self, mv: Move) -> Status {
        self.begin();
        if let Some(way) = mv.direction() {
            if self.order == Order::WinFirst && self.meet_ahead(way) {
                return Status::Won;
            }
            self.move_you(way);
        }
        if self.laws.of(Property::Move) & self.board.present != 0 {
            self.move_movers();
        }
        self.finish()
    }

    /// A turn on a still board whose only YOU, of noun `you`, has walked from `home` to `from` and now goes `way`.
    /// Gives `None` if that does nothing, or nothing but lose.
    pub(super) fn play_alone(&mut self, you: Nouns, home: usize, from: usize, way: Direction) -> Option<Status> {
        self.begin();
        let ahead = self.board.grid.beside(from, way);
        if self.order == Order::WinFirst {
            if self.board.holds(self.laws.of(Property::Win) & !you, ahead) {
                return Some(Status::Won);
            } else if self.board.holds(self.laws.of(Property::Kill) & !you, ahead) {
                return None;
            }
        }
        let (pushed, stopping) = (self.laws.of(Property::Push) & !you, self.stopping() & !you);
        let end = self.chain_end(from, way, pushed, stopping)?;
        self.shove(from, end, way, pushed);
        self.board.carry(you, home, ahead, way);
        Some(self.finish())
    }

    #[inline]
    fn begin(&mut self) {
        (self.has_reread, self.board.stirred) = (false, Bits::EMPTY);
        if self.has_blanks {
            let blanks = Herd { once: self.empty_cells(), twice: Bits::EMPTY };
            self.board.put(Noun::BLANK.0.into(), Direction::East, blanks);
        }
    }

    fn empty_cells(&self) -> Bits<N> {
        self.board.grid.all - self.board.tiles - self.board.holding(!BLANK)
    }

    /// Gives whether the game is won.
    fn meet_ahead(&mut self, way: Direction) -> bool {
        let (board, you) = (&mut self.board, self.laws.of(Property::You));
        let ahead = board.grid.shift(board.holding(you), way);
        if ahead.meets(&board.holding(self.laws.of(Property::Win) & !you)) {
            return true;
        }
        let killers = ahead & board.holding(self.laws.of(Property::Kill) & !you);
        if killers.any() {
            board.erase(you, board.grid.shift(killers, way.opposite()));
        }
        false
    }

    fn move_you(&mut self, way: Direction) {
        let you = self.laws.of(Property::You) & self.board.present;
        if you & self.obstacles() == 0 {
            let going = self.clear_the_way(self.board.holding(you), way);
            for noun in members(you) {
                let mut herd = self.board.take_all(noun);
                let sent = herd.send(going, way, &self.board.grid);
                herd.add(sent);
                self.board.put(noun, way, herd);
            }
        } else {
            for noun in members(you) {
                self.parties.push(Party { noun, facing: way, noted: way, herd: self.board.take_all(noun) });
            }
            self.advance_one_by_one(way);
            self.disband();
        }
    }

    fn move_movers(&mut self) {
        let movers = self.laws.of(Property::Move) & self.board.present;
        self.enlist(movers);
        for is_first in [true, false] {
            if self.parties.is_empty() {
                return;
            }
            for way in ROUND {
                if movers & self.obstacles() == 0 { self.advance_together(way) } else { self.advance_one_by_one(way) }
            }
            self.parties.retain(|party| party.herd.once.any());
            for party in self.parties.iter_mut().filter(|_| is_first) {
                party.noted = party.noted.opposite();
                party.facing = party.noted;
            }
        }
        self.disband();
    }

    /// Takes the objects of these nouns off the board, each noted for the way it faces.
    fn enlist(&mut self, nouns: Nouns) {
        for noun in members(nouns) {
            for (quarter, facing) in Direction::CARDINAL.into_iter().enumerate() {
                if let Some(herd) = self.board.take(noun, quarter) {
                    self.parties.push(Party { noun, facing, noted: facing, herd });
                }
            }
        }
    }

    fn disband(&mut self) {
        self.parties.drain(..).for_each(|party| self.board.put(party.noun, party.facing, party.herd));
    }

    #[inline]
    fn obstacles(&self) -> Nouns {
        self.laws.of(Property::Push) | self.laws.of(Property::Stop)
    }

    #[inline]
    fn stopping(&self) -> Nouns {
        self.laws.of(Property::Stop) & !self.laws.of(Property::Push)
    }

    fn noted_for(&self, way: Direction) -> Bits<N> {
        self.parties.iter().filter(|party| party.noted == way).fold(Bits::EMPTY, |all, party| all | party.herd.once)
    }

    /// Puts those noted for `way` in these cells back on the board, a step further on.
    fn arrive(&mut self, cells: Bits<N>, way: Direction) {
        for party in self.parties.iter_mut().filter(|party| party.noted == way) {
            let sent = party.herd.send(cells, way, &self.board.grid);
            self.board.put(party.noun, way, sent);
        }
    }

    /// For walkers that are neither PUSH nor STOP, and so cannot hinder each other.
    fn advance_together(&mut self, way: Direction) {
        let origins = self.noted_for(way);
        if origins.any() {
            let going = self.clear_the_way(origins, way);
            self.arrive(going, way);
        }
    }

    /// Makes the pushes of walkers that are neither PUSH nor STOP, and gives those of their cells that are not blocked.
    #[inline]
    fn clear_the_way(&mut self, origins: Bits<N>, way: Direction) -> Bits<N> {
        let (board, pushed, stopping) = (&self.board, self.laws.of(Property::Push), self.stopping());
        let mut ahead = board.grid.shift(origins, way) - board.holding(stopping);
        let mut laden = ahead & (board.tiles | board.holding(pushed));
        while let Some(cell) = laden.pop_front(way) {
            let origin = self.board.grid.beside(cell, way.opposite());
            match self.chain_end(origin, way, pushed, stopping) {
                Some(end) => self.shove(origin, end, way, pushed),
                None => _ = ahead.remove(cell),
            }
        }
        self.board.grid.shift(ahead, way.opposite())
    }

    /// For walkers that may block or push each other.
    #[inline(never)]
    fn advance_one_by_one(&mut self, way: Direction) {
        let (mut origins, pushed, stopping) = (self.noted_for(way), self.laws.of(Property::Push), self.stopping());
        while let Some(origin) = origins.pop_front(way) {
            if let Some(end) = self.chain_end(origin, way, pushed, stopping) {
                self.shove(origin, end, way, pushed);
                self.arrive(Bits::only(origin), way);
            }
        }
    }

    #[inline]
    fn holds(&self, nouns: Nouns, cell: usize) -> bool {
        self.board.holds(nouns, cell)
            || self.parties.iter().any(|party| nouns >> party.noun & 1 != 0 && party.herd.once.has(cell))
    }

    /// The cell that ends the chain ahead of `origin`, unless the chain is blocked.
    #[inline]
    fn chain_end(&self, origin: usize, way: Direction, pushed: Nouns, stopping: Nouns) -> Option<usize> {
        let mut cell = origin;
        loop {
            cell = self.board.grid.next(cell, way).filter(|&cell| !self.holds(stopping, cell))?;
            if !self.board.tiles.has(cell) && !self.holds(pushed, cell) {
                return Some(cell);
            }
        }
    }

    /// Moves the PUSH things between `origin` and `end` a step on.
    #[inline]
    fn shove(&mut self, origin: usize, end: usize, way: Direction, pushed: Nouns) {
        let mut to = end;
        loop {
            let from = self.board.grid.beside(to, way.opposite());
            if from == origin {
                return;
            }
            self.board.carry_tiles(from, to);
            self.board.carry(pushed, from, to, way);
            if !self.parties.is_empty() {
                self.shove_parties(from, way, pushed);
            }
            to = from;
        }
    }

    /// A pushed walker turns, but keeps the way that was noted for it.
    #[inline(never)]
    fn shove_parties(&mut self, from: usize, facing: Direction, pushed: Nouns) {
        for index in 0..self.parties.len() {
            let Party { noun, noted, ref mut herd, .. } = self.parties[index];
            if pushed >> noun & 1 != 0 && herd.once.has(from) {
                let herd = herd.send(Bits::only(from), facing, &self.board.grid);
                match self
                    .parties
                    .iter_mut()
                    .find(|party| (party.noun, party.facing, party.noted) == (noun, facing, noted))
                {
                    Some(party) => party.herd.add(herd),
                    None => self.parties.push(Party { noun, facing, noted, herd }),
                }
            }
        }
    }

    /// Steps 4 to 6.
    fn finish(&mut self) -> Status {
        let board = &self.board;
        if board.stirred.any()
            && (board.stirred.meets(&self.sentences)
                || board.stirred.meets(&sentences(&board.grid, board.planes[Lexicon::IS], board.tiles)))
        {
            self.reread();
        }
        if self.now().changing & self.board.present != 0 {
            self.transform();
        }
        let status = self.destroy_and_judge();
        if self.has_blanks {
            self.board.take_all(Noun::BLANK.0.into());
        }
        // On a still board the next move turns every YOU before its facing can matter.
        let turning = self.now().of(Property::You) & self.board.oriented;
        if turning != 0 && self.is_still() {
            self.forget_facing(turning);
        }
        status
    }

    pub(super) fn forget_facing(&mut self, nouns: Nouns) {
        for noun in members(nouns) {
            let herd = self.board.take_all(noun);
            self.board.put(noun, Direction::East, herd);
        }
    }

    fn reread(&mut self) {
        self.fresh.read(&self.board.grid, &self.board.lexicon, &self.board.planes, self.board.tiles);
        self.has_reread = true;
    }

    #[inline(never)]
    fn transform(&mut self) {
        self.enlist(self.now().changing & self.board.present);
        while let Some(party) = self.parties.pop() {
            members(self.now().names(party.noun) & !BLANK)
                .for_each(|noun| self.board.put(noun, party.facing, party.herd));
        }
    }

    #[inline]
    fn destroy_and_judge(&mut self) -> Status {
        let sinking = self.now().of(Property::Sink) & self.board.present;
        let mut has_sunk_tiles = false;
        if sinking != 0 {
            let sinkers = self.board.census(sinking);
            let cells = sinkers.twice | (sinkers.once & (self.board.tiles | self.board.holding(!sinking & !BLANK)));
            if cells.any() {
                self.board.erase(self.board.present & !BLANK, cells);
                has_sunk_tiles = self.board.erase_tiles(cells);
            }
        }
        for (destroyer, victim) in [(Property::Hot, Property::Melt), (Property::Kill, Property::You)] {
            let (destroyers, victims) = (self.now().of(destroyer), self.now().of(victim));
            if destroyers != 0 {
                let cells = self.board.holding(destroyers) & self.board.holding(victims);
                if cells.any() {
                    self.board.erase(victims, cells);
                }
            }
        }
        if has_sunk_tiles {
            self.reread();
        }
        let (board, laws) = (&self.board, self.now());
        let you = board.holding(laws.of(Property::You));
        if you.meets(&board.holding(laws.of(Property::Win))) {
            Status::Won
        } else if you.any()
            || board.holding(laws.of(Property::Move) | laws.changing).any()
            || (laws.of(Property::You) & BLANK != 0 && self.empty_cells().any())
        {
            Status::Playing
        } else {
            Status::Lost
        }
    }
}
