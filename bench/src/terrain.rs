//! Caves beside numpy, OpenCV and rot-js; the time and memory of large maps; and how `grow` scales.

use std::time::Duration;

use gridwright::Control;
use gridwright::terrain::{Cave, Connect, Grow, Halls};

use crate::frame::{Bench, Result, best_of, on_threads, row, time};
use crate::peers;

/// The side of each cave that is compared, and how many runs the best is taken from, of ours and of the peers'.
const SIDES: [(u32, usize, usize); 2] = [(4096, 40, 5), (16384, 6, 2)];
/// The side at which rot-js still joins regions within seconds.
const ROT_CONNECT_SIDE: u32 = 256;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    whole_commands(bench)?;
    for (side, runs, peer_runs) in SIDES {
        beside_opencv(bench, side, runs, peer_runs)?;
    }
    beside_rot(bench)?;
    small_maps();
    grow()
}

fn whole_commands(bench: &Bench) -> Result<()> {
    for (options, wanted) in [
        ("--size 999x999 --connect tunnel", "under 0.1 s and 10 MiB"),
        ("--size 9999x9999 --connect keep", "under 2 s and 100 MiB"),
        ("--size 30000x30000 --connect keep", "under 20 s and 1 GiB"),
        ("--size 99999x99999", "under 2 minutes and 64 MiB"),
        ("--size 999x999 --steps 999", "under 1 s"),
        ("--size 9999x9999 --steps 9999", "under 10 s"),
    ] {
        let usage = bench.gridwright(&format!("map cave --seed 1 {options} -o cave.png"))?;
        std::fs::remove_file(bench.path("cave.png"))?;
        let measured = format!("{}, {:.1} MiB", time(usage.wall), usage.peak_mib);
        row(format_args!("`map cave {options}` to a PNG"), measured, wanted);
    }
    Ok(())
}

/// The best time for the cave that the peers make too.
fn cave_time(side: u32, connect: Connect, threads: usize, runs: usize) -> Result<Duration> {
    let cave = Cave::new(side, side).seed(1).fill(45.0).steps(5).birth(4).death(4).connect(connect);
    drop(cave.generate(&Control::new())?);
    on_threads(threads, || best_of(runs, || cave.generate(&Control::new())))
}

fn beside(ours: Duration, peer: &str, theirs: Duration) -> String {
    format!("{}; {peer} {}: {:.1}x", time(ours), time(theirs), theirs.div_duration_f64(ours))
}

fn beside_opencv(bench: &Bench, side: u32, runs: usize, peer_runs: usize) -> Result<()> {
    let mut script = peers::python("opencv_cave.py")?;
    script.args([side.to_string(), peer_runs.to_string()]);
    let times: serde_json::Value = serde_json::from_str(&bench.measure(script, &[0])?.stdout)?;
    let peer = |work: &str| times[work].as_f64().map(Duration::from_secs_f64).ok_or("the script gave no time");
    let (plain, shared) = (cave_time(side, Connect::None, 1, runs)?, cave_time(side, Connect::None, 2, runs)?);
    let (keep, tunnel) = (cave_time(side, Connect::Keep, 1, runs)?, cave_time(side, Connect::Tunnel, 1, runs)?);
    let name = |work: &str| format!("{side}x{side}, {work}");
    row(name("fill and 5 steps"), beside(plain, "OpenCV", peer("opencv")?), "10x");
    row(name("fill and 5 steps"), beside(plain, "OpenCV on a coarser fill of raw bytes", peer("coarse")?), "");
    row(name("fill and 5 steps"), beside(plain, "numpy alone", peer("numpy")?), "");
    row(name("keeping the largest region"), beside(keep, "OpenCV", peer("keep")?), "5x");
    let cost = format!("{}: {:.2}x our `keep`", time(tunnel), tunnel.div_duration_f64(keep));
    row(name("with tunnels"), cost, "at most 3x");
    row(name("fill and 5 steps on two threads"), beside(shared, "one thread", plain), "1.7x");
    Ok(())
}

fn beside_rot(bench: &Bench) -> Result<()> {
    for (side, connect, work) in
        [(4096, Connect::None, "fill and 5 steps"), (ROT_CONNECT_SIDE, Connect::Tunnel, "with tunnels")]
    {
        let mut script = peers::node("rot_cave.js")?;
        script.arg(side.to_string()).args((connect == Connect::Tunnel).then_some("connect"));
        let theirs = Duration::from_secs_f64(bench.measure(script, &[0])?.stdout.trim().parse()?);
        row(format_args!("{side}x{side}, {work}"), beside(cave_time(side, connect, 1, 20)?, "rot-js", theirs), "");
    }
    Ok(())
}

fn small_maps() {
    const SEEDS: i64 = 1000;
    let control = Control::new();
    let cave = Cave::new(80, 50).border(true).connect(Connect::Tunnel);
    let caves = best_of(5, || {
        (0..SEEDS).for_each(|seed| drop(cave.seed(seed).generate(&control).expect("the settings are valid")))
    });
    let halls = best_of(5, || {
        (0..SEEDS)
            .for_each(|seed| drop(Halls::new(80, 50).seed(seed).generate(&control).expect("the settings are valid")))
    });
    row(format_args!("{SEEDS} caves of 80x50, bordered and tunnelled"), time(caves), "");
    row(format_args!("{SEEDS} halls of 80x50"), time(halls), "");
}

fn grow() -> Result<()> {
    let grow_time = |side: u32, nodes: usize| -> Result<Duration> {
        let grow = Grow::new(side, side).nodes(nodes).seed(1);
        let mut made = Ok(());
        let best = best_of(3, || made = grow.generate(&Control::new()).map(drop));
        Ok(made.map(|()| best)?)
    };
    let (million, ten_million) = (grow_time(1415, 1_000_000)?, grow_time(4473, 10_000_000)?);
    row("`grow`, a million nodes", time(million), "under 1 s");
    let cost = format!("{}: {:.1}x", time(ten_million), ten_million.div_duration_f64(million));
    row("`grow`, ten million nodes", cost, "at most 40x");
    Ok(())
}
