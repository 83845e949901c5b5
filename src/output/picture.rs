//! One picture or video of a job, from its first packet to its final name.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::folders::NewFolders;
use super::sequence::Sequence;
use super::staged::{Delivery, Staged};
use super::staged_sequence::StagedSequence;
use super::target::{OutputStorage, Place, STDOUT, Target};
use super::transaction::Transaction;
use crate::encode::{EncodeSettings, Encoder, Packet};
use crate::error::{Error, Result};
use crate::messages::counted;
use crate::progress::Monitor;
use crate::spelling::Opt;

/// Where the packets go.
enum OutputBody {
    /// The encoder is gone once the file is finished.
    File {
        file: Staged,
        encoder: Option<Encoder>,
    },
    Sequence(StagedSequence),
    SequenceInMemory {
        names: Sequence,
        frames: Vec<Vec<u8>>,
        /// Of all the frames.
        bytes: u64,
    },
}

/// One picture or video of a job.
pub struct Output {
    target: Target,
    encoding: EncodeSettings,
    body: OutputBody,
    budget: Option<u64>,
    frames_added: u64,
    is_golden: bool,
    /// What was given up to meet the budget, in words.
    concession: Option<String>,
}

impl Output {
    /// With a `budget`, nothing reaches a pipe before the end, and adding fails once it is passed.
    pub fn open(
        target: &Target,
        encoding: EncodeSettings,
        budget: Option<u64>,
        folders: &mut NewFolders,
    ) -> Result<Self> {
        // The bytes of compressed video all come at once, and would pile up in front of a slow reader.
        let comes_at_once = encoding.format.is_compressed_video();
        let is_gradual = encoding.streams() && !comes_at_once && budget.is_none();
        let delivery = if is_gradual {
            Delivery::AsWritten
        } else {
            Delivery::AtTheEnd
        };

        let body = open_body(target, &encoding, delivery, folders);
        let body = body.map_err(|cause| Error::io("write", target, &cause))?;
        Ok(Self {
            target: target.clone(),
            encoding,
            body,
            budget,
            frames_added: 0,
            is_golden: false,
            concession: None,
        })
    }

    /// Makes this a golden, which is left alone if it has these bytes already, and loses the
    /// frames of an earlier run.
    pub fn mark_as_golden(&mut self) {
        self.is_golden = true;
    }

    pub fn set_concession(&mut self, concession: String) {
        self.concession = Some(concession);
    }

    pub fn concession(&self) -> Option<&str> {
        self.concession.as_deref()
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    pub fn encoding(&self) -> &EncodeSettings {
        &self.encoding
    }

    /// The size so far, of the file or of all the files of a sequence.
    pub fn bytes(&self) -> u64 {
        match &self.body {
            OutputBody::File { file, encoder } => {
                file.length() + encoder.as_ref().map_or(0, Encoder::held_bytes)
            }
            OutputBody::Sequence(sequence) => sequence.bytes(),
            OutputBody::SequenceInMemory { bytes, .. } => *bytes,
        }
    }

    /// How much of the animation the bytes so far are for.
    pub fn frames_added(&self) -> u64 {
        self.frames_added
    }

    pub fn is_over_budget(&self) -> bool {
        self.budget.is_some_and(|budget| self.bytes() > budget)
    }

    /// Whether this is a pipe whose reader has gone.
    pub fn is_closed(&self) -> bool {
        match &self.body {
            OutputBody::File { file, .. } => file.is_closed(),
            _ => false,
        }
    }

    /// The folder of a sequence, which is to be made, and locked while its frames are put in place.
    pub fn sequence_folder(&self) -> Option<&Path> {
        match &self.body {
            OutputBody::Sequence(sequence) => Some(sequence.folder()),
            _ => None,
        }
    }

    /// Fails if a file that this would replace is read-only.
    pub fn check_replaceable(&self) -> Result<()> {
        match &self.body {
            OutputBody::File { file, .. } => file
                .check_replaceable()
                .map_err(|cause| Error::io("write", &self.target, &cause)),
            OutputBody::Sequence(sequence) => sequence.check_replaceable(),
            OutputBody::SequenceInMemory { .. } => Ok(()),
        }
    }

    /// Adds the next frame.
    pub fn add(&mut self, packet: Packet, same_as_before: bool) -> Result<()> {
        self.frames_added += 1;
        let added = match &mut self.body {
            OutputBody::File {
                file,
                encoder: Some(encoder),
            } => encoder.add(file, packet, same_as_before),
            OutputBody::File { encoder: None, .. } => Ok(()),
            OutputBody::Sequence(sequence) => sequence.add(&packet.bytes),
            OutputBody::SequenceInMemory { frames, bytes, .. } => {
                *bytes += packet.bytes.len() as u64;
                frames.push(packet.bytes);
                Ok(())
            }
        };
        added.map_err(|cause| write_error(&self.target, cause))?;

        if self.is_over_budget() {
            return Err(Error::limit(format!("past {}", Opt::MaxBytes)));
        }
        Ok(())
    }

    /// Waits for a pipe's reader, if that has fallen behind.
    pub fn keep_pace(&mut self, monitor: &mut Monitor<'_>) -> Result<()> {
        match &mut self.body {
            OutputBody::File { file, .. } => file.keep_pace(monitor),
            _ => Ok(()),
        }
    }

    /// Writes the end of the file.
    pub fn finish(&mut self) -> Result<()> {
        let OutputBody::File { file, encoder } = &mut self.body else {
            return Ok(());
        };
        let failed = |cause| write_error(&self.target, cause);

        if let Some(encoder) = encoder.take() {
            encoder.finish(file).map_err(failed)?;
        }
        file.flush().map_err(failed)
    }

    /// Waits until a pipe or a device has taken the whole file.
    pub fn deliver(&mut self, monitor: &mut Monitor<'_>) -> Result<()> {
        match &mut self.body {
            OutputBody::File { file, .. } => file.deliver(monitor),
            _ => Ok(()),
        }
    }

    /// What becomes of the numbered files that a sequence does not replace.
    pub fn surplus_warnings(&self) -> Vec<String> {
        let OutputBody::Sequence(sequence) = &self.body else {
            return Vec::new();
        };
        let mut surplus = sequence.surplus();
        if !self.is_golden {
            return remaining_frames_warning(&surplus).into_iter().collect();
        }

        let mut warnings = Vec::new();
        let outdated = sequence.outdated();
        if let Some(names) = first_to_last(&outdated) {
            let frames = counted(outdated.len() as u64, "frame");
            warnings.push(format!("removed {frames} of an earlier run: {names}"));
        }

        let outdated: BTreeSet<PathBuf> = outdated.into_iter().collect();
        surplus.retain(|path| !outdated.contains(path));
        if let Some(names) = first_to_last(&surplus) {
            let files = counted(surplus.len() as u64, "file");
            warnings.push(format!(
                "kept {files} not numbered on from the last frame: {names}"
            ));
        }
        warnings
    }

    /// Puts a sequence in place with one rename, if its folder is new. Returns whether it did.
    pub fn put_in_place_at_once(&mut self) -> bool {
        match &mut self.body {
            OutputBody::Sequence(sequence) => sequence.put_in_place_at_once(),
            _ => false,
        }
    }

    /// Gives the files their own names. Returns false for a golden that was right already, and for
    /// a pipe that was closed early.
    pub fn put_in_place(self, transaction: &mut Transaction) -> Result<bool> {
        match self.body {
            OutputBody::File { file, .. } => {
                if file.is_closed() || (self.is_golden && file.changes_nothing()) {
                    return Ok(false);
                }
                file.put_in_place(transaction)
                    .map_err(|cause| Error::io("write", &self.target, &cause))?;
            }
            OutputBody::Sequence(sequence) => sequence.put_in_place(self.is_golden, transaction)?,
            OutputBody::SequenceInMemory { names, frames, .. } => {
                let count = frames.len() as u64;
                for (number, bytes) in (0..).zip(frames) {
                    transaction
                        .in_memory
                        .insert(names.given_path(number, count), bytes);
                }
            }
        }
        Ok(true)
    }
}

fn remaining_frames_warning(surplus: &[PathBuf]) -> Option<String> {
    let first = surplus.first()?.display();
    let frames = counted(surplus.len() as u64, "frame");
    if surplus.len() == 1 {
        return Some(format!(
            "{frames} of an earlier, longer run remains: {first}"
        ));
    }
    Some(format!(
        "{frames} of an earlier, longer run remain, from {first} on"
    ))
}

/// Such as `a2.png to a9.png`. None if there are no files.
fn first_to_last(files: &[PathBuf]) -> Option<String> {
    match files {
        [] => None,
        [only] => Some(only.display().to_string()),
        [first, .., last] => Some(format!("{} to {}", first.display(), last.display())),
    }
}

/// An encoder's failure, which is one of I/O unless the format's own limit was passed.
fn write_error(target: &Target, cause: io::Error) -> Error {
    match cause.downcast::<Error>() {
        Ok(error) => error.at(target),
        Err(cause) => Error::io("write", target, &cause),
    }
}

fn open_body(
    target: &Target,
    encoding: &EncodeSettings,
    delivery: Delivery,
    folders: &mut NewFolders,
) -> io::Result<OutputBody> {
    let is_in_memory = target.storage == OutputStorage::Memory;
    let mut file = match &target.place {
        Place::File(name) if is_in_memory => Staged::memory(name),
        Place::Stdout if is_in_memory => Staged::memory(Path::new(STDOUT)),
        Place::Sequence(names) if is_in_memory => {
            return Ok(OutputBody::SequenceInMemory {
                names: names.clone(),
                frames: Vec::new(),
                bytes: 0,
            });
        }
        Place::File(path) => Staged::file(path, delivery, folders)?,
        Place::Stdout => Staged::stdout(delivery)?,
        Place::Sequence(sequence) => {
            let sequence = StagedSequence::new(sequence, encoding.timing.frames(), folders)?;
            return Ok(OutputBody::Sequence(sequence));
        }
    };

    let encoder = encoding.encoder(&mut file)?;
    Ok(OutputBody::File {
        file,
        encoder: Some(encoder),
    })
}
