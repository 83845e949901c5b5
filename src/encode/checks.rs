//! Refusing, before any work, whatever a format's description says that it cannot hold.

use super::description::{Availability, Clock, DelayLimits};
use super::format::{Format, VideoEncoder};
use super::settings::EncodeSettings;
use super::timing::Ratio;
use super::{ffmpeg, svg, y4m};
use crate::error::{Error, Result};
use crate::spelling::Opt;

/// Browsers slow an animated picture down if its frames are shorter than this.
const MIN_PICTURE_MILLISECONDS: u64 = 20;
const MIN_VIDEO_MILLISECONDS: u64 = 1;

impl Format {
    /// Fails if this build, on this machine, cannot write the format.
    pub(crate) fn check_available(self, encoder: VideoEncoder) -> Result<()> {
        match self.backend(encoder).availability {
            Availability::Always => Ok(()),
            Availability::NeedsFfmpeg { otherwise } => ffmpeg::check_installed(&otherwise()),
            Availability::NotBuilt { message } => Err(Error::unsupported(message())),
        }
    }

    /// Fails if frames this short cannot be shown.
    pub(crate) fn check_delay(self, milliseconds: Ratio) -> Result<()> {
        match self.description().clock {
            Clock::Delays(_) if milliseconds.is_below(MIN_PICTURE_MILLISECONDS) => {
                Err(Error::option(format!(
                    "browsers slow {self} down above 50 frames a second; use {} or \
                     {} with a larger {}, or write video",
                    Opt::Fps.with("50"),
                    Opt::Delay.with("20"),
                    Opt::Step
                )))
            }
            Clock::FrameRate if milliseconds.is_below(MIN_VIDEO_MILLISECONDS) => {
                Err(Error::option(format!(
                    "video holds at most 1000 frames a second; raise {} or lower {}",
                    Opt::Delay,
                    Opt::Fps
                )))
            }
            _ => Ok(()),
        }
    }
}

impl EncodeSettings {
    /// Fails if the format cannot hold these colours, this size or this timing.
    pub fn check(&self) -> Result<()> {
        self.check_color_schemes()?;
        self.check_transparency()?;
        self.check_size()?;
        self.check_timing()
    }

    fn check_color_schemes(&self) -> Result<()> {
        let format = self.format;
        if self.dark_paints.is_none() || format.is_vector() {
            return Ok(());
        }

        Err(Error::option(format!(
            "{} is for SVG only, as {format} cannot follow the page's colours; \
             give {} or {}, or write .svg",
            Opt::Theme.with("auto"),
            Opt::Theme.with("light"),
            Opt::Theme.with("dark")
        )))
    }

    fn check_transparency(&self) -> Result<()> {
        let format = self.format;
        if !format.is_video() || self.transparent_index().is_none() {
            return Ok(());
        }

        let lossless = Format::list_lossless();
        Err(Error::option(format!(
            "{format} video cannot be transparent; give {}, {} and {} solid colours, or \
             write {lossless}",
            Opt::Dead,
            Opt::Alive,
            Opt::Background
        )))
    }

    fn check_size(&self) -> Result<()> {
        if self.format.is_vector() {
            return svg::check_strip(self);
        }
        let Some(limit) = &self.backend().max_size else {
            return Ok(());
        };
        if limit.holds(self.width, self.height) {
            return Ok(());
        }

        let mut message = format!(
            "{} holds at most {}x{} pixels, not {}x{}; lower {} or {}",
            self.format,
            limit.longer_side,
            limit.shorter_side,
            self.width,
            self.height,
            Opt::Scale,
            Opt::Size
        );
        if let Some(otherwise) = limit.otherwise {
            message.push_str(", or ");
            message.push_str(&otherwise());
        }
        Err(Error::limit(message))
    }

    fn check_timing(&self) -> Result<()> {
        if !self.is_timed() {
            return Ok(());
        }
        self.format.check_delay(self.timing.least_delay())?;

        match &self.format.description().clock {
            Clock::Untimed => Ok(()),
            Clock::Delays(limits) => self.check_delay_limits(limits),
            Clock::FrameRate => y4m::check_rate(&self.timing),
        }
    }

    fn check_delay_limits(&self, limits: &DelayLimits) -> Result<()> {
        let format = self.format;

        for milliseconds in self.timing.times_to_check() {
            if !(limits.holds)(milliseconds) {
                return Err(Error::limit(format!(
                    "{format} cannot show one frame for {milliseconds} ms; lower {}, \
                     {} or {}",
                    Opt::Delay,
                    Opt::HoldFirst,
                    Opt::HoldLast
                )));
            }
        }

        let max_plays = limits.max_plays;
        if self.plays > max_plays {
            return Err(Error::limit(format!(
                "{format} counts at most {max_plays} plays; use {} to play for ever",
                Opt::Plays.with("0")
            )));
        }
        Ok(())
    }
}
