//! The H.264 level of a finished video.
//!
//! A level tells a decoder how much work and memory a video needs. Encoders choose it before the
//! first frame, when they cannot know the bit rate, so it is corrected here after the last.

mod limits;
mod mp4_file;
mod sps;

pub use mp4_file::raise_in_file;
#[cfg(feature = "mp4")]
pub use {
    limits::{CodedFrame, Video},
    sps::raise_in_sps,
};
