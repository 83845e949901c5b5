//! The few frames that the search looks at.

use super::frames::{PictureSource, SourceFrames};
use super::picture::Pixmap;
use crate::error::Result;

/// How many different frames the first search gets, and how far it looks for them.
const FIRST_PICTURES: usize = 6;
const FIRST_FRAMES: u64 = 64;

/// A sample keeps to both of these, but always has room for [`MIN_PICTURES`].
const MAX_PICTURES: usize = 32;
const MAX_PIXELS: usize = 1 << 25;
const MIN_PICTURES: usize = 3;

/// Frames that differ from each other. There is at least one.
pub struct FrameSample {
    pictures: Vec<Pixmap>,
}

impl FrameSample {
    pub fn of_first_frames(source: &PictureSource) -> Result<Self> {
        let mut sample = Self {
            pictures: Vec::new(),
        };
        let mut frames = source.frames()?;
        while let Some(frame) = frames.next_frame()? {
            sample.add(frame.picture);
            let wanted = FIRST_PICTURES.min(sample.capacity());
            if sample.pictures.len() == wanted || frame.number == FIRST_FRAMES {
                break;
            }
        }

        if sample.pictures.is_empty() {
            return Err(source.error("it has no frames"));
        }
        Ok(sample)
    }

    pub fn pictures(&self) -> &[Pixmap] {
        &self.pictures
    }

    /// Adds frames from all over the file, and returns whether any was new.
    pub fn add_later_frames(&mut self, source: &PictureSource) -> Result<bool> {
        let before = self.pictures.len();
        self.add_spread(&mut source.frames()?)?;
        Ok(self.pictures.len() > before)
    }

    /// Adds a frame, in place of the oldest if there is no room.
    pub fn add(&mut self, picture: Pixmap) {
        if self.pictures.contains(&picture) {
            return;
        }
        self.pictures.push(picture);
        if self.pictures.len() > self.capacity() {
            self.pictures.remove(0);
        }
    }

    /// Adds some of the remaining frames, ever further apart, and the last, while there is room.
    pub fn add_spread(&mut self, frames: &mut SourceFrames) -> Result<()> {
        let mut last = None;
        let mut count: u64 = 0;
        while let Some(frame) = frames.next_frame()? {
            count += 1;
            let has_room = self.pictures.len() + 1 < self.capacity();
            if count >= 4 && count.is_power_of_two() && has_room {
                self.add(frame.picture);
            } else {
                last = Some(frame.picture);
            }
        }

        if let Some(picture) = last {
            self.add(picture);
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        let pixels = self.pictures[0].pixels.len().max(1);
        (MAX_PIXELS / pixels).clamp(MIN_PICTURES, MAX_PICTURES)
    }
}
