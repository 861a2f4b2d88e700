//! What went wrong, in the player's terms. A cause is found by asking what would have saved the game.

use super::region_graph::RegionGraph;
use super::winnability::Winnability;
use crate::dungeon::{Colour, Dungeon, State, Tile};
use gridwright_core::Control;
use gridwright_core::error::plural;
use gridwright_core::game::{Rules, Silent};
use gridwright_core::grid::Direction;
use gridwright_core::search::Meter;

/// The effort spent on a cause. When it runs out, the clause says less.
const MAX_STATES: u64 = 20_000;

pub(crate) fn trap(dungeon: &Dungeon, moves: &[Direction]) -> String {
    let mut state = dungeon.start();
    for &way in moves {
        dungeon.step(&mut state, way, &mut Silent);
    }
    let meter = Meter::counting(MAX_STATES, &Control::new());
    let graph = RegionGraph::new(dungeon, &meter).expect("a counting meter has no bound on memory");
    let (winnability, at) = (Winnability::new(&graph, &meter), state.at);
    match dungeon.tile(at) {
        Tile::Ledge(_) => match missing_keys(dungeon, &winnability, &state) {
            Some(keys) => format!("the ledge at {at} is taken without {keys}"),
            None if winnability.ran_out() => format!("the ledge at {at} is taken too early"),
            None => format!("the ledge at {at} is taken, and it leads to a dead end"),
        },
        Tile::SmallDoor => {
            let saves = |&(door, tile): &(_, Tile)| {
                tile == Tile::SmallDoor && {
                    let mut opened = state.clone();
                    opened.used.insert(dungeon.single_use_number(door));
                    winnability.can_win(&opened) == Some(true)
                }
            };
            match dungeon.entities().find(saves) {
                Some((door, _)) => {
                    format!("a small key is spent on the door at {at}, which leaves none for the one at {door}")
                }
                None => format!("a small key is spent on the door at {at}, which leaves too few for the way out"),
            }
        }
        _ => "no way to win is left".to_owned(),
    }
}

/// Keys of the level with which the state could be won, and of which none could be spared.
fn missing_keys(dungeon: &Dungeon, winnability: &Winnability, state: &State) -> Option<String> {
    let wins_with = |colours: &[Colour], small_keys: u32| {
        let colours = colours.iter().fold(state.colours, |held, colour| held | colour.bit());
        winnability.can_win(&State { colours, small_keys: state.small_keys + small_keys, ..state.clone() })
    };
    let lying = |tile| dungeon.entities().filter(move |&(at, _)| dungeon.tile_in(state, at) == tile).count() as u32;
    let mut colours: Vec<Colour> = Colour::ALL.into_iter().filter(|&colour| lying(Tile::Key(colour)) > 0).collect();
    let mut small_keys = lying(Tile::SmallKey).min(lying(Tile::SmallDoor));
    wins_with(&colours, small_keys)?.then_some(())?;
    small_keys = (0..small_keys).find(|&fewer| wins_with(&colours, fewer) == Some(true)).unwrap_or(small_keys);
    for index in (0..colours.len()).rev() {
        let spared = colours.remove(index);
        if !wins_with(&colours, small_keys)? {
            colours.insert(index, spared);
        }
    }
    let mut names: Vec<String> = colours.into_iter().map(|colour| Tile::Key(colour).to_string()).collect();
    match (small_keys, state.small_keys) {
        (0, _) => {}
        (1, 0) => names.push("a small key".to_owned()),
        (_, 0) => names.push(plural(small_keys as usize, "small key")),
        _ => names.push(plural(small_keys as usize, "more small key")),
    }
    let last = names.pop()?;
    Some(if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) })
}
