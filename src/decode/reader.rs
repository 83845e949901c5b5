//! What callers get from a decoder, whatever the format.

use super::image::Image;
use super::svg::SvgReader;
use crate::error::Result;

/// What is known of an animation before its frames.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub width: usize,
    pub height: usize,
    /// The finest time that the format can state, in milliseconds. A still or a sequence has none.
    pub tick: Option<u64>,
    /// 0 is for ever.
    pub plays: u32,
    /// The recipe, as it is stored.
    pub recipe: Option<String>,
}

impl Header {
    /// The tick for frames in memory that are compared with this animation. They have times, to
    /// the millisecond, only if there are times here to compare them with.
    pub fn tick_to_compare_with(&self) -> Option<u64> {
        self.tick.and(Some(1))
    }
}

/// One frame as a viewer shows it.
pub struct TimedImage {
    pub image: Image,
    pub nanoseconds: u64,
}

/// An animation, a frame at a time.
pub trait FrameReader {
    fn header(&self) -> &Header;

    /// None after the last frame.
    fn next_frame(&mut self) -> Result<Option<TimedImage>>;

    /// Passes over a frame without decoding its pixels, and returns its length in nanoseconds.
    ///
    /// Later frames are drawn over earlier ones, so after one skip the rest must be skipped too.
    fn skip_frame(&mut self) -> Result<Option<u64>> {
        let frame = self.next_frame()?;
        Ok(frame.map(|frame| frame.nanoseconds))
    }

    /// Itself, if it is an SVG, of which a comparison has more to ask.
    fn as_svg(&mut self) -> Option<&mut SvgReader> {
        None
    }
}
