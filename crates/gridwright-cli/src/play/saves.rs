//! The games kept in the user's data folder: one unfinished game a level, and the best win of each built-in level.
//!
//! Both are ordinary saves, named after a hash of the level. A file that does not open is never changed or removed:
//! it is reported, and the game is kept under the next free name.

use std::path::{Path, PathBuf};

use gridwright::{Error, Result, Status};
use gridwright_core::error::printable;
use gridwright_core::level::Header;
use gridwright_core::{History, Level};
use gridwright_formats::saved_game::{read_saved_game, write_saved_game};

use super::course::place_in_pack;
use super::win::Win;

/// The variable that moves the folder.
const FOLDER_VARIABLE: &str = "GRIDWRIGHT_SAVES";
const UNFINISHED: &str = "unfinished";
const WON: &str = "won";

/// The user's saves. Nothing here stops a game: what goes wrong is gathered, to be shown.
pub(crate) struct Saves {
    folder: Option<PathBuf>,
    faults: Vec<String>,
    /// How many of the faults have been handed out.
    told: usize,
}

impl Saves {
    pub(crate) fn of_user() -> Self {
        let chosen = std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::data_dir()?.join("gridwright")));
        let lack = format!("There is no data folder, so games are not kept; set {FOLDER_VARIABLE} to one.");
        Self { faults: Vec::from_iter(folder.is_none().then_some(lack)), folder, told: 0 }
    }

    /// Reads and keeps nothing.
    pub(crate) fn off() -> Self {
        Self { folder: None, faults: Vec::new(), told: 0 }
    }

    /// All that has gone wrong, as sentences.
    pub(super) fn faults(&self) -> &[String] {
        &self.faults
    }

    /// What has gone wrong since this was last asked.
    pub(super) fn new_faults(&mut self) -> &[String] {
        &self.faults[std::mem::replace(&mut self.told, self.faults.len())..]
    }

    /// The unfinished game on this level. It takes the level as it is given, whose name or solution may be newer.
    pub(super) fn unfinished(&mut self, level: &Level) -> Option<History> {
        let (_, saved) = self.find(UNFINISHED, level)?;
        History::from_log(level.clone(), &Vec::from_iter(saved.log())).ok()
    }

    /// Some unfinished games of one game, or of all, latest first.
    pub(crate) fn latest(&mut self, game: Option<&str>, most: usize) -> Vec<History> {
        let mut paths = self.paths(UNFINISHED, &game.map(|game| format!("{game}-")).unwrap_or_default());
        paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()));
        let games = paths.iter().filter_map(|path| self.open(path));
        games.filter(|history| history.moves().len() > 0).take(most).collect()
    }

    pub(crate) fn best_win(&mut self, level: &Level) -> Option<Win> {
        self.find(WON, level).map(|(_, history)| Win::of(&history))
    }

    /// Notes a win, if it is the player's best on a built-in level.
    pub(super) fn note_win(&mut self, history: &History) {
        let level = history.level();
        if place_in_pack(level).is_some() && self.best_win(level).is_none_or(|best| Win::of(history).beats(best)) {
            self.write(WON, history);
        }
    }

    /// Keeps the game if there is anything to go on with, and says whether it did; otherwise drops the level's save.
    pub(super) fn put_away(&mut self, history: &History) -> bool {
        if history.status() != Status::Won && history.log().next().is_some() {
            return self.write(UNFINISHED, history);
        }
        if let Some((path, _)) = self.find(UNFINISHED, history.level())
            && let Err(cause) = std::fs::remove_file(&path)
        {
            self.report("An old save is still there", &Error::io("remove it", &cause).in_file(path.display()));
        }
        false
    }

    fn write(&mut self, shelf: &str, history: &History) -> bool {
        let Some(folder) = self.folder.as_ref().map(|folder| folder.join(shelf)) else { return false };
        let written = identity(history.level()).and_then(|(stem, _)| {
            let names =
                (1..).map(|copy| if copy == 1 { format!("{stem}.toml") } else { format!("{stem}-{copy}.toml") });
            let free = || names.map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_err());
            let path = self.find(shelf, history.level()).map(|(path, _)| path).or_else(free);
            write_saved_game(&path.expect("the names never run out"), history)
        });
        written.map_err(|error| self.report("The game could not be saved", &error)).is_ok()
    }

    fn find(&mut self, shelf: &str, level: &Level) -> Option<(PathBuf, History)> {
        self.folder.as_ref()?;
        let wanted = identity(level).ok()?;
        // All are opened, so that a damaged one is reported even when a good one stands beside it.
        let paths = self.paths(shelf, &wanted.0);
        let games = Vec::from_iter(paths.into_iter().filter_map(|path| self.open(&path).map(|game| (path, game))));
        games.into_iter().find(|(_, game)| identity(game.level()).is_ok_and(|its| its == wanted))
    }

    fn paths(&self, shelf: &str, prefix: &str) -> Vec<PathBuf> {
        let entries = self.folder.iter().flat_map(|folder| folder.join(shelf).read_dir()).flatten().flatten();
        let is_wanted = |name: &str| name.starts_with(prefix) && name.ends_with(".toml");
        let wanted = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_wanted));
        let mut paths: Vec<PathBuf> = wanted.map(|entry| entry.path()).collect();
        paths.sort();
        paths
    }

    fn open(&mut self, path: &Path) -> Option<History> {
        read_saved_game(path, &gridwright::games::registry())
            .map_err(|error| self.report("A damaged save was left as it is", &error))
            .ok()
    }

    fn report(&mut self, what: &str, error: &Error) {
        let fault = format!("{what}: {}", printable(error.to_string().lines().next().unwrap_or_default()));
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }
}

/// The stem of a level's file names, and the text that it is a hash of. Renaming or solving a level changes neither.
fn identity(level: &Level) -> Result<(String, String)> {
    let mut document = gridwright_core::level::Document::of(level)?;
    document.header = Header::default();
    let text = document.to_toml();
    // FNV-1a, because the standard library's hashes may change between releases.
    let hash = text
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    Ok((format!("{}-{hash:016x}", level.game()), text))
}
