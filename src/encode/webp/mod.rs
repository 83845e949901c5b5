//! Lossless animated WebP.
//!
//! libwebp compresses each frame as a still, and the animation's chunks are written here: its own
//! animation encoder keeps every frame in memory and runs on one core.

mod compressor;
mod container;
mod libwebp;

pub use compressor::WebpCompressor;
pub use container::WebpContainer;
