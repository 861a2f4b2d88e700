//! The rules, the file and the maker, through the text that a user would write.

use super::{Collect, Owner};
use crate::testing::{document, from_toml, make, make_on, problems};
use gridwright_core::grid::{BitGrid, Pos, Size};
use gridwright_core::level::split_moves;
use gridwright_core::{ErrorKind, History, Rules, Silent, Status};

const LEVEL: &str = r"game = 'collect'
max_weight = 15
max_items = 2
max_steps = 4
items = [
  { at = [1, 0], weight = 9, value = 7 },
  { at = [1, 0], weight = 7, value = 8 },
  { at = [0, 1], weight = 6, value = 2 },
  { at = [0, 0], weight = 0, value = 1 },
]
map = '''
@-O-O
|\  |
O O-O
'''
";

/// The status and score after the moves, or why the last is impossible.
fn play(moves: &str) -> Result<(Status, u64), String> {
    let mut game = History::new(from_toml(LEVEL).unwrap());
    for word in split_moves(moves) {
        game.play(&word).map_err(|error| error.to_string())?;
    }
    Ok((game.status(), game.score().unwrap()))
}

#[test]
fn both_limits_are_inclusive_and_home_still_works_after_the_last_step() {
    assert_eq!(play("e pick:1 w s PICK:3 n done"), Ok((Status::Won, 9)));
    assert_eq!(play("e w se nw pick:4 Done"), Ok((Status::Won, 1)));
    assert_eq!(play("e e s w"), Ok((Status::Lost, 0)));
}

#[test]
fn an_impossible_move_says_why() {
    for (moves, reason) in [
        ("n", "No edge leads north."),
        ("e w e w e", "No steps are left."),
        ("pick:1", "Item 1 is not here, but at [1, 0]."),
        ("pick:4 pick:4", "You already carry item 4."),
        ("e pick:1 pick:2", "Item 2 weighs 7, and you can carry only 6 more."),
        ("pick:4 s pick:3 n e pick:2", "You can carry no more than 2 items."),
        ("e done", "You can be done only at home."),
        ("pick:0", "is not a move"),
        ("pick:5", "is not a move"),
    ] {
        assert!(play(moves).unwrap_err().contains(reason), "{moves}: {:?}", play(moves));
    }
}

#[test]
fn an_item_has_one_owner() {
    let level = from_toml(LEVEL).unwrap();
    let game: &Collect = level.as_game().unwrap();
    let mut state = game.start();
    assert_eq!(game.owner(&state, 3), Some(Owner::Node(game.home())));
    game.step(&mut state, game.parse_move("pick:4").unwrap(), &mut Silent);
    assert_eq!([game.owner(&state, 3), game.owner(&state, 4)], [Some(Owner::Player), None]);
}

#[test]
fn all_mistakes_are_reported_each_at_its_line() {
    let text = LEVEL
        .replace("max_items = 2", "max_items = -2")
        .replace("weight = 9", "wieght = 9")
        .replace("[0, 1]", "[0, 7]")
        .replace("O O-O", "@ O-O-");
    assert_eq!(
        problems(&text),
        [
            "3: `max_items` must be a whole number from 0 to 1000000000000000000, not -2",
            "6: the key `weight` is missing",
            "6: unknown key `wieght`; did you mean `weight`?",
            "8: item 3 is at [0, 7], where there is no node",
            "14: the map has more than one home `@`",
            "14: the edge `-` does not join two nodes",
        ]
    );
    assert_eq!(problems(&LEVEL.replace('@', "O")), ["12: the map has no home; draw one node as `@`"]);
    assert!(problems(&LEVEL.replace("value = 7", "value = 1000000000000000000"))[0].contains("values add up to"));
}

#[test]
fn items_keep_their_nodes_when_an_editor_empties_the_first_column() {
    let mut document = document(LEVEL);
    document.draft.paint(Pos::new(2, 1), &document.kind.palette(&document.draft)[0].clone(), false);
    [Pos::new(0, 0), Pos::new(0, 1)].into_iter().for_each(|at| document.draft.clear(at, false));
    for level in [document.to_level().unwrap(), from_toml(&document.to_toml()).unwrap()] {
        let game: &Collect = level.as_game().unwrap();
        assert_eq!((game.home(), game.items()[0].at, game.items().len()), (Pos::new(1, 1), Pos::new(0, 0), 2));
    }
}

#[test]
fn the_maker_follows_its_options() {
    let level = make("collect", 0).unwrap().level;
    let game: &Collect = level.as_game().unwrap();
    assert!(game.items().iter().map(|item| item.at).eq(game.map().nodes()));
    assert_eq!((game.max_weight(), game.max_items(), game.max_steps()), (15, 5, None));

    let level = make("collect --items 200 --item-weight 3 --item-value 1 --max-steps 6", 0).unwrap().level;
    let game: &Collect = level.as_game().unwrap();
    let weights: std::collections::BTreeSet<u64> = game.items().iter().map(|item| item.weight).collect();
    assert_eq!((game.items().len(), Vec::from_iter(weights), game.max_steps()), (200, vec![1, 2, 3], Some(6)));

    assert!(make("collect --min-moves 17", 0).unwrap().level.solution().unwrap().len() >= 17);
    assert_eq!(make("collect --min-moves 500", 0).unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(make("collect --min-moves 60", 0).unwrap_err().kind(), ErrorKind::NoLevel);
}

#[test]
fn the_maker_furnishes_the_largest_part_of_a_users_terrain_and_changes_none_of_it() {
    let make = |wall: fn(Pos) -> bool| make_on(&BitGrid::from_fn(Size::new(6, 2), wall), "collect", 0);
    let made = make(|at| at.x == 2).unwrap();
    let game: &Collect = made.level.as_game().unwrap();
    assert_eq!((game.map().node_count(), game.items().len(), made.changed_cells.len()), (10, 6, 0));
    assert!(made.level.warnings().is_empty());
    assert!(make(|_| true).unwrap_err().to_string().contains("no floor"));
}

#[test]
fn a_picture_states_the_limits() {
    assert_eq!(from_toml(LEVEL).unwrap().scene().caption.unwrap(), "Limits: weight 15, 2 items, 4 steps");
}
