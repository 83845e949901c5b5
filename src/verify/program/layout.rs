//! Where a program's text has its cells, learnt from one answer for reading others.
//!
//! Taken alone, a board that is nearly empty or full may not be readable: blank rows vanish, and a row
//! of `#` looks like a comment. A soup always is, and a program prints every board in the same way.

use crate::board::{Board, BoardSize};

/// The most lines above the rows, and the most characters before a row's first cell.
const MAX_OFFSET: usize = 12;
/// The most characters for a cell, with its separator.
const MAX_CELL_WIDTH: usize = 5;

#[derive(Clone, Copy)]
pub struct TextLayout {
    /// The character that shows a live cell.
    pub live: char,
    top: usize,
    left: usize,
    cell_width: usize,
    /// Lines that are no rows, and characters of a row that are in no cell.
    spare_lines: usize,
    spare_characters: usize,
}

impl TextLayout {
    /// The layout under which `text` shows `board`, which was to have the size `wanted`.
    pub fn learn(text: &str, board: &Board, wanted: BoardSize) -> Option<Self> {
        // With little life, the wrong layout could fit by chance.
        let live_cells = board.live_cells();
        let &(x, y) = live_cells.first()?;
        if live_cells.len() < wanted.width.max(wanted.height) || live_cells.len() == wanted.area() {
            return None;
        }

        let lines = lines_of(text);
        for top in 0..=MAX_OFFSET {
            let rows = lines.get(top..top + board.height())?;
            let longest = rows.iter().map(Vec::len).max()?;

            // Only a program that trims its rows may leave out dead cells at the end.
            let is_trimmed = rows.iter().any(|row| row.len() != longest);
            if board.size() != wanted && !is_trimmed {
                continue;
            }

            for (cell_width, left) in widths_and_indents() {
                let Some(&live) = rows[y].get(left + x * cell_width) else {
                    continue;
                };
                let layout = Self {
                    live,
                    top,
                    left,
                    cell_width,
                    spare_lines: lines.len() - board.height(),
                    spare_characters: longest.saturating_sub(board.width() * cell_width),
                };
                if layout.read_lines(&lines, board.size()).as_ref() == Some(board) {
                    return Some(layout);
                }
            }
        }
        None
    }

    /// The board in a text, unless that is too small or too large for one of this size.
    pub fn read(&self, text: &str, size: BoardSize) -> Option<Board> {
        self.read_lines(&lines_of(text), size)
    }

    fn read_lines(&self, lines: &[Vec<char>], size: BoardSize) -> Option<Board> {
        if lines.len() != size.height + self.spare_lines {
            return None;
        }

        let mut cells = Vec::with_capacity(size.area());
        for row in lines.get(self.top..self.top + size.height)? {
            if row.len() > size.width * self.cell_width + self.spare_characters {
                return None;
            }
            for x in 0..size.width {
                let character = row.get(self.left + x * self.cell_width);
                cells.push(u8::from(character == Some(&self.live)));
            }
        }
        Some(Board::from_cells(size.width, cells))
    }
}

fn widths_and_indents() -> impl Iterator<Item = (usize, usize)> {
    (1..=MAX_CELL_WIDTH).flat_map(|width| (0..=MAX_OFFSET).map(move |left| (width, left)))
}

fn lines_of(text: &str) -> Vec<Vec<char>> {
    text.lines().map(|line| line.chars().collect()).collect()
}
