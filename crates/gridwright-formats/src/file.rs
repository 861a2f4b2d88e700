//! Reading a file within a limit, and writing one whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use crate::error::{Error, Result};
use crate::text::decode;

/// The longest file that is read.
pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let failed = |cause: io::Error| Error::io("read it", &cause).in_file(path.display());
    let too_long = || {
        Error::input(format!("the file is longer than the limit of {} MiB", MAX_FILE_BYTES >> 20))
            .in_file(path.display())
    };
    let file = File::open(path).map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len();
    if length > MAX_FILE_BYTES {
        return Err(too_long());
    }
    // A pipe or a device gives no length, so the limit also applies while reading.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_long()) } else { Ok(bytes) }
}

/// The text of a file in any usual encoding, with `\n` at the ends of lines.
pub fn read_text(path: &Path) -> Result<String> {
    decode(&read_bytes(path)?).map_err(|error| error.in_file(path.display()))
}

/// Writes text whole or not at all. A text file that is already there keeps its line endings.
pub fn write_text(path: &Path, text: &str) -> Result<()> {
    let before = path.is_file().then(|| read_bytes(path).ok()).flatten();
    let text =
        if before.is_some_and(|bytes| bytes.contains(&b'\r')) { text.replace('\n', "\r\n") } else { text.to_owned() };
    write_whole(path, |out| Ok(out.write_all(text.as_bytes())?))
}

/// Why a writer gave up. `?` makes one from either kind of error.
#[derive(Debug)]
pub enum WriteFault {
    /// The output failed.
    Io(io::Error),
    /// The content could not be made.
    Content(Error),
}

impl From<io::Error> for WriteFault {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}

impl From<Error> for WriteFault {
    fn from(error: Error) -> Self {
        Self::Content(error)
    }
}

/// Writes a file whole or not at all, by way of a temporary file beside it. Missing folders are made.
pub fn write_whole(path: &Path, content: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), WriteFault>) -> Result<()> {
    replace(path, content).map_err(|fault| match fault {
        WriteFault::Io(cause) => Error::io("write it", &cause).in_file(path.display()),
        WriteFault::Content(error) => error,
    })
}

fn replace(
    path: &Path,
    content: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), WriteFault>,
) -> Result<(), WriteFault> {
    let fill = |file: &File| -> Result<(), WriteFault> {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        content(&mut out)?;
        Ok(out.flush()?)
    };
    let before = fs::metadata(path).ok();
    let target = match &before {
        // A rename would replace a pipe or a device instead of writing to it.
        Some(before) if !before.is_file() => return fill(&File::create(path)?),
        Some(before) if before.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only").into());
        }
        // Through a symbolic link, it is the file that is replaced and not the link.
        Some(_) => fs::canonicalize(path)?,
        None => path.to_owned(),
    };
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Opened by hand so that it gets the usual permissions, not the private ones of a temporary file.
    let temporary = tempfile::Builder::new()
        .prefix(".gridwright-")
        .suffix(".tmp")
        .make_in(folder, |path| File::create_new(path))?;
    fill(temporary.as_file())?;
    if let Some(before) = before {
        temporary.as_file().set_permissions(before.permissions())?;
        // Without this, a power cut could leave neither the old content nor the new.
        temporary.as_file().sync_data()?;
    }
    temporary.persist(target).map_err(|failure| failure.error)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.toml");
        write_text(&path, "old").unwrap();
        let error = write_whole(&path, |out| {
            out.write_all(&[b'x'; 100_000])?;
            Err(io::Error::from(io::ErrorKind::StorageFull).into())
        });
        assert!(error.unwrap_err().to_string().contains("level.toml: cannot write it"));
        assert_eq!(read_text(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
