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
use lifegif::cli_support::{PLOT_SIGNATURE, start_of};

use crate::paths::Positionals;

/// The flags that say where the starting cells come from.
const START_FLAGS: [&str; 7] = ["pattern", "board", "text", "image", "from", "seed", "p"];

/// Whether the command line says where the starting cells come from.
fn names_a_start(positionals: &Positionals<'_>, matches: &ArgMatches) -> bool {
    positionals.pattern.is_some() || START_FLAGS.iter().any(|flag| matches.contains_id(flag))
}

/// Whether `--plot` wrote the file.
fn is_plot(path: &Path) -> bool {
    start_of(path).is_some_and(|start| String::from_utf8_lossy(&start).contains(PLOT_SIGNATURE))
}
