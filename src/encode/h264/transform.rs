//! The transforms of one block, and quantising what they give.
//!
//! These functions have no branches, so that a loop over many blocks becomes vector instructions.

use std::array;

/// The values of a block, row by row.
pub type BlockValues = [i16; 16];

/// The places of a block's coefficients in the order in which they are coded, coarsest first.
pub const ZIGZAG: [usize; 16] = [0, 1, 4, 8, 5, 2, 3, 6, 9, 12, 13, 10, 7, 11, 14, 15];

/// The standard's scales, for each of six quantisers in a row. The three are for a coefficient whose
/// column and row are both even, one odd, and both odd.
const SCALES: [[u32; 3]; 6] = [
    [10, 13, 16],
    [11, 14, 18],
    [13, 16, 20],
    [14, 18, 23],
    [16, 20, 25],
    [18, 23, 29],
];

/// How much the two transforms together enlarge each of those three kinds.
const GAINS: [u32; 3] = [16, 20, 25];

/// Coefficients are measured in so many parts of a step. Costs are squares of those parts.
const PARTS: u16 = 16;

/// The parts that are added before a coefficient is rounded down.
const ROUNDING: u16 = 7;

/// A coefficient of more parts than this is always worth coding. The cap keeps sums within 16 bits.
const MOST_PARTS: u16 = 63;

/// About what it takes to say that a block has levels at all.
const BLOCK_BITS: u16 = 2;

/// The steps of one quantiser, and what a bit is worth beside them.
#[derive(Clone, Copy)]
pub struct Quantiser {
    /// For each position in the order of coding, 2¹⁴ times the parts of a step in one unit of its coefficient.
    multipliers: [u16; 16],
    /// For each place, what a level is multiplied by before the inverse transform.
    scales: [i16; 16],
    /// The cost of a bit.
    pub price: u16,
    /// 2¹⁶ times the cost of an error of 1 in one sample.
    cost_of_unit_error: u64,
}

/// What quantising makes of one coefficient, or of several together.
#[derive(Clone, Copy, Default)]
pub struct LevelTally {
    /// A bit for each level that is not zero, in the order of coding.
    pub nonzero: u16,
    /// Their error and their bits, if they are coded.
    pub coded_cost: u16,
    /// Their error if they are left out.
    pub uncoded_cost: u16,
}

impl LevelTally {
    #[inline(always)]
    fn add(&mut self, other: Self) {
        self.nonzero |= other.nonzero;
        self.coded_cost += other.coded_cost;
        self.uncoded_cost += other.uncoded_cost;
    }

    /// The cost of the cheaper way. That may be to leave all out, and then none is nonzero any more.
    #[inline(always)]
    pub fn settle(&mut self, price: u16) -> u16 {
        // Each position up to the last level takes about half a bit.
        let mut bits = BLOCK_BITS;
        for position in [2, 4, 6, 8, 10, 12, 14] {
            bits += u16::from(self.nonzero >> position != 0);
        }

        let cost = self.coded_cost + price * bits;
        if cost >= self.uncoded_cost {
            self.nonzero = 0;
        }
        cost.min(self.uncoded_cost)
    }
}

impl Quantiser {
    /// `qp` is the standard's QP, from 6 up.
    pub fn new(qp: u8, price: u16) -> Self {
        let kind = |place: usize| place % 2 + place / 4 % 2;
        let scale = |place: usize| SCALES[usize::from(qp % 6)][kind(place)] << (qp / 6);

        Self {
            multipliers: ZIGZAG
                .map(|place| ((1 << 24) / (scale(place) * GAINS[kind(place)])) as u16),
            scales: array::from_fn(|place| scale(place) as i16),
            price,
            cost_of_unit_error: (1 << 32) / u64::from(scale(0)).pow(2),
        }
    }

    /// The squared error, in samples, that costs as much as a bit. It is at least 1.
    pub fn squared_error_of_bit(&self) -> u32 {
        // A step is a sixteenth of the first scale.
        let scale = self.scales[0] as u32;
        ((u32::from(self.price) * scale * scale) >> 16).max(1)
    }

    /// The cost of a squared error in samples.
    pub fn cost_of_squared_error(&self, error: u32) -> u32 {
        ((u64::from(error) * self.cost_of_unit_error) >> 16) as u32
    }

    /// The levels of a block's coefficients, in the order of coding.
    #[inline(always)]
    pub fn quantise_block(&self, coefficients: &BlockValues) -> (BlockValues, LevelTally) {
        let mut levels = [0; 16];
        let mut total = LevelTally::default();
        for position in 0..16 {
            let (level, tally) = self.quantise(coefficients[ZIGZAG[position]], position);
            levels[position] = level;
            total.add(tally);
        }
        (levels, total)
    }

    /// The same for first coefficients that were transformed again. Each of these `sums` is four times
    /// what a first coefficient of that size would be.
    #[inline(always)]
    pub fn quantise_sums<const N: usize>(&self, sums: [i32; N]) -> ([i16; N], LevelTally) {
        let mut levels = [0; N];
        let mut total = LevelTally::default();
        for position in 0..N {
            let sum = sums[position];
            let (level, tally) = self.level(
                sum.unsigned_abs() as u16,
                sum < 0,
                self.multipliers[0],
                position,
            );
            levels[position] = level;
            total.add(tally);
        }
        (levels, total)
    }

    /// The level of the coefficient at this position in the order of coding.
    #[inline(always)]
    pub fn quantise(&self, coefficient: i16, position: usize) -> (i16, LevelTally) {
        let size = coefficient.unsigned_abs() << 2;
        self.level(size, coefficient < 0, self.multipliers[position], position)
    }

    /// The level of a coefficient of a quarter of this `size`.
    #[inline(always)]
    fn level(
        &self,
        size: u16,
        is_negative: bool,
        multiplier: u16,
        position: usize,
    ) -> (i16, LevelTally) {
        let parts = ((u32::from(size) * u32::from(multiplier)) >> 16) as u16;
        let level = (parts + ROUNDING) / PARTS;
        let error = parts.wrapping_sub(level * PARTS);

        let is_coded = level.min(1);
        // About five bits for a level of 1, one more for each step up to 4, and fewer beyond that.
        let bits = 4 * is_coded + level.min(4) + level.min(32) / 4;
        let tally = LevelTally {
            nonzero: is_coded << position,
            coded_cost: error.wrapping_mul(error) + self.price * bits,
            uncoded_cost: parts.min(MOST_PARTS) * parts.min(MOST_PARTS),
        };

        let level = level as i16;
        (if is_negative { -level } else { level }, tally)
    }

    /// The coefficients that a decoder makes of levels in the order of coding.
    #[inline(always)]
    pub fn restore(&self, levels: &BlockValues) -> BlockValues {
        let mut coefficients = [0; 16];
        for position in 0..16 {
            let place = ZIGZAG[position];
            coefficients[place] = levels[position].wrapping_mul(self.scales[place]);
        }
        coefficients
    }

    pub fn first_scale(&self) -> i32 {
        self.scales[0].into()
    }
}

/// Applies a transform of four values to each row, and then to each column.
#[inline(always)]
fn both_ways<T: Copy>(mut values: [T; 16], transform: impl Fn([T; 4]) -> [T; 4]) -> [T; 16] {
    for row in [0, 4, 8, 12] {
        [
            values[row],
            values[row + 1],
            values[row + 2],
            values[row + 3],
        ] = transform([
            values[row],
            values[row + 1],
            values[row + 2],
            values[row + 3],
        ]);
    }
    for x in 0..4 {
        [values[x], values[x + 4], values[x + 8], values[x + 12]] =
            transform([values[x], values[x + 4], values[x + 8], values[x + 12]]);
    }
    values
}

/// From differences of samples to coefficients.
#[inline(always)]
pub fn forward(differences: BlockValues) -> BlockValues {
    both_ways(differences, |[a, b, c, d]| {
        [
            (a + d) + (b + c),
            2 * (a - d) + (b - c),
            (a + d) - (b + c),
            (a - d) - 2 * (b - c),
        ]
    })
}

/// Back to differences, exactly as a decoder does it.
#[inline(always)]
pub fn inverse(mut coefficients: BlockValues) -> BlockValues {
    // The first coefficient goes into every sample, and so rounds them all.
    coefficients[0] = coefficients[0].wrapping_add(32);

    let mut sums = both_ways(coefficients, |[a, b, c, d]| {
        let even = [a.wrapping_add(c), a.wrapping_sub(c)];
        let odd = [b.wrapping_add(d >> 1), (b >> 1).wrapping_sub(d)];
        [
            even[0].wrapping_add(odd[0]),
            even[1].wrapping_add(odd[1]),
            even[1].wrapping_sub(odd[1]),
            even[0].wrapping_sub(odd[0]),
        ]
    });
    for sum in &mut sums {
        *sum >>= 6;
    }
    sums
}

/// The transform of the first coefficients of sixteen blocks. Done twice, it multiplies by 16.
pub fn hadamard_of_sixteen(values: [i32; 16]) -> [i32; 16] {
    both_ways(values, |[a, b, c, d]| {
        [a + b + c + d, a + b - c - d, a - b - c + d, a - b + c - d]
    })
}

/// The same for a square of four blocks.
pub fn hadamard_of_four([a, b, c, d]: [i32; 4]) -> [i32; 4] {
    [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d]
}

/// A predicted sample with its difference.
#[inline(always)]
pub fn corrected(predicted: u8, difference: i16) -> u8 {
    (i16::from(predicted) + difference).clamp(0, 255) as u8
}
