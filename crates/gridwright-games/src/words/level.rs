//! A checked level, and the state of a game on it.

use std::sync::Arc;

use super::art::NOUNS_WITH_ART;
use super::limits::{Change, Limits};
use super::rulebook::{Rule, Rulebook};
use super::vocabulary::{Noun, SYNONYMS, Token, Word};
use gridwright_core::error::{Problems, Result};
use gridwright_core::game::Status;
use gridwright_core::grid::{BitGrid, Direction, Pos, Size};
use gridwright_core::terrain::Terrain;

/// The largest board.
pub(super) const MAX_SIZE: Size = Size::new(64, 64);
/// The most things on a board at the start.
pub(super) const MAX_THINGS: usize = 65_536;
/// The most nouns in a level, besides BLANK. With it, a set of nouns fits in 64 bits.
pub(super) const MAX_NOUNS: usize = 63;

/// Whether a YOU meets what is ahead of it before it moves, or after.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// A WIN or a KILL ahead acts before anything is pushed or stopped.
    #[default]
    WinFirst,
    /// Things move first, and meet only by sharing a cell.
    MoveFirst,
}

impl Order {
    pub(super) const WORDS: [(&str, Self); 2] = [("win-first", Self::WinFirst), ("move-first", Self::MoveFirst)];

    pub(super) const fn word(self) -> &'static str {
        Self::WORDS[self as usize].0
    }
}

/// One move of the words game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Move {
    North,
    East,
    South,
    West,
    Wait,
}

impl Move {
    /// Every move.
    pub const ALL: [Self; 5] = [Self::North, Self::East, Self::South, Self::West, Self::Wait];

    pub(super) fn direction(self) -> Option<Direction> {
        Direction::CARDINAL.get(self as usize).copied()
    }

    pub(super) fn word(self) -> &'static str {
        self.direction().map_or("wait", Direction::word)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Kind {
    Object(Noun),
    Word(Word),
}

impl Kind {
    /// The noun that rules know it by.
    pub(super) fn noun(self) -> Noun {
        if let Self::Object(noun) = self { noun } else { Noun::TEXT }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Thing {
    pub(super) at: Pos,
    pub(super) kind: Kind,
    /// Always east for a word tile in a level without TEXT, where nothing can read it.
    pub(super) facing: Direction,
}

/// The board after some moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// Sorted, so in reading order.
    pub(super) things: Vec<Thing>,
    pub(super) status: Status,
}

impl State {
    /// Identical things in a cell never part, so two of them stand for any number.
    pub(super) fn new(mut things: Vec<Thing>, status: Status) -> Self {
        things.sort_unstable();
        Self { things: things.chunk_by(Thing::eq).flat_map(|same| same.iter().take(2)).copied().collect(), status }
    }

    /// Each word tile and its cell.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (Word, Pos)> {
        self.things
            .iter()
            .filter_map(|thing| if let Kind::Word(word) = thing.kind { Some((word, thing.at)) } else { None })
    }

    /// Each object, with the index of its noun.
    pub(super) fn objects(&self) -> impl Iterator<Item = (usize, &Thing)> {
        self.things
            .iter()
            .filter_map(|it| if let Kind::Object(noun) = it.kind { Some((noun.0.into(), it)) } else { None })
    }
}

/// A level of the words game, in which the rules are tiles on the board.
#[derive(Clone, Debug)]
pub struct Words {
    pub(super) size: Size,
    pub(super) order: Order,
    /// Whether NOUN IS NOUN is a rule.
    pub(super) transforms: bool,
    /// What the designer means a win to need.
    pub(super) idea: Vec<Change>,
    /// A turn that goes against these is lost. No file has any.
    pub(super) limits: Limits,
    /// In small letters. BLANK is first.
    pub(super) nouns: Vec<String>,
    /// As they were given, in reading order of their cells.
    pub(super) placed: Vec<(Pos, Token)>,
    pub(super) start: State,
    pub(super) ground: Arc<Terrain>,
}

impl Words {
    /// A level with these things on it. Any number of them can share a cell.
    pub fn new(size: Size, order: Order, things: impl IntoIterator<Item = (Pos, Token)>) -> Result<Self> {
        let problems = Problems::default();
        let level =
            Self::checked(size, order, things.into_iter().map(|(at, token)| (at, token, None)), None, &problems);
        problems.finish(level)
    }

    /// Each thing comes with its origin, and `origin` is the whole board's.
    pub(super) fn checked(
        size: Size,
        order: Order,
        things: impl Iterator<Item = (Pos, Token, Option<usize>)>,
        origin: Option<usize>,
        problems: &Problems,
    ) -> Option<Self> {
        if !size.fits(MAX_SIZE) {
            problems.add(origin, format!("the board is {size}; it must be from 1x1 to {MAX_SIZE}"));
            return None;
        }
        let (mut nouns, mut placed, mut start) = (vec!["blank".to_owned()], Vec::new(), Vec::new());
        for (count, (at, token, origin)) in things.enumerate() {
            if count == MAX_THINGS {
                problems.add(origin, format!("a board holds at most {MAX_THINGS} things"));
                break;
            }
            match token.check().and_then(|()| thing_of(&token, at, &mut nouns)) {
                Ok(_) if !size.contains(at) => {
                    problems.add(origin, format!("`{token}` at {at} is off the {size} board"))
                }
                Ok(thing) => {
                    start.push(thing);
                    placed.push((at, token));
                }
                Err(message) if origin.is_some() => problems.add(origin, message),
                Err(message) => problems.add(None, format!("at {at}: {message}")),
            }
        }
        placed.sort_by_key(|(at, _)| *at);
        let (start, ground) = (State::new(start, Status::Playing), Arc::new(Terrain::Tiles(BitGrid::new(size))));
        let (transforms, idea, limits) = (true, Vec::new(), Limits::default());
        problems.is_empty().then_some(Self { size, order, transforms, idea, limits, nouns, placed, start, ground })
    }

    /// The same level without the thing that has this index in `placed`.
    pub(super) fn lacking(&self, index: usize) -> Self {
        let mut level = self.clone();
        level.placed.remove(index);
        let things = level.placed.iter().flat_map(|(at, token)| thing_of(token, *at, &mut level.nouns));
        level.start = State::new(things.collect(), Status::Playing);
        level
    }

    /// Whether a tile at the start has this word.
    pub(super) fn has_word(&self, word: Word) -> bool {
        self.start.tiles().any(|tile| tile.0 == word)
    }

    /// Whether all its words are [basic](Word::is_basic).
    pub(super) fn is_basic(&self) -> bool {
        self.start.tiles().all(|(word, _)| word.is_basic())
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The order of a turn.
    pub fn order(&self) -> Order {
        self.order
    }

    /// Every thing on the board and its cell, in reading order.
    pub fn things<'a>(&'a self, state: &'a State) -> impl Iterator<Item = (Pos, Token)> + 'a {
        state.things.iter().map(|thing| (thing.at, self.token(thing)))
    }

    /// The rules in force, each once, as in `BABA IS YOU`.
    pub fn rules(&self, state: &State) -> Vec<String> {
        self.rules_in(state).into_iter().map(|rule| self.rule_text(rule)).collect()
    }

    /// The rules in force, sorted, each once.
    pub(super) fn rules_in(&self, state: &State) -> Vec<Rule> {
        Rulebook::of(self, state).sentences()
    }

    pub(super) fn rule_text(&self, rule: Rule) -> String {
        rule.words().map(|word| self.word_text(word)).collect::<Vec<_>>().join(" ")
    }

    /// In small letters.
    pub(super) fn noun_name(&self, noun: Noun) -> &str {
        if noun == Noun::TEXT { "text" } else { &self.nouns[usize::from(noun.0)] }
    }

    /// The word that is spelt so in capitals, if it is built in or one of this level's nouns.
    pub(super) fn find_word(&self, text: &str) -> Option<Word> {
        Word::parse(text).or_else(|| self.nouns.iter().position(|noun| noun.eq_ignore_ascii_case(text)).map(Word::noun))
    }

    pub(super) fn word_text(&self, word: Word) -> String {
        match word {
            Word::Noun(noun) => self.noun_name(noun).to_ascii_uppercase(),
            _ => Word::built_in().filter(|known| known.0 == word).map(|known| known.1).collect(),
        }
    }

    pub(super) fn token(&self, thing: &Thing) -> Token {
        match thing.kind {
            Kind::Object(noun) => Token::Object(self.noun_name(noun).to_owned(), thing.facing),
            Kind::Word(word) => Token::Word(self.word_text(word)),
        }
    }

    /// A warning for each noun tile that names no object and is one letter from a known word.
    pub(super) fn likely_typos(&self) -> Vec<String> {
        let has = |kind: Kind| self.start.things.iter().find(|thing| thing.kind == kind);
        let nouns = || (1..self.nouns.len()).map(|index| Noun(index as u8));
        let objects = nouns().filter(|&noun| has(Kind::Object(noun)).is_some()).map(|noun| self.noun_name(noun));
        let known: Vec<String> = (objects.chain(Word::built_in().map(|(_, spelling)| spelling)))
            .chain(SYNONYMS.map(|(synonym, _)| synonym))
            .chain(NOUNS_WITH_ART.iter().map(|art| art.noun))
            .map(str::to_ascii_uppercase)
            .collect();
        let typo = |noun: Noun| {
            let word = Some(self.word_text(Word::Noun(noun))).filter(|word| !known.contains(word))?;
            let meant = known.iter().find(|known| strsim::osa_distance(known, &word) == 1)?;
            let at = has(Kind::Word(Word::Noun(noun)))?.at;
            Some(format!("`{word}` at {at} is read as a noun, but names no object; did you mean `{meant}`?"))
        };
        nouns().filter_map(typo).collect()
    }
}

/// Adds the token's noun to `nouns` if it is new.
fn thing_of(token: &Token, at: Pos, nouns: &mut Vec<String>) -> Result<Thing, String> {
    let mut noun = |name: &str| {
        let index = nouns.iter().position(|known| known.eq_ignore_ascii_case(name)).unwrap_or(nouns.len());
        if index > MAX_NOUNS {
            return Err(format!("`{name}` is one noun too many; a level has at most {MAX_NOUNS}"));
        }
        if index == nouns.len() {
            nouns.push(name.to_ascii_lowercase());
        }
        Ok(Noun(index as u8))
    };
    let word = match token {
        Token::Object(name, facing) => return Ok(Thing { at, kind: Kind::Object(noun(name)?), facing: *facing }),
        Token::Word(word) => match Word::parse(word) {
            Some(word) => word,
            None => Word::Noun(noun(word)?),
        },
    };
    Ok(Thing { at, kind: Kind::Word(word), facing: Direction::East })
}
