//! Cells that take two characters each, which programs print to make them look square.

use super::grid::{Grid, SymbolRow};
use super::place::at_line;
use super::symbols::{BLANK, SymbolId};
use crate::error::Result;

/// How a cell fills its two columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WideCells {
    /// A symbol and a blank, where dead cells are blanks too.
    Spaced,
    /// The same symbol twice.
    Doubled,
}

impl WideCells {
    /// The way in which all of these rows could be wide cells, and a line that suggests it.
    pub fn find(rows: &[&SymbolRow]) -> Option<(Self, usize)> {
        for wide in [Self::Spaced, Self::Doubled] {
            if rows.iter().all(|row| wide.fits(&row.cells))
                && let Some(row) = rows.iter().find(|row| wide.is_suggested_by(&row.cells))
            {
                return Some((wide, row.line));
            }
        }
        None
    }

    fn fits(self, cells: &[SymbolId]) -> bool {
        let mut pairs = cells.chunks(2);
        match self {
            Self::Spaced => pairs.all(|pair| matches!(pair, [_] | [_, BLANK])),
            Self::Doubled => pairs.all(|pair| matches!(pair, [left, right] if left == right)),
        }
    }

    /// Whether the row would have two like cells side by side. Without that, a fit may be chance.
    fn is_suggested_by(self, cells: &[SymbolId]) -> bool {
        let is_pair = |three: &[SymbolId]| three[0] != BLANK && three[0] == three[2];
        cells.windows(3).step_by(2).any(is_pair)
    }

    /// Keeps one column of each cell.
    pub fn narrow(self, grid: &mut Grid) -> Result<()> {
        for row in &mut grid.rows {
            if !self.fits(&row.cells) {
                let cause = "the rows above have two characters to a cell, and this one has not";
                return Err(at_line(row.line, cause));
            }
            row.cells = row.cells.iter().step_by(2).copied().collect();
        }
        Ok(())
    }
}
