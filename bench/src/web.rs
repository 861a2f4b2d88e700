//! The npm package and the web page, which `web/bench.js` measures.

use std::path::Path;
use std::process::Command;

use crate::frame::{Bench, Result};

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("../web");
    bench.measure(Command::new(web.join("build")), &[0])?;
    bench.gridwright("make dungeon --seed 1 --count 20 -o pack/")?;
    bench.gridwright("export pack -o game.html")?;
    let mut node = Command::new("node");
    node.arg(web.join("bench.js")).arg(bench.path("game.html"));
    print!("{}", bench.measure(node, &[0])?.stdout);
    Ok(())
}
