//! The public types. They hold options or results, and leave the work to the other folders.

mod animation;
mod catalog;
mod clip;
#[cfg(feature = "cli")]
mod explorer;
mod export;
mod frames;
mod golden;
mod manifest;
mod option_info;
mod picture;
mod simulation;
mod style;
mod universe;
mod verifier;

pub use animation::Animation;
pub use catalog::{NamedPattern, NamedRule};
pub use clip::Clip;
#[cfg(feature = "cli")]
pub use explorer::Explorer;
pub use export::Export;
#[cfg(feature = "cli")]
pub use export::with_stale_golden;
pub use frames::{Frame, Frames};
#[cfg(feature = "cli")]
pub use golden::check_goldens_are_apart;
pub use manifest::{Asset, Manifest, PlotAsset};
#[cfg(feature = "cli")]
pub use manifest::{check_files_are_apart, check_video, files_named_by, with_options};
pub use option_info::OptionInfo;
#[cfg(feature = "cli")]
pub use option_info::has_board_extension;
pub use picture::{Picture, diff};
pub use simulation::Simulation;
pub use style::Style;
pub use universe::Universe;
pub use verifier::{Verifier, assert_life};
