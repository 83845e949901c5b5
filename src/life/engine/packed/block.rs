//! A view of a piece of either storage, so that each question about cells is answered once.

use crate::life::Rect;
use crate::life::bit_planes::{MAX_PLANES, state_at};
use crate::life::engine::Occupancy;
use crate::life::word::column_mask;

/// Up to 64 rows of one word each, borrowed from a storage.
///
/// A row's word in a bit plane is at `plane * plane_stride + row * row_stride`.
#[derive(Clone, Copy)]
pub struct CellBlock<'a> {
    /// The column of each word's lowest bit.
    pub x: i64,
    /// The top row.
    pub y: i64,
    pub rows: usize,
    /// The bits of each word that belong to the block.
    pub mask: u64,
    /// This generation, from the block's first word on.
    pub now: &'a [u64],
    /// The generation before it, laid out alike.
    pub before: &'a [u64],
    pub row_stride: usize,
    pub plane_stride: usize,
    pub planes: usize,
}

impl CellBlock<'_> {
    /// One row's word in one bit plane.
    #[inline(always)]
    pub fn word(&self, row: usize, plane: usize) -> u64 {
        self.now[plane * self.plane_stride + row * self.row_stride] & self.mask
    }

    /// The row's cells that are alive or dying.
    #[inline(always)]
    pub fn occupied(&self, row: usize) -> u64 {
        let mut cells = self.word(row, 0);
        for plane in 1..self.planes {
            cells |= self.word(row, plane);
        }
        cells
    }

    /// [`Self::occupied`] for every row, and then zeros. This is the faster way to read them all.
    #[inline(always)]
    pub fn occupied_rows(&self) -> [u64; 64] {
        let mut rows = [0; 64];
        for plane in 0..self.planes {
            for (row, cells) in rows[..self.rows].iter_mut().enumerate() {
                *cells |= self.word(row, plane);
            }
        }
        rows
    }

    /// The state of one cell.
    #[inline]
    pub fn state(&self, row: usize, bit: usize) -> u8 {
        if self.planes == 1 {
            return (self.word(row, 0) >> bit) as u8 & 1;
        }

        let mut words = [0; MAX_PLANES];
        let words = &mut words[..self.planes];
        for (plane, word) in words.iter_mut().enumerate() {
            *word = self.word(row, plane);
        }
        state_at(words, bit)
    }

    /// The same block one generation ago.
    pub fn earlier(self) -> Self {
        Self {
            now: self.before,
            ..self
        }
    }

    /// The part that lies in `area`, if any does.
    #[inline]
    pub fn clipped(self, area: Rect) -> Option<Self> {
        let whole = Rect::new(self.x, self.y, 64, self.rows as u64);
        let part = whole.intersection(area)?;
        let skipped_words = (part.top - self.y) as usize * self.row_stride;

        Some(Self {
            y: part.top,
            rows: part.height() as usize,
            mask: self.mask & column_mask(part, self.x),
            now: &self.now[skipped_words..],
            before: &self.before[skipped_words..],
            ..self
        })
    }

    /// The number of occupied cells, and the rectangle around them.
    #[inline(always)]
    pub fn occupancy(&self) -> Occupancy {
        let rows = self.occupied_rows();
        let Some(first_row) = rows.iter().position(|&cells| cells != 0) else {
            return Occupancy::default();
        };
        let last_row = rows
            .iter()
            .rposition(|&cells| cells != 0)
            .unwrap_or(first_row);

        let mut population = 0;
        // A bit for each column that has a cell.
        let mut columns = 0;
        for cells in rows {
            population += u64::from(cells.count_ones());
            columns |= cells;
        }

        let bounds = Rect {
            left: self.x + i64::from(columns.trailing_zeros()),
            top: self.y + first_row as i64,
            right: self.x + 64 - i64::from(columns.leading_zeros()),
            bottom: self.y + last_row as i64 + 1,
        };
        Occupancy {
            population,
            bounds: Some(bounds),
        }
    }
}
