//! Scenes as terminal cells and as pixels.

pub mod cells;
pub mod motion;
pub mod pixels;

use gridwright_core::game::Rgb;

/// The colour that points out a thing.
const RING: Rgb = Rgb(255, 255, 160);

/// `from`, moved towards `to` by `amount` out of 255.
fn mix(from: Rgb, to: Rgb, amount: u8) -> Rgb {
    let channel = |from: u8, to: u8| {
        ((u32::from(from) * u32::from(255 - amount) + u32::from(to) * u32::from(amount) + 127) / 255) as u8
    };
    Rgb(channel(from.0, to.0), channel(from.1, to.1), channel(from.2, to.2))
}

/// Perceived brightness, from 0 to 255.
fn brightness(Rgb(red, green, blue): Rgb) -> u32 {
    (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10
}

/// The colour of something that is out of the player's reach.
fn dim(colour: Rgb) -> Rgb {
    mix(colour, Rgb(16, 14, 24), 150)
}
