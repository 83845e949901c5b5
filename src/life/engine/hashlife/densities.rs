//! The cells in each pixel of a zoomed-out picture, without visiting each cell.
//!
//! The tree is followed down to squares that are no wider than a pixel. Most of those straddle
//! pixels, and parting their cells exactly is costly. So each pixel first gets a least and a most
//! count, and only those whose grade that leaves open are counted exactly.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::measure::Placed;
use super::store::{Id, Store};
use crate::life::{DensityScale, Rect};
use crate::math::set_bits;

/// For an estimate, a square is cut into 2^this blocks each way.
const BLOCK_LEVELS: u32 = 4;
const BLOCKS: usize = 1 << BLOCK_LEVELS;

/// Smaller squares are quicker to count than to estimate or to look up.
const LEAST_LEVEL_TO_ESTIMATE: u32 = 9;
const LEAST_LEVEL_TO_REMEMBER: u32 = 6;

/// What is remembered is forgotten at these sizes, to bound its memory.
const MOST_BLOCK_SUMS: usize = 1 << 14;
const MOST_PARTS: usize = 1 << 20;

/// For each corner of a square's blocks, the cells above it and to its left.
type BlockSums = [[u64; BLOCKS + 1]; BLOCKS + 1];

pub fn densities(store: &mut Store, root: Placed, area: Rect, side: u64) -> Vec<u64> {
    let columns = area.width().div_ceil(side) as usize;
    let pixels = columns * area.height().div_ceil(side) as usize;
    let mut counter = Counter {
        store,
        area,
        side,
        columns,
        counts: vec![0; pixels],
        doubts: vec![0; pixels],
        block_sums: FxHashMap::default(),
        parts: FxHashMap::default(),
    };
    counter.visit(root, Pass::Estimate);

    let scale = DensityScale::new(side);
    let mut has_doubts = false;
    for (count, doubt) in counter.counts.iter_mut().zip(&mut counter.doubts) {
        if *doubt == 0 {
            continue;
        }

        if scale.grade(*count) == scale.grade(*count + *doubt) {
            *doubt = 0;
        } else {
            *count = 0;
            has_doubts = true;
        }
    }

    if has_doubts {
        counter.visit(root, Pass::Exact);
    }
    counter.counts
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Estimate,
    /// Counts the pixels that are still in doubt, afresh.
    Exact,
}

struct Counter<'a> {
    store: &'a mut Store,
    area: Rect,
    /// Of a pixel, in cells.
    side: u64,
    columns: usize,
    /// For each pixel, the cells that it surely has, and how many more it may have.
    counts: Vec<u64>,
    doubts: Vec<u64>,
    block_sums: FxHashMap<Id, Box<BlockSums>>,
    /// The cells in a part of a square, which is counted from its corner.
    parts: FxHashMap<(Id, Rect), u64>,
}

impl Counter<'_> {
    fn visit(&mut self, placed: Placed, pass: Pass) {
        let Some(shown) = self.area.intersection(placed.area()) else {
            return;
        };
        if placed.is_empty() {
            return;
        }

        if 1 << placed.square.level <= self.side {
            self.share_out(placed, shown, pass);
        } else if self.store.is_leaf(placed.square) {
            self.add_each_cell(placed);
        } else {
            for quarter in self.store.placed_quarters(placed) {
                self.visit(quarter, pass);
            }
        }
    }

    /// For pixels that are smaller than a leaf. It leaves no doubt, so there is no second pass.
    fn add_each_cell(&mut self, leaf: Placed) {
        for (y, row) in (leaf.y..).zip(self.store.rows_in(leaf, self.area)) {
            for bit in set_bits(row.into()) {
                let (column, row) = self.pixel_of(leaf.x + bit as i64, y);
                self.counts[row * self.columns + column] += 1;
            }
        }
    }

    /// Adds a square to the one to four pixels that it touches.
    fn share_out(&mut self, placed: Placed, shown: Rect, pass: Pass) {
        let (first_column, first_row) = self.pixel_of(shown.left, shown.top);
        let (last_column, last_row) = self.pixel_of(shown.right - 1, shown.bottom - 1);
        let is_estimated = pass == Pass::Estimate && placed.square.level >= LEAST_LEVEL_TO_ESTIMATE;

        for row in first_row..=last_row {
            for column in first_column..=last_column {
                let pixel = row * self.columns + column;
                let Some(part) = self.cells_of(column, row).intersection(shown) else {
                    continue;
                };

                if is_estimated {
                    let (least, most) = self.estimate(placed, part);
                    self.counts[pixel] += least;
                    self.doubts[pixel] += most - least;
                } else if pass == Pass::Estimate || self.doubts[pixel] > 0 {
                    self.counts[pixel] += self.count_in(placed, part);
                }
            }
        }
    }

    fn pixel_of(&self, x: i64, y: i64) -> (usize, usize) {
        let column = x.abs_diff(self.area.left) / self.side;
        let row = y.abs_diff(self.area.top) / self.side;
        (column as usize, row as usize)
    }

    fn cells_of(&self, column: usize, row: usize) -> Rect {
        let left = self.area.left + (column as u64 * self.side) as i64;
        let top = self.area.top + (row as u64 * self.side) as i64;
        Rect::new(left, top, self.side, self.side)
    }

    /// The cells of the square's blocks that lie inside `part`, and of those that touch it.
    fn estimate(&mut self, placed: Placed, part: Rect) -> (u64, u64) {
        if self.block_sums.len() == MOST_BLOCK_SUMS {
            self.block_sums.clear();
        }
        let entry = self.block_sums.entry(placed.square.id);
        let sums = entry.or_insert_with(|| block_sums(self.store, placed));

        let sum = |columns: Range<usize>, rows: Range<usize>| {
            if columns.is_empty() || rows.is_empty() {
                return 0;
            }
            let in_rows_above = |row: usize| sums[row][columns.end] - sums[row][columns.start];
            in_rows_above(rows.end) - in_rows_above(rows.start)
        };

        let block_level = placed.square.level - BLOCK_LEVELS;
        let down = |distance: i64| (distance >> block_level) as usize;
        let up = |distance: i64| down(distance + (1 << block_level) - 1);

        let part = part.shifted((-placed.x, -placed.y));
        let least = sum(
            up(part.left)..down(part.right),
            up(part.top)..down(part.bottom),
        );
        let most = sum(
            down(part.left)..up(part.right),
            down(part.top)..up(part.bottom),
        );
        (least, most)
    }

    fn count_in(&mut self, placed: Placed, cells: Rect) -> u64 {
        let whole = placed.area();
        let Some(part) = cells.intersection(whole).filter(|_| !placed.is_empty()) else {
            return 0;
        };

        if self.store.is_leaf(placed.square) {
            let rows = self.store.rows_in(placed, part);
            return rows
                .into_iter()
                .map(|row| u64::from(row.count_ones()))
                .sum();
        }
        if part == whole {
            return self.store.measure(placed.square).population;
        }

        // The same cut along one axis comes again all along a pixel's edge. One at a corner hardly does.
        let is_cut_once = part.width() == whole.width() || part.height() == whole.height();
        let is_remembered = is_cut_once && placed.square.level >= LEAST_LEVEL_TO_REMEMBER;
        let key = (placed.square.id, part.shifted((-placed.x, -placed.y)));
        if is_remembered && let Some(&count) = self.parts.get(&key) {
            return count;
        }

        let mut count = 0;
        for quarter in self.store.placed_quarters(placed) {
            count += self.count_in(quarter, part);
        }

        if is_remembered {
            if self.parts.len() == MOST_PARTS {
                self.parts.clear();
            }
            self.parts.insert(key, count);
        }
        count
    }
}

fn block_sums(store: &mut Store, placed: Placed) -> Box<BlockSums> {
    let mut blocks = vec![Placed {
        x: 0,
        y: 0,
        ..placed
    }];
    for _ in 0..BLOCK_LEVELS {
        blocks = blocks
            .iter()
            .flat_map(|&block| store.placed_quarters(block))
            .collect();
        blocks.retain(|block| !block.is_empty());
    }

    let mut counts = [[0; BLOCKS]; BLOCKS];
    for Placed { square, x, y } in blocks {
        let column = (x >> square.level) as usize;
        let row = (y >> square.level) as usize;
        counts[row][column] = store.measure(square).population;
    }

    let mut sums = Box::new([[0; BLOCKS + 1]; BLOCKS + 1]);
    for (row, counts) in counts.iter().enumerate() {
        let mut in_row = 0;
        for (column, count) in counts.iter().enumerate() {
            in_row += count;
            sums[row + 1][column + 1] = sums[row][column + 1] + in_row;
        }
    }
    sums
}
