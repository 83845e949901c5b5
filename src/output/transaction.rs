//! Replacing several files so that either all of them change or none does.
//!
//! No file system renames many files in one step. So each old file is kept in a hidden folder
//! beside it until the last rename has worked, and is put back if one fails.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::paths::{TEMPORARY_PREFIX, check_replaceable, folder_of};
use crate::error::{Error, Result};

/// A path that was changed, and where its old file is, if it had one.
struct Change {
    path: PathBuf,
    backup: Option<PathBuf>,
}

/// The changes made so far. See [`Transaction::run`].
pub struct Transaction {
    keeps_backups: bool,
    changes: Vec<Change>,
    backup_folders: Vec<TempDir>,
}

impl Transaction {
    /// Runs `work`, and undoes its changes if it fails.
    pub fn run<T>(is_one_file: bool, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        // A single rename either happens or does not.
        let keeps_backups = !is_one_file;
        let mut transaction = Self {
            keeps_backups,
            changes: Vec::new(),
            backup_folders: Vec::new(),
        };

        work(&mut transaction).map_err(|error| transaction.roll_back(error))
    }

    /// Renames `new` to `path`.
    pub fn replace(&mut self, path: &Path, new: &Path) -> io::Result<()> {
        if fs::symlink_metadata(path).is_err() {
            fs::rename(new, path)?;
            self.changes.push(Change {
                path: path.into(),
                backup: None,
            });
            return Ok(());
        }

        check_replaceable(path)?;
        if !self.keeps_backups {
            return fs::rename(new, path);
        }

        // With a hard link the path is never missing. Not every file system has them.
        let backup = self.backup_path(path)?;
        if fs::hard_link(path, &backup).is_ok() {
            fs::rename(new, path)?;
            self.changes.push(Change {
                path: path.into(),
                backup: Some(backup),
            });
            return Ok(());
        }
        self.remove(path)?;
        fs::rename(new, path)
    }

    /// Removes the file at `path`.
    pub fn remove(&mut self, path: &Path) -> io::Result<()> {
        check_replaceable(path)?;

        let backup = self.backup_path(path)?;
        fs::rename(path, &backup)?;
        self.changes.push(Change {
            path: path.into(),
            backup: Some(backup),
        });
        Ok(())
    }

    /// An unused name on the same file system as `path`.
    fn backup_path(&mut self, path: &Path) -> io::Result<PathBuf> {
        let name = self.changes.len().to_string();
        let folder = std::path::absolute(folder_of(path))?;
        for backups in &self.backup_folders {
            if backups.path().parent() == Some(&folder) {
                return Ok(backups.path().join(name));
            }
        }

        let backups = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .tempdir_in(folder)?;
        let backup = backups.path().join(name);
        self.backup_folders.push(backups);
        Ok(backup)
    }

    /// Undoes every change. Returns the `error` that led to this, with a word on any file not put back.
    fn roll_back(&mut self, error: Error) -> Error {
        let mut stranded = None;
        for change in self.changes.iter().rev() {
            let Some(backup) = &change.backup else {
                let _ = fs::remove_file(&change.path);
                continue;
            };
            if fs::rename(backup, &change.path).is_err() {
                stranded = Some(format!(
                    "the old {} is now {}",
                    change.path.display(),
                    backup.display()
                ));
            }
        }

        let Some(stranded) = stranded else {
            return error;
        };
        for backups in &mut self.backup_folders {
            backups.disable_cleanup(true);
        }
        Error::new(error.kind(), format!("{error}; {stranded}"))
    }
}
