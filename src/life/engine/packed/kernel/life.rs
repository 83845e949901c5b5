//! Conway's rule as a fixed circuit of adders.
//!
//! AVX-512 has one instruction for any function of three bits, a *ternary gate*. There is one
//! circuit made of those, and one of ordinary operations for every other processor.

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
        match next_by_ternary_gates(above, here, below) {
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
fn next_by_ternary_gates<S: Simd>(
    above: NeighbourRow<S>,
    here: NeighbourRow<S>,
    below: NeighbourRow<S>,
) -> Option<S::u64s> {
    let sum_above = row_sum(above);
    let sum_here = row_sum(here);
    let sum_below = row_sum(below);

    // The count is ones.low + 2 × (ones.high + twos.low) + 4 × twos.high.
    let ones = add::<S>(sum_above.low, sum_here.low, sum_below.low);
    let twos = add::<S>(sum_above.high, sum_here.high, sum_below.high);

    // Two gates that together pick out the counts of three and four. `partial` means nothing alone.
    let partial = gate::<S, EXACTLY_ONE>([ones.low, ones.high, twos.high])?;
    let three_or_four = gate::<S, NONE_OR_C_AND_ONE_OTHER>([twos.low, twos.high, partial])?;

    gate::<S, C_AND_ANY_OTHER>([ones.low, here.centre, three_or_four])
}

/// A number from 0 to 3 for each cell, as its two binary digits.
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
