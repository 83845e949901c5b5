//! The two halves of a format, and the packets that pass from one to the other.

use std::io::{self, Seek, Write};
use std::ops::Range;

use super::svg::{Fade, PlacedPath};
use crate::frame::{LayeredFrame, Region};

/// The half of a format that runs on any thread.
///
/// It holds only scratch space, so a packet never depends on which thread made it.
pub trait Compressor {
    /// Compresses `frame`, which will be drawn over `previous`.
    fn compress(
        &mut self,
        previous: Option<&LayeredFrame>,
        frame: &LayeredFrame,
    ) -> io::Result<Packet>;
}

/// The half of a format that takes the packets in order, and writes the file around them.
pub(super) trait Container {
    /// Adds a packet that stays on screen for these frames.
    fn add(&mut self, out: &mut dyn Sink, packet: Packet, frames: Range<u64>) -> io::Result<()>;

    /// How many bytes, at least, it has taken and not written yet.
    fn held_bytes(&self) -> u64 {
        0
    }

    /// Writes whatever is left, after the last packet.
    fn finish(self: Box<Self>, out: &mut dyn Sink) -> io::Result<()>;
}

/// Where a file's bytes go. Only formats that do not
/// [stream](super::EncodeSettings::streams) seek.
pub trait Sink: Write + Seek {}

impl<T: Write + Seek> Sink for T {}

/// What a compressor makes of one frame.
pub struct Packet {
    /// The pixels that it redraws.
    pub(super) region: Region,
    /// Whether transparent pixels in it stand for unchanged ones, where a format has the choice.
    pub(super) blends: bool,
    pub bytes: Vec<u8>,
    /// The frame itself, in place of bytes, for a codec that must see the frames in order.
    #[cfg(feature = "mp4")]
    pub(super) frame: Option<LayeredFrame>,
    /// What a vector format has in place of bytes.
    pub(super) paths: Vec<PlacedPath>,
    pub(super) fade: Option<Fade>,
}

impl Packet {
    /// A packet that redraws `region`, which is in pixels.
    pub(super) fn new(region: Region, bytes: Vec<u8>) -> Self {
        Self {
            region,
            blends: false,
            bytes,
            #[cfg(feature = "mp4")]
            frame: None,
            paths: Vec::new(),
            fade: None,
        }
    }

    /// A packet of a vector format.
    pub(super) fn of_paths(region: Region, paths: Vec<PlacedPath>) -> Self {
        Self {
            paths,
            ..Self::new(region, Vec::new())
        }
    }

    /// A packet that redraws the whole frame.
    pub(super) fn whole(frame: &LayeredFrame, bytes: Vec<u8>) -> Self {
        Self::new(frame.whole(), bytes)
    }

    /// A packet that leaves the frame for the container to compress.
    #[cfg(feature = "mp4")]
    pub(super) fn uncompressed(frame: &LayeredFrame) -> Self {
        Self {
            frame: Some(frame.clone()),
            ..Self::whole(frame, Vec::new())
        }
    }
}
