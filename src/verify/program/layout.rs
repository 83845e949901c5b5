//! Where a program's text has its cells, learnt from one answer for reading others.
//!
//! Taken alone, a board that is nearly empty or full may not be readable: blank rows vanish, and a row
//! of `#` looks like a comment. A soup always is, and a program prints every board in the same way.

use crate::board::{Board, BoardSize};

const MAX_SPARE_LINES: usize = 9;
/// The most characters before a row's first cell.
const MAX_INDENT: usize = 12;
/// The most characters for a cell, with its separator.
const MAX_CELL_WIDTH: usize = 5;

#[derive(Clone, Copy)]
pub struct TextLayout {
    /// The characters that show a live cell and a dead one.
    pub live: char,
    dead: char,
    top: usize,
    left: usize,
    cell_width: usize,
    /// Whether dead cells at the end of a row may be left out.
    is_trimmed: bool,
    /// Lines that are no rows, and characters of a row that are in no cell.
    spare_lines: usize,
    spare_characters: usize,
}

impl TextLayout {
    /// A layout under which `text` shows `board`.
    pub fn learn(text: &str, board: &Board) -> Option<Self> {
        // With little life, the wrong layout could fit by chance.
        let live_cells = board.live_cells();
        if live_cells.len() < board.width().max(board.height()) {
            return None;
        }

        // Trimming spares a dead cell that has a live one after it.
        let &(x, y) = live_cells
            .iter()
            .find(|&&(x, y)| x > 0 && !board.is_alive(x - 1, y))?;

        // More lines than that could hold a second board, which might be the real answer.
        let lines = lines_of(text);
        let spare_lines = lines.len().checked_sub(board.height())?;
        if spare_lines >= board.height().min(MAX_SPARE_LINES) {
            return None;
        }

        for top in 0..=spare_lines {
            let rows = lines.get(top..top + board.height())?;
            let longest = rows.iter().map(Vec::len).max()?;

            for (cell_width, left) in widths_and_indents() {
                let Some(&live) = rows[y].get(left + x * cell_width) else {
                    continue;
                };
                let layout = Self {
                    live,
                    dead: rows[y][left + (x - 1) * cell_width],
                    top,
                    left,
                    cell_width,
                    is_trimmed: rows.iter().any(|row| row.len() != longest),
                    spare_lines,
                    spare_characters: longest.saturating_sub(board.width() * cell_width),
                };
                if layout.read_lines(&lines, board.size()).as_ref() == Some(board) {
                    return Some(layout);
                }
            }
        }
        None
    }

    /// The board in a text, if that is one of this size in this layout.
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
                cells.push(self.state_of(row.get(self.left + x * self.cell_width))?);
            }
        }
        Some(Board::from_cells(size.width, cells))
    }

    fn state_of(&self, character: Option<&char>) -> Option<u8> {
        match character {
            Some(&character) if character == self.live => Some(1),
            Some(&character) if character == self.dead => Some(0),
            None if self.is_trimmed || self.dead == ' ' => Some(0),
            _ => None,
        }
    }
}

fn widths_and_indents() -> impl Iterator<Item = (usize, usize)> {
    (1..=MAX_CELL_WIDTH).flat_map(|width| (0..=MAX_INDENT).map(move |left| (width, left)))
}

fn lines_of(text: &str) -> Vec<Vec<char>> {
    text.lines().map(|line| line.chars().collect()).collect()
}
