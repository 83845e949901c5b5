//! The stack: a bit-sliced layout for long runs of Life, in which no neighbour needs a shift.
//!
//! The grid is cut into equal *pieces*, one for each bit of a vector: 64 from top to bottom, and
//! one for each lane from left to right. The pieces are then stacked, so that a vector holds the
//! cell at the same place in every one of them. Its neighbours are simply the vectors around it,
//! and the sums of those can be shared with the vectors beside it and below it.
//!
//! # Layout
//!
//! The vectors lie column after column. As in the grid, a [ring] of spare places holds the cells
//! just outside each piece:
//!
//! ```text
//! column 0              the ring
//! columns 1 to width    a place of the ring, `height` cells, and another place of the ring
//! column width + 1      the ring
//! ```
//!
//! The last pieces may reach past the grid. The first place beyond its edge then serves as their
//! ring, and the rest hold rubbish.
//!
//! Cells are [moved](transfer) into a stack, take many [steps](sweep) there, and are moved back.

mod ring;
mod sweep;
mod transfer;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::{BYTES_PER_WORD, DenseGrid, MAX_LANES, Stepper, Storage};
use crate::life::Surface;

/// This many generations or fewer do not pay for moving the cells.
pub const MIN_GENERATIONS: u64 = 64;
/// The most words times generations in one go, so that a run can still be interrupted.
const MAX_WORK: u64 = 1 << 27;

/// On a smaller grid, the pieces would be mostly ring or rubbish.
const MIN_SIDE: u64 = 256;

/// A step reads the whole stack, so on a larger grid it waits for memory, and [leaps](super::leap)
/// do better. With AVX-512 the logic is faster, and that point comes sooner.
const MAX_WORDS: usize = 2_000_000;
const MAX_WORDS_WITH_AVX_512: usize = 200_000;

/// The columns by which a step moves the cells in memory. See [sweep].
const DRIFT: usize = 3;

impl DenseGrid {
    /// Whether a stack can run this grid, would be faster, and fits under the memory cap.
    pub(super) fn can_stack(&self, stepper: &Stepper) -> bool {
        let shorter_side = self.area.width().min(self.area.height());
        let max_words = dispatch!(stepper.level(), simd => max_words(simd));
        // With its ring and rubbish, a stack may be about as large as both generations of the grid.
        let bytes_with_stack = 2 * self.word_count() as u64 * BYTES_PER_WORD;

        stepper.is_life()
            && self.states == 2
            && self.has_plain_edges()
            && shorter_side >= MIN_SIDE
            && self.word_count() <= max_words
            && bytes_with_stack <= self.max_memory
    }

    /// Takes up to `wanted` steps, and returns how many. The generation before is then unknown.
    pub(super) fn advance_stacked(&mut self, stepper: &Stepper, wanted: u64) -> u64 {
        let generations = wanted.min(MAX_WORK / self.word_count() as u64);
        dispatch!(stepper.level(), simd => self.run_in_stack(simd, generations));
        generations
    }

    #[inline(always)]
    fn run_in_stack<S: Simd>(&mut self, simd: S, generations: u64) {
        let mut stack = Stack::new(simd, self);
        stack.read_from(self);
        for _ in 0..generations {
            stack.step();
        }
        stack.write_to(self);
    }
}

/// The largest grid to stack, in words.
fn max_words<S: Simd>(_: S) -> usize {
    if S::u64s::LEN == MAX_LANES {
        MAX_WORDS_WITH_AVX_512
    } else {
        MAX_WORDS
    }
}

/// How one side of the grid is cut.
#[derive(Clone, Copy)]
struct Cut {
    /// The cells along each piece. It is even, because cells are stepped 2×2 at a time.
    length: usize,
    /// The piece in which the grid ends, and how many of its cells are on the grid.
    last_piece: usize,
    last_length: usize,
}

impl Cut {
    /// Cuts `side` into at most so many `pieces`, whose length is a multiple of `unit`.
    fn new(side: u64, pieces: usize, unit: usize) -> Self {
        let side = side as usize;
        let length = side.div_ceil(pieces).next_multiple_of(unit);
        let last_piece = (side - 1) / length;

        Self {
            length,
            last_piece,
            last_length: side - last_piece * length,
        }
    }
}

/// The cells of a grid, stacked.
struct Stack<S: Simd> {
    simd: S,
    /// The cut into lanes, and the cut into the bits of a lane.
    across: Cut,
    down: Cut,
    wraps: bool,
    vectors: Vec<S::u64s>,
    /// The unused columns before column 0: none, or [`DRIFT`].
    offset: usize,
}

impl<S: Simd> Stack<S> {
    /// An empty stack with the shape of `grid`.
    #[inline(always)]
    fn new(simd: S, grid: &DenseGrid) -> Self {
        // Pieces are whole words wide, which keeps moving the cells simple.
        let across = Cut::new(grid.area.width(), S::u64s::LEN, 64);
        let down = Cut::new(grid.area.height(), 64, 2);
        let vector_count = (across.length + 2 + DRIFT) * (down.length + 2);

        Self {
            simd,
            across,
            down,
            wraps: grid.topology.surface == Surface::TORUS,
            vectors: vec![S::u64s::splat(simd, 0); vector_count],
            offset: 0,
        }
    }

    /// The vectors of a column, with its two places of the ring.
    #[inline(always)]
    fn column_length(&self) -> usize {
        self.down.length + 2
    }

    /// The index of the vector at this place. A piece's first cell is in column 1 and row 1.
    #[inline(always)]
    fn index(&self, column: usize, row: usize) -> usize {
        (self.offset + column) * self.column_length() + row
    }
}
