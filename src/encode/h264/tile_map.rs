//! Finding the places where the picture before showed the same tiles as a part of this one.
//!
//! A tile is known by a hash of its luma. So a caption or a mark over some cells needs no care: those
//! tiles are just unlike the others.

use std::array;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u32x16};

use super::motion::{MotionVector, Partition};
use super::planes::{BLOCK_SIDE, Plane, SIDE, SampleRows, Spot};
use crate::frame::Tiling;

/// A tile is looked for in a window of so many tiles each way, with itself in the middle.
const WINDOW: usize = 32;
const MIDDLE: i32 = WINDOW as i32 / 2;

/// A column is near another up to so many tiles away.
const NEAR_REACH: u32 = 3;
/// A bit for each column that is near the column `NEAR_REACH`.
const NEAR_COLUMNS: u64 = (1 << (2 * NEAR_REACH + 1)) - 1;

/// The number of no tile. A map has half a window of them on every side.
const NO_TILE: u8 = 0;
const BORDER: usize = WINDOW / 2;

/// For each row of a window, a bit for each column.
type WindowBits = [u32; WINDOW];

/// Gives each kind of tile a number, which is quicker to compare than its hash. Past 255 kinds the
/// numbers come round again, and a few matches are false.
pub struct TileNumbers {
    by_hash: Vec<u8>,
    last: u8,
}

impl TileNumbers {
    pub fn new() -> Self {
        Self {
            by_hash: vec![NO_TILE; 1 << u16::BITS],
            last: NO_TILE,
        }
    }

    /// The number of the tile whose columns have these hashes.
    #[inline(always)]
    fn number_of(&mut self, column_hashes: &[u16]) -> u8 {
        const MIXER: u32 = 0x9e37_79b5;

        let mut hash: u32 = 0;
        for &column in column_hashes {
            hash = hash.wrapping_add(column.into()).wrapping_mul(MIXER);
        }

        let number = &mut self.by_hash[(hash >> u16::BITS) as usize];
        if *number == NO_TILE {
            self.last = self.last % u8::MAX + 1;
            *number = self.last;
        }
        *number
    }
}

/// The numbers of the tiles of one slice.
pub struct TileMap {
    tiling: Tiling,
    /// The column of tiles that has each column of pixels, and the same for rows.
    column_of: Vec<u16>,
    row_of: Vec<u16>,
    tiles: Vec<u8>,
    stride: usize,
}

impl TileMap {
    /// The `tiling` must count from the corner of the plane.
    pub fn new(luma: &Plane, tiling: Tiling, numbers: &mut TileNumbers, simd: Level) -> Self {
        let column_of = tile_of_each_pixel(luma.width, tiling.width, tiling.cut.x);
        let row_of = tile_of_each_pixel(luma.height, tiling.height, tiling.cut.y);
        let stride = (luma.width + tiling.cut.x).div_ceil(tiling.width) + 2 * BORDER;

        let mut tiles = vec![NO_TILE; BORDER * stride];
        let mut column_hashes = vec![0; luma.width];
        let mut rest = &luma.samples[..];
        for rows_of_tile in row_of.chunk_by(u16::eq) {
            let samples = rest
                .split_off(..rows_of_tile.len() * luma.width)
                .unwrap_or_default();
            dispatch!(simd, _ => hash_down(&mut column_hashes, samples));

            let first_width = luma.width.min(tiling.width - tiling.cut.x);
            let (first, others) = column_hashes.split_at(first_width);
            tiles.extend([NO_TILE; BORDER]);
            tiles.push(numbers.number_of(first));
            tiles.extend(
                others
                    .chunks(tiling.width)
                    .map(|columns| numbers.number_of(columns)),
            );
            tiles.extend([NO_TILE; BORDER]);
        }
        tiles.resize(tiles.len() + BORDER * stride, NO_TILE);

        Self {
            tiling,
            column_of,
            row_of,
            tiles,
            stride,
        }
    }
}

fn tile_of_each_pixel(pixels: usize, tile_side: usize, cut: usize) -> Vec<u16> {
    (cut..cut + pixels)
        .map(|pixel| (pixel / tile_side) as u16)
        .collect()
}

/// Sets the hash of each column of some rows of samples.
#[inline(always)]
fn hash_down(column_hashes: &mut [u16], samples: &[u8]) {
    const MIXER: u16 = 0x9e35;

    column_hashes.fill(0);
    for row in samples.chunks(column_hashes.len()) {
        for (hash, &sample) in column_hashes.iter_mut().zip(row) {
            *hash = hash.wrapping_mul(MIXER).wrapping_add(sample.into());
        }
    }
}

/// Turns columns of the window into vectors and back, or does so for its rows.
struct WindowAxis {
    /// In quarters of a pixel.
    tile: i32,
    to_first_place: i32,
    /// 2³² divided by `tile`, which spares a division for each partition.
    reciprocal: i64,
}

impl WindowAxis {
    /// From the side of a tile, and how much of the first is cut off now and in the picture before.
    fn new(side: usize, cut: usize, previous_cut: usize) -> Self {
        let tile = 4 * side as i32;
        Self {
            tile,
            to_first_place: 4 * (cut as i32 - previous_cut as i32) - MIDDLE * tile,
            reciprocal: (1 << 32) / i64::from(tile) + 1,
        }
    }

    fn distance_to(&self, place: i32) -> i32 {
        self.to_first_place + place * self.tile
    }

    fn nearest_place(&self, distance: i16) -> i32 {
        let from_first = i32::from(distance) - self.to_first_place + self.tile / 2;
        let place = (i64::from(from_first) * self.reciprocal) >> 32;
        place.clamp(0, WINDOW as i64 - 1) as i32
    }
}

/// A vector to a place that has all the tiles of a partition.
#[derive(Clone, Copy, Default)]
pub struct TileMatch {
    pub vector: MotionVector,
    pub bits: u32,
}

/// A few of them. Some may be the same.
pub type TileMatches = [TileMatch; 3];

#[inline(always)]
pub fn cheapest([a, b, c]: TileMatches) -> TileMatch {
    let better = if b.bits < a.bits { b } else { a };
    if c.bits < better.bits { c } else { better }
}

/// Matches the tiles of one macroblock at a time with those of the picture before.
pub struct TileMatcher<'a> {
    current: &'a TileMap,
    previous: &'a TileMap,
    across: WindowAxis,
    down: WindowAxis,
    /// The macroblock's column of tiles that has each of its columns of pixels, and the same for rows.
    column_of: [u8; SIDE],
    row_of: [u8; SIDE],
    /// Where each of its tiles is found, row by row.
    windows: Vec<WindowBits>,
    simd: Level,
}

impl<'a> TileMatcher<'a> {
    /// None unless the tiles of both maps are of one size.
    pub fn new(current: &'a TileMap, previous: &'a TileMap, simd: Level) -> Option<Self> {
        let now = current.tiling;
        let before = previous.tiling;
        if now.width != before.width || now.height != before.height {
            return None;
        }

        Some(Self {
            current,
            previous,
            across: WindowAxis::new(now.width, now.cut.x, before.cut.x),
            down: WindowAxis::new(now.height, now.cut.y, before.cut.y),
            column_of: [0; SIDE],
            row_of: [0; SIDE],
            windows: Vec::new(),
            simd,
        })
    }

    /// The shortest vector that takes tiles to tiles. It is the camera's, if that is slow.
    pub fn camera_vector(&self) -> MotionVector {
        self.vector_to(self.across.nearest_place(0), self.down.nearest_place(0))
    }

    #[inline(always)]
    fn vector_to(&self, column: i32, row: i32) -> MotionVector {
        MotionVector::ZERO.moved(self.across.distance_to(column), self.down.distance_to(row))
    }

    /// The vectors that take tiles to tiles, up to `reach` tiles from the `middle` along each axis.
    pub fn vectors_around(
        &self,
        middle: MotionVector,
        reach: i32,
    ) -> impl Iterator<Item = MotionVector> {
        let column = self.across.nearest_place(middle.x);
        let row = self.down.nearest_place(middle.y);

        (row - reach..=row + reach)
            .flat_map(move |y| (column - reach..=column + reach).map(move |x| self.vector_to(x, y)))
    }

    /// Looks for each tile of the macroblock at this corner.
    pub fn look_for(&mut self, corner: Spot) {
        let columns = &self.current.column_of[corner.x as usize..][..SIDE];
        let rows = &self.current.row_of[corner.y as usize..][..SIDE];
        self.column_of = array::from_fn(|x| (columns[x] - columns[0]) as u8);
        self.row_of = array::from_fn(|y| (rows[y] - rows[0]) as u8);

        self.windows.clear();
        for row in rows[0]..rows[SIDE - 1] + 1 {
            for column in columns[0]..columns[SIDE - 1] + 1 {
                let window =
                    dispatch!(self.simd, simd => self.find(simd, column.into(), row.into()));
                self.windows.push(window);
            }
        }
    }

    #[inline(always)]
    fn find<S: Simd>(&self, simd: S, column: usize, row: usize) -> WindowBits {
        let wanted = self.current.tiles[(row + BORDER) * self.current.stride + column + BORDER];
        let stride = self.previous.stride;

        // With the border, the window's corner has the tile's own column and row.
        let offered = SampleRows::new(&self.previous.tiles[row * stride + column..], stride);
        let mut window = [0; WINDOW];
        for (y, bits) in window.iter_mut().enumerate() {
            let tiles = u8x32::from_slice(simd, offered.slice(y, WINDOW));
            *bits = tiles.simd_eq(wanted).to_bitmask() as u32;
        }
        window
    }

    /// The columns and the rows of the macroblock's tiles that a partition touches.
    #[inline(always)]
    pub fn tiles_under(&self, partition: Partition) -> [Range<usize>; 2] {
        let [x, y, width, height] = partition.scaled(BLOCK_SIDE);
        let along = |tile_of: &[u8; SIDE], start: usize, length: usize| {
            usize::from(tile_of[start % SIDE])
                ..usize::from(tile_of[(start + length - 1) % SIDE]) + 1
        };
        [
            along(&self.column_of, x, width),
            along(&self.row_of, y, height),
        ]
    }

    #[inline(always)]
    fn for_each_window(&self, partition: Partition, mut visit: impl FnMut(&WindowBits)) {
        let [columns, rows] = self.tiles_under(partition);
        let all_columns = usize::from(self.column_of[SIDE - 1]) + 1;

        for row in rows {
            for window in
                &self.windows[row * all_columns + columns.start..row * all_columns + columns.end]
            {
                visit(window);
            }
        }
    }

    /// The vector that is nearest to the `predicted` one, if it leads to the partition's tiles.
    #[inline(always)]
    pub fn match_at(&self, partition: Partition, predicted: MotionVector) -> Option<MotionVector> {
        let column = self.across.nearest_place(predicted.x);
        let row = self.down.nearest_place(predicted.y);

        let mut columns = u32::MAX;
        self.for_each_window(partition, |window| columns &= window[row as usize]);
        ((columns >> column) & 1 == 1).then(|| self.vector_to(column, row))
    }

    /// The likeliest cheap matches of a partition, besides [that at](Self::match_at) the `predicted` vector.
    /// None if there is no other.
    #[inline]
    pub fn matches(&self, partition: Partition, predicted: MotionVector) -> Option<TileMatches> {
        dispatch!(self.simd, simd => self.matches_with(simd, partition, predicted))
    }

    #[inline(always)]
    fn matches_with<S: Simd>(
        &self,
        simd: S,
        partition: Partition,
        predicted: MotionVector,
    ) -> Option<TileMatches> {
        let column = self.across.nearest_place(predicted.x);
        let row = self.down.nearest_place(predicted.y);

        let common = self.common_places(simd, partition, [column, row]);
        let any_rows = rows_with(common, u32::MAX);
        if any_rows == 0 {
            return None;
        }

        let near_columns = (NEAR_COLUMNS << column >> NEAR_REACH) as u32;

        // A vector that differs in just one direction is cheapest. So these are the nearest row with any
        // match, with one in the same column, and with one near that.
        let window: [[u32; WINDOW / 2]; 2] = [common[0].into(), common[1].into()];
        let mut matches = TileMatches::default();
        for (found, rows) in matches.iter_mut().zip([
            any_rows,
            rows_with(common, 1 << column),
            rows_with(common, near_columns),
        ]) {
            let found_row = nearest_bit(if rows == 0 { any_rows } else { rows }, row);
            let found_column =
                nearest_bit(window.as_flattened()[found_row as usize % WINDOW], column);

            let vector = self.vector_to(found_column, found_row);
            let bits = (vector - predicted).bits();
            *found = TileMatch { vector, bits };
        }
        Some(matches)
    }

    /// The places that have every tile of the partition, but for one: the window's upper half, and its lower.
    #[inline(always)]
    fn common_places<S: Simd>(
        &self,
        simd: S,
        partition: Partition,
        left_out: [i32; 2],
    ) -> [u32x16<S>; 2] {
        let [column, row] = left_out.map(|place| place as u32);
        let all = u32x16::splat(simd, u32::MAX);
        let all_but_one = u32x16::splat(simd, !(1 << column));
        let upper_rows = u32x16::from_fn(simd, |lane| lane as u32);
        let lower_rows = upper_rows + WINDOW as u32 / 2;

        let mut common = [
            upper_rows.simd_eq(row).select(all_but_one, all),
            lower_rows.simd_eq(row).select(all_but_one, all),
        ];
        self.for_each_window(
            partition,
            #[inline(always)]
            |window| {
                common[0] &= u32x16::from_slice(simd, &window[..WINDOW / 2]);
                common[1] &= u32x16::from_slice(simd, &window[WINDOW / 2..]);
            },
        );
        common
    }
}

/// A bit for each row of a window that has a bit set in any of these columns.
#[inline(always)]
fn rows_with<S: Simd>([upper, lower]: [u32x16<S>; 2], columns: u32) -> u32 {
    let empty_upper = (upper & columns).simd_eq(0).to_bitmask();
    let empty_lower = (lower & columns).simd_eq(0).to_bitmask();
    !((empty_upper | empty_lower << (WINDOW / 2)) as u32)
}

/// The place of the set bit that is nearest to `place`. There must be one.
#[inline(always)]
fn nearest_bit(bits: u32, place: i32) -> i32 {
    let upwards = (bits >> place).trailing_zeros() as i32;
    let downwards = (bits << (31 - place)).leading_zeros() as i32;
    std::hint::select_unpredictable(upwards <= downwards, place + upwards, place - downwards)
}
