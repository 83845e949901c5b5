//! Writing a PNG sequence so that a failure leaves the frames of an earlier run as they were.

use std::fs;
use std::io;
use std::path::PathBuf;

use tempfile::TempDir;

use super::staged::{NewFolders, TEMPORARY, same_bytes};
use super::target::Sequence;

pub struct StagedSequence {
    sequence: Sequence,
    /// A hidden folder among the final files, where the frames wait until all are written.
    waiting: TempDir,
    frames: u64,
    written: u64,
    pub bytes: u64,
}

impl StagedSequence {
    pub fn new(sequence: &Sequence, frames: u64, folders: &mut NewFolders) -> io::Result<Self> {
        folders.create(&sequence.folder)?;
        if let Some((_, folder)) =
            sequence.existing().iter().find(|(number, path)| *number < frames && path.is_dir())
        {
            return Err(io::Error::other(format!("{} is a folder", folder.display())));
        }
        let waiting = tempfile::Builder::new().prefix(TEMPORARY).tempdir_in(&sequence.folder)?;
        Ok(Self { sequence: sequence.clone(), waiting, frames, written: 0, bytes: 0 })
    }

    pub fn add(&mut self, file: &[u8]) -> io::Result<()> {
        fs::write(self.waiting.path().join(self.sequence.name(self.written, self.frames)), file)?;
        (self.written, self.bytes) = (self.written + 1, self.bytes + file.len() as u64);
        Ok(())
    }

    /// Files of an earlier, longer run that this one does not replace.
    pub fn surplus(&self) -> Vec<PathBuf> {
        let is_ours = |(number, path): &(u64, PathBuf)| {
            *number < self.frames && path.ends_with(self.sequence.name(*number, self.frames))
        };
        self.sequence.existing().into_iter().filter(|file| !is_ours(file)).map(|(_, path)| path).collect()
    }

    /// Moves the frames into place. With `only_changes`, one with the same bytes is left untouched.
    pub fn commit(self, only_changes: bool) -> io::Result<()> {
        for name in (0..self.frames).map(|frame| self.sequence.name(frame, self.frames)) {
            let (new, old) = (self.waiting.path().join(&name), self.sequence.folder.join(&name));
            if !(only_changes && same_bytes(&new, &old)) {
                fs::rename(new, old)?;
            }
        }
        Ok(())
    }
}
