//! Reading GIF.

use std::io::{self, Read, Seek};

use gif::{DecodeOptions, Decoder, DisposalMethod, MemoryLimit};

use super::canvas::{Disposal, Patch};
use super::{Input, Patches, broken, check_size};
use crate::encode::NOTE_KEYWORD;
use crate::error::{Error, Result};
use crate::golden::Header;
use crate::numbers::MAX_NOTE_BYTES;

fn corrupt(cause: impl std::fmt::Display) -> Error {
    broken("GIF", cause)
}

pub fn open(mut input: Input) -> Result<(Header, Box<dyn Patches>)> {
    let mut header = Header { tick: Some(10), plays: 1, ..Header::default() };
    read_extensions(&mut input, &mut header).and_then(|()| input.rewind()).map_err(corrupt)?;
    let mut options = DecodeOptions::new();
    // Sizes are checked here instead, against our own limit.
    options.set_memory_limit(MemoryLimit::Unlimited);
    let decoder = options.read_info(input).map_err(corrupt)?;
    (header.width, header.height) = (decoder.width().into(), decoder.height().into());
    check_size(header.width, header.height)?;
    Ok((header, Box::new(decoder)))
}

fn bytes<const N: usize>(input: &mut Input) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

/// Finds the loop count and the recipe before the first picture. The crate skips comments.
fn read_extensions(input: &mut Input, header: &mut Header) -> io::Result<()> {
    let [.., flags, _, _] = bytes::<13>(input)?;
    input.seek_relative(if flags & 0x80 != 0 { 6 << (flags & 7) } else { 0 })?;
    while bytes(input)? == [b'!'] {
        let [label] = bytes(input)?;
        let mut data = Vec::new();
        while let [length @ 1..=255] = bytes(input)? {
            data.truncate(MAX_NOTE_BYTES);
            input.by_ref().take(length.into()).read_to_end(&mut data)?;
        }
        match (label, data.split_at_checked(11)) {
            (0xff, Some((b"NETSCAPE2.0" | b"ANIMEXTS1.0", &[1, low, high]))) => {
                let repeats = u32::from(u16::from_le_bytes([low, high]));
                header.plays = if repeats == 0 { 0 } else { repeats + 1 };
            }
            (0xfe, _) if data.starts_with(format!("{NOTE_KEYWORD} {{").as_bytes()) => {
                header.note = Some(String::from_utf8_lossy(&data[NOTE_KEYWORD.len() + 1..]).into_owned());
            }
            _ => {}
        }
    }
    Ok(())
}

impl Patches for Decoder<Input> {
    fn next_patch(&mut self) -> Result<Option<Patch>> {
        let Some(frame) = self.next_frame_info().map_err(corrupt)?.cloned() else { return Ok(None) };
        let (width, height) = (usize::from(frame.width), usize::from(frame.height));
        check_size(width, height)?;
        let mut indexes = vec![0; width * height];
        self.read_into_buffer(&mut indexes).map_err(corrupt)?;
        let table = self.palette().map_err(corrupt)?.as_chunks().0;
        // Browsers show an index past the table as transparent.
        let color = |index: usize| table.get(index).filter(|_| frame.transparent != Some(index as u8));
        let colors: [_; 256] =
            std::array::from_fn(|index| color(index).map_or([0; 4], |&[r, g, b]| [r, g, b, 255]));
        let disposal = match frame.dispose {
            DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
            DisposalMethod::Background => Disposal::Clear,
            DisposalMethod::Previous => Disposal::Restore,
        };
        Ok(Some(Patch {
            left: frame.left.into(),
            top: frame.top.into(),
            width,
            pixels: indexes.into_iter().map(|index| colors[usize::from(index)]).collect(),
            blends: true,
            disposal,
            nanoseconds: u64::from(frame.delay) * 10_000_000,
        }))
    }
}
