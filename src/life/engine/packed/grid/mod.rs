//! A bounded universe, with a bit stored for every cell.
//!
//! # Layout
//!
//! One generation is one array of words, which holds each bit plane in turn. A plane is:
//!
//! ```text
//! one spare word
//! row -1          spare
//! row 0           cells, then at least two spare bits     (`stride` words, like every row)
//! ...
//! row height - 1  cells, then at least two spare bits
//! row height      spare
//! one more row    spare, for vectors that read past the end
//! ```
//!
//! Rows lie end to end, so the place east of a row is its first spare bit, and the place west of
//! it is the last spare bit of the row above. With the two spare rows, those places make a [ring]
//! around the grid. Before a step the ring is filled with whatever the topology puts there, and
//! the [sweep] then needs no edge cases. At other times spare bits hold rubbish, which readers
//! mask off.
//!
//! A grid with an endless side [grows](growth) along it. Two ways to take many steps at once
//! are faster than the sweep: Life can run in a [stack], and a very large grid can [leap].

mod growth;
mod leap;
mod ring;
mod stack;
mod sweep;

use self::leap::LEAP_GENERATIONS;
use super::BYTES_PER_WORD;
use super::block::CellBlock;
use super::kernel::{MAX_LANES, Stepper};
use super::storage::Storage;
use crate::error::{Error, Result};
use crate::life::bit_planes::plane_count;
use crate::life::engine::Advance;
use crate::life::word::{AlignedWords, group_of};
use crate::life::{Rect, Surface, Topology, Word};
use crate::limits::MAX_CELLS;
use crate::spelling::Opt;

const SPARE_BITS_PER_ROW: u64 = 2;
const SPARE_ROWS: u64 = 3;
/// Room for a vector and a word to either side of it, which spares the sweep its bounds checks.
const MIN_STRIDE: u64 = MAX_LANES as u64 + 2;

/// The cells of a bounded universe.
#[derive(Clone)]
pub struct DenseGrid {
    area: Rect,
    topology: Topology,
    states: u16,
    max_memory: u64,
    /// Words from one row to the next.
    stride: usize,
    /// Words from one bit plane to the next.
    plane_stride: usize,
    now: Vec<u64>,
    /// The generation before, which the next step overwrites.
    before: Vec<u64>,
}

impl DenseGrid {
    /// An empty grid over `area`.
    pub fn new(area: Rect, topology: Topology, states: u16, max_memory: u64) -> Result<Self> {
        let name = format!("a universe of {}x{} cells", area.width(), area.height());
        if area.area() > MAX_CELLS {
            return Err(Error::limit(format!(
                "{name} is past the limit of 2^32 cells; lower {}",
                Opt::Size
            )));
        }

        let bits_per_row = area.width() + SPARE_BITS_PER_ROW;
        let stride = bits_per_row.div_ceil(64).max(MIN_STRIDE);
        let plane_stride = 1 + stride * (area.height() + SPARE_ROWS);
        let words = plane_stride * plane_count(states) as u64;
        if words * BYTES_PER_WORD > max_memory.min(isize::MAX as u64) {
            return Err(Error::memory(name, max_memory));
        }

        Ok(Self {
            area,
            topology,
            states,
            max_memory,
            stride: stride as usize,
            plane_stride: plane_stride as usize,
            now: vec![0; words as usize],
            before: vec![0; words as usize],
        })
    }

    /// The index of a row's first word. Rows count from the grid's top, and -1 is the spare one.
    #[inline]
    fn row_start(&self, plane: usize, row: i64) -> usize {
        plane * self.plane_stride + 1 + (row + 1) as usize * self.stride
    }

    /// The block in this column and row of blocks, each of which is 64×64 cells.
    #[inline]
    fn block(&self, column: i64, row: i64) -> CellBlock<'_> {
        let x = self.area.left + column * 64;
        let y = self.area.top + row * 64;
        let start = self.row_start(0, row * 64) + column as usize;
        let spare_bits = (x + 64 - self.area.right).max(0);

        CellBlock {
            x,
            y,
            rows: (self.area.bottom - y).min(64) as usize,
            mask: u64::MAX >> spare_bits,
            now: &self.now[start..],
            before: &self.before[start..],
            row_stride: self.stride,
            plane_stride: self.plane_stride,
            planes: self.planes(),
        }
    }

    /// The whole blocks that touch `part`, which lies on the grid.
    fn blocks_touching(&self, part: Rect) -> impl Iterator<Item = CellBlock<'_>> {
        let part = part.shifted((-self.area.left, -self.area.top));
        let first_column = group_of(part.left);
        let last_column = group_of(part.right - 1);
        let rows = group_of(part.top)..=group_of(part.bottom - 1);

        rows.flat_map(move |row| {
            (first_column..=last_column).map(move |column| self.block(column, row))
        })
    }

    /// Whether the grid is finite, and either a torus or dead beyond its edges.
    fn has_plain_edges(&self) -> bool {
        let is_plain = matches!(self.topology.surface, Surface::TORUS | Surface::Plane);
        is_plain && self.topology.is_finite()
    }

    /// Steps from `generation` to the next.
    fn step(&mut self, stepper: &Stepper, generation: u64) {
        stepper.run(generation, self);
        std::mem::swap(&mut self.now, &mut self.before);
    }
}

impl Storage for DenseGrid {
    fn planes(&self) -> usize {
        plane_count(self.states)
    }

    fn word_count(&self) -> usize {
        self.now.len()
    }

    fn check_room(&self, _area: Rect) -> Result<()> {
        // The grid took all its memory when it was made.
        Ok(())
    }

    fn add(&mut self, plane: usize, word: Word) -> Result<()> {
        let cells_on_grid = word.cells & word.mask_of(self.area);
        if cells_on_grid == 0 {
            return Ok(());
        }

        // The column is -1 for a word that starts left of the grid.
        let aligned = AlignedWords::new(word.x - self.area.left, cells_on_grid);
        let row_start = self.row_start(plane, word.y - self.area.top);
        let index = row_start.wrapping_add_signed(aligned.column as isize);

        self.now[index] |= aligned.left;
        self.now[index + 1] |= aligned.right;
        Ok(())
    }

    fn advance(&mut self, stepper: &Stepper, generation: u64, wanted: u64) -> Result<Advance> {
        // The last step is always taken alone, because a census needs the generation before.
        let generations = if wanted > stack::MIN_GENERATIONS && self.can_stack(stepper) {
            self.advance_stacked(stepper, wanted - 1)
        } else if wanted > LEAP_GENERATIONS && self.can_leap() {
            self.leap(stepper, generation)?;
            LEAP_GENERATIONS
        } else {
            self.grow_if_needed()?;
            self.step(stepper, generation);
            1
        };

        Ok(Advance {
            generations,
            work: self.word_count().saturating_mul(generations as usize),
        })
    }

    fn blocks(&self, area: Rect) -> impl Iterator<Item = CellBlock<'_>> {
        let part = area.intersection(self.area);
        let whole_blocks = part.into_iter().flat_map(|part| self.blocks_touching(part));
        whole_blocks.filter_map(move |block| block.clipped(area))
    }

    #[inline]
    fn block_at(&self, x: i64, y: i64) -> Option<CellBlock<'_>> {
        if !self.area.holds(Rect::new(x, y, 1, 1)) {
            return None;
        }

        let column = group_of(x - self.area.left);
        let row = group_of(y - self.area.top);
        Some(self.block(column, row))
    }
}
