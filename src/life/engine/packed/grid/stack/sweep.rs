//! The stack's inner loop.
//!
//! Four columns give the next generation of the two in their middle. That is written just behind
//! the four, over columns that are no longer needed and are still in the nearest cache. So one
//! array is enough, and the cells drift through it. Steps go east and west in turn, which undoes
//! the drift, and starts each step with the cells that the last one touched last.

use fearless_simd::prelude::*;

use super::ring::fill_ends;
use super::{DRIFT, Stack};
use crate::life::engine::packed::kernel::RowPair;

impl<S: Simd> Stack<S> {
    /// Takes one step. The ends of the columns must be filled, and are so again afterwards.
    #[inline(always)]
    pub(super) fn step(&mut self) {
        self.fill_sides();

        let length = self.column_length();
        let pairs = self.across.length / 2;
        let goes_east = self.offset == DRIFT;

        for count in 0..pairs {
            let pair = if goes_east { count } else { pairs - 1 - count };
            let start = self.index(2 * pair, 0);

            let (now, next) = if goes_east {
                let (behind, now) = self.vectors.split_at_mut(start);
                (now, &mut behind[start - 2 * length..])
            } else {
                self.vectors[start..].split_at_mut(4 * length)
            };
            let (west, east) = next[..2 * length].split_at_mut(length);

            step_columns::<S>(now, west, east);
            fill_ends::<S>(west, self.down, self.wraps);
            fill_ends::<S>(east, self.down, self.wraps);
        }

        self.offset = DRIFT - self.offset;
    }
}

/// From the first four columns of `now`, writes the next generation of the second and the third.
#[inline(always)]
fn step_columns<S: Simd>(now: &[S::u64s], west: &mut [S::u64s], east: &mut [S::u64s]) {
    // Slices of one length, in twos, spare the loop its bounds checks.
    let length = west.len();
    let pairs = length / 2;
    let columns = [
        in_twos(now, pairs),
        in_twos(&now[length..], pairs),
        in_twos(&now[2 * length..], pairs),
        in_twos(&now[3 * length..], pairs),
    ];
    let next_west = &mut west[1..].as_chunks_mut::<2>().0[..pairs - 1];
    let next_east = &mut east[1..].as_chunks_mut::<2>().0[..pairs - 1];

    let [mut west_above, mut east_above] = sum_rows::<S>(columns, 0);
    for pair in 0..pairs - 1 {
        let [west_below, east_below] = sum_rows::<S>(columns, pair + 1);

        let west_cells = [columns[1][pair][1], columns[1][pair + 1][0]];
        next_west[pair] = west_above.next(west_below, west_cells);

        let east_cells = [columns[2][pair][1], columns[2][pair + 1][0]];
        next_east[pair] = east_above.next(east_below, east_cells);

        west_above = west_below;
        east_above = east_below;
    }
}

/// The first so many `pairs` of `vectors`.
#[inline(always)]
fn in_twos<V>(vectors: &[V], pairs: usize) -> &[[V; 2]] {
    &vectors.as_chunks().0[..pairs]
}

/// The sums of one pair of rows, for the two middle columns.
#[inline(always)]
fn sum_rows<S: Simd>(columns: [&[[S::u64s; 2]]; 4], pair: usize) -> [RowPair<S>; 2] {
    let [a, b, c, d] = columns;
    let upper = [a[pair][0], b[pair][0], c[pair][0], d[pair][0]];
    let lower = [a[pair][1], b[pair][1], c[pair][1], d[pair][1]];
    RowPair::side_by_side(upper, lower)
}
