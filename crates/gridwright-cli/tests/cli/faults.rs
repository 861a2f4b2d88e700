//! When the machine or the user gets in the way, only whole files are left.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::workshop::{BINARY, Run, Workshop};

const ENDLESS_BATCH: &str = "make dungeon --seed 1 --count 1000000 --as toml,png -o levels/ --json";

/// Runs the command under a shell's `ulimit`.
fn run_limited(shop: &Workshop, limit: &str, arguments: &str) -> Run {
    let script = format!("ulimit {limit}; exec \"$0\" {arguments}");
    Command::new("sh").args(["-c", &script, BINARY]).current_dir(shop.path("")).output().unwrap().into()
}

/// Sends Ctrl-C's signal, and waits for the status that answers it.
fn interrupt(child: &mut Child) {
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

fn assert_only_whole_levels(shop: &Workshop) {
    for name in shop.list("levels") {
        assert!(name.starts_with("dungeon-"), "{name} was left behind");
        assert!(!name.ends_with(".png") || shop.bytes(&format!("levels/{name}")).ends_with(b"IEND\xae\x42\x60\x82"));
    }
    shop.run("check levels").exits(0);
}

#[test]
fn ctrl_c_in_mid_batch_leaves_only_whole_files() {
    let shop = Workshop::new();
    let mut child = shop.command(ENDLESS_BATCH).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.nth(2).unwrap().unwrap();
    interrupt(&mut child);
    assert_only_whole_levels(&shop);
}

#[test]
fn ctrl_c_ends_work_that_never_looks_for_it() {
    let shop = Workshop::new();
    // The warning shows that the command has started. It then waits for input that never comes.
    let mut child = shop.command("check - --json --json").stdin(Stdio::piped()).spawn().unwrap();
    let (_open, mut messages) = (child.stdin.take(), BufReader::new(child.stderr.take().unwrap()).lines());
    messages.next().unwrap().unwrap();
    interrupt(&mut child);
}

#[test]
fn ctrl_c_in_mid_file_leaves_the_earlier_one() {
    let shop = Workshop::new();
    let mut child =
        shop.write("rows.csv", "earlier").command("sim --trials 1000000000 --csv rows.csv").spawn().unwrap();
    while shop.list("").len() == 1 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    interrupt(&mut child);
    assert_eq!((shop.list(""), shop.read("rows.csv")), (vec!["rows.csv".into()], "earlier".into()));
}

#[test]
fn write_keeps_a_recipe_that_it_cannot_try_within_the_budget() {
    let shop = Workshop::new();
    let level = "game = 'dungeon'\nrecipe = 'make dungeon --size 4096x4096 --seed 1'\nmap = '@.$'\n";
    for (budget, flag) in [("--time 0.3", "--time"), ("--time 600 --memory 48", "--memory")] {
        let run = shop.write("a.toml", level).run(&format!("solve a.toml --write {budget}")).exits(0);
        run.complains("The recipe is kept").complains(flag);
        assert_eq!(shop.read("a.toml"), format!("{level}solution = \"e e\"\n"));
    }
}

#[test]
fn a_closed_pipe_ends_a_batch_quietly() {
    let shop = Workshop::new();
    let mut child = shop.command(ENDLESS_BATCH).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().nth(2).unwrap().unwrap();
    assert_eq!(Run::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
    assert_only_whole_levels(&shop);
}

#[test]
fn a_full_disk_damages_no_earlier_file() {
    let shop = Workshop::new();
    shop.write("levels/dungeon-1.toml", "earlier");
    run_limited(&shop, "-f 1", "make dungeon --seed 1 --count 2 -o levels/").exits(2).complains("cannot write it");
    assert_eq!(shop.list("levels"), ["dungeon-1.toml"]);
    assert_eq!(shop.read("levels/dungeon-1.toml"), "earlier");
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error() {
    let shop = Workshop::new();
    shop.write("taken", "a file")
        .run("make dungeon --seed 1 -o taken/levels/")
        .exits(2)
        .complains("cannot make this folder");
}

#[test]
fn one_seed_that_fails_does_not_lose_the_rest() {
    let shop = Workshop::new();
    shop.write("levels/dungeon-2.toml/in-the-way", "");
    shop.run("make dungeon --seed 1 --count 3 -o levels/")
        .exits(2)
        .complains("1 of 3 seeds failed: 2")
        .prints("Made 2");
    shop.run("check levels/dungeon-1.toml levels/dungeon-3.toml").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn what_is_oversized_is_refused_under_a_memory_cap() {
    let shop = Workshop::new();
    shop.write("small.toml", "game = 'dungeon'\nmap = '@$'");
    shop.write("deep.toml", format!("game = 'collect'\nitems = {}", "[".repeat(200_000)));
    shop.write("deep.json", format!("{{\"levels\": {}", "[".repeat(200_000)));
    shop.write("deep.tmx", format!("<map>{}", "<group>".repeat(200_000)));
    shop.write("wide.toml", format!("game = 'dungeon'\nmap = '@{}$'", ".".repeat(2_000_000)));
    shop.write("huge.pbm", "P4 2000000000 2000000000\n");
    std::fs::File::create(shop.path("long.toml")).unwrap().set_len(3 << 30).unwrap();
    for arguments in [
        "solve deep.toml",
        "solve deep.json",
        "solve deep.tmx",
        "solve wide.toml",
        "solve long.toml",
        "make dungeon --terrain huge.pbm",
        "make dungeon --size 100000x100000",
        "map cave --size 2000000000x2000000000 --connect keep -o cave.png",
        "map cave --scale 2000000000 -o cave.png",
        "export small.toml --scale 1000000 -o level.png",
    ] {
        run_limited(&shop, "-v 2000000", arguments).exits(2).complains("error: ");
    }
}
