//! The colours of a picture, each known by one byte.

use gridwright_core::game::{Look, Rgb};
use hashbrown::HashMap;

use super::sheet::is_linked;
use crate::render::{dim, mix};

/// No colour: whatever is underneath shows.
pub(crate) const CLEAR: u8 = 0;
/// No colour either: ground that is underneath is darkened.
pub(super) const SHADOW: u8 = 255;

pub(super) const OUTLINE: Rgb = Rgb(20, 17, 28);
pub(super) const WHITE: Rgb = Rgb(244, 241, 234);
/// How much of the outline's colour a shadow has, out of 255.
const SHADOW_ALPHA: u8 = 90;

/// The colours of the ground, which have the same indices in every look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Shade {
    Background = 1,
    Floor,
    FloorDark,
    FloorLight,
    FloorAccent,
    Outline,
    Core,
    Inner,
    Top,
    Rim,
    Face,
    FaceDark,
    Link,
    MarkedLink,
    Node,
    NodeRim,
    Visited,
    VisitedRim,
}

const SHADES: u8 = Shade::VisitedRim as u8;

/// The colour round and behind a map.
pub const fn background(_look: Look) -> Rgb {
    Rgb(24, 22, 33)
}

/// The colour of a cell with nothing in it.
pub(crate) fn plain_ground(look: Look) -> Rgb {
    let shade = if is_linked(look) { Shade::Background } else { Shade::Floor };
    ground_colours(look).nth(shade as usize - 1).unwrap_or(OUTLINE)
}

/// In the order of [`Shade`].
fn ground_colours(look: Look) -> impl Iterator<Item = Rgb> {
    let floor = match look {
        Look::Cave => [0x565569, 0x48475b, 0x67677d, 0x5f7d68],
        Look::Field => [0x4f7a4a, 0x436b41, 0x628f56, 0xa9bd72],
        _ => [0x22212f, 0x1c1b27, 0x302f42, 0x262535],
    };
    let wall = match look {
        Look::Cave => [0x14111c, 0x241d28, 0x43333a, 0x7a5c4c, 0xa88462, 0x4f3a3a, 0x382a31],
        _ => [0x1d2426, 0x7d8490, 0x858c98, 0x9299a3, 0xbcc2c7, 0x5d6270, 0x474b5a],
    };
    let links = [0x6f7394, 0xe8b44c, 0x2f3147, 0x8a8fb4, 0x2b4a4c, 0x74cfb4];
    let colours = floor.into_iter().chain(wall).chain(links);
    let rgb = |hex: u32| Rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8);
    std::iter::once(background(look)).chain(colours.map(rgb))
}

/// What an index becomes under a shadow.
pub(super) const fn shaded(index: u8) -> u8 {
    match index {
        CLEAR => SHADOW,
        1..=SHADES => index + SHADES,
        _ => index,
    }
}

/// Up to 255 colours: none, the ground's, the ground's in shadow, then the rest as they are asked for.
/// An index never changes its colour.
#[derive(Clone, Debug)]
pub(crate) struct Palette {
    colours: Vec<Rgb>,
    added: HashMap<Rgb, u8>,
    /// How many colours there were before the dimmed ones.
    undimmed: Option<usize>,
}

impl Palette {
    pub(crate) fn new(look: Look) -> Self {
        let in_shadow = ground_colours(look).map(|colour| mix(colour, OUTLINE, SHADOW_ALPHA));
        let colours = std::iter::once(Rgb(0, 0, 0)).chain(ground_colours(look)).chain(in_shadow).collect();
        Self { colours, added: HashMap::new(), undimmed: None }
    }

    /// The index of a colour. Once the palette is full, it is that of the nearest one.
    pub(super) fn index(&mut self, colour: Rgb) -> u8 {
        *self.added.entry(colour).or_insert_with(|| {
            if self.colours.len() < usize::from(SHADOW) {
                self.colours.push(colour);
                return (self.colours.len() - 1) as u8;
            }
            let distance = |other: Rgb| {
                let apart = [other.0.abs_diff(colour.0), other.1.abs_diff(colour.1), other.2.abs_diff(colour.2)];
                apart.map(|channel| u32::from(channel).pow(2)).iter().sum::<u32>()
            };
            (2 * SHADES + 1..SHADOW).min_by_key(|&index| distance(self.colours[usize::from(index)])).unwrap_or(CLEAR)
        })
    }

    /// The index of each colour when it is dimmed. Only the first call adds colours.
    pub(super) fn dimmed(&mut self) -> [u8; 256] {
        let undimmed = 1..*self.undimmed.get_or_insert(self.colours.len());
        std::array::from_fn(|at| if undimmed.contains(&at) { self.index(dim(self.colours[at])) } else { at as u8 })
    }

    /// Three bytes a colour, as PNG and GIF store them.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|&Rgb(red, green, blue)| [red, green, blue]).collect()
    }

    pub(crate) fn to_rgba(&self) -> [[u8; 4]; 256] {
        let mut table = [[0; 4]; 256];
        for (entry, &Rgb(red, green, blue)) in table.iter_mut().zip(&self.colours).skip(1) {
            *entry = [red, green, blue, 255];
        }
        table[usize::from(SHADOW)] = [OUTLINE.0, OUTLINE.1, OUTLINE.2, SHADOW_ALPHA];
        table
    }
}
