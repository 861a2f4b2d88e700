//! The full-screen game on a large dungeon, driven through a pseudo-terminal as a player would drive it.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use gridwright::grid::Pos;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::frame::{Bench, Result, row, time};

const SIDE: i32 = 2000;
const KEYS_TIMED: usize = 600;
const HISTORY: usize = 100_000;
const FRAME_END: &[u8] = b"\x1b[?2026l";

struct Player {
    /// Closing it would hang up on the game.
    _pty: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Box<dyn Read + Send>,
    parser: vt100::Parser,
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    std::fs::write(bench.path("large.toml"), dungeon())?;
    for (columns, rows) in [(80, 24), (240, 60)] {
        let mut player = Player::start(bench, columns, rows, "--no-save")?;
        player.time_keys(&format!("at {columns}x{rows}"), 0)?;
        player.quit()?;
    }
    let mut player = Player::start(bench, 80, 24, "")?;
    for played in (200..=HISTORY).step_by(200) {
        player.press(&("d".repeat(100) + &"a".repeat(100)), played)?;
    }
    player.time_keys("after 100,000 moves", HISTORY)?;
    let peak = player.peak_mib().map_or("not measured on this system".to_owned(), |peak| format!("{peak:.0} MiB"));
    row("Peak memory of that game, with its 100,000 moves of history", peak, "under 100 MiB");
    let started = Instant::now();
    player.quit()?;
    row("Saving it and quitting", time(started.elapsed()), "");
    let started = Instant::now();
    let mut player = Player::start(bench, 80, 24, "")?;
    player.wait_for("Go on with your saved game?")?;
    row("Opening it again", time(started.elapsed()), "");
    player.quit()
}

/// A hall of scattered pillars, with a clear row through the start so that the view scrolls at every step.
fn dungeon() -> String {
    let start = Pos::new(SIDE / 4, SIDE / 2);
    let sign = |at: Pos| match ((at.x * 7919 + at.y * 104_729) ^ (at.x * at.y)) % 5003 {
        _ if at == start => '@',
        _ if at == Pos::new(SIDE - 2, start.y) => '$',
        _ if at.y == start.y => '.',
        0 => 'v',
        noise if noise % 4 == 1 => '#',
        _ => '.',
    };
    let map = String::from_iter((0..SIDE).flat_map(|y| (0..SIDE).map(move |x| sign(Pos::new(x, y))).chain(['\n'])));
    format!("game = \"dungeon\"\nmap = '''\n{map}'''\n")
}

impl Player {
    fn start(bench: &Bench, columns: u16, rows: u16, flags: &str) -> Result<Self> {
        let pair = native_pty_system().openpty(PtySize { rows, cols: columns, ..PtySize::default() })?;
        let template = bench.command(&format!("play large.toml {flags}"));
        let mut command = CommandBuilder::new(template.get_program());
        command.args(template.get_args());
        command.cwd(bench.path("."));
        command.env("GRIDWRIGHT_SAVES", bench.path("saves"));
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        command.env_remove("NO_COLOR");
        let child = pair.slave.spawn_command(command)?;
        let (keyboard, output) = (pair.master.take_writer()?, pair.master.try_clone_reader()?);
        drop(pair.slave);
        let mut player = Self {
            _pty: pair.master,
            child,
            keyboard,
            output,
            parser: vt100::Parser::new(rows.try_into()?, columns.try_into()?, 0),
        };
        player.wait_for("Moves ")?;
        Ok(player)
    }

    /// Reads frames until one has the text in it, and gives the time at which its last byte came.
    fn wait_for(&mut self, text: &str) -> Result<Instant> {
        let (mut frame, mut bytes) = (Vec::new(), [0; 1 << 14]);
        while !self.parser.screen().contents().contains(text) {
            frame.clear();
            while !frame.ends_with(FRAME_END) {
                match self.output.read(&mut bytes)? {
                    0 => {
                        return Err(
                            format!("the game ended before `{text}`:\n{}", String::from_utf8_lossy(&frame)).into()
                        );
                    }
                    count => frame.extend_from_slice(&bytes[..count]),
                }
            }
            let came = Instant::now();
            self.parser.process(&frame);
            if self.parser.screen().contents().contains(text) {
                return Ok(came);
            }
        }
        Ok(Instant::now())
    }

    /// The time from the keys to the whole frame that shows this many moves.
    fn press(&mut self, keys: &str, played: usize) -> Result<Duration> {
        let pressed = Instant::now();
        self.keyboard.write_all(keys.as_bytes())?;
        Ok(self.wait_for(&format!("Moves {played} "))? - pressed)
    }

    /// Walks east, and undoes all of it.
    fn time_keys(&mut self, when: &str, played: usize) -> Result<()> {
        let steps = (1..=KEYS_TIMED / 2).map(|step| ("d", played + step));
        let keys = steps.chain((0..KEYS_TIMED / 2).rev().map(|step| ("u", played + step)));
        let mut times = keys.map(|(key, played)| self.press(key, played)).collect::<Result<Vec<_>>>()?;
        times.sort();
        let [median, most, worst] = [50, 99, 100].map(|percent| time(times[(times.len() - 1) * percent / 100]));
        let work = format!("A key press drawn, {SIDE}x{SIDE} dungeon, {when}");
        row(work, format!("median {median}, 99% {most}, worst {worst}"), "within 16 ms");
        Ok(())
    }

    fn peak_mib(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.process_id()?)).ok()?;
        let kib: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(kib / 1024.0)
    }

    fn quit(mut self) -> Result<()> {
        self.keyboard.write_all(b"q")?;
        std::io::copy(&mut self.output, &mut std::io::sink())?;
        if self.child.wait()?.success() { Ok(()) } else { Err("the game did not quit with status 0".into()) }
    }
}
