//! Telling the caller how a job is going, and hearing whether to stop.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::life::World;
use crate::{cancel, system};

/// How far a job has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    done: u64,
    total: Option<u64>,
    counts_frames: bool,
}

impl Progress {
    /// Frames, or generations, finished in this stage of the job.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// How many this stage has, unless it is a search or has no end.
    pub fn total(&self) -> Option<u64> {
        self.total
    }

    /// Whether this stage counts frames, rather than generations stepped before any is drawn.
    pub fn counts_frames(&self) -> bool {
        self.counts_frames
    }
}

/// The caller's function, which hears of progress and may ask to stop.
pub type Callback<'a> = Box<dyn FnMut(Progress) -> ControlFlow<()> + 'a>;

/// The least time between reports while stepping.
const QUIET_TIME: Duration = Duration::from_millis(20);

/// How long a job waits for a thread, a pipe or a lock before it asks again whether to stop.
pub const WAIT_BETWEEN_REPORTS: Duration = Duration::from_millis(50);

/// Counts the progress of a job, and passes it to the callback often enough to stop promptly.
pub struct Monitor<'a> {
    callback: Callback<'a>,
    progress: Progress,
    /// None if there is no clock.
    last_call: Option<Instant>,
}

impl Default for Monitor<'_> {
    fn default() -> Self {
        Self::new(Box::new(|_| ControlFlow::Continue(())))
    }
}

impl<'a> Monitor<'a> {
    pub fn new(callback: Callback<'a>) -> Self {
        Self {
            callback,
            progress: Progress::default(),
            last_call: system::now(),
        }
    }

    /// Begins a stage whose length is unknown.
    pub fn begin_search(&mut self) {
        self.progress = Progress::default();
    }

    /// Steps a universe to a time, as a stage that counts generations.
    pub fn advance(&mut self, world: &mut World, time: u64) -> Result<()> {
        self.progress = Progress {
            done: 0,
            total: Some(time.saturating_sub(world.elapsed())),
            counts_frames: false,
        };

        world.advance_reporting(time, |generations, work| {
            self.progress.done += generations;
            self.poll(work)
        })
    }

    /// Begins a stage that [`Self::frame_done`] counts.
    pub fn begin_frames(&mut self, total: Option<u64>) {
        self.progress = Progress {
            done: 0,
            total,
            counts_frames: true,
        };
    }

    pub fn frame_done(&mut self) -> Result<()> {
        self.progress.done += 1;
        self.report()
    }

    /// The [`Poll`](crate::life::Poll) for stepping.
    pub fn poll(&mut self, work: usize) -> Result<()> {
        // The clock is too slow to read at every step.
        if !cancel::is_time_to_ask(work) {
            return Ok(());
        }
        if self
            .last_call
            .is_some_and(|time| time.elapsed() < QUIET_TIME)
        {
            return Ok(());
        }
        self.report()
    }

    /// Calls the callback now. Fails if it asks to stop.
    pub fn report(&mut self) -> Result<()> {
        self.last_call = system::now();
        match (self.callback)(self.progress) {
            ControlFlow::Continue(()) => cancel::check(),
            ControlFlow::Break(()) => Err(cancel::cancelled()),
        }
    }
}
