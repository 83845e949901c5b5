//! The tiled plane's inner loop.
//!
//! A tile is one word wide, so here a vector holds several rows, one below the other. Each tile's
//! rows are first shifted west and east, once. The rows above and below a vector are then the same
//! words, loaded one place earlier and one place later.

use fearless_simd::prelude::*;

use super::TiledPlane;
use super::tile::{ABOVE, BELOW, MIDDLE, TileBits, TileSet};
use crate::life::engine::packed::decay::age_dying_cells;
use crate::life::engine::packed::kernel::{Logic, NeighbourRow, Sweep, load};

/// A tile's 64 rows, with one more above and below.
const PADDED_ROWS: usize = 66;

impl Sweep for TiledPlane {
    /// Writes each awake tile's next generation over its older one, and notes which tiles to wake.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, mut logic: impl Logic<S>) {
        let lanes = S::u64s::LEN;
        let mut rows = ShiftedRows::new();
        let mut next: Vec<TileBits> = vec![[0; 64]; self.planes];

        for &id in &self.awake {
            let around = self.tiles[id as usize].around;
            let live_cells = around.map(|id| &self.bits[self.present_start(id)]);
            rows.fill(simd, &live_cells);

            for y in (0..64).step_by(lanes) {
                let above = rows.load(simd, y);
                let here = rows.load(simd, y + 1);
                let below = rows.load(simd, y + 2);
                let cells = logic.next(above, here, below);
                cells.store_slice(&mut next[0][y..][..lanes]);
            }
            if self.states > 2 {
                let now = self.words_from(self.present_start(id));
                age_dying_cells(now, next.as_flattened_mut(), self.states);
            }

            let older_start = self.older_start(id);
            let affected = overwrite(&mut self.bits[older_start..], &next);

            let tile = &mut self.tiles[id as usize];
            tile.is_awake = false;
            tile.affected = affected;
        }
    }
}

/// Copies the planes of `next` over the first of `older`. Returns the tiles that the differences
/// can affect.
#[inline(always)]
fn overwrite(older: &mut [TileBits], next: &[TileBits]) -> TileSet {
    let mut affected = TileSet::default();

    for (old, new) in older.iter_mut().zip(next) {
        let mut changes = 0;
        for (old_row, new_row) in old.iter().zip(new) {
            changes |= old_row ^ new_row;
        }

        let touched = TileSet::touched_by(old[0] ^ new[0], changes, old[63] ^ new[63]);
        affected = affected.union(touched);
        *old = *new;
    }
    affected
}

/// The live cells in and around one tile, lined up as in a [`NeighbourRow`]. Index 0 is the row
/// above the tile.
struct ShiftedRows {
    west: [u64; PADDED_ROWS],
    centre: [u64; PADDED_ROWS],
    east: [u64; PADDED_ROWS],
}

impl ShiftedRows {
    #[inline(always)]
    fn new() -> Self {
        Self {
            west: [0; PADDED_ROWS],
            centre: [0; PADDED_ROWS],
            east: [0; PADDED_ROWS],
        }
    }

    /// Takes in the middle one of nine tiles, with the borders of the others.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, tiles: &[&TileBits; 9]) {
        self.fill_one(0, tiles, ABOVE, 63);
        self.fill_one(PADDED_ROWS - 1, tiles, BELOW, 0);

        let lanes = S::u64s::LEN;
        for y in (0..64).step_by(lanes) {
            let to_the_west = &tiles[MIDDLE - 1][y..];
            let to_the_east = &tiles[MIDDLE + 1][y..];
            let row = NeighbourRow::new(simd, to_the_west, &tiles[MIDDLE][y..], to_the_east);

            row.west.store_slice(&mut self.west[y + 1..][..lanes]);
            row.centre.store_slice(&mut self.centre[y + 1..][..lanes]);
            row.east.store_slice(&mut self.east[y + 1..][..lanes]);
        }
    }

    /// Fills `index` from row `y` of the tile on `side`.
    #[inline(always)]
    fn fill_one(&mut self, index: usize, tiles: &[&TileBits; 9], side: usize, y: usize) {
        let centre = tiles[side][y];
        self.west[index] = (centre << 1) | (tiles[side - 1][y] >> 63);
        self.centre[index] = centre;
        self.east[index] = (centre >> 1) | (tiles[side + 1][y] << 63);
    }

    /// One vector of rows, from `index` down.
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, index: usize) -> NeighbourRow<S> {
        NeighbourRow {
            west: load(simd, &self.west[index..]),
            centre: load(simd, &self.centre[index..]),
            east: load(simd, &self.east[index..]),
        }
    }
}
