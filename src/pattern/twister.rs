//! The Mersenne Twister MT19937, which is numpy's generator, a whole block of numbers at a time.
//!
//! Nothing else can start until a soup is poured, and in blocks the work takes vector instructions.

/// The words of the state, and the numbers in a block.
pub const BLOCK: usize = 624;

/// Each word of the state is mixed with the one this far ahead.
const REACH: usize = 397;

pub struct Twister {
    state: [u32; BLOCK],
}

impl Twister {
    pub fn new(seed: u32) -> Self {
        let mut state = [seed; BLOCK];
        for index in 1..BLOCK {
            let before = state[index - 1];
            let scrambled = (before ^ (before >> 30)).wrapping_mul(1_812_433_253);
            state[index] = scrambled.wrapping_add(index as u32);
        }
        Self { state }
    }

    #[inline(always)]
    pub fn next_block(&mut self) -> [u32; BLOCK] {
        // The state is a ring. It is cut where each of the two later words wraps around.
        let state = &mut self.state;
        for index in 0..BLOCK - REACH {
            state[index] = twist(state[index], state[index + 1], state[index + REACH]);
        }
        for index in BLOCK - REACH..BLOCK - 1 {
            state[index] = twist(state[index], state[index + 1], state[index + REACH - BLOCK]);
        }
        state[BLOCK - 1] = twist(state[BLOCK - 1], state[0], state[REACH - 1]);

        let mut numbers = *state;
        for number in &mut numbers {
            *number = temper(*number);
        }
        numbers
    }
}

#[inline(always)]
fn twist(word: u32, next: u32, ahead: u32) -> u32 {
    let joined = (word & 0x8000_0000) | (next & 0x7fff_ffff);
    let if_odd = (joined & 1).wrapping_neg() & 0x9908_b0df;
    ahead ^ (joined >> 1) ^ if_odd
}

#[inline(always)]
fn temper(mut word: u32) -> u32 {
    word ^= word >> 11;
    word ^= (word << 7) & 0x9d2c_5680;
    word ^= (word << 15) & 0xefc6_0000;
    word ^ (word >> 18)
}

#[cfg(test)]
mod tests {
    use super::Twister;

    #[test]
    fn gives_the_numbers_of_another_implementation() {
        for seed in [0, 1, 5489, u32::MAX] {
            let mut ours = Twister::new(seed);
            let mut theirs = rand_mt::Mt::new(seed);
            for _ in 0..4 {
                for number in ours.next_block() {
                    assert_eq!(number, theirs.next_u32());
                }
            }
        }
    }
}
