//! MP4 with the built-in H.264 encoder.
//!
//! Each stretch from one key frame to the next stands alone, so it gets a thread of its own.

mod boxes;
mod h264;

use std::collections::VecDeque;
use std::io::{self, Seek, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use tempfile::SpooledTempFile;

use self::boxes::Track;
use self::h264::{H264, Sample};
use super::yuv::Converter;
use super::{Compressor, Container, Packet, Sink, Spec};
use crate::raster::Raster;

/// A stretch ends after this many frames, or once its rasters take this many bytes.
const STRETCH_FRAMES: usize = 100;
const STRETCH_BYTES: usize = 64 << 20;

/// OpenH264 takes nothing smaller than one macroblock.
const LEAST_SIDE: usize = 16;

/// Passes rasters on as they are, since H.264 needs them in order.
pub struct Uncompressed;

impl Compressor for Uncompressed {
    fn compress(&mut self, _: Option<&Raster>, frame: &Raster) -> io::Result<Packet> {
        Ok(Packet::new(frame, &frame.whole(), frame.indexes.clone()))
    }
}

/// A thread that gives back its samples and its encoder.
type Stretch = JoinHandle<io::Result<(Vec<Sample>, H264)>>;

pub struct Mp4 {
    spec: Spec,
    converter: Converter,
    waiting: Vec<Raster>,
    running: VecDeque<Stretch>,
    /// Encoders are large, so they are used again.
    idle: Vec<H264>,
    abandoned: Arc<AtomicBool>,
    track: Track,
    /// The index goes first in the file, so the samples wait here until it is known.
    samples: SpooledTempFile,
}

impl Mp4 {
    pub fn new(spec: &Spec) -> Self {
        let converter = Converter::new(spec, LEAST_SIDE);
        Self {
            track: Track::new(converter.width, converter.height, spec.timing.clone()),
            spec: spec.clone(),
            converter,
            waiting: Vec::new(),
            running: VecDeque::new(),
            idle: Vec::new(),
            abandoned: Arc::default(),
            samples: tempfile::spooled_tempfile(1 << 20),
        }
    }

    fn start_stretch(&mut self) -> io::Result<()> {
        self.collect_until(self.spec.threads - 1)?;
        let (frames, converter) = (std::mem::take(&mut self.waiting), self.converter.clone());
        let (quantiser, rate) = (self.spec.quantiser(), self.spec.timing.least_delay().per_second());
        let abandoned = self.abandoned.clone();
        let mut encoder = self.idle.pop().map_or_else(
            || H264::new(converter.width, converter.height, quantiser, rate.numerator / rate.denominator),
            Ok,
        )?;
        self.running.push_back(std::thread::Builder::new().spawn(move || {
            let wanted = frames.into_iter().take_while(|_| !abandoned.load(Ordering::Relaxed));
            let samples = wanted
                .enumerate()
                .map(|(index, frame)| encoder.encode(&converter.planes(&frame), index == 0));
            Ok((samples.collect::<io::Result<_>>()?, encoder))
        })?);
        Ok(())
    }

    /// Takes in finished stretches, in order, until only `left` are running.
    fn collect_until(&mut self, left: usize) -> io::Result<()> {
        while let Some(stretch) = (self.running.len() > left).then(|| self.running.pop_front()).flatten() {
            let (samples, encoder) =
                stretch.join().map_err(|_| io::Error::other("the H.264 encoder crashed"))??;
            self.idle.push(encoder);
            for sample in samples {
                self.samples.write_all(&sample.bytes)?;
                self.track.add(sample);
            }
        }
        Ok(())
    }
}

impl Container for Mp4 {
    fn add(&mut self, _: &mut dyn Sink, packet: Packet, _: Range<u64>) -> io::Result<()> {
        let block = (self.spec.width * self.spec.height / packet.bytes.len()).isqrt();
        let full = self.waiting.len() + 1 >= STRETCH_FRAMES.min(STRETCH_BYTES / packet.bytes.len());
        self.waiting.push(Raster { columns: self.spec.width / block, block, indexes: packet.bytes });
        if full { self.start_stretch() } else { Ok(()) }
    }

    fn finish(mut self: Box<Self>, out: &mut dyn Sink) -> io::Result<()> {
        if !self.waiting.is_empty() {
            self.start_stretch()?;
        }
        self.collect_until(0)?;
        out.write_all(&self.track.header())?;
        self.samples.rewind()?;
        io::copy(&mut self.samples, out).map(drop)
    }
}

impl Drop for Mp4 {
    fn drop(&mut self) {
        self.abandoned.store(true, Ordering::Relaxed);
        self.running.drain(..).for_each(|stretch| drop(stretch.join()));
    }
}
