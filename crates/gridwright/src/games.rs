//! The built-in games, each as a typed level that implements [`Rules`](crate::Rules).

pub use gridwright_games::registry;

pub mod adventure {
    //! A text adventure laid out square by square: rooms, links between neighbours, and items that change them.
    //!
    //! A designer writes one as a level file, or builds it with a [`Map`]. A [`Navigator`] walks it.
    //!
    //! ```
    //! use gridwright::games::adventure::{Adventure, Effect, Item, Map, Move, Navigator, Room};
    //! use gridwright::{Status, grid::Direction};
    //!
    //! let mut map = Map::new();
    //! let hall = map.add_room(Room::new("hall", [0, 0]))?;
    //! let vault = map.add_room(Room::new("vault", [0, 1]).goal())?;
    //! let lever = map.add_item(Item::new("lever").named("rusty lever"))?;
    //! map.place(lever, hall)?;
    //! map.set_effects(lever, [Effect::Link(hall, vault)])?;
    //!
    //! let level = Adventure::new(map, hall)?;
    //! let mut player = Navigator::new(&level);
    //! assert!(player.go(Direction::North).is_err());
    //! player.play(Move::Use(lever))?;
    //! player.go(Direction::North)?;
    //! assert_eq!(player.status(), Status::Won);
    //! # Ok::<(), gridwright::Error>(())
    //! ```

    pub use gridwright_games::adventure::{
        Adventure, Effect, Interactive, Item, ItemId, Lookable, Map, Move, Navigator, Place, Room, RoomId, State, Turn,
    };
}

pub mod collect {
    //! Walk a graph, pick up the most valuable load that can be carried, come home and say `done`.
    //!
    //! ```
    //! use gridwright::games::collect::{Collect, Move};
    //! use gridwright::{Level, Rules, Silent, grid::Direction};
    //!
    //! let level = Level::from_toml(
    //!     "game = 'collect'
    //!      max_weight = 15
    //!      max_items = 5
    //!      items = [{ at = [1, 0], weight = 9, value = 7 }]
    //!      map = '@-O'",
    //! )?;
    //! let game: &Collect = level.as_game().unwrap();
    //! let mut state = game.start();
    //! for mv in [Move::Step(Direction::East), Move::Pick(0), Move::Step(Direction::West), Move::Done] {
    //!     assert!(game.step(&mut state, mv, &mut Silent));
    //! }
    //! assert_eq!(state.score(), 7);
    //! # Ok::<(), gridwright::Error>(())
    //! ```

    pub use gridwright_games::collect::{Collect, Item, Move, Owner, State};
}

pub mod dungeon {
    //! The dungeon: walk from the start to an exit, through keys, doors and one-way ledges.
    //!
    //! ```
    //! use gridwright::games::dungeon::{Dungeon, Tile};
    //! use gridwright::{Level, grid::Pos};
    //!
    //! let level = Level::from_map("dungeon", "@a#\n#A$")?;
    //! let dungeon: &Dungeon = level.as_game().unwrap();
    //! assert_eq!(dungeon.tile(Pos::new(2, 1)), Tile::Exit);
    //! for (at, tile) in dungeon.entities() {
    //!     println!("{tile} at {at}");
    //! }
    //! # Ok::<(), gridwright::Error>(())
    //! ```

    pub use gridwright_games::dungeon::{Colour, Dungeon, State, Thing, Tile};
}

pub mod robots {
    //! Robots cross a field of obstacles, holes and life savers. If any one reaches a destination in time, the team wins.
    //!
    //! A [`Robots`] is one level. Its [`Rules`](crate::Rules) step plays one iteration and allocates nothing.
    //!
    //! ```
    //! use gridwright::games::robots::{Move, Robots};
    //! use gridwright::{Level, Rules, Silent, Status};
    //!
    //! let level = Level::from_map("robots", "a.O.@")?;
    //! let world: &Robots = level.as_game().unwrap();
    //! let mut state = world.start();
    //! while world.step(&mut state, Move::Go, &mut Silent) {}
    //!
    //! assert_eq!((world.status(&state), state.iterations()), (Status::Won, 4));
    //! let robot = world.robots(&state).next().unwrap();
    //! assert_eq!((robot.name, robot.at.x, robot.lives), ("a", 4, 2));
    //! # Ok::<(), gridwright::Error>(())
    //! ```

    pub use gridwright_games::robots::{Move, Robot, Robots, State, Tile, Turns};
}

pub mod words {
    //! The words game: the rules are word tiles on the board, and pushing them rewrites the game.
    //!
    //! ```
    //! use gridwright::games::words::{Move, Words};
    //! use gridwright::{Level, Rules, Silent, Status};
    //!
    //! let map = "
    //!     BABA IS   YOU  .    .
    //!     baba BABA .    IS   WIN
    //! ";
    //! let level = Level::from_map("words", map)?;
    //! let words: &Words = level.as_game().unwrap();
    //! let mut state = words.start();
    //! words.step(&mut state, Move::East, &mut Silent);
    //! assert_eq!(words.rules(&state), ["BABA IS YOU", "BABA IS WIN"]);
    //! assert_eq!(words.status(&state), Status::Won);
    //! # Ok::<(), gridwright::Error>(())
    //! ```

    pub use gridwright_games::words::{Move, Order, State, Token, Words};
}
