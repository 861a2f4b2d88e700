//! Regions and blocks, against plain floods and against petgraph.

use std::collections::BTreeSet;

use petgraph::algo::articulation_points::articulation_points;
use petgraph::graph::{NodeIndex, UnGraph};
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::Control;

fn walls() -> impl Strategy<Value = BitGrid> {
    let widths = prop::sample::select(&[1, 2, 9, 63, 64, 65, 127, 128, 129, 257][..]);
    let percents = prop::sample::select(&[0, 1, 10, 30, 41, 50, 70, 97, 100][..]);
    (widths, 1..=40u32, percents, any::<i64>()).prop_map(|(width, height, percent, seed)| {
        let mut random = Random::new(seed, "walls");
        BitGrid::from_fn(Size::new(width, height), |_| random.chance(percent, 100))
    })
}

fn link_map() -> impl Strategy<Value = LinkMap> {
    let cells = vec((prop::bool::weighted(0.8), prop::array::uniform4(0..100)), 7 * 6);
    (1..=7u32, 1..=6u32, 10..=60, cells).prop_map(|(width, height, percent, cells)| {
        let mut map = LinkMap::new(Size::new(width, height));
        for (at, (_, rolls)) in map.size().cells().zip(cells).filter(|(_, (is_node, _))| *is_node) {
            map.add_node(at);
            (-2..)
                .zip(rolls)
                .for_each(|(turn, roll)| _ = map.set_link(at, Direction::North.turned(turn), roll < percent));
        }
        map
    })
}

fn graph(map: &LinkMap) -> UnGraph<(), ()> {
    let mut graph =
        UnGraph::from_edges(map.edges().map(|(a, b)| (map.size().index(a) as u32, map.size().index(b) as u32)));
    (graph.node_count() as u64..map.size().area()).for_each(|_| _ = graph.add_node(()));
    graph
}

proptest! {
    #[test]
    fn regions_agree_with_a_flood(walls in walls()) {
        let (size, regions) = (walls.size(), Regions::of(&walls));
        let sides = |cell| Direction::CARDINAL.map(|way| size.pos(cell).step(way)).into_iter();
        let mut flood = Flood::new(size.area() as usize);
        let mut areas = Vec::new();
        for at in size.cells() {
            assert_eq!(regions.at(at).is_none(), walls.is_wall(at));
            if !walls.is_wall(at) && !flood.contains(size.index(at)) {
                flood.spread([size.index(at)], |cell| sides(cell).filter(|&to| !walls.is_wall(to)).map(|to| size.index(to)));
                assert!(flood.reached().all(|cell| regions.at(size.pos(cell)) == Some(areas.len())));
                areas.push(flood.reached().len() as u64);
            }
        }
        assert_eq!(regions.areas(), areas);
        let largest = areas.iter().position(|area| Some(area) == areas.iter().max());
        let kept = BitGrid::from_fn(size, |at| largest.is_none() || regions.at(at) != largest);
        assert_eq!(regions.into_largest(&Control::new()), Ok(kept));
    }

    #[test]
    fn distances_agree_with_petgraph(map in link_map()) {
        let (cells, flood) = (map.size().area() as usize, flood_links(&map, Pos::new(0, 0)));
        let expected = petgraph::algo::dijkstra(&graph(&map), 0.into(), None, |_| 1);
        let edges = (0..cells).flat_map(|from| linked_cells(&map, from).map(move |to| (from as u32, to as u32)));
        let backward = Flood::backward(cells, [0], &Vec::from_iter(edges));
        for cell in 0..cells {
            let distance = expected.get(&NodeIndex::new(cell)).copied();
            let path = flood.path_back(cell, |cell| linked_cells(&map, cell).map(|to| ((), to)));
            assert_eq!((flood.distance(cell), backward.distance(cell)), (distance, distance));
            assert_eq!(path.count() as u32, distance.unwrap_or(0));
        }
    }

    #[test]
    fn bridges_and_cut_nodes_agree_with_petgraph(map in link_map()) {
        let (graph, place) = (graph(&map), |node: NodeIndex| map.size().pos(node.index()));
        let ends = |edge| graph.edge_endpoints(petgraph::visit::EdgeRef::id(&edge)).unwrap();
        let bridges = petgraph::algo::bridges(&graph).map(ends).map(|(a, b)| (place(a), place(b)));
        assert_eq!(map.bridges(), Vec::from_iter(BTreeSet::from_iter(bridges)));
        let cuts = articulation_points(&graph).into_iter().map(place);
        assert_eq!(map.cut_nodes(), Vec::from_iter(BTreeSet::from_iter(cuts)));
    }

    #[test]
    fn edges_at_a_node_share_a_component_when_a_cycle_has_both(map in link_map()) {
        let components = map.biconnected_components();
        let mut all = components.concat();
        all.sort();
        assert_eq!(all, Vec::from_iter(map.edges().collect::<BTreeSet<_>>()));
        let component = |a: Pos, b: Pos| components.iter().position(|edges| edges.contains(&(a.min(b), a.max(b))));
        for hub in map.nodes() {
            let Some((_, first)) = map.neighbours(hub).next() else { continue };
            let mut without_hub = map.clone();
            without_hub.remove_node(hub);
            let round = flood_links(&without_hub, first);
            for (_, other) in map.neighbours(hub) {
                assert_eq!(component(hub, first) == component(hub, other), round.contains(map.size().index(other)));
            }
        }
    }
}

#[test]
fn of_equal_regions_the_first_is_the_largest() {
    let regions = Regions::of(&BitGrid::from_fn(Size::new(8, 1), |at| at.x % 3 == 2));
    assert_eq!((regions.areas(), regions.largest()), (&[2, 2, 2][..], Some(0)));
    assert_eq!(Regions::of(&BitGrid::new(Size::new(0, 3))).largest(), None);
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

#[test]
fn the_stoppable_sort_and_shuffle_match_the_plain_ones_and_stop() {
    let (sorted, control, random) = (Vec::from_iter(0..600_000), Control::new(), Random::new(1, "test"));
    let (mut ours, mut plain) = (sorted.clone(), sorted.clone());
    shuffle_unless_stopped(&mut ours, &mut random.clone(), &control).unwrap();
    random.clone().shuffle(&mut plain);
    assert!(ours == plain && sort_unless_stopped(&mut ours, &control).is_ok() && ours == sorted);
    control.stop();
    assert!(sort_unless_stopped(&mut plain, &control).is_err());
    assert!(shuffle_unless_stopped(&mut plain, &mut random.clone(), &control).is_err());
}
