//! MP4 with the built-in H.264 encoder.
//!
//! H.264 predicts each frame from the one before, so frames cannot be compressed one by one in any
//! order. They reach the container as they are. It cuts them into segments, and encodes several
//! segments at once.

mod boxes;
mod h264;
mod segment;
mod track;

use std::io::{self, Seek, Write};
use std::mem;
use std::ops::Range;

use tempfile::SpooledTempFile;

use self::h264::H264Settings;
use self::segment::{SegmentEncoder, frames_in_segment};
use self::track::Track;
use super::yuv::Converter;
use super::{Compressor, Container, EncodeSettings, Packet, Sink};
use crate::frame::LayeredFrame;
use crate::scheduler::{Concurrency, Scheduler};
use crate::system;

/// Encoded frames move from memory to a temporary file once they take this many bytes.
const SPOOL_BYTES: usize = 1 << 20;

/// Passes frames on to [`Mp4`] as they are.
pub struct Uncompressed;

impl Compressor for Uncompressed {
    fn compress(&mut self, _: Option<&LayeredFrame>, frame: &LayeredFrame) -> io::Result<Packet> {
        Ok(Packet::uncompressed(frame))
    }
}

/// Encodes the frames, and writes the file when the last one is done.
pub struct Mp4 {
    segment_encoder: SegmentEncoder,
    max_threads: usize,
    total_frames: u64,
    /// The frames of the next segment.
    waiting: Vec<LayeredFrame>,
    /// Started with the first segment, whose length tells how many there will be.
    scheduler: Option<Scheduler<SegmentEncoder>>,
    track: Track,
    /// The index goes first in the file, so the samples wait here until it is known.
    samples: SpooledTempFile,
}

impl Mp4 {
    pub fn new(settings: &EncodeSettings) -> Self {
        let converter = Converter::new(settings);
        let track = Track::new(converter.width, converter.height, settings.timing.clone());

        let rate = settings.timing.least_delay().per_second();
        let h264_settings = H264Settings {
            width: converter.width,
            height: converter.height,
            quantiser: settings.quantiser(),
            frames_per_second: rate.rounded_down(),
        };

        Self {
            segment_encoder: SegmentEncoder {
                settings: h264_settings,
                converter,
            },
            max_threads: settings.threads,
            total_frames: settings.timing.frames(),
            waiting: Vec::new(),
            scheduler: None,
            track,
            samples: system::spool(SPOOL_BYTES),
        }
    }

    /// Submits the waiting frames as a segment, as soon as a thread is free for them.
    fn submit_segment(&mut self) -> io::Result<()> {
        let frames = mem::take(&mut self.waiting);
        let mut scheduler = match self.scheduler.take() {
            Some(scheduler) => scheduler,
            None => self.start_scheduler(frames.len())?,
        };

        if scheduler.is_full() {
            self.store_oldest_segment(&mut scheduler)?;
        }
        scheduler.submit(frames);

        self.scheduler = Some(scheduler);
        Ok(())
    }

    fn start_scheduler(&self, segment_frames: usize) -> io::Result<Scheduler<SegmentEncoder>> {
        let concurrency = Concurrency {
            max_threads: self.max_threads,
            // Segments are large, so none waits in the queue.
            max_pending: self.max_threads,
            total_tasks: self.total_frames.div_ceil(segment_frames as u64),
            has_long_tasks: false,
        };
        let segment_encoder = self.segment_encoder.clone();
        Scheduler::start(concurrency, move || segment_encoder.clone())
    }

    /// Waits for the oldest segment, and stores its samples.
    fn store_oldest_segment(
        &mut self,
        scheduler: &mut Scheduler<SegmentEncoder>,
    ) -> io::Result<()> {
        for sample in scheduler.collect()? {
            self.samples.write_all(&sample.bytes)?;
            self.track.add(sample);
        }
        Ok(())
    }
}

impl Container for Mp4 {
    fn add(&mut self, _: &mut dyn Sink, packet: Packet, _: Range<u64>) -> io::Result<()> {
        let Some(frame) = packet.frame else {
            return Err(io::Error::other("MP4 takes only uncompressed frames"));
        };

        let segment_frames = frames_in_segment(&frame);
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
                self.store_oldest_segment(&mut scheduler)?;
            }
        }

        self.track.raise_level()?;
        out.write_all(&self.track.header())?;

        self.samples.rewind()?;
        io::copy(&mut self.samples, out)?;
        Ok(())
    }
}
