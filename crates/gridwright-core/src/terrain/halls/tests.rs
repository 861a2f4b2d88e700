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

#[test]
fn halls_are_bordered_and_connected_and_have_loops_only_when_asked() {
    let mut random = Random::new(1, "test");
    for seed in 0..1500 {
        let (width, height) = (random.between(3, 90), random.between(3, 50));
        let halls = Halls::new(width as u32, height as u32).seed(seed);
        let most = halls.check().unwrap().0.capacity();
        let halls = [halls, halls.rooms(most), halls.rooms(1 + random.below(most))][seed as usize % 3];
        let percent = [0.0, 100.0][seed as usize % 2];
        let walls = halls.loops(percent).generate(&Control::new()).unwrap();
        assert_eq!(Regions::of(&walls).count(), 1, "{halls:?}");
        let mut floor = walls.size().cells().filter(|&at| !walls.is_wall(at));
        assert!(floor.all(|at| (1..width - 1).contains(&at.x) && (1..height - 1).contains(&at.y)), "{halls:?}");
        assert!(percent > 0.0 || loops(&walls) == 0, "{halls:?}");
    }
    let counts = [0.0, 15.0, 50.0, 100.0]
        .map(|percent| loops(&Halls::new(80, 50).loops(percent).generate(&Control::new()).unwrap()));
    assert!(counts.is_sorted_by(|a, b| a < b), "{counts:?}");
}

#[test]
fn there_are_as_many_separate_rooms_as_asked() {
    let mut random = Random::new(2, "test");
    for _ in 0..300 {
        let size = Size::new(random.between(3, 90) as u32, random.between(3, 50) as u32);
        let (lattice, _) = Halls::new(size.width, size.height).check().unwrap();
        let (count, mut plots, mut walls) =
            (1 + random.below(lattice.capacity().min(30)), Vec::new(), BitGrid::filled(size));
        plots::divide(lattice, count, &mut random, &mut plots);
        for plot in plots {
            let room = room::place(plot, &mut random);
            room::carve(room, &mut random, &mut walls);
            assert!(!walls.is_wall(between(room::middle(room), room::middle(room))));
        }
        assert_eq!(Regions::of(&walls).count(), count);
    }
}

#[test]
fn rooms_that_cannot_fit_are_refused() {
    let error = |halls: Halls| halls.generate(&Control::new()).unwrap_err().to_string();
    assert_eq!(error(Halls::new(20, 10).rooms(9)), "--rooms must be from 1 to 8 in 20x10, not 9");
    assert!(error(Halls::new(2, 10)).contains("at least 3x3"));
    assert!(error(Halls::new(20_000, 20_000)).contains("--size"));
}
