//! The menu: a tab for each game, with its saved games, its built-in levels and a fresh one; and a tab for each of
//! the user's own packs.

use std::path::Path;

use gridwright::GameKind;
use gridwright::games::registry;
use gridwright::{Control, Session, Win};
use gridwright_core::Level;
use gridwright_core::error::{plural, printable};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::Line;

use super::board::Board;
use super::keys::{DOWN, Key, LEFT, RIGHT, UP};
use super::page::{Flow, Page};
use super::panel::heading;
use super::theme::{self, ACCENT, BAD, CHOSEN, FAINT, GOOD, Lines, TEXT, line, span, wrap};
use crate::play::pack::Pack;
use crate::play::playlist::{Playlist, pack, title};
use crate::play::saves::Saves;

/// How many of a game's unfinished games are listed. The others are offered when their level is played.
const MAX_SAVED: usize = 3;
const LIST_WIDTH: u16 = 36;

enum Entry {
    Saved(Session),
    Listed { start: Session, won: Option<Win> },
    Fresh(&'static GameKind),
}

struct Tab {
    name: String,
    summary: String,
    /// The pack, if the tab is not a game's.
    pack: Option<Pack>,
    entries: Vec<Entry>,
    chosen: usize,
}

pub(super) struct Menu {
    tabs: Vec<Tab>,
    tab: usize,
    warning: Option<String>,
}

impl Entry {
    fn listed(level: Level, saves: &mut Saves) -> Self {
        Self::Listed { won: saves.best_win(&level), start: Session::new(level) }
    }

    fn session(&self) -> Option<&Session> {
        match self {
            Self::Saved(session) | Self::Listed { start: session, .. } => Some(session),
            Self::Fresh(_) => None,
        }
    }

    fn is_won(&self) -> bool {
        matches!(self, Self::Listed { won: Some(_), .. })
    }

    fn section(&self) -> &'static str {
        match self {
            Self::Saved(_) => "Go on with a saved game",
            Self::Listed { .. } => "Levels",
            Self::Fresh(_) => "Without end",
        }
    }

    fn line(&self, is_chosen: bool, width: u16) -> Line<'static> {
        let name = self.session().map_or("Fresh level…", |session| title(session.level()));
        let (remark, style) = match self {
            Self::Saved(session) => (plural(session.position(), "move"), FAINT),
            Self::Listed { won: Some(won), start } if start.par().is_some_and(|par| !par.beats(*won)) => {
                ("★ best".to_owned(), ACCENT)
            }
            Self::Listed { won: Some(_), .. } => ("✓ won".to_owned(), GOOD),
            _ => (String::new(), FAINT),
        };
        let room = width.saturating_sub(remark.chars().count() as u16 + 4);
        let name = wrap(name, room, TEXT).swap_remove(0);
        let (mark, gap) = (if is_chosen { '›' } else { ' ' }, usize::from(room).saturating_sub(name.width()));
        let name = span(format!("{mark} {name}{:gap$} ", ""), if is_chosen { CHOSEN } else { TEXT });
        Line::from(vec![name, span(format!(" {remark}"), style)])
    }

    fn caption(&self) -> String {
        match self {
            Self::Saved(_) => "Where you left off".to_owned(),
            Self::Listed { start, won } => match (*won, start.par()) {
                (Some(won), Some(par)) if won != par => format!("Yours: {won}. Par: {par}."),
                (_, par) => par.map(|par| format!("Par: {par}")).unwrap_or_default(),
            },
            Self::Fresh(_) => String::new(),
        }
    }
}

impl Tab {
    fn of_game(kind: &'static GameKind, saves: &mut Saves) -> Self {
        let mut entries = Vec::from_iter(saves.latest(Some(kind.about.name), MAX_SAVED).into_iter().map(Entry::Saved));
        entries.extend(pack(kind).into_iter().map(|level| Entry::listed(level, saves)));
        entries.push(Entry::Fresh(kind));
        Self::new(kind.about.name, kind.about.summary, None, entries)
    }

    fn of_pack(pack: Pack, saves: &mut Saves) -> Self {
        let entries = pack.levels.iter().map(|level| Entry::listed(level.clone(), saves)).collect();
        Self::new(&pack.name(), &pack.summary(), Some(pack), entries)
    }

    fn new(name: &str, summary: &str, pack: Option<Pack>, entries: Vec<Entry>) -> Self {
        let chosen = entries.iter().position(|entry| !entry.is_won()).unwrap_or(0);
        Self { name: printable(name), summary: printable(summary), pack, entries, chosen }
    }

    fn list(&self, area: Rect) -> Lines {
        let (mut lines, mut chosen_row) = (Vec::new(), 0);
        for (index, entry) in self.entries.iter().enumerate() {
            if index == 0 || self.entries[index - 1].section() != entry.section() {
                lines.extend((index > 0).then(Line::default));
                lines.push(heading(entry.section(), area.width));
            }
            chosen_row = if index == self.chosen { lines.len() } else { chosen_row };
            lines.push(entry.line(index == self.chosen, area.width));
        }
        lines.split_off(theme::scroll_to(chosen_row, lines.len(), area.height))
    }

    fn draw_preview(&self, screen: &mut Buffer, area: Rect) {
        let entry = &self.entries[self.chosen];
        let Some(session) = entry.session() else {
            let text = "A level made for you now, of the size and kind that you choose, and proved to be winnable.";
            return theme::put(screen, area, &wrap(text, area.width, TEXT));
        };
        let caption =
            Vec::from_iter(wrap(&entry.caption(), area.width.saturating_sub(2), FAINT).into_iter().map(Line::centered));
        let (map, scene) = (theme::foot(screen, area, &caption), session.history().scene());
        let mut board = Board::new(&scene);
        board.overview(map);
        board.draw(screen, map, &scene);
    }
}

impl Menu {
    /// Opens at the tab of this game, or else of the latest save.
    pub(super) fn new(game: Option<&str>, saves: &mut Saves) -> Self {
        let game = game.or_else(|| Some(saves.latest(None, 1).first()?.level().game()));
        let mut tabs: Vec<Tab> = registry().iter().map(|kind| Tab::of_game(kind, saves)).collect();
        let tab = tabs.iter().position(|tab| Some(&*tab.name) == game).unwrap_or(0);
        for pack in saves.packs().to_vec() {
            tabs.push(Tab::of_pack(pack, saves));
        }
        Self { tabs, tab, warning: saves.new_warnings().last().cloned() }
    }

    pub(super) fn at_pack(self, path: &Path) -> Self {
        let tab = self.tabs.iter().position(|tab| tab.pack.as_ref().is_some_and(|pack| pack.path == path));
        Self { tab: tab.unwrap_or(self.tab), ..self }
    }

    fn tab_line(&self, width: u16) -> Line<'static> {
        let label = |(index, tab): (usize, &Tab)| {
            let won = tab.entries.iter().filter(|entry| entry.is_won()).count();
            let all = tab.entries.iter().filter(|entry| matches!(entry, Entry::Listed { .. })).count();
            match index == self.tab {
                true => span(format!("[{} {won}/{all}]", tab.name), CHOSEN),
                false => span(format!(" {} {won}/{all} ", tab.name), TEXT),
            }
        };
        let mut line = Line::from_iter(self.tabs.iter().enumerate().map(label));
        for _ in 0..self.tab {
            if line.width() > width.into() {
                line.spans.remove(0);
            }
        }
        line
    }
}

impl Page for Menu {
    fn draw(&mut self, screen: &mut Buffer) -> Option<Position> {
        let keys = [("←→", "game"), ("↑↓", "level"), ("Enter", "play"), ("q", "quit")];
        let body = theme::frame(screen, &[], "", &keys);
        let warning = self.warning.as_ref().map(|warning| wrap(warning, body.width - 2, BAD)).unwrap_or_default();
        let (body, tab) = (theme::foot(screen, body, &warning).inner(Margin::new(1, 0)), &self.tabs[self.tab]);
        let mut head = vec![self.tab_line(body.width)];
        if body.height > 12 {
            head.insert(0, Line::default());
            head.extend([line(format!(" {}.", tab.summary), FAINT), Line::default()]);
        }
        theme::put(screen, body, &head);
        let mut list =
            Rect { y: body.y + head.len() as u16, height: body.height.saturating_sub(head.len() as u16), ..body };
        if body.width >= LIST_WIDTH + 20 {
            tab.draw_preview(screen, Rect { x: list.x + LIST_WIDTH + 2, width: list.width - LIST_WIDTH - 2, ..list });
            list.width = LIST_WIDTH;
        }
        theme::put(screen, list, &tab.list(list));
        None
    }

    fn press(&mut self, key: Key, saves: &mut Saves) -> Option<Flow> {
        let (tabs, tab) = (self.tabs.len(), &mut self.tabs[self.tab]);
        match key.as_control() {
            LEFT | Key::BackTab => self.tab = (self.tab + tabs - 1) % tabs,
            RIGHT | Key::Tab => self.tab = (self.tab + 1) % tabs,
            UP => tab.chosen = (tab.chosen + tab.entries.len() - 1) % tab.entries.len(),
            DOWN => tab.chosen = (tab.chosen + 1) % tab.entries.len(),
            Key::Char('q') => return Some(Flow::Quit),
            Key::Enter | Key::Char(' ') => return Some(open(tab, saves)),
            _ => {}
        }
        None
    }
}

fn open(tab: &Tab, saves: &mut Saves) -> Flow {
    match (&tab.entries[tab.chosen], &tab.pack) {
        (_, Some(pack)) => Flow::Next(Playlist::of_pack(pack, tab.chosen)),
        (Entry::Fresh(kind), _) => Flow::Form(kind),
        (Entry::Listed { start, .. }, _) => Flow::Next(Playlist::starting_at(start.level(), &[])),
        (Entry::Saved(saved), _) => {
            let mut playlist = Playlist::starting_at(saved.level(), saves.packs());
            match playlist.advance(&Control::new()) {
                Ok(session) => Flow::Game { session: session.into(), playlist, resume: true },
                Err(_) => Flow::Next(playlist),
            }
        }
    }
}
