//! Lossless animated WebP.
//!
//! libwebp compresses each frame as a still, and the animation is framed here: its own animation
//! encoder keeps every frame in memory and runs on one core.

use std::io::{self, SeekFrom};
use std::ops::Range;

use super::{Compressor, Container, NOTE_CHUNK, Packet, Sink, Spec, Timing};
use crate::raster::{Raster, Region};

/// `RIFF`, the length and `WEBP`.
const FILE_HEADER: usize = 12;

/// libwebp's method and quality, which in lossless mode both stand for effort.
type Effort = (i32, f32);
const USUAL: Effort = (4, 75.0);
/// Higher methods take up to a hundred times as long, and were found to be no smaller.
const THOROUGH: Effort = (4, 100.0);

pub struct WebpCompressor {
    /// The palette, and then transparent.
    argb: Vec<u32>,
    /// The index of that, if an opaque picture leaves it free to stand for unchanged pixels.
    spare_index: Option<u8>,
    optimize: bool,
}

impl WebpCompressor {
    pub fn new(spec: &Spec) -> Self {
        let argb = spec
            .palette
            .iter()
            .map(|&[red, green, blue, alpha]| u32::from_be_bytes([alpha, red, green, blue]));
        let spare_index =
            u8::try_from(spec.palette.len()).ok().filter(|_| spec.transparent_index().is_none());
        Self { argb: argb.chain([0]).collect(), spare_index, optimize: spec.optimize }
    }

    fn still(&self, frame: &Raster, region: &Region, effort: Effort) -> io::Result<Packet> {
        let file =
            encode_still(&mut frame.pixels(region, &self.argb), region.columns.len() * frame.block, effort)?;
        Ok(Packet::new(frame, region, file[FILE_HEADER..].to_vec()))
    }
}

impl Compressor for WebpCompressor {
    fn compress(&mut self, previous: Option<&Raster>, frame: &Raster) -> io::Result<Packet> {
        let Region { columns, rows } = frame.changes_since(previous).unwrap_or(Region::CORNER);
        // Offsets are stored halved, so they must be even.
        let from_even = |range: Range<usize>| range.start - range.start * frame.block % 2..range.end;
        let region = Region { columns: from_even(columns), rows: from_even(rows) };
        let mut best = self.still(frame, &region, USUAL)?;
        if self.optimize {
            best = std::cmp::min_by_key(best, self.still(frame, &region, THOROUGH)?, |packet| {
                packet.bytes.len()
            });
            if let Some((previous, clear)) = previous.zip(self.spare_index) {
                let indexes = frame
                    .indexes
                    .iter()
                    .zip(&previous.indexes)
                    .map(|(&new, &old)| if new == old { clear } else { new });
                let changes =
                    self.still(&Raster { indexes: indexes.collect(), ..*frame }, &region, THOROUGH)?;
                best = std::cmp::min_by_key(best, Packet { blends: true, ..changes }, |packet| {
                    packet.bytes.len()
                });
            }
        }
        Ok(best)
    }
}

/// A whole lossless WebP file of these rows.
#[allow(unsafe_code)]
fn encode_still(pixels: &mut [u32], width: usize, (method, quality): Effort) -> io::Result<Vec<u8>> {
    use libwebp_sys::{WebPConfig, WebPEncode, WebPPicture, WebPPictureFree};

    unsafe extern "C" fn append(
        data: *const u8,
        length: usize,
        picture: *const WebPPicture,
    ) -> std::ffi::c_int {
        if length > 0 {
            // SAFETY: libwebp passes `length` readable bytes and the picture set up below, whose
            // `custom_ptr` is a vector that nothing else touches until `WebPEncode` returns.
            unsafe {
                (*(*picture).custom_ptr.cast::<Vec<u8>>())
                    .extend_from_slice(std::slice::from_raw_parts(data, length))
            };
        }
        1
    }

    let mismatch = |()| io::Error::other("libwebp is of the wrong version");
    let config =
        WebPConfig { lossless: 1, exact: 1, method, quality, ..WebPConfig::new().map_err(mismatch)? };
    let mut file: Vec<u8> = Vec::new();
    let mut picture = WebPPicture {
        use_argb: 1,
        width: width as i32,
        height: (pixels.len() / width) as i32,
        argb: pixels.as_mut_ptr(),
        argb_stride: width as i32,
        writer: Some(append),
        custom_ptr: (&raw mut file).cast(),
        ..WebPPicture::new().map_err(mismatch)?
    };
    // SAFETY: libwebp initialised both structs. `argb` points at `width` × `height` pixels that
    // outlive the calls, and `WebPPictureFree` frees only what libwebp allocated itself.
    let encoded = unsafe {
        let encoded = WebPEncode(&config, &mut picture);
        WebPPictureFree(&mut picture);
        encoded
    };
    match encoded {
        0 => Err(io::Error::other(format!("libwebp failed with {:?}", picture.error_code))),
        _ => Ok(file),
    }
}

fn write_chunk(out: &mut dyn Sink, name: &[u8; 4], parts: &[&[u8]]) -> io::Result<()> {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    out.write_all(name)?;
    out.write_all(&(length as u32).to_le_bytes())?;
    parts.iter().try_for_each(|part| out.write_all(part))?;
    out.write_all(&[0][..length % 2])
}

fn three_bytes(value: usize) -> [u8; 3] {
    [value as u8, (value >> 8) as u8, (value >> 16) as u8]
}

pub struct WebpContainer {
    timing: Timing,
    note: Option<String>,
}

impl WebpContainer {
    pub fn start(spec: &Spec, out: &mut dyn Sink) -> io::Result<Self> {
        const ANIMATED: u8 = 0x02;
        const HAS_ALPHA: u8 = 0x10;
        out.write_all(b"RIFF\0\0\0\0WEBP")?;
        let flags = ANIMATED | spec.transparent_index().map_or(0, |_| HAS_ALPHA);
        write_chunk(
            out,
            b"VP8X",
            &[&[flags, 0, 0, 0], &three_bytes(spec.width - 1), &three_bytes(spec.height - 1)],
        )?;
        let [red, green, blue, alpha] = spec.palette[0];
        write_chunk(out, b"ANIM", &[&[blue, green, red, alpha], &(spec.plays as u16).to_le_bytes()])?;
        Ok(Self { timing: spec.timing.clone(), note: spec.note.clone() })
    }
}

impl Container for WebpContainer {
    fn add(&mut self, out: &mut dyn Sink, packet: Packet, frames: Range<u64>) -> io::Result<()> {
        const REPLACE: u8 = 0x02;
        let Region { columns, rows } = packet.region;
        let duration = self.timing.milliseconds(&frames) as usize;
        let header =
            [columns.start / 2, rows.start / 2, columns.len() - 1, rows.len() - 1, duration].map(three_bytes);
        write_chunk(
            out,
            b"ANMF",
            &[header.as_flattened(), &[if packet.blends { 0 } else { REPLACE }], &packet.bytes],
        )
    }

    fn finish(self: Box<Self>, out: &mut dyn Sink) -> io::Result<()> {
        self.note.map_or(Ok(()), |note| write_chunk(out, NOTE_CHUNK, &[note.as_bytes()]))?;
        let length = u32::try_from(out.stream_position()? - 8);
        let length = length.map_err(|_| io::Error::other("WebP holds at most 4 GiB; lower --frames"))?;
        out.seek(SeekFrom::Start(4))?;
        out.write_all(&length.to_le_bytes())
    }
}
