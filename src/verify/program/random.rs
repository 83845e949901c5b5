//! Random boards that are the same every time.

use crate::board::{Board, BoardSize};
use crate::pattern::Twister;

pub struct RandomSource {
    twister: Twister,
    unused: Vec<u32>,
}

impl RandomSource {
    pub fn new() -> Self {
        Self {
            twister: Twister::new(0),
            unused: Vec::new(),
        }
    }

    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        if self.unused.is_empty() {
            self.unused.extend(self.twister.next_block());
        }
        self.unused.pop().unwrap_or_default() as usize % bound
    }

    /// A board on which about three cells in eight are alive, so that most counts are near Life's limits.
    pub fn soup(&mut self, size: BoardSize) -> Board {
        let cells = (0..size.area()).map(|_| u8::from(self.below(8) < 3));
        Board::from_cells(size.width, cells.collect())
    }
}
