//! Replacing a file atomically: write a temporary file beside it, sync that, and rename it.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

/// The new contents of a file. Until they are committed the old file stays, through any crash.
#[derive(Debug)]
pub struct AtomicFile(NamedTempFile);

/// The folder of a file, and how the names of its temporary files start.
fn folder_and_prefix(path: &Path) -> (&Path, String) {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // A name has at most 255 bytes, and a character at most four.
    (folder.unwrap_or(Path::new(".")), format!("{name:.56}.draft-"))
}

/// How the names of this process's temporary files start.
fn own(prefix: String) -> String {
    format!("{prefix}{}-", std::process::id())
}

impl AtomicFile {
    /// Starts the new contents of `path`, with the old file's permissions if there is one.
    pub fn new(path: &Path) -> io::Result<AtomicFile> {
        let (folder, prefix) = folder_and_prefix(path);
        let prefix = own(prefix);
        let file = Builder::new().prefix(&prefix).make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(path) {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(AtomicFile(file))
    }

    /// The temporary file, to write to.
    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    /// Puts the contents at `path`, which is in the same folder.
    pub fn commit(self, path: &Path) -> io::Result<()> {
        self.file().sync_all()?;
        self.0.persist(path)?;
        // Not every system can sync a folder. There, a power cut may bring back the old file.
        let _ = File::open(folder_and_prefix(path).0).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Removes the temporary files that killed processes have left for `path`. The caller holds its
/// lock.
pub fn remove_stale_temporaries(path: &Path) {
    let (folder, prefix) = folder_and_prefix(path);
    remove_starting_with(folder, &prefix);
}

/// Removes the temporary files that this process has for `path`.
pub fn remove_own_temporaries(path: &Path) {
    let (folder, prefix) = folder_and_prefix(path);
    remove_starting_with(folder, &own(prefix));
}

fn remove_starting_with(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(prefix) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
