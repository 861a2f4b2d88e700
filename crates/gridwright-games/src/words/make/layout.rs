//! A concept's parts on a board, and the small changes by which the maker looks for a better arrangement.

use super::ground::Ground;
use super::ideas::{Concept, Part, Side};
use crate::words::Token;
use gridwright_core::grid::{Direction, Pos, Random, Size};

/// About how many tiles the player may be able to move. Each one multiplies the search.
const MAX_MOBILE_TILES: usize = 4;
/// A puzzle that must be longer than this gets no more loose words than its idea needs, as its search is deep.
const MAX_MOVES_WITH_EXTRAS: usize = 28;
const LINE_WAYS: [Direction; 2] = [Direction::East, Direction::South];

#[derive(Clone)]
pub(super) struct Layout {
    ground: Ground,
    pieces: Vec<Piece>,
}

/// Things that are placed together.
#[derive(Clone)]
struct Piece {
    fit: Fit,
    /// `None` is a cell kept free for a word.
    tokens: Vec<Option<Token>>,
    cells: Vec<Pos>,
}

/// Where a piece may go.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    /// A rule that edges and other wedged rules hold fast.
    Wedged,
    /// A line along an edge of the board.
    Shelved(Side),
    /// A line or a single thing with room to be pushed.
    Open(Side),
    Anywhere(Side),
    /// Anywhere on the far side, facing any way.
    Mover,
    /// A shelved line, then the word that it lacks and a mover, both in line with the gap.
    Errand,
    Door,
    /// A few more cells of the barrier's noun.
    Obstacle,
}

impl Layout {
    /// `None` if the parts did not fit.
    pub(super) fn new(size: Size, concept: &Concept, min_moves: usize, random: &mut Random) -> Option<Self> {
        let mut pieces = pieces(concept, if min_moves > MAX_MOVES_WITH_EXTRAS { 0 } else { MAX_MOBILE_TILES }, random);
        let is_mobile = |piece: &&Piece| matches!(piece.fit, Fit::Open(Side::Near));
        let near_tiles = pieces.iter().filter(is_mobile).flat_map(|piece| piece.tokens.iter().flatten()).count();
        let mut layout = Self { ground: Ground::new(size, concept, near_tiles, random)?, pieces: Vec::new() };
        pieces.sort_by_key(|piece| (piece.tokens.len() < 3, piece.fit != Fit::Errand, piece.fit != Fit::Wedged));
        pieces.into_iter().try_for_each(|piece| layout.place(piece, random))?;
        if concept.has_obstacles() {
            let obstacles = (1 + min_moves / 8).min(size.area() as usize / 16);
            (0..obstacles).try_for_each(|_| layout.add_obstacle(concept, random))?;
        }
        Some(layout)
    }

    pub(super) fn things(&self, concept: &Concept) -> Vec<(Pos, Token)> {
        let barrier = self.ground.barrier().filter(|&at| self.is_free(at));
        let placed = self.pieces.iter().flat_map(|piece| piece.cells.iter().zip(&piece.tokens));
        let placed = placed.filter_map(|(&at, token)| Some((at, token.clone()?)));
        barrier.map(|at| (at, Token::object(concept.word("BAR")))).chain(placed).collect()
    }

    /// The same with one piece moved, or one obstacle added or taken away.
    pub(super) fn mutated(&self, concept: &Concept, random: &mut Random) -> Option<Self> {
        let mut next = self.clone();
        if concept.has_obstacles() && random.chance(1, 3) {
            next.add_obstacle(concept, random)?;
            return Some(next);
        }
        let movable: Vec<usize> =
            (0..self.pieces.len()).filter(|&index| self.pieces[index].fit != Fit::Wedged).collect();
        let piece = next.pieces.remove(*random.pick(&movable)?);
        if piece.fit != Fit::Obstacle || random.chance(1, 2) {
            next.place(piece, random)?;
        }
        Some(next)
    }

    pub(super) fn obstacles(&self) -> usize {
        self.pieces.iter().filter(|piece| piece.fit == Fit::Obstacle).count()
    }

    pub(super) fn without_obstacle(&self, number: usize) -> Self {
        let mut next = self.clone();
        let obstacles = (0..self.pieces.len()).filter(|&index| self.pieces[index].fit == Fit::Obstacle);
        obstacles.skip(number).take(1).for_each(|index| _ = next.pieces.remove(index));
        next
    }

    fn add_obstacle(&mut self, concept: &Concept, random: &mut Random) -> Option<()> {
        let tokens = vec![Some(Token::object(concept.word("BAR"))); 1 + random.below(3)];
        self.place(Piece { fit: Fit::Obstacle, tokens, cells: Vec::new() }, random)
    }

    fn is_free(&self, at: Pos) -> bool {
        self.pieces.iter().all(|piece| !piece.cells.contains(&at))
    }

    fn place(&mut self, mut piece: Piece, random: &mut Random) -> Option<()> {
        let mut places: Vec<(usize, Vec<Pos>)> = Vec::new();
        let length = if piece.fit == Fit::Errand { 3 } else { piece.tokens.len() };
        for at in self.ground.size.cells() {
            for &way in &LINE_WAYS[..length.min(2)] {
                let line = || std::iter::successors(Some(at), move |at| Some(at.step(way))).take(length);
                if line().all(|at| self.ground.size.contains(at) && self.is_free(at)) {
                    let cells: Vec<Pos> = line().collect();
                    // Rules are easier to read across than down.
                    let weight = self.suitability(piece.fit, &cells, way) * if way == Direction::East { 2 } else { 1 };
                    places.push((weight, cells));
                }
            }
        }
        let mut draw = random.below(places.iter().map(|(weight, _)| weight).sum());
        (_, piece.cells) =
            places.into_iter().find(|(weight, _)| draw.checked_sub(*weight).map(|rest| draw = rest).is_none())?;
        match (piece.fit, &mut piece.tokens[..]) {
            (Fit::Errand, _) => self.line_up_errand(&mut piece, random)?,
            (Fit::Mover, [Some(Token::Object(_, facing))]) => *facing = *random.pick(&Direction::CARDINAL)?,
            _ => {}
        }
        self.pieces.push(piece);
        Some(())
    }

    /// The weight of a free line of cells in the draw for the place of a piece.
    fn suitability(&self, fit: Fit, cells: &[Pos], way: Direction) -> usize {
        let is_edge = |at: Pos| !self.ground.size.contains(at);
        let holds =
            |at| is_edge(at) || self.pieces.iter().any(|piece| piece.fit == Fit::Wedged && piece.cells.contains(&at));
        let is_backed =
            |by: &dyn Fn(Pos) -> bool| [2, -2].iter().any(|&turn| cells.iter().all(|at| by(at.step(way.turned(turn)))));
        let ends = [cells[0].step(way.opposite()), cells[cells.len() - 1].step(way)];
        let is_on = |side| cells.iter().all(|&at| self.ground.side(at) == Some(side));
        let is_on_floor = is_on(Side::Near) || is_on(Side::Far);
        // Two rules end to end read as one sentence.
        let is_apart = cells.len() < 3 || ends.iter().all(|&at| self.is_free(at));
        let is_clear_of_edges = |at: &Pos| Direction::CARDINAL.iter().all(|&way| !holds(at.step(way)));
        match fit {
            Fit::Wedged if !(is_on_floor && is_backed(&holds) && ends.iter().any(|&at| holds(at))) => 0,
            Fit::Wedged if is_apart => 40,
            Fit::Wedged => 1,
            Fit::Shelved(side) if is_on(side) && is_apart && is_backed(&is_edge) => {
                if ends.iter().any(|&at| is_edge(at)) { 4 } else { 1 }
            }
            Fit::Errand => self.suitability(Fit::Shelved(Side::Far), cells, way),
            Fit::Open(side) => usize::from(is_on(side) && is_apart && cells.iter().all(is_clear_of_edges)),
            Fit::Anywhere(side) => usize::from(is_on(side)),
            Fit::Mover => usize::from(is_on(Side::Far)),
            Fit::Door => usize::from(self.ground.side(cells[0]).is_none() && self.ground.is_crossing(cells[0])),
            Fit::Obstacle => usize::from(is_on_floor),
            _ => 0,
        }
    }

    /// Adds the cells of the word and the mover, and turns the mover to face the gap.
    fn line_up_errand(&self, piece: &mut Piece, random: &mut Random) -> Option<()> {
        let gap = piece.cells[2];
        let lane = |way: Direction| -> Vec<Pos> {
            let cells = std::iter::successors(Some(gap.step(way)), |at| Some(at.step(way)));
            cells.take_while(|&at| self.ground.side(at) == Some(Side::Far) && self.is_free(at)).collect()
        };
        let inward =
            Direction::CARDINAL.into_iter().filter(|&way| !self.ground.size.contains(gap.step(way.opposite())));
        let (way, lane) =
            inward.map(|way| (way, lane(way))).find(|(_, lane)| lane.len() >= 2 && lane[0] != piece.cells[1])?;
        let word = random.below(lane.len() - 1);
        piece.cells.extend([lane[word], lane[word + 1 + random.below(lane.len() - word - 1)]]);
        if let Some(Some(Token::Object(_, facing))) = piece.tokens.last_mut() {
            *facing = way.opposite();
        }
        Some(())
    }
}

/// The pieces of a concept, not yet placed. This is where it is decided which words of a rule start out of line.
fn pieces(concept: &Concept, max_mobile: usize, random: &mut Random) -> Vec<Piece> {
    let mobile = |part: &Part| match part {
        Part::Fixed(_) | Part::Door => 0,
        Part::Object(_, role) => usize::from(matches!(*role, "TOOL" | "TWIN")),
        Part::Loose(_) => 3,
        _ => 1,
    };
    let mut spare_mobility = max_mobile.saturating_sub(concept.parts.iter().map(mobile).sum());
    let lends = concept.parts.iter().any(|part| matches!(part, Part::Gap(..)));
    let line = |rule| concept.words(rule).map(|word| Some(Token::word(word))).to_vec();
    let object = |role| Some(Token::object(concept.word(role)));
    let mut pieces = Vec::new();
    let mut add = |fit, tokens| pieces.push(Piece { fit, tokens, cells: Vec::new() });
    for &part in &concept.parts {
        match part {
            Part::Fixed(rule) => add(Fit::Wedged, line(rule)),
            Part::Loose(rule) => add(Fit::Open(Side::Near), line(rule)),
            Part::Spell(side, spare_side, rule) => {
                let (is_open, missing) = match random.below(3) {
                    // A rule that lends its IS has to stand where that can be pushed out again.
                    _ if lends => (true, 1),
                    0 if spare_mobility >= 2 => (true, 1),
                    0 | 1 if spare_mobility >= 1 => (false, 2),
                    _ => (false, 1),
                };
                spare_mobility = spare_mobility.saturating_sub(if is_open { 2 } else { missing - 1 });
                let (mut tokens, order) = (line(rule), [[2, 0], [2, 1], [0, 2], [1, 2]][random.below(4)]);
                order[..missing].iter().for_each(|&index| add(Fit::Open(spare_side), vec![tokens[index].take()]));
                add(if is_open { Fit::Open(side) } else { Fit::Shelved(side) }, tokens);
            }
            Part::Gap(side, rule) => {
                let mut tokens = line(rule);
                tokens[1] = None;
                add(Fit::Shelved(side), tokens);
            }
            Part::Errand(rule) => {
                let mut tokens = line(rule);
                tokens.insert(2, None);
                tokens.push(object("TWIN"));
                add(Fit::Errand, tokens);
            }
            Part::Spare(side, role) => add(Fit::Open(side), vec![Some(Token::word(concept.word(role)))]),
            Part::Object(Side::Near, "TOOL") => add(Fit::Open(Side::Near), vec![object("TOOL")]),
            Part::Object(Side::Far, role) if concept.moves(role) => add(Fit::Mover, vec![object(role)]),
            Part::Object(side, role) => add(Fit::Anywhere(side), vec![object(role)]),
            Part::Door => add(Fit::Door, vec![object("TOOL")]),
        }
    }
    pieces
}
