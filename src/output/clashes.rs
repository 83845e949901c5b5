//! Refusing a job whose outputs would replace its own inputs, or each other.

use std::fmt::Display;
use std::iter;
use std::path::{Path, PathBuf};

use super::paths::{folder_of, identity_of, real_path};
use super::sequence::Sequence;
use super::target::{Place, STDOUT, Target};
use crate::error::{Error, Result};

/// Fails if a target or a record would replace `input`, a font or a file of starting cells.
pub fn check_input_is_kept(input: &Path, targets: &[Target], records: &[&Path]) -> Result<()> {
    let real = real_path(input);
    let is_target = targets.iter().any(|target| target.covers(&real));
    let is_record = records.iter().any(|record| real_path(record) == real);
    if is_target || is_record {
        return Err(Error::option(format!(
            "{} holds the starting cells or the font, and is never written to; choose another name",
            input.display()
        )));
    }
    Ok(())
}

/// Whether a file at `path` would replace `input`, or be taken for one of its frames. Neither need
/// exist yet.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub fn would_change(path: &Path, input: &Path) -> bool {
    let input_identity = identity_of(input);
    if identity_of(path) == input_identity {
        return true;
    }
    if Sequence::named_by(input).is_some_and(|frames| frames.number_of(path).is_some()) {
        return true;
    }

    // A folder may hold another program's frames, so any numbered name in it counts.
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_numbered = stem.ends_with(|last: char| last.is_ascii_digit());
    is_numbered && identity_of(folder_of(path)) == input_identity
}

/// Fails if two outputs in memory have one name.
pub fn check_names_differ(targets: &[Target], records: &[&Path]) -> Result<()> {
    let mut names = records.to_vec();
    for target in targets {
        let name = target.path().unwrap_or(Path::new(STDOUT));
        names.push(name);
    }

    names.sort();
    match names.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(named_twice(pair[0].display())),
        None => Ok(()),
    }
}

fn named_twice(name: impl Display) -> Error {
    Error::option(format!("{name} is named twice as an output"))
}

/// Fails if two outputs go to the same place.
pub fn check_distinct(targets: &[Target], records: &[&Path]) -> Result<()> {
    // None stands for standard output.
    let mut taken: Vec<Option<PathBuf>> = Vec::new();
    let mut take = |identity: Option<PathBuf>, name: String| {
        if taken.contains(&identity) {
            return Err(named_twice(name));
        }
        taken.push(identity);
        Ok(())
    };

    for target in targets {
        take(target.identity(), target.to_string())?;
    }
    for &record in records {
        let identity = if record == Path::new(STDOUT) {
            None
        } else {
            Some(identity_of(record))
        };
        take(identity, record.display().to_string())?;
    }
    Ok(())
}

/// A picture, a record or a sequence that must have its files to itself.
pub struct Claim {
    /// The name as it was given.
    name: String,
    /// The [`identity_of`] the folder that its files are in.
    folder: PathBuf,
    files: Files,
    is_golden: bool,
}

enum Files {
    One { name: String },
    Numbered(Sequence),
}

impl Claim {
    pub fn of_target(target: &Target, is_golden: bool) -> Self {
        let Place::Sequence(sequence) = &target.place else {
            return Self::of_file(target.path().unwrap_or(Path::new(STDOUT)));
        };
        Self {
            name: target.to_string(),
            folder: identity_of(&sequence.folder),
            files: Files::Numbered(sequence.clone()),
            is_golden,
        }
    }

    pub fn of_file(path: &Path) -> Self {
        let identity = identity_of(path);
        let name = identity.file_name().unwrap_or_default().to_string_lossy();
        Self {
            name: path.display().to_string(),
            folder: folder_of(&identity).into(),
            files: Files::One { name: name.into() },
            is_golden: false,
        }
    }
}

/// Fails if a sequence would write or remove a file of another claim, as in `run/ run/frame_0001.png`
/// or in `a%d.png a1%d.png`.
///
/// `frames_of` gives the length of the sequence at an index. That may take a plan, so it is asked
/// only where the names could meet.
pub fn check_no_frame_is_shared(
    claims: &[Claim],
    frames_of: &mut dyn FnMut(usize) -> Result<u64>,
) -> Result<()> {
    for (index, claim) in claims.iter().enumerate() {
        let Files::Numbered(sequence) = &claim.files else {
            continue;
        };

        let mut neighbours = Vec::new();
        for (other_index, other) in claims.iter().enumerate() {
            let may_meet = match &other.files {
                Files::One { name } => sequence.may_have(name),
                Files::Numbered(other) => sequence.may_meet(other),
            };
            if may_meet && other_index != index && other.folder == claim.folder {
                neighbours.push(other_index);
            }
        }
        if neighbours.is_empty() {
            continue;
        }

        // A golden removes the files that are numbered on from its last frame, and so would also
        // remove one that was written right after those.
        let frames = frames_of(index)?;
        let mut numbers = 0..frames;
        if claim.is_golden {
            numbers.end += sequence.numbered_on(frames).len() as u64 + 1;
        }

        for other_index in neighbours {
            let other = &claims[other_index];
            let names: Box<dyn Iterator<Item = String>> = match &other.files {
                Files::One { name } => Box::new(iter::once(name.clone())),
                Files::Numbered(theirs) => {
                    let length = frames_of(other_index)?;
                    Box::new((0..length).map(move |frame| theirs.name(frame, length)))
                }
            };

            if let Some(name) = sequence.first_among(names, numbers.clone(), frames) {
                return Err(Error::option(format!(
                    "{} writes {name}, which is also a frame of {}; choose another name",
                    other.name, claim.name
                )));
            }
        }
    }
    Ok(())
}
