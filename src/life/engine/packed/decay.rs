//! The second half of a step under a Generations rule: dying cells grow older.
//!
//! A dying cell's age is a binary number with one digit in each bit plane after the first. Adding
//! one to 64 ages at once is a ripple-carry addition over those planes.

use crate::life::bit_planes::plane_count;

/// Finishes a step of which only plane 0 of `next` is done. Both slices hold whole planes in turn.
#[inline(always)]
pub fn age_dying_cells(now: &[u64], next: &mut [u64], states: u16) {
    let planes = plane_count(states);
    let plane_length = now.len() / planes;
    let last_age = u64::from(states - 2);

    for word in 0..plane_length {
        // The cells that have an age, and those that have reached the last one.
        let mut dying = 0;
        let mut expiring = u64::MAX;
        for plane in 1..planes {
            let digits = now[plane * plane_length + word];
            let last_age_has_digit = (last_age >> (plane - 1)) & 1 == 1;

            dying |= digits;
            expiring &= if last_age_has_digit { digits } else { !digits };
        }

        // The kernel took dying cells for dead ones, but nothing can be born there.
        next[word] &= !dying;

        let starting_to_die = now[word] & !next[word];
        let mut carry = dying | starting_to_die;
        for plane in 1..planes {
            let digits = now[plane * plane_length + word];
            next[plane * plane_length + word] = (digits ^ carry) & !expiring;
            carry &= digits;
        }
    }
}
