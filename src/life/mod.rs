//! Rules, universes and stepping. No I/O and no pixels.
//!
//! Cells are packed 64 to a word, the westmost in the lowest bit, so that one bitwise operation
//! works on a whole word of them. A rule with more than two states adds further planes of such
//! words; see [`decay`].

mod bitmap;
mod block;
mod cells;
mod cycle;
mod decay;
mod grid;
mod kernel;
mod plane;
mod rect;
mod rule;
mod survey;
#[cfg(test)]
mod tests;
mod topology;
mod world;

pub use bitmap::Bitmap;
pub use cells::{Cells, CellsBuilder, Word};
pub use cycle::{Cycle, SearchLimit, find_cycle, first_repeat, settle_in_view};
pub use rect::Rect;
pub use rule::{NAMED_RULES, Rule, RuleSpec};
pub use survey::Census;
pub use topology::{Surface, Topology};
pub use world::{Poll, World};
