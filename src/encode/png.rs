//! PNG, APNG and the files of a PNG sequence.
//!
//! The chunks are framed here because the `png` crate takes no frames that are compressed already.

use std::io::{self, SeekFrom, Write};
use std::ops::Range;

use flate2::{Compress, Compression, FlushCompress, Status};

use super::{
    Compressor, Container, EncodeSettings, Format, Packet, RECIPE_KEYWORD, Ratio, Sink, Timing,
};
use crate::frame::{LayeredFrame, Region};
use crate::math::bits_for;

const FILTER_NONE: u8 = 0;
const FILTER_UP: u8 = 2;

/// The most bytes that deflate can copy at once.
const LONGEST_MATCH: usize = 258;

/// The lowest of 1, 2, 4 and 8 bits that holds the palette.
fn bit_depth(spec: &EncodeSettings) -> usize {
    bits_for(spec.palette.len()).next_power_of_two() as usize
}

/// A time in milliseconds as the fraction of a second that APNG stores, if it fits.
pub fn delay_fraction(milliseconds: u64) -> Option<[u16; 2]> {
    let seconds = match milliseconds {
        0..=65_535 => Ratio {
            numerator: milliseconds,
            denominator: 1000,
        },
        _ => Ratio::new(milliseconds, 1000),
    };
    Some([
        seconds.numerator.try_into().ok()?,
        seconds.denominator as u16,
    ])
}

fn write_chunk(out: &mut (impl Write + ?Sized), name: &[u8; 4], parts: &[&[u8]]) -> io::Result<()> {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    out.write_all(&(length as u32).to_be_bytes())?;
    let mut checksum = crc32fast::Hasher::new();
    for part in [&name[..]].iter().chain(parts) {
        checksum.update(part);
        out.write_all(part)?;
    }
    out.write_all(&checksum.finalize().to_be_bytes())
}

fn write_header(
    out: &mut (impl Write + ?Sized),
    spec: &EncodeSettings,
    recipe: Option<&str>,
) -> io::Result<()> {
    out.write_all(b"\x89PNG\r\n\x1a\n")?;
    let size = [spec.width as u32, spec.height as u32].map(u32::to_be_bytes);
    write_chunk(
        out,
        b"IHDR",
        &[size.as_flattened(), &[bit_depth(spec) as u8, 3, 0, 0, 0]],
    )?;
    write_chunk(
        out,
        b"PLTE",
        &spec
            .palette
            .iter()
            .map(|color| &color[..3])
            .collect::<Vec<_>>(),
    )?;
    if let Some(last) = spec.transparent_index() {
        write_chunk(
            out,
            b"tRNS",
            &spec.palette[..=last.into()]
                .iter()
                .map(|color| &color[3..])
                .collect::<Vec<_>>(),
        )?;
    }
    recipe.map_or(Ok(()), |recipe| {
        write_chunk(
            out,
            b"tEXt",
            &[RECIPE_KEYWORD.as_bytes(), &[0], recipe.as_bytes()],
        )
    })
}

pub struct PngCompressor<'a> {
    spec: &'a EncodeSettings,
    deflate: Compress,
}

impl<'a> PngCompressor<'a> {
    pub fn new(spec: &'a EncodeSettings) -> Self {
        Self {
            spec,
            deflate: Compress::new(Compression::default(), true),
        }
    }

    /// With `zeroed`, a row that repeats the one above is stored as its difference, all zeros.
    fn scanlines(&self, frame: &LayeredFrame, rows: Range<usize>, zeroed: bool) -> Vec<u8> {
        let depth = bit_depth(self.spec);
        let length = (frame.width() * depth).div_ceil(8);
        let mut lines = Vec::with_capacity((length + 1) * rows.len() * frame.block);
        let (mut above, mut line, mut pixels) = (vec![0; length], vec![0; length], Vec::new());
        for row in rows {
            pack(frame.row(row), frame.block, depth, &mut pixels, &mut line);
            let mut repeats = line == above;
            for _ in 0..frame.block {
                if repeats && zeroed {
                    lines.push(FILTER_UP);
                    lines.resize(lines.len() + length, 0);
                } else {
                    lines.push(FILTER_NONE);
                    lines.extend_from_slice(&line);
                }
                repeats = true;
            }
            std::mem::swap(&mut above, &mut line);
        }
        lines
    }

    fn image_data(&mut self, frame: &LayeredFrame, rows: Range<usize>) -> io::Result<Vec<u8>> {
        // A repeated row is one match, until it is longer than a match can be. Zeros are cheaper then.
        let zeroed = frame.width() * bit_depth(self.spec) / 8 > LONGEST_MATCH;
        let lines = self.scanlines(frame, rows.clone(), zeroed);
        let mut best = deflate(&mut self.deflate, &lines)?;
        if self.spec.optimize {
            let mut candidates = vec![lines, self.scanlines(frame, rows, !zeroed)];
            candidates.dedup();
            for lines in candidates {
                best = std::cmp::min_by_key(best, deflate_hard(&lines)?, Vec::len);
            }
        }
        Ok(best)
    }
}

fn deflate(state: &mut Compress, lines: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(lines.len() / 16 + 64);
    state.reset();
    while state.compress_vec(
        &lines[state.total_in() as usize..],
        &mut bytes,
        FlushCompress::Finish,
    )? != Status::StreamEnd
    {
        bytes.reserve(bytes.len());
    }
    Ok(bytes)
}

/// libdeflate's near-optimal parsing is smaller than Zopfli's here, and many times faster.
#[cfg(feature = "libdeflate")]
fn deflate_hard(lines: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressor = libdeflater::Compressor::new(libdeflater::CompressionLvl::best());
    let mut bytes = vec![0; compressor.zlib_compress_bound(lines.len())];
    let length = compressor
        .zlib_compress(lines, &mut bytes)
        .map_err(io::Error::other)?;
    Ok(bytes[..length].to_vec())
}

#[cfg(not(feature = "libdeflate"))]
fn deflate_hard(lines: &[u8]) -> io::Result<Vec<u8>> {
    deflate(&mut Compress::new(Compression::best(), true), lines)
}

/// Packs one row of entries, each `block` pixels wide, the leftmost pixel in the highest bits.
fn pack(entries: &[u8], block: usize, depth: usize, pixels: &mut Vec<u8>, line: &mut [u8]) {
    fn pack_by<const PER_BYTE: usize>(pixels: &[u8], line: &mut [u8]) {
        for (byte, pixels) in line.iter_mut().zip(pixels.as_chunks::<PER_BYTE>().0) {
            *byte = pixels.iter().fold(0u8, |byte, pixel| {
                byte.unbounded_shl((8 / PER_BYTE) as u32) | pixel
            });
        }
    }
    pixels.clear();
    pixels.resize(line.len() * 8 / depth, 0);
    match block {
        1 => pixels[..entries.len()].copy_from_slice(entries),
        _ => pixels
            .chunks_mut(block)
            .zip(entries)
            .filter(|(_, entry)| **entry != 0)
            .for_each(|(cell, entry)| cell.fill(*entry)),
    }
    match depth {
        1 => pack_by::<8>(pixels, line),
        2 => pack_by::<4>(pixels, line),
        4 => pack_by::<2>(pixels, line),
        _ => line.copy_from_slice(pixels),
    }
}

impl Compressor for PngCompressor<'_> {
    fn compress(
        &mut self,
        previous: Option<&LayeredFrame>,
        frame: &LayeredFrame,
    ) -> io::Result<Packet> {
        if self.spec.format == Format::PngSequence {
            let mut file = Vec::new();
            write_header(
                &mut file,
                self.spec,
                self.spec.recipe.as_deref().filter(|_| previous.is_none()),
            )?;
            write_chunk(
                &mut file,
                b"IDAT",
                &[&self.image_data(frame, 0..frame.rows())?],
            )?;
            write_chunk(&mut file, b"IEND", &[])?;
            return Ok(Packet::whole(frame, file));
        }
        // Bands span the whole width, since ffmpeg 5.1 misplaces low-depth frames with an x offset.
        let band = Region {
            columns: 0..frame.columns,
            ..frame.changes_since(previous).unwrap_or(Region::CORNER)
        };
        Ok(Packet::new(
            frame.in_pixels(&band),
            self.image_data(frame, band.rows.clone())?,
        ))
    }
}

pub struct PngContainer {
    timing: Timing,
    plays: u32,
    /// Where the frame count goes once merging has settled it. A plain PNG has none.
    control_at: Option<u64>,
    frames: u32,
}

impl PngContainer {
    pub fn start(spec: &EncodeSettings, out: &mut dyn Sink) -> io::Result<Self> {
        write_header(out, spec, spec.recipe.as_deref())?;
        let control_at = spec.is_timed().then(|| out.stream_position()).transpose()?;
        let container = Self {
            timing: spec.timing.clone(),
            plays: spec.plays,
            control_at,
            frames: 0,
        };
        control_at.map_or(Ok(()), |_| container.write_control(out))?;
        Ok(container)
    }

    fn write_control(&self, out: &mut dyn Sink) -> io::Result<()> {
        write_chunk(
            out,
            b"acTL",
            &[&self.frames.to_be_bytes(), &self.plays.to_be_bytes()],
        )
    }
}

impl Container for PngContainer {
    fn add(&mut self, out: &mut dyn Sink, packet: Packet, frames: Range<u64>) -> io::Result<()> {
        // Control and data chunks share one numbering, which skips the first frame's data.
        let number = (2 * self.frames).saturating_sub(1);
        if self.control_at.is_some() {
            let Region { columns, rows } = &packet.region;
            let place = [columns.len(), rows.len(), columns.start, rows.start]
                .map(|value| (value as u32).to_be_bytes());
            let delay = delay_fraction(self.timing.milliseconds(&frames));
            let delay = delay
                .ok_or_else(|| io::Error::other("APNG cannot state so long a delay exactly"))?
                .map(u16::to_be_bytes);
            // The last two bytes say: leave the frame in place, and replace what is under it.
            write_chunk(
                out,
                b"fcTL",
                &[
                    &number.to_be_bytes(),
                    place.as_flattened(),
                    delay.as_flattened(),
                    &[0, 0],
                ],
            )?;
        }
        self.frames += 1;
        match frames.start {
            0 => write_chunk(out, b"IDAT", &[&packet.bytes]),
            _ => write_chunk(out, b"fdAT", &[&(number + 1).to_be_bytes(), &packet.bytes]),
        }
    }

    fn finish(self: Box<Self>, out: &mut dyn Sink) -> io::Result<()> {
        write_chunk(out, b"IEND", &[])?;
        self.control_at.map_or(Ok(()), |at| {
            out.seek(SeekFrom::Start(at))
                .and_then(|_| self.write_control(out))
        })
    }
}
