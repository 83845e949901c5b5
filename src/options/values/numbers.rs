//! Values that are one number.

use std::fmt::Display;

use super::{PlainValue, expected};
use crate::encode::Ratio;
use crate::error::{Error, Result};
use crate::font::TextScale;
use crate::messages::binary_size;
use crate::options::row::{OptionKind, Row};
use crate::system;

impl PlainValue for u64 {
    const KIND: OptionKind = OptionKind::Integer;

    fn parse(text: &str) -> Result<Self> {
        let wanted = "a whole number from 0 to 2^63, such as 200, 2^30 or 1e9";
        parse_count(text.trim()).ok_or_else(|| expected(wanted, text))
    }

    fn print(&self) -> impl Display {
        self
    }

    fn check(&self, row: &Row) -> Result<()> {
        row.check_range(*self)
    }
}

/// Reads digits, a power such as `2^30`, or a whole number in the form of `1e9` or `2.5e6`.
fn parse_count(text: &str) -> Option<u64> {
    if let Some((base, exponent)) = text.split_once('^') {
        return base
            .parse::<u64>()
            .ok()?
            .checked_pow(exponent.parse().ok()?);
    }
    let Some((number, exponent)) = text.split_once(['e', 'E']) else {
        return text.parse().ok();
    };

    let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
    let digits: u64 = format!("{whole}{decimals}").parse().ok()?;
    let zeros = exponent
        .parse::<u32>()
        .ok()?
        .checked_sub(decimals.len().try_into().ok()?)?;
    digits.checked_mul(10u64.checked_pow(zeros)?)
}

impl PlainValue for u32 {
    const KIND: OptionKind = OptionKind::Integer;

    fn parse(text: &str) -> Result<Self> {
        text.trim()
            .parse()
            .map_err(|_| expected("a whole number from 0 to 4294967295", text))
    }

    fn print(&self) -> impl Display {
        self
    }

    fn check(&self, row: &Row) -> Result<()> {
        row.check_range(u64::from(*self))
    }
}

/// A chance, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Probability(pub f64);

impl PlainValue for Probability {
    const KIND: OptionKind = OptionKind::Number;

    fn parse(text: &str) -> Result<Self> {
        let chance = parse_fraction(text)
            .ok_or_else(|| expected("a probability such as 0.2 or 20%", text))?;
        Ok(Self(chance))
    }

    fn print(&self) -> impl Display {
        self.0
    }

    fn check(&self, row: &Row) -> Result<()> {
        if (0.0..=1.0).contains(&self.0) {
            return Ok(());
        }
        Err(Error::option(format!(
            "{} is a probability, from 0 to 1 or 0% to 100%, not {}",
            row.opt, self.0
        )))
    }
}

impl PlainValue for TextScale {
    const KIND: OptionKind = OptionKind::Number;

    fn parse(text: &str) -> Result<Self> {
        let factor =
            parse_fraction(text).ok_or_else(|| expected("a factor such as 1.5 or 150%", text))?;
        Ok(Self(factor))
    }

    fn print(&self) -> impl Display {
        self.0
    }

    fn check(&self, row: &Row) -> Result<()> {
        if (Self::LEAST.0..=Self::MOST.0).contains(&self.0) {
            return Ok(());
        }
        Err(Error::option(format!(
            "{} must be from {} to {}, not {}",
            row.opt,
            Self::LEAST.0,
            Self::MOST.0,
            self.0
        )))
    }
}

/// From 0 for black to 255 for white.
#[derive(Clone, Copy)]
pub struct Brightness(pub u8);

impl PlainValue for Brightness {
    const KIND: OptionKind = OptionKind::Number;

    /// Up to 1, a number is a fraction of white. Above that it is a level.
    fn parse(text: &str) -> Result<Self> {
        if let Some(fraction) = parse_fraction(text)
            && (0.0..=1.0).contains(&fraction)
        {
            return Ok(Self((fraction * 255.0).round() as u8));
        }

        let level = text
            .parse()
            .map_err(|_| expected("a brightness such as 0.5, 50% or 128", text))?;
        Ok(Self(level))
    }

    fn print(&self) -> impl Display {
        f64::from(self.0) / 255.0
    }
}

/// The seed of a soup.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seed {
    Number(u32),
    /// A job replaces it with a number before it plans.
    Lively,
}

impl Default for Seed {
    fn default() -> Self {
        Self::Number(0)
    }
}

impl PlainValue for Seed {
    const KIND: OptionKind = OptionKind::Integer;

    fn parse(text: &str) -> Result<Self> {
        if text == "lively" {
            return Ok(Self::Lively);
        }
        if text == "random" {
            let no_source =
                || Error::unsupported("there is no source of random numbers here; pick one");
            return system::random_number()
                .map(Self::Number)
                .ok_or_else(no_source);
        }

        let wanted = "random, lively or a whole number from 0 to 4294967295";
        text.trim()
            .parse()
            .map(Self::Number)
            .map_err(|_| expected(wanted, text))
    }

    fn print(&self) -> impl Display {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Lively => "lively".into(),
        }
    }
}

/// A number of bytes.
#[derive(Clone, Copy)]
pub struct ByteSize(pub u64);

impl PlainValue for ByteSize {
    const KIND: OptionKind = OptionKind::Integer;

    fn parse(text: &str) -> Result<Self> {
        parse_bytes(text)
            .map(Self)
            .ok_or_else(|| expected("a size such as 500k, 5MB or 2MiB", text))
    }

    fn print(&self) -> impl Display {
        if self.0 > 0 && self.0.is_multiple_of(1024) {
            binary_size(self.0)
        } else {
            self.0.to_string()
        }
    }
}

fn parse_bytes(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    let unit_start = text.find(char::is_alphabetic).unwrap_or(text.len());
    let (number, unit) = text.split_at(unit_start);

    let unit = unit.strip_suffix('b').unwrap_or(unit);
    let (prefix, base) = match unit.strip_suffix('i') {
        Some(prefix) => (prefix, 1024u128),
        None => (unit, 1000),
    };
    let power = ["", "k", "m", "g", "t"]
        .iter()
        .position(|known| *known == prefix)?;

    let number = parse_ratio(number)?;
    let bytes =
        u128::from(number.numerator) * base.pow(power as u32) / u128::from(number.denominator);
    bytes.try_into().ok()
}

/// Reads `0.2` or `20%`.
fn parse_fraction(text: &str) -> Option<f64> {
    let text = text.trim();
    match text.strip_suffix('%') {
        // Dividing by 100 could round differently, and 20% must be the very same number as 0.2.
        Some(percent) => format!("{}e-2", percent.trim()).parse().ok(),
        None => text.parse().ok(),
    }
}

/// Neither side of a ratio may reach this, so that later products cannot overflow.
pub(super) const RATIO_LIMIT: u64 = 1 << 44;
const MAX_DECIMALS: usize = 6;

/// Reads `12`, `29.97` or `30000/1001`. Decimals past the sixth are dropped.
pub(super) fn parse_ratio(text: &str) -> Option<Ratio> {
    let parse_side = |digits: &str| {
        digits
            .parse::<u64>()
            .ok()
            .filter(|side| *side < RATIO_LIMIT)
    };
    let text = text.trim();

    if let Some((numerator, denominator)) = text.split_once('/') {
        let denominator = parse_side(denominator)?;
        if denominator == 0 {
            return None;
        }
        return Some(Ratio::new(parse_side(numerator)?, denominator));
    }

    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    if !decimals.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let decimals = &decimals[..decimals.len().min(MAX_DECIMALS)];

    let numerator = parse_side(&format!("{whole}{decimals}"))?;
    Some(Ratio::new(numerator, 10u64.pow(decimals.len() as u32)))
}
