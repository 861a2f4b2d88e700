//! Which file a path leads to, whether or not it exists yet.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};

/// The most symbolic links that are followed for one path, as on Linux.
const MAX_LINKS: u32 = 40;

/// Equal for two paths that lead to the same file.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum Identity {
    #[cfg(any(unix, windows))]
    Existing(file_id::FileId),
    /// The resolved path in lower case, since some file systems ignore case.
    Future(String),
}

impl Identity {
    /// `None` for a folder, a pipe or a device, none of which is ever replaced.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let path = if path.exists() { path } else { &resolve(path) };
        match path.metadata() {
            #[cfg(any(unix, windows))]
            Ok(metadata) if metadata.is_file() => file_id::get_file_id(path).ok().map(Self::Existing),
            Ok(metadata) if !metadata.is_file() => None,
            _ => Some(Self::Future(path.to_string_lossy().to_lowercase())),
        }
    }
}

/// The absolute path with no links, `.` or `..`. Unlike `canonicalize`, it also takes a path that does not exist.
pub(super) fn resolve(path: &Path) -> PathBuf {
    follow(&Path::new(".").join(path), &mut (0..MAX_LINKS))
}

fn follow(path: &Path, links_left: &mut Range<u32>) -> PathBuf {
    if let Ok(real) = path.canonicalize() {
        return real;
    }
    let (Some(parent), Some(last)) = (path.parent(), path.components().next_back()) else { return path.to_owned() };
    let mut folder = follow(parent, links_left);
    if last == Component::ParentDir {
        folder.pop();
        return folder;
    }
    match folder.join(last).read_link() {
        Ok(next) if links_left.next().is_some() => follow(&folder.join(next), links_left),
        _ => folder.join(last),
    }
}
