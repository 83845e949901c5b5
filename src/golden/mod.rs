//! Decoding animations from any producer, and comparing them as timelines.

mod compare;
mod decode;
mod panels;

pub use compare::{Clash, Finding, Outcome, compare};
pub use decode::{looks_like_picture, open_file, open_sequence};
pub use panels::side_by_side;

use crate::error::Result;
use crate::raster::Rgba;

/// What is known of an animation before its frames.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub width: usize,
    pub height: usize,
    /// The finest time that the format can state, in milliseconds. A still or a sequence has none.
    pub tick: Option<u64>,
    /// 0 is for ever.
    pub plays: u32,
    pub note: Option<String>,
}

/// One frame as a viewer shows it. Every fully transparent pixel is all zeros.
pub struct Shown {
    pub pixels: Vec<Rgba>,
    pub nanoseconds: u64,
}

/// An animation, a frame at a time.
pub trait Film {
    fn header(&self) -> &Header;
    fn next_frame(&mut self) -> Result<Option<Shown>>;
}
