//! `--crossfade`: how many frames it takes, and which generations the run then needs.

use super::table::{Opt, Settings};
use super::values::Direction;
use crate::error::{Error, Result};

impl Settings {
    /// The frames that fade, which are those of a whole number of generations. 0 without a crossfade.
    pub fn fading_frames(&self) -> Result<u64> {
        let time = self.crossfade.map_or(0, |time| time.0.rounded());
        if time == 0 {
            return Ok(0);
        }

        if self.frame_time().numerator == 0 {
            return Err(Error::option(format!(
                "{} needs a {} above 0",
                Opt::Crossfade,
                Opt::Delay
            )));
        }
        Ok(self.count_in(time, self.tween)?.saturating_mul(self.tween))
    }

    /// The generations that a crossfade needs before the earliest frame. In reverse it needs none,
    /// since it is later ones that lead up to the first frame.
    pub fn lead_in_generations(&self) -> Result<u64> {
        if self.direction == Direction::Reverse {
            return Ok(0);
        }
        let steps = self.fading_frames()? / self.tween;
        Ok(steps.saturating_mul(self.step))
    }

    /// The latest time that a plain run of all the frames shows, even faintly.
    pub fn latest_time(&self) -> Result<u64> {
        let lead_in = self.lead_in_generations()?;
        let earliest = self.skip.saturating_sub(lead_in);

        let positions = self.frames.saturating_add(self.fading_frames()?);
        let steps = (positions - 1) / self.tween;
        Ok(earliest.saturating_add(steps.saturating_mul(self.step)))
    }
}
