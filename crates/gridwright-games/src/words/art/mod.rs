//! How words and objects look.

mod pictures;

use super::vocabulary::{Property, Token, Word};
use gridwright_core::game::{Anchor, Rgb, Sprite};
use gridwright_core::grid::Direction;

/// The look of one noun's objects.
pub(super) struct NounArt {
    pub(super) noun: &'static str,
    glyph: &'static str,
    colour: Rgb,
    shape: Shape,
    rows: &'static str,
}

/// In the order in which they lie on each other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Ground,
    /// Drawn facing north, and turned the way it faces.
    Track,
    Block,
    Item,
    /// Drawn facing east; it shows the way it faces.
    Creature,
}

const fn art(noun: &'static str, glyph: &'static str, colour: Rgb, shape: Shape, rows: &'static str) -> NounArt {
    NounArt { noun, glyph, colour, shape, rows }
}

pub(super) static NOUNS_WITH_ART: [NounArt; 19] = [
    art("baba", "b", Rgb(240, 232, 236), Shape::Creature, pictures::BABA),
    art("keke", "k", Rgb(240, 140, 84), Shape::Creature, pictures::KEKE),
    art("flag", "|>", Rgb(244, 212, 84), Shape::Item, pictures::FLAG),
    art("wall", "##", Rgb(140, 152, 180), Shape::Block, pictures::WALL),
    art("rock", "()", Rgb(196, 156, 104), Shape::Item, pictures::ROCK),
    art("ball", "o", Rgb(96, 196, 228), Shape::Item, pictures::BALL),
    art("skull", "8<", Rgb(228, 88, 96), Shape::Item, pictures::SKULL),
    art("love", "<3", Rgb(244, 120, 184), Shape::Item, pictures::LOVE),
    art("key", "o-", Rgb(236, 188, 92), Shape::Item, pictures::KEY),
    art("door", "[]", Rgb(204, 116, 84), Shape::Block, pictures::DOOR),
    art("box", "[x", Rgb(188, 136, 84), Shape::Item, pictures::BOX),
    art("belt", "=", Rgb(128, 148, 232), Shape::Track, pictures::BELT),
    art("tree", "Y", Rgb(84, 184, 104), Shape::Item, pictures::TREE),
    art("mount", "/\\", Rgb(164, 148, 196), Shape::Block, pictures::MOUNT),
    art("water", "~~", Rgb(84, 148, 236), Shape::Ground, pictures::WATER),
    art("lava", "^^", Rgb(244, 112, 52), Shape::Ground, pictures::LAVA),
    art("goop", "%%", Rgb(148, 196, 64), Shape::Ground, pictures::GOOP),
    art("grass", "\"\"", Rgb(104, 176, 88), Shape::Ground, pictures::GRASS),
    art("floor", "::", Rgb(140, 132, 128), Shape::Ground, pictures::FLOOR),
];

/// For nouns that have no art.
const SPARE_COLOURS: [Rgb; 6] = [
    Rgb(120, 208, 196),
    Rgb(200, 152, 236),
    Rgb(228, 172, 140),
    Rgb(168, 204, 128),
    Rgb(140, 172, 240),
    Rgb(232, 148, 168),
];
/// The words whose first letters would be unclear, or another word's.
#[rustfmt::skip]
const SHORT_FORMS: [(&str, &str, &str); 26] = [
    ("IS", "= ", " = "), ("AND", "& ", " & "), ("BALL", "Bl", "Bal"), ("BLANK", "Bk", "Bnk"), ("KEY", "Ky", "Key"),
    ("FLAG", "Fl", "Flg"), ("FLOOR", "Fr", "Flr"), ("FLOAT", "Ft", "Flt"), ("WATER", "Wt", "Wtr"),
    ("MOUNT", "Mt", "Mnt"), ("MOVE", "Mv", "Mov"), ("DOOR", "Do", "Dor"), ("DOWN", "Dn", "Dwn"), ("PUSH", "Pu", "Psh"),
    ("PULL", "Pl", "Pul"), ("SHIFT", "Sf", "Sft"), ("SHUT", "Sh", "Sht"), ("STOP", "St", "Stp"), ("SINK", "Si", "Snk"),
    ("TEXT", "Tx", "Txt"), ("ROCK", "Ro", "Rck"), ("MELT", "Me", "Mlt"), ("OPEN", "Op", "Opn"), ("LEFT", "Le", "Lft"),
    ("RIGHT", "Ri", "Rgt"), ("BELT", "Be", "Blt"),
];
const INK: Rgb = Rgb(24, 22, 32);

fn art_of(noun: &str) -> Option<&'static NounArt> {
    NOUNS_WITH_ART.iter().find(|art| art.noun.eq_ignore_ascii_case(noun))
}

/// Higher objects are drawn over lower ones.
pub(super) fn height(noun: &str) -> u8 {
    art_of(noun).map_or(Shape::Item, |art| art.shape) as u8
}

pub(super) fn noun_colour(noun: &str) -> Rgb {
    let sum: usize = noun.bytes().map(|byte| usize::from(byte.to_ascii_lowercase())).sum();
    art_of(noun).map_or(SPARE_COLOURS[sum % SPARE_COLOURS.len()], |art| art.colour)
}

pub(super) fn property_colour(property: Property) -> Rgb {
    match property {
        Property::You => Rgb(244, 112, 168),
        Property::Win => Rgb(244, 212, 84),
        Property::Kill => Rgb(236, 92, 92),
        Property::Push => Rgb(204, 160, 100),
        Property::Stop => Rgb(112, 184, 112),
        Property::Move => Rgb(168, 212, 92),
        Property::Sink => Rgb(100, 160, 240),
        Property::Hot => Rgb(248, 140, 68),
        Property::Melt => Rgb(124, 212, 228),
        Property::Open => Rgb(240, 200, 112),
        Property::Shut => Rgb(216, 112, 88),
        Property::Float => Rgb(148, 196, 248),
        Property::Weak => Rgb(176, 168, 160),
        Property::Pull => Rgb(184, 140, 112),
        Property::Shift => Rgb(128, 148, 232),
        Property::Tele => Rgb(188, 132, 240),
        Property::Right | Property::Up | Property::Left | Property::Down => Rgb(104, 208, 184),
    }
}

/// `is_active` says of a word that it is part of a rule, and of an object that its facing matters.
pub(super) fn sprite(token: &Token, is_active: bool) -> Sprite {
    match token {
        Token::Word(word) => tile(word, is_active),
        Token::Object(noun, facing) => object(noun, *facing, is_active, token.to_string()),
    }
}

fn tile(word: &str, lit: bool) -> Sprite {
    let colour = match Word::parse(word) {
        Some(Word::Property(property)) => property_colour(property),
        Some(Word::Is | Word::Has | Word::And) => Rgb(236, 236, 244),
        Some(Word::Not) => Rgb(244, 124, 112),
        Some(Word::Noun(_)) | None => noun_colour(word),
    };
    let Rgb(red, green, blue) = colour;
    let blend = |towards: u16, parts: u16| {
        let mix = |channel: u8| ((u16::from(channel) * (8 - parts) + towards * parts) / 8) as u8;
        Rgb(mix(red), mix(green), mix(blue))
    };
    let (plate, ink) = if lit { (pictures::LIT_TILE, blend(255, 4)) } else { (pictures::TILE, blend(150, 2)) };
    // Four letters on one line would run into the next tile's. Padded to eight, they break into two and two.
    let text =
        if word.len() == 4 && word.is_ascii() { format!(" {}  {} ", &word[..2], &word[2..]) } else { word.to_owned() };
    let [glyph, abbreviation] = short_forms(word);
    Sprite::new(word, glyph, colour).captioned(word).abbreviated(abbreviation).solid(lit).art(plate).text(
        text,
        ink,
        Anchor::Centre,
    )
}

/// A word in two characters and in three, which tell apart all the words that have art. Only the first letter is a
/// capital, so that words in a row do not run together.
fn short_forms(word: &str) -> [String; 2] {
    if let Some((_, two, three)) = SHORT_FORMS.iter().find(|forms| forms.0 == word) {
        return [(*two).to_owned(), (*three).to_owned()];
    }
    let letters = word.chars().filter(char::is_ascii_graphic).enumerate();
    let letters = letters.map(|(index, letter)| if index == 0 { letter } else { letter.to_ascii_lowercase() });
    [2, 3].map(|count| letters.clone().take(count).collect())
}

fn object(noun: &str, facing: Direction, facing_matters: bool, name: String) -> Sprite {
    let (art, quarter_turns) = (art_of(noun), facing as u8 / 2);
    let shape = art.map_or(Shape::Item, |art| art.shape);
    let initials: String = noun.chars().filter(char::is_ascii_graphic).take(2).collect();
    let (mut glyph, mut caption) = (art.map_or(&*initials, |art| art.glyph).to_owned(), noun.to_owned());
    if facing_matters || matches!(shape, Shape::Creature | Shape::Track) {
        let arrow = ['^', '>', 'v', '<'][usize::from(quarter_turns)];
        (glyph, caption) = (glyph.chars().take(1).chain([arrow]).collect(), format!("{noun}{arrow}"));
    }
    // Ground and walls fill their cells.
    let fills = art.is_some() && glyph.as_bytes().first() == glyph.as_bytes().get(1);
    let abbreviation = if fills { glyph[..1].repeat(3) } else { glyph.clone() };
    let sprite = Sprite::new(name, glyph, noun_colour(noun)).captioned(caption).abbreviated(abbreviation);
    let (sprite, needs_pointer) = match art {
        Some(art) if shape == Shape::Track => (sprite.turned_art(art.rows, quarter_turns, false), false),
        Some(art) if shape == Shape::Creature => {
            let is_sideways = matches!(facing, Direction::East | Direction::West);
            (sprite.turned_art(art.rows, 0, facing == Direction::West), !is_sideways)
        }
        Some(art) => (sprite.art(art.rows), facing_matters),
        None => (sprite.art(pictures::PLAIN).text(initials.to_ascii_uppercase(), INK, Anchor::Centre), facing_matters),
    };
    if needs_pointer { sprite.turned_art(pictures::POINTER, quarter_turns, false) } else { sprite }
}
