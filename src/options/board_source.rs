//! The value of `--board`.
//!
//! The file is read when the option is set. What its cells are depends on `--live`, `--coords`,
//! `--size` and `--invert`, which may be set later, so its bytes wait until a plan asks.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::row::OptionKind;
use super::table::{Opt, Settings};
use super::values::{Context, Origin, Value};
use crate::board::{BoardSize, Hints};
use crate::descriptors::open_from_start;
use crate::error::{Error, Result};
use crate::input::source::read_bytes;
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

    pub fn from_file(path: &Path) -> Result<Self> {
        let label = path.display().to_string();
        let file = open_from_start(path).map_err(|cause| Error::io("read", &label, &cause))?;

        let mut source = Self::from_reader(file, label)?;
        source.path = Some(path.into());
        Ok(source)
    }

    fn from_reader(input: impl Read, label: String) -> Result<Self> {
        let file = UnparsedFile {
            bytes: read_bytes(input, &label)?,
            label,
            latest: Mutex::new(None),
        };
        Ok(Self {
            contents: Contents::File(Arc::new(file)),
            path: None,
        })
    }

    /// The board as these settings read it.
    pub fn load(&self, settings: &Settings) -> Result<Arc<BoardFile>> {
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
                width: size.width as usize,
                height: size.height as usize,
            }),
            invert: settings.invert,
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
        if text == "-" && matches!(context.origin, Origin::Flags) {
            return Self::from_reader(io::stdin().lock(), "standard input".into());
        }
        match context.origin.locate(text) {
            Some(path) => Self::from_file(&path),
            None => Err(Error::input("a recipe cannot name a file")),
        }
    }

    fn to_texts(&self) -> Vec<String> {
        Vec::new()
    }
}
