//! Refusing a job whose outputs would replace its own inputs, or each other.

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

/// Fails if two outputs go to the same place.
pub fn check_distinct(targets: &[Target], records: &[&Path]) -> Result<()> {
    // None stands for standard output.
    let mut taken: Vec<Option<PathBuf>> = Vec::new();
    let mut take = |identity: Option<PathBuf>, name: String| {
        if taken.contains(&identity) {
            return Err(Error::option(format!("{name} is named twice as an output")));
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

/// Fails if one target is among the `frames` files of another, as in `run/ run/frame_0001.png`.
pub fn check_no_file_is_a_frame(targets: &[Target], frames: u64) -> Result<()> {
    for sequence_target in targets {
        let Place::Sequence(sequence) = &sequence_target.place else {
            continue;
        };
        for target in targets {
            let Place::File(path) = &target.place else {
                continue;
            };
            if sequence
                .number_of(path)
                .is_some_and(|number| number < frames)
            {
                return Err(Error::option(format!(
                    "{target} is also a frame of {sequence_target}; choose another name"
                )));
            }
        }
    }
    Ok(())
}
