//! Reading levels and terrain, from disk or from bytes.

use std::collections::BTreeSet;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use gridwright_core::game::Draft;
use gridwright_core::text::decode;
use gridwright_formats::editors::{ProjectUsage, Survey};
use gridwright_formats::{Content, Entry, Folders, Host, MAX_FILE_BYTES, ReadOptions, Reading, Want, check_single};

use super::folders::Disk;
use crate::terrain::Terrain;
use crate::{Error, Level, Result};

/// One level of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelEntry {
    /// Its id, in a kind of file that holds several levels.
    pub id: Option<String>,
    /// The level, or why it cannot be read. One bad level does not hide the others.
    pub level: Result<Level>,
}

/// Reads every level of a level file, a bare map, a Tiled map or world, an LDtk project, plain JSON, a token grid or a Keke set.
pub fn read_levels(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<LevelEntry>> {
    Source::open(path)?.levels(options)
}

/// Reads a file that holds one level, or the one that `options` picks from several.
pub fn read_level(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Level> {
    let mut entries = read_levels(&path, options)?;
    check_single(entries.iter().map(|entry| &entry.id)).map_err(|error| error.in_file(path.as_ref().display()))?;
    entries.remove(0).level
}

/// Reads terrain from text, PBM, PNG, CSV, a MovingAI map, plain JSON, a Tiled map or an LDtk project.
pub fn read_terrain(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Terrain> {
    Source::open(path)?.terrain(options)
}

/// The resolver for files on disk. It refuses a pipe or a device, which might never end, and a file over the size limit.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    if path.metadata()?.is_file() { read_limited(path) } else { Err(io::Error::other("it is not an ordinary file")) }
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut bytes = Vec::new();
    if length <= MAX_FILE_BYTES {
        bytes.reserve_exact(length as usize + 1);
        // A pipe gives no length, so the limit also applies while reading.
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    }
    if length.max(bytes.len() as u64) > MAX_FILE_BYTES {
        let message = format!("the file is longer than the limit of {} MiB", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// A file to read, with a way to fetch the tile sets, templates and level files that it names.
///
/// ```
/// use gridwright::formats::{ReadOptions, Source};
///
/// let no_files = |_: &std::path::Path| Err(std::io::ErrorKind::NotFound.into());
/// let mut source = Source::new("hall.toml", b"game = 'dungeon'\nmap = '@.$'".to_vec(), no_files);
/// let level = source.levels(&ReadOptions::default())?.remove(0).level?;
/// assert_eq!(level.game(), "dungeon");
/// # Ok::<(), gridwright::Error>(())
/// ```
pub struct Source<'a> {
    name: PathBuf,
    bytes: Vec<u8>,
    resolver: Box<Resolve<'a>>,
    folders: Option<&'static dyn Folders>,
    files: BTreeSet<PathBuf>,
    warnings: Vec<String>,
    usage: Option<ProjectUsage>,
}

type Resolve<'a> = dyn Fn(&Path) -> io::Result<Vec<u8>> + 'a;

impl<'a> Source<'a> {
    /// Bytes that errors will call `name`. `resolver` gets each path that they name, joined to the folder of `name`.
    pub fn new(name: impl Into<PathBuf>, bytes: Vec<u8>, resolver: impl Fn(&Path) -> io::Result<Vec<u8>> + 'a) -> Self {
        let (folders, files, warnings, usage) = Default::default();
        Self { name: name.into(), bytes, resolver: Box::new(resolver), folders, files, warnings, usage }
    }

    /// A file on disk, with [`read_file`] as its resolver.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_limited(path).map_err(|cause| match cause.kind() {
            io::ErrorKind::FileTooLarge => Error::input(cause.to_string()).in_file(path.display()),
            _ => Error::io("read it", &cause).in_file(path.display()),
        })?;
        Ok(Self::new(path, bytes, read_file).on_disk())
    }

    /// Lets it look in the folders on disk: for the nearest project file, and for the maps that a world's patterns name.
    #[must_use]
    pub fn on_disk(self) -> Self {
        Self { folders: Some(&Disk), ..self }
    }

    /// Its text, with `\n` at the ends of lines.
    pub fn text(&self) -> Result<String> {
        decode(&self.bytes).map_err(|error| error.in_file(self.name.display()))
    }

    /// As [`read_levels`].
    pub fn levels(&mut self, options: &ReadOptions) -> Result<Vec<LevelEntry>> {
        self.read_levels(options, Want::Levels)
    }

    /// As [`levels`](Self::levels), but empty for another program's well-formed file or for terrain. A file that may be a
    /// damaged level is still an error.
    pub fn levels_if_any(&mut self, options: &ReadOptions) -> Result<Vec<LevelEntry>> {
        self.read_levels(options, Want::LevelsIfAny)
    }

    /// As [`read_terrain`].
    pub fn terrain(&mut self, options: &ReadOptions) -> Result<Terrain> {
        match self.read(options, Want::Terrain)?.remove(0).1? {
            Content::Terrain(terrain) => Ok(terrain),
            _ => unreachable!("terrain was asked for"),
        }
    }

    /// Each map with its id and its objects, though it may be no level.
    pub(super) fn drafts(&mut self, options: &ReadOptions) -> Result<Vec<(Option<String>, Draft)>> {
        let draft = |content| match content {
            Content::Draft(draft) => *draft,
            Content::Terrain(ground) => Draft::new(ground),
            _ => unreachable!("drafts were asked for"),
        };
        self.read(options, Want::Drafts)?.into_iter().map(|(id, content)| Ok((id, draft(content?)))).collect()
    }

    /// Each map with its id, as a level or else as terrain.
    pub fn contents(&mut self, options: &ReadOptions) -> Result<Vec<(Option<String>, Result<Content>)>> {
        self.read(options, Want::Anything)
    }

    /// The other files that the last read found named, images included, even if it failed.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// Sentences about the last read, such as an option that had no effect. A level has its own warnings besides.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The project file of the last read, and which of its entries matched nothing.
    pub fn project_usage(&self) -> Option<&ProjectUsage> {
        self.usage.as_ref()
    }

    /// Counts the names in a Tiled or LDtk file. A file of another kind adds nothing.
    pub fn survey(&mut self, survey: &mut Survey) -> Result<()> {
        let options = &ReadOptions::default();
        let entries =
            self.run(options, |name, bytes, host, it| gridwright_formats::survey(name, bytes, host, it, survey))?;
        entries.into_iter().try_for_each(|entry| entry.content.map(drop))
    }

    fn read_levels(&mut self, options: &ReadOptions, want: Want) -> Result<Vec<LevelEntry>> {
        let level = |content| match content {
            Content::Level(level) => Level::from(level),
            _ => unreachable!("levels were asked for"),
        };
        Ok(self
            .read(options, want)?
            .into_iter()
            .map(|(id, content)| LevelEntry { id, level: content.map(level) })
            .collect())
    }

    fn read(&mut self, options: &ReadOptions, want: Want) -> Result<Vec<(Option<String>, Result<Content>)>> {
        let entries =
            self.run(options, |name, bytes, host, it| gridwright_formats::read(name, bytes, host, it, want))?;
        Ok(entries.into_iter().map(|entry| (entry.id, entry.content)).collect())
    }

    fn run(
        &mut self,
        options: &ReadOptions,
        read: impl FnOnce(&Path, &[u8], Host, &ReadOptions) -> Reading,
    ) -> Result<Vec<Entry>> {
        let mut options = options.clone();
        if options.games.iter().next().is_none() {
            options.games = crate::games::registry();
        }
        let reading = read(&self.name, &self.bytes, Host { resolver: &self.resolver, folders: self.folders }, &options);
        (self.files, self.warnings, self.usage) = (reading.files, reading.warnings, reading.usage);
        reading.entries
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}
