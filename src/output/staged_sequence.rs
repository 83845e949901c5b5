//! Writing a PNG sequence so that a failure leaves the frames of an earlier run as they were.
//!
//! The frames wait in a hidden folder until all are written. Making and renaming files costs as
//! much as compressing them, so there are two short cuts: a new folder is that hidden one, renamed, and
//! a frame whose file is right already gets no new one.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::expected::ExpectedFile;
use super::folders::NewFolders;
use super::held_frames::HeldFrames;
use super::hidden::HiddenFolder;
use super::paths::{check_replaceable, folder_of};
use super::sequence::Sequence;
use super::transaction::Transaction;
use crate::error::{Error, Result};

/// A sequence on its way. Dropped before it is put in place, it leaves no trace on disk.
pub struct StagedSequence {
    sequence: Sequence,
    /// The frames that are as long as the files they would replace, and so probably the same.
    /// Fields drop in order, and this may have a file open in the hidden folder.
    held: HeldFrames,
    /// The hidden folder. It is beside the sequence's folder if that is new, and otherwise inside it.
    waiting: HiddenFolder,
    is_folder_new: bool,
    /// Whether the folder had any frames at the start.
    has_old_frames: bool,
    frames: u64,
    frames_written: u64,
    bytes: u64,
}

impl StagedSequence {
    pub fn new(sequence: &Sequence, frames: u64, folders: &mut NewFolders) -> io::Result<Self> {
        let is_folder_new = is_unused(&sequence.folder);
        let parent = if is_folder_new {
            folder_of(&sequence.folder)
        } else {
            &sequence.folder
        };
        folders.prepare(parent)?;

        let waiting = HiddenFolder::new_in(parent)?;
        Ok(Self {
            sequence: sequence.clone(),
            held: HeldFrames::new(waiting.path()),
            waiting,
            is_folder_new,
            has_old_frames: !sequence.existing().is_empty(),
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
        let frame = self.frames_written;
        let name = self.sequence.name(frame, self.frames);

        if self.has_old_frames && is_file_of_length(&self.sequence.folder.join(&name), png.len()) {
            self.held.push(frame, png)?;
        } else {
            fs::write(self.waiting.path().join(name), png)?;
        }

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

    /// The numbered files that a golden loses, because they are frames of an earlier run.
    pub fn outdated(&self) -> Vec<PathBuf> {
        self.sequence.left_over_by(self.frames)
    }

    /// All the numbered files that this run does not replace.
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

    /// Puts all the frames in place with one rename, which cannot be undone. Returns false, and
    /// changes nothing, if their folder exists by now.
    pub fn put_in_place_at_once(&mut self) -> bool {
        let folder = &self.sequence.folder;

        // A path such as `new/../old` names nothing until `new` is made, and then has old frames.
        if !self.is_folder_new || self.has_old_frames || !is_unused(folder) {
            return false;
        }

        // If another run has just made the folder and put anything into it, this fails.
        let is_renamed = fs::rename(self.waiting.path(), folder).is_ok();
        if is_renamed {
            self.waiting.keep();
        }
        is_renamed
    }

    /// Moves the frames into place one by one, but for those that are there already. The folder
    /// must exist, and be locked. A golden loses its outdated frames.
    pub fn put_in_place(mut self, is_golden: bool, transaction: &mut Transaction) -> Result<()> {
        let mut outcome = self.move_frames(is_golden, transaction);
        if is_golden && outcome.is_ok() {
            outcome = self.remove_outdated(transaction);
        }

        // It holds old frames now, which a failure must be able to put back.
        transaction.keep_until_the_end(self.waiting);
        outcome
    }

    fn move_frames(&mut self, is_golden: bool, transaction: &mut Transaction) -> Result<()> {
        let unreadable = |cause| Error::io("write", self.sequence.given.display(), &cause);
        self.waiting.mark_for_old_files().map_err(unreadable)?;
        let mut held = self.held.read().map_err(unreadable)?;

        for frame in 0..self.frames {
            let name = self.sequence.name(frame, self.frames);
            let new = self.waiting.path().join(&name);
            let path = self.sequence.folder.join(&name);
            let failed = |cause| Error::io("write", path.display(), &cause);

            // Only now, under the lock, can no other run change a file after it is compared.
            match held.take(frame).map_err(failed)? {
                Some(png) if ExpectedFile::holds(&path, png) => continue,
                Some(png) => fs::write(&new, png).map_err(failed)?,
                None if is_golden && ExpectedFile::is_copy_of(&path, &new) => continue,
                None => {}
            }
            transaction.swap_in(&path, &new).map_err(failed)?;
        }
        Ok(())
    }

    fn remove_outdated(&self, transaction: &mut Transaction) -> Result<()> {
        for path in self.outdated() {
            transaction
                .remove(&path)
                .map_err(|cause| Error::io("remove", path.display(), &cause))?;
        }
        Ok(())
    }
}

/// Whether nothing has this folder's name, not even a link that leads nowhere.
fn is_unused(folder: &Path) -> bool {
    let Some(name) = folder.file_name() else {
        return false;
    };
    // With a slash at the end, a link would be followed.
    let without_slash = folder.with_file_name(name);
    fs::symlink_metadata(without_slash).is_err_and(|cause| cause.kind() == io::ErrorKind::NotFound)
}

/// A link does not count, since what it leads to may be about to change.
fn is_file_of_length(path: &Path, length: usize) -> bool {
    fs::symlink_metadata(path).is_ok_and(|file| file.is_file() && file.len() == length as u64)
}
