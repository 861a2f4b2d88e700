//! Robots: the step, trials, the solver and large teams.

use std::time::Duration;

use gridwright::games::robots::{Move, Robots};
use gridwright::{Aim, Budget, Control, Level, Rules, Silent, SolveVerdict};
use gridwright_games::robots::trials::random_world;

use crate::frame::{Bench, Result, best_of, row, time};

pub(crate) fn run(bench: &Bench) -> Result<()> {
    step_rate("3 robots on 15x15", &worlds("--period 100", 20_000)?, "at least 50 million")?;
    for robots in [1000, 10_000, 100_000] {
        let worlds = worlds(&format!("--size 1000x1000 --robots {robots} --holes 0 --period 200"), 5)?;
        step_rate(&format!("{robots} robots on 1000x1000"), &worlds, "about the same for any number")?;
    }
    trials(bench)?;
    let scattered = worlds("--size 200x200 --robots 1 --holes 50 --savers 10", 50)?;
    solving("one robot on 200x200, 50 holes and 10 savers scattered", &scattered, "under 1 s")?;
    solving("the same, where all 10 savers must be gathered", &[gauntlet()?], "under 1 s")?;
    for options in ["", "--obstacles 400", "--holes 250 --lives 1", "--terrain cave", "--terrain halls"] {
        let worlds = worlds(&format!("--size 30x30 --robots 4 {options}"), 200)?;
        solving(format!("4 robots on 30x30 {options}").trim_end(), &worlds, "under 5 s")?;
    }
    Ok(())
}

fn worlds(options: &str, count: i64) -> Result<Vec<Level>> {
    let recipe: gridwright_core::Recipe = format!("make robots {options}").parse()?;
    (0..count).map(|seed| Ok(random_world(&recipe, seed, &Control::new())?.into())).collect()
}

/// Counts only the steps of living robots, and leaves out each game's last iteration, which a win may cut short.
fn step_rate(work: &str, levels: &[Level], wanted: &str) -> Result<()> {
    let worlds: Vec<&Robots> = levels.iter().map(Level::as_game).collect::<Option<_>>().ok_or("not robots")?;
    let mut steps = 0;
    for world in &worlds {
        let (mut state, mut living) = (world.start(), 0);
        loop {
            let before = world.robots(&state).filter(|robot| robot.lives > 0).count();
            if !world.step(&mut state, Move::Go, &mut Silent) {
                break;
            }
            steps += std::mem::replace(&mut living, before);
        }
    }
    let play = |world: &&Robots| {
        let mut state = world.start();
        while world.step(&mut state, Move::Go, &mut Silent) {}
        state.iterations()
    };
    let rate = steps as f64 / best_of(5, || worlds.iter().map(play).sum::<u32>()).as_secs_f64();
    row(format!("Robot steps a second on one core, {work}"), format!("{:.0} million", rate / 1e6), wanted);
    Ok(())
}

fn trials(bench: &Bench) -> Result<()> {
    let run = |threads| {
        bench.gridwright(&format!(
            "sim --trials 1000000 --seed 1 --size 15x15 --robots 3 --period 100 --json --threads {threads}"
        ))
    };
    let (one, two) = (run(1)?, run(2)?);
    if one.stdout != two.stdout {
        return Err("the trials gave other figures on two threads than on one".into());
    }
    let measured = format!("{} ({} of CPU)", time(one.wall), time(one.cpu));
    row("A million trials at 15x15, 3 robots, period 100, one core", measured, "under 5 s");
    let measured = format!("{}, {:.2}x faster", time(two.wall), one.wall.div_duration_f64(two.wall));
    row("The same on two cores, with the same figures", measured, "at least 1.7x");
    Ok(())
}

fn solving(work: &str, levels: &[Level], wanted: &str) -> Result<()> {
    let (mut slowest, mut proved) = (Duration::ZERO, 0);
    for level in levels {
        slowest = slowest.max(best_of(1, || {
            let report = level.solve(Aim::Best, &Budget::default(), &Control::new());
            proved += usize::from(report.optimal || report.verdict == SolveVerdict::Unsolvable);
        }));
    }
    row(
        format!("Solve {work}"),
        format!("{proved} of {} proved, the slowest in {}", levels.len(), time(slowest)),
        wanted,
    );
    Ok(())
}

/// An open field whose destination lies past 12 holes in a row, which takes the robot's 3 lives and every saver.
fn gauntlet() -> Result<Level> {
    let mut rows = vec![vec![b'.'; 200]; 200];
    rows[198][186..].fill(b'X');
    rows[199][187..199].fill(b'O');
    (rows[199][199], rows[100][100]) = (b'@', b'a');
    for index in 1..=48 {
        rows[index * 73 % 197][index * index * 31 % 199] = if index <= 10 { b'+' } else { b'O' };
    }
    Ok(Level::from_map("robots", &String::from_utf8(rows.join(&b'\n'))?)?)
}
