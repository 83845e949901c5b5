//! Turning the rows of a log into boards of one size.

use std::mem;

use super::cells::{Board, BoardSize};
use super::grid::{Grid, SymbolRow};
use super::guess::Guess;
use super::place::at_line;
use super::symbols::{LiveSymbols, SymbolStates, SymbolTable};
use super::wide_cells::WideCells;
use crate::error::{Error, Result};

/// How much text settles the style, and how many cells settle the symbols.
pub const SAMPLE_BYTES: usize = 2 << 20;
/// What keeping a line or a row costs, apart from its contents.
pub const BYTES_PER_LINE: usize = 32;

/// What every board in a log must be like.
#[derive(Clone, Copy)]
struct LogShape {
    size: BoardSize,
    wide: Option<WideCells>,
}

/// Turns rows into boards. It holds the first few back until they have shown the symbols.
pub struct BoardStream<'a> {
    live: Option<LiveSymbols>,
    /// The cells that each character had.
    glyph: BoardSize,
    /// Whether rows stop at their last live cell.
    pub is_trimmed: bool,
    pub may_be_wide: bool,
    /// Whether dead cells are blanks, until the boards show life at every edge.
    pub may_have_margin: bool,
    /// The size without the cells that only fill out the last characters.
    unpadded: Option<BoardSize>,
    held: Vec<Grid>,
    held_bytes: usize,
    shape: Option<LogShape>,
    /// How many boards have been handed on.
    count: u64,
    sink: &'a mut dyn FnMut(Board) -> Result<()>,
}

impl<'a> BoardStream<'a> {
    pub fn new(
        live: Option<&str>,
        glyph: BoardSize,
        sink: &'a mut dyn FnMut(Board) -> Result<()>,
    ) -> Self {
        Self {
            live: live.map(LiveSymbols::new),
            glyph,
            is_trimmed: false,
            may_be_wide: false,
            may_have_margin: false,
            unpadded: None,
            held: Vec::new(),
            held_bytes: 0,
            shape: None,
            count: 0,
            sink,
        }
    }

    pub fn add(&mut self, grid: Grid, table: &mut SymbolTable) -> Result<()> {
        let size = grid.size();
        self.held_bytes += size.height * (size.width + BYTES_PER_LINE);
        self.held.push(grid);

        if self.shape.is_some() || self.held_bytes > SAMPLE_BYTES {
            self.release(table)?;
        }
        Ok(())
    }

    /// Returns the warnings.
    pub fn finish(mut self, table: &mut SymbolTable) -> Result<Vec<String>> {
        self.release(table)?;
        let Some(shape) = self.shape else {
            return Err(Error::input(
                "no board was found; print each as rows of 0 and 1, with an empty line after it",
            ));
        };

        let mut warnings = Vec::new();
        if self.is_trimmed {
            warnings.push(format!(
                "its rows stop at their last live cell, so the size of {} is a guess; \
                 print dead cells as dots",
                shape.size
            ));
        }

        let unpadded = self.unpadded.filter(|&size| size != shape.size);
        if let Some(size) = unpadded {
            warnings.push(format!(
                "its last characters are never filled, so the size of {size} is a guess"
            ));
        }
        if self.is_trimmed || unpadded.is_some() {
            warnings.push(Guess::Size.warning().into());
        }
        if self.may_have_margin {
            warnings.push(Guess::Margin.warning().into());
        }
        Ok(warnings)
    }

    fn release(&mut self, table: &mut SymbolTable) -> Result<()> {
        let mut grids = mem::take(&mut self.held);
        if grids.is_empty() {
            return Ok(());
        }
        let shape = match self.shape {
            Some(shape) => shape,
            None => self.shape_of(&grids),
        };
        self.shape = Some(shape);

        for grid in &mut grids {
            if let Some(wide) = shape.wide {
                wide.narrow(grid)?;
            }
            grid.note_cells(table);
        }

        let states = table.states(self.live.as_ref())?;
        let size = match self.unpadded {
            Some(size) => size,
            None => self.settle_outline(&grids, shape.size, &states),
        };

        for grid in grids {
            self.check_size(&grid, shape.size)?;
            let board = grid.into_board(shape.size.width, &states)?;
            (self.sink)(without_padding(board, size)?)?;
            self.count += 1;
        }
        Ok(())
    }

    /// Goes by where the first boards have life, and returns their size without padding.
    fn settle_outline(
        &mut self,
        grids: &[Grid],
        whole: BoardSize,
        states: &SymbolStates,
    ) -> BoardSize {
        let mut columns = vec![false; whole.width];
        let mut rows = vec![false; whole.height];
        for grid in grids {
            for (row, row_has_life) in grid.rows.iter().zip(&mut rows) {
                for (&id, column_has_life) in row.cells.iter().zip(&mut columns) {
                    let is_alive = states[usize::from(id)] != 0;
                    *row_has_life |= is_alive;
                    *column_has_life |= is_alive;
                }
            }
        }

        columns.truncate(unpadded_length(&columns, self.glyph.width));
        rows.truncate(unpadded_length(&rows, self.glyph.height));
        let ends = [columns.first(), columns.last(), rows.first(), rows.last()];
        self.may_have_margin &= ends.contains(&Some(&false));

        *self.unpadded.insert(BoardSize {
            width: columns.len(),
            height: rows.len(),
        })
    }

    fn shape_of(&self, grids: &[Grid]) -> LogShape {
        let mut size = grids[0].size();
        if self.is_trimmed {
            let widths = grids.iter().map(|grid| grid.size().width);
            size.width = widths.max().unwrap_or(size.width);
        }

        // Blocks alone fit doubled cells by chance, but nothing that changes does.
        let changes = grids.iter().any(|grid| !grid.ids().eq(grids[0].ids()));
        let mut wide = None;
        if self.may_be_wide {
            let rows: Vec<&SymbolRow> = grids.iter().flat_map(|grid| &grid.rows).collect();
            wide = match WideCells::find(&rows) {
                Some((wide, _)) if wide.repeats > 1 && !changes => None,
                found => found.map(|(wide, _)| wide),
            };
        }

        if let Some(wide) = wide {
            size.width = wide.cells_in(size.width);
        }
        LogShape { size, wide }
    }

    fn check_size(&self, grid: &Grid, expected: BoardSize) -> Result<()> {
        let size = grid.size();
        let frame = self.count;
        let line = grid.rows.first().map_or(1, |row| row.line);

        let is_short = |row: &&SymbolRow| row.cells.len() < size.width;
        if !self.is_trimmed
            && let Some(row) = grid.rows.iter().find(is_short)
        {
            let cause = format!(
                "frame {frame} is cut short: this row has {} of {} cells",
                row.cells.len(),
                size.width
            );
            return Err(at_line(row.line, cause));
        }

        let is_narrower = self.is_trimmed && size.width < expected.width;
        let has_width = size.width == expected.width || is_narrower;
        if has_width && size.height == expected.height {
            return Ok(());
        }

        let is_cut = size.height < expected.height && (has_width || size.height == 1);
        let fault = if is_cut {
            "is cut short"
        } else {
            "differs in size"
        };
        let cause = format!("frame {frame} {fault}: it is {size}, and frame 0 is {expected}");
        Err(at_line(line, cause))
    }
}

/// If life reaches into the last character, the board is taken to end where that life does.
fn unpadded_length(has_life: &[bool], cells_in_glyph: usize) -> usize {
    match has_life.iter().rposition(|&has_life| has_life) {
        Some(last) if last + cells_in_glyph >= has_life.len() => last + 1,
        _ => has_life.len(),
    }
}

fn without_padding(board: Board, size: BoardSize) -> Result<Board> {
    if board.size() == size {
        return Ok(board);
    }

    let cropped = board.cropped(0..size.width, 0..size.height);
    if cropped.population() != board.population() {
        return Err(Error::input(format!(
            "life leaves the {size} cells that the first boards seemed to have; \
             print one character for each cell"
        )));
    }
    Ok(cropped)
}
