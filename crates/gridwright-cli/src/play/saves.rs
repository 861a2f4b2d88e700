//! The games kept in the user's data folder: one unfinished game a level, the best win of each level of a pack, and which
//! folders have been played as packs.
//!
//! Games and wins are ordinary saves, named after a hash of the level. A file that does not open is never changed or removed:
//! it is reported, and the game is kept under the next free name.

use std::path::{Path, PathBuf};

use gridwright::formats::{Source, parse_saved_game, saved_game_text};
use gridwright::games::registry;
use gridwright::{Error, Session, Win};
use gridwright_core::Level;
use gridwright_core::error::printable;
use gridwright_formats::saved_game::{bare_text, level_id, stable_hash};

use super::pack::Pack;
use super::playlist::{place_in, place_in_pack};
use crate::destination::writer;

/// The variable that moves the folder.
const FOLDER_VARIABLE: &str = "GRIDWRIGHT_SAVES";
const UNFINISHED: &str = "unfinished";
const WON: &str = "won";
const PACKS: &str = "packs";
/// How many of the packs that were played last are listed.
const MAX_PACKS: usize = 4;

/// The user's saves. Nothing here stops a game: what goes wrong is gathered, to be shown.
pub(crate) struct Saves {
    folder: Option<PathBuf>,
    warnings: Vec<String>,
    /// How many of the warnings have been handed out.
    reported: usize,
    /// The pack that the command named, and then those of earlier runs, once they have been read.
    packs: Vec<Pack>,
    has_read_packs: bool,
}

impl Saves {
    pub(crate) fn of_user() -> Self {
        let chosen = std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::data_dir()?.join("gridwright")));
        let no_folder = format!("There is no data folder, so games are not kept; set {FOLDER_VARIABLE} to one.");
        Self { warnings: Vec::from_iter(folder.is_none().then_some(no_folder)), folder, ..Self::off() }
    }

    /// Reads and keeps nothing.
    pub(crate) fn off() -> Self {
        Self { folder: None, warnings: Vec::new(), reported: 0, packs: Vec::new(), has_read_packs: false }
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
        let paths = latest_first(self.paths(UNFINISHED, &game.map(|game| format!("{game}-")).unwrap_or_default()));
        let games = paths.iter().filter_map(|path| self.open(path));
        games.filter(|game| game.position() > 0).take(limit).collect()
    }

    pub(crate) fn best_win(&mut self, level: &Level) -> Option<Win> {
        self.find(WON, level)?.1.win()
    }

    /// Records a win, if it is the player's best on a level of a pack.
    pub(super) fn record_win(&mut self, session: &Session) {
        let level = session.level();
        if (place_in_pack(level).is_some() || self.packs().iter().any(|pack| place_in(&pack.levels, level).is_some()))
            && self.best_win(level).is_none_or(|best| session.win().is_some_and(|win| win.beats(best)))
        {
            self.write(WON, session);
        }
    }

    /// Lists a pack in the menu, now and in later runs.
    pub(crate) fn add_pack(&mut self, pack: Pack) {
        if let Some((folder, text)) = self.folder.as_ref().zip(pack.record()) {
            let path = folder.join(PACKS).join(format!("{:016x}.toml", stable_hash(&pack.path.to_string_lossy())));
            if let Err(error) = writer().write_text(&path, &text) {
                self.report("The pack could not be added to the menu", &error);
            }
        }
        self.packs.insert(0, pack);
    }

    /// The packs that were played last and are still there, latest first.
    pub(super) fn packs(&mut self) -> &[Pack] {
        if !std::mem::replace(&mut self.has_read_packs, true) {
            for path in latest_first(self.paths(PACKS, "")) {
                if self.packs.len() == MAX_PACKS {
                    break;
                }
                let reopened = Source::open(&path).and_then(|source| Pack::reopen(&source.text()?, &self.packs));
                match reopened {
                    Ok(pack) => self.packs.extend(pack),
                    Err(error) => self.report("A damaged save was left as it is", &error.in_file(path.display())),
                }
            }
        }
        &self.packs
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
        let written = level_id(session.level()).and_then(|stem| {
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
        let (stem, wanted) = (level_id(level).ok()?, bare_text(level).ok()?);
        // All are opened, so that a damaged one is reported even when a good one stands beside it.
        let paths = self.paths(subfolder, &stem);
        let games = Vec::from_iter(paths.into_iter().filter_map(|path| self.open(&path).map(|game| (path, game))));
        games.into_iter().find(|(_, game)| bare_text(game.level()).is_ok_and(|its| its == wanted))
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

fn latest_first(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    paths
}
