//! Reading GIF, PNG, WebP and PNG sequences from any producer, as a browser shows them.
//!
//! Each format's decoder hands out the frames as they are stored, as [`patch`]es. The [`canvas`]
//! draws those over each other into whole [`Image`]s, which callers get from a [`FrameReader`].

mod canvas;
mod files;
mod gif;
mod gif_blocks;
mod image;
mod memory;
mod numbered;
mod open;
mod patch;
mod png;
mod png_recipe;
mod row;
mod webp;

pub use files::{PictureFiles, find_header, frame_zero};
pub use memory::MemoryCap;
pub use open::looks_like_picture;
pub use row::{COLOR_SLOTS, ImageRow, color_slot};

pub use self::image::{Image, ImageBuilder};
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

    fn next_frame(&mut self) -> Result<Option<TimedImage>>;

    /// Passes over a frame without decoding its pixels, and returns its length in nanoseconds.
    ///
    /// Later frames are drawn over earlier ones, so after one skip the rest must be skipped too.
    fn skip_frame(&mut self) -> Result<Option<u64>> {
        let frame = self.next_frame()?;
        Ok(frame.map(|frame| frame.nanoseconds))
    }
}
