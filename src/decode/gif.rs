//! Reading GIF as browsers do. Unlike them, it refuses a file that is cut short in a frame.

use std::fmt::Display;
use std::io::{self, Seek};

use weezl::decode::{Configuration, Decoder};
use weezl::{BitOrder, LzwStatus};

use super::gif_blocks::{
    Descriptor, GifBlock, read_block, read_screen, read_sub_block, skip_sub_blocks,
};
use super::memory::{MemoryCap, Reservation};
use super::patch::{
    Disposal, Patch, PatchSource, PixelFormat, RowSource, Seekable, broken, check_size,
    full_palette,
};
use super::reader::Header;
use crate::encode::RECIPE_KEYWORD;
use crate::error::{Error, Result};

const CONTROL_LABEL: u8 = 0xf9;
const COMMENT_LABEL: u8 = 0xfe;
const APPLICATION_LABEL: u8 = 0xff;

/// Delays are in hundredths of a second.
const TICK_MILLISECONDS: u64 = 10;

/// Rows are decompressed about this many bytes at a time, which is quicker than one by one.
const BATCH_BYTES: usize = 64 << 10;

fn corrupt(cause: impl Display) -> Error {
    broken("GIF", cause)
}

pub fn open(mut input: Seekable, cap: &MemoryCap) -> Result<(Header, Box<dyn PatchSource>)> {
    let header = read_header(&mut input).map_err(corrupt)?;
    check_size(header.width, header.height)?;

    input.rewind().map_err(corrupt)?;
    let screen = read_screen(&mut input).map_err(corrupt)?;
    let gif = Gif {
        input,
        cap: cap.clone(),
        screen_palette: screen.palette,
        frame: None,
    };
    Ok((header, Box::new(gif)))
}

/// Goes through the whole file, since the loop count and the recipe may be anywhere in it.
fn read_header(input: &mut Seekable) -> io::Result<Header> {
    let screen = read_screen(input)?;
    let mut header = Header {
        width: screen.width,
        height: screen.height,
        tick: Some(TICK_MILLISECONDS),
        plays: 1,
        recipe: None,
    };

    loop {
        match read_block(input)? {
            GifBlock::Extension { label, data } => apply_extension(label, &data, &mut header),
            GifBlock::End => return Err(io::ErrorKind::UnexpectedEof.into()),
            GifBlock::Image(first) => {
                // Browsers enlarge the screen to hold the first frame.
                header.width = header.width.max(first.area.columns.end);
                header.height = header.height.max(first.area.rows.end);
                break;
            }
        }
    }

    // Damage further on is reported when its frame is read. Until then, the recipe is still of use.
    let _ = read_later_extensions(input, &mut header);
    Ok(header)
}

fn read_later_extensions(input: &mut Seekable, header: &mut Header) -> io::Result<()> {
    skip_sub_blocks(input)?;
    loop {
        match read_block(input)? {
            GifBlock::Extension { label, data } => apply_extension(label, &data, header),
            GifBlock::Image(_) => skip_sub_blocks(input)?,
            GifBlock::End => return Ok(()),
        }
    }
}

/// Takes the play count or the recipe from an extension that has one.
fn apply_extension(label: u8, data: &[u8], header: &mut Header) {
    if label == APPLICATION_LABEL
        && let Some((b"NETSCAPE2.0" | b"ANIMEXTS1.0", &[1, low, high, ..])) =
            data.split_at_checked(11)
    {
        // The file counts the repeats after the first play, and 0 is for ever.
        let repeats = u32::from(u16::from_le_bytes([low, high]));
        header.plays = if repeats == 0 { 0 } else { repeats + 1 };
    }

    if label == COMMENT_LABEL
        && header.recipe.is_none()
        && let Some(text) = data.strip_prefix(RECIPE_KEYWORD.as_bytes())
        && text.starts_with(b" {")
    {
        header.recipe = Some(String::from_utf8_lossy(&text[1..]).into_owned());
    }
}

/// What a graphic control extension says of the frame after it.
#[derive(Default)]
struct Control {
    disposal: Disposal,
    hundredths: u16,
    transparent_index: Option<u8>,
}

impl Control {
    fn parse(data: &[u8]) -> Result<Self> {
        let &[flags, low, high, index, ..] = data else {
            return Err(corrupt("a control block is too short"));
        };
        let disposal_method = (flags >> 2) & 0b111;
        let disposal = match disposal_method {
            2 => Disposal::Clear,
            // The specification says 3, but some encoders write 4, and browsers take both.
            3 | 4 => Disposal::Restore,
            _ => Disposal::Keep,
        };
        let transparent_index = if flags & 1 == 1 { Some(index) } else { None };
        Ok(Self {
            disposal,
            hundredths: u16::from_le_bytes([low, high]),
            transparent_index,
        })
    }
}

/// A GIF that is being read.
struct Gif {
    input: Seekable,
    cap: MemoryCap,
    screen_palette: Vec<u8>,
    /// The frame whose sub-blocks the input is in.
    frame: Option<FrameDecompressor>,
}

impl Gif {
    fn begin_frame(&mut self, descriptor: Descriptor, control: Control) -> Result<Patch> {
        let area = descriptor.area.clone();
        // A frame of no pixels is allowed. It only adds time.
        check_size(area.width().max(1), area.height().max(1))?;

        let rgb = if descriptor.palette.is_empty() {
            &self.screen_palette
        } else {
            &descriptor.palette
        };
        let mut palette = full_palette(rgb);
        if let Some(index) = control.transparent_index {
            palette[usize::from(index)] = [0; 4];
        }

        self.frame = Some(FrameDecompressor::new(descriptor)?);
        Ok(Patch {
            area,
            format: PixelFormat::Indexed { bits: 8, palette },
            blends: control.transparent_index.is_some(),
            disposal: control.disposal,
            nanoseconds: u64::from(control.hundredths) * TICK_MILLISECONDS * 1_000_000,
        })
    }
}

impl PatchSource for Gif {
    fn next_patch(&mut self) -> Result<Option<Patch>> {
        if self.frame.take().is_some() {
            skip_sub_blocks(&mut self.input).map_err(corrupt)?;
        }

        let mut control = None;
        loop {
            match read_block(&mut self.input).map_err(corrupt)? {
                GifBlock::Extension {
                    label: CONTROL_LABEL,
                    data,
                } => control = Some(Control::parse(&data)?),
                GifBlock::Extension { .. } => {}
                GifBlock::Image(descriptor) => {
                    return self
                        .begin_frame(descriptor, control.unwrap_or_default())
                        .map(Some);
                }
                GifBlock::End if control.is_some() => return Err(corrupt("end of file")),
                GifBlock::End => return Ok(None),
            }
        }
    }
}

impl RowSource for Gif {
    fn next_row(&mut self) -> Result<&[u8]> {
        match &mut self.frame {
            Some(frame) => frame.next_row(&mut self.input, &self.cap),
            None => Err(corrupt("it has no frame here")),
        }
    }
}

/// Decompresses the pixels of one frame.
struct FrameDecompressor {
    descriptor: Descriptor,
    lzw: Decoder,
    sub_block: Vec<u8>,
    /// How much of the sub-block has been decompressed.
    consumed: usize,
    next_row: usize,
    /// The rows that were decompressed last. For an interlaced frame, all of them.
    batch: Vec<u8>,
    batch_memory: Option<Reservation>,
}

impl FrameDecompressor {
    fn new(descriptor: Descriptor) -> Result<Self> {
        if !(1..=11).contains(&descriptor.min_code_size) {
            return Err(corrupt("a frame's code size is out of range"));
        }
        // Whatever follows a frame's last pixel is not looked at.
        let lzw = Configuration::new(BitOrder::Lsb, descriptor.min_code_size)
            .with_yield_on_full_buffer(true)
            .build();

        Ok(Self {
            descriptor,
            lzw,
            sub_block: Vec::new(),
            consumed: 0,
            next_row: 0,
            batch: Vec::new(),
            batch_memory: None,
        })
    }

    fn next_row(&mut self, input: &mut Seekable, cap: &MemoryCap) -> Result<&[u8]> {
        let width = self.descriptor.area.width();
        let height = self.descriptor.area.height();
        let interlaced = self.descriptor.interlaced;
        let y = self.next_row;
        self.next_row += 1;

        let batch_rows = if interlaced {
            height
        } else {
            BATCH_BYTES.div_ceil(width)
        };
        if y.is_multiple_of(batch_rows) {
            let bytes = batch_rows.min(height - y) * width;
            self.batch_memory = Some(cap.reserve(bytes)?);
            self.batch.resize(bytes, 0);
            self.fill_batch(input)?;
        }

        let place = if interlaced {
            interlaced_place(y, height)
        } else {
            y % batch_rows
        };
        Ok(&self.batch[place * width..][..width])
    }

    fn fill_batch(&mut self, input: &mut Seekable) -> Result<()> {
        let mut filled = 0;
        loop {
            let result = self
                .lzw
                .decode_bytes(&self.sub_block[self.consumed..], &mut self.batch[filled..]);
            self.consumed += result.consumed_in;
            filled += result.consumed_out;
            if filled == self.batch.len() {
                return Ok(());
            }

            let has_ended = matches!(result.status.map_err(corrupt)?, LzwStatus::Done);
            let needs_input = result.consumed_in == 0 && result.consumed_out == 0;
            if needs_input {
                read_sub_block(input, &mut self.sub_block).map_err(corrupt)?;
                self.consumed = 0;
            }
            if has_ended || self.sub_block.is_empty() {
                return Err(corrupt("a frame has too few pixels"));
            }
        }
    }
}

/// Where a row is stored in an interlaced frame. Every eighth row comes first, then the other
/// multiples of four, then the other even rows, and then the odd ones.
fn interlaced_place(y: usize, height: usize) -> usize {
    match y % 8 {
        0 => y / 8,
        4 => height.div_ceil(8) + y / 8,
        2 | 6 => height.div_ceil(4) + y / 4,
        _ => height.div_ceil(2) + y / 2,
    }
}
