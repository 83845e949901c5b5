//! Recipes, plans and the pipeline: the only place that joins the other parts.
//!
//! Each of these uses only those after it: `api`, `check`, `budget`, `job`, `pipeline`, `records`,
//! `output`, `reel`, `progress`, `plan`, `recipe`.

pub mod api;
mod budget;
mod check;
mod job;
mod no_effect;
mod output;
mod pipeline;
mod plan;
mod progress;
mod recipe;
mod records;
mod reel;

pub use check::{Comparison, Difference, DifferenceKind};
pub use progress::Progress;
pub use recipe::{Direction, Edges};
