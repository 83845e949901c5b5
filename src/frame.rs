//! A frame as palette indexes: what the painter makes and the encoders take.

use std::ops::Range;

/// Red, green, blue and alpha. Alpha is 255, or the whole colour is 0.
pub type Rgba = [u8; 4];

/// A grid of solid squares.
///
/// Where cells are plain squares, each entry is one cell and `block` is the scale, so encoders
/// work on far fewer entries than there are pixels. Otherwise `block` is 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayeredFrame {
    pub columns: usize,
    /// The side of each entry, in pixels.
    pub block: usize,
    pub indexes: Vec<u8>,
}

/// A part of a raster that is not empty, in entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Region {
    /// The least that a frame can redraw.
    pub const CORNER: Self = Self {
        columns: 0..1,
        rows: 0..1,
    };
}

impl LayeredFrame {
    pub fn rows(&self) -> usize {
        self.indexes.len() / self.columns
    }

    pub fn width(&self) -> usize {
        self.columns * self.block
    }

    pub fn height(&self) -> usize {
        self.rows() * self.block
    }

    pub fn whole(&self) -> Region {
        Region {
            columns: 0..self.columns,
            rows: 0..self.rows(),
        }
    }

    /// A region of entries, in pixels.
    pub fn in_pixels(&self, region: &Region) -> Region {
        let scaled = |range: &Range<usize>| range.start * self.block..range.end * self.block;
        Region {
            columns: scaled(&region.columns),
            rows: scaled(&region.rows),
        }
    }

    pub fn row(&self, row: usize) -> &[u8] {
        &self.indexes[row * self.columns..][..self.columns]
    }

    /// The part of each row that lies in `region`.
    pub fn rows_in(&self, region: &Region) -> impl Iterator<Item = &[u8]> {
        region
            .rows
            .clone()
            .map(|row| &self.row(row)[region.columns.clone()])
    }

    /// The smallest region that holds every difference from the rows that `other` gives.
    pub fn changes<'a>(&self, other: impl Fn(usize) -> &'a [u8]) -> Option<Region> {
        let differs = |row: &usize| self.row(*row) != other(*row);
        let rows = (0..self.rows()).find(differs)?..(0..self.rows()).rfind(differs)? + 1;
        let (mut left, mut right) = (self.columns, 0);
        for (ours, theirs) in rows.clone().map(|row| (self.row(row), other(row))) {
            if ours[..left] != theirs[..left] {
                left = (0..left).find(|&x| ours[x] != theirs[x]).unwrap_or(left);
            }
            if ours[right..] != theirs[right..] {
                right = (right..self.columns)
                    .rfind(|&x| ours[x] != theirs[x])
                    .map_or(right, |x| x + 1);
            }
        }
        Some(Region {
            columns: left..right,
            rows,
        })
    }

    /// What must be redrawn after `previous`: everything for the first frame.
    pub fn changes_since(&self, previous: Option<&Self>) -> Option<Region> {
        previous.map_or(Some(self.whole()), |previous| {
            self.changes(|row| previous.row(row))
        })
    }

    /// Every pixel of `region`, row by row, as the value that `colors` has for it.
    pub fn pixels<T: Copy>(&self, region: &Region, colors: &[T]) -> Vec<T> {
        let mut pixels =
            Vec::with_capacity(region.columns.len() * region.rows.len() * self.block * self.block);
        for row in self.rows_in(region) {
            let start = pixels.len();
            let row = row.iter().map(|&index| colors[usize::from(index)]);
            match self.block {
                1 => pixels.extend(row),
                block => row.for_each(|color| pixels.resize(pixels.len() + block, color)),
            }
            let end = pixels.len();
            (1..self.block).for_each(|_| pixels.extend_from_within(start..end));
        }
        pixels
    }
}

impl LayeredFrame {
    /// A frame of single pixels, row by row.
    pub fn from_pixels(width: usize, indexes: Vec<u8>) -> Self {
        Self {
            columns: width,
            block: 1,
            indexes,
        }
    }

    /// The palette index of a pixel, if it is in the frame.
    pub fn index_at(&self, x: usize, y: usize) -> Option<u8> {
        if x >= self.width() || y >= self.height() {
            return None;
        }
        Some(self.row(y / self.block)[x / self.block])
    }

    /// Every pixel, row by row.
    pub fn to_rgba(&self, palette: &[Rgba]) -> Vec<Rgba> {
        self.pixels(&self.whole(), palette)
    }

    /// Hands over the rows of pixels from the top down, each with how often it occurs in a row.
    pub fn for_each_row<E>(
        &self,
        mut visit: impl FnMut(&[u8], usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut pixels = vec![0; self.width()];
        for row in 0..self.rows() {
            for (square, &index) in pixels.chunks_mut(self.block).zip(self.row(row)) {
                square.fill(index);
            }
            visit(&pixels, self.block)?;
        }
        Ok(())
    }

    /// The memory that it takes.
    pub fn memory_bytes(&self) -> usize {
        self.indexes.len()
    }
}
