//! The play session: its timeline, par, hints and wording.

use gridwright::{Control, Hint, Level, Query, Session};

use crate::samples::ample;

fn session(map: &str, moves: &str) -> Session {
    let mut session = Session::new(Level::from_map("dungeon", map).unwrap());
    session.resume(&words(moves)).unwrap();
    session
}

fn words(moves: &str) -> Vec<&str> {
    moves.split_whitespace().collect()
}

fn place(session: &Session) -> (usize, usize) {
    (session.position(), session.timeline_len())
}

fn answer(query: Option<Query>) -> gridwright::Answer {
    query.unwrap().run(&ample(), &Control::new())
}

#[test]
fn watching_a_solution_is_a_restart_that_can_be_undone() {
    let mut session = session("@.a.$", "e w e");
    assert!(session.restart() && session.queue(&["e", "n"]).is_err());
    assert_eq!(place(&session), (0, 0));
    session.queue(&["e"; 4]).unwrap();
    session.play("E").unwrap();
    assert_eq!(session.step().map(|(word, events)| (word, events.len())), Some(("e".to_owned(), 1)));
    assert_eq!(place(&session), (2, 4));
    session.go_to(99);
    assert_eq!((session.win().unwrap().moves, session.step()), (4, None));
    session.go_to(0);
    assert!(session.undo());
    assert_eq!((place(&session), session.step()), ((3, 3), None));
    session.go_to(1);
    session.play("e").unwrap();
    assert_eq!((place(&session), session.redo()), ((2, 2), false));
}

#[test]
fn a_win_is_compared_with_par_and_no_more_is_claimed_than_was_proved() {
    let (mut slow, mut fast) = (session("@.$", "e w e e"), session("@.$", "e e"));
    let outcome = |session: &Session| session.outcome().unwrap().to_string();
    assert!(!slow.offer_par(&["e"], true));
    assert_eq!(outcome(&slow), "You won in 4 moves.");
    assert!(slow.offer_par(&["e", "e"], false) && fast.offer_par(&words("e w e e"), false));
    assert_eq!(outcome(&slow), "You won in 4 moves. The best known is 2 moves.");
    assert_eq!(outcome(&fast), "You won in 2 moves. That beats the best known, 4 moves.");
    assert!(fast.accept(answer(fast.par_query())) && fast.par_query().is_none());
    assert!(fast.offer_par(&["e", "e"], false) && !fast.offer_par(&words("e w e e"), true));
    assert_eq!(outcome(&fast), "You won in 2 moves. That is the best possible.");
}

#[test]
fn a_hint_holds_while_it_is_followed_and_a_stale_answer_is_ignored() {
    let (mut other, mut session) = (session("$.@.>..", ""), session("$.@.>..", "e"));
    let hint = |session: &Session| session.hint().map(|hint| session.describe(&hint).to_string());
    assert!(!other.accept(answer(session.par_query())) && other.par().is_none());
    let (late, stopped) = (session.hint_query(), Control::new());
    assert!(session.accept(answer(session.hint_query())));
    session.play("w").unwrap();
    assert!(!session.accept(answer(late)) && session.hint_query().is_none());
    assert_eq!(hint(&session).unwrap(), "Hint: west. You can win in 2 more moves.");
    session.resume(&["e"; 3]).unwrap();
    assert_eq!(hint(&session), None);
    stopped.stop();
    session.accept(session.hint_query().unwrap().run(&ample().with_max_states(0), &stopped));
    assert!(matches!(session.hint(), Some(Hint::Unknown | Hint::DeadEnd)));
    assert!(session.accept(answer(session.hint_query())));
    assert!(matches!(session.hint(), Some(Hint::Stuck { undos: 2, fewest: true, .. })));
    assert!(session.undo() && session.hint().is_none());
}

#[test]
fn par_is_called_unproved_until_it_is_proved() {
    let level = Level::from_map("dungeon", "@.$").unwrap().with_solution(["e", "w", "e", "e"].map(String::from).into());
    let mut session = Session::new(level);
    assert_eq!(session.par_text().unwrap(), "4 moves, unproved");
    session.accept(answer(session.par_query()));
    assert_eq!(session.par_text().unwrap(), "2 moves");
}
