//! From a file to numbered lines of text, for the readers of patterns and boards.

pub mod lines;
pub mod source;
