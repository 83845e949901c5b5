//! The text form of each option's value. Ranges are checked later, where builders meet them too.

use std::fmt;
use std::time::Duration;

use unicode_normalization::UnicodeNormalization;

use super::Origin;
use crate::encode::{Ratio, VideoEncoder};
use crate::error::{Error, Result};
use crate::font::Font;
use crate::life::{Rect, RuleSpec};
use crate::render::{Color, Shape, Theme};
use crate::words::{quoted, suggestion};

pub(super) trait Value: Sized {
    /// Reads the value of the option `name`.
    fn read(name: &str, text: &str, origin: Origin<'_>, max_memory: u64) -> Result<Self>;
    /// What `read` would take, if the value can be written down.
    fn text(&self) -> Option<String>;
}

/// Implements [`Value`] from a parser and a printer that need nothing but the text.
macro_rules! value {
    ($type:ty, $parse:expr, $print:expr) => {
        impl Value for $type {
            fn read(name: &str, text: &str, _: Origin<'_>, _: u64) -> Result<Self> {
                let parse: fn(&str) -> Result<Self> = $parse;
                parse(text).map_err(|error| error.at(format!("--{name}")))
            }

            fn text(&self) -> Option<String> {
                let print: fn(&Self) -> String = $print;
                Some(print(self))
            }
        }
    };
}

/// Implements [`Value`] for a choice among words.
macro_rules! choice {
    ($type:ty: $($word:literal => $variant:ident),*) => {
        value!(
            $type,
            |text| match text.trim().to_ascii_lowercase().as_str() {
                $($word => Ok(Self::$variant),)*
                _ => {
                    let words = [$($word),*];
                    let hint = suggestion(text, words, &format!("use {}", words.join(", ")));
                    Err(Error::option(format!("unknown value {}{hint}", quoted(text))))
                }
            },
            |value| match value {
                $(Self::$variant => $word.into(),)*
            }
        );
    };
}

fn expect<T>(text: &str, parsed: Option<T>, wanted: &str) -> Result<T> {
    parsed.ok_or_else(|| Error::option(format!("{} is not {wanted}", quoted(text))))
}

/// What lies beyond the edges of the universe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// The opposite edge: a torus.
    Wrap,
    /// Dead cells.
    Dead,
    /// More of the universe, without end.
    Open,
}

/// The order in which generations are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// There and back, repeating neither end.
    Bounce,
}

choice!(Edges: "wrap" => Wrap, "dead" => Dead, "open" => Open);
choice!(Direction: "forward" => Forward, "reverse" => Reverse, "bounce" => Bounce);
choice!(Shape: "square" => Square, "rounded" => Rounded, "circle" => Circle);
choice!(VideoEncoder: "builtin" => BuiltIn, "ffmpeg" => Ffmpeg);

value!(
    bool,
    |text| expect(text, text.parse().ok(), "true or false"),
    bool::to_string
);
value!(
    u64,
    |text| expect(
        text,
        text.trim().parse().ok(),
        "a whole number of 0 or more"
    ),
    u64::to_string
);
value!(
    u32,
    |text| expect(
        text,
        text.trim().parse().ok(),
        "a whole number from 0 to 4294967295"
    ),
    u32::to_string
);
value!(RuleSpec, str::parse, RuleSpec::to_string);
value!(Theme, str::parse, Theme::to_string);
value!(Color, str::parse, Color::to_string);
value!(
    Option<Color>,
    |text| if text.eq_ignore_ascii_case("none") {
        Ok(None)
    } else {
        text.parse().map(Some)
    },
    |color| color.map_or("none".into(), |color| color.to_string())
);

/// `0.2` or `20%`. Moving the point in the text makes both the very same number.
fn fraction(text: &str) -> Option<f64> {
    match text.trim().strip_suffix('%') {
        Some(percent) => format!("{}e-2", percent.trim()).parse().ok(),
        None => text.trim().parse().ok(),
    }
}

value!(
    f64,
    |text| expect(text, fraction(text), "a probability such as 0.2 or 20%"),
    f64::to_string
);

/// A brightness.
#[derive(Clone, Copy)]
pub struct Level(pub u8);

value!(
    Level,
    |text| {
        let part = fraction(text)
            .filter(|part| (0.0..=1.0).contains(part))
            .map(|part| (part * 255.0).round() as u8);
        expect(
            text,
            part.or(text.parse().ok()).map(Self),
            "a brightness such as 0.5, 50% or 128",
        )
    },
    |level| (f64::from(level.0) / 255.0).to_string()
);

#[derive(Clone, Copy)]
pub struct Seed(pub u32);

value!(
    Seed,
    |text| match text {
        "random" => Ok(Self(rand::random())),
        _ => expect(
            text,
            text.trim().parse().ok().map(Self),
            "random or a whole number from 0 to 4294967295"
        ),
    },
    |seed| seed.0.to_string()
);

/// Width and height in cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size(pub u64, pub u64);

value!(
    Size,
    |text| {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
        expect(
            text,
            sides.map(|(width, height)| Self(width, height)),
            "a size such as 64 or 200x100",
        )
    },
    |&Size(width, height)| if width == height {
        width.to_string()
    } else {
        format!("{width}x{height}")
    }
);

/// So many pixels for so many cells. One of the two is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub pixels: u64,
    pub cells: u64,
}

impl fmt::Display for Scale {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.cells == 1 {
            write!(formatter, "{}", self.pixels)
        } else {
            write!(formatter, "1/{}", self.cells)
        }
    }
}

value!(
    Scale,
    |text| {
        let scale = match text.trim().strip_prefix("1/") {
            Some(cells) => cells.parse().map(|cells| Self { pixels: 1, cells }),
            None => text.trim().parse().map(|pixels| Self { pixels, cells: 1 }),
        };
        expect(
            text,
            scale.ok(),
            "a whole number of pixels such as 8, or a fraction such as 1/4",
        )
    },
    Scale::to_string
);

value!(
    Rect,
    |text| {
        let numbers: Option<Vec<i64>> = text
            .split(',')
            .map(|number| number.trim().parse().ok())
            .collect();
        let view = match numbers.as_deref() {
            Some(&[x, y, width @ 0..=i64::MAX, height @ 0..=i64::MAX]) => {
                Some(Self::new(x, y, width as u64, height as u64))
            }
            _ => None,
        };
        expect(text, view, "X,Y,W,H, such as -10,-10,40,30")
    },
    |view| format!(
        "{},{},{},{}",
        view.left,
        view.top,
        view.width(),
        view.height()
    )
);

/// `12`, `29.97` or `30000/1001`. Decimals past the sixth are dropped.
fn ratio(text: &str) -> Option<Ratio> {
    let digits = |text: &str| text.parse::<u64>().ok().filter(|number| *number < 1 << 44);
    let text = text.trim();
    if let Some((numerator, denominator)) = text.split_once('/') {
        return Some(Ratio::new(
            digits(numerator)?,
            digits(denominator).filter(|number| *number > 0)?,
        ));
    }
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let kept = decimals
        .get(..decimals.len().min(6))
        .filter(|_| decimals.bytes().all(|byte| byte.is_ascii_digit()))?;
    Some(Ratio::new(
        digits(&format!("{whole}{kept}"))?,
        10u64.pow(kept.len() as u32),
    ))
}

value!(
    Ratio,
    |text| expect(text, ratio(text), "a rate such as 25, 29.97 or 30000/1001"),
    Ratio::to_string
);

#[derive(Clone, Copy)]
pub struct Milliseconds(pub Ratio);

impl Milliseconds {
    pub fn rounded(self) -> u64 {
        (self.0.numerator + self.0.denominator / 2) / self.0.denominator
    }
}

impl From<Duration> for Milliseconds {
    fn from(time: Duration) -> Self {
        Self(Ratio::new(time.as_micros().min(1 << 44) as u64, 1000))
    }
}

value!(
    Milliseconds,
    |text| {
        let time = match (text.strip_suffix("ms"), text.strip_suffix('s')) {
            (None, Some(seconds)) => {
                ratio(seconds).map(|time| Ratio::new(time.numerator * 1000, time.denominator))
            }
            (milliseconds, _) => ratio(milliseconds.unwrap_or(text)),
        };
        expect(text, time.map(Self), "a time in milliseconds, such as 200")
    },
    |time| time.0.to_string()
);

#[derive(Clone, Copy)]
pub struct Bytes(pub u64);

value!(
    Bytes,
    |text| {
        let lower = text.trim().to_ascii_lowercase();
        let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
        let unit = unit.strip_suffix('b').unwrap_or(unit);
        let (prefix, base) = unit
            .strip_suffix('i')
            .map_or((unit, 1000u128), |prefix| (prefix, 1024));
        let power = ["", "k", "m", "g", "t"]
            .iter()
            .position(|known| *known == prefix);
        let bytes = ratio(number).zip(power).map(|(number, power)| {
            u128::from(number.numerator) * base.pow(power as u32) / u128::from(number.denominator)
        });
        expect(
            text,
            bytes.and_then(|bytes| bytes.try_into().ok()).map(Self),
            "a size such as 500k, 5MB or 2MiB",
        )
    },
    |bytes| bytes.0.to_string()
);

/// Text to draw. A line break is held as a backslash and an `n`, which is how people type one.
#[derive(Clone)]
pub struct Words(pub String);

impl Words {
    pub fn new(text: &str) -> Self {
        // macOS often stores é as an e and an accent, and the font has only the whole letter.
        let composed: String = text.nfc().collect();
        let lines = composed.replace("\r\n", "\n");
        Self(lines.trim_end_matches('\n').replace('\n', "\\n"))
    }

    pub fn lines(&self) -> Vec<&str> {
        self.0.split("\\n").collect()
    }

    pub fn check(&self) -> Result<()> {
        Font::check(&self.0)
    }
}

value!(Words, |text| Ok(Self::new(text)), |words| words.0.clone());
