//! Cells that take several characters each, which programs print to make them look square.

use super::grid::{Grid, SymbolRow};
use super::place::at_line;
use super::symbols::{BLANK, SymbolId};
use crate::error::Result;

/// How a cell fills its columns: some blanks, its symbol once or more, and some blanks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct WideCells {
    before: usize,
    pub repeats: usize,
    after: usize,
}

impl WideCells {
    /// A symbol and a blank, where dead cells are blanks too.
    pub const SPACED: Self = Self::new(0, 1, 1);
    pub const DOUBLED: Self = Self::new(0, 2, 0);
    const ALL: [Self; 5] = [
        Self::SPACED,
        Self::DOUBLED,
        Self::new(0, 2, 1),
        Self::new(1, 2, 0),
        Self::new(0, 3, 0),
    ];

    const fn new(before: usize, repeats: usize, after: usize) -> Self {
        Self {
            before,
            repeats,
            after,
        }
    }

    /// The way in which all of these rows could be wide cells, and a line that suggests it.
    pub fn find(rows: &[&SymbolRow]) -> Option<(Self, usize)> {
        for wide in Self::ALL {
            if rows.iter().all(|row| wide.fits(&row.cells))
                && let Some(row) = rows.iter().find(|row| wide.is_suggested_by(&row.cells))
            {
                return Some((wide, row.line));
            }
        }
        None
    }

    fn pitch(self) -> usize {
        self.before + self.repeats + self.after
    }

    /// The cells in a row of so many characters.
    pub fn cells_in(self, characters: usize) -> usize {
        characters
            .saturating_sub(self.before)
            .div_ceil(self.pitch())
    }

    /// The blanks after the last cell may be missing.
    fn fits(self, cells: &[SymbolId]) -> bool {
        let is_blank = |ids: &[SymbolId]| ids.iter().all(|&id| id == BLANK);
        let Some((margin, cells)) = cells.split_at_checked(self.before) else {
            return true;
        };

        let is_cell = |ids: &[SymbolId]| match ids.split_at_checked(self.repeats) {
            Some((symbol, gap)) => symbol.iter().all(|&id| id == symbol[0]) && is_blank(gap),
            None => false,
        };
        is_blank(margin) && cells.chunks(self.pitch()).all(is_cell)
    }

    /// Whether the row would have two like cells side by side. Without that, a fit may be chance.
    fn is_suggested_by(self, cells: &[SymbolId]) -> bool {
        let is_pair = |pair: &[SymbolId]| pair[0] != BLANK && pair[0] == pair[1];
        self.narrowed(cells).windows(2).any(is_pair)
    }

    fn narrowed(self, cells: &[SymbolId]) -> Vec<SymbolId> {
        let firsts = cells.iter().skip(self.before).step_by(self.pitch());
        firsts.copied().collect()
    }

    /// Keeps one column of each cell.
    pub fn narrow(self, grid: &mut Grid) -> Result<()> {
        for row in &mut grid.rows {
            if !self.fits(&row.cells) {
                let cause = format!(
                    "the rows above have {} characters to a cell, and this one has not",
                    self.pitch()
                );
                return Err(at_line(row.line, cause));
            }
            row.cells = self.narrowed(&row.cells);
        }
        Ok(())
    }
}
