//! Each word and each clause of the turn, as a board before and after.

use super::level;
use crate::words::{Order, State, Words};
use gridwright_core::game::Status::{self, Lost, Playing, Won};
use gridwright_core::game::{Event, Rules, Silent};
use gridwright_core::{History, Level};

const BOTH: &[Order] = &[Order::WinFirst, Order::MoveFirst];
const WIN_FIRST: &[Order] = &[Order::WinFirst];
const MOVE_FIRST: &[Order] = &[Order::MoveFirst];

/// A level of `board`, whose rows are split by `/`, over `rules`, which are split by commas. Each rule has a row.
fn staged(rules: &str, board: &str) -> Words {
    let mut rows: Vec<Vec<&str>> = board.split('/').map(|row| row.split_whitespace().collect()).collect();
    let width = rows[0].len();
    for rule in rules.split(',').filter(|rule| !rule.is_empty()) {
        rows.push(rule.split_whitespace().chain(std::iter::repeat(".")).take(width).collect());
    }
    level(&rows.iter().map(|row| row.join(" ") + "\n").collect::<String>())
}

fn things(level: &Words, state: &State) -> Vec<String> {
    let mut things: Vec<String> = level.things(state).map(|(at, token)| format!("{at} {token}")).collect();
    things.sort();
    things
}

/// Plays `moves` on the first board, and expects the second.
#[track_caller]
fn check(orders: &[Order], rules: &str, before: &str, moves: &str, after: &str, status: Status) {
    let expected = staged(rules, after);
    for &order in orders {
        let level = Words { order, ..staged(rules, before) };
        let mut state = level.start();
        for word in moves.split_whitespace() {
            assert!(level.step(&mut state, level.parse_move(word).unwrap(), &mut Silent), "`{word}` comes too late");
        }
        assert_eq!((things(&level, &state), state.status), (things(&expected, &expected.start), status), "{order:?}");
    }
}

const YOU: &str = "BABA IS YOU";

#[test]
fn you_steps_and_turns_even_when_the_edge_blocks_it() {
    check(BOTH, YOU, ". . . / . baba .", "n", ". baba:n . / . . .", Playing);
    check(BOTH, YOU, "baba . .", "w", "baba:w . .", Playing);
    check(BOTH, YOU, "baba:n . .", "wait", "baba:n . .", Playing);
    check(BOTH, YOU, "baba rock .", "e", ". baba+rock .", Playing);
}

#[test]
fn several_yous_go_front_most_first() {
    check(BOTH, "BABA IS YOU, BABA IS STOP", "baba baba . baba", "e", ". baba baba baba", Playing);
    check(BOTH, "BABA IS YOU, BABA IS STOP", ". baba baba", "e", ". baba baba", Playing);
    check(BOTH, YOU, ". baba baba", "e", ". . baba+baba", Playing);
    check(BOTH, "BABA IS YOU, KEKE IS YOU, KEKE IS STOP", ". . baba+keke", "w", ". baba:w+keke:w .", Playing);
    // The front one has left the rock behind, and is then pushed by it.
    let rules = "BABA IS YOU, BABA IS PUSH, ROCK IS PUSH";
    check(BOTH, rules, "baba baba+rock . . .", "e", ". baba rock baba .", Playing);
}

#[test]
fn push_moves_a_chain_and_turns_it() {
    let rules = "BABA IS YOU, ROCK IS PUSH";
    check(BOTH, rules, ". rock WIN rock+wall baba", "w", "rock:w WIN rock:w baba:w+wall .", Playing);
    check(BOTH, rules, "baba rock:n rock:n", "e", "baba rock:n rock:n", Playing);
    check(BOTH, rules, "baba rock . rock .", "e", ". baba rock rock .", Playing);
}

#[test]
fn stop_blocks_unless_it_is_also_push() {
    check(BOTH, "BABA IS YOU, WALL IS STOP", "baba wall .", "e", "baba wall .", Playing);
    check(BOTH, "BABA IS YOU, WALL IS STOP", "baba WIN wall .", "e", "baba WIN wall .", Playing);
    check(BOTH, "BABA IS YOU, WALL IS STOP", "baba WIN+wall .", "e", "baba WIN+wall .", Playing);
    check(BOTH, "BABA IS YOU, WALL IS STOP, WALL IS PUSH", "baba wall .", "e", ". baba wall", Playing);
}

#[test]
fn win_first_meets_what_is_ahead() {
    let (win, kill) = ("BABA IS YOU, FLAG IS WIN", "BABA IS YOU, SKULL IS KILL");
    for other in ["STOP", "PUSH", "KILL"] {
        check(WIN_FIRST, &format!("{win}, FLAG IS {other}"), "baba flag .", "e", "baba flag .", Won);
    }
    for other in ["STOP", "PUSH"] {
        check(WIN_FIRST, &format!("{kill}, SKULL IS {other}"), "baba skull .", "e", ". skull .", Lost);
    }
    check(WIN_FIRST, &format!("{win}, SKULL IS KILL"), "baba skull baba flag", "e", "baba skull baba flag", Won);
    check(WIN_FIRST, kill, "baba skull baba .", "e", ". skull . baba", Playing);
    check(WIN_FIRST, win, "baba flag .", "wait", "baba flag .", Playing);
    // A WIN that is YOU is not looked at, but then meets itself.
    check(WIN_FIRST, &format!("{win}, FLAG IS YOU"), "baba flag .", "e", ". baba flag", Won);
}

#[test]
fn move_first_meets_only_in_a_cell() {
    let win = "BABA IS YOU, FLAG IS WIN";
    check(MOVE_FIRST, win, "baba flag .", "e", ". baba+flag .", Won);
    check(MOVE_FIRST, &format!("{win}, FLAG IS PUSH"), "baba flag .", "e", ". baba flag", Playing);
    check(MOVE_FIRST, &format!("{win}, FLAG IS STOP"), "baba flag .", "e", "baba flag .", Playing);
    check(MOVE_FIRST, &format!("{win}, FLAG IS DEFEAT"), "baba flag .", "e", ". flag .", Lost);
}

#[test]
fn move_walks_pushes_and_turns_round() {
    let rule = "KEKE IS MOVE";
    check(BOTH, rule, "keke WIN .", "wait", ". keke WIN", Playing);
    check(BOTH, rule, ". . keke", "n", ". keke:w .", Playing);
    check(BOTH, "KEKE IS MOVE, WALL IS STOP", "wall keke wall", "wait", "wall keke:w wall", Playing);
    check(BOTH, "KEKE IS MOVE, KEKE IS YOU", ". . . keke", "w", ". keke:w . .", Playing);
}

#[test]
fn movers_go_east_north_west_south_by_the_facing_noted() {
    let solid = "KEKE IS MOVE, KEKE IS STOP";
    check(BOTH, solid, ". keke . keke:w .", "wait", ". . keke . keke", Playing);
    check(BOTH, solid, ". . keke:w . / . keke:n . . / . . . .", "wait", ". keke:n . keke / . . . . / . . . .", Playing);
    check(
        BOTH,
        solid,
        ". . . / keke:s . . / . keke:w . / . . .",
        "wait",
        "keke:n . . / . . . / keke:w . . / . . .",
        Playing,
    );
    // The second is pushed east, and still goes north.
    check(BOTH, "KEKE IS MOVE, KEKE IS PUSH", ". . . / keke keke:n .", "wait", ". . keke:n / . keke .", Playing);
}

#[test]
fn the_rules_at_the_start_govern_all_moving() {
    check(BOTH, YOU, "baba KEKE . IS MOVE / keke . . . .", "e", ". baba KEKE IS MOVE / keke . . . .", Playing);
    check(BOTH, YOU, "baba KEKE . IS MOVE / keke . . . .", "e wait", ". baba KEKE IS MOVE / . keke . . .", Playing);
}

#[test]
fn nouns_change_all_at_once_and_keep_their_facing() {
    check(BOTH, "ROCK IS KEKE, KEKE IS ROCK", "rock:n keke:w .", "wait", "keke:n rock:w .", Playing);
    check(BOTH, "ROCK IS KEKE, ROCK IS FLAG", "rock:s . .", "wait", "keke:s+flag:s . .", Lost);
    check(BOTH, "ROCK IS KEKE, ROCK IS KEKE", "rock . .", "wait", "keke . .", Lost);
    check(BOTH, "ROCK IS KEKE, KEKE IS FLAG", "rock . .", "wait", "keke . .", Playing);
    check(BOTH, "ROCK IS KEKE, ROCK IS ROCK", "rock . .", "wait", "rock . .", Lost);
    check(BOTH, "ROCK IS BLANK", "rock keke .", "wait", ". keke .", Lost);
    check(BOTH, YOU, "baba ROCK . IS FLAG rock", "e", ". baba ROCK IS FLAG flag", Playing);
}

#[test]
fn sink_takes_everything_in_its_cell() {
    let rules = "BABA IS YOU, WATER IS SINK";
    check(BOTH, rules, "baba water .", "e", ". . .", Lost);
    check(BOTH, rules, "baba WIN water", "e", ". baba .", Playing);
    check(BOTH, rules, "baba water+water:n water+water water", "wait", "baba . . water", Playing);
    // The sunken tile's rule is gone by the time of the verdict.
    check(BOTH, rules, "baba+flag FLAG IS WIN+water", "wait", "baba+flag FLAG IS .", Playing);
}

#[test]
fn hot_destroys_melt_and_kill_destroys_you_in_that_order() {
    let rules = "BABA IS YOU, LAVA IS HOT, SKULL IS KILL, SKULL IS MELT";
    check(BOTH, rules, "baba+skull+lava baba+skull skull", "wait", "baba+lava skull skull", Playing);
    check(BOTH, "BABA IS YOU, BABA IS MELT, LAVA IS HOT", "baba lava .", "e", ". lava .", Lost);
    check(BOTH, "ROCK IS MELT, LAVA IS HOT, LAVA IS SINK", "rock+lava . .", "wait", ". . .", Lost);
}

#[test]
fn a_thing_with_both_properties_meets_itself() {
    check(BOTH, "ROCK IS HOT, ROCK IS MELT", "rock . .", "wait", ". . .", Lost);
    check(BOTH, "BABA IS YOU, BABA IS KILL", "baba . .", "wait", ". . .", Lost);
    check(BOTH, "BABA IS YOU, BABA IS WIN", "baba . .", "wait", "baba . .", Won);
    check(BOTH, "BABA IS YOU, BABA IS SINK", "baba . .", "e", ". baba .", Playing);
}

#[test]
fn nothing_happens_before_the_first_move() {
    check(BOTH, "BABA IS YOU, BABA IS WIN, ROCK IS KEKE", "baba rock .", "", "baba rock .", Playing);
    check(BOTH, "", "baba . .", "", "baba . .", Playing);
}

#[test]
fn breaking_you_loses_unless_something_can_still_change() {
    check(BOTH, "", ". . . / BABA IS YOU / baba . .", "n", "BABA . . / baba:n IS YOU / . . .", Lost);
    check(
        BOTH,
        "KEKE IS MOVE",
        ". keke . / BABA IS YOU / baba . .",
        "n",
        "BABA . keke / baba:n IS YOU / . . .",
        Playing,
    );
}

#[test]
fn two_identical_objects_stand_for_any_number() {
    check(BOTH, YOU, "baba baba baba", "e e", ". . baba+baba", Playing);
    assert_eq!(things(&level("rock+rock+rock+rock:n"), &level("rock+rock+rock+rock:n").start).len(), 3);
}

#[test]
fn blanks_fill_the_cells_that_are_empty_at_the_start_of_a_turn() {
    check(MOVE_FIRST, "BABA IS YOU, BLANK IS WIN", "baba . rock", "e", ". baba rock", Won);
    check(MOVE_FIRST, "BABA IS YOU, BLANK IS WIN", "baba rock .", "e", ". baba+rock .", Playing);
    check(BOTH, "BABA IS YOU, BLANK IS STOP", "baba rock .", "e e w", ". baba:w+rock .", Playing);
    check(BOTH, "BABA IS YOU, BLANK IS KILL", "baba . .", "e", ". . .", Lost);
    check(BOTH, "BABA IS YOU, BLANK IS PUSH", "baba . WIN rock", "e", ". baba . WIN+rock", Playing);
    check(BOTH, "BABA IS YOU, BLANK IS PUSH", "baba . .", "e", "baba . .", Playing);
    check(BOTH, "BLANK IS YOU", ". WIN .", "e", ". . WIN", Playing);
    check(MOVE_FIRST, "BLANK IS YOU, FLAG IS WIN", ". flag .", "e", ". flag .", Won);
}

#[test]
fn no_other_rule_acts_on_a_blank_or_counts_it() {
    let rules = "BLANK IS YOU, BLANK IS ROCK, BLANK IS SINK, BLANK IS HOT, ROCK IS MELT, WATER IS SINK";
    check(BOTH, rules, ". water . rock", "e", ". water . rock", Playing);
}

#[test]
fn spelling_blank_is_you_does_not_lose() {
    check(
        BOTH,
        "",
        "baba . . / BLANK . . / BABA IS YOU / . . .",
        "s",
        ". . . / baba:s . . / BLANK IS YOU / BABA . .",
        Playing,
    );
}

#[test]
fn rules_cross_share_and_stack_but_read_one_way() {
    let rules = |map: &str| {
        let level = level(map);
        let mut rules = level.rules(&level.start);
        rules.sort();
        rules.join(", ")
    };
    assert_eq!(rules(". ROCK .\nBABA IS YOU\n. PUSH ."), "BABA IS YOU, ROCK IS PUSH");
    assert_eq!(rules("BABA IS ROCK IS WIN"), "BABA IS ROCK, ROCK IS WIN");
    assert_eq!(rules("BABA+KEY IS+WIN YOU+DEFEAT"), "BABA IS KILL, BABA IS YOU, KEY IS KILL, KEY IS YOU");
    assert_eq!(rules("YOU IS BABA IS IS\n. . . BABA IS\nYOU . . . ."), "");
}

#[test]
fn rules_made_and_broken_are_milestones() {
    let level = level("baba . .\nFLAG . .\nBABA IS YOU\n. . flag");
    let (mut state, mut events) = (level.start(), Vec::<Event>::new());
    level.step(&mut state, level.parse_move("South").unwrap(), &mut events);
    let told: Vec<_> = events.iter().map(|event| (event.kind, event.text.as_str(), event.milestone)).collect();
    assert_eq!(told, [("rule-broken", "BABA IS YOU is broken.", true), ("rule-made", "FLAG IS YOU is made.", true)]);
}

#[test]
fn undo_goes_back_to_the_start_and_no_further() {
    let mut history = History::new(Level::from(level(". . .\nBABA IS YOU\nbaba . .")));
    assert!(!history.undo());
    history.play("wait").unwrap();
    assert!(history.moves().len() == 1 && !history.undo(), "a move that changes nothing counts, but is no undo step");
    history.play("n").unwrap();
    assert_eq!(history.status(), Lost);
    assert!(history.play("s").is_err() && history.undo() && !history.undo());
    assert_eq!((history.status(), history.scene().pieces), (Playing, history.level().scene().pieces));
}
