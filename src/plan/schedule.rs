//! Which generation each frame shows.
//!
//! Three counts are kept apart:
//! - a *time* is a number of steps since the starting cells;
//! - a *position* is a place in the run as it goes forwards;
//! - a *frame* is a place in the animation, which may go backwards through the positions.

use crate::error::{Error, Result};
use crate::limits::MAX_TIME;
use crate::options::{Direction, Opt, Settings};

/// An endless run is planned as one that ends at this time, which nobody will wait for.
const END_OF_TIME: u64 = 1 << 62;

#[derive(Clone, Copy)]
pub struct Schedule {
    /// The time at position 0.
    pub first: u64,
    /// Generations from one that is shown to the next.
    pub step: u64,
    /// Positions for each generation that is shown. The camera moves on with each of them.
    pub tween: u64,
    /// The length of the run going forwards.
    pub positions: u64,
    pub direction: Direction,
    pub is_endless: bool,
}

impl Schedule {
    /// The schedule that the settings give, before any search for a loop or an early end.
    pub(super) fn new(settings: &Settings, may_be_endless: bool) -> Self {
        let is_endless = may_be_endless && settings.direction == Direction::Forward;
        let positions = if is_endless {
            let steps_left = (MAX_TIME - settings.skip) / settings.step;
            (END_OF_TIME / settings.step).clamp(1, steps_left + 1)
        } else {
            settings.frames
        };

        Self {
            first: settings.skip,
            step: settings.step,
            tween: settings.tween,
            positions,
            direction: settings.direction,
            is_endless,
        }
    }

    /// Refuses a run that goes past the last generation that can be counted.
    pub(super) fn check_end(&self) -> Result<()> {
        let steps = u128::from((self.positions - 1) / self.tween);
        if u128::from(self.first) + steps * u128::from(self.step) > MAX_TIME.into() {
            return Err(Error::limit(format!(
                "the last frame is past the limit of 2^63 generations; lower {}, {} or {}",
                Opt::Skip,
                Opt::Step,
                Opt::Frames
            )));
        }
        Ok(())
    }

    /// Ends the run after so many positions.
    pub(super) fn end_after(&mut self, positions: u64) {
        self.positions = positions;
        self.is_endless = false;
    }

    /// Starts whole periods later, no sooner than `time`.
    pub(super) fn delay_until(&mut self, time: u64, period: u64) {
        let wait = time.saturating_sub(self.first);
        self.first += wait.next_multiple_of(period);
    }

    pub fn frames(&self) -> u64 {
        match self.direction {
            // The way back repeats neither end.
            Direction::Bounce => self.positions + self.positions.saturating_sub(2),
            Direction::Forward | Direction::Reverse => self.positions,
        }
    }

    /// How many frames go forwards before any goes backwards.
    pub fn forward_frames(&self) -> u64 {
        match self.direction {
            Direction::Reverse => 0,
            Direction::Forward | Direction::Bounce => self.positions,
        }
    }

    pub fn position_of(&self, frame: u64) -> u64 {
        let last = self.positions - 1;
        match self.direction {
            Direction::Reverse => last - frame,
            Direction::Bounce if frame > last => 2 * last - frame,
            Direction::Forward | Direction::Bounce => frame,
        }
    }

    pub fn time_at(&self, position: u64) -> u64 {
        self.first + position / self.tween * self.step
    }

    pub fn last_time(&self) -> u64 {
        self.time_at(self.positions - 1)
    }

    /// The time multiplied by `tween`, which unlike the time itself grows with every position.
    pub(super) fn fine_time_at(&self, position: u64) -> i128 {
        let first = i128::from(self.first) * i128::from(self.tween);
        first + i128::from(position) * i128::from(self.step)
    }
}
