//! Frames in a `.npy` that were probably meant to be read.
//!
//! Nothing in such a file says whether lifegif wrote it, so only the command line can tell.

use std::path::Path;

use clap::ArgMatches;
use lifegif::cli_support::{is_own_array, start_of};
use lifegif::{Animation, DifferenceKind, ErrorKind, Format};

use super::names_a_start;
use crate::console::shown;
use crate::failure::Failure;
use crate::paths::{Positionals, named_format};

/// Fails if a soup that nobody asked for would replace other cells, as in `mine.npy --fps 10`.
pub fn check(
    positionals: &Positionals<'_>,
    animation: &Animation,
    matches: &ArgMatches,
) -> Result<(), Failure> {
    if names_a_start(positionals, matches) {
        return Ok(());
    }

    for &output in &positionals.outputs {
        // The library refuses any other array, whatever the start.
        let holds_frames = start_of(output).is_some_and(|start| is_own_array(&start));
        let is_array = named_format(output) == Some(Format::Npy);

        if is_array && holds_frames && has_other_cells(output, animation)? {
            let name = shown(output.display());
            return Err(Failure::new(format!(
                "{name} holds other cells, and as an output it would be replaced by random ones; to \
                 draw it, write `{name} out.gif`, and to replace it, give --seed or remove it first"
            )));
        }
    }
    Ok(())
}

/// More or fewer frames of the same run are not other cells.
fn has_other_cells(array: &Path, animation: &Animation) -> Result<bool, Failure> {
    match animation.compare(array) {
        Ok(comparison) => {
            let mut kinds = comparison.differences().iter().map(|found| found.kind());
            Ok(kinds.any(|kind| matches!(kind, DifferenceKind::Cells | DifferenceKind::Size)))
        }
        Err(error) if error.kind() == ErrorKind::InvalidInput => Ok(true),
        Err(error) => Err(error.into()),
    }
}
