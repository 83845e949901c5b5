//! The hidden files and folders in which outputs wait, and clearing away those of a killed run.
//!
//! A run locks each one that it makes, and the system lets go of the lock however the run ends. So
//! one that can be locked is nobody's. That is for Unix only: Windows cannot lock a folder, and
//! its lock on a file would keep even the same run from reading it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempDir};

/// The start of each name. Releases that took no locks used `.lifegif-` alone, and since nothing
/// tells whether their files are in use, this must not match them.
const PREFIX: &str = ".lifegif-tmp-";
const RANDOM_CHARACTERS: usize = 6;

/// A file of this name marks a hidden folder that may hold the only copy of a user's files.
const OLD_FILES_MARK: &str = "holds-old-files";

fn builder() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(PREFIX).rand_bytes(RANDOM_CHARACTERS);
    builder
}

/// Makes a hidden file, which is locked for as long as it is open.
pub fn hidden_file(folder: &Path) -> io::Result<NamedTempFile> {
    builder().make_in(folder, |path| {
        // Opened by hand, so that it gets the permissions of any new file and not those of a secret.
        let file = File::create_new(path)?;
        if !claim(&file, path) {
            // This asks for another name.
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        Ok(file)
    })
}

/// A hidden folder, which is removed with all that it holds when it is dropped.
pub struct HiddenFolder {
    folder: TempDir,
    _lock: Option<File>,
}

impl HiddenFolder {
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        loop {
            let folder = builder().tempdir_in(parent)?;
            let lock = File::open(folder.path()).ok();

            let is_ours = match &lock {
                Some(lock) => claim(lock, folder.path()),
                None => folder.path().exists(),
            };
            if is_ours {
                return Ok(Self {
                    folder,
                    _lock: lock,
                });
            }
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Keeps later runs from removing it. This must come before any old file is moved into it.
    pub fn mark_for_old_files(&self) -> io::Result<()> {
        fs::write(self.path().join(OLD_FILES_MARK), "")
    }

    /// Leaves it on disk when it is dropped.
    pub fn keep(&mut self) {
        self.folder.disable_cleanup(true);
    }
}

/// Locks what was just made. False if another run came first, and took it for a leftover.
fn claim(file: &File, path: &Path) -> bool {
    if !cfg!(unix) {
        return true;
    }
    match file.try_lock() {
        Ok(()) => path.exists(),
        Err(TryLockError::WouldBlock) => false,
        // Where the file system gives no lock, no other run gets one either.
        Err(TryLockError::Error(_)) => true,
    }
}

/// Removes what killed runs left in a folder. Returns the hidden folders that stay, because they
/// may hold old files.
pub fn clear_leftovers(folder: &Path) -> Vec<PathBuf> {
    let mut kept = Vec::new();
    if !cfg!(unix) {
        return kept;
    }
    let Ok(entries) = fs::read_dir(folder) else {
        return kept;
    };

    for entry in entries.flatten() {
        let Some(_lock) = lock_if_leftover(&entry) else {
            continue;
        };

        // A leftover that cannot be removed is no reason to fail.
        let path = entry.path();
        if !path.is_dir() {
            let _ = fs::remove_file(path);
        } else if matches!(path.join(OLD_FILES_MARK).try_exists(), Ok(false)) {
            let _ = fs::remove_dir_all(path);
        } else {
            kept.push(path);
        }
    }
    kept
}

/// None unless this is one of our hidden files or folders, and no run is using it.
fn lock_if_leftover(entry: &fs::DirEntry) -> Option<File> {
    let name = entry.file_name();
    let random_part = name.to_str()?.strip_prefix(PREFIX)?;
    if random_part.len() != RANDOM_CHARACTERS {
        return None;
    }

    // A link leads to something that is not ours, and opening a FIFO would block.
    let kind = entry.file_type().ok()?;
    if !kind.is_file() && !kind.is_dir() {
        return None;
    }

    let file = File::open(entry.path()).ok()?;
    file.try_lock().ok()?;
    Some(file)
}
