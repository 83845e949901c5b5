//! From the number of cells in a block to how bright it is.
//!
//! For a block of 2^z cells a side, that is its coverage to the power 1 / sqrt(1 + 1.5 z²). So single
//! cells are not lifted at all, and a lone cell in any block has about a third of full brightness.

use crate::fixed_point::{FRACTION_BITS, ONE, exp2, log2, multiply};

/// Counts below this are looked up, and others searched for.
const TABLED_COUNTS: u64 = 1024;

/// The curve for blocks of one size. Brightness runs from 0 to 255.
pub struct Lift {
    /// The least count of each brightness above 0.
    least_counts: Vec<u64>,
    of_small_counts: Vec<u8>,
}

impl Lift {
    /// For blocks of 2^`block_level` cells a side.
    pub fn new(block_level: u32) -> Self {
        let zoom = i64::from(block_level);
        let square = (ONE + zoom * zoom * ONE * 3 / 2) as u128;
        let inverse_power = (square << FRACTION_BITS).isqrt() as i64;

        // In logarithms a power is a product.
        let mut least_counts = Vec::new();
        for brightness in 1..=u128::from(u8::MAX) {
            let half_step_lower = log2(2 * brightness - 1) - log2(2 * u128::from(u8::MAX));
            let coverage = multiply(half_step_lower, inverse_power);
            let count = exp2(coverage + 2 * zoom * ONE) + 1;
            least_counts.push(u64::try_from(count).unwrap_or(u64::MAX));
        }

        let mut lift = Self {
            least_counts,
            of_small_counts: Vec::new(),
        };
        lift.of_small_counts = (0..TABLED_COUNTS).map(|count| lift.search(count)).collect();
        lift
    }

    #[inline]
    pub fn brightness(&self, count: u64) -> u8 {
        if count < TABLED_COUNTS {
            self.of_small_counts[count as usize]
        } else {
            self.search(count)
        }
    }

    fn search(&self, count: u64) -> u8 {
        self.least_counts.partition_point(|&least| least <= count) as u8
    }
}
