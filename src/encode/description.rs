//! The types that describe a format. `table.rs` has a description for each one.

use std::io;

use super::packet::{Compressor, Container, Sink};
use super::settings::EncodeSettings;

/// Everything that tells one format from another.
pub(super) struct Description {
    /// In lower case, as JSON output has it.
    pub name: &'static str,
    /// The file extensions that choose it, which are also its words for `--format`.
    pub extensions: &'static [&'static str],
    /// What messages call it.
    pub title: &'static str,
    pub medium: Medium,
    pub clock: Clock,
    /// What writes it, unless the user chooses otherwise.
    pub backend: Backend,
    /// What writes it with `--video-encoder ffmpeg`, if that makes a difference.
    pub ffmpeg_backend: Option<Backend>,
}

/// What kind of thing a format holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    /// Exact pixels, with transparency and a recipe. It can be a golden.
    Lossless,
    /// Shapes in place of pixels, with transparency and a recipe. It can be a golden.
    Vector,
    /// Video as it goes into a codec. Like all video, it is opaque and approximate.
    RawVideo,
    /// Video from a codec, which has a quality to set and a recipe, and gives all its bytes at the end.
    CompressedVideo,
    /// The state of each cell in view, with no colours, times or recipe. It can be a golden.
    States,
}

/// How a format states time.
pub(super) enum Clock {
    /// It does not.
    Untimed,
    /// Each frame has a delay of its own, and the file says how often it plays.
    Delays(DelayLimits),
    /// The file has a frame rate, and plays once.
    FrameRate,
}

/// What a format with a delay for each frame can state.
pub(super) struct DelayLimits {
    /// Whether one frame can last this many milliseconds.
    pub holds: fn(u64) -> bool,
    pub max_plays: u32,
    /// Whether a single frame is written as a plain picture, with no timing.
    pub still_is_untimed: bool,
}

/// One way to write a format.
pub(super) struct Backend {
    pub availability: Availability,
    pub max_size: Option<SizeLimit>,
    /// Video is padded to sides that are even, and at least this long. None if nothing is padded.
    pub least_padded_side: Option<usize>,
    /// Whether it writes from start to end. If not, it seeks back to fill in the header.
    pub streams: bool,
    /// None if its packets are not made from pixels, or if this build cannot write the format.
    pub compressor: Option<NewCompressor>,
    /// None if each packet is a file of its own, or if this build cannot write the format.
    pub container: Option<StartContainer>,
}

pub(super) type NewCompressor = fn(&EncodeSettings) -> Box<dyn Compressor>;
pub(super) type StartContainer =
    fn(&EncodeSettings, &mut dyn Sink) -> io::Result<Box<dyn Container>>;

/// Part of a message. It is a function because it may name options.
pub(super) type Wording = fn() -> String;

/// What a backend needs in order to work.
pub(super) enum Availability {
    Always,
    /// The system's ffmpeg. `otherwise` tells a user who lacks it what else to do.
    NeedsFfmpeg {
        otherwise: Wording,
    },
    /// A Cargo feature that this build lacks.
    #[cfg_attr(feature = "mp4", allow(dead_code))]
    NotBuilt {
        message: Wording,
    },
}

/// The largest picture, in pixels, whichever way up it is.
pub(super) struct SizeLimit {
    pub longer_side: usize,
    pub shorter_side: usize,
    /// What to do about a larger one, besides making it smaller.
    pub otherwise: Option<Wording>,
}

impl SizeLimit {
    pub const fn new(longer_side: usize, shorter_side: usize) -> Self {
        Self {
            longer_side,
            shorter_side,
            otherwise: None,
        }
    }

    pub fn holds(&self, width: usize, height: usize) -> bool {
        width.max(height) <= self.longer_side && width.min(height) <= self.shorter_side
    }
}
