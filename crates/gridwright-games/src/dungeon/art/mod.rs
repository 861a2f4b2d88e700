//! How each thing looks. A colour has a shape of its own, which is both the bow of its key and the plate on its door.

mod emblems;
mod fixtures;
mod looks;
mod objects;
mod pictures;
mod scenery;
mod style;
mod ties;

pub(super) use looks::{NAMES as LOOKS, has};
pub(super) use style::{Phase, Styles, of_keys};
pub(super) use ties::ids;

use super::Tile;
use emblems::EMBLEMS;
use gridwright_core::game::{Rgb, Sprite};

const KEY_TINTS: [Rgb; 8] = [
    Rgb(232, 72, 72),
    Rgb(72, 148, 255),
    Rgb(250, 206, 52),
    Rgb(80, 204, 96),
    Rgb(184, 108, 248),
    Rgb(255, 144, 48),
    Rgb(56, 216, 216),
    Rgb(255, 128, 192),
];

pub(super) fn tint(tile: Tile) -> Rgb {
    match tile {
        Tile::Key(colour) | Tile::Door(colour) => KEY_TINTS[colour as usize],
        Tile::SmallKey | Tile::SmallDoor => ties::SILVER,
        Tile::Ledge(_) => ties::SAND,
        Tile::Exit => ties::EXIT,
        Tile::Start | Tile::Wall | Tile::Floor => Rgb(255, 255, 255),
    }
}

pub(super) fn sprite(tile: Tile) -> Sprite {
    let blank = Sprite::new(tile.to_string(), tile.sign(), tint(tile));
    match tile {
        Tile::Start => blank.art(pictures::PLAYER),
        Tile::Exit => blank.art(pictures::EXIT).solid(true),
        Tile::Key(colour) => blank.art(pictures::KEY_SHAFT).art(EMBLEMS[colour as usize].bow),
        Tile::Door(colour) => blank.art(pictures::DOOR).art(EMBLEMS[colour as usize].plate).solid(true),
        Tile::SmallKey => blank.art(pictures::SMALL_KEY),
        Tile::SmallDoor => blank.art(pictures::SMALL_DOOR).solid(true),
        // The picture points south.
        Tile::Ledge(way) => blank.turned_art(pictures::LEDGE, way.opposite() as u8 / 2, false),
        Tile::Wall | Tile::Floor => blank,
    }
}

pub(super) fn open_door(door: Tile) -> Sprite {
    Sprite::new(format!("open {door}"), "'", tint(door)).art(pictures::OPEN_DOOR)
}

pub(super) fn player() -> Sprite {
    let mut player = sprite(Tile::Start);
    player.name = "player".to_owned();
    player
}
