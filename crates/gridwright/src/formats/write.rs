//! Writing one file, to disk or to memory.

use std::io;
use std::path::Path;

use gridwright_formats::write::{Encoded, Encoder, Subject, has_tiles, write_error};

use super::{Format, WriteOptions, Writer};
use crate::terrain::Terrain;
use crate::{Level, Result, base};

impl<'a> From<&'a Level> for Subject<'a> {
    fn from(level: &'a Level) -> Self {
        Self::Level(level)
    }
}

/// Writes a level whole or not at all, in the format of the path's extension. Gives any warnings, as sentences.
pub fn write_level(
    level: &base::Level,
    path: impl AsRef<Path>,
    options: &WriteOptions,
    control: &base::Control,
) -> Result<Vec<String>> {
    write_one(level.into(), path.as_ref(), options, control)
}

/// Writes terrain whole or not at all, in the format of the path's extension. Gives any warnings, as sentences.
pub fn write_terrain(
    ground: &Terrain,
    path: impl AsRef<Path>,
    options: &WriteOptions,
    control: &base::Control,
) -> Result<Vec<String>> {
    write_one(ground.into(), path.as_ref(), options, control)
}

fn write_one(subject: Subject, path: &Path, options: &WriteOptions, control: &base::Control) -> Result<Vec<String>> {
    let mut options = options.clone();
    if !has_tiles(Format::of_path(path)?) {
        (options.tileset, options.wang_set) = (None, None);
    }
    let writer = Writer::new(&options)?;
    writer.plan(path)?;
    writer.write(subject, path, control)
}

/// Writes text as UTF-8, whole or not at all. Missing folders are made, and a file that is there keeps its line endings.
pub fn write_text(path: impl AsRef<Path>, text: &str) -> Result<()> {
    Writer::default().write_text(path.as_ref(), text)
}

/// Encodes a file in memory, and touches no disk.
///
/// `subject` is a [`&Level`](Level), a [`&Terrain`](Terrain) or, for PNG, a [`&Scene`](crate::game::Scene). `resolver`
/// gives the content of [`WriteOptions::tileset`], if there is one; a map refers to that by the path given.
///
/// ```
/// use gridwright::formats::{Format, WriteOptions, read_file, to_bytes};
/// use gridwright::{Control, Level};
///
/// let (level, options) = (Level::from_map("dungeon", "@.$")?, WriteOptions::default());
/// let map = to_bytes(&level, Format::Tmx, &options, &read_file, &Control::new())?;
/// assert!(map.bytes.starts_with(b"<?xml"));
/// assert_eq!(map.side_files[1].0, "gridwright-dungeon.tsx");
/// # Ok::<(), gridwright::Error>(())
/// ```
pub fn to_bytes<'a>(
    subject: impl Into<Subject<'a>>,
    format: Format,
    options: &WriteOptions,
    resolver: &dyn Fn(&Path) -> io::Result<Vec<u8>>,
    control: &base::Control,
) -> Result<Encoded> {
    let mut bytes = Vec::new();
    let written = Encoder::new(options, resolver)?.write_unplaced(subject.into(), format, &mut bytes, control);
    let mut encoded = written.map_err(|cause| write_error(cause, Path::new(format.extension())))?;
    encoded.bytes = bytes;
    Ok(encoded)
}
