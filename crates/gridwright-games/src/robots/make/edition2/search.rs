//! Breadth-first search of a small level that has no destination yet, for how soon a robot can enter each cell.
//!
//! One search so judges every place for the destination. The maker runs thousands for a level, so it has its own step
//! on a packed state. A test holds it to the game's solver.

use std::hash::{Hash, Hasher};

use gridwright_core::grid::Direction;
use gridwright_core::search::{Meter, Parent, Store};

use crate::robots::board::{Cell, Tile};
use crate::robots::{Move, Robots};

pub(super) const MAX_TEAM: usize = 4;
pub(super) const MAX_SAVERS: usize = u32::BITS as usize;
pub(super) const NEVER: u32 = u32::MAX;
/// The heading of a steered robot that is not to wait by turning. Any move sets a new one, so all such states are one.
const ANY_HEADING: u8 = 8;

/// How long each robot may lead in a rough search.
const ROUGH_LEAD_MOVES: u32 = 6;

/// What a search goes without.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Without {
    Nothing,
    /// A bit for each robot.
    Robots(u32),
    /// A bit for each life saver.
    Savers(u32),
    Holes,
    /// Teammates pass through the steered robot.
    Nudge,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Bot {
    cell: u16,
    heading: u8,
    lives: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Node {
    /// The dead are all zeros.
    team: [Bot; MAX_TEAM],
    used_savers: u32,
}

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let word = |bot: &Bot| u32::from(bot.cell) | u32::from(bot.heading) << 16 | u32::from(bot.lives) << 24;
        let team = self.team.iter().fold(0, |bits: u128, bot| bits << 32 | u128::from(word(bot)));
        hasher.write_u128(team ^ u128::from(self.used_savers));
    }
}

impl Node {
    fn has_teammates(&self, steered: usize) -> bool {
        self.team[steered + 1..].iter().any(|bot| bot.lives > 0)
    }

    fn steered(&self) -> Option<usize> {
        self.team.iter().position(|bot| bot.lives > 0)
    }
}

/// The result of a search.
pub(super) struct Arrivals<'a> {
    /// At each goal, the fewest moves after which a robot has entered it, or [`NEVER`].
    pub(super) moves: Vec<u32>,
    last_steps: Vec<Parent<Move>>,
    store: Store<'a, Node, Move>,
}

impl Arrivals<'_> {
    pub(super) fn states(&self) -> u64 {
        self.store.count() as u64
    }

    pub(super) fn route_to(&self, cell: Cell) -> Vec<Move> {
        self.store.path(self.last_steps[cell as usize])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub(super) level: &'a Robots,
    pub(super) without: Without,
    /// Whether to try only plays in which nobody waits and each robot but the last soon dies. Those are few, and mostly the best.
    pub(super) is_rough: bool,
}

impl Search<'_> {
    /// Searches until all the `goals` are entered, or to `max_moves`. `None` if that takes too many states.
    pub(super) fn run<'a>(self, goals: &[Cell], max_moves: u32, meter: &'a Meter) -> Option<Arrivals<'a>> {
        let cells = self.level.board.len();
        let (mut store, mut moves, mut last_steps) = (Store::new(meter), vec![0; cells], vec![None; cells]);
        goals.iter().for_each(|&goal| moves[goal as usize] = NEVER);
        store.insert(self.settled(self.start()), 0, 0, None)?;
        let (mut id, mut goals_left) = (0, goals.len());
        while (id as usize) < store.count() && goals_left > 0 {
            let (node, cost) = (*store.node(id), store.cost(id) + 1);
            let steered = node.steered()?;
            let steers = Direction::ALL.into_iter().filter(|&way| !self.is_blocked(&node, steered, way, None));
            let wait = (node.team[steered].heading != ANY_HEADING).then_some(Move::Go);
            for mv in steers.map(Move::Steer).chain(wait) {
                let mut next = node;
                if let Move::Steer(way) = mv {
                    next.team[steered].heading = way as u8;
                }
                self.iterate(&mut next, (self.without == Without::Nudge).then_some(steered), |cell| {
                    if moves[cell] == NEVER {
                        (moves[cell], last_steps[cell], goals_left) = (cost, Some((id, mv)), goals_left - 1);
                    }
                });
                let is_late = |lead: usize| cost >= ROUGH_LEAD_MOVES * (lead as u32 + 1) && next.has_teammates(lead);
                let goes_on = next.steered().is_some_and(|lead| !(self.is_rough && is_late(lead)));
                let next = self.settled(next);
                if goes_on && cost < max_moves && store.find(&next).is_none() {
                    store.insert(next, 0, cost, Some((id, mv)))?;
                }
            }
            id += 1;
        }
        Some(Arrivals { moves, last_steps, store })
    }

    /// For each cell, the moves after which a robot enters it when nobody steers, up to `max_moves`.
    pub(super) fn unsteered(self, max_moves: u32) -> Vec<u32> {
        let (mut node, mut moves) = (self.start(), vec![NEVER; self.level.board.len()]);
        (1..=max_moves).for_each(|count| self.iterate(&mut node, None, |cell| moves[cell] = moves[cell].min(count)));
        moves
    }

    fn start(self) -> Node {
        let used_savers = if let Without::Savers(gone) = self.without { gone } else { 0 };
        let mut node = Node { team: Default::default(), used_savers };
        let gone = match self.without {
            Without::Robots(gone) => gone,
            // Nobody can die, so a rough search follows the first robot alone.
            Without::Holes if self.is_rough => !1,
            _ => 0,
        };
        for (index, unit) in self.level.team.iter().enumerate() {
            if gone >> index & 1 == 0 {
                node.team[index] = Bot { cell: unit.cell as u16, heading: unit.heading as u8, lives: unit.lives as u8 };
            }
        }
        node
    }

    #[inline]
    fn settled(self, mut node: Node) -> Node {
        let Some(steered) = node.steered() else { return node };
        // Waiting is of use only while a teammate moves.
        let may_wait = !self.is_rough && node.has_teammates(steered);
        if !may_wait || !self.is_blocked(&node, steered, Direction::ALL[usize::from(node.team[steered].heading)], None)
        {
            node.team[steered].heading = ANY_HEADING;
        }
        node
    }

    #[inline]
    fn is_blocked(self, node: &Node, index: usize, way: Direction, ghost: Option<usize>) -> bool {
        let ahead = self.level.board.ahead(node.team[index].cell.into(), way);
        self.level.board.tile(ahead) == Tile::Obstacle
            || (0..MAX_TEAM).any(|other| Cell::from(node.team[other].cell) == ahead && Some(other) != ghost)
    }

    /// Plays one iteration by the rules, and tells `enter` each cell that a robot steps on.
    #[inline]
    fn iterate(self, node: &mut Node, ghost: Option<usize>, mut enter: impl FnMut(usize)) {
        for (index, unit) in self.level.team.iter().enumerate() {
            let Bot { cell, heading, lives } = node.team[index];
            if lives == 0 {
                continue;
            }
            let way = Direction::ALL[usize::from(heading)];
            if self.is_blocked(node, index, way, ghost) {
                node.team[index].heading = way.turned(unit.turns as i32) as u8;
                continue;
            }
            let (ahead, bot) = (self.level.board.ahead(cell.into(), way), &mut node.team[index]);
            bot.cell = ahead as u16;
            enter(ahead as usize);
            match self.level.board.tile(ahead) {
                Tile::Hole if self.without == Without::Holes => {}
                Tile::Hole if lives == 1 => *bot = Bot::default(),
                Tile::Hole => bot.lives -= 1,
                Tile::LifeSaver => {
                    let saver = 1 << self.level.saver_number(ahead);
                    bot.lives += u8::from(node.used_savers & saver == 0);
                    node.used_savers |= saver;
                }
                _ => {}
            }
        }
    }
}
