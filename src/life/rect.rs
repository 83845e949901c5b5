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

    pub(crate) fn new(left: i64, top: i64, width: u64, height: u64) -> Self {
        let (right, bottom) = (
            left.saturating_add_unsigned(width),
            top.saturating_add_unsigned(height),
        );
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    pub(crate) fn size(self) -> (u64, u64) {
        (self.width(), self.height())
    }

    pub(crate) fn area(self) -> u64 {
        self.width().saturating_mul(self.height())
    }

    pub(crate) fn shifted(self, (dx, dy): (i64, i64)) -> Self {
        Self::new(self.left + dx, self.top + dy, self.width(), self.height())
    }

    pub(crate) fn padded(self, margin: i64) -> Self {
        let Self {
            left,
            top,
            right,
            bottom,
        } = self;
        Self {
            left: left - margin,
            top: top - margin,
            right: right + margin,
            bottom: bottom + margin,
        }
    }

    /// A rectangle of the given size around the same centre.
    pub(crate) fn resized(self, (width, height): (u64, u64)) -> Self {
        let slack = |new: u64, old: u64| (new as i64 - old as i64).div_euclid(2);
        Self::new(
            self.left - slack(width, self.width()),
            self.top - slack(height, self.height()),
            width,
            height,
        )
    }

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

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let common = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (common.left < common.right && common.top < common.bottom).then_some(common)
    }

    pub(crate) fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }
}
