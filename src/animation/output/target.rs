//! What an output's name means.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use crate::encode::Format;
use crate::error::{Error, Result};

/// Where an output goes.
#[derive(Clone, Debug)]
pub enum Place {
    File(PathBuf),
    Sequence(Sequence),
    Stdout,
}

#[derive(Clone, Debug)]
pub struct Target {
    pub place: Place,
    pub format: Format,
}

impl Target {
    /// Goes by the name, or else takes `otherwise`.
    pub fn new(path: &Path, otherwise: Option<Format>) -> Result<Self> {
        if let Some(sequence) = Sequence::named_by(path) {
            return Ok(Self { place: Place::Sequence(sequence), format: Format::PngSequence });
        }
        let named = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
        match named.or(otherwise) {
            Some(Format::PngSequence) => Self::new(&path.join(""), None),
            Some(format) => Ok(Self { place: Place::File(path.into()), format }),
            None => Err(Error::option(format!(
                "{}: unknown extension; use .gif, .png, .apng, .webp, .mp4, .webm or .y4m, or end a folder's name with / ",
                path.display()
            ))),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::File(path) => Some(path),
            Place::Sequence(sequence) => Some(&sequence.given),
            Place::Stdout => None,
        }
    }

    /// Whether writing here would replace the file with this real path.
    pub fn covers(&self, real: &Path) -> bool {
        match &self.place {
            Place::Sequence(sequence) => sequence.existing().iter().any(|(_, path)| real_path(path) == real),
            _ => self.identity().is_some_and(|own| own == real),
        }
    }

    /// A name that is the same for any two targets that would write the same files.
    pub fn identity(&self) -> Option<PathBuf> {
        match &self.place {
            Place::Sequence(sequence) => Some(real_path(&sequence.folder.join(sequence.name(0, 1)))),
            _ => self.path().map(real_path),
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

/// The absolute path with links and dots resolved, as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if part == std::path::Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}

/// The folder that a file is in.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Numbered PNG files.
#[derive(Clone, Debug)]
pub struct Sequence {
    given: PathBuf,
    pub folder: PathBuf,
    prefix: String,
    suffix: String,
    /// None for a folder, whose numbers are as wide as the last one needs and at least four.
    digits: Option<usize>,
}

impl Sequence {
    /// The sequence meant by a folder, or by a name such as `life_%04d.png`.
    pub fn named_by(path: &Path) -> Option<Self> {
        if path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir() {
            let (prefix, suffix) = ("frame_".into(), ".png".into());
            return Some(Self { given: path.into(), folder: path.into(), prefix, suffix, digits: None });
        }
        let name = path.file_name()?.to_str().filter(|name| name.to_ascii_lowercase().ends_with(".png"))?;
        name.match_indices('%').find_map(|(at, _)| {
            let (width, suffix) = name[at + 1..].split_once(['d', 'D'])?;
            let digits =
                if width.is_empty() { 0 } else { width.parse().ok().filter(|digits| *digits <= 20)? };
            let (prefix, folder) = (name[..at].into(), folder_of(path).into());
            Some(Self { given: path.into(), folder, prefix, suffix: suffix.into(), digits: Some(digits) })
        })
    }

    /// The name of a frame, out of `frames` in all.
    pub fn name(&self, frame: u64, frames: u64) -> String {
        let digits = self.digits.unwrap_or_else(|| (frames - 1).to_string().len().max(4));
        format!("{}{frame:0digits$}{}", self.prefix, self.suffix)
    }

    fn files_by_number(&self, number_in: impl Fn(&str) -> Option<u64>) -> Vec<(u64, PathBuf)> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let numbered = |entry: fs::DirEntry| Some((number_in(entry.file_name().to_str()?)?, entry.path()));
        let mut files: Vec<_> = entries.filter_map(numbered).collect();
        files.sort();
        files
    }

    /// The files that a run of some length would have written, with their numbers.
    pub fn existing(&self) -> Vec<(u64, PathBuf)> {
        self.files_by_number(|name| {
            let digits = name.strip_prefix(&self.prefix)?.strip_suffix(&self.suffix)?;
            let number = digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
            (if self.digits.is_some() { self.name(number, 1) == name } else { digits.len() >= 4 })
                .then_some(number)
        })
    }

    /// The frames to read. Another producer's folder may number them under any name.
    pub fn frames_of_any_producer(&self) -> Vec<(u64, PathBuf)> {
        let ours = self.existing();
        if !ours.is_empty() || self.digits.is_some() {
            return ours;
        }
        self.files_by_number(|name| {
            let stem = name.strip_suffix(".png").or(name.strip_suffix(".PNG"))?;
            stem[stem.trim_end_matches(|c: char| c.is_ascii_digit()).len()..].parse().ok()
        })
    }
}
