//! Pixels, and rectangles of them that can be walked along either axis.

use std::ops::Range;

use crate::frame::{Region, Rgba};
use crate::options::Size;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

/// One value for each axis.
#[derive(Clone, PartialEq, Eq)]
pub struct PerAxis<T> {
    pub x: T,
    pub y: T,
}

/// A frame as plain pixels, row by row.
#[derive(Clone, PartialEq, Eq)]
pub struct Pixmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgba>,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    pub fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }

    /// The index of a pixel in rows of `width`.
    pub fn index(self, along: usize, across: usize, width: usize) -> usize {
        match self {
            Self::X => across * width + along,
            Self::Y => along * width + across,
        }
    }
}

impl<T> PerAxis<T> {
    pub fn from_fn(mut value: impl FnMut(Axis) -> T) -> Self {
        Self {
            x: value(Axis::X),
            y: value(Axis::Y),
        }
    }

    pub fn on(&self, axis: Axis) -> &T {
        match axis {
            Axis::X => &self.x,
            Axis::Y => &self.y,
        }
    }
}

impl Region {
    pub fn on(&self, axis: Axis) -> &Range<usize> {
        match axis {
            Axis::X => &self.columns,
            Axis::Y => &self.rows,
        }
    }

    pub fn on_mut(&mut self, axis: Axis) -> &mut Range<usize> {
        match axis {
            Axis::X => &mut self.columns,
            Axis::Y => &mut self.rows,
        }
    }

    /// With `margin` more pixels on each side, as far as `limit` goes.
    pub fn widened(&self, margin: usize, limit: &Self) -> Self {
        let along = |axis| {
            let own = self.on(axis);
            own.start.saturating_sub(margin)..(own.end + margin).min(limit.on(axis).end)
        };
        Self {
            columns: along(Axis::X),
            rows: along(Axis::Y),
        }
    }

    pub fn is_apart_from(&self, other: &Self) -> bool {
        Axis::BOTH.into_iter().any(|axis| {
            let own = self.on(axis);
            own.end <= other.on(axis).start || other.on(axis).end <= own.start
        })
    }

    /// Whether it reaches a side of a region that holds it.
    pub fn touches_side_of(&self, outer: &Self) -> bool {
        Axis::BOTH.into_iter().any(|axis| {
            let own = self.on(axis);
            own.start == outer.on(axis).start || own.end == outer.on(axis).end
        })
    }

    pub fn size(&self) -> Size {
        Size {
            width: self.width() as u64,
            height: self.height() as u64,
        }
    }
}

impl Pixmap {
    pub fn row(&self, y: usize) -> &[Rgba] {
        &self.pixels[y * self.width..][..self.width]
    }

    pub fn at(&self, axis: Axis, along: usize, across: usize) -> Rgba {
        self.pixels[axis.index(along, across, self.width)]
    }

    pub fn area(&self) -> Region {
        Region::of_size(self.width, self.height)
    }
}

/// The largest difference in any one channel.
pub fn difference(first: Rgba, second: Rgba) -> u8 {
    let mut largest = 0;
    for channel in 0..4 {
        largest = largest.max(first[channel].abs_diff(second[channel]));
    }
    largest
}
