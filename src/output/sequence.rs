//! The names of a PNG sequence's files.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::paths::{fold_case, folder_of, identity_of, real_path};

/// The numbers of a folder's frames have at least this many digits.
const FOLDER_DIGITS: usize = 4;

/// The widest number that a name such as `life_%04d.png` may ask for.
const MAX_DIGITS: usize = 20;

/// Numbered PNG files.
#[derive(Clone, Debug)]
pub struct Sequence {
    /// The path as the user wrote it.
    pub given: PathBuf,
    pub folder: PathBuf,
    prefix: String,
    suffix: String,
    /// None for a folder, whose numbers are as wide as the last one needs.
    digits: Option<usize>,
}

impl Sequence {
    /// The sequence meant by a folder, or by a name such as `life_%04d.png`.
    pub fn named_by(path: &Path) -> Option<Self> {
        if path.is_dir() {
            return Some(Self::in_folder(path));
        }
        Self::spelled_by(path)
    }

    fn in_folder(folder: &Path) -> Self {
        Self {
            given: folder.into(),
            folder: folder.into(),
            prefix: "frame_".into(),
            suffix: ".png".into(),
            digits: None,
        }
    }

    /// The same without a look at the disk, so a folder's name must end with a slash.
    pub fn spelled_by(path: &Path) -> Option<Self> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Some(Self::in_folder(path));
        }

        let name = path.file_name()?.to_str()?;
        if !name.to_ascii_lowercase().ends_with(".png") {
            return None;
        }
        for (percent, _) in name.match_indices('%') {
            let (width, suffix) = name[percent + 1..].split_once(['d', 'D'])?;
            let digits = match width.parse() {
                Ok(digits) if digits <= MAX_DIGITS => digits,
                _ if width.is_empty() => 0,
                _ => continue,
            };
            return Some(Self {
                given: path.into(),
                folder: folder_of(path).into(),
                prefix: name[..percent].into(),
                suffix: suffix.into(),
                digits: Some(digits),
            });
        }
        None
    }

    /// The name of a frame, out of `frames` in all.
    pub fn name(&self, frame: u64, frames: u64) -> String {
        let digits = match self.digits {
            Some(digits) => digits,
            None => (frames - 1).to_string().len().max(FOLDER_DIGITS),
        };
        format!("{}{frame:0digits$}{}", self.prefix, self.suffix)
    }

    /// The same with its folder, as far as that was given.
    pub fn given_path(&self, frame: u64, frames: u64) -> PathBuf {
        match self.digits {
            Some(_) => self.given.with_file_name(self.name(frame, frames)),
            None => self.given.join(self.name(frame, frames)),
        }
    }

    /// The frame's number, if a run of some length would write a file of this name.
    fn number_in(&self, name: &str) -> Option<u64> {
        let digits = name
            .strip_prefix(&self.prefix)?
            .strip_suffix(&self.suffix)?;
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }

        let number = digits.parse().ok()?;
        let is_padded_alike = match self.digits {
            Some(_) => self.name(number, 1) == name,
            None => digits.len() >= FOLDER_DIGITS,
        };
        if is_padded_alike { Some(number) } else { None }
    }

    /// The number of the frame that has this path, whether or not it exists yet.
    pub fn number_of(&self, path: &Path) -> Option<u64> {
        let real = real_path(path);
        if identity_of(folder_of(&real)) != identity_of(&self.folder) {
            return None;
        }

        let name = fold_case(real.file_name()?.to_str()?);
        self.folded().number_in(&name)
    }

    /// For comparing names as the system does. `existing` keeps to the exact case, since the files
    /// that it finds may be deleted.
    fn folded(&self) -> Self {
        Self {
            prefix: fold_case(&self.prefix),
            suffix: fold_case(&self.suffix),
            ..self.clone()
        }
    }

    /// Whether a run of some length would write a file of this name.
    pub fn may_have(&self, name: &str) -> bool {
        self.folded().number_in(&fold_case(name)).is_some()
    }

    /// Whether two sequences in one folder could have a name in common, if they were long enough.
    pub fn may_meet(&self, other: &Self) -> bool {
        let ours = fold_case(&self.prefix);
        let theirs = fold_case(&other.prefix);
        let Some(rest) = ours.strip_prefix(&theirs).or(theirs.strip_prefix(&ours)) else {
            return false;
        };

        // The shorter prefix goes on with a number.
        rest.bytes().next().is_none_or(|byte| byte.is_ascii_digit())
    }

    /// The first of some `names` that a run of `frames` gives to a number in `numbers`.
    pub fn first_among(
        &self,
        mut names: impl Iterator<Item = String>,
        numbers: Range<u64>,
        frames: u64,
    ) -> Option<String> {
        let folded = self.folded();
        names.find(|name| {
            let name = fold_case(name);
            let Some(number) = folded.number_in(&name) else {
                return false;
            };
            numbers.contains(&number) && folded.name(number, frames) == name
        })
    }

    /// The files of an earlier run that a run of `frames` does not replace. A file after a break in
    /// the numbers, such as `fig2023.png`, is somebody else's.
    pub fn left_over_by(&self, frames: u64) -> Vec<PathBuf> {
        let mut left_over = BTreeSet::from_iter(self.numbered_on(frames));
        left_over.extend(self.runs_of_other_widths(frames));

        let in_order = self.existing().into_iter().map(|(_, path)| path);
        in_order.filter(|path| left_over.contains(path)).collect()
    }

    /// The files that follow the last of so many `frames`, up to the first break in the numbers.
    pub fn numbered_on(&self, frames: u64) -> Vec<PathBuf> {
        self.unbroken_in(&self.file_set(), frames, frames)
    }

    /// The files of earlier runs in a folder whose numbers have more or fewer digits than this run's.
    fn runs_of_other_widths(&self, frames: u64) -> Vec<PathBuf> {
        let files = self.file_set();
        let mut found = Vec::new();

        for digits in FOLDER_DIGITS..MAX_DIGITS {
            // Only a run of a length between these two has so many digits.
            let longest = 10u64.pow(digits as u32);
            let shortest = if digits == FOLDER_DIGITS {
                1
            } else {
                longest / 10 + 1
            };
            if self.name(0, longest) == self.name(0, frames) {
                continue;
            }

            let run = self.unbroken_in(&files, 0, longest);
            if run.len() as u64 >= shortest {
                found.extend(
                    run.into_iter()
                        .take(longest.try_into().unwrap_or(usize::MAX)),
                );
            }
        }
        found
    }

    /// The files from frame 0 to the first break in the numbers, named as by a run of `frames`.
    pub fn unbroken(&self, frames: u64) -> Vec<PathBuf> {
        self.unbroken_in(&self.file_set(), 0, frames)
    }

    fn unbroken_in(&self, files: &BTreeSet<PathBuf>, first: u64, frames: u64) -> Vec<PathBuf> {
        let paths = (first..).map(|number| self.folder.join(self.name(number, frames)));
        paths.take_while(|path| files.contains(path)).collect()
    }

    fn file_set(&self) -> BTreeSet<PathBuf> {
        self.existing().into_iter().map(|(_, path)| path).collect()
    }

    /// The files that a run of some length would have written, in order, with their numbers.
    pub fn existing(&self) -> Vec<(u64, PathBuf)> {
        let Ok(entries) = fs::read_dir(&self.folder) else {
            return Vec::new();
        };

        let mut files = Vec::new();
        for entry in entries.flatten() {
            let name = entry.file_name();
            if let Some(number) = name.to_str().and_then(|name| self.number_in(name)) {
                files.push((number, entry.path()));
            }
        }
        files.sort();
        files
    }
}
