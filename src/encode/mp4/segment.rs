//! Segments: runs of frames that start with a key frame, and so can be encoded independently.
//!
//! So can the slices of a large picture. A task is one slice of all the frames of a segment.

use std::io;
use std::sync::Arc;

use crate::encode::h264::{SliceEncoder, SliceLayout, SliceSettings};
use crate::encode::yuv::Converter;
use crate::frame::LayeredFrame;
use crate::scheduler::{Cancellation, Worker};

/// A segment has at most this many frames, and they take at most this much memory.
pub const MAX_SEGMENT_FRAMES: u64 = 100;
const MAX_BYTES: usize = 64 << 20;

/// How many frames like this one make a segment, so that all the segments of a video are about as long.
///
/// Key frames change a video's bytes, so this depends on neither the threads nor the machine.
pub fn frames_in_segment(frame: &LayeredFrame, total_frames: u64) -> usize {
    let frames_that_fit = (MAX_BYTES / frame.memory_bytes().max(1)) as u64;
    let segments = total_frames.div_ceil(frames_that_fit.clamp(1, MAX_SEGMENT_FRAMES));
    total_frames.div_ceil(segments) as usize
}

/// One slice of a segment.
pub struct SliceTask {
    pub frames: Arc<[LayeredFrame]>,
    pub layout: SliceLayout,
    /// Counted from 0.
    pub segment: u64,
}

/// Turns a slice of each frame into a NAL unit.
#[derive(Clone)]
pub struct SliceWorker {
    pub settings: SliceSettings,
    pub converter: Converter,
}

impl Worker for SliceWorker {
    type Task = SliceTask;
    type Done = Vec<Vec<u8>>;

    fn run(&mut self, task: SliceTask, cancellation: &Cancellation) -> io::Result<Vec<Vec<u8>>> {
        let rows = task.layout.pixel_rows();
        let mut encoder = SliceEncoder::new(task.layout, self.settings, task.segment);
        let mut units = Vec::with_capacity(task.frames.len());

        for frame in task.frames.iter() {
            if cancellation.is_cancelled() {
                break;
            }
            self.converter
                .convert(frame, rows.clone(), encoder.source());
            units.push(encoder.encode(frame.tiling));
        }
        Ok(units)
    }
}
