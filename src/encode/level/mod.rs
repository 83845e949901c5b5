//! The H.264 level of a finished video.
//!
//! A level tells a decoder how much work and memory a video needs. That depends on the bit rate, which
//! is known only after the last frame. The built-in encoder writes its header then. x264 has chosen
//! before the first frame, so its level is corrected.

mod limits;
mod mp4_file;

#[cfg(feature = "mp4")]
pub use limits::{CodedFrame, Video};
pub use mp4_file::raise_in_file;
