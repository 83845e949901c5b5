//! The dense grid's inner loop.
//!
//! It goes down a strip that is one vector wide, so that each row is loaded once and then serves
//! as the row below, the row itself and the row above. A vector that runs past its row carries on
//! into the next one. What it writes there is right too, since every word depends on the words
//! around it in the same way.

use fearless_simd::prelude::*;

use super::DenseGrid;
use crate::life::engine::packed::decay::age_dying_cells;
use crate::life::engine::packed::kernel::{Logic, NeighbourRow, Sweep};

/// The height of a strip: few enough rows that the next strip finds them in the nearest cache.
const STRIP_ROWS: usize = 64;

impl Sweep for DenseGrid {
    /// Writes the next generation over the one before this.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, mut logic: impl Logic<S>) {
        self.fill_ring();

        let lanes = S::u64s::LEN;
        let words_per_row = self.area.width().div_ceil(64) as usize;
        let height = self.area.height() as usize;
        let first_word = self.row_start(0, 0);
        // The maximum changes nothing, but tells the compiler that rows are long enough.
        let stride = self.stride.max(lanes + 2);
        let now = &self.now[..];
        let next = &mut self.before[..];

        for top in (0..height).step_by(STRIP_ROWS) {
            let strip_length = STRIP_ROWS.min(height - top) * stride;

            for column in (0..words_per_row).step_by(lanes) {
                let start = first_word + top * stride + column;
                let mut above = load_row(simd, &now[start - stride - 1..]);
                let mut here = load_row(simd, &now[start - 1..]);

                let rows_below = now[start + stride - 1..][..strip_length].chunks_exact(stride);
                let next_rows = next[start..][..strip_length].chunks_exact_mut(stride);
                for (row_below, next_row) in rows_below.zip(next_rows) {
                    let below = load_row(simd, row_below);
                    let cells = logic.next(above, here, below);
                    cells.store_slice(&mut next_row[..lanes]);

                    above = here;
                    here = below;
                }
            }
        }

        if self.states > 2 {
            age_dying_cells(now, next, self.states);
        }
    }
}

/// Loads the vector that starts one word into `words`, with its neighbours.
#[inline(always)]
fn load_row<S: Simd>(simd: S, words: &[u64]) -> NeighbourRow<S> {
    NeighbourRow::new(simd, words, &words[1..], &words[2..])
}
