//! From frames to bytes. Nothing here knows of Life.
//!
//! Each format has two halves. A [`Compressor`] turns a frame and the one before it into a packet,
//! on any thread and in any order. An [`Encoder`] takes the packets in order and writes the file.

mod ffmpeg;
mod format;
mod gif;
mod level;
#[cfg(feature = "mp4")]
mod mp4;
mod png;
mod timing;
#[cfg(feature = "webp")]
mod webp;
mod y4m;
mod yuv;

use std::io::{self, Seek, Write};
use std::ops::Range;

pub use format::{Format, VideoEncoder};
pub use timing::{Ratio, Timing};

use crate::frame::{LayeredFrame, Region, Rgba};

/// What marks a recipe: the start of a GIF comment, or the keyword of a PNG text chunk.
pub const RECIPE_KEYWORD: &str = "lifegif";
/// The WebP chunk that holds a recipe.
pub const RECIPE_CHUNK: &[u8; 4] = b"LIFE";

/// The quality of video unless it is set.
pub const DEFAULT_QUALITY: u8 = 60;

/// Equal frames are merged up to the longest time that every image format can state.
const MAX_MERGED_MILLISECONDS: u64 = 65_000;

/// All that an encoder knows before the first frame.
#[derive(Clone)]
pub struct EncodeSettings {
    pub format: Format,
    pub width: usize,
    pub height: usize,
    /// The background comes first.
    pub palette: Vec<Rgba>,
    pub timing: Timing,
    /// 0 is for ever.
    pub plays: u32,
    pub optimize: bool,
    /// ASCII text to carry in a lossless picture.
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
        let video_encoder = VideoEncoder::default();
        Self {
            format,
            width,
            height,
            palette,
            timing,
            plays: 0,
            optimize: false,
            recipe: None,
            video_encoder,
            quality: DEFAULT_QUALITY,
            threads: 1,
        }
    }

    fn transparent_index(&self) -> Option<u8> {
        self.palette
            .iter()
            .position(|color| color[3] == 0)
            .map(|index| index as u8)
    }

    fn uses_ffmpeg(&self) -> bool {
        self.format.uses_ffmpeg(self.video_encoder)
    }

    /// H.264's quantiser for this quality: 44 at the worst, 14 at the best.
    fn quantiser(&self) -> u8 {
        44 - (u16::from(self.quality) * 3 / 10) as u8
    }

    /// Whether the file is written from start to end, and so can go straight into a pipe.
    pub fn streams(&self) -> bool {
        !matches!(self.format, Format::Png | Format::Webp)
    }

    pub fn compressor(&self) -> Box<dyn Compressor + '_> {
        match self.format {
            Format::Gif => Box::new(gif::GifCompressor::new(self)),
            Format::Png | Format::PngSequence => Box::new(png::PngCompressor::new(self)),
            #[cfg(feature = "webp")]
            Format::Webp => Box::new(webp::WebpCompressor::new(self)),
            #[cfg(feature = "mp4")]
            Format::Mp4 if !self.uses_ffmpeg() => Box::new(mp4::Uncompressed),
            _ => Box::new(y4m::Planar(yuv::Converter::new(self, 2))),
        }
    }

    /// Starts a file of any format but a PNG sequence, whose packets are whole files already.
    pub fn encoder(&self, out: &mut dyn Sink) -> io::Result<Encoder> {
        let container: Box<dyn Container> = match self.format {
            _ if self.uses_ffmpeg() => Box::new(ffmpeg::Ffmpeg::start(self)?),
            Format::Gif => Box::new(gif::GifContainer::start(self)?),
            Format::Png => Box::new(png::PngContainer::start(self, out)?),
            #[cfg(feature = "webp")]
            Format::Webp => Box::new(webp::WebpContainer::start(self, out)?),
            #[cfg(feature = "mp4")]
            Format::Mp4 => Box::new(mp4::Mp4::new(self)),
            Format::Y4m => Box::new(y4m::Y4m::start(self, out)?),
            _ => return Err(io::ErrorKind::Unsupported.into()),
        };
        let merges = self.optimize && !self.format.is_video();
        Ok(Encoder {
            container,
            timing: self.timing.clone(),
            merges,
            pending: None,
            frames: 0..0,
        })
    }
}

/// Where a file's bytes go. Only formats that do not [stream](EncodeSettings::streams) seek.
pub trait Sink: Write + Seek {}
impl<T: Write + Seek> Sink for T {}

/// One frame, compressed.
pub struct Packet {
    /// The pixels that it redraws.
    region: Region,
    /// Whether transparent pixels in it stand for unchanged ones, where a format has the choice.
    #[cfg(feature = "webp")]
    blends: bool,
    pub bytes: Vec<u8>,
}

impl Packet {
    /// `region` is in pixels.
    fn new(region: Region, bytes: Vec<u8>) -> Self {
        Self {
            region,
            #[cfg(feature = "webp")]
            blends: false,
            bytes,
        }
    }

    /// A packet that redraws the whole frame.
    fn whole(frame: &LayeredFrame, bytes: Vec<u8>) -> Self {
        Self::new(
            Region {
                columns: 0..frame.width(),
                rows: 0..frame.height(),
            },
            bytes,
        )
    }
}

/// Holds only scratch space, so a packet never depends on which thread made it.
pub trait Compressor {
    fn compress(
        &mut self,
        previous: Option<&LayeredFrame>,
        frame: &LayeredFrame,
    ) -> io::Result<Packet>;
}

/// The framing that a format puts around packets.
trait Container {
    /// Adds a packet that stays on screen for these frames.
    fn add(&mut self, out: &mut dyn Sink, packet: Packet, frames: Range<u64>) -> io::Result<()>;
    fn finish(self: Box<Self>, out: &mut dyn Sink) -> io::Result<()>;
}

pub struct Encoder {
    container: Box<dyn Container>,
    timing: Timing,
    merges: bool,
    /// The latest packet, held back in case the next frame is the same, and the frames it shows.
    pending: Option<Packet>,
    frames: Range<u64>,
}

impl Encoder {
    pub fn add(
        &mut self,
        out: &mut dyn Sink,
        packet: Packet,
        same_as_before: bool,
    ) -> io::Result<()> {
        let longer = self.frames.start..self.frames.end + 1;
        if self.merges
            && same_as_before
            && self.timing.milliseconds(&longer) <= MAX_MERGED_MILLISECONDS
        {
            self.frames = longer;
            return Ok(());
        }
        let shown = std::mem::replace(&mut self.frames, longer.end - 1..longer.end);
        self.pending
            .replace(packet)
            .map_or(Ok(()), |earlier| self.container.add(out, earlier, shown))
    }

    pub fn finish(mut self, out: &mut dyn Sink) -> io::Result<()> {
        if let Some(packet) = self.pending {
            self.container.add(out, packet, self.frames)?;
        }
        self.container.finish(out)
    }
}
