//! A rectangle of cells copied out of a universe.

use super::decay::{MAX_PLANES, state_at};
use crate::math::set_bits;

/// Planes of packed rows. Bits past the width are zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    width: usize,
    height: usize,
    words: Vec<u64>,
}

/// Each byte's bits spread over eight bytes.
const SPREAD: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8)) as u8 & 1;
        index += 1;
    }
    table
};

impl Bitmap {
    pub(super) fn new(width: usize, height: usize, planes: usize) -> Self {
        Self {
            width,
            height,
            words: vec![0; width.div_ceil(64) * height * planes],
        }
    }

    /// Adds up to 64 cells starting at `x`, which may be left of the edge. All set bits must lie inside.
    #[inline]
    pub(super) fn add(&mut self, plane: usize, x: i64, y: usize, cells: u64) {
        let row = (plane * self.height + y) * self.width.div_ceil(64);
        let spread = u128::from(cells) << (x & 63);
        let word = row as i64 + (x >> 6);
        if x >= 0 {
            self.words[word as usize] |= spread as u64;
        }
        if spread >> 64 != 0 {
            self.words[(word + 1) as usize] |= (spread >> 64) as u64;
        }
    }

    /// One byte for each cell, row by row: its state. `states` lends its memory.
    pub fn states(&self, mut states: Vec<u8>) -> Vec<u8> {
        let stride = self.width.div_ceil(64);
        let plane_length = stride * self.height;
        let (alive, dying) = self.words.split_at(plane_length);
        // A row's last word spills into the next row, which then overwrites the spill.
        states.resize(self.width * self.height + 64, 0);
        for (y, row) in alive.chunks(stride).enumerate() {
            for (cells, word) in states[y * self.width..]
                .as_chunks_mut::<64>()
                .0
                .iter_mut()
                .zip(row)
            {
                for (eight, byte) in cells
                    .as_chunks_mut::<8>()
                    .0
                    .iter_mut()
                    .zip(word.to_le_bytes())
                {
                    *eight = SPREAD[usize::from(byte)];
                }
            }
        }
        states.truncate(self.width * self.height);
        if !dying.is_empty() {
            for index in 0..plane_length {
                let words: [u64; MAX_PLANES] = std::array::from_fn(|plane| {
                    self.words
                        .get(plane * plane_length + index)
                        .copied()
                        .unwrap_or(0)
                });
                for bit in set_bits(words[1..].iter().fold(0, |any, word| any | word)) {
                    states[index / stride * self.width + index % stride * 64 + bit] =
                        state_at(&words, bit);
                }
            }
        }
        states
    }
}
