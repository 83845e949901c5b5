//! How long each frame stays up.

use std::time::{Duration, Instant};

/// The longest that a signal goes unseen.
pub const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// The speed can be doubled or halved up to this many times.
const MAX_DOUBLINGS: i32 = 7;

/// A frame that is later than this has met a stall, and the lost time is not made up.
const MAX_LATENESS: Duration = Duration::from_millis(50);

/// The clock of the frame on show.
pub struct Pace {
    start: Instant,
    /// The frame's time at normal speed.
    duration: Duration,
    is_paused: bool,
    /// How often the speed was doubled. Negative if it was halved.
    doublings: i32,
}

impl Pace {
    pub fn new() -> Self {
        Self {
            start: Instant::now(),
            duration: Duration::ZERO,
            is_paused: false,
            doublings: 0,
        }
    }

    pub fn begin_frame(&mut self, duration: Duration) {
        // Counting from the end of the frame before keeps the pace even.
        self.start = self.due();
        if self.start.elapsed() >= MAX_LATENESS {
            self.start = Instant::now();
        }
        self.duration = duration;
    }

    pub fn is_frame_over(&self) -> bool {
        !self.is_paused && Instant::now() >= self.due()
    }

    /// How long to wait before looking again at the clock and for signals.
    pub fn next_wait(&self) -> Duration {
        if self.is_paused {
            return SIGNAL_CHECK_INTERVAL;
        }
        let time_left = self.due().saturating_duration_since(Instant::now());
        time_left.min(SIGNAL_CHECK_INTERVAL)
    }

    pub fn pause(&mut self) {
        self.is_paused = true;
    }

    pub fn toggle_pause(&mut self) {
        self.is_paused = !self.is_paused;
        self.start = Instant::now();
    }

    pub fn faster(&mut self) {
        self.doublings = (self.doublings + 1).min(MAX_DOUBLINGS);
    }

    pub fn slower(&mut self) {
        self.doublings = (self.doublings - 1).max(-MAX_DOUBLINGS);
    }

    /// For the status line. None at normal speed.
    pub fn remark(&self) -> Option<String> {
        let factor = 1 << self.doublings.abs();
        if self.is_paused {
            Some("paused".into())
        } else if self.doublings > 0 {
            Some(format!("speed x{factor}"))
        } else if self.doublings < 0 {
            Some(format!("speed 1/{factor}"))
        } else {
            None
        }
    }

    /// When the frame's time is over.
    fn due(&self) -> Instant {
        let speed = 2f64.powi(self.doublings);
        self.start + self.duration.div_f64(speed)
    }
}
