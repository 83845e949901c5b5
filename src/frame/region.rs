//! Rectangles within a frame.

use std::ops::Range;

/// A rectangle of pixels, unless its use says otherwise. Those that frames hold and give are never empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Region {
    /// The top left pixel, which is the least that a frame can redraw.
    pub const CORNER: Self = Self::of_size(1, 1);

    /// A region by its top left pixel and its size. It is cut short where `usize` ends.
    pub const fn new(left: usize, top: usize, width: usize, height: usize) -> Self {
        Self {
            columns: left..left.saturating_add(width),
            rows: top..top.saturating_add(height),
        }
    }

    /// A region that starts at the top left corner.
    pub const fn of_size(width: usize, height: usize) -> Self {
        Self::new(0, 0, width, height)
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.columns.is_empty() || self.rows.is_empty()
    }

    /// The smallest region that holds both.
    pub fn union(&self, other: &Self) -> Self {
        Self {
            columns: hull(&self.columns, &other.columns),
            rows: hull(&self.rows, &other.rows),
        }
    }
}

/// The smallest range that holds both.
fn hull(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.min(b.start)..a.end.max(b.end)
}

/// What two ranges have in common, if anything.
#[inline]
pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> Option<Range<usize>> {
    let common = a.start.max(b.start)..a.end.min(b.end);
    if common.is_empty() {
        return None;
    }
    Some(common)
}
