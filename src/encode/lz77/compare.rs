//! Comparing rows of bytes, a word at a time.

use std::ops::Range;

use crate::math::set_bits;

/// The bytes in a word.
const WORD: usize = size_of::<u64>();

/// The bits in a word.
const BITS: usize = u64::BITS as usize;

/// A bit for each place in two rows, which is set where they are equal.
#[derive(Default)]
pub struct Likeness {
    /// The lowest bit comes first. Past the end of the rows there are only zeros, at least one.
    words: Vec<u64>,
    length: usize,
}

impl Likeness {
    /// Compares two slices of one length.
    pub fn compare(&mut self, ours: &[u8], theirs: &[u8]) {
        let (our_blocks, our_rest) = ours.as_chunks::<BITS>();
        let (their_blocks, their_rest) = theirs.as_chunks::<BITS>();

        self.length = ours.len();
        self.words.clear();
        for (our_block, their_block) in our_blocks.iter().zip(their_blocks) {
            self.words.push(equal_bits(our_block, their_block));
        }
        self.words.push(equal_bits(our_rest, their_rest));
    }

    /// How many places differ.
    pub fn difference_count(&self) -> usize {
        let equal: u32 = self.words.iter().map(|word| word.count_ones()).sum();
        self.length - equal as usize
    }

    /// Hands over each place that differs, from left to right.
    #[inline(always)]
    pub fn for_each_difference(&self, mut visit: impl FnMut(usize)) {
        for (number, &word) in self.words.iter().enumerate() {
            for bit in set_bits(!word) {
                let place = number * BITS + bit;
                if place >= self.length {
                    return;
                }
                visit(place);
            }
        }
    }

    /// Hands over each stretch of `least` or more equal places, from left to right.
    #[inline(always)]
    pub fn for_each_stretch(&self, least: u32, mut visit: impl FnMut(Range<usize>)) {
        let mut carry = 0;

        for (number, &word) in self.words.iter().enumerate() {
            let next = self.words.get(number + 1).copied().unwrap_or(0);

            let mut starts = word & !((word << 1) | carry);
            for shift in 1..least {
                starts &= (word >> shift) | (next << (u64::BITS - shift));
            }
            carry = word >> (BITS - 1);

            for bit in set_bits(starts) {
                let start = number * BITS + bit;
                visit(start..self.next_difference(start));
            }
        }
    }

    /// The first place from `start` on that differs, or the end of the rows.
    #[inline(always)]
    fn next_difference(&self, start: usize) -> usize {
        let mut number = start / BITS;
        let mut differences = !self.words[number] & (u64::MAX << (start % BITS));
        while differences == 0 {
            number += 1;
            differences = !self.words[number];
        }
        number * BITS + differences.trailing_zeros() as usize
    }
}

/// A bit for each of up to 64 bytes, which is set where the slices are equal.
#[inline(always)]
fn equal_bits(ours: &[u8], theirs: &[u8]) -> u64 {
    // Multiplying by this moves the lowest bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    // The compiler makes a few vector instructions of this loop.
    let mut flags = [0; BITS];
    for (flag, (ours, theirs)) in flags.iter_mut().zip(ours.iter().zip(theirs)) {
        *flag = u8::from(ours == theirs);
    }

    let mut bits = 0;
    for (number, &group) in flags.as_chunks::<WORD>().0.iter().enumerate() {
        let gathered = u64::from_le_bytes(group).wrapping_mul(GATHER) >> (BITS - 8);
        bits |= gathered << (number * WORD);
    }
    bits
}
