//! The exact number of cells in each block of a grid, at a cost that follows the blocks.
//!
//! The tree's squares need not line up with the grid, and parting their cells is costly. But all
//! squares of one size lie alike on it. So the counts of a square's blocks, its *patch*, are worked
//! out once, and added wherever that square occurs.

use rustc_hash::FxHashMap;

use super::densities::exact_densities;
use super::measure::Placed;
use super::store::{Id, Store};
use crate::life::Rect;

/// A square that has a patch is 2^this blocks wide.
const PATCH_LEVELS: u32 = 4;

/// The cells in each block of 2^`level` a side, row by row. `area` is made of whole blocks.
pub fn block_counts(store: &mut Store, root: Placed, area: Rect, level: u32) -> Vec<u64> {
    let columns = (area.width() >> level) as usize;
    let rows = (area.height() >> level) as usize;
    let mut counter = BlockCounter {
        store,
        area,
        level,
        counts: vec![0; columns * rows],
        patches: FxHashMap::default(),
    };
    counter.visit(root);
    counter.counts
}

struct BlockCounter<'a> {
    store: &'a mut Store,
    area: Rect,
    level: u32,
    counts: Vec<u64>,
    patches: FxHashMap<Id, Vec<u64>>,
}

impl BlockCounter<'_> {
    fn visit(&mut self, placed: Placed) {
        if placed.is_empty() || self.area.intersection(placed.area()).is_none() {
            return;
        }

        if placed.square.level <= self.level + PATCH_LEVELS {
            self.add_patch(placed);
            return;
        }
        for quarter in self.store.placed_quarters(placed) {
            self.visit(quarter);
        }
    }

    fn add_patch(&mut self, placed: Placed) {
        let level = self.level;
        let patch_area = self.blocks_around(placed.area());
        let Some(shown) = patch_area.intersection(self.area) else {
            return;
        };

        let count_patch = || exact_densities(self.store, placed, patch_area, 1 << level);
        let patch = self
            .patches
            .entry(placed.square.id)
            .or_insert_with(count_patch);

        // The place of the block at the left end of a row of `shown`, among the counts of `area`.
        let blocks = |cells: u64| (cells >> level) as usize;
        let row_start = |area: Rect, row: usize| {
            let rows_above = blocks(shown.top.abs_diff(area.top)) + row;
            rows_above * blocks(area.width()) + blocks(shown.left.abs_diff(area.left))
        };

        for row in 0..blocks(shown.height()) {
            let added = &patch[row_start(patch_area, row)..][..blocks(shown.width())];
            let counts = &mut self.counts[row_start(self.area, row)..];
            for (count, added) in counts.iter_mut().zip(added) {
                *count += added;
            }
        }
    }

    /// The whole blocks that hold these cells.
    fn blocks_around(&self, cells: Rect) -> Rect {
        let start_of_block = |cell: i64| cell >> self.level << self.level;
        Rect {
            left: start_of_block(cells.left),
            top: start_of_block(cells.top),
            right: start_of_block(cells.right - 1) + (1 << self.level),
            bottom: start_of_block(cells.bottom - 1) + (1 << self.level),
        }
    }
}
