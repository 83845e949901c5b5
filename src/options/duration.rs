//! `--duration`: the length of one play, as a number of frames or as a delay.

use super::table::{Opt, Options, Settings};
use super::values::{Direction, Milliseconds};
use crate::encode::Ratio;
use crate::error::{Error, Result};

impl Options {
    /// These options with the frames or the delay that `--duration` stands for, if it is given.
    ///
    /// A loop's length depends on its cycle, so that is left to the plan.
    pub(super) fn with_duration_applied(&self, settings: &Settings) -> Result<Option<Self>> {
        let Some(time) = settings.time_for_frames()? else {
            return Ok(None);
        };
        if settings.seamless {
            return Ok(None);
        }

        let mut options = self.clone();
        options.duration = None;
        let bounces = settings.direction == Direction::Bounce;

        if self.frames.is_none() {
            let shown = settings.count_in(time, 1)?;
            options.frames = Some(if bounces && shown > 2 {
                shown / 2 + 1
            } else {
                shown
            });
            return Ok(Some(options));
        }

        if self.has_own_delay() {
            return Err(Error::option(format!(
                "{}, {} and {} or {} cannot all hold; keep two of them",
                Opt::Duration,
                Opt::Frames,
                Opt::Delay,
                Opt::Fps
            )));
        }
        let shown = if bounces {
            settings.frames + settings.frames.saturating_sub(2)
        } else {
            settings.frames
        };
        options.fps = None;
        options.delay = Some(Milliseconds(Ratio::new(time, shown)));
        Ok(Some(options))
    }

    /// Whether a delay or a rate was asked for, as against coming from a recipe or from defaults.
    pub fn has_own_delay(&self) -> bool {
        let is_own =
            |opt: Opt| !self.from_picture.contains(&opt) && !self.from_defaults.contains(&opt);
        (self.delay.is_some() && is_own(Opt::Delay)) || (self.fps.is_some() && is_own(Opt::Fps))
    }
}

impl Settings {
    /// The milliseconds of `--duration` that the holds leave for the frames themselves.
    pub fn time_for_frames(&self) -> Result<Option<u64>> {
        let Some(duration) = self.duration else {
            return Ok(None);
        };
        let total = duration.0.rounded();
        let holds = self.hold_first.rounded() + self.hold_last.rounded();

        if total <= holds {
            return Err(Error::option(format!(
                "{} is {total} ms and the holds take {holds} ms of it; raise it or shorten them",
                Opt::Duration
            )));
        }
        Ok(Some(total - holds))
    }

    /// How many runs of so many frames come nearest to lasting `time` milliseconds. At least 1.
    pub fn count_in(&self, time: u64, frames: u64) -> Result<u64> {
        let frame_time = self.frame_time();
        if frame_time.numerator == 0 {
            return Err(Error::option(format!(
                "{} needs a {} above 0",
                Opt::Duration,
                Opt::Delay
            )));
        }

        let dividend = u128::from(time) * u128::from(frame_time.denominator);
        let divisor = u128::from(frames) * u128::from(frame_time.numerator);
        let nearest = (dividend + divisor / 2) / divisor;
        Ok(nearest.clamp(1, u64::MAX.into()) as u64)
    }
}
