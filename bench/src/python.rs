//! The Python package's environments, beside EnvPool and MiniGrid.

use crate::frame::{Bench, Result};
use crate::peers;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    print!("{}", bench.measure(peers::python_with_package("environments.py")?, &[0])?.stdout);
    Ok(())
}
