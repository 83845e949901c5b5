//! Logarithms and powers in whole numbers, so that pixels are the same on every processor.

/// The bits after the binary point of a fixed-point number.
pub const FRACTION_BITS: u32 = 32;
/// The number 1 in that form.
pub const ONE: i64 = 1 << FRACTION_BITS;

/// Numbers from 1 to 2 are worked on with this many bits after the point.
const MANTISSA_BITS: u32 = 62;

/// The square root of 2, the root of that, and so on.
const ROOTS_OF_TWO: [u128; FRACTION_BITS as usize] = {
    let mut roots = [0; FRACTION_BITS as usize];
    let mut root: u128 = 2 << MANTISSA_BITS;
    let mut index = 0;
    while index < roots.len() {
        root = (root << MANTISSA_BITS).isqrt();
        roots[index] = root;
        index += 1;
    }
    roots
};

/// The logarithm of a whole number, in fixed point. 0 counts as 1.
pub fn log2(number: u128) -> i64 {
    let whole = number.max(1).ilog2();
    let mut mantissa = shifted(number, i64::from(MANTISSA_BITS) - i64::from(whole));

    // Squaring doubles the logarithm, which brings its next bit before the point.
    let mut logarithm = i64::from(whole);
    for _ in 0..FRACTION_BITS {
        mantissa = (mantissa * mantissa) >> MANTISSA_BITS;
        logarithm *= 2;
        if mantissa >= 2 << MANTISSA_BITS {
            mantissa /= 2;
            logarithm += 1;
        }
    }
    logarithm
}

/// 2 to a fixed-point power, rounded down to a whole number. It is at most about 2^127.
pub fn exp2(power: i64) -> u128 {
    let mut mantissa = 1 << MANTISSA_BITS;
    for (root, bit) in ROOTS_OF_TWO.iter().zip((0..FRACTION_BITS).rev()) {
        if power & (1 << bit) != 0 {
            mantissa = (mantissa * root) >> MANTISSA_BITS;
        }
    }

    let whole = (power >> FRACTION_BITS).min(126);
    shifted(mantissa, whole - i64::from(MANTISSA_BITS))
}

/// The product of two fixed-point numbers.
pub fn multiply(a: i64, b: i64) -> i64 {
    ((i128::from(a) * i128::from(b)) >> FRACTION_BITS) as i64
}

/// The number times 2^`bits`.
fn shifted(number: u128, bits: i64) -> u128 {
    if bits >= 0 {
        number << bits
    } else {
        number.unbounded_shr(bits.unsigned_abs() as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_agree_with_floating_point() {
        let mut number: u128 = 1;
        while number < 1 << 120 {
            let exact = (number as f64).log2();
            let logarithm = log2(number);
            assert!((logarithm as f64 / ONE as f64 - exact).abs() < 1e-9);

            let error = exp2(logarithm).abs_diff(number) as f64;
            assert!(error <= 1.0 + number as f64 * 1e-9, "{number}");
            number += number / 3 + 1;
        }
    }

    #[test]
    fn powers_of_two_are_exact() {
        for bits in 0..127 {
            assert_eq!(log2(1 << bits), bits * ONE);
            assert_eq!(exp2(bits * ONE), 1 << bits);
        }
        assert_eq!(exp2(-200 * ONE), 0);
    }
}
