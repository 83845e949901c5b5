//! Text with one board after another, as a program prints them.
//!
//! A board may be all dead, so one board cannot show how the log is written. Its first few
//! megabytes settle that, and the rest streams through.

use std::io::{BufRead, BufReader};
use std::mem;

use encoding_rs_io::DecodeReaderBytes;

use super::cells::{Board, too_large};
use super::glyphs::Glyphs;
use super::grid::{Grid, RawRow};
use super::guess::Guess;
use super::line_kinds::check_undamaged;
use super::lists::{GridSink, ListReader, has_lists};
use super::place::{error_in_file, in_file};
use super::printed::Printed;
use super::stream::{BYTES_PER_LINE, BoardStream, SAMPLE_BYTES};
use super::style::{Line, LineKind, RowSyntax, Separation};
use super::survey::survey;
use super::symbols::{Symbol, SymbolTable};
use super::terminal::TerminalLog;
use crate::error::{Error, ErrorKind, Result};
use crate::input::lines::NumberedLine;
use crate::limits::{MAX_BOARD_CELLS, MAX_BOARD_SIDE};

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

    let mut terminal = TerminalLog::new(BufReader::new(DecodeReaderBytes::new(input)));
    match read_boards(&mut terminal, live, &mut watched_sink) {
        Ok(warnings) => Ok(warnings.iter().map(|text| in_file(label, text)).collect()),
        Err(error) if has_sink_failed => Err(error),
        Err(error) if terminal.is_cleared_twice && error.kind() == ErrorKind::InvalidInput => {
            let cause = "the screen is cleared in the middle of boards, as when a C program calls \
                         system(\"clear\") into a pipe; call fflush(stdout) first, or run it as \
                         `stdbuf -oL ./life`";
            Err(Error::input(cause).at(label))
        }
        Err(error) => Err(error_in_file(label, &error)),
    }
}

fn read_boards(
    terminal: &mut TerminalLog<impl BufRead>,
    live: Option<&str>,
    sink: &mut dyn FnMut(Board) -> Result<()>,
) -> Result<Vec<String>> {
    let mut first_lines = Vec::new();
    let mut sample_bytes = 0;
    while sample_bytes < SAMPLE_BYTES
        && let Some(printed) = terminal.read()?
    {
        sample_bytes += BYTES_PER_LINE + printed.text().map_or(0, str::len);
        first_lines.push(printed);
    }

    let glyphs = Glyphs::of(first_lines.iter().filter_map(Printed::text), live);
    let mut texts = first_lines.iter().filter_map(Printed::text);
    let is_trimmed = glyphs.size().area() > 1 && !texts.any(|text| text.ends_with(' '));
    let unpacked = |printed| unpack(printed, glyphs, is_trimmed);

    let mut sample = Vec::new();
    for printed in first_lines {
        sample.extend(unpacked(printed));
    }

    let mut table = SymbolTable::new();
    let mut splitter = Splitter::for_sample(&sample, live)?;
    let mut boards = BoardStream::new(live, glyphs.size(), sink);
    if let Splitter::Rows(rows) = &splitter {
        boards.is_trimmed = rows.is_trimmed;
        boards.may_be_wide = rows.style.layout == Separation::Packed;
        boards.may_have_margin = rows.style.has_blank_cells;
    }

    let mut add = |grid: Grid, table: &mut SymbolTable| boards.add(grid, table);
    for printed in sample {
        splitter.read(&printed, &mut table, &mut add)?;
    }
    while let Some(printed) = terminal.read()? {
        for printed in unpacked(printed) {
            splitter.read(&printed, &mut table, &mut add)?;
        }
    }
    splitter.read(&Printed::NewScreen, &mut table, &mut add)?;

    let mut guesses = terminal.guesses();
    if let Splitter::Rows(rows) = &splitter {
        // Dots, or a frame, show the size whatever was left undrawn.
        let shows_size = !rows.style.has_blank_cells || rows.style.side.is_some();
        guesses.retain(|&guess| guess != Guess::Size || !shows_size);
        guesses.extend(rows.has_skipped_row.then_some(Guess::SkippedRow));
    }

    let mut warnings = boards.finish(&mut table)?;
    warnings.extend(guesses.iter().map(|guess| guess.warning().into()));
    Ok(warnings)
}

/// Lines that stop at their last live cell give rows that do, if `is_trimmed`.
fn unpack(printed: Printed, glyphs: Glyphs, is_trimmed: bool) -> Vec<Printed> {
    let Printed::Line { number, text } = printed else {
        return vec![printed];
    };

    let mut rows = Vec::new();
    for mut text in glyphs.unpack(text) {
        if is_trimmed {
            text.truncate(text.trim_end().len());
        }
        rows.push(Printed::Line { number, text });
    }
    rows
}

/// Finds where each board ends.
enum Splitter {
    Lists(ListReader),
    Rows(RowSplitter),
}

impl Splitter {
    fn for_sample(sample: &[Printed], live: Option<&str>) -> Result<Self> {
        let texts: Vec<&str> = sample.iter().filter_map(Printed::text).collect();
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
                if matches!(line.kind, LineKind::Text | LineKind::Comment) {
                    rows.has_skipped_row |= rows.starts_like_row(text);
                }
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
    has_skipped_row: bool,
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
        let last_line = sample.iter().rposition(|printed| printed.text().is_some());
        for printed in &sample[..last_line.unwrap_or(0)] {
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
            has_skipped_row: false,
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

    /// Whether a line of words starts with a whole row of cells, as when a status is beside a board.
    fn starts_like_row(&self, text: &str) -> bool {
        let style = &self.style;
        let is_cell = |field: &&str| match style.symbol_in(style.layout, field) {
            Some(Symbol::Blank) => style.has_blank_cells,
            Some(symbol) => style.alphabet.contains(&symbol),
            None => false,
        };

        let inside = style
            .side
            .and_then(|side| text.trim_start().strip_prefix(side));
        let fields = style.layout.fields(inside.unwrap_or(text));
        fields.take_while(is_cell).count() >= self.width.max(1)
    }

    /// Whether the line is a generation or a size, which in digits could pass for a row.
    fn is_number(&self, line: &Line) -> bool {
        let LineKind::Row(fields) = &line.kind else {
            return false;
        };
        let is_short = fields.ids.len() < self.width;
        let is_drawn_with_digit = matches!(self.style.alphabet[..], [Symbol::Number(2.0..)]);
        let is_known = self.style.alphabet.contains(&fields.first)
            || (is_drawn_with_digit && fields.first == Symbol::Blank);
        let is_foreign = self.style.has_both_symbols && !is_known;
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
