//! Engines: the ways to store and step cells, and the choice among them.
//!
//! Code outside this folder knows an engine only as an [`Engine`]. Its questions are about whole
//! areas and many generations, so that an engine is free to answer without visiting each cell.
//!
//! The *direct* engines step every generation. Two are in [`packed`]: a dense grid for bounded
//! universes, and a tiled plane for the open one. Rules that those cannot run go to [`bytes`]. On the
//! open plane, [`choice`] may move the cells from there into [`hashlife`], and back.
//! The boards of a recording come through the same questions, from [`recorded`].

mod bytes;
mod choice;
mod hashlife;
mod matching;
mod packed;
mod recorded;
mod recurrence;
mod runs;
#[cfg(test)]
mod tests;
mod walled;

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};

use fearless_simd::Level;

pub use self::walled::Walled;

use self::bytes::ByteEngine;
pub use self::choice::{Chooser, EngineChoice};
use self::packed::{DenseGrid, PackedEngine, TiledPlane};
pub use self::recorded::{RecordedBoards, RecordedEngine};
pub use self::recurrence::{CycleSkipper, LEAST_RUN};
pub use self::runs::{CellRun, RunVisitor};
use super::{Bitmap, Rect, Rule, Topology, Word};
use crate::error::Result;
use crate::simd;

/// An area that holds every cell of any universe.
pub const EVERYWHERE: Rect = Rect {
    left: -(1 << 62),
    top: -(1 << 62),
    right: 1 << 62,
    bottom: 1 << 62,
};

/// An engine for `rule` on an empty grid over `area`.
pub fn bounded(
    rule: &Rule,
    topology: Topology,
    area: Rect,
    max_memory: u64,
    level: Level,
) -> Result<Box<dyn Engine>> {
    if let Rule::Walled(_) = rule {
        let inner = bounded(&rule.with_walls_shown(), topology, area, max_memory, level)?;
        return Ok(Walled::around(inner));
    }
    let Some(transitions) = rule.transitions() else {
        let engine = ByteEngine::bounded(rule, topology, area, max_memory, level);
        return Ok(Box::new(engine));
    };

    let grid = DenseGrid::new(area, topology, rule.states(), max_memory)?;
    Ok(Box::new(PackedEngine::new(grid, transitions, level)))
}

/// An engine for `rule` on an empty open plane.
pub fn open(rule: &Rule, max_memory: u64, level: Level) -> Box<dyn Engine> {
    if let Rule::Walled(_) = rule {
        return Walled::around(open(&rule.with_walls_shown(), max_memory, level));
    }
    let Some(transitions) = rule.transitions() else {
        return Box::new(ByteEngine::open(rule, max_memory, level));
    };

    let plane = TiledPlane::new(rule.states(), max_memory);
    Box::new(PackedEngine::new(plane, transitions, level))
}

/// The direct engine for `rule` with one tile of cells, to reckon the cost of many by.
fn one_tile(rule: &Rule) -> Box<dyn Engine> {
    let mut engine = open(rule, u64::MAX, simd::level());
    // With no cap on memory this cannot fail.
    let _ = engine.add(Word {
        x: 0,
        y: 0,
        cells: 1,
        state: 1,
    });
    engine
}

/// Stores the cells of one universe, steps them, and answers questions about them.
///
/// A *cell* here is one in any state but 0. Public types hold an engine, and they promise the
/// thread and unwind safety that is asked for here.
pub trait Engine: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Adds starting cells, before the first step. What lies off a bounded grid is dropped.
    fn add(&mut self, word: Word) -> Result<()>;

    /// Fails if filling `area` would pass the memory cap.
    fn check_room(&self, area: Rect) -> Result<()>;

    /// Advances by at most `wanted` generations, and perhaps by none.
    ///
    /// The engine goes as far as suits it in one piece of work. The caller reports progress and
    /// asks again for the rest. `generation` is the present one's number, on which some rules
    /// depend.
    fn advance(&mut self, generation: u64, wanted: u64) -> Result<Advance>;

    /// The number of cells in `area`, and the rectangle around them.
    fn occupancy(&self, area: Rect) -> Occupancy;

    /// Compares `area` with the generation before. Only asked once an advance has gone all the
    /// way that was wanted.
    fn census(&self, area: Rect) -> Census;

    /// A copy of the cells in `area`.
    fn capture(&self, area: Rect) -> Bitmap;

    /// The number of cells in each square of `side` × `side` in `area`, row by row.
    ///
    /// An engine with its own [`Self::block_counts`] may give another number of the same
    /// [grade](super::DensityScale) instead.
    fn densities(&self, area: Rect, side: u64) -> Vec<u64>;

    /// The same exactly, for blocks of 2^`level` a side whose corners are at multiples of that.
    fn block_counts(&self, area: Rect, level: u32) -> Vec<u64> {
        self.densities(area, 1 << level)
    }

    /// Hands over the runs of cells in `area` in reading order, until `visit` breaks.
    fn visit_runs(&self, area: Rect, visit: &mut RunVisitor);

    /// Whether `other` has each of the cells in `area`, in the same state and `shift` away.
    fn is_matched_by(&self, other: &dyn Engine, area: Rect, shift: (i64, i64)) -> bool {
        matching::is_matched_by(self, other, area, shift)
    }

    /// A copy that steps on its own.
    fn snapshot(&self) -> Box<dyn Engine>;

    /// The work of a look at every cell, in words read.
    ///
    /// Cycle searches give up by this count, so a change to it changes which cycles users get.
    fn word_count(&self) -> usize;

    /// Roughly the memory that a snapshot takes.
    fn memory_bytes(&self) -> u64;
}

impl Clone for Box<dyn Engine> {
    fn clone(&self) -> Self {
        self.snapshot()
    }
}

/// What one call of [`Engine::advance`] did.
#[derive(Clone, Copy, Default)]
pub struct Advance {
    pub generations: u64,
    /// Roughly the words that it took in all.
    pub work: usize,
}

impl Advance {
    /// Work towards generations that a later call will report.
    fn unfinished(work: usize) -> Self {
        Self {
            generations: 0,
            work,
        }
    }
}

/// How many cells an area has, and where.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Occupancy {
    pub population: u64,
    /// `None` if there are no cells.
    pub bounds: Option<Rect>,
}

/// The cells that are not dead, and how the last step changed their number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub population: u64,
    pub births: u64,
    pub deaths: u64,
}
