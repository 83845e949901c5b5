//! PNG, APNG and the files of a PNG sequence.
//!
//! A frame becomes [`scanlines`], which [`deflate`] compresses and [`chunks`] frames. The `png` crate
//! is of no help here, since it takes no frames that are compressed already.

mod chunks;
mod compressor;
mod container;
mod deflate;
#[cfg(feature = "libdeflate")]
mod libdeflate;
mod scanlines;

pub use compressor::PngCompressor;
pub use container::{PngContainer, delay_fraction};
