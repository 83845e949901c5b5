//! Values that are times and rates. They are exact fractions, so that frame times never drift.

use std::fmt::Display;
use std::time::Duration;

use super::numbers::{RATIO_LIMIT, parse_ratio};
use super::{PlainValue, expected};
use crate::encode::Ratio;
use crate::error::{Error, Result};
use crate::options::row::{OptionKind, Row, check_within};

/// A length of time.
#[derive(Clone, Copy, Debug)]
pub struct Milliseconds(pub Ratio);

impl Milliseconds {
    pub const fn whole(milliseconds: u64) -> Self {
        Self(Ratio {
            numerator: milliseconds,
            denominator: 1,
        })
    }

    pub fn rounded(self) -> u64 {
        (self.0.numerator + self.0.denominator / 2) / self.0.denominator
    }
}

impl From<Duration> for Milliseconds {
    fn from(time: Duration) -> Self {
        let microseconds = time.as_micros().min(RATIO_LIMIT.into()) as u64;
        Self(Ratio::new(microseconds, 1000))
    }
}

impl PlainValue for Milliseconds {
    const KIND: OptionKind = OptionKind::Time;

    /// Reads `200`, `200ms` or `0.2s`.
    fn parse(text: &str) -> Result<Self> {
        let (number, milliseconds_per_unit) =
            match (text.strip_suffix("ms"), text.strip_suffix('s')) {
                (Some(number), _) => (number, 1),
                (None, Some(number)) => (number, 1000),
                (None, None) => (text, 1),
            };

        let number = parse_ratio(number)
            .ok_or_else(|| expected("a time in milliseconds, such as 200", text))?;
        Ok(Self(Ratio::new(
            number.numerator * milliseconds_per_unit,
            number.denominator,
        )))
    }

    fn print(&self) -> impl Display {
        self.0
    }

    fn check(&self, row: &Row) -> Result<()> {
        row.check_range(rounded_up(self.0))
    }
}

/// The length of an animation, or of a part of it. It needs its unit, since a bare `6` would be meant as seconds.
#[derive(Clone, Copy)]
pub struct PlayTime(pub Milliseconds);

impl PlainValue for PlayTime {
    const KIND: OptionKind = OptionKind::Time;

    fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        match Milliseconds::parse(text) {
            Ok(time) if text.ends_with('s') => Ok(Self(time)),
            _ => Err(expected("a time with its unit, such as 6s or 1500ms", text)),
        }
    }

    fn print(&self) -> impl Display {
        format!("{}ms", self.0.print())
    }

    fn check(&self, row: &Row) -> Result<()> {
        self.0.check(row)
    }
}

/// Frames a second.
#[derive(Clone, Copy)]
pub struct FrameRate(Ratio);

impl FrameRate {
    /// Milliseconds for each frame. The rate must have passed its check.
    pub fn frame_time(self) -> Ratio {
        self.0.per_second()
    }
}

impl From<f64> for FrameRate {
    /// Rounds to six decimals. What is no positive number becomes 0, which is refused.
    fn from(rate: f64) -> Self {
        let millionths = (rate * 1e6).round().clamp(0.0, 1e13) as u64;
        Self(Ratio::new(millionths, 1_000_000))
    }
}

impl PlainValue for FrameRate {
    const KIND: OptionKind = OptionKind::Number;

    fn parse(text: &str) -> Result<Self> {
        parse_ratio(text)
            .map(Self)
            .ok_or_else(|| expected("a rate such as 25, 29.97 or 30000/1001", text))
    }

    fn print(&self) -> impl Display {
        self.0
    }

    fn check(&self, row: &Row) -> Result<()> {
        if self.0.numerator == 0 {
            return Err(Error::option(format!(
                "{} must be a number above 0",
                row.opt
            )));
        }

        let what = format!("{}'s delay in ms", row.opt);
        check_within(&what, rounded_up(self.frame_time()), row.least, row.most)
    }
}

fn rounded_up(time: Ratio) -> u64 {
    time.numerator.div_ceil(time.denominator)
}
