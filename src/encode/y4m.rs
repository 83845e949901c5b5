//! YUV4MPEG2: raw video at a constant rate, in which a hold is a repeated frame.

use std::io::{self, Write};
use std::ops::Range;

use super::yuv::Converter;
use super::{Compressor, Container, EncodeSettings, Packet, Ratio, Sink, Timing};
use crate::error::{Error, Result};
use crate::frame::LayeredFrame;

/// The rate is multiplied up to this, where that makes holds come out exactly.
const MAX_RAISED_RATE: u64 = 120;

pub struct Planar(pub Converter);

impl Compressor for Planar {
    fn compress(&mut self, _: Option<&LayeredFrame>, frame: &LayeredFrame) -> io::Result<Packet> {
        Ok(Packet::whole(frame, self.0.planes(frame)))
    }
}

/// The frame rate, or its least multiple in which the holds are whole frames, or else the highest.
pub fn constant_rate(timing: &Timing) -> Ratio {
    let Ratio {
        numerator,
        denominator,
    } = timing.least_delay().per_second();
    let holds = match *timing {
        Timing::Regular {
            hold_first,
            hold_last,
            ..
        } => [hold_first, hold_last],
        Timing::Listed(_) => [1, 1],
    };
    let exact = |times: &u64| {
        holds.iter().all(|&hold| {
            u128::from(hold) * u128::from(numerator * times) % u128::from(1000 * denominator) == 0
        })
    };
    let most = (MAX_RAISED_RATE * denominator / numerator).max(1);
    Ratio::new(
        numerator * (1..most).find(exact).unwrap_or(most),
        denominator,
    )
}

/// Readers take the rate as two 32-bit numbers.
pub fn check_rate(timing: &Timing) -> Result<()> {
    let rate = constant_rate(timing);
    match i32::try_from(rate.numerator.max(rate.denominator)) {
        Ok(_) => Ok(()),
        Err(_) => Err(Error::option(
            "video cannot state this frame rate exactly; give --delay or --fps fewer decimals",
        )),
    }
}

pub struct Y4m {
    timing: Timing,
    rate: Ratio,
}

impl Y4m {
    pub fn start(spec: &EncodeSettings, out: &mut (impl Write + ?Sized)) -> io::Result<Self> {
        let (Converter { width, height, .. }, rate) =
            (Converter::new(spec, 2), constant_rate(&spec.timing));
        let Ratio {
            numerator,
            denominator,
        } = rate;
        let header = format!(
            "YUV4MPEG2 W{width} H{height} F{numerator}:{denominator} Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n"
        );
        out.write_all(header.as_bytes())?;
        Ok(Self {
            timing: spec.timing.clone(),
            rate,
        })
    }

    pub fn write(
        &self,
        out: &mut (impl Write + ?Sized),
        packet: &Packet,
        frames: &Range<u64>,
    ) -> io::Result<()> {
        (0..self.timing.ticks(frames, self.rate)).try_for_each(|_| {
            out.write_all(b"FRAME\n")
                .and_then(|()| out.write_all(&packet.bytes))
        })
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
