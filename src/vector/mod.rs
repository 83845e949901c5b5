//! Outlines, and filling them with smooth edges. Text and plots are drawn with these.

mod path;
mod raster;

pub use path::{PIXEL, Path, Point, Verb, divide_rounded};
pub use raster::fill;
