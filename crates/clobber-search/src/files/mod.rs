//! Files that survive a crash: each is replaced whole, and carries a checksum.

mod atomic;

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use atomic::{AtomicFile, remove_own_temporaries, remove_stale_temporaries};

/// The version of every JSON file in a checkpoint or a job.
const VERSION: u32 = 1;

/// A JSON file ends with this, the SHA-256 of all before it, and `"\n}\n`.
const BEFORE_DIGEST: &str = ",\n  \"sha256\": \"";

/// What is wrong with a checkpoint or a job's folder.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum FileError {
    #[error("cannot read {}: {error}", path.display())]
    Unreadable { path: PathBuf, error: io::Error },
    #[error("cannot write {}: {error}", path.display())]
    Unwritable { path: PathBuf, error: io::Error },
    #[error("{} is damaged; restore it, or remove it to do its work again", .0.display())]
    Damaged(PathBuf),
    #[error("{} is from a later release of clobber", .0.display())]
    Later(PathBuf),
    #[error("{} belongs to other work ({subject}); name another folder", path.display())]
    Foreign { path: PathBuf, subject: String },
    #[error("{} is in use by another process", .0.display())]
    Busy(PathBuf),
}

pub(crate) fn unreadable(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |error| FileError::Unreadable { path: path.into(), error }
}

/// The error for a failed write to `path`.
pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |error| FileError::Unwritable { path: path.into(), error }
}

/// Ends what is written through it with the SHA-256 of that.
pub(crate) struct ChecksumWriter<W> {
    out: W,
    hasher: Sha256,
    bytes: u64,
}

impl<W: Write> ChecksumWriter<W> {
    pub(crate) fn new(out: W) -> ChecksumWriter<W> {
        ChecksumWriter { out, hasher: Sha256::new(), bytes: 0 }
    }

    /// Gives the size and the SHA-256 of the whole, seal included.
    pub(crate) fn seal(mut self) -> io::Result<(u64, String)> {
        self.write_all(&self.hasher.clone().finalize())?;
        self.flush()?;
        Ok((self.bytes, format!("{:x}", self.hasher.finalize())))
    }
}

impl<W: Write> Write for ChecksumWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.out.write(bytes)?;
        self.hasher.update(&bytes[..count]);
        self.bytes += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Replaces a file by what `write` writes.
pub(crate) fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<(), FileError> {
    let replace = || {
        let file = AtomicFile::new(path)?;
        let mut out = BufWriter::new(file.file());
        write(&mut out)?;
        out.into_inner()?;
        file.commit(path)
    };
    replace().map_err(unwritable(path))
}

/// Locks a file until the result is dropped or the process ends; `None` if another holds it. Locks
/// only save repeated work, so a file system that has none is no obstacle.
pub fn lock(path: &Path) -> Result<Option<File>, FileError> {
    let file = File::options().append(true).create(true).open(path).map_err(unwritable(path))?;
    Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
}

#[derive(Serialize, Deserialize)]
struct Document<T> {
    format: String,
    version: u32,
    /// What the work is about: rules, and a position or a kind of table.
    subject: String,
    #[serde(flatten)]
    body: T,
}

/// Replaces a file by a JSON document about `subject`, with its version and checksum.
pub fn write_json(
    path: &Path,
    format: &str,
    subject: &str,
    body: &impl Serialize,
) -> Result<(), FileError> {
    let document =
        Document { format: format.into(), version: VERSION, subject: subject.into(), body };
    replace(path, |out| {
        let text = serde_json::to_string_pretty(&document)?;
        let text = text.strip_suffix("\n}").unwrap_or(&text);
        write!(out, "{text}{BEFORE_DIGEST}{:x}\"\n}}\n", Sha256::digest(text))
    })
}

/// The file's subject and body; `None` if there is no such file.
pub fn read_any_json<T: DeserializeOwned>(
    path: &Path,
    format: &str,
) -> Result<Option<(String, T)>, FileError> {
    #[derive(Deserialize)]
    struct Nothing {}

    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        bytes => bytes.map_err(unreadable(path))?,
    };
    let damaged = || FileError::Damaged(path.into());
    let (text, seal) = str::from_utf8(&bytes)
        .ok()
        .and_then(|text| text.rsplit_once(BEFORE_DIGEST))
        .ok_or_else(damaged)?;
    let head: Document<Nothing> = serde_json::from_slice(&bytes).map_err(|_| damaged())?;
    if seal != format!("{:x}\"\n}}\n", Sha256::digest(text)) || head.format != format {
        return Err(damaged());
    } else if head.version != VERSION {
        return Err(FileError::Later(path.into()));
    }
    let document: Document<T> = serde_json::from_slice(&bytes).map_err(|_| damaged())?;
    Ok(Some((document.subject, document.body)))
}

/// The body of a file that must be about `subject`; `None` if there is no such file.
pub fn read_json<T: DeserializeOwned>(
    path: &Path,
    format: &str,
    subject: &str,
) -> Result<Option<T>, FileError> {
    match read_any_json(path, format)? {
        Some((found, _)) if found != subject => {
            Err(FileError::Foreign { path: path.into(), subject: found })
        }
        read => Ok(read.map(|read| read.1)),
    }
}
