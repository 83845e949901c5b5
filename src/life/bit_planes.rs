//! How cells with more than two states are packed into words.
//!
//! A cell has one bit in each of several *bit planes*, which are laid out alike. Plane 0 marks the
//! live cells, which are in state 1. The planes after it hold, in binary, how many generations a
//! cell has been dying, which is its state less one. So counting live neighbours reads plane 0
//! alone, and a two-state rule needs no other.

use crate::math::bits_for;

/// The planes that a rule with 256 states needs.
pub const MAX_PLANES: usize = 9;

/// The planes that a rule with this many states needs.
pub fn plane_count(states: u16) -> usize {
    let dying_planes = bits_for(usize::from(states) - 1);
    1 + dying_planes as usize
}

/// A cell in this state, as one bit for each plane.
pub fn planes_of(state: u8) -> u64 {
    match state {
        0 | 1 => u64::from(state),
        _ => u64::from(state - 1) << 1,
    }
}

/// The state of the cell at `bit`, given its word in each plane.
pub fn state_at(words: &[u64], bit: usize) -> u8 {
    let mut planes = 0;
    for word in words.iter().rev() {
        planes = (planes << 1) | ((word >> bit) & 1);
    }

    match planes {
        0 | 1 => planes as u8,
        _ => (planes >> 1) as u8 + 1,
    }
}
