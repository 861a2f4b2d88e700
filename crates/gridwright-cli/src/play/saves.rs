//! The games kept in the user's data folder: one unfinished game a level, and the best win of each built-in level.
//!
//! Both are ordinary saves, named after a hash of the level. A file that does not open is never changed or removed:
//! it is reported, and the game is kept under the next free name.

use std::path::{Path, PathBuf};

use gridwright::formats::{Source, parse_saved_game, saved_game_text};
use gridwright::games::registry;
use gridwright::{Error, Result, Session, Win};
use gridwright_core::Level;
use gridwright_core::error::printable;
use gridwright_core::level::{Document, Header};

use super::playlist::place_in_pack;
use crate::destination::writer;

/// The variable that moves the folder.
const FOLDER_VARIABLE: &str = "GRIDWRIGHT_SAVES";
const UNFINISHED: &str = "unfinished";
const WON: &str = "won";

/// The user's saves. Nothing here stops a game: what goes wrong is gathered, to be shown.
pub(crate) struct Saves {
    folder: Option<PathBuf>,
    warnings: Vec<String>,
    /// How many of the warnings have been handed out.
    reported: usize,
}

impl Saves {
    pub(crate) fn of_user() -> Self {
        let chosen = std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::data_dir()?.join("gridwright")));
        let no_folder = format!("There is no data folder, so games are not kept; set {FOLDER_VARIABLE} to one.");
        Self { warnings: Vec::from_iter(folder.is_none().then_some(no_folder)), folder, reported: 0 }
    }

    /// Reads and keeps nothing.
    pub(crate) fn off() -> Self {
        Self { folder: None, warnings: Vec::new(), reported: 0 }
    }

    /// All that has gone wrong, as sentences.
    pub(super) fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What has gone wrong since this was last asked.
    pub(super) fn new_warnings(&mut self) -> &[String] {
        &self.warnings[std::mem::replace(&mut self.reported, self.warnings.len())..]
    }

    /// Replays the level's unfinished game, if there is one. The session keeps its own level, whose name or solution
    /// may be newer.
    pub(super) fn resume(&mut self, session: &mut Session) -> bool {
        let saved = self.find(UNFINISHED, session.level());
        saved.is_some_and(|(_, saved)| session.resume(&Vec::from_iter(saved.history().log())).is_ok())
    }

    /// Some unfinished games of one game, or of all, latest first.
    pub(crate) fn latest(&mut self, game: Option<&str>, limit: usize) -> Vec<Session> {
        let mut paths = self.paths(UNFINISHED, &game.map(|game| format!("{game}-")).unwrap_or_default());
        paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()));
        let games = paths.iter().filter_map(|path| self.open(path));
        games.filter(|game| game.position() > 0).take(limit).collect()
    }

    pub(crate) fn best_win(&mut self, level: &Level) -> Option<Win> {
        self.find(WON, level)?.1.win()
    }

    /// Records a win, if it is the player's best on a built-in level.
    pub(super) fn record_win(&mut self, session: &Session) {
        let level = session.level();
        if place_in_pack(level).is_some()
            && self.best_win(level).is_none_or(|best| session.win().is_some_and(|win| win.beats(best)))
        {
            self.write(WON, session);
        }
    }

    /// Keeps the game if there is anything to go on with, and says whether it did; otherwise drops the level's save.
    pub(super) fn store(&mut self, session: &Session) -> bool {
        if session.win().is_none() && session.history().log().next().is_some() {
            return self.write(UNFINISHED, session);
        }
        if let Some((path, _)) = self.find(UNFINISHED, session.level())
            && let Err(cause) = std::fs::remove_file(&path)
        {
            self.report("An old save is still there", &Error::io("remove it", &cause).in_file(path.display()));
        }
        false
    }

    fn write(&mut self, subfolder: &str, session: &Session) -> bool {
        let Some(folder) = self.folder.as_ref().map(|folder| folder.join(subfolder)) else { return false };
        let written = identity(session.level()).and_then(|(stem, _)| {
            let names =
                (1..).map(|copy| if copy == 1 { format!("{stem}.toml") } else { format!("{stem}-{copy}.toml") });
            let free = || names.map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_err());
            let path = self.find(subfolder, session.level()).map(|(path, _)| path).or_else(free);
            writer().write_text(&path.expect("the names never run out"), &saved_game_text(session)?)
        });
        written.map_err(|error| self.report("The game could not be saved", &error)).is_ok()
    }

    fn find(&mut self, subfolder: &str, level: &Level) -> Option<(PathBuf, Session)> {
        self.folder.as_ref()?;
        let wanted = identity(level).ok()?;
        // All are opened, so that a damaged one is reported even when a good one stands beside it.
        let paths = self.paths(subfolder, &wanted.0);
        let games = Vec::from_iter(paths.into_iter().filter_map(|path| self.open(&path).map(|game| (path, game))));
        games.into_iter().find(|(_, game)| identity(game.level()).is_ok_and(|its| its == wanted))
    }

    fn paths(&self, subfolder: &str, prefix: &str) -> Vec<PathBuf> {
        let entries = self.folder.iter().flat_map(|folder| folder.join(subfolder).read_dir()).flatten().flatten();
        let is_wanted = |name: &str| name.starts_with(prefix) && name.ends_with(".toml");
        let wanted = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_wanted));
        let mut paths: Vec<PathBuf> = wanted.map(|entry| entry.path()).collect();
        paths.sort();
        paths
    }

    fn open(&mut self, path: &Path) -> Option<Session> {
        let parse = |text: String| parse_saved_game(&text, &registry()).map_err(|error| error.in_file(path.display()));
        Source::open(path)
            .and_then(|source| source.text())
            .and_then(parse)
            .map_err(|error| self.report("A damaged save was left as it is", &error))
            .ok()
    }

    fn report(&mut self, what: &str, error: &Error) {
        let warning = format!("{what}: {}", printable(error.to_string().lines().next().unwrap_or_default()));
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// The stem of a level's file names, and the text that it is a hash of. Renaming or solving a level changes neither.
fn identity(level: &Level) -> Result<(String, String)> {
    let mut document = Document::of(level)?;
    document.header = Header::default();
    let text = document.to_toml();
    // FNV-1a, because the standard library's hashes may change between releases.
    let hash = text
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    Ok((format!("{}-{hash:016x}", level.game()), text))
}
