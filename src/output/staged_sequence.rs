//! Writing a PNG sequence so that a failure leaves the frames of an earlier run as they were.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::folders::NewFolders;
use super::paths::{TEMPORARY_PREFIX, check_replaceable, same_bytes};
use super::sequence::Sequence;
use super::transaction::Transaction;
use crate::error::{Error, Result};

/// A sequence on its way. Dropped before it is put in place, it leaves no trace on disk.
pub struct StagedSequence {
    sequence: Sequence,
    /// A hidden folder among the final files, where the frames wait until all are written.
    waiting: TempDir,
    frames: u64,
    frames_written: u64,
    bytes: u64,
}

impl StagedSequence {
    pub fn new(sequence: &Sequence, frames: u64, folders: &mut NewFolders) -> io::Result<Self> {
        folders.create(&sequence.folder)?;
        let waiting = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .tempdir_in(&sequence.folder)?;
        Ok(Self {
            sequence: sequence.clone(),
            waiting,
            frames,
            frames_written: 0,
            bytes: 0,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.sequence.folder
    }

    /// The size of all the frames so far.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Adds the next frame, which is a whole PNG file.
    pub fn add(&mut self, png: &[u8]) -> io::Result<()> {
        let name = self.sequence.name(self.frames_written, self.frames);
        fs::write(self.waiting.path().join(name), png)?;

        self.frames_written += 1;
        self.bytes += png.len() as u64;
        Ok(())
    }

    /// Fails if a frame would replace a folder or a read-only file.
    pub fn check_replaceable(&self) -> Result<()> {
        for (number, path) in self.sequence.existing() {
            if self.replaces(number, &path) {
                check_replaceable(&path)
                    .map_err(|cause| Error::io("write", path.display(), &cause))?;
            }
        }
        Ok(())
    }

    /// Files of an earlier, longer run that this one does not replace.
    pub fn surplus(&self) -> Vec<PathBuf> {
        let mut surplus = Vec::new();
        for (number, path) in self.sequence.existing() {
            if !self.replaces(number, &path) {
                surplus.push(path);
            }
        }
        surplus
    }

    fn replaces(&self, number: u64, path: &Path) -> bool {
        number < self.frames && path.ends_with(self.sequence.name(number, self.frames))
    }

    /// Moves the frames into place. A golden keeps the files that have the same bytes already, and
    /// loses its surplus frames.
    pub fn put_in_place(self, is_golden: bool, transaction: &mut Transaction) -> Result<()> {
        for frame in 0..self.frames {
            let name = self.sequence.name(frame, self.frames);
            let new = self.waiting.path().join(&name);
            let path = self.sequence.folder.join(&name);
            if is_golden && same_bytes(&new, &path) {
                continue;
            }
            transaction
                .replace(&path, &new)
                .map_err(|cause| Error::io("write", path.display(), &cause))?;
        }

        if is_golden {
            for path in self.surplus() {
                transaction
                    .remove(&path)
                    .map_err(|cause| Error::io("remove", path.display(), &cause))?;
            }
        }
        Ok(())
    }
}
