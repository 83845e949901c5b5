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
