//! From a frame to PNG's deflated scanlines.

use std::io;
use std::ops::Range;

use flate2::{Compress, Compression, FlushCompress, Status};

use super::chunks::{bit_depth, write_chunk, write_header};
use crate::encode::{Compressor, EncodeSettings, Format, Packet};
use crate::frame::{LayeredFrame, Region};

/// The filter of a scanline that is stored as it is.
const FILTER_NONE: u8 = 0;
/// The filter of a scanline that is stored as its difference from the one above.
const FILTER_UP: u8 = 2;

/// The most bytes that deflate can copy at once.
const LONGEST_MATCH: usize = 258;

/// How a scanline that repeats the one above is stored.
#[derive(Clone, Copy)]
enum RepeatedRows {
    /// As it is, for deflate to find the copy.
    Copied,
    /// As its difference, which is all zeros.
    Zeroed,
}

impl RepeatedRows {
    fn other(self) -> Self {
        match self {
            Self::Copied => Self::Zeroed,
            Self::Zeroed => Self::Copied,
        }
    }
}

/// Makes the image data of an APNG frame, or a whole file of a PNG sequence.
pub struct PngCompressor<'a> {
    settings: &'a EncodeSettings,
    /// Kept between frames, since setting it up costs as much as a small frame.
    deflater: Compress,
}

impl<'a> PngCompressor<'a> {
    pub fn new(settings: &'a EncodeSettings) -> Self {
        Self {
            settings,
            deflater: zlib_deflater(Compression::default()),
        }
    }

    /// A still picture of the frame.
    fn whole_file(&mut self, frame: &LayeredFrame, recipe: Option<&str>) -> io::Result<Vec<u8>> {
        let data = self.image_data(frame, 0..frame.height())?;

        let mut file = Vec::new();
        write_header(&mut file, self.settings, recipe)?;
        write_chunk(&mut file, b"IDAT", &[&data])?;
        write_chunk(&mut file, b"IEND", &[])?;
        Ok(file)
    }

    /// The zlib stream of these rows of pixels.
    fn image_data(&mut self, frame: &LayeredFrame, rows: Range<usize>) -> io::Result<Vec<u8>> {
        let depth = bit_depth(self.settings);

        // A repeated row is one match, unless it is too long for that. Zeros are cheaper then.
        let repeats = if frame.width() * depth / 8 > LONGEST_MATCH {
            RepeatedRows::Zeroed
        } else {
            RepeatedRows::Copied
        };
        let lines = scanlines(frame, rows.clone(), depth, repeats);
        let mut best = deflate(&mut self.deflater, &lines)?;

        if self.settings.optimize {
            let other_lines = scanlines(frame, rows, depth, repeats.other());
            let mut candidates = vec![lines, other_lines];
            candidates.dedup();

            for lines in candidates {
                let bytes = deflate_hard(&lines)?;
                if bytes.len() < best.len() {
                    best = bytes;
                }
            }
        }
        Ok(best)
    }
}

impl Compressor for PngCompressor<'_> {
    fn compress(
        &mut self,
        previous: Option<&LayeredFrame>,
        frame: &LayeredFrame,
    ) -> io::Result<Packet> {
        if self.settings.format == Format::PngSequence {
            // Only the first file carries the recipe.
            let recipe = match previous {
                None => self.settings.recipe.as_deref(),
                Some(_) => None,
            };
            let file = self.whole_file(frame, recipe)?;
            return Ok(Packet::whole(frame, file));
        }

        // Whole rows are redrawn, since ffmpeg 5.1 misplaces low-depth frames with an x offset.
        let region = Region {
            columns: 0..frame.width(),
            rows: frame.region_to_redraw(previous).rows,
        };
        let data = self.image_data(frame, region.rows.clone())?;
        Ok(Packet::new(region, data))
    }
}

/// What PNG deflates: for each row, a filter byte and then the packed pixels.
fn scanlines(
    frame: &LayeredFrame,
    rows: Range<usize>,
    depth: usize,
    repeats: RepeatedRows,
) -> Vec<u8> {
    let line_bytes = (frame.width() * depth).div_ceil(8);
    let mut lines = Vec::with_capacity((1 + line_bytes) * rows.len());

    // The pixels are padded with zeros to fill the last byte.
    let mut pixels = vec![0; line_bytes * 8 / depth];
    let mut line = vec![0; line_bytes];
    // PNG takes the line above the first to be zeros.
    let mut line_above = vec![0; line_bytes];

    for band in frame.bands(rows) {
        frame.draw_row(band.start, 0, &mut pixels[..frame.width()]);
        pack(&pixels, depth, &mut line);

        for y in band.clone() {
            let is_zeroed = match repeats {
                RepeatedRows::Copied => false,
                RepeatedRows::Zeroed => y > band.start || line == line_above,
            };
            if is_zeroed {
                lines.push(FILTER_UP);
                lines.resize(lines.len() + line_bytes, 0);
            } else {
                lines.push(FILTER_NONE);
                lines.extend_from_slice(&line);
            }
        }
        std::mem::swap(&mut line_above, &mut line);
    }
    lines
}

/// Packs pixels of `depth` bits into bytes, the leftmost in the highest bits.
fn pack(pixels: &[u8], depth: usize, line: &mut [u8]) {
    match depth {
        1 => pack_bits(pixels, line),
        2 => pack_groups::<4>(pixels, line),
        4 => pack_groups::<2>(pixels, line),
        _ => line.copy_from_slice(pixels),
    }
}

/// Packs pixels that are all 0 or 1, which is the usual case.
fn pack_bits(pixels: &[u8], line: &mut [u8]) {
    // Multiplying by this moves the lowest bit of each byte into the top byte, first byte highest.
    const GATHER_BITS: u64 = 0x8040_2010_0804_0201;

    let (groups, _) = pixels.as_chunks::<8>();
    for (byte, &group) in line.iter_mut().zip(groups) {
        let gathered = u64::from_le_bytes(group).wrapping_mul(GATHER_BITS);
        *byte = (gathered >> 56) as u8;
    }
}

/// The group's size is a constant so that the inner loop unrolls.
fn pack_groups<const PER_BYTE: usize>(pixels: &[u8], line: &mut [u8]) {
    let depth = 8 / PER_BYTE;
    let (groups, _) = pixels.as_chunks::<PER_BYTE>();

    for (byte, group) in line.iter_mut().zip(groups) {
        let mut packed = 0;
        for &pixel in group {
            packed = (packed << depth) | pixel;
        }
        *byte = packed;
    }
}

fn zlib_deflater(level: Compression) -> Compress {
    let with_zlib_header = true;
    Compress::new(level, with_zlib_header)
}

fn deflate(deflater: &mut Compress, lines: &[u8]) -> io::Result<Vec<u8>> {
    deflater.reset();

    // Only a first guess: the room doubles whenever it runs out.
    let mut bytes = Vec::with_capacity(lines.len() / 16 + 64);
    loop {
        let unread = &lines[deflater.total_in() as usize..];
        let status = deflater.compress_vec(unread, &mut bytes, FlushCompress::Finish)?;
        if status == Status::StreamEnd {
            return Ok(bytes);
        }
        bytes.reserve(bytes.len());
    }
}

/// libdeflate's near-optimal parsing is smaller than Zopfli's here, and many times faster.
#[cfg(feature = "libdeflate")]
fn deflate_hard(lines: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressor = libdeflater::Compressor::new(libdeflater::CompressionLvl::best());
    let mut bytes = vec![0; compressor.zlib_compress_bound(lines.len())];
    let length = compressor
        .zlib_compress(lines, &mut bytes)
        .map_err(io::Error::other)?;

    // A copy, so that the packet does not hold on to all that room.
    Ok(bytes[..length].to_vec())
}

#[cfg(not(feature = "libdeflate"))]
fn deflate_hard(lines: &[u8]) -> io::Result<Vec<u8>> {
    deflate(&mut zlib_deflater(Compression::best()), lines)
}
