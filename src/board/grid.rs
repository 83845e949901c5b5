//! Rows of symbols, before it is known which symbols are alive.

use super::cells::{Board, BoardSize};
use super::style::{Fields, RowSyntax, Separation};
use super::symbols::{BLANK, EMPTY, SYMBOL_IDS, Symbol, SymbolId, SymbolStates, SymbolTable};
use crate::error::Result;

/// Fewer rows than this could count up by chance, as 0 and 1 do.
const LEAST_INDEXED_ROWS: usize = 3;

pub struct SymbolRow {
    pub line: usize,
    pub cells: Vec<SymbolId>,
}

/// A row whose first field may yet turn out to be an index.
pub struct RawRow {
    pub line: usize,
    pub fields: Fields,
}

impl RawRow {
    pub fn of_blanks(line: usize, count: usize) -> Self {
        let fields = Fields {
            first: Symbol::Blank,
            ids: vec![BLANK; count],
        };
        Self { line, fields }
    }
}

/// The rows of one board. Short ones end in dead cells.
#[derive(Default)]
pub struct Grid {
    pub rows: Vec<SymbolRow>,
}

impl Grid {
    /// The rows without any index column. `has_index` says that a header has announced one.
    pub fn new(raw_rows: Vec<RawRow>, has_index: bool, table: &mut SymbolTable) -> Result<Self> {
        let may_have_index = has_index || written(&raw_rows).count() >= LEAST_INDEXED_ROWS;
        let has_index = may_have_index && first_column_counts_up(&raw_rows);

        let mut rows = Vec::new();
        for RawRow { line, fields } in raw_rows {
            let mut cells = fields.ids;
            if has_index && !cells.is_empty() {
                cells.remove(0);
            } else if let Some(first) = cells.first_mut() {
                *first = table.id_of(fields.first)?;
            }
            rows.push(SymbolRow { line, cells });
        }
        Ok(Self { rows })
    }

    /// Drops the blanks and separators around the rows, where they are no cells.
    pub fn trim(&mut self, style: &RowSyntax, table: &SymbolTable) {
        match style.layout {
            Separation::Packed if !style.has_blank_cells => {
                self.drop_indentation();
                self.drop_last_cells(BLANK);
            }
            Separation::Delimited(_) if self.writes_dead_cells(table) => self.drop_empty_columns(),
            _ => {}
        }
    }

    fn drop_indentation(&mut self) {
        let first_written = |row: &SymbolRow| row.cells.iter().position(|&id| id != BLANK);
        let indentation = self.rows.iter().filter_map(first_written).min();

        for row in &mut self.rows {
            let count = indentation.unwrap_or(0).min(row.cells.len());
            row.cells.drain(..count);
        }
    }

    fn drop_last_cells(&mut self, id: SymbolId) {
        for row in &mut self.rows {
            while row.cells.last() == Some(&id) {
                row.cells.pop();
            }
        }
    }

    fn drop_empty_columns(&mut self) {
        let last_written = |row: &SymbolRow| row.cells.iter().rposition(|&id| id != EMPTY);
        if let Some(last) = self.rows.iter().filter_map(last_written).max() {
            for row in &mut self.rows {
                row.cells.truncate(last + 1);
            }
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = SymbolId> {
        self.rows.iter().flat_map(|row| row.cells.iter().copied())
    }

    /// Whether some dead cell has a symbol, as against being left empty.
    pub fn writes_dead_cells(&self, table: &SymbolTable) -> bool {
        let mut is_dead = [None; SYMBOL_IDS];
        let mut written = self.ids().filter(|&id| id != EMPTY && id != BLANK);
        written.any(|id| {
            *is_dead[usize::from(id)].get_or_insert_with(|| table.symbol(id).is_usually_dead())
        })
    }

    pub fn size(&self) -> BoardSize {
        let widths = self.rows.iter().map(|row| row.cells.len());
        BoardSize {
            width: widths.max().unwrap_or(0),
            height: self.rows.len(),
        }
    }

    /// Whether the rows that are not empty differ in length.
    pub fn is_ragged(&self) -> bool {
        let width = self.size().width;
        let is_short = |row: &SymbolRow| !row.cells.is_empty() && row.cells.len() < width;
        self.rows.iter().any(is_short)
    }

    /// Whether some row is written out to a dead cell at its end.
    pub fn has_dead_end(&self, table: &SymbolTable) -> bool {
        let mut ends = self.rows.iter().filter_map(|row| row.cells.last());
        ends.any(|&id| table.symbol(id).is_usually_dead())
    }

    pub fn note_cells(&self, table: &mut SymbolTable) {
        for row in &self.rows {
            table.note_cells(&row.cells, row.line);
        }
    }

    /// The board, widened with dead cells to `width`.
    pub fn into_board(self, width: usize, states: &SymbolStates) -> Result<Board> {
        let size = BoardSize::checked(width as u64, self.rows.len() as u64)?;

        let mut cells = Vec::with_capacity(size.area());
        for row in self.rows {
            let end = cells.len() + width;
            cells.extend(row.cells.iter().map(|&id| states[usize::from(id)]));
            cells.resize(end, 0);
        }
        Ok(Board::from_cells(width, cells))
    }
}

fn written(rows: &[RawRow]) -> impl Iterator<Item = &RawRow> {
    rows.iter().filter(|row| row.fields.first != Symbol::Blank)
}

fn first_column_counts_up(rows: &[RawRow]) -> bool {
    let mut next = None;
    for row in written(rows) {
        let is_filler = row.fields.ids.iter().all(|&id| id == EMPTY);
        if is_filler && row.fields.first == Symbol::Empty {
            continue;
        }

        let Some(index) = row.fields.first.whole_number() else {
            return false;
        };
        if index != next.unwrap_or(index.min(1)) {
            return false;
        }
        next = Some(index + 1);
    }
    next.is_some()
}
