//! Values that are drawn over or in place of the cells: marks, tints, labels and colour ramps.

use std::fmt::Display;

use super::{PlainValue, Text, expected};
use crate::error::{Error, Result};
use crate::life::Rect;
use crate::options::row::{OptionKind, Row, check_within};
use crate::render::Color;

const MAX_LABEL_LENGTH: u64 = 1000;

/// An outline around some cells.
#[derive(Clone, Copy)]
pub struct Mark {
    pub area: Rect,
    pub color: Color,
}

impl Mark {
    pub const DEFAULT_COLOR: Color = Color::rgb(0xff, 0x8c, 0x00);
}

impl PlainValue for Mark {
    const KIND: OptionKind = OptionKind::Text;

    fn parse(text: &str) -> Result<Self> {
        let (area, color) = parse_area(text, Self::DEFAULT_COLOR)?;
        Ok(Self { area, color })
    }

    fn print(&self) -> impl Display {
        format!("{}={}", self.area.print(), self.color)
    }

    fn check(&self, row: &Row) -> Result<()> {
        check_area(self.area, self.color, row)
    }
}

/// A colour over some cells, which `--shade` gives.
#[derive(Clone, Copy)]
pub struct Tint {
    pub area: Rect,
    pub color: Color,
}

impl Tint {
    /// A highlighter's yellow. On a dark page that would be brown, so there it is violet.
    pub const DEFAULT_COLOR: Color =
        Color::light_dark(Color::rgb(0xff, 0xc8, 0x00), Color::rgb(0xa3, 0x71, 0xf7));
}

impl PlainValue for Tint {
    const KIND: OptionKind = OptionKind::Text;

    fn parse(text: &str) -> Result<Self> {
        let (area, color) = parse_area(text, Self::DEFAULT_COLOR)?;
        Ok(Self { area, color })
    }

    fn print(&self) -> impl Display {
        format!("{}={}", self.area.print(), self.color)
    }

    fn check(&self, row: &Row) -> Result<()> {
        check_area(self.area, self.color, row)
    }
}

/// Reads `X,Y[,W,H][=COLOR]`.
fn parse_area(text: &str, default_color: Color) -> Result<(Rect, Color)> {
    let (place, color) = match text.split_once('=') {
        Some((place, color)) => (place, color.parse()?),
        None => (text, default_color),
    };

    match parse_numbers(place).as_deref() {
        Some(&[x, y]) => Ok((Rect::new(x, y, 1, 1), color)),
        Some(&[x, y, width, height]) if width >= 0 && height >= 0 => {
            Ok((Rect::new(x, y, width as u64, height as u64), color))
        }
        _ => Err(expected(
            "X,Y or X,Y,W,H and perhaps =COLOR, such as 1,1,3,3=red",
            text,
        )),
    }
}

fn check_area(area: Rect, color: Color, row: &Row) -> Result<()> {
    if !color.is_opaque() {
        return Err(Error::option(format!(
            "{} needs a colour that shows",
            row.opt
        )));
    }
    area.check(row)
}

/// Text whose top-left corner is at a cell.
#[derive(Clone)]
pub struct Label {
    pub x: i64,
    pub y: i64,
    pub text: Text,
}

impl PlainValue for Label {
    const KIND: OptionKind = OptionKind::Text;

    fn parse(text: &str) -> Result<Self> {
        let (place, words) = text.split_once('=').unwrap_or_default();

        match parse_numbers(place).as_deref() {
            Some(&[x, y]) => Ok(Self {
                x,
                y,
                text: Text::new(words),
            }),
            _ => Err(expected("X,Y=TEXT, such as 0,5=glider", text)),
        }
    }

    fn print(&self) -> impl Display {
        format!("{},{}={}", self.x, self.y, self.text.print())
    }

    fn check(&self, row: &Row) -> Result<()> {
        Rect::new(self.x, self.y, 1, 1).check(row)?;
        self.text.check(&row.range(1, MAX_LABEL_LENGTH))
    }
}

/// Colours for the states of a rule, or for ages.
#[derive(Clone)]
pub struct Ramp(pub Vec<Color>);

impl PlainValue for Ramp {
    const KIND: OptionKind = OptionKind::Colors;

    fn parse(text: &str) -> Result<Self> {
        Color::parse_list(text).map(Self)
    }

    fn print(&self) -> impl Display {
        let colors: Vec<String> = self.0.iter().map(Color::to_string).collect();
        colors.join(",")
    }

    fn check(&self, row: &Row) -> Result<()> {
        let what = format!("{}'s number of colours", row.opt);
        check_within(&what, self.0.len() as u64, row.least, row.most)
    }
}

/// Whole numbers with commas between them.
fn parse_numbers(text: &str) -> Option<Vec<i64>> {
    text.split(',')
        .map(|number| number.trim().parse().ok())
        .collect()
}
