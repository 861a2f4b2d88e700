use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::grid::Regions;

/// The number of independent loops in connected floor, by Euler's formula.
fn loops(walls: &BitGrid) -> i64 {
    let floor = |x, y| !walls.is_wall(Pos::new(x, y));
    let share = |Pos { x, y }| {
        let (east, south) = (floor(x + 1, y), floor(x, y + 1));
        i64::from(east) + i64::from(south) - i64::from(east && south && floor(x + 1, y + 1)) - 1
    };
    1 + walls.size().cells().filter(|&at| !walls.is_wall(at)).map(share).sum::<i64>()
}

proptest! {
    #[test]
    fn halls_are_bordered_and_connected_and_have_loops_only_when_asked(
        (width, height, seed) in (3..=90, 3..=50, any::<i64>()),
        (crowding, rooms, has_loops) in (0..3usize, any::<Index>(), any::<bool>()),
    ) {
        let halls = Halls::new(width as u32, height as u32).seed(seed).loops(if has_loops { 100.0 } else { 0.0 });
        let capacity = halls.check().unwrap().0.capacity();
        let halls = [halls, halls.rooms(capacity), halls.rooms(1 + rooms.index(capacity))][crowding];
        let walls = halls.generate(&Control::new()).unwrap();
        assert_eq!(Regions::of(&walls).count(), 1);
        let mut floor = walls.size().cells().filter(|&at| !walls.is_wall(at));
        assert!(floor.all(|at| (1..width - 1).contains(&at.x) && (1..height - 1).contains(&at.y)));
        assert!(has_loops || loops(&walls) == 0);
    }

    #[test]
    fn there_are_as_many_separate_rooms_as_asked(width in 3..=90u32, height in 3..=50u32, rooms: Index, seed: i64) {
        let (lattice, mut random) = (Halls::new(width, height).check().unwrap().0, Random::new(seed, "test"));
        let count = 1 + rooms.index(lattice.capacity().min(30));
        let (mut plots, mut walls) = (Vec::new(), BitGrid::filled(Size::new(width, height)));
        plots::divide(lattice, count, &mut random, &mut plots);
        for plot in plots {
            let room = room::place(plot, &mut random);
            room::carve(room, &mut random, &mut walls, &Control::new()).unwrap();
            assert!(!walls.is_wall(between(room::middle(room), room::middle(room))));
        }
        assert_eq!(Regions::of(&walls).count(), count);
    }
}

#[test]
fn a_higher_share_of_loops_gives_more() {
    let counts = [0.0, 15.0, 50.0, 100.0]
        .map(|percent| loops(&Halls::new(80, 50).loops(percent).generate(&Control::new()).unwrap()));
    assert!(counts.is_sorted_by(|a, b| a < b), "{counts:?}");
}

#[test]
fn rooms_that_cannot_fit_are_refused() {
    let error = |halls: Halls| halls.generate(&Control::new()).unwrap_err().to_string();
    assert_eq!(error(Halls::new(20, 10).rooms(9)), "option `rooms` must be from 1 to 8 in 20x10, not 9");
    assert!(error(Halls::new(2, 10)).contains("at least 3x3"));
    assert!(error(Halls::new(20_000, 20_000)).contains("option `size`"));
}
