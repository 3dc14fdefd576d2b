//! Writing a file so that it is either the old one or the whole new one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use crate::failure::Failure;

pub(crate) struct OutputFile {
    /// With links followed, so that a link stays a link.
    path: PathBuf,
    /// A device or a pipe, which cannot be replaced.
    is_special: bool,
}

impl OutputFile {
    /// Checks that the file can be written, before the work that fills it.
    pub(crate) fn new(path: &Path) -> Result<OutputFile, Failure> {
        let is_special = path.exists() && !path.is_file();
        let resolved = fs::canonicalize(path).ok().filter(|_| !is_special);
        let file = OutputFile { path: resolved.unwrap_or_else(|| path.into()), is_special };
        let checked = match is_special {
            true if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            true => Ok(()),
            false => file.draft().map(drop),
        };
        checked.map(|()| file).map_err(|error| Failure::writing(path.display(), &error))
    }

    /// The file that takes unfinished work, so that this one stays as it is.
    pub(crate) fn partial(mut self) -> OutputFile {
        if !self.is_special {
            self.path.as_mut_os_string().push(".partial");
        }
        self
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        let written = self.write_with(|mut file| file.write_all(bytes));
        written.map_err(|error| Failure::writing(self.path.display(), &error))
    }

    /// The file is replaced only if `fill` succeeds.
    pub(crate) fn write_with<T, E: From<io::Error>>(
        &self,
        fill: impl FnOnce(&File) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.is_special {
            return fill(&File::create(&self.path)?);
        }
        let draft = self.draft()?;
        if let Ok(old) = fs::metadata(&self.path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        let filled = fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        draft.persist(&self.path).map_err(io::Error::from)?;
        Ok(filled)
    }

    /// A new file in the same folder, with the permissions that any new file gets.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        Builder::new().make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))
    }
}
