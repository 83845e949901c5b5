//! The options, wherever they come from: flags, builders, a manifest, or a picture's recipe.
//!
//! [`table`] has one row for each option. From it come [`Options`], which holds what was given,
//! and [`Settings`], which is the same once it has been checked and the defaults are filled in.

mod board_source;
mod chosen;
mod crossfade;
mod duration;
mod fonts;
mod generate;
mod layering;
mod manifest;
mod overrides;
mod placement;
mod recipe;
mod replay_source;
mod row;
mod rules;
mod settings;
mod sources;
mod table;
mod tour;
mod values;

pub use board_source::BoardSource;
pub use fonts::FontSource;
pub use manifest::{ManifestEntry, ManifestPlot, read_manifest};
pub use placement::{Placement, Transform};
#[cfg(feature = "cli")]
pub use recipe::recipe_changes;
pub use recipe::{StoredCells, recipe_in};
pub use replay_source::{ReplayHints, ReplaySource};
pub use row::{Need, OptionGroup, OptionKind, Row};
pub use rules::RuleFolder;
pub use settings::DEFAULT_SIDE;
pub use sources::{ImageSource, PatternSource};
pub use table::{Opt, Options, Settings, TABLE};
pub use tour::StopFrames;
pub use values::{
    Brightness, ByteSize, Camera, Direction, Edges, Label, List, LiveText, Mark, Origin, PlayTime,
    Probability, Ramp, Scale, Seed, Size, Stop, StopView, Text, Tint, parse_rect,
};
