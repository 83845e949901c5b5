//! Small functions on whole numbers and their bits.

use std::iter::successors;
use std::ops::{Range, RangeInclusive};

use crate::error::Result;

/// The greatest common divisor.
pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Bits needed to tell `count` things apart.
pub fn bits_for(count: usize) -> u32 {
    count.next_power_of_two().trailing_zeros()
}

/// The number, or the largest `usize` if it is larger. On 32 bits, `as` would drop its high bits.
pub fn saturating_usize(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

/// Like `step_by`, for a stride that may not fit in a `usize`. The stride must not be 0.
pub fn strided(range: Range<u64>, stride: u64) -> impl Iterator<Item = u64> {
    successors(Some(range.start), move |number| number.checked_add(stride))
        .take_while(move |number| range.contains(number))
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }

        let position = word.trailing_zeros() as usize;
        // Clears the lowest set bit.
        word &= word - 1;
        Some(position)
    })
}

/// A binary search for the last number that passes a test, which all before it are taken to pass.
pub fn last_where(
    numbers: RangeInclusive<u64>,
    mut passes: impl FnMut(u64) -> Result<bool>,
) -> Result<Option<u64>> {
    let mut untested = *numbers.start()..numbers.end().saturating_add(1);
    let mut last = None;

    while !untested.is_empty() {
        let middle = untested.start.midpoint(untested.end);
        if passes(middle)? {
            last = Some(middle);
            untested.start = middle + 1;
        } else {
            untested.end = middle;
        }
    }
    Ok(last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strides_are_those_of_wider_numbers() {
        let far = 1 << 32;
        for (range, stride) in [
            (3..10, 1),
            (3..9, 3),
            (5..5, 2),
            (0..3 * far, far),
            (7..40_000_000_000, 9_000_000_001),
            (u64::MAX - 5..u64::MAX, 4),
            (1..u64::MAX, u64::MAX),
        ] {
            let mut expected = Vec::new();
            let mut number = u128::from(range.start);
            while number < u128::from(range.end) {
                expected.push(number as u64);
                number += u128::from(stride);
            }

            assert_eq!(strided(range, stride).collect::<Vec<_>>(), expected);
        }
    }
}
