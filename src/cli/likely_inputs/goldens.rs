//! Pictures that `check --update` was given as goldens, but that were probably meant for `--image`.
//!
//! A golden is there to be replaced, and may have lost its recipe to an optimiser. So it takes more
//! to refuse one than to refuse an output.

use std::path::Path;

use clap::ArgMatches;
use lifegif::cli_support::{Opt, start_of};
use lifegif::{Animation, Picture};

use super::pictures::{self, is_jpeg};
use super::{drawings, names_a_start};
use crate::failure::Failure;
use crate::options;
use crate::paths::Positionals;

/// Holds the first golden to the rules for outputs, unless it may well be one of lifegif's.
pub fn check(
    positionals: &Positionals<'_>,
    animation: &Animation,
    matches: &ArgMatches,
) -> Result<(), Failure> {
    let Some(&first) = positionals.outputs.first() else {
        return Ok(());
    };
    let Some(start) = start_of(first) else {
        return Ok(());
    };

    let text = String::from_utf8_lossy(&start);
    if text.contains("<svg") && !text.contains("data-lifegif") {
        return drawings::check(&positionals.outputs, matches);
    }

    let could_lack_image = !names_a_start(positionals, matches)
        && !options::is_on(matches, Opt::NoRecipe)
        && is_still(first)
        && animation.render()?.nth(1).is_some();
    if could_lack_image || is_jpeg(first) {
        return pictures::check(positionals, animation, matches);
    }
    Ok(())
}

fn is_still(path: &Path) -> bool {
    Picture::open(path).is_ok_and(|picture| picture.plays().is_none())
}
