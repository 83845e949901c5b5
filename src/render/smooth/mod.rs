//! Cells at any scale, whole or not, for tours and `--camera glide`.
//!
//! A [`Viewport`] says where a frame's pixels lie in the universe. Each pixel gets a *level*: how much
//! of it cells cover, lifted where they are too small to see. The [`SmoothPainter`] then blends
//! the dead colour, the cells' colour and the grid's, and takes the palette's nearest.

mod lift;
mod painter;
mod resample;
mod sampling;
mod viewport;

pub use painter::SmoothPainter;
pub use sampling::SmoothScene;
pub use viewport::{CELL, FineRect, Viewport};
