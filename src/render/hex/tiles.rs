//! Hexagons as pixels, from rectangular tiles.
//!
//! A *strip* is the pixels from the middle of one row of hexagons to the middle of the next. Cut at
//! every upright side, it falls into tiles that each show just two cells, one above the other:
//!
//! ```text
//! |  A  :  A  |
//!  `-.  :  .-'
//!   B  `|'  C
//! ```
//!
//! There are more pairs of faces than a layer has tiles. So tiles are made when first needed, and
//! copied into a layer of single pixels.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::blends::blend;
use super::honeycomb::Honeycomb;
use super::outlines::{Hexagon, fills_hexagon, whole};
use super::painter::HexPainter;
use crate::life::Rect;
use crate::render::Color;
use crate::render::faces::PAGE;
use crate::render::geometry::Geometry;
use crate::vector::{self, PIXEL, Path, Point, divide_rounded};

/// The tiles are forgotten once they take this many bytes, with so many more for each one's entry.
const MAX_TILE_BYTES: usize = 16 << 20;
const ENTRY_BYTES: usize = 64;

/// The coverage of a pixel that lies wholly inside a path.
const FULL: u32 = 255;

/// The cells whose grid lines cross the strip under a cell, in columns and rows from it: A, the
/// next in its row, B and C.
const AROUND: [(i64, i64); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

/// All that the shapes in the strip under one cell depend on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct StripKey {
    scale: u16,
    /// From the top of the strip's pixels to the middle of the upper row.
    middle: i16,
    /// The columns of pixels that are above B.
    split: u16,
    /// A bit for each of [`AROUND`] that has grid lines.
    lined: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TileKey {
    cut: StripKey,
    /// Whether the lower cell is C.
    is_right: bool,
    upper: u8,
    lower: u8,
}

impl TileKey {
    /// In pixels from the upper cell's left side.
    fn columns(&self) -> Range<usize> {
        if self.is_right {
            self.cut.split.into()..self.cut.scale.into()
        } else {
            0..self.cut.split.into()
        }
    }
}

/// How much of each pixel under one cell the shapes cover, row by row.
struct CellCoverage {
    upper: Vec<u8>,
    /// The upper row's hexagons, with the gaps around their bodies.
    whole_upper: Vec<u8>,
    lower: Vec<u8>,
    lines: Vec<u8>,
}

/// What one thread keeps from frame to frame. No pixel depends on it.
#[derive(Default)]
pub struct TileCache {
    coverages: FxHashMap<StripKey, CellCoverage>,
    tiles: FxHashMap<TileKey, Vec<u8>>,
    indexes: FxHashMap<Color, u8>,
    bytes: usize,
}

/// Draws the hexagons of one scene.
pub struct Tiler<'a> {
    pub painter: &'a HexPainter,
    pub cache: &'a mut TileCache,
    pub honeycomb: &'a Honeycomb,
    pub faces: &'a [u8],
    /// The columns and rows that have any grid.
    pub lined: Rect,
    /// The window's, row by row. They start as the background.
    pub pixels: &'a mut [u8],
    pub width: usize,
}

impl Tiler<'_> {
    pub fn draw(&mut self) {
        for row in -1..self.honeycomb.rows() {
            if self.cache.bytes > MAX_TILE_BYTES {
                *self.cache = TileCache::default();
            }
            self.draw_strip(row);
        }
    }

    /// Draws from the middle of `row` to the middle of the next.
    fn draw_strip(&mut self, row: i64) {
        let honeycomb = self.honeycomb;
        let rows = strip_rows(honeycomb, row);
        let height = (self.pixels.len() / self.width) as i64;
        if rows.is_empty() || rows.end <= 0 || rows.start >= height {
            return;
        }

        let mut cut = StripKey {
            scale: honeycomb.scale.pixels as u16,
            middle: (honeycomb.middle_of(row) - rows.start * PIXEL) as i16,
            split: (honeycomb.left_pixel(1, row + 1) - honeycomb.left_pixel(0, row)) as u16,
            lined: 0,
        };
        let upper_faces = self.faces_of(row);
        let lower_faces = self.faces_of(row + 1);

        let first = honeycomb.column_at(0, row).max(-1);
        let last = honeycomb.column_at(self.width as i64 - 1, row);
        for column in first..=last.min(honeycomb.columns() - 1) {
            if self.painter.geometry.grid {
                cut.lined = lined_cells(self.lined, column, row);
            }

            for is_right in [false, true] {
                let key = TileKey {
                    cut,
                    is_right,
                    upper: face_in(&self.faces[upper_faces.clone()], column),
                    lower: face_in(
                        &self.faces[lower_faces.clone()],
                        column + i64::from(is_right),
                    ),
                };
                let is_blank = key.upper == PAGE && key.lower == PAGE && cut.lined == 0;
                if !is_blank && !key.columns().is_empty() {
                    self.draw_tile(key, column, row, rows.start);
                }
            }
        }
    }

    /// Where a row is among the faces. It is empty if the scene has no such row.
    fn faces_of(&self, row: i64) -> Range<usize> {
        match self.honeycomb.index_of(0, row) {
            Some(start) => start..start + self.honeycomb.columns() as usize,
            None => 0..0,
        }
    }

    /// Copies the part of a tile that is in the window. `column` and `row` are its upper cell's.
    fn draw_tile(&mut self, key: TileKey, column: i64, row: i64, top: i64) {
        let tile = match self.cache.tiles.get(&key) {
            Some(tile) => tile,
            None => {
                let tile = self.make_tile(key, column, row);
                self.cache.bytes += tile.len() + ENTRY_BYTES;
                self.cache.tiles.entry(key).or_insert(tile)
            }
        };

        let columns = key.columns();
        let left = self.honeycomb.left_pixel(column, row) + columns.start as i64;
        let start = left.max(0);
        let end = (left + columns.len() as i64).min(self.width as i64);
        if start >= end {
            return;
        }

        let tile_rows = tile.chunks(columns.len()).skip((-top).max(0) as usize);
        let window_rows = self.pixels[top.max(0) as usize * self.width..].chunks_mut(self.width);
        for (source, target) in tile_rows.zip(window_rows) {
            let shown = &source[(start - left) as usize..(end - left) as usize];
            target[start as usize..end as usize].copy_from_slice(shown);
        }
    }

    fn make_tile(&mut self, key: TileKey, column: i64, row: i64) -> Vec<u8> {
        let painter = self.painter;
        let TileCache {
            coverages, indexes, ..
        } = &mut *self.cache;
        let coverage = coverages
            .entry(key.cut)
            .or_insert_with(|| cover(self.honeycomb, painter.geometry, key.cut, column, row));

        let color_around = |face: u8| painter.colors[usize::from(painter.shades.around(face))];
        let around_upper = color_around(key.upper);
        let around_lower = color_around(key.lower);

        let mut tile = Vec::new();
        for row_start in (0..coverage.upper.len()).step_by(key.cut.scale.into()) {
            for x in key.columns() {
                let upper = u32::from(coverage.upper[row_start + x]);
                let lower = u32::from(coverage.lower[row_start + x]);
                let line = u32::from(coverage.lines[row_start + x]);

                let mut background = FULL.saturating_sub(upper + lower);
                if fills_hexagon(painter.geometry) && upper + lower > 0 {
                    background = 0;
                }

                let whole_upper = u32::from(coverage.whole_upper[row_start + x]);
                let upper_gap = background.min(whole_upper.saturating_sub(upper));

                // The line lies over all the rest.
                let unlined = FULL - line;
                let color = blend(&[
                    (painter.colors[usize::from(key.upper)], upper * unlined),
                    (painter.colors[usize::from(key.lower)], lower * unlined),
                    (around_upper, upper_gap * unlined),
                    (around_lower, (background - upper_gap) * unlined),
                    (
                        painter.colors[painter.grid_paint.0],
                        (upper + lower + background) * line,
                    ),
                ]);
                let index = indexes.entry(color);
                tile.push(*index.or_insert_with(|| painter.blends.nearest(color)));
            }
        }
        tile
    }
}

/// The rows of pixels from the middle of a row of hexagons to the middle of the next.
fn strip_rows(honeycomb: &Honeycomb, row: i64) -> Range<i64> {
    let top = divide_rounded(honeycomb.middle_of(row), PIXEL);
    let bottom = divide_rounded(honeycomb.middle_of(row + 1), PIXEL);
    top..bottom
}

/// Beyond the ends of a row, the page shows.
fn face_in(row: &[u8], column: i64) -> u8 {
    match usize::try_from(column) {
        Ok(column) if column < row.len() => row[column],
        _ => PAGE,
    }
}

/// As [`StripKey::lined`] has them.
fn lined_cells(places: Rect, column: i64, row: i64) -> u8 {
    let mut lined = 0;
    for (bit, (across, down)) in AROUND.into_iter().enumerate() {
        if places.holds(Rect::new(column + across, row + down, 1, 1)) {
            lined |= 1 << bit;
        }
    }
    lined
}

/// Fills the shapes in the strip under a cell.
fn cover(
    honeycomb: &Honeycomb,
    geometry: Geometry,
    cut: StripKey,
    column: i64,
    row: i64,
) -> CellCoverage {
    let hexagon = |across, down| Hexagon::snapped(honeycomb, geometry, column + across, row + down);

    let mut upper = Path::default();
    hexagon(0, 0).add_body(&mut upper, geometry);

    // Where hexagons are nudged, the next one has half of this one's last column of pixels.
    let mut whole_upper = Path::default();
    hexagon(0, 0).add_body(&mut whole_upper, whole(geometry));
    hexagon(1, 0).add_body(&mut whole_upper, whole(geometry));

    let mut lower = Path::default();
    hexagon(0, 1).add_body(&mut lower, geometry);
    hexagon(1, 1).add_body(&mut lower, geometry);

    let mut lines = Path::default();
    for (bit, (across, down)) in AROUND.into_iter().enumerate() {
        if cut.lined & (1 << bit) != 0 {
            for side in 0..6 {
                hexagon(across, down).add_side(&mut lines, side, PIXEL);
            }
        }
    }

    let rows = strip_rows(honeycomb, row);
    let left = honeycomb.left_pixel(column, row);
    let filled = |mut path: Path| {
        path.shift(Point::new(-left * PIXEL, -rows.start * PIXEL));
        let height = (rows.end - rows.start) as usize;
        vector::fill(&path, honeycomb.scale.pixels as usize, height)
    };
    CellCoverage {
        upper: filled(upper),
        whole_upper: filled(whole_upper),
        lower: filled(lower),
        lines: filled(lines),
    }
}
