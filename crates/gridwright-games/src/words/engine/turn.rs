//! One turn on bitboards. It must do exactly what the plain engine in `rules` does, and property tests check that.

use std::sync::Arc;

use super::bans::Bans;
use super::bits::{Bits, ones};
use super::board::{Board, Counts, Group};
use super::lexicon::{BLANK, Nouns, TEXT};
use super::rule_masks::RuleMasks;
use crate::words::level::{Move, Order};
use crate::words::vocabulary::{Noun, Property};
use gridwright_core::game::Status;
use gridwright_core::grid::Direction;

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
    /// Whether a turn that leaves a static board turns every YOU east, which makes more states equal.
    pub(crate) forgets_facing: bool,
    /// A turn that goes against these is lost.
    pub(super) bans: Option<Arc<Bans>>,
    is_banned: bool,
    /// The things that have yet to advance. They are lifted off the board until they do.
    pub(super) groups: Vec<Group<N>>,
    /// What the destroyed things will leave.
    pub(super) remains: Vec<Group<N>>,
}

impl<const N: usize> Engine<N> {
    pub(crate) fn new(board: Board<N>, order: Order) -> Self {
        let mut engine = Self {
            forgets_facing: board.lexicon.is_basic,
            board,
            order,
            rules: RuleMasks::NONE,
            sentences: Bits::EMPTY,
            new_rules: RuleMasks::NONE,
            has_reread: false,
            has_blanks: false,
            bans: None,
            is_banned: false,
            groups: Vec::new(),
            remains: Vec::new(),
        };
        engine.read_rules();
        engine
    }

    /// Reads the board's rules as those that turns start from.
    pub(crate) fn read_rules(&mut self) {
        self.board.read_rules(&mut self.rules);
        self.adopt_rules();
    }

    fn adopt_rules(&mut self) {
        (self.sentences, self.has_blanks, self.has_reread) = (self.board.sentences(), self.rules.has_blanks(), false);
    }

    /// The rules as last read.
    #[inline]
    pub(crate) fn current_rules(&self) -> &RuleMasks {
        if self.has_reread { &self.new_rules } else { &self.rules }
    }

    /// Whether nothing is MOVE or about to change, and there are no blanks. With basic words, `wait` then changes
    /// nothing after a turn, which leaves nothing about to win or be destroyed.
    #[inline]
    pub(crate) fn is_still(&self) -> bool {
        let rules = self.current_rules();
        !self.board.cells_of(rules.of(Property::Move) | rules.changing).any() && !rules.has_blanks()
    }

    /// Plays a turn, and makes its result the start of the next.
    pub(crate) fn play_and_commit(&mut self, mv: Move) -> Status {
        let status = self.play(mv);
        if self.has_reread {
            std::mem::swap(&mut self.rules, &mut self.new_rules);
            self.adopt_rules();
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
        self.finish()
    }

    /// A turn on a static board whose only YOU, of noun `you`, has walked from `home` to `from` and now goes `way`. It
    /// must have nothing to pull, and leave nothing if it is destroyed. Returns `None`, with the board unchanged, if
    /// the step is blocked or walks into a KILL.
    pub(crate) fn play_after_walk(&mut self, you: Nouns, home: usize, from: usize, way: Direction) -> Option<Status> {
        self.begin();
        let ahead = self.board.grid.step(from, way);
        if self.order == Order::WinFirst {
            let (win, kill) = (self.rules.of(Property::Win), self.rules.of(Property::Kill));
            match self.board.nouns_at((win | kill) & !you & self.rules.touching(you), ahead) {
                0 => {}
                met if met & win != 0 => return Some(Status::Won),
                _ => return None,
            }
        }
        match self.enter(from, you, way, self.rules.obstacles & !you).ok()? {
            0 => self.board.move_things(you, home, ahead, way),
            _ => self.board.erase(you, Bits::single(home)),
        }
        Some(self.finish())
    }

    #[inline]
    fn begin(&mut self) {
        (self.has_reread, self.is_banned, self.board.tile_moves) = (false, false, Bits::EMPTY);
        if self.has_blanks {
            let blanks = Counts { once: self.empty_cells(), twice: Bits::EMPTY };
            self.board.put(Noun::BLANK.0.into(), Direction::East, blanks);
        }
    }

    fn empty_cells(&self) -> Bits<N> {
        self.board.grid.all - self.board.cells_of(!BLANK)
    }

    /// The sets of nouns whose things touch each other: one, or two if anything is FLOAT.
    #[inline(always)]
    pub(super) fn layers(&self) -> impl Iterator<Item = Nouns> + use<N> {
        let floating = self.current_rules().of(Property::Float);
        [!floating, floating].into_iter().take(1 + usize::from(floating != 0))
    }

    /// Step 1. Returns whether the game is won.
    fn meet_ahead(&mut self, way: Direction) -> bool {
        let [you, win, kill] = [Property::You, Property::Win, Property::Kill].map(|property| self.rules.of(property));
        let mut killers = [Bits::EMPTY; 2];
        for (layer, killers) in self.layers().zip(&mut killers) {
            let ahead = self.board.grid.shift(self.board.cells_of(you & layer), way);
            if ahead.intersects(&self.board.cells_of(win & layer & !you)) {
                return true;
            }
            *killers = ahead & self.board.cells_of(kill & layer & !you);
        }
        for (layer, killers) in self.layers().zip(killers).filter(|(_, killers)| killers.any()) {
            self.destroy(you & layer, self.board.grid.shift(killers, way.opposite()));
        }
        false
    }

    /// All that follows step 2.
    fn finish(&mut self) -> Status {
        if self.rules.has_further_properties {
            self.turn_things();
        }
        if self.rules.of(Property::Move) != 0 {
            self.move_movers();
        }
        if self.rules.of(Property::Shift) != 0 {
            self.shift();
        }
        self.reread();
        if self.current_rules().changing != 0 && !self.is_banned {
            self.transform();
            self.reread();
        }
        // The board may lack the planes that a banned rule needs.
        if self.is_banned {
            self.remains.clear();
            return Status::Lost;
        }
        if self.current_rules().of(Property::Tele) != 0 {
            self.teleport();
        }
        self.layers().for_each(|layer| self.collide(layer));
        while let Some(Group { species, facing, counts, .. }) = self.remains.pop() {
            self.board.put(species, facing, counts);
        }
        self.reread();
        let status = self.status();
        if self.has_blanks {
            self.board.take_all(Noun::BLANK.0.into());
        }
        // On a static board the next move turns every YOU before its facing can matter.
        let turning = self.current_rules().of(Property::You) & self.board.oriented;
        if turning != 0 && self.forgets_facing && self.is_still() {
            self.face(turning, Direction::East);
        }
        if self.is_banned { Status::Lost } else { status }
    }

    /// Reads the rules again, if the tiles that have moved since the last reading could have changed them.
    #[inline(always)]
    fn reread(&mut self) {
        if self.board.tile_moves.any() {
            self.reread_moved();
        }
    }

    fn reread_moved(&mut self) {
        let moves = std::mem::replace(&mut self.board.tile_moves, Bits::EMPTY);
        if self.has_reread || moves.intersects(&self.sentences) || moves.intersects(&self.board.sentences()) {
            self.board.read_rules(&mut self.new_rules);
            self.has_reread = true;
            self.is_banned |= self.bans.as_ref().is_some_and(|bans| !bans.allow(&self.new_rules));
        }
    }

    /// Step 6.
    #[inline]
    fn status(&self) -> Status {
        let (board, rules) = (&self.board, self.current_rules());
        let (you, win, mut has_you) = (rules.of(Property::You), rules.of(Property::Win), false);
        for layer in self.layers() {
            let players = board.cells_of(you & layer);
            has_you |= players.any();
            if players.intersects(&board.cells_of(win & layer)) {
                return Status::Won;
            }
        }
        if has_you
            || board.cells_of(rules.of_any(Property::ACTIVE) | rules.changing).any()
            || (you & BLANK != 0 && self.empty_cells().any())
        {
            Status::Playing
        } else {
            Status::Lost
        }
    }

    /// Turns the things of these nouns.
    pub(crate) fn face(&mut self, nouns: Nouns, way: Direction) {
        for noun in ones(nouns & self.board.oriented & self.board.present) {
            if !self.board.all_face(noun, way) {
                let counts = self.board.take_all(noun);
                self.board.put(noun, way, counts);
            }
        }
        if nouns & self.board.oriented & TEXT != 0 {
            self.board.lift(TEXT, self.board.tiles, &mut self.groups);
            self.groups.iter_mut().for_each(|group| group.facing = way);
            self.drop_groups();
        }
    }

    pub(super) fn drop_groups(&mut self) {
        while let Some(group) = self.groups.pop() {
            if group.counts.once.any() {
                self.board.put(group.species, group.facing, group.counts);
            }
        }
    }
}
