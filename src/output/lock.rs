//! Taking turns with other runs that put frames into the same folder.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;

use super::paths::real_path;
use crate::error::Result;
use crate::progress::{Monitor, WAIT_BETWEEN_REPORTS};

/// The file that is locked. It is there only while frames are being moved into the folder.
const LOCK_NAME: &str = ".lifegif-lock";

/// The sole right to move frames into a folder, until it is dropped.
pub struct FolderLock {
    file: File,
    path: PathBuf,
}

/// Locks each of these folders, waiting for other runs where need be.
pub fn lock_folders(folders: &[&Path], monitor: &mut Monitor<'_>) -> Result<Vec<FolderLock>> {
    // Once each, and in the same order in every run, so that no two runs wait for each other.
    let folders: BTreeSet<PathBuf> = folders.iter().map(|folder| real_path(folder)).collect();

    let mut locks = Vec::new();
    for folder in folders {
        if let Some(lock) = lock_folder(&folder, monitor)? {
            locks.push(lock);
        }
    }
    Ok(locks)
}

/// None where the file system gives no lock. That is no reason not to write the frames.
fn lock_folder(folder: &Path, monitor: &mut Monitor<'_>) -> Result<Option<FolderLock>> {
    let path = folder.join(LOCK_NAME);
    loop {
        let Ok(file) = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
        else {
            return Ok(None);
        };
        match file.try_lock() {
            Ok(()) if !is_marked_removed(&file) => return Ok(Some(FolderLock { file, path })),
            Ok(()) | Err(TryLockError::WouldBlock) => {}
            Err(TryLockError::Error(_)) => {
                let _ = fs::remove_file(&path);
                return Ok(None);
            }
        }

        monitor.report()?;
        thread::sleep(WAIT_BETWEEN_REPORTS);
    }
}

fn is_marked_removed(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.len() > 0)
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // Another run may have opened this file already, and a lock on a removed file keeps nobody
        // out. Giving the file a length tells that run to open the path again.
        if fs::remove_file(&self.path).is_ok() {
            let _ = self.file.set_len(1);
        }
    }
}
