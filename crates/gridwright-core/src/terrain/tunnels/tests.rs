use proptest::prelude::*;

use super::crossings::{name, shortest};
use super::*;
use crate::grid::{DisjointSets, Pos, Run, Size};
use crate::terrain::{Cave, Connect};

/// Dense and sparse, smooth and noisy, square and thin.
fn cave() -> impl Strategy<Value = Cave> {
    let size = prop_oneof![1 => (1..=6u32, 90..=90u32), 4 => (1..=140u32, 1..=30u32)];
    let steps_and_fill = prop_oneof![1 => (0..=0u32, 80.0..=100.0), 3 => (4..=4u32, 35.0..=62.0)];
    (size, steps_and_fill, any::<i64>())
        .prop_map(|((width, height), (steps, fill), seed)| Cave::new(width, height).seed(seed).steps(steps).fill(fill))
}

proptest! {
    #[test]
    fn the_crossings_are_those_that_kruskal_picks_from_all_pairs(cave in cave()) {
        let regions = Regions::of(&cave.generate(&Control::new()).unwrap());
        let rows = 0..regions.walls().size().height;
        let runs: Vec<(Run, usize)> = rows.flat_map(|y| regions.runs_outside(y, usize::MAX)).collect();
        let mut pairs = Vec::new();
        for &(a, first) in &runs {
            for &(b, second) in
                runs[first + 1..].iter().filter(|(_, other)| regions.label(*other) != regions.label(first))
            {
                let across = (a.start..a.end).map(|x| x.abs_diff(x.clamp(b.start, b.end - 1))).min().unwrap();
                pairs.push((b.y - a.y + across, name(first as u32, second as u32), first, second));
            }
        }
        pairs.sort_unstable();
        let mut sets = DisjointSets::new(regions.count());
        pairs.retain(|&(_, _, a, b)| sets.join(regions.label(a), regions.label(b)));
        let mut found = shortest(&regions, &Control::new()).unwrap();
        found.sort_by_key(|crossing| (crossing.length, crossing.name));
        let expected = pairs.iter().map(|&(length, _, a, b)| (length, [runs[a].0, runs[b].0]));
        assert!(found.iter().map(|crossing| (crossing.length, crossing.runs)).eq(expected));
    }

    #[test]
    fn tunnels_leave_one_region_with_all_the_floor_and_the_border_whole(cave in cave(), border: bool) {
        let [before, after] = [Connect::None, Connect::Tunnel]
            .map(|connect| cave.border(border).connect(connect).generate(&Control::new()).unwrap());
        let (size, regions) = (before.size(), Regions::of(&before));
        assert_eq!(Regions::of(&after).count(), regions.count().min(1));
        let is_ring =
            |at: Pos| at.x == 0 || at.y == 0 || at.x + 1 == size.width as i32 || at.y + 1 == size.height as i32;
        for at in size.cells().filter(|&at| after.get(at) != before.get(at)) {
            assert!(before.is_wall(at) && !(border && is_ring(at)), "{at}");
        }
        let min: u32 = shortest(&regions, &Control::new()).unwrap().iter().map(|crossing| crossing.length).sum();
        assert!(before.count() - after.count() <= 3 * u64::from(min));
    }
}

#[test]
fn specks_that_are_far_apart_or_on_the_ring_are_joined() {
    let mut walls = BitGrid::filled(Size::new(3000, 2000));
    for (x, y) in [(0, 0), (2999, 1), (1500, 1999)] {
        walls.set(Pos::new(x, y), false);
    }
    assert_eq!(Regions::of(&join(Regions::of(&walls), true, 1, &Control::new()).unwrap()).count(), 1);
}
