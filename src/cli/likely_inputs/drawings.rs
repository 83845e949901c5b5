//! SVG files from other programs, which were probably meant as the start.

use std::path::Path;

use clap::ArgMatches;
use lifegif::cli_support::start_of;
use lifegif::{Format, Picture};

use crate::console::shown;
use crate::failure::Failure;
use crate::paths::named_format;
use crate::records;

/// Fails if the first of several outputs is an SVG that lifegif did not write, or that has been
/// edited since, as in `logo.svg logo.gif`.
pub fn check(outputs: &[&Path], matches: &ArgMatches) -> Result<(), Failure> {
    let Some((first, later)) = outputs.split_first() else {
        return Ok(());
    };
    if later.is_empty() && !records::are_wanted(matches) {
        return Ok(());
    }

    let is_existing_svg = named_format(first) == Some(Format::Svg) && start_of(first).is_some();
    if !is_existing_svg || Picture::open(first).is_ok() {
        return Ok(());
    }

    let name = shown(first.display());
    Err(Failure::new(format!(
        "{name} is not an SVG as lifegif writes it, and as an output it would be replaced; \
         to start from it, convert it to PNG for --image, and to replace it, remove it first"
    )))
}
