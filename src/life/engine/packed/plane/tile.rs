//! One tile of the open plane, and how it refers to the tiles around it.
//!
//! A *side* is a place among the nine tiles around a tile, itself included, in reading order:
//!
//! ```text
//! 0 1 2
//! 3 4 5
//! 6 7 8
//! ```

use crate::math::set_bits;

/// The side of the tile itself. The sides west and east of any side are one less and one more.
pub const MIDDLE: usize = 4;
pub const ABOVE: usize = 1;
pub const BELOW: usize = 7;

/// The side on which a tile lies, as seen from its neighbour on `side`.
pub fn opposite(side: usize) -> usize {
    8 - side
}

/// A tile's place in the plane's lists.
pub type TileId = u32;

/// The tile that stands for all missing ones. It is never stepped, so it stays empty.
pub const VOID: TileId = 0;

/// One bit plane of one generation of a tile: a word for each row.
pub type TileBits = [u64; 64];

/// Where a tile lies, counted in tiles.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TilePosition {
    pub column: i64,
    pub row: i64,
}

impl TilePosition {
    /// The position of the tile on `side`.
    pub fn beside(self, side: usize) -> Self {
        let side = side as i64;
        Self {
            column: self.column + side % 3 - 1,
            row: self.row + side / 3 - 1,
        }
    }
}

/// All that is known of a tile but its cells.
#[derive(Clone, Default)]
pub struct Tile {
    pub position: TilePosition,
    /// The tile on each side.
    pub around: [TileId; 9],
    /// Whether it is on the list for the next step.
    pub is_awake: bool,
    /// The tiles that the changes of its last step can affect.
    pub affected: TileSet,
}

impl Tile {
    /// A tile that is dropped is unlinked from all nine sides, its own included.
    pub fn is_in_use(&self) -> bool {
        self.around[MIDDLE] != VOID
    }
}

/// Some of the nine tiles around a tile, with a bit for each side.
#[derive(Clone, Copy, Default)]
pub struct TileSet(u16);

impl TileSet {
    /// The tiles that some cells lie in or next to, given those of the cells that are in the top
    /// row, in any row and in the bottom row.
    #[inline(always)]
    pub fn touched_by(top_row: u64, any_row: u64, bottom_row: u64) -> Self {
        let above = touched_in_row(top_row);
        let level = touched_in_row(any_row);
        let below = touched_in_row(bottom_row);
        Self(above | (level << 3) | (below << 6))
    }

    pub fn with(self, side: usize) -> Self {
        Self(self.0 | (1 << side))
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn sides(self) -> impl Iterator<Item = usize> {
        set_bits(self.0.into())
    }
}

/// Which of three tiles side by side a word of the middle one touches, as three bits.
#[inline(always)]
fn touched_in_row(cells: u64) -> u16 {
    let west = (cells & 1) as u16;
    let middle = u16::from(cells != 0);
    let east = (cells >> 63) as u16;
    west | (middle << 1) | (east << 2)
}
