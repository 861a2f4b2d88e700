//! Regions and blocks, against plain floods and against petgraph.

use std::collections::BTreeSet;

use petgraph::algo::articulation_points::articulation_points;
use petgraph::graph::{NodeIndex, UnGraph};

use super::*;

fn noise(size: Size, percent: usize, random: &mut Random) -> BitGrid {
    BitGrid::from_fn(size, |_| random.chance(percent, 100))
}

/// The region of each cell, by flooding from every cell that has none yet.
fn flooded(walls: &BitGrid) -> Vec<Option<usize>> {
    let size = walls.size();
    let (mut labels, mut count) = (vec![None; size.area() as usize], 0);
    for start in size.cells() {
        let (mut stack, is_new) = (vec![start], !walls.is_wall(start) && labels[size.index(start)].is_none());
        while let Some(at) = stack.pop() {
            if !walls.is_wall(at) && labels[size.index(at)].is_none() {
                labels[size.index(at)] = Some(count);
                stack.extend(Direction::CARDINAL.map(|way| at.step(way)));
            }
        }
        count += usize::from(is_new);
    }
    labels
}

#[test]
fn regions_agree_with_a_flood() {
    let mut random = Random::new(1, "test");
    for width in [1, 2, 9, 63, 64, 65, 127, 128, 129, 257] {
        for percent in [0, 1, 10, 30, 41, 50, 70, 97, 100] {
            let size = Size::new(width, random.between(1, 40) as u32);
            let walls = noise(size, percent, &mut random);
            let (regions, labels) = (Regions::of(&walls), flooded(&walls));
            assert_eq!(size.cells().map(|at| regions.at(at)).collect::<Vec<_>>(), labels, "{size} at {percent}%");
            let mut areas = vec![0; labels.iter().flatten().max().map_or(0, |last| last + 1)];
            labels.iter().flatten().for_each(|&region| areas[region] += 1);
            assert_eq!(regions.areas(), areas);
            let largest = areas.iter().position(|area| Some(area) == areas.iter().max());
            let kept = BitGrid::from_fn(size, |at| largest.is_none() || labels[size.index(at)] != largest);
            assert_eq!(regions.into_largest(), kept);
        }
    }
}

#[test]
fn of_equal_regions_the_first_is_the_largest() {
    let regions = Regions::of(&BitGrid::from_fn(Size::new(8, 1), |at| at.x % 3 == 2));
    assert_eq!((regions.areas(), regions.largest()), (&[2, 2, 2][..], Some(0)));
    assert_eq!(Regions::of(&BitGrid::new(Size::new(0, 3))).largest(), None);
}

fn random_links(random: &mut Random) -> LinkMap {
    let size = Size::new(random.between(1, 7) as u32, random.between(1, 6) as u32);
    let (mut map, percent) = (LinkMap::new(size), random.between(10, 45) as usize);
    size.cells().filter(|_| random.chance(4, 5)).for_each(|at| map.add_node(at));
    for at in size.cells() {
        for way in Direction::ALL {
            map.set_link(at, way, random.chance(percent, 100));
        }
    }
    map
}

fn graph(size: Size, edges: impl Iterator<Item = (Pos, Pos)>) -> UnGraph<(), ()> {
    UnGraph::from_edges(edges.map(|(a, b)| (size.index(a) as u32, size.index(b) as u32)))
}

#[test]
fn bridges_and_cut_nodes_agree_with_petgraph() {
    let (mut random, mut bridges_seen) = (Random::new(2, "test"), 0);
    for _ in 0..400 {
        let map = random_links(&mut random);
        let (graph, place) = (graph(map.size(), map.edges()), |node: NodeIndex| map.size().pos(node.index()));
        let ends = |edge| graph.edge_endpoints(petgraph::visit::EdgeRef::id(&edge)).unwrap();
        let bridges: BTreeSet<_> =
            petgraph::algo::bridges(&graph).map(ends).map(|(a, b)| (place(a), place(b))).collect();
        assert_eq!(map.bridges(), Vec::from_iter(bridges));
        let cuts: BTreeSet<_> = articulation_points(&graph).into_iter().map(place).collect();
        assert_eq!(map.cut_nodes(), Vec::from_iter(cuts));
        bridges_seen += map.bridges().len();
    }
    assert!(bridges_seen > 1000);
}

#[test]
fn edges_at_a_node_share_a_component_when_a_cycle_has_both() {
    let mut random = Random::new(3, "test");
    for _ in 0..150 {
        let map = random_links(&mut random);
        let components = map.biconnected_components();
        let mut all = components.concat();
        all.sort();
        assert_eq!(all, Vec::from_iter(map.edges().collect::<BTreeSet<_>>()));
        let component = |a: Pos, b: Pos| components.iter().position(|edges| edges.contains(&(a.min(b), a.max(b))));
        for hub in map.nodes() {
            let Some((_, first)) = map.neighbours(hub).next() else { continue };
            let avoids_hub = |at: Pos, way| map.is_linked(at, way) && at.step(way) != hub;
            let round = Distances::new(map.size(), first, &Direction::ALL, avoids_hub);
            for (_, other) in map.neighbours(hub) {
                assert_eq!(component(hub, first) == component(hub, other), round.to(other).is_some());
            }
        }
    }
}

#[test]
fn a_very_long_path_needs_no_deep_stack() {
    let mut map = LinkMap::new(Size::new(300_000, 1));
    for at in map.size().cells() {
        map.add_node(at);
        map.set_link(at, Direction::West, true);
    }
    assert_eq!(map.bridges().len(), 299_999);
}
