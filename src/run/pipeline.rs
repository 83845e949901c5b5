//! Stepping in order, painting and compressing on every core, and writing in order.
//!
//! The calling thread steps and writes. In between, batches of a few scenes go through a
//! [`Scheduler`]. Only a bounded number of them is under way, so memory does not grow with the
//! length of the animation.

use std::sync::Arc;
use std::thread;

use super::batch::{Batch, BatchSize, BatchWorker};
use super::scenes::Scenes;
use crate::encode::EncodeSettings;
use crate::error::{Error, Result};
use crate::output::{Output, Records};
use crate::progress::{Monitor, WAIT_BETWEEN_REPORTS};
use crate::render::Scene;
use crate::scheduler::{Concurrency, Scheduler};

/// Both ends of the pipeline, which stay on the calling thread.
pub struct Pipeline<'a, 'm> {
    pub scenes: &'a mut Scenes,
    pub outputs: &'a mut [Output],
    pub monitor: &'a mut Monitor<'m>,
    pub records: &'a mut Records,
}

impl Pipeline<'_, '_> {
    /// Adds every frame to every output, and to the records.
    pub fn run(mut self) -> Result<()> {
        let plan = Arc::clone(self.scenes.plan());
        let encodings: Vec<EncodeSettings> = self
            .outputs
            .iter()
            .map(|output| output.encoding().clone())
            .collect();

        let batch_size = BatchSize::new(&plan.painter, &encodings);
        let concurrency = self.concurrency(batch_size);
        let new_worker = || BatchWorker::new(&plan.painter, &encodings);

        thread::scope(|scope| {
            let mut scheduler = Scheduler::start_scoped(scope, concurrency, new_worker)
                .map_err(|cause| Error::io("start", "a thread; lower --threads", &cause))?;
            self.feed(&mut scheduler, batch_size.frames)
        })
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

        Concurrency {
            max_threads,
            max_pending: enough_pending.min(batch_size.max_pending),
            total_tasks: plan.picture_count().div_ceil(batch_size.frames as u64),
        }
    }

    /// Submits every batch, and writes each result.
    fn feed(
        &mut self,
        scheduler: &mut Scheduler<BatchWorker<'_>>,
        batch_frames: usize,
    ) -> Result<()> {
        let mut before = None;
        loop {
            let scenes = self.next_scenes(batch_frames)?;
            let Some(last) = scenes.last().cloned() else {
                break;
            };
            scheduler.submit(Batch { before, scenes });
            before = Some(last);

            if scheduler.is_full() {
                self.write_oldest_batch(scheduler)?;
            }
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
        self.outputs.iter().all(Output::is_closed) && self.records.are_all_closed()
    }

    /// Waits for the oldest batch, and adds its frames to the outputs.
    fn write_oldest_batch(&mut self, scheduler: &mut Scheduler<BatchWorker<'_>>) -> Result<()> {
        scheduler.wait(WAIT_BETWEEN_REPORTS, || self.monitor.report())?;
        let frames = scheduler
            .collect()
            .map_err(|cause| Error::io("compress", "a frame", &cause))?;

        for frame in frames {
            for (output, packet) in self.outputs.iter_mut().zip(frame.packets) {
                output.add(packet, frame.same_as_before)?;
                output.keep_pace(self.monitor)?;
            }
            self.monitor.frame_done()?;
        }
        Ok(())
    }
}
