//! The one way to the disk: a plan of what is read and written, and files that are written whole or not at all.

use std::collections::HashMap;
use std::fs;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use gridwright_core::text::tidy;
use gridwright_formats::editors::Sheet;
use gridwright_formats::write::{Encoder, Place, Subject, write_error};

use super::paths::{Identity, resolve};
use super::replace::{Replacement, Temporaries};
use super::{Format, WriteOptions, read_file};
use crate::{Error, Result, base};

/// How many names are tried for the built-in tile set when other files have taken the first ones.
const MAX_SHEET_NAMES: u32 = 100;
/// How many bytes of a file are searched for its first line ending.
const MAX_FIRST_LINE: u64 = 1 << 20;

/// Writes any number of files, on any number of threads, and loses none.
///
/// [`protect`](Writer::protect) all that was read and [`plan`](Writer::plan) every target before the first
/// [`write`](Writer::write). Paths are compared through symbolic and hard links, whether they exist yet or not.
///
/// ```
/// use gridwright::formats::{WriteOptions, Writer};
///
/// let writer = Writer::new(&WriteOptions::default())?;
/// writer.protect("plan.png".as_ref())?;
/// assert!(writer.plan("levels/../plan.png".as_ref()).is_err());
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Writer {
    encoder: Encoder,
    files: Mutex<HashMap<Identity, (Role, PathBuf)>>,
    /// The name that each built-in tile set got, by the path that it would have liked.
    sheets: Mutex<HashMap<PathBuf, String>>,
    temporaries: Temporaries,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Source,
    Target,
}

/// No invariant spans a panic here, so a poisoned lock is still good.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Writer {
    /// Reads the tile set that `options` names, if any, and protects it and its images.
    pub fn new(options: &WriteOptions) -> Result<Self> {
        let writer = Self { encoder: Encoder::new(options, &read_file)?, ..Self::default() };
        writer.encoder.sources().iter().try_for_each(|path| writer.protect(path))?;
        Ok(writer)
    }

    /// Notes a file that is read. It is an error if it is a planned target.
    pub fn protect(&self, source: &Path) -> Result<()> {
        self.add(source, Role::Source)
    }

    /// Notes a file that will be written. It is an error if it is protected, or already planned.
    pub fn plan(&self, target: &Path) -> Result<()> {
        self.add(target, Role::Target)
    }

    fn role_of(&self, path: &Path) -> Option<Role> {
        Identity::of(path).and_then(|identity| lock(&self.files).get(&identity).map(|&(role, _)| role))
    }

    fn add(&self, path: &Path, role: Role) -> Result<()> {
        let Some(identity) = Identity::of(path) else { return Ok(()) };
        let Some((other_role, other)) = lock(&self.files).get(&identity).cloned() else {
            lock(&self.files).insert(identity, (role, path.to_owned()));
            return Ok(());
        };
        let clash = |target: &Path, how: &str, other: &Path| {
            Err(Error::input(format!("the output would {how}, {}", other.display())).in_file(target.display()))
        };
        match (role, other_role) {
            (Role::Source, Role::Source) => Ok(()),
            (Role::Source, Role::Target) => clash(&other, "write over the file that is being read", path),
            (Role::Target, Role::Source) => clash(path, "write over the file that is being read", &other),
            (Role::Target, Role::Target) => clash(path, "be the same file as another", &other),
        }
    }

    /// Writes a `&Level`, a `&Terrain` or a `&Scene` whole or not at all, in the format of the path's extension, and
    /// gives any warnings. The built-in tile set goes beside a map, under a name that no other file has or is planned
    /// to have. A protected file is refused.
    pub fn write<'a>(
        &self,
        subject: impl Into<Subject<'a>>,
        path: &Path,
        control: &base::Control,
    ) -> Result<Vec<String>> {
        if path.is_file() && self.role_of(path) == Some(Role::Source) {
            self.plan(path)?;
        }
        let (format, folder, renamed) = (Format::of_path(path)?, path.with_file_name(""), Mutex::new(None));
        let path_to = |file: &Path| {
            let file = file.canonicalize().map_err(|cause| Error::io("find it", &cause).in_file(file.display()))?;
            Ok(pathdiff::diff_paths(&file, resolve(&folder)).unwrap_or(file))
        };
        let put_sheet = |sheet: &Sheet| {
            let (name, stem) = (&sheet.name, self.put_sheet(sheet, &folder)?);
            let warning = || format!("A different {name}.tsx or {name}.png is there, so the tile set is {stem}.tsx.");
            *lock(&renamed) = (stem != *name).then(warning);
            Ok(stem)
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let place = Place { name: &name, path_to: &path_to, put_sheet: &put_sheet };
        let written = self.write_with(path, |out| self.encoder.write(subject.into(), format, &place, out, control));
        let mut warnings = written.map_err(|error| error.in_file(path.display()))?;
        warnings.extend(lock(&renamed).take());
        Ok(warnings)
    }

    /// As [`write_text`](super::write_text).
    pub fn write_text(&self, path: &Path, text: &str) -> Result<()> {
        let old = path.is_file().then(|| fs::File::open(path).ok()).flatten();
        let mut first_line = Vec::new();
        let has_returns = old.is_some_and(|old| {
            BufReader::new(old.take(MAX_FIRST_LINE)).read_until(b'\n', &mut first_line).is_ok()
                && first_line.contains(&b'\r')
        });
        let converted = has_returns.then(|| tidy(text).replace('\n', "\r\n"));
        self.write_with(path, |out| out.write_all(converted.as_deref().unwrap_or(text).as_bytes()))
    }

    /// Writes any content whole or not at all: to a temporary file beside `path`, which is then renamed. Missing
    /// folders are made.
    pub fn write_with<T>(&self, path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
        let mut out = BufWriter::with_capacity(1 << 16, Replacement::new(path, &self.temporaries));
        let result = content(&mut out).and_then(|value| out.flush().map(|()| value));
        // Dropping the buffer would flush it after a failure too.
        let (replacement, _) = out.into_parts();
        result.and_then(|value| replacement.commit().map(|()| value)).map_err(|cause| write_error(cause, path))
    }

    /// Removes the temporary files of the writes in progress, which then fail, as do later ones. It is for a process
    /// that must exit without waiting for its threads.
    pub fn abandon(&self) {
        self.temporaries.remove_all();
    }

    /// Sees that the tile set and its image are in `folder`, and gives their name with no extension.
    fn put_sheet(&self, sheet: &Sheet, folder: &Path) -> Result<String> {
        let mut sheets = lock(&self.sheets);
        if let Some(stem) = sheets.get(&folder.join(&sheet.name)) {
            return Ok(stem.clone());
        }
        // Version control may have changed the line endings of the text.
        let without_returns = |bytes: &[u8]| Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\r'));
        let is_free = |(path, bytes): &(PathBuf, Vec<u8>)| {
            let is_same = || read_file(path).is_ok_and(|old| without_returns(&old) == without_returns(bytes));
            self.role_of(path) != Some(Role::Target) && (path.symlink_metadata().is_err() || is_same())
        };
        for number in 1..=MAX_SHEET_NAMES {
            let stem = if number == 1 { sheet.name.clone() } else { format!("{}-{number}", sheet.name) };
            let files = sheet.files(&stem)?.map(|(name, bytes)| (resolve(folder).join(name), bytes));
            if files.iter().all(is_free) {
                for (path, bytes) in files.iter().filter(|(path, _)| !path.exists()) {
                    self.write_with(path, |out| out.write_all(bytes))?;
                }
                sheets.insert(folder.join(&sheet.name), stem.clone());
                return Ok(stem);
            }
        }
        let message = format!("{MAX_SHEET_NAMES} different tile sets here are called {}; remove some", sheet.name);
        Err(Error::input(message).in_file(folder.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_is_refused_fails_or_is_abandoned_leaves_the_old_file_and_nothing_else() {
        let (folder, writer) = (tempfile::tempdir().unwrap(), Writer::default());
        let (path, files) = (folder.path().join("level.toml"), || fs::read_dir(folder.path()).unwrap().count());
        fs::write(&path, "old").unwrap();
        writer.protect(&path).unwrap();
        let level = crate::Level::from_map("dungeon", "@$").unwrap();
        assert!(writer.write(&level, &path, &crate::Control::new()).is_err());
        let full = writer.write_with(&path, |out| {
            out.write_all(&[b'x'; 100_000])?;
            Err::<(), _>(io::ErrorKind::StorageFull.into())
        });
        assert!(full.unwrap_err().to_string().contains("level.toml: cannot write it"));
        let abandoned = writer.write_with(&path, |out| {
            out.write_all(&[b'x'; 100_000])?;
            assert_eq!(files(), 2);
            writer.abandon();
            assert_eq!(files(), 1);
            Ok(())
        });
        assert!(abandoned.is_err() && writer.write_with(&path, |_| Ok(())).is_err());
        assert_eq!((fs::read_to_string(&path).unwrap(), files()), ("old".to_owned(), 1));
    }
}
