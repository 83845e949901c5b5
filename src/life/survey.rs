//! The questions asked of a universe's cells.

use fearless_simd::dispatch;

use super::block::Block;
use super::decay::{plane_count, state_at};
use super::{Bitmap, Rect, World};
use crate::math::set_bits;

const EVERYWHERE: Rect = Rect {
    left: -(1 << 62),
    top: -(1 << 62),
    right: 1 << 62,
    bottom: 1 << 62,
};

/// The cells that are not dead, and how the last step changed their number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub population: u64,
    pub births: u64,
    pub deaths: u64,
}

/// Neighbouring cells of one row in one state, which is never 0.
#[derive(Clone, Copy)]
pub struct Run {
    pub x: i64,
    pub y: i64,
    pub length: u64,
    pub state: u8,
}

impl Run {
    /// One past the last column.
    pub fn end(&self) -> i64 {
        self.x + self.length as i64
    }
}

impl World {
    /// The number of cells in `area` that are not dead, and the rectangle around them.
    pub fn measure_in(&self, area: Rect) -> (u64, Option<Rect>) {
        let (mut population, mut bounds) = (0, None);
        for block in self.blocks(area) {
            let part = dispatch!(self.level, _ => block.measure());
            (population, bounds) = (population + part.0, Rect::around([bounds, part.1]));
        }
        (population, bounds)
    }

    pub fn measure(&self) -> (u64, Option<Rect>) {
        self.measure_in(EVERYWHERE)
    }

    pub fn population(&self) -> u64 {
        self.measure().0
    }

    pub fn bounds_in(&self, area: Rect) -> Option<Rect> {
        self.measure_in(area).1
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.measure().1
    }

    pub fn census(&self) -> Census {
        let mut census = Census::default();
        for block in self.blocks(EVERYWHERE) {
            let earlier = if self.elapsed() == 0 {
                block
            } else {
                block.earlier()
            };
            dispatch!(self.level, _ => for row in 0..block.rows {
                let (now, before) = (block.occupied(row), earlier.occupied(row));
                census.population += u64::from(now.count_ones());
                census.births += u64::from((now & !before).count_ones());
                census.deaths += u64::from((before & !now).count_ones());
            });
        }
        census
    }

    /// A copy of the cells in `area`, which the caller has checked is small enough.
    pub fn capture(&self, area: Rect) -> Bitmap {
        let mut bitmap = Bitmap::new(
            area.width() as usize,
            area.height() as usize,
            plane_count(self.rule().states()),
        );
        for block in self.blocks(area) {
            let (x, y) = (block.x - area.left, (block.y - area.top) as usize);
            for plane in 0..block.planes {
                (0..block.rows)
                    .for_each(|row| bitmap.add(plane, x, y + row, block.word(row, plane)));
            }
        }
        bitmap
    }

    /// For each square of `side` cells in `area`, row by row, how many of them are not dead.
    pub fn densities(&self, area: Rect, side: u64) -> Vec<u32> {
        let columns = area.width().div_ceil(side) as usize;
        let mut counts = vec![0u32; columns * area.height().div_ceil(side) as usize];
        for block in self.blocks(area) {
            let mut rows = [0; 64];
            (0..block.rows).for_each(|row| rows[row] = block.occupied(row));
            let mut columns_left = rows.iter().fold(0, |any, row| any | row);
            while columns_left != 0 {
                let bit = u64::from(columns_left.trailing_zeros());
                let (x, y) = (
                    (block.x + bit as i64 - area.left) as u64,
                    (block.y - area.top) as u64,
                );
                let in_square =
                    columns_left & !u64::MAX.unbounded_shl((bit + side - x % side).min(64) as u32);
                let (first, rest) =
                    rows[..block.rows].split_at((side - y % side).min(block.rows as u64) as usize);
                let squares = counts[(y / side) as usize * columns + (x / side) as usize..]
                    .iter_mut()
                    .step_by(columns);
                let bands = [first]
                    .into_iter()
                    .chain(rest.chunks(side.min(64) as usize));
                dispatch!(self.level, _ => for (count, rows) in squares.zip(bands) {
                    *count = count.saturating_add(rows.iter().map(|row| (row & in_square).count_ones()).sum());
                });
                columns_left ^= in_square;
            }
        }
        counts
    }

    /// Whether `other` has each of this world's cells in `area`, in the same state, `shift` away.
    pub(super) fn is_matched_by(&self, other: &Self, area: Rect, shift: (i64, i64)) -> bool {
        self.blocks(area).all(|block| {
            (0..block.rows).all(|row| {
                set_bits(block.occupied(row)).all(|bit| {
                    let (x, y) = (
                        block.x + bit as i64 + shift.0,
                        block.y + row as i64 + shift.1,
                    );
                    other.state_at(x, y) == state_at(&block.words(row)[..block.planes], bit)
                })
            })
        })
    }

    fn state_at(&self, x: i64, y: i64) -> u8 {
        let block = self.block_at(x, y);
        block.map_or(0, |block| {
            state_at(
                &block.words((y - block.y) as usize)[..block.planes],
                (x - block.x) as usize,
            )
        })
    }

    /// Hands over every run of cells in reading order, without collecting them.
    pub fn for_each_run<E>(&self, mut visit: impl FnMut(Run) -> Result<(), E>) -> Result<(), E> {
        let mut blocks: Vec<Block<'_>> = self.blocks(EVERYWHERE).collect();
        blocks.sort_unstable_by_key(|block| (block.y, block.x));
        let mut pending: Option<Run> = None;
        for band in blocks.chunk_by(|a, b| a.y == b.y) {
            for (row, block) in
                (0..band[0].rows).flat_map(|row| band.iter().map(move |block| (row, block)))
            {
                for bit in set_bits(block.occupied(row)) {
                    let state = if block.planes == 1 {
                        1
                    } else {
                        state_at(&block.words(row), bit)
                    };
                    let cell = Run {
                        y: block.y + row as i64,
                        x: block.x + bit as i64,
                        length: 1,
                        state,
                    };
                    match &mut pending {
                        Some(run) if (run.end(), run.y, run.state) == (cell.x, cell.y, state) => {
                            run.length += 1
                        }
                        _ => pending.replace(cell).map_or(Ok(()), &mut visit)?,
                    }
                }
            }
        }
        pending.map_or(Ok(()), visit)
    }
}
