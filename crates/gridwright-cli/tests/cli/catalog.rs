//! The seed catalog: what a recipe makes is a promise, on any number of threads.
//!
//! Each line of `catalog.tsv` has a command's arguments and the start of the SHA-256 of what it prints, without the
//! solution, which may improve. Lines are added and never changed: a maker that would change one needs a new edition.

use gridwright::games::registry;
use gridwright_core::terrain::terrain_kinds;
use sha2::{Digest, Sha256};

use crate::workshop::Workshop;

const CATALOG: &str = include_str!("catalog.tsv");

fn digest(shop: &Workshop, arguments: &str, threads: usize) -> String {
    let printed = shop.run(&format!("{arguments} --threads {threads}")).exits(0).stdout;
    let promised = printed.lines().filter(|line| !line.starts_with("solution = ") && !line.starts_with("# Sound."));
    let digest = promised.fold(Sha256::new(), |digest, line| digest.chain_update(line).chain_update("\n")).finalize();
    digest[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn assert_unchanged(threads: usize) {
    let shop = Workshop::new();
    for line in CATALOG.lines() {
        let (arguments, expected) = line.split_once('\t').unwrap();
        assert_eq!(digest(&shop, arguments, threads), expected, "{arguments}");
    }
}

#[test]
fn the_catalog_holds_on_one_thread() {
    assert_unchanged(1);
}

#[test]
fn the_catalog_holds_on_two_threads() {
    assert_unchanged(2);
}

#[test]
fn the_catalog_has_every_terrain_and_maker() {
    let mut wanted: Vec<_> = terrain_kinds().iter().map(|kind| format!("map {} --seed 1", kind.name)).collect();
    for kind in registry().iter() {
        let make = format!("make {}", kind.about.name);
        wanted.extend(kind.terrains().iter().map(|used| format!("{make} --terrain {} --seed 1 --count 10", used.name)));
        wanted.extend(kind.terrains().is_empty().then(|| format!("{make} --seed 1 --count 2")));
    }
    wanted.retain(|arguments| !CATALOG.contains(&format!("{arguments}\t")));
    let lines: String = wanted.iter().map(|line| format!("{line}\t{}\n", digest(&Workshop::new(), line, 1))).collect();
    assert!(wanted.is_empty(), "add these to catalog.tsv:\n{lines}");
}
