//! One board as a terminal shows it, turned into plain rows.

use std::borrow::Cow;

use super::cells::{Board, BoardSize, too_large};
use super::glyphs::{Glyphs, is_wordy};
use super::place::at_line;
use super::printed::Printed;
use super::terminal::{CONTROL_CODES, TerminalLog};
use super::text::Hints;
use crate::error::Result;
use crate::input::lines::Lines;
use crate::limits::MAX_PATTERN_BYTES;

/// Text without control codes, and with a character for each cell.
pub struct PlainText<'a> {
    pub text: Cow<'a, str>,
    /// Whether the cells of the commonest colour were taken to be dead.
    pub guesses_colors: bool,
    /// The cells that each character had.
    glyph: BoardSize,
}

impl<'a> PlainText<'a> {
    pub fn of(text: &'a str, hints: &Hints) -> Result<Self> {
        let live = hints.live.as_deref();
        let mut guesses_colors = false;
        let mut text = Cow::Borrowed(text);

        if text.contains(CONTROL_CODES) {
            let mut terminal = TerminalLog::new(text.as_bytes());
            let screen = only_screen(&mut terminal)?;
            guesses_colors = terminal.guesses_live_color();
            text = Cow::Owned(screen);
        }

        let mut glyphs = Glyphs::of(Lines::new(&text).map(|line| line.text), live);

        // A board with little life may not have both kinds of half block.
        let is_short = |size: BoardSize| text.lines().count() < size.height;
        if hints.is_size_exact && hints.size.is_some_and(is_short) && text.contains(['▀', '▄', '█'])
        {
            glyphs = Glyphs::HalfBlocks;
        }

        if glyphs != Glyphs::Plain {
            let mut rows = String::new();
            for line in Lines::new(&text) {
                for row in glyphs.unpack(line.text.into()) {
                    add_line(&mut rows, &row)?;
                }
            }
            text = Cow::Owned(rows);
        }

        Ok(Self {
            text,
            guesses_colors,
            glyph: glyphs.size(),
        })
    }

    /// Drops the cells that only fill out the last characters, if the board should have `size`.
    pub fn unpadded(&self, board: Board, size: BoardSize) -> Board {
        let fills = size.width.next_multiple_of(self.glyph.width) == board.width()
            && size.height.next_multiple_of(self.glyph.height) == board.height();
        if !fills || size == board.size() {
            return board;
        }

        let cropped = board.cropped(0..size.width, 0..size.height);
        if cropped.population() == board.population() {
            cropped
        } else {
            board
        }
    }
}

/// The lines of the one screen that has more than words.
fn only_screen(terminal: &mut TerminalLog<&[u8]>) -> Result<String> {
    let mut screen = String::new();
    let mut has_rows = false;
    let mut has_ended = false;

    while let Some(printed) = terminal.read()? {
        let Printed::Line { number, text } = printed else {
            has_ended = has_rows;
            continue;
        };

        let is_row = !text.trim().is_empty() && !is_wordy(&text);
        if has_ended && is_row {
            return Err(at_line(number, "a second board starts; a file holds one"));
        }
        if !has_ended {
            has_rows |= is_row;
            add_line(&mut screen, &text)?;
        }
    }
    Ok(screen)
}

fn add_line(text: &mut String, line: &str) -> Result<()> {
    if (text.len() + line.len()) as u64 > MAX_PATTERN_BYTES {
        return Err(too_large());
    }
    text.push_str(line);
    text.push('\n');
    Ok(())
}
