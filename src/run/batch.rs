//! Batches of scenes: how large they are, and painting and compressing one.

use std::io;
use std::sync::Arc;

use crate::encode::svg::Tracer;
use crate::encode::{Compressor, EncodeSettings, Packet};
use crate::frame::LayeredFrame;
use crate::plan::Plan;
use crate::render::{Painter, Scene};
use crate::scheduler::{Cancellation, Worker};

/// A batch aims at this many pixels, so that handing it to a thread costs little beside the work.
const PICTURE_BATCH_PIXELS: usize = 1 << 21;

/// Raw video is far larger than a compressed picture, so its batches are shorter.
const VIDEO_BATCH_PIXELS: usize = 1 << 19;

/// A batch paints the frame before it too, which a short batch would not repay.
const MIN_PICTURE_BATCH_FRAMES: usize = 4;
const MAX_BATCH_FRAMES: usize = 64;

/// The memory for one batch, and for all that are under way, unless a single frame takes more.
const MAX_BATCH_BYTES: usize = 8 << 20;
const MAX_PENDING_BYTES: usize = 512 << 20;

/// A rough guess at how well a picture compresses.
const PIXELS_PER_COMPRESSED_BYTE: usize = 16;

/// Scenes that follow each other, for one thread to paint and compress.
pub struct Batch {
    /// The scene before the first, which the first is drawn over.
    pub before: Option<Arc<Scene>>,
    pub scenes: Vec<Arc<Scene>>,
}

/// How an animation is cut into batches.
#[derive(Clone, Copy)]
pub struct BatchSize {
    pub frames: usize,
    /// How many batches there is memory for at once.
    pub max_pending: usize,
}

impl BatchSize {
    pub fn new(painter: &Painter, encodings: &[EncodeSettings]) -> Self {
        let pixels = painter.width() * painter.height();
        let is_video = encodings.iter().any(|encoding| encoding.format.is_video());

        let wanted_frames = if is_video {
            VIDEO_BATCH_PIXELS / pixels
        } else {
            (PICTURE_BATCH_PIXELS / pixels).max(MIN_PICTURE_BATCH_FRAMES)
        };

        // A frame waits first as a scene, and then as a packet.
        let mut packet_bytes = if is_video {
            pixels * 3 / 2
        } else {
            pixels / PIXELS_PER_COMPRESSED_BYTE
        };
        if encodings
            .iter()
            .any(|encoding| encoding.format.holds_states())
        {
            packet_bytes += painter.frame_bytes();
        }
        let waiting_bytes = (painter.scene_bytes() + packet_bytes).max(1);

        let frames_that_fit = MAX_BATCH_BYTES / waiting_bytes;
        let frames = wanted_frames
            .min(frames_that_fit)
            .clamp(1, MAX_BATCH_FRAMES);

        let batch_bytes = frames * waiting_bytes + painter.frame_bytes();
        Self {
            frames,
            max_pending: (MAX_PENDING_BYTES / batch_bytes).max(1),
        }
    }
}

/// One frame, ready for the outputs.
pub struct CompressedFrame {
    /// One for each output, in their order.
    pub packets: Vec<Packet>,
    /// Whether its pixels are those of the frame before.
    pub same_as_before: bool,
}

/// Paints the scenes of a batch, and compresses each for every output.
pub struct BatchWorker {
    plan: Arc<Plan>,
    encodings: Arc<[EncodeSettings]>,
    /// One for each output. A vector format has none, and uses the tracer.
    compressors: Vec<Option<Box<dyn Compressor>>>,
    tracer: Tracer,
    /// Frames that are done with, whose memory the next ones reuse.
    spare: Vec<LayeredFrame>,
}

impl BatchWorker {
    pub fn new(plan: Arc<Plan>, encodings: Arc<[EncodeSettings]>) -> Self {
        Self {
            plan,
            compressors: encodings.iter().map(EncodeSettings::compressor).collect(),
            encodings,
            tracer: Tracer::default(),
            spare: Vec::new(),
        }
    }

    /// None if no output needs pixels.
    fn paint(&mut self, scene: &Scene) -> Option<LayeredFrame> {
        if self.compressors.iter().all(Option::is_none) {
            return None;
        }
        Some(self.plan.painter.paint_over(scene, self.spare.pop()))
    }

    fn recycle(&mut self, frame: Option<LayeredFrame>) {
        if let Some(frame) = frame {
            self.spare.push(frame);
        }
    }

    fn compress(
        &mut self,
        scene: &Scene,
        previous: Option<&LayeredFrame>,
        frame: Option<&LayeredFrame>,
    ) -> io::Result<CompressedFrame> {
        let mut packets = Vec::with_capacity(self.compressors.len());
        for (compressor, encoding) in self.compressors.iter_mut().zip(&*self.encodings) {
            let packet = match (compressor, frame) {
                (Some(compressor), _) if encoding.format.holds_states() => {
                    let states = self.plan.painter.states(scene);
                    compressor.compress(None, &LayeredFrame::from_pixels(encoding.width, states))?
                }
                (Some(compressor), Some(frame)) => compressor.compress(previous, frame)?,
                _ => self.tracer.trace(&self.plan.painter.drawing(scene))?,
            };
            packets.push(packet);
        }

        Ok(CompressedFrame {
            packets,
            same_as_before: frame.is_some() && previous == frame,
        })
    }
}

impl Worker for BatchWorker {
    type Task = Batch;
    type Done = Vec<CompressedFrame>;

    fn run(&mut self, batch: Batch, cancellation: &Cancellation) -> io::Result<Self::Done> {
        let mut compressed = Vec::with_capacity(batch.scenes.len());
        let mut previous = batch.before.and_then(|scene| self.paint(&scene));

        for scene in batch.scenes {
            if cancellation.is_cancelled() {
                break;
            }

            let frame = self.paint(&scene);
            compressed.push(self.compress(&scene, previous.as_ref(), frame.as_ref())?);

            self.recycle(previous);
            previous = frame;
        }

        self.recycle(previous);
        Ok(compressed)
    }
}
