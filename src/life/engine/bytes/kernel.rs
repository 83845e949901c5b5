//! What the engine asks of a rule: the next generation of one rectangle of cells.

use crate::life::Rect;

/// Works out a rule. It knows nothing of tiles or edges.
pub trait ByteKernel: Send {
    fn needs(&self) -> KernelNeeds;

    /// Fills `next`, row by row, with the patch's cells in the generation after `generation`.
    fn step(&mut self, patch: &PaddedCells, generation: u64, next: &mut [u8]);
}

/// How a kernel wants its patches cut.
#[derive(Clone, Copy)]
pub struct KernelNeeds {
    /// How far a cell's neighbours reach. A patch has so many more rows above and below.
    pub range: i64,
    /// The columns that a patch has more on either side: the range at the least.
    pub side_margin: i64,
    /// A patch's width is a multiple of this, which is 8 or 64.
    pub column_step: i64,
    /// The time that 64 cells take, where a word of the packed engines takes 1.
    pub work_per_64_cells: u64,
}

impl KernelNeeds {
    /// Tiles grow with the range, so that a patch's margins never dwarf it.
    pub fn tile_side(self) -> usize {
        (2 * self.range as usize).next_power_of_two().max(64)
    }

    /// `area` with its margins.
    pub fn window_around(self, area: Rect) -> Rect {
        Rect {
            left: area.left - self.side_margin,
            top: area.top - self.range,
            right: area.right + self.side_margin,
            bottom: area.bottom + self.range,
        }
    }
}

/// A rectangle of cells to step, within its margins.
pub struct PaddedCells<'a> {
    /// Row by row, margins included.
    pub cells: &'a [u8],
    /// Cells from one row to the next.
    pub stride: usize,
    /// The size without the margins.
    pub width: usize,
    pub height: usize,
    /// Where in `cells` the top left cell to step is.
    pub first_cell: usize,
    /// Whether that cell's coordinates have an odd sum. On a grid, they count from its corner.
    pub starts_on_odd_cell: bool,
}

impl PaddedCells<'_> {
    /// A whole row, counted from the top of the margin.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u8] {
        &self.cells[row * self.stride..][..self.stride]
    }
}

/// So many values of a buffer that is used again and again. They hold whatever they held before.
#[inline(always)]
pub fn scratch<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
    &mut buffer[..length]
}
