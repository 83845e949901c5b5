//! Text boards that are given as patterns, and the files that could be taken for either.

use super::detect::PatternFormat;
use super::syntax::{CellPosition, is_comment, starts_with_keyword};
use crate::board::{Hints, read_text};
use crate::error::{Error, ErrorKind, Result};
use crate::input::lines::Lines;
use crate::messages::quoted;
use crate::pattern::Pattern;
use crate::spelling::Opt;

/// With fewer cells below it, any first pair is likely to be the largest by chance.
const LEAST_CELLS_UNDER_SIZE: usize = 3;

/// The text of a file, and what it takes to read it as a board.
pub struct PossibleBoard<'a> {
    pub text: &'a str,
    pub label: &'a str,
    pub live: Option<&'a str>,
    pub max_memory: u64,
}

impl PossibleBoard<'_> {
    /// Chooses between what came of reading the file as a pattern in `format`, and a board.
    pub fn reconsider(
        &self,
        format: Option<PatternFormat>,
        as_pattern: Result<Pattern>,
    ) -> Result<Pattern> {
        let could_be_board = match format {
            None | Some(PatternFormat::Plaintext) => true,
            Some(PatternFormat::Life106) => !has_life_signature(self.text),
            Some(_) => false,
        };
        if !could_be_board {
            return as_pattern;
        }

        let error = match as_pattern {
            Ok(pattern) if !self.is_misread(format, &pattern) => return Ok(pattern),
            Ok(_) => return self.read().map(|(pattern, _)| pattern),
            Err(error) if error.kind() != ErrorKind::InvalidInput => return Err(error),
            Err(error) => error,
        };

        let is_plaintext = matches!(format, Some(PatternFormat::Plaintext));
        let is_pairs = matches!(format, Some(PatternFormat::Life106));
        let line_prefix = format!("{}, line", self.label);
        match self.read() {
            // Words below a plaintext pattern may be a damaged row.
            Ok((_, true)) if is_plaintext => Err(error),
            Ok((pattern, _)) => Ok(pattern),
            // An error that names a line shows that the file is nearly a board.
            Err(other) if !is_pairs && other.to_string().starts_with(&line_prefix) => Err(other),
            Err(_) => Err(error),
        }
    }

    /// The live cells of the board, and whether words follow it.
    fn read(&self) -> Result<(Pattern, bool)> {
        let hints = Hints {
            live: self.live.map(String::from),
            ..Hints::default()
        };
        let read = read_text(self.text, self.label, &hints).map_err(mention_board)?;

        let mut pattern = Pattern::from_board(&read.board, self.max_memory)?.centred();
        pattern.label = self.label.into();
        pattern.is_from_text_board = true;
        pattern.warnings = read.warnings;
        pattern.warnings.push(format!(
            "{} is a board of {}, and only its live cells are taken; {} keeps its size and edges",
            self.label,
            read.board.size(),
            Opt::Board
        ));
        Ok((pattern, read.has_footer))
    }

    /// Whether the pattern's reader has passed over cells, or taken dead ones for alive.
    fn is_misread(&self, format: Option<PatternFormat>, pattern: &Pattern) -> bool {
        let lines = || Lines::new(self.text).map(|line| line.text.trim());
        if let Some(PatternFormat::Life106) = format {
            let has_empty_cells = |line: &str| line.starts_with(',') || line.contains(",,");
            return lines().any(|line| !is_comment(line) && has_empty_cells(line));
        }
        if self.live.is_some() {
            return true;
        }

        // Among rows of `O` and dots, a line of `#` alone is a comment.
        let has_no_cells = pattern.cells.bounds().is_none();
        let is_hash_row = |line: &str| {
            if has_no_cells {
                line.chars().all(|c| "#. ".contains(c))
            } else {
                let is_mixed = line.len() > 2 && line.contains(|c| c != '#');
                is_mixed && line.chars().all(|c| "#.Oo*".contains(c))
            }
        };
        if lines().any(|line| line.starts_with('#') && is_hash_row(line)) {
            return true;
        }

        // Without dots, one of two symbols must be the dead one.
        let has = |symbol: char| lines().any(|line| !is_comment(line) && line.contains(symbol));
        let live_symbols = ['O', 'o', '*'].into_iter().filter(|&symbol| has(symbol));
        !has('.') && live_symbols.count() > 1
    }
}

/// A pattern has no size of its own, so `--size` settles nothing without `--board`.
fn mention_board(error: Error) -> Error {
    let message = error.message();
    if Opt::Size.is_in(message) && !Opt::Board.is_in(message) {
        return Error::new(error.kind(), format!("{message}, and {}", Opt::Board));
    }
    error
}

fn has_life_signature(text: &str) -> bool {
    Lines::new(text).any(|line| starts_with_keyword(line.text.trim(), "#Life"))
}

/// The number of the line above bare pairs that gives their board's size, if there is one.
///
/// Such a pair is larger both ways than all the rest. If it touches one of them, it could as well
/// be a cell, and the file is refused.
pub fn find_size_line(lines: &Lines<'_>) -> Result<Option<usize>> {
    if has_life_signature(lines.rest()) {
        return Ok(None);
    }
    let mut entries = lines.clone().filter(|line| {
        let text = line.text.trim();
        !text.is_empty() && !is_comment(text)
    });
    let Some(first) = entries.next() else {
        return Ok(None);
    };
    let Some(size) = CellPosition::parse(first.text) else {
        return Ok(None);
    };

    let mut count = 0;
    let mut fits_as_written = true;
    let mut fits_swapped = true;
    let mut is_touched = false;
    for line in entries {
        let Some(cell) = CellPosition::parse(line.text) else {
            return Ok(None);
        };
        fits_as_written &= (0..size.x).contains(&cell.x) && (0..size.y).contains(&cell.y);
        fits_swapped &= (0..size.y).contains(&cell.x) && (0..size.x).contains(&cell.y);
        if !fits_as_written && !fits_swapped {
            return Ok(None);
        }

        is_touched |= cell.x.abs_diff(size.x) <= 1 && cell.y.abs_diff(size.y) <= 1;
        count += 1;
    }

    if count < LEAST_CELLS_UNDER_SIZE {
        return Ok(None);
    }
    if is_touched {
        return Err(Error::input(format!(
            "{} could be a size or a cell; for a size use {} with {} and {}, \
             and for a cell put #Life 1.06 above it",
            quoted(first.text.trim()),
            Opt::Board,
            Opt::Coords,
            Opt::Size
        )));
    }
    Ok(Some(first.number))
}
