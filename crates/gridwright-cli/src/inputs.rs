//! The levels that a command's files and folders hold. All that is read is protected from being written over.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use gridwright::formats::{Content, Format, LevelEntry, ProjectUsage, ReadOptions, Source, read_file};
use gridwright::games::registry;
use gridwright::{Error, Result};
use gridwright_core::Level;
use gridwright_core::error::{plural, printable};
use gridwright_formats::editors::{PROJECT_FILE, is_world};
use gridwright_formats::playtest::{OPENING_BYTES, is_playtest};
use gridwright_formats::write::is_picture;
use gridwright_formats::{MAX_FILE_BYTES, may_hold_levels};
use rayon::prelude::*;

use crate::destination::writer;
use crate::flags::is_dash;
use crate::{interrupt, output};

/// Files are loaded in groups of about this many bytes, so that a folder of any size fits in memory.
const GROUP_BYTES: u64 = 2 << 20;
/// What even a tiny file counts for in a group.
const MIN_FILE_BYTES: u64 = 4 << 10;
/// A pack may have a picture beside each level, and their names would bury the others.
const MAX_NAMED_PICTURES: usize = 10;

/// One level to work on. For `export` it is a [`Content`], which may be terrain.
#[derive(Clone)]
pub(crate) struct Input<T = Level> {
    pub(crate) path: PathBuf,
    /// Its id in a file of several, else the path.
    pub(crate) name: String,
    /// Its place in a file of several, from 1.
    pub(crate) place: Option<usize>,
    pub(crate) level: Result<T>,
}

impl<T> Input<T> {
    /// The same entry with other content.
    pub(crate) fn with<U>(&self, content: impl FnOnce(&T) -> Result<U>) -> Input<U> {
        let level = self.level.as_ref().map_err(Error::clone).and_then(content);
        Input { path: self.path.clone(), name: self.name.clone(), place: self.place, level }
    }
}

impl Input {
    /// The level for a list that a player sees: one with no name takes its id, or its file's name.
    pub(crate) fn named_level(&self) -> Result<Level> {
        let level = self.level.clone()?;
        Ok(match (level.name(), self.place) {
            (Some(_), _) => level,
            (None, Some(_)) => level.with_name(format!("Level {}", self.name)),
            (None, None) => level.with_name(self.path.file_stem().unwrap_or_default().to_string_lossy()),
        })
    }
}

/// What a title calls a file or a folder, which may have been given as `.`.
pub(crate) fn short_name(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

impl Input<Content> {
    pub(crate) fn to_level(&self) -> Input {
        self.with(|content| match content {
            Content::Level(level) => Ok(level.clone()),
            _ => Err(Error::input("this is terrain alone, and a level is needed here")),
        })
    }
}

struct InputFile {
    path: PathBuf,
    /// A file found in a folder is passed over if it is no level; a named one is an error.
    is_named: bool,
    length: u64,
    /// The content of standard input or a pipe, which can be read only once.
    piped: Option<Result<Vec<u8>>>,
}

impl InputFile {
    /// Whether it starts as Gridwright starts a level file. That holds one level and names no other file.
    fn is_own_level_file(&self) -> bool {
        const START: &[u8] = b"format = 1\ngame = \"";
        self.piped.is_none() && Format::of_path(&self.path) == Ok(Format::Toml) && self.opening(START.len()) == START
    }

    /// Up to `length` bytes from its start. There are none if it cannot be read, which loading it reports.
    fn opening(&self, length: usize) -> Vec<u8> {
        if let Some(piped) = &self.piped {
            return piped.iter().flatten().take(length).copied().collect();
        }
        let mut bytes = Vec::with_capacity(length);
        let read = File::open(&self.path).and_then(|file| file.take(length as u64).read_to_end(&mut bytes));
        read.map_or_else(|_| Vec::new(), |_| bytes)
    }
}

/// What one file gave.
#[derive(Clone, Default)]
struct Loaded {
    inputs: Vec<Input<Content>>,
    other_files: Vec<PathBuf>,
    warnings: Vec<String>,
    usage: Option<ProjectUsage>,
}

/// The files of a command line, with its folders opened.
pub(crate) struct Inputs {
    files: Vec<InputFile>,
    unopened: Vec<PathBuf>,
    options: ReadOptions,
    /// What the files gave, if they make one group and have been outlined.
    held: Option<Vec<Loaded>>,
    /// Whether a named file, or a drawn map that is no level, may be read as terrain.
    pub(crate) takes_terrain: bool,
}

impl Inputs {
    pub(crate) fn new(paths: &[PathBuf], options: ReadOptions) -> Result<Self> {
        if let Some(game) = &options.game {
            registry().get(game).map_err(|error| error.within("--game"))?;
        }
        if paths.iter().filter(|path| is_dash(path)).count() > 1 {
            return Err(Error::input("standard input, `-`, can be read only once"));
        }
        options.project.as_ref().map(Source::open).transpose()?;
        let mut inputs = Self { files: Vec::new(), unopened: Vec::new(), options, held: None, takes_terrain: false };
        paths.iter().for_each(|path| inputs.gather(path.clone(), true));
        inputs.leave_maps_to_their_worlds();
        Ok(inputs)
    }

    /// A map that a project joins into a world is no level by itself.
    fn leave_maps_to_their_worlds(&mut self) {
        let worlds = self.files.iter().filter(|file| is_world(&file.path) && file.piped.is_none());
        let maps = |world: &InputFile| {
            let mut source = Source::open(&world.path).ok()?;
            drop(source.levels_if_any(&self.options));
            Some(Vec::from_iter(source.files().filter_map(|path| path.canonicalize().ok())))
        };
        let joined: HashSet<PathBuf> = worlds.filter_map(maps).flatten().collect();
        if !joined.is_empty() {
            self.files.retain(|file| !file.path.canonicalize().is_ok_and(|path| joined.contains(&path)));
        }
    }

    /// The files, each with whether it was named and not found in a folder.
    pub(crate) fn paths(&self) -> impl Iterator<Item = (&Path, bool)> {
        self.files.iter().map(|file| (&*file.path, file.is_named))
    }

    /// Adds a file, or the files under a folder. Hidden ones are passed over, as are links to folders, which could loop.
    fn gather(&mut self, path: PathBuf, is_named: bool) {
        let metadata = path.metadata().ok().filter(|_| !is_dash(&path));
        let is_folder = metadata.as_ref().is_some_and(|metadata| metadata.is_dir());
        let is_stream = is_dash(&path) || metadata.as_ref().is_some_and(|metadata| !metadata.is_file() && !is_folder);
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if !is_named && (is_hidden || is_stream || if is_folder { path.is_symlink() } else { !may_hold_levels(&path) })
        {
            self.unopened.push(path);
        } else if let Some(Ok(entries)) = is_folder.then(|| path.read_dir()) {
            let mut paths = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
            paths.sort_by_cached_key(|path| natural_key(&path.file_name().unwrap_or_default().to_string_lossy()));
            paths.into_iter().for_each(|path| self.gather(path, false));
        } else {
            // A folder that cannot be listed is reported as a file that cannot be read.
            let (length, piped) =
                (metadata.map_or(0, |metadata| metadata.len()), is_stream.then(|| read_stream(&path)));
            self.files.push(InputFile { path, is_named: is_named || is_folder, length, piped });
        }
    }

    /// Every level at once.
    pub(crate) fn load_all(self) -> Result<Vec<Input>> {
        let mut all = Vec::new();
        self.read(|group, _| {
            all.extend(group.iter().map(|input| input.to_level()));
            Ok(())
        })?;
        Ok(all)
    }

    /// Each map that [`read`](Self::read) will give, without its content. Every source is protected by the end.
    pub(crate) fn outline(&mut self) -> Result<Vec<Input<()>>> {
        self.held = (self.groups().count() == 1).then(|| self.load_group(&self.files).into_owned());
        let outline = |(index, file): (usize, &InputFile)| {
            interrupt::control().checkpoint()?;
            let path = &file.path;
            let loaded = match &self.held {
                Some(held) => Cow::Borrowed(&held[index]),
                None if file.is_own_level_file() => {
                    let entry =
                        Input { path: path.clone(), name: path.display().to_string(), place: None, level: Ok(()) };
                    return writer().protect(path).map(|()| vec![entry]);
                }
                None => Cow::Owned(self.load(file)),
            };
            protect(path, loaded.other_files.iter().map(PathBuf::as_path))?;
            Ok(loaded.inputs.iter().map(|input| input.with(|_| Ok(()))).collect())
        };
        Ok(self.files.par_iter().enumerate().map(outline).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    /// Gives `visit` each group of levels and the number of files after it, and then says what was passed over.
    pub(crate) fn read(&self, mut visit: impl FnMut(&[&Input<Content>], usize) -> Result<()>) -> Result<()> {
        let (mut passed_over, mut files_left, mut is_empty) = (self.unopened.clone(), self.files.len(), true);
        // Each warning, with the first file that gave it and the number of others.
        let mut warnings = BTreeMap::<String, (&Path, usize)>::new();
        let mut projects = BTreeMap::<PathBuf, ProjectUsage>::new();
        for group in self.groups() {
            let (mut inputs, loaded) = (Vec::new(), self.load_group(group));
            for (file, loaded) in group.iter().zip(loaded.iter()) {
                protect(&file.path, loaded.other_files.iter().map(PathBuf::as_path))?;
                for text in loaded.warnings.iter().cloned() {
                    warnings.entry(text).and_modify(|(_, others)| *others += 1).or_insert((&file.path, 0));
                }
                if let Some(usage) = &loaded.usage {
                    projects.entry(usage.path().to_owned()).or_insert_with(|| usage.clone()).merge(usage);
                }
                passed_over.extend(loaded.inputs.is_empty().then(|| file.path.clone()));
                inputs.extend(&loaded.inputs);
            }
            files_left -= group.len();
            if !inputs.is_empty() {
                is_empty = false;
                visit(&inputs, files_left)?;
            }
        }
        if interrupt::control().is_stopped() {
            return Ok(());
        }
        for (text, (path, others)) in warnings {
            let others = if others > 0 { format!(" and {}", plural(others, "other file")) } else { String::new() };
            output::warning(&format!("{}{others}: {text}", path.display()));
        }
        for (path, usage) in projects {
            usage.warnings().iter().for_each(|text| output::warning(&format!("{}: {text}", path.display())));
        }
        passed_over.retain(|path| !path.ends_with(PROJECT_FILE));
        name_passed_over(&passed_over);
        if is_empty { Err(Error::input("there are no level files in that folder")) } else { Ok(()) }
    }

    /// The levels that [`read`](Self::read) gave, loaded again.
    pub(crate) fn reread(&self) -> impl Iterator<Item = Level> {
        self.quietly().filter_map(|input| input.level.ok())
    }

    /// Every level, with nothing printed or protected.
    pub(crate) fn quietly(&self) -> impl Iterator<Item = Input> {
        let levels = |loaded: &Loaded| Vec::from_iter(loaded.inputs.iter().map(Input::to_level));
        self.groups().flat_map(move |group| Vec::from_iter(self.load_group(group).iter().flat_map(levels)))
    }

    /// Takes out the files that are playtests, and gives each one's path and bytes.
    pub(crate) fn take_playtests(&mut self) -> Vec<(PathBuf, Result<Vec<u8>>)> {
        let taken = self.files.extract_if(.., |file| is_playtest(&file.opening(OPENING_BYTES)));
        taken.map(|file| (file.path.clone(), file.piped.unwrap_or_else(|| read_stream(&file.path)))).collect()
    }

    /// They end early at Ctrl-C.
    fn groups(&self) -> impl Iterator<Item = &[InputFile]> {
        let mut rest = &self.files[..];
        std::iter::from_fn(move || {
            let mut bytes = 0;
            let is_full = |file: &InputFile| {
                bytes += file.length.max(MIN_FILE_BYTES);
                bytes >= GROUP_BYTES
            };
            let count = rest.iter().position(is_full).map_or(rest.len(), |last| last + 1);
            rest.split_off(..count).filter(|group| !group.is_empty() && !interrupt::control().is_stopped())
        })
    }

    fn load_group(&self, group: &[InputFile]) -> Cow<'_, [Loaded]> {
        self.held
            .as_deref()
            .map_or_else(|| Cow::Owned(group.par_iter().map(|file| self.load(file)).collect()), Cow::Borrowed)
    }

    fn load(&self, file: &InputFile) -> Loaded {
        let (path, mut loaded) = (&file.path, Loaded::default());
        let source = match file.piped.clone() {
            Some(bytes) => bytes.map(|bytes| Source::new(path, bytes, read_file)),
            None => Source::open(path),
        };
        let content = |entry: LevelEntry| (entry.id, entry.level.map(|level| Content::Level(level.into())));
        let contents = |entries: Vec<LevelEntry>| entries.into_iter().map(content).collect();
        let has_error = |found: &Result<Vec<LevelEntry>>| {
            !found.as_ref().is_ok_and(|all| all.iter().all(|entry| entry.level.is_ok()))
        };
        let entries = source.and_then(|mut source| {
            let entries = match (file.is_named, self.takes_terrain) {
                (true, true) => source.contents(&self.options),
                (true, false) => source.levels(&self.options).map(contents),
                (false, takes_terrain) => match source.levels_if_any(&self.options) {
                    // A drawn map that lacks a start is terrain still. A damaged file fails again.
                    found if takes_terrain && has_error(&found) => source.contents(&self.options),
                    found => found.map(contents),
                },
            };
            loaded.other_files = source.files().map(Path::to_owned).collect();
            loaded.warnings = source.warnings().to_vec();
            loaded.usage = source.project_usage().cloned();
            entries
        });
        for ((id, level), place) in entries.unwrap_or_else(|error| vec![(None, Err(error))]).into_iter().zip(1..) {
            let (place, name) = (id.as_ref().map(|_| place), id.unwrap_or_else(|| path.display().to_string()));
            loaded.inputs.push(Input { path: path.clone(), name, place, level });
        }
        loaded
    }
}

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Source<'static>> {
    if is_dash(path) { Ok(Source::new(path, read_stream(path)?, read_file)) } else { Source::open(path) }
}

/// Keeps a file and the others that it names from being written over. It fails if one is a planned target.
pub(crate) fn protect<'a>(path: &'a Path, others: impl Iterator<Item = &'a Path>) -> Result<()> {
    // A shell may have attached a file to standard input.
    let path = if is_dash(path) { Path::new("/dev/stdin") } else { path };
    others.chain([path]).try_for_each(|path| writer().protect(path))
}

fn read_stream(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut read = |stream: &mut dyn Read| stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
    let length =
        if is_dash(path) { read(&mut io::stdin()) } else { File::open(path).and_then(|mut file| read(&mut file)) };
    let error = match length {
        Ok(length) if length as u64 <= MAX_FILE_BYTES => return Ok(bytes),
        Ok(_) => Error::input(format!("the file is longer than the limit of {} MiB", MAX_FILE_BYTES >> 20)),
        Err(cause) => Error::io("read it", &cause),
    };
    Err(error.in_file(path.display()))
}

fn name_passed_over(paths: &[PathBuf]) {
    if paths.is_empty() {
        return;
    }
    output::note(format_args!("Passed over {}.", plural(paths.len(), "other file")));
    let (pictures, others): (Vec<_>, Vec<_>) =
        paths.iter().partition(|path| Format::of_path(path).is_ok_and(is_picture));
    for path in others.iter().chain(pictures.iter().take(MAX_NAMED_PICTURES)) {
        output::note(format_args!("  {}", printable(&path.display().to_string())));
    }
    if let more @ 1.. = pictures.len().saturating_sub(MAX_NAMED_PICTURES) {
        output::note(format_args!("  and {}", plural(more, "more picture")));
    }
}

/// Sorts `level-2` before `level-10`.
fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}
