//! Replacing a file whole or not at all, by way of a temporary file beside it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use tempfile::TempPath;

use super::paths::resolve;
use super::writer::lock;

/// The temporary files of the writes in progress. `None` once they have been removed and no more may be made.
#[derive(Debug)]
pub(super) struct Temporaries(Mutex<Option<Vec<Weak<PathBuf>>>>);

impl Default for Temporaries {
    fn default() -> Self {
        Self(Mutex::new(Some(Vec::new())))
    }
}

impl Temporaries {
    /// The file is on the list for as long as the `Arc` lives.
    fn create_in(&self, folder: &Path) -> io::Result<(File, TempPath, Arc<PathBuf>)> {
        let mut list = lock(&self.0);
        let list = list.as_mut().ok_or_else(|| io::Error::other("the work was abandoned"))?;
        // Opened by hand so that it gets the usual permissions, not the private ones of a temporary file.
        let made = tempfile::Builder::new()
            .prefix(".gridwright-")
            .suffix(".tmp")
            .make_in(folder, |path| File::create_new(path));
        let (file, path) = made?.into_parts();
        let listed = Arc::new(path.to_path_buf());
        list.retain(|path| path.strong_count() > 0);
        list.push(Arc::downgrade(&listed));
        Ok((file, path, listed))
    }

    pub(super) fn remove_all(&self) {
        for path in lock(&self.0).take().iter().flatten().filter_map(Weak::upgrade) {
            // It may have been renamed a moment ago.
            let _ = fs::remove_file(&*path);
        }
    }
}

/// The new content of a file. Nothing is made before the first bytes come, so content that is refused leaves no folder.
pub(super) struct Replacement<'a> {
    path: &'a Path,
    temporaries: &'a Temporaries,
    file: Option<File>,
    rename: Option<Rename>,
}

struct Rename {
    from: TempPath,
    to: PathBuf,
    old_permissions: Option<fs::Permissions>,
    _listed: Arc<PathBuf>,
}

impl<'a> Replacement<'a> {
    pub(super) fn new(path: &'a Path, temporaries: &'a Temporaries) -> Self {
        Self { path, temporaries, file: None, rename: None }
    }

    fn take_file(&mut self) -> io::Result<File> {
        if let Some(file) = self.file.take() {
            return Ok(file);
        }
        // Through a symbolic link, it is the file that is replaced and not the link.
        let to = resolve(self.path);
        let old = self.path.metadata().or_else(|_| to.metadata()).ok();
        match &old {
            // A rename would replace a pipe or a device instead of writing to it.
            Some(old) if !old.is_file() => return File::create(self.path),
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
            }
            _ => {}
        }
        let folder = to.parent().unwrap_or(&to);
        if folder.is_file() {
            return Err(io::ErrorKind::NotADirectory.into());
        } else if !folder.is_dir() {
            fs::create_dir_all(folder)?;
        }
        let (file, from, _listed) = self.temporaries.create_in(folder)?;
        self.rename = Some(Rename { from, to, old_permissions: old.map(|old| old.permissions()), _listed });
        Ok(file)
    }

    pub(super) fn commit(mut self) -> io::Result<()> {
        let file = self.take_file()?;
        let Some(rename) = self.rename else { return Ok(()) };
        if let Some(permissions) = rename.old_permissions {
            file.set_permissions(permissions)?;
            // Without this, a power cut could leave neither the old content nor the new.
            file.sync_data()?;
        }
        Ok(rename.from.persist(rename.to)?)
    }
}

impl Write for Replacement<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = self.take_file()?;
        self.file.insert(file).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
