//! Refusing to replace a file that was probably meant as an input.
//!
//! On a command line, one missing flag or value turns an input into an output: `logo.png logo.gif`
//! lacks `--image`, and `--stats gun.rle gun.gif` lacks the name for the statistics. What the file
//! holds tells the two apart, since running a command again finds that command's own output there.
//! The library's callers name each file's role, so it refuses only to write over a `.npy` board.

pub mod arrays;
pub mod drawings;
pub mod goldens;
pub mod pictures;
pub mod text;

use std::path::Path;

use clap::ArgMatches;
use lifegif::cli_support::{Opt, PLOT_SIGNATURE, start_of};

use crate::options;
use crate::paths::Positionals;

/// The options that say where the starting cells come from.
const START_OPTIONS: [Opt; 8] = [
    Opt::Replay,
    Opt::Pattern,
    Opt::Board,
    Opt::Text,
    Opt::Image,
    Opt::Place,
    Opt::Seed,
    Opt::P,
];

/// Whether the command line says where the starting cells come from.
fn names_a_start(positionals: &Positionals<'_>, matches: &ArgMatches) -> bool {
    let has_option = START_OPTIONS
        .iter()
        .any(|opt| options::is_given(matches, opt));
    has_option || positionals.pattern.is_some() || matches.contains_id("from")
}

/// Whether `--plot` wrote the file.
fn is_plot(path: &Path) -> bool {
    start_of(path).is_some_and(|start| String::from_utf8_lossy(&start).contains(PLOT_SIGNATURE))
}
