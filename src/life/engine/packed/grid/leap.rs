//! Leaps: many generations of a large grid in one pass over its memory.
//!
//! A grid that does not fit in the cache steps only as fast as memory can feed it. So a leap cuts
//! it into *slabs* of rows, and each slab takes all its steps at once, in a copy that stays in the
//! cache. The copy has a margin above and below. Each step spoils one more row of the margins, and
//! the rows between them come out right.

use std::ops::Range;

use super::{DenseGrid, Stepper, Storage};
use crate::error::Result;
use crate::life::{Rect, Surface};

/// Generations in one leap.
pub const LEAP_GENERATIONS: u64 = 16;
const MARGIN_ROWS: i64 = LEAP_GENERATIONS as i64;

/// Grids up to this size fit in the cache as they are.
const CACHED_GRID_WORDS: usize = 200_000;
/// The size that a slab aims for.
const SLAB_WORDS: usize = 12 * 1024;
/// Enough rows that the margins cost little.
const MIN_SLAB_ROWS: usize = 16 * MARGIN_ROWS as usize;

impl DenseGrid {
    /// Whether the grid is large enough for leaps to pay, and its edges plain enough for slabs.
    pub(super) fn can_leap(&self) -> bool {
        self.word_count() > CACHED_GRID_WORDS
            && self.has_plain_edges()
            && self.area.height() > 3 * self.slab_rows() as u64
    }

    /// The rows of a slab, without its margins.
    fn slab_rows(&self) -> usize {
        let words_per_row = self.stride * self.planes();
        (SLAB_WORDS / words_per_row).max(MIN_SLAB_ROWS)
    }

    /// Takes [`LEAP_GENERATIONS`] steps from `generation`. The generation before is then unknown.
    pub(super) fn leap(&mut self, stepper: &Stepper, generation: u64) -> Result<()> {
        let height = self.area.height() as i64;
        let slab_rows = self.slab_rows() as i64;

        let tallest_slab = (slab_rows + 2 * MARGIN_ROWS) as u64;
        let slab_area = Rect::new(0, 0, self.area.width(), tallest_slab);
        let mut slab = Self::new(slab_area, self.topology, self.states, u64::MAX)?;

        for top in (0..height).step_by(slab_rows as usize) {
            let rows = top..(top + slab_rows).min(height);
            let with_margins = self.with_margins(&rows);

            self.copy_to_slab(&mut slab, &with_margins);
            for step in 0..LEAP_GENERATIONS {
                slab.step(stepper, generation.wrapping_add(step));
            }
            self.copy_from_slab(&slab, top - with_margins.start, &rows);
        }

        std::mem::swap(&mut self.now, &mut self.before);
        Ok(())
    }

    /// `rows` with a margin above and below. On a torus that may reach past the edges. At a dead
    /// edge the slab ends too, and its own dead edge does the same job.
    fn with_margins(&self, rows: &Range<i64>) -> Range<i64> {
        let start = rows.start - MARGIN_ROWS;
        let end = rows.end + MARGIN_ROWS;

        if self.topology.surface == Surface::Plane {
            start.max(0)..end.min(self.area.height() as i64)
        } else {
            start..end
        }
    }

    /// Makes `slab` a copy of `rows`, which wrap around the grid.
    fn copy_to_slab(&self, slab: &mut Self, rows: &Range<i64>) {
        let height = self.area.height() as i64;
        slab.area.bottom = rows.end - rows.start;

        for plane in 0..self.planes() {
            for row in rows.clone() {
                let from = self.row_start(plane, row.rem_euclid(height));
                let to = slab.row_start(plane, row - rows.start);
                slab.now[to..][..self.stride].copy_from_slice(&self.now[from..][..self.stride]);
            }
        }
    }

    /// Fills `rows` of the grid's other array from `slab`, starting at its row `first_slab_row`.
    /// The present generation must stay as it is for the slabs to come.
    fn copy_from_slab(&mut self, slab: &Self, first_slab_row: i64, rows: &Range<i64>) {
        let length = (rows.end - rows.start) as usize * self.stride;

        for plane in 0..self.planes() {
            let from = slab.row_start(plane, first_slab_row);
            let to = self.row_start(plane, rows.start);
            self.before[to..][..length].copy_from_slice(&slab.now[from..][..length]);
        }
    }
}
