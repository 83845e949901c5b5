//! Replacing several files so that either all of them change or none does.
//!
//! No file system renames many files in one step. So each old file is kept in a hidden folder
//! beside it until the last rename has worked, and is put back if one fails.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::hidden::HiddenFolder;
use super::paths::{check_replaceable, folder_of};
use crate::error::{Error, Result};

/// The contents of the files that a job made in memory, by their names.
pub type MemoryFiles = BTreeMap<PathBuf, Vec<u8>>;

/// A path that was changed, and where its old file is, if it had one.
struct Change {
    path: PathBuf,
    backup: Option<PathBuf>,
}

/// The changes made so far. See [`Transaction::run`].
pub struct Transaction {
    keeps_backups: bool,
    changes: Vec<Change>,
    backup_folders: Vec<HiddenFolder>,
    pub in_memory: MemoryFiles,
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
            in_memory: MemoryFiles::new(),
        };

        work(&mut transaction).map_err(|error| transaction.roll_back(error))
    }

    /// Renames `new` to `path`.
    pub fn replace(&mut self, path: &Path, new: &Path) -> io::Result<()> {
        if fs::symlink_metadata(path).is_err() {
            return self.add(path, new);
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

    /// Like [`Self::replace`], but may leave the old file at `new`, which must then stay until the
    /// end. That is several times faster for small files. Unlike a rename, it does not make ext4
    /// write the new file to disk at once.
    pub fn swap_in(&mut self, path: &Path, new: &Path) -> io::Result<()> {
        if fs::symlink_metadata(path).is_err() {
            return self.add(path, new);
        }

        check_replaceable(path)?;
        pass_on_permissions(path, new)?;
        if exchange(path, new).is_err() {
            return self.replace(path, new);
        }
        self.changes.push(Change {
            path: path.into(),
            backup: Some(new.into()),
        });
        Ok(())
    }

    /// Takes over a folder in which [`Self::swap_in`] may have left old files.
    pub fn keep_until_the_end(&mut self, folder: HiddenFolder) {
        self.backup_folders.push(folder);
    }

    /// Renames `new` to a `path` that is not in use.
    fn add(&mut self, path: &Path, new: &Path) -> io::Result<()> {
        fs::rename(new, path)?;
        self.changes.push(Change {
            path: path.into(),
            backup: None,
        });
        Ok(())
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

        let backups = HiddenFolder::new_in(&folder)?;
        backups.mark_for_old_files()?;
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
            backups.keep();
        }
        Error::new(error.kind(), format!("{}; {stranded}", error.message()))
    }
}

/// Gives a `new` file the permissions of the `old` one that it replaces.
fn pass_on_permissions(old: &Path, new: &Path) -> io::Result<()> {
    let Ok(old) = fs::metadata(old) else {
        return Ok(());
    };

    // A file system that has one mode for all its files may refuse to set any.
    if !old.is_file() || old.permissions() == fs::metadata(new)?.permissions() {
        return Ok(());
    }
    fs::set_permissions(new, old.permissions())
}

/// Gives each of two files the other's name, in one step. Not every file system can.
#[cfg(target_os = "linux")]
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};

    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(not(target_os = "linux"))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
