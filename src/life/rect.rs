//! Rectangles of cells.

/// A rectangle of cells. x grows to the right and y downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    pub(crate) left: i64,
    pub(crate) top: i64,
    /// One past the last column.
    pub(crate) right: i64,
    /// One past the last row.
    pub(crate) bottom: i64,
}

impl Rect {
    /// The leftmost column.
    pub fn x(&self) -> i64 {
        self.left
    }

    /// The top row.
    pub fn y(&self) -> i64 {
        self.top
    }

    /// The number of columns.
    pub fn width(&self) -> u64 {
        self.right.abs_diff(self.left)
    }

    /// The number of rows.
    pub fn height(&self) -> u64 {
        self.bottom.abs_diff(self.top)
    }

    /// A rectangle by its top left cell and its size. It is cut short where `i64` ends.
    pub(crate) fn new(left: i64, top: i64, width: u64, height: u64) -> Self {
        Self {
            left,
            top,
            right: left.saturating_add_unsigned(width),
            bottom: top.saturating_add_unsigned(height),
        }
    }

    /// The width and the height.
    pub(crate) fn size(self) -> (u64, u64) {
        (self.width(), self.height())
    }

    pub(crate) fn longer_side(self) -> u64 {
        self.width().max(self.height())
    }

    /// The number of cells, or `u64::MAX` if there are more.
    pub(crate) fn area(self) -> u64 {
        self.width().saturating_mul(self.height())
    }

    /// The same rectangle, moved right and down.
    pub(crate) fn shifted(self, (dx, dy): (i64, i64)) -> Self {
        Self::new(self.left + dx, self.top + dy, self.width(), self.height())
    }

    /// The rectangle with a margin on every side. A negative margin shrinks it.
    pub(crate) fn padded(self, margin: i64) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    /// A rectangle of the given size around the same centre.
    pub(crate) fn resized(self, (width, height): (u64, u64)) -> Self {
        let added_columns = width as i64 - self.width() as i64;
        let added_rows = height as i64 - self.height() as i64;

        let left = self.left - added_columns.div_euclid(2);
        let top = self.top - added_rows.div_euclid(2);
        Self::new(left, top, width, height)
    }

    /// The smallest rectangle around both.
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The smallest rectangle around all of these.
    pub(crate) fn around(parts: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        parts.into_iter().flatten().reduce(Self::union)
    }

    /// The cells that both have, if there are any.
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let common = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };

        if common.left < common.right && common.top < common.bottom {
            Some(common)
        } else {
            None
        }
    }

    /// Whether all of `other` lies inside.
    pub(crate) fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }
}
