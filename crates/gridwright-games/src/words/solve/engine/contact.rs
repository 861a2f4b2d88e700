//! How soon the player can first move each tile. No rule gets any nearer before one of its tiles has moved.
//!
//! Plain distance would be too high, since a chain of PUSH things carries a push ahead of the pusher. So this floods
//! the board a turn at a time with where a YOU may be and where a PUSH thing may be.

use super::bits::{Bits, members, quarter, union, union_of_all};
use super::board::Board;
use super::laws::Nouns;
use super::spelling::{Forecast, Turns};
use super::survey::{Survey, grow};
use crate::games::words::vocabulary::Property;
use crate::grid::Direction;

#[derive(Clone)]
pub(super) struct Contact<'a, const N: usize> {
    survey: &'a Survey<N>,
    /// The nouns whose objects may ever be PUSH.
    pushable: Nouns,
    /// By noun: the cells out of which its objects may ever move.
    paths: Vec<Bits<N>>,
    /// The cells out of which anything may be pushed.
    slippery: Bits<N>,
    /// Where MOVE objects may have brought a PUSH thing, at any time.
    restless: Bits<N>,
    /// For each turn flooded, the cells out of which something may have been pushed by then, and those of the YOUs.
    touched: Vec<Bits<N>>,
}

impl<'a, const N: usize> Contact<'a, N> {
    /// `shoved` and `hurried` are the cells and the nouns that MOVE objects bear on.
    pub(super) fn new(survey: &'a Survey<N>, shoved: Bits<N>, hurried: Nouns) -> Self {
        let lineages = || (0..survey.may.objects.len()).map(|noun| survey.lineage(noun));
        let is_pushable = |lineage: Nouns| Nouns::from(lineage & survey.possible.of(Property::Push) != 0);
        let pushable = (0..).zip(lineages()).fold(0, |all, (noun, lineage)| all | is_pushable(lineage) << noun);
        let roaming = members(hurried & pushable).fold(0, |all, noun| all | survey.lineage(noun));
        Self {
            survey,
            pushable,
            paths: lineages().map(|lineage| union(&survey.departures, lineage)).collect(),
            slippery: union_of_all(&survey.slides),
            restless: shoved | survey.grid.around(shoved) | union(&survey.may.objects, roaming),
            touched: Vec::new(),
        }
    }

    /// Floods from the objects of `you` for at most `most` turns, each of which moves nothing by more than a cell.
    /// After each turn, `last_turn` is given the cells touched and may name an earlier end.
    pub(super) fn flood(
        &mut self,
        board: &Board<N>,
        you: Nouns,
        mut most: Turns,
        last_turn: impl Fn(&Bits<N>, Turns) -> Turns,
    ) {
        let (grid, paths) = (&board.grid, union(&self.paths, you));
        let mut touched = board.holding(you);
        let mut walkers = touched & paths;
        let mut loose = (board.tiles | board.holding(self.pushable) | self.restless) & self.slippery;
        self.touched.clear();
        while (self.touched.len() as Turns) < most {
            let (entered, was_loose) = (grid.around(walkers), loose);
            if entered.meets(&loose) {
                for way in Direction::CARDINAL {
                    let sliding = was_loose & self.survey.slides[quarter(way)];
                    let pushed = grow(grid.shift(walkers, way) & sliding, |pushed| grid.shift(pushed, way) & sliding);
                    touched |= pushed;
                    loose |= grid.shift(pushed, way) & self.slippery;
                }
            }
            walkers |= entered & paths;
            if you & self.pushable != 0 {
                loose |= entered & self.slippery;
            }
            self.touched.push(touched);
            most = most.min(last_turn(&touched, self.touched.len() as Turns));
        }
    }

    /// The turns that the last flood shows must pass before a forecast's own can start.
    pub(super) fn delay(&self, forecast: &Forecast<Bits<N>>) -> Turns {
        self.touched.iter().take_while(|touched| forecast.turns > 0 && !touched.meets(&forecast.tiles)).count() as Turns
    }
}
