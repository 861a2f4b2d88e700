//! The maker's own search: Dijkstra's, with no heuristic, where an edge is a walk and the step that ends it.
//!
//! Recipes depend on its order and on the turns that it counts, so it is frozen. Of the engine it asks only that a turn
//! follows the rules. It is right for the words of the [tricks](super::tricks), none of which reads a facing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::words::engine::bits::{Bits, flood, ones, union_of_all};
use crate::words::engine::board::{Board, Detail};
use crate::words::engine::key::limb_hash;
use crate::words::engine::lexicon::{Lexicon, Nouns, TEXT, index_of};
use crate::words::engine::rule_masks::RuleMasks;
use crate::words::engine::turn::Engine;
use crate::words::limits::Change;
use crate::words::vocabulary::{Noun, Property, Word};
use crate::words::{Move, Words};
use gridwright_core::game::Status;
use gridwright_core::grid::{Direction, Flood};
use hashbrown::HashMap;

/// Boards have at most 128 cells.
const LIMBS: usize = 2;
type Cells = Bits<LIMBS>;
/// The parts of a level's idea, as a bit for each.
pub(super) type Parts = u8;

/// The properties that tricks use, besides STOP. A thing that has none can be walked over.
const ACTING: [Property; 13] = {
    use Property::{Float, Hot, Kill, Melt, Open, Pull, Push, Shut, Sink, Tele, Weak, Win, You};
    [You, Win, Kill, Push, Sink, Hot, Melt, Open, Shut, Float, Weak, Pull, Tele]
};

/// How far a search goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    FirstWin,
    /// To every state.
    Whole,
}

/// A shortest win.
#[derive(Clone)]
pub(super) struct Win {
    pub(super) moves: Vec<Move>,
    /// The runs of steps that do more than walk. Each is a decision.
    pub(super) runs: usize,
    pub(super) parts: Parts,
}

pub(super) struct Survey {
    pub(super) win: Option<Win>,
    /// The most parts, from the first on, that some shortest path to a state has.
    pub(super) reached: usize,
    /// The states that were visited.
    pub(super) states: usize,
    /// Whether it is proved that every win makes every change of the idea, in the idea's order.
    pub(super) is_forced: bool,
}

/// A move, after a walk to a cell.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    walk_end: Option<u8>,
    mv: Move,
}

struct Node {
    fingerprint: u128,
    cost: u32,
    edge: Edge,
    /// The parts that hold in it, and those that have held on the way.
    parts: Parts,
    history: Parts,
}

/// The only YOU of a board on which nothing happens by itself.
struct Walker {
    noun: Nouns,
    cell: usize,
    /// The cells that it enters with no effect, and those where there may be one.
    open: Cells,
    targets: Cells,
}

struct Search {
    engine: Engine<LIMBS>,
    /// Each part's rule, and whether it is to be made.
    idea: Vec<(RuleMasks, bool)>,
    wall: Nouns,
    /// The planes of every node, one after another.
    planes: Vec<Cells>,
    nodes: Vec<Node>,
    known: HashMap<u128, u32>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
    edges: Vec<(u32, u32)>,
    /// Each winning edge, with its total cost and the parts that hold after it.
    wins: Vec<(u32, Edge, Parts)>,
    turns: u64,
}

/// Searches for at most `max_turns`, and adds those played to `work`. It gives `None` if they run out, or if the player
/// can change what walls are, since scenery and the board's size would then matter.
pub(super) fn survey(level: &Words, depth: Depth, max_turns: u64, work: &mut u64) -> Option<Survey> {
    let mut search = Search::new(level)?;
    let survey = search.run(depth, max_turns);
    *work += search.turns;
    survey
}

impl Search {
    fn new(level: &Words) -> Option<Self> {
        let (lexicon, Word::Noun(wall)) = (Lexicon::of(level, &level.start), level.find_word("WALL")?) else {
            return None;
        };
        let has = |word| lexicon.words.contains(&word);
        let present = lexicon.object_nouns;
        // Only SINK and WEAK can tell two like things in a cell from one.
        let twins = present | if has(Word::Noun(Noun::TEXT)) { TEXT } else { 0 };
        let counted = if [Property::Sink, Property::Weak].map(Word::Property).into_iter().any(has) { twins } else { 0 };
        let board = Board::new(level.size, lexicon, Detail { present, oriented: 0, counted }, &level.start);
        let part = |&change: &Change| {
            let (Change::Make(rule) | Change::Break(rule)) = change;
            (RuleMasks::from_rules([rule].into_iter()), change == Change::Make(rule))
        };
        Some(Self {
            planes: board.planes.clone(),
            engine: Engine::new(board, level.order),
            idea: level.idea.iter().map(part).collect(),
            wall: 1 << index_of(wall),
            nodes: vec![Node {
                fingerprint: 0,
                cost: 0,
                edge: Edge { from: 0, walk_end: None, mv: Move::Wait },
                parts: 0,
                history: 0,
            }],
            known: HashMap::from([(0, 0)]),
            open: BinaryHeap::from([Reverse((0, 0))]),
            edges: Vec::new(),
            wins: Vec::new(),
            turns: 0,
        })
    }

    fn run(&mut self, depth: Depth, max_turns: u64) -> Option<Survey> {
        let (mut reached, mut states, mut best) = (0, 0, None::<(u32, Edge, Parts)>);
        while let Some(Reverse((cost, id))) = self.open.pop() {
            if depth == Depth::FirstWin && best.is_some_and(|best| best.0 <= cost + 1) {
                break;
            } else if cost > self.nodes[id as usize].cost {
                continue;
            }
            self.load(id);
            let (rules, wins) = (&self.engine.rules, self.wins.len());
            let is_wall_changed = self.wall & (rules.of_any(ACTING) | rules.changing | !rules.of(Property::Stop)) != 0;
            if is_wall_changed || self.turns > max_turns {
                return None;
            }
            let parts = self.parts();
            let history = parts | self.nodes[self.nodes[id as usize].edge.from as usize].history;
            (self.nodes[id as usize].parts, self.nodes[id as usize].history) = (parts, history);
            (reached, states) = (reached.max(history.trailing_ones() as usize), states + 1);
            self.expand(id);
            best = best.into_iter().chain(self.wins[wins..].iter().copied()).min_by_key(|win| win.0);
        }
        let is_forced = depth == Depth::Whole && self.is_forced();
        Some(Survey { win: best.map(|(_, edge, parts)| self.trace(edge, parts)), reached, states, is_forced })
    }

    fn load(&mut self, id: u32) {
        let board = &mut self.engine.board;
        let (planes, tile_planes) =
            (&self.planes[id as usize * board.planes.len()..][..board.planes.len()], board.tile_planes);
        let has_same_tiles = board.planes[..tile_planes] == planes[..tile_planes];
        board.planes.copy_from_slice(planes);
        self.engine.has_reread = false;
        if !has_same_tiles {
            board.tiles = union_of_all(&planes[..tile_planes]);
            self.engine.read_rules();
        }
    }

    /// The parts that hold by the last reading of the rules.
    fn parts(&self) -> Parts {
        let holds = |(rule, is_made): &(RuleMasks, bool)| self.engine.current_rules().has_all_of(rule) == *is_made;
        self.idea.iter().rev().fold(0, |parts, part| parts << 1 | Parts::from(holds(part)))
    }

    fn expand(&mut self, id: u32) {
        let edge = |walk_end: Option<usize>, mv| Edge { from: id, walk_end: walk_end.map(|cell| cell as u8), mv };
        let is_static = !self.play(edge(None, Move::Wait), 1, |engine| Some(engine.play(Move::Wait)));
        let Some(walker) = self.walker().filter(|_| is_static) else {
            return Move::ALL[..4]
                .iter()
                .for_each(|&mv| _ = self.play(edge(None, mv), 1, |engine| Some(engine.play(mv))));
        };
        let grid = self.engine.board.grid.clone();
        // Most tiles are set into the walls, and there is no need to try pushing those.
        let (tiles, unwalled) = (self.plain_tiles(), grid.all - self.engine.board.cells_of(self.wall));
        let wedged = |way: Direction| {
            flood(tiles - grid.shift(unwalled, way.opposite()), |wedged| grid.shift(wedged, way.opposite()) & tiles)
        };
        let facing_target = Direction::CARDINAL.map(|way| grid.shift(walker.targets - wedged(way), way.opposite()));
        for (cost, layer) in (1..).zip(grid.layers(Bits::single(walker.cell), walker.open)) {
            for ((mv, way), ends) in Move::ALL.into_iter().zip(Direction::CARDINAL).zip(facing_target) {
                (layer & ends).for_each(|end| {
                    self.play(edge(Some(end), mv), cost, |engine| {
                        engine.play_after_walk(walker.noun, walker.cell, end, way)
                    });
                });
            }
        }
    }

    /// The tiles that are alone in their cells, if tiles do nothing but get pushed.
    fn plain_tiles(&self) -> Cells {
        let (board, rules) = (&self.engine.board, &self.engine.rules);
        let is_plain = ACTING.iter().all(|&it| (rules.of(it) & TEXT != 0) == (it == Property::Push));
        if is_plain { board.tiles - board.cells_of(board.present) } else { Cells::EMPTY }
    }

    fn walker(&self) -> Option<Walker> {
        let (board, rules) = (&self.engine.board, &self.engine.rules);
        let mut players = ones(rules.of(Property::You)).filter(|&noun| board.cells_of(1 << noun).any());
        let noun = 1 << players.next().filter(|_| players.next().is_none())?;
        let cell = board.cells_of(noun).only_cell()?;
        let beside_pulled = board.grid.neighbours(board.cells_of(rules.of(Property::Pull) & !noun));
        if noun & (rules.of(Property::Tele) | rules.leaving | TEXT) != 0 || beside_pulled.has(cell) {
            return None;
        }
        let meets_all = noun & rules.of_any([Property::Sink, Property::Weak]) != 0;
        let acting = if meets_all { (board.present | TEXT) & !self.wall } else { rules.of_any(ACTING) };
        let (acting, stopping) = (board.cells_of(acting & !noun), board.cells_of(rules.of(Property::Stop) & !noun));
        let targets = acting | (beside_pulled - stopping);
        Some(Walker { noun, cell, open: board.grid.all - targets - stopping, targets })
    }

    /// Plays a turn from the loaded node, records where it leads, and takes it back. Says whether anything happened.
    fn play(&mut self, edge: Edge, moves: u32, turn: impl FnOnce(&mut Engine<LIMBS>) -> Option<Status>) -> bool {
        self.turns += 1;
        let tiles = self.engine.board.tiles;
        let Some(status) = turn(&mut self.engine) else { return false };
        let (parent, count) = (&self.nodes[edge.from as usize], self.engine.board.planes.len());
        let (before, cost, first) = (parent.fingerprint, parent.cost + moves, edge.from as usize * count);
        let dirty = std::mem::take(&mut self.engine.board.dirty);
        let dirty = || ones(dirty).flat_map(|plane| (plane..count).step_by(64));
        let mut fingerprint = before;
        for plane in dirty() {
            let limbs = self.planes[first + plane].0.into_iter().zip(self.engine.board.planes[plane].0);
            for (limb, (old, new)) in (plane * LIMBS..).zip(limbs).filter(|(_, (old, new))| old != new) {
                fingerprint = fingerprint.wrapping_add(limb_hash(limb, new)).wrapping_sub(limb_hash(limb, old));
            }
        }
        match status {
            Status::Won => self.wins.push((cost, edge, self.parts())),
            Status::Playing if fingerprint != before => {
                self.offer(Node { fingerprint, cost, edge, parts: 0, history: 0 })
            }
            _ => {}
        }
        dirty().for_each(|plane| self.engine.board.planes[plane] = self.planes[first + plane]);
        (self.engine.board.tiles, self.engine.has_reread) = (tiles, false);
        fingerprint != before || status != Status::Playing
    }

    fn offer(&mut self, node: Node) {
        let id = *self.known.entry(node.fingerprint).or_insert(self.nodes.len() as u32);
        self.edges.push((node.edge.from, id));
        let cost = node.cost;
        match self.nodes.get_mut(id as usize) {
            Some(old) if old.cost <= cost => return,
            Some(old) => *old = node,
            None => {
                self.nodes.push(node);
                self.planes.extend_from_slice(&self.engine.board.planes);
            }
        }
        self.open.push(Reverse((cost, id)));
    }

    /// For each part: without it there is no win, and no state with the next part from which there is one.
    ///
    /// A change that lasts for less than a turn is not seen, which can only make this false.
    fn is_forced(&self) -> bool {
        let count = self.nodes.len();
        let winnable = Flood::backward(count, self.wins.iter().map(|win| win.1.from as usize), &self.edges);
        (0..self.idea.len()).all(|part| {
            let lacks = |parts: Parts| parts >> part & 1 == 0;
            let edges = self.edges.iter().filter(|&&(_, to)| lacks(self.nodes[to as usize].parts));
            let without = Flood::backward(count, [0], &Vec::from_iter(edges.map(|&(from, to)| (to, from))));
            let skips = |node: usize| self.nodes[node].parts >> (part + 1) & 1 == 1 && winnable.contains(node);
            !self.wins.iter().any(|&(_, edge, parts)| lacks(parts) && without.contains(edge.from as usize))
                && !without.reached().any(skips)
        })
    }

    /// The win that ends with this edge.
    fn trace(&mut self, last: Edge, parts: Parts) -> Win {
        let before = |edge: &Edge| (edge.from != 0).then(|| self.nodes[edge.from as usize].edge);
        let path = Vec::from_iter(std::iter::successors(Some(last), before));
        let mut win = Win { moves: Vec::new(), runs: 0, parts: parts | self.nodes[last.from as usize].history };
        for &Edge { from, walk_end, mv } in path.iter().rev() {
            self.load(from);
            let (walked, previous) = (win.moves.len(), win.moves.last().copied());
            if let Some((end, walker)) = walk_end.zip(self.walker()) {
                let (grid, mut cell) = (&self.engine.board.grid, walker.cell);
                let layers = grid.layers(Bits::single(end.into()), walker.open | Bits::single(cell));
                for nearer in Vec::from_iter(layers.take_while(|layer| !layer.has(cell))).iter().rev() {
                    let step =
                        |mv: Move| Some((mv, grid.next(cell, mv.direction()?).filter(|&next| nearer.has(next))?));
                    let (mv, next) =
                        Move::ALL.into_iter().find_map(step).expect("each layer borders on the one before");
                    win.moves.push(mv);
                    cell = next;
                }
            }
            win.runs += usize::from(walk_end.is_some() && (win.moves.len() > walked || previous != Some(mv)));
            win.moves.push(mv);
        }
        win
    }
}
