//! From a value for each block of cells to one for each pixel, first across and then down.
//!
//! A pixel takes from each block by how much of the pixel it covers. A block that is narrower than
//! a pixel is first spread to a pixel's width. So it slides from one pixel into the next and does
//! not hop.

use super::viewport::{CELL, Viewport};

/// The weights of one pixel along one axis add up to 2^this.
const WEIGHT_BITS: u32 = 12;
/// A pixel's mean has this many bits after the binary point.
pub const MEAN_BITS: u32 = 8;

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
        let mut weights = [0; TAPS];
        let mut running = 0;
        let mut given = 0;
        for (weight, overlap) in weights.iter_mut().zip(overlaps) {
            running += overlap;
            let due = (((running << WEIGHT_BITS) + total / 2) / total) as u32;
            *weight = due - given;
            given = due;
        }
        Self {
            first: first as usize,
            weights,
        }
    }
}

/// Resamples the blocks of one size in a viewport's [area](Viewport::area).
pub struct Resampler {
    /// The blocks in a row.
    columns: usize,
    across: Vec<Taps>,
    down: Vec<Taps>,
}

impl Resampler {
    /// For blocks of 2^`block_level` cells a side, which must be over half a pixel wide.
    pub fn new(viewport: Viewport, block_level: u32) -> Self {
        let area = viewport.area(block_level);
        let sides = viewport.sides();

        let taps_along = |start: i128, first_cell: i64, pixels: u32| {
            let start = start - i128::from(first_cell) * CELL;
            let taps_of = |pixel: u32| {
                let place = start + i128::from(pixel) * viewport.pixel;
                Taps::new(place >> block_level, viewport.pixel >> block_level)
            };
            (0..pixels).map(taps_of).collect()
        };
        Self {
            columns: (area.width() >> block_level) as usize,
            across: taps_along(sides.left, area.left, viewport.width),
            down: taps_along(sides.top, area.top, viewport.height),
        }
    }

    /// The mean of each pixel, row by row, where a block counts for what `value_of` makes of it.
    pub fn means(&self, blocks: &[u8], value_of: impl Fn(u8) -> u8) -> Vec<u16> {
        let width = self.across.len();
        let mut means: Vec<u16> = Vec::with_capacity(width * self.down.len());

        // The latest rows of blocks, resampled across. An empty one is all zeros.
        let mut latest: [Vec<u32>; TAPS] = Default::default();
        let mut rows_done = 0;
        let mut values = vec![0; self.columns + TAPS];
        let mut sums = vec![0; width];

        for (y, taps) in self.down.iter().enumerate() {
            if y > 0 && *taps == self.down[y - 1] {
                means.extend_from_within((y - 1) * width..);
                continue;
            }

            sums.fill(0);
            for (row, weight) in (taps.first..).zip(taps.weights) {
                if weight == 0 {
                    continue;
                }
                while rows_done <= row {
                    let row_of_blocks = &blocks[rows_done * self.columns..][..self.columns];
                    for (value, &block) in values.iter_mut().zip(row_of_blocks) {
                        *value = value_of(block);
                    }
                    self.resample_across(&values, &mut latest[rows_done % TAPS]);
                    rows_done += 1;
                }
                for (sum, value) in sums.iter_mut().zip(&latest[row % TAPS]) {
                    *sum += value * weight;
                }
            }
            means.extend(
                sums.iter()
                    .map(|sum| (sum >> (2 * WEIGHT_BITS - MEAN_BITS)) as u16),
            );
        }
        means
    }

    fn resample_across(&self, values: &[u8], pixels: &mut Vec<u32>) {
        pixels.clear();
        if values.iter().all(|&value| value == 0) {
            return;
        }

        pixels.extend(self.across.iter().map(|taps| {
            let mut sum = 0;
            for (&value, weight) in values[taps.first..][..TAPS].iter().zip(taps.weights) {
                sum += u32::from(value) * weight;
            }
            sum
        }));
    }
}
