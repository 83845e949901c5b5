//! From how much of a pixel is covered to its level.
//!
//! Close up, the level is the coverage. With 2^z cells to a pixel's side it is the coverage to the
//! power 1 / sqrt(1 + 1.5 z²). That starts from 1 with no jump, and however far out the view is, it
//! leaves a lone cell about a third of full brightness. For less than one cell the power is never
//! below a half, which keeps the light of a cell about the same as it slides between pixels.

use super::resample::SUM_BITS;
use super::viewport::Viewport;
use crate::fixed_point::{FRACTION_BITS, ONE, exp2, log2, multiply};
use crate::frame::FULL_WEIGHT;

/// The level of a pixel that is wholly covered.
pub const FULL_LEVEL: u8 = FULL_WEIGHT;

/// The least sum of each level above 0.
pub struct Lift([u64; FULL_LEVEL as usize]);

impl Lift {
    /// For sums of blocks that are 1 if they are covered and else 0. Nothing is lifted.
    pub fn none() -> Self {
        let half_level = (1 << SUM_BITS) / (2 * u64::from(FULL_LEVEL));
        Self(std::array::from_fn(|below| {
            (2 * below as u64 + 1) * half_level
        }))
    }

    /// For sums of the counts of a viewport's blocks.
    pub fn of_counts(viewport: Viewport) -> Self {
        if !viewport.is_zoomed_out() {
            return Self::none();
        }

        // All of this is in logarithms, where a power is a product.
        let zoom = log2(viewport.pixel as u128) - i64::from(FRACTION_BITS) * ONE;
        let root = (ONE + multiply(zoom, zoom) * 3 / 2) as u128;
        let inverse_power = (root << FRACTION_BITS).isqrt() as i64;

        let coverage_of_one = -2 * zoom;
        let level_of_one =
            (i128::from(coverage_of_one) << FRACTION_BITS) / i128::from(inverse_power);
        let level_of_one = level_of_one as i64;
        let full_sum = i64::from(SUM_BITS + 2 * viewport.block_level()) * ONE;

        Self(std::array::from_fn(|below| {
            // Half way from the level below.
            let level = log2(2 * below as u128 + 1) - log2(2 * u128::from(FULL_LEVEL));
            let coverage = if level >= level_of_one {
                multiply(level, inverse_power)
            } else {
                coverage_of_one + multiply(level - level_of_one, inverse_power.min(2 * ONE))
            };
            let sum = exp2(coverage + full_sum).max(1);
            u64::try_from(sum).unwrap_or(u64::MAX)
        }))
    }

    /// Appends the level of each sum.
    pub fn add_levels(&self, sums: &[u64], levels: &mut Vec<u8>) {
        // Neighbours are often alike, and mostly empty.
        let mut last_sum = 0;
        let mut level = 0;
        levels.extend(sums.iter().map(|&sum| {
            if sum != last_sum {
                last_sum = sum;
                level = self.0.partition_point(|&least| least <= sum) as u8;
            }
            level
        }));
    }
}
