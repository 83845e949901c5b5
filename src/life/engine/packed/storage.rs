//! What the dense grid and the tiled plane each do in their own way.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::block::CellBlock;
use super::kernel::Stepper;
use crate::error::Result;
use crate::life::engine::Advance;
use crate::life::{Rect, Word};

/// Holds the words of this generation and of the one before, in every bit plane.
pub trait Storage: Clone + Send + Sync + UnwindSafe + RefUnwindSafe + 'static {
    /// The number of [bit planes](crate::life::bit_planes).
    fn planes(&self) -> usize;

    /// The words of one generation.
    fn word_count(&self) -> usize;

    /// Fails if filling `area` would pass the memory cap.
    fn check_room(&self, area: Rect) -> Result<()>;

    /// Sets the word's cells in one bit plane, whatever its state. Only before the first step.
    fn add(&mut self, plane: usize, word: Word) -> Result<()>;

    /// As [`Engine::advance`](crate::life::engine::Engine::advance).
    fn advance(&mut self, stepper: &Stepper, generation: u64, wanted: u64) -> Result<Advance>;

    /// The blocks that touch `area`, cut down to it, in no particular order.
    ///
    /// They never overlap, and blocks that share a row have the same rows.
    fn blocks(&self, area: Rect) -> impl Iterator<Item = CellBlock<'_>>;

    /// The block that holds this cell, if any does.
    fn block_at(&self, x: i64, y: i64) -> Option<CellBlock<'_>>;
}
