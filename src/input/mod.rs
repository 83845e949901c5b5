//! What is read: a [`file`] on disk or in memory, its [`kind`], its [`contents`] and their [`lines`].

pub mod contents;
mod file;
mod kind;
pub mod lines;

pub use file::{FileReader, Input};
pub use kind::FileKind;
