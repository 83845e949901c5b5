//! `--lattice hex`: cells as hexagons that stand on a corner.
//!
//! A [`Honeycomb`] says where the cells of a scene lie. The outlines of cells, grid lines and marks
//! are paths. A drawing takes those as they are, and a frame fills them, so both show one geometry.
//!
//! All lengths are in 256ths of a pixel, as in [`crate::vector`], unless their names say otherwise.

mod blends;
mod honeycomb;
mod outlines;
mod painter;
mod tiles;

pub use honeycomb::{Honeycomb, row_pitch, tip_height};
pub use outlines::mark_thickness;
pub use painter::HexPainter;
