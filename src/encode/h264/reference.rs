//! The picture before, as a decoder has it, and predicting from it by a vector.

use std::{array, mem};

use fearless_simd::{Level, dispatch};

use super::motion::{Motion, MotionVector, Partition};
use super::planes::{
    BLANK, BLOCK_SIDE, CHROMA_SIDE, Plane, Planes, SIDE, SampleRows, SampleSquare, Spot,
};

/// The pixels around a decoded picture. It is a whole number of macroblocks.
pub const MARGIN: usize = 3 * SIDE;

/// A vector may take a block so many pixels over the edge of the picture. The search reads whole
/// rows of the block's macroblock, for which the margin then still has room.
const OVERHANG: i32 = 20;

/// A sample between pixels is made from the pixels up to this far away.
const FILTER_REACH: i32 = 3;

/// A vector is shorter than these many pixels across and down. That holds from level 2.1.
const MOST_ACROSS: i16 = 2048;
const MOST_DOWN: i16 = 256;

/// One slice of the picture before. Slices are encoded apart, so no vector may reach into another.
pub struct Reference {
    planes: Planes,
    /// Whether the slice's top and its bottom are those of the picture.
    has_edge: [bool; 2],
    /// Luma half a pixel to the right, half a pixel down, and both. Pictures of whole cells never
    /// need them, so each square is made when it is first used.
    halves: [Plane; 3],
    /// Whether those are made for each square of the size of a macroblock, with the margin.
    has_halves: Vec<bool>,
    simd: Level,
}

impl Reference {
    pub fn new(width: usize, height: usize, has_edge: [bool; 2], simd: Level) -> Self {
        let squares = (width + 2 * MARGIN) / SIDE * ((height + 2 * MARGIN) / SIDE);
        Self {
            planes: Planes::new(width, height, MARGIN),
            has_edge,
            halves: array::from_fn(|_| Plane::new(width, height, MARGIN)),
            has_halves: vec![false; squares],
            simd,
        }
    }

    pub fn planes(&self) -> &Planes {
        &self.planes
    }

    /// Becomes the picture that was just decoded, and leaves the one before in its place.
    pub fn swap(&mut self, decoded: &mut Planes) {
        mem::swap(&mut self.planes, decoded);
        self.planes.extend_edges();
        self.has_halves.fill(false);
    }

    /// Whether a partition of the macroblock at `corner` may have this vector.
    #[inline]
    pub fn allows(&self, corner: Spot, partition: Partition, vector: MotionVector) -> bool {
        let [x, y, width, height] = partition.scaled(BLOCK_SIDE).map(|length| length as i32);
        let Spot { x: left, y: top } = vector.pixel_from(corner.moved(x, y));

        let reach = if vector.y % 4 == 0 { 0 } else { FILTER_REACH };
        let [above, below] = self
            .has_edge
            .map(|is_edge| if is_edge { OVERHANG } else { -reach });
        let luma = &self.planes.luma;

        let is_short = vector.x.abs() < 4 * MOST_ACROSS && vector.y.abs() < 4 * MOST_DOWN;
        let is_inside = left >= -OVERHANG
            && left + width <= luma.width as i32 + OVERHANG
            && top >= -above
            && top + height <= luma.height as i32 + below;
        is_short && is_inside
    }

    /// The luma that a vector of whole pixels predicts for the block at `spot`.
    #[inline(always)]
    pub fn whole_luma(&self, spot: Spot, vector: MotionVector) -> SampleRows<'_> {
        let moved = vector.pixel_from(spot);
        self.planes.luma.rows_from(moved)
    }

    /// The two squares whose mean any vector predicts for the luma of a whole macroblock.
    #[inline]
    pub fn luma_between(&mut self, corner: Spot, vector: MotionVector) -> [SampleRows<'_>; 2] {
        self.make_halves_under(vector.pixel_from(corner));

        // A sample is the mean of the two nearest at half pixels. Of four that are as near, those count
        // that are between pixels in just one direction.
        let x = 4 * corner.x + i32::from(vector.x);
        let y = 4 * corner.y + i32::from(vector.y);
        let mut columns = [x >> 1, (x + 1) >> 1];
        let rows = [y >> 1, (y + 1) >> 1];
        if (columns[0] + rows[0]) % 2 == 0 {
            columns.reverse();
        }

        [0, 1].map(|n| self.luma_at_halves(columns[n], rows[n]))
    }

    #[inline(always)]
    fn luma_at_halves(&self, x: i32, y: i32) -> SampleRows<'_> {
        let plane = match (x & 1) + 2 * (y & 1) {
            0 => &self.planes.luma,
            kind => &self.halves[kind as usize - 1],
        };
        plane.rows_from(Spot { x, y }.halved())
    }

    /// Makes the squares that a macroblock at this place touches, with a pixel more right and down.
    fn make_halves_under(&mut self, spot: Spot) {
        let columns = (self.planes.luma.width + 2 * MARGIN) / SIDE;
        let first_column = (spot.x + MARGIN as i32) as usize / SIDE;
        let first_row = (spot.y + MARGIN as i32) as usize / SIDE;

        for row in [first_row, first_row + 1] {
            for column in [first_column, first_column + 1] {
                if mem::replace(&mut self.has_halves[row * columns + column], true) {
                    continue;
                }
                let corner = Spot {
                    x: (column * SIDE) as i32 - MARGIN as i32,
                    y: (row * SIDE) as i32 - MARGIN as i32,
                };
                let squares = dispatch!(self.simd, _ => halves_of(&self.planes.luma, corner));
                for (plane, square) in self.halves.iter_mut().zip(&squares) {
                    plane.store(corner, |y| square[y]);
                }
            }
        }
    }

    /// Only a macroblock that is not split may have a vector that ends between pixels.
    pub fn predict_luma(&mut self, corner: Spot, motion: &Motion) -> SampleSquare {
        let mut luma = BLANK;
        if let [only] = motion.parts()
            && !only.vector.is_whole()
        {
            let squares = self.luma_between(corner, only.vector);
            for (y, row) in luma.iter_mut().enumerate() {
                *row = mean_row(squares, y);
            }
            return luma;
        }

        for part in motion.parts() {
            let [left, top, width, height] = part.partition.scaled(BLOCK_SIDE);
            let rows = self.whole_luma(corner.moved(left as i32, top as i32), part.vector);
            let target = &mut luma[top..top + height];
            match width {
                4 => copy_rows::<4>(rows, target, left),
                8 => copy_rows::<8>(rows, target, left),
                _ => copy_rows::<SIDE>(rows, target, left),
            }
        }
        luma
    }

    pub fn predict_chroma(&self, corner: Spot, motion: &Motion) -> SampleSquare {
        let mut chroma = BLANK;
        for part in motion.parts() {
            let [left, top, width, height] = part.partition.scaled(BLOCK_SIDE / 2);
            let vector = part.vector;
            let spot = corner.halved().moved(left as i32, top as i32);
            let moved = vector.chroma_from(spot);
            let eighths = [vector.x, vector.y].map(|quarters| (quarters & 7) as u16);

            for (plane, left) in self.planes.chroma.iter().zip([left, left + CHROMA_SIDE]) {
                let target = &mut chroma[top..top + height];
                match width {
                    2 => blend_rows::<2>(plane, moved, eighths, target, left),
                    4 => blend_rows::<4>(plane, moved, eighths, target, left),
                    _ => blend_rows::<CHROMA_SIDE>(plane, moved, eighths, target, left),
                }
            }
        }
        chroma
    }
}

/// One row of the mean of two squares, with halves rounded up.
#[inline(always)]
pub fn mean_row([first, second]: [SampleRows<'_>; 2], y: usize) -> [u8; SIDE] {
    let mut row: [u8; SIDE] = first.row(y);
    for (sample, other) in row.iter_mut().zip(second.row::<SIDE>(y)) {
        *sample = ((u16::from(*sample) + u16::from(other) + 1) >> 1) as u8;
    }
    row
}

fn copy_rows<const WIDTH: usize>(rows: SampleRows<'_>, target: &mut [[u8; SIDE]], left: usize) {
    for (y, row) in target.iter_mut().enumerate() {
        row[left..][..WIDTH].copy_from_slice(&rows.row::<WIDTH>(y));
    }
}

/// Chroma between samples is a weighted mean of the four around it.
fn blend_rows<const WIDTH: usize>(
    plane: &Plane,
    spot: Spot,
    [across, down]: [u16; 2],
    target: &mut [[u8; SIDE]],
    left: usize,
) {
    let here = plane.rows_from(spot);
    if across == 0 && down == 0 {
        return copy_rows::<WIDTH>(here, target, left);
    }

    let next = plane.rows_from(spot.moved(1, 0));
    let blend_across = |y: usize| -> [u16; WIDTH] {
        let a: [u8; WIDTH] = here.row(y);
        let b: [u8; WIDTH] = next.row(y);
        array::from_fn(|x| (8 - across) * u16::from(a[x]) + across * u16::from(b[x]))
    };

    let mut upper = blend_across(0);
    for (y, row) in target.iter_mut().enumerate() {
        let lower = blend_across(y + 1);
        let mut blended = [0; WIDTH];
        for x in 0..WIDTH {
            blended[x] = (((8 - down) * upper[x] + down * lower[x] + 32) >> 6) as u8;
        }
        row[left..][..WIDTH].copy_from_slice(&blended);
        upper = lower;
    }
}

/// The standard's filter, which gives 32 times the value between the middle two of six.
macro_rules! six_taps {
    ($at:expr) => {
        ($at(0) + $at(5)) - 5 * ($at(1) + $at(4)) + 20 * ($at(2) + $at(3))
    };
}

/// The luma of a square, half a pixel to the right, half a pixel down, and both.
#[inline(always)]
fn halves_of(luma: &Plane, corner: Spot) -> [SampleSquare; 3] {
    const TAPS_BEFORE: usize = 2;
    const WINDOW: usize = SIDE + 5;

    let window = luma.rows_from(corner.moved(-(TAPS_BEFORE as i32), -(TAPS_BEFORE as i32)));
    let mut pixels = [[0; SIDE]; WINDOW];
    let mut across = [[0; SIDE]; WINDOW];
    for y in 0..WINDOW {
        let row: &[u8] = window.slice(y, WINDOW);
        for x in 0..SIDE {
            pixels[y][x] = i16::from(row[x + TAPS_BEFORE]);
            across[y][x] = six_taps!(|tap: usize| i16::from(row[x + tap]));
        }
    }

    // The rows are taken as one, since that is what the compiler makes vector instructions of.
    let pixels = pixels.as_flattened();
    let across = across.as_flattened();
    let mut halves = [BLANK; 3];
    let [right, below, both] = halves.each_mut().map(|square| square.as_flattened_mut());
    for place in 0..SIDE * SIDE {
        let down = six_taps!(|tap: usize| pixels[place + tap * SIDE]);
        let down_across = six_taps!(|tap: usize| i32::from(across[place + tap * SIDE]));

        right[place] = ((across[place + TAPS_BEFORE * SIDE] + 16) >> 5).clamp(0, 255) as u8;
        below[place] = ((down + 16) >> 5).clamp(0, 255) as u8;
        both[place] = ((down_across + 512) >> 10).clamp(0, 255) as u8;
    }
    halves
}
