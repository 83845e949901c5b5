//! An engine that steps nothing: each generation is the next board of a recording.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::runs::RunJoiner;
use super::{Advance, Census, Engine, Occupancy, RunVisitor};
use crate::error::{Error, Result};
use crate::life::bit_planes::plane_count;
use crate::life::{Bitmap, Rect, Word};

/// Boards of one size that can be read in any order.
pub trait RecordedBoards: Send + Sync + RefUnwindSafe {
    /// At least 1.
    fn count(&self) -> u64;

    /// The cells of one board, row by row.
    fn states(&self, number: u64) -> Result<Vec<u8>>;
}

/// After the last board, that board stays.
#[derive(Clone)]
pub struct RecordedEngine {
    boards: Arc<dyn RecordedBoards>,
    /// Where the boards lie.
    area: Rect,
    number: u64,
    now: Arc<Vec<u8>>,
    before: Arc<Vec<u8>>,
}

impl RecordedEngine {
    pub fn new(boards: Arc<dyn RecordedBoards>, area: Rect) -> Result<Self> {
        let first = Arc::new(boards.states(0)?);
        Ok(Self {
            boards,
            area,
            number: 0,
            now: Arc::clone(&first),
            before: first,
        })
    }

    fn board(&self, number: u64) -> Result<Arc<Vec<u8>>> {
        let last = self.boards.count() - 1;
        if number.min(last) == self.number.min(last) {
            return Ok(Arc::clone(&self.now));
        }
        Ok(Arc::new(self.boards.states(number.min(last))?))
    }

    /// Each row of a board's part in `area`, after the place of its first cell.
    fn rows_in<'a>(
        &self,
        board: &'a [u8],
        area: Rect,
    ) -> impl Iterator<Item = (i64, i64, &'a [u8])> {
        let part = area
            .intersection(self.area)
            .unwrap_or(Rect::new(0, 0, 0, 0));
        let whole = self.area;

        (part.top..part.bottom).map(move |y| {
            let start = (y - whole.top) as u64 * whole.width() + (part.left - whole.left) as u64;
            (
                part.left,
                y,
                &board[start as usize..][..part.width() as usize],
            )
        })
    }
}

impl Engine for RecordedEngine {
    fn add(&mut self, _: Word) -> Result<()> {
        Err(Error::option("no cells can be added to a recording"))
    }

    fn check_room(&self, _: Rect) -> Result<()> {
        Ok(())
    }

    fn advance(&mut self, _: u64, wanted: u64) -> Result<Advance> {
        let number = self.number.saturating_add(wanted);
        let before = self.board(number - 1)?;
        self.now = self.board(number)?;
        self.before = before;
        self.number = number;

        Ok(Advance {
            generations: wanted,
            work: self.now.len(),
        })
    }

    fn occupancy(&self, area: Rect) -> Occupancy {
        let mut total = Occupancy::default();
        for (left, y, row) in self.rows_in(&self.now, area) {
            let first = row.iter().position(|&state| state != 0);
            let last = row.iter().rposition(|&state| state != 0);
            let (Some(first), Some(last)) = (first, last) else {
                continue;
            };

            let cells = Rect::new(left + first as i64, y, (last - first + 1) as u64, 1);
            total.bounds = Rect::around([total.bounds, Some(cells)]);
            total.population += row.iter().filter(|&&state| state != 0).count() as u64;
        }
        total
    }

    fn census(&self, area: Rect) -> Census {
        let mut census = Census::default();
        let rows_before = self.rows_in(&self.before, area);

        for ((_, _, now), (_, _, before)) in self.rows_in(&self.now, area).zip(rows_before) {
            for (&now, &before) in now.iter().zip(before) {
                census.population += u64::from(now != 0);
                census.births += u64::from(now != 0 && before == 0);
                census.deaths += u64::from(now == 0 && before != 0);
            }
        }
        census
    }

    fn capture(&self, area: Rect) -> Bitmap {
        let highest = self.now.iter().copied().max().unwrap_or(0).max(1);
        let planes = plane_count(u16::from(highest) + 1);
        let mut bitmap = Bitmap::new(area.width() as usize, area.height() as usize, planes);

        for (left, y, row) in self.rows_in(&self.now, area) {
            for (x, states) in (left - area.left..).step_by(64).zip(row.chunks(64)) {
                let mut word = [0; 64];
                word[..states.len()].copy_from_slice(states);
                bitmap.add_states(x, (y - area.top) as usize, &word, u64::MAX);
            }
        }
        bitmap
    }

    fn densities(&self, area: Rect, side: u64) -> Vec<u64> {
        let columns = area.width().div_ceil(side) as usize;
        let mut counts = vec![0; columns * area.height().div_ceil(side) as usize];

        for (left, y, row) in self.rows_in(&self.now, area) {
            let counts = &mut counts[(y.abs_diff(area.top) / side) as usize * columns..];
            for (x, _) in (left..).zip(row).filter(|&(_, &state)| state != 0) {
                counts[(x.abs_diff(area.left) / side) as usize] += 1;
            }
        }
        counts
    }

    fn visit_runs(&self, area: Rect, visit: &mut RunVisitor) {
        let mut joiner = RunJoiner::new(visit);
        for (left, y, row) in self.rows_in(&self.now, area) {
            for (x, &state) in (left..).zip(row) {
                if state != 0 && joiner.add_cell(x, y, state).is_break() {
                    return;
                }
            }
        }
        let _ = joiner.end_run();
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn word_count(&self) -> usize {
        self.now.len() / 8
    }

    fn memory_bytes(&self) -> u64 {
        2 * self.now.len() as u64
    }
}
