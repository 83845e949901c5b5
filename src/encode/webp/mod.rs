//! Lossless animated WebP.
//!
//! Each frame is a still picture of the part that changed. [`part`] reads it, [`vp8l`]
//! lays out its bitstream around the images of [`codes`], and [`container`] puts the frames together.

mod codes;
mod compressor;
mod container;
mod part;
mod vp8l;

pub use compressor::WebpCompressor;
pub use container::WebpContainer;
