//! From a value for each block of cells to one for each pixel, first across and then down.
//!
//! A pixel takes from each block by how much of the pixel it covers. A block that is narrower than
//! a pixel is first spread to a pixel's width. So it slides from one pixel into the next and does
//! not hop, and nothing changes when the blocks double.

use super::viewport::{CELL, Viewport};
use crate::error::Result;

/// The weights of one pixel along one axis add up to 2^this.
const WEIGHT_BITS: u32 = 12;
/// A pixel's sum is 2^this times the mean of its blocks' values.
pub const SUM_BITS: u32 = 2 * WEIGHT_BITS;
/// The largest value that a block may have.
pub const MOST_VALUE: u64 = u64::MAX >> SUM_BITS;

/// A pixel is under two blocks wide, and so is a spread block, so at most this many touch it.
const TAPS: usize = 4;

/// Along one axis, the blocks that a pixel takes from.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Taps {
    first: usize,
    weights: [u32; TAPS],
}

impl Taps {
    /// For a pixel from `start` to `start + width`, where a block is [`CELL`] wide.
    fn new(start: i128, width: i128) -> Self {
        let spread = width.max(CELL);
        let spread_start = |block: i128| block * CELL + (CELL - spread) / 2;
        let first = (start + (CELL - spread) / 2).div_euclid(CELL);

        let overlaps: [i128; TAPS] = std::array::from_fn(|tap| {
            let left = spread_start(first + tap as i128);
            let overlap = (start + width).min(left + spread) - start.max(left);
            overlap.max(0)
        });
        let total = overlaps.iter().sum::<i128>().max(1);

        // Rounding the running total makes the weights add up exactly.
        let mut running = 0;
        let mut given = 0;
        let weights = overlaps.map(|overlap| {
            running += overlap;
            let due = (((running << WEIGHT_BITS) + total / 2) / total) as u32;
            due - std::mem::replace(&mut given, due)
        });
        Self {
            first: first as usize,
            weights,
        }
    }
}

/// Resamples the blocks of a viewport's [area](Viewport::area).
pub struct Resampler {
    /// The blocks in a row.
    pub columns: usize,
    across: Vec<Taps>,
    down: Vec<Taps>,
}

impl Resampler {
    pub fn new(viewport: Viewport) -> Self {
        let level = viewport.block_level();
        let area = viewport.area();
        let edges = viewport.edges();

        let taps_along = |start: i128, first_cell: i64, pixels: u32| {
            let start = start - i128::from(first_cell) * CELL;
            let taps_of = |pixel: u32| {
                let place = start + i128::from(pixel) * viewport.pixel;
                Taps::new(place >> level, viewport.pixel >> level)
            };
            (0..pixels).map(taps_of).collect()
        };
        Self {
            columns: (area.width() >> level) as usize,
            across: taps_along(edges.left, area.left, viewport.width),
            down: taps_along(edges.top, area.top, viewport.height),
        }
    }

    /// Hands the sums of each row of pixels to `take_row`, from the top down.
    ///
    /// `fill_row` gives the values of a row of blocks. It is asked for each once, in order.
    pub fn run(
        &self,
        mut fill_row: impl FnMut(usize, &mut [u64]) -> Result<()>,
        mut take_row: impl FnMut(&[u64]),
    ) -> Result<()> {
        let mut blocks = vec![0; self.columns + TAPS];
        // The latest rows of blocks, resampled across. An empty one is all zeros.
        let mut latest: [Vec<u64>; TAPS] = Default::default();
        let mut rows_filled = 0;

        let mut sums = vec![0; self.across.len()];
        let mut taps_above = None;
        for taps in &self.down {
            if taps_above.replace(taps) == Some(taps) {
                take_row(&sums);
                continue;
            }

            sums.fill(0);
            for (row, weight) in (taps.first..).zip(taps.weights) {
                if weight == 0 {
                    continue;
                }
                while rows_filled <= row {
                    fill_row(rows_filled, &mut blocks[..self.columns])?;
                    self.resample_across(&blocks, &mut latest[rows_filled % TAPS]);
                    rows_filled += 1;
                }
                for (sum, value) in sums.iter_mut().zip(&latest[row % TAPS]) {
                    *sum += value * u64::from(weight);
                }
            }
            take_row(&sums);
        }
        Ok(())
    }

    fn resample_across(&self, blocks: &[u64], pixels: &mut Vec<u64>) {
        pixels.clear();
        if blocks.iter().all(|&value| value == 0) {
            return;
        }

        pixels.extend(self.across.iter().map(|taps| {
            let mut sum = 0;
            for (value, weight) in blocks[taps.first..][..TAPS].iter().zip(taps.weights) {
                sum += value * u64::from(weight);
            }
            sum
        }));
    }
}
