//! Segments: runs of frames that start with a key frame, and so can be encoded independently.

use std::io;

use super::h264::{H264, H264Settings, Sample};
use crate::encode::yuv::Converter;
use crate::frame::LayeredFrame;
use crate::scheduler::{Cancellation, Worker};

/// A segment has at most this many frames, and they take at most this much memory.
const MAX_FRAMES: usize = 100;
const MAX_BYTES: usize = 64 << 20;

/// How many frames like this one make a segment.
///
/// Key frames change a video's bytes, so this depends on neither the threads nor the machine.
pub fn frames_in_segment(frame: &LayeredFrame) -> usize {
    let frames_that_fit = MAX_BYTES / frame.memory_bytes().max(1);
    frames_that_fit.clamp(1, MAX_FRAMES)
}

/// Turns the frames of a segment into samples.
#[derive(Clone)]
pub struct SegmentEncoder {
    pub settings: H264Settings,
    pub converter: Converter,
}

impl Worker for SegmentEncoder {
    type Task = Vec<LayeredFrame>;
    type Done = Vec<Sample>;

    fn run(
        &mut self,
        frames: Vec<LayeredFrame>,
        cancellation: &Cancellation,
    ) -> io::Result<Vec<Sample>> {
        // An encoder keeps state across key frames. If one were used again, the bytes would depend
        // on which segments it had seen, and so on the number of threads.
        let mut encoder = H264::new(self.settings)?;
        let mut samples = Vec::with_capacity(frames.len());

        for frame in frames {
            if cancellation.is_cancelled() {
                break;
            }
            let planes = self.converter.planes(&frame);
            samples.push(encoder.encode(&planes)?);
        }
        Ok(samples)
    }
}
