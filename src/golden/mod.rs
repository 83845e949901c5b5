//! Decoding animations from any producer, and comparing them as timelines.

mod colors;
mod compare;
mod decode;
mod image;
mod memory;
mod mismatch;
mod numbered;
mod panels;
mod row;
mod timeline;

pub use compare::{Finding, Outcome, compare};
pub use decode::{looks_like_picture, open_file, open_sequence};
pub use image::{Image, ImageBuilder};
pub use memory::MemoryCap;
pub use mismatch::Mismatch;
pub use numbered::{NumberedFile, in_order, series_in_folder};
pub use panels::side_by_side;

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
    pub note: Option<String>,
}

/// One frame as a viewer shows it.
pub struct Shown {
    pub image: Image,
    pub nanoseconds: u64,
}

/// An animation, a frame at a time.
pub trait Film {
    fn header(&self) -> &Header;

    fn next_frame(&mut self) -> Result<Option<Shown>>;

    /// Passes over a frame without decoding its pixels, and returns its length in nanoseconds.
    ///
    /// Later frames are drawn over earlier ones, so after one skip the rest must be skipped too.
    fn skip_frame(&mut self) -> Result<Option<u64>> {
        let frame = self.next_frame()?;
        Ok(frame.map(|frame| frame.nanoseconds))
    }
}

/// The same property of the two animations that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair<T> {
    pub expected: T,
    pub actual: T,
}

impl<T> Pair<T> {
    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Pair<U> {
        Pair {
            expected: convert(self.expected),
            actual: convert(self.actual),
        }
    }
}
