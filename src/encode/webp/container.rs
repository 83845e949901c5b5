//! The RIFF chunks of an animated WebP.

use std::io::{self, SeekFrom, Write};
use std::ops::Range;

use super::vp8l::uses_alpha;
use crate::encode::{Container, EncodeSettings, Packet, RECIPE_CHUNK, Sink, Timing};
use crate::frame::Region;
use crate::spelling::Opt;

/// Where the file's length is. It counts all that comes after it.
const LENGTH_FIELD: Range<u64> = 4..8;

/// Where the flags of the `VP8X` chunk are, and the two that are used.
const FLAGS_OFFSET: u64 = 20;
const ANIMATED: u8 = 0x02;
const HAS_ALPHA: u8 = 0x10;

/// A frame's flags, if the previous frame shows through its transparent pixels.
const BLEND: u8 = 0x00;
/// A frame's flags, if it replaces every pixel under it.
const REPLACE: u8 = 0x02;

/// Writes one WebP file from the packets of a [`WebpCompressor`](super::WebpCompressor).
pub struct WebpContainer {
    timing: Timing,
    recipe: Option<String>,
    /// Whether any frame so far uses alpha. Optimised frames of an opaque picture may.
    has_alpha: bool,
}

impl WebpContainer {
    /// Writes the header. Its length and flags are filled in at the end.
    pub fn start(settings: &EncodeSettings, out: &mut dyn Sink) -> io::Result<Self> {
        out.write_all(b"RIFF\0\0\0\0WEBP")?;

        let flags = [0; 4];
        let width = three_bytes(settings.width - 1);
        let height = three_bytes(settings.height - 1);
        write_chunk(out, b"VP8X", &[&flags, &width, &height])?;

        let [red, green, blue, alpha] = settings.palette[0];
        let background = [blue, green, red, alpha];
        let plays = (settings.plays as u16).to_le_bytes();
        write_chunk(out, b"ANIM", &[&background, &plays])?;

        Ok(Self {
            timing: settings.timing.clone(),
            recipe: settings.recipe.clone(),
            has_alpha: false,
        })
    }
}

impl Container for WebpContainer {
    fn add(&mut self, out: &mut dyn Sink, packet: Packet, frames: Range<u64>) -> io::Result<()> {
        self.has_alpha |= uses_alpha(&packet.bytes);

        let Region { columns, rows } = packet.region;
        let duration = self.timing.milliseconds(&frames) as usize;

        let mut header = Vec::new();
        header.extend(three_bytes(columns.start / 2));
        header.extend(three_bytes(rows.start / 2));
        header.extend(three_bytes(columns.len() - 1));
        header.extend(three_bytes(rows.len() - 1));
        header.extend(three_bytes(duration));
        header.push(if packet.blends { BLEND } else { REPLACE });

        let mut picture = Vec::new();
        write_chunk(&mut picture, b"VP8L", &[&packet.bytes])?;
        write_chunk(out, b"ANMF", &[&header, &picture])
    }

    fn finish(self: Box<Self>, out: &mut dyn Sink) -> io::Result<()> {
        if let Some(recipe) = &self.recipe {
            write_chunk(out, RECIPE_CHUNK, &[recipe.as_bytes()])?;
        }

        let Ok(length) = u32::try_from(out.stream_position()? - LENGTH_FIELD.end) else {
            return Err(io::Error::other(format!(
                "WebP holds at most 4 GiB; lower {}",
                Opt::Frames
            )));
        };
        out.seek(SeekFrom::Start(LENGTH_FIELD.start))?;
        out.write_all(&length.to_le_bytes())?;

        let mut flags = ANIMATED;
        if self.has_alpha {
            flags |= HAS_ALPHA;
        }
        out.seek(SeekFrom::Start(FLAGS_OFFSET))?;
        out.write_all(&[flags])
    }
}

/// Writes a chunk whose data is `parts`, one after another.
fn write_chunk(out: &mut dyn Write, name: &[u8; 4], parts: &[&[u8]]) -> io::Result<()> {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    out.write_all(name)?;
    out.write_all(&(length as u32).to_le_bytes())?;

    for part in parts {
        out.write_all(part)?;
    }

    // Every chunk starts at an even offset.
    if length % 2 == 1 {
        out.write_all(&[0])?;
    }
    Ok(())
}

/// A 24-bit number, lowest byte first.
fn three_bytes(value: usize) -> [u8; 3] {
    let [low, middle, high, ..] = value.to_le_bytes();
    [low, middle, high]
}
