//! The output formats, and the questions that their descriptions answer.

use std::fmt;
use std::str::FromStr;

use super::description::{Backend, Clock, Description, Medium};
use super::table;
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
    /// Lossless animated WebP.
    Webp,
    /// H.264 video. The built-in encoder needs the `mp4` feature.
    Mp4,
    /// VP9 video, through the system's ffmpeg.
    Webm,
    /// Raw video, for any other encoder.
    Y4m,
    /// The states of the cells in view, as a numpy array of shape (frames, rows, columns).
    Npy,
    /// Vector shapes, animated with CSS, or a still for one frame.
    Svg,
}

/// What encodes MP4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VideoEncoder {
    /// lifegif's own, which works from cells.
    #[default]
    BuiltIn,
    /// The system's ffmpeg, with x264.
    Ffmpeg,
}

impl Format {
    /// A lower-case name: the extension, or `png-sequence`.
    pub fn name(self) -> &'static str {
        self.description().name
    }

    pub(crate) fn is_video(self) -> bool {
        let medium = self.description().medium;
        matches!(medium, Medium::RawVideo | Medium::CompressedVideo)
    }

    /// Whether it holds the states of cells, and no pixels.
    pub(crate) fn holds_states(self) -> bool {
        self.description().medium == Medium::States
    }

    pub(crate) fn carries_recipe(self) -> bool {
        let medium = self.description().medium;
        matches!(
            medium,
            Medium::Lossless | Medium::Vector | Medium::CompressedVideo
        )
    }

    /// Whether it is written from the drawing of each frame, and holds no pixels.
    pub(crate) fn is_vector(self) -> bool {
        self.description().medium == Medium::Vector
    }

    /// Whether it goes through a video codec, and so has a quality to set.
    pub(crate) fn is_compressed_video(self) -> bool {
        self.description().medium == Medium::CompressedVideo
    }

    /// Whether [`VideoEncoder`] makes a difference to it.
    pub(crate) fn has_choice_of_encoder(self) -> bool {
        self.description().ffmpeg_backend.is_some()
    }

    /// Whether a file states how long its frames last. `is_still` says that it has only one.
    pub(crate) fn is_timed(self, is_still: bool) -> bool {
        match &self.description().clock {
            Clock::Untimed => false,
            Clock::Delays(limits) => !(is_still && limits.still_is_untimed),
            Clock::FrameRate => true,
        }
    }

    /// Every extension, each behind `prefix`, for a message: `.gif, .png, … or .y4m`.
    pub(crate) fn list_extensions(prefix: &str) -> String {
        let mut extensions = Vec::new();
        for format in table::ALL {
            for extension in format.description().extensions {
                extensions.push(format!("{prefix}{extension}"));
            }
        }
        list_choices(&extensions)
    }

    /// The lossless formats that are one file, for a message: `GIF, PNG or WebP`.
    pub(crate) fn list_lossless() -> String {
        let mut titles = Vec::new();
        for format in table::ALL {
            let description = format.description();
            let is_one_file = !description.extensions.is_empty();
            if description.medium == Medium::Lossless && is_one_file {
                titles.push(description.title.to_owned());
            }
        }
        list_choices(&titles)
    }

    pub(super) fn description(self) -> &'static Description {
        table::describe(self)
    }

    /// What writes this format when the user has chosen `encoder`.
    pub(super) fn backend(self, encoder: VideoEncoder) -> &'static Backend {
        let description = self.description();
        match &description.ffmpeg_backend {
            Some(backend) if encoder == VideoEncoder::Ffmpeg => backend,
            _ => &description.backend,
        }
    }
}

/// `a, b or c`.
fn list_choices(choices: &[String]) -> String {
    match choices {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let extension = text.to_ascii_lowercase();
        for &format in table::ALL {
            let extensions = format.description().extensions;
            if extensions.contains(&extension.as_str()) {
                return Ok(format);
            }
        }

        let given = quoted(text);
        let known = Self::list_extensions("");
        Err(Error::option(format!(
            "unknown format {given}; use {known}"
        )))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.description().title)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_extension_chooses_its_own_format() {
        for &format in table::ALL {
            for extension in format.description().extensions {
                assert_eq!(extension.parse::<Format>().unwrap(), format);
                assert_eq!(extension.to_uppercase().parse::<Format>().unwrap(), format);
            }
        }
    }

    #[test]
    fn lists_of_formats_read_as_prose() {
        assert_eq!(
            Format::list_extensions("."),
            ".gif, .png, .apng, .webp, .mp4, .webm, .y4m, .npy or .svg"
        );
        assert_eq!(Format::list_lossless(), "GIF, PNG or WebP");
    }
}
