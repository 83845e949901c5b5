//! The cells of a board.

use std::fmt;
use std::ops::Range;

use crate::error::{Error, Result};
use crate::limits::{MAX_BOARD_CELLS, MAX_BOARD_SIDE};

/// The size of a board in cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BoardSize {
    pub width: usize,
    pub height: usize,
}

impl BoardSize {
    /// Refuses a size that is empty or past the limits.
    pub fn checked(width: u64, height: u64) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::input("the board has no cells"));
        }

        let is_too_long = width.max(height) > MAX_BOARD_SIDE as u64;
        if is_too_long || width * height > MAX_BOARD_CELLS as u64 {
            return Err(too_large());
        }
        Ok(Self {
            width: width as usize,
            height: height as usize,
        })
    }

    /// The size of a program's own rows, which must all be as long.
    pub(super) fn of_rows<T>(rows: &[impl AsRef<[T]>]) -> Result<Self> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let size = Self::checked(width as u64, rows.len() as u64)?;

        for (y, row) in rows.iter().enumerate() {
            let length = row.as_ref().len();
            if length != width {
                return Err(Error::input(format!(
                    "row {y} has a length of {length}, and row 0 of {width}"
                )));
            }
        }
        Ok(size)
    }

    pub fn area(self) -> usize {
        self.width * self.height
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

pub(super) fn too_large() -> Error {
    Error::limit(format!(
        "the board is past the limit of {MAX_BOARD_SIDE} cells a side and 2^28 in all"
    ))
}

/// A rectangle of cells that each have a state, which is 0 for dead and nearly always 1 for alive.
/// Neither side is 0.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    width: usize,
    /// Row by row.
    cells: Vec<u8>,
}

impl Board {
    /// A board from its cells, row by row.
    pub fn from_cells(width: usize, cells: Vec<u8>) -> Self {
        debug_assert!(width > 0 && !cells.is_empty() && cells.len().is_multiple_of(width));
        Self { width, cells }
    }

    /// A board on which just these cells, each a column and a row, are alive.
    pub fn with_live(size: BoardSize, live: &[(usize, usize)]) -> Self {
        let mut cells = vec![0; size.area()];
        for &(x, y) in live {
            cells[y * size.width + x] = 1;
        }
        Self::from_cells(size.width, cells)
    }

    /// A board from a program's own rows. A cell is alive unless it is its type's default.
    pub fn from_grid<T: Default + PartialEq>(rows: &[impl AsRef<[T]>]) -> Result<Self> {
        let size = BoardSize::of_rows(rows)?;
        let dead = T::default();

        let mut cells = Vec::with_capacity(size.area());
        for row in rows {
            cells.extend(row.as_ref().iter().map(|cell| u8::from(*cell != dead)));
        }
        Ok(Self::from_cells(size.width, cells))
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn size(&self) -> BoardSize {
        BoardSize {
            width: self.width,
            height: self.height(),
        }
    }

    /// Row by row.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    pub fn into_cells(self) -> Vec<u8> {
        self.cells
    }

    pub fn state(&self, x: usize, y: usize) -> u8 {
        self.cells[y * self.width + x]
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.cells[y * self.width..][..self.width]
    }

    pub fn is_alive(&self, x: usize, y: usize) -> bool {
        self.state(x, y) != 0
    }

    /// How many cells lie between this one and the nearest edge.
    pub fn depth_of(&self, (x, y): (usize, usize)) -> usize {
        let across = x.min(self.width - 1 - x);
        let down = y.min(self.height() - 1 - y);
        across.min(down)
    }

    /// The column and row of each, in reading order.
    pub fn live_cells(&self) -> Vec<(usize, usize)> {
        let live = (0..self.cells.len()).filter(|&index| self.cells[index] != 0);
        live.map(|index| (index % self.width, index / self.width))
            .collect()
    }

    /// A program's own rows, from `true` for a live cell.
    pub fn to_grid<T: From<bool>>(&self) -> Vec<Vec<T>> {
        let converted = |row: &[u8]| row.iter().map(|&cell| T::from(cell != 0)).collect();
        self.cells.chunks(self.width).map(converted).collect()
    }

    pub fn population(&self) -> u64 {
        // Sums that fit in a byte can be taken many at a time.
        let mut population = 0;
        for cells in self.cells.chunks(128) {
            let alive: u8 = cells.iter().map(|&cell| u8::from(cell != 0)).sum();
            population += u64::from(alive);
        }
        population
    }

    /// The part of it in these columns and rows, which must not be empty.
    pub fn cropped(&self, columns: Range<usize>, rows: Range<usize>) -> Self {
        let mut cells = Vec::with_capacity(columns.len() * rows.len());
        for y in rows {
            cells.extend_from_slice(&self.row(y)[columns.clone()]);
        }
        Self::from_cells(columns.len(), cells)
    }

    /// The same with 0 wherever `cleared` has a 1.
    pub fn without(&self, cleared: &Self) -> Self {
        let mut board = self.clone();
        for (cell, is_cleared) in board.cells.iter_mut().zip(&cleared.cells) {
            *cell &= !is_cleared;
        }
        board
    }

    /// Makes a live cell dead, or a dead one alive.
    pub fn flip(&mut self, x: usize, y: usize) {
        self.cells[y * self.width + x] ^= 1;
    }

    /// Swaps alive and dead.
    pub fn invert(&mut self) {
        for cell in &mut self.cells {
            *cell ^= 1;
        }
    }
}
