//! YUV4MPEG2: raw video at a constant rate, in which a hold is a repeated frame.

use std::io::{self, Write};
use std::ops::Range;

use super::timing::MILLISECONDS_PER_SECOND;
use super::yuv::Converter;
use super::{Compressor, Container, EncodeSettings, Packet, Ratio, Sink, Timing};
use crate::error::{Error, Result};
use crate::frame::LayeredFrame;
use crate::spelling::Opt;

/// The rate is multiplied up to this many frames a second, where that makes holds exact.
const MAX_RAISED_RATE: u64 = 120;

/// Turns each frame into the three planes of raw video.
pub struct YuvCompressor {
    converter: Converter,
    /// With the padding.
    size: (usize, usize),
}

impl YuvCompressor {
    pub fn new(settings: &EncodeSettings) -> Self {
        Self {
            converter: Converter::new(settings),
            size: settings.padded_size(),
        }
    }
}

impl Compressor for YuvCompressor {
    fn compress(&mut self, _: Option<&LayeredFrame>, frame: &LayeredFrame) -> io::Result<Packet> {
        let (width, height) = self.size;
        let mut planes = vec![0; width * height * 3 / 2];
        let (luma, chroma) = planes.split_at_mut(width * height);
        let (blue, red) = chroma.split_at_mut(width * height / 4);

        self.converter.convert(frame, 0..height, [luma, blue, red]);
        Ok(Packet::whole(frame, planes))
    }
}

/// The rate of the stream, in frames a second.
///
/// It is the least multiple of the animation's rate at which the holds are whole frames. If there
/// is none up to [`MAX_RAISED_RATE`], it is the highest multiple, which comes closest.
pub fn constant_rate(timing: &Timing) -> Ratio {
    let base = timing.least_delay().per_second();
    let multiple = |factor: u64| Ratio::new(base.numerator * factor, base.denominator);
    let max_factor = (MAX_RAISED_RATE * base.denominator / base.numerator).max(1);

    for factor in 1..max_factor {
        let rate = multiple(factor);
        if is_exact_at(timing, rate) {
            return rate;
        }
    }
    multiple(max_factor)
}

/// Whether every frame lasts a whole number of frames at `rate`, a multiple of the animation's.
fn is_exact_at(timing: &Timing, rate: Ratio) -> bool {
    match *timing {
        Timing::Regular {
            hold_first,
            hold_last,
            ..
        } => is_whole_frames(hold_first, rate) && is_whole_frames(hold_last, rate),
        // Listed times can be any number of milliseconds.
        Timing::Listed(_) => is_whole_frames(1, rate),
    }
}

fn is_whole_frames(milliseconds: u64, rate: Ratio) -> bool {
    let dividend = u128::from(milliseconds) * u128::from(rate.numerator);
    let divisor = u128::from(MILLISECONDS_PER_SECOND) * u128::from(rate.denominator);
    dividend.is_multiple_of(divisor)
}

/// Fails unless the rate fits in the two signed 32-bit numbers that readers take it as.
pub fn check_rate(timing: &Timing) -> Result<()> {
    const MAX_TERM: u64 = i32::MAX as u64;

    let rate = constant_rate(timing);
    if rate.numerator > MAX_TERM || rate.denominator > MAX_TERM {
        return Err(Error::option(format!(
            "video cannot state this frame rate exactly; give {} or {} fewer decimals",
            Opt::Delay,
            Opt::Fps
        )));
    }
    Ok(())
}

/// Writes a Y4M stream, to a file or to ffmpeg.
pub struct Y4m {
    timing: Timing,
    rate: Ratio,
}

impl Y4m {
    /// Writes the header.
    pub fn start(settings: &EncodeSettings, out: &mut dyn Write) -> io::Result<Self> {
        // Progressive, with square pixels and 4:2:0 chroma.
        const PIXEL_FORMAT: &str = "Ip A1:1 C420jpeg XCOLORRANGE=LIMITED";

        let (width, height) = settings.padded_size();
        let rate = constant_rate(&settings.timing);

        let header = format!(
            "YUV4MPEG2 W{width} H{height} F{}:{} {PIXEL_FORMAT}\n",
            rate.numerator, rate.denominator
        );
        out.write_all(header.as_bytes())?;

        Ok(Self {
            timing: settings.timing.clone(),
            rate,
        })
    }

    /// Writes a packet as often as it takes to fill the time of these frames.
    pub fn write(
        &self,
        out: &mut dyn Write,
        packet: &Packet,
        frames: &Range<u64>,
    ) -> io::Result<()> {
        let repeats = self.timing.ticks(frames, self.rate);
        for _ in 0..repeats {
            out.write_all(b"FRAME\n")?;
            out.write_all(&packet.bytes)?;
        }
        Ok(())
    }
}

impl Container for Y4m {
    fn add(&mut self, out: &mut dyn Sink, packet: Packet, frames: Range<u64>) -> io::Result<()> {
        self.write(out, &packet, &frames)
    }

    fn finish(self: Box<Self>, _: &mut dyn Sink) -> io::Result<()> {
        Ok(())
    }
}
