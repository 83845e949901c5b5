//! One grid of cells, placed in a frame.

use std::ops::Range;

use super::region::overlap;
use super::{Region, Tiles};

/// A distance to the right and down, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelOffset {
    pub x: usize,
    pub y: usize,
}

/// A grid of cells, each drawn as its tile, seen through a rectangular window.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The tile of each cell, row by row.
    pub cells: Vec<u8>,
    /// The cells in a row.
    pub columns: usize,
    pub tiles: Tiles,
    /// How much of the grid lies to the left of the clip, and above it. A pan changes this.
    pub offset: PixelOffset,
    /// The window, in the frame's pixels. The grid must fill it.
    pub clip: Region,
}

impl Layer {
    /// The cells of one row of the grid.
    #[inline]
    pub(super) fn row(&self, row: usize) -> &[u8] {
        &self.cells[row * self.columns..][..self.columns]
    }

    /// Turns a column of the frame, inside the clip, into pixels from the grid's left edge.
    #[inline]
    pub(super) fn grid_x(&self, x: usize) -> usize {
        x - self.clip.columns.start + self.offset.x
    }

    /// Turns a row of the frame, inside the clip, into pixels from the grid's top edge.
    #[inline]
    pub(super) fn grid_y(&self, y: usize) -> usize {
        y - self.clip.rows.start + self.offset.y
    }

    /// Which of these columns it covers in row `y` of the frame.
    #[inline]
    pub(super) fn covered(&self, y: usize, columns: &Range<usize>) -> Option<Range<usize>> {
        if !self.clip.rows.contains(&y) {
            return None;
        }
        overlap(&self.clip.columns, columns)
    }

    /// The first row of the frame below `y` at which this layer may change the picture.
    #[inline]
    pub(super) fn band_end(&self, y: usize) -> Option<usize> {
        let rows = &self.clip.rows;
        if y < rows.start {
            return Some(rows.start);
        }
        if y >= rows.end {
            return None;
        }

        let y_in_tile = self.grid_y(y) % self.tiles.height();
        let equal_rows = self.tiles.band_end(y_in_tile) - y_in_tile;
        Some(rows.end.min(y + equal_rows))
    }

    /// Draws over `pixels`, which are row `y` of the frame from column `left` on.
    pub(super) fn draw_row(&self, y: usize, left: usize, pixels: &mut [u8]) {
        let Some(covered) = self.covered(y, &(left..left + pixels.len())) else {
            return;
        };
        let grid_x = self.grid_x(covered.start);
        let grid_y = self.grid_y(y);

        let row = self.row(grid_y / self.tiles.height());
        let cells = &row[grid_x / self.tiles.width()..];
        let y_in_tile = grid_y % self.tiles.height();
        let cut_left = grid_x % self.tiles.width();

        let target = &mut pixels[covered.start - left..covered.end - left];
        self.tiles.draw_row(cells, y_in_tile, cut_left, target);
    }

    /// Whether the two can differ in nothing but the values of their cells.
    pub(super) fn lines_up_with(&self, other: &Self) -> bool {
        self.columns == other.columns
            && self.cells.len() == other.cells.len()
            && self.offset == other.offset
            && self.clip == other.clip
            && self.tiles.is_same_as(&other.tiles)
    }

    /// The cells that are at least partly inside the clip.
    pub(super) fn visible_cells(&self) -> Region {
        let right = self.grid_x(self.clip.columns.end);
        let bottom = self.grid_y(self.clip.rows.end);
        Region {
            columns: self.offset.x / self.tiles.width()..right.div_ceil(self.tiles.width()),
            rows: self.offset.y / self.tiles.height()..bottom.div_ceil(self.tiles.height()),
        }
    }

    /// The frame's pixels that show a region of visible cells.
    pub(super) fn pixels_of(&self, cells: &Region) -> Region {
        let clip = &self.clip;
        Region {
            columns: place(
                &cells.columns,
                self.tiles.width(),
                self.offset.x,
                &clip.columns,
            ),
            rows: place(&cells.rows, self.tiles.height(), self.offset.y, &clip.rows),
        }
    }
}

/// Along one axis, the frame's pixels that show a range of visible cells.
fn place(cells: &Range<usize>, side: usize, offset: usize, clip: &Range<usize>) -> Range<usize> {
    let start = clip.start + (cells.start * side).saturating_sub(offset);
    let end = clip.start + cells.end * side - offset;
    start..end.min(clip.end)
}
