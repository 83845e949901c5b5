//! The cells of a board.

/// A rectangle of cells that are each alive or dead. Neither side is 0.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    width: usize,
    /// 1 for alive and 0 for dead, row by row.
    cells: Vec<u8>,
}

impl Board {
    /// A board from its cells, row by row: 1 for alive and 0 for dead.
    pub fn from_cells(width: usize, cells: Vec<u8>) -> Self {
        debug_assert!(width > 0 && !cells.is_empty() && cells.len().is_multiple_of(width));
        Self { width, cells }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// 1 for alive and 0 for dead, row by row.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.cells[y * self.width..][..self.width]
    }

    pub fn is_alive(&self, x: usize, y: usize) -> bool {
        self.cells[y * self.width + x] != 0
    }

    pub fn population(&self) -> u64 {
        self.cells.iter().map(|&cell| u64::from(cell)).sum()
    }

    /// Swaps alive and dead.
    pub fn invert(&mut self) {
        for cell in &mut self.cells {
            *cell ^= 1;
        }
    }
}
