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
#[cfg(feature = "mp4")]
mod h264;
mod level;
mod lz77;
#[cfg(feature = "mp4")]
mod mp4;
mod npy;
mod packet;
mod png;
mod recipe_box;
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

/// What marks a recipe: the start of a GIF comment, the keyword of a PNG text chunk, or a WebM tag's name.
pub const RECIPE_KEYWORD: &str = "lifegif";

/// The WebP chunk that holds a recipe.
pub const RECIPE_CHUNK: &[u8; 4] = b"LIFE";

/// What marks the `uuid` box of an MP4 file that holds a recipe.
pub const RECIPE_UUID: [u8; 16] = 0x7c1e_52b6_9a04_4d3f_8b65_e0d9_41a7_c328_u128.to_be_bytes();
