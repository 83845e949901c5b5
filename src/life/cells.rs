//! Cells as a list of horizontal runs: the form in which they enter and leave a universe.

use super::Rect;
use crate::error::{Error, Result};
use crate::numbers::MAX_COORDINATE;

/// Neighbouring cells of one row in one state, which is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    pub y: i64,
    pub x: i64,
    pub length: u32,
    pub state: u8,
}

impl Run {
    /// One past the last column.
    pub fn end(&self) -> i64 {
        self.x + i64::from(self.length)
    }

    /// The run cut where words of 64 cells meet, as each word's number and its bits.
    pub(super) fn words(&self, origin: i64) -> impl Iterator<Item = (i64, u64)> + use<> {
        let (first, last) = (self.x - origin, self.end() - 1 - origin);
        (first >> 6..=last >> 6).map(move |word| {
            let (low, high) = ((first - word * 64).max(0), (last - word * 64).min(63));
            (word, (u64::MAX << low) & (u64::MAX >> (63 - high)))
        })
    }

    /// Takes in `next` if that overlaps this run or carries it on.
    pub(super) fn absorb(&mut self, next: &Run) -> bool {
        let touches = (self.y, self.state) == (next.y, next.state) && (self.x..=self.end()).contains(&next.x);
        match touches.then(|| u32::try_from(next.end().max(self.end()) - self.x)) {
            Some(Ok(length)) => {
                self.length = length;
                true
            }
            _ => false,
        }
    }
}

/// Runs in reading order, none overlapping. Its size follows the cells, not the space between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    runs: Vec<Run>,
}

impl Cells {
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub fn bounds(&self) -> Option<Rect> {
        Rect::around(self.runs.iter().map(|run| Some(Rect::new(run.x, run.y, run.length.into(), 1))))
    }

    pub fn shifted(mut self, (dx, dy): (i64, i64)) -> Self {
        for run in &mut self.runs {
            (run.x, run.y) = (run.x + dx, run.y + dy);
        }
        self
    }
}

/// Collects runs in any order, within the limits on coordinates and memory.
pub struct CellsBuilder {
    runs: Vec<Run>,
    max_memory: u64,
}

impl CellsBuilder {
    pub fn new(max_memory: u64) -> Self {
        Self { runs: Vec::new(), max_memory }
    }

    /// Fails if `runs` more runs would pass the memory cap.
    pub fn check_room(&self, runs: u64) -> Result<()> {
        match runs.saturating_add(self.runs.len() as u64) > self.max_memory / size_of::<Run>() as u64 {
            true => Err(Error::memory("the pattern", self.max_memory)),
            false => Ok(()),
        }
    }

    pub fn push(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<()> {
        if state == 0 || length == 0 {
            return Ok(());
        }
        let length = u32::try_from(length).map_err(|_| {
            Error::limit(format!("a run of {length} live cells is too long; the limit is 2^32 - 1"))
        })?;
        if x.unsigned_abs().max(y.unsigned_abs()) > MAX_COORDINATE.unsigned_abs() {
            return Err(Error::limit("a cell lies more than 2^59 cells from the origin"));
        }
        let run = Run { y, x, length, state };
        if !self.runs.last_mut().is_some_and(|last| last.absorb(&run)) {
            self.check_room(1)?;
            self.runs.push(run);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Cells {
        self.runs.sort_unstable();
        self.runs.dedup_by(|next, kept| kept.absorb(next));
        Cells { runs: self.runs }
    }
}
