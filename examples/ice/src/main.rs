//! Proves a level of a game that Gridwright does not know, plays it by hints, and draws it if given a file's name.

mod ice;

use gridwright::formats::{WriteOptions, write_level};
use gridwright::{Budget, Control, Level, Result};

use ice::Ice;

const POND: &str = "
    @..#....#.
    .......O..
    .#...#....
    ....*....#
    ..O....#..
    #....$....
    ...#....#.";

fn main() -> Result<()> {
    let level = Level::new(Ice::parse(POND)?);
    let (budget, control) = (Budget::default(), Control::new());

    let checked = level.check(&budget, &control);
    println!("{}; a shortest way is: {}", checked.verdict.word(), checked.best.moves.join(" "));
    if let Some(trap) = &checked.trap {
        println!("The skater is stuck after: {}", trap.moves.join(" "));
    }

    if let Some(path) = std::env::args_os().nth(1) {
        write_level(&level.with_solution(checked.best.moves), path, &WriteOptions::default(), &control)?;
    }
    Ok(())
}
