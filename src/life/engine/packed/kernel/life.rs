//! Conway's rule as a fixed circuit of adders.
//!
//! AVX-512 has one instruction for any function of three bits, a *ternary gate*. There is one
//! circuit made of those, and one of ordinary operations for every other processor. A caller that
//! steps 2×2 cells at once can share much of the adding between them, with [`RowPair`].

use fearless_simd::prelude::*;

use super::{Logic, NeighbourRow};

// Truth tables of ternary gates. Bit `4a + 2b + c` is the output for the inputs a, b and c.
const ODD: i32 = 0b1001_0110;
const AT_LEAST_TWO: i32 = 0b1110_1000;
const EXACTLY_ONE: i32 = 0b0001_0110;
/// None of the three, or c with exactly one of a and b.
const NONE_OR_C_AND_ONE_OTHER: i32 = 0b0010_1001;
const C_AND_ANY_OTHER: i32 = 0b1010_1000;

/// The logic of B3/S23.
pub struct LifeLogic;

impl<S: Simd> Logic<S> for LifeLogic {
    #[inline(always)]
    fn next(
        &mut self,
        above: NeighbourRow<S>,
        here: NeighbourRow<S>,
        below: NeighbourRow<S>,
    ) -> S::u64s {
        let sums = [row_sum(above), row_sum(here), row_sum(below)];
        match next_by_ternary_gates(sums, here.centre) {
            Some(next) => next,
            None => next_by_adders(above, here, below),
        }
    }
}

/// Counts the eight neighbours. A cell lives with three, or with two if it is alive.
#[inline(always)]
fn next_by_adders<S: Simd>(
    above: NeighbourRow<S>,
    here: NeighbourRow<S>,
    below: NeighbourRow<S>,
) -> S::u64s {
    let sum_above = row_sum(above);
    let sum_below = row_sum(below);
    let sum_beside = BitSum::<S> {
        low: here.west ^ here.east,
        high: here.west & here.east,
    };

    // The count is ones.low + 2 × (ones.high + twos.low) + 4 × twos.high.
    let ones = add::<S>(sum_above.low, sum_below.low, sum_beside.low);
    let twos = add::<S>(sum_above.high, sum_below.high, sum_beside.high);

    let two_or_three = (twos.low ^ ones.high) & !twos.high;
    two_or_three & (ones.low | here.centre)
}

/// Counts all nine cells. A cell lives with three, or with four if it is one of them.
///
/// `None` where there are no ternary gates.
#[inline(always)]
fn next_by_ternary_gates<S: Simd>(sums: [BitSum<S>; 3], alive: S::u64s) -> Option<S::u64s> {
    let [sum_above, sum_here, sum_below] = sums;

    // The count is ones.low + 2 × (ones.high + twos.low) + 4 × twos.high.
    let ones = add::<S>(sum_above.low, sum_here.low, sum_below.low);
    let twos = add::<S>(sum_above.high, sum_here.high, sum_below.high);

    // Two gates that together pick out the counts of three and four. `partial` means nothing alone.
    let partial = gate::<S, EXACTLY_ONE>([ones.low, ones.high, twos.high])?;
    let three_or_four = gate::<S, NONE_OR_C_AND_ONE_OTHER>([twos.low, twos.high, partial])?;

    gate::<S, C_AND_ANY_OTHER>([ones.low, alive, three_or_four])
}

/// The sums of three cells in each of two rows, one above the other.
#[derive(Clone, Copy)]
pub struct RowPair<S: Simd> {
    upper: BitSum<S>,
    lower: BitSum<S>,
    lows_differ: S::u64s,
}

impl<S: Simd> RowPair<S> {
    /// From two rows of four cells, the pair for the three western columns and the pair for the
    /// three eastern ones.
    #[inline(always)]
    pub fn side_by_side(upper: [S::u64s; 4], lower: [S::u64s; 4]) -> [Self; 2] {
        // The two middle cells go first, so that the compiler adds them only once.
        let west = Self::new(
            add::<S>(upper[1], upper[2], upper[0]),
            add::<S>(lower[1], lower[2], lower[0]),
        );
        let east = Self::new(
            add::<S>(upper[1], upper[2], upper[3]),
            add::<S>(lower[1], lower[2], lower[3]),
        );
        [west, east]
    }

    #[inline(always)]
    fn new(upper: BitSum<S>, lower: BitSum<S>) -> Self {
        Self {
            upper,
            lower,
            lows_differ: upper.low ^ lower.low,
        }
    }

    /// The next generation of two cells, `alive`: the one in the lower row of this pair, and the
    /// one in the upper row of the pair `below`.
    #[inline(always)]
    pub fn next(self, below: Self, alive: [S::u64s; 2]) -> [S::u64s; 2] {
        let inner = Self::new(self.lower, below.upper);
        [
            inner.next_with(self.upper, self.lows_differ, alive[0]),
            inner.next_with(below.lower, below.lows_differ, alive[1]),
        ]
    }

    /// The next generation of a cell whose neighbourhood is this pair and a `third` row.
    /// `third_differs` is where that row's low digit differs from that of the row beside it.
    ///
    /// The nine cells make three or four in just these cases:
    ///
    /// | Low digits set | High digits set |
    /// |---|---|
    /// | 0 | 2 |
    /// | 1 or 2 | 1 |
    /// | 3 | 0 |
    #[inline(always)]
    fn next_with(self, third: BitSum<S>, third_differs: S::u64s, alive: S::u64s) -> S::u64s {
        let Self { upper, lower, .. } = self;
        if let Some(next) = next_by_ternary_gates([upper, lower, third], alive) {
            return next;
        }

        // These three are the same for both cells of the pair, and are worked out once.
        let highs_differ = upper.high ^ lower.high;
        let both_high = upper.high & lower.high;
        let low_xor_highs = upper.low ^ highs_differ;

        // The number of high digits must be odd just where the low ones are mixed.
        let lows_are_mixed = self.lows_differ | third_differs;
        let wrong_parity = highs_differ ^ third.high ^ lows_are_mixed;

        // With the parity right, the pair's own high digits settle it:
        //   no low set:  2 highs and not 0, so the pair must have at least one
        //   mixed lows:  1 high and not 3, so the pair must not have both
        //   three lows:  0 highs and not 2, so the pair must have none
        let right_highs = (lows_are_mixed | low_xor_highs) ^ both_high;

        // Three of nine always gives life. Four does only if the cell itself is one of them.
        let is_odd = self.lows_differ ^ third.low;
        right_highs & !wrong_parity & (is_odd | alive)
    }
}

/// A number from 0 to 3 for each cell, as its two binary digits.
#[derive(Clone, Copy)]
struct BitSum<S: Simd> {
    low: S::u64s,
    high: S::u64s,
}

/// How many of a row's three cells are alive.
#[inline(always)]
fn row_sum<S: Simd>(row: NeighbourRow<S>) -> BitSum<S> {
    add::<S>(row.west, row.east, row.centre)
}

/// A full adder.
#[inline(always)]
fn add<S: Simd>(a: S::u64s, b: S::u64s, c: S::u64s) -> BitSum<S> {
    if let Some(low) = gate::<S, ODD>([a, b, c])
        && let Some(high) = gate::<S, AT_LEAST_TWO>([a, b, c])
    {
        return BitSum { low, high };
    }

    BitSum {
        low: a ^ b ^ c,
        high: (a & b) | ((a ^ b) & c),
    }
}

/// The ternary gate with this truth table, or `None` if the instruction set has none. Which of
/// the two it is, is known when the code is compiled.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn gate<S: Simd, const TABLE: i32>(inputs: [S::u64s; 3]) -> Option<S::u64s> {
    use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};

    use fearless_simd::u64x8;

    fearless_simd::kernel!(
        #[inline(always)]
        fn ternary<const TABLE: i32>(
            avx512: Avx512,
            a: __m512i,
            b: __m512i,
            c: __m512i,
        ) -> __m512i {
            _mm512_ternarylogic_epi64::<TABLE>(a, b, c)
        }
    );

    let simd = inputs[0].token();
    let avx512 = simd.level().as_avx512()?;

    let a = u64x8::from_slice(avx512, inputs[0].as_slice());
    let b = u64x8::from_slice(avx512, inputs[1].as_slice());
    let c = u64x8::from_slice(avx512, inputs[2].as_slice());
    let output = ternary::<TABLE>(avx512, a.into(), b.into(), c.into());

    let output: u64x8<_> = output.simd_into(avx512);
    Some(super::load(simd, output.as_slice()))
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn gate<S: Simd, const TABLE: i32>(_inputs: [S::u64s; 3]) -> Option<S::u64s> {
    None
}
