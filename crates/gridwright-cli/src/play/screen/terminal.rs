//! The terminal in its full-screen mode, which ends when this is dropped, or when any thread panics.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anstyle::Color as Shown;
use gridwright::game::Rgb;
use ratatui::DefaultTerminal;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use ratatui::crossterm::{execute, queue};
use ratatui::layout::Position;
use ratatui::style::Color;

use super::keys::Key;
use super::theme;
use crate::paint::Depth;

/// Below this the pages have no room for their parts.
const MIN_SIZE: (u16, u16) = (36, 10);

pub(super) enum Input {
    Key(Key),
    Redraw,
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-D, or the terminal has gone.
    End,
}

pub(super) struct Terminal {
    terminal: DefaultTerminal,
    depth: Depth,
    events: Receiver<Event>,
    is_closed: Arc<AtomicBool>,
}

impl Terminal {
    pub(super) fn open() -> io::Result<Self> {
        let terminal = ratatui::try_init().inspect_err(|_| drop(ratatui::try_restore()))?;
        let (is_closed, (sender, events)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&is_closed));
        // On a thread of its own, because reading from a terminal that has hung up may never return.
        let is_over = Arc::clone(&is_closed);
        std::thread::spawn(move || -> io::Result<()> {
            while !is_over.load(Relaxed) {
                if event::poll(Duration::from_millis(100))? && sender.send(event::read()?).is_err() {
                    break;
                }
            }
            Ok(())
        });
        Ok(Self { terminal, depth: Depth::of_output(), events, is_closed })
    }

    pub(super) fn input(&mut self, timeout: Duration) -> Option<Input> {
        let key = match self.events.recv_timeout(timeout) {
            Ok(Event::Key(key)) if key.kind != KeyEventKind::Release => key,
            Ok(_) => return Some(Input::Redraw),
            Err(RecvTimeoutError::Timeout) if !self.is_closed.load(Relaxed) => return None,
            Err(_) => return Some(Input::End),
        };
        Some(match (key.modifiers == KeyModifiers::CONTROL, key.code) {
            (true, KeyCode::Char('c')) => Input::Interrupt,
            (true, KeyCode::Char('d')) => Input::End,
            (true, KeyCode::Char('l')) => self.terminal.clear().map_or(Input::End, |()| Input::Redraw),
            _ => Key::of(key).map_or(Input::Redraw, Input::Key),
        })
    }

    /// Pages draw in true colour, and this brings it down to what the terminal has.
    pub(super) fn draw(&mut self, page: impl FnOnce(&mut Buffer) -> Option<Position>) -> io::Result<()> {
        let depth = self.depth;
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        let drawn = self.terminal.draw(|frame| {
            let (area, screen) = (frame.area(), frame.buffer_mut());
            screen.set_style(area, theme::PAGE);
            let cursor = if area.width < MIN_SIZE.0 || area.height < MIN_SIZE.1 {
                let request = format!("Make the terminal at least {}x{}.", MIN_SIZE.0, MIN_SIZE.1);
                theme::put(screen, area, &theme::wrap(&request, area.width, theme::PAGE));
                None
            } else {
                page(screen)
            };
            for cell in &mut screen.content {
                (cell.fg, cell.bg) = (shown(cell.fg, depth), shown(cell.bg, depth));
            }
            if let Some(cursor) = cursor {
                frame.set_cursor_position(cursor);
            }
        });
        drawn?;
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.is_closed.store(true, Relaxed);
        // Leaving the alternate screen twice would put the cursor back over the panic's message.
        if !std::thread::panicking() {
            let _ = ratatui::try_restore();
        }
        let _ = execute!(self.terminal.backend_mut(), EndSynchronizedUpdate);
    }
}

fn shown(colour: Color, depth: Depth) -> Color {
    let Color::Rgb(red, green, blue) = colour else { return colour };
    match depth.nearest(Rgb(red, green, blue)) {
        None => Color::Reset,
        Some(Shown::Rgb(_)) => colour,
        Some(Shown::Ansi256(index)) => Color::Indexed(index.0),
        Some(Shown::Ansi(basic)) => Color::Indexed(anstyle::Ansi256Color::from_ansi(basic).0),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// Runs itself again in a pseudo-terminal, and panics there.
    #[test]
    fn a_panic_gives_the_terminal_back_and_can_be_read() {
        const INSIDE: &str = "GRIDWRIGHT_TEST_PANIC";
        if std::env::var_os(INSIDE).is_some() {
            let mut terminal = Terminal::open().unwrap();
            terminal.draw(|_| None).unwrap();
            terminal.draw(|_| panic!("a fault in a page")).unwrap();
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pty.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
        command.env(INSIDE, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let (mut bytes, mut parser) =
            (Vec::new(), vt100::Parser::new(60.try_into().unwrap(), 200.try_into().unwrap(), 0));
        pty.master.try_clone_reader().unwrap().read_to_end(&mut bytes).unwrap();
        assert!(!child.wait().unwrap().success());
        parser.process(&bytes);
        assert!(!parser.screen().alternate_screen() && !parser.screen().hide_cursor());
        assert!(parser.screen().contents().contains("a fault in a page"));
        assert_eq!(pty.master.get_termios(), modes);
    }
}
