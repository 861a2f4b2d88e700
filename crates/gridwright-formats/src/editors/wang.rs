//! Drawing walls with a developer's own tile set, through one of its Wang sets.
//!
//! A blob or edge set has a tile on each wall cell. A corner set cannot show a wall or a passage one cell wide that
//! way, so its tiles lie between the cells instead, each with the centres of four cells as its corners.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gridwright_core::error::{Error, Result, either, printable};
use gridwright_core::grid::{Direction, Pos};

use super::classes::Classes;
use super::tiled::{Joins, TileSet, WangId, WangSet};
use super::tiling::{FLIPPED_ACROSS, FLIPPED_DIAGONALLY, FLIPPED_DOWN, ID_BITS};
use crate::Resolver;
use crate::render::pixels::tiles::{scatter, shape_of};

const SIDES: u8 = 0b0101_0101;
const TOP_LEFT: u8 = 1 << Direction::NorthWest as u8;
/// What a colour may be called, likeliest first.
const WALL_WORDS: [&str; 7] = ["wall", "solid", "cliff", "rock", "brick", "hedge", "water"];
const FLOOR_WORDS: [&str; 6] = ["floor", "ground", "grass", "sand", "dirt", "path"];

/// Tiles of one shape, each with its probability.
type Choices = Vec<(u32, f64)>;

/// The developer's tile set, as read from its file.
#[derive(Debug)]
pub(crate) struct OwnTileset {
    pub(super) file: PathBuf,
    pub(super) tileset: TileSet,
    pub(super) classes: Classes,
    /// Its file and those that it names.
    pub(crate) sources: Vec<PathBuf>,
    /// A Wang set's name, or that and a colon and the colour of the walls.
    wang_set: Option<String>,
}

impl OwnTileset {
    pub(crate) fn load(file: &Path, resolver: Resolver, wang_set: Option<String>) -> Result<Self> {
        let (tileset, sources) = TileSet::load(file, resolver)?;
        Ok(Self {
            file: file.to_owned(),
            classes: Classes::new(&tileset),
            tileset,
            sources: Vec::from_iter(sources),
            wang_set,
        })
    }
}

/// The tiles of one Wang set, by the shape of wall that they show.
pub(super) struct OwnArt<'a> {
    pub(super) file: &'a Path,
    pub(super) tileset: &'a TileSet,
    pub(super) classes: &'a Classes,
    pub(super) set: &'a WangSet,
    pub(super) wall_colour: u8,
    joins: Joins,
    floors: Choices,
    by_shape: Vec<Choices>,
    /// For each shape, itself or the nearest that has a tile.
    stand_in: [u8; 256],
    used_stand_in: Cell<bool>,
}

impl<'a> OwnArt<'a> {
    pub(super) fn new(own: &'a OwnTileset, may_turn: bool, warnings: &mut Vec<String>) -> Result<Self> {
        let OwnTileset { file, tileset, classes, wang_set, .. } = own;
        let fault = |message: String| Error::input(message).in_file(file.display());
        let (set, colour) = pick_set(&tileset.wang_sets, wang_set.as_deref()).map_err(fault)?;
        let wall_colour = pick_wall_colour(set, colour, warnings).map_err(fault)?;
        let flips = |flips: &u32| may_turn || flips & FLIPPED_DIAGONALLY == 0;
        let flips: Vec<u32> = allowed_flips(tileset).into_iter().filter(flips).collect();
        let (floors, by_shape) = sort_tiles(tileset, set, wall_colour, &flips);
        let mut stand_in = [0; 256];
        for shape in shapes(set.joins) {
            let known = shapes(set.joins).filter(|&other| !by_shape[usize::from(other)].is_empty());
            // The top left corner is the tile's own cell, by which the map is read back. With no wall there is no tile.
            let known = known.chain((set.joins == Joins::Corners).then_some(0));
            let known = known.filter(|other| set.joins != Joins::Corners || (other ^ shape) & TOP_LEFT == 0);
            let distance = |other: &u8| (other ^ shape).count_ones() + 4 * ((other ^ shape) & SIDES).count_ones();
            stand_in[usize::from(shape)] = known
                .min_by_key(distance)
                .ok_or_else(|| fault(format!("the Wang set `{}` has no tile for the inside of a wall", set.name)))?;
        }
        let (joins, used_stand_in) = (set.joins, Cell::new(false));
        Ok(Self { file, tileset, classes, set, wall_colour, joins, floors, by_shape, stand_in, used_stand_in })
    }

    pub(super) fn joins_at_corners(&self) -> bool {
        self.joins == Joins::Corners
    }

    /// The tile for the inside of a wall.
    pub(super) fn solid_tile(&self) -> u32 {
        likeliest(&self.by_shape[usize::from(self.stand_in[usize::from(reduced(self.joins, u8::MAX))])])
    }

    /// The ids of the tiles that lie wholly on wall cells.
    pub(super) fn wall_tiles(&self) -> BTreeSet<u32> {
        let whole = shapes(self.joins).filter(|&shape| !self.joins_at_corners() || shape == !SIDES);
        let tiles = whole.flat_map(|shape| &self.by_shape[usize::from(shape)]).map(|&(tile, _)| tile);
        tiles.chain([self.solid_tile()]).filter_map(|tile| (tile & ID_BITS).checked_sub(1)).collect()
    }

    /// The floor's tile for a cell, given which of its neighbours are wall.
    pub(super) fn floor(&self, at: Pos, is_wall: bool, around: u8) -> u32 {
        // Tiles between the cells leave half a cell bare along the top and the left.
        let is_bare_wall = is_wall && self.joins_at_corners() && at.x.min(at.y) == 0;
        let solid = &self.by_shape[usize::from(!SIDES)];
        match is_bare_wall && !solid.is_empty() {
            true => choose(solid, at),
            // They also cover a part of each cell by a wall, which would cut a decoration.
            false if self.joins_at_corners() && (is_wall || around != 0) => likeliest(&self.floors),
            false => choose(&self.floors, at),
        }
    }

    /// The tile for a cell, given which of its neighbours are wall.
    pub(super) fn wall(&self, at: Pos, is_wall: bool, around: u8) -> u32 {
        let shape = match self.joins {
            Joins::Corners => {
                let moved = |from: Direction, to: Direction| (around >> from as u8 & 1) << to as u8;
                moved(Direction::East, Direction::NorthEast)
                    | moved(Direction::SouthEast, Direction::SouthEast)
                    | moved(Direction::South, Direction::SouthWest)
                    | if is_wall { TOP_LEFT } else { 0 }
            }
            _ if !is_wall => return 0,
            joins => reduced(joins, around),
        };
        let stand_in = self.stand_in[usize::from(shape)];
        self.used_stand_in.set(self.used_stand_in.get() || stand_in != shape);
        choose(&self.by_shape[usize::from(stand_in)], at)
    }

    /// A warning, if some cell got a tile of the wrong shape. It is the same for every level of a batch.
    pub(super) fn shortfall(self) -> Option<String> {
        let missing: Vec<u8> = shapes(self.joins).filter(|&shape| self.stand_in[usize::from(shape)] != shape).collect();
        let example = *missing.last().filter(|_| self.used_stand_in.get())?;
        let ways = Direction::ALL.into_iter().filter(|&way| example >> way as u8 & 1 == 1).map(Direction::word);
        let example = if example == 0 { "no side".to_owned() } else { Vec::from_iter(ways).join(" ") };
        Some(format!(
            "The Wang set `{}` is missing {} of the {} tile shapes, such as the one with wall at {example}; the nearest \
             tile stands in.",
            printable(&self.set.name),
            missing.len(),
            shapes(self.joins).count(),
        ))
    }
}

fn reduced(joins: Joins, wall_bits: u8) -> u8 {
    match joins {
        Joins::Blob => shape_of(wall_bits),
        Joins::Edges => wall_bits & SIDES,
        Joins::Corners => wall_bits & !SIDES,
    }
}

fn shapes(joins: Joins) -> impl Iterator<Item = u8> {
    (0..=u8::MAX).filter(move |&bits| reduced(joins, bits) == bits)
}

fn choose(choices: &Choices, at: Pos) -> u32 {
    let total: f64 = choices.iter().map(|(_, probability)| probability).sum();
    let mut left = total * f64::from(scatter(at)) / (f64::from(u32::MAX) + 1.0);
    let is_drawn = |(_, probability): &&(u32, f64)| {
        left -= probability;
        left < 0.0
    };
    choices.iter().find(is_drawn).or(choices.first()).map_or(0, |&(tile, _)| tile)
}

fn likeliest(choices: &Choices) -> u32 {
    choices.iter().rev().max_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |&(tile, _)| tile)
}

fn pick_set<'a>(sets: &'a [WangSet], wanted: Option<&'a str>) -> Result<(&'a WangSet, Option<&'a str>), String> {
    let names = || either(sets.iter().map(|set| format!("`{}`", set.name)));
    let named = |name: &str| sets.iter().find(|set| set.name.trim().eq_ignore_ascii_case(name.trim()));
    match (sets, wanted) {
        ([], _) => Err("this tile set has no Wang set; add one under Terrain Sets, in Tiled 1.5 or later".into()),
        ([only], None) => Ok((only, None)),
        (_, None) => Err(format!("this tile set has several Wang sets; pick {} with option `wang-set`", names())),
        (_, Some(wanted)) => {
            let with_colour = || wanted.rsplit_once(':').and_then(|(name, colour)| Some((named(name)?, Some(colour))));
            let found = named(wanted).map(|set| (set, None)).or_else(with_colour);
            found.ok_or_else(|| format!("option `wang-set`: there is no Wang set `{wanted}`; expected {}", names()))
        }
    }
}

fn colour_called(set: &WangSet, words: &[&str], other_than: Option<u8>) -> Option<u8> {
    let colours = || (1..=u8::MAX).zip(&set.colours).filter(|&(colour, _)| Some(colour) != other_than);
    words.iter().find_map(|word| Some(colours().find(|(_, name)| name.to_lowercase().contains(word))?.0))
}

fn pick_wall_colour(set: &WangSet, wanted: Option<&str>, warnings: &mut Vec<String>) -> Result<u8, String> {
    if let Some(wanted) = wanted {
        let names = either(set.colours.iter().map(|name| format!("`{name}`")));
        return set
            .colour(wanted)
            .ok_or_else(|| format!("option `wang-set`: `{}` has no colour `{wanted}`; expected {names}", set.name));
    }
    let is_floor_first = set.colours.len() > 1 && colour_called(set, &FLOOR_WORDS, None) == Some(1);
    let colour = colour_called(set, &WALL_WORDS, None).unwrap_or(if is_floor_first { 2 } else { 1 });
    if set.colours.len() > 1 && colour_called(set, &WALL_WORDS[..1], None).is_none() {
        let (name, colour) = (&set.name, &set.colours[usize::from(colour) - 1]);
        warnings.push(printable(&format!(
            "Walls are drawn as `{colour}`; option `wang-set` \"{name}:COLOUR\" picks another."
        )));
    }
    Ok(colour)
}

/// The flips that the tile set allows, none first.
fn allowed_flips(tileset: &TileSet) -> Vec<u32> {
    let [across, down, turn] = tileset.transformations;
    let is_allowed = |flips: &u32| match turn {
        // An even number of flips makes a turn, and an odd number a mirror image.
        true => across || down || flips.count_ones().is_multiple_of(2),
        false => flips & !((u32::from(across) * FLIPPED_ACROSS) | (u32::from(down) * FLIPPED_DOWN)) == 0,
    };
    (0..8).map(|flips| flips * FLIPPED_DIAGONALLY).filter(is_allowed).collect()
}

/// The floor tiles, and the wall tiles of each shape.
fn sort_tiles(tileset: &TileSet, set: &WangSet, wall: u8, flips: &[u32]) -> (Choices, Vec<Choices>) {
    let has = |id: &WangId, colour: u8| id.0.contains(&colour);
    let borders = |colour: u8| set.tiles.values().filter(|id| has(id, wall) && has(id, colour)).count();
    let others = (1..=u8::MAX).take(set.colours.len()).filter(|&colour| colour != wall);
    let named = colour_called(set, &FLOOR_WORDS, Some(wall));
    let floor = others.rev().max_by_key(|&colour| (borders(colour) > 0, Some(colour) == named, borders(colour)));
    let (mut floors, mut by_shape) = (Choices::new(), vec![Choices::new(); 256]);
    for &flip in flips {
        // A flipped tile only fills a gap.
        let is_filled: Vec<bool> = by_shape.iter().map(|choices| !choices.is_empty()).collect();
        for (&tile, id) in &set.tiles {
            let choice = ((tile + 1) | flip, tileset.tiles.get(&tile).map_or(1.0, |tile| tile.probability));
            let shape = usize::from(reduced(set.joins, id.flipped(flip).bits_of(wall)));
            if id.0.iter().any(|&colour| colour != 0 && colour != wall && Some(colour) != floor) {
                continue;
            } else if !id.is_wall(wall) {
                floors.extend((flip == 0).then_some(choice));
            } else if !is_filled[shape] && (shape > 0 || set.joins != Joins::Corners) {
                by_shape[shape].push(choice);
            }
        }
    }
    if floors.is_empty() {
        let marked = tileset.tiles.iter().filter(|(_, tile)| tile.label.class.eq_ignore_ascii_case("floor"));
        floors.extend(marked.map(|(id, tile)| (id + 1, tile.probability)));
    }
    (floors, by_shape)
}
