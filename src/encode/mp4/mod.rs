//! MP4 with the built-in H.264 encoder.
//!
//! The frames are cut into segments that each start with a key frame. A segment needs nothing from
//! the others, so each is encoded on a thread of its own.

mod boxes;
mod h264;
mod track;

use std::collections::VecDeque;
use std::io::{self, Seek, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use tempfile::SpooledTempFile;

use self::h264::{H264, Sample, Settings};
use self::track::Track;
use super::yuv::Converter;
use super::{Compressor, Container, EncodeSettings, Packet, Sink};
use crate::frame::LayeredFrame;

/// A segment ends after this many frames, or once its rasters take this many bytes.
const SEGMENT_FRAMES: usize = 100;
const SEGMENT_BYTES: usize = 64 << 20;

/// OpenH264 takes nothing smaller than one macroblock.
const LEAST_SIDE: usize = 16;

/// Encoded frames move from memory to a temporary file once they take this many bytes.
const SPOOL_BYTES: usize = 1 << 20;

/// Passes rasters on as they are, since H.264 needs them in order.
pub struct Uncompressed;

impl Compressor for Uncompressed {
    fn compress(&mut self, _: Option<&LayeredFrame>, frame: &LayeredFrame) -> io::Result<Packet> {
        Ok(Packet::whole(frame, frame.indexes.clone()))
    }
}

/// Encodes the frames, and writes the file when the last one is done.
pub struct Mp4 {
    spec: EncodeSettings,
    converter: Converter,
    /// The frames of the next segment.
    waiting: Vec<LayeredFrame>,
    /// A thread for each segment that is being encoded, the oldest first.
    running: VecDeque<JoinHandle<io::Result<Vec<Sample>>>>,
    /// Tells the threads to stop, because the file will not be finished.
    abandoned: Arc<AtomicBool>,
    track: Track,
    /// The index goes first in the file, so the samples wait here until it is known.
    samples: SpooledTempFile,
}

impl Mp4 {
    pub fn new(spec: &EncodeSettings) -> Self {
        let converter = Converter::new(spec, LEAST_SIDE);
        let track = Track::new(converter.width, converter.height, spec.timing.clone());

        Self {
            spec: spec.clone(),
            converter,
            waiting: Vec::new(),
            running: VecDeque::new(),
            abandoned: Arc::default(),
            track,
            samples: tempfile::spooled_tempfile(SPOOL_BYTES),
        }
    }

    /// Hands the waiting frames to a new thread, as soon as one is allowed.
    fn start_segment(&mut self) -> io::Result<()> {
        if self.running.len() >= self.spec.threads {
            self.collect_oldest_segment()?;
        }

        let rate = self.spec.timing.least_delay().per_second();
        let settings = Settings {
            width: self.converter.width,
            height: self.converter.height,
            quantiser: self.spec.quantiser(),
            frames_a_second: rate.numerator / rate.denominator,
        };

        let frames = std::mem::take(&mut self.waiting);
        let converter = self.converter.clone();
        let abandoned = Arc::clone(&self.abandoned);
        let job = move || encode_segment(settings, &converter, frames, &abandoned);

        self.running.push_back(thread::Builder::new().spawn(job)?);
        Ok(())
    }

    /// Waits for the oldest running segment, and stores its samples.
    fn collect_oldest_segment(&mut self) -> io::Result<()> {
        let Some(segment) = self.running.pop_front() else {
            return Ok(());
        };
        let Ok(samples) = segment.join() else {
            return Err(io::Error::other("the H.264 encoder crashed"));
        };

        for sample in samples? {
            self.samples.write_all(&sample.bytes)?;
            self.track.add(sample);
        }
        Ok(())
    }
}

/// Encodes frames with a new encoder, which makes the first of them a key frame.
fn encode_segment(
    settings: Settings,
    converter: &Converter,
    frames: Vec<LayeredFrame>,
    abandoned: &AtomicBool,
) -> io::Result<Vec<Sample>> {
    // An encoder keeps state across key frames. If one were used again, the bytes would depend on
    // which segments it had seen, and so on the number of threads.
    let mut encoder = H264::new(settings)?;
    let mut samples = Vec::with_capacity(frames.len());

    for frame in frames {
        if abandoned.load(Ordering::Relaxed) {
            break;
        }
        let planes = converter.planes(&frame);
        samples.push(encoder.encode(&planes)?);
    }
    Ok(samples)
}

impl Container for Mp4 {
    fn add(&mut self, _: &mut dyn Sink, packet: Packet, _: Range<u64>) -> io::Result<()> {
        // The packet holds a raster's entries, each of which is a square of pixels.
        let entries = packet.bytes.len();
        let pixels = self.spec.width * self.spec.height;
        let block = (pixels / entries).isqrt();
        self.waiting.push(LayeredFrame {
            columns: self.spec.width / block,
            block,
            indexes: packet.bytes,
        });

        let segment_frames = SEGMENT_FRAMES.min(SEGMENT_BYTES / entries);
        if self.waiting.len() >= segment_frames {
            self.start_segment()?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, out: &mut dyn Sink) -> io::Result<()> {
        if !self.waiting.is_empty() {
            self.start_segment()?;
        }
        while !self.running.is_empty() {
            self.collect_oldest_segment()?;
        }

        self.track.raise_level()?;
        out.write_all(&self.track.header())?;

        self.samples.rewind()?;
        io::copy(&mut self.samples, out)?;
        Ok(())
    }
}

impl Drop for Mp4 {
    fn drop(&mut self) {
        self.abandoned.store(true, Ordering::Relaxed);

        for segment in self.running.drain(..) {
            // The file has failed already, so the result no longer matters.
            let _ = segment.join();
        }
    }
}
