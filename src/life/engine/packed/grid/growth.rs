//! Grids with an endless side, which grow before any cell can cross their ends.

use super::{DenseGrid, Storage};
use crate::error::Result;
use crate::life::{Rect, Word};

impl DenseGrid {
    /// Lengthens an endless side if cells have reached either end of it.
    pub(super) fn grow_if_needed(&mut self) -> Result<()> {
        let area = self.area;
        let width = area.width();
        let height = area.height();

        if self.topology.width == 0 {
            let first_column = Rect::new(area.left, area.top, 1, height);
            let last_column = Rect::new(area.right - 1, area.top, 1, height);
            if self.has_cells_in(first_column) || self.has_cells_in(last_column) {
                self.grow_to(area.resized((lengthened(width), height)))?;
            }
        } else if self.topology.height == 0 {
            let first_row = Rect::new(area.left, area.top, width, 1);
            let last_row = Rect::new(area.left, area.bottom - 1, width, 1);
            if self.has_cells_in(first_row) || self.has_cells_in(last_row) {
                self.grow_to(area.resized((width, lengthened(height))))?;
            }
        }
        Ok(())
    }

    fn has_cells_in(&self, area: Rect) -> bool {
        self.blocks(area)
            .any(|block| (0..block.rows).any(|row| block.occupied(row) != 0))
    }

    /// Moves the cells into a new grid over `area`.
    fn grow_to(&mut self, area: Rect) -> Result<()> {
        let mut larger = Self::new(area, self.topology, self.states, self.max_memory)?;

        for block in self.blocks(self.area) {
            for plane in 0..block.planes {
                for row in 0..block.rows {
                    // The planes are copied as they are, so the word's state is not used.
                    let word = Word {
                        x: block.x,
                        y: block.y + row as i64,
                        cells: block.word(row, plane),
                        state: 1,
                    };
                    larger.add(plane, word)?;
                }
            }
        }

        *self = larger;
        Ok(())
    }
}

/// Half as long again, so that copying is rare, and a word more at each end.
fn lengthened(length: u64) -> u64 {
    length * 3 / 2 + 2 * 64
}
