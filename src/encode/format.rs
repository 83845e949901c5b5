//! The output formats, and what each cannot hold.

use std::fmt;
use std::str::FromStr;

use super::{EncodeSettings, Ratio, ffmpeg, png, y4m};
use crate::error::{Error, Result};
use crate::messages::quoted;

/// A kind of output. Parses from its usual file extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Animated GIF.
    Gif,
    /// APNG, or a plain PNG for one frame.
    Png,
    /// A numbered PNG file for each frame.
    PngSequence,
    /// Lossless animated WebP. Writing it needs the `webp` feature.
    Webp,
    /// H.264 video. The built-in encoder needs the `mp4` feature.
    Mp4,
    /// VP9 video, through the system's ffmpeg.
    Webm,
    /// Raw video, for any other encoder.
    Y4m,
}

/// What encodes MP4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VideoEncoder {
    /// OpenH264, compiled in.
    #[default]
    BuiltIn,
    /// The system's ffmpeg, with x264.
    Ffmpeg,
}

impl Format {
    /// A lower-case name: the extension, or `png-sequence`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gif => "gif",
            Self::Png => "png",
            Self::PngSequence => "png-sequence",
            Self::Webp => "webp",
            Self::Mp4 => "mp4",
            Self::Webm => "webm",
            Self::Y4m => "y4m",
        }
    }

    pub(crate) fn is_video(self) -> bool {
        matches!(self, Self::Mp4 | Self::Webm | Self::Y4m)
    }

    pub(super) fn uses_ffmpeg(self, encoder: VideoEncoder) -> bool {
        self == Self::Webm || (self == Self::Mp4 && encoder == VideoEncoder::Ffmpeg)
    }

    /// Fails if frames this short cannot be shown.
    pub(crate) fn check_delay(self, milliseconds: Ratio) -> Result<()> {
        match self.is_video() {
            true if milliseconds.is_below(1) => Err(Error::option(
                "video holds at most 1000 frames a second; raise --delay or lower --fps",
            )),
            false if milliseconds.is_below(20) && self != Self::PngSequence => {
                Err(Error::option(format!(
                    "browsers slow {self} down above 50 frames a second; use --fps 50 or --delay 20 \
                 with a larger --step, or write video"
                )))
            }
            _ => Ok(()),
        }
    }

    /// Fails if this build, on this machine, cannot write the format.
    pub(crate) fn check_available(self, encoder: VideoEncoder) -> Result<()> {
        match self {
            _ if self.uses_ffmpeg(encoder) => ffmpeg::check_installed(self),
            Self::Webp if !cfg!(feature = "webp") => Err(Error::unsupported(
                "this build cannot write WebP; build it with the `webp` feature",
            )),
            Self::Mp4 if !cfg!(feature = "mp4") => Err(Error::unsupported(
                "this build has no MP4 encoder; use --video-encoder ffmpeg, or build with the `mp4` feature",
            )),
            _ => Ok(()),
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.to_ascii_lowercase();
        let name = if name == "apng" { "png" } else { &name };
        let found = [
            Self::Gif,
            Self::Png,
            Self::Webp,
            Self::Mp4,
            Self::Webm,
            Self::Y4m,
        ]
        .into_iter()
        .find(|format| format.name() == name);
        found.ok_or_else(|| {
            Error::option(format!(
                "unknown format {}; use gif, png, apng, webp, mp4, webm or y4m",
                quoted(text)
            ))
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Gif => "GIF",
            Self::Png => "PNG",
            Self::PngSequence => "a PNG sequence",
            Self::Webp => "WebP",
            Self::Mp4 => "MP4",
            Self::Webm => "WebM",
            Self::Y4m => "Y4M",
        })
    }
}

impl EncodeSettings {
    /// Whether the file states how long its frames last and how often they play.
    pub fn is_timed(&self) -> bool {
        self.format != Format::PngSequence
            && (self.format != Format::Png || self.timing.frames() > 1)
    }

    /// Refuses, before any work, whatever the format cannot hold.
    pub fn check(&self) -> Result<()> {
        let format = self.format;
        if format.is_video() && self.transparent_index().is_some() {
            let remedy = "give --dead and --alive solid colours, or write GIF, PNG or WebP";
            return Err(Error::option(format!(
                "{format} video cannot be transparent; {remedy}"
            )));
        }
        self.check_size()?;
        if self.is_timed() {
            self.check_timing()
        } else {
            Ok(())
        }
    }

    fn check_size(&self) -> Result<()> {
        let Self {
            format,
            width,
            height,
            ..
        } = *self;
        let built_in = format == Format::Mp4 && !self.uses_ffmpeg();
        let (longer, shorter) = match format {
            _ if built_in => (3840, 2160),
            Format::Gif => (65_535, 65_535),
            Format::Webp => (16_383, 16_383),
            Format::Mp4 | Format::Webm => (16_384, 8192),
            _ => return Ok(()),
        };
        if width.max(height) <= longer && width.min(height) <= shorter {
            return Ok(());
        }
        let other_way = if built_in {
            ", or use --video-encoder ffmpeg"
        } else {
            ""
        };
        Err(Error::limit(format!(
            "{format} holds at most {longer}x{shorter} pixels, not {width}x{height}; lower --scale or --size{other_way}"
        )))
    }

    fn check_timing(&self) -> Result<()> {
        let format = self.format;
        format.check_delay(self.timing.least_delay())?;
        if format.is_video() {
            return y4m::check_rate(&self.timing);
        }
        let holds = |time: u64| match format {
            Format::Gif => time <= 655_340,
            Format::Png => png::delay_fraction(time).is_some(),
            _ => time < 1 << 24,
        };
        if let Some(time) = self.timing.extremes().find(|&time| !holds(time)) {
            let remedy = "lower --delay, --hold-first or --hold-last";
            return Err(Error::limit(format!(
                "{format} cannot show one frame for {time} ms; {remedy}"
            )));
        } else if self.plays > 65_535 && format != Format::Png {
            return Err(Error::limit(format!(
                "{format} counts at most 65535 plays; use --plays 0 to play for ever"
            )));
        }
        Ok(())
    }
}
