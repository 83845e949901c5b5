//! The public types. Each is a thin face on a recipe or a plan.

mod animation;
mod catalog;
mod clip;
mod export;
mod frames;
mod golden;
mod manifest;
mod picture;
mod simulation;
mod style;
mod summary;
mod universe;

pub use animation::Animation;
pub use catalog::{NamedPattern, NamedRule};
pub use clip::Clip;
pub use export::Export;
pub use frames::{Frame, Frames};
pub use manifest::{Asset, Manifest};
pub use picture::{Picture, diff};
pub use simulation::{Behavior, BehaviorKind, Simulation};
pub use style::Style;
pub use summary::{Summary, Written};
pub use universe::Universe;
