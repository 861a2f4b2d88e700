//! Undo, redo, restart and hints, on small levels.

use gridwright::Hint;
use gridwright::{Control, Level, Status};
use gridwright_core::History;

use crate::samples::ample;

fn play(history: &mut History, moves: &str) {
    moves.split(' ').for_each(|word| drop(history.play(word).unwrap()));
}

fn moves(history: &History) -> String {
    history.moves().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_restart_can_be_undone_and_a_new_move_ends_redo() {
    let mut history = History::new(Level::from_map("dungeon", "@...$").unwrap().into());
    assert!(!history.undo() && !history.restart());
    play(&mut history, "e e");
    assert!(history.restart());
    assert_eq!(moves(&history), "");
    assert!(history.undo());
    assert_eq!(moves(&history), "e e");
    play(&mut history, "w");
    assert!(!history.redo());
    assert_eq!(moves(&history), "e e w");
}

#[test]
fn an_impossible_move_counts_for_nothing() {
    let mut history = History::new(Level::from_map("dungeon", "@$").unwrap().into());
    assert!(history.play("n").unwrap_err().to_string().starts_with("`n` is impossible"));
    assert!(history.play("up").unwrap_err().to_string().starts_with("`up` is not a move"));
    assert!(!history.undo());
    play(&mut history, "e");
    assert_eq!(history.play("w").unwrap_err().to_string(), "`w` comes after the game has been won");
    assert_eq!((history.status(), moves(&history)), (Status::Won, "e".to_owned()));
}

#[test]
fn a_move_that_changes_nothing_counts_but_is_no_undo_step() {
    let mut history = History::new(Level::from_map("words", "BABA IS YOU\nbaba . .").unwrap().into());
    play(&mut history, "wait e wait wait");
    assert_eq!(history.moves().len(), 4);
    assert!(history.undo());
    assert_eq!(moves(&history), "wait");
    assert!(!history.undo());
    assert!(history.redo());
    assert_eq!(moves(&history), "wait e wait wait");
}

#[test]
fn a_hint_counts_the_undos_that_mend_a_trap() {
    let mut history = History::new(Level::from_map("dungeon", "$.@.>...").unwrap().into());
    play(&mut history, "e e e e w");
    assert!(matches!(history.hint(&ample(), &Control::new()), Hint::Stuck { undos: 4, fewest: true, .. }));
}

#[test]
fn the_trail_follows_undo_and_restart() {
    let level = "game = 'collect'\nmax_weight = 1\nmax_items = 1\nitems = []\nmap = 'O-@-O-O'";
    let mut history = History::new(Level::from_toml(level).unwrap().into());
    let trail = |history: &History| Vec::from_iter(history.scene().visited.iter().map(|at| at.x));
    play(&mut history, "e w e e");
    assert_eq!(trail(&history), [1, 2, 3]);
    history.undo();
    history.restart();
    play(&mut history, "w");
    assert_eq!(trail(&history), [0, 1]);
    history.undo();
    history.undo();
    assert_eq!(trail(&history), [1, 2]);
}
