//! From frames to bytes. Nothing here knows of Life.
//!
//! Each format has two halves. A [`Compressor`] turns a frame and the one before it into a
//! [`Packet`], on any thread and in any order. A [`Container`] takes the packets in order and
//! writes the file; callers reach it through an [`Encoder`].
//!
//! `table.rs` describes each format: its names, its limits and those two halves.

mod checks;
mod description;
mod encoder;
mod ffmpeg;
mod format;
mod gif;
mod level;
mod lz77;
#[cfg(feature = "mp4")]
mod mp4;
mod npy;
mod packet;
mod png;
#[cfg(test)]
mod round_trips;
mod settings;
pub mod svg;
mod table;
mod timing;
mod webp;
mod y4m;
mod yuv;

pub use encoder::Encoder;
pub use format::{Format, VideoEncoder};
use packet::Container;
pub use packet::{Compressor, Packet, Sink};
pub use settings::{DEFAULT_QUALITY, EncodeSettings};
pub use timing::{Ratio, Timing};

/// What marks a recipe: the start of a GIF comment, or the keyword of a PNG text chunk.
pub const RECIPE_KEYWORD: &str = "lifegif";

/// The WebP chunk that holds a recipe.
pub const RECIPE_CHUNK: &[u8; 4] = b"LIFE";
