//! A checked dungeon.

use std::sync::Arc;

use super::things::Things;
use super::{Colour, Tile};
use gridwright_core::error::{Problems, Result};
use gridwright_core::game::{Draft, Edit};
use gridwright_core::grid::{BitGrid, Pos, Size};
use gridwright_core::terrain::Terrain;

/// The largest map.
pub(super) const MAX_SIZE: Size = Size::new(8192, 8192);
/// The most cells that hold something other than wall or floor.
pub(super) const MAX_ENTITIES: usize = 1_000_000;

/// One dungeon: a rectangle of [`Tile`]s with one start, and an exit or a goal.
///
/// It may also have further [floors](Dungeon::floors), and [things](Dungeon::things) of its author's own. The methods
/// about tiles then tell of the first floor's walls and built-in signs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dungeon {
    /// Always tiles. Scenes share it.
    pub(super) ground: Arc<Terrain>,
    size: Size,
    pub(super) tiles: Vec<Tile>,
    /// In reading order.
    entities: Vec<(Pos, Tile)>,
    /// The cells of the small keys and small doors, in reading order. A state has one bit for each.
    single_use: Vec<Pos>,
    pub(super) entrance: Pos,
    /// For a level that uses more than the built-in signs on one floor. It is then played by these alone.
    pub(super) things: Option<Arc<Things>>,
}

impl Dungeon {
    /// A dungeon of these walls, with these entities on its floor. It is checked as a level file would be.
    pub fn new(walls: BitGrid, entities: impl IntoIterator<Item = (Pos, Tile)>) -> Result<Self> {
        let (mut draft, problems) = (Draft::new(Terrain::Tiles(walls)), Problems::default());
        draft.things.extend(entities.into_iter().map(|(at, tile)| super::draft::thing(at, tile)));
        let dungeon = Self::from_draft(&draft, &problems);
        problems.finish(dungeon)
    }

    /// The entities are on floor cells of their own, and one of them is the start.
    pub(super) fn assemble(walls: BitGrid, mut entities: Vec<(Pos, Tile)>) -> Self {
        let size = walls.size();
        entities.sort_by_key(|&(at, _)| at);
        let mut tiles = Vec::with_capacity(size.area() as usize);
        for y in 0..size.height {
            let row = walls.row(y);
            let is_wall = |x: usize| row[x / 64] >> (x % 64) & 1 == 1;
            tiles.extend((0..size.width as usize).map(|x| if is_wall(x) { Tile::Wall } else { Tile::Floor }));
        }
        let (mut single_use, mut entrance) = (Vec::new(), Pos::default());
        for &(at, tile) in &entities {
            tiles[size.index(at)] = tile;
            match tile {
                Tile::Start => entrance = at,
                Tile::SmallKey | Tile::SmallDoor => single_use.push(at),
                _ => {}
            }
        }
        Self { ground: Arc::new(Terrain::Tiles(walls)), size, tiles, entities, single_use, entrance, things: None }
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What a cell holds before the first move. Outside the map is wall.
    #[inline]
    pub fn tile(&self, at: Pos) -> Tile {
        if self.size.contains(at) { self.tiles[self.size.index(at)] } else { Tile::Wall }
    }

    /// The rows of tiles, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.tiles.chunks(self.size.width as usize)
    }

    /// Every cell that is neither wall nor bare floor, in reading order.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = (Pos, Tile)> {
        self.entities.iter().copied()
    }

    /// The cell on which the player starts, on the floor that the start [`State`](super::State) gives.
    pub fn start_cell(&self) -> Pos {
        self.entrance
    }

    /// The number of the small key or small door in this cell.
    pub(super) fn single_use_number(&self, at: Pos) -> usize {
        self.single_use.partition_point(|&other| other < at)
    }

    /// The first cell that holds `wanted`.
    pub(super) fn find(&self, wanted: Tile) -> Option<Pos> {
        self.entities().find(|&(_, tile)| tile == wanted).map(|(at, _)| at)
    }

    /// Doors that nothing opens and ledges that nobody can cross, a sentence for each sort.
    pub(super) fn likely_mistakes(&self) -> Vec<String> {
        let locks = Colour::ALL.map(|colour| (Tile::Key(colour), Tile::Door(colour)));
        let locks = locks.into_iter().chain([(Tile::SmallKey, Tile::SmallDoor)]);
        let keyless = locks.filter(|&(key, _)| self.find(key).is_none()).filter_map(|(key, door)| {
            Some(format!("The {door} at {} can never be opened: there is no {key}.", self.find(door)?))
        });
        let blocked = self.entities().find_map(|(at, tile)| {
            let Tile::Ledge(way) = tile else { return None };
            (self.tile(at.step(way)) == Tile::Wall).then(|| format!("The ledge at {at} points into a wall."))
        });
        keyless.chain(blocked).collect()
    }
}
