//! How long frames last. Times come from the rounded running total, so they never drift.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::math::gcd;

/// A fraction in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ratio {
    pub numerator: u64,
    pub denominator: u64,
}

impl Ratio {
    /// `denominator` must not be 0.
    pub fn new(numerator: u64, denominator: u64) -> Self {
        let common = gcd(numerator, denominator);
        Self {
            numerator: numerator / common,
            denominator: denominator / common,
        }
    }

    /// Turns milliseconds a frame into frames a second, and back. The ratio must not be 0.
    pub fn per_second(self) -> Self {
        Self::new(self.denominator * 1000, self.numerator)
    }

    pub fn is_below(self, whole: u64) -> bool {
        self.numerator / self.denominator < whole
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            numerator,
            denominator,
        } = *self;
        if denominator == 1 {
            write!(formatter, "{numerator}")
        } else if 1000 % denominator == 0 {
            let decimals = format!("{:03}", numerator % denominator * (1000 / denominator));
            write!(
                formatter,
                "{}.{}",
                numerator / denominator,
                decimals.trim_end_matches('0')
            )
        } else {
            write!(formatter, "{numerator}/{denominator}")
        }
    }
}

/// All in milliseconds.
#[derive(Clone, Debug)]
pub enum Timing {
    Regular {
        frames: u64,
        delay: Ratio,
        hold_first: u64,
        hold_last: u64,
    },
    /// When each frame ends.
    Listed(Arc<[u64]>),
}

impl Timing {
    pub fn frames(&self) -> u64 {
        match self {
            Self::Regular { frames, .. } => *frames,
            Self::Listed(ends) => ends.len() as u64,
        }
    }

    /// When a frame starts, on a clock of `rate` ticks a second. One past the last frame is the end.
    pub fn start(&self, frame: u64, rate: Ratio) -> u64 {
        let (time, parts) = match *self {
            _ if frame == 0 => return 0,
            Self::Regular {
                frames,
                delay,
                hold_first,
                hold_last,
            } => {
                let holds = u128::from(hold_first + if frame == frames { hold_last } else { 0 });
                let parts = u128::from(delay.denominator);
                (
                    u128::from(frame) * u128::from(delay.numerator) + holds * parts,
                    parts,
                )
            }
            Self::Listed(ref ends) => (ends[frame as usize - 1].into(), 1),
        };
        let divisor = parts * 1000 * u128::from(rate.denominator);
        ((time * u128::from(rate.numerator) + divisor / 2) / divisor) as u64
    }

    pub fn ticks(&self, frames: &Range<u64>, rate: Ratio) -> u64 {
        self.start(frames.end, rate) - self.start(frames.start, rate)
    }

    pub fn milliseconds(&self, frames: &Range<u64>) -> u64 {
        self.ticks(frames, Ratio::new(1000, 1))
    }

    /// Rounded from whole milliseconds, so that a GIF's times are those of an APNG, rounded.
    pub fn hundredths(&self, frames: &Range<u64>) -> u64 {
        let start = |frame: u64| (self.milliseconds(&(0..frame)) + 5) / 10;
        start(frames.end) - start(frames.start)
    }

    /// The time of the shortest frame.
    pub fn least_delay(&self) -> Ratio {
        match self {
            Self::Regular { delay, .. } => *delay,
            Self::Listed(_) => Ratio::new(self.extremes().min().unwrap_or(0), 1),
        }
    }

    /// Frame times in whole milliseconds, among which are the longest and the shortest.
    pub fn extremes(&self) -> impl Iterator<Item = u64> {
        let last = self.frames() - 1;
        let (listed, rounded) = match self {
            Self::Regular { delay, .. } => (
                0..0,
                (last > 1).then(|| delay.numerator.div_ceil(delay.denominator)),
            ),
            Self::Listed(_) => (1..last, None),
        };
        listed
            .chain([0, last])
            .map(|frame| self.milliseconds(&(frame..frame + 1)))
            .chain(rounded)
    }
}
