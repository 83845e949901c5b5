//! A recording as the cells of an animation.

use std::sync::{Mutex, PoisonError};

use super::{BoardSize, Meaning, Recording};
use crate::error::Result;
use crate::life::RecordedBoards;

/// Another program's boards, ready to be shown in any order.
pub struct Replay {
    recording: Mutex<Recording>,
    /// In a picture a repeat is only a pause, and so is no board of its own.
    pub is_from_picture: bool,
    count: u64,
    pub size: BoardSize,
    pub meaning: Meaning,
    /// What was doubtful about reading it, a line each.
    pub warnings: Vec<String>,
}

impl Replay {
    /// The recording must have a board.
    pub fn new(
        recording: Recording,
        meaning: Meaning,
        is_from_picture: bool,
        warnings: Vec<String>,
    ) -> Self {
        let (width, height) = recording.size();
        let count = if is_from_picture {
            recording.keyframes()
        } else {
            recording.frames()
        };

        Self {
            recording: Mutex::new(recording),
            is_from_picture,
            count,
            size: BoardSize { width, height },
            meaning,
            warnings,
        }
    }
}

impl RecordedBoards for Replay {
    fn count(&self) -> u64 {
        self.count
    }

    fn states(&self, number: u64) -> Result<Vec<u8>> {
        let mut recording = self
            .recording
            .lock()
            .unwrap_or_else(PoisonError::into_inner);

        let index = if self.is_from_picture {
            number
        } else {
            recording.keyframe_of(number)?
        };
        Ok(recording.keyframe(index)?.board.into_cells())
    }
}
