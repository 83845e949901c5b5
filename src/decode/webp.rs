//! Reading WebP.
//!
//! The container is walked here, to find the recipe and to share one canvas with the other
//! formats. Each frame is then decoded as a still, which can only be done whole.

use std::fmt::Display;
use std::io::{self, BufRead, Cursor, Read, Seek, SeekFrom};

use image_webp::WebPDecoder;

use super::memory::{MemoryCap, Reservation};
use super::patch::{
    Disposal, Patch, PatchSource, PixelFormat, RowSource, Seekable, broken, check_size,
};
use super::reader::Header;
use crate::encode::RECIPE_CHUNK;
use crate::error::{Error, Result};
use crate::frame::Region;
use crate::limits::MAX_RECIPE_BYTES;

/// `RIFF`, the file's length and `WEBP` come before it.
const FIRST_CHUNK: u64 = 12;
/// A chunk's name and length.
const CHUNK_HEADER_BYTES: u64 = 8;
/// The place, size, delay and flags at the start of an `ANMF` chunk.
const FRAME_HEADER_BYTES: usize = 16;

const FILE_HAS_ALPHA: u8 = 0x10;
const FRAME_IS_CLEARED: u8 = 1;
const FRAME_DOES_NOT_BLEND: u8 = 2;

fn corrupt(cause: impl Display) -> Error {
    broken("WebP", cause)
}

fn little_endian(bytes: &[u8]) -> usize {
    bytes
        .iter()
        .rev()
        .fold(0, |value, &byte| value << 8 | usize::from(byte))
}

pub fn open(input: Seekable, cap: &MemoryCap) -> Result<(Header, Box<dyn PatchSource>)> {
    let mut chunks = RiffChunks::new(input).map_err(corrupt)?;
    let mut header = read_header(&mut chunks).map_err(corrupt)?;

    if header.tick.is_some() {
        check_size(header.width, header.height)?;
        chunks.next_start = FIRST_CHUNK;
        let animation = AnimatedWebp {
            chunks,
            cap: cap.clone(),
            frame: StoredFrame::default(),
            pixels: None,
        };
        return Ok((header, Box::new(animation)));
    }

    let mut input = chunks.input;
    input.rewind().map_err(corrupt)?;
    let decoder = WebPDecoder::new(input).map_err(corrupt)?;
    let (width, height) = decoder.dimensions();
    header.width = width as usize;
    header.height = height as usize;
    check_size(header.width, header.height)?;

    let patch = Patch::still(
        header.width,
        header.height,
        pixel_format(decoder.has_alpha()),
    );
    let still = StillWebp {
        decoder,
        cap: cap.clone(),
        patch: Some(patch),
        pixels: None,
    };
    Ok((header, Box::new(still)))
}

fn read_header(chunks: &mut RiffChunks) -> io::Result<Header> {
    let mut header = Header {
        plays: 1,
        ..Header::default()
    };

    while let Some(chunk) = chunks.next_chunk()? {
        match &chunk.name {
            b"VP8X" if chunk.length >= 10 => {
                let content = chunks.read(10)?;
                header.width = little_endian(&content[4..7]) + 1;
                header.height = little_endian(&content[7..10]) + 1;
            }
            b"ANIM" if chunk.length >= 6 => {
                let content = chunks.read(6)?;
                header.tick = Some(1);
                header.plays = little_endian(&content[4..6]) as u32;
            }
            RECIPE_CHUNK => {
                let content = chunks.read(chunk.length.min(MAX_RECIPE_BYTES))?;
                header.recipe = Some(String::from_utf8_lossy(&content).into_owned());
            }
            _ => {}
        }
    }
    Ok(header)
}

fn pixel_format(has_alpha: bool) -> PixelFormat {
    if has_alpha {
        PixelFormat::Rgba
    } else {
        PixelFormat::Rgb
    }
}

/// The top-level chunks of a file.
struct RiffChunks {
    input: Seekable,
    next_start: u64,
    end: u64,
}

struct RiffChunk {
    name: [u8; 4],
    length: usize,
}

impl RiffChunks {
    fn new(mut input: Seekable) -> io::Result<Self> {
        let riff = read_chunk_header(&mut input)?;
        let end = CHUNK_HEADER_BYTES + riff.length as u64;
        if input.seek(SeekFrom::End(0))? < end {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(Self {
            input,
            next_start: FIRST_CHUNK,
            end,
        })
    }

    /// Moves to the content of the next chunk.
    fn next_chunk(&mut self) -> io::Result<Option<RiffChunk>> {
        if self.next_start >= self.end {
            return Ok(None);
        }
        self.input.seek(SeekFrom::Start(self.next_start))?;
        let chunk = read_chunk_header(&mut self.input)?;

        let content_end = self.next_start + CHUNK_HEADER_BYTES + chunk.length as u64;
        if content_end > self.end {
            return Err(io::Error::other("a chunk runs past the end"));
        }
        self.next_start = content_end.next_multiple_of(2);
        Ok(Some(chunk))
    }

    fn read(&mut self, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.input.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

fn read_chunk_header(input: &mut Seekable) -> io::Result<RiffChunk> {
    let mut name = [0; 4];
    let mut length = [0; 4];
    input.read_exact(&mut name)?;
    input.read_exact(&mut length)?;
    Ok(RiffChunk {
        name,
        length: little_endian(&length),
    })
}

/// The pixels of a frame, handed out a row at a time.
struct DecodedFrame {
    bytes: Vec<u8>,
    row_bytes: usize,
    next_row: usize,
    _memory: Reservation,
}

impl DecodedFrame {
    fn decode(decoder: &mut WebPDecoder<impl BufRead + Seek>, cap: &MemoryCap) -> Result<Self> {
        let (width, height) = decoder.dimensions();
        let channels = if decoder.has_alpha() { 4 } else { 3 };
        let row_bytes = width as usize * channels;
        let size = row_bytes * height as usize;
        let memory = cap.reserve(size)?;

        // Only lossless RGBA is decoded in place. The rest goes through a buffer of the crate's own.
        let is_in_place = decoder.has_alpha() && !decoder.is_lossy();
        let working_bytes = if is_in_place {
            0
        } else {
            4 * width as usize * height as usize
        };
        let _working_memory = cap.reserve(working_bytes)?;

        let mut bytes = vec![0; size];
        decoder.read_image(&mut bytes).map_err(corrupt)?;
        Ok(Self {
            bytes,
            row_bytes,
            next_row: 0,
            _memory: memory,
        })
    }

    fn next_row(&mut self) -> &[u8] {
        let start = self.next_row * self.row_bytes;
        self.next_row += 1;
        &self.bytes[start..][..self.row_bytes]
    }
}

/// A file of one picture, which the crate reads by itself.
struct StillWebp {
    decoder: WebPDecoder<Seekable>,
    cap: MemoryCap,
    /// None once it has been handed out.
    patch: Option<Patch>,
    pixels: Option<DecodedFrame>,
}

impl PatchSource for StillWebp {
    fn next_patch(&mut self) -> Result<Option<Patch>> {
        Ok(self.patch.take())
    }

    fn release_rows(&mut self) {
        self.pixels = None;
    }
}

impl RowSource for StillWebp {
    fn next_row(&mut self) -> Result<&[u8]> {
        let pixels = match self.pixels.take() {
            Some(pixels) => pixels,
            None => DecodedFrame::decode(&mut self.decoder, &self.cap)?,
        };
        Ok(self.pixels.insert(pixels).next_row())
    }
}

/// A file with an `ANMF` chunk for each frame.
struct AnimatedWebp {
    chunks: RiffChunks,
    cap: MemoryCap,
    frame: StoredFrame,
    pixels: Option<DecodedFrame>,
}

/// The frame whose image chunks the input is at.
#[derive(Default)]
struct StoredFrame {
    area: Region,
    has_alpha: bool,
    /// The length of its image chunks.
    length: usize,
}

impl AnimatedWebp {
    fn begin_frame(&mut self, chunk: &RiffChunk) -> Result<Patch> {
        if chunk.length < FRAME_HEADER_BYTES + CHUNK_HEADER_BYTES as usize {
            return Err(corrupt("a frame has no header"));
        }
        let header = self.chunks.read(FRAME_HEADER_BYTES).map_err(corrupt)?;
        let area = Region::new(
            little_endian(&header[0..3]) * 2,
            little_endian(&header[3..6]) * 2,
            little_endian(&header[6..9]) + 1,
            little_endian(&header[9..12]) + 1,
        );
        check_size(area.width(), area.height())?;
        let milliseconds = little_endian(&header[12..15]) as u64;
        let flags = header[15];

        // A lossy frame has alpha only if an `ALPH` chunk comes before its `VP8 ` chunk.
        let first_name = self.chunks.read(4).map_err(corrupt)?;
        self.chunks.input.seek_relative(-4).map_err(corrupt)?;
        let has_alpha = first_name != b"VP8 ";

        self.frame = StoredFrame {
            area: area.clone(),
            has_alpha,
            length: chunk.length - FRAME_HEADER_BYTES,
        };
        Ok(Patch {
            area,
            format: pixel_format(has_alpha),
            blends: has_alpha && flags & FRAME_DOES_NOT_BLEND == 0,
            disposal: if flags & FRAME_IS_CLEARED == 0 {
                Disposal::Keep
            } else {
                Disposal::Clear
            },
            nanoseconds: milliseconds * 1_000_000,
        })
    }

    fn decode_frame(&mut self) -> Result<DecodedFrame> {
        let _memory = self.cap.reserve(self.frame.length)?;
        let mut file = still_header(&self.frame);
        let mut image_chunks = self.chunks.input.by_ref().take(self.frame.length as u64);
        image_chunks.read_to_end(&mut file).map_err(corrupt)?;

        let mut decoder = WebPDecoder::new(Cursor::new(file)).map_err(corrupt)?;
        DecodedFrame::decode(&mut decoder, &self.cap)
    }
}

/// What turns a frame's image chunks into a still file, when put before them.
fn still_header(frame: &StoredFrame) -> Vec<u8> {
    let flags = if frame.has_alpha { FILE_HAS_ALPHA } else { 0 };
    let mut content = b"WEBPVP8X".to_vec();
    content.extend(10u32.to_le_bytes());
    content.extend([flags, 0, 0, 0]);
    content.extend(&(frame.area.width() - 1).to_le_bytes()[..3]);
    content.extend(&(frame.area.height() - 1).to_le_bytes()[..3]);

    let length = (content.len() + frame.length) as u32;
    [b"RIFF", &length.to_le_bytes()[..], &content].concat()
}

impl PatchSource for AnimatedWebp {
    fn next_patch(&mut self) -> Result<Option<Patch>> {
        self.pixels = None;
        while let Some(chunk) = self.chunks.next_chunk().map_err(corrupt)? {
            if &chunk.name == b"ANMF" {
                return self.begin_frame(&chunk).map(Some);
            }
        }
        Ok(None)
    }

    fn release_rows(&mut self) {
        self.pixels = None;
    }
}

impl RowSource for AnimatedWebp {
    fn next_row(&mut self) -> Result<&[u8]> {
        let pixels = match self.pixels.take() {
            Some(pixels) => pixels,
            None => self.decode_frame()?,
        };
        Ok(self.pixels.insert(pixels).next_row())
    }
}
