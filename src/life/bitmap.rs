//! A rectangle of cells copied out of a universe.

use super::bit_planes::{MAX_PLANES, state_at};
use super::word::{AlignedWords, unpack_word, word_of};
use crate::math::set_bits;

/// A rectangle of packed cells.
///
/// The words hold one [bit plane](super::bit_planes) after another, each row by row. A row starts
/// on a new word, and its bits past the width are zero, so equal cells make equal bitmaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    width: usize,
    height: usize,
    words: Vec<u64>,
}

impl Bitmap {
    /// A bitmap of dead cells.
    pub(super) fn new(width: usize, height: usize, planes: usize) -> Self {
        Self {
            width,
            height,
            words: vec![0; width.div_ceil(64) * height * planes],
        }
    }

    fn words_per_row(&self) -> usize {
        self.width.div_ceil(64)
    }

    fn words_per_plane(&self) -> usize {
        self.words_per_row() * self.height
    }

    /// Adds a word of cells that starts at `x`. That may be left of the edge, but every set bit
    /// must lie inside.
    #[inline]
    pub(super) fn add(&mut self, plane: usize, x: i64, y: usize, cells: u64) {
        let row_start = (plane * self.height + y) * self.words_per_row();
        let aligned = AlignedWords::new(x, cells);
        let index = row_start as i64 + aligned.column;

        if x >= 0 {
            self.words[index as usize] |= aligned.left;
        }
        if aligned.right != 0 {
            self.words[(index + 1) as usize] |= aligned.right;
        }
    }

    /// Adds those of 64 cells in any states for which `mask` has a bit, from `x` to the right.
    #[inline]
    pub(super) fn add_states(&mut self, x: i64, y: usize, states: &[u8; 64], mask: u64) {
        self.add(0, x, y, word_of(states, |state| state == 1) & mask);

        for plane in 1..self.words.len() / self.words_per_plane() {
            let bit = 1 << (plane - 1);
            let cells = word_of(states, |state| state.saturating_sub(1) & bit != 0);
            self.add(plane, x, y, cells & mask);
        }
    }

    /// Only the cells in state 1.
    pub(super) fn live_cells(mut self) -> Self {
        self.words.truncate(self.words_per_plane());
        self
    }

    /// How many cells are in any state but 0.
    pub fn occupied_count(&self) -> u64 {
        let words_per_plane = self.words_per_plane();

        let mut count = 0;
        for index in 0..words_per_plane {
            let mut occupied = 0;
            for word in self.words[index..].iter().step_by(words_per_plane) {
                occupied |= word;
            }
            count += u64::from(occupied.count_ones());
        }
        count
    }

    /// How many cells there are, in any state.
    pub fn cell_count(&self) -> u64 {
        (self.width * self.height) as u64
    }

    /// The state of each cell, row by row. The memory of `buffer` is reused for them.
    pub fn states(&self, mut buffer: Vec<u8>) -> Vec<u8> {
        self.unpack_live_cells(&mut buffer);
        if self.words.len() > self.words_per_plane() {
            self.unpack_dying_cells(&mut buffer);
        }
        buffer
    }

    /// Replaces `states` with a 1 for each live cell and a 0 for every other.
    fn unpack_live_cells(&self, states: &mut Vec<u8>) {
        // Whole words are unpacked, for speed. A row's last word spills into the next row, which
        // then overwrites the spill. The last row needs room to spill into.
        let cell_count = self.width * self.height;
        states.resize(cell_count + 64, 0);

        let live_plane = &self.words[..self.words_per_plane()];
        for (y, row) in live_plane.chunks(self.words_per_row()).enumerate() {
            let (groups, _) = states[y * self.width..].as_chunks_mut::<64>();
            for (group, &word) in groups.iter_mut().zip(row) {
                unpack_word(word, group);
            }
        }

        states.truncate(cell_count);
    }

    /// Writes the state of each dying cell into `states`.
    fn unpack_dying_cells(&self, states: &mut [u8]) {
        let words_per_row = self.words_per_row();
        let words_per_plane = self.words_per_plane();
        let planes = self.words.len() / words_per_plane;
        let mut words = [0; MAX_PLANES];

        for index in 0..words_per_plane {
            let mut dying = 0;
            for (plane, word) in words[..planes].iter_mut().enumerate().skip(1) {
                *word = self.words[plane * words_per_plane + index];
                dying |= *word;
            }

            let y = index / words_per_row;
            let x = index % words_per_row * 64;
            for bit in set_bits(dying) {
                states[y * self.width + x + bit] = state_at(&words, bit);
            }
        }
    }
}
