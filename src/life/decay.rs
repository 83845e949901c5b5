//! The dying states of Generations rules.
//!
//! Plane 0 holds the live cells, which are in state 1. The planes after it hold, in binary, one
//! less than the state of each dying cell. A two-state rule has plane 0 alone.

use crate::math::bits_for;

/// The most planes that a rule can need.
pub const MAX_PLANES: usize = 9;

pub fn plane_count(states: u16) -> usize {
    1 + bits_for(usize::from(states) - 1) as usize
}

/// A cell in this state, as one bit for each plane.
pub fn planes_of(state: u8) -> u64 {
    match state {
        0 | 1 => state.into(),
        _ => u64::from(state - 1) << 1,
    }
}

/// The state of the cell at `bit`, given its word in each plane.
pub fn state_at(words: &[u64], bit: usize) -> u8 {
    let planes = words
        .iter()
        .rev()
        .fold(0, |planes, word| planes << 1 | (word >> bit & 1));
    if planes < 2 {
        planes as u8
    } else {
        (planes >> 1) as u8 + 1
    }
}

/// Finishes a step of which only plane 0 of `next` is done. Both slices hold whole planes in turn.
#[inline(always)]
pub fn age_dying_cells(now: &[u64], next: &mut [u64], states: u16) {
    let planes = plane_count(states);
    let length = now.len() / planes;
    let last_count = u64::from(states - 2);
    for word in 0..length {
        let (mut dying, mut expiring) = (0, u64::MAX);
        for plane in 1..planes {
            let digits = now[plane * length + word];
            dying |= digits;
            expiring &= if last_count >> (plane - 1) & 1 == 1 {
                digits
            } else {
                !digits
            };
        }
        next[word] &= !dying;
        let mut carry = dying | (now[word] & !next[word]);
        for plane in 1..planes {
            let digits = now[plane * length + word];
            next[plane * length + word] = (digits ^ carry) & !expiring;
            carry &= digits;
        }
    }
}
