//! Finding files on disk that no other file names.

use std::io;
use std::path::{Path, PathBuf};

use gridwright_formats::Folders;

use super::paths::resolve;

pub(super) struct Disk;

impl Folders for Disk {
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let entries = Path::new(".").join(folder).read_dir()?;
        let mut paths = entries.map(|entry| Ok(folder.join(entry?.file_name()))).collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        Ok(paths)
    }

    fn nearest(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let find = |folder: &Path| match name.strip_prefix("*.") {
            Some(end) => self.list(folder).ok()?.into_iter().find(|path| path.extension().is_some_and(|it| it == end)),
            None => Some(folder.join(name)).filter(|path| path.symlink_metadata().is_ok()),
        };
        let path = resolve(folder).ancestors().find_map(find)?;
        // Messages show it, so it is given from the current folder where that is shorter.
        let relative = pathdiff::diff_paths(&path, resolve(Path::new(".")));
        Some(relative.filter(|relative| relative.as_os_str().len() < path.as_os_str().len()).unwrap_or(path))
    }
}
