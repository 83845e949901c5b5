//! Refusing to replace a file that was probably meant as an input.
//!
//! On a command line, one missing flag or value turns an input into an output: `logo.png logo.gif`
//! lacks `--image`, and `--stats gun.rle gun.gif` lacks the name for the statistics. What the file
//! holds tells the two apart, since running a command again finds that command's own output there.
//! The library has no such guard: its callers name each file's role.

pub mod arrays;
pub mod drawings;
mod existing;
pub mod pictures;
pub mod text;
