//! The blocks of a GIF file, which the `gif` crate writes around our compressed frames.

use std::borrow::Cow;
use std::io;
use std::ops::Range;

use gif::{AnyExtension, DisposalMethod, Extension, Repeat};

use super::color_table::{Transparency, color_table};
use crate::encode::{Container, EncodeSettings, Packet, RECIPE_KEYWORD, Sink, Timing};
use crate::frame::Region;

/// Writes one GIF file from the packets of a [`GifCompressor`](super::GifCompressor).
pub struct GifContainer {
    /// Writes to memory, so that a failed file never gets a trailer that makes it look whole.
    encoder: gif::Encoder<Vec<u8>>,
    transparency: Transparency,
    timing: Timing,
}

impl GifContainer {
    /// Prepares the header, which is written with the first frame.
    pub fn start(settings: &EncodeSettings) -> io::Result<Self> {
        Ok(Self {
            encoder: start_encoder(settings).map_err(io::Error::other)?,
            transparency: Transparency::of(settings),
            timing: settings.timing.clone(),
        })
    }
}

fn start_encoder(settings: &EncodeSettings) -> Result<gif::Encoder<Vec<u8>>, gif::EncodingError> {
    let width = settings.width as u16;
    let height = settings.height as u16;
    let table = color_table(settings);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, table.as_flattened())?;

    // GIF counts repeats rather than plays, and plays once if it is told nothing.
    match settings.plays {
        0 => encoder.set_repeat(Repeat::Infinite)?,
        1 => {}
        plays => encoder.set_repeat(Repeat::Finite((plays - 1) as u16))?,
    }

    if let Some(recipe) = &settings.recipe {
        let comment = format!("{RECIPE_KEYWORD} {recipe}");
        let extension = AnyExtension::from(Extension::Comment);
        encoder.write_raw_extension(extension, &[comment.as_bytes()])?;
    }
    Ok(encoder)
}

impl Container for GifContainer {
    fn add(&mut self, out: &mut dyn Sink, packet: Packet, frames: Range<u64>) -> io::Result<()> {
        let dispose = match self.transparency {
            Transparency::Real(_) => DisposalMethod::Background,
            Transparency::Unchanged(_) | Transparency::None => DisposalMethod::Keep,
        };

        let is_first = frames.start == 0;
        let transparent = match self.transparency {
            Transparency::Real(index) => Some(index),
            Transparency::Unchanged(index) if !is_first => Some(index),
            Transparency::Unchanged(_) | Transparency::None => None,
        };

        let Region { columns, rows } = packet.region;
        let frame = gif::Frame {
            delay: self.timing.hundredths(&frames) as u16,
            dispose,
            transparent,
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            buffer: Cow::Owned(packet.bytes),
            ..gif::Frame::default()
        };
        self.encoder
            .write_lzw_pre_encoded_frame(&frame)
            .map_err(io::Error::other)?;

        out.write_all(self.encoder.get_ref())?;
        self.encoder.get_mut().clear();
        Ok(())
    }

    fn finish(self: Box<Self>, out: &mut dyn Sink) -> io::Result<()> {
        let trailer = self.encoder.into_inner().map_err(io::Error::other)?;
        out.write_all(&trailer)
    }
}
