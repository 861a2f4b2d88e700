//! One step of the player.

use super::number_set::NumberSet;
use super::world::WorldState;
use super::{Colour, Dungeon, Tile};
use gridwright_core::game::{Event, Events, Rules, Status};
use gridwright_core::grid::{Direction, Pos};

/// Where the player is, and what has been taken and opened.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) at: Pos,
    /// One bit for each colour held.
    pub(super) colours: u8,
    pub(super) small_keys: u32,
    /// The small keys taken and the small doors opened.
    pub(super) used: NumberSet,
    pub(super) floor: u8,
    /// In a level with things of its own, the whole state. The other fields then follow it, and `used` is empty.
    pub(super) world: Option<Box<WorldState>>,
}

impl State {
    /// The player's cell.
    pub fn position(&self) -> Pos {
        self.at
    }

    /// The number of the player's floor, from 0.
    pub fn floor(&self) -> usize {
        self.floor.into()
    }

    /// Whether the player holds the key of this colour.
    pub fn has_key(&self, colour: Colour) -> bool {
        self.colours & colour.bit() != 0
    }

    /// How many small keys the player holds.
    pub fn small_keys(&self) -> u32 {
        self.small_keys
    }

    /// The same belongings on another cell.
    pub(super) fn moved_to(&self, at: Pos) -> Self {
        Self { at, ..self.clone() }
    }
}

/// Why a step cannot be taken.
#[derive(Clone, Copy)]
enum Obstacle {
    Diagonal,
    Wall,
    Ledge(Pos, Direction),
    Door(Colour),
    SmallDoor,
}

impl Obstacle {
    fn event(self, ahead: Pos) -> Event {
        Event::impossible(match self {
            Self::Diagonal => "Steps go north, east, south or west.".to_owned(),
            Self::Wall => "A wall is in the way.".to_owned(),
            Self::Ledge(at, way) => format!("The ledge at {at} can only be crossed going {}.", way.name()),
            Self::Door(colour) => format!("You need {} for {}.", Tile::Key(colour), Tile::Door(colour)),
            Self::SmallDoor => "You need a small key for this door.".to_owned(),
        })
        .at(ahead)
    }
}

impl Dungeon {
    /// What a cell holds in this state: a key that has been taken, and a small door that has been opened, are floor.
    #[inline]
    pub fn tile_in(&self, state: &State, at: Pos) -> Tile {
        match self.tile(at) {
            tile @ (Tile::Key(_) | Tile::SmallKey | Tile::SmallDoor) if state.world.is_some() => {
                if self.is_sign_spent(state, at) { Tile::Floor } else { tile }
            }
            Tile::Key(colour) if state.has_key(colour) => Tile::Floor,
            Tile::SmallKey | Tile::SmallDoor if state.used.contains(self.single_use_number(at)) => Tile::Floor,
            tile => tile,
        }
    }

    /// What the player would step on.
    #[inline]
    fn look(&self, state: &State, way: Direction) -> Result<Tile, Obstacle> {
        let ahead = state.at.step(way);
        match (self.tile(state.at), self.tile_in(state, ahead)) {
            _ if way.is_diagonal() => Err(Obstacle::Diagonal),
            (Tile::Ledge(only), _) if only != way => Err(Obstacle::Ledge(state.at, only)),
            (_, Tile::Wall) => Err(Obstacle::Wall),
            (_, Tile::Ledge(only)) if only != way => Err(Obstacle::Ledge(ahead, only)),
            (_, Tile::Door(colour)) if !state.has_key(colour) => Err(Obstacle::Door(colour)),
            (_, Tile::SmallDoor) if state.small_keys == 0 => Err(Obstacle::SmallDoor),
            (_, tile) => Ok(tile),
        }
    }

    /// Puts the player on a cell that now holds `tile`, and takes or opens it.
    #[inline]
    pub(super) fn enter(&self, state: &mut State, at: Pos, tile: Tile) {
        state.at = at;
        match tile {
            Tile::Key(colour) => state.colours |= colour.bit(),
            Tile::SmallKey => state.small_keys += 1,
            Tile::SmallDoor => state.small_keys -= 1,
            _ => {}
        }
        if matches!(tile, Tile::SmallKey | Tile::SmallDoor) {
            state.used.insert(self.single_use_number(at));
        }
    }
}

impl Rules for Dungeon {
    type State = State;
    type Move = Direction;

    fn start(&self) -> State {
        let (colours, small_keys, used, floor, world) = Default::default();
        let mut state = State { at: self.entrance, colours, small_keys, used, floor, world };
        if let Some(things) = &self.things {
            state.world = Some(Box::new(things.world.start()));
            things.mirror(&mut state);
        }
        state
    }

    #[inline]
    fn status(&self, state: &State) -> Status {
        let is_won = state.world.as_ref().map_or_else(|| self.tile(state.at) == Tile::Exit, |world| world.is_won);
        if is_won { Status::Won } else { Status::Playing }
    }

    #[inline]
    fn step(&self, state: &mut State, way: Direction, events: &mut impl Events) -> bool {
        if let (Some(things), Some(world)) = (&self.things, &mut state.world) {
            let is_made = things.world.step(world, way, events);
            things.mirror(state);
            return is_made;
        } else if self.status(state) != Status::Playing {
            return false;
        }
        let at = state.at.step(way);
        let tile = match self.look(state, way) {
            Ok(tile) => tile,
            Err(obstacle) => {
                events.emit(|| obstacle.event(at));
                return false;
            }
        };
        self.enter(state, at, tile);
        let milestone = |kind, text: String| Event::new(kind, text).at(at).milestone();
        match tile {
            Tile::Key(_) => events.emit(|| milestone("picked-up", format!("You take {tile}."))),
            Tile::SmallKey => events.emit(|| milestone("picked-up", "You take a small key.".into())),
            Tile::Door(_) => events.emit(|| milestone("door-passed", format!("You go through {tile}."))),
            Tile::SmallDoor => events.emit(|| milestone("door-opened", "You use up a small key on the door.".into())),
            Tile::Ledge(_) => events.emit(|| milestone("ledge-taken", "You drop over the ledge.".into())),
            Tile::Exit => events.emit(|| milestone("won", "You reach the exit.".into())),
            Tile::Wall | Tile::Floor | Tile::Start => {}
        }
        true
    }

    fn possible_moves(&self, state: &State, moves: &mut Vec<Direction>) {
        if let (Some(things), Some(world)) = (&self.things, &state.world) {
            things.world.possible_moves(world, moves);
        } else if self.status(state) == Status::Playing {
            moves.extend(Direction::CARDINAL.into_iter().filter(|&way| self.look(state, way).is_ok()));
        }
    }

    fn move_word(&self, way: Direction) -> String {
        way.word().to_owned()
    }

    fn parse_move(&self, word: &str) -> Option<Direction> {
        Direction::parse(word).filter(|way| !way.is_diagonal())
    }
}
