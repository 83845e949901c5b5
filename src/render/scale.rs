//! How large cells are drawn.

use std::fmt;

/// So many pixels for so many cells, along one side. One of the two is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub pixels: u64,
    pub cells: u64,
}

impl Scale {
    /// So many pixels for each cell.
    pub const fn enlarged(pixels: u64) -> Self {
        Self { pixels, cells: 1 }
    }

    /// So many cells for each pixel.
    pub const fn zoomed_out(cells: u64) -> Self {
        Self { pixels: 1, cells }
    }

    pub fn is_zoomed_out(self) -> bool {
        self.cells > 1
    }

    /// The pixels that show a row of so many cells.
    pub fn pixels_for(self, cells: u64) -> u64 {
        cells.div_ceil(self.cells).saturating_mul(self.pixels)
    }

    /// The cells that a row of so many pixels shows, wholly or in part.
    pub fn cells_for(self, pixels: u64) -> u64 {
        pixels.div_ceil(self.pixels).saturating_mul(self.cells)
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.cells == 1 {
            write!(formatter, "{}", self.pixels)
        } else {
            write!(formatter, "1/{}", self.cells)
        }
    }
}
