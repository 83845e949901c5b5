//! Colours: parsing, printing and blending.

use std::fmt;
use std::str::FromStr;

use super::Theme;
use crate::error::{Error, Result};
use crate::frame::Rgb;
use crate::messages::{quoted, suggestion};

/// An opaque sRGB colour, or none at all. Parses from CSS: `"teal"`, `"#0a8"`, `"transparent"`.
///
/// It may also be one colour for light themes and another for dark ones: `"light-dark(navy, gold)"`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color {
    light: Option<Rgb>,
    dark: Option<Rgb>,
}

impl Color {
    /// Lets the page show through.
    pub const TRANSPARENT: Self = Self::same(None);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self::opaque([red, green, blue])
    }

    /// `light` in the themes `Light`, `LifeWiki` and `Paper`, and `dark` in the others. With
    /// [`Theme::Auto`], an SVG has both.
    pub const fn light_dark(light: Self, dark: Self) -> Self {
        Self {
            light: light.light,
            dark: dark.dark,
        }
    }

    /// Red, green, blue and alpha. Of a [pair](Self::light_dark), those of the light one.
    pub fn rgba(self) -> [u8; 4] {
        match self.light {
            Some([red, green, blue]) => [red, green, blue, 255],
            None => [0; 4],
        }
    }

    pub(crate) const fn opaque(rgb: Rgb) -> Self {
        Self::same(Some(rgb))
    }

    const fn same(rgb: Option<Rgb>) -> Self {
        Self {
            light: rgb,
            dark: rgb,
        }
    }

    /// The single colour that it is in a theme.
    pub(crate) fn in_theme(self, theme: Theme) -> Self {
        if theme.is_light() {
            Self::same(self.light)
        } else {
            Self::same(self.dark)
        }
    }

    /// `None` if it is transparent. A user's colour must go through [`Self::in_theme`] first.
    pub(crate) fn to_rgb(self) -> Option<Rgb> {
        self.light
    }

    /// Whether it is opaque in every theme.
    pub(crate) fn is_opaque(self) -> bool {
        self.light.is_some() && self.dark.is_some()
    }

    /// Reads colours that have commas between them.
    pub(crate) fn parse_list(text: &str) -> Result<Vec<Self>> {
        split_list(text).map(str::parse).collect()
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, rest) = text.split_once('(').unwrap_or((text, ""));
        if !name.trim().eq_ignore_ascii_case("light-dark") {
            return parse_single(text);
        }

        let inside = rest.trim_end().strip_suffix(')').unwrap_or_default();
        match split_list(inside).collect::<Vec<_>>()[..] {
            [light, dark] => Ok(Self::light_dark(parse_single(light)?, parse_single(dark)?)),
            _ => Err(Error::option(format!(
                "{} is not two colours in brackets, such as light-dark(navy, gold)",
                quoted(text)
            ))),
        }
    }
}

/// The commas inside `rgb(1, 2, 3)` part no colours.
fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_separator = move |character: char| {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0
    };
    text.split(is_separator).map(str::trim)
}

fn parse_single(text: &str) -> Result<Color> {
    let Ok(color) = csscolorparser::parse(text) else {
        return Err(unknown_color(text));
    };

    let [red, green, blue, alpha] = color.to_rgba8();
    match alpha {
        0 => Ok(Color::TRANSPARENT),
        255 => Ok(Color::rgb(red, green, blue)),
        _ => Err(Error::option(format!(
            "{} is partly transparent; give a solid colour, or transparent",
            quoted(text)
        ))),
    }
}

fn unknown_color(text: &str) -> Error {
    let names = csscolorparser::NAMED_COLORS
        .keys()
        .map(|name| name.as_str());
    let hint = suggestion(text, names, "use a CSS colour such as teal or #0a8");
    Error::option(format!("unknown colour {}{hint}", quoted(text)))
}

impl fmt::Debug for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuple = formatter.debug_tuple("Color");
        tuple.field(&self.light);
        if self.dark != self.light {
            tuple.field(&self.dark);
        }
        tuple.finish()
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.light != self.dark {
            let light = Self::same(self.light);
            let dark = Self::same(self.dark);
            return write!(formatter, "light-dark({light}, {dark})");
        }

        match self.light {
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

/// The most that two colours differ in any channel.
pub fn channel_difference(a: Rgb, b: Rgb) -> usize {
    let differences = a.into_iter().zip(b).map(|(a, b)| a.abs_diff(b));
    differences.max().unwrap_or(0).into()
}

/// As far from one colour towards another as it can go with no channel changing by more than `reach`.
pub fn towards(from: Rgb, to: Rgb, reach: usize) -> Rgb {
    let whole = channel_difference(from, to);
    if whole <= reach {
        return to;
    }
    mix(from, to, reach, whole)
}

/// A colour changed by as much as `from` differs from `to`, as far as its channels can go.
pub fn shifted(color: Rgb, from: Rgb, to: Rgb) -> Rgb {
    std::array::from_fn(|channel| {
        let change = i32::from(to[channel]) - i32::from(from[channel]);
        (i32::from(color[channel]) + change).clamp(0, 255) as u8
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

/// The first of the `wanted` colours in which text can be read on `ground`, or else black or white.
pub fn legible_on(ground: Rgb, wanted: &[Rgb]) -> Rgb {
    /// The contrast that small text needs, in hundredths, as the web's accessibility guidelines have it.
    const LEGIBLE_CONTRAST: u32 = 450;
    const BLACK: Rgb = [0; 3];
    const WHITE: Rgb = [255; 3];

    for &color in wanted {
        if contrast(color, ground) >= LEGIBLE_CONTRAST {
            return color;
        }
    }

    if contrast(BLACK, ground) >= contrast(WHITE, ground) {
        BLACK
    } else {
        WHITE
    }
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
