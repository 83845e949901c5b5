//! From cells to palette-indexed frames. Integers only, so that pixels are the same everywhere.
//!
//! Each cell is first given a shade: dead, alive at some age, or fading. A [`Look`] then knows the
//! tile of pixels that each shade stands for. A [`Painter`] places the cells on a [`Page`], with
//! any counts, labels, marks and [`Caption`], as the layers of a frame or the items of a drawing.

mod blends;
mod canvas;
mod caption;
mod changes;
mod color;
mod counts;
mod cover;
mod crossfade;
mod faces;
mod figure;
mod geometry;
mod grid_lines;
mod grounds;
mod hex;
mod history;
mod inks;
mod labels;
mod lattice;
mod look;
mod look_options;
mod marks;
mod page;
mod paint;
mod paints;
mod palette;
mod panel;
mod raster;
mod recorded;
mod scale;
mod scene;
mod shades;
mod smooth;
mod states;
mod theme;
mod title;
mod vector;

pub use caption::{Caption, CaptionValues};
pub use color::{Color, legible_on};
pub use counts::{CountedCells, least_scale_for_counts};
pub use cover::Cover;
pub use crossfade::fade_weight;
pub use figure::{CaptionStrip, Figure};
pub use geometry::Shape;
pub use grounds::Grounds;
pub use hex::{Honeycomb, mark_thickness, row_pitch, tip_height};
pub use history::ShadeHistory;
pub use labels::{LabelText, PlacedLabel};
pub use lattice::Lattice;
pub use look::Look;
pub use look_options::LookOptions;
pub use page::{Edge, Page};
pub use paint::{Painter, Sampling};
pub use recorded::mean_levels;
pub use scale::Scale;
pub use scene::{LeadIn, Scene, Shaded};
pub use shades::{DEAD, Shades};
pub use smooth::{CELL, FineRect, SmoothPainter, SmoothScene, Viewport};
pub use theme::Theme;
pub use title::{StillCells, Title, TitlePlace, TitleText};
