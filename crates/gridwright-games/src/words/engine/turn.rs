//! One turn on bitboards. It must do exactly what the plain engine in `rules.rs` does, and property tests check that.

use super::bits::{Bits, ones};
use super::board::{Board, Counts};
use super::rule_masks::{BLANK, Lexicon, Nouns, RuleMasks, sentences};
use crate::words::level::{Move, Order};
use crate::words::rules::MOVER_ORDER;
use crate::words::vocabulary::{Noun, Property};
use gridwright_core::game::Status;
use gridwright_core::grid::Direction;

/// Identical objects that have yet to advance in this turn. They are lifted off the board until they do.
#[derive(Clone)]
struct Group<const N: usize> {
    noun: usize,
    facing: Direction,
    /// The direction in which they will advance, even if a push turns them first.
    noted: Direction,
    counts: Counts<N>,
}

#[derive(Clone)]
pub(crate) struct Engine<const N: usize> {
    pub(crate) board: Board<N>,
    order: Order,
    /// The rules before the turn. `play` does not change them, so a search can undo the turn by restoring the board.
    pub(crate) rules: RuleMasks,
    /// A superset of the cells whose tiles are part of those rules.
    sentences: Bits<N>,
    /// The rules after the turn; valid only if `has_reread`.
    new_rules: RuleMasks,
    pub(crate) has_reread: bool,
    has_blanks: bool,
    groups: Vec<Group<N>>,
}

impl<const N: usize> Engine<N> {
    pub(crate) fn new(board: Board<N>, order: Order) -> Self {
        let (rules, new_rules, groups) = (RuleMasks::NONE, RuleMasks::NONE, Vec::new());
        let mut engine = Self {
            board,
            order,
            rules,
            sentences: Bits::EMPTY,
            new_rules,
            has_reread: false,
            has_blanks: false,
            groups,
        };
        engine.read_rules();
        engine
    }

    /// Reads the board's rules as those that turns start from.
    pub(crate) fn read_rules(&mut self) {
        let board = &self.board;
        self.rules.read(&board.grid, &board.lexicon, &board.planes, board.tiles);
        self.sentences = sentences(&board.grid, board.planes[Lexicon::IS], board.tiles);
        (self.has_blanks, self.has_reread) = (self.rules.has_blanks(), false);
    }

    /// The rules as last read.
    #[inline]
    pub(crate) fn current_rules(&self) -> &RuleMasks {
        if self.has_reread { &self.new_rules } else { &self.rules }
    }

    /// Whether `wait` would change nothing. Valid after a turn, which leaves nothing about to win or be destroyed.
    #[inline]
    pub(crate) fn is_static(&self) -> bool {
        let rules = self.current_rules();
        !self.board.cells_of(rules.of(Property::Move) | rules.changing).any() && !rules.has_blanks()
    }

    /// Plays a turn, and makes its result the start of the next.
    pub(crate) fn play_and_commit(&mut self, mv: Move) -> Status {
        let status = self.play(mv);
        if self.has_reread {
            self.read_rules();
        }
        status
    }

    pub(crate) fn play(&mut self, mv: Move) -> Status {
        self.begin();
        if let Some(way) = mv.direction() {
            if self.order == Order::WinFirst && self.meet_ahead(way) {
                return Status::Won;
            }
            self.move_you(way);
        }
        if self.rules.of(Property::Move) & self.board.present != 0 {
            self.move_movers();
        }
        self.finish()
    }

    /// A turn on a static board whose only YOU, of noun `you`, has walked from `home` to `from` and now goes `way`.
    /// Returns `None`, with the board unchanged, if the step is blocked or walks into a KILL.
    pub(crate) fn play_after_walk(&mut self, you: Nouns, home: usize, from: usize, way: Direction) -> Option<Status> {
        self.begin();
        let ahead = self.board.grid.step(from, way);
        if self.order == Order::WinFirst {
            if self.board.is_at(self.rules.of(Property::Win) & !you, ahead) {
                return Some(Status::Won);
            } else if self.board.is_at(self.rules.of(Property::Kill) & !you, ahead) {
                return None;
            }
        }
        let (pushed, stopping) = (self.rules.of(Property::Push) & !you, self.stopping() & !you);
        let end = self.chain_end(from, way, pushed, stopping)?;
        self.push_chain(from, end, way, pushed);
        self.board.move_objects(you, home, ahead, way);
        Some(self.finish())
    }

    #[inline]
    fn begin(&mut self) {
        (self.has_reread, self.board.tile_moves) = (false, Bits::EMPTY);
        if self.has_blanks {
            let blanks = Counts { once: self.empty_cells(), twice: Bits::EMPTY };
            self.board.put(Noun::BLANK.0.into(), Direction::East, blanks);
        }
    }

    fn empty_cells(&self) -> Bits<N> {
        self.board.grid.all - self.board.tiles - self.board.cells_of(!BLANK)
    }

    /// Step 1 of a turn. Returns whether the game is won.
    fn meet_ahead(&mut self, way: Direction) -> bool {
        let (board, you) = (&mut self.board, self.rules.of(Property::You));
        let ahead = board.grid.shift(board.cells_of(you), way);
        if ahead.intersects(&board.cells_of(self.rules.of(Property::Win) & !you)) {
            return true;
        }
        let killers = ahead & board.cells_of(self.rules.of(Property::Kill) & !you);
        if killers.any() {
            board.erase(you, board.grid.shift(killers, way.opposite()));
        }
        false
    }

    /// Step 2.
    fn move_you(&mut self, way: Direction) {
        let you = self.rules.of(Property::You) & self.board.present;
        if you & self.obstacles() == 0 {
            let going = self.push_ahead(self.board.cells_of(you), way);
            for noun in ones(you) {
                let mut counts = self.board.take_all(noun);
                let sent = counts.take_shifted(going, way, &self.board.grid);
                counts.add(sent);
                self.board.put(noun, way, counts);
            }
        } else {
            for noun in ones(you) {
                self.groups.push(Group { noun, facing: way, noted: way, counts: self.board.take_all(noun) });
            }
            self.advance_one_by_one(way);
            self.drop_groups();
        }
    }

    /// Step 3.
    fn move_movers(&mut self) {
        let movers = self.rules.of(Property::Move) & self.board.present;
        self.lift_groups(movers);
        for is_first in [true, false] {
            if self.groups.is_empty() {
                return;
            }
            for way in MOVER_ORDER {
                if movers & self.obstacles() == 0 { self.advance_together(way) } else { self.advance_one_by_one(way) }
            }
            self.groups.retain(|group| group.counts.once.any());
            for group in self.groups.iter_mut().filter(|_| is_first) {
                group.noted = group.noted.opposite();
                group.facing = group.noted;
            }
        }
        self.drop_groups();
    }

    /// Takes the objects of these nouns off the board, each noted for the way it faces.
    fn lift_groups(&mut self, nouns: Nouns) {
        for noun in ones(nouns) {
            for (index, facing) in Direction::CARDINAL.into_iter().enumerate() {
                if let Some(counts) = self.board.take(noun, index) {
                    self.groups.push(Group { noun, facing, noted: facing, counts });
                }
            }
        }
    }

    fn drop_groups(&mut self) {
        self.groups.drain(..).for_each(|group| self.board.put(group.noun, group.facing, group.counts));
    }

    #[inline]
    fn obstacles(&self) -> Nouns {
        self.rules.of(Property::Push) | self.rules.of(Property::Stop)
    }

    #[inline]
    fn stopping(&self) -> Nouns {
        self.rules.of(Property::Stop) & !self.rules.of(Property::Push)
    }

    fn noted_for(&self, way: Direction) -> Bits<N> {
        self.groups.iter().filter(|group| group.noted == way).fold(Bits::EMPTY, |all, group| all | group.counts.once)
    }

    /// Puts the lifted objects in `cells` that are noted for `way` back on the board, one step on.
    fn arrive(&mut self, cells: Bits<N>, way: Direction) {
        for group in self.groups.iter_mut().filter(|group| group.noted == way) {
            let sent = group.counts.take_shifted(cells, way, &self.board.grid);
            self.board.put(group.noun, way, sent);
        }
    }

    /// The fast case: the advancing objects are neither PUSH nor STOP, so they cannot block each other.
    fn advance_together(&mut self, way: Direction) {
        let origins = self.noted_for(way);
        if origins.any() {
            let going = self.push_ahead(origins, way);
            self.arrive(going, way);
        }
    }

    /// Makes the pushes of objects at `origins` that are neither PUSH nor STOP. Returns the origins that are not blocked.
    #[inline]
    fn push_ahead(&mut self, origins: Bits<N>, way: Direction) -> Bits<N> {
        let (board, pushed, stopping) = (&self.board, self.rules.of(Property::Push), self.stopping());
        let mut ahead = board.grid.shift(origins, way) - board.cells_of(stopping);
        let mut occupied = ahead & (board.tiles | board.cells_of(pushed));
        while let Some(cell) = occupied.pop_front(way) {
            let origin = self.board.grid.step(cell, way.opposite());
            match self.chain_end(origin, way, pushed, stopping) {
                Some(end) => self.push_chain(origin, end, way, pushed),
                None => _ = ahead.remove(cell),
            }
        }
        self.board.grid.shift(ahead, way.opposite())
    }

    /// The general case: the advancing objects may block or push each other.
    #[inline(never)]
    fn advance_one_by_one(&mut self, way: Direction) {
        let (mut origins, pushed, stopping) = (self.noted_for(way), self.rules.of(Property::Push), self.stopping());
        while let Some(origin) = origins.pop_front(way) {
            if let Some(end) = self.chain_end(origin, way, pushed, stopping) {
                self.push_chain(origin, end, way, pushed);
                self.arrive(Bits::single(origin), way);
            }
        }
    }

    #[inline]
    fn is_at(&self, nouns: Nouns, cell: usize) -> bool {
        self.board.is_at(nouns, cell)
            || self.groups.iter().any(|group| nouns >> group.noun & 1 != 0 && group.counts.once.has(cell))
    }

    /// The cell that ends the chain ahead of `origin`, unless the chain is blocked.
    #[inline]
    fn chain_end(&self, origin: usize, way: Direction, pushed: Nouns, stopping: Nouns) -> Option<usize> {
        let mut cell = origin;
        loop {
            cell = self.board.grid.next(cell, way).filter(|&cell| !self.is_at(stopping, cell))?;
            if !self.board.tiles.has(cell) && !self.is_at(pushed, cell) {
                return Some(cell);
            }
        }
    }

    /// Moves the PUSH things between `origin` and `end` a step on.
    #[inline]
    fn push_chain(&mut self, origin: usize, end: usize, way: Direction, pushed: Nouns) {
        let mut to = end;
        loop {
            let from = self.board.grid.step(to, way.opposite());
            if from == origin {
                return;
            }
            self.board.move_tiles(from, to);
            self.board.move_objects(pushed, from, to, way);
            if !self.groups.is_empty() {
                self.push_groups(from, way, pushed);
            }
            to = from;
        }
    }

    /// A lifted object that is pushed turns, but keeps its noted direction.
    #[inline(never)]
    fn push_groups(&mut self, from: usize, facing: Direction, pushed: Nouns) {
        for index in 0..self.groups.len() {
            let Group { noun, noted, ref mut counts, .. } = self.groups[index];
            if pushed >> noun & 1 != 0 && counts.once.has(from) {
                let counts = counts.take_shifted(Bits::single(from), facing, &self.board.grid);
                let is_alike = |group: &&mut Group<N>| (group.noun, group.facing, group.noted) == (noun, facing, noted);
                match self.groups.iter_mut().find(is_alike) {
                    Some(group) => group.counts.add(counts),
                    None => self.groups.push(Group { noun, facing, noted, counts }),
                }
            }
        }
    }

    /// Steps 4 to 6.
    fn finish(&mut self) -> Status {
        let board = &self.board;
        if board.tile_moves.any()
            && (board.tile_moves.intersects(&self.sentences)
                || board.tile_moves.intersects(&sentences(&board.grid, board.planes[Lexicon::IS], board.tiles)))
        {
            self.reread();
        }
        if self.current_rules().changing & self.board.present != 0 {
            self.transform();
        }
        let status = self.destroy_and_get_status();
        if self.has_blanks {
            self.board.take_all(Noun::BLANK.0.into());
        }
        // On a static board the next move turns every YOU before its facing can matter.
        let turning = self.current_rules().of(Property::You) & self.board.oriented;
        if turning != 0 && self.is_static() {
            self.forget_facing(turning);
        }
        status
    }

    /// Turns these objects east, so that states that differ only in their facing are equal.
    pub(crate) fn forget_facing(&mut self, nouns: Nouns) {
        for noun in ones(nouns) {
            let counts = self.board.take_all(noun);
            self.board.put(noun, Direction::East, counts);
        }
    }

    fn reread(&mut self) {
        self.new_rules.read(&self.board.grid, &self.board.lexicon, &self.board.planes, self.board.tiles);
        self.has_reread = true;
    }

    #[inline(never)]
    fn transform(&mut self) {
        self.lift_groups(self.current_rules().changing & self.board.present);
        while let Some(group) = self.groups.pop() {
            let targets = self.current_rules().targets(group.noun) & !BLANK;
            ones(targets).for_each(|noun| self.board.put(noun, group.facing, group.counts));
        }
    }

    #[inline]
    fn destroy_and_get_status(&mut self) -> Status {
        let sinking = self.current_rules().of(Property::Sink) & self.board.present;
        let mut has_sunk_tiles = false;
        if sinking != 0 {
            let sinkers = self.board.count(sinking);
            let cells = sinkers.twice | (sinkers.once & (self.board.tiles | self.board.cells_of(!sinking & !BLANK)));
            if cells.any() {
                self.board.erase(self.board.present & !BLANK, cells);
                has_sunk_tiles = self.board.erase_tiles(cells);
            }
        }
        for (destroyer, victim) in [(Property::Hot, Property::Melt), (Property::Kill, Property::You)] {
            let (destroyers, victims) = (self.current_rules().of(destroyer), self.current_rules().of(victim));
            if destroyers != 0 {
                let cells = self.board.cells_of(destroyers) & self.board.cells_of(victims);
                if cells.any() {
                    self.board.erase(victims, cells);
                }
            }
        }
        if has_sunk_tiles {
            self.reread();
        }
        let (board, rules) = (&self.board, self.current_rules());
        let you = board.cells_of(rules.of(Property::You));
        if you.intersects(&board.cells_of(rules.of(Property::Win))) {
            Status::Won
        } else if you.any()
            || board.cells_of(rules.of(Property::Move) | rules.changing).any()
            || (rules.of(Property::You) & BLANK != 0 && self.empty_cells().any())
        {
            Status::Playing
        } else {
            Status::Lost
        }
    }
}
