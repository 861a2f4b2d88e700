//! The other files that a file names. The caller fetches them, so that this crate never opens one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use gridwright_core::text::decode;
use gridwright_core::{Error, Result};

/// The longest file that is read, and the most that the files it names may come to in all.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// Gives the bytes of a file. The path is the name that another file gives it, joined to that file's folder.
pub type Resolver<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

/// The files of one read.
pub(crate) struct Files<'a> {
    resolver: Resolver<'a>,
    named: RefCell<BTreeSet<PathBuf>>,
    bytes: Cell<u64>,
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

impl<'a> Files<'a> {
    pub(crate) fn new(resolver: Resolver<'a>) -> Self {
        Self { resolver, named: RefCell::default(), bytes: Cell::new(0) }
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
        let cause = match (self.resolver)(path) {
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
