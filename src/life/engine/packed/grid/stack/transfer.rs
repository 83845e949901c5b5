//! Moving cells between a grid and a stack.
//!
//! A word of the grid is 64 columns of one piece, and a word of the stack is one column of 64
//! pieces. So the words at the same place in all the pieces make a square of bits, and transposing
//! that square turns either kind into the other.

use fearless_simd::prelude::*;

use super::ring::fill_ends;
use super::{DenseGrid, Stack};

impl<S: Simd> Stack<S> {
    /// Takes in the grid's cells, and fills the ends of the columns.
    #[inline(always)]
    pub(super) fn read_from(&mut self, grid: &DenseGrid) {
        let words_per_piece = self.across.length / 64;

        for row in 0..self.down.length {
            for word in 0..words_per_piece {
                let mut square = [S::u64s::splat(self.simd, 0); 64];
                for (vector, start) in square.iter_mut().zip(self.row_starts(grid, row)) {
                    for lane in 0..S::u64s::LEN {
                        let column = lane * words_per_piece + word;
                        if column < grid.stride {
                            vector[lane] = grid.now[start + column];
                        }
                    }
                }

                transpose::<S>(&mut square);
                for (bit, &vector) in square.iter().enumerate() {
                    let index = self.index(1 + word * 64 + bit, 1 + row);
                    self.vectors[index] = vector;
                }
            }
        }

        let length = self.column_length();
        for column in self.vectors.chunks_exact_mut(length) {
            fill_ends::<S>(column, self.down, self.wraps);
        }
    }

    /// Makes the stack's cells the grid's present generation.
    #[inline(always)]
    pub(super) fn write_to(&self, grid: &mut DenseGrid) {
        let words_per_piece = self.across.length / 64;
        let mut square = [S::u64s::splat(self.simd, 0); 64];

        for row in 0..self.down.length {
            for word in 0..words_per_piece {
                for (bit, vector) in square.iter_mut().enumerate() {
                    *vector = self.vectors[self.index(1 + word * 64 + bit, 1 + row)];
                }
                transpose::<S>(&mut square);

                for (vector, start) in square.iter().zip(self.row_starts(grid, row)) {
                    for lane in 0..S::u64s::LEN {
                        let column = lane * words_per_piece + word;
                        if column < grid.stride {
                            grid.now[start + column] = vector[lane];
                        }
                    }
                }
            }
        }
    }

    /// Where the grid keeps this `row` of each piece, from the top piece down to the grid's edge.
    #[inline(always)]
    fn row_starts(&self, grid: &DenseGrid, row: usize) -> impl Iterator<Item = usize> + use<S> {
        let first = grid.row_start(0, row as i64);
        let end = grid.row_start(0, grid.area.height() as i64);
        (first..end).step_by(self.down.length * grid.stride)
    }
}

/// Transposes the 64×64 bits in each lane.
#[inline(always)]
fn transpose<S: Simd>(square: &mut [S::u64s; 64]) {
    swap_corners::<S, 32>(square, 0x0000_0000_ffff_ffff);
    swap_corners::<S, 16>(square, 0x0000_ffff_0000_ffff);
    swap_corners::<S, 8>(square, 0x00ff_00ff_00ff_00ff);
    swap_corners::<S, 4>(square, 0x0f0f_0f0f_0f0f_0f0f);
    swap_corners::<S, 2>(square, 0x3333_3333_3333_3333);
    swap_corners::<S, 1>(square, 0x5555_5555_5555_5555);
}

/// In each block that is twice `SIDE` each way, swaps the two quarters that are off the diagonal.
/// `low_halves` has the lower `SIDE` bits of each block.
#[inline(always)]
fn swap_corners<S: Simd, const SIDE: usize>(square: &mut [S::u64s; 64], low_halves: u64) {
    for block in square.chunks_exact_mut(2 * SIDE) {
        let (upper_rows, lower_rows) = block.split_at_mut(SIDE);

        for (upper, lower) in upper_rows.iter_mut().zip(lower_rows) {
            let differences = ((*upper >> SIDE as u32) ^ *lower) & low_halves;
            *upper ^= differences << SIDE as u32;
            *lower ^= differences;
        }
    }
}
