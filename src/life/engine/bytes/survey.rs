//! The answers to questions about cells, worked out from tiles of bytes.
//!
//! Tiles are read in [`RowPiece`]s of 64 cells, each of which is turned into a word with a bit a cell.

use std::any::Any;
use std::ops::ControlFlow;

use super::ByteEngine;
use super::tiles::{ByteTiles, TileView};
use crate::life::bit_planes::plane_count;
use crate::life::engine::runs::RunJoiner;
use crate::life::engine::{Census, Engine, Occupancy, RunVisitor};
use crate::life::word::word_of;
use crate::life::{Bitmap, Rect, Word};
use crate::math::set_bits;

/// 64 cells of one row, from (x, y) to the right.
struct RowPiece<'a> {
    x: i64,
    y: i64,
    /// A bit for each cell that was asked about.
    mask: u64,
    now: &'a [u8; 64],
    before: &'a [u8; 64],
}

impl RowPiece<'_> {
    /// A bit for each cell that is not dead.
    fn occupied(&self) -> u64 {
        word_of(self.now, |state| state != 0) & self.mask
    }

    fn occupied_before(&self) -> u64 {
        word_of(self.before, |state| state != 0) & self.mask
    }

    /// The rectangle around some of the cells, if they are any.
    fn bounds_of(&self, cells: u64) -> Option<Rect> {
        if cells == 0 {
            return None;
        }
        Some(word_at(self.x, self.y, cells).bounds())
    }
}

fn word_at(x: i64, y: i64, cells: u64) -> Word {
    Word {
        x,
        y,
        cells,
        state: 1,
    }
}

/// The strips of one row of a tile, without those that are empty in both generations.
fn strips_in_row<'a>(view: &TileView<'a>, y: i64) -> impl Iterator<Item = RowPiece<'a>> {
    let side = view.whole.width() as usize;
    let start = (y - view.whole.top) as usize * side;
    let (now, _) = view.now[start..][..side].as_chunks::<64>();
    let (before, _) = view.before[start..][..side].as_chunks::<64>();

    let pairs = now.iter().zip(before).enumerate();
    pairs.filter_map(move |(index, (now, before))| {
        let any_state = now.iter().zip(before).fold(0, |any, (a, b)| any | a | b);
        if any_state == 0 {
            return None;
        }

        let x = view.whole.left + 64 * index as i64;
        let mask = word_at(x, y, 0).mask_of(view.part);
        let strip = RowPiece {
            x,
            y,
            mask,
            now,
            before,
        };
        (mask != 0).then_some(strip)
    })
}

fn for_each_strip(view: &TileView, mut visit: impl FnMut(RowPiece)) {
    for y in view.part.top..view.part.bottom {
        strips_in_row(view, y).for_each(&mut visit);
    }
}

/// For each tile, the rectangle around its cells of both generations.
pub fn occupied_parts(tiles: &ByteTiles) -> Vec<Rect> {
    let mut parts = Vec::new();
    for view in tiles.all_views() {
        let mut bounds = None;
        for_each_strip(&view, |strip| {
            let cells = strip.occupied() | strip.occupied_before();
            bounds = Rect::around([bounds, strip.bounds_of(cells)]);
        });
        parts.extend(bounds);
    }
    parts
}

/// The number of cells in `area`, and the rectangle around them.
pub fn occupancy(tiles: &ByteTiles, area: Rect) -> Occupancy {
    let mut total = Occupancy::default();
    for view in tiles.views(area) {
        for_each_strip(&view, |strip| {
            let cells = strip.occupied();
            total.population += u64::from(cells.count_ones());
            total.bounds = Rect::around([total.bounds, strip.bounds_of(cells)]);
        });
    }
    total
}

/// Compares `area` with the generation before.
pub fn census(tiles: &ByteTiles, area: Rect) -> Census {
    let mut census = Census::default();
    for view in tiles.views(area) {
        for_each_strip(&view, |strip| {
            let now = strip.occupied();
            let before = strip.occupied_before();
            census.population += u64::from(now.count_ones());
            census.births += u64::from((now & !before).count_ones());
            census.deaths += u64::from((before & !now).count_ones());
        });
    }
    census
}

/// A copy of the cells in `area`, for a rule with so many `states`.
pub fn capture(tiles: &ByteTiles, area: Rect, states: u16) -> Bitmap {
    let planes = plane_count(states);
    let mut bitmap = Bitmap::new(area.width() as usize, area.height() as usize, planes);

    for view in tiles.views(area) {
        for_each_strip(&view, |strip| {
            let x = strip.x - area.left;
            let y = (strip.y - area.top) as usize;
            bitmap.add_states(x, y, strip.now, strip.mask);
        });
    }
    bitmap
}

/// The number of cells in each square of `side` × `side` in `area`, row by row.
pub fn densities(tiles: &ByteTiles, area: Rect, side: u64) -> Vec<u64> {
    let squares_per_row = area.width().div_ceil(side) as usize;
    let squares_per_column = area.height().div_ceil(side) as usize;
    let mut counts = vec![0_u64; squares_per_row * squares_per_column];

    for view in tiles.views(area) {
        for_each_strip(&view, |strip| {
            let row_start = (strip.y.abs_diff(area.top) / side) as usize * squares_per_row;

            let mut uncounted = strip.occupied();
            while uncounted != 0 {
                let first_bit = u64::from(uncounted.trailing_zeros());
                let x = (strip.x + first_bit as i64).abs_diff(area.left);
                let end_bit = (first_bit + side - x % side).min(64);
                let in_square = uncounted & (u64::MAX >> (64 - end_bit));

                counts[row_start + (x / side) as usize] += u64::from(in_square.count_ones());
                uncounted &= !in_square;
            }
        });
    }
    counts
}

/// Whether `other` has each cell that `tiles` has in `area`, in the same state and `shift` away.
pub fn is_matched_by(tiles: &ByteTiles, other: &dyn Engine, area: Rect, shift: (i64, i64)) -> bool {
    let same_kind = (other as &dyn Any).downcast_ref::<ByteEngine>();
    let mut theirs = Vec::new();

    for view in tiles.views(area) {
        let part = view.part;
        let width = part.width() as usize;
        let their_part = part.shifted(shift);

        // A search may ask this in every generation, so bytes are not packed only to be unpacked.
        if let Some(other) = same_kind {
            theirs.clear();
            theirs.resize(part.area() as usize, 0);
            other.tiles.read(their_part, their_part, &mut theirs);
        } else {
            theirs = other.capture(their_part).states(theirs);
        }

        let side = view.whole.width() as usize;
        let skipped_rows = (part.top - view.whole.top) as usize;
        let start = skipped_rows * side + (part.left - view.whole.left) as usize;

        for (our_row, their_row) in view.now[start..].chunks(side).zip(theirs.chunks(width)) {
            let mut pairs = our_row.iter().zip(their_row);
            if pairs.any(|(&our, &their)| our != 0 && our != their) {
                return false;
            }
        }
    }
    true
}

/// Hands over the runs of cells in `area` in reading order, until `visit` breaks.
pub fn visit_runs(tiles: &ByteTiles, area: Rect, visit: &mut RunVisitor) -> ControlFlow<()> {
    let views = tiles.views(area);
    let mut joiner = RunJoiner::new(visit);

    for side_by_side in views.chunk_by(|left, right| left.part.top == right.part.top) {
        let rows = side_by_side[0].part;
        for y in rows.top..rows.bottom {
            for strip in side_by_side.iter().flat_map(|view| strips_in_row(view, y)) {
                for bit in set_bits(strip.occupied()) {
                    joiner.add_cell(strip.x + bit as i64, y, strip.now[bit])?;
                }
            }
        }
    }
    joiner.end_run()
}
