//! The blocks of a GIF file.
//!
//! They are read here because the `gif` crate refuses several things that browsers show.

use std::io::{self, BufRead, Read};

use super::patch::Seekable;
use crate::frame::Region;
use crate::limits::MAX_RECIPE_BYTES;

const EXTENSION: u8 = b'!';
const IMAGE: u8 = b',';
const TRAILER: u8 = b';';

const HAS_PALETTE: u8 = 0x80;
const INTERLACED: u8 = 0x40;

/// The start of the file.
pub struct GifScreen {
    pub width: usize,
    pub height: usize,
    /// RGB bytes. Empty if there is none.
    pub palette: Vec<u8>,
}

/// One of the parts that follow the screen.
pub enum GifBlock {
    Extension {
        label: u8,
        /// The sub-blocks joined, and cut off once they are longer than any recipe.
        data: Vec<u8>,
    },
    /// The sub-blocks of its pixels come next in the file.
    Image(Descriptor),
    End,
}

/// What comes before the pixels of a frame.
pub struct Descriptor {
    pub area: Region,
    pub interlaced: bool,
    /// RGB bytes. Empty if the frame uses the screen's.
    pub palette: Vec<u8>,
    pub min_code_size: u8,
}

pub fn read_screen(input: &mut Seekable) -> io::Result<GifScreen> {
    let _signature: [u8; 6] = read_bytes(input)?;
    let width = read_number(input)?;
    let height = read_number(input)?;
    let [flags, _background, _aspect_ratio] = read_bytes(input)?;
    let palette = read_palette(input, flags)?;
    Ok(GifScreen {
        width,
        height,
        palette,
    })
}

pub fn read_block(input: &mut Seekable) -> io::Result<GifBlock> {
    let mut after_padding = false;
    loop {
        // The trailer may be left out.
        if input.fill_buf()?.is_empty() {
            return Ok(GifBlock::End);
        }

        // Browsers stop at a stray byte. That is harmless at the end, but elsewhere it hides frames.
        match read_bytes(input)? {
            [TRAILER] => return Ok(GifBlock::End),
            [0] => after_padding = true,
            [EXTENSION] if !after_padding => return read_extension(input),
            [IMAGE] if !after_padding => return read_descriptor(input).map(GifBlock::Image),
            _ => return Err(io::Error::other("there are stray bytes between its blocks")),
        }
    }
}

/// Replaces `data` with the next sub-block. An empty one ends the series.
pub fn read_sub_block(input: &mut Seekable, data: &mut Vec<u8>) -> io::Result<()> {
    let [length] = read_bytes(input)?;
    data.resize(length.into(), 0);
    input.read_exact(data)
}

/// Moves past the end of a series of sub-blocks.
pub fn skip_sub_blocks(input: &mut Seekable) -> io::Result<()> {
    loop {
        let [length] = read_bytes(input)?;
        if length == 0 {
            return Ok(());
        }
        input.seek_relative(length.into())?;
    }
}

fn read_extension(input: &mut Seekable) -> io::Result<GifBlock> {
    let [label] = read_bytes(input)?;

    let mut data = Vec::new();
    let mut sub_block = Vec::new();
    loop {
        read_sub_block(input, &mut sub_block)?;
        if sub_block.is_empty() {
            return Ok(GifBlock::Extension { label, data });
        }
        if data.len() < MAX_RECIPE_BYTES {
            data.extend_from_slice(&sub_block);
        }
    }
}

fn read_descriptor(input: &mut Seekable) -> io::Result<Descriptor> {
    let left = read_number(input)?;
    let top = read_number(input)?;
    let width = read_number(input)?;
    let height = read_number(input)?;
    let [flags] = read_bytes(input)?;
    let palette = read_palette(input, flags)?;
    let [min_code_size] = read_bytes(input)?;

    let area = Region::new(left, top, width, height);
    Ok(Descriptor {
        area,
        interlaced: flags & INTERLACED != 0,
        palette,
        min_code_size,
    })
}

fn read_palette(input: &mut Seekable, flags: u8) -> io::Result<Vec<u8>> {
    if flags & HAS_PALETTE == 0 {
        return Ok(Vec::new());
    }
    let colors = 2 << (flags & 7);
    let mut palette = vec![0; 3 * colors];
    input.read_exact(&mut palette)?;
    Ok(palette)
}

fn read_number(input: &mut Seekable) -> io::Result<usize> {
    Ok(u16::from_le_bytes(read_bytes(input)?).into())
}

fn read_bytes<const N: usize>(input: &mut Seekable) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}
