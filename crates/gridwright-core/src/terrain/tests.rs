//! Grown maps, the drawing, conversions, and what holds for every generator.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::error::Problems;
use crate::grid::{Random, Regions, largest_region};
use crate::options::{Options, Settings};
use crate::text::MapText;
use crate::{Control, ErrorKind};

fn read(text: &str) -> Result<(LinkMap, Vec<Pos>)> {
    let problems = Problems::default();
    let drawing = read_drawing(&MapText::of_file(text).unwrap(), Size::new(99, 99), &problems);
    let drawing = problems.finish(drawing).map_err(|error| error.locate(text))?;
    Ok((drawing.map, drawing.homes.iter().map(|&(at, _)| at).collect()))
}

proptest! {
    #[test]
    fn a_grown_map_is_connected_with_exact_counts(
        (width, height, seed, diagonals) in (1..=14u32, 1..=9u32, any::<i64>(), any::<bool>()),
        (nodes, edges) in any::<(prop::sample::Index, prop::sample::Index)>(),
    ) {
        let nodes = 1 + nodes.index((width * height) as usize);
        let (grow, edges) = (Grow::new(width, height).seed(seed).nodes(nodes).diagonals(diagonals), edges.index(3 * nodes));
        let [full, map] = [usize::MAX, edges].map(|edges| grow.edges(edges).generate(&Control::new()).unwrap());
        for (at, way) in full.nodes().flat_map(|at| Direction::ALL.map(|way| (at, way))) {
            assert_eq!(full.is_linked(at, way), full.has_node(at.step(way)) && (diagonals || !way.is_diagonal()));
            assert_eq!(map.is_linked(at, way), map.is_linked(at.step(way), way.opposite()));
        }
        assert_eq!((map.node_count(), map.edge_count()), (nodes, edges.clamp(nodes - 1, full.edge_count())));
        assert_eq!(largest_region(&map).len(), nodes);
    }

    #[test]
    fn a_drawing_reads_back_as_it_was_written(seed: i64, nodes in 1..=40usize) {
        let map = Grow::new(9, 7).seed(seed).nodes(nodes).edges(70).diagonals(true).generate(&Control::new()).unwrap();
        let ((cropped, corner), home) = (map.cropped(), map.nodes().last().unwrap());
        let moved_home = Pos::new(home.x - corner.x, home.y - corner.y);
        assert_eq!(read(&write_drawing(&map, &[home])), Ok((cropped, vec![moved_home])));
    }
}

#[test]
fn a_grown_map_has_default_counts_and_limits() {
    let counts = |grow: Grow| grow.generate(&Control::new()).map(|map| (map.node_count(), map.edge_count()));
    assert_eq!((counts(Grow::new(31, 21)), counts(Grow::new(1, 1))), (Ok((325, 390)), Ok((1, 0))));
    assert_eq!(
        counts(Grow::new(3, 3).nodes(10)).unwrap_err().to_string(),
        "option `nodes` must be from 1 to 9 on a grid of 3x3, not 10"
    );
}

/// Adds the chance of each map that removing random non-bridges from `map` can end on.
fn literal_removal(map: &LinkMap, edges: usize, chance: f64, ends: &mut BTreeMap<String, f64>) {
    let bridges = map.bridges();
    let removable: Vec<_> = map.edges().filter(|edge| !bridges.contains(edge)).collect();
    if map.edge_count() <= edges || removable.is_empty() {
        *ends.entry(write_drawing(map, &[])).or_default() += chance;
        return;
    }
    for &(a, b) in &removable {
        let mut map = map.clone();
        map.set_link(a, a.direction_to(b).unwrap(), false);
        literal_removal(&map, edges, chance / removable.len() as f64, ends);
    }
}

#[test]
fn edges_go_as_in_the_literal_removal_of_non_bridges() {
    const TRIALS: i64 = 60_000;
    // In the first, a uniformly random spanning tree would be far enough from the rule to fail.
    for (picture, diagonals, edges) in [("O-O-O\n| | |\nO-O-O", false, 5), ("O-O-O\n|X|/\nO-O", true, 5)] {
        let (full, mut expected, mut seen) = (read(picture).unwrap().0, BTreeMap::new(), BTreeMap::new());
        literal_removal(&full, edges, TRIALS as f64, &mut expected);
        let (mut random, control) = (Random::new(1, "test"), Control::new());
        for _ in 0..TRIALS {
            let mut map = LinkMap::new(full.size());
            full.nodes().for_each(|at| map.add_node(at));
            grow::link(&mut map, diagonals, edges + 1 - full.node_count(), &mut random, &control).unwrap();
            *seen.entry(write_drawing(&map, &[])).or_insert(0.0) += 1.0;
        }
        assert!(seen.keys().eq(expected.keys()));
        let chi_squared: f64 = expected.iter().map(|(map, due)| (seen[map] - due).powi(2) / due).sum();
        let freedom = (expected.len() - 1) as f64;
        assert!(chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_squared} on {freedom} degrees of freedom");
    }
}

#[test]
fn a_drawing_is_read_in_any_case_and_indentation() {
    let (map, homes) = read("\n      o\n     /|\n    @-o  \n").unwrap();
    assert_eq!(write_drawing(&map, &homes), "  O\n /|\n@-O\n");
}

#[test]
fn a_broken_drawing_is_faulted_at_its_place() {
    for (text, place, cause) in [
        ("O-O-", (1, 4), "`-` does not join"),
        ("-O", (1, 1), "`-` does not join"),
        ("|\nO", (1, 1), "`|` does not join"),
        ("O|O", (1, 2), "`|` does not join"),
        ("O O\n X\nO", (2, 2), "`X` do not each join"),
        ("O\n /\n  O", (2, 2), "`/` does not join"),
        ("OO", (1, 2), "column of edges"),
        ("O\nO", (2, 1), "row of edges"),
        ("O 0", (1, 3), "unknown symbol `0`"),
        ("O\tO", (1, 2), "a tab"),
        ("--", (1, 1), "no nodes"),
    ] {
        let error = read(text).unwrap_err();
        let problem = &error.problems()[0];
        assert_eq!(problem.line().zip(problem.column()), Some(place), "{error}");
        assert!(problem.message().contains(cause), "{error}");
    }
}

#[test]
fn tiles_and_links_turn_into_each_other() {
    let map = read("O-O\n  |\nO-O").unwrap().0;
    let walls = Terrain::Links(map).into_tiles().unwrap();
    assert_eq!((walls.size(), Regions::of(&walls).areas()), (Size::new(5, 5), &[7][..]));
    assert_eq!(write_drawing(&Terrain::Tiles(walls).into_links(), &[]), "O-O-O\n    |\n    O\n    |\nO-O-O\n");
    assert!(Terrain::Links(read("O\n \\\n  O").unwrap().0).into_tiles().is_err());
}

#[test]
fn every_generator_heeds_a_stop() {
    let control = Control::new();
    control.stop();
    for kind in terrain_kinds() {
        let error = (kind.generate)(kind.default_size, 1, &Settings::default(), &control).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Stopped);
    }
}

#[test]
fn a_level_gets_the_bordered_and_connected_cave_of_its_seed() {
    let kind = &terrain_kinds()[0];
    for (typed, connect) in [(None, Connect::Tunnel), (Some("keep"), Connect::Keep)] {
        let options: Options = typed.map(|word| ("connect".to_owned(), word.to_owned())).into_iter().collect();
        let settings = Settings::check(&options, kind.level_options, kind.name).unwrap();
        let expected = Cave::new(80, 50).seed(3).border(true).connect(connect).generate(&Control::new()).unwrap();
        assert_eq!(
            (kind.generate_for_level)(Size::new(80, 50), 3, &settings, &Control::new()),
            Ok(Terrain::Tiles(expected))
        );
    }
}
