//! The programs that we are measured beside. They are installed on first use, under `GRIDWRIGHT_PEERS` or `target/peers`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::frame::Result;

const BENCH: &str = env!("CARGO_MANIFEST_DIR");

/// Node.js running a script of `bench/peers`, which can `require("rot-js")`.
pub(crate) fn node(script: &str) -> Result<Command> {
    let folder = folder()?;
    if !folder.join("node_modules/rot-js").exists() {
        install(
            Command::new("npm").args(["install", "--no-audit", "--no-fund", "--prefix"]).arg(&folder).arg("rot-js"),
        )?;
    }
    let mut command = Command::new("node");
    command.arg(Path::new(BENCH).join("peers").join(script)).env("NODE_PATH", folder.join("node_modules"));
    Ok(command)
}

/// Python running a script of `bench/peers`, which can import `numpy` and `cv2`.
pub(crate) fn python(script: &str) -> Result<Command> {
    let environment = folder()?.join("venv");
    let python = environment.join("bin/python");
    let imports = Command::new(&python).args(["-c", "import numpy, cv2"]).stderr(Stdio::null()).status();
    if !imports.is_ok_and(|status| status.success()) {
        install(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
        install(Command::new(&python).args(["-m", "pip", "install", "--quiet", "numpy", "opencv-python-headless"]))?;
    }
    let mut command = Command::new(python);
    command.arg(Path::new(BENCH).join("peers").join(script));
    Ok(command)
}

/// Python running a script of `bench/peers`, which can import `envpool`, `minigrid` and this checkout's `gridwright`.
pub(crate) fn python_with_package(script: &str) -> Result<Command> {
    let command = python(script)?;
    let mut pip = Command::new(command.get_program());
    pip.args(["-m", "pip", "install", "--quiet", "envpool", "minigrid"]);
    install(pip.arg(Path::new(BENCH).join("../crates/gridwright-python")))?;
    Ok(command)
}

fn folder() -> Result<PathBuf> {
    let folder =
        std::env::var_os("GRIDWRIGHT_PEERS").map_or_else(|| Path::new(BENCH).join("../target/peers"), PathBuf::from);
    std::fs::create_dir_all(&folder)?;
    Ok(folder.canonicalize()?)
}

fn install(command: &mut Command) -> Result<()> {
    let status =
        command.stdout(std::io::stderr()).status().map_err(|cause| format!("cannot run {command:?}: {cause}"))?;
    if status.success() { Ok(()) } else { Err(format!("{command:?} ended with {status}").into()) }
}
