//! Text with one board after another, as a program prints them.
//!
//! A board may be all dead, so one board cannot show how the log is written. Its first few
//! megabytes settle that, and the rest streams through.

use std::io::{BufRead, BufReader};
use std::mem;

use encoding_rs_io::DecodeReaderBytes;

use super::cells::{Board, BoardSize, too_large};
use super::grid::{Grid, RawRow, SymbolRow};
use super::line_kinds::check_undamaged;
use super::lists::{GridSink, ListReader, has_lists};
use super::place::{at_line, error_in_file, in_file};
use super::style::{Line, LineKind, RowSyntax, Separation};
use super::survey::survey;
use super::symbols::{LiveSymbols, SymbolTable};
use super::terminal::{Printed, TerminalLog};
use super::wide_cells::WideCells;
use crate::error::{Error, Result};
use crate::input::lines::NumberedLine;
use crate::limits::{MAX_BOARD_CELLS, MAX_BOARD_SIDE};

/// How much text settles the style, and how many cells settle the symbols.
const SAMPLE_BYTES: usize = 2 << 20;
/// What keeping a line or a row costs, apart from its contents.
const BYTES_PER_LINE: usize = 32;

/// Hands each board in a log to `sink`, and returns any warnings. `live` is the text of `--live`.
pub fn read_log(
    input: impl BufRead,
    label: &str,
    live: Option<&str>,
    sink: &mut dyn FnMut(Board) -> Result<()>,
) -> Result<Vec<String>> {
    // The sink's own errors are passed on as they are.
    let mut has_sink_failed = false;
    let mut watched_sink = |board: Board| sink(board).inspect_err(|_| has_sink_failed = true);

    let terminal = TerminalLog::new(BufReader::new(DecodeReaderBytes::new(input)));
    match read_boards(terminal, live, &mut watched_sink) {
        Ok(warnings) => Ok(warnings.iter().map(|text| in_file(label, text)).collect()),
        Err(error) if has_sink_failed => Err(error),
        Err(error) => Err(error_in_file(label, &error)),
    }
}

fn read_boards(
    mut terminal: TerminalLog<impl BufRead>,
    live: Option<&str>,
    sink: &mut dyn FnMut(Board) -> Result<()>,
) -> Result<Vec<String>> {
    let mut read = || {
        let printed = terminal.read();
        printed.map_err(|cause| Error::io("read", "it", &cause))
    };

    let mut sample = Vec::new();
    let mut sample_bytes = 0;
    while sample_bytes < SAMPLE_BYTES
        && let Some(printed) = read()?
    {
        sample_bytes += BYTES_PER_LINE + text_of(&printed).map_or(0, str::len);
        sample.push(printed);
    }

    let mut table = SymbolTable::new();
    let mut splitter = Splitter::for_sample(&sample, live)?;
    let mut boards = BoardStream {
        live: live.map(LiveSymbols::new),
        is_trimmed: false,
        may_be_wide: false,
        held: Vec::new(),
        held_bytes: 0,
        shape: None,
        count: 0,
        sink,
    };
    if let Splitter::Rows(rows) = &splitter {
        boards.is_trimmed = rows.is_trimmed;
        boards.may_be_wide = rows.style.layout == Separation::Packed;
    }

    let mut add = |grid: Grid, table: &mut SymbolTable| boards.add(grid, table);
    for printed in sample {
        splitter.read(&printed, &mut table, &mut add)?;
    }
    while let Some(printed) = read()? {
        splitter.read(&printed, &mut table, &mut add)?;
    }
    splitter.read(&Printed::NewScreen, &mut table, &mut add)?;
    boards.finish(&mut table)
}

fn text_of(printed: &Printed) -> Option<&str> {
    match printed {
        Printed::Line { text, .. } => Some(text),
        Printed::NewScreen => None,
    }
}

/// Finds where each board ends.
enum Splitter {
    Lists(ListReader),
    Rows(RowSplitter),
}

impl Splitter {
    fn for_sample(sample: &[Printed], live: Option<&str>) -> Result<Self> {
        let texts: Vec<&str> = sample.iter().filter_map(text_of).collect();
        if texts.iter().any(|text| text.contains('\0')) {
            return Err(Error::input("it is neither a picture, a .npy nor text"));
        }
        if has_lists(texts.iter().copied()) {
            return Ok(Self::Lists(ListReader::default()));
        }
        RowSplitter::new(survey(&texts, live), sample).map(Self::Rows)
    }

    fn read(
        &mut self,
        printed: &Printed,
        table: &mut SymbolTable,
        sink: &mut GridSink<'_>,
    ) -> Result<()> {
        match (self, printed) {
            (Self::Lists(lists), Printed::NewScreen) => lists.finish(table, sink),
            (Self::Rows(rows), Printed::NewScreen) => rows.end_board(table, sink),
            (Self::Lists(lists), &Printed::Line { number, ref text }) => {
                lists.read_line(NumberedLine { number, text }, table, sink)
            }
            (Self::Rows(rows), Printed::Line { number, text }) => {
                let line = rows.style.read_line(*number, text, table)?;
                rows.add_line(line, table, sink)
            }
        }
    }
}

/// Gathers rows until an empty line, a heading or a new screen.
struct RowSplitter {
    style: RowSyntax,
    /// The number of fields in the longest row.
    width: usize,
    /// Whether rows stop at their last live cell.
    is_trimmed: bool,
    /// Whether more than empty lines part the boards.
    has_headings: bool,
    rows: Vec<RawRow>,
    fields: usize,
    /// That of the last board.
    height: usize,
}

impl RowSplitter {
    fn new(style: RowSyntax, sample: &[Printed]) -> Result<Self> {
        let mut table = SymbolTable::new();
        let mut width = 0;
        let mut previous_width = None;
        let mut is_ragged = false;
        let mut has_dead_end = false;
        let mut has_headings = false;

        // The last line may be cut short.
        for printed in &sample[..sample.len().saturating_sub(1)] {
            let line = match printed {
                Printed::Line { number, text } => Some(style.read_line(*number, text, &mut table)?),
                Printed::NewScreen => None,
            };
            match line.map(|line| (line.kind, line.numbers.is_empty())) {
                Some((LineKind::Row(fields), true)) => {
                    let last = match fields.ids[..] {
                        [_, .., last] => table.symbol(last),
                        _ => fields.first,
                    };
                    has_dead_end |= last.is_usually_dead();
                    is_ragged |= previous_width.is_some_and(|other| other != fields.ids.len());
                    previous_width = Some(fields.ids.len());
                    width = width.max(fields.ids.len());
                }
                Some((LineKind::Blank(count), _)) => {
                    has_dead_end |= count > 1 && style.has_blank_cells;
                    previous_width = None;
                }
                _ => {
                    has_headings |= width > 0;
                    previous_width = None;
                }
            }
        }

        let is_open_ended = style.layout == Separation::Packed && style.side.is_none();
        let may_be_trimmed = is_ragged || style.has_blank_cells;
        Ok(Self {
            is_trimmed: is_open_ended && may_be_trimmed && !has_dead_end,
            style,
            width,
            has_headings,
            rows: Vec::new(),
            fields: 0,
            height: 0,
        })
    }

    fn add_line(
        &mut self,
        line: Line,
        table: &mut SymbolTable,
        sink: &mut GridSink<'_>,
    ) -> Result<()> {
        check_undamaged([&line].into_iter())?;
        if self.is_number(&line) {
            return self.end_board(table, sink);
        }

        let is_ruled = self.style.side.is_some() && self.style.layout == Separation::Delimited('|');
        let row = match line.kind {
            LineKind::Row(fields) => RawRow {
                line: line.number,
                fields,
            },
            LineKind::Blank(count) if self.is_dead_row(count) => {
                RawRow::of_blanks(line.number, count)
            }
            LineKind::Rule if is_ruled => return Ok(()),
            _ => return self.end_board(table, sink),
        };

        self.fields += row.fields.ids.len();
        self.rows.push(row);
        if self.rows.len() > MAX_BOARD_SIDE || self.fields > 2 * MAX_BOARD_CELLS {
            return Err(too_large());
        }
        Ok(())
    }

    /// Whether the line is a generation or a size, which in digits could pass for a row.
    fn is_number(&self, line: &Line) -> bool {
        let LineKind::Row(fields) = &line.kind else {
            return false;
        };
        let is_short = fields.ids.len() < self.width;
        let is_foreign =
            self.style.has_both_symbols && !self.style.alphabet.contains(&fields.first);
        !line.numbers.is_empty() && (is_short || is_foreign)
    }

    fn is_dead_row(&self, blanks: usize) -> bool {
        if self.is_trimmed {
            return self.has_headings;
        }
        let has_blank_rows = self.style.has_blank_cells && self.style.side.is_none();
        has_blank_rows && blanks > 0 && blanks >= self.width
    }

    fn end_board(&mut self, table: &mut SymbolTable, sink: &mut GridSink<'_>) -> Result<()> {
        let rows = mem::take(&mut self.rows);
        self.fields = 0;

        // Empty lines between two headings are a dead board only if they are as many as its rows.
        let is_empty = rows.iter().all(|row| row.fields.ids.is_empty());
        if rows.is_empty() || (is_empty && rows.len() != self.height) {
            return Ok(());
        }
        self.height = rows.len();

        let mut grid = Grid::new(rows, false, table)?;
        grid.trim(&self.style, table);
        sink(grid, table)
    }
}

/// What every board in a log must be like.
#[derive(Clone, Copy)]
struct LogShape {
    size: BoardSize,
    wide: Option<WideCells>,
}

/// Turns rows into boards. It holds the first few back until they have shown the symbols.
struct BoardStream<'a> {
    live: Option<LiveSymbols>,
    is_trimmed: bool,
    may_be_wide: bool,
    held: Vec<Grid>,
    held_bytes: usize,
    shape: Option<LogShape>,
    /// How many boards have been handed on.
    count: u64,
    sink: &'a mut dyn FnMut(Board) -> Result<()>,
}

impl BoardStream<'_> {
    fn add(&mut self, grid: Grid, table: &mut SymbolTable) -> Result<()> {
        let size = grid.size();
        self.held_bytes += size.height * (size.width + BYTES_PER_LINE);
        self.held.push(grid);

        if self.shape.is_some() || self.held_bytes > SAMPLE_BYTES {
            self.release(table)?;
        }
        Ok(())
    }

    fn finish(mut self, table: &mut SymbolTable) -> Result<Vec<String>> {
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
        for grid in grids {
            self.check_size(&grid, shape.size)?;
            (self.sink)(grid.into_board(shape.size.width, &states)?)?;
            self.count += 1;
        }
        Ok(())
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
                Some((WideCells::Doubled, _)) if !changes => None,
                found => found.map(|(wide, _)| wide),
            };
        }

        if wide.is_some() {
            size.width = size.width.div_ceil(2);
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
