//! The command in a pseudo-terminal. Tests wait for what is on the screen, and never for a time.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::workshop::{BINARY, Workshop};

pub(super) const UP: &str = "\x1b[A";
pub(super) const DOWN: &str = "\x1b[B";
pub(super) const RIGHT: &str = "\x1b[C";
pub(super) const LEFT: &str = "\x1b[D";

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const FRAME_START: &[u8] = b"\x1b[?2026h";
const FRAME_END: &[u8] = b"\x1b[?2026l";

pub(super) struct Player {
    pty: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// The terminal's modes before the command started.
    modes: String,
    pub(super) received: Vec<u8>,
}

pub(super) fn blank_screen() -> vt100::Parser {
    vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0)
}

impl Player {
    /// Starts the command at 80x24.
    pub(super) fn start(shop: &Workshop, arguments: &str) -> Self {
        Self::start_with(shop, arguments, &[])
    }

    pub(super) fn start_with(shop: &Workshop, arguments: &str, variables: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(BINARY);
        command.args(arguments.split_whitespace());
        command.cwd(shop.path("."));
        command.env_clear();
        command.env("HOME", shop.path(".home"));
        command.env("XDG_DATA_HOME", shop.path(".home/data"));
        for (name, value) in [("TERM", "xterm-256color")].iter().chain(variables) {
            command.env(name, value);
        }
        let modes = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        let (keyboard, parser) = (pair.master.take_writer().unwrap(), blank_screen());
        Self { pty: pair.master, child, keyboard, output, parser, modes, received: Vec::new() }
    }

    pub(super) fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub(super) fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.pty.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
        self
    }

    pub(super) fn signal(&mut self, name: &str) -> &mut Self {
        let process = self.child.process_id().unwrap();
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -{name} {process}")])
                .status()
                .unwrap()
                .success()
        );
        self
    }

    pub(super) fn screen(&self) -> String {
        let (_, columns) = self.parser.screen().size();
        self.parser.screen().rows(0, columns.get()).map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    /// Waits for a whole frame that has this text on one line.
    #[track_caller]
    pub(super) fn sees(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while self.is_in_a_frame() || !self.screen().contains(text) {
            assert!(self.receive(deadline).is_ok(), "`{text}` never came:\n{}", self.screen());
        }
        self
    }

    /// Waits for the command to end with this status and with the terminal as it found it.
    #[track_caller]
    pub(super) fn ends_with(&mut self, status: u32) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        let end = std::iter::repeat_with(|| self.receive(deadline)).find_map(Result::err);
        assert_eq!(end, Some(RecvTimeoutError::Disconnected), "it never ended:\n{}", self.screen());
        assert_eq!(self.child.wait().unwrap().exit_code(), status, "{}", self.screen());
        assert!(!self.parser.screen().alternate_screen() && !self.parser.screen().hide_cursor());
        assert_eq!(format!("{:?}", self.pty.get_termios()), self.modes);
        self
    }

    fn is_in_a_frame(&self) -> bool {
        let mut marks = self.received.windows(FRAME_END.len()).rev();
        marks.find(|&mark| mark == FRAME_START || mark == FRAME_END) == Some(FRAME_START)
    }

    fn receive(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout)?;
        let bytes = self.output.recv_timeout(left)?;
        self.parser.process(&bytes);
        self.received.extend(bytes);
        Ok(())
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}
