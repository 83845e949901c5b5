//! Where the pixels of a window lie in the universe, to a small fraction of a cell.

use crate::fixed_point::{FRACTION_BITS, ONE};
use crate::life::Rect;
use crate::render::Scale;

/// The side of a cell, in the units of a viewport.
pub const CELL: i128 = ONE as i128;

/// A rectangle in those units.
#[derive(Clone, Copy)]
pub struct FineRect {
    pub left: i128,
    pub top: i128,
    pub right: i128,
    pub bottom: i128,
}

impl FineRect {
    pub fn of(cells: Rect) -> Self {
        Self {
            left: i128::from(cells.left) * CELL,
            top: i128::from(cells.top) * CELL,
            right: i128::from(cells.right) * CELL,
            bottom: i128::from(cells.bottom) * CELL,
        }
    }
}

/// A view at any scale. Its lengths are in [`CELL`]ths of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Viewport {
    pub centre_x: i128,
    pub centre_y: i128,
    /// The side of a pixel.
    pub pixel: i128,
    /// Of the window, in pixels.
    pub width: u32,
    pub height: u32,
}

impl Viewport {
    /// The closest view in which a window of this size holds all within the `sides`.
    pub fn around(sides: FineRect, width: u32, height: u32) -> Self {
        let across = (sides.right - sides.left) / i128::from(width);
        let down = (sides.bottom - sides.top) / i128::from(height);
        Self {
            centre_x: sides.left.midpoint(sides.right),
            centre_y: sides.top.midpoint(sides.bottom),
            pixel: across.max(down).max(1),
            width,
            height,
        }
    }

    pub fn sides(self) -> FineRect {
        let width = self.pixel * i128::from(self.width);
        let height = self.pixel * i128::from(self.height);
        let left = self.centre_x - width / 2;
        let top = self.centre_y - height / 2;
        FineRect {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    /// Whether a cell is narrower than a pixel.
    pub fn is_zoomed_out(self) -> bool {
        self.pixel > CELL
    }

    /// The closest whole scale that shows all that this does.
    pub fn whole_scale(self) -> Scale {
        if self.is_zoomed_out() {
            Scale::zoomed_out(((self.pixel + CELL - 1) / CELL) as u64)
        } else {
            Scale::enlarged((CELL / self.pixel) as u64)
        }
    }

    /// Cells are counted in *blocks* of 2^this a side: the largest that are no wider than a pixel.
    pub fn block_level(self) -> u32 {
        self.pixel.ilog2().saturating_sub(FRACTION_BITS)
    }

    /// The cells that its pixels depend on: whole blocks of 2^`block_level` a side, and one to spare.
    pub fn area(self, block_level: u32) -> Rect {
        let block_at = |place: i128| (place >> (FRACTION_BITS + block_level)) as i64;

        let sides = self.sides();
        Rect {
            left: (block_at(sides.left) - 1) << block_level,
            top: (block_at(sides.top) - 1) << block_level,
            right: (block_at(sides.right) + 2) << block_level,
            bottom: (block_at(sides.bottom) + 2) << block_level,
        }
    }

    /// The cells that it shows, wholly or in part.
    pub fn cells(self) -> Rect {
        let sides = self.sides();
        Rect {
            left: sides.left.div_euclid(CELL) as i64,
            top: sides.top.div_euclid(CELL) as i64,
            right: (sides.right + CELL - 1).div_euclid(CELL) as i64,
            bottom: (sides.bottom + CELL - 1).div_euclid(CELL) as i64,
        }
    }

    /// The corner between pixels that is nearest to a cell's top left corner, from the window's own.
    pub fn nearest_corner(self, x: i64, y: i64) -> (i128, i128) {
        let sides = self.sides();
        let nearest = |cell: i64, start: i128| {
            (i128::from(cell) * CELL - start + self.pixel / 2).div_euclid(self.pixel)
        };
        (nearest(x, sides.left), nearest(y, sides.top))
    }
}
