//! Reading WebP.
//!
//! The container is walked here, to find the recipe and to share one canvas with the other
//! formats. Each frame is then decoded as a still.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use image_webp::WebPDecoder;

use super::canvas::{Disposal, Patch, to_rgba};
use super::{Input, Patches, broken, check_size};
use crate::encode::NOTE_CHUNK;
use crate::error::{Error, Result};
use crate::golden::Header;
use crate::numbers::MAX_NOTE_BYTES;

const FIRST_CHUNK: u64 = 12;

fn corrupt(cause: impl std::fmt::Display) -> Error {
    broken("WebP", cause)
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte))
}

struct Chunks {
    input: Input,
    next: u64,
    end: u64,
}

impl Chunks {
    /// The next chunk's name, and as much of its content as `wanted` says for that name.
    fn next(&mut self, wanted: impl Fn(&[u8; 4]) -> usize) -> io::Result<Option<([u8; 4], Vec<u8>)>> {
        if self.next >= self.end {
            return Ok(None);
        }
        let mut head = [[0; 4]; 2];
        self.input.seek(SeekFrom::Start(self.next))?;
        self.input.read_exact(head.as_flattened_mut())?;
        let length = number(&head[1]);
        if self.next + 8 + length as u64 > self.end {
            return Err(io::Error::other("a chunk runs past the end"));
        }
        self.next += 8 + (length as u64).next_multiple_of(2);
        let mut content = vec![0; length.min(wanted(&head[0]))];
        self.input.read_exact(&mut content).map(|()| Some((head[0], content)))
    }
}

pub fn open(mut input: Input) -> Result<(Header, Box<dyn Patches>)> {
    let mut start = [0; 8];
    input.read_exact(&mut start).map_err(corrupt)?;
    let end = 8 + number(&start[4..]) as u64;
    if input.seek(SeekFrom::End(0)).map_err(corrupt)? < end {
        return Err(corrupt("end of file"));
    }
    let mut chunks = Chunks { input, next: FIRST_CHUNK, end };
    let mut header = Header { plays: 1, ..Header::default() };
    let wanted = |name: &[u8; 4]| if name == NOTE_CHUNK { MAX_NOTE_BYTES } else { 10 };
    while let Some((name, content)) = chunks.next(wanted).map_err(corrupt)? {
        match (&name, content.len()) {
            (b"VP8X", 10) => {
                (header.width, header.height) = (number(&content[4..7]) + 1, number(&content[7..]) + 1)
            }
            (b"ANIM", 6) => (header.tick, header.plays) = (Some(1), number(&content[4..]) as u32),
            (NOTE_CHUNK, _) => header.note = Some(String::from_utf8_lossy(&content).into_owned()),
            _ => {}
        }
    }
    if header.tick.is_some() {
        check_size(header.width, header.height)?;
        return Ok((header, Box::new(Chunks { next: FIRST_CHUNK, ..chunks })));
    }
    chunks.input.rewind().map_err(corrupt)?;
    let still = decode_still(chunks.input)?;
    (header.width, header.height) = (still.width, still.pixels.len() / still.width);
    Ok((header, Box::new(Some(still))))
}

fn decode_still(file: impl io::BufRead + Seek) -> Result<Patch> {
    let mut decoder = WebPDecoder::new(file).map_err(corrupt)?;
    let (width, height) = (decoder.dimensions().0 as usize, decoder.dimensions().1 as usize);
    check_size(width, height)?;
    let channels = 3 + usize::from(decoder.has_alpha());
    let mut bytes = vec![0; width * height * channels];
    decoder.read_image(&mut bytes).map_err(corrupt)?;
    Ok(Patch { width, pixels: to_rgba(&bytes, channels), ..Patch::default() })
}

impl Patches for Option<Patch> {
    fn next_patch(&mut self) -> Result<Option<Patch>> {
        Ok(self.take())
    }
}

impl Patches for Chunks {
    fn next_patch(&mut self) -> Result<Option<Patch>> {
        let content = loop {
            match self.next(|name| if name == b"ANMF" { usize::MAX } else { 0 }).map_err(corrupt)? {
                Some((name, content)) if &name == b"ANMF" => break content,
                Some(_) => {}
                None => return Ok(None),
            }
        };
        let (frame, image) = content.split_at_checked(16).ok_or_else(|| corrupt("a frame has no header"))?;
        // A still needs this chunk to state its size, and that it may have alpha.
        let extended = [b"VP8X\x0a\0\0\0\x10\0\0\0", &frame[6..12]].concat();
        let length = (4 + extended.len() + image.len()) as u32;
        let file = [b"RIFF", &length.to_le_bytes()[..], b"WEBP", &extended, image].concat();
        Ok(Some(Patch {
            left: number(&frame[..3]) * 2,
            top: number(&frame[3..6]) * 2,
            blends: frame[15] & 2 == 0,
            disposal: if frame[15] & 1 == 1 { Disposal::Clear } else { Disposal::Keep },
            nanoseconds: number(&frame[12..15]) as u64 * 1_000_000,
            ..decode_still(Cursor::new(file))?
        }))
    }
}
