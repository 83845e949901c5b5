//! How long frames last.
//!
//! Each format counts time in its own ticks. A frame's length is the difference between its rounded
//! end and its rounded start, so rounding errors never add up.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::math::gcd;

pub const MILLISECONDS_PER_SECOND: u64 = 1000;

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
        Self::new(self.denominator * MILLISECONDS_PER_SECOND, self.numerator)
    }

    pub fn is_below(self, whole: u64) -> bool {
        self.rounded_down() < whole
    }

    pub(super) fn rounded_down(self) -> u64 {
        self.numerator / self.denominator
    }

    fn rounded_up(self) -> u64 {
        self.numerator.div_ceil(self.denominator)
    }
}

/// Exact: a decimal where three places are enough, and a fraction otherwise.
impl fmt::Display for Ratio {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numerator = self.numerator;
        let denominator = self.denominator;

        if denominator == 1 {
            return write!(formatter, "{numerator}");
        }
        if 1000 % denominator != 0 {
            return write!(formatter, "{numerator}/{denominator}");
        }

        let whole = self.rounded_down();
        let thousandths = (numerator % denominator) * (1000 / denominator);
        let padded = format!("{thousandths:03}");
        let decimals = padded.trim_end_matches('0');
        write!(formatter, "{whole}.{decimals}")
    }
}

/// When each frame of an animation shows, in milliseconds. There is at least one frame.
#[derive(Clone, Debug)]
pub enum Timing {
    /// Every frame lasts `delay`, and the first and the last are held for longer.
    Regular {
        frames: u64,
        delay: Ratio,
        hold_first: u64,
        hold_last: u64,
    },
    /// When each frame ends.
    Listed(Arc<[u64]>),
}

/// A time in milliseconds, as a fraction that is wide enough to be multiplied by a rate.
struct ExactTime {
    numerator: u128,
    denominator: u128,
}

impl ExactTime {
    fn whole(milliseconds: u64) -> Self {
        Self {
            numerator: milliseconds.into(),
            denominator: 1,
        }
    }

    /// The nearest tick of a clock with `rate` ticks a second.
    fn nearest_tick(&self, rate: Ratio) -> u64 {
        let dividend = self.numerator * u128::from(rate.numerator);
        let divisor =
            self.denominator * u128::from(MILLISECONDS_PER_SECOND) * u128::from(rate.denominator);
        ((dividend + divisor / 2) / divisor) as u64
    }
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
        self.exact_start(frame).nearest_tick(rate)
    }

    fn exact_start(&self, frame: u64) -> ExactTime {
        if frame == 0 {
            return ExactTime::whole(0);
        }

        match self {
            Self::Listed(ends) => ExactTime::whole(ends[frame as usize - 1]),
            Self::Regular {
                frames,
                delay,
                hold_first,
                hold_last,
            } => {
                let mut holds = *hold_first;
                if frame == *frames {
                    holds += hold_last;
                }

                let denominator = u128::from(delay.denominator);
                let delays = u128::from(frame) * u128::from(delay.numerator);
                ExactTime {
                    numerator: delays + u128::from(holds) * denominator,
                    denominator,
                }
            }
        }
    }

    /// How long these frames last together, on a clock of `rate` ticks a second.
    pub fn ticks(&self, frames: &Range<u64>, rate: Ratio) -> u64 {
        self.start(frames.end, rate) - self.start(frames.start, rate)
    }

    /// How long these frames last together.
    pub fn milliseconds(&self, frames: &Range<u64>) -> u64 {
        self.ticks(frames, Ratio::new(MILLISECONDS_PER_SECOND, 1))
    }

    /// How long these frames last together, in hundredths of a second.
    ///
    /// Rounded from whole milliseconds, so that a GIF's times are those of an APNG, rounded.
    pub fn hundredths(&self, frames: &Range<u64>) -> u64 {
        self.start_in_hundredths(frames.end) - self.start_in_hundredths(frames.start)
    }

    fn start_in_hundredths(&self, frame: u64) -> u64 {
        let milliseconds = self.milliseconds(&(0..frame));
        (milliseconds + 5) / 10
    }

    /// The time of the shortest frame, not counting holds.
    pub fn least_delay(&self) -> Ratio {
        match self {
            Self::Regular { delay, .. } => *delay,
            Self::Listed(_) => {
                let shortest = self.times_to_check().into_iter().min().unwrap_or(0);
                Ratio::new(shortest, 1)
            }
        }
    }

    /// The frame times, in whole milliseconds, to check against a format's limits.
    ///
    /// Of listed times, that is every one. Of regular ones, it is those of the first frame, the
    /// last, and the longest between them.
    pub fn times_to_check(&self) -> Vec<u64> {
        let last = self.frames() - 1;
        let mut times = Vec::new();

        match self {
            Self::Regular { delay, .. } => {
                times.push(self.frame_milliseconds(0));
                times.push(self.frame_milliseconds(last));

                // The frames between them last the delay, rounded one way or the other.
                if last > 1 {
                    times.push(delay.rounded_up());
                }
            }
            Self::Listed(_) => {
                for frame in 0..=last {
                    times.push(self.frame_milliseconds(frame));
                }
            }
        }
        times
    }

    fn frame_milliseconds(&self, frame: u64) -> u64 {
        self.milliseconds(&(frame..frame + 1))
    }
}
