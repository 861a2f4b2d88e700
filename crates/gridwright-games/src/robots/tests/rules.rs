//! Each rule, as a board before and after.

use super::drawn;
use crate::robots::{Move, Robots, State, Tile};
use crate::testing::{from_toml, play_words, table};
use gridwright_core::grid::Pos;
use gridwright_core::{Control, Rules};

/// The board, then each robot's heading and lives, then the status and the iterations.
fn show(level: &Robots, state: &State) -> String {
    let symbol = |at: Pos| {
        let robot = level.robots(state).find(|robot| robot.at == at && robot.lives > 0);
        robot.and_then(|robot| robot.name.chars().next()).unwrap_or(match level.tile(state, at) {
            Tile::Empty => '.',
            Tile::Obstacle => 'X',
            Tile::Hole => 'O',
            Tile::LifeSaver => '+',
            Tile::Destination => '@',
        })
    };
    let row = |y| (0..level.size().width as i32).map(|x| symbol(Pos::new(x, y))).collect::<String>();
    let rows: Vec<_> = (0..level.size().height as i32).map(row).collect();
    let robots = level.robots(state).map(|robot| format!("{}:{}:{} ", robot.name, robot.degrees(), robot.lives));
    format!("{} {}{} {}", rows.join("/"), robots.collect::<String>(), level.status(state).word(), state.iterations())
}

#[test]
fn each_case_of_the_table_ends_as_it_says() {
    for (line, [before, keys, moves, after]) in table(include_str!("rules.txt")) {
        let level = drawn(before, &keys.replace(';', "\n"));
        assert_eq!(show(&level, &play_words(&level, moves)), after, "{line}");
    }
}

#[test]
fn a_robot_boxed_in_turns_through_its_whole_cycle() {
    let cycles =
        [("clockwise", [315, 270, 225, 180, 135, 90, 45, 0]), ("anticlockwise", [45, 90, 135, 180, 225, 270, 315, 0])];
    for (turns, headings) in cycles {
        let level = drawn("XXX./XaX@/XXX.", &format!("robots.a.turns = '{turns}'"));
        for (count, heading) in (1..).zip(headings) {
            let after = format!("XXX./XaX@/XXX. a:{heading}:3 playing {count}");
            assert_eq!(show(&level, &play_words(&level, &"go ".repeat(count))), after);
        }
    }
}

#[test]
fn steering_into_a_blocked_cell_is_impossible_and_says_why() {
    let level = drawn("aX/b@", "");
    for (word, cause) in [("n", "The edge"), ("e", "An obstacle"), ("s", "Robot b")] {
        let (mut state, mut events) = (level.start(), Vec::new());
        assert!(!level.step(&mut state, level.parse_move(word).unwrap(), &mut events));
        assert_eq!((state, &events[0].text), (level.start(), &format!("{cause} is in the way.")));
    }
}

#[test]
fn events_tell_the_whole_story() {
    let level = drawn("a+OO../b.X..@", "lives = 1\nperiod = 4");
    let (mut state, mut events) = (level.start(), Vec::new());
    while level.step(&mut state, Move::Go, &mut events) {}
    let kinds: Vec<_> = events.iter().map(|event| event.kind).collect();
    assert_eq!(kinds, ["life-gained", "life-lost", "turned", "died", "turned", "took-over", "turned", "lost"]);
}

#[test]
fn auto_mode_ends_as_the_cases_say() {
    for line in include_str!("../../../../gridwright/tests/cases/robots.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let level = from_toml(case["level"].as_str().unwrap()).unwrap();
        let world: &Robots = level.as_game().unwrap();
        let end = world.simulate(&Control::new()).unwrap();
        let robots: Vec<_> = world.robots(&end).map(|r| (r.name, r.at.x, r.at.y, r.degrees(), r.lives)).collect();
        let found = serde_json::json!({ "status": world.status(&end).word(), "iterations": end.iterations(), "robots": robots });
        assert_eq!(found, case["sim"], "{}", case["level"]);
    }
}

#[test]
fn skipping_laps_ends_where_playing_them_does() {
    for period in [1023, 1024, 1025, 3001, 5000, 5001, 5002] {
        let level = drawn("a...+.X@/..X.b.XX/.c......", &format!("period = {period}"));
        let end = level.simulate(&Control::new()).unwrap();
        assert_eq!(end, level.after(&vec![Move::Go; period]));
    }
    let endless = drawn("a..X@", "period = 1000000000").simulate(&Control::new()).unwrap();
    assert_eq!(endless.iterations(), 1_000_000_000);
}
