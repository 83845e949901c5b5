//! Recipes, plans and the pipeline: the only place that joins the other parts.
//!
//! `api` is what users see. It uses `job` and `check`, which use `pipeline`, `reel` and `output`,
//! which use `plan`, which uses `recipe`.

pub mod api;
mod budget;
mod check;
mod job;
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
