//! Rules, universes and stepping. No I/O and no pixels.
//!
//! The rest of the crate works with a [`World`]: a [`Rule`], a generation number, and an
//! [engine](engine::Engine) that stores the cells and answers questions about them. Cells go into
//! a world as [`Word`]s and come out as a [`Bitmap`], as counts or as runs.
//!
//! Throughout, a *word* is a `u64` that holds 64 cells of one row, the leftmost in its lowest bit.

mod bit_planes;
mod bitmap;
mod cell_tree;
mod cells;
mod cycle;
mod density;
mod engine;
mod fate;
mod neighbours;
mod rect;
mod rule;
#[cfg(test)]
mod tests;
mod topology;
mod word;
mod world;

pub use bitmap::Bitmap;
pub use cell_tree::{CellTree, TreeContent};
pub use cells::{Cells, CellsBuilder};
pub use cycle::{
    Cycle, SearchLimit, find_cycle, find_cycle_in_rounds, first_repeat, gun_surroundings,
    settle_in_view,
};
pub use density::DENSITY_GRADES;
use density::DensityScale;
pub use engine::{Census, EngineChoice, RecordedBoards};
pub use fate::{
    CoreFinder, CoreGrowth, CoreSize, Emitter, Fate, Forecast, Wake, crowded_part, has_only_ships,
};
pub use rect::Rect;
pub use rule::{
    CellCondition, LiveStates, Lookup, Marking, Multistate, NAMED_RULES, NewState, Rule, RuleSpec,
    StateSet, Symmetry, Table, TableNeighbourhood, TableRow, Transitions, Tree, WALL,
};
pub use topology::{Surface, Topology};
pub use word::{Word, live_words, unpack_word};
pub use world::{Poll, World};
