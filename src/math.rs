//! Small functions on whole numbers and their bits.

use std::ops::RangeInclusive;

use crate::error::Result;

/// The greatest common divisor.
pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Bits needed to tell `count` things apart.
pub fn bits_for(count: usize) -> u32 {
    count.next_power_of_two().trailing_zeros()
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
