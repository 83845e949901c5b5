//! The two ways to lay cells out, and the units in which each measures a view.

use crate::life::Rect;

/// Cells further out count as this far, so that no extent overflows. A universe ends sooner.
const FURTHEST: i64 = 1 << 60;

/// How cells are laid out in a picture. It has no say in how they step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lattice {
    /// Squares, in rows and columns.
    #[default]
    Square,
    /// Hexagons. Each row lies half a cell to the left of the one above, so a cell touches the six
    /// that a hexagonal rule counts.
    Hex,
}

impl Lattice {
    /// The *extent* of these cells: the upright rectangle around them, as they are drawn.
    ///
    /// For squares that is the cells themselves. Hexagons are measured in half cells across, and in
    /// rows down.
    pub(crate) fn extent(self, cells: Rect) -> Rect {
        if self == Self::Square {
            return cells;
        }

        let left = cells.left.clamp(-FURTHEST, FURTHEST - 1);
        let top = cells.top.clamp(-FURTHEST, FURTHEST - 1);
        let right = cells.right.clamp(left + 1, FURTHEST);
        let bottom = cells.bottom.clamp(top + 1, FURTHEST);
        Rect {
            left: 2 * left - (bottom - 1),
            top,
            right: 2 * right - top,
            bottom,
        }
    }

    /// A rectangle of squares that takes about the room of this extent, at the same scale.
    pub(crate) fn as_squares(self, extent: Rect) -> Rect {
        if self == Self::Square {
            return extent;
        }

        let rows = extent.height();
        Rect::new(0, 0, extent.width().div_ceil(2), rows - rows / 8)
    }
}
