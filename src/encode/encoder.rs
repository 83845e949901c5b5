//! Writing one file from its packets, and merging equal frames on the way.

use std::io;
use std::ops::Range;

use super::packet::{Container, Packet, Sink};
use super::timing::Timing;

/// Equal frames are merged up to the longest time that every image format can state.
const MAX_MERGED_MILLISECONDS: u64 = 65_000;

/// Takes a packet for each frame, in order, and writes the file.
pub struct Encoder {
    container: Box<dyn Container>,
    timing: Timing,
    merges_equal_frames: bool,
    /// The latest packet, held back in case the next frame is the same.
    held: Option<Packet>,
    /// The frames that the held packet shows.
    held_frames: Range<u64>,
}

impl Encoder {
    pub(super) fn new(
        container: Box<dyn Container>,
        timing: Timing,
        merges_equal_frames: bool,
    ) -> Self {
        Self {
            container,
            timing,
            merges_equal_frames,
            held: None,
            held_frames: 0..0,
        }
    }

    /// Adds the next frame. `same_as_before` says that its pixels are those of the last one.
    pub fn add(
        &mut self,
        out: &mut dyn Sink,
        packet: Packet,
        same_as_before: bool,
    ) -> io::Result<()> {
        if same_as_before && self.can_merge_next_frame() {
            self.held_frames.end += 1;
            return Ok(());
        }

        self.write_held(out)?;

        let frame = self.held_frames.end;
        self.held = Some(packet);
        self.held_frames = frame..frame + 1;
        Ok(())
    }

    /// How many bytes, at least, the frames so far will add to what has been written.
    pub fn held_bytes(&self) -> u64 {
        self.container.held_bytes()
    }

    /// Completes the file.
    pub fn finish(mut self, out: &mut dyn Sink) -> io::Result<()> {
        self.write_held(out)?;
        self.container.finish(out)
    }

    fn can_merge_next_frame(&self) -> bool {
        let merged = self.held_frames.start..self.held_frames.end + 1;
        self.merges_equal_frames && self.timing.milliseconds(&merged) <= MAX_MERGED_MILLISECONDS
    }

    fn write_held(&mut self, out: &mut dyn Sink) -> io::Result<()> {
        if let Some(packet) = self.held.take() {
            self.container.add(out, packet, self.held_frames.clone())?;
        }
        Ok(())
    }
}
