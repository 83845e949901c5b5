//! A terminal's screen, and when it shows a finished frame.
//!
//! A log does not mark its frames. One ends when the screen is cleared, when the cursor goes home,
//! or when the program comes back to a cell that it has already drawn.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::symbols::is_variation_selector;

/// Past these, the top rows scroll off, as they do on any terminal.
const MAX_ROWS: usize = 4096;
pub const MAX_CELLS: usize = 2 << 20;
/// A longer line wraps.
const MAX_COLUMNS: usize = MAX_CELLS / 2;
const TAB_WIDTH: usize = 8;
/// Stands for any frame before this one. Real frames count from the next number.
const EARLIER: u32 = 1;

/// A colour on the screen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shade {
    Background,
    Foreground,
    Indexed(u8),
    Rgb([u8; 3]),
}

/// One place on the screen.
#[derive(Clone, Copy)]
pub struct ScreenCell {
    /// None for the right half of a wide character.
    pub character: Option<char>,
    pub ink: Shade,
    pub paper: Shade,
    /// The frame that drew it, or 0 if none has.
    frame: u32,
}

impl ScreenCell {
    pub const UNDRAWN: Self = Self {
        character: Some(' '),
        ink: Shade::Foreground,
        paper: Shade::Background,
        frame: 0,
    };

    pub fn is_drawn(&self) -> bool {
        self.frame > 0
    }
}

/// Places compare in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScreenCursor {
    pub row: usize,
    pub column: usize,
}

/// What the screen showed.
pub struct Screenshot {
    pub rows: Vec<ShownRow>,
    /// False for a row that scrolled off.
    pub ends_frame: bool,
}

pub struct ShownRow {
    /// Counted from the top of the screen.
    pub place: usize,
    /// The line of the log that last drew in it.
    pub line: usize,
    pub cells: Vec<ScreenCell>,
    /// Whether this frame drew in it.
    pub is_new: bool,
}

#[derive(Default)]
struct ScreenRow {
    cells: Vec<ScreenCell>,
    line: usize,
    /// The last frame that drew in it, or printed it as an empty line.
    frame: u32,
}

pub struct Screen {
    rows: VecDeque<ScreenRow>,
    cell_count: usize,
    cursor: ScreenCursor,
    frame: u32,
    is_frame_empty: bool,
    /// The cells that were replaced since drawing last went backwards. They may yet turn out to be
    /// the start of the next frame.
    sweep: Vec<(ScreenCursor, ScreenCell)>,
    last_drawn: Option<ScreenCursor>,
    /// Whether a code has moved the cursor since the last line ended.
    has_moved: bool,
    /// Until a program erases or skips cells, each frame is just the lines that it prints.
    keeps_old_cells: bool,
    /// Whether the program puts cells in their places, as against printing line after line.
    pub is_addressed: bool,
    /// Whether such a program has drawn a frame over cells that it left standing.
    pub has_partial_frames: bool,
    /// The line of the log that is being read.
    pub line: usize,
    /// Cells handled so far. A short code can stand for very many.
    pub work: u64,
    pub shots: VecDeque<Screenshot>,
}

impl Screen {
    pub fn new(line: usize) -> Self {
        Self {
            rows: VecDeque::new(),
            cell_count: 0,
            cursor: ScreenCursor::default(),
            frame: EARLIER + 1,
            is_frame_empty: true,
            sweep: Vec::new(),
            last_drawn: None,
            has_moved: false,
            keeps_old_cells: false,
            is_addressed: false,
            has_partial_frames: false,
            line,
            work: 0,
            shots: VecDeque::new(),
        }
    }

    pub fn cursor(&self) -> ScreenCursor {
        self.cursor
    }

    pub fn draw(&mut self, character: char, ink: Shade, paper: Shade) {
        let width = match character.width() {
            // It makes a narrow character an emoji, of two columns.
            Some(0) if is_variation_selector(character) && !self.follows_wide_character() => 1,
            Some(width) => width,
            None => 1,
        };

        // Some systems end a line with a carriage return alone.
        let is_over_own_line = !self.is_addressed && self.cell_at(self.cursor).frame == self.frame;
        if is_over_own_line || self.cursor.column >= MAX_COLUMNS {
            self.end_line(0);
        }

        for half in 0..width {
            let cell = ScreenCell {
                character: (half == 0).then_some(character),
                ink,
                paper,
                frame: self.frame,
            };
            self.replace(self.cursor, cell);
            self.last_drawn = Some(self.cursor);
            self.cursor.column += 1;
        }
        self.scroll_to_fit();
    }

    fn follows_wide_character(&self) -> bool {
        let column = self.cursor.column.saturating_sub(1);
        let cell = self.cell_at(ScreenCursor {
            column,
            ..self.cursor
        });
        cell.character.is_none()
    }

    /// In printed lines a tab may part the cells, so there it stays.
    pub fn tab(&mut self) {
        if self.is_addressed {
            self.cursor.column = (self.cursor.column + 1).next_multiple_of(TAB_WIDTH);
        } else {
            self.draw('\t', Shade::Foreground, Shade::Background);
        }
    }

    pub fn return_carriage(&mut self) {
        self.cursor.column = 0;
    }

    /// Goes on at `column` of the next row.
    pub fn end_line(&mut self, column: usize) {
        // `print(CLEAR)` ends a line, but that is no empty row.
        if !self.has_moved && !self.is_addressed {
            self.touch_row(self.cursor.row);
        }
        self.has_moved = false;
        self.cursor.row += 1;
        self.cursor.column = column;
        self.scroll_to_fit();
    }

    pub fn move_to(&mut self, place: ScreenCursor) {
        let is_line_start = place.column == 0 && place.row <= self.cursor.row + 1;
        if !is_line_start {
            self.is_addressed = true;
            self.keeps_old_cells = true;
        }

        let starts_over = !self.is_addressed && place.row < self.cursor.row;
        if starts_over || place == ScreenCursor::default() {
            self.end_frame();
        }
        if Some(place) <= self.last_drawn {
            self.start_sweep();
        }

        self.has_moved = true;
        self.cursor.row = place.row.min(MAX_ROWS - 1);
        self.cursor.column = place.column.min(MAX_COLUMNS);
    }

    pub fn clear(&mut self) {
        self.end_frame();
        self.rows.clear();
        self.cell_count = 0;
        self.has_moved = true;
    }

    /// Erases the cells from one place up to, but not including, another. They take on `paper`.
    pub fn erase(&mut self, start: ScreenCursor, end: ScreenCursor, paper: Shade) {
        self.keeps_old_cells = true;
        let was_frame_empty = self.is_frame_empty;

        // Curses may step right with a blank and then erase it, which starts no new frame.
        if let Some(last) = self.last_drawn
            && (start..end).contains(&last)
            && self.cell_at(last).character == Some(' ')
        {
            self.swap(last, ScreenCell::UNDRAWN);
        }

        let mut blank = ScreenCell::UNDRAWN;
        if self.is_addressed && paper != Shade::Background {
            blank.paper = paper;
            blank.frame = EARLIER;
            self.add_rows_to(self.cursor.row);
        }

        for row in start.row..self.rows.len().min(end.row.saturating_add(1)) {
            let first = if row == start.row { start.column } else { 0 };
            let mut past = self.rows[row].cells.len();
            if row == end.row && (end.column < past || blank.is_drawn()) {
                past = end.column.min(MAX_COLUMNS);
            }

            self.work += 1 + past.saturating_sub(first) as u64;
            for column in first..past {
                let place = ScreenCursor { row, column };
                if blank.is_drawn() || self.cell_at(place).is_drawn() {
                    self.replace(place, blank);
                }
            }
        }
        self.scroll_to_fit();

        // Lines may be erased one by one on the way up, to make room for the next frame.
        self.is_frame_empty |= was_frame_empty && !self.is_addressed;
    }

    /// Moves these rows down or, if `distance` is negative, up. Curses starts a frame that way.
    pub fn scroll(&mut self, rows: Range<usize>, distance: isize) {
        self.end_frame();
        let rows = rows.start
            ..rows
                .end
                .min(self.rows.len() + distance.unsigned_abs())
                .min(MAX_ROWS);
        if rows.is_empty() {
            return;
        }

        self.add_rows_to(rows.end - 1);
        self.work += self.rows.len() as u64;
        let moved = &mut self.rows.make_contiguous()[rows];
        let count = distance.unsigned_abs().min(moved.len());

        let emptied = if distance < 0 {
            moved.rotate_left(count);
            moved.len() - count..moved.len()
        } else {
            moved.rotate_right(count);
            0..count
        };
        for row in &mut moved[emptied] {
            self.cell_count -= mem::take(&mut row.cells).len();
        }
        for row in moved.iter_mut().filter(|row| row.frame > 0) {
            row.frame = self.frame;
        }
    }

    /// Moves the rest of the cursor's row to the right or, if `distance` is negative, to the left.
    pub fn shift(&mut self, distance: isize) {
        let ScreenCursor { row, column } = self.cursor;
        let Some(old) = self.rows.get(row) else {
            return;
        };
        let rest = old.cells.get(column..).unwrap_or_default().to_vec();

        let row_end = ScreenCursor {
            row,
            column: usize::MAX,
        };
        self.erase(self.cursor, row_end, Shade::Background);
        for (offset, cell) in rest.into_iter().enumerate() {
            if let Some(offset) = offset.checked_add_signed(distance)
                && column + offset < MAX_COLUMNS
            {
                let column = column + offset;
                // The frame may go on to draw over the cells that it has moved.
                let frame = cell.frame.min(EARLIER);
                self.replace(ScreenCursor { row, column }, ScreenCell { frame, ..cell });
            }
        }
        self.scroll_to_fit();
    }

    fn cell_at(&self, place: ScreenCursor) -> ScreenCell {
        let row = self.rows.get(place.row);
        let cell = row.and_then(|row| row.cells.get(place.column));
        cell.copied().unwrap_or(ScreenCell::UNDRAWN)
    }

    fn replace(&mut self, place: ScreenCursor, mut cell: ScreenCell) {
        if Some(place) <= self.last_drawn || self.sweep.len() > MAX_CELLS {
            self.start_sweep();
        }
        let old_frame = self.frame;
        if self.cell_at(place).frame == old_frame {
            self.end_frame_before_sweep();
        }
        if cell.frame == old_frame {
            cell.frame = self.frame;
        }

        let old = self.swap(place, cell);
        self.sweep.push((place, old));
        self.touch_row(place.row);
    }

    fn start_sweep(&mut self) {
        self.sweep.clear();
        self.last_drawn = None;
    }

    /// Takes the sweep back, ends the frame, and draws the sweep again in the next.
    fn end_frame_before_sweep(&mut self) {
        let old_frame = self.frame;
        let mut sweep = mem::take(&mut self.sweep);
        for (place, cell) in sweep.iter_mut().rev() {
            *cell = self.swap(*place, *cell);
        }

        self.end_frame();
        for (place, mut cell) in sweep {
            if cell.frame == old_frame {
                cell.frame = self.frame;
            }
            self.swap(place, cell);
            self.touch_row(place.row);
        }
    }

    /// Returns the cell that was there.
    fn swap(&mut self, place: ScreenCursor, cell: ScreenCell) -> ScreenCell {
        self.add_rows_to(place.row);
        let cells = &mut self.rows[place.row].cells;

        let added = (place.column + 1).saturating_sub(cells.len());
        cells.resize(cells.len() + added, ScreenCell::UNDRAWN);
        self.cell_count += added;
        self.work += 1 + added as u64;
        mem::replace(&mut cells[place.column], cell)
    }

    fn add_rows_to(&mut self, row: usize) {
        while self.rows.len() <= row {
            self.rows.push_back(ScreenRow::default());
            self.work += 1;
        }
    }

    fn touch_row(&mut self, row: usize) {
        self.add_rows_to(row);
        self.rows[row].frame = self.frame;
        self.rows[row].line = self.line;
        self.is_frame_empty = false;
    }

    fn scroll_to_fit(&mut self) {
        while self.cursor.row >= MAX_ROWS || self.cell_count > MAX_CELLS {
            let rows = Vec::from_iter(self.shown_row(0));
            self.shots.push_back(Screenshot {
                rows,
                ends_frame: false,
            });

            let top = self.rows.pop_front().unwrap_or_default();
            self.cell_count -= top.cells.len();
            self.cursor.row = self.cursor.row.saturating_sub(1);
            self.start_sweep();
        }
    }

    pub fn end_frame(&mut self) {
        self.start_sweep();
        if self.is_frame_empty {
            return;
        }

        let mut cells = self.rows.iter().flat_map(|row| &row.cells);
        let is_old = |cell: &ScreenCell| cell.is_drawn() && cell.frame != self.frame;
        self.has_partial_frames |= self.is_addressed && cells.any(is_old);

        let places = 0..self.rows.len();
        let rows = places.filter_map(|place| self.shown_row(place)).collect();
        self.shots.push_back(Screenshot {
            rows,
            ends_frame: true,
        });

        self.work += (self.rows.len() + self.cell_count) as u64;
        self.frame = self.frame.saturating_add(1);
        self.is_frame_empty = true;
    }

    fn shown_row(&self, place: usize) -> Option<ShownRow> {
        let row = self.rows.get(place)?;
        let oldest = if self.keeps_old_cells {
            EARLIER
        } else {
            self.frame
        };
        if row.frame < oldest {
            return None;
        }

        let last = row.cells.iter().rposition(|cell| cell.frame >= oldest);
        Some(ShownRow {
            place,
            line: row.line,
            cells: row.cells[..last.map_or(0, |last| last + 1)].to_vec(),
            is_new: row.frame == self.frame,
        })
    }
}
