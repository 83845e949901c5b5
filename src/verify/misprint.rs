//! Not blaming a program for text that may have been misread.

use super::judge::Fault;
use super::requirements::Requirements;
use super::source::{FramesKind, ProgramFrames};
use super::verification::Cause;
use crate::board::Recording;
use crate::error::{Error, Result};

/// The most characters, or lines, that a cell is thought to take.
const MAX_PITCH: usize = 6;
/// Life in fewer columns or rows than this fits some pitch by chance.
const LEAST_LIVE_LINES: usize = 4;

/// Fails if the fault, which may have a likely cause, could come from how the text was read.
pub fn check(
    source: &mut ProgramFrames,
    _requirements: &Requirements,
    fault: Option<&Fault>,
    cause: Option<Cause>,
) -> Result<()> {
    let Some(fault) = fault else {
        return Ok(());
    };
    // No misreading follows an update in place exactly.
    if source.kind != FramesKind::Text || cause == Some(Cause::InPlace) {
        return Ok(());
    }

    if is_stretched(&mut source.recording)? {
        return Err(Error::unsupported(format!(
            "frame {} cannot be judged, since the text may have been misread: a cell seems to take \
             several characters or lines; print one character for each cell",
            fault.frame
        )));
    }
    Ok(())
}

/// Whether the columns or the rows come in groups that each show one cell.
fn is_stretched(recording: &mut Recording) -> Result<bool> {
    let (width, height) = recording.size();
    let mut columns = Stripes::new(width);
    let mut rows = Stripes::new(height);

    for index in 0..recording.keyframes() {
        let board = recording.keyframe(index)?.board;
        for y in 0..height {
            for x in 0..width {
                let is_alive = board.is_alive(x, y);
                columns.add(x, is_alive, x > 0 && board.is_alive(x - 1, y));
                rows.add(y, is_alive, y > 0 && board.is_alive(x, y - 1));
            }
        }
    }
    Ok(columns.come_in_groups() || rows.come_in_groups())
}

/// What each column, or each row, shows in the whole recording.
struct Stripes {
    has_life: Vec<bool>,
    differs_from_last: Vec<bool>,
}

impl Stripes {
    fn new(count: usize) -> Self {
        Self {
            has_life: vec![false; count],
            differs_from_last: vec![false; count],
        }
    }

    fn add(&mut self, place: usize, is_alive: bool, is_last_alive: bool) {
        self.has_life[place] |= is_alive;
        self.differs_from_last[place] |= is_alive != is_last_alive;
    }

    /// Whether those that show something new are all a multiple of some pitch apart.
    fn come_in_groups(&self) -> bool {
        let is_new = |&place: &usize| self.has_life[place] && self.differs_from_last[place];
        let places: Vec<usize> = (0..self.has_life.len()).filter(is_new).collect();

        let has_pitch = |pitch| places.iter().all(|place| (place - places[0]) % pitch == 0);
        places.len() >= LEAST_LIVE_LINES && (2..=MAX_PITCH).any(has_pitch)
    }
}
