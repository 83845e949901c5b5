//! Making the folders that outputs need, and taking them away again if the job fails.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::hidden::clear_leftovers;

/// The folders made for a job. Those still empty when it ends, as after a failure, are removed.
#[derive(Default)]
pub struct NewFolders {
    /// Each comes after its parent.
    made: Vec<PathBuf>,
    /// The folders that have been cleared of what killed runs left.
    cleared: BTreeSet<PathBuf>,
    /// The leftovers that had to stay.
    kept_leftovers: Vec<PathBuf>,
}

impl NewFolders {
    /// Makes a folder and any missing folders above it, or clears it of what killed runs left.
    pub fn prepare(&mut self, folder: &Path) -> io::Result<()> {
        if self.cleared.insert(folder.into()) {
            self.kept_leftovers.extend(clear_leftovers(folder));
        }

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

    /// A warning for each leftover that had to stay.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for leftover in &self.kept_leftovers {
            warnings.push(format!(
                "a run was stopped while it replaced files, and {} may hold the old ones; \
                 remove it if you do not need them",
                leftover.display()
            ));
        }
        warnings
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
