//! The cells in each pixel of a zoomed-out picture, without visiting each cell.
//!
//! The tree is followed down to squares that are no wider than a pixel. Most of those straddle
//! pixels, and parting their cells exactly is costly. So each pixel first gets a least and a most
//! count, and only those whose grade that leaves open are counted exactly.
//!
//! Evenly spread cells may put every pixel on the very line between two grades. But such a square is
//! a smaller one, its *tile*, laid side by side, and any part of it follows from that tile alone.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::measure::Placed;
use super::store::{EMPTY, Id, Square, Store};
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
const MOST_STRIPS: usize = 1 << 20;

/// For each corner of a square's blocks, the cells above it and to its left.
type BlockSums = [[u64; BLOCKS + 1]; BLOCKS + 1];

/// For each pixel, a count that has the right grade.
pub fn densities(store: &mut Store, root: Placed, area: Rect, side: u64) -> Vec<u64> {
    let mut counter = DensityCounter::new(store, area, side);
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

/// For each pixel, the very count.
pub fn exact_densities(store: &mut Store, root: Placed, area: Rect, side: u64) -> Vec<u64> {
    let mut counter = DensityCounter::new(store, area, side);
    counter.doubts.fill(1);
    counter.visit(root, Pass::Exact);
    counter.counts
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Estimate,
    /// Counts the pixels that are still in doubt, afresh.
    Exact,
}

struct DensityCounter<'a> {
    store: &'a mut Store,
    area: Rect,
    /// Of a pixel, in cells.
    side: u64,
    columns: usize,
    /// For each pixel, the cells that it surely has, and how many more it may have.
    counts: Vec<u64>,
    doubts: Vec<u64>,
    block_sums: FxHashMap<Id, Box<BlockSums>>,
    /// The answers of [`Self::cells_in_corner`] that reach right across a square.
    strips: FxHashMap<(Id, u64, u64), u64>,
    /// Scratch space for [`Self::count_exactly`].
    corners: Vec<u64>,
}

impl<'a> DensityCounter<'a> {
    fn new(store: &'a mut Store, area: Rect, side: u64) -> Self {
        let columns = area.width().div_ceil(side) as usize;
        let pixels = columns * area.height().div_ceil(side) as usize;
        Self {
            store,
            area,
            side,
            columns,
            counts: vec![0; pixels],
            doubts: vec![0; pixels],
            block_sums: FxHashMap::default(),
            strips: FxHashMap::default(),
            corners: Vec::new(),
        }
    }

    fn visit(&mut self, placed: Placed, pass: Pass) {
        let Some(shown) = self.area.intersection(placed.area()) else {
            return;
        };
        if placed.is_empty() {
            return;
        }

        let level = placed.square.level;
        let tile = self.tile_of(placed.square);
        let is_tiled = tile.level < level;
        let fits_pixel = |square: Square| 1 << square.level <= self.side;

        if is_tiled && (fits_pixel(tile) || self.store.is_leaf(tile)) {
            self.count_exactly(placed, tile, shown, pass);
        } else if fits_pixel(placed.square) {
            if pass == Pass::Estimate && level >= LEAST_LEVEL_TO_ESTIMATE {
                self.add_estimates(placed, shown);
            } else {
                self.count_exactly(placed, tile, shown, pass);
            }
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

    /// The smallest square that fills this one when it is repeated. Most are their own.
    fn tile_of(&self, mut square: Square) -> Square {
        while !self.store.is_leaf(square) {
            let quarters = self.store.quarters(square.id);
            if quarters != [quarters[0]; 4] {
                break;
            }
            square = Square {
                id: quarters[0],
                level: square.level - 1,
            };
        }
        square
    }

    /// Adds a least and a most count to each of the one to four pixels that a square touches.
    fn add_estimates(&mut self, placed: Placed, shown: Rect) {
        let (columns, rows) = self.pixels_of(shown);

        for row in rows {
            for column in columns.clone() {
                let Some(part) = self.cells_of(column, row).intersection(shown) else {
                    continue;
                };

                let (least, most) = self.estimate(placed, part);
                let pixel = row * self.columns + column;
                self.counts[pixel] += least;
                self.doubts[pixel] += most - least;
            }
        }
    }

    /// Adds a square's cells to the pixels that it touches.
    ///
    /// As in a summed-area table, it counts the cells above and to the left of each pixel's corners.
    fn count_exactly(&mut self, placed: Placed, tile: Square, shown: Rect, pass: Pass) {
        let (columns, rows) = self.pixels_of(shown);
        let is_wanted = |doubt: u64| pass == Pass::Estimate || doubt > 0;
        let has_wanted_pixel = rows.clone().any(|row| {
            let doubts = &self.doubts[row * self.columns..][columns.clone()];
            doubts.iter().copied().any(is_wanted)
        });
        if !has_wanted_pixel {
            return;
        }

        let mut corners = std::mem::take(&mut self.corners);
        corners.clear();
        for row in rows.start..=rows.end {
            for column in columns.start..=columns.end {
                let cells = self.cells_of(column, row);
                let x = cells.left.clamp(shown.left, shown.right).abs_diff(placed.x);
                let y = cells.top.clamp(shown.top, shown.bottom).abs_diff(placed.y);
                corners.push(self.cells_in_tiling(tile, x, y));
            }
        }

        let lines = corners.chunks(columns.len() + 1);
        for (row, (above, below)) in rows.zip(lines.clone().zip(lines.skip(1))) {
            for (index, column) in columns.clone().enumerate() {
                let pixel = row * self.columns + column;
                if is_wanted(self.doubts[pixel]) {
                    let up_to_right = below[index + 1] - above[index + 1];
                    let up_to_left = below[index] - above[index];
                    self.counts[pixel] += up_to_right - up_to_left;
                }
            }
        }
        self.corners = corners;
    }

    /// The columns and the rows of the pixels that show these cells.
    fn pixels_of(&self, cells: Rect) -> (Range<usize>, Range<usize>) {
        let (first_column, first_row) = self.pixel_of(cells.left, cells.top);
        let (last_column, last_row) = self.pixel_of(cells.right - 1, cells.bottom - 1);
        (first_column..last_column + 1, first_row..last_row + 1)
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

    /// The cells in the top-left `width` × `height` of a plane that is covered with `tile`.
    fn cells_in_tiling(&mut self, tile: Square, width: u64, height: u64) -> u64 {
        let side = 1 << tile.level;

        // Along each axis there are so many whole tiles, and then one that is cut short.
        let pieces = |length: u64| [(length >> tile.level, side), (1, length & (side - 1))];

        let mut count = 0;
        for (across, width) in pieces(width) {
            for (down, height) in pieces(height) {
                if across > 0 && down > 0 && width > 0 && height > 0 {
                    count += self.cells_in_corner(tile, width, height) * across * down;
                }
            }
        }
        count
    }

    /// The cells in the top-left `width` × `height` of a square.
    fn cells_in_corner(&mut self, square: Square, width: u64, height: u64) -> u64 {
        if self.store.is_leaf(square) {
            return self.cells_in_leaf(square, width, height);
        }

        let side = 1 << square.level;
        if width == side && height == side {
            return self.store.measure(square).population;
        }

        // The same cut along one axis comes again all along a pixel's edge. One at a corner hardly does.
        let is_strip = width == side || height == side;
        let is_remembered = is_strip && square.level >= LEAST_LEVEL_TO_REMEMBER;
        let key = (square.id, width, height);
        if is_remembered && let Some(&count) = self.strips.get(&key) {
            return count;
        }

        let half = side / 2;
        let widths = [width.min(half), width.saturating_sub(half)];
        let heights = [height.min(half), height.saturating_sub(half)];

        let mut count = 0;
        for (index, id) in self.store.quarters(square.id).into_iter().enumerate() {
            let width = widths[index % 2];
            let height = heights[index / 2];
            if id != EMPTY && width > 0 && height > 0 {
                let level = square.level - 1;
                count += self.cells_in_corner(Square { id, level }, width, height);
            }
        }

        if is_remembered {
            if self.strips.len() == MOST_STRIPS {
                self.strips.clear();
            }
            self.strips.insert(key, count);
        }
        count
    }

    fn cells_in_leaf(&self, leaf: Square, width: u64, height: u64) -> u64 {
        let rows = self.store.rule.occupied_rows(self.store.leaf(leaf.id));
        let columns = u16::MAX >> (16 - width);

        // A fixed number of rounds lets the compiler count all the rows at once.
        let mut count = 0;
        for (y, row) in (0..).zip(rows) {
            let cells = if y < height as u16 { row & columns } else { 0 };
            count += cells.count_ones() as u16;
        }
        count.into()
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
