//! Lossless animated WebP.
//!
//! libwebp compresses each frame as a still, and the animation is framed here: its own animation
//! encoder keeps every frame in memory and runs on one core.

use std::io::{self, SeekFrom};
use std::ops::Range;

use super::{Compressor, Container, EncodeSettings, Packet, RECIPE_CHUNK, Sink, Timing};
use crate::frame::{LayeredFrame, Region};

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
    pub fn new(spec: &EncodeSettings) -> Self {
        let argb = spec
            .palette
            .iter()
            .map(|&[red, green, blue, alpha]| u32::from_be_bytes([alpha, red, green, blue]));
        let spare_index = u8::try_from(spec.palette.len())
            .ok()
            .filter(|_| spec.transparent_index().is_none());
        Self {
            argb: argb.chain([0]).collect(),
            spare_index,
            optimize: spec.optimize,
        }
    }

    fn still(&self, frame: &LayeredFrame, region: &Region, effort: Effort) -> io::Result<Packet> {
        let file = encode_still(
            &mut frame.pixels(region, &self.argb),
            region.columns.len() * frame.block,
            effort,
        )?;
        Ok(Packet::new(
            frame.in_pixels(region),
            file[FILE_HEADER..].to_vec(),
        ))
    }
}

impl Compressor for WebpCompressor {
    fn compress(
        &mut self,
        previous: Option<&LayeredFrame>,
        frame: &LayeredFrame,
    ) -> io::Result<Packet> {
        let Region { columns, rows } = frame.changes_since(previous).unwrap_or(Region::CORNER);
        // Offsets are stored halved, so they must be even.
        let from_even =
            |range: Range<usize>| range.start - range.start * frame.block % 2..range.end;
        let region = Region {
            columns: from_even(columns),
            rows: from_even(rows),
        };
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
                let changes = self.still(
                    &LayeredFrame {
                        indexes: indexes.collect(),
                        ..*frame
                    },
                    &region,
                    THOROUGH,
                )?;
                best = std::cmp::min_by_key(
                    best,
                    Packet {
                        blends: true,
                        ..changes
                    },
                    |packet| packet.bytes.len(),
                );
            }
        }
        Ok(best)
    }
}

/// A whole lossless WebP file of these rows.
#[allow(unsafe_code)]
fn encode_still(
    pixels: &mut [u32],
    width: usize,
    (method, quality): Effort,
) -> io::Result<Vec<u8>> {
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
    let config = WebPConfig {
        lossless: 1,
        exact: 1,
        method,
        quality,
        ..WebPConfig::new().map_err(mismatch)?
    };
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
        0 => Err(io::Error::other(format!(
            "libwebp failed with {:?}",
            picture.error_code
        ))),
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

/// Whether a `VP8L` chunk says that its picture uses alpha.
fn uses_alpha(chunk: &[u8]) -> bool {
    // The bit comes after the chunk's header, a signature byte and two 14-bit sides.
    const ALPHA_BYTE: usize = 12;
    const ALPHA_BIT: u8 = 0x10;

    chunk
        .get(ALPHA_BYTE)
        .is_some_and(|byte| byte & ALPHA_BIT != 0)
}

pub struct WebpContainer {
    timing: Timing,
    recipe: Option<String>,
    /// Whether any frame so far uses alpha. Those of an opaque picture do, for unchanged pixels.
    has_alpha: bool,
}

impl WebpContainer {
    /// Writes the header. Its length and flags are filled in at the end.
    pub fn start(spec: &EncodeSettings, out: &mut dyn Sink) -> io::Result<Self> {
        out.write_all(b"RIFF\0\0\0\0WEBP")?;

        let flags = [0; 4];
        let width = three_bytes(spec.width - 1);
        let height = three_bytes(spec.height - 1);
        write_chunk(out, b"VP8X", &[&flags, &width, &height])?;

        let [red, green, blue, alpha] = spec.palette[0];
        let background = [blue, green, red, alpha];
        let plays = (spec.plays as u16).to_le_bytes();
        write_chunk(out, b"ANIM", &[&background, &plays])?;

        Ok(Self {
            timing: spec.timing.clone(),
            recipe: spec.recipe.clone(),
            has_alpha: false,
        })
    }
}

impl Container for WebpContainer {
    fn add(&mut self, out: &mut dyn Sink, packet: Packet, frames: Range<u64>) -> io::Result<()> {
        const BLEND: u8 = 0x00;
        const REPLACE: u8 = 0x02;

        self.has_alpha |= uses_alpha(&packet.bytes);

        let Region { columns, rows } = packet.region;
        let duration = self.timing.milliseconds(&frames) as usize;
        let fields = [
            columns.start / 2,
            rows.start / 2,
            columns.len() - 1,
            rows.len() - 1,
            duration,
        ];
        let header = fields.map(three_bytes);
        let method = if packet.blends { BLEND } else { REPLACE };

        write_chunk(
            out,
            b"ANMF",
            &[header.as_flattened(), &[method], &packet.bytes],
        )
    }

    fn finish(self: Box<Self>, out: &mut dyn Sink) -> io::Result<()> {
        const LENGTH_OFFSET: u64 = 4;
        const FLAGS_OFFSET: u64 = 20;
        const ANIMATED: u8 = 0x02;
        const HAS_ALPHA: u8 = 0x10;

        if let Some(recipe) = &self.recipe {
            write_chunk(out, RECIPE_CHUNK, &[recipe.as_bytes()])?;
        }

        // The length counts all that comes after it.
        let Ok(length) = u32::try_from(out.stream_position()? - 8) else {
            return Err(io::Error::other("WebP holds at most 4 GiB; lower --frames"));
        };
        out.seek(SeekFrom::Start(LENGTH_OFFSET))?;
        out.write_all(&length.to_le_bytes())?;

        let flags = if self.has_alpha {
            ANIMATED | HAS_ALPHA
        } else {
            ANIMATED
        };
        out.seek(SeekFrom::Start(FLAGS_OFFSET))?;
        out.write_all(&[flags])
    }
}
