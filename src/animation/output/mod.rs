//! Outputs: from packets to files that appear whole or not at all.

mod sequence;
mod staged;
mod target;

use std::fs;
use std::io::{self, Write};

pub use staged::{NewFolders, Staged};
pub use target::{Place, Sequence, Target, real_path};

use self::sequence::StagedSequence;
use crate::encode::{Encoder, Packet, Spec};
use crate::error::{Error, Result};
use crate::words::counted;

enum Body {
    File(Staged, Option<Encoder>),
    Sequence(StagedSequence),
}

/// One output of a job. Nothing is replaced until [`Output::commit`].
pub struct Output {
    target: Target,
    spec: Spec,
    body: Body,
    budget: Option<u64>,
    frames_added: u64,
}

impl Output {
    /// With a `budget`, nothing reaches a pipe before the end, and adding fails once it is passed.
    pub fn open(target: &Target, spec: Spec, budget: Option<u64>, folders: &mut NewFolders) -> Result<Self> {
        let streams = spec.streams() && budget.is_none();
        let start = |mut file: Staged| spec.encoder(&mut file).map(|encoder| Body::File(file, Some(encoder)));
        let body = match &target.place {
            Place::File(path) => Staged::file(path, streams, folders).and_then(start),
            Place::Stdout => Staged::stream(Box::new(io::stdout()), streams).and_then(start),
            Place::Sequence(sequence) => {
                StagedSequence::new(sequence, spec.timing.frames(), folders).map(Body::Sequence)
            }
        };
        Ok(Self {
            body: body.map_err(|cause| Error::io("write", target, &cause))?,
            target: target.clone(),
            spec,
            budget,
            frames_added: 0,
        })
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    pub fn bytes(&self) -> u64 {
        match &self.body {
            Body::File(file, _) => file.length(),
            Body::Sequence(sequence) => sequence.bytes,
        }
    }

    /// How much of the animation the bytes so far are for.
    pub fn frames_added(&self) -> u64 {
        self.frames_added
    }

    pub fn is_over_budget(&self) -> bool {
        self.budget.is_some_and(|budget| self.bytes() > budget)
    }

    pub fn add(&mut self, packet: Packet, same_as_before: bool) -> Result<()> {
        self.frames_added += 1;
        let added = match &mut self.body {
            Body::File(file, encoder) => {
                encoder.as_mut().map_or(Ok(()), |encoder| encoder.add(file, packet, same_as_before))
            }
            Body::Sequence(sequence) => sequence.add(&packet.bytes),
        };
        added.map_err(|cause| Error::io("write", &self.target, &cause))?;
        if self.is_over_budget() { Err(Error::limit("past --max-bytes")) } else { Ok(()) }
    }

    /// Writes all that is left, so that only putting it in place can still fail.
    pub fn finish(&mut self) -> Result<()> {
        let Body::File(file, encoder) = &mut self.body else { return Ok(()) };
        let finished =
            encoder.take().map_or(Ok(()), |encoder| encoder.finish(file)).and_then(|()| file.flush());
        finished.map_err(|cause| Error::io("write", &self.target, &cause))
    }

    /// Puts the output in place, and tells whether that changed anything.
    ///
    /// A golden is left alone if it has these bytes already, and loses its surplus frames.
    pub fn commit(self, is_golden: bool, warnings: &mut Vec<String>) -> Result<bool> {
        let committed = match self.body {
            Body::File(file, _) if is_golden && file.changes_nothing() => return Ok(false),
            Body::File(file, _) => file.commit(),
            Body::Sequence(sequence) => {
                let surplus = sequence.surplus();
                if let Some(first) = surplus.first().filter(|_| !is_golden) {
                    let (frames, first) = (counted(surplus.len() as u64, "frame"), first.display());
                    warnings.push(format!("{frames} of an earlier, longer run remain, from {first} on"));
                }
                sequence
                    .commit(is_golden)
                    .and_then(|()| surplus.iter().filter(|_| is_golden).try_for_each(fs::remove_file))
            }
        };
        committed.map(|()| true).map_err(|cause| Error::io("write", &self.target, &cause))
    }
}
