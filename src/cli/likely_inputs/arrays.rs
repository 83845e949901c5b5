//! Frames in a `.npy` that were probably meant to be read.
//!
//! Nothing in such a file says whether lifegif wrote it, so only the command line can tell.

use clap::ArgMatches;
use lifegif::cli_support::{Opt, is_own_array, start_of};
use lifegif::{Animation, DifferenceKind, ErrorKind, Format, OptionGroup};

use super::names_a_start;
use crate::console::shown;
use crate::failure::Failure;
use crate::options;
use crate::paths::{Positionals, named_format};
use crate::records;

/// Fails if a soup that nobody asked for would replace other cells, as in `mine.npy --stats s.csv`.
pub fn check(
    positionals: &Positionals<'_>,
    animation: &Animation,
    matches: &ArgMatches,
) -> Result<(), Failure> {
    let Some(&first) = positionals.outputs.first() else {
        return Ok(());
    };

    // The library refuses any other array, whatever the start.
    let holds_frames = start_of(first).is_some_and(|start| is_own_array(&start));
    if named_format(first) != Some(Format::Npy) || !holds_frames {
        return Ok(());
    }
    if names_a_start(positionals, matches) {
        return Ok(());
    }

    // In `--size 32 life.npy` the array is all that the flags could be for.
    let describes_a_run = !options::given(matches, &[OptionGroup::Cells, OptionGroup::Time])
        .is_empty()
        || options::is_given(matches, Opt::View);
    if describes_a_run && !records::are_wanted(matches) {
        return Ok(());
    }

    let has_other_cells = match animation.compare(first) {
        Ok(comparison) => comparison.differences().iter().any(|difference| {
            matches!(
                difference.kind(),
                DifferenceKind::Cells | DifferenceKind::Size
            )
        }),
        Err(error) if error.kind() == ErrorKind::InvalidInput => true,
        Err(error) => return Err(error.into()),
    };
    if !has_other_cells {
        return Ok(());
    }

    let name = shown(first.display());
    Err(Failure::new(format!(
        "{name} holds other cells, and as an output it would be replaced by random ones; to read \
         it, use --replay {name} or `lifegif verify`, and to replace it, give --seed or remove it first"
    )))
}
