//! Choosing what to redraw of a frame, and how to compress it.

use std::io;

use super::part::FramePart;
use super::vp8l;
use crate::encode::lz77::Effort;
use crate::encode::{Compressor, EncodeSettings, Packet};
use crate::frame::{LayeredFrame, Rgba};

/// The most colours that an index of one byte can tell apart.
const MAX_COLORS: usize = 256;

const TRANSPARENT: Rgba = [0; 4];

/// Makes the packets of a [`WebpContainer`](super::WebpContainer). Each is a `VP8L` bitstream.
pub struct WebpCompressor {
    settings: EncodeSettings,
    /// The palette and one more colour, for unchanged pixels, if the picture can have those.
    blending_palette: Option<Vec<Rgba>>,
}

impl WebpCompressor {
    pub fn new(settings: &EncodeSettings) -> Self {
        // A picture with transparency of its own could never erase a pixel.
        let is_opaque = settings.transparent_index().is_none();

        let mut blending_palette = None;
        if is_opaque && settings.palette.len() < MAX_COLORS {
            blending_palette = Some([&settings.palette[..], &[TRANSPARENT]].concat());
        }

        Self {
            settings: settings.clone(),
            blending_palette,
        }
    }
}

impl Compressor for WebpCompressor {
    fn compress(
        &mut self,
        previous: Option<&LayeredFrame>,
        frame: &LayeredFrame,
    ) -> io::Result<Packet> {
        // Offsets are stored halved, so they must be even.
        let mut region = frame.region_to_redraw(previous);
        region.columns.start -= region.columns.start % 2;
        region.rows.start -= region.rows.start % 2;

        let part = FramePart {
            frame,
            region: &region,
            palette: &self.settings.palette,
            blends_over: None,
        };
        let mut best = compress_quickly(&part);
        if !self.settings.optimize {
            return Ok(best);
        }

        best = smaller(best, compress_hard(&part));

        // Only `--optimize` blends, since that gives an opaque file an alpha channel.
        if let Some(palette) = &self.blending_palette
            && previous.is_some()
        {
            let blended = FramePart {
                palette,
                blends_over: previous,
                ..part
            };
            best = smaller(best, compress_hard(&blended));
        }
        Ok(best)
    }
}

/// In the layout that is nearly always the smaller.
fn compress_quickly(part: &FramePart<'_>) -> Packet {
    let bytes = match part.block_side() {
        Some(side) => vp8l::from_cells(part, side, Effort::Usual),
        None => vp8l::from_pixels(part, Effort::Usual),
    };
    packet(part, bytes)
}

/// In each layout that is possible.
fn compress_hard(part: &FramePart<'_>) -> Packet {
    let of_pixels = packet(part, vp8l::from_pixels(part, Effort::Thorough));
    let Some(side) = part.block_side() else {
        return of_pixels;
    };

    let of_cells = packet(part, vp8l::from_cells(part, side, Effort::Thorough));
    smaller(of_pixels, of_cells)
}

fn packet(part: &FramePart<'_>, bytes: Vec<u8>) -> Packet {
    let mut packet = Packet::new(part.region.clone(), bytes);
    packet.blends = part.blends_over.is_some();
    packet
}

/// The first, unless the second has fewer bytes.
fn smaller(first: Packet, second: Packet) -> Packet {
    std::cmp::min_by_key(first, second, |packet| packet.bytes.len())
}
