//! Values that are drawn over or in place of the cells: marks, labels and colour ramps.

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
        let (place, color) = match text.split_once('=') {
            Some((place, color)) => (place, color.parse()?),
            None => (text, Self::DEFAULT_COLOR),
        };

        let area = match parse_numbers(place).as_deref() {
            Some(&[x, y]) => Rect::new(x, y, 1, 1),
            Some(&[x, y, width, height]) if width >= 0 && height >= 0 => {
                Rect::new(x, y, width as u64, height as u64)
            }
            _ => {
                return Err(expected(
                    "X,Y or X,Y,W,H and perhaps =COLOR, such as 1,1,3,3=red",
                    text,
                ));
            }
        };
        Ok(Self { area, color })
    }

    fn print(&self) -> impl Display {
        format!("{}={}", self.area.print(), self.color)
    }

    fn check(&self, row: &Row) -> Result<()> {
        if self.color == Color::TRANSPARENT {
            return Err(Error::option(format!(
                "{} needs a colour that shows",
                row.opt
            )));
        }
        self.area.check(row)
    }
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
        // The commas inside `rgb(1, 2, 3)` part no colours.
        let mut depth = 0;
        let is_separator = |character: char| {
            match character {
                '(' => depth += 1,
                ')' => depth -= 1,
                _ => {}
            }
            character == ',' && depth == 0
        };

        let colors: Result<Vec<Color>> = text
            .split(is_separator)
            .map(|color| color.trim().parse())
            .collect();
        Ok(Self(colors?))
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
