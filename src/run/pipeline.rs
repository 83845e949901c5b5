//! Stepping in order, painting and compressing on every core, and writing in order.
//!
//! The calling thread steps and writes. In between, batches of a few scenes go through a
//! [`Scheduler`]. Only a bounded number of them is under way, so memory does not grow with the
//! length of the animation.

use std::sync::Arc;

use super::batch::{Batch, BatchSize, BatchWorker};
use super::scenes::Scenes;
use crate::encode::{EncodeSettings, Packet};
use crate::error::{Error, ErrorKind, Result};
use crate::options::Opt;
use crate::output::{Output, Records};
use crate::progress::{Monitor, WAIT_BETWEEN_REPORTS};
use crate::render::Scene;
use crate::scheduler::{Concurrency, Scheduler};

/// An encoder holds each packet back until the next, so it takes two to see any frame's bytes.
const TRIAL_FRAMES: usize = 2;

/// A batch of frames of this size is compressed in a fraction of a second, unless it is optimised.
const MAX_QUICK_PIXELS: usize = 1 << 22;

/// What takes the packets of one picture or video.
pub trait Outlet {
    /// Whether it is likely to refuse the first frame, which is then tried before any more are made.
    const MAY_FAIL_AT_ONCE: bool = false;

    fn encoding(&self) -> &EncodeSettings;

    /// Takes the next frame. `same_as_before` says that its pixels are those of the last one.
    fn take(
        &mut self,
        packet: Packet,
        same_as_before: bool,
        monitor: &mut Monitor<'_>,
    ) -> Result<()>;

    /// Whether it wants no more frames.
    fn is_closed(&self) -> bool;
}

impl Outlet for Output {
    fn encoding(&self) -> &EncodeSettings {
        self.encoding()
    }

    fn take(
        &mut self,
        packet: Packet,
        same_as_before: bool,
        monitor: &mut Monitor<'_>,
    ) -> Result<()> {
        self.add(packet, same_as_before)?;
        self.keep_pace(monitor)
    }

    fn is_closed(&self) -> bool {
        self.is_closed()
    }
}

/// Both ends of the pipeline, which stay on the calling thread.
pub struct Pipeline<'a, 'm, O> {
    pub scenes: &'a mut Scenes,
    pub outputs: &'a mut [O],
    pub monitor: &'a mut Monitor<'m>,
    pub records: &'a mut Records,
}

impl<O: Outlet> Pipeline<'_, '_, O> {
    /// Adds every frame to every output, and to the records.
    pub fn run(mut self) -> Result<()> {
        let plan = Arc::clone(self.scenes.plan());
        let encodings: Arc<[EncodeSettings]> = self
            .outputs
            .iter()
            .map(|output| output.encoding().clone())
            .collect();

        let batch_size = BatchSize::new(&plan.painter, &encodings);
        let concurrency = self.concurrency(batch_size);
        let new_worker = move || BatchWorker::new(Arc::clone(&plan), Arc::clone(&encodings));
        let mut scheduler = Scheduler::start(concurrency, new_worker).map_err(|cause| {
            Error::io("start", format!("a thread; lower {}", Opt::Threads), &cause)
        })?;

        let outcome = self.feed(&mut scheduler, batch_size.frames);

        // libdeflate cannot be stopped inside a frame. The workers touch no file, so they can be left.
        if let Err(error) = &outcome
            && error.kind() == ErrorKind::Cancelled
        {
            scheduler.abandon();
        }
        outcome
    }

    fn concurrency(&self, batch_size: BatchSize) -> Concurrency {
        let plan = self.scenes.plan();

        // With only records to write, there is nothing to compress.
        let max_threads = if self.outputs.is_empty() {
            1
        } else {
            plan.settings.thread_count()
        };

        // Each thread has a batch in hand and another in the queue, while one more is written.
        let enough_pending = max_threads.saturating_mul(2).saturating_add(1);

        let pixels = plan.painter.width() * plan.painter.height();
        let is_slow = plan.settings.optimize || pixels > MAX_QUICK_PIXELS;

        Concurrency {
            max_threads,
            max_pending: enough_pending.min(batch_size.max_pending),
            total_tasks: plan.picture_count().div_ceil(batch_size.frames as u64),
            has_long_tasks: is_slow && !self.outputs.is_empty(),
        }
    }

    /// Submits every batch, and writes each result.
    fn feed(&mut self, scheduler: &mut Scheduler<BatchWorker>, batch_frames: usize) -> Result<()> {
        let mut before = None;
        let mut is_trial = O::MAY_FAIL_AT_ONCE;
        loop {
            let count = if is_trial {
                TRIAL_FRAMES.min(batch_frames)
            } else {
                batch_frames
            };
            let scenes = self.next_scenes(count)?;
            let Some(last) = scenes.last().cloned() else {
                break;
            };
            scheduler.submit(Batch { before, scenes });
            before = Some(last);

            if is_trial || scheduler.is_full() {
                self.write_oldest_batch(scheduler)?;
            }
            is_trial = false;
        }

        while !scheduler.is_empty() {
            self.write_oldest_batch(scheduler)?;
        }
        Ok(())
    }

    /// Steps through up to `count` scenes, and records them. There are none after the last frame.
    fn next_scenes(&mut self, count: usize) -> Result<Vec<Arc<Scene>>> {
        let mut scenes = Vec::new();
        while scenes.len() < count && !self.are_all_closed() {
            let Some(scene) = self.scenes.next(&mut |work| self.monitor.poll(work))? else {
                break;
            };
            for panel in scene.panels() {
                self.records.add(panel, self.monitor)?;
            }
            scenes.push(Arc::new(scene));
        }
        Ok(scenes)
    }

    /// Whether everything being written is a pipe whose reader has gone, so that no frame is wanted.
    fn are_all_closed(&self) -> bool {
        self.outputs.iter().all(O::is_closed) && self.records.are_all_closed()
    }

    /// Waits for the oldest batch, and adds its frames to the outputs.
    fn write_oldest_batch(&mut self, scheduler: &mut Scheduler<BatchWorker>) -> Result<()> {
        scheduler.wait(WAIT_BETWEEN_REPORTS, || self.monitor.report())?;
        let frames = scheduler
            .collect()
            .map_err(|cause| Error::io("compress", "a frame", &cause))?;

        for frame in frames {
            for (output, packet) in self.outputs.iter_mut().zip(frame.packets) {
                output.take(packet, frame.same_as_before, self.monitor)?;
            }
            self.monitor.frame_done()?;
        }
        Ok(())
    }
}
