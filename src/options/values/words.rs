//! Values that are words: switches, choices, names, and text to draw.

use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

use super::{PlainValue, expected};
use crate::board::Coords;
use crate::encode::VideoEncoder;
use crate::error::{Error, Result};
use crate::life::EngineChoice;
use crate::messages::{quoted, suggestion};
use crate::options::row::{OptionKind, Row, check_within};
use crate::options::table::Opt;
use crate::render::{Color, CountedCells, Lattice, Shape, Theme, TitlePlace};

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

/// Implements [`PlainValue`] for an enum, from the word for each variant.
macro_rules! choice {
    ($type:ty: $($word:literal => $variant:ident),*) => {
        impl PlainValue for $type {
            const KIND: OptionKind = OptionKind::Choice;

            fn parse(text: &str) -> Result<Self> {
                match text.trim().to_ascii_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)*
                    _ => Err(unknown_choice(text, &Self::choices())),
                }
            }

            fn print(&self) -> impl Display {
                match self {
                    $(Self::$variant => $word,)*
                }
            }

            fn choices() -> Vec<&'static str> {
                vec![$($word),*]
            }
        }
    };
}

choice!(Edges: "wrap" => Wrap, "dead" => Dead, "open" => Open);
choice!(EngineChoice: "auto" => Auto, "direct" => Direct, "hashlife" => HashLife);
choice!(Coords: "xy" => Xy, "yx" => Yx);
choice!(Direction: "forward" => Forward, "reverse" => Reverse, "bounce" => Bounce);
choice!(Lattice: "square" => Square, "hex" => Hex);
choice!(Shape: "square" => Square, "rounded" => Rounded, "circle" => Circle);
choice!(TitlePlace:
    "center" => Center, "top" => Top, "bottom" => Bottom, "left" => Left, "right" => Right,
    "top-left" => TopLeft, "top-right" => TopRight, "bottom-left" => BottomLeft, "bottom-right" => BottomRight
);
choice!(VideoEncoder: "builtin" => BuiltIn, "ffmpeg" => Ffmpeg);

fn unknown_choice(text: &str, choices: &[&str]) -> Error {
    let list = format!("use {}", choices.join(", "));
    let hint = suggestion(text, choices.iter().copied(), &list);
    Error::option(format!("unknown value {}{hint}", quoted(text)))
}

impl PlainValue for bool {
    const KIND: OptionKind = OptionKind::Switch;

    fn parse(text: &str) -> Result<Self> {
        text.parse().map_err(|_| expected("true or false", text))
    }

    fn print(&self) -> impl Display {
        self
    }
}

/// A switch with a third position.
impl PlainValue for CountedCells {
    const KIND: OptionKind = OptionKind::Switch;

    fn parse(text: &str) -> Result<Self> {
        match text {
            "false" => Ok(Self::None),
            "true" => Ok(Self::All),
            _ if text.trim().eq_ignore_ascii_case("marked") => Ok(Self::Marked),
            _ => Err(expected("true, false or marked", text)),
        }
    }

    fn print(&self) -> impl Display {
        match self {
            Self::None => "false",
            Self::All => "true",
            Self::Marked => "marked",
        }
    }
}

impl PlainValue for Theme {
    const KIND: OptionKind = OptionKind::Choice;

    fn parse(text: &str) -> Result<Self> {
        text.parse()
    }

    fn print(&self) -> impl Display {
        self
    }

    fn choices() -> Vec<&'static str> {
        Self::all().map(Self::name).collect()
    }
}

impl PlainValue for Color {
    const KIND: OptionKind = OptionKind::Color;

    fn parse(text: &str) -> Result<Self> {
        text.parse()
    }

    fn print(&self) -> impl Display {
        self
    }
}

/// A colour, or `none`.
impl PlainValue for Option<Color> {
    const KIND: OptionKind = OptionKind::Color;

    fn parse(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("none") {
            Ok(None)
        } else {
            text.parse().map(Some)
        }
    }

    fn print(&self) -> impl Display {
        match self {
            Some(color) => color.to_string(),
            None => "none".into(),
        }
    }
}

/// The symbols that are alive in a board, as they were typed.
#[derive(Clone)]
pub struct LiveText(pub String);

impl PlainValue for LiveText {
    const KIND: OptionKind = OptionKind::Text;

    fn parse(text: &str) -> Result<Self> {
        Ok(Self(text.into()))
    }

    fn print(&self) -> impl Display {
        &self.0
    }

    fn check(&self, row: &Row) -> Result<()> {
        let length = self.0.chars().count() as u64;
        check_within(
            format!("{}'s length", Opt::Live),
            length,
            row.least,
            row.most,
        )
    }
}

/// Text to draw. A line break is held as a backslash and an `n`, which is how people type one.
#[derive(Clone, Debug)]
pub struct Text(String);

impl Text {
    pub fn new(text: &str) -> Self {
        // macOS often stores é as an e and an accent, and the font has only the whole letter.
        let composed: String = text.nfc().collect();
        let lines = composed.replace("\r\n", "\n");
        Self(lines.trim_end_matches('\n').replace('\n', "\\n"))
    }

    pub fn lines(&self) -> Vec<&str> {
        self.0.split("\\n").collect()
    }
}

impl PlainValue for Text {
    const KIND: OptionKind = OptionKind::Text;

    fn parse(text: &str) -> Result<Self> {
        Ok(Self::new(text))
    }

    fn print(&self) -> impl Display {
        &self.0
    }

    fn check(&self, row: &Row) -> Result<()> {
        let length = self.0.chars().count() as u64;
        check_within(format!("{}'s length", row.opt), length, row.least, row.most)?;

        match self.0.chars().find(|character| character.is_control()) {
            Some(control) => Err(Error::option(format!(
                "{}: the control character '{control}' (U+{:04X}) cannot be drawn",
                row.opt,
                u32::from(control)
            ))),
            None => Ok(()),
        }
    }
}
