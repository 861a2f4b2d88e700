//! Results go to stdout and messages to stderr, through here. Colour is dropped where it is not wanted.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use anstyle::{AnsiColor, Style};
use gridwright::{Error, ErrorKind};
pub(crate) use gridwright_formats::report::with_flags;

use crate::{interrupt, progress};

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const QUIET: Style = Style::new().dimmed();

/// Why stdout takes no more.
#[derive(Clone, Copy)]
pub(crate) enum Fault {
    ClosedPipe,
    Failed,
}

static FAULT: OnceLock<Fault> = OnceLock::new();

pub(crate) fn fault() -> Option<Fault> {
    FAULT.get().copied()
}

/// Stops the work after a write to stdout has failed. A closed pipe ends quietly.
pub(crate) fn stdout_failed(cause: &io::Error) {
    let closed = cause.kind() == io::ErrorKind::BrokenPipe;
    if FAULT.set(if closed { Fault::ClosedPipe } else { Fault::Failed }).is_ok() && !closed {
        error(&Error::io("write the output", cause));
    }
    interrupt::control().stop();
}

static IS_RESERVED: AtomicBool = AtomicBool::new(false);

/// Leaves stdout to the file of `-o -`. Results go to stderr from now on.
pub(crate) fn reserve_stdout() {
    IS_RESERVED.store(true, Relaxed);
}

/// Standard output for a file's bytes, which [`print`] would copy and scan for colours.
pub(crate) struct RawStdout;

impl Write for RawStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::hidden(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Prints text as it is, and flushes it.
pub(crate) fn print(text: impl Display) {
    let text = text.to_string();
    if IS_RESERVED.load(Relaxed) {
        return note(text.trim_end_matches('\n'));
    }
    let written = progress::hidden(|| {
        let mut out = anstream::stdout().lock();
        out.write_all(text.as_bytes()).and_then(|()| out.flush())
    });
    written.unwrap_or_else(|cause| stdout_failed(&cause));
}

pub(crate) fn line(text: impl Display) {
    print(format_args!("{text}\n"));
}

/// Prints one line of JSON.
pub(crate) fn json(value: &serde_json::Value) {
    line(json_text(value));
}

/// JSON that is safe on a terminal: the control characters that JSON allows are escaped too.
pub(crate) fn json_text(value: &serde_json::Value) -> String {
    let mut text = String::new();
    for c in value.to_string().chars() {
        if c.is_control() { text += &format!("\\u{:04x}", c as u32) } else { text.push(c) }
    }
    text
}

/// Prints a line on stderr.
pub(crate) fn note(text: impl Display) {
    let text = format!("{text}\n");
    // There is nowhere left to report a failure of stderr.
    let _ = progress::hidden(|| anstream::stderr().lock().write_all(text.as_bytes()));
}

pub(crate) fn warning(text: &str) {
    note(format_args!("{DOUBTFUL}warning:{DOUBTFUL:#} {}", with_flags(&gridwright_core::error::printable(text))));
}

/// For a warning that every file of a batch may give.
pub(crate) fn warning_once(text: &str) {
    static SHOWN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SHOWN.lock().is_ok_and(|mut shown| shown.insert(text.to_owned())) {
        warning(text);
    }
}

/// Warns of a flag that was given in vain. `why` follows the flag's name.
pub(crate) fn no_effect(flag: &str, why: &str) {
    warning(&format!("--{flag} {why}; it has no effect here."));
}

/// For an error that every map of a batch may give in turn, as one in their project file is.
pub(crate) fn error_once(new: &Error) {
    static LAST: Mutex<Option<Error>> = Mutex::new(None);
    if LAST
        .lock()
        .is_ok_and(|mut last| last.replace(new.clone()).is_none_or(|last| last.to_string() != new.to_string()))
    {
        error(new);
    }
}

/// Prints each problem of an error. Work that was stopped needs no message.
pub(crate) fn error(error: &Error) {
    if error.kind() == ErrorKind::Stopped {
        return;
    }
    for line in error.to_string().lines() {
        let is_excerpt = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ').starts_with('|');
        if is_excerpt { note(line) } else { note(format_args!("{BAD}error:{BAD:#} {}", with_flags(line))) }
    }
}
