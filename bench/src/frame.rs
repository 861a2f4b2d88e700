//! Timing of functions and of whole processes.

use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub(crate) struct Bench {
    binary: PathBuf,
    scratch: tempfile::TempDir,
}

/// What a whole process cost.
pub(crate) struct Usage {
    pub(crate) wall: Duration,
    /// User and system time, on all threads.
    pub(crate) cpu: Duration,
    pub(crate) peak_mib: f64,
    pub(crate) stdout: String,
}

impl Bench {
    /// Uses the `gridwright` that was built beside this program.
    pub(crate) fn new() -> Result<Self> {
        let binary = std::env::current_exe()?.with_file_name(format!("gridwright{}", std::env::consts::EXE_SUFFIX));
        if !binary.exists() {
            return Err("the gridwright command is not built; run the benchmarks with bench/run".into());
        }
        Ok(Self { binary, scratch: tempfile::tempdir()? })
    }

    /// A path in the folder where commands run.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// The `gridwright` command with these arguments, which have no spaces in them.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(arguments.split_whitespace()).current_dir(self.scratch.path());
        command
    }

    /// Runs `gridwright`, which must exit with 0.
    pub(crate) fn gridwright(&self, arguments: &str) -> Result<Usage> {
        self.measure(self.command(arguments), &[0])
    }

    /// Runs any command, which must exit with one of `statuses`.
    pub(crate) fn measure(&self, mut command: Command, statuses: &[i32]) -> Result<Usage> {
        let (stdout, stderr) = (self.path("stdout"), self.path("stderr"));
        command.stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
        // A child starts with its parent's peak memory on record, so that peak is cleared where the system allows.
        let _ = std::fs::write("/proc/self/clear_refs", "5");
        let started = Instant::now();
        let end = command.spawn()?.wait4()?;
        let wall = started.elapsed();
        if !end.status.code().is_some_and(|code| statuses.contains(&code)) {
            return Err(format!("{command:?} ended with {}: {}", end.status, std::fs::read_to_string(stderr)?).into());
        }
        let (cpu, peak_mib) = (end.rusage.utime + end.rusage.stime, end.rusage.maxrss as f64 / f64::from(1 << 20));
        Ok(Usage { wall, cpu, peak_mib, stdout: std::fs::read_to_string(stdout)? })
    }
}

/// A file of other people's data, under the folder that `GRIDWRIGHT_DATA` names, if it is there.
pub(crate) fn data_file(name: &str) -> Option<PathBuf> {
    Path::new(&std::env::var_os("GRIDWRIGHT_DATA")?).join(name).canonicalize().ok()
}

/// Prints a row of the table.
pub(crate) fn row(work: impl Display, measured: impl Display, wanted: impl Display) {
    println!("| {work} | {measured} | {wanted} |");
}

/// The least wall time of some runs.
pub(crate) fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> Duration {
    let run = |_| {
        let started = Instant::now();
        std::hint::black_box(work());
        started.elapsed()
    };
    (0..runs).map(run).min().unwrap_or_default()
}

/// Runs `work` with the library held to this many threads.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(work))
}

/// A time to three figures or so: "3.61 ms", "1.24 s".
pub(crate) fn time(duration: Duration) -> String {
    let seconds = duration.as_secs_f64();
    let (value, unit) = if seconds >= 1.0 { (seconds, "s") } else { (seconds * 1e3, "ms") };
    format!(
        "{value:.*} {unit}",
        if value >= 100.0 {
            0
        } else if value >= 10.0 {
            1
        } else {
            2
        }
    )
}
