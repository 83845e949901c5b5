//! Finding the cells that a plot's ticks may lie on.

use super::colors::channels;
use super::grid::{PixelGrid, Strip};
use super::picture::Pixmap;
use crate::board::Board;
use crate::frame::Region;

/// A tick is no longer than this part of the board.
const TICK_FRACTION: usize = 40;

/// Counts how often each cell near a board's outline is partly of another colour.
pub struct Smudges<'a> {
    grid: &'a PixelGrid,
    /// The pixels that no tick reaches.
    middle: Region,
    counts: Vec<u32>,
    frames: u32,
}

impl<'a> Smudges<'a> {
    pub fn new(grid: &'a PixelGrid) -> Self {
        let area = grid.area();
        let reach = area.width().min(area.height()) / TICK_FRACTION;
        Self {
            grid,
            middle: Region {
                columns: area.columns.start + reach..area.columns.end - reach,
                rows: area.rows.start + reach..area.rows.end - reach,
            },
            counts: vec![0; grid.columns.len() * grid.rows.len()],
            frames: 0,
        }
    }

    /// Takes in a frame, and the cells that were read from it.
    pub fn add(&mut self, picture: &Pixmap, cells: &[u8]) {
        if !self.grid.is_framed {
            return;
        }
        self.frames += 1;

        for (y, row) in self.grid.rows.iter().enumerate() {
            for (x, column) in self.grid.columns.iter().enumerate() {
                let is_in_middle = self.middle.columns.contains(&column.pixels.start)
                    && self.middle.rows.contains(&row.pixels.start)
                    && column.pixels.end <= self.middle.columns.end
                    && row.pixels.end <= self.middle.rows.end;
                let index = y * self.grid.columns.len() + x;
                if !is_in_middle && self.is_smudged(picture, column, row, cells[index]) {
                    self.counts[index] += 1;
                }
            }
        }
    }

    /// A 1 for each cell that was smudged in a quarter of the frames.
    pub fn board(&self) -> Board {
        let least = (self.frames / 4).max(2);
        let cells = self.counts.iter().map(|&count| u8::from(count >= least));
        Board::from_cells(self.grid.columns.len(), cells.collect())
    }

    /// Whether a third of a cell's pixels are not of the colour that it was read as.
    fn is_smudged(&self, picture: &Pixmap, column: &Strip, row: &Strip, cell: u8) -> bool {
        const TOLERANCE: f32 = 0.15;

        let colors = &self.grid.colors;
        let inside = &self.grid.watched;
        let mut pixels = 0;
        let mut others = 0;

        for y in row.pixels.clone().filter(|y| inside.rows.contains(y)) {
            for x in column.pixels.clone().filter(|x| inside.columns.contains(x)) {
                let color = channels(picture.row(y)[x]);
                let is_opposite = u8::from(colors.level(color) > 0.5) != cell;
                pixels += 1;
                others += usize::from(is_opposite || colors.is_foreign(color, TOLERANCE));
            }
        }
        others > 0 && 3 * others >= pixels
    }
}
