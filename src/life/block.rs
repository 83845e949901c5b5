//! A piece of either kind of universe, so that every question about cells is answered once.

use super::Rect;
use super::decay::MAX_PLANES;

/// Up to 64 rows of one word each.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub x: i64,
    pub y: i64,
    pub rows: usize,
    /// The bits of each word that count.
    pub mask: u64,
    /// This generation, from the block's first word on.
    pub now: &'a [u64],
    /// The generation before it, laid out alike.
    pub before: &'a [u64],
    pub row_stride: usize,
    pub plane_stride: usize,
    pub planes: usize,
}

impl Block<'_> {
    #[inline(always)]
    pub fn word(&self, row: usize, plane: usize) -> u64 {
        self.now[plane * self.plane_stride + row * self.row_stride] & self.mask
    }

    /// The row's word in each plane, then zeros.
    pub fn words(&self, row: usize) -> [u64; MAX_PLANES] {
        std::array::from_fn(|plane| {
            if plane < self.planes {
                self.word(row, plane)
            } else {
                0
            }
        })
    }

    /// The row's cells that are alive or dying.
    #[inline(always)]
    pub fn occupied(&self, row: usize) -> u64 {
        (1..self.planes).fold(self.word(row, 0), |cells, plane| {
            cells | self.word(row, plane)
        })
    }

    /// The same block one generation ago.
    pub fn earlier(self) -> Self {
        Self {
            now: self.before,
            ..self
        }
    }

    /// The part that lies in `area`.
    #[inline]
    pub fn clipped(self, area: Rect) -> Option<Self> {
        let part = Rect::new(self.x, self.y, 64, self.rows as u64).intersection(area)?;
        let skipped = (part.top - self.y) as usize * self.row_stride;
        Some(Self {
            y: part.top,
            rows: part.height() as usize,
            mask: self.mask
                & (u64::MAX << (part.left - self.x))
                & (u64::MAX >> (self.x + 64 - part.right)),
            now: &self.now[skipped..],
            before: &self.before[skipped..],
            ..self
        })
    }

    /// The number of occupied cells, and the rectangle around them.
    #[inline(always)]
    pub fn measure(&self) -> (u64, Option<Rect>) {
        let (mut population, mut columns, mut rows) = (0, 0u64, 0u64);
        for row in 0..self.rows {
            let cells = self.occupied(row);
            population += u64::from(cells.count_ones());
            columns |= cells;
            rows |= u64::from(cells != 0) << row;
        }
        let bounds = Rect {
            left: self.x + i64::from(columns.trailing_zeros()),
            top: self.y + i64::from(rows.trailing_zeros()),
            right: self.x + 64 - i64::from(columns.leading_zeros()),
            bottom: self.y + 64 - i64::from(rows.leading_zeros()),
        };
        (population, (population != 0).then_some(bounds))
    }
}
