use proptest::prelude::*;
use sha2::{Digest, Sha256};

use super::*;
use crate::ErrorKind;
use crate::grid::Direction;

fn made(cave: Cave) -> BitGrid {
    cave.generate(&Control::new()).unwrap()
}

/// The rules as they are written, a cell at a time.
fn plain_steps(mut walls: BitGrid, rule: Rule, steps: u32) -> BitGrid {
    for _ in 0..steps {
        walls = BitGrid::from_fn(walls.size(), |at| {
            let count = Direction::ALL.iter().filter(|&&way| walls.is_wall(at.step(way))).count() as u8;
            if walls.is_wall(at) { count >= rule.death } else { count > rule.birth }
        });
    }
    walls
}

fn plain(cave: Cave) -> BitGrid {
    let (noise, (x, y)) = (Noise::new(cave.seed, cave.fill), cave.origin.unwrap_or_default());
    let margin = if cave.origin.is_some() { cave.steps as i32 } else { 0 };
    let padded = Size::new(cave.size.width + 2 * margin as u32, cave.size.height + 2 * margin as u32);
    let first = |at: Pos| noise.is_wall(x.wrapping_add((at.x - margin).into()), y.wrapping_add((at.y - margin).into()));
    let walls = plain_steps(BitGrid::from_fn(padded, first), cave.rule, cave.steps);
    BitGrid::from_fn(cave.size, |at| walls.is_wall(Pos::new(at.x + margin, at.y + margin)))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(33))]

    #[test]
    fn the_kernel_agrees_with_the_plain_rules(
        width in prop::sample::select(&[1, 2, 63, 64, 65, 128, 255, 256, 257, 320, 513][..]),
        (height, seed, fill, steps) in (1..=40u32, any::<i64>(), 20.0..=80.0, 1..=3u32),
    ) {
        // Every rule on a small cave, and on the whole one those that have their own code and one that does not.
        let cave = Cave::new(width, height).seed(seed).fill(fill).steps(steps);
        let small = Cave { size: Size::new(width.min(65), height.min(5)), ..cave };
        let every_rule = (0..81).map(|rule| small.birth(rule / 9).death(rule % 9));
        for cave in every_rule.chain([2, 3, 4, 5].map(|death| cave.death(death))) {
            assert_eq!(made(cave), plain(cave), "{cave:?}");
        }
    }
}

#[test]
fn tiles_leave_no_seams() {
    for cave in [Cave::new(8500, 9), Cave::new(5, 2200), Cave::new(2100, 140), Cave::new(8300, 3).origin(-4037, -2)] {
        let cave = cave.fill(45.0).death(4).steps(3);
        assert!(made(cave) == plain(cave), "{cave:?}");
    }
}

#[test]
fn passing_over_settled_blocks_changes_nothing() {
    // Slow fronts that cross blocks, a rule that blinks, and one that settles at once.
    for (fill, birth, death) in [(14.0, 3, 2), (36.0, 4, 2), (50.0, 2, 6), (45.0, 4, 4)] {
        let cave = Cave::new(530, 100).seed(5).fill(fill).birth(birth).death(death);
        let mut walls = made(cave.steps(0));
        for steps in 1..=120 {
            // One step at a time never passes over a block, and the test above vouches for it.
            let field = Field { start: Start::Given(walls), size: cave.size, origin: None, rule: cave.rule, steps: 1 };
            walls = field.rows(0..cave.size.height, &Control::new()).unwrap();
            assert!(made(cave.steps(steps)) == walls, "{cave:?} after {steps} steps");
        }
    }
}

#[test]
fn a_cave_that_blinks_ends_on_the_right_beat() {
    let cave = Cave::new(40, 30).fill(50.0).birth(2).death(6);
    let even = plain(cave.steps(200));
    let odd = plain_steps(even.clone(), cave.rule, 1);
    assert_ne!(even, odd);
    assert_eq!((made(cave.steps(u32::MAX - 1)), made(cave.steps(u32::MAX))), (even, odd));
}

#[test]
fn windows_show_one_endless_cave() {
    let far = [0, -1, -70, 37, 1 << 32, -(1 << 40) - 5, i64::MAX - 50, i64::MIN + 2];
    for (index, (x, y)) in far.into_iter().zip(far.into_iter().rev()).enumerate() {
        let cave = Cave::new(90, 20).seed(9).steps(index as u32);
        let (first, second) = (made(cave.origin(x, y)), made(cave.origin(x.wrapping_add(29), y.wrapping_sub(7))));
        assert_eq!(first, plain(cave.origin(x, y)), "at {x},{y}");
        assert!(
            Size::new(61, 13)
                .cells()
                .all(|at| first.get(Pos::new(at.x + 29, at.y)) == second.get(Pos::new(at.x, at.y + 7)))
        );
    }
    let cave = Cave::new(64, 8).steps(0);
    assert!([1 << 32, 1 << 38, i64::MIN].iter().all(|&far| {
        made(cave.origin(far, 0)) != made(cave.origin(0, 0)) && made(cave.origin(0, far)) != made(cave.origin(0, 0))
    }));
}

#[test]
fn windows_with_margins_of_several_words_agree() {
    let cave = Cave::new(400, 300).fill(12.0).birth(3).death(2).steps(150);
    let (whole, part) = (made(cave.origin(-200, -150)), made(Cave { size: Size::new(70, 50), ..cave }.origin(-31, 3)));
    assert_eq!(part, BitGrid::from_fn(part.size(), |at| whole.is_wall(Pos::new(at.x + 169, at.y + 153))));
    assert!(part.count() > 0 && part.count() < part.size().area());
}

#[test]
fn bands_make_up_the_whole_cave() {
    let cave = Cave::new(100, 70_000).border(true);
    let (whole, control) = (made(cave), Control::new());
    let bands: Vec<_> = cave.bands(&control).unwrap().map(Result::unwrap).collect();
    let rows = bands.iter().flat_map(|band| (0..band.size().height).map(|y| band.row(y)));
    assert!(rows.eq((0..70_000).map(|y| whole.row(y))));
    assert_eq!(control.progress(), Some(1.0));
    assert!(Cave::new(99_999, 99_999).bands(&control).unwrap().next().unwrap().unwrap().size().area() < 1 << 28);
}

#[test]
fn the_border_is_the_outer_ring_and_no_more() {
    for (width, height) in [(1, 1), (2, 5), (64, 3), (65, 9)] {
        let ring = |at: Pos| at.x == 0 || at.y == 0 || at.x == width - 1 || at.y == height - 1;
        let walls = made(Cave::new(width as u32, height as u32).fill(0.0).steps(0).border(true));
        assert_eq!(walls, BitGrid::from_fn(walls.size(), ring));
    }
}

#[test]
fn the_fill_has_its_density_and_a_higher_one_only_adds_walls() {
    let cave = Cave::new(4096, 4096).steps(0);
    let mut lower = made(cave.fill(0.0));
    assert_eq!(lower.count(), 0);
    for fill in [0.1, 12.3, 40.0, 45.0, 50.0, 99.9, 100.0] {
        let walls = made(cave.fill(fill));
        let measured = walls.count() as f64 * 100.0 / walls.size().area() as f64;
        assert!((measured - fill).abs() < 0.1, "{measured} for {fill}");
        assert!((0..4096).all(|y| lower.row(y).iter().zip(walls.row(y)).all(|(lower, higher)| lower & !higher == 0)));
        lower = walls;
    }
    assert_eq!(lower.count(), lower.size().area());
}

#[test]
fn the_fill_has_no_correlations() {
    const SIDE: u32 = 1024;
    // The parity of a set of independent cells has a known mean. Each is a seed, a column and a row.
    let mut patterns: Vec<Vec<(i64, i64, i64)>> = vec![vec![(0, 0, 0), (1, 0, 0)], vec![(0, 0, 0), (1, 0, 1)]];
    for x in [1, 2, 15, 16, 17, 32, 64] {
        patterns.extend([0, 1].map(|y| vec![(0, 0, 0), (0, x, y)]));
        patterns.push(vec![(0, 0, 0), (0, 0, x)]);
        patterns.push(vec![(0, 0, 0), (0, x, 0), (0, 0, 1), (0, x, 1)]);
    }
    for (fill, pattern) in [50.0, 43.75].into_iter().flat_map(|fill| patterns.iter().map(move |cells| (fill, cells))) {
        let mut parity = BitGrid::new(Size::new(SIDE, SIDE));
        for &(seed, x, y) in pattern {
            let mut walls = made(Cave::new(SIDE, SIDE).steps(0).fill(fill).seed(seed).origin(x, y));
            parity.words_mut().iter_mut().zip(walls.words_mut()).for_each(|(parity, walls)| *parity ^= *walls);
        }
        let expected = (1.0 - (1.0 - fill / 50.0).powi(pattern.len() as i32)) / 2.0;
        // A fault in the hash would show at some places in the word, so each place is judged alone too.
        let share = |mask: u64| {
            let odd: u32 = (0..SIDE).flat_map(|y| parity.row(y)).map(|word| (word & mask).count_ones()).sum();
            let samples = f64::from(SIDE * SIDE / 64 * mask.count_ones());
            (f64::from(odd) / samples - expected) * 2.0 * samples.sqrt()
        };
        for mask in (0..32).map(|place| 0x1_0000_0001 << place).chain([u64::MAX]) {
            assert!(share(mask).abs() < 5.0, "{pattern:?} at {fill}% is {} deviations out at {mask:x}", share(mask));
        }
    }
}

#[test]
fn every_measured_ryuuri_cave_is_matched() {
    let rows: Vec<_> = include_str!("ryuuri.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 20);
    for row in rows {
        let words: Vec<_> = row.split([' ', '=', '\t']).collect();
        let ["map", "cave", flags @ .., count, hash] = words.as_slice() else { panic!("{row}") };
        let value = |flag: &str| flags[flags.iter().position(|word| *word == flag).unwrap() + 1];
        let (size, number) = (value("--size").parse::<Size>().unwrap(), |flag| value(flag).parse::<u8>().unwrap());
        let cave = Cave::new(size.width, size.height).ryuuri(true).seed(value("--seed").parse().unwrap());
        let cave = cave.fill(number("--fill").into()).steps(number("--steps").into());
        let walls = made(cave.birth(number("--birth")).death(number("--death")));
        let signs = Vec::from_iter(size.cells().map(|at| if walls.is_wall(at) { b'#' } else { b'.' }));
        let text = Vec::from_iter(signs.chunks(size.width as usize).flat_map(|row| [row, b"\n"].concat()));
        let digest: String = Sha256::digest(&text).iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!((walls.count().to_string().as_str(), digest.as_str()), (*count, *hash), "{row}");
    }
}

#[test]
fn bad_settings_are_refused_by_name() {
    let cave = Cave::new(9, 9);
    for (cave, flag) in [
        (Cave::new(0, 9), "option `size`"),
        (Cave::new(u32::MAX, u32::MAX), "option `size`"),
        (Cave::new(40_000, 40_000).connect(Connect::Keep), "option `connect`"),
        (Cave::new(40_000, 40_000).steps(1001), "option `steps`"),
        (cave.fill(f64::NAN), "option `fill`"),
        (cave.birth(9), "option `birth`"),
        (cave.death(9), "option `death`"),
        (cave.origin(0, 0).border(true), "option `border`"),
        (cave.origin(0, 0).connect(Connect::Tunnel), "option `connect`"),
        (cave.origin(0, 0).ryuuri(true), "option `compat`"),
        (cave.origin(0, 0).steps(1001), "option `steps`"),
    ] {
        for error in [cave.generate(&Control::new()).unwrap_err(), cave.bands(&Control::new()).unwrap_err()] {
            assert!(error.kind() == ErrorKind::Input && error.to_string().contains(flag), "{error}");
        }
    }
}
