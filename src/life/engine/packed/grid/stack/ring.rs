//! Filling the ring around every piece of a stack, from the pieces beside it.

use fearless_simd::prelude::*;

use super::{Cut, Stack};

/// Fills the places above and below one column. The pieces there are the next bits of each lane.
#[inline(always)]
pub fn fill_ends<S: Simd>(column: &mut [S::u64s], down: Cut, wraps: bool) {
    let last_bit = down.last_piece as u32;
    let copied_bit = u64::from(wraps);

    let tops = column[1];
    let bottoms = column[down.length];
    let above_grid = (column[down.last_length] >> last_bit) & copied_bit;
    let below_grid = (tops & copied_bit) << last_bit;

    column[0] = (bottoms << 1) | above_grid;
    column[down.length + 1] = tops >> 1;

    let past_edge = &mut column[down.last_length + 1];
    *past_edge = (*past_edge & !(1_u64 << last_bit)) | below_grid;
}

impl<S: Simd> Stack<S> {
    /// Fills the columns west and east of the pieces. The pieces there are the next lanes.
    ///
    /// The ends of the other columns must be filled already, since they give the corners.
    #[inline(always)]
    pub(super) fn fill_sides(&mut self) {
        let lanes = S::u64s::LEN;
        let across = self.across;
        let copied_bits = if self.wraps { u64::MAX } else { 0 };

        for row in 0..self.column_length() {
            let firsts = self.vectors[self.index(1, row)];
            let lasts = self.vectors[self.index(across.length, row)];
            let at_edge = &self.vectors[self.index(across.last_length, row)];
            let west_of_grid = at_edge[across.last_piece] & copied_bits;
            let east_of_grid = firsts[0] & copied_bits;

            let west = self.index(0, row);
            let east = self.index(across.length + 1, row);
            for lane in 1..lanes {
                self.vectors[west][lane] = lasts[lane - 1];
                self.vectors[east][lane - 1] = firsts[lane];
            }

            let past_edge = self.index(across.last_length + 1, row);
            self.vectors[west][0] = west_of_grid;
            self.vectors[past_edge][across.last_piece] = east_of_grid;
        }
    }
}
