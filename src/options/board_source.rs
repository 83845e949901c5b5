//! The value of `--board`.
//!
//! The file is read when the option is set. What its cells are depends on `--live`, `--coords`,
//! `--size` and `--invert`, which may be set later, so its bytes wait until a plan asks.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::row::OptionKind;
use super::table::{Opt, Settings};
use super::values::{Context, Value};
use crate::board::{BoardSize, Hints};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::input::contents::read_bytes;
use crate::math::saturating_usize;
use crate::pattern::{BoardFile, Pattern};

/// A board, and where it came from.
#[derive(Clone)]
pub struct BoardSource {
    contents: Contents,
    pub path: Option<PathBuf>,
}

#[derive(Clone)]
enum Contents {
    File(Arc<UnparsedFile>),
    Ready(Arc<BoardFile>),
    /// A recipe had no room for the cells.
    Missing,
}

struct UnparsedFile {
    bytes: Vec<u8>,
    label: String,
    /// One job may plan many times, and a large board is slow to parse.
    latest: Mutex<Option<(Hints, Arc<BoardFile>)>>,
}

impl BoardSource {
    pub fn new(board: BoardFile) -> Self {
        Self {
            contents: Contents::Ready(Arc::new(board)),
            path: None,
        }
    }

    /// Stands for the board of a recipe that had no room for it.
    pub fn missing() -> Self {
        Self {
            contents: Contents::Missing,
            path: None,
        }
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.contents, Contents::Missing)
    }

    /// The cells, unless they are still to be read from a file.
    pub(super) fn pattern(&self) -> Option<&Pattern> {
        match &self.contents {
            Contents::Ready(board) => Some(&board.pattern),
            _ => None,
        }
    }

    pub fn from_file(input: &Input) -> Result<Self> {
        let label = input.to_string();
        let file = UnparsedFile {
            bytes: read_bytes(input.reader()?, &label)?,
            label,
            latest: Mutex::new(None),
        };
        Ok(Self {
            contents: Contents::File(Arc::new(file)),
            path: input.path().map(PathBuf::from),
        })
    }

    /// The board as these settings read it, under a rule of so many `states`.
    pub fn load(&self, settings: &Settings, states: Option<u16>) -> Result<Arc<BoardFile>> {
        let file = match &self.contents {
            Contents::File(file) => file,
            Contents::Ready(board) => return Ok(Arc::clone(board)),
            Contents::Missing => {
                return Err(Error::input(format!(
                    "the recipe had no room for its starting cells; give them with {}",
                    Opt::Board
                )));
            }
        };

        let hints = Hints {
            live: settings.live.as_ref().map(|live| live.0.clone()),
            coords: settings.coords,
            size: settings.size.map(|size| BoardSize {
                width: saturating_usize(size.width),
                height: saturating_usize(size.height),
            }),
            is_size_exact: false,
            invert: settings.invert,
            states,
        };
        let mut latest = file.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((used_hints, board)) = &*latest
            && *used_hints == hints
        {
            return Ok(Arc::clone(board));
        }

        let mut board = BoardFile::read(&file.bytes, &file.label, &hints, settings.max_memory.0)?;
        let folder = self.path.as_deref().and_then(Path::parent);
        board.pattern.rule_home.folder = folder.map(PathBuf::from);

        let board = Arc::new(board);
        *latest = Some((hints, Arc::clone(&board)));
        Ok(board)
    }
}

impl Value for BoardSource {
    const KIND: OptionKind = OptionKind::File;

    fn read(text: &str, context: Context<'_>) -> Result<Self> {
        Self::from_file(&context.origin.file_or_stdin(text)?)
    }

    fn to_texts(&self) -> Vec<String> {
        Vec::new()
    }
}
