//! The words of the game, and the tokens that name things in files.
//!
//! A reserved word is built by taking it out of [`RESERVED`] and giving it a [`Property`] or a [`Word`] of its own.

use std::fmt;

use gridwright_core::grid::Direction;

/// The longest name of a noun.
pub(super) const MAX_LETTERS: usize = 32;

/// Words of the commercial game that are not built yet.
const RESERVED: [&str; 12] =
    ["MAKE", "ON", "NEAR", "FACING", "LONELY", "ALL", "GROUP", "LEVEL", "SWAP", "FALL", "MORE", "WORD"];

/// Declares [`Property`] from a list of variants and their words.
macro_rules! properties {
    ($($variant:ident $word:literal),*) => {
        /// What a rule can say of a noun. New ones go last, since observations list them in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(super) enum Property {
            $($variant),*
        }

        impl Property {
            pub(super) const ALL: [Self; [$($word),*].len()] = [$(Self::$variant),*];

            pub(super) const fn word(self) -> &'static str {
                [$($word),*][self as usize]
            }
        }
    };
}

properties! {
    You "YOU", Win "WIN", Kill "KILL", Push "PUSH", Stop "STOP", Move "MOVE", Sink "SINK", Hot "HOT", Melt "MELT",
    Open "OPEN", Shut "SHUT", Float "FLOAT", Weak "WEAK", Pull "PULL", Shift "SHIFT", Tele "TELE",
    Right "RIGHT", Up "UP", Left "LEFT", Down "DOWN"
}

impl Property {
    /// The only ones that a blank can have.
    pub(super) const OF_BLANKS: [Self; 5] = [Self::You, Self::Win, Self::Kill, Self::Push, Self::Stop];
    /// Those that keep a game from being lost.
    pub(super) const ACTIVE: [Self; 4] = [Self::You, Self::Move, Self::Shift, Self::Tele];
    /// Those that turn a thing. Of several, the first counts.
    pub(super) const FACINGS: [(Self, Direction); 4] = [
        (Self::Right, Direction::East),
        (Self::Up, Direction::North),
        (Self::Left, Direction::West),
        (Self::Down, Direction::South),
    ];
}

/// A noun, by its index in its level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Noun(pub(super) u8);

impl Noun {
    /// The noun for empty cells, which is first in every level.
    pub(super) const BLANK: Self = Self(0);
    /// The noun of every word tile. It is in no level's list.
    pub(super) const TEXT: Self = Self(64);

    /// Whether it is neither of those.
    pub(super) fn is_of_objects(self) -> bool {
        self != Self::BLANK && self != Self::TEXT
    }
}

/// What a word tile says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Word {
    Noun(Noun),
    Is,
    Property(Property),
    Has,
    And,
    Not,
}

impl Word {
    /// The word for the noun with this index.
    pub(super) fn noun(index: usize) -> Self {
        Self::Noun(Noun(index as u8))
    }

    /// The words that belong to no one level, with their spellings. The basic ones come first.
    pub(super) fn built_in() -> impl Iterator<Item = (Self, &'static str)> {
        let properties = Property::ALL.map(|property| (Self::Property(property), property.word()));
        let others = [(Self::Has, "HAS"), (Self::And, "AND"), (Self::Not, "NOT"), (Self::Noun(Noun::TEXT), "TEXT")];
        [(Self::Noun(Noun::BLANK), "BLANK"), (Self::Is, "IS")].into_iter().chain(properties).chain(others)
    }

    /// Reads a built-in word in capitals. Any other is a noun of objects.
    pub(super) fn parse(word: &str) -> Option<Self> {
        let word = SYNONYMS.iter().find(|(synonym, _)| *synonym == word).map_or(word, |(_, usual)| usual);
        Self::built_in().find(|(_, spelling)| *spelling == word).map(|(word, _)| word)
    }

    /// Whether it is IS, a noun other than TEXT, or one of the nine properties from YOU to MELT.
    pub(super) fn is_basic(self) -> bool {
        self <= Self::Property(Property::Melt) && self != Self::Noun(Noun::TEXT)
    }
}

/// Other spellings, and the usual ones.
pub(super) const SYNONYMS: [(&str, &str); 2] = [("DEFEAT", "KILL"), ("EMPTY", "BLANK")];

/// A word tile or an object, as a level file names it. It belongs to no level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Token {
    /// A word tile, in capitals.
    Word(String),
    /// An object: its noun in small letters, and the way it faces.
    Object(String, Direction),
}

impl Token {
    /// The tile with this word, in any letter case.
    pub fn word(word: &str) -> Self {
        Self::Word(word.to_ascii_uppercase())
    }

    /// An object of this noun, in any letter case, that faces east.
    pub fn object(noun: &str) -> Self {
        Self::Object(noun.to_ascii_lowercase(), Direction::East)
    }

    /// Reads `BABA`, `baba` or `baba:n`.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let (name, facing) = text.split_once(':').map_or((text, None), |(name, facing)| (name, Some(facing)));
        check_name(name)?;
        let (word, object) = (name.to_ascii_uppercase(), name.to_ascii_lowercase());
        let token = match facing {
            _ if name != word && name != object => {
                return Err(format!(
                    "`{name}` mixes letter cases; write `{word}` for a word or `{object}` for an object"
                ));
            }
            Some(_) if name == word => return Err(format!("the word `{word}` cannot face a way; only objects do")),
            None if name == word => Self::Word(word),
            None => Self::Object(object, Direction::East),
            Some(facing) => Self::Object(object, parse_facing(facing)?),
        };
        token.check().map(|()| token)
    }

    /// Says why no level can hold this token, if none can.
    pub(super) fn check(&self) -> Result<(), String> {
        let (Self::Word(name) | Self::Object(name, _)) = self;
        check_name(name)?;
        let word = name.to_ascii_uppercase();
        if RESERVED.contains(&word.as_str()) {
            return Err(format!("`{word}` is reserved for a word that is not built yet"));
        }
        match self {
            Self::Word(_) if *name != word => Err(format!("the word `{name}` must be in capitals")),
            Self::Word(_) => Ok(()),
            Self::Object(..) if let Some(built_in) = Word::parse(&word) => Err(match built_in {
                Word::Noun(Noun::BLANK) => format!("`{name}` is no object; leave the cell empty"),
                Word::Noun(_) => format!("`{name}` is no object; `{word}` is the noun of the word tiles"),
                _ => format!("`{word}` is not a noun, so there is no such object; it can only be a word tile"),
            }),
            Self::Object(..) if *name != name.to_ascii_lowercase() => {
                Err(format!("the object `{name}` must be in small letters"))
            }
            Self::Object(_, facing) => parse_facing(facing.word()).map(drop),
        }
    }
}

/// As a level file spells it.
impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(name) | Self::Object(name, Direction::East) => f.write_str(name),
            Self::Object(name, facing) => write!(f, "{name}:{}", facing.word()),
        }
    }
}

pub(super) fn parse_facing(text: &str) -> Result<Direction, String> {
    let facing = Direction::parse(text).filter(|way| !way.is_diagonal());
    facing.ok_or_else(|| format!("an object faces n, e, s or w, not `{}`", truncated(text)))
}

fn check_name(name: &str) -> Result<(), String> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if name.is_empty() {
        Err("the name of a word or an object is missing".to_owned())
    } else if !is_plain || !name.as_bytes()[0].is_ascii_alphabetic() {
        Err(format!(
            "unknown token `{}`; a name starts with a letter from A to Z, and goes on with letters, digits, `_` or `-`",
            truncated(name)
        ))
    } else if name.len() > MAX_LETTERS {
        Err(format!("`{}` is too long; a name has at most {MAX_LETTERS} letters", truncated(name)))
    } else {
        Ok(())
    }
}

/// As much of a user's text as a message should quote.
fn truncated(text: &str) -> String {
    match text.char_indices().nth(MAX_LETTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
