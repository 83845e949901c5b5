//! PNG, APNG and the files of a PNG sequence.
//!
//! The chunks are written here because the `png` crate takes no frames that are compressed already.

mod chunks;
mod compressor;
mod container;

pub use compressor::PngCompressor;
pub use container::{PngContainer, delay_fraction};
