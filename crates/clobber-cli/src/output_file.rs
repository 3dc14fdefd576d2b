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

/// A file that is being written. If it is dropped, the old one stays.
pub(crate) enum Draft {
    Aside(NamedTempFile),
    Direct(File),
}

impl Draft {
    pub(crate) fn file(&self) -> &File {
        match self {
            Draft::Aside(draft) => draft.as_file(),
            Draft::Direct(file) => file,
        }
    }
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
        let draft = self.begin()?;
        let filled = fill(draft.file())?;
        self.finish(draft, true)?;
        Ok(filled)
    }

    pub(crate) fn begin(&self) -> io::Result<Draft> {
        if self.is_special {
            return File::create(&self.path).map(Draft::Direct);
        }
        let draft = self.draft()?;
        if let Ok(old) = fs::metadata(&self.path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(Draft::Aside(draft))
    }

    /// Puts the draft in place, and says where. Unfinished work leaves this file as it is.
    pub(crate) fn finish(&self, draft: Draft, is_whole: bool) -> io::Result<PathBuf> {
        let mut path = self.path.clone();
        if let Draft::Aside(draft) = draft {
            path.as_mut_os_string().push(if is_whole { "" } else { ".partial" });
            draft.as_file().sync_all()?;
            draft.persist(&path).map_err(io::Error::from)?;
        }
        Ok(path)
    }

    /// A new file in the same folder, with the permissions that any new file gets.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        Builder::new().make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))
    }
}
