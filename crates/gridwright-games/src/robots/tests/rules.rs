//! Each rule, as a board before and after.

use super::drawn;
use crate::robots::{Move, Robots, State, Tile};
use crate::testing::from_toml;
use gridwright_core::grid::Pos;
use gridwright_core::{Control, Rules, Silent};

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

#[track_caller]
fn check(before: &str, keys: &str, moves: &str, after: &str) {
    let level = drawn(before, keys);
    let mut state = level.start();
    for word in moves.split_whitespace() {
        assert!(level.step(&mut state, level.parse_move(word).unwrap(), &mut Silent), "{word} is impossible");
    }
    assert_eq!(show(&level, &state), after);
}

#[test]
fn a_robot_steps_the_way_it_heads() {
    let ends = [(0, ".../..a/..."), (45, "..a/.../..."), (90, ".a./.../..."), (135, "a../.../...")];
    let more = [(180, ".../a../..."), (225, ".../.../a.."), (270, ".../.../.a."), (315, ".../.../..a")];
    for (heading, end) in ends.into_iter().chain(more) {
        let keys = format!("robots.a.heading = {heading}");
        check(".../.a./.../..@", &keys, "go", &format!("{end}/..@ a:{heading}:3 playing 1"));
    }
}

#[test]
fn a_diagonal_step_passes_between_obstacles() {
    check("aX./X.@", "robots.a.heading = 315", "go", ".X./Xa@ a:315:3 playing 1");
}

#[test]
fn the_edge_an_obstacle_and_a_robot_each_turn_a_robot() {
    check("@.a", "", "go", "@.a a:315:3 playing 1");
    check("aX@", "", "go", "aX@ a:315:3 playing 1");
    check("ab.@", "", "go", "a.b@ a:315:3 b:0:3 playing 1");
}

#[test]
fn a_robot_boxed_in_turns_through_its_whole_cycle() {
    let cycles =
        [("clockwise", [315, 270, 225, 180, 135, 90, 45, 0]), ("anticlockwise", [45, 90, 135, 180, 225, 270, 315, 0])];
    for (turns, headings) in cycles {
        for (count, heading) in (1..).zip(headings) {
            let after = format!("XXX./XaX@/XXX. a:{heading}:3 playing {count}");
            check("XXX./XaX@/XXX.", &format!("robots.a.turns = '{turns}'"), &"go ".repeat(count), &after);
        }
    }
}

#[test]
fn of_two_that_want_one_cell_the_first_by_name_gets_it() {
    check("a.b/..@", "robots.b.heading = 180", "go", ".ab/..@ a:0:3 b:135:3 playing 1");
    check("b.a/..@", "robots.a.heading = 180", "go", "ba./..@ a:180:3 b:315:3 playing 1");
    check("b../..@", "robots.Zed = { at = [2, 0], heading = 180 }", "go", ".bZ/..@ b:0:3 Zed:135:3 playing 1");
}

#[test]
fn a_robot_may_follow_one_that_has_already_acted() {
    check("ba.@", "", "go", ".ba@ a:0:3 b:0:3 playing 1");
}

#[test]
fn a_life_saver_gives_one_life_once() {
    check("a+../...@", "", "e e w", ".a../...@ a:180:4 playing 3");
    check("ba+../....@", "", "go go", "..ba./....@ a:0:4 b:0:3 playing 2");
}

#[test]
fn a_hole_costs_a_life_at_each_entry_and_none_for_turning() {
    check("aOX/..@", "", "go go", ".aX/..@ a:315:2 playing 2");
    check("aOX/..@", "", "e w e w", "aOX/..@ a:180:1 playing 4");
}

#[test]
fn death_in_a_hole_frees_the_cell_and_hands_over() {
    check("aO@", "lives = 1", "go", ".O@ a:0:0 lost 1");
    check("aO.../.+b.@", "lives = 1\nrobots.b.heading = 180", "e n", ".b.../....@ a:0:0 b:90:1 playing 2");
    check("aOb/..@", "lives = 1\nrobots.b.heading = 180", "go", ".O./..@ a:0:0 b:180:0 lost 1");
}

#[test]
fn a_win_counts_in_the_last_iteration_and_stops_later_robots() {
    check("a.@/b..", "period = 2", "go go", "..a/.b. a:0:3 b:0:3 won 2");
    check("a../b.@", "period = 2", "go go", "..a/..b a:0:3 b:0:3 won 2");
    check("a..@", "period = 2", "go go", "..a@ a:0:3 lost 2");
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
