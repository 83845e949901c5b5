//! Making the folders that outputs need, and taking them away again if the job fails.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// The folders made for a job. Those still empty when it ends, as after a failure, are removed.
#[derive(Default)]
pub struct NewFolders {
    /// Each comes after its parent.
    made: Vec<PathBuf>,
}

impl NewFolders {
    /// Makes a folder and any missing folders above it.
    pub fn create(&mut self, folder: &Path) -> io::Result<()> {
        let mut missing = Vec::new();
        for ancestor in folder.ancestors() {
            if ancestor.as_os_str().is_empty() || ancestor.exists() {
                break;
            }
            missing.push(ancestor.to_path_buf());
        }
        self.made.extend(missing.into_iter().rev());

        match fs::create_dir_all(folder) {
            // A file is in the way, and "already exists" would not say what is wrong with that.
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
                Err(io::ErrorKind::NotADirectory.into())
            }
            created => created,
        }
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in self.made.iter().rev() {
            // This fails, as it should, for a folder that holds anything.
            let _ = fs::remove_dir(folder);
        }
    }
}
