//! The files that users ask for.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clobber_search::files::AtomicFile;

use crate::{Error, Result};

/// A file to write. After any crash it is either the old one or the whole new one.
#[derive(Clone, Debug)]
pub struct OutputFile {
    /// With links followed, so that a link stays a link.
    path: PathBuf,
    /// A device or a pipe, which cannot be replaced.
    is_special: bool,
}

/// A file that is being written. If it is dropped, the old one stays.
pub(crate) enum Pending {
    Atomic(AtomicFile),
    Direct(File),
}

impl Pending {
    pub(crate) fn file(&self) -> &File {
        match self {
            Pending::Atomic(pending) => pending.file(),
            Pending::Direct(file) => file,
        }
    }
}

impl OutputFile {
    /// Checks that the file can be written, before the work that fills it.
    pub fn new(path: impl AsRef<Path>) -> Result<OutputFile> {
        let path = path.as_ref();
        let is_special = path.exists() && !path.is_file();
        let resolved = fs::canonicalize(path).ok().filter(|_| !is_special);
        let file = OutputFile { path: resolved.unwrap_or_else(|| path.into()), is_special };
        let checked = match is_special {
            true if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            true => Ok(()),
            false => AtomicFile::new(&file.path).map(drop),
        };
        checked.map(|()| file).map_err(|error| Error::unwritable(path.display(), &error))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces its contents.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let written = self.write_with(|mut file| file.write_all(bytes.as_ref()));
        written.map_err(|error| Error::unwritable(self.path.display(), &error))
    }

    /// The file is replaced only if `fill` succeeds.
    pub(crate) fn write_with<T, E: From<io::Error>>(
        &self,
        fill: impl FnOnce(&File) -> Result<T, E>,
    ) -> Result<T, E> {
        let pending = self.begin()?;
        let filled = fill(pending.file())?;
        self.finish(pending, true)?;
        Ok(filled)
    }

    pub(crate) fn begin(&self) -> io::Result<Pending> {
        match self.is_special {
            true => File::create(&self.path).map(Pending::Direct),
            false => AtomicFile::new(&self.path).map(Pending::Atomic),
        }
    }

    /// Puts the new contents in place, and says where. Unfinished work goes beside the old file.
    pub(crate) fn finish(&self, pending: Pending, is_whole: bool) -> io::Result<PathBuf> {
        let mut path = self.path.clone();
        if let Pending::Atomic(pending) = pending {
            path.as_mut_os_string().push(if is_whole { "" } else { ".partial" });
            pending.commit(&path)?;
        }
        Ok(path)
    }
}
