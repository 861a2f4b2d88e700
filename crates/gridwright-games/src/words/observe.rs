//! A board of words as an agent sees it: a channel for each kind of thing, since any number of them can share a cell.

mod stepper;

use super::level::Kind;
use super::vocabulary::{Noun, Property, Word};
use super::{Order, State, Token, Words};
use gridwright_core::game::{Board, Features, Observe};
use gridwright_core::grid::{Direction, Size};
use gridwright_core::level::{Launch, Simulator};
use gridwright_core::text::{Table, Value};

/// The channels before the nouns': the board itself, IS, and the basic properties.
const FIXED_CHANNELS: usize = 3 + Property::Melt as usize;

/// The words whose channels follow the nouns', in a level that has any of them.
fn further_words() -> impl Iterator<Item = (Word, &'static str)> {
    Word::built_in().filter(|(word, _)| !word.is_basic())
}

/// What a thing adds to its channel: two bits a facing, from east clockwise. A cell keeps at most two identical things,
/// so no count overflows.
fn weight(facing: Direction) -> u8 {
    1 << facing.turned(-2) as u8
}

impl Words {
    /// The features.
    fn settings(&self) -> [(&str, bool); 2] {
        [("move_first", self.order == Order::MoveFirst), ("transforms", self.transforms)]
    }

    fn channel(&self, kind: Kind) -> usize {
        match kind {
            Kind::Object(noun) => FIXED_CHANNELS + 2 * usize::from(noun.0) + 1,
            Kind::Word(Word::Noun(noun)) if noun != Noun::TEXT => FIXED_CHANNELS + 2 * usize::from(noun.0),
            Kind::Word(Word::Is) => 1,
            Kind::Word(word @ Word::Property(property)) if word.is_basic() => 2 + property as usize,
            Kind::Word(word) => {
                FIXED_CHANNELS + 2 * self.nouns.len() + further_words().take_while(|it| it.0 != word).count()
            }
        }
    }
}

impl Observe for Words {
    fn board_size(&self) -> Size {
        self.size()
    }

    fn channels(&self) -> Vec<String> {
        let fixed = ["board", "IS"].into_iter().chain(Property::ALL.map(Property::word)).take(FIXED_CHANNELS);
        let nouns = self.nouns.iter().flat_map(|noun| [noun.to_ascii_uppercase(), format!("object.{noun}")]);
        let further = further_words().filter(|_| !self.is_basic()).map(|(_, word)| word.to_owned());
        fixed.map(str::to_owned).chain(nouns).chain(further).collect()
    }

    fn observe_board(&self, state: &State, board: &mut Board) {
        board.fill(|_, cell| cell[0] = 1);
        for thing in &state.things {
            let channel = self.channel(thing.kind);
            board.cell(thing.at).into_iter().for_each(|cell| cell[channel] += weight(thing.facing));
        }
    }

    fn observe_features(&self, _state: &State, features: &mut Features) {
        self.settings().into_iter().for_each(|(name, value)| features.add(name, value));
    }

    fn launch(&self, launch: Launch<Self>) -> Simulator {
        stepper::launch(self, launch)
    }

    fn facts(&self, state: &State) -> Table {
        let things = self.things(state).map(|(at, token)| match token {
            Token::Word(word) => Table::new().with("at", at).with("word", word),
            Token::Object(noun, way) => Table::new().with("at", at).with("object", noun).with("facing", way.word()),
        });
        Table::new()
            .with("order", self.order().word())
            .with("transforms", self.transforms)
            .with("rules", Value::from_iter(self.rules(state)))
            .with("things", Value::from_iter(things))
    }
}
