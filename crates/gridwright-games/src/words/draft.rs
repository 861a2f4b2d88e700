//! The level as editors see it: things of the kinds `word` and `object`, on ground with no walls.

use super::art::{self, NOUNS_WITH_ART};
use super::level::{Order, Words};
use super::vocabulary::{Token, Word, parse_facing};
use super::{file, import, questions};
use gridwright_core::error::{Problems, Result};
use gridwright_core::game::{Brush, Draft, Edit, Imported, Placement, Sprite, Thing};
use gridwright_core::grid::{Direction, Pos};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::{Fields, Table};

pub(super) fn thing(token: &Token, at: Pos) -> Thing {
    match token {
        Token::Word(word) => Thing::new("word", at).with("word", word.as_str()),
        Token::Object(noun, facing) => {
            Thing::new("object", at).with("noun", noun.as_str()).with("facing", facing.word())
        }
    }
}

/// What a thing stands for, unchecked.
pub(super) fn token(thing: &Thing) -> Option<Token> {
    read_token(thing, &Problems::default())
}

/// A thing as the map spells it. One that is wrong is spelt so that reading it back reports it.
pub(super) fn spelling(thing: &Thing) -> String {
    let text = token(thing).map(|token| token.to_string());
    text.filter(|text| !text.is_empty())
        .map_or("?".to_owned(), |text| text.replace(|c: char| c.is_whitespace() || c == '+', "?"))
}

fn read_token(thing: &Thing, problems: &Problems) -> Option<Token> {
    let fields = Fields::new(&thing.properties, thing.origin, problems);
    let token = match thing.kind.as_str() {
        "word" => fields.require("word").and_then(|field| field.text()).map(|word| Token::word(word.trim())),
        "object" => {
            let facing = fields.get("facing").map_or(Some(Direction::East), |field| {
                parse_facing(field.text()?.trim()).map_or_else(|message| field.reject(message), Some)
            });
            let noun = fields.require("noun").and_then(|field| field.text());
            noun.zip(facing).map(|(noun, facing)| Token::Object(noun.trim().to_ascii_lowercase(), facing))
        }
        other => {
            problems.add(thing.origin, format!("unknown thing `{other}` at {}; expected `word` or `object`", thing.at));
            return None;
        }
    };
    fields.finish();
    token
}

impl Edit for Words {
    fn read_draft(file: &Fields) -> Option<Draft> {
        file::read(file)
    }

    fn write_draft(draft: &Draft) -> Table {
        file::write(draft)
    }

    fn from_draft(draft: &Draft, problems: &Problems) -> Option<Self> {
        let settings = Fields::new(&draft.properties, draft.origin, problems);
        let order = settings.get("order").and_then(|field| field.choice(&Order::WORDS)).unwrap_or_default();
        let transforms = settings.get("transforms").and_then(|field| field.flag()).unwrap_or(true);
        let idea = settings.get("idea");
        settings.finish();
        match &draft.ground {
            Terrain::Tiles(walls) => {
                if let Some(at) = walls.size().cells().find(|&at| walls.get(at) == Some(true)) {
                    let cause = "a words board has no fixed walls; use `wall` objects and the rule WALL IS STOP";
                    problems.add(draft.origin, format!("the ground at {at} is wall, but {cause}"));
                }
            }
            Terrain::Links(_) => problems.add(draft.origin, "a words board is made of tiles, not of nodes and links"),
        }
        let things =
            draft.things.iter().filter_map(|thing| Some((thing.at, read_token(thing, problems)?, thing.origin)));
        let level = Words { transforms, ..Words::checked(draft.ground.size(), order, things, draft.origin, problems)? };
        let Some(field) = idea else { return Some(level) };
        match questions::parse_idea(&level, field.text()?) {
            Ok(idea) => Some(Words { idea, ..level }),
            Err(message) => field.reject(format!("`idea`: {message}")),
        }
    }

    fn draft(&self) -> Draft {
        let mut draft = Draft::new((*self.ground).clone());
        draft.things = self.placed.iter().map(|(at, token)| thing(token, *at)).collect();
        draft.properties.set("order", self.order.word());
        if !self.transforms {
            draft.properties.set("transforms", false);
        }
        if !self.idea.is_empty() {
            draft.properties.set("idea", questions::idea_text(self, &self.idea));
        }
        draft
    }

    fn import(text: &str) -> Option<Result<Vec<Imported<Self>>>> {
        import::read(text)
    }

    /// The words and objects that have art, and then any others of this draft.
    fn palette(draft: &Draft) -> Vec<Brush> {
        let nouns = || NOUNS_WITH_ART.iter().map(|art| art.noun);
        let built_in = |is_basic| Word::built_in().skip(1).filter(move |it| it.0.is_basic() == is_basic).map(|it| it.1);
        let words = built_in(true).chain(nouns()).chain(["BLANK"]).chain(built_in(false));
        let turned = ["keke", "belt"].into_iter().flat_map(|noun| {
            [Direction::North, Direction::South, Direction::West].map(|way| Token::Object(noun.to_owned(), way))
        });
        let used = draft.things.iter().filter_map(token).filter(|token| token.check().is_ok());
        let mut seen = std::collections::HashSet::new();
        let tokens = nouns().map(Token::object).chain(turned).chain(words.map(Token::word)).chain(used);
        let brush = |token: Token| Brush::new(token.to_string(), thing(&token, Pos::default()), Placement::Stacks);
        tokens.filter(|token| seen.insert(token.clone())).map(brush).collect()
    }

    fn sprite(thing: &Thing) -> Sprite {
        token(thing)
            .map_or_else(|| Sprite::unknown(&thing.kind), |token| art::sprite(&token, matches!(token, Token::Word(_))))
    }
}
