//! The states that follow a state.
//!
//! Where one object is YOU and nothing else stirs, walking changes nothing but its cell. There the children are the
//! ends of whole walks, each with the step that pushes, melts or wins, and they cost as many moves as they take.

use super::bits::{Bits, members, quarter, union_of_all};
use super::board::Board;
use super::estimate::Estimator;
use super::key::{KeyWriter, differences, fingerprint};
use super::laws::{BLANK, Nouns};
use super::survey::Survey;
use super::turn::Engine;
use super::{Child, Edge, Graph, Outlook, Work};
use crate::game::Status;
use crate::games::words::level::{Move, State, Words};
use crate::games::words::solve::Rewriting;
use crate::games::words::vocabulary::Property;
use crate::grid::{Direction, Random};

/// The most moves in a game of random moves.
const WANDER: usize = 50;

/// What is needed to bring a child back.
#[derive(Clone)]
struct Delta {
    /// Its part of `Stepper::changes`.
    changes: std::ops::Range<usize>,
    touched: u64,
    tile_print: u128,
}

/// The board as the only YOU sees it.
struct Stroll<const N: usize> {
    you: Nouns,
    home: usize,
    /// The cells that it can enter with no effect.
    quiet: Bits<N>,
    /// The cells where entering may do something other than lose.
    eventful: Bits<N>,
}

#[derive(Clone)]
pub(super) struct Stepper<'a, const N: usize> {
    engine: Engine<N>,
    estimator: Estimator<'a, N>,
    rewriting: Rewriting,
    start: Vec<Bits<N>>,
    /// No turn has tidied the start, so it alone may hold things that are about to win or be destroyed.
    is_start_still: bool,
    /// The loaded state, to which the engine's board goes back after each turn.
    planes: Vec<Bits<N>>,
    tiles: Bits<N>,
    /// Which planes of it may differ from the start, as in `Board::touched`.
    altered: u64,
    is_still: bool,
    print: u128,
    tile_print: u128,
    rules: u64,
    children: Vec<Child>,
    deltas: Vec<Delta>,
    /// Limbs and their new values.
    changes: Vec<(usize, u64)>,
    work: Work,
}

/// The planes that a mask like `Board::touched` stands for, in order.
#[inline(always)]
fn for_planes(mask: u64, count: usize, mut visit: impl FnMut(usize)) {
    let mut base = 0;
    while base < count {
        for bit in members(mask & u64::MAX >> (base + 64).saturating_sub(count)) {
            visit(base + bit);
        }
        base += 64;
    }
}

impl<'a, const N: usize> Stepper<'a, N> {
    pub(super) fn new(level: &Words, state: &State, survey: &'a Survey<N>, rewriting: Rewriting) -> Self {
        let engine = Engine::new(Board::new(survey, state), level.order);
        let mut waited = engine.clone();
        let mut tidied = engine.clone();
        tidied.forget_facing(engine.laws.of(Property::You));
        let is_start_still = waited.play(Move::Wait) == Status::Playing && waited.board.planes == tidied.board.planes;
        Self {
            estimator: Estimator::new(survey, state, level.order),
            rewriting,
            start: engine.board.planes.clone(),
            is_start_still,
            planes: engine.board.planes.clone(),
            tiles: engine.board.tiles,
            altered: 0,
            is_still: false,
            print: 0,
            tile_print: 0,
            rules: engine.laws.digest(engine.board.present),
            children: Vec::new(),
            deltas: Vec::new(),
            changes: Vec::new(),
            work: Work::default(),
            engine,
        }
    }

    fn tile_limbs(&self) -> usize {
        self.engine.board.lexicon.planes() * N
    }

    fn stroll(&self) -> Option<Stroll<N>> {
        let (board, laws) = (&self.engine.board, &self.engine.laws);
        let mut players = members(laws.of(Property::You) & board.present).filter(|&noun| board.objects(noun).any());
        let noun = players.next().filter(|_| self.is_still && players.next().is_none())?;
        let (you, home) = (1 << noun, board.objects(noun).sole()?);
        let if_you_are = |property: Property, nouns: Nouns| if laws.of(property) & you != 0 { nouns } else { 0 };
        let eventful =
            laws.of(Property::Push) | laws.of(Property::Win) | if_you_are(Property::Hot, laws.of(Property::Melt));
        let barred = laws.of(Property::Stop)
            | laws.of(Property::Kill)
            | laws.of(Property::Sink)
            | if_you_are(Property::Melt, laws.of(Property::Hot))
            | if_you_are(Property::Sink, !BLANK);
        let eventful = board.tiles | board.holding(eventful & !you);
        Some(Stroll { you, home, quiet: board.grid.all - eventful - board.holding(barred & !you), eventful })
    }

    fn walk(&mut self, Stroll { you, home, mut quiet, eventful }: Stroll<N>, most: u32) {
        let grid = &self.engine.board.grid;
        let stands = Direction::CARDINAL.map(|way| grid.shift(eventful, way.opposite()));
        let (any_stand, mut front, was_quiet) = (union_of_all(&stands), Bits::only(home), quiet);
        for cost in 1..=most {
            (front & any_stand).each(|from| {
                for (mv, way) in Move::ALL.into_iter().zip(Direction::CARDINAL) {
                    if stands[quarter(way)].has(from) {
                        self.work.turns += 1;
                        if let Some(status) = self.engine.play_alone(you, home, from, way) {
                            self.keep(Edge::after_walk(from, mv), cost, status);
                        }
                    }
                }
            });
            quiet -= front;
            front = self.engine.board.grid.around(front) & quiet;
            if !front.any() {
                break;
            }
        }
        self.work.cells_walked += (was_quiet - quiet).0.iter().map(|limb| u64::from(limb.count_ones())).sum::<u64>();
    }

    /// Notes what the turn just played has led to, and takes it back.
    fn keep(&mut self, edge: Edge, cost: u32, status: Status) {
        let (first, tile_limbs, board) = (self.changes.len(), self.tile_limbs(), &mut self.engine.board);
        let (touched, mut print, mut tile_print) = (std::mem::take(&mut board.touched), self.print, self.tile_print);
        board.tiles = self.tiles;
        for_planes(touched, self.planes.len(), |plane| {
            let (old, new) = (&self.planes[plane], &mut board.planes[plane]);
            let changed = (0..N).filter(|&limb| old.0[limb] != new.0[limb]);
            for limb in changed {
                let index = plane * N + limb;
                let share = |value: u64| fingerprint(index, value ^ self.start[plane].0[limb]);
                let change = share(new.0[limb]).wrapping_sub(share(old.0[limb]));
                print = print.wrapping_add(change);
                tile_print = tile_print.wrapping_add(if index < tile_limbs { change } else { 0 });
                self.changes.push((index, new.0[limb]));
            }
            *new = *old;
        });
        let is_rewritten = self.engine.has_reread && *self.engine.now() != self.engine.laws;
        let is_won = status == Status::Won;
        let is_idle = !is_won && self.changes.len() == first;
        if status == Status::Lost || is_idle || (is_rewritten && self.rewriting == Rewriting::Forbidden) {
            return self.changes.truncate(first);
        }
        let rules = if is_rewritten { self.engine.now().digest(self.engine.board.present) } else { self.rules };
        self.children.push(Child { print, rules, edge, cost, is_won });
        self.deltas.push(Delta { changes: first..self.changes.len(), touched, tile_print });
    }
}

impl<const N: usize> Graph for Stepper<'_, N> {
    fn load(&mut self, key: &[u8]) -> u128 {
        let (tile_limbs, board) = (self.tile_limbs(), &mut self.engine.board);
        let (was_altered, had_tiles) = (std::mem::take(&mut self.altered), self.tile_print);
        for_planes(was_altered, self.planes.len(), |plane| self.planes[plane] = self.start[plane]);
        (self.print, self.tile_print) = (0, 0);
        for (index, difference) in differences(key) {
            let limb = &mut self.planes[index / N].0[index % N];
            self.print = self.print.wrapping_add(fingerprint(index, difference));
            self.tile_print = if index < tile_limbs { self.print } else { self.tile_print };
            *limb ^= difference;
            self.altered |= 1 << (index / N % 64);
        }
        for_planes(was_altered | self.altered, self.planes.len(), |plane| board.planes[plane] = self.planes[plane]);
        self.engine.has_reread = false;
        if self.tile_print != had_tiles {
            self.tiles = union_of_all(&self.planes[..tile_limbs / N]);
            self.engine.board.tiles = self.tiles;
            self.engine.read_laws();
            self.rules = self.engine.laws.digest(self.engine.board.present);
        }
        self.is_still = self.engine.is_still() && (self.is_start_still || !key.is_empty());
        self.print
    }

    fn expand(&mut self, most: u32) {
        self.children.clear();
        self.deltas.clear();
        self.changes.clear();
        if let Some(stroll) = self.stroll() {
            return self.walk(stroll, most);
        }
        for mv in Move::ALL.into_iter().take(if self.is_still { 4 } else { 5 }).filter(|_| most > 0) {
            self.work.turns += 1;
            let status = self.engine.play(mv);
            self.keep(Edge::step(mv), 1, status);
        }
    }

    fn children(&self) -> &[Child] {
        &self.children
    }

    fn inspect(&mut self, child: usize, outlook: Outlook, most: u32, key: &mut Vec<u8>) -> Option<u32> {
        let (Delta { changes, touched, tile_print }, board) = (self.deltas[child].clone(), &mut self.engine.board);
        for &(index, value) in &self.changes[changes.clone()] {
            board.planes[index / N].0[index % N] = value;
        }
        if tile_print != self.tile_print {
            board.tiles = union_of_all(&board.planes[..board.lexicon.planes()]);
        }
        let estimate = self.estimator.estimate(board, tile_print, outlook, most).filter(|&estimate| estimate <= most);
        board.tiles = self.tiles;
        if estimate.is_some() {
            let mut writer = KeyWriter::new(key);
            for_planes(self.altered | touched, self.planes.len(), |plane| {
                for (limb, (now, then)) in board.planes[plane].0.iter().zip(&self.start[plane].0).enumerate() {
                    if now != then {
                        writer.write(plane * N + limb, now ^ then);
                    }
                }
            });
        }
        for &(index, _) in &self.changes[changes] {
            board.planes[index / N].0[index % N] = self.planes[index / N].0[index % N];
        }
        estimate
    }

    fn spell_out(&self, edge: Edge, moves: &mut Vec<Move>) {
        if let (Some(end), Some(Stroll { home, mut quiet, .. })) = (edge.walked_to(), self.stroll()) {
            let (grid, mut front, mut fronts) = (&self.engine.board.grid, Bits::only(end), Vec::new());
            quiet.insert(home);
            while front.any() && !front.has(home) {
                fronts.push(front);
                quiet -= front;
                front = grid.around(front) & quiet;
            }
            let mut cell = home;
            for nearer in fronts.iter().rev() {
                let step = |mv: Move| Some((mv, grid.next(cell, mv.direction()?).filter(|&next| nearer.has(next))?));
                let (mv, next) = Move::ALL.into_iter().find_map(step).expect("each front borders on the one before");
                moves.push(mv);
                cell = next;
            }
        }
        moves.push(edge.last_move());
    }

    fn wander(&mut self, games: usize, random: &mut Random) {
        for _ in 0..games {
            for _ in 0..WANDER {
                self.work.turns += 1;
                if self.engine.play(Move::ALL[random.below(Move::ALL.len())]) != Status::Playing {
                    break;
                } else if self.engine.has_reread {
                    self.engine.read_laws();
                }
            }
            self.engine.board.planes.copy_from_slice(&self.planes);
            (self.engine.board.tiles, self.engine.board.touched) = (self.tiles, 0);
            self.engine.read_laws();
        }
    }

    fn fork(&self) -> Box<dyn Graph + '_> {
        Box::new(Self { work: Work::default(), ..self.clone() })
    }

    fn work(&self) -> Work {
        self.work
    }

    fn bytes(&self) -> usize {
        let scratch =
            self.changes.capacity() * 16 + self.children.capacity() * (size_of::<Child>() + size_of::<Delta>());
        3 * size_of_val(&*self.planes) + scratch + self.estimator.bytes()
    }
}
