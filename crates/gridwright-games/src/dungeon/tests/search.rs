//! The fast search against plain search over cells, and on maps that plain search could not finish.

use super::dungeon;
use crate::Control;
use crate::game::{Rules, Silent, Status};
use crate::games::dungeon::{Dungeon, State};
use crate::grid::{Direction, Random};
use crate::search::{Aim, Found, Meter, Plain, Solve, Trap, shortest, shortest_trap};

fn meter(states: u64) -> Meter {
    Meter::counting(states, &Control::new())
}

fn after(level: &Dungeon, from: &State, moves: &[Direction]) -> State {
    let mut state = from.clone();
    assert!(moves.iter().all(|&way| level.step(&mut state, way, &mut Silent)), "{moves:?} cannot be played");
    state
}

fn random_map(random: &mut Random) -> String {
    const MIXES: [&str; 5] = ["abABkK^>v<$", "kkKKK", "^>v<aA", "abcABC>v", "kKK>>vv<aA"];
    let (width, height) = (random.between(2, 9) as usize, random.between(1, 6) as usize);
    let (mix, walls, things) = (MIXES[random.below(MIXES.len())].as_bytes(), random.below(35), 5 + random.below(30));
    let mut cells: Vec<u8> = (0..width * height)
        .map(|_| match random.below(100) {
            roll if roll < walls => b'#',
            roll if roll < walls + things => mix[random.below(mix.len())],
            _ => b'.',
        })
        .collect();
    // Plain search doubles with each of these.
    cells.iter_mut().filter(|cell| b"kK".contains(cell)).skip(8).for_each(|cell| *cell = b'#');
    cells[..2].copy_from_slice(b"@$");
    random.shuffle(&mut cells);
    cells.chunks(width).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\n")
}

fn solves_as_plain_search_does(level: &Dungeon, from: &State, map: &str) {
    let plain = shortest(&Plain(level), from.clone(), Aim::Best, &meter(u64::MAX));
    for aim in [Aim::Best, Aim::Any] {
        match (level.solve(from, aim, &meter(u64::MAX)), &plain) {
            (Found::Solution { moves, optimal }, Found::Solution { moves: best, .. }) => {
                assert_eq!(level.status(&after(level, from, &moves)), Status::Won, "{map}");
                assert!(optimal || aim == Aim::Any, "{map}");
                assert!(!optimal || moves.len() == best.len(), "{map}\n{moves:?} against {best:?}");
            }
            (fast, plain) => assert_eq!(&fast, plain, "{map}"),
        }
    }
    // A small budget may cost the answer, but never gives a wrong one.
    match (level.solve(from, Aim::Best, &meter(4)), &plain) {
        (Found::Solution { moves, optimal }, Found::Solution { moves: best, .. }) => {
            assert!(!optimal || moves.len() == best.len(), "{map}");
        }
        (fast, plain) => assert!(fast == Found::Unknown || &fast == plain, "{map}"),
    }
}

/// Gives how many of the maps were sound, soft-locked and unsolvable.
fn compare_on_random_maps(seeds: std::ops::Range<i64>) -> [usize; 3] {
    let mut verdicts = [0; 3];
    for seed in seeds {
        let random = &mut Random::new(seed, "maps");
        let map = random_map(random);
        let level = dungeon(&map);
        let mut state = level.start();
        solves_as_plain_search_does(&level, &state, &map);
        let plain = shortest_trap(&Plain(&level), level.start(), &meter(u64::MAX));
        for states in [u64::MAX, 4] {
            match (level.find_trap(&meter(states)), &plain) {
                (Trap::Into(moves), Trap::Into(best)) => {
                    assert_eq!(moves.len(), best.len(), "{map}");
                    let stuck = after(&level, &state, &moves);
                    assert_eq!(shortest(&Plain(&level), stuck, Aim::Any, &meter(u64::MAX)), Found::Unsolvable, "{map}");
                }
                (Trap::Unknown, _) if states == 4 => {}
                (fast, plain) => assert_eq!(&fast, plain, "{map}"),
            }
        }
        verdicts[if let Trap::Into(moves) = &plain { 1 + usize::from(moves.is_empty()) } else { 0 }] += 1;
        for _ in 0..12 {
            level.step(&mut state, Direction::CARDINAL[random.below(4)], &mut Silent);
        }
        if level.status(&state) == Status::Playing {
            solves_as_plain_search_does(&level, &state, &map);
        }
    }
    verdicts
}

#[test]
fn fast_search_agrees_with_plain_search() {
    let verdicts = compare_on_random_maps(0..3000);
    assert!(verdicts.iter().all(|&count| count > 300), "too few of one verdict: {verdicts:?}");
}

#[test]
#[ignore = "long"]
fn fast_search_agrees_with_plain_search_on_many_maps() {
    compare_on_random_maps(3000..150_000);
}

fn cause(rows: &str) -> String {
    let level = dungeon(rows);
    let Trap::Into(moves) = level.find_trap(&meter(u64::MAX)) else { panic!("{rows} has no trap") };
    level.explain_trap(&moves)
}

#[test]
fn a_trap_is_explained_by_what_would_have_saved_the_game() {
    assert_eq!(cause("ba@>.A$"), "the ledge at [3, 0] is taken without key a");
    assert_eq!(cause("kba@>ABK$"), "the ledge at [4, 0] is taken without key a, key b and a small key");
    assert_eq!(cause("kk@k>KKK$"), "the ledge at [4, 0] is taken without 2 more small keys");
    assert_eq!(cause("$a@>.A."), "the ledge at [3, 0] is taken, and it leads to a dead end");
    assert_eq!(cause(".Kk@.K$"), "a small key is spent on the door at [1, 0], which leaves none for the one at [5, 0]");
}

#[test]
fn keys_and_exits_out_of_reach_are_remarked_on() {
    let remarks = dungeon("@.$a#k").remarks(&meter(9));
    assert_eq!(
        remarks,
        ["The key a at [3, 0] cannot be reached even with every door open, nor can one other key or exit."]
    );
    assert!(dungeon("a@A$").remarks(&meter(9)).is_empty());
}

/// Asks for both proofs within a number of states, and gives the length of the solution.
fn sound_within(states: u64, rows: &[String]) -> usize {
    let level = dungeon(&rows.join("\n"));
    assert_eq!(level.find_trap(&meter(states)), Trap::Nowhere);
    let Found::Solution { moves, optimal: true } = level.solve(&level.start(), Aim::Best, &meter(states)) else {
        panic!("no proof within {states} states");
    };
    moves.len()
}

#[test]
fn a_row_of_ledges_or_exits_counts_as_one() {
    let mut rows = vec![".".repeat(300); 100];
    rows[0].replace_range(..1, "@");
    rows[10..90].iter_mut().step_by(2).for_each(|row| *row = "v".repeat(300));
    rows[99] = "$".repeat(300);
    assert_eq!(sound_within(100, &rows), 99);
}

#[test]
fn spare_small_keys_left_behind_are_forgotten() {
    let rows = [format!("#{}#", "#k#k####".repeat(20)), format!("@{}$", "k....K.>".repeat(20))];
    assert_eq!(sound_within(20_000, &rows), 161);
}

#[test]
fn small_doors_that_can_all_be_paid_for_are_no_choice() {
    let rows =
        [format!("@{}K$", "k".repeat(31)), format!("{}####", "K#".repeat(15)), format!("{}####", "K#".repeat(15))];
    assert_eq!(sound_within(5000, &rows), 33);
}

#[test]
fn a_wall_of_doors_is_searched_cell_by_cell() {
    let rows = [format!("@{}a", ".".repeat(198)), "A".repeat(200), format!("${}", ".".repeat(199))];
    assert_eq!(sound_within(2000, &rows), 400);
}

#[test]
fn a_budget_too_small_for_the_proof_still_gives_a_solution() {
    let level = dungeon(&format!("@{0}. .{0}. .{0}. {1}. ${2}.", ".k".repeat(12), "#".repeat(25), "K".repeat(24)));
    let found = level.solve(&level.start(), Aim::Best, &meter(2000));
    let Found::Solution { moves, optimal: false } = found else { panic!("{found:?}") };
    assert_eq!(level.status(&after(&level, &level.start(), &moves)), Status::Won);
}
