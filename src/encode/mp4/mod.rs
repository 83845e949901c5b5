//! MP4 with the built-in H.264 encoder.
//!
//! H.264 predicts each frame from the one before, so frames cannot be compressed one by one in any
//! order. They reach the container as they are. It cuts them into segments, and encodes several
//! segments and slices at once.

mod boxes;
mod segment;
mod track;

use std::io::{self, Seek, Write};
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use tempfile::SpooledTempFile;

use self::segment::{MAX_SEGMENT_FRAMES, SliceTask, SliceWorker, frames_in_segment};
use self::track::Track;
use super::h264::{SliceLayout, SliceSettings};
use super::recipe_box::write_recipe_box;
use super::yuv::Converter;
use super::{Compressor, Container, EncodeSettings, Packet, Sink};
use crate::frame::LayeredFrame;
use crate::scheduler::{Concurrency, Scheduler};
use crate::{simd, system};

/// Encoded frames move from memory to a temporary file once they take this many bytes.
const SPOOL_BYTES: usize = 1 << 20;

/// MP4 puts the length of each NAL unit before it.
const LENGTH_BYTES: usize = size_of::<u32>();

/// Passes frames on to [`Mp4`] as they are.
pub struct Uncompressed;

impl Compressor for Uncompressed {
    fn compress(&mut self, _: Option<&LayeredFrame>, frame: &LayeredFrame) -> io::Result<Packet> {
        Ok(Packet::uncompressed(frame))
    }
}

/// Encodes the frames, and writes the file when the last one is done.
pub struct Mp4 {
    worker: SliceWorker,
    slices: Vec<SliceLayout>,
    max_threads: usize,
    total_frames: u64,
    /// The frames of the next segment, and its number.
    waiting: Vec<LayeredFrame>,
    segment: u64,
    /// Started with the first segment, whose length tells how many there will be.
    scheduler: Option<Scheduler<SliceWorker>>,
    /// For each slice of the oldest segment that is done, its unit of each frame.
    done_slices: Vec<Vec<Vec<u8>>>,
    track: Track,
    /// The index goes first in the file, so the samples wait here until it is known.
    samples: SpooledTempFile,
    recipe: Option<String>,
}

impl Mp4 {
    pub fn new(settings: &EncodeSettings) -> Self {
        let (width, height) = settings.padded_size();
        let track = Track::new(width, height, settings.timing.clone());
        let total_frames = settings.timing.frames();
        let slices = SliceLayout::of_picture(width, height, total_frames <= MAX_SEGMENT_FRAMES);

        let most_frame_bytes = track
            .video()
            .most_frame_bytes(total_frames)
            .unwrap_or(usize::MAX);
        let worker = SliceWorker {
            settings: SliceSettings {
                qp: settings.quantiser(),
                most_frame_bytes: most_frame_bytes - LENGTH_BYTES * slices.len(),
                simd: simd::level(),
            },
            converter: Converter::new(settings),
        };

        Self {
            worker,
            slices,
            max_threads: settings.threads,
            total_frames,
            waiting: Vec::new(),
            segment: 0,
            scheduler: None,
            done_slices: Vec::new(),
            track,
            samples: system::spool(SPOOL_BYTES),
            recipe: settings.recipe.clone(),
        }
    }

    /// Submits the waiting frames as a segment, each slice as soon as a thread is free for it.
    fn submit_segment(&mut self) -> io::Result<()> {
        let frames: Arc<[LayeredFrame]> = mem::take(&mut self.waiting).into();
        let mut scheduler = match self.scheduler.take() {
            Some(scheduler) => scheduler,
            None => self.start_scheduler(frames.len())?,
        };

        for layout in self.slices.clone() {
            if scheduler.is_full() {
                self.collect_slice(&mut scheduler)?;
            }
            scheduler.submit(SliceTask {
                frames: Arc::clone(&frames),
                layout,
                segment: self.segment,
            });
        }

        self.segment += 1;
        self.scheduler = Some(scheduler);
        Ok(())
    }

    fn start_scheduler(&self, segment_frames: usize) -> io::Result<Scheduler<SliceWorker>> {
        let segments = self.total_frames.div_ceil(segment_frames as u64);
        let concurrency = Concurrency {
            max_threads: self.max_threads,
            // Segments are large, so none waits in the queue.
            max_pending: self.max_threads,
            total_tasks: segments * self.slices.len() as u64,
            has_long_tasks: false,
        };
        let worker = self.worker.clone();
        Scheduler::start(concurrency, move || worker.clone())
    }

    /// Waits for the oldest task. If that completes a segment, it stores the samples.
    fn collect_slice(&mut self, scheduler: &mut Scheduler<SliceWorker>) -> io::Result<()> {
        self.done_slices.push(scheduler.collect()?);
        if self.done_slices.len() < self.slices.len() {
            return Ok(());
        }

        // A task that was cancelled has fewer frames.
        let slices = mem::take(&mut self.done_slices);
        let frames = slices.iter().map(Vec::len).min().unwrap_or(0);
        for frame in 0..frames {
            let mut sample = Vec::new();
            for units in &slices {
                sample.extend((units[frame].len() as u32).to_be_bytes());
                sample.extend(&units[frame]);
            }
            self.samples.write_all(&sample)?;
            self.track.add(sample.len(), frame == 0);
        }
        Ok(())
    }
}

impl Container for Mp4 {
    fn add(&mut self, _: &mut dyn Sink, packet: Packet, _: Range<u64>) -> io::Result<()> {
        let Some(frame) = packet.frame else {
            return Err(io::Error::other("MP4 takes only uncompressed frames"));
        };

        let segment_frames = frames_in_segment(&frame, self.total_frames);
        self.waiting.push(frame);
        if self.waiting.len() >= segment_frames {
            self.submit_segment()?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, out: &mut dyn Sink) -> io::Result<()> {
        if !self.waiting.is_empty() {
            self.submit_segment()?;
        }
        if let Some(mut scheduler) = self.scheduler.take() {
            while !scheduler.is_empty() {
                self.collect_slice(&mut scheduler)?;
            }
        }

        out.write_all(&self.track.header())?;
        self.samples.rewind()?;
        io::copy(&mut self.samples, out)?;
        write_recipe_box(out, self.recipe.as_deref())
    }
}
