//! Reading an animation as what is on screen and for how long, however its frames are cut.

use crate::decode::{FrameReader, Image, TimedImage};
use crate::error::Result;

const NANOSECONDS_PER_MILLISECOND: u128 = 1_000_000;

/// An image, and the frames in a row that show it.
pub struct Span {
    pub image: Image,
    pub first_frame: u64,
    /// Of each frame, in milliseconds.
    pub delays: Vec<u64>,
}

impl Span {
    /// In milliseconds.
    pub fn duration(&self) -> u64 {
        self.delays.iter().sum()
    }

    /// The frame that is on screen this many milliseconds after the span begins.
    pub fn frame_at(&self, time: u64) -> u64 {
        let mut frame = self.first_frame;
        let mut end = 0;
        for delay in &self.delays {
            end += delay;
            if end > time {
                break;
            }
            frame += 1;
        }
        frame
    }
}

/// One animation, read a span at a time.
pub struct Timeline<'a> {
    source: &'a mut dyn FrameReader,
    /// The first frame of the next span.
    upcoming: Option<TimedImage>,
    /// Whether equal frames in a row make one span.
    merges: bool,
    /// The milliseconds to which times are rounded. Without it, frames take no time.
    tick: Option<u64>,
    frames: u64,
    nanoseconds: u128,
}

impl<'a> Timeline<'a> {
    pub fn new(source: &'a mut dyn FrameReader, merges: bool, tick: Option<u64>) -> Result<Self> {
        let upcoming = source.next_frame()?;
        Ok(Self {
            source,
            upcoming,
            merges,
            tick,
            frames: 0,
            nanoseconds: 0,
        })
    }

    /// The number of frames in the spans so far.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The length of the spans so far, in milliseconds.
    pub fn elapsed(&self) -> u64 {
        let Some(tick) = self.tick else {
            return 0;
        };
        let rounded =
            (self.nanoseconds + NANOSECONDS_PER_MILLISECOND / 2) / NANOSECONDS_PER_MILLISECOND;
        (rounded as u64 + tick / 2) / tick * tick
    }

    pub fn next_span(&mut self) -> Result<Option<Span>> {
        let Some(first) = self.upcoming.take() else {
            return Ok(None);
        };
        let mut span = Span {
            image: first.image,
            first_frame: self.frames,
            delays: Vec::new(),
        };
        span.delays.push(self.count_frame(first.nanoseconds));

        while let Some(next) = self.source.next_frame()? {
            if !self.merges || next.image != span.image {
                self.upcoming = Some(next);
                break;
            }
            span.delays.push(self.count_frame(next.nanoseconds));
        }
        Ok(Some(span))
    }

    /// Decodes and counts the frames that are left.
    pub fn read_to_end(&mut self) -> Result<()> {
        while let Some(frame) = self.upcoming.take() {
            self.count_frame(frame.nanoseconds);
            self.upcoming = self.source.next_frame()?;
        }
        Ok(())
    }

    /// Returns the frame's delay. It is the running total that is rounded, so errors do not add up.
    fn count_frame(&mut self, nanoseconds: u64) -> u64 {
        let start = self.elapsed();
        self.frames += 1;
        self.nanoseconds += u128::from(nanoseconds);
        self.elapsed() - start
    }
}
