//! The part of a frame that a packet redraws, as rows of indexes of the colours that it uses.

use std::ops::{ControlFlow, RangeInclusive};

use crate::encode::lz77::{BitOrder, Rows};
use crate::frame::{BACKGROUND, BandReader, LayeredFrame, Region, Rgba};
use crate::math::bits_for;

/// The sides of the blocks that WebP can give codes of their own. It must be a power of two.
const BLOCK_SIDES: RangeInclusive<usize> = 4..=512;

/// What to redraw.
#[derive(Clone, Copy)]
pub struct FramePart<'a> {
    pub frame: &'a LayeredFrame,
    pub region: &'a Region,
    pub palette: &'a [Rgba],
    /// Pixels that are as in this earlier frame become the palette's last, transparent colour.
    pub blends_over: Option<&'a LayeredFrame>,
}

/// Rows of indexes, and the colours that they stand for. Every colour is used.
pub struct Indexed {
    pub rows: Rows,
    pub colors: Vec<Rgba>,
}

impl FramePart<'_> {
    /// The side of its cells, if it is made of solid squares that line up with WebP's blocks.
    pub fn block_side(&self) -> Option<usize> {
        let Region { columns, rows } = self.region;
        let mut reader = BandReader::new(self.frame, self.blends_over);

        let side = reader.read(rows.start, columns).cell_width;
        if !side.is_power_of_two() || !BLOCK_SIDES.contains(&side) {
            return None;
        }

        for top in rows.clone().step_by(side) {
            let is_whole_row = reader.band_end(top) >= rows.end.min(top + side);
            let band = reader.read(top, columns);
            if !is_whole_row || band.cell_width != side || band.cut_left != 0 {
                return None;
            }
        }
        Some(side)
    }

    /// A byte for each cell. `side` must be [`Self::block_side`].
    pub fn cells(&self, side: usize) -> Indexed {
        let used = self.used_indexes(side);
        self.indexed(side, &used, 8)
    }

    /// Its pixels, with as many in a byte as the number of colours allows.
    pub fn packed_pixels(&self) -> Indexed {
        let used = self.used_indexes(1);
        let depth = bits_for(used.len()).next_power_of_two();
        self.indexed(1, &used, depth as usize)
    }

    /// The palette indexes that it uses, in the order in which their colours are stored.
    fn used_indexes(&self, side: usize) -> Vec<u8> {
        let mut is_used = [false; 256];
        self.for_each_row(side, |indexes, _| {
            for &index in &*indexes {
                is_used[usize::from(index)] = true;
            }

            if is_used[..self.palette.len()].contains(&false) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });

        let mut used: Vec<u8> = (0..=u8::MAX).collect();
        used.retain(|&index| is_used[usize::from(index)]);

        // Colours are stored as differences, which sorting makes alike. Two gain nothing by it.
        if used.len() > 2 {
            used.sort_by_key(|&index| {
                let [red, green, blue, alpha] = self.palette[usize::from(index)];
                [alpha, red, green, blue]
            });
        }
        used
    }

    /// Its rows, with each index turned into its place in `used` and given `depth` bits.
    fn indexed(&self, side: usize, used: &[u8], depth: usize) -> Indexed {
        let mut colors = Vec::new();
        let mut places = [0; 256];
        let mut keeps_indexes = true;
        for (place, &index) in used.iter().enumerate() {
            colors.push(self.palette[usize::from(index)]);
            places[usize::from(index)] = place as u8;
            keeps_indexes &= place == usize::from(index);
        }

        let width = self.region.columns.len().div_ceil(side);
        let mut bytes = vec![0; (width * depth).div_ceil(8)];
        let mut rows = Rows::new(bytes.len());

        self.for_each_row(side, |indexes, height| {
            if !keeps_indexes {
                for index in &mut *indexes {
                    *index = places[usize::from(*index)];
                }
            }
            BitOrder::LowestFirst.pack(indexes, depth, &mut bytes);
            rows.push(&bytes, height);
            ControlFlow::Continue(())
        });
        Indexed { rows, colors }
    }

    /// Hands over each row of palette indexes, with how often it repeats. There is an index for
    /// each square of `side` pixels.
    fn for_each_row(
        &self,
        side: usize,
        mut visit: impl FnMut(&mut [u8], usize) -> ControlFlow<()>,
    ) {
        let Region { columns, rows } = self.region;
        let unchanged = (self.palette.len() - 1) as u8;

        let mut reader = BandReader::new(self.frame, self.blends_over);
        let mut indexes = vec![BACKGROUND; columns.len().div_ceil(side)];

        let mut top = rows.start;
        while top < rows.end {
            let bottom = reader.band_end(top).min(rows.end);
            let band = match side {
                1 => reader.read_pixels(top, columns),
                _ => reader.read(top, columns),
            };

            indexes.copy_from_slice(band.cells);
            for (index, &before) in indexes.iter_mut().zip(band.previous) {
                if *index == before {
                    *index = unchanged;
                }
            }

            if visit(&mut indexes, (bottom - top).div_ceil(side)).is_break() {
                return;
            }
            top = bottom;
        }
    }
}
