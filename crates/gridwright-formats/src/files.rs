//! The other files that a file names. The caller fetches them, so that this crate never opens one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use gridwright_core::error::locate_part;
use gridwright_core::text::decode;
use gridwright_core::{Error, Result};

/// The longest file that is read, and the most that the files it names may come to in all.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// Gives the bytes of a file. The path is the name that another file gives it, joined to that file's folder.
pub type Resolver<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

/// Origins from here on lie in other files than the main one, whose decoded text is always shorter.
const FIRST_BASE: usize = 1 << 30;

/// The folders round a file, for a caller that has any.
pub trait Folders {
    /// The files in a folder, in order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// The nearest file called `name` in a folder or those above it. `*.extension` stands for any name with that end.
    fn nearest(&self, folder: &Path, name: &str) -> Option<PathBuf>;
}

/// What the caller knows of other files.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    /// Their content.
    pub resolver: Resolver<'a>,
    /// Without this, no file is found that is not named.
    pub folders: Option<&'a dyn Folders>,
}

impl<'a> Host<'a> {
    pub(crate) fn new(resolver: Resolver<'a>) -> Self {
        Self { resolver, folders: None }
    }
}

/// The files of one read.
pub(crate) struct Files<'a> {
    host: Host<'a>,
    /// The texts in which errors may be found later, each with what is added to its origins.
    kept: RefCell<Vec<(usize, PathBuf, String)>>,
    named: RefCell<BTreeSet<PathBuf>>,
    bytes: Cell<u64>,
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

impl<'a> Files<'a> {
    pub(crate) fn new(host: Host<'a>) -> Self {
        Self { host, kept: RefCell::default(), named: RefCell::default(), bytes: Cell::new(0) }
    }

    pub(crate) fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.host.folders.ok_or_else(|| io::Error::other("it is not read from a disk"))?.list(folder)
    }

    /// As [`Folders::nearest`], from the folder of `file`.
    pub(crate) fn nearest(&self, file: &Path, name: &str) -> Option<PathBuf> {
        self.host.folders?.nearest(folder_of(file), name)
    }

    /// Keeps a text for [`locate`](Self::locate), and gives what must be added to its origins.
    pub(crate) fn keep(&self, path: &Path, text: &str) -> usize {
        let mut kept = self.kept.borrow_mut();
        let base = kept.last().map_or(FIRST_BASE, |(base, _, text)| base + text.len() + 1);
        kept.push((base, path.to_owned(), text.to_owned()));
        base
    }

    /// Places those problems that lie in the texts that were kept.
    pub(crate) fn locate(&self, error: Error) -> Error {
        self.kept.borrow().iter().fold(error, |error, (base, path, text)| locate_part(error, path, text, *base))
    }

    /// Records that the read depends on a file.
    pub(crate) fn note(&self, path: PathBuf) {
        self.named.borrow_mut().insert(path);
    }

    pub(crate) fn into_paths(self) -> BTreeSet<PathBuf> {
        self.named.into_inner()
    }

    /// Parses a file's text, and places its errors there. `fault` is given the end of a sentence about the file.
    pub(crate) fn parse<T>(
        &self,
        path: &Path,
        fault: impl FnOnce(String) -> Error,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        self.note(path.to_owned());
        let cause = match (self.host.resolver)(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                format!("is missing: there is no file {}", path.display())
            }
            Err(cause) => format!("cannot be read: {cause}"),
            Ok(bytes) if self.bytes.get() + bytes.len() as u64 > MAX_FILE_BYTES => {
                format!("goes past the limit of {} MiB for all the files that one names", MAX_FILE_BYTES >> 20)
            }
            Ok(bytes) => {
                self.bytes.set(self.bytes.get() + bytes.len() as u64);
                let parsed = decode(&bytes).and_then(|text| parse(&text).map_err(|error| error.locate(&text)));
                return parsed.map_err(|error| error.in_file(path.display()));
            }
        };
        Err(fault(cause))
    }
}
