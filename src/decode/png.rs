//! Reading PNG and APNG.

use std::io::Seek;

use png::{
    BlendOp, ColorType, DecodeOptions, Decoder, DecodingError, DisposeOp, FrameControl, Limits,
    Reader, Transformations,
};

use super::memory::{MemoryCap, Reservation};
use super::patch::{
    Disposal, Patch, PatchSource, PixelFormat, RowSource, Seekable, broken, check_size,
    full_palette, normalized,
};
use super::png_recipe::find_recipe;
use super::reader::Header;
use crate::error::{Error, Result};
use crate::frame::Region;
use crate::limits::MAX_FRAMES;

/// The longest row that is read.
const MAX_ROW_BYTES: usize = 256 << 20;

fn corrupt(cause: DecodingError) -> Error {
    match cause {
        DecodingError::LimitsExceeded => {
            Error::limit("a row or a chunk of the PNG needs too much memory")
        }
        _ => broken("PNG", cause),
    }
}

/// A PNG or APNG that is being read.
struct Png {
    reader: Reader<Seekable>,
    cap: MemoryCap,
    format: PixelFormat,
    frames_left: u32,
    /// Whether the reader is at the pixels of the next frame already.
    is_at_next_frame: bool,
    deinterlaced: Option<DeinterlacedFrame>,
}

/// An interlaced frame, which has no complete row until all of it is decoded.
struct DeinterlacedFrame {
    bytes: Vec<u8>,
    /// From the start of one row to the start of the next.
    stride: usize,
    next_row: usize,
    _memory: Reservation,
}

pub fn open(mut input: Seekable, cap: &MemoryCap) -> Result<(Header, Box<dyn PatchSource>)> {
    let recipe = find_recipe(&mut input)?;
    input.rewind().map_err(|cause| broken("PNG", cause))?;

    let mut options = DecodeOptions::default();
    options.set_ignore_adler32(false);
    options.set_skip_ancillary_crc_failures(false);
    options.set_ignore_text_chunk(true);
    options.set_ignore_iccp_chunk(true);
    let mut decoder = Decoder::new_with_options(input, options);

    let info = decoder.read_header_info().map_err(corrupt)?;
    let width = info.width as usize;
    let height = info.height as usize;
    check_size(width, height)?;

    // Indexes stay packed, so that a repeated row is cheap to recognise.
    if info.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    decoder.set_limits(crate_limits(width)?);
    let reader = decoder.read_info().map_err(corrupt)?;

    let mut header = Header {
        width,
        height,
        tick: None,
        plays: 1,
        recipe,
    };
    let mut frames_left = 1;
    let mut is_at_next_frame = true;
    if let Some(animation) = reader.info().animation_control {
        header.tick = Some(1);
        header.plays = animation.num_plays;
        frames_left = animation.num_frames;
        // An animation may open with a picture meant only for viewers that cannot play it.
        is_at_next_frame = reader.info().frame_control.is_some();
    }

    let format = pixel_format(&reader)?;
    let png = Png {
        reader,
        cap: cap.clone(),
        format,
        frames_left,
        is_at_next_frame,
        deinterlaced: None,
    };
    Ok((header, Box::new(png)))
}

/// The crate counts one row against its limit for every frame, and never gives it back. So the
/// limit must grow with the frames, or a long animation would be refused.
fn crate_limits(width: usize) -> Result<Limits> {
    let row_bytes = 4 * width;
    if row_bytes > MAX_ROW_BYTES {
        return Err(corrupt(DecodingError::LimitsExceeded));
    }
    let all_rows = row_bytes.saturating_mul(MAX_FRAMES as usize);
    Ok(Limits {
        bytes: all_rows.saturating_add(MAX_ROW_BYTES),
    })
}

fn pixel_format(reader: &Reader<Seekable>) -> Result<PixelFormat> {
    let (color_type, depth) = reader.output_color_type();
    match color_type {
        ColorType::Grayscale => Ok(PixelFormat::Grey),
        ColorType::GrayscaleAlpha => Ok(PixelFormat::GreyAlpha),
        ColorType::Rgb => Ok(PixelFormat::Rgb),
        ColorType::Rgba => Ok(PixelFormat::Rgba),
        ColorType::Indexed => {
            let Some(rgb) = &reader.info().palette else {
                return Err(broken("PNG", "it has no palette"));
            };
            let mut palette = full_palette(rgb);

            let alphas = reader.info().trns.as_deref().unwrap_or_default();
            for (color, &alpha) in palette.iter_mut().zip(alphas) {
                *color = normalized([color[0], color[1], color[2], alpha]);
            }
            Ok(PixelFormat::Indexed {
                bits: depth as usize,
                palette,
            })
        }
    }
}

fn animation_patch(control: &FrameControl, format: PixelFormat) -> Patch {
    let area = Region::new(
        control.x_offset as usize,
        control.y_offset as usize,
        control.width as usize,
        control.height as usize,
    );
    let disposal = match control.dispose_op {
        DisposeOp::None => Disposal::Keep,
        DisposeOp::Background => Disposal::Clear,
        DisposeOp::Previous => Disposal::Restore,
    };

    // The delay is a fraction of a second, in which a denominator of 0 means 100.
    let denominator = if control.delay_den == 0 {
        100
    } else {
        u64::from(control.delay_den)
    };
    let nanoseconds =
        (u64::from(control.delay_num) * 1_000_000_000 + denominator / 2) / denominator;

    Patch {
        area,
        format,
        blends: control.blend_op == BlendOp::Over,
        disposal,
        nanoseconds,
    }
}

impl PatchSource for Png {
    fn next_patch(&mut self) -> Result<Option<Patch>> {
        self.deinterlaced = None;
        if self.frames_left == 0 {
            self.reader.finish().map_err(corrupt)?;
            return Ok(None);
        }
        self.frames_left -= 1;

        if !self.is_at_next_frame {
            self.reader.next_frame_info().map_err(corrupt)?;
        }
        self.is_at_next_frame = false;

        let info = self.reader.info();
        let format = self.format.clone();
        match &info.frame_control {
            Some(control) => Ok(Some(animation_patch(control, format))),
            None => Ok(Some(Patch::still(
                info.width as usize,
                info.height as usize,
                format,
            ))),
        }
    }

    fn release_rows(&mut self) {
        self.deinterlaced = None;
    }
}

impl Png {
    fn deinterlace(&mut self) -> Result<DeinterlacedFrame> {
        let size = self.reader.output_buffer_size().unwrap_or(0);
        let memory = self.cap.reserve(size)?;
        let mut bytes = vec![0; size];
        self.reader.next_frame(&mut bytes).map_err(corrupt)?;

        // The crate spaces the rows of an interlaced frame as those of the whole picture.
        let stride = size / self.reader.info().height as usize;
        Ok(DeinterlacedFrame {
            bytes,
            stride,
            next_row: 0,
            _memory: memory,
        })
    }
}

impl RowSource for Png {
    fn next_row(&mut self) -> Result<&[u8]> {
        if self.reader.info().interlaced && self.deinterlaced.is_none() {
            self.deinterlaced = Some(self.deinterlace()?);
        }

        if let Some(frame) = &mut self.deinterlaced {
            let start = frame.next_row * frame.stride;
            frame.next_row += 1;
            return Ok(&frame.bytes[start..][..frame.stride]);
        }

        match self.reader.next_row().map_err(corrupt)? {
            Some(row) => Ok(row.data()),
            None => Err(broken("PNG", "a frame has too few rows")),
        }
    }
}
