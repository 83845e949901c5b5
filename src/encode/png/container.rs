//! The chunks of an animated PNG, or of a still one if there is only one frame.

use std::io::{self, SeekFrom};
use std::ops::Range;

use super::chunks::{write_chunk, write_header};
use crate::encode::{Container, EncodeSettings, Packet, Ratio, Sink, Timing};
use crate::frame::Region;

/// A frame stays in place when the next one is drawn.
const DISPOSE_NONE: u8 = 0;
/// A frame's pixels replace those under them, even where they are transparent.
const BLEND_SOURCE: u8 = 0;

/// A frame's delay in seconds, as APNG stores it.
pub struct DelayFraction {
    numerator: u16,
    denominator: u16,
}

/// The fraction for a time in milliseconds, if there is one that is exact.
pub fn delay_fraction(milliseconds: u64) -> Option<DelayFraction> {
    if let Ok(numerator) = u16::try_from(milliseconds) {
        return Some(DelayFraction {
            numerator,
            denominator: 1000,
        });
    }

    let reduced = Ratio::new(milliseconds, 1000);
    Some(DelayFraction {
        numerator: reduced.numerator.try_into().ok()?,
        denominator: reduced.denominator.try_into().ok()?,
    })
}

/// Writes one PNG file from the packets of a [`PngCompressor`](super::PngCompressor).
pub struct PngContainer {
    timing: Timing,
    plays: u32,
    /// Where the `acTL` chunk is. A still has none. It is written again at the end, because
    /// merging equal frames changes their count.
    animation_control_at: Option<u64>,
    frame_count: u32,
    /// The `fcTL` and `fdAT` chunks are numbered in one sequence.
    next_sequence_number: u32,
}

impl PngContainer {
    /// Writes the header.
    pub fn start(settings: &EncodeSettings, out: &mut dyn Sink) -> io::Result<Self> {
        write_header(out, settings, settings.recipe.as_deref())?;

        let mut container = Self {
            timing: settings.timing.clone(),
            plays: settings.plays,
            animation_control_at: None,
            frame_count: 0,
            next_sequence_number: 0,
        };
        if settings.is_timed() {
            container.animation_control_at = Some(out.stream_position()?);
            container.write_animation_control(out)?;
        }
        Ok(container)
    }

    fn write_animation_control(&self, out: &mut dyn Sink) -> io::Result<()> {
        let frame_count = self.frame_count.to_be_bytes();
        let plays = self.plays.to_be_bytes();
        write_chunk(out, b"acTL", &[&frame_count, &plays])
    }

    /// Says where the next frame goes, and how long it stays.
    fn write_frame_control(
        &mut self,
        out: &mut dyn Sink,
        region: &Region,
        frames: &Range<u64>,
    ) -> io::Result<()> {
        let Some(delay) = delay_fraction(self.timing.milliseconds(frames)) else {
            return Err(io::Error::other(
                "APNG cannot state so long a delay exactly",
            ));
        };

        let Region { columns, rows } = region;
        let mut data = Vec::new();
        data.extend(self.take_sequence_number());
        for value in [columns.len(), rows.len(), columns.start, rows.start] {
            data.extend((value as u32).to_be_bytes());
        }
        data.extend(delay.numerator.to_be_bytes());
        data.extend(delay.denominator.to_be_bytes());
        data.extend([DISPOSE_NONE, BLEND_SOURCE]);

        write_chunk(out, b"fcTL", &[&data])
    }

    fn take_sequence_number(&mut self) -> [u8; 4] {
        let number = self.next_sequence_number;
        self.next_sequence_number += 1;
        number.to_be_bytes()
    }
}

impl Container for PngContainer {
    fn add(&mut self, out: &mut dyn Sink, packet: Packet, frames: Range<u64>) -> io::Result<()> {
        if self.animation_control_at.is_some() {
            self.write_frame_control(out, &packet.region, &frames)?;
        }
        self.frame_count += 1;

        // The first frame is the still picture that a reader without APNG shows.
        if frames.start == 0 {
            return write_chunk(out, b"IDAT", &[&packet.bytes]);
        }
        let number = self.take_sequence_number();
        write_chunk(out, b"fdAT", &[&number, &packet.bytes])
    }

    fn finish(self: Box<Self>, out: &mut dyn Sink) -> io::Result<()> {
        write_chunk(out, b"IEND", &[])?;

        if let Some(position) = self.animation_control_at {
            out.seek(SeekFrom::Start(position))?;
            self.write_animation_control(out)?;
        }
        Ok(())
    }
}
