//! `sim`.

use serde_json::json;

use crate::workshop::Workshop;

const LEVEL: &str = "game = 'robots'\nperiod = 6\nmap = '''\na.O..\n....@\n'''\n";

#[test]
fn auto_mode_reports_every_robot() {
    let shop = Workshop::new();
    shop.write("level.toml", LEVEL);
    let line = &shop.run("sim level.toml --json").exits(1).json()[0];
    assert_eq!(
        (&line["level"], &line["status"], &line["iterations"]),
        (&json!("level.toml"), &json!("lost"), &json!(6))
    );
    assert_eq!(line["robots"], json!([{ "name": "a", "x": 4, "y": 0, "heading": 270, "lives": 2 }]));
    shop.run("sim level.toml").exits(1).prints("Lost after 6 iterations: the period is over.");
}

#[test]
fn the_period_and_the_pilot_can_be_changed() {
    let shop = Workshop::new();
    shop.write("level.toml", LEVEL);
    shop.run("sim level.toml --period 7").exits(0).prints("Won in 7 iterations: robot a reached the destination.");
    shop.run("sim level.toml --pilot plan").exits(0).prints("Won in 4 iterations");
    shop.run("sim level.toml --pilot plan --period 3").exits(1).complains("No route wins this level");
    shop.run("sim level.toml --period 0").exits(2).complains("--period must be a whole number from 1");
}

#[test]
fn a_bare_map_is_a_level() {
    let shop = Workshop::new();
    shop.write("map.txt", "a.@\r\n");
    shop.run("sim map.txt --game robots").exits(0).prints("Won in 2 iterations");
    shop.run("sim map.txt").exits(0).prints("Won in 2 iterations");
}

#[test]
fn flags_that_would_do_nothing_are_refused() {
    let shop = Workshop::new();
    shop.write("level.toml", LEVEL);
    shop.run("sim level.toml --holes 3").exits(2).complains("--holes describes a random world");
    shop.run("sim --trials 5 --auto-wins").exits(2).complains("--auto-wins applies only to `make`");
    shop.run("sim level.toml --trials 5").exits(2).complains("--trials");
    shop.run("sim --trials 2 --seed 9223372036854775807").exits(2).complains("past the largest seed");
    shop.run("sim --trials 5 --size 2x2 --holes 1 --csv rows.csv").exits(2).complains("more things than cells");
    assert!(!shop.path("rows.csv").exists());
}

#[test]
fn trials_give_the_same_figures_on_any_number_of_threads() {
    let shop = Workshop::new();
    let run = |threads| {
        let run = shop.run(&format!("sim --trials 3001 --seed -7 --json --csv rows.csv --threads {threads}")).exits(0);
        (run.json().remove(0), shop.read("rows.csv"))
    };
    let (figures, rows) = run(1);
    assert_eq!(run(3), (figures.clone(), rows.clone()));
    assert_eq!((&figures["trials"], rows.lines().count()), (&json!(3001), 3002));
    assert_eq!(figures["wins"], rows.matches(",won,").count());
    let losses: u64 = figures["losses"].as_object().unwrap().values().map(|count| count.as_u64().unwrap()).sum();
    assert_eq!(figures["wins"], 3001 - losses);
    shop.run("sim --trials 3001 --seed -7").exits(0).prints("95% confidence").prints("█").prints("every robot died");
}

#[test]
fn the_seed_of_a_row_gives_that_world_again() {
    let shop = Workshop::new();
    let rows = shop.run("sim --trials 4 --seed 10 --robots 5 --holes 20 --csv").exits(0).stdout;
    assert!(rows.starts_with("trial,seed,status,iterations,cause,survivors\n0,10,"));
    for row in rows.lines().skip(1) {
        let fields: Vec<_> = row.split(',').collect();
        let again = shop.run(&format!("sim --seed {} --robots 5 --holes 20 --json -o world.toml", fields[1])).json();
        let saved = shop.run("sim world.toml --json").json();
        assert_eq!((&again[0]["status"], again[0]["iterations"].to_string()), (&json!(fields[2]), fields[3].into()));
        assert_eq!(again[0]["robots"], saved[0]["robots"]);
    }
}

#[test]
fn a_game_is_recorded_as_a_gif() {
    let shop = Workshop::new();
    shop.write("level.toml", LEVEL);
    shop.run("sim level.toml -o run.gif").exits(1);
    assert!(shop.bytes("run.gif").starts_with(b"GIF89a"));
}
