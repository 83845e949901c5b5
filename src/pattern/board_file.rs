//! The file of `--board`, whatever its kind: cells that stay in place, and the size around them.

use super::formats::{is_rle, read_pattern};
use super::placement::Anchor;
use super::{Pattern, SeedImage};
use crate::board::{Board, BoardSize, Hints, read_npy, read_pbm, read_text};
use crate::error::{Error, Result};
use crate::input::FileKind;
use crate::input::contents::decode;
use crate::life::Rect;
use crate::spelling::Opt;

/// A universe's cells, with its top-left corner at (0, 0).
#[derive(Clone)]
pub struct BoardFile {
    pub pattern: Pattern,
    pub size: BoardSize,
    pub kind: BoardKind,
    /// Whether the rarer of its colours was taken to be alive.
    pub guesses_colors: bool,
}

/// Which options can have a say in a board's cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoardKind {
    /// `--live` and `--coords`.
    Text,
    /// `--live`.
    Array,
    /// `--invert`.
    Picture,
    /// None.
    Exact,
}

impl BoardFile {
    /// Tells the kind of file by its contents. Messages call it `label`.
    pub fn read(bytes: &[u8], label: &str, hints: &Hints, max_memory: u64) -> Result<Self> {
        let mut warnings = Vec::new();
        let mut kind = BoardKind::Picture;
        let mut guesses_colors = false;

        let file_kind = FileKind::of(bytes);
        let mut board = if file_kind == FileKind::Npy {
            if hints.coords.is_some() {
                let cause = format!("{} takes text; save the list with np.savetxt", Opt::Coords);
                return Err(Error::option(cause).at(label));
            }
            kind = BoardKind::Array;
            read_npy(
                bytes,
                label,
                hints.states.unwrap_or(2),
                hints.live.as_deref(),
            )?
        } else if file_kind == FileKind::Pbm {
            read_pbm(bytes).map_err(|error| error.at(label))?
        } else if file_kind.is_image() {
            let picture = SeedImage::decode(bytes).map_err(|error| error.at(label))?;
            guesses_colors = true;
            let board = picture.board().map_err(|error| error.at(label))?;
            if board.population() * 2 == board.size().area() as u64 {
                warnings.push(format!(
                    "{label}: neither colour is rarer, so the darker is alive unless {} is given",
                    Opt::Invert
                ));
            }
            board
        } else {
            let text = decode(bytes);
            if is_rle(&text) {
                return Self::from_rle(read_pattern(bytes, label, max_memory)?);
            }
            kind = BoardKind::Text;
            let read = read_text(&text, label, hints)?;
            warnings = read.warnings;
            guesses_colors = read.guesses_colors;
            read.board
        };

        if kind == BoardKind::Picture && hints.invert {
            board.invert();
        }

        let mut file = Self::from_board(&board, max_memory)?;
        file.kind = kind;
        file.guesses_colors = guesses_colors;
        file.pattern.label = label.into();
        file.pattern.warnings = warnings;
        Ok(file)
    }

    pub fn from_board(board: &Board, max_memory: u64) -> Result<Self> {
        Ok(Self {
            pattern: Pattern::from_board(board, max_memory)?,
            size: board.size(),
            kind: BoardKind::Exact,
            guesses_colors: false,
        })
    }

    /// The board is the grid that the rule names, as in a saved state, or else the header's size.
    fn from_rle(mut pattern: Pattern) -> Result<Self> {
        let Some(mut area) = pattern.header_area else {
            let cause = format!("RLE without a header has no size; use {}", Opt::Pattern);
            return Err(Error::input(cause).at(&pattern.label));
        };

        let grid = pattern.own_grid();
        if let Some(grid) = grid
            && grid.is_finite()
        {
            let shift = pattern.shift_onto(grid);
            pattern.cells = pattern.cells.shifted(shift);
            area = grid.area(area);
        }

        if let Some(bounds) = pattern.cells.bounds()
            && !area.holds(bounds)
        {
            area = area.union(bounds);
            pattern.warnings.push(format!(
                "{}: its cells reach past the size in its header, so the board is {}x{}",
                pattern.label,
                area.width(),
                area.height()
            ));
        }

        let size = BoardSize::checked(area.width(), area.height());
        let size = size.map_err(|error| error.at(&pattern.label))?;
        pattern.cells = pattern.cells.shifted((-area.left, -area.top));
        pattern.anchor = Anchor::Absolute;
        Ok(Self {
            pattern,
            size,
            kind: BoardKind::Exact,
            guesses_colors: false,
        })
    }

    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.size.width as u64, self.size.height as u64)
    }
}
