//! The answers to questions about cells, worked out from the blocks of either storage.
//!
//! Loops that count bits run inside `dispatch!`, which lets the compiler use the processor's own
//! instruction for that.

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch};

use super::block::CellBlock;
use super::storage::Storage;
use crate::life::engine::runs::RunJoiner;
use crate::life::engine::{Census, Occupancy, RunVisitor};
use crate::life::{Bitmap, Rect};
use crate::math::set_bits;

/// The number of cells in `area`, and the rectangle around them.
pub fn occupancy(storage: &impl Storage, area: Rect, level: Level) -> Occupancy {
    let mut total = Occupancy::default();
    for block in storage.blocks(area) {
        let part = dispatch!(level, _ => block.occupancy());
        total.population += part.population;
        total.bounds = Rect::around([total.bounds, part.bounds]);
    }
    total
}

/// Compares `area` with the generation before.
pub fn census(storage: &impl Storage, area: Rect, level: Level) -> Census {
    let mut census = Census::default();
    for block in storage.blocks(area) {
        dispatch!(level, _ => add_to_census(&mut census, block));
    }
    census
}

#[inline(always)]
fn add_to_census(census: &mut Census, block: CellBlock<'_>) {
    let rows_now = block.occupied_rows();
    let rows_before = block.earlier().occupied_rows();

    for (now, before) in rows_now.iter().zip(&rows_before) {
        census.population += u64::from(now.count_ones());
        census.births += u64::from((now & !before).count_ones());
        census.deaths += u64::from((before & !now).count_ones());
    }
}

/// A copy of the cells in `area`.
pub fn capture(storage: &impl Storage, area: Rect) -> Bitmap {
    let width = area.width() as usize;
    let height = area.height() as usize;
    let mut bitmap = Bitmap::new(width, height, storage.planes());

    for block in storage.blocks(area) {
        let x = block.x - area.left;
        let y = (block.y - area.top) as usize;
        for plane in 0..block.planes {
            for row in 0..block.rows {
                bitmap.add(plane, x, y + row, block.word(row, plane));
            }
        }
    }
    bitmap
}

/// The number of cells in each square of `side` × `side` in `area`, row by row.
pub fn densities(storage: &impl Storage, area: Rect, side: u64, level: Level) -> Vec<u64> {
    let mut squares = SquareCounts::new(area, side);
    for block in storage.blocks(area) {
        dispatch!(level, _ => squares.add_block(block));
    }
    squares.counts
}

/// An area cut into squares, with a count of cells for each.
struct SquareCounts {
    area: Rect,
    side: u64,
    squares_per_row: usize,
    counts: Vec<u64>,
}

impl SquareCounts {
    fn new(area: Rect, side: u64) -> Self {
        let squares_per_row = area.width().div_ceil(side) as usize;
        let squares_per_column = area.height().div_ceil(side) as usize;
        Self {
            area,
            side,
            squares_per_row,
            counts: vec![0; squares_per_row * squares_per_column],
        }
    }

    /// Counts a block's cells, one column of squares at a time. Empty columns are skipped.
    #[inline(always)]
    fn add_block(&mut self, block: CellBlock<'_>) {
        let side = self.side;

        let rows = &block.occupied_rows()[..block.rows];
        let mut uncounted_columns = rows.iter().fold(0, |any, row| any | row);

        // The block may start part of the way down a square.
        let y = (block.y - self.area.top) as u64;
        let top_row_count = (side - y % side).min(block.rows as u64);
        let (top_rows, lower_rows) = rows.split_at(top_row_count as usize);
        let top_squares = (y / side) as usize * self.squares_per_row;

        while uncounted_columns != 0 {
            let first_bit = u64::from(uncounted_columns.trailing_zeros());
            let x = (block.x + first_bit as i64 - self.area.left) as u64;
            let end_bit = (first_bit + side - x % side).min(64);
            let columns = uncounted_columns & (u64::MAX >> (64 - end_bit));

            let mut square = top_squares + (x / side) as usize;
            self.add_rows(square, top_rows, columns);
            for rows in lower_rows.chunks(side.min(64) as usize) {
                square += self.squares_per_row;
                self.add_rows(square, rows, columns);
            }

            uncounted_columns &= !columns;
        }
    }

    /// Adds to one square the cells of `rows` that the mask `columns` picks.
    #[inline(always)]
    fn add_rows(&mut self, square: usize, rows: &[u64], columns: u64) {
        let cells: u32 = rows.iter().map(|row| (row & columns).count_ones()).sum();
        self.counts[square] += u64::from(cells);
    }
}

/// Whether `other` has each cell that `storage` has in `area`, in the same state and `dx`, `dy`
/// away.
pub fn is_matched_by<S: Storage>(storage: &S, other: &S, area: Rect, (dx, dy): (i64, i64)) -> bool {
    for block in storage.blocks(area) {
        for row in 0..block.rows {
            for bit in set_bits(block.occupied(row)) {
                let x = block.x + bit as i64;
                let y = block.y + row as i64;
                if cell_state(other, x + dx, y + dy) != block.state(row, bit) {
                    return false;
                }
            }
        }
    }
    true
}

fn cell_state(storage: &impl Storage, x: i64, y: i64) -> u8 {
    match storage.block_at(x, y) {
        Some(block) => block.state((y - block.y) as usize, (x - block.x) as usize),
        None => 0,
    }
}

/// Hands over the runs of cells in `area` in reading order, until `visit` breaks.
pub fn visit_runs(storage: &impl Storage, area: Rect, visit: &mut RunVisitor) -> ControlFlow<()> {
    let mut blocks: Vec<CellBlock<'_>> = storage.blocks(area).collect();
    blocks.sort_unstable_by_key(|block| (block.y, block.x));

    let mut joiner = RunJoiner::new(visit);
    for side_by_side in blocks.chunk_by(|left, right| left.y == right.y) {
        for row in 0..side_by_side[0].rows {
            for block in side_by_side {
                let y = block.y + row as i64;
                for bit in set_bits(block.occupied(row)) {
                    joiner.add_cell(block.x + bit as i64, y, block.state(row, bit))?;
                }
            }
        }
    }
    joiner.end_run()
}
