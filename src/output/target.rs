//! What an output's name means.

use std::fmt;
use std::path::{Path, PathBuf};

use super::paths::{identity_of, real_path};
use super::sequence::Sequence;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::input::Input;

/// The name that stands for standard output.
pub const STDOUT: &str = "-";

/// Where an output goes.
#[derive(Clone, Debug)]
pub enum Place {
    File(PathBuf),
    Sequence(Sequence),
    Stdout,
}

/// Where the files of a job end up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OutputStorage {
    #[default]
    Disk,
    /// Names only choose formats and tell the files apart. Nothing on disk is looked at.
    Memory,
}

/// A picture or a video to write: where, and in which format.
#[derive(Clone, Debug)]
pub struct Target {
    pub place: Place,
    pub format: Format,
    pub storage: OutputStorage,
}

impl Target {
    /// Takes the format from the name or, where that tells none, from `fallback`.
    pub fn new(path: &Path, fallback: Option<Format>) -> Result<Self> {
        Self::stored_in(OutputStorage::Disk, path, fallback)
    }

    /// The same, on disk or in memory.
    pub fn stored_in(
        storage: OutputStorage,
        path: &Path,
        fallback: Option<Format>,
    ) -> Result<Self> {
        let sequence = match storage {
            OutputStorage::Disk => Sequence::named_by(path),
            OutputStorage::Memory => Sequence::spelled_by(path),
        };
        if let Some(sequence) = sequence {
            return Ok(Self {
                place: Place::Sequence(sequence),
                format: Format::PngSequence,
                storage,
            });
        }

        match format_of_extension(path).or(fallback) {
            Some(Format::PngSequence) => {
                let with_slash = path.join("");
                Self::stored_in(storage, &with_slash, None)
            }
            Some(format) => Ok(Self {
                place: Place::File(path.into()),
                format,
                storage,
            }),
            None => Err(Error::option(format!(
                "{}: unknown extension; use {}, or end a folder's name with / ",
                path.display(),
                Format::list_extensions(".")
            ))),
        }
    }

    /// Standard output, which in memory is the file `-`.
    pub fn stdout(storage: OutputStorage, format: Format) -> Result<Self> {
        if format == Format::PngSequence {
            return Err(Error::option("a PNG sequence cannot go to standard output"));
        }
        Ok(Self {
            place: Place::Stdout,
            format,
            storage,
        })
    }

    /// The target for a golden's name, whose format must be lossless.
    pub fn golden(golden: &Input) -> Result<Self> {
        let storage = match golden.path() {
            Some(_) => OutputStorage::Disk,
            None => OutputStorage::Memory,
        };
        let target = Self::stored_in(storage, golden.name(), None)?;
        if target.format.is_video() {
            return Err(Error::unsupported(format!(
                "{target}: a video is lossy and cannot be a golden; use {}",
                Format::list_lossless()
            )));
        }
        Ok(target)
    }

    /// The path as it was given. None for standard output.
    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::File(path) => Some(path),
            Place::Sequence(sequence) => Some(&sequence.given),
            Place::Stdout => None,
        }
    }

    /// Whether writing here would replace the existing file with this real path.
    pub fn covers(&self, real: &Path) -> bool {
        match &self.place {
            Place::File(path) => real_path(path) == real,
            Place::Sequence(sequence) => sequence
                .existing()
                .iter()
                .any(|(_, path)| real_path(path) == real),
            Place::Stdout => false,
        }
    }

    /// A name that is the same for any two targets that would write the same files.
    pub fn identity(&self) -> Option<PathBuf> {
        match &self.place {
            Place::File(path) => Some(identity_of(path)),
            Place::Sequence(sequence) => {
                let first_frame = sequence.folder.join(sequence.name(0, 1));
                Some(identity_of(&first_frame))
            }
            Place::Stdout => None,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            Some(path) => path.display().fmt(formatter),
            None => formatter.write_str("standard output"),
        }
    }
}

fn format_of_extension(path: &Path) -> Option<Format> {
    let extension = path.extension()?.to_str()?;
    extension.parse().ok()
}
