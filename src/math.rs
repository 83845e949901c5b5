//! Small functions on whole numbers and their bits.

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
