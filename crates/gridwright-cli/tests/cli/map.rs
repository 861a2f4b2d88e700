//! `map`.

use std::io::Read;

use crate::workshop::{Run, Workshop};

#[test]
fn piped_output_is_the_plain_map_and_json_counts_it() {
    let shop = Workshop::new();
    for (terrain, size) in
        [("cave", (80, 50)), ("halls", (80, 50)), ("cave --size 70X3 --fill 45% --origin -3,-4", (70, 3))]
    {
        let text = shop.run(&format!("map {terrain} --seed -5")).exits(0).stdout;
        assert_eq!(text.len(), (size.0 + 1) * size.1);
        assert!(text.lines().all(|row| row.len() == size.0 && row.bytes().all(|cell| b"#.".contains(&cell))));
        let line = &shop.run(&format!("map {terrain} --seed -5 --json")).exits(0).json()[0];
        assert_eq!((&line["width"], &line["height"], &line["seed"]), (&size.0.into(), &size.1.into(), &(-5).into()));
        assert_eq!(line["walls"], text.matches('#').count());
        shop.run(&format!("map {terrain} --seed -5 -o map.txt")).exits(0).prints("Wrote map.txt");
        assert_eq!(shop.read("map.txt"), text);
    }
}

#[test]
fn grow_is_drawn_counted_and_pictured() {
    let shop = Workshop::new();
    let text = shop.run("map grow --seed 1").exits(0).stdout;
    assert_eq!((text.matches('O').count(), text.matches(['-', '|']).count()), (300, 360));
    let line = &shop.run("map grow --seed 1 --json -o grown.png").exits(0).json()[0];
    assert_eq!((&line["width"], &line["nodes"], &line["edges"]), (&30.into(), &300.into(), &360.into()));
    assert!(shop.bytes("grown.png").starts_with(b"\x89PNG"));
    shop.run("map grow --seed 1 --diagonals -o grown.pbm").exits(2).complains("diagonal");
}

#[test]
fn a_drawn_seed_is_shown_and_makes_the_map_again() {
    let shop = Workshop::new();
    let run = shop.run("map halls").exits(0);
    let seed = run.stderr.trim().strip_prefix("Seed ").unwrap();
    assert_eq!(shop.run(&format!("map halls --seed {seed}")).stdout, run.stdout);
}

#[test]
fn the_thread_count_changes_no_byte() {
    let shop = Workshop::new();
    for options in ["--size 3000x2000", "--size 700x900 --connect tunnel", "--size 6000x6000 --fill 10 --steps 1001"] {
        let [one, three] = [1, 3].map(|threads| {
            shop.run(&format!("map cave --seed 2 {options} --threads {threads} -o cave.png")).exits(0);
            shop.bytes("cave.png")
        });
        assert!(one == three, "{options}");
    }
}

#[test]
fn a_batch_has_a_file_for_each_seed_and_format() {
    let shop = Workshop::new();
    shop.run("map cave --seed 7 --count 2 --as txt,pbm --scale 2x3 -o caves/").exits(0).prints("Made 2 maps");
    assert_eq!(shop.list("caves"), ["cave-7.pbm", "cave-7.txt", "cave-8.pbm", "cave-8.txt"]);
    assert_eq!(shop.read("caves/cave-8.txt"), shop.run("map cave --seed 8").stdout);
    assert!(shop.bytes("caves/cave-7.pbm").starts_with(b"P4\n160 150\n"));
}

#[test]
fn a_cave_with_no_floor_stays_so_with_a_warning() {
    for connect in ["none", "keep", "tunnel"] {
        let run = Workshop::new().run(&format!("map cave --seed 1 --size 3x2 --fill 100 --connect {connect}"));
        assert_eq!(run.exits(0).complains("has no floor").stdout, "###\n###\n");
    }
}

#[test]
fn an_enormous_cave_streams_until_the_pipe_closes() {
    let shop = Workshop::new();
    let mut child = shop.command("map cave --seed 1 --size 99x1000000000").spawn().unwrap();
    let mut start = [0; 1000];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    assert_eq!(Run::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
    assert_eq!(start, shop.run("map cave --seed 1 --size 99x50").stdout.as_bytes()[..1000]);
}

#[test]
fn what_cannot_be_made_is_refused_by_its_flag_and_leaves_no_file() {
    let shop = Workshop::new();
    for (arguments, cause) in [
        ("cave --size 1000000x1000000 -o a.png", "--size"),
        ("cave --size 99999x99999 --connect keep -o a.png", "--connect"),
        ("cave --size 99999x99999 --scale 9 -o a.png", "--scale"),
        ("cave --scale 2000000000 -o a.pbm", "--scale"),
        ("cave --fill 101", "--fill"),
        ("cave --birth 9", "--birth"),
        ("cave --steps -1", "--steps"),
        ("cave --origin 1,2 --border", "--origin"),
        ("cave --count 2 -o a.png", "folder"),
        ("cave -o a.toml", "`make`"),
        ("grow --size 99999x99999", "--size"),
        ("grow --nodes 601", "--nodes"),
        ("halls --rooms 1000 -o a.txt", "--rooms"),
    ] {
        assert_eq!(shop.run(&format!("map {arguments} --seed 1")).exits(2).complains(cause).stdout, "");
        assert_eq!(shop.list("."), [""; 0], "{arguments}");
    }
}
