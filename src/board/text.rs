//! One board in a text file: rows, nested lists, or a list of live cells.

use super::cells::{Board, BoardSize};
use super::coords::{self, Coords};
use super::grid::Grid;
use super::lists::{ListReader, has_lists};
use super::place::{at_line, error_in_file, in_file};
use super::rows::read_rows;
use super::shown::PlainText;
use super::symbols::{LiveSymbols, SymbolTable};
use crate::error::{Error, Result};
use crate::input::lines::Lines;

/// The options that settle what a file leaves open.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Hints {
    pub live: Option<String>,
    pub coords: Option<Coords>,
    pub size: Option<BoardSize>,
    /// Whether the board must have that size, and is not merely placed in it.
    pub is_size_exact: bool,
    pub invert: bool,
    /// How many states the rule has, if it was given.
    pub states: Option<u16>,
}

/// A board that was read from text.
pub struct TextBoard {
    pub board: Board,
    pub warnings: Vec<String>,
    /// Whether words that are no comment follow the rows.
    pub has_footer: bool,
    /// Whether the rarer of its colours was taken to be alive.
    pub guesses_colors: bool,
}

impl TextBoard {
    pub(super) fn new(board: Board) -> Self {
        Self {
            board,
            warnings: Vec::new(),
            has_footer: false,
            guesses_colors: false,
        }
    }
}

/// Reads the one board in a text. Messages call it `label`.
pub fn read_text(text: &str, label: &str, hints: &Hints) -> Result<TextBoard> {
    let mut read = read_unlabelled(text, hints).map_err(|error| error_in_file(label, &error))?;
    for warning in &mut read.warnings {
        *warning = in_file(label, &warning);
    }
    Ok(read)
}

fn read_unlabelled(text: &str, hints: &Hints) -> Result<TextBoard> {
    if text.trim_matches(['\r', '\n']).is_empty() && hints.coords.is_none() {
        return Err(Error::input("the file is empty"));
    }
    if text.contains('\0') {
        return Err(Error::input("it is not text; save it as UTF-8"));
    }

    let plain = PlainText::of(text, hints)?;
    let mut read = read_plain(&plain.text, hints)?;
    if let Some(size) = hints.size {
        read.board = plain.unpadded(read.board, size);
    }
    if plain.guesses_colors {
        read.guesses_colors = true;
        read.warnings
            .push("the cells of the commonest colour are taken to be dead".into());
    }
    Ok(read)
}

fn read_plain(text: &str, hints: &Hints) -> Result<TextBoard> {
    if let Some(order) = hints.coords {
        return coords::read(text, order, hints.size);
    }
    if hints.live.is_none() {
        coords::refuse_pairs(text)?;
    }

    if has_lists(Lines::new(text).map(|line| line.text)) {
        read_lists(text, hints)
    } else {
        read_rows(text, hints)
    }
}

fn read_lists(text: &str, hints: &Hints) -> Result<TextBoard> {
    let mut table = SymbolTable::new();
    let mut reader = ListReader::default();
    let mut found = None;

    let mut keep = |grid: Grid, _: &mut SymbolTable| {
        if found.is_some() {
            let line = grid.rows.first().map_or(1, |row| row.line);
            return Err(at_line(line, "a second board starts; a file holds one"));
        }
        found = Some(grid);
        Ok(())
    };
    for line in Lines::new(text) {
        reader.read_line(line, &mut table, &mut keep)?;
    }
    reader.finish(&mut table, &mut keep)?;

    let Some(grid) = found else {
        return Err(Error::input("it holds no list of rows"));
    };
    grid.note_cells(&mut table);
    let live = hints.live.as_deref().map(LiveSymbols::new);
    let states = table.states(live.as_ref())?;

    let width = grid.size().width;
    grid.into_board(width, &states).map(TextBoard::new)
}
