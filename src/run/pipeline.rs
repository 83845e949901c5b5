//! Stepping in order, painting and compressing on every core, and writing in order.
//!
//! The calling thread steps and writes. Workers take jobs of a few scenes each, and only a bounded
//! number of jobs is under way, so memory does not grow with the length of the animation.

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};

use super::scenes::Scenes;
use crate::encode::{Compressor, EncodeSettings, Packet};
use crate::error::{Error, ErrorKind, Result};
use crate::frame::LayeredFrame;
use crate::output::{Output, Records};
use crate::progress::{Monitor, WAIT_BETWEEN_REPORTS};
use crate::render::{Painter, Scene};

/// A job aims at this many pixels, so that handing it over costs little beside doing it.
const JOB_PIXELS: usize = 1 << 21;
const MAX_JOB_FRAMES: usize = 64;
/// Bytes of frames in one job, and in all that are under way, as far as frames are small enough.
const JOB_BYTES: usize = 8 << 20;
const BYTES_UNDER_WAY: usize = 512 << 20;

struct Job {
    /// The scene before the first, which the first is drawn over.
    before: Option<Arc<Scene>>,
    scenes: Vec<Arc<Scene>>,
}

/// One frame: a packet for each output, and whether it is the same as the frame before.
type Compressed = (Vec<Packet>, bool);
type Done = io::Result<Vec<Compressed>>;

struct Worker<'a> {
    painter: &'a Painter,
    compressors: Vec<Box<dyn Compressor + 'a>>,
    abandoned: &'a AtomicBool,
    /// The memory of frames that are done with.
    spare: Vec<LayeredFrame>,
}

impl<'a> Worker<'a> {
    fn new(
        painter: &'a Painter,
        encodings: &'a [EncodeSettings],
        abandoned: &'a AtomicBool,
    ) -> Self {
        Self {
            painter,
            compressors: encodings.iter().map(EncodeSettings::compressor).collect(),
            abandoned,
            spare: Vec::new(),
        }
    }

    fn paint(&mut self, scene: &Scene) -> LayeredFrame {
        self.painter.paint_over(scene, self.spare.pop())
    }

    fn run(&mut self, job: Job) -> Done {
        let mut previous = job.before.map(|scene| self.paint(&scene));
        let mut done = Vec::new();
        for scene in job
            .scenes
            .into_iter()
            .take_while(|_| !self.abandoned.load(Ordering::Relaxed))
        {
            let frame = self.paint(&scene);
            let packets = self
                .compressors
                .iter_mut()
                .map(|compressor| compressor.compress(previous.as_ref(), &frame));
            done.push((
                packets.collect::<io::Result<_>>()?,
                previous.as_ref() == Some(&frame),
            ));
            self.spare.extend(previous.replace(frame));
        }
        self.spare.extend(previous);
        Ok(done)
    }
}

/// The frames in one job, and how many jobs there is memory for.
fn portions(painter: &Painter, encodings: &[EncodeSettings]) -> (usize, usize) {
    let pixels = painter.width() * painter.height();
    let is_video = encodings.iter().any(|encoding| encoding.format.is_video());
    // A frame waits first as a scene, which is bits unless cells have shades, and then as a packet.
    let scene_bytes = painter.scene_bytes();
    let frame_bytes = 1
        + scene_bytes
        + if is_video {
            pixels * 3 / 2
        } else {
            pixels / 16
        };
    // A job paints the frame before it too, so it should not be short, unless its packets are raw video.
    let wanted = if is_video {
        JOB_PIXELS / 4 / pixels
    } else {
        (JOB_PIXELS / pixels).max(4)
    };
    let length = wanted.min(JOB_BYTES / frame_bytes).clamp(1, MAX_JOB_FRAMES);
    let raster_bytes = painter.frame_bytes();
    (
        length,
        (BYTES_UNDER_WAY / (length * frame_bytes + raster_bytes)).max(1),
    )
}

/// Both ends of the pipeline, which stay on the calling thread.
pub struct Pipeline<'a, 'm> {
    pub scenes: &'a mut Scenes,
    pub outputs: &'a mut [Output],
    pub monitor: &'a mut Monitor<'m>,
    pub records: &'a mut Records,
}

impl Pipeline<'_, '_> {
    pub fn run(mut self) -> Result<()> {
        let plan = self.scenes.plan().clone();
        let (painter, abandoned) = (&plan.painter, &AtomicBool::new(false));
        let encodings: &[EncodeSettings] = &self
            .outputs
            .iter()
            .map(|output| output.encoding().clone())
            .collect::<Vec<_>>();
        let (job_length, room) = portions(painter, encodings);
        let jobs = plan.schedule.frames().div_ceil(job_length as u64);
        let threads = if encodings.is_empty() {
            1
        } else {
            plan.settings.thread_count().min(room).min(jobs as usize)
        };
        let mut before = None;

        if threads == 1 {
            let mut worker = Worker::new(painter, encodings, abandoned);
            while let Some(job) = self.next_job(job_length, &mut before)? {
                self.write(worker.run(job))?;
            }
            return Ok(());
        }
        let (queue, waiting) = mpsc::channel::<(Job, Sender<Done>)>();
        let waiting = &Mutex::new(waiting);
        std::thread::scope(move |scope| {
            let mut share_out = move || {
                for _ in 0..threads {
                    let work = move || {
                        let mut worker = Worker::new(painter, encodings, abandoned);
                        while let Some((job, reply)) =
                            waiting.lock().ok().and_then(|waiting| waiting.recv().ok())
                        {
                            let _ = reply.send(worker.run(job));
                        }
                    };
                    let spawned = std::thread::Builder::new().spawn_scoped(scope, work);
                    spawned
                        .map_err(|cause| Error::io("start", "a thread; lower --threads", &cause))?;
                }
                let mut under_way = VecDeque::new();
                while let Some(job) = self.next_job(job_length, &mut before)? {
                    let (reply, done) = mpsc::channel();
                    let _ = queue.send((job, reply));
                    under_way.push_back(done);
                    if under_way.len() >= (2 * threads + 1).min(room) {
                        under_way
                            .pop_front()
                            .map_or(Ok(()), |done| self.wait_and_write(&done))?;
                    }
                }
                under_way
                    .iter()
                    .try_for_each(|done| self.wait_and_write(done))
            };
            let outcome = share_out();
            // With the queue gone, the workers end as soon as they have skipped what is left in it.
            abandoned.store(true, Ordering::Relaxed);
            outcome
        })
    }

    fn next_job(&mut self, length: usize, before: &mut Option<Arc<Scene>>) -> Result<Option<Job>> {
        let mut scenes = Vec::new();
        while scenes.len() < length && !self.are_all_closed() {
            let Some(scene) = self.scenes.next(&mut |work| self.monitor.poll(work))? else {
                break;
            };
            self.records.add(&scene, self.monitor)?;
            scenes.push(Arc::new(scene));
        }

        let Some(last) = scenes.last() else {
            return Ok(None);
        };
        let before = before.replace(last.clone());
        Ok(Some(Job { before, scenes }))
    }

    /// Whether everything being written is a pipe whose reader has gone, so that no frame is wanted.
    fn are_all_closed(&self) -> bool {
        self.outputs.iter().all(Output::is_closed) && self.records.are_all_closed()
    }

    fn wait_and_write(&mut self, done: &Receiver<Done>) -> Result<()> {
        loop {
            match done.recv_timeout(WAIT_BETWEEN_REPORTS) {
                Ok(done) => return self.write(done),
                Err(RecvTimeoutError::Timeout) => self.monitor.report()?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::new(ErrorKind::Io, "a worker thread stopped"));
                }
            }
        }
    }

    fn write(&mut self, done: Done) -> Result<()> {
        let frames = done.map_err(|cause| Error::io("compress", "a frame", &cause))?;
        for (packets, same_as_before) in frames {
            for (output, packet) in self.outputs.iter_mut().zip(packets) {
                output.add(packet, same_as_before)?;
                output.keep_pace(self.monitor)?;
            }
            self.monitor.frame_done()?;
        }
        Ok(())
    }
}
