//! Colours: parsing, printing and blending.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::frame::Rgb;
use crate::messages::{quoted, suggestion};

/// An opaque sRGB colour, or none at all. Parses from CSS: `"teal"`, `"#0a8"`, `"transparent"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(Option<Rgb>);

impl Color {
    /// Lets the page show through.
    pub const TRANSPARENT: Self = Self(None);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(Some([red, green, blue]))
    }

    /// Red, green, blue and alpha.
    pub fn rgba(self) -> [u8; 4] {
        match self.0 {
            Some([red, green, blue]) => [red, green, blue, 255],
            None => [0; 4],
        }
    }

    pub(crate) const fn opaque(rgb: Rgb) -> Self {
        Self(Some(rgb))
    }

    /// `None` if it is transparent.
    pub(crate) fn to_rgb(self) -> Option<Rgb> {
        self.0
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Ok(color) = csscolorparser::parse(text) else {
            return Err(unknown_color(text));
        };

        let [red, green, blue, alpha] = color.to_rgba8();
        match alpha {
            0 => Ok(Self::TRANSPARENT),
            255 => Ok(Self::rgb(red, green, blue)),
            _ => Err(Error::option(format!(
                "{} is partly transparent; give a solid colour, or transparent",
                quoted(text)
            ))),
        }
    }
}

fn unknown_color(text: &str) -> Error {
    let names = csscolorparser::NAMED_COLORS
        .keys()
        .map(|name| name.as_str());
    let hint = suggestion(text, names, "use a CSS colour such as teal or #0a8");
    Error::option(format!("unknown colour {}{hint}", quoted(text)))
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some([red, green, blue]) => write!(formatter, "#{red:02x}{green:02x}{blue:02x}"),
            None => formatter.write_str("transparent"),
        }
    }
}

/// The colour that lies `part / whole` of the way from one to the other, rounded to the nearest.
pub fn mix(from: Rgb, to: Rgb, part: usize, whole: usize) -> Rgb {
    std::array::from_fn(|channel| {
        let from_share = usize::from(from[channel]) * (whole - part);
        let to_share = usize::from(to[channel]) * part;
        ((from_share + to_share + whole / 2) / whole) as u8
    })
}

/// The colour that lies `part / whole` of the way along two or more evenly spaced stops.
pub fn gradient(stops: &[Rgb], part: usize, whole: usize) -> Rgb {
    let segments = stops.len() - 1;

    // Each segment is `whole` long. The very end belongs to the last one.
    let position = part * segments;
    let segment = (position / whole).min(segments - 1);
    let within_segment = position - segment * whole;

    mix(stops[segment], stops[segment + 1], within_segment, whole)
}

/// How much light a colour gives, from 0 for black to 65,025 for white.
pub fn luminance([red, green, blue]: Rgb) -> u32 {
    // A cubic that is close to sRGB's curve.
    let linear = |channel: u8| {
        let value = u32::from(channel);
        value * value * (value + 765) / 1020
    };
    (2126 * linear(red) + 7152 * linear(green) + 722 * linear(blue)) / 10_000
}

/// The contrast ratio of two colours, in hundredths: from 100 if they are alike to 2100.
pub fn contrast(a: Rgb, b: Rgb) -> u32 {
    // Even black reflects a twentieth of white's light.
    const GLARE: u32 = 65_025 / 20;

    let a = luminance(a) + GLARE;
    let b = luminance(b) + GLARE;
    100 * a.max(b) / a.min(b)
}

/// So many evenly spaced colours, from the first stop to the last.
pub fn spread(stops: &[Rgb], count: usize) -> Vec<Rgb> {
    if let [only] = stops {
        return vec![*only; count];
    }

    let last_step = count.saturating_sub(1).max(1);
    (0..count)
        .map(|step| gradient(stops, step, last_step))
        .collect()
}
