//! One board that is written as rows: which of a file's lines are its cells.

use std::collections::VecDeque;

use super::cells::{BoardSize, too_large};
use super::grid::{Grid, RawRow, SymbolRow};
use super::line_kinds::{
    check_undamaged, is_filler, is_row, is_text, mark_empty_comments, may_be_size,
};
use super::place::at_line;
use super::size_line::StatedSize;
use super::style::{Line, LineKind, RowSyntax, Separation};
use super::survey::survey;
use super::symbols::{BLANK, EMPTY, LiveSymbols, Symbol, SymbolTable};
use super::text::{Hints, TextBoard};
use super::wide_cells::WideCells;
use crate::error::{Error, Result};
use crate::input::lines::Lines;
use crate::limits::MAX_BOARD_SIDE;
use crate::spelling::Opt;

/// There is room for a rule or an empty line after each row, and for comments.
const MAX_LINES: usize = 3 * MAX_BOARD_SIDE;
/// A size may take two lines.
const MAX_SIZE_LINES: usize = 2;

pub fn read_rows(text: &str, hints: &Hints) -> Result<TextBoard> {
    let texts: Vec<&str> = Lines::new(text)
        .map(|line| line.text)
        .take(MAX_LINES + 1)
        .collect();
    if texts.len() > MAX_LINES {
        return Err(too_large());
    }

    let mut reader = RowReader {
        style: survey(&texts, hints.live.as_deref()),
        table: SymbolTable::new(),
        given_size: hints.size,
        stated: StatedSize::default(),
        is_cells_file: texts.iter().any(|line| line.starts_with('!')),
        has_index: false,
        has_footer: false,
        warnings: Vec::new(),
    };
    let mut lines = VecDeque::new();
    for (number, text) in (1..).zip(texts) {
        lines.push_back(reader.style.read_line(number, text, &mut reader.table)?);
    }

    let grid = reader.read_grid(lines)?;
    reader.finish(grid, hints)
}

struct RowReader {
    style: RowSyntax,
    table: SymbolTable,
    /// That of `--size`.
    given_size: Option<BoardSize>,
    stated: StatedSize,
    /// Whether it has the comments of a `.cells` file, in which an empty line is a dead row.
    is_cells_file: bool,
    has_index: bool,
    has_footer: bool,
    warnings: Vec<String>,
}

impl RowReader {
    fn read_grid(&mut self, mut lines: VecDeque<Line>) -> Result<Grid> {
        mark_empty_comments(lines.make_contiguous());
        self.drop_head(&mut lines)?;
        self.drop_foot(&mut lines)?;
        self.drop_size_lines(&mut lines)?;

        let rows = self.rows_of(lines)?;
        let mut grid = Grid::new(rows, self.has_index, &mut self.table)?;
        grid.trim(&self.style, &self.table);

        self.drop_banners(&mut grid);
        self.settle_outer_gaps(&mut grid);
        self.settle_inner_gaps(&mut grid)?;
        self.settle_cell_width(&mut grid)?;
        Ok(grid)
    }

    /// Drops all up to the last title, comment or rule above the rows.
    fn drop_head(&mut self, lines: &mut VecDeque<Line>) -> Result<()> {
        let is_plain_row = |line: &Line| is_row(line) && !may_be_size(line) && !is_filler(line);
        let first_row = lines.iter().position(is_plain_row);
        let first_row = first_row.or_else(|| lines.iter().rposition(is_row));
        let first_row = first_row.or_else(|| lines.iter().rposition(|line| self.is_blanks(line)));
        let Some(first_row) = first_row else {
            check_undamaged(lines.iter())?;
            return Err(Error::input(format!(
                "no rows of cells were found; for unusual symbols, name the live one with {}",
                Opt::Live
            )));
        };

        let Some(last_text) = lines.range(..first_row).rposition(is_text) else {
            return Ok(());
        };
        let head: Vec<Line> = lines.drain(..=last_text).collect();
        check_undamaged(head.iter())?;

        for line in head {
            self.has_index |= matches!(line.kind, LineKind::IndexedHeader);
            if may_be_size(&line) {
                self.stated.add(&line.numbers, line.number);
            }
        }
        Ok(())
    }

    fn is_blanks(&self, line: &Line) -> bool {
        self.style.has_blank_cells && matches!(line.kind, LineKind::Blank(1..))
    }

    /// Drops all from the first comment, rule or text below the rows.
    fn drop_foot(&mut self, lines: &mut VecDeque<Line>) -> Result<()> {
        let last_row = lines
            .iter()
            .rposition(|line| is_row(line) && !is_filler(line));
        let last_row = last_row.unwrap_or(0);
        let Some(offset) = lines.range(last_row..).position(is_text) else {
            return Ok(());
        };

        let foot = lines.split_off(last_row + offset);
        self.has_footer = foot.iter().any(|line| matches!(line.kind, LineKind::Text));
        check_undamaged(foot.iter())
    }

    /// Drops the lines of numbers at the top, unless they are rows.
    fn drop_size_lines(&mut self, lines: &mut VecDeque<Line>) -> Result<()> {
        for _ in 0..MAX_SIZE_LINES {
            let is_written = |line: &Line| !matches!(line.kind, LineKind::Blank(_));
            let Some(place) = lines.iter().position(is_written) else {
                break;
            };

            let below: Vec<&Line> = lines.range(place + 1..).collect();
            let line = &lines[place];
            if !may_be_size(line) || !self.is_size(line, &below)? {
                break;
            }
            self.stated.add(&line.numbers, line.number);
            lines.drain(..=place);
        }
        Ok(())
    }

    /// Tells a size such as `10` from a short row of digits.
    fn is_size(&self, line: &Line, below: &[&Line]) -> Result<bool> {
        let LineKind::Row(fields) = &line.kind else {
            return Ok(true);
        };
        let mut widths = Vec::new();
        for line in below {
            if let LineKind::Row(fields) = &line.kind {
                widths.push(self.written_width(&fields.ids));
            }
        }
        let Some(&width) = widths.iter().max() else {
            return Ok(false);
        };

        let own_width = self.written_width(&fields.ids);
        let others = fields.ids[1..own_width].iter();
        let mut symbols = vec![fields.first];
        symbols.extend(others.map(|&id| self.table.symbol(id)));
        if !self.could_be_cells(&symbols) {
            return Ok(true);
        }
        if own_width >= width || self.style.has_blank_cells {
            return Ok(false);
        }

        let mut stated = StatedSize::default();
        stated.add(&line.numbers, line.number);
        let rows_below = BoardSize {
            width,
            height: widths.len(),
        };
        let is_half_of_size = below.first().is_some_and(|next| may_be_size(next))
            && line.numbers == [widths.len() as u64 - 1];
        if stated.agrees_with(rows_below) || is_half_of_size {
            return Ok(true);
        }

        let is_ragged = widths.iter().any(|&other| other != width);
        if is_ragged || line.numbers.iter().all(|&number| number == 1) {
            return Ok(false);
        }
        match self.given_size {
            Some(size) => Ok(size.height == widths.len()),
            None => Err(at_line(
                line.number,
                format!(
                    "{} could be a size or a short row; settle it with {} or {width}x{}",
                    line.excerpt,
                    Opt::Size.with(rows_below),
                    widths.len() + 1
                ),
            )),
        }
    }

    /// The number of fields, less any blanks at the end.
    fn written_width(&self, ids: &[u8]) -> usize {
        ids.iter()
            .rposition(|&id| id != BLANK)
            .map_or(1, |last| last + 1)
    }

    /// Whether these symbols and those of the rows are still only one dead and one alive.
    fn could_be_cells(&self, symbols: &[Symbol]) -> bool {
        let mut all = self.style.alphabet.clone();
        for &symbol in symbols {
            if symbol != Symbol::Empty && !all.contains(&symbol) {
                let is_rival = |other: &Symbol| other.is_usually_dead() == symbol.is_usually_dead();
                if all.iter().any(is_rival) {
                    return false;
                }
                all.push(symbol);
            }
        }
        true
    }

    /// The rows, with an empty one for each empty line. Any other text among them is refused.
    fn rows_of(&self, lines: VecDeque<Line>) -> Result<Vec<RawRow>> {
        check_undamaged(lines.iter())?;
        let is_framed = self.style.side.is_some();

        let mut rows = Vec::new();
        for line in lines {
            let is_heading = line.excerpt.to_lowercase().contains("generation");
            match line.kind {
                LineKind::Row(fields) => rows.push(RawRow {
                    line: line.number,
                    fields,
                }),
                LineKind::Blank(count) if self.style.has_blank_cells && !is_framed => {
                    rows.push(RawRow::of_blanks(line.number, count));
                }
                LineKind::Blank(_) => rows.push(RawRow::of_blanks(line.number, 0)),
                LineKind::Comment if !is_heading => {}
                LineKind::Rule if is_framed && self.style.layout == Separation::Delimited('|') => {}
                _ => {
                    let cause = "stands among the rows and is not one; a file holds one board";
                    return Err(at_line(line.number, format!("{} {cause}", line.excerpt)));
                }
            }
        }
        Ok(rows)
    }

    /// Drops a line of one symbol above or below full rows, if it is longer than they are.
    fn drop_banners(&mut self, grid: &mut Grid) {
        let is_banner = |row: &SymbolRow| {
            let is_stroke =
                |id: &u8| matches!(self.table.symbol(*id), Symbol::Character('#' | '-' | '*'));
            let is_uniform = row.cells.iter().all(|id| *id == row.cells[0]);
            row.cells.first().is_some_and(is_stroke) && is_uniform
        };
        let start = grid.rows.iter().take_while(|row| is_banner(row)).count();
        let Some(last) = grid
            .rows
            .iter()
            .rposition(|row| !is_banner(row) && !row.cells.is_empty())
        else {
            return;
        };

        let inner = &grid.rows[start..=last];
        let width = inner[inner.len() - 1].cells.len();
        let is_full = |row: &SymbolRow| row.cells.is_empty() || row.cells.len() == width;
        let ends_dead = |row: &SymbolRow| {
            let last = row.cells.last();
            last.is_some_and(|&id| self.table.symbol(id).is_usually_dead())
        };
        if inner.len() < 2 || !inner.iter().all(is_full) || !inner.iter().any(ends_dead) {
            return;
        }

        for row in grid.rows.extract_if(.., |row| row.cells.len() > width) {
            self.warnings.push(format!(
                "line {}: it is longer than the rows, and is taken for a drawn line",
                row.line
            ));
        }
    }

    /// Whether the writer left out the dead cells at the end of each row.
    fn is_trimmed(&self, grid: &Grid) -> bool {
        let is_packed = self.style.layout == Separation::Packed && self.style.side.is_none();
        let may_be_trimmed = grid.is_ragged() || self.style.has_blank_cells;
        is_packed && may_be_trimmed && !grid.has_dead_end(&self.table)
    }

    /// Empty lines above and below are dead rows only where rows are trimmed.
    fn settle_outer_gaps(&mut self, grid: &mut Grid) {
        let is_trimmed = self.is_trimmed(grid);
        let width = grid.size().width;

        // A spreadsheet that writes out its dead cells may still save empty rows around them.
        let writes_dead_cells = grid.writes_dead_cells(&self.table);
        let is_gap = |row: &SymbolRow| {
            let is_filler = writes_dead_cells && row.cells.iter().all(|&id| id == EMPTY);
            let is_stray_blank = row.cells.len() < width && row.cells.iter().all(|&id| id == BLANK);
            row.cells.is_empty() || is_filler || is_stray_blank
        };
        let above = grid.rows.iter().take_while(|row| is_gap(row)).count();
        let below = grid.rows[above..]
            .iter()
            .rev()
            .take_while(|row| is_gap(row));
        let end = grid.rows.len() - below.count();

        let has_blank_rows = self.style.has_blank_cells && (is_trimmed || grid.is_ragged());
        let keeps_above = has_blank_rows || (is_trimmed && self.is_cells_file);
        let start = if keeps_above { 0 } else { above };

        let mut height = end - start;
        if has_blank_rows || is_trimmed {
            let lines_left = grid.rows.len() - start;
            let fits = |size: &BoardSize| {
                size.width >= width && (height..=lines_left).contains(&size.height)
            };
            let mut sizes = self.stated.readings().into_iter().chain(self.given_size);
            height = match sizes.find(fits) {
                Some(size) => size.height,
                None if has_blank_rows && is_trimmed => lines_left,
                None => height,
            };
        }

        grid.rows.truncate(start + height);
        grid.rows.drain(..start);
    }

    /// An empty line among the rows may be a dead row, mere spacing, or the start of another board.
    fn settle_inner_gaps(&mut self, grid: &mut Grid) -> Result<()> {
        let is_gap = |row: &SymbolRow| row.cells.is_empty();
        let Some(gap) = grid.rows.iter().find(|row| is_gap(row)) else {
            return Ok(());
        };
        let line = gap.line;

        let is_packed = self.style.layout == Separation::Packed;
        let leaves_out_cells = grid.is_ragged() || self.is_trimmed(grid);
        if is_packed && (self.is_cells_file || leaves_out_cells) {
            return Ok(());
        }

        let mut heights: Vec<usize> = grid.rows.split(is_gap).map(<[SymbolRow]>::len).collect();
        heights.retain(|&height| height > 0);
        let with_gaps = grid.size();
        let without_gaps = BoardSize {
            height: heights.iter().sum(),
            ..with_gaps
        };
        if self.is_told(with_gaps) {
            return Ok(());
        }

        let is_regular = heights.iter().all(|&height| height == heights[0]);
        let is_double_spaced = is_regular && heights[0] == 1 && heights.len() > 2;
        if !self.is_told(without_gaps) && !is_double_spaced {
            if is_packed || is_regular {
                let cause = "an empty line could be a dead row, or nothing, or the end of a board";
                let fix = format!(
                    "keep one board, or give {} or {without_gaps}",
                    Opt::Size.with(with_gaps)
                );
                return Err(at_line(line, format!("{cause}; {fix}")));
            }
            self.warnings
                .push(format!("line {line}: an empty line is not taken for a row"));
        }
        grid.rows.retain(|row| !is_gap(row));
        Ok(())
    }

    /// Whether a size line or `--size` gives just this size.
    fn is_told(&self, size: BoardSize) -> bool {
        self.given_size == Some(size) || self.stated.readings().contains(&size)
    }

    /// `X X` on blanks and `████` may be cells of one character or of two.
    fn settle_cell_width(&mut self, grid: &mut Grid) -> Result<()> {
        let rows: Vec<&SymbolRow> = grid.rows.iter().collect();
        let Some((wide, line)) = WideCells::find(&rows) else {
            return Ok(());
        };
        let is_block = |symbol: &Symbol| match symbol {
            Symbol::Number(2.0..) => self.style.has_blank_cells,
            _ => *symbol == Symbol::Character('█'),
        };
        let is_customary = match wide {
            WideCells::SPACED => self.style.has_blank_cells,
            _ => self.style.alphabet.iter().any(is_block),
        };

        let as_written = grid.size();
        let narrowed = BoardSize {
            width: wide.cells_in(as_written.width),
            ..as_written
        };
        if !is_customary || self.is_cells_file || self.is_told(as_written) {
            return Ok(());
        }
        if self.is_told(narrowed) {
            return wide.narrow(grid);
        }

        // Rarer ways are taken to be chance, as in a row of blocks.
        if wide != WideCells::SPACED && wide != WideCells::DOUBLED {
            self.warnings.push(format!(
                "line {line}: each character is taken for a cell; if a cell is wider, give {}",
                Opt::Size.with(narrowed)
            ));
            return Ok(());
        }

        let cause = "a cell could be one character wide or two";
        let fix = format!(
            "settle it with {} or {narrowed}",
            Opt::Size.with(as_written)
        );
        Err(at_line(line, format!("{cause}; {fix}")))
    }

    fn finish(mut self, grid: Grid, hints: &Hints) -> Result<TextBoard> {
        let mut size = grid.size();

        // Trimmed rows do not show the width, so there a size line is believed.
        if self.is_trimmed(&grid) {
            let fits =
                |stated: &BoardSize| stated.height == size.height && stated.width >= size.width;
            size = self
                .stated
                .readings()
                .into_iter()
                .find(fits)
                .unwrap_or(size);
        }
        self.warnings.extend(self.stated.warning(size));

        grid.note_cells(&mut self.table);
        let live = hints.live.as_deref().map(LiveSymbols::new);
        let states = self.table.states(live.as_ref())?;
        Ok(TextBoard {
            board: grid.into_board(size.width, &states)?,
            warnings: self.warnings,
            has_footer: self.has_footer,
            guesses_colors: false,
        })
    }
}
