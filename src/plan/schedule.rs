//! Which generation each frame shows.
//!
//! Three counts are kept apart:
//! - a *time* is a number of steps since the starting cells;
//! - a *position* is a place in the run as it goes forwards;
//! - a *frame* is a place in the animation, which may go backwards through the positions.
//!
//! A crossfade adds a *lead-in*: the positions that would be shown just before the first frame. They
//! are part of the run, so views and cameras allow for them, but have no frames of their own.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::limits::MAX_TIME;
use crate::options::{Direction, Opt, Settings};
use crate::render::fade_weight;

/// An endless run is planned as one that ends at this time, which nobody will wait for.
const END_OF_TIME: u64 = 1 << 62;

/// One frame of a tour.
#[derive(Clone, Copy)]
pub struct ListedFrame {
    pub time: u64,
    /// The stop that it moves to, or holds at.
    pub stop: usize,
}

#[derive(Clone)]
pub struct Schedule {
    /// The time at position 0.
    pub first: u64,
    /// Generations from one that is shown to the next.
    pub step: u64,
    /// Positions for each generation that is shown. The camera moves on with each of them.
    pub tween: u64,
    /// The length of the run going forwards.
    pub positions: u64,
    /// How many of those are the lead-in: the first ones or, in reverse, the last.
    pub lead_in: u64,
    pub direction: Direction,
    pub is_endless: bool,
    /// A tour's frames, which keep to no step. There is at least one.
    listed: Option<Arc<[ListedFrame]>>,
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
            lead_in: 0,
            direction: settings.direction,
            is_endless,
            listed: None,
        }
    }

    /// The schedule of a tour.
    pub(super) fn listed(settings: &Settings, frames: Vec<ListedFrame>) -> Self {
        Self {
            first: frames[0].time,
            positions: frames.len() as u64,
            listed: Some(frames.into()),
            ..Self::new(settings, false)
        }
    }

    pub fn is_tour(&self) -> bool {
        self.listed.is_some()
    }

    /// The place of a position among a tour's frames. Its lead-in holds the frame that it leads to.
    /// Any other run has a place for each position.
    pub(super) fn place_of(&self, position: u64) -> u64 {
        match (&self.listed, self.direction) {
            (None, _) => position,
            (Some(frames), Direction::Reverse) => position.min(frames.len() as u64 - 1),
            (Some(_), _) => position.saturating_sub(self.lead_in),
        }
    }

    fn listed_at(&self, position: u64) -> Option<ListedFrame> {
        Some(self.listed.as_ref()?[self.place_of(position) as usize])
    }

    /// The stop of a tour that a position belongs to. 0 if there is none.
    pub fn stop_at(&self, position: u64) -> usize {
        self.listed_at(position).map_or(0, |frame| frame.stop)
    }

    /// Refuses a run that goes past the last generation that can be counted.
    pub(super) fn check_end(&self) -> Result<()> {
        let steps = u128::from((self.positions - 1) / self.tween);
        let last = u128::from(self.first) + steps * u128::from(self.step);
        if last > MAX_TIME.into() && !self.is_tour() {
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

    /// Adds a lead-in of so many positions, for which the first frame must be late enough.
    pub(super) fn add_lead_in(&mut self, positions: u64) {
        self.lead_in = positions;
        self.positions += positions;
        if self.direction == Direction::Forward && !self.is_tour() {
            self.first -= positions / self.tween * self.step;
        }
    }

    /// The positions that have frames of their own.
    pub fn shown_positions(&self) -> u64 {
        self.positions - self.lead_in
    }

    /// If a position fades, the one of the lead-in that it fades into, and that one's weight.
    pub fn fade_at(&self, position: u64) -> Option<(u64, u8)> {
        let shown = self.shown_positions();

        if self.direction == Direction::Reverse {
            let frames_done = self.lead_in.checked_sub(position + 1)?;
            return Some((position + shown, fade_weight(frames_done, self.lead_in)));
        }
        let frames_done = position.checked_sub(shown)?;
        Some((frames_done, fade_weight(frames_done, self.lead_in)))
    }

    pub fn frames(&self) -> u64 {
        match self.direction {
            // The way back repeats neither end.
            Direction::Bounce => self.positions + self.positions.saturating_sub(2),
            Direction::Forward | Direction::Reverse => self.shown_positions(),
        }
    }

    /// How many frames go forwards before any goes backwards.
    pub fn forward_frames(&self) -> u64 {
        match self.direction {
            Direction::Reverse => 0,
            Direction::Forward | Direction::Bounce => self.shown_positions(),
        }
    }

    pub fn position_of(&self, frame: u64) -> u64 {
        let last = self.shown_positions() - 1;
        match self.direction {
            Direction::Reverse => last - frame,
            Direction::Bounce if frame > last => 2 * last - frame,
            Direction::Forward | Direction::Bounce => self.lead_in + frame,
        }
    }

    pub fn time_at(&self, position: u64) -> u64 {
        match self.listed_at(position) {
            Some(frame) => frame.time,
            None => self.first + position / self.tween * self.step,
        }
    }

    pub fn last_time(&self) -> u64 {
        self.time_at(self.positions - 1)
    }

    /// What a camera goes by: the time multiplied by `tween`, which unlike the time itself grows
    /// with every position. A tour's camera goes by its frames.
    pub(super) fn fine_time_at(&self, position: u64) -> i128 {
        if self.is_tour() {
            return self.place_of(position).into();
        }

        let first = i128::from(self.first) * i128::from(self.tween);
        first + i128::from(position) * i128::from(self.step)
    }
}
