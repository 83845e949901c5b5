//! What an output's name means.

use std::fmt;
use std::path::{Path, PathBuf};

use super::paths::{identity_of, real_path};
use super::sequence::Sequence;
use crate::encode::Format;
use crate::error::{Error, Result};

/// The name that stands for standard output.
pub const STDOUT: &str = "-";

/// Where an output goes.
#[derive(Clone, Debug)]
pub enum Place {
    File(PathBuf),
    Sequence(Sequence),
    Stdout,
}

/// A picture or a video to write: where, and in which format.
#[derive(Clone, Debug)]
pub struct Target {
    pub place: Place,
    pub format: Format,
}

impl Target {
    /// Takes the format from the name or, where that tells none, from `fallback`.
    pub fn new(path: &Path, fallback: Option<Format>) -> Result<Self> {
        if let Some(sequence) = Sequence::named_by(path) {
            return Ok(Self {
                place: Place::Sequence(sequence),
                format: Format::PngSequence,
            });
        }

        match format_of_extension(path).or(fallback) {
            Some(Format::PngSequence) => {
                let with_slash = path.join("");
                Self::new(&with_slash, None)
            }
            Some(format) => Ok(Self {
                place: Place::File(path.into()),
                format,
            }),
            None => Err(Error::option(format!(
                "{}: unknown extension; use {}, or end a folder's name with / ",
                path.display(),
                Format::list_extensions(".")
            ))),
        }
    }

    /// The target for a golden's name, whose format must be lossless.
    pub fn golden(path: &Path) -> Result<Self> {
        let target = Self::new(path, None)?;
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
