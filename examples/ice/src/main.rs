//! Proves a level of a game that Gridwright does not know, asks for a hint, and draws it if given a file's name.

use gridwright::formats::{WriteOptions, write_level};
use gridwright::{Budget, Control, Level, Result, Session};
use ice::Ice;

const POND: &str = include_str!("../pond.txt");

fn main() -> Result<()> {
    let level = Level::new(Ice::parse(POND)?);
    let (budget, control) = (Budget::default(), Control::new());

    let checked = level.check(&budget, &control);
    println!("{}; a shortest way is: {}", checked.verdict.word(), checked.best.moves.join(" "));
    if let Some(trap) = &checked.trap {
        println!("The skater is stuck after: {}", trap.moves.join(" "));
    }

    let mut session = Session::new(level.clone());
    session.play("e")?;
    if let Some(query) = session.hint_query() {
        session.accept(query.run(&budget, &control));
    }
    if let Some(hint) = session.hint() {
        println!("After one slide east. {}", session.describe(&hint));
    }

    if let Some(path) = std::env::args_os().nth(1) {
        write_level(&level.with_solution(checked.best.moves), path, &WriteOptions::default(), &control)?;
    }
    Ok(())
}
