//! Colours.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::messages::{quoted, suggestion};

/// Red, green and blue, in sRGB.
pub type Rgb = [u8; 3];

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
        self.0
            .map_or([0; 4], |[red, green, blue]| [red, green, blue, 255])
    }

    pub(crate) const fn opaque(rgb: Rgb) -> Self {
        Self(Some(rgb))
    }

    pub(crate) fn to_rgb(self) -> Option<Rgb> {
        self.0
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match csscolorparser::parse(text).map(|color| color.to_rgba8()) {
            Ok([_, _, _, 0]) => Ok(Self::TRANSPARENT),
            Ok([red, green, blue, 255]) => Ok(Self::rgb(red, green, blue)),
            Ok(_) => Err(Error::option(format!(
                "{} is partly transparent, which GIF cannot hold",
                quoted(text)
            ))),
            Err(_) => {
                let names = csscolorparser::NAMED_COLORS
                    .keys()
                    .map(|name| name.as_str());
                let hint = suggestion(text, names, "use a CSS colour such as teal or #0a8");
                Err(Error::option(format!(
                    "unknown colour {}{hint}",
                    quoted(text)
                )))
            }
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some([red, green, blue]) => write!(formatter, "#{red:02x}{green:02x}{blue:02x}"),
            None => formatter.write_str("transparent"),
        }
    }
}

/// The colour `part` of `whole` of the way from one to the other.
pub fn mix(from: Rgb, to: Rgb, part: usize, whole: usize) -> Rgb {
    std::array::from_fn(|i| {
        ((usize::from(from[i]) * (whole - part) + usize::from(to[i]) * part + whole / 2) / whole)
            as u8
    })
}

/// The colour `part` of `whole` of the way along two or more evenly spaced stops.
pub fn along(stops: &[Rgb], part: usize, whole: usize) -> Rgb {
    let place = part * (stops.len() - 1);
    let stop = (place / whole).min(stops.len() - 2);
    mix(stops[stop], stops[stop + 1], place - stop * whole, whole)
}
