//! Values that are sizes, scales and rectangles.

use std::fmt::{self, Display};

use super::{PlainValue, expected};
use crate::board::Recording;
use crate::error::Result;
use crate::life::Rect;
use crate::limits::MAX_COORDINATE;
use crate::options::row::{OptionKind, Row, check_within};
use crate::render::Scale;

const FURTHEST: u64 = MAX_COORDINATE as u64;

/// A width and a height.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub width: u64,
    pub height: u64,
}

impl Size {
    pub fn of_boards(recording: &Recording) -> Self {
        let (width, height) = recording.size();
        Self {
            width: width as u64,
            height: height as u64,
        }
    }

    pub const fn square(side: u64) -> Self {
        Self {
            width: side,
            height: side,
        }
    }

    pub fn of(area: Rect) -> Self {
        Self {
            width: area.width(),
            height: area.height(),
        }
    }
}

impl Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.width == self.height {
            write!(formatter, "{}", self.width)
        } else {
            write!(formatter, "{}x{}", self.width, self.height)
        }
    }
}

impl PlainValue for Size {
    const KIND: OptionKind = OptionKind::Size;

    fn parse(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));

        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Ok(Self { width, height }),
            _ => Err(expected("a size such as 64 or 200x100", text)),
        }
    }

    fn print(&self) -> impl Display {
        self
    }

    fn check(&self, row: &Row) -> Result<()> {
        row.check_range(self.width)?;
        row.check_range(self.height)
    }
}

impl PlainValue for Scale {
    const KIND: OptionKind = OptionKind::Integer;

    fn parse(text: &str) -> Result<Self> {
        let scale = match text.trim().strip_prefix("1/") {
            Some(cells) => cells.parse().map(Self::zoomed_out),
            None => text.trim().parse().map(Self::enlarged),
        };
        scale.map_err(|_| {
            expected(
                "a whole number of pixels such as 8, or a fraction such as 1/4",
                text,
            )
        })
    }

    fn print(&self) -> impl Display {
        self
    }

    fn check(&self, row: &Row) -> Result<()> {
        row.check_range(self.pixels)?;
        check_within(format!("{}'s divisor", row.opt), self.cells, 1, FURTHEST)
    }
}

impl PlainValue for Rect {
    const KIND: OptionKind = OptionKind::Rectangle;

    fn parse(text: &str) -> Result<Self> {
        let numbers: Result<Vec<i64>, _> = text
            .split(',')
            .map(|number| number.trim().parse())
            .collect();

        match numbers.as_deref() {
            Ok(&[x, y, width, height]) if width >= 0 && height >= 0 => {
                Ok(Self::new(x, y, width as u64, height as u64))
            }
            _ => Err(expected("X,Y,W,H, such as -10,-10,40,30", text)),
        }
    }

    fn print(&self) -> impl Display {
        format!(
            "{},{},{},{}",
            self.left,
            self.top,
            self.width(),
            self.height()
        )
    }

    fn check(&self, row: &Row) -> Result<()> {
        for edge in [self.left, self.top, self.right, self.bottom] {
            check_within(
                format!("{}'s numbers", row.opt),
                edge.unsigned_abs(),
                0,
                FURTHEST,
            )?;
        }

        let shorter_side = self.width().min(self.height());
        check_within(
            format!("{}'s width and height", row.opt),
            shorter_side,
            1,
            FURTHEST,
        )?;
        Ok(())
    }
}

/// Reads `X,Y,W,H`.
pub fn parse_rect(text: &str) -> Result<Rect> {
    Rect::parse(text)
}
