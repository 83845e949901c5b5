//! Reading PNG and APNG.

use png::{BlendOp, Decoder, DisposeOp, Reader, Transformations};

use super::canvas::{Disposal, Patch, to_rgba};
use super::{Input, Patches, broken, check_size};
use crate::encode::NOTE_KEYWORD;
use crate::error::{Error, Result};
use crate::golden::Header;

fn corrupt(cause: png::DecodingError) -> Error {
    broken("PNG", cause)
}

struct Png {
    reader: Reader<Input>,
    buffer: Vec<u8>,
    frames_left: u32,
}

pub fn open(input: Input) -> Result<(Header, Box<dyn Patches>)> {
    let mut options = png::DecodeOptions::default();
    options.set_ignore_adler32(false);
    options.set_skip_ancillary_crc_failures(false);
    let mut decoder = Decoder::new_with_options(input, options);
    decoder.set_transformations(Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(corrupt)?.size();
    let (width, height) = (width as usize, height as usize);
    check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(corrupt)?;
    let mut buffer = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let info = reader.info();
    let note = info
        .uncompressed_latin1_text
        .iter()
        .find(|chunk| chunk.keyword == NOTE_KEYWORD)
        .map(|chunk| chunk.text.clone());
    let animation = info.animation_control;
    let header = Header {
        width,
        height,
        tick: animation.map(|_| 1),
        plays: animation.map_or(1, |control| control.num_plays),
        note,
    };
    // An animation may open with a picture meant only for viewers that cannot play it.
    if animation.is_some() && info.frame_control.is_none() {
        reader.next_frame(&mut buffer).map_err(corrupt)?;
    }
    Ok((
        header,
        Box::new(Png { reader, buffer, frames_left: animation.map_or(1, |control| control.num_frames) }),
    ))
}

impl Patches for Png {
    fn next_patch(&mut self) -> Result<Option<Patch>> {
        if self.frames_left == 0 {
            return self.reader.finish().map(|()| None).map_err(corrupt);
        }
        self.frames_left -= 1;
        let frame = self.reader.next_frame(&mut self.buffer).map_err(corrupt)?;
        let pixels = to_rgba(&self.buffer[..frame.buffer_size()], frame.color_type.samples());
        let mut patch = Patch { width: frame.width as usize, pixels, ..Patch::default() };
        if let Some(control) = self.reader.info().frame_control {
            (patch.left, patch.top) = (control.x_offset as usize, control.y_offset as usize);
            patch.blends = control.blend_op == BlendOp::Over;
            patch.disposal = match control.dispose_op {
                DisposeOp::None => Disposal::Keep,
                DisposeOp::Background => Disposal::Clear,
                DisposeOp::Previous => Disposal::Restore,
            };
            let per_second = if control.delay_den == 0 { 100 } else { u64::from(control.delay_den) };
            patch.nanoseconds = (u64::from(control.delay_num) * 1_000_000_000 + per_second / 2) / per_second;
        }
        Ok(Some(patch))
    }
}
