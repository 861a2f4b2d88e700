//! How words and objects look.

mod pictures;

use super::vocabulary::{Property, Token};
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
    Block,
    Item,
    /// Drawn facing east; it shows the way it faces.
    Creature,
}

const fn art(noun: &'static str, glyph: &'static str, colour: Rgb, shape: Shape, rows: &'static str) -> NounArt {
    NounArt { noun, glyph, colour, shape, rows }
}

pub(super) static NOUNS_WITH_ART: [NounArt; 17] = [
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
    }
}

/// `lit` says whether a word is part of a rule.
pub(super) fn sprite(token: &Token, lit: bool) -> Sprite {
    match token {
        Token::Word(word) => tile(word, lit),
        Token::Object(noun, facing) => object(noun, *facing, token.to_string()),
    }
}

fn tile(word: &str, lit: bool) -> Sprite {
    let property = Property::parse(word);
    let colour =
        if word == "IS" { Rgb(236, 236, 244) } else { property.map_or_else(|| noun_colour(word), property_colour) };
    let Rgb(red, green, blue) = colour;
    let blend = |towards: u16, parts: u16| {
        let mix = |channel: u8| ((u16::from(channel) * (8 - parts) + towards * parts) / 8) as u8;
        Rgb(mix(red), mix(green), mix(blue))
    };
    let (plate, ink) = if lit { (pictures::LIT_TILE, blend(255, 4)) } else { (pictures::TILE, blend(150, 2)) };
    // Four letters on one line would run into the next tile's. Padded to eight, they break into two and two.
    let text =
        if word.len() == 4 && word.is_ascii() { format!(" {}  {} ", &word[..2], &word[2..]) } else { word.to_owned() };
    Sprite::new(word, tile_glyph(word), colour).captioned(word).solid(lit).art(plate).text(text, ink, Anchor::Centre)
}

/// Two capitals, which tell apart all the words that have art.
fn tile_glyph(word: &str) -> String {
    let clashing = [
        ("BALL", "BL"),
        ("BLANK", "BK"),
        ("KEY", "KY"),
        ("FLOOR", "FR"),
        ("WATER", "WT"),
        ("MOUNT", "MT"),
        ("MOVE", "MV"),
    ];
    let special = clashing.iter().find(|(clash, _)| *clash == word);
    special
        .map_or_else(|| word.chars().filter(char::is_ascii_graphic).take(2).collect(), |(_, glyph)| (*glyph).to_owned())
}

fn object(noun: &str, facing: Direction, name: String) -> Sprite {
    let quarter_turns = facing as u8 / 2;
    let arrow = ['^', '>', 'v', '<'][usize::from(quarter_turns)];
    let art = art_of(noun);
    let is_creature = art.is_some_and(|art| art.shape == Shape::Creature);
    let sprite = match art {
        Some(art) if is_creature => Sprite::new(name, format!("{}{arrow}", art.glyph), art.colour)
            .captioned(format!("{noun}{arrow}"))
            .turned_art(art.rows, 0, facing == Direction::West),
        Some(art) => Sprite::new(name, art.glyph, art.colour).captioned(noun).art(art.rows),
        None => {
            let initials: String = noun.chars().filter(char::is_ascii_graphic).take(2).collect();
            let sprite = Sprite::new(name, initials.as_str(), noun_colour(noun)).captioned(noun);
            sprite.art(pictures::PLAIN).text(initials.to_ascii_uppercase(), INK, Anchor::Centre)
        }
    };
    // Facing matters only to what is MOVE, so a pointer shows it only where the picture suggests otherwise.
    let is_misleading = is_creature && matches!(facing, Direction::North | Direction::South);
    if is_misleading { sprite.turned_art(pictures::POINTER, quarter_turns, false) } else { sprite }
}
