//! Rectangles within a frame.

use std::ops::Range;

/// A rectangle that is not empty. It is in pixels, unless its use says otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Region {
    /// The top left pixel, which is the least that a frame can redraw.
    pub const CORNER: Self = Self::of_size(1, 1);

    /// A region that starts at the top left corner.
    pub const fn of_size(width: usize, height: usize) -> Self {
        Self {
            columns: 0..width,
            rows: 0..height,
        }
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
