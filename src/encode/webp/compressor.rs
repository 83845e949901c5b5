//! From a frame to the `VP8L` chunk of the part that changed.

use std::io;

use super::libwebp::{Effort, encode_still};
use crate::encode::{Compressor, EncodeSettings, Packet};
use crate::frame::{LayeredFrame, Region};

/// `RIFF`, the length and `WEBP`, which come before a still's only chunk.
const FILE_HEADER_BYTES: usize = 12;

/// The most colours that WebP stores as a palette. More make a much larger file.
const MAX_PALETTE_COLORS: usize = 256;

/// As ARGB.
const TRANSPARENT: u32 = 0;

/// Makes the packets of a [`WebpContainer`](super::WebpContainer).
pub struct WebpCompressor {
    /// As ARGB.
    palette: Vec<u32>,
    /// Whether transparent pixels can stand for unchanged ones. The picture must be opaque, and
    /// leave room for one more colour.
    can_blend: bool,
    optimize: bool,
}

impl WebpCompressor {
    pub fn new(settings: &EncodeSettings) -> Self {
        let mut palette = Vec::new();
        for &[red, green, blue, alpha] in &settings.palette {
            palette.push(u32::from_be_bytes([alpha, red, green, blue]));
        }

        let is_opaque = settings.transparent_index().is_none();
        Self {
            can_blend: is_opaque && palette.len() < MAX_PALETTE_COLORS,
            palette,
            optimize: settings.optimize,
        }
    }

    /// A packet that replaces every pixel of the region.
    fn replace(&self, frame: &LayeredFrame, region: &Region, effort: Effort) -> io::Result<Packet> {
        encode(frame.pixels(region, &self.palette), region, effort)
    }

    /// A packet that is transparent wherever `previous` is right already.
    fn blend(
        &self,
        previous: &LayeredFrame,
        frame: &LayeredFrame,
        region: &Region,
    ) -> io::Result<Packet> {
        let mut pixels = frame.pixels(region, &self.palette);
        let previous_pixels = previous.pixels(region, &self.palette);
        for (pixel, before) in pixels.iter_mut().zip(previous_pixels) {
            if *pixel == before {
                *pixel = TRANSPARENT;
            }
        }

        let mut packet = encode(pixels, region, Effort::Thorough)?;
        packet.blends = true;
        Ok(packet)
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

        let mut best = self.replace(frame, &region, Effort::Usual)?;
        if !self.optimize {
            return Ok(best);
        }

        best = smaller(best, self.replace(frame, &region, Effort::Thorough)?);
        if self.can_blend
            && let Some(previous) = previous
        {
            best = smaller(best, self.blend(previous, frame, &region)?);
        }
        Ok(best)
    }
}

/// The packet for a region's ARGB pixels.
fn encode(mut pixels: Vec<u32>, region: &Region, effort: Effort) -> io::Result<Packet> {
    let file = encode_still(&mut pixels, region.columns.len(), effort)?;
    let chunk = file[FILE_HEADER_BYTES..].to_vec();
    Ok(Packet::new(region.clone(), chunk))
}

/// The first, unless the second has fewer bytes.
fn smaller(first: Packet, second: Packet) -> Packet {
    std::cmp::min_by_key(first, second, |packet| packet.bytes.len())
}
