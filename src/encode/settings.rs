//! What is to be encoded, and starting the halves of its format.

use std::io;

use super::description::{Backend, Medium};
use super::encoder::Encoder;
use super::format::{Format, VideoEncoder};
use super::packet::{Compressor, Sink};
use super::timing::Timing;
use crate::frame::Rgba;

/// The quality of video unless it is set.
pub const DEFAULT_QUALITY: u8 = 60;

/// All that an encoder knows before the first frame.
#[derive(Clone)]
pub struct EncodeSettings {
    pub format: Format,
    /// In pixels.
    pub width: usize,
    pub height: usize,
    /// The background comes first.
    pub palette: Vec<Rgba>,
    /// The colour of each paint of the drawings, for a vector format.
    pub paints: Vec<Rgba>,
    /// The same on a dark page, if the colours follow the page that the picture is on.
    pub dark_paints: Option<Vec<Rgba>>,
    pub timing: Timing,
    /// How often the animation plays. 0 is for ever.
    pub plays: u32,
    /// Whether to spend time on a smaller file.
    pub optimize: bool,
    /// ASCII text to carry, in a format that has room for a recipe.
    pub recipe: Option<String>,
    pub video_encoder: VideoEncoder,
    /// Of video, from 1 to 100.
    pub quality: u8,
    /// How many threads the built-in H.264 encoder may use.
    #[cfg_attr(not(feature = "mp4"), allow(dead_code))]
    pub threads: usize,
}

impl EncodeSettings {
    /// With every other option at its default.
    pub fn new(
        format: Format,
        width: usize,
        height: usize,
        palette: Vec<Rgba>,
        timing: Timing,
    ) -> Self {
        Self {
            format,
            width,
            height,
            palette,
            paints: Vec::new(),
            dark_paints: None,
            timing,
            plays: 0,
            optimize: false,
            recipe: None,
            video_encoder: VideoEncoder::default(),
            quality: DEFAULT_QUALITY,
            threads: 1,
        }
    }

    /// Whether the file is written from start to end, and so can go straight into a pipe.
    pub fn streams(&self) -> bool {
        self.backend().streams
    }

    /// The width and height that the file has, which for video may be more than the frames'.
    pub fn padded_size(&self) -> (usize, usize) {
        let Some(least) = self.backend().least_padded_side else {
            return (self.width, self.height);
        };
        let padded = |side: usize| side.next_multiple_of(2).max(least);
        (padded(self.width), padded(self.height))
    }

    /// Whether the file states how long its frames last and how often they play.
    pub fn is_timed(&self) -> bool {
        let is_still = self.timing.frames() <= 1;
        self.format.is_timed(is_still)
    }

    /// Makes a compressor. Each thread needs its own. A vector format has none: its packets come
    /// from a [`Tracer`](super::svg::Tracer).
    pub fn compressor(&self) -> Option<Box<dyn Compressor>> {
        let new_compressor = self.backend().compressor?;
        Some(new_compressor(self))
    }

    /// Starts a file of any format but a PNG sequence, whose packets are whole files already.
    pub fn encoder(&self, out: &mut dyn Sink) -> io::Result<Encoder> {
        let Some(start_container) = self.backend().container else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        let container = start_container(self, out)?;

        // Equal pixels say nothing of shapes, so a vector format merges its frames itself.
        let merges_equal_frames =
            self.optimize && self.format.description().medium == Medium::Lossless;
        let timing = self.timing.clone();
        Ok(Encoder::new(container, timing, merges_equal_frames))
    }

    pub(super) fn backend(&self) -> &'static Backend {
        self.format.backend(self.video_encoder)
    }

    /// The palette's transparent entry, if it has one.
    pub(super) fn transparent_index(&self) -> Option<u8> {
        let index = self.palette.iter().position(|&[.., alpha]| alpha == 0)?;
        Some(index as u8)
    }

    /// H.264's quantiser for this quality: 44 at the worst, 14 at the best.
    pub(super) fn quantiser(&self) -> u8 {
        const WORST: u8 = 44;
        const RANGE: u16 = 30;

        let improvement = u16::from(self.quality) * RANGE / 100;
        WORST - improvement as u8
    }
}
