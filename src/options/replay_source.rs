//! The value of `--replay`.
//!
//! What a file's boards are depends on other options, and reading a picture takes a plan. So a job
//! reads the file before it plans, and leaves the boards here.

use std::sync::{Arc, Mutex, PoisonError};

use super::row::OptionKind;
use super::table::Opt;
use super::values::{Context, Size, Value};
use crate::board::Replay;
use crate::decode::sequence_of;
use crate::error::{Error, Result};
use crate::input::Input;

/// All that decides how a file is read.
#[derive(Clone, PartialEq)]
pub struct ReplayHints {
    pub live: Option<String>,
    pub size: Option<Size>,
    pub invert: bool,
    /// How many states the rule has.
    pub states: u16,
}

/// A recording's file and, once they have been read, its boards.
#[derive(Clone, Default)]
pub struct ReplaySource {
    /// It can be read any number of times. None for the recording of a recipe, which holds no boards.
    file: Option<Input>,
    boards: Option<Arc<Replay>>,
    /// Copies of the options share this, so that the file is not read again for each job.
    latest: Arc<Mutex<Option<ReadReplay>>>,
}

struct ReadReplay {
    hints: ReplayHints,
    boards: Arc<Replay>,
}

impl ReplaySource {
    pub fn from_file(mut file: Input) -> Result<Self> {
        if sequence_of(&file).is_none() {
            file = file.open()?.into_rereadable()?;
        }
        Ok(Self {
            file: Some(file),
            ..Self::default()
        })
    }

    /// Fails for the recording of a recipe.
    pub fn file(&self) -> Result<&Input> {
        self.file.as_ref().ok_or_else(|| {
            Error::input(format!(
                "a recipe holds no recording; give the boards again with {}",
                Opt::Replay
            ))
        })
    }

    /// The same with its boards, which `read` gives unless they have been read so before.
    pub fn with_boards(
        &self,
        hints: ReplayHints,
        read: impl FnOnce(&Input, &ReplayHints) -> Result<Replay>,
    ) -> Result<Self> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);

        let boards = match &*latest {
            Some(earlier) if earlier.hints == hints => Arc::clone(&earlier.boards),
            _ => Arc::new(read(self.file()?, &hints)?),
        };
        *latest = Some(ReadReplay {
            hints,
            boards: Arc::clone(&boards),
        });

        Ok(Self {
            boards: Some(boards),
            ..self.clone()
        })
    }

    /// Fails unless a job has read them, as it does only to draw them.
    pub fn boards(&self) -> Result<&Arc<Replay>> {
        self.file()?;
        self.boards.as_ref().ok_or_else(|| {
            Error::option(
                "a recording of several boards is only drawn; give one of its boards, such as frames[0]",
            )
        })
    }
}

impl Value for ReplaySource {
    const KIND: OptionKind = OptionKind::File;

    fn read(text: &str, context: Context<'_>) -> Result<Self> {
        Self::from_file(context.origin.file_or_stdin(text)?)
    }

    fn to_texts(&self) -> Vec<String> {
        Vec::new()
    }
}
