//! What a cell can hold, with its sign in a map and its name for people.

use std::fmt;

use gridwright_core::grid::Direction;

/// The colour of a key and of the doors that it opens. A map writes the key as `a` to `h`, and the door as `A` to `H`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Colour {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
}

impl Colour {
    /// All eight, in order.
    pub const ALL: [Self; 8] = [Self::A, Self::B, Self::C, Self::D, Self::E, Self::F, Self::G, Self::H];

    /// The key's sign: `a` to `h`.
    pub const fn letter(self) -> char {
        (b'a' + self as u8) as char
    }

    /// Its place in a set of colours.
    pub(super) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// What one cell of a dungeon holds. It displays as a name, such as `key a` or `ledge south`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Rock, which cannot be entered.
    Wall,
    /// Floor with nothing on it.
    Floor,
    /// The floor on which the player starts.
    Start,
    /// Stepping here wins.
    Exit,
    /// A key that is kept for good.
    Key(Colour),
    /// A door that only a holder of its colour can enter.
    Door(Colour),
    /// A key that opens any one small door.
    SmallKey,
    /// A door that uses up a small key, and then stays open.
    SmallDoor,
    /// A step onto it, and a step off it, must go this way: north, east, south or west.
    Ledge(Direction),
}

impl Tile {
    /// The character that stands for it in a map.
    pub const fn sign(self) -> char {
        match self {
            Self::Wall => '#',
            Self::Floor => '.',
            Self::Start => '@',
            Self::Exit => '$',
            Self::Key(colour) => colour.letter(),
            Self::Door(colour) => colour.letter().to_ascii_uppercase(),
            Self::SmallKey => 'k',
            Self::SmallDoor => 'K',
            Self::Ledge(way) => ['^', '>', 'v', '<'][way as usize / 2],
        }
    }

    /// The tile that a character of a map stands for.
    pub fn from_sign(sign: char) -> Option<Self> {
        [Self::Floor, Self::Wall].into_iter().chain(Self::entities()).find(|tile| tile.sign() == sign)
    }

    /// Every tile but wall and floor, in the order of an editor's palette.
    pub(super) fn entities() -> impl Iterator<Item = Self> {
        let locks = Colour::ALL.into_iter().flat_map(|colour| [Self::Key(colour), Self::Door(colour)]);
        let ledges = Direction::CARDINAL.map(Self::Ledge);
        [Self::Start, Self::Exit, Self::SmallKey, Self::SmallDoor].into_iter().chain(ledges).chain(locks)
    }

    /// Whether a step that goes `way` may start or end here, as far as ledges are concerned.
    #[inline]
    pub(super) fn lets_go(self, way: Direction) -> bool {
        !matches!(self, Self::Ledge(only) if only != way)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall => f.write_str("wall"),
            Self::Floor => f.write_str("floor"),
            Self::Start => f.write_str("start"),
            Self::Exit => f.write_str("exit"),
            Self::Key(_) => write!(f, "key {}", self.sign()),
            Self::Door(_) => write!(f, "door {}", self.sign()),
            Self::SmallKey => f.write_str("small key"),
            Self::SmallDoor => f.write_str("small door"),
            Self::Ledge(way) => write!(f, "ledge {}", way.name()),
        }
    }
}
