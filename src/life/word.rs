//! Words of 64 cells, and the arithmetic of finding a cell in them.

use super::Rect;

/// Up to 64 cells of one state, from (x, y) to the right.
#[derive(Clone, Copy)]
pub struct Word {
    pub x: i64,
    pub y: i64,
    /// A bit for each cell. The lowest is the cell at `x`.
    pub cells: u64,
    pub state: u8,
}

impl Word {
    /// The rectangle around the cells, of which there must be at least one.
    pub fn bounds(self) -> Rect {
        Rect {
            left: self.x + i64::from(self.cells.trailing_zeros()),
            top: self.y,
            right: self.x + 64 - i64::from(self.cells.leading_zeros()),
            bottom: self.y + 1,
        }
    }

    /// The bits of this word that lie in `area`, whether they are set or not.
    pub fn mask_of(self, area: Rect) -> u64 {
        match area.intersection(Rect::new(self.x, self.y, 64, 1)) {
            Some(part) => column_mask(part, self.x),
            None => 0,
        }
    }
}

/// The bits for the columns of `part` in a word that starts at `x`. The word must cover them all.
#[inline]
pub fn column_mask(part: Rect, x: i64) -> u64 {
    let from_left = u64::MAX << (part.left - x);
    let up_to_right = u64::MAX >> (x + 64 - part.right);
    from_left & up_to_right
}

/// A bit for each cell that passes the test.
#[inline(always)]
pub fn word_of(cells: &[u8; 64], test: impl Fn(u8) -> bool) -> u64 {
    // Multiplying by this gathers the lowest bit of each byte in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let mut passes = [0; 64];
    for (pass, &state) in passes.iter_mut().zip(cells) {
        *pass = u8::from(test(state));
    }

    let mut word = 0;
    for (index, group) in passes.as_chunks::<8>().0.iter().enumerate() {
        let bits = u64::from_le_bytes(*group).wrapping_mul(GATHER) >> 56;
        word |= bits << (8 * index);
    }
    word
}

/// The words of the cells in state 1, from any number of cells. The last word is filled up with 0.
pub fn live_words(cells: &[u8]) -> impl Iterator<Item = u64> {
    let (groups, rest) = cells.as_chunks::<64>();
    let mut last_group = [0; 64];
    last_group[..rest.len()].copy_from_slice(rest);

    let is_alive = |state| state == 1;
    let whole_words = groups.iter().map(move |group| word_of(group, is_alive));
    let last_word = (!rest.is_empty()).then(|| word_of(&last_group, is_alive));
    whole_words.chain(last_word)
}

/// For each byte, its eight bits as a byte each, lowest first.
const UNPACKED_BYTES: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let byte = index / 8;
        let bit = index % 8;
        table[byte][bit] = (byte >> bit) as u8 & 1;
        index += 1;
    }
    table
};

/// Writes each bit of `word` as a byte.
#[inline]
pub fn unpack_word(word: u64, bytes: &mut [u8; 64]) {
    let (groups, _) = bytes.as_chunks_mut::<8>();
    for (group, byte) in groups.iter_mut().zip(word.to_le_bytes()) {
        *group = UNPACKED_BYTES[usize::from(byte)];
    }
}

/// Which group of 64 a coordinate falls in: its word in a row, or its tile. Rounds down.
#[inline(always)]
pub fn group_of(coordinate: i64) -> i64 {
    coordinate >> 6
}

/// A coordinate's place in its group of 64: its bit in a word, or its row in a tile.
#[inline(always)]
pub fn place_in_group(coordinate: i64) -> usize {
    (coordinate & 63) as usize
}

/// 64 cells that start at any column, split over the two words that start at multiples of 64.
pub struct AlignedWords {
    /// The [group](group_of) of the left word.
    pub column: i64,
    pub left: u64,
    pub right: u64,
}

impl AlignedWords {
    #[inline(always)]
    pub fn new(x: i64, cells: u64) -> Self {
        let both = u128::from(cells) << place_in_group(x);
        Self {
            column: group_of(x),
            left: both as u64,
            right: (both >> 64) as u64,
        }
    }
}
