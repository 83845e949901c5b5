//! GIF.
//!
//! Pictures of cells are long runs of few colours, so everything here works a run at a time:
//! [`runs`] finds them, [`dictionary`] holds LZW strings as chains of runs, and [`greedy`] or
//! [`flexible`] cuts the runs into codes, which [`packing`] turns into bytes.

mod dictionary;
mod flexible;
mod greedy;
mod packing;
mod runs;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::io;
use std::ops::Range;

use gif::{AnyExtension, DisposalMethod, Extension, Repeat};

use self::dictionary::{Clearing, Coder};
use self::runs::{Delta, RunFinder};
use super::{Compressor, Container, EncodeSettings, Packet, RECIPE_KEYWORD, Sink, Timing};
use crate::frame::{LayeredFrame, Region};
use crate::math::bits_for;

/// A frame of up to this many bytes has too few codes for the kind of [`Clearing`] to matter.
const NEVER_FORCED_TO_CLEAR: usize = 8192;

/// What the transparent index is used for.
#[derive(Clone, Copy)]
enum Transparency {
    /// The picture's own colour. Each frame is wiped after showing, or dead cells would linger.
    Real(u8),
    /// A spare index, for pixels that keep the colour they had.
    Unchanged(u8),
    /// The palette is full.
    None,
}

impl Transparency {
    fn of(spec: &EncodeSettings) -> Self {
        match spec.transparent_index() {
            Some(index) => Self::Real(index),
            None => u8::try_from(spec.palette.len()).map_or(Self::None, Self::Unchanged),
        }
    }
}

fn table_length(spec: &EncodeSettings) -> usize {
    spec.palette.len() + usize::from(matches!(Transparency::of(spec), Transparency::Unchanged(_)))
}

pub struct GifCompressor {
    transparency: Transparency,
    optimize: bool,
    coder: Coder,
    finder: RunFinder,
}

impl GifCompressor {
    pub fn new(spec: &EncodeSettings) -> Self {
        let coder = Coder::new(bits_for(table_length(spec)).max(2));
        Self {
            transparency: Transparency::of(spec),
            optimize: spec.optimize,
            coder,
            finder: RunFinder::default(),
        }
    }

    fn greedy(
        &mut self,
        frame: &LayeredFrame,
        region: &Region,
        delta: Option<Delta<'_>>,
        clearing: Clearing,
    ) -> Vec<u8> {
        let mut parser = greedy::Parser::new(&mut self.coder, clearing);
        self.finder
            .find(frame, region, delta, |runs| parser.take(runs));
        parser.finish()
    }

    /// Tries several uses of transparency, then flexible parsing on the best of them.
    fn smallest(
        &mut self,
        frame: &LayeredFrame,
        region: &Region,
        usual: Option<Delta<'_>>,
    ) -> Vec<u8> {
        // Starting from the default's bytes means that optimising never makes a frame larger.
        let mut best = self.greedy(frame, region, usual, Clearing::Portable);
        let mut best_delta = usual;

        let mut deltas = Vec::new();
        if best.len() > NEVER_FORCED_TO_CLEAR {
            deltas.push(usual);
        }
        if let Some(usual) = usual {
            let wider_gap = runs::MAX_GAP.min(usual.least_gap * 2);
            for least_gap in [1, usual.least_gap / 2, wider_gap] {
                deltas.push(Some(Delta { least_gap, ..usual }));
            }
            deltas.push(None);
        }

        for delta in deltas {
            let bytes = self.greedy(frame, region, delta, Clearing::WhenStale);
            if bytes.len() < best.len() {
                best = bytes;
                best_delta = delta;
            }
        }

        let mut runs = flexible::Runs::default();
        self.finder
            .find(frame, region, best_delta, |more| runs.extend(more));
        for gain in runs.promising_gains() {
            let bytes = flexible::parse(&mut self.coder, &runs, gain);
            if bytes.len() < best.len() {
                best = bytes;
            }
        }
        best
    }
}

impl Compressor for GifCompressor {
    fn compress(
        &mut self,
        previous: Option<&LayeredFrame>,
        frame: &LayeredFrame,
    ) -> io::Result<Packet> {
        let (region, delta) = match (self.transparency, previous) {
            (Transparency::Real(clear), Some(_)) => {
                let blank = vec![clear; frame.columns];
                (frame.changes(|_| &blank), None)
            }
            (Transparency::Unchanged(index), Some(previous)) => {
                // Switching to transparency costs a run, which a short gap does not pay back.
                let least_gap = (96 / frame.block as u32).clamp(4, 24);
                (
                    frame.changes_since(Some(previous)),
                    Some(Delta {
                        previous,
                        index,
                        least_gap,
                    }),
                )
            }
            _ => (frame.changes_since(previous), None),
        };
        let region = region.unwrap_or(Region::CORNER);
        let bytes = if self.optimize {
            self.smallest(frame, &region, delta)
        } else {
            self.greedy(frame, &region, delta, Clearing::Portable)
        };
        Ok(Packet::new(frame.in_pixels(&region), bytes))
    }
}

pub struct GifContainer {
    /// Writes to memory, so that a failed file never gets a trailer that makes it look whole.
    encoder: gif::Encoder<Vec<u8>>,
    transparency: Transparency,
    timing: Timing,
}

impl GifContainer {
    pub fn start(spec: &EncodeSettings) -> io::Result<Self> {
        let mut table: Vec<u8> = spec
            .palette
            .iter()
            .flat_map(|&[red, green, blue, _]| [red, green, blue])
            .collect();
        table.resize(3 * table_length(spec), 0);
        let mut encoder =
            gif::Encoder::new(Vec::new(), spec.width as u16, spec.height as u16, &table)
                .map_err(io::Error::other)?;
        // GIF counts repeats rather than plays, and plays once if it is told nothing.
        let repeat = match spec.plays {
            0 => Some(Repeat::Infinite),
            1 => None,
            plays => Some(Repeat::Finite((plays - 1) as u16)),
        };
        repeat
            .map_or(Ok(()), |repeat| encoder.set_repeat(repeat))
            .map_err(io::Error::other)?;
        if let Some(recipe) = &spec.recipe {
            let comment = format!("{RECIPE_KEYWORD} {recipe}");
            let extension = AnyExtension::from(Extension::Comment);
            encoder
                .write_raw_extension(extension, &[comment.as_bytes()])
                .map_err(io::Error::other)?;
        }
        Ok(Self {
            encoder,
            transparency: Transparency::of(spec),
            timing: spec.timing.clone(),
        })
    }
}

impl Container for GifContainer {
    fn add(&mut self, out: &mut dyn Sink, packet: Packet, frames: Range<u64>) -> io::Result<()> {
        let (dispose, transparent) = match self.transparency {
            Transparency::Real(index) => (DisposalMethod::Background, Some(index)),
            Transparency::Unchanged(index) if frames.start > 0 => {
                (DisposalMethod::Keep, Some(index))
            }
            _ => (DisposalMethod::Keep, None),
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
        out.write_all(&self.encoder.into_inner().map_err(io::Error::other)?)
    }
}
